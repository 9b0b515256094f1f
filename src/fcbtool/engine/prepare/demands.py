"""What a cost, or any effect, needs in order to be done."""

from typing import Final, assert_never

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import cards_of, host_of, sources
from fcbtool.abilities.walk import parts_of, walk
from fcbtool.engine.query.kinds import Selector, Test
from fcbtool.engine.query.lowering import NONE, ZERO, number, selector, sides, test

# Of a part.
FREE: Final = 0
CARDS: Final = 1
PAY: Final = 2
IF: Final = 3
ONE_OF: Final = 4
ATTEMPT: Final = 5
LIVE_ATTACK: Final = 6
# Of a claim.
GROUP: Final = 0
TOP: Final = 1
NAME: Final = 2

WithCards = t.OnCards | t.Apply | t.Redirect
AlwaysPossible = (
    t.Repeat | t.RockPaperScissors | t.Draw | t.Shuffle | t.Damage | t.Life | t.ReduceDamage | t.Later | t.ExtraTurn
    | t.ExtraPhase | t.TakeLostDeck | t.Win
)  # fmt: skip


class Claim:
    """So many of a group of cards or of a deck's top cards, or a name for cards that a later part recalls."""

    def __init__(self, kind: i64, cards: Selector) -> None:
        self.kind = kind
        self.cards: Final = cards
        self.count = ZERO
        self.takes = False  # no other part can have the same cards
        self.opposing = False
        self.different_names = False
        self.different_people = False
        self.slot = -1


class Part:
    """One step of an effect. `recalled` has the slots that the whole effect recalls."""

    def __init__(self, step: t.Effect, recalled: list[int]) -> None:
        effect, cards, host = t.closed(step), cards_of(step), host_of(step)
        self.effect: Final = step
        self.kind: i64 = FREE
        self.cards = None if cards is None else selector(cards)
        self.hosts = None if host is None else selector(host)
        self.searches = cards is not None and decks_searched(cards) != 0
        self.claims = [] if cards is None else _claims(cards, step, recalled)
        self.branches: list[Demand] = []
        self.test: Test | None = None
        self.binds = False  # an Attempt's action must be possible
        self.price = ZERO
        self.of_gauge = False
        self.opposing = False
        if isinstance(effect, t.Pay):
            self.kind, self.price = PAY, number(effect.amount)
            self.of_gauge, self.opposing = effect.resource == "gauge", effect.whose == "opponent"
        elif isinstance(effect, t.If):
            self.kind, self.test = IF, test(effect.condition)
            self.branches = [Demand(one, recalled) for one in (effect.then, effect.otherwise) if one is not None]
        elif isinstance(effect, t.Attempt):
            self.kind, self.binds = ATTEMPT, not effect.optional
            self.branches = [Demand(effect.action, recalled)] if effect.otherwise is None else []
        elif isinstance(effect, t.OneOf):
            self.kind, self.branches = ONE_OF, [Demand(option, recalled) for option in effect.options]
        elif isinstance(effect, t.Cancel):
            self.kind = LIVE_ATTACK if effect.what == "attack" else FREE
        elif isinstance(effect, WithCards):
            self.kind = CARDS
        elif isinstance(effect, t.Steps):
            raise AssertionError("these are flattened")
        elif not isinstance(effect, AlwaysPossible):
            assert_never(effect)


class Demand:
    def __init__(self, effect: t.Effect, recalled: list[int] | None = None) -> None:
        if recalled is None:
            recalled = [node.slot for node in walk(effect) if isinstance(node, t.Recall)]
        self.parts: Final = [Part(step, recalled) for step in parts_of(effect)]
        self.pays = any(part.kind == PAY for part in self.parts)
        self.takings: i64 = 0  # how many groups it takes cards from
        for part in self.parts:
            self.takings += len([claim for claim in part.claims if claim.kind == GROUP and claim.takes])
            self.takings += sum([branch.takings for branch in part.branches])


def _claims(cards: t.Cards, effect: t.Effect, recalled: list[int]) -> list[Claim]:
    if isinstance(cards, t.Joined):
        return [claim for part in cards.parts for claim in _claims(part, effect, recalled)]
    if isinstance(cards, t.Named):
        claim = Claim(NAME, selector(cards.cards))
        claim.slot = cards.slot
        return _claims(cards.cards, effect, recalled) + ([claim] if cards.slot in recalled else [])
    if isinstance(cards, t.Top):
        claim = Claim(TOP, NONE)
        claim.count = ZERO if cards.up_to else number(cards.count)
        claim.takes, claim.opposing = isinstance(effect, t.Put), cards.whose == "opponent"
        return [claim]
    if _is_all_there_are(cards):
        return []
    claim = Claim(GROUP, selector(cards))
    claim.count = number(cards.least if isinstance(cards, t.Pick) else t.ONE)
    claim.takes = isinstance(effect, (t.Put, t.Destroy, t.OnTopOf)) and not isinstance(cards, t.Recall)
    if isinstance(cards, t.Pick):
        claim.different_names, claim.different_people = cards.different_names, cards.different_people
    return [claim]


def _is_all_there_are(cards: t.Cards) -> bool:
    """Discarding a whole hand, say, can be done with no cards."""
    if isinstance(cards, t.Only):
        return _is_all_there_are(cards.cards)
    return isinstance(cards, (t.Zone, t.SoulOf)) or (isinstance(cards, t.Recall) and cards.part == "rest")


def decks_searched(cards: t.Cards) -> int:
    """Whose decks must be looked through to find these cards."""
    found = 0
    for source in sources(cards):
        if isinstance(source, t.Zone) and source.zone == "deck":
            found |= sides(source.whose)
    return found
