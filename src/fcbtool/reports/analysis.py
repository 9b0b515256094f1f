"""What the web page of an analysis shows. All its words are given, since they may be in any language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fcbtool.reports.page import Chances


@dataclass(frozen=True)
class Unit:
    """A card on the field. `player` is its owner, who may not be the side's."""

    player: int
    name: str
    facts: Sequence[str]
    rested: bool


@dataclass(frozen=True)
class Side:
    """`areas` are in the order in which they are drawn. `hand` is None where it is not shown."""

    player: int
    name: str
    life: str
    counts: Sequence[str]
    piles: Sequence[tuple[str, str]]
    areas: Sequence[tuple[str, Sequence[Unit]]]
    hand: Sequence[str] | None


Board = tuple[Side, Side]  # the far side first


@dataclass(frozen=True)
class Slip:
    """A mistake. `setting` says what was being decided, and `played` and `better` each have a label."""

    rank: int
    player: int
    where: str
    cost: str
    setting: Sequence[str]
    played: tuple[str, str]
    better: tuple[str, str]
    board: Board


@dataclass(frozen=True)
class Told:
    """A move, or a `result` of one."""

    text: str
    result: bool


@dataclass(frozen=True)
class Turn:
    """`chance` is deck A's, and `chances` are both in words."""

    number: int
    player: int
    heading: str
    chance: float
    chances: Sequence[str]
    board: Board
    story: Sequence[Told | Slip]


@dataclass(frozen=True)
class Walkthrough:
    summary: Sequence[str]
    chart: "Chances"
    costliest: Sequence[Slip]
    turns: Sequence[Turn]
    ending: Board
    labels: Mapping[str, str]
