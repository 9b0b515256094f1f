"""A fighter's chance to win, from a small network: each feature adds a vector, whose positive parts are weighed."""

from typing import Final

from mypy_extensions import i64

from fcbtool.policies.learned.arithmetic import LANES, chance_of, unpacked, upper_half
from fcbtool.policies.learned.outlook import Features

# A weight of 1 is 2**25 in a lane, so 2**9 in its upper half, and 2**20 in `outputs`.
LANE_BITS: Final[i64] = 25
HALF_BITS: Final[i64] = 9
OUTPUT_BITS: Final[i64] = 20
_LEAD_BITS: Final[i64] = 10  # `chance_of` takes 1,024ths


class Evaluation:
    """One position differs little from the last, so only the features that changed are added."""

    def __init__(self, vectors: list[int], outputs: list[int]) -> None:
        self.vectors = vectors  # by feature
        self.outputs = outputs  # by lane
        self.lanes = b""  # of the last position
        self._sum = 0
        self._features = Features()
        self._unmatched = bytearray(len(vectors))

    def chance(self, features: Features) -> i64:
        """Out of `SURE`."""
        unmatched, total, last = self._unmatched, self._sum, self._features
        at: i64
        for at in range(last.count):
            feature = last.at(at)
            unmatched[feature] = unmatched[feature] + 1
        for at in range(features.count):
            feature = features.at(at)
            if unmatched[feature] > 0:
                unmatched[feature] = unmatched[feature] - 1
            else:
                total += self.vectors[feature]
        for at in range(last.count):
            feature = last.at(at)
            if unmatched[feature] > 0:
                unmatched[feature] = unmatched[feature] - 1
                total -= self.vectors[feature]
        self._sum, self._features = total, features
        lanes = self.lanes = unpacked(total)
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
