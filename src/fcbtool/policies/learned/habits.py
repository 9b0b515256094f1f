"""How a practised fighter scores its options.

An option has a few traits, such as "casts this card" or "leaves no gauge". A trait has a weight for every sign, and an
option's score is the sum of its traits' weights for the signs that hold.
"""

from typing import Final

from mypy_extensions import i64

from fcbtool.engine.codes import CENTER, DECK, DROP, FIGHTER, HAND, ITEM, LEFT, NOWHERE, RIGHT, SET
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import PASS, Option, Piece
from fcbtool.engine.model.state import Decision, Fighter, Unit
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.policies.learned.arithmetic import NAT, sum_of_bytes
from fcbtool.policies.learned.glance import ASKED, Glance, small, step

HABIT: Final[i64] = 5 * NAT // 2  # the head start of the scripted player's choice
RULED_OUT: Final[i64] = -1_000_000
NO_WEIGHT: Final[i64] = 128  # a weight is a byte

# The first number of each group of traits, and how many it has.
_USUAL: Final[i64] = 0  # 24, by what is asked
_PASSES: Final[i64] = 24  # 24, likewise
_LIKE_USUAL: Final[i64] = 48  # 3: the same card elsewhere, the same target, the same attackers
_CALLS: Final[i64] = 51  # 6: side or center; into room, over a monster, or over the level
_CALLS_LEVEL: Final[i64] = 57  # 4
_CALLS_BUDDY: Final[i64] = 61
_EQUIPS: Final[i64] = 62  # 2
_CASTS: Final[i64] = 64  # 2: a shield or not
_ACTS: Final[i64] = 66
_AGAIN: Final[i64] = 67
_LEAVES_GAUGE: Final[i64] = 68  # 4
_HAS_TWIN: Final[i64] = 72  # 3: when charged, used or picked
_CHARGES: Final[i64] = 75  # 4: a monster, an item, a shield or another
_MOVES: Final[i64] = 79  # 2
_ATTACKS: Final[i64] = 81  # 12: fighter, center or side; it fails, is alone, needs its link, or has one to spare
_LETHAL: Final[i64] = 93
_ATTACKS_WITH: Final[i64] = 94  # 3: the least ATK of those that stand, between, or the most
_HITS_PLACE: Final[i64] = 97  # 4: side, center, item or set
_HITS_LEVEL: Final[i64] = 101  # 4
_HITS_ATK: Final[i64] = 105  # 3
_HITS_SOUL: Final[i64] = 108
_TAKES_MOST: Final[i64] = 109  # 2: and least
TRAITS: Final[i64] = 111  # and then those of each card:
_IS_CHARGED: Final[i64] = 0
_GOES_CENTER: Final[i64] = 1
_IS_USUAL: Final[i64] = 2
_IS_ATTACKER: Final[i64] = 3  # 2: of the fighter or a monster
_IS_MOVED: Final[i64] = 5  # 2
_IS_PICKED: Final[i64] = 7  # 6: from hand, deck, drop, the field as a cost, the field, or elsewhere
_IS_DECLINED: Final[i64] = 13  # 2: its offer, or a pick for it
_DOES: Final[i64] = 15  # 3: which of its effects
_IS_USED: Final[i64] = 18  # 6: by its way of use
TRAITS_A_CARD: Final[i64] = 24


class Trait:
    def __init__(self, number: i64, weights: bytes) -> None:
        self.number = number
        self.weights = weights  # by sign; none before it is first practised
        self.score: i64 = 0
        self.scored: i64 = 0  # the choice that `score` is for
        # In practice, how it bears on the choice that was made.
        self.pull: i64 = 0


class Habits:
    """For one seat in one matchup."""

    def __init__(self, glance: Glance, weights: list[bytes]) -> None:
        self.glance = glance
        self.traits = [Trait(number, row) for number, row in enumerate(weights)]
        self.scores: list[int] = []
        self.last_use: Use | None = None
        # In practice: the traits of every option in turn, and where each option's end.
        self.noting = False
        self.noted: list[Trait] = []
        self.ends: list[int] = []
        self._choices: i64 = 0

    def rate(self, game: Game, usual: int) -> list[int]:
        """A score for each option, at a decision that the glance has been taken of."""
        decision = game.decision
        options, me = decision.options, game.fighter(decision.player)
        habit = options[usual]
        asked: i64 = ASKED[decision.kind]
        self.glance.note_habit(habit)
        self._choices += 1
        if self.noting:
            self.noted, self.ends = [], []
        scores: list[int] = []
        for option in options:
            score: i64 = RULED_OUT
            if option is habit:
                score = HABIT + self._trait(_USUAL + asked) + self._option(game, me, option, asked)
                if option.use is not None and option.piece is not None:
                    score += self._of_card(option.piece, _IS_USUAL)
            elif not _mirrors(me, option, habit, options):
                score = self._option(game, me, option, asked) + self._likeness(option, habit)
            scores.append(score)
            if self.noting:
                self.ends.append(len(self.noted))
        return scores

    def _trait(self, number: i64) -> i64:
        trait = self.traits[number]
        if self.noting:
            self.noted.append(trait)
        if trait.scored != self._choices:
            weights, count = trait.weights, self.glance.count
            trait.score = sum_of_bytes(weights, self.glance.signs, count) - count * NO_WEIGHT if len(weights) > 0 else 0
            trait.scored = self._choices
        return trait.score

    def _of_card(self, piece: Piece, trait: i64) -> i64:
        slot = self.glance.cards[piece.id].slot
        return 0 if slot < 0 else self._trait(TRAITS + slot * TRAITS_A_CARD + trait)

    def _likeness(self, option: Option, habit: Option) -> i64:
        if option.attackers == 0:
            return self._trait(_LIKE_USUAL) if option.piece is habit.piece and option.piece is not None else 0
        if option.area == habit.area:
            return self._trait(_LIKE_USUAL + 1)
        return self._trait(_LIKE_USUAL + 2) if option.attackers == habit.attackers else 0

    def _option(self, game: Game, me: Fighter, option: Option, asked: i64) -> i64:
        decision, piece, use = game.decision, option.piece, option.use
        if option.attackers != 0:
            return self._attack(me, game.fighter(1 - decision.player), option)
        if option is PASS:
            return self._trait(_PASSES + asked) + self._declining(decision)
        if piece is None:
            return self._number(decision, option)
        if use is not None:
            return self._use(game, me, option, piece, use)
        if option is piece.charge_option:
            known = self.glance.cards[piece.id]
            kind = 0 if piece.printed.is_monster else 1 if known.profile.is_item else 2 if known.is_shield else 3
            return self._of_card(piece, _IS_CHARGED) + self._trait(_CHARGES + kind) + self._twin(me, piece, 0)
        if option.area != NOWHERE:
            center: i64 = 1 if option.area == CENTER else 0
            return self._trait(_MOVES + center) + self._of_card(piece, _IS_MOVED + center)
        return self._pick(game, me, piece)

    def _declining(self, decision: Decision) -> i64:
        scope = decision.scope
        return 0 if scope is None else self._of_card(scope.source, _IS_DECLINED + (1 if decision.kind == "pick" else 0))

    def _number(self, decision: Decision, option: Option) -> i64:
        options, scope = decision.options, decision.scope
        if option.kind == "effect" and scope is not None:
            return self._of_card(scope.source, _DOES + min(small(option.number), 2))
        if option.kind != "number":
            return 0
        if option is options[0]:
            return self._trait(_TAKES_MOST)
        return self._trait(_TAKES_MOST + 1) if option is options[len(options) - 1] else 0

    def _use(self, game: Game, me: Fighter, option: Option, piece: Piece, use: Use) -> i64:
        known = self.glance.cards[piece.id]
        way: i64 = 0
        while way < 5 and way < len(known.uses) and known.uses[way] is not use:
            way += 1
        score = self._of_card(piece, _IS_USED + way)
        if use.gauge > 0:
            score += self._trait(_LEAVES_GAUGE + min(small(len(me.gauge) - use.gauge), 3))
        if not use.plays_card:
            return score + self._trait(_ACTS) + (self._trait(_AGAIN) if use is self.last_use else 0)
        score += self._twin(me, piece, 1)
        if use.kind == "cast":
            return score + self._trait(_CASTS + (1 if known.is_shield else 0))
        if use.kind != "call":
            return score + self._trait(_EQUIPS + (self.glance.ours.guards >> 1))
        level = small(piece.printed.level)
        room: i64 = 1 if me.at(option.area) is not None else 0
        if room == 0 and self.glance.ours.levels + level > small(me.level_limit):
            room = 2
        if option.area == CENTER:
            score += self._of_card(piece, _GOES_CENTER)
            room += 3
        if me.buddy_for(piece) is not None:
            score += self._trait(_CALLS_BUDDY)
        return score + self._trait(_CALLS + room) + self._trait(_CALLS_LEVEL + min(level, 3))

    def _twin(self, me: Fighter, piece: Piece, why: i64) -> i64:
        for other in me.hand:
            if other.printed is piece.printed and other is not piece:
                return self._trait(_HAS_TWIN + why)
        return 0

    def _pick(self, game: Game, me: Fighter, piece: Piece) -> i64:
        decision = game.decision
        place: i64 = game.where[piece.id]
        if piece.owner != decision.player:
            unit = game.unit(piece)
            return 0 if unit is None else self._hitting(unit)
        if place >= LEFT:
            return self._of_card(piece, _IS_PICKED + (3 if decision.is_cost or decision.kind == "level" else 4))
        origin: i64 = 0 if place == HAND else 1 if place == DECK else 2 if place == DROP else 5
        return self._of_card(piece, _IS_PICKED + origin) + (0 if place == HAND else self._twin(me, piece, 2))

    def _hitting(self, unit: Unit) -> i64:
        area: i64 = unit.area
        score = self._trait(_HITS_PLACE + (1 if area == CENTER else 0 if area < ITEM else 3 if area == SET else 2))
        if area < ITEM:
            score += self._trait(_HITS_LEVEL + min(small(unit.level), 3))
            score += self._trait(_HITS_ATK + step(small(unit.atk), 2, 3, 1_000_000_001))
        return score + (self._trait(_HITS_SOUL) if len(unit.soul) > 0 else 0)

    def _attack(self, me: Fighter, foe: Fighter, option: Option) -> i64:
        at_fighter = option.area == FIGHTER
        score: i64 = 0
        count: i64 = 0
        power: i64 = 0
        weakest: i64 = 0
        atk: i64 = 0
        lowest: i64 = 1_000_000_000  # the ATK of those that could attack instead
        highest: i64 = -1
        for unit in me.field:
            if unit.area == SET:
                continue
            if me.post(unit) & option.attackers:
                weakest = small(unit.power) if count == 0 else min(weakest, small(unit.power))
                count, power, atk = count + 1, power + small(unit.power), atk + small(unit.atk)
                score += self._of_card(unit.piece, _IS_ATTACKER + (0 if at_fighter else 1))
            elif not unit.rested:
                lowest, highest = min(lowest, small(unit.atk)), max(highest, small(unit.atk))
        target = foe.guard() if at_fighter else _target(foe, option)
        defense: i64 = 0 if target is None else small(target.defense)
        shape: i64 = 0 if power < defense else 1 if count == 1 else 2 if power - weakest < defense else 3
        score += self._trait(_ATTACKS + (0 if at_fighter else 4 if option.area == CENTER else 8) + shape)
        if shape == 1 and highest >= 0:
            score += self._trait(_ATTACKS_WITH + (2 if atk > highest else 0 if atk < lowest else 1))
        if shape > 0 and at_fighter and atk >= small(foe.life):
            score += self._trait(_LETHAL)
        elif shape > 0 and target is not None and not at_fighter:
            score += self._hitting(target)
        return score


def _target(foe: Fighter, option: Option) -> Unit | None:
    for unit in foe.field:
        if unit.area == option.area and foe.post(unit) & option.target:
            return unit
    return None


def _mirrors(me: Fighter, option: Option, habit: Option, options: list[Option]) -> bool:
    """Going to one empty side is as good as going to the other, so only one of the two is weighed."""
    piece, area = option.piece, option.area
    if piece is None or (area != LEFT and area != RIGHT) or piece.owner != me.side.flag.owner:
        return False
    if me.at(LEFT) is not None or me.at(RIGHT) is not None:
        return False
    for other in options:
        if other.piece is piece and other.use is option.use and other.area == LEFT + RIGHT - area:
            return other is habit or area == RIGHT
    return False
