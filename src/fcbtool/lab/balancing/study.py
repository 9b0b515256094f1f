"""Which games a card needs next, and what they show. It plays none itself, so any source of results can drive it."""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final, NamedTuple

from fcbtool.cards.card import Card
from fcbtool.lab.balancing.ladders import Change, changed, knobs, ladder
from fcbtool.lab.experiments.rating import FAIR, Verdict, judge
from fcbtool.lab.stats.intervals import Interval, Pairs, z_for

LOOKS: Final = 3  # each after twice as many games as the last
_MOST_CHECKS: Final = 3
_USUAL_STEP: Final = {
    "gauge": 0.03,
    "life": 0.02,
    "body": 0.01,
    "atk": 0.03,
}  # what a rung is worth, until one is tried


class Ask(NamedTuple):
    """Some games of a study, with this card in the tested places, or with None the hosts' own cards.

    A `series` is a run of games with luck of its own, and `games` says which of them.
    """

    study: int
    card: Card | None
    series: int
    games: range


Asking = Generator[list[Ask], list[bytes], None]
Play = Callable[[list[Ask]], list[bytes]]  # for each, a byte a game: 1 for a win


@dataclass(frozen=True)
class Mend:
    """A change, measured on games that had no part in choosing it."""

    change: Change
    pairs: Pairs

    @property
    def verdict(self) -> Verdict:
        return judge(self.pairs)


@dataclass
class Study:
    """`among` is the number of cards that are tested together, and `games` the most that each plays each way."""

    number: int
    card: Card
    games: int
    among: int
    pairs: Pairs = field(default_factory=Pairs)
    mend: Mend | None = None
    searched: bool = False
    _holding: bytes = b""  # the card's own wins up to the first look
    _checks: int = 0

    @property
    def stretches(self) -> list[range]:
        ends = [0, *(2 * (self.games >> (look + 1)) for look in range(LOOKS - 1, 0, -1)), self.games]
        return [range(start, stop) for start, stop in pairwise(ends) if start < stop]

    @property
    def z(self) -> float:
        return z_for(self.among * LOOKS)

    @property
    def interval(self) -> Interval:
        """In 95% of runs, every card's holds its true gain at every look."""
        return self.pairs.interval(self.z)

    @property
    def verdict(self) -> Verdict:
        """A card that the engine plays only in part gets none."""
        return judge(self.pairs, self.z) if self.card.support == "full" else "unclear"

    def rating(self) -> Asking:
        """Goes on while the card is in doubt."""
        for stretch in self.stretches:
            without, holding = yield [Ask(self.number, card, 0, stretch) for card in (None, self.card)]
            self._holding = self._holding or holding
            self.pairs += Pairs.of(without, holding)
            if self.card.support != "full" or self.verdict != "unclear":
                return

    def mending(self) -> Asking:
        """Tries the rung that should be fair by what rungs have been worth so far, one ladder after another.

        The next ladder starts from the last rung that was still too strong, or too weak.
        """
        strong = self.verdict == "strong"
        start: Change = {}
        excess = abs(self.pairs.difference)  # how far `start` is from even
        for knob in knobs(strong):
            rungs = [start | rung for rung in ladder(changed(self.card, start), knob, strong)]
            step = _USUAL_STEP[knob]
            while rungs and self._checks < _MOST_CHECKS:
                count = max(1, min(round(excess / step), len(rungs)))
                gain = yield from self._tried(rungs[count - 1])
                if self.mend and self.mend.verdict == "fair":
                    self.searched = True
                    return
                left = gain if strong else -gain
                step = max((excess - left) / count, step / 2)
                if left > 0:
                    start, excess, rungs = rungs[count - 1], left, rungs[count:]
                else:
                    rungs = rungs[: count - 1]
        self.searched = True

    def _tried(self, change: Change) -> Generator[list[Ask], list[bytes], float]:
        """A rough gain from the rating's own first games and, if that looks fair, a better one from new games.

        The rough one is the card's gain plus the change's, which few games can tell since it alters few of them.
        """
        card, games = changed(self.card, change), self.stretches[0]
        half, won = 2 * math.ceil(len(games) / 4), b""
        for part in filter(None, (games[:half], games[half:])):
            won += (yield [Ask(self.number, card, 0, part)])[0]
            altered = Pairs.of(self._holding, won)
            rough = self.pairs.difference + altered.difference
            if not FAIR < abs(rough) < FAIR + 1.5 * altered.error:  # a near miss is not passed over on so few games
                break
        if abs(rough) > FAIR:
            return rough
        self._checks += 1
        without, won = yield [Ask(self.number, held, self._checks, games) for held in (None, card)]
        mend = Mend(change, Pairs.of(without, won))
        if self.mend is None or abs(mend.pairs.difference) < abs(self.mend.pairs.difference):
            self.mend = mend
        return (rough + 2 * mend.pairs.difference) / 3


def conduct(askings: Sequence[Asking], play: Play) -> None:
    """All take their next step together, so that there are enough games to keep every worker busy."""
    waiting = [(asking, asks) for asking in askings if (asks := next(asking, None))]
    while waiting:
        won = iter(play([ask for _, asks in waiting for ask in asks]))
        answered = [(asking, [next(won) for _ in asks]) for asking, asks in waiting]
        waiting = []
        for asking, answers in answered:
            try:
                waiting.append((asking, asking.send(answers)))
            except StopIteration:
                continue
