"""Turns each round's lesson into a better skill.

Its fractions only meet the four operations and square roots, which IEEE 754 rounds alike everywhere.
"""

import math
from typing import Final

from mypy_extensions import i64

from fcbtool.policies.learned.arithmetic import LANES, NAT, SURE, lane_at, row_count, row_sum, scaled
from fcbtool.policies.learned.evaluation import HALF_BITS, LANE_BITS, OUTPUT_BITS
from fcbtool.policies.learned.habits import NO_WEIGHT
from fcbtool.policies.learned.outlook import FEATURES
from fcbtool.policies.learned.practice import CHANGE_BITS, OUTPUT_CHANGE_BITS, Lesson
from fcbtool.policies.learned.skill import Skill

# The habits.
_STEP: Final = 0.07  # of a NAT
_MEMORY: Final = 0.995
_SHARED: Final = 0.15  # how far a trait's many pulls also slow the weights that it seldom uses
_LEAST: Final = 0.2 * 0.2
_SETTLED: Final = 100.0  # in topping up, a practised trait counts as having been pulled this much
# The evaluation.
_PACE: Final = 0.07
_CARD_PACE: Final = 0.12
_OUTPUT_PACE: Final = 0.3
_MOMENTUM: Final = 218  # in 256ths
_RARE: Final = 100  # positions that every feature counts as having been in, so that none leaps
# From a lesson's units, whose errors are out of 2**16, to those of the weights. `scaled` takes 256ths.
_TO_LANES: Final = float(1 << LANE_BITS + CHANGE_BITS + 8 - 16 - OUTPUT_BITS)
_TO_OUTPUTS: Final = float(1 << OUTPUT_BITS + OUTPUT_CHANGE_BITS - 16 - HALF_BITS)


class Learner:
    def __init__(self, skill: Skill, topping_up: bool = False) -> None:
        self.skill = Skill(skill.names, skill.habits.copy(), skill.vectors.copy(), skill.outputs.copy())
        self._topping_up = topping_up
        self._speeds = [0] * len(skill.vectors)
        # By trait, from when it is first met: its weights before rounding, and how much each has been pulled about.
        self._weights: dict[int, list[float]] = {}
        self._squares: dict[int, list[float]] = {}

    def learn(self, lesson: Lesson, left: float) -> None:
        """`left` is the share of the practice that is still to come: toward the end, the steps shrink to nothing."""
        skill = self.skill
        zeal = min(1.0, 1.5 * left) * (0.5 if self._topping_up else 1.0)
        for number, pulls in enumerate(lesson.habits):
            if pulls is not None:
                skill.habits[number] = self._stepped(number, pulls, _STEP * float(NAT) * zeal)
        # A feature that is seldom met takes larger steps, so that each learns about as fast.
        for feature in range(len(skill.vectors)):
            met = row_count(lesson.vectors, feature)
            if met > 0:
                change = row_sum(lesson.vectors, feature)
                share = (_PACE if feature < FEATURES else _CARD_PACE) * zeal / float(met + _RARE)
                speed = scaled(self._speeds[feature], _MOMENTUM) + scaled(change, int(share * _TO_LANES))
                self._speeds[feature] = speed
                skill.vectors[feature] += speed
        pace = _OUTPUT_PACE * zeal * _TO_OUTPUTS / float(row_count(lesson.vectors, 0) + _RARE)
        lane: i64
        for lane in range(1, LANES):
            skill.outputs[lane] += int(float(lane_at(lesson.outputs, lane)) * pace)

    def _stepped(self, number: int, pulls: bytearray, step: float) -> bytes:
        """A weight that is often pulled takes smaller steps, as in RMSProp."""
        row = bytearray(self.skill.habits[number] or bytes([NO_WEIGHT]) * self.skill.width)
        if number not in self._weights:
            self._weights[number] = [float(weight - NO_WEIGHT) for weight in row]
            self._squares[number] = [_SETTLED if self._topping_up and self.skill.habits[number] else 0.0] + [0.0] * (
                len(row) - 1
            )
        weights, squares = self._weights[number], self._squares[number]
        whole = float(lane_at(pulls, 0)) / float(SURE)
        least = _LEAST + _SHARED * (squares[0] + whole * whole)
        sign: i64
        for sign in range(len(row)):
            pull = float(lane_at(pulls, sign)) / float(SURE)
            if pull != 0.0:
                square = squares[sign] * _MEMORY + pull * pull
                weight = weights[sign] + step * pull / math.sqrt(square + least)
                weight = 127.0 if weight > 127.0 else -127.0 if weight < -127.0 else weight
                weights[sign], squares[sign] = weight, square
                row[sign] = int(weight + 128.5)
        return bytes(row)
