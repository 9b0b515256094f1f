"""Turns each round's lesson into a better skill.

Its fractions only meet the four operations and square roots, which IEEE 754 rounds alike everywhere.
"""

import math
from typing import Final

from mypy_extensions import i64

from fcbtool.policies.learned.arithmetic import LANES, NAT, SURE, lane_at, scaled, uncounted
from fcbtool.policies.learned.habits import NO_WEIGHT
from fcbtool.policies.learned.outlook import FEATURES
from fcbtool.policies.learned.practice import Lesson
from fcbtool.policies.learned.skill import Skill


class Pace:
    def __init__(self) -> None:
        self.step = 0.1
        self.memory = 0.995
        self.shared = 0.3
        self.floor = 0.2
        self.alpha = 0.04
        self.rare = 100
        self.momentum = 200
        self.settled = 0.0
        self.topped = 100.0
        self.gentle = 0.5
        self.cards = 0.4
        self.anneal = 1.0
        self.out = 0.03


P: Final = Pace()


class Learner:
    def __init__(self, skill: Skill, topping_up: bool = False) -> None:
        self._settled = P.topped if topping_up else P.settled
        self._zeal = P.gentle if topping_up else 1.0
        self.skill = Skill(skill.names, skill.habits.copy(), skill.vectors.copy(), skill.outputs.copy())
        self._speeds = [0] * len(skill.vectors)
        # By trait, from when it is first met: its weights before rounding, and how much each has been pulled about.
        self._weights: dict[int, list[float]] = {}
        self._squares: dict[int, list[float]] = {}

    def learn(self, lesson: Lesson, left: float) -> None:
        """`left` is the share of the practice that is still to come: the steps shrink with it."""
        skill = self.skill
        zeal = self._zeal * (1.0 - P.anneal + P.anneal * min(1.0, 1.5 * left))
        step = P.step * float(NAT) * zeal
        for number, pulls in enumerate(lesson.habits):
            if pulls is not None:
                skill.habits[number] = self._stepped(number, pulls, step)
        # A feature that is seldom met takes larger steps, so that each learns about as fast.
        for feature, total in enumerate(lesson.vectors):
            if total != 0:
                change, met = uncounted(total)
                share = (P.alpha if feature < FEATURES else P.cards) * zeal / float(met + P.rare)
                speed = scaled(self._speeds[feature], P.momentum) + scaled(change, int(share * 4194304.0))
                self._speeds[feature] = speed
                skill.vectors[feature] += speed
        pace = P.out * zeal * 128.0 / float(uncounted(lesson.vectors[0])[1] + P.rare)
        lane: i64
        for lane in range(1, LANES):
            skill.outputs[lane] += int(float(lane_at(lesson.outputs, lane)) * pace)

    def _stepped(self, number: int, pulls: bytearray, step: float) -> bytes:
        """A weight that is often pulled takes smaller steps, as in RMSProp."""
        row = bytearray(self.skill.habits[number] or bytes([NO_WEIGHT]) * self.skill.width)
        if number not in self._weights:
            self._weights[number] = [float(weight - NO_WEIGHT) for weight in row]
            self._squares[number] = [self._settled if self.skill.habits[number] else 0.0] + [0.0] * (len(row) - 1)
        weights, squares = self._weights[number], self._squares[number]
        whole = float(lane_at(pulls, 0)) / float(SURE)
        least = P.floor * P.floor + P.shared * (squares[0] + whole * whole)
        sign: i64
        for sign in range(len(row)):
            pull = float(lane_at(pulls, sign)) / float(SURE)
            if pull != 0.0:
                square = squares[sign] * P.memory + pull * pull
                weight = weights[sign] + step * pull / math.sqrt(square + least)
                weight = 127.0 if weight > 127.0 else -127.0 if weight < -127.0 else weight
                weights[sign], squares[sign] = weight, square
                row[sign] = int(weight + 128.5)
        return bytes(row)
