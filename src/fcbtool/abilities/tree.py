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
# "field" is the three areas, items, Set cards and a fighting flag. "soul" is every soul on that side. "flag" is the
# face-up flags with no other on top, reversed ones too.
ZoneName = Literal[
    "field", "left", "center", "right", "item", "hand", "deck", "gauge", "drop", "soul", "buddy", "flag", "under_flag",
    "first_flag",
]  # fmt: skip
# "opponent_turn", "own_turn" and "next_turn" end with the next such turn after this one; "source" when the card that
# made the effect leaves the field.
Until = Literal["battle", "phase", "turn", "next_turn", "own_turn", "opponent_turn", "source", "game"]
Resource = Literal["gauge", "life"]
Form = Literal["transform", "ride", "impact transform", "station", "dragonify"]  # the ways to equip a monster
Way = Literal["call", "equip", "cast", Form]
Period = Literal["battle", "phase", "turn", "game"]
TraitName = Literal["type", "attribute", "attribute_part", "world", "name", "name_part", "person", "keyword", "title"]
Distinction = Literal["name", "attribute", "world", "type", "level"]
Reference = Literal["this", "host", "event", "other", "attackers", "target", "answered"]
StateName = Literal[
    "standing", "rested", "attacking", "attacked", "in_battle", "buddy", "transformed", "ridden", "stationed",
    "face_down", "reversed", "oppressing", "stopped",
]  # fmt: skip
Relation = Literal["among", "holding", "battling", "in_front", "same_name", "same_person", "same_level"]
BattleState = Literal["battle", "attack", "link", "alone", "you_attacked", "opponent_attacked", "nullified"]
Alteration = Literal["add", "set", "cap"]
# "return" is to hand. "weaken" and "strengthen" are of power, ATK and DEF alike. "affect" is all the
# harms but "nullify", and every other change too.
Harm = Literal[
    "destroy", "return", "leave", "rest", "nullify", "soul_loss", "weaken", "weaken_power", "weaken_atk",
    "weaken_defense", "strengthen", "stand", "move", "nullify_attack", "affect",
]  # fmt: skip
HarmCause = Literal["anything", "attacks", "effects", "opponent_effects"]
Action = Literal[
    "call", "cast", "equip", "act", "counter", "draw", "draw_any", "charge", "gain_life", "be_damaged",
    "link_attack", "link_attack_fighter", "be_nullified", "lose", "reduce_damage", "lose_cards", "be_flipped",
    "anything",
]  # fmt: skip
Destination = Literal["hand", "gauge", "drop", "top", "bottom", "soul", "buddy", "flag", "under_flag"]
DeckRuleName = Literal["buddy", "partners", "not_first_flag", "in_deck", "starts_with", "starts_under", "back_of"]
Cancellable = Literal[
    "attack", "use", "leaving", "destruction", "discard", "battle", "phase", "phases_to_final", "turn",
]  # fmt: skip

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
    """Summed over the cards, or the `greatest`. A card that left the field this turn gives its last value there."""

    cards: Cards
    stat: Stat
    original: bool = False
    greatest: bool = False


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
class Capped(Amount):
    """The amount, but no further from 0 than `most`."""

    amount: Amount
    most: int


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
    """The top cards of a deck, or with `bottom` its last. With `up_to`, in an effect, you choose how many."""

    whose: Who
    count: Amount
    bottom: bool = False
    up_to: bool = False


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
    levels: Literal["different", "same"] | None = None
    different_people: bool = False  # by `names.person_key`
    target: bool = False  # the text begins by choosing it, so the card cannot be used without one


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
    "flag". A monster equipped by Transform or Ride is an item and no monster. A "title" is an ability's quoted name,
    and a "person" whole words of a name.
    """

    trait: TraitName
    value: str
    key: str


@dataclass(frozen=True)
class State(Filter):
    """Here "buddy" is any card with the name of one of its owner's buddies; "attacked" is the target of the battle.

    "face_down" is of a soul or a card in the buddy zone, "reversed" of a flag, and "stopped" of a card in stopped time.
    """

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
    """The card is among `cards`, or holds, battles, is in front of, or has the name, person or level of, one."""

    relation: Relation
    cards: Cards
    least: int = 1  # to how many of them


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
    """Here "attack" holds while a hit can still come, and through a hit and its Penetrate; "battle" until the end.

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
    "start_phase", "main_phase", "attack_phase", "final_phase", "end_phase", "attack_phase_end",
    "use", "call", "cast", "act", "trigger",
    "enter", "equip", "transform", "ride", "station", "set", "buddy_call",
    "attack", "attacked", "attack_nullified", "battle_end",
    "destroy", "destroyed", "put", "soul_added", "soul_changed", "move", "rest", "stand", "soulguard",
    "deal_damage", "damaged", "gain_life", "pay_life", "draw", "charge", "hand_grows", "reversal",
    "would_be_damaged", "would_be_destroyed", "would_leave", "would_lose", "would_equip", "would_discard",
]  # fmt: skip


@dataclass(frozen=True)
class Event(Node):
    """Something that happens. With `card` it counts once for each such card, else once. None and () match anything.

    | kind | `card` | `other` | `who` |
    |---|---|---|---|
    | the phases, as they begin; attack_phase_end | | | the turn player |
    | call, cast, act, trigger: declared, before the answer | the card used | | its owner |
    | use: any card is declared, and not by an effect | the card used | | its owner |
    | enter: called, equipped as an item, or Set | it | the card whose effect did it | its owner |
    | equip (a monster too), transform, ride, station, set, buddy_call | it | the same | its owner |
    | attack, attack_nullified | an attacker | the target monster | the target, if a fighter |
    | attacked | the target monster | the attackers | the target, if a fighter |
    | battle_end | an attacker or the target | | the turn player |
    | destroy | the attacker or the effect's card | the destroyed card | that card's owner |
    | destroyed, would_be_destroyed, would_leave | it | the attackers or the effect's card | its owner |
    | put: any change of zone but entering the field | it | the effect's card | its owner |
    | soul_added | the new soul | its host | the host's owner |
    | soul_changed, move, rest, stand, soulguard, would_equip, reversal | it | the effect's card | its owner |
    | deal_damage | a card that dealt it | | the fighter hurt |
    | damaged, would_be_damaged | | the cards that deal it | the fighter hurt |
    | gain_life, pay_life, draw, charge, hand_grows, would_lose (at 0 life) | | the effect's card | that fighter |
    | would_discard: by the other fighter's effect | a card in hand | the effect's card | its owner |

    destroy, destroyed, put and the "would" kinds are matched before the card moves, the others afterwards. `how` tells
    an attack from an effect, `by` is whose attack or effect it was, and `title` the quoted name or the keyword of that
    ability or the name of its card; for act and trigger that is the ability being used. An impact monster called from
    hand is also cast.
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
    bottom: bool = False  # it is put on the bottom of a deck


@dataclass(frozen=True)
class TimesThisTurn(Amount):
    """How often it has happened, or with `summed` the total of its damage or life.

    What happened to this card before it last came to the field does not count.
    """

    event: Event
    period: Literal["turn", "game"] = "turn"
    summed: bool = False


@dataclass(frozen=True)
class Blank(Node):
    """A card with no text, which another stands for. With no `power` it lies in the spell area, like a Set card."""

    name: str = ""
    attributes: tuple[str, ...] = ()
    level: int | None = None
    power: int | None = None
    atk: int | None = None
    defense: int | None = None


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
    """The card has one more attribute, world or name. It works on a card anywhere, a flag too."""

    trait: Is


@dataclass(frozen=True)
class AlsoNamed(Change):
    """The card on the field has the printed names of `cards` too."""

    cards: Cards


@dataclass(frozen=True)
class Inherit(Change):
    """The card has the printed abilities of `cards`, or those with this quoted name or keyword; "D" is [D] lines."""

    cards: Cards
    only: str | None = None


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
    "must_attack",  # its fighter cannot pass in the attack phase while it can attack: a pass sends it
    "counts_as_buddy",
]


@dataclass(frozen=True)
class Mark(Change):
    mark: MarkName


@dataclass(frozen=True)
class Protect(Change):
    """It cannot be destroyed, returned to hand, ..., or have its abilities nullified or its souls taken.

    `source` is what the harming card must be like. "soul_loss" may also be given to a soul itself.
    """

    against: Harm
    by: HarmCause = "anything"
    source: Filter | None = None


@dataclass(frozen=True)
class Affect(Modifier):
    """Changes to cards on the field."""

    cards: Cards
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Forbid(Modifier):
    """A fighter cannot do something. `cards`, `areas` and `origin` narrow a call, cast, equip or act.

    "draw" is drawing by effects, and "draw_any" by the rules too.

    "be_nullified" protects that fighter's casts and calls of such cards. "lose_cards"
    keeps their cards in `origin` from going to the drop zone, "be_flipped" their flags from being turned face down, and
    "anything" stops their time. `by` narrows "be_damaged", "reduce_damage" (of damage to them), "lose_cards",
    "be_flipped" and "call" by what causes it; "opponent_effects" are those of that fighter's opponent. For damage,
    `cards` is what deals it.
    """

    who: Who
    action: Action
    cards: Filter | None = None
    areas: tuple[Area, ...] = ()
    origin: tuple[ZoneName, ...] = ()
    by: HarmCause = "anything"


@dataclass(frozen=True)
class Discount(Modifier):
    """Less gauge or life in a cost of a fighter's cards, `per` times over; a negative amount is more."""

    who: Who
    cards: Filter
    resource: Resource
    amount: int
    per: Amount = ONE
    of: Literal["play", Form] = "play"


@dataclass(frozen=True)
class MayCast(Modifier):
    """You may cast these cards from where they are, as if from hand."""

    cards: Cards


@dataclass(frozen=True)
class LevelLimit(Modifier):
    """The most that a fighter's monsters' levels may add up to."""

    who: Who
    limit: int


@dataclass(frozen=True)
class Room(Modifier):
    """Each of these places on your field holds `more` cards than it would, if they are such `cards`."""

    places: tuple[Literal[Area, "item"], ...]
    more: int = 1
    cards: Filter | None = None


@dataclass(frozen=True)
class OnceMore(Modifier):
    """You have `times` more uses of a once-a-game keyword or, with None, more calls of impact monsters in a turn."""

    keyword: KeywordName | None
    times: int = 1


@dataclass(frozen=True)
class AsIfThere(Modifier):
    """Whatever counts the cards on your field also counts this monster."""

    card: Blank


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
    """`amount` of gauge or life; with `up_to`, as much as you choose from `amount` to that. Below 0 is 0."""

    resource: Resource
    amount: Amount
    up_to: int | None = None
    whose: Literal["you", "opponent"] = "you"


@dataclass(frozen=True)
class Put(Effect):
    """Each card goes to its owner's zone, or into the soul of `host`. Discarding is a put from hand to "drop".

    "top" and "bottom" are the deck's. With `any_order` you pick their order. With several hosts it is done once for
    each. "flag" is on top of its owner's flags, and "under_flag" beneath them.
    """

    cards: Cards
    to: Destination
    host: Cards | None = None
    face_down: bool = False
    any_order: bool = False


@dataclass(frozen=True)
class Disguise(Effect):
    """Cards that are off the field go face down onto their owner's, as `card` until they leave. You pick the area."""

    cards: Cards
    card: Blank


@dataclass(frozen=True)
class Flip(Effect):
    """Flags are reversed, which shows their back or their front again, or are turned face down."""

    cards: Cards
    how: Literal["reverse", "face_down"]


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
    """If `final` damage takes the last life, nothing that "would" save the fighter does."""

    who: Who
    amount: Amount
    unreducible: bool = False
    final: bool = False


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
    """A monster goes to an open one of these areas on its own side; you pick which.

    With `oppress` it is the opposing side's area, which is then part of its owner's field and closed to other monsters.
    With `rearrange` the cards may also stay where they are, or change places with one another.
    """

    cards: Cards
    areas: tuple[Area, ...] = ("left", "center", "right")
    oppress: bool = False
    rearrange: bool = False


@dataclass(frozen=True)
class Play(Effect):
    """Call, equip or cast cards from wherever they are. Only cards that can be played so are offered to a pick."""

    how: Way
    cards: Cards
    pay: bool = False
    areas: tuple[Area, ...] = ("left", "center", "right")
    open_area: bool = False
    on_top_of: Cards | None = None
    buddy: bool = False  # it must be a buddy call


@dataclass(frozen=True)
class OnTopOf(Effect):
    """In a card's cost: it takes the place and the soul of one of these monsters or items, which goes into its soul."""

    cards: Cards


@dataclass(frozen=True)
class AttackWith(Effect):
    """A full battle with each of these standing cards, once this ability has resolved.

    With `at_this` they are the opponent's, and attack this card or not at all.
    """

    cards: Cards
    at_fighter: bool = False
    at_this: bool = False


@dataclass(frozen=True)
class Redirect(Effect):
    """The attack's target becomes this monster, or with None the fighter on the attacked side."""

    cards: Cards | None


@dataclass(frozen=True)
class Cancel(Effect):
    """Nullify the attack, the use being answered or a "destruction", or end the battle, the phase or the turn.

    With "leaving" the card remains on the field, but counts as destroyed wherever one saved by Soulguard does.
    With "discard" the effect that would drop your hand cards drops none of them.
    "phases_to_final" ends this phase and goes on with the final phase.
    """

    what: Cancellable


@dataclass(frozen=True)
class ReduceDamage(Effect):
    """The damage that would be dealt falls by the amount, or with None to 0. A negative amount adds to it."""

    amount: Amount | None = None


@dataclass(frozen=True)
class Apply(Effect):
    """A lasting effect. Its cards and amounts are fixed now; `condition` is checked all the while.

    One on a whole zone for the rest of the game is the exception: it also reaches cards that come there later.

    With `next_turn`, here and in `Later`, it does nothing until this turn is over.
    """

    modifier: Modifier
    until: Until
    condition: Condition | None = None
    next_turn: bool = False


@dataclass(frozen=True)
class Later(Effect):
    """A trigger set up now: "the next time ..." if `once`, else each time. It can `Recall` what was named so far."""

    event: Event
    effect: Effect
    once: bool = True
    until: Until = "turn"
    next_turn: bool = False
    also: tuple[Event, ...] = ()  # other events that set it off


@dataclass(frozen=True)
class ExtraTurn(Effect):
    """You take another turn after this one."""


@dataclass(frozen=True)
class ExtraPhase(Effect):
    """The turn player gets another attack phase, after the current phase."""


@dataclass(frozen=True)
class TakeLostDeck(Effect):
    """Your deck is removed from the game, and your Lost Deck is shuffled and takes its place."""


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
    unless_declined: bool = False  # declining the ability's "you may" spends nothing


@dataclass(frozen=True)
class Keyword(Rule):
    """`amount` is Lifelink's.

    A keyword whose form is "label" does nothing here: the rules that it stands for follow in the same ability, and
    name it as their `keyword`.
    """

    name: KeywordName
    amount: int = 0


@dataclass(frozen=True)
class Cost(Rule):
    """The Call, Cast or Equip Cost ("play"), or that of equipping a monster. With no such rule it is free."""

    pay: Effect
    of: Literal["play", Form] = "play"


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
class CannotBeAnswered(Rule):
    """The opponent cannot [Counter] the casting, calling or equipping of this card."""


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

    With Overturn or one of its kin as its `keyword`, it is once a game for each fighter and gets no answer.
    """

    effect: Effect
    cost: Effect | None = None
    counter: bool = False
    condition: Condition | None = None
    moments: tuple[Event, ...] = ()
    limit: Limit | None = None
    zones: tuple[ZoneName, ...] = ("field",)
    keyword: KeywordName | None = None
    answerable: bool = True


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
    answerable: bool = True


@dataclass(frozen=True)
class Static(Rule):
    """Holds while the card is in one of `zones` and the condition holds. `unnullifiable` survives `Nullify()`."""

    modifier: Modifier
    condition: Condition | None = None
    zones: tuple[ZoneName, ...] = ("field",)
    unnullifiable: bool = False


@dataclass(frozen=True)
class Alias(Rule):
    """Another name that the card has wherever it is, and that nothing nullifies."""

    also: AlsoIs


@dataclass(frozen=True)
class Usable(Rule):
    """On a flag: the cards that its fighter may use. On a buddy: more such cards, under `flags` or with None any."""

    cards: Filter
    flags: Filter | None = None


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
class FlagIs(Rule):
    """A "fighting" flag is a card on the field that attacks. Under a "keeping" one, the covered flags' text holds."""

    what: Literal["fighting", "keeping"]


@dataclass(frozen=True)
class DeckRule(Rule):
    """Where this card may stand in a deck.

    | `says` | This card |
    |---|---|
    | buddy | may be the buddy, though it is no monster |
    | partners | as a buddy, starts with the buddies in `names` |
    | not_first_flag | is a flag that no game starts with |
    | in_deck | is a flag that may be a card of the deck, if the first flag is in `names` or there are none |
    | starts_with | is a flag that starts beside those in `names` |
    | starts_under | is a flag that may start face down under one in `names` |
    | back_of | is the flag that shows when the one in `names` is reversed |
    """

    says: DeckRuleName
    names: tuple[str, ...] = ()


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

AnyAmount = Fixed | Count | StatOf | LifeOf | Sum | Scaled | Capped | Recalled | TimesThisTurn
AnyCards = Ref | Zone | Top | SoulOf | Only | Joined | Pick | Named | Recall
AnyFilter = Is | State | StatIs | Related | AllOf | AnyOf | Unlike
AnyCondition = Compare | During | InBattle | And | Or | Not
AnyChange = Alter | Grant | Nullify | Gain | AlsoIs | AlsoNamed | Inherit | Mark | Protect
AnyModifier = Affect | Forbid | Discount | MayCast | LevelLimit | Room | OnceMore | AsIfThere
# An effect steers other effects, is done to its `cards`, or is neither.
Flow = Steps | If | Attempt | OneOf | Repeat | RockPaperScissors
OnCards = Choose | Look | Put | Disguise | Flip | Destroy | Rest | Stand | MoveTo | Play | OnTopOf | AttackWith
PlainEffect = (
    OnCards | Pay | Draw | Shuffle | Damage | Life | Redirect | Cancel | ReduceDamage | Apply | Later | ExtraTurn
    | ExtraPhase | TakeLostDeck | Win
)  # fmt: skip
AnyEffect = Flow | PlainEffect
AnyRule = (
    Keyword | Cost | FreeIf | Requirement | CallableTo | OnlyBy | CannotBeNullified | CastTogether | OnCast | Act
    | Triggered | Static | Usable | UsableWith | Setup | FlagIs | DeckRule | Copies | CannotBeAnswered | Alias
)  # fmt: skip
AnyNode = (
    AnyAmount | AnyCards | AnyFilter | AnyCondition | AnyChange | AnyModifier | AnyEffect | AnyRule
    | Event | Limit | Blank | Ability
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
