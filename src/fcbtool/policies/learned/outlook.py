"""A position as one fighter sees it, as the list of features that the evaluation adds up."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from fcbtool.engine import codes
from fcbtool.engine.codes import CENTER, ITEM, SET
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import Piece
from fcbtool.engine.model.state import Fighter, Unit
from fcbtool.policies.learned.glance import ASKED, SIGNS, Force, Glance, Known, small, step
from fcbtool.policies.scripted.profiles import swings_of

# The first number of each group of features, and how many it has. The glance's signs come before them all.
_ASKED: Final[i64] = SIGNS  # 24
_TURN: Final[i64] = _ASKED + 24  # 16
_RULES: Final[i64] = _TURN + 16  # 3: how many counters are allowed
_HOLDS: Final[i64] = _RULES + 3  # 16: kinds of card in hand
_SIDES: Final[i64] = _HOLDS + 16
# Of each side.
_LIFE: Final[i64] = 0  # 18
_HAND: Final[i64] = 18  # 11
_GAUGE: Final[i64] = 29  # 10
_DECK: Final[i64] = 39  # 12
_BUDDY_CALLED: Final[i64] = 51
_MARGIN: Final[i64] = 52  # 40: life after all its attacks, by whether it is its turn and whether a center guards
_BREAKS: Final[i64] = 92  # 3: the other's center, alone, linked or not at all
_SET: Final[i64] = 95  # 4
_PLACES: Final[i64] = 99
# Of each card in the center, at a side, or as an item.
_ATK: Final[i64] = 0  # 7
_POWER: Final[i64] = 7  # 10
_DEFENSE: Final[i64] = 17  # 10
_LEVEL: Final[i64] = 27  # 4
_SOULS: Final[i64] = 31  # 4: one to three that guard it, or any that do not
_TEXT: Final[i64] = 35  # 3
_KEYWORDS: Final[i64] = 38  # 5
_RESTED: Final[i64] = 43
_PROTECTED: Final[i64] = 44
_A_PLACE: Final[i64] = 45
_A_SIDE: Final[i64] = _PLACES + 3 * _A_PLACE
FEATURES: Final[i64] = _SIDES + 2 * _A_SIDE  # and then those of each card of its own:
_IN_HAND: Final[i64] = 0
_ON_FIELD: Final[i64] = 1
_TWICE_IN_HAND: Final[i64] = 2
_IN_SOUL: Final[i64] = 3
_IN_DROP: Final[i64] = 4
_ASKS: Final[i64] = 5
FEATURES_A_CARD: Final[i64] = 6

_MOST_COUNTED: Final[i64] = 10  # of a hand or a field, so that no sum overflows
_NO_FEATURES: Final = bytes(240)
_THOUSANDS: Final = bytes([0, 0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 8, 9])
_DECK_SIZES: Final = bytes(
    [0, 0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6] + [7] * 5 + [8] * 6 + [9] * 6 + [10] * 6 + [11]
)


@mypyc_attr(acyclic=True)
class Features:
    """A list of numbers, kept as pairs of bytes for speed."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self.pairs = bytearray(_NO_FEATURES)

    def add(self, feature: i64) -> None:
        at = 2 * self.count
        if at == len(self.pairs):
            self.pairs += _NO_FEATURES
        self.pairs[at] = feature & 255
        self.pairs[at + 1] = feature >> 8
        self.count += 1


def features_of(game: Game, glance: Glance) -> Features:
    """The glance has just been taken."""
    player, decision = glance.player, game.decision
    me, foe = game.fighter(player), game.fighter(1 - player)
    found = Features()
    at: i64
    for at in range(glance.seen):
        sign: i64 = glance.signs[at]
        found.add(sign if sign < SIGNS else FEATURES + ((sign - SIGNS) >> 1) * FEATURES_A_CARD + (sign - SIGNS & 1))
    if decision.player == player:
        found.add(_ASKED + ASKED[decision.kind])
        if decision.scope is not None:
            _add_card(found, glance, decision.scope.source, _ASKS)
    found.add(_TURN + min(small(game.turn), 15))
    found.add(_RULES + (0 if game.rules.counter_cap == "turn" else 1 if game.rules.counter_cap == "battle" else 2))
    _add_side(found, game, glance, me, foe, _SIDES)
    _add_side(found, game, glance, foe, me, _SIDES + _A_SIDE)
    for at in range(min(len(me.hand), _MOST_COUNTED)):
        piece = me.hand[at]
        found.add(_HOLDS + _kind(glance.cards[piece.id], piece, me, foe) if game.can_use(piece) else _HOLDS + 15)
        before: i64
        for before in range(at):
            if me.hand[before].printed is piece.printed:
                _add_card(found, glance, piece, _TWICE_IN_HAND)
                break
    counted: i64 = 0
    for piece in me.drop:
        if counted < _MOST_COUNTED and glance.cards[piece.id].profile.in_drop > 0:
            counted += 1
            _add_card(found, glance, piece, _IN_DROP)
    return found


def _add_card(found: Features, glance: Glance, piece: Piece, feature: i64) -> None:
    slot = glance.cards[piece.id].slot
    if slot >= 0:
        found.add(FEATURES + slot * FEATURES_A_CARD + feature)


def _kind(known: Known, piece: Piece, me: Fighter, foe: Fighter) -> i64:
    profile, gauge = known.profile, small(len(me.gauge))
    finisher = profile.finisher
    if finisher is not None:
        short = small(finisher.use.gauge) > gauge + 1
        return (0 if small(foe.life) <= finisher.reach + 2 else 2) + (1 if short else 0)
    if known.is_shield:
        return 4 if profile.shield_gauge <= gauge else 5
    if profile.is_monster:
        return 6 if profile.gauge > gauge + 1 else 7 + min(small(piece.printed.level), 3)
    if profile.is_item:
        return 11 if me.at(ITEM) is None else 12
    return 13 if profile.gauge <= gauge + 1 else 14


def _add_side(found: Features, game: Game, glance: Glance, fighter: Fighter, other: Fighter, first: i64) -> None:
    own = first == _SIDES
    force: Force = glance.ours if own else glance.theirs
    against: Force = glance.theirs if own else glance.ours
    attacking = own == (game.player == glance.player)
    life = small(fighter.life)
    found.add(first + _LIFE + (life if life < 15 else 15 + step(life, 18, 24, 1_000_000_001)))
    found.add(first + _HAND + min(len(fighter.hand), 10))
    found.add(first + _GAUGE + min(len(fighter.gauge), 9))
    found.add(first + _DECK + _DECK_SIZES[min(len(fighter.deck), len(_DECK_SIZES) - 1)])
    if len(fighter.rested_buddies) > 0:
        found.add(first + _BUDDY_CALLED)
    left = small(other.life) - force.damage - (glance.incoming if attacking else 0)
    found.add(first + _MARGIN + (20 if attacking else 0) + 10 * (against.guards & 1) + min(max(left + 3, 0), 9))
    if against.guards & 1:
        found.add(
            first + _BREAKS + (0 if force.strongest >= against.center else 1 if force.power >= against.center else 2)
        )
    at: i64
    for at in range(min(len(fighter.field), _MOST_COUNTED)):
        unit = fighter.field[at]
        text = glance.cards[unit.piece.id].profile.text
        if unit.area == SET:
            found.add(first + _SET + step(text, 20, 60, 150))
        else:
            place: i64 = 0 if unit.area == CENTER else 1 if unit.area < ITEM else 2
            _add_unit(found, unit, text, attacking, first + _PLACES + place * _A_PLACE)
        soul: i64
        for soul in range(min(len(unit.soul), 2) if own else 0):
            _add_card(found, glance, unit.soul[soul], _IN_SOUL)


def _add_unit(found: Features, unit: Unit, text: i64, attacking: bool, first: i64) -> None:
    keywords: i64 = unit.keywords
    found.add(first + _ATK + min(small(unit.atk), 6))
    found.add(first + _POWER + _THOUSANDS[min(small(unit.power) // 1000, 13)])
    found.add(first + _DEFENSE + _THOUSANDS[min(small(unit.defense) // 1000, 13)])
    if unit.area < ITEM:
        found.add(first + _LEVEL + min(small(unit.level), 3))
    if len(unit.soul) > 0:
        found.add(first + _SOULS + (min(len(unit.soul), 3) if keywords & codes.SOULGUARD else 0))
    if text >= 20:
        found.add(first + _TEXT + step(text, 60, 150, 1_000_000_001))
    if keywords & codes.MANY_ATTACKS:
        found.add(first + _KEYWORDS + (0 if swings_of(keywords) == 2 else 1))
    if keywords & codes.PENETRATE:
        found.add(first + _KEYWORDS + 2)
    if keywords & codes.MOVE:
        found.add(first + _KEYWORDS + 3)
    if keywords & codes.COUNTERATTACK:
        found.add(first + _KEYWORDS + 4)
    if attacking and unit.rested:
        found.add(first + _RESTED)
    if unit.protections != 0:
        found.add(first + _PROTECTED)
