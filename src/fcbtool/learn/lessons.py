"""The lessons, as `lessons.toml` has them."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

from fcbtool.abilities.tree import Phase


@dataclass(frozen=True)
class Move:
    kind: str
    what: str = ""  # a card, or the attackers' areas
    where: str = ""

    @staticmethod
    def of(written: str) -> "Move":
        start, _, where = written.partition(" > ")
        kind, _, what = start.partition(" ")
        return Move(kind, what, where)


@dataclass(frozen=True)
class Choice:
    move: Move
    fails: str = ""
    illegal: str = ""

    @property
    def is_right(self) -> bool:
        return not (self.fails or self.illegal)


@dataclass(frozen=True)
class Step:
    ask: str
    done: str
    choices: Sequence[Choice]

    @property
    def answer(self) -> int:
        return [choice.is_right for choice in self.choices].index(True)


@dataclass(frozen=True)
class Side:
    """Cards by name. `souls` are those of the center, and `deck` is the top of the deck."""

    flag: str
    filler: str
    left: str = ""
    center: str = ""
    right: str = ""
    souls: int = 0
    hand: Sequence[str] = ()
    deck: Sequence[str] = ()
    buddy: str = ""
    gauge: int = 0
    life: int = 10
    moves: Sequence[str] = ()


@dataclass(frozen=True)
class Lesson:
    """Its words are in English."""

    name: str
    title: str
    intro: str
    outro: str
    phase: Phase
    sides: tuple[Side, Side]
    steps: Sequence[Step]
    player: int = 0  # whose turn it is

    def messages(self) -> Iterator[str]:
        yield from (self.title, self.intro)
        for step in self.steps:
            yield step.ask
            yield from filter(None, (choice.fails or choice.illegal for choice in step.choices))
            yield step.done
        yield self.outro


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath("lessons.toml").read_text("utf-8"))


def lessons() -> list[Lesson]:
    return [_lesson(**entry) for entry in _written()["lesson"]]


def _lesson(you: dict[str, Any], opponent: dict[str, Any], step: list[dict[str, Any]], **rest: Any) -> Lesson:
    steps = [
        Step(
            one["ask"], one["done"], [Choice(**choice | {"move": Move.of(choice["move"])}) for choice in one["choices"]]
        )
        for one in step
    ]
    flags, fillers = _written()["flags"], _written()["fillers"]
    return Lesson(
        sides=(Side(flags[0], fillers[0], **you), Side(flags[1], fillers[1], **opponent)), steps=steps, **rest
    )
