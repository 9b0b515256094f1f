"""What practice has taught about one deck, and how that is kept as bytes."""

import json
import zlib
from functools import cache, lru_cache
from importlib import resources
from typing import Final

from fcbtool.policies.learned.arithmetic import LANES, restored, stored
from fcbtool.policies.learned.glance import MOST_CARDS, SIGNS
from fcbtool.policies.learned.habits import NO_WEIGHT, TRAITS, TRAITS_A_CARD
from fcbtool.policies.learned.outlook import FEATURES, FEATURES_A_CARD

GENERAL_FILE: Final = "general.skill"
_MARK: Final = b"fcb skill\n"


class Skill:
    """It goes by cards' names, so it can also play a deck that has been changed."""

    def __init__(self, names: list[str], habits: list[bytes], vectors: list[int], outputs: list[int]) -> None:
        self.names = names
        self.habits = habits  # by trait
        self._vectors = vectors
        self._stored = b""  # those that are not read yet: `expert` needs none
        self.outputs = outputs
        # Against `balanced` in the deck's mirror, on games that it did not learn from.
        self.wins = 0
        self.games = 0
        self.trusted = False  # else the scripted choice is always played

    def __reduce__(self) -> tuple[object, ...]:
        """Between rounds of practice, with nothing rounded."""
        return Skill, (self.names, self.habits, self.vectors, self.outputs)

    @staticmethod
    def blank(names: list[str]) -> "Skill":
        return Skill([], [b""] * TRAITS, [0] * FEATURES, [0] * LANES).knowing(names)

    @property
    def vectors(self) -> list[int]:
        """By feature."""
        if len(self._vectors) == 0:
            self._vectors = restored(self._stored)
        return self._vectors

    @property
    def width(self) -> int:
        return SIGNS + 2 * len(self.names)

    def knowing(self, names: list[str]) -> "Skill":
        """With room for these cards too."""
        new = [name for name in dict.fromkeys(names) if name not in self.names][: MOST_CARDS - len(self.names)]
        habits = [row and row + bytes([NO_WEIGHT]) * (2 * len(new)) for row in self.habits]
        habits += [b""] * (TRAITS_A_CARD * len(new))
        return Skill(self.names + new, habits, self.vectors + [0] * (FEATURES_A_CARD * len(new)), self.outputs)

    def as_bytes(self) -> bytes:
        practised = [number for number, row in enumerate(self.habits) if row]
        head = [_layout(), self.names, practised, self.outputs, self.wins, self.games, self.trusted]
        body = json.dumps(head).encode() + b"\n" + b"".join(self.habits) + stored(self.vectors)
        return _MARK + zlib.crc32(body).to_bytes(4, "big") + body


def _layout() -> list[int]:
    return [SIGNS, TRAITS, TRAITS_A_CARD, FEATURES, FEATURES_A_CARD]


def is_whole(data: bytes) -> bool:
    checksum, body = data[len(_MARK) : len(_MARK) + 4], data[len(_MARK) + 4 :]
    return data.startswith(_MARK) and checksum == zlib.crc32(body).to_bytes(4, "big")


def _read(data: bytes) -> Skill:
    head, _, body = data[len(_MARK) + 4 :].partition(b"\n")
    if not is_whole(data) or json.loads(head)[0] != _layout():
        raise ValueError("this is not a skill that this version of fcbtool made")
    _, names, practised, outputs, wins, games, trusted = json.loads(head)
    width = SIGNS + 2 * len(names)
    habits = [b""] * (TRAITS + TRAITS_A_CARD * len(names))
    for at, number in enumerate(practised):
        habits[number] = body[at * width : (at + 1) * width]
    skill = Skill(names, habits, [], outputs)
    skill._stored = body[len(practised) * width :]
    skill.wins, skill.games, skill.trusted = wins, games, trusted
    return skill


_read_once: Final = lru_cache(maxsize=256)(_read)  # more than a tournament has decks


def _general() -> bytes:
    return resources.files("fcbtool.policies.learned").joinpath(GENERAL_FILE).read_bytes()


general_skill: Final = cache(_general)  # of no deck in particular; all practice starts from it


def read_skill(data: bytes | None) -> Skill:
    """With none, the general one. Change nothing in it, as it is shared."""
    skill: Skill = _read_once(general_skill() if data is None else data)
    return skill
