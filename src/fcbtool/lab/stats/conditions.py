"""The conditions of a game's first turns that best tell a deck's losses from its wins."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.facts import does
from fcbtool.decks.validation.legality import every_card, tally
from fcbtool.lab.stats.cardstats import Share, gap
from fcbtool.lab.stats.intervals import Interval, rounded
from fcbtool.lab.stats.openings import EARLY_TURNS
from fcbtool.lab.stats.tally import OPENINGS_KEPT, Tally

MOST_CONDITIONS: Final = 4
_RAREST: Final = 0.1  # of the games, on either side of a condition
_FEWEST_GAMES: Final = 10
_TELLING: Final = 2.5  # standard errors, in the half that finds it
_LOW_COUNTS: Final = range(6)


@dataclass(frozen=True)
class Condition:
    """Wins with and without it, in the half of the games that had no part in finding it."""

    text: str
    holding: Share
    otherwise: Share

    @property
    def gap(self) -> tuple[float, Interval]:
        """The win rate when it holds, less that when it does not."""
        return gap(self.holding, self.otherwise) or (0.0, (-1.0, 1.0))

    @property
    def frequency(self) -> float:
        return self.holding.games / max(self.holding.games + self.otherwise.games, 1)

    def as_json(self) -> dict[str, object]:
        difference, interval = self.gap
        return {
            "condition": self.text,
            "frequency": round(self.frequency, 6),
            "holding": self.holding.as_json(),
            "otherwise": self.otherwise.as_json(),
            "difference": round(difference, 6),
            "interval": rounded(interval),
        }


class _Question(NamedTuple):
    """Sets of games are the bits of a number. It is asked `of` some games, and the answer is `yes` in some."""

    subject: str
    if_yes: str
    if_no: str
    of: int
    yes: int


class _Games:
    """One fighter's games in several matches, end to end."""

    def __init__(self, player: int, tallies: Sequence[Tally]) -> None:
        self._player, self._tallies = player, tallies
        self._counts = [min(one.games, OPENINGS_KEPT) for one in tallies]
        self.all = _bits(b"\1" * sum(self._counts))
        # By the game's number, since matches of one seed deal the same hands; and by twos, for both seats.
        self.finding = _bits(b"".join((b"\1\1\0\0" * count)[:count] for count in self._counts))
        self.won = self.where("won", "", [1])

    def where(self, what: str, which: str, values: Iterable[int]) -> int:
        table = bytearray(256)
        for value in values:
            table[value] = 1
        columns = [one.openings.get((self._player, what, which), b"") for one in self._tallies]
        whole = b"".join(column.ljust(count, b"\0") for column, count in zip(columns, self._counts, strict=True))
        return _bits(whole.translate(table))

    def by_turn(self, what: str, names: Iterable[str], turn: int) -> int:
        found = 0
        for name in names:
            found |= self.where(what, name, range(1, turn + 2))
        return found


def _bits(games: bytes) -> int:
    return int.from_bytes(games)


def conditions(deck: Deck, player: int, tallies: Sequence[Tally], effect: float = 1.0) -> list[Condition]:
    """The most telling first, each worded as the side that lost more. `effect` is the games' design effect."""
    games = _Games(player, tallies)
    least = _TELLING * math.sqrt(effect)
    leads = [(asked, _lead(asked, games.won, [games.finding])) for asked in _questions(deck, games)]
    telling = [(asked, lead) for asked, lead in leads if abs(lead) >= least and _is_common(asked, games.finding)]
    groups = [games.finding]
    found: list[Condition] = []
    while telling and len(found) < MOST_CONDITIONS:
        # Among games that are alike in the conditions so far, so that each tells something new.
        beyond = [_lead(asked, games.won, groups) * math.copysign(1, lead) for asked, lead in telling]
        if max(beyond) < least:
            break
        asked, lead = telling[beyond.index(max(beyond))]
        text, bad = (asked.if_no, ~asked.yes) if lead > 0 else (asked.if_yes, asked.yes)
        sides = [asked.of & bad, asked.of & ~bad]
        measured = [side & ~games.finding for side in sides]
        found.append(Condition(text, *(Share((s & games.won).bit_count(), s.bit_count(), effect) for s in measured)))
        groups = [part for group in groups for side in (*sides, ~asked.of) if (part := group & side)]
        telling = [(other, lead) for other, lead in telling if other.subject != asked.subject]
    return found


def _lead(asked: _Question, won: int, groups: Sequence[int]) -> float:
    """By how many standard errors a yes wins more within these groups of games, as Mantel and Haenszel count it."""
    surplus = variance = 0.0
    for among in (group & asked.of for group in groups):
        count, yes, wins, both = ((among & games).bit_count() for games in (among, asked.yes, won, asked.yes & won))
        if count > 1:
            surplus += both - yes * wins / count
            variance += yes * (count - yes) * wins * (count - wins) / (count * count * (count - 1))
    return surplus / math.sqrt(variance) if variance else 0.0


def _is_common(asked: _Question, among: int) -> bool:
    count, yes = (asked.of & among).bit_count(), (asked.of & among & asked.yes).bit_count()
    return min(yes, count - yes) >= max(_FEWEST_GAMES, _RAREST * count)


def _questions(deck: Deck, games: _Games) -> Iterator[_Question]:
    """Of two that split the games alike, the earlier is told. Life and damage are not asked: they are the losing."""
    subjects = _subjects([card for card, _ in tally(every_card(deck)) if card is not deck.flag])
    yield _Question("seat", "going second", "going first", games.all, games.where("second", "", [1]))
    for subject, names in subjects.items():
        words = f"{subject} in the opening hand"
        yield _Question(subject, words, f"no {words}", games.all, games.by_turn("held", names, 0))
    for turn in range(1, EARLY_TURNS + 1):
        # Only games that went on after the turn, or a finisher would seem to be the best of starts.
        of = games.where("turns", "", range(turn, EARLY_TURNS + 1))
        for subject, names in subjects.items():
            for what, verb in (("held", "drawn"), ("played", "played")):
                words = f"{subject} {verb} by turn {turn}"
                yield _Question(subject, words, f"no {words}", of, games.by_turn(what, names, turn))
        words = f"buddy call by turn {turn}"
        yield _Question("buddy", words, f"no {words}", of, games.by_turn("buddy", [""], turn))
        after = f"after turn {turn}"
        filled = games.where("center", str(turn), [1])
        yield _Question("center", f"a monster in the center {after}", f"an open center {after}", of, filled)
        for what, noun in (("gauge", "gauge"), ("hand", "in hand")):
            for most in _LOW_COUNTS:
                few = f"{f'at most {most}' if most else '0'} {noun} {after}"
                low = games.where(what, str(turn), range(most + 1))
                yield _Question(what, few, f"at least {most + 1} {noun} {after}", of, low)


def _subjects(cards: Sequence[Card]) -> dict[str, set[str]]:
    """Each card, and then each kind of card, with the names that it stands for."""
    subjects = {card.name: {card.name} for card in cards}
    for card in cards:
        kinds = ["monster", f"level {card.level or 0}"] if card.type == "Monster" else [card.type.lower()]
        for kind in kinds + ["shield"] * ("shield" in does(card)):
            subjects.setdefault(kind, set()).add(card.name)
    return subjects
