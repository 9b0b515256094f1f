"""What phrases are read into before they become the tree: nodes that stand in for it until the whole text is known."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, is_dataclass
from operator import attrgetter
from typing import Any, Final, Literal, TypeVar

from fcbtool.abilities import tree as t

Part = TypeVar("Part")
# Durations that start later, or whose end depends on whose turn it is. `tidying` puts them in the tree's terms.
LATER_TURNS: Final[dict[str, tuple[t.Until, t.Who]]] = {
    "your next turn": ("own_turn", "you"),
    "their next turn": ("opponent_turn", "opponent"),
    "the next turn": ("next_turn", "each"),
}
BEFORE_THEIR_TURN: Final = "before their turn"
_MOST_NODES: Final = 1500


class Unclear(Exception):
    """The words are known, but what they say is uncertain or has no place in the tree."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.at: int | None = None  # the index of the word where the trouble starts


@dataclass(frozen=True)
class Mention(t.Cards):
    """Cards that a later "it" may mean."""

    cards: t.Cards
    plural: bool = False
    bare: bool = False  # as in "your 《Drake》", which is one card to an effect and all of them to a static ability


@dataclass(frozen=True)
class Pronoun(t.Cards):
    """As in "it", "that monster" or "the discarded cards"; `role` is what was done to them."""

    role: str = "that"
    like: tuple[t.Filter, ...] = ()
    plural: bool = False
    asked: bool = field(default=False, compare=False)  # as in "if you put two", where how many must have been open


@dataclass(frozen=True)
class Itself(t.Cards):
    """As in "if it entered by ...", which can only be asked of this card."""

    said: t.Cards


@dataclass(frozen=True)
class Owned(t.Cards):
    """Cards that the text takes to be `whose`, as "into your hand" does."""

    cards: t.Cards
    whose: t.Who


@dataclass(frozen=True)
class SameCount(t.Amount):
    """What was last counted, as in "if there are five or more", or such cards in the same place."""

    like: t.Filter | None = None
    different: Literal["name"] | None = None
    otherwise: t.Amount | None = None  # what is meant unless cards of the same sort were last counted off the field


@dataclass(frozen=True)
class Otherwise(t.Condition):
    """A bare "if not" or "if it is not": the opposite of the last condition."""


@dataclass(frozen=True)
class About(t.Condition):
    """A condition whose subject a later "it" may mean."""

    subject: t.Cards
    condition: t.Condition


@dataclass(frozen=True)
class Because(t.Change):
    """The causes, each perhaps of only some cards, to which the "cannot" before it is limited."""

    ways: tuple[tuple[t.HarmCause, t.Filter | None], ...]


@dataclass(frozen=True)
class Aside(t.Effect):
    """Said among the effects, but about the card or ability as a whole."""

    says: Literal["unnullifiable", "unreducible", "final", "ability_unnullifiable", "may_cast"]


@dataclass(frozen=True)
class Answer(t.Effect):
    """Nullify the use being answered, if it is of such a card; None is for "nullify it"."""

    like: t.Filter | None


@dataclass(frozen=True)
class Remain(t.Effect):
    """These cards remain on the field; they have to be those that would leave."""

    cards: t.Cards


@dataclass(frozen=True)
class Instead(t.Effect):
    """Done in place of what would happen."""

    effect: t.Effect


@dataclass(frozen=True)
class Elsewhere(t.Effect):
    """A call to any of `areas` but the one that this card is on."""

    call: t.Play
    areas: tuple[t.Area, ...]


@dataclass(frozen=True)
class Replacing(t.Effect):
    """As in "`usual`. If `condition`, `effect` instead", which is read in that order."""

    usual: t.Effect
    condition: t.Condition
    effect: t.Effect


@dataclass(frozen=True)
class ThatMany(t.Amount):
    """As many as the cards just moved, or else the event's amount."""


@dataclass(frozen=True)
class OnlyDuring(t.Rule):
    """When the triggered ability beside it works."""

    condition: t.Condition


@dataclass(frozen=True)
class FlagAllows(t.Rule):
    """A plain "you may use ...", which only a flag can say."""

    cards: t.Filter


@dataclass(frozen=True)
class Unanswerable(t.Rule):
    """The ability beside it gets no answer."""


@dataclass(frozen=True)
class Cheaper(t.Rule):
    """The card's own cost is less by so much."""

    resource: t.Resource
    amount: t.Amount
    of: str = "play"
    condition: t.Condition | None = None


@dataclass(frozen=True)
class ShuffleIt(t.Effect):
    """Shuffle the deck that cards last went into or came from or, if there is none, that of `otherwise`."""

    otherwise: t.Who | None = None


@dataclass(frozen=True)
class Declare(t.Effect):
    """Name one of these kinds of card, for a later `Declared`."""

    kinds: tuple[t.Filter, ...]


@dataclass(frozen=True)
class Declared(t.Filter):
    """Of the kind that was declared."""


@dataclass(frozen=True)
class AlsoDeclared(t.Change):
    """The card is also of the kind that was declared."""


@dataclass(frozen=True)
class Quoted(t.Rule):
    """An ability in quotes that cards are given, not yet assembled."""

    draft: Any


# A sentence is a list of clauses.


@dataclass(frozen=True)
class Do:
    effect: t.Effect
    may: bool = False
    instead: bool = False
    wide: bool = False  # a comma stands before its "or"


@dataclass(frozen=True)
class Holds:
    """Modifiers, each with a condition of its own or None."""

    modifiers: tuple[tuple[t.Modifier, t.Condition | None], ...]
    until: t.Until | None = None
    may: bool = False
    instead: bool = False


@dataclass(frozen=True)
class Given:
    condition: t.Condition
    trailing: bool = False  # it was printed after the clause that it governs
    time: bool = field(default=False, compare=False)  # "during" led into it
    when: bool = False  # "when", not "if", led into it


@dataclass(frozen=True)
class Outcome:
    """As in "if you do", or "if you win"."""

    of: Literal["done", "undone", "win", "lose", "tie"]
    theirs: bool = field(default=False, compare=False)  # "if they do"


@dataclass(frozen=True)
class When:
    events: tuple[t.Event, ...]
    once: bool = False
    until: t.Until | None = None
    together: bool = False  # "one or more" cards, for which it happens only once


@dataclass(frozen=True)
class For:
    until: t.Until


@dataclass(frozen=True)
class Option:
    """One bullet of "choose and use one of the following"."""

    clauses: tuple["Clause", ...]
    counter: bool = False


@dataclass(frozen=True)
class Options:
    count: int | None = None
    may: bool = False
    options: tuple[Option, ...] = ()
    times: int = 0  # "choose and use three times instead"
    instead: bool = False
    every: bool = False  # each is an ability, and there is nothing to choose


@dataclass(frozen=True)
class Clause:
    """`opens` is "sentence" for a sentence's first clause, and `then` whether "then" led into it."""

    says: Do | Holds | Given | Outcome | When | For | Options | t.Rule | t.Limit
    opens: bool = False
    then: bool = False
    listed: bool = False  # it follows an "&"


def steps(parts: Iterable[t.Effect]) -> t.Effect:
    flat = [step for part in parts for step in (part.parts if isinstance(part, t.Steps) else (part,))]
    return flat[0] if len(flat) == 1 else t.Steps(tuple(flat))


def all_hold(parts: Iterable[t.Condition | None]) -> t.Condition | None:
    flat = [one for part in parts if part for one in (part.parts if isinstance(part, t.And) else (part,))]
    return t.And(tuple(flat)) if len(flat) > 1 else next(iter(flat), None)


def all_of(parts: Iterable[t.Filter]) -> t.Filter:
    flat = [one for part in parts for one in (part.parts if isinstance(part, t.AllOf) else (part,))]
    return flat[0] if len(flat) == 1 else t.AllOf(tuple(flat))


def any_of(parts: Iterable[t.Filter]) -> t.Filter:
    flat = [one for part in parts for one in (part.parts if isinstance(part, t.AnyOf) else (part,))]
    return flat[0] if len(flat) == 1 else t.AnyOf(tuple(flat))


def joined(parts: Iterable[t.Cards]) -> t.Cards:
    flat = [one for part in parts for one in (part.parts if isinstance(part, t.Joined) else (part,))]
    return flat[0] if len(flat) == 1 else modest(t.Joined(tuple(flat)))


def only(cards: t.Cards, *filters: t.Filter) -> t.Cards:
    if isinstance(cards, t.Only):
        return only(cards.cards, cards.filter, *filters)
    wanted = all_of(filters)
    return cards if wanted == t.AllOf(()) else t.Only(cards, wanted)


def some(cards: t.Cards) -> t.Condition:
    return t.Compare(t.Count(cards), ">=", t.ONE)


def among(cards: t.Cards) -> t.Filter:
    return t.Related("among", cards)


_BRANCH: Final = (t.Node, tuple)
_LEAVES: Final = frozenset({t.Fixed, t.Is, t.Zone, t.Ref, t.State, t.Recall, t.Keyword})  # most nodes are these


class _Getters(dict[type, Callable[[Any], tuple[Any, ...]]]):
    """For each type, what gives a tuple's items, or a node's fields in order."""

    def __missing__(self, kind: type) -> Callable[[Any], tuple[Any, ...]]:
        names = [one.name for one in fields(kind)] if is_dataclass(kind) else []
        get = attrgetter(*names) if names else None
        self[kind] = (lambda _: ()) if get is None else get if names[1:] else lambda node: (get(node),)
        return self[kind]


_PARTS: Final = _Getters({tuple: tuple})


def rebuilt(value: Any, change: Callable[[Any], Any]) -> Any:
    """A node or tuple with `change` applied to each node or tuple directly in it; itself, if that changes none."""
    kind = type(value)
    if kind in _LEAVES:
        return value
    old = _PARTS[kind](value)
    new = None
    for at, part in enumerate(old):
        if part and isinstance(part, _BRANCH) and (changed := change(part)) is not part:
            new = new or list(old)
            new[at] = changed
    return value if new is None else tuple(new) if kind is tuple else kind(*new)


def rewritten(value: Part, change: Callable[[Any], Any]) -> Part:
    """The tree with `change` applied to every node, children first."""

    def visit(part: Any) -> Any:
        new = rebuilt(part, visit)
        return new if isinstance(new, tuple) else change(new)

    result: Part = visit(value)
    return result


def children(value: Any) -> list[Any]:
    return [part for part in _PARTS[type(value)](value) if part and isinstance(part, _BRANCH)]


def modest(value: Part) -> Part:
    """For wherever one phrase is copied into several branches: nested, that would grow without bound."""
    nodes(value, _MOST_NODES)
    return value


def nodes(value: Any, most: int | None = None) -> list[Any]:
    """Every node, parents first. Unlike `walk`, it knows the stand-ins."""
    found: list[Any] = []
    waiting = [value]
    while waiting:
        part = waiting.pop()
        kind = type(part)
        if kind is not tuple and isinstance(part, t.Node):
            found.append(part)
            if len(found) == most:
                raise Unclear("the text is too intricate")
        if kind not in _LEAVES:
            for inner in reversed(_PARTS[kind](part)):
                if inner and isinstance(inner, _BRANCH):
                    waiting.append(inner)
    return found
