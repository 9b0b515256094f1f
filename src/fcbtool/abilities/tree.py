"""The ability tree: the small vocabulary that every card's text is read into.

Six families compose: `Cards` (which cards), `Filter` (what a card is like), `Amount`, `Condition`, `Effect` (costs are
effects too) and `Modifier`. A `Rule` is what a whole ability amounts to. "You" is always the owner of the card.

Each family is closed by a union at the end of this file. Whoever tells its members apart starts from `closed(node)`
and ends in `assert_never`, so that the type checker lists every place that a new word must reach.
"""

from dataclasses import dataclass
from typing import Final, Literal, overload

from mypy_extensions import mypyc_attr

from fcbtool.abilities.keywords import KeywordName

Who = Literal["you", "opponent", "each"]
PrintedStat = Literal["level", "power", "atk", "defense"]
Stat = Literal[PrintedStat, "soul"]
Comparison = Literal["<", "<=", "==", ">=", ">"]
Phase = Literal["start", "main", "attack", "final", "end"]
Area = Literal["left", "center", "right"]
# "field" is the three areas, the item and Set cards, never the flag. "soul" is every soul on that side.
ZoneName = Literal[
    "field", "left", "center", "right", "item", "hand", "deck", "gauge", "drop", "soul", "buddy", "flag"
]  # fmt: skip
# "opponent_turn" ends with the opponent's next turn; "source" when the card that made the effect leaves the field.
Until = Literal["battle", "turn", "opponent_turn", "source", "game"]
Resource = Literal["gauge", "life"]
Way = Literal["call", "equip", "transform", "ride", "cast"]
Period = Literal["battle", "phase", "turn", "game"]
TraitName = Literal["type", "attribute", "attribute_part", "world", "name", "name_part", "keyword", "title"]
Distinction = Literal["name", "attribute", "world", "type", "level"]
Reference = Literal["this", "host", "event", "other", "attackers", "target", "answered"]
StateName = Literal["standing", "rested", "attacking", "attacked", "in_battle", "buddy", "transformed", "ridden"]
Relation = Literal["among", "holding", "battling", "in_front", "same_name", "same_level"]
BattleState = Literal["battle", "attack", "link", "alone", "you_attacked", "opponent_attacked", "nullified"]
Alteration = Literal["add", "set", "cap"]
Harm = Literal["destroy", "return", "leave", "rest", "nullify", "soul_loss", "weaken"]
HarmCause = Literal["anything", "attacks", "effects", "opponent_effects"]
Action = Literal[
    "call", "cast", "equip", "act", "counter", "draw", "charge", "gain_life", "be_damaged", "link_attack",
    "link_attack_fighter", "be_nullified",
]  # fmt: skip
Destination = Literal["hand", "gauge", "drop", "top", "bottom", "soul"]
Cancellable = Literal["attack", "use", "leaving", "turn"]

INFINITE: Final = 1_000_000_000  # a power of ∞, and a Lifelink that loses the game
ANY_NUMBER: Final = 999  # the upper end of "any number of"


# The base classes are open, since the grammar adds placeholders of its own while it reads. None outlives its checks.
@mypyc_attr(allow_interpreted_subclasses=True)
class Node:
    """Any part of the tree."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Cards(Node):
    """Some cards."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Filter(Node):
    """What a card must be like."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Amount(Node):
    """A number worked out when it is needed."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Condition(Node):
    """Something that holds or does not."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Effect(Node):
    """Something done once. As a cost, it must be possible in full."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Change(Node):
    """What a modifier does to a card on the field."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Modifier(Node):
    """Something that holds for as long as a static ability or a lasting effect does."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Rule(Node):
    """What an ability amounts to."""


# Amounts


@dataclass(frozen=True)
class Fixed(Amount):
    value: int


ONE: Final = Fixed(1)


@dataclass(frozen=True)
class Count(Amount):
    """How many cards, or how many different names, attributes, ... among them."""

    cards: Cards
    different: Distinction | None = None


@dataclass(frozen=True)
class StatOf(Amount):
    """Summed over the cards. A card that left the field this turn gives its last value there."""

    cards: Cards
    stat: Stat
    original: bool = False


@dataclass(frozen=True)
class LifeOf(Amount):
    who: Who


@dataclass(frozen=True)
class Sum(Amount):
    parts: tuple[Amount, ...]


@dataclass(frozen=True)
class Scaled(Amount):
    """`times` for every whole `per` of the amount."""

    amount: Amount
    times: int
    per: int = 1


@dataclass(frozen=True)
class Recalled(Amount):
    """The damage or life of the triggering event, or what this ability's latest `Pay` took or `Damage` dealt."""

    what: Literal["event", "paid", "dealt"]


# Cards


@dataclass(frozen=True)
class Ref(Cards):
    """Cards that the situation supplies.

    "host" has this card in its soul. "event" and "other" are the `card` and `other` of the event that triggered this
    ability, or of the moment at which it is used. "target" is the monster being attacked. "answered" is the card whose
    use this one answers.
    """

    which: Reference


THIS: Final = Ref("this")


@dataclass(frozen=True)
class Zone(Cards):
    zone: ZoneName
    whose: Who


@dataclass(frozen=True)
class Top(Cards):
    """The top cards of a deck, or with `bottom` its last."""

    whose: Who
    count: Amount
    bottom: bool = False


@dataclass(frozen=True)
class SoulOf(Cards):
    """For a card that left the field this turn, those of its souls that still lie in the drop zone."""

    cards: Cards


@dataclass(frozen=True)
class Only(Cards):
    cards: Cards
    filter: Filter


@dataclass(frozen=True)
class Joined(Cards):
    """The cards of every part. Picks in different parts take different cards."""

    parts: tuple[Cards, ...]


@dataclass(frozen=True)
class Pick(Cards):
    """A choice; only effects may hold one. With too few cards an effect takes all there are, and a cost fails.

    From a deck, `least` binds only a pick with no filter, since a search may fail. Nobody sees a gauge or the other
    hand, so a pick there is blind unless a `Look` came first.
    """

    among: Cards
    least: Amount = ONE
    most: Amount = ONE
    chooser: Literal["you", "opponent", "random"] = "you"
    different_names: bool = False
    total_level: int | None = None  # the most that the picked cards' levels may add up to


@dataclass(frozen=True)
class Named(Cards):
    """Remembers the cards under a number for a later `Recall`; only effects may hold one.

    Numbers start at 0 and are shared by a card's cost and its `OnCast` rules.
    """

    slot: int
    cards: Cards


@dataclass(frozen=True)
class Recall(Cards):
    """The "it" or "those cards" of a `Named`, wherever they are now.

    "affected" keeps those that an effect really destroyed, moved, called, stood or rested. "rest" keeps those still in
    the zone where they were named, less any that a later pick took.
    """

    slot: int
    part: Literal["all", "affected", "rest"] = "all"


# Filters


@dataclass(frozen=True)
class Is(Filter):
    """Build it with `traits.trait`, which works out the key.

    Types are "monster" (impact monsters too), "spell", "item", "impact" (impact monsters too), "impact monster" and
    "flag". A monster equipped by Transform or Ride is an item and no monster. A "title" is an ability's quoted name.
    """

    trait: TraitName
    value: str
    key: str


@dataclass(frozen=True)
class State(Filter):
    """Here "buddy" is any card with the name of its owner's buddy; "attacked" is the target of the battle."""

    state: StateName


@dataclass(frozen=True)
class StatIs(Filter):
    """A card that lacks the stat fails."""

    stat: Stat
    comparison: Comparison
    amount: Amount
    original: bool = False


@dataclass(frozen=True)
class Related(Filter):
    """The card is one of, has in its soul, battles, is in front of, or has the name or level of, one of `cards`."""

    relation: Relation
    cards: Cards


@dataclass(frozen=True)
class AllOf(Filter):
    parts: tuple[Filter, ...]


@dataclass(frozen=True)
class AnyOf(Filter):
    parts: tuple[Filter, ...]


@dataclass(frozen=True)
class Unlike(Filter):
    filter: Filter


# Conditions


@dataclass(frozen=True)
class Compare(Condition):
    left: Amount
    comparison: Comparison
    right: Amount


@dataclass(frozen=True)
class During(Condition):
    """Whose turn it is and, unless `phases` is empty, the phase."""

    whose: Who
    phases: tuple[Phase, ...] = ()


@dataclass(frozen=True)
class InBattle(Condition):
    """Here "attack" holds from declaration until the hit, and only while a hit can still come; "battle" until the end.

    "link" and "alone" count the attackers that remain. "you_attacked" and "opponent_attacked" are "attack" with that
    fighter as the target.
    """

    state: BattleState


@dataclass(frozen=True)
class And(Condition):
    parts: tuple[Condition, ...]


@dataclass(frozen=True)
class Or(Condition):
    parts: tuple[Condition, ...]


@dataclass(frozen=True)
class Not(Condition):
    condition: Condition


# Events

EventKind = Literal[
    "start_phase", "main_phase", "attack_phase", "final_phase", "end_phase",
    "call", "cast", "act", "enter", "equip", "transform", "ride", "set", "buddy_call",
    "attack", "attacked", "attack_nullified", "battle_end",
    "destroy", "destroyed", "put", "soul_added", "soul_changed", "move", "rest", "stand", "soulguard",
    "deal_damage", "damaged", "gain_life", "pay_life", "draw", "charge",
    "would_be_damaged", "would_be_destroyed", "would_leave", "would_lose", "would_equip",
]  # fmt: skip


@dataclass(frozen=True)
class Event(Node):
    """Something that happens. With `card` it counts once for each such card, else once. None and () match anything.

    | kind | `card` | `other` | `who` |
    |---|---|---|---|
    | the phases, as they begin | | | the turn player |
    | call, cast, act: declared, before the answer | the card used | | its owner |
    | enter: called, equipped as an item, or Set | it | the card whose effect did it | its owner |
    | equip (by Transform and Ride too), transform, ride, set, buddy_call | it | the same | its owner |
    | attack, attack_nullified | an attacker | the target monster | the target, if a fighter |
    | attacked | the target monster | the attackers | the target, if a fighter |
    | battle_end | an attacker or the target | | the turn player |
    | destroy | the attacker or the effect's card | the destroyed card | that card's owner |
    | destroyed, would_be_destroyed, would_leave | it | the attackers or the effect's card | its owner |
    | put: any change of zone but entering the field | it | the effect's card | its owner |
    | soul_added | the new soul | its host | the host's owner |
    | soul_changed, move, rest, stand, soulguard, would_equip | it | the effect's card | its owner |
    | deal_damage | a card that dealt it | | the fighter hurt |
    | damaged, would_be_damaged | | the cards that deal it | the fighter hurt |
    | gain_life, pay_life, draw, charge, would_lose (life has reached 0) | | the effect's card | that fighter |

    destroy, destroyed, put and the "would" kinds are matched before the card moves, the others afterwards. `how` tells
    an attack from an effect, `by` is whose attack or effect it was, and `title` the quoted name of that ability.
    `origin` and `to` are the card's zones before and after. `during` must hold at that instant.
    """

    kind: EventKind
    card: Cards | None = None
    other: Cards | None = None
    who: Who = "each"
    how: Literal["attack", "effect"] | None = None
    by: Who = "each"
    origin: tuple[ZoneName, ...] = ()
    to: tuple[ZoneName, ...] = ()
    title: str | None = None
    during: Condition | None = None


@dataclass(frozen=True)
class TimesThisTurn(Amount):
    event: Event


# Changes and modifiers


@dataclass(frozen=True)
class Alter(Change):
    """Add to a stat, make it the amount, or keep it from going above the amount."""

    stat: PrintedStat
    how: Alteration
    amount: Amount


@dataclass(frozen=True)
class Grant(Change):
    """For keywords that need no number or cost."""

    keyword: KeywordName


@dataclass(frozen=True)
class Nullify(Change):
    """The card loses a keyword and cannot get it; with no keyword, it loses all its printed abilities."""

    keyword: KeywordName | None = None


@dataclass(frozen=True)
class Gain(Change):
    """The card has a `Static`, `Triggered` or `Act` rule as its own."""

    rule: Rule


@dataclass(frozen=True)
class AlsoIs(Change):
    """The card has one more attribute or name."""

    trait: Is


MarkName = Literal[
    "attacks_past_center",  # it can attack the fighter although their center is filled
    "attacks_with_center",  # as an item, it can attack although its own center is filled
    "attacks_in_final_phase",
    "attacks_all_monsters",  # attacking a monster, it attacks every opposing monster
    "attacks_everything",  # it attacks every opposing monster and the fighter
    "cannot_attack",
    "cannot_attack_sides",
    "cannot_attack_center",
    "cannot_attack_fighter",
    "cannot_link",
    "cannot_be_attacked",
    "cannot_be_link_attacked",
    "attack_cannot_be_nullified",
    "attack_cannot_be_redirected",
    "damage_cannot_be_reduced",
    "stays_rested",  # it does not stand in the start phase
    "cannot_stand",
]


@dataclass(frozen=True)
class Mark(Change):
    mark: MarkName


@dataclass(frozen=True)
class Protect(Change):
    """It cannot be destroyed, returned to hand, ..., or have its abilities nullified or its souls taken."""

    against: Harm
    by: HarmCause = "anything"


@dataclass(frozen=True)
class Affect(Modifier):
    """Changes to cards on the field."""

    cards: Cards
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Forbid(Modifier):
    """A fighter cannot do something. `cards`, `areas` and `origin` narrow a call, cast, equip or act.

    "draw" is drawing by effects. "be_nullified" protects that fighter's casts and calls of such cards.
    """

    who: Who
    action: Action
    cards: Filter | None = None
    areas: tuple[Area, ...] = ()
    origin: tuple[ZoneName, ...] = ()


@dataclass(frozen=True)
class Discount(Modifier):
    """Less gauge or life in the Call, Cast or Equip Cost of a fighter's cards; a negative amount is more."""

    who: Who
    cards: Filter
    resource: Resource
    amount: int


@dataclass(frozen=True)
class MayCast(Modifier):
    """You may cast these cards from where they are, as if from hand."""

    cards: Cards


# Effects


@dataclass(frozen=True)
class Steps(Effect):
    parts: tuple[Effect, ...]


@dataclass(frozen=True)
class If(Effect):
    condition: Condition
    then: Effect
    otherwise: Effect | None = None


@dataclass(frozen=True)
class Attempt(Effect):
    """As in "(You may) `action`. If you do, `then`. If you do not, `otherwise`."

    With a `then` or an `otherwise`, the action is begun only if all of it is possible.
    """

    action: Effect
    optional: bool
    then: Effect | None = None
    otherwise: Effect | None = None
    chooser: Literal["you", "opponent"] = "you"


@dataclass(frozen=True)
class OneOf(Effect):
    options: tuple[Effect, ...]
    chooser: Literal["you", "opponent"] = "you"


@dataclass(frozen=True)
class Repeat(Effect):
    times: Amount
    effect: Effect


@dataclass(frozen=True)
class RockPaperScissors(Effect):
    win: Effect | None = None
    lose: Effect | None = None
    tie: Effect | None = None


@dataclass(frozen=True)
class Choose(Effect):
    """Only picks and names cards, for later effects."""

    cards: Cards


@dataclass(frozen=True)
class Look(Effect):
    """You see the cards; with `reveal`, both fighters do. They stay where they are."""

    cards: Cards
    reveal: bool = False


@dataclass(frozen=True)
class Pay(Effect):
    """`amount` of gauge or life; with `up_to`, as much as you choose from `amount` to that."""

    resource: Resource
    amount: Amount
    up_to: int | None = None
    whose: Literal["you", "opponent"] = "you"


@dataclass(frozen=True)
class Put(Effect):
    """Each card goes to its owner's zone, or into the soul of `host`. Discarding is a put from hand to "drop".

    "top" and "bottom" are the deck's. With `any_order` you pick their order.
    """

    cards: Cards
    to: Destination
    host: Cards | None = None
    face_down: bool = False
    any_order: bool = False


@dataclass(frozen=True)
class Destroy(Effect):
    cards: Cards


@dataclass(frozen=True)
class Draw(Effect):
    who: Who
    amount: Amount


@dataclass(frozen=True)
class Shuffle(Effect):
    """With `if_searched`, only if this ability has looked through that deck."""

    who: Who
    if_searched: bool = False


@dataclass(frozen=True)
class Damage(Effect):
    who: Who
    amount: Amount
    unreducible: bool = False


@dataclass(frozen=True)
class Life(Effect):
    who: Who
    how: Literal["gain", "lose", "set"]
    amount: Amount


@dataclass(frozen=True)
class Rest(Effect):
    cards: Cards


@dataclass(frozen=True)
class Stand(Effect):
    cards: Cards


@dataclass(frozen=True)
class MoveTo(Effect):
    """A monster goes to an open one of these areas on its own side; you pick which."""

    cards: Cards
    areas: tuple[Area, ...] = ("left", "center", "right")


@dataclass(frozen=True)
class Play(Effect):
    """Call, equip or cast cards from wherever they are. Only cards that can be played so are offered to a pick."""

    how: Way
    cards: Cards
    pay: bool = False
    areas: tuple[Area, ...] = ("left", "center", "right")
    open_area: bool = False
    on_top_of: Cards | None = None


@dataclass(frozen=True)
class OnTopOf(Effect):
    """In a Call Cost: this card takes the area and the soul of one of these monsters, which goes into its soul."""

    cards: Cards


@dataclass(frozen=True)
class AttackWith(Effect):
    """A full battle with these standing cards, once this ability has resolved."""

    cards: Cards


@dataclass(frozen=True)
class Redirect(Effect):
    """The attack's target becomes this monster, or with None the fighter on the attacked side."""

    cards: Cards | None


@dataclass(frozen=True)
class Cancel(Effect):
    """Nullify the attack or the use being answered, stop a card that would be destroyed or leave, or end the turn."""

    what: Cancellable


@dataclass(frozen=True)
class ReduceDamage(Effect):
    """The damage that would be dealt falls by the amount, or with None to 0. A negative amount adds to it."""

    amount: Amount | None = None


@dataclass(frozen=True)
class Apply(Effect):
    """A lasting effect. Its cards and amounts are fixed now; `condition` is checked all the while."""

    modifier: Modifier
    until: Until
    condition: Condition | None = None


@dataclass(frozen=True)
class Later(Effect):
    """A trigger set up now: "the next time ..." if `once`, else each time. It can `Recall` what was named so far."""

    event: Event
    effect: Effect
    once: bool = True
    until: Until = "turn"


@dataclass(frozen=True)
class ExtraTurn(Effect):
    """You take another turn after this one."""


@dataclass(frozen=True)
class Win(Effect):
    who: Literal["you", "opponent"]


# Rules


@dataclass(frozen=True)
class Limit(Node):
    """So many uses for each physical card or, with a `name`, for all of a fighter's abilities limited by that name."""

    times: int = 1
    per: Period = "turn"
    name: str | None = None


@dataclass(frozen=True)
class Keyword(Rule):
    """`amount` is Lifelink's.

    Crossnize, Equipment Change, D-Share, Overturn and Overkill are only labels here: the rules that they stand for
    follow in the same ability, and name the keyword as their `keyword`.
    """

    name: KeywordName
    amount: int = 0


@dataclass(frozen=True)
class Cost(Rule):
    """The Call, Cast or Equip Cost ("play"), or that of Transform or Ride. With no such rule it is free."""

    pay: Effect
    of: Literal["play", "transform", "ride"] = "play"


@dataclass(frozen=True)
class FreeIf(Rule):
    """While this holds, you may play the card without paying its cost."""

    condition: Condition


@dataclass(frozen=True)
class Requirement(Rule):
    """The card can be called, cast or equipped only while `condition` holds, and only at one of the `moments`."""

    condition: Condition | None = None
    moments: tuple[Event, ...] = ()
    limit: Limit | None = None


@dataclass(frozen=True)
class CallableTo(Rule):
    areas: tuple[Area, ...]


@dataclass(frozen=True)
class OnlyBy(Rule):
    """The card is played in these ways only by the effect of such a card, or with None by any card's effect."""

    ways: tuple[Way, ...]
    source: Filter | None = None


@dataclass(frozen=True)
class CannotBeNullified(Rule):
    """Casting or calling this card, if the condition holds when someone tries."""

    condition: Condition | None = None


@dataclass(frozen=True)
class CastTogether(Rule):
    """Any number of copies may be cast as one use."""


@dataclass(frozen=True)
class OnCast(Rule):
    """What a spell or impact does. Plain ones run in order; of those that are a `mode`, one is picked when casting.

    `counter` on a plain one makes the whole card a [Counter]. `condition` and `moments` limit a mode.
    """

    effect: Effect
    counter: bool = False
    mode: bool = False
    condition: Condition | None = None
    moments: tuple[Event, ...] = ()


@dataclass(frozen=True)
class Act(Rule):
    """As in "[Act] If `condition`, you may `cost`. If you do, `effect`." It works while the card is in one of `zones`.

    With `keyword` "overturn" or "overkill" it is once a game for each fighter and gets no answer.
    """

    effect: Effect
    cost: Effect | None = None
    counter: bool = False
    condition: Condition | None = None
    moments: tuple[Event, ...] = ()
    limit: Limit | None = None
    zones: tuple[ZoneName, ...] = ("field",)
    keyword: KeywordName | None = None


@dataclass(frozen=True)
class Triggered(Rule):
    """As in "When `events`, if `condition`, `effect`."

    The condition is checked as it resolves, and failing spends no limit.
    It works while the card is in one of `zones`, and anywhere for an event whose `card` is `THIS` and which names an
    `origin`. On a "would" event it is a replacement: it resolves at once, unanswered, and may `Cancel` the leaving,
    `ReduceDamage`, or set the life of a fighter who would lose.
    """

    events: tuple[Event, ...]
    effect: Effect
    condition: Condition | None = None
    limit: Limit | None = None
    zones: tuple[ZoneName, ...] = ("field",)
    keyword: KeywordName | None = None


@dataclass(frozen=True)
class Static(Rule):
    """Holds while the card is in one of `zones` and the condition holds. `unnullifiable` survives `Nullify()`."""

    modifier: Modifier
    condition: Condition | None = None
    zones: tuple[ZoneName, ...] = ("field",)
    unnullifiable: bool = False


@dataclass(frozen=True)
class Usable(Rule):
    """On a flag: the cards that its fighter may use."""

    cards: Filter


@dataclass(frozen=True)
class UsableWith(Rule):
    """This card may also be used with such flags, or with None all flags."""

    flags: Filter | None = None


@dataclass(frozen=True)
class Setup(Rule):
    """On a flag: what the game starts with."""

    hand: int = 6
    gauge: int = 2
    life: int = 10


@dataclass(frozen=True)
class Copies(Rule):
    """A deck's limit for this card (None is any number), shared with the cards named in `together_with`."""

    limit: int | None
    together_with: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ability(Node):
    """One ability as printed, and what it was read as: to its last word, or not at all."""

    text: str
    rules: tuple[Rule, ...] = ()
    title: str | None = None
    problem: str | None = None  # where reading stopped; then there are no rules
    stopped_at: int = 0  # that place, as an index into `text`
    blocks_play: bool = False  # it is not understood and may be a cost or a restriction
    reworded: bool = False
    official: str | None = None  # what a designer's own words were read as


# The closed families. A node that is in none of these cannot be stored, and no card that holds it is `full`.

AnyAmount = Fixed | Count | StatOf | LifeOf | Sum | Scaled | Recalled | TimesThisTurn
AnyCards = Ref | Zone | Top | SoulOf | Only | Joined | Pick | Named | Recall
AnyFilter = Is | State | StatIs | Related | AllOf | AnyOf | Unlike
AnyCondition = Compare | During | InBattle | And | Or | Not
AnyChange = Alter | Grant | Nullify | Gain | AlsoIs | Mark | Protect
AnyModifier = Affect | Forbid | Discount | MayCast
# An effect steers other effects, is done to its `cards`, or is neither.
Flow = Steps | If | Attempt | OneOf | Repeat | RockPaperScissors
OnCards = Choose | Look | Put | Destroy | Rest | Stand | MoveTo | Play | OnTopOf | AttackWith
PlainEffect = (
    OnCards | Pay | Draw | Shuffle | Damage | Life | Redirect | Cancel | ReduceDamage | Apply | Later | ExtraTurn
    | Win
)  # fmt: skip
AnyEffect = Flow | PlainEffect
AnyRule = (
    Keyword | Cost | FreeIf | Requirement | CallableTo | OnlyBy | CannotBeNullified | CastTogether | OnCast | Act
    | Triggered | Static | Usable | UsableWith | Setup | Copies
)  # fmt: skip
AnyNode = (
    AnyAmount | AnyCards | AnyFilter | AnyCondition | AnyChange | AnyModifier | AnyEffect | AnyRule
    | Event | Limit | Ability
)  # fmt: skip


@overload
def closed(node: Amount) -> AnyAmount: ...
@overload
def closed(node: Cards) -> AnyCards: ...
@overload
def closed(node: Filter) -> AnyFilter: ...
@overload
def closed(node: Condition) -> AnyCondition: ...
@overload
def closed(node: Change) -> AnyChange: ...
@overload
def closed(node: Modifier) -> AnyModifier: ...
@overload
def closed(node: Effect) -> AnyEffect: ...
@overload
def closed(node: Rule) -> AnyRule: ...
def closed(node: object) -> object:
    """The same node, as one of its family's members."""
    return node
