"""Games of practice, and the lesson that is drawn from them.

A fighter now and then tries an option that it does not think best. If its chance to win then fares better than that
option's score foretold, the option's traits gain weight for the signs that held: a regression of scores on advantages.
The evaluation learns to foretell its own later verdicts and the result, by TD(lambda).
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from fcbtool.engine.game import Game, new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.rng import POLICY_STREAM, Rng, stream
from fcbtool.policies.learned.arithmetic import (
    LANES,
    NAT,
    SURE,
    add_to_lane,
    add_to_lanes,
    add_to_rows,
    lane_at,
    new_lanes,
    new_tally,
    odds,
)
from fcbtool.policies.learned.evaluation import Evaluation, strength
from fcbtool.policies.learned.habits import HABIT, Trait
from fcbtool.policies.learned.outlook import Features, features_of
from fcbtool.policies.learned.seat import Seat
from fcbtool.policies.learned.skill import Skill

# What is dropped from a lesson's sums, so that they fit in their lanes.
CHANGE_BITS: Final[i64] = 25
OUTPUT_CHANGE_BITS: Final[i64] = 12

_CURIOSITY: Final[i64] = 16_000  # out of SURE: how often a choice is left to chance
_AS_GOOD: Final[i64] = 100  # points behind the favourite, within which options are tried equally often
_HEAT: Final[i64] = 4  # and past which they are tried less, by their points over this
_HINDSIGHT: Final[i64] = 88  # in hundredths: how much of what follows the next choice is laid to this one
_CAUTION: Final[i64] = 655  # out of SURE: the loss of win chance that a NAT of score stands for
_STUDIED: Final[i64] = 3  # the evaluation learns from one choice in so many, since they are much alike
_SLIGHT: Final[i64] = SURE // 64  # a pull that is not worth its time
_PLAIN: Final[i64] = 63_000  # a choice as plain as this is mostly made without study
_LONGEST: Final = 400  # choices of one game that are learnt from, so that no sum overflows
_NO_SIGNS: Final = bytearray()


class Lesson:
    """How the weights should change. It is made of sums of whole numbers, so the games can be shared out in any way."""

    def __init__(self, habits: list[bytearray | None], vectors: bytearray, outputs: bytearray) -> None:
        self.habits = habits  # by trait, a lane for each sign
        self.vectors = vectors  # a tally, by feature
        self.outputs = outputs

    def __reduce__(self) -> tuple[object, ...]:
        return Lesson, (self.habits, self.vectors, self.outputs)

    def add(self, other: "Lesson") -> None:
        for number, row in enumerate(other.habits):
            own = self.habits[number]
            if own is None:
                self.habits[number] = row
            elif row is not None:
                _add_to(own, row)
        _add_to(self.vectors, other.vectors)
        _add_to(self.outputs, other.outputs)


def _add_to(totals: bytearray, more: bytearray) -> None:
    lane: i64
    for lane in range(len(more) // 4):
        add_to_lane(totals, lane, lane_at(more, lane))


def new_lesson(skill: Skill) -> Lesson:
    return Lesson([None for _ in skill.habits], new_tally(len(skill.vectors)), new_lanes(LANES))


@mypyc_attr(acyclic=True)
class Bearing:
    """How much more of a trait the chosen option had than was to be expected."""

    def __init__(self, trait: Trait) -> None:
        self.number = trait.number
        self.pull = trait.pull


@mypyc_attr(acyclic=True)
class Moment:
    """A position that a fighter met, and what bore on its choice there, if it had one."""

    def __init__(self, features: Features, chance: i64, lanes: bytes, studied: bool) -> None:
        self.features = features
        self.chance = chance
        self.lanes = lanes
        self.studied = studied  # the evaluation learns from it
        self.signs = _NO_SIGNS
        self.daring: i64 = 0  # how far practice has so far marked the chosen option down
        self.bearings: list[Bearing] = []


class Pupil:
    """One seat of a matchup, in practice."""

    def __init__(self, game: Game, player: int, skill: Skill) -> None:
        self.seat = Seat(game, player, skill)
        self.seat.habits.noting = self.seat.trusted = True
        self.moments: list[Moment] = []
        self.width: i64 = 0

    def take_up(self, skill: Skill, evaluation: Evaluation) -> None:
        """The same cards' skill, a round later."""
        for trait in self.seat.habits.traits:
            trait.weights = skill.habits[trait.number]
        self.seat.evaluation = evaluation
        self.width = skill.width

    def notice(self, game: Game, studied: bool) -> Moment:
        """The glance has just been taken."""
        seat = self.seat
        features = features_of(game, seat.glance)
        moment = Moment(features, seat.evaluation.chance(features), seat.evaluation.lanes, studied)
        self.moments.append(moment)
        return moment

    def choose(self, game: Game, luck: Rng, new_turn: bool) -> int:
        seat = self.seat
        if not seat.consult(game) or len(self.moments) > _LONGEST:
            return seat.commit(game, seat.usual)
        scores = seat.scores(game)
        chances = _chances(scores, seat.favourite(scores))
        lot, chosen = luck.next() % SURE, seat.usual
        passing = not new_turn and luck.next() & 3 != 0
        for index in range(len(chances)):
            chance: i64 = chances[index]
            if passing and chance > _PLAIN:
                return seat.commit(game, index)
            chosen = index if 0 <= lot < chance else chosen
            lot -= chance
        self._note_bearings(self.notice(game, new_turn or luck.next() % _STUDIED == 0), scores, chances, chosen)
        return seat.commit(game, chosen)

    def _note_bearings(self, moment: Moment, scores: list[int], chances: list[int], chosen: int) -> None:
        habits = self.seat.habits
        scores[self.seat.usual] -= HABIT
        mean: i64 = 0
        start: i64 = 0
        for index in range(len(scores)):
            chance: i64 = chances[index]
            end: i64 = habits.ends[index]
            mean += chance * scores[index]
            pull = SURE - chance if index == chosen else -chance
            at: i64
            for at in range(start, end):
                habits.noted[at].pull += pull
            start = end
        moment.daring = mean // SURE - scores[chosen]
        for trait in habits.noted:
            if trait.pull > _SLIGHT or trait.pull < -_SLIGHT:
                moment.bearings.append(Bearing(trait))
            trait.pull = 0
        glance = self.seat.glance
        moment.signs = glance.signs[: glance.count]

    def review(self, result: i64, lesson: Lesson) -> None:
        """From the end, so that each choice is judged mostly by what came soon after it."""
        outcome = result
        for at in range(len(self.moments) - 1, -1, -1):
            moment = self.moments[at]
            surprise = outcome - moment.chance
            self._teach_habits(moment, surprise + moment.daring * _CAUTION // NAT, lesson)
            if moment.studied:
                self._teach_evaluation(moment, surprise, lesson)
            outcome = moment.chance + surprise * _HINDSIGHT // 100
        self.moments = []

    def _teach_habits(self, moment: Moment, surprise: i64, lesson: Lesson) -> None:
        for bearing in moment.bearings:
            row = lesson.habits[bearing.number]
            if row is None:
                row = lesson.habits[bearing.number] = new_lanes(self.width)
            add_to_lanes(row, moment.signs, bearing.pull * surprise >> 16)

    def _teach_evaluation(self, moment: Moment, error: i64, lesson: Lesson) -> None:
        lanes, outputs = new_lanes(LANES), self.seat.evaluation.outputs
        lane: i64
        for lane in range(LANES):
            active = strength(moment.lanes, lane)
            if active != 0 or lane == 0:
                weight: i64 = outputs[lane]
                add_to_lane(lanes, lane, error * weight + (1 << CHANGE_BITS - 1) >> CHANGE_BITS)
                add_to_lane(lesson.outputs, lane, error * active >> OUTPUT_CHANGE_BITS)
        add_to_rows(lesson.vectors, moment.features.pairs, moment.features.count, lanes)


def _chances(scores: list[int], favourite: int) -> list[int]:
    """Mostly the favourite. The rest is shared out, with more for those that are not far behind."""
    most: i64 = scores[favourite]
    total: i64 = 0
    score: i64
    for score in scores:
        total += odds(max(most - score - _AS_GOOD, 0) // _HEAT)
    chances: list[int] = []
    rest = SURE
    for score in scores:
        chance = odds(max(most - score - _AS_GOOD, 0) // _HEAT) * _CURIOSITY // total
        chances.append(chance)
        rest -= chance
    chances[favourite] += rest
    return chances


class Sparring:
    """Two pupils who share one skill, in one matchup."""

    def __init__(self, matchup: Matchup, names: list[str]) -> None:
        self.matchup = matchup
        game, skill = new_game(matchup, 0), Skill.blank(names)
        self.pupils = [Pupil(game, player, skill) for player in range(2)]

    def practise(self, skill: Skill, seed: int, games: range) -> Lesson:
        lesson, evaluation = new_lesson(skill), Evaluation(skill)
        for pupil in self.pupils:
            pupil.take_up(skill, evaluation)
        for number in games:
            self._play(seed, number, lesson)
        return lesson

    def _play(self, seed: int, number: int, lesson: Lesson) -> None:
        game, luck, pupils = (
            new_game(self.matchup, seed, number, number % 2),
            stream(seed, number, POLICY_STREAM),
            self.pupils,
        )
        for pupil in pupils:
            pupil.seat.forget()
            pupil.moments = []
        turn = 0
        while not game.over:
            player, new_turn = game.decision.player, game.turn != turn
            if new_turn:
                turn = game.turn
                pupils[1 - player].seat.glance.take(game)
                pupils[1 - player].notice(game, True)
            game.choose(pupils[player].choose(game, luck, new_turn))
        for player, pupil in enumerate(pupils):
            pupil.review(SURE // 2 if game.winner is None else SURE if game.winner == player else 0, lesson)
