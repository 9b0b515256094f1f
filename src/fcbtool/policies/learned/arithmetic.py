"""Chances, odds and vectors in whole numbers, so that every platform learns and plays alike.

A compiled build does the busiest of these in C: see `compiling/lanes.h`.
"""

from typing import Final

from mypy_extensions import i64

SURE: Final[i64] = 1 << 16  # a chance of 1
NAT: Final[i64] = 64  # a lead of this many points makes one option about e times as likely as another
_FARTHEST: Final[i64] = 12 * NAT
_ODDS: Final[list[int]] = [65536 * 64**lead // 65**lead for lead in range(12 * 64 + 1)]

# A vector is one long integer with a lane of 32 bits for each of its numbers. Python adds two in a single step, which
# is quick in the pure build too.
LANES: Final[i64] = 32
_BYTES: Final = 4 * 32
_BITS: Final = 32 * 32
_ZERO: Final = b"\0\0\0\x80"
_MIDDLE: Final = int.from_bytes(_ZERO * 32, "little")  # with this added, no lane borrows from the next
_ONE_MORE: Final = (1 << _BITS) - _MIDDLE
_COUNTED_BYTES: Final = 4 * 33  # a row of a tally has one more lane, for how many vectors it holds
_ROUNDING: Final = int.from_bytes(b"\0\x80\0\x80" * 32, "little")
_UNDER: Final = int.from_bytes(b"\xff\xff\xff\0" * 32, "little")
_ALL: Final = (1 << _BITS) - 1


def odds(behind: i64) -> i64:
    """Out of `SURE`, against 1, for what is so many points behind."""
    return _ODDS[min(behind, _FARTHEST)]


def chance_of(lead: i64) -> i64:
    """The logistic curve, for a lead in sixteenths of a point."""
    size = lead if lead >= 0 else -lead
    part = size & 15
    against = (odds(size >> 4) * (16 - part) + odds((size >> 4) + 1) * part) >> 4
    chance = SURE * SURE // (SURE + against)
    return chance if lead >= 0 else SURE - chance


def new_lanes(count: int) -> bytearray:
    """Numbers that compiled code can change in place, where a list would make an object of each."""
    return bytearray(_ZERO * count)


def lane_at(lanes: bytearray, lane: i64) -> i64:
    at = 4 * lane
    first: i64 = lanes[at]
    second: i64 = lanes[at + 1]
    third: i64 = lanes[at + 2]
    fourth: i64 = lanes[at + 3]
    return first + (second << 8) + (third << 16) + (fourth << 24) - (1 << 31)


def add_to_lane(lanes: bytearray, lane: i64, more: i64) -> None:
    value, at = lane_at(lanes, lane) + more + (1 << 31), 4 * lane
    lanes[at] = value & 255
    lanes[at + 1] = value >> 8 & 255
    lanes[at + 2] = value >> 16 & 255
    lanes[at + 3] = value >> 24 & 255


def add_to_lanes(lanes: bytearray, which: bytearray, more: i64) -> None:
    for lane in which:
        add_to_lane(lanes, lane, more)


def sum_of_bytes(numbers: bytes, which: bytearray, count: i64) -> i64:
    """Of those that the first `count` of `which` point to."""
    return sum([numbers[at] for at in which[:count]])


def packed(lanes: bytearray) -> int:
    return int.from_bytes(lanes, "little") - _MIDDLE


def _rows(pairs: bytearray, count: i64) -> list[int]:
    return [pairs[at] + (pairs[at + 1] << 8) for at in range(0, 2 * count, 2)]


def as_table(vectors: list[int]) -> bytes:
    return b"".join([(vector & _ALL).to_bytes(_BYTES, "little") for vector in vectors])


def sum_of_rows(table: bytes, pairs: bytearray, count: i64) -> bytes:
    """Of the vectors that the first `count` pairs of bytes point to, unpacked."""
    return unpacked(
        sum([int.from_bytes(table[row * _BYTES : (row + 1) * _BYTES], "little") for row in _rows(pairs, count)])
    )


def new_tally(rows: int) -> bytearray:
    return new_lanes(rows * (LANES + 1))


def add_to_rows(tally: bytearray, pairs: bytearray, count: i64, lanes: bytearray) -> None:
    more = int.from_bytes(lanes, "little") + _ONE_MORE
    for row in _rows(pairs, count):
        place = slice(row * _COUNTED_BYTES, (row + 1) * _COUNTED_BYTES)
        tally[place] = (int.from_bytes(tally[place], "little") + more).to_bytes(_COUNTED_BYTES, "little")


def row_count(tally: bytearray, row: i64) -> i64:
    """How many vectors have been added to it."""
    return lane_at(tally, row * (LANES + 1) + LANES)


def row_sum(tally: bytearray, row: int) -> int:
    return packed(tally[row * _COUNTED_BYTES : row * _COUNTED_BYTES + _BYTES])


def scaled(vector: int, parts: int) -> int:
    """Each lane times so many 256ths."""
    return ((vector * parts + _MIDDLE) >> 8 & _UNDER) - (_MIDDLE >> 8)


def unpacked(vector: int) -> bytes:
    return ((vector + _ROUNDING) & _ALL).to_bytes(_BYTES, "little")


def upper_half(lanes: bytes, lane: i64) -> i64:
    """Of a lane that `unpacked` gave."""
    low: i64 = lanes[4 * lane + 2]
    high: i64 = lanes[4 * lane + 3]
    return (high << 8) + low - (1 << 15)


def stored(vectors: list[int]) -> bytes:
    """The upper half of each lane, which is all that is read."""
    wide = b"".join([unpacked(vector) for vector in vectors])
    narrow = bytearray(len(wide) // 2)
    narrow[0::2], narrow[1::2] = wide[2::4], wide[3::4]
    return bytes(narrow)


def restored(narrow: bytes) -> list[int]:
    wide = bytearray(2 * len(narrow))
    wide[2::4], wide[3::4] = narrow[0::2], narrow[1::2]
    return [packed(wide[at : at + _BYTES]) for at in range(0, len(wide), _BYTES)]
