"""Small integers for places, keywords and events: compiled code compares these much faster than names or enums."""

from typing import Final, Literal, get_args

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE, KeywordName

DecisionKind = Literal[
    "charge", "main", "attack", "final", "counter", "answer", "moment", "buddy", "together", "pick", "may", "one_of",
    "area", "number", "order", "move", "soulguard", "counterattack", "trigger", "level", "ordered_attack", "none",
]  # fmt: skip
UseKind = Literal[t.Way, "act", "trigger"]
OptionKind = Literal[UseKind, "pass", "yes", "charge", "attack", "card", "move", "number", "effect"]
FORMS: Final[list[t.Form]] = list(get_args(t.Form))
GamePhase = Literal["setup", t.Phase]
Ending = Literal["life", "deck_out", "effect", "unfinished"]

# Where a card is: in a pile, in a soul, between being declared and resolving or, from LEFT on, on the field.
DECK: Final = 0
HAND: Final = 1
GAUGE: Final = 2
DROP: Final = 3
BUDDY: Final = 4
FLAG: Final = 5
LOST_DECK: Final = 6
REMOVED: Final = 7  # and a card that lies face down on the field, while a blank one stands for it
SOUL: Final = 8
USING: Final = 9
UNUSED: Final = 10  # a blank card that stands for none
LEFT: Final = 11
CENTER: Final = 12
RIGHT: Final = 13
ITEM: Final = 14
FIGHTING_FLAG: Final = 15
SET: Final = 16
FIGHTER: Final = 17  # only as the target of an attack
NOWHERE: Final = 18
PILES: Final = SOUL  # how many places are piles
# By place: its name, and who sees the face-up cards there.
ZONES: Final[list[tuple[str, Literal["nobody", "owner", "both"]]]] = [
    ("deck", "nobody"), ("hand", "owner"), ("gauge", "nobody"), ("drop", "both"), ("buddy", "both"), ("flag", "both"),
    ("lost_deck", "nobody"), ("removed", "nobody"), ("soul", "both"), ("using", "both"), ("unused", "both"),
    ("left", "both"), ("center", "both"), ("right", "both"), ("item", "both"), ("flag", "both"), ("set", "both"),
    ("fighter", "both"), ("nowhere", "both"),
]  # fmt: skip
PLACE_NAMES: Final = [name for name, _ in ZONES]
PLACES: Final = {name: PLACE_NAMES.index(name) for name in PLACE_NAMES}
AREA_BITS: Final = 7 << LEFT
FIELD_BITS: Final = 63 << LEFT
FLAG_BITS: Final = 1 << FLAG | 1 << FIGHTING_FLAG
# A unit's post is one bit, which names it in options that every copy of a game can share. The newest card in each
# place from LEFT to FIGHTING_FLAG has one of the lowest five bits, the next newest one of the next five, and so on.
POSTS: Final = SET - LEFT


def place_bits(names: tuple[str, ...]) -> i64:
    bits = 0
    for name in names:
        bits |= FIELD_BITS if name == "field" else FLAG_BITS if name.endswith("flag") else 1 << PLACES[name]
    return bits


# What a continuous effect can read, and so what the rules must say has changed. A place's bit stands for which cards
# are there. The second fighter's bits are `SIDE` higher than the first's.
LIFE: Final = 1 << FIGHTER
SIDE: Final = FIGHTER + 1
BOTH_SIDES: Final = 1 | 1 << SIDE
FIELDS: Final = FIELD_BITS * BOTH_SIDES
SOULS: Final = BOTH_SIDES << SOUL
RESTING: Final = 1 << 2 * SIDE
BATTLE: Final = RESTING << 1  # whether there is one, and who is in it
STAGE: Final = RESTING << 2  # how far it has come
TURN: Final = RESTING << 3
PHASE: Final = RESTING << 4
TALLIES: Final = RESTING << 5

# Whose, from the side of the card that says so.
YOU: Final = 1
OPPONENT: Final = 2
EACH: Final = YOU | OPPONENT


def _bits(names: tuple[str, ...]) -> dict[str, int]:
    return {name: 1 << index for index, name in enumerate(names)}


PHASES: Final = _bits(get_args(t.Phase))
START_PHASE: Final[i64] = PHASES["start"]
MAIN_PHASE: Final[i64] = PHASES["main"]
ATTACK_PHASE: Final[i64] = PHASES["attack"]
FINAL_PHASE: Final[i64] = PHASES["final"]
END_PHASE: Final[i64] = PHASES["end"]

# The rules in force on a fighter: what it is forbidden, and whether its costs are changed.
ACTIONS: Final = _bits((*get_args(t.Action), "discount"))
NO_COUNTER: Final[i64] = ACTIONS["counter"]
DISCOUNT: Final[i64] = ACTIONS["discount"]
OF_PLAYING: Final[i64] = sum([ACTIONS[name] for name in ("call", "cast", "equip", "counter", "anything", "discount")])

KEYWORDS: Final = _bits(get_args(KeywordName))
PENETRATE: Final[i64] = KEYWORDS["penetrate"]
SOULGUARD: Final[i64] = KEYWORDS["soulguard"]
MOVE: Final[i64] = KEYWORDS["move"]
COUNTERATTACK: Final[i64] = KEYWORDS["counterattack"]
SET_KEYWORD: Final[i64] = KEYWORDS["set"]
CHAOS_TERRITORY: Final[i64] = KEYWORDS["chaos territory"]
LIFELINK: Final[i64] = KEYWORDS["lifelink"]
# The keywords that give more attacks, each with how many, the most first.
ATTACKS_A_TURN: Final = sorted(
    [(entry.attacks, KEYWORDS[entry.name]) for entry in KEYWORD_TABLE.values() if entry.attacks > 1], reverse=True
)
MANY_ATTACKS: Final[i64] = sum([bit for _, bit in ATTACKS_A_TURN])

MARKS: Final = _bits(get_args(t.MarkName))
ATTACKS_PAST_CENTER: Final[i64] = MARKS["attacks_past_center"]
ATTACKS_WITH_CENTER: Final[i64] = MARKS["attacks_with_center"]
ATTACKS_IN_FINAL_PHASE: Final[i64] = MARKS["attacks_in_final_phase"]
ATTACKS_ALL_MONSTERS: Final[i64] = MARKS["attacks_all_monsters"]
ATTACKS_EVERYTHING: Final[i64] = MARKS["attacks_everything"]
CANNOT_ATTACK: Final[i64] = MARKS["cannot_attack"]
CANNOT_ATTACK_SIDES: Final[i64] = MARKS["cannot_attack_sides"]
CANNOT_ATTACK_CENTER: Final[i64] = MARKS["cannot_attack_center"]
CANNOT_ATTACK_FIGHTER: Final[i64] = MARKS["cannot_attack_fighter"]
CANNOT_LINK: Final[i64] = MARKS["cannot_link"]
CANNOT_BE_ATTACKED: Final[i64] = MARKS["cannot_be_attacked"]
CANNOT_BE_LINK_ATTACKED: Final[i64] = MARKS["cannot_be_link_attacked"]
ATTACK_CANNOT_BE_NULLIFIED: Final[i64] = MARKS["attack_cannot_be_nullified"]
ATTACK_CANNOT_BE_REDIRECTED: Final[i64] = MARKS["attack_cannot_be_redirected"]
DAMAGE_CANNOT_BE_REDUCED: Final[i64] = MARKS["damage_cannot_be_reduced"]
STAYS_RESTED: Final[i64] = MARKS["stays_rested"]
CANNOT_STAND: Final[i64] = MARKS["cannot_stand"]
MUST_ATTACK: Final[i64] = MARKS["must_attack"]
COUNTS_AS_BUDDY: Final[i64] = MARKS["counts_as_buddy"]

# A protection is one bit: four for each harm, by what causes it.
HARMS: Final[dict[str, int]] = {harm: 4 * index for index, harm in enumerate(get_args(t.Harm))}
HARM_CAUSES: Final = _bits(get_args(t.HarmCause))

EVENTS: Final = {name: index for index, name in enumerate(get_args(t.EventKind))}
ON_START_PHASE: Final[i64] = EVENTS["start_phase"]
ON_MAIN_PHASE: Final[i64] = EVENTS["main_phase"]
ON_ATTACK_PHASE: Final[i64] = EVENTS["attack_phase"]
ON_FINAL_PHASE: Final[i64] = EVENTS["final_phase"]
ON_END_PHASE: Final[i64] = EVENTS["end_phase"]
ON_ATTACK_PHASE_END: Final[i64] = EVENTS["attack_phase_end"]
ON_USE: Final[i64] = EVENTS["use"]
ON_CALL: Final[i64] = EVENTS["call"]
ON_CAST: Final[i64] = EVENTS["cast"]
ON_ACT: Final[i64] = EVENTS["act"]
ON_TRIGGER: Final[i64] = EVENTS["trigger"]
ON_ENTER: Final[i64] = EVENTS["enter"]
ON_EQUIP: Final[i64] = EVENTS["equip"]
ON_TRANSFORM: Final[i64] = EVENTS["transform"]
ON_RIDE: Final[i64] = EVENTS["ride"]
ON_STATION: Final[i64] = EVENTS["station"]
ON_SET: Final[i64] = EVENTS["set"]
ON_BUDDY_CALL: Final[i64] = EVENTS["buddy_call"]
ON_ATTACK: Final[i64] = EVENTS["attack"]
ON_ATTACKED: Final[i64] = EVENTS["attacked"]
ON_ATTACK_NULLIFIED: Final[i64] = EVENTS["attack_nullified"]
ON_BATTLE_END: Final[i64] = EVENTS["battle_end"]
ON_DESTROY: Final[i64] = EVENTS["destroy"]
ON_DESTROYED: Final[i64] = EVENTS["destroyed"]
ON_PUT: Final[i64] = EVENTS["put"]
ON_SOUL_ADDED: Final[i64] = EVENTS["soul_added"]
ON_SOUL_CHANGED: Final[i64] = EVENTS["soul_changed"]
ON_MOVE: Final[i64] = EVENTS["move"]
ON_REST: Final[i64] = EVENTS["rest"]
ON_STAND: Final[i64] = EVENTS["stand"]
ON_SOULGUARD: Final[i64] = EVENTS["soulguard"]
ON_DEAL_DAMAGE: Final[i64] = EVENTS["deal_damage"]
ON_DAMAGED: Final[i64] = EVENTS["damaged"]
ON_GAIN_LIFE: Final[i64] = EVENTS["gain_life"]
ON_PAY_LIFE: Final[i64] = EVENTS["pay_life"]
ON_DRAW: Final[i64] = EVENTS["draw"]
ON_CHARGE: Final[i64] = EVENTS["charge"]
ON_HAND_GROWS: Final[i64] = EVENTS["hand_grows"]
ON_REVERSAL: Final[i64] = EVENTS["reversal"]
WOULD_BE_DAMAGED: Final[i64] = EVENTS["would_be_damaged"]
WOULD_BE_DESTROYED: Final[i64] = EVENTS["would_be_destroyed"]
WOULD_LEAVE: Final[i64] = EVENTS["would_leave"]
WOULD_LOSE: Final[i64] = EVENTS["would_lose"]
WOULD_EQUIP: Final[i64] = EVENTS["would_equip"]
WOULD_DISCARD: Final[i64] = EVENTS["would_discard"]

# When a card or an [Act] may be declared.
IN_MAIN: Final = 1
IN_FINAL: Final = 2
OWN_PHASES: Final = IN_MAIN | IN_FINAL
AS_COUNTER: Final = 4
AS_NAMED_COUNTER: Final = 8  # a [Counter] that names the main or final phase
AT_NAMED_TIME: Final = 16  # no [Counter], but its text names a time outside the main phase

# What is going on, from one fighter's side. Most [Counter]s suit only a few of these, which is quick to rule out.
CALM: Final = 1
BEFORE_HIT: Final = 2
AFTER_HIT: Final = 4
OWN_TURN: Final = 7
OPPONENTS_TURN: Final = 7 << 3
ALWAYS: Final = OWN_TURN | OPPONENTS_TURN

# The order in which continuous effects apply, so that each can read what the earlier ones decide.
LAYER_IMMUNITY: Final = 0
LAYER_NULLIFY: Final = 1
LAYER_TRAITS: Final = 2
LAYER_GAIN: Final = 3
LAYER_SET_LEVEL: Final = 4
LAYER_LEVEL: Final = 5
LAYER_KEYWORD: Final = 6
LAYER_WARD: Final = 7
LAYER_SET: Final = 8
LAYER_ADD: Final = 9
LAYER_CAP: Final = 10
LAYER_LAST: Final = 11

MOST_IN_AREA: Final = 3
MOST_ITEMS: Final = 12
MOST_LINKERS: Final = 6  # with more cards ready, a link is of two, three or all of them
BLANKS: Final = 16  # how many cards a fighter can have face down as one kind of blank card

# Loops. Past the first, a turn offers no more uses; past the others, the game ends unfinished.
USES_A_TURN: Final = 200
RESOLUTIONS_A_TURN: Final = 2000
PILED_UP: Final = 300  # triggers that wait at one time, or lasting effects in force
TURNS_A_GAME: Final = 500
