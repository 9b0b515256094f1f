"""A fighter's chance to win, from a small network: each feature adds a vector, whose positive parts are weighed."""

from typing import Final

from mypy_extensions import i64

from fcbtool.policies.learned.arithmetic import LANES, as_table, chance_of, sum_of_rows, upper_half
from fcbtool.policies.learned.outlook import Features
from fcbtool.policies.learned.skill import Skill

# A weight of 1 is 2**25 in a lane, so 2**9 in its upper half, and 2**20 in `outputs`.
LANE_BITS: Final[i64] = 25
HALF_BITS: Final[i64] = 9
OUTPUT_BITS: Final[i64] = 20
_LEAD_BITS: Final[i64] = 10  # `chance_of` takes 1,024ths


class Evaluation:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self.outputs = skill.outputs  # by lane
        self.lanes = b""  # of the last position
        self._table = b""  # made when it is first needed, which for `expert` is never

    def chance(self, features: Features) -> i64:
        """Out of `SURE`."""
        if len(self._table) == 0:
            self._table = as_table(self._skill.vectors)
        lanes = self.lanes = sum_of_rows(self._table, features.pairs, features.count)
        lead: i64 = 0
        lane: i64
        for lane in range(LANES):
            active = strength(lanes, lane)
            if active != 0:
                weight: i64 = self.outputs[lane]
                lead += active * weight
        return chance_of(lead >> HALF_BITS + OUTPUT_BITS - _LEAD_BITS)


def strength(lanes: bytes, lane: i64) -> i64:
    """The first lane counts even when it is negative, for what is simply good or bad."""
    value = upper_half(lanes, lane)
    return value if value > 0 or lane == 0 else 0
