"""What a search for a better deck found, and how well that stood up."""

import dataclasses
from dataclasses import dataclass

from fcbtool.cards.card import Deck
from fcbtool.cards.doubts import doubts_json
from fcbtool.lab.experiments.field import Field
from fcbtool.lab.experiments.support import ignored_json
from fcbtool.lab.experiments.versions import CountChange, changes, seldom_used
from fcbtool.lab.optimizing.swaps import Swap
from fcbtool.lab.stats.cardstats import CardStats
from fcbtool.lab.stats.intervals import rounded
from fcbtool.lab.stats.luck import Gain
from fcbtool.lab.stats.tally import Tally


@dataclass(frozen=True)
class Step:
    """One of the swaps that lead to the new deck, with its gain when it alone is made in the original."""

    swap: Swap
    gain: Gain
    legal: bool  # alone: it may need the room that another makes

    def as_json(self) -> dict[str, object]:
        swap = self.swap
        cut = [{"card": card.name, "copies": copies} for card, copies in swap.cuts]
        added = {"card": swap.added.name, "copies": len(swap.cut)}
        return {"cut": cut, "add": added, **self.gain.as_json(), "games": self.gain.pairs.games, "legal": self.legal}


@dataclass
class Optimized:
    """`best` is what the search ended with, and each `Gain` has the original as A and it as B, on fresh games.

    `watched` counts what the original's cards did in the first of those.
    """

    original: Deck
    best: Deck
    field: Field
    seed: int
    pool_size: int
    check: Gain = dataclasses.field(default_factory=Gain)
    steps: list[Step] = dataclasses.field(default_factory=list)
    second_opinion: Gain | None = None
    watched: Tally = dataclasses.field(default_factory=Tally)
    attempts: int = 0
    swaps_tried: int = 0
    games: int = 0
    unfinished: int = 0
    seconds: float = 0.0
    partial: bool = False

    @property
    def overruled(self) -> bool:
        """The stronger player does clearly worse with the new deck."""
        return self.second_opinion is not None and self.second_opinion.interval[1] < 0

    @property
    def confirmed(self) -> bool:
        return self.check.interval[0] > 0 and not self.overruled

    @property
    def deck(self) -> Deck:
        """A gain within noise is no reason to change the deck, unless Ctrl-C left no time to tell."""
        untold = self.partial and self.check.interval[1] > 0 and not self.overruled
        return self.best if self.confirmed or untold else self.original

    @property
    def changes(self) -> list[CountChange]:
        return changes(self.original, self.deck)

    @property
    def underplayed(self) -> list[CardStats]:
        """The cards that are cut, and that the player seldom used."""
        return seldom_used(self.original, self.deck, self.watched)

    @property
    def before(self) -> float:
        return self.check.pairs.rate_a

    @property
    def after(self) -> float:
        return self.check.pairs.rate_b if self.changes else self.before

    @property
    def explanation(self) -> str:
        gain, second = _in_words(self.check), self.second_opinion
        if second is not None and self.overruled:
            return (
                f"The deck is kept as it is. The search's best scored {gain} on fresh games, but {_in_words(second)} "
                "for the stronger player, search."
            )
        if self.confirmed:
            under_search = f" The stronger player, search, gains {_in_words(second)}." if second else ""
            return f"The new deck gains {gain} on fresh games.{under_search}"
        if self.changes:
            return f"This is the best deck so far, but its gain is not confirmed: {gain}."
        if self.best is not self.original:
            doubt = "is within noise" if self.check.interval[1] > 0 else "is a loss"
            return f"The deck is kept as it is. On fresh games the search's best scored {gain}, which {doubt}."
        if self.swaps_tried:
            return "The deck is kept as it is: no swap gained more than noise. A longer search may find one."
        return "The deck is kept as it is: no swap was tried. Allow more games or seconds, or a wider pool."

    def as_json(self) -> dict[str, object]:
        check, changed, second = self.check, bool(self.changes), self.second_opinion
        return {
            "deck": self.original.name,
            "before": self.before,
            "after": self.after,
            "changes": self.changes_json(),
            "swaps": [step.as_json() for step in self.steps] if changed else [],
            "underplayed": [card.name for card in self.underplayed],
            "before_interval": rounded(check.rate_interval(0)),
            "after_interval": rounded(check.rate_interval(changed)),
            **(check.as_json() if changed else {"gain": 0.0, "interval": [0.0, 0.0]}),
            "confirmed": self.confirmed,
            "second_opinion": second and {"policy": "search", **second.as_json(), "games": second.pairs.games},
            "rejected": None if changed or self.best is self.original else self._rejected(),
            "message": self.explanation,
            "games": self.games,
            "check_games": check.pairs.games,
            "attempts": self.attempts,
            "practice_allowance": round(check.reach, 6),
            "swaps_tried": self.swaps_tried,
            "pool": self.pool_size,
            "seed": self.seed,
            "rules": self.field.rules.name,
            "policies": self.field.policies,
            "opponents": self.field.as_json(),
            "unfinished": self.unfinished,
            "ignored": ignored_json([self.original, *self.field.opponents]),
            "doubtful": doubts_json([self.original, self.deck, *self.field.opponents]),
            "seconds": round(self.seconds, 4),
            "partial": self.partial,
        }

    def changes_json(self) -> list[dict[str, object]]:
        return [change.as_json() | self._credit(change) for change in self.changes]

    def _credit(self, change: CountChange) -> dict[str, object]:
        """The swap that moves most copies of this card."""

        def copies(step: Step) -> int:
            return len(step.swap.cut) if step.swap.added == change.card else step.swap.cut.count(change.card)

        step = max(self.steps, key=copies, default=None)
        return step.gain.as_json() if step else {"gain": None, "interval": None}

    def _rejected(self) -> dict[str, object]:
        return {"changes": [change.as_json() for change in changes(self.original, self.best)], **self.check.as_json()}


def _in_words(gain: Gain) -> str:
    low, high = gain.interval
    return f"{100 * gain.difference:+.1f} points (95% interval {100 * low:+.1f} to {100 * high:+.1f})"
