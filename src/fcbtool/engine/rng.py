"""A small random generator (Chris Doty-Humphrey's sfc32) that is the same everywhere and cheap to copy."""

from typing import Final, TypeVar

from mypy_extensions import i64, mypyc_attr

T = TypeVar("T")
_MASK: Final = 0xFFFFFFFF


@mypyc_attr(acyclic=True)
class Rng:
    def __init__(self, a: int, b: int, c: int, count: int) -> None:
        self.a: i64 = a
        self.b: i64 = b
        self.c: i64 = c
        self.count: i64 = count

    def copy(self) -> "Rng":
        return Rng(self.a, self.b, self.c, self.count)

    def next(self) -> i64:
        """32 random bits."""
        b, c = self.b, self.c
        result = (self.a + b + self.count) & _MASK
        self.count = (self.count + 1) & _MASK
        self.a = b ^ (b >> 9)
        self.b = (c + (c << 3)) & _MASK
        self.c = (((c << 21) | (c >> 11)) + result) & _MASK
        return result

    def below(self, limit: int) -> int:
        return self.next() % limit

    def shuffle(self, items: list[T]) -> None:
        """Permutes positions, so lists move alike whatever they hold, and nearly so with one more item in front."""
        size: i64 = len(items)
        at: i64
        for at in range(size - 2, -1, -1):
            other = at + self.next() % (size - at)
            items[at], items[other] = items[other], items[at]


# Each has a stream of its own, so that a change to one deck or policy leaves the rest of the game's luck alone.
DECK_STREAM: Final = 0  # plus the player
POLICY_STREAM: Final = 2  # plus the player
CHANCE_STREAM: Final = 4


def stream(seed: int, game_number: int = 0, purpose: int = CHANCE_STREAM) -> Rng:
    """The generator for one purpose in one game of a run. The low 64 bits of the seed count."""
    rng = Rng(seed & _MASK, (seed >> 32) & _MASK, game_number & _MASK, 1 + (purpose << 24))
    for _ in range(15):
        rng.next()
    return rng
