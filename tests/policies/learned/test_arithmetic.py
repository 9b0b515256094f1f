import math
import random

import pytest

from fcbtool.policies.learned import arithmetic as a


def lanes_of(numbers):
    lanes = a.new_lanes(a.LANES)
    for lane, number in enumerate(numbers):
        a.add_to_lane(lanes, lane, number)
    return lanes


def halves(vector):
    return [a.upper_half(a.unpacked(vector), lane) for lane in range(a.LANES)]


def rows(count, size):
    luck = random.Random(1)
    return [[luck.randrange(-size, size) for _ in range(a.LANES)] for _ in range(count)]


def test_vectors_add_lane_by_lane_whatever_their_signs():
    numbers = rows(50, 1 << 24)
    total = sum(a.packed(lanes_of(row)) for row in numbers)
    assert halves(total) == [math.floor(sum(column) / 65536 + 0.5) for column in zip(*numbers, strict=True)]


def pairs_of(places):
    return bytearray(b"".join(place.to_bytes(2, "little") for place in places))


def test_a_table_adds_the_rows_that_are_named_as_often_as_they_are():
    numbers, places = rows(300, 1 << 24), [0, 299, 7, 7, 256]
    table = a.as_table([a.packed(lanes_of(row)) for row in numbers])
    total = a.sum_of_rows(table, pairs_of([*places, 1]), len(places))
    wanted = [math.floor(sum(numbers[place][lane] for place in places) / 65536 + 0.5) for lane in range(a.LANES)]
    assert [a.upper_half(total, lane) for lane in range(a.LANES)] == wanted


def test_a_tally_tells_each_rows_sum_and_how_many_vectors_it_holds():
    numbers, tally = rows(300, 1 << 12), a.new_tally(3)
    for row in numbers:
        a.add_to_rows(tally, pairs_of([2, 0, 2]), 3, lanes_of(row))
    total = a.packed(lanes_of(map(sum, zip(*numbers, strict=True))))
    assert [(a.row_sum(tally, at), a.row_count(tally, at)) for at in range(3)] == [
        (total, 300),
        (0, 0),
        (2 * total, 600),
    ]


@pytest.mark.parametrize("parts", [0, 1, 218, 256, 3000])
def test_scaling_rounds_each_lane_down_alone(parts):
    [row] = rows(1, 1 << 18)
    assert a.scaled(a.packed(lanes_of(row)), parts) == a.packed(lanes_of(number * parts // 256 for number in row))


def test_storing_keeps_all_that_is_read():
    vectors = [a.packed(lanes_of(row)) for row in rows(5, 1 << 30)]
    assert list(map(halves, a.restored(a.stored(vectors)))) == list(map(halves, vectors))


@pytest.mark.parametrize("lead", [-20, -4, -1, -0.1, 0, 0.1, 1, 4, 20])
def test_chances_follow_the_logistic_curve(lead):
    chance = a.chance_of(round(lead * 16 * a.NAT))
    assert chance / a.SURE == pytest.approx(1 / (1 + math.exp(-lead)), abs=0.003)
    assert chance + a.chance_of(-round(lead * 16 * a.NAT)) == a.SURE
