"""The mix of strategies that none of them beats, in a game whose two sides choose from the same ones."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

Leads = Sequence[Sequence[float]]  # of each row over each column, from -1 to 1; one is the other's negative
_NOUGHT: Final = 1e-12
_NUDGE: Final = 1e-10  # breaks ties, on which the simplex method could go round in circles
_TRACE: Final = 1e-6  # a share that comes from the nudges alone


class Solved(NamedTuple):
    """`work` counts the arithmetic that it took, so that callers can budget without a clock."""

    shares: list[float]
    work: int


def unbeaten_mix(leads: Leads) -> Solved:
    """By the simplex method: the most weight in all, such that no row scores over 1 when 2 is added to each lead."""
    count = len(leads)
    rows = [[lead + 2 for lead in row] + [1 + _NUDGE * at] for at, row in enumerate(leads)]
    rows.append([-1.0] * count + [0.0])
    # Which variable each row and column stands for. Those from `count` on are slack.
    basic, free = list(range(count, 2 * count)), list(range(count))
    pivots = 0
    while (steepest := min(rows[-1][:count])) < -_NOUGHT:
        column = rows[-1].index(steepest)
        _, at = min((row[-1] / row[column], at) for at, row in enumerate(rows[:count]) if row[column] > _NOUGHT)
        _pivot(rows, at, column)
        basic[at], free[column] = free[column], basic[at]
        pivots += 1
    weights = {variable: row[-1] for variable, row in zip(basic, rows, strict=False) if row[-1] > _TRACE}
    shares = [weights.get(strategy, 0.0) for strategy in range(count)]
    total = math.fsum(shares)
    return Solved([share / total for share in shares], (pivots + 1) * count * count)


def _pivot(rows: list[list[float]], at: int, column: int) -> None:
    pivot = rows[at][column]
    rows[at][column] = 1.0
    scaled = rows[at] = [value / pivot for value in rows[at]]
    for index, row in enumerate(rows):
        if index != at:
            factor, row[column] = row[column], 0.0
            rows[index] = [value - factor * by for value, by in zip(row, scaled, strict=True)]


def leads_over(leads: Leads, shares: Sequence[float]) -> list[float]:
    """Each strategy's lead over a mix."""
    held = [(at, share) for at, share in enumerate(shares) if share]
    return [math.fsum(row[at] * share for at, share in held) for row in leads]
