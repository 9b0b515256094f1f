"""The few things that a practised fighter notices before each choice. None is hidden from that fighter."""

from typing import Final, get_args

from mypy_extensions import i64

from fcbtool.engine.codes import CENTER, ITEM, SET, DecisionKind
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import Option, Piece, has
from fcbtool.engine.model.state import Fighter
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.profiles import Profile, swings_of

ASKED: Final = {kind: index for index, kind in enumerate(get_args(DecisionKind))}
KINDS_ASKED: Final[i64] = 24  # with room to spare, so that a new kind moves no weights
MOST_CARDS: Final = 64  # different cards that a skill tells apart, so that a sign fits in a byte

# A sign is something that is so. Each line is a group of them, of which one holds, and gives the first one's number.
_ALWAYS: Final[i64] = 0
_MOMENT: Final[i64] = 1  # 18
_LIFE: Final[i64] = 19  # 5
_THEIR_LIFE: Final[i64] = 24  # 5
_GAUGE: Final[i64] = 29  # 7
_HAND: Final[i64] = 36  # 7
_THEIR_HAND: Final[i64] = 43  # 4
_TURN: Final[i64] = 47  # 5
_GUARDS: Final[i64] = 52  # 4: a center, an item, both or neither
_LEVELS: Final[i64] = 56  # 4
_THEIR_GUARDS: Final[i64] = 60  # 4
_THEIR_MONSTERS: Final[i64] = 64  # 4
_DANGER: Final[i64] = 68  # 4
_REACH: Final[i64] = 72  # 4
_DROP: Final[i64] = 76  # 3
_ATTACKS_LEFT: Final[i64] = 79  # 4
_SHIELDS: Final[i64] = 83  # 3
_OUTGUNNED: Final[i64] = 86  # 3
# Of these, at most one holds.
_THIN_DECK: Final[i64] = 89  # 2
_COUNTERED: Final[i64] = 91  # 1
_HABIT: Final[i64] = 92  # 6: what the scripted player would do
SIGNS: Final[i64] = 98  # and then two for each card: it is in hand, and it is on the field


class Known:
    """A card of the matchup. `slot` is its place in the skill, or -1 for the opponent's and any that it never met."""

    def __init__(self, piece: Piece, slot: i64, profile: Profile) -> None:
        printed = piece.printed
        self.slot = slot
        self.profile = profile
        self.uses: list[Use] = printed.plays + printed.acts
        self.is_shield = profile.shield_gauge >= 0
        self.seen: i64 = 0  # the last glance that noticed it, so that copies count once


class Force:
    """One field, added up."""

    def __init__(self) -> None:
        self.monsters: i64 = 0
        self.levels: i64 = 0
        self.guards: i64 = 0
        self.center: i64 = 0  # its DEF
        self.power: i64 = 0
        self.strongest: i64 = 0
        self.attacks: i64 = 0  # those that are left this turn, or those of its next turn
        self.damage: i64 = 0  # of them all

    def count(self, fighter: Fighter, attacking: bool) -> None:
        self.monsters = self.levels = self.guards = self.center = 0
        self.power = self.strongest = self.attacks = self.damage = 0
        for unit in fighter.field:
            area: i64 = unit.area
            if area == SET:
                continue
            if area >= ITEM:
                self.guards |= 2
            else:
                self.monsters += 1
                self.levels += small(unit.level)
            if area == CENTER:
                self.guards |= 1
                self.center = small(unit.defense)
            swings = swings_of(unit.keywords)
            if attacking:
                swings = 0 if unit.rested else max(swings - small(unit.restands), 1)
            if swings > 0:
                self.attacks += swings
                self.damage += swings * small(unit.atk)
                self.power += small(unit.power)
                self.strongest = max(self.strongest, small(unit.power))


def small(number: int) -> i64:
    """A home-made card can have any stats."""
    return 0 if number < 0 else 1_000_000_000 if number > 1_000_000_000 else number


def step(number: i64, first: i64, second: i64, third: i64) -> i64:
    """How many of the three it reaches."""
    return 0 if number < first else 1 if number < second else 2 if number < third else 3


class Glance:
    """For one seat in one matchup. After `take`, the first `count` of `signs` hold."""

    def __init__(self, pilot: Pilot, names: list[str]) -> None:
        self.player = pilot.player
        slots = {name: slot for slot, name in enumerate(names)}
        made: dict[tuple[object, int], Known] = {}
        self.cards: list[Known] = []  # by piece id
        for piece in pilot.matchup.pieces:
            known = made.get((piece.printed, piece.owner))
            if known is None:
                slot = slots.get(piece.printed.name, -1) if piece.owner == pilot.player else -1
                known = made[piece.printed, piece.owner] = Known(piece, slot, pilot.profile(piece))
            self.cards.append(known)
        self.signs = bytearray(256)
        self.count: i64 = 0
        self.seen: i64 = 0  # how many are of the position alone
        self.ours = Force()
        self.theirs = Force()
        self.incoming: i64 = 0  # the ATK of the attack under way on a fighter
        self._glances: i64 = 0

    def take(self, game: Game) -> None:
        me, foe = game.fighter(self.player), game.fighter(1 - self.player)
        mine, ours, theirs = game.player == self.player, self.ours, self.theirs
        ours.count(me, mine)
        theirs.count(foe, not mine)
        life, their_life, turn, deck = small(me.life), small(foe.life), small(game.turn), small(len(me.deck))
        self.count = 0
        self._note(_ALWAYS)
        self._note(_MOMENT + self._moment(game, mine, life))
        self._note(_LIFE + min(max(life - 1, 0) >> 1, 4))
        self._note(_THEIR_LIFE + min(max(their_life - 1, 0) >> 1, 4))
        self._note(_GAUGE + min(len(me.gauge), 6))
        self._note(_HAND + min(len(me.hand), 6))
        self._note(_THEIR_HAND + step(len(foe.hand), 1, 3, 5))
        self._note(_TURN + (0 if turn < 2 else 1 + step(turn, 3, 5, 7)))
        self._note(_GUARDS + ours.guards)
        self._note(_LEVELS + min(ours.levels, 3))
        self._note(_THEIR_GUARDS + theirs.guards)
        self._note(_THEIR_MONSTERS + min(theirs.monsters, 3))
        self._note(_DANGER + step(life - theirs.damage - (0 if mine else self.incoming), 1, 3, 6))
        self._note(_REACH + step(their_life - ours.damage - (self.incoming if mine else 0), 1, 3, 6))
        self._note(_DROP + min(len(me.drop) // 6, 2))
        self._note(_ATTACKS_LEFT + min(ours.attacks if mine else theirs.attacks, 3))
        if ours.guards & 1:
            self._note(_OUTGUNNED + (0 if theirs.power < ours.center else 1 if theirs.strongest < ours.center else 2))
        if deck < 15:
            self._note(_THIN_DECK + (1 if deck < 7 else 0))
        if me.counters > 0:
            self._note(_COUNTERED)
        shields: i64 = 0
        self._glances += 1
        for piece in me.hand:
            known = self.cards[piece.id]
            shields += 1 if known.is_shield else 0
            self._note_card(known, 0)
        self._note(_SHIELDS + min(shields, 2))
        self._glances += 1
        for unit in me.field:
            self._note_card(self.cards[unit.piece.id], 1)
        for index in range(len(me.open_flags)):
            if me.open_flags[index] is not me.side.flag:
                self._note_card(self.cards[me.open_flags[index].id], 1)
        self.seen = self.count

    def note_habit(self, option: Option) -> None:
        use = option.use
        if use is None:
            self._note(_HABIT + (0 if option.kind == "pass" else 1))
        elif not use.plays_card:
            self._note(_HABIT + 2)
        else:
            self._note(_HABIT + (3 if use.kind == "cast" else 4 if use.kind == "call" else 5))

    def _note(self, sign: i64) -> None:
        self.signs[self.count] = sign
        self.count += 1

    def _note_card(self, known: Known, place: i64) -> None:
        if known.slot >= 0 and known.seen != self._glances:
            known.seen = self._glances
            self._note(SIGNS + 2 * known.slot + place)

    def _moment(self, game: Game, mine: bool, life: i64) -> i64:
        battle, phase = game.battle, game.phase
        self.incoming = 0
        if battle is None:
            part: i64 = 1 if phase == "main" else 2 if phase == "attack" else 0 if phase == "start" else 3
            return part if mine else 7 + part
        if not battle.live:
            return 4 if mine else 11
        power: i64 = 0
        for unit in game.fighter(battle.player).field:
            if has(battle.attackers, unit.piece):
                power += small(unit.power)
                self.incoming += small(unit.atk) if battle.at_fighter else 0
        if mine:
            return 5 if battle.at_fighter else 6
        if battle.at_fighter:
            return 12 if self.incoming >= life else 13 + min(max(self.incoming - 1, 0), 2)
        target = game.unit(battle.targets[0])
        return 16 if target is not None and power >= small(target.defense) else 17
