"""A result as it is told. All text here is plain: whoever draws it does any escaping."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from fcbtool.abilities.tree import INFINITE
from fcbtool.cards.card import Card, Deck
from fcbtool.reports.analysis import Walkthrough

Tone = Literal["", "strong", "heading", "good", "bad", "faint", "warning"]


@dataclass(frozen=True)
class Words:
    """A paragraph, or a table's cell."""

    text: str
    tone: Tone = ""


@dataclass(frozen=True)
class Bar:
    """A table's cell: a figure, and a bar that is `full` letters long at a share of 1, where there is room.

    With `rest`, the remainder is shaded in that color.
    """

    label: str
    share: float
    full: int = 40
    color: str = "cyan"
    rest: str = ""


Phrase = str | Words | tuple[str | Words, ...]
Cell = Phrase | Bar


@dataclass(frozen=True)
class Table:
    """The columns in `left` hold words, which may wrap, and the others figures, which never do.

    A narrow terminal may leave out the `spare` columns, in their order. The first of `left` names the row. An empty row
    is a blank line. The rows of a `grid` start with a rank, which stands for the name where there is no room.
    """

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    left: Sequence[int] = (0,)
    grid: bool = False
    spare: Sequence[int] = ()
    spaced: bool = False  # for rows of several lines


@dataclass(frozen=True)
class Listing:
    """Lines, each after a lead (an indent or a label) that it wraps clear of. In a pipe, `whole` ones do not wrap."""

    lines: Sequence[tuple[Phrase, Phrase]]
    whole: bool = False


@dataclass(frozen=True)
class Histogram:
    title: str
    axis: str
    counts: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Lines:
    """Each series has a value for 1, 2, 3 and so on."""

    title: str
    axis: str
    series: Sequence[tuple[str, Sequence[float]]]
    note: str = ""


@dataclass(frozen=True)
class Ranges:
    """Shares with their intervals, around a line at `even`. A terminal leaves it out: a table has the figures."""

    title: str
    axis: str
    rows: Sequence[tuple[str, float, tuple[float, float]]]
    even: float = 0.5


@dataclass(frozen=True)
class Moment:
    """`player` has the turn, or is None at the end. Each of `marks` is a mistake's rank, and who made it."""

    label: str
    chance: float
    player: int | None
    marks: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Chances:
    """One game's course, as the win chance of the fighter at `near`. `heads` are for turn, player and mistakes."""

    title: str
    heads: tuple[str, str, str]
    names: Sequence[str]
    near: int
    moments: Sequence[Moment]


Block = Words | Listing | Table | Card | Histogram | Lines | Ranges | Chances


@dataclass
class Page:
    """Only the web page shows the `extras`. `decks` are all that played, for their lists and gaps."""

    title: str = ""
    subtitle: str = ""
    blocks: list[Block] = field(default_factory=list)
    decks: Sequence[Deck] = ()
    caveats: list[str] = field(default_factory=list)
    commands: list[tuple[str, str]] = field(default_factory=list)
    extras: list[Block] = field(default_factory=list)
    labels: dict[int, str] = field(default_factory=dict)  # for the lists of versions that may share a name
    cards: Sequence[Card] = ()  # to be shown on the web page, besides those of the decks
    walkthrough: Walkthrough | None = None  # of one game, which the web page shows in place of the blocks


def sentences(*lines: Phrase) -> Listing:
    return Listing([("", line) for line in lines], whole=True)


def changes_table(title: str, before: str, after: str, made: Sequence[tuple[str, str, int, int]]) -> Table:
    """Each change is a card, its place if that is not the deck, and its counts before and after."""
    rows: list[list[Cell]] = [
        [
            Words(f"{new - old:+}", "good" if new > old else "bad"),
            card + f" ({place})" * bool(place),
            str(old),
            str(new),
        ]
        for card, place, old, new in made
    ]
    return Table(title, ["", "Card", before, after], rows, left=(1,))


def stat_line(*stats: int | None) -> str:
    """Power, ATK and DEF, as in 5000/2/1000."""
    shown = ["-" if stat is None else "∞" if stat == INFINITE else str(stat) for stat in stats]
    return "/".join(shown) if set(shown) != {"-"} else ""


def percent(share: float | None, digits: int = 1) -> str:
    return "-" if share is None else f"{share:.{digits}%}"


def odds(chance: float) -> str:
    """A win chance. Only what is decided is 0% or 100%."""
    return percent(chance if chance in (0, 1) else min(max(chance, 0.01), 0.99), 0)


def span(interval: tuple[float, float]) -> str:
    return f"{100 * interval[0]:.1f} to {interval[1]:.1%}"


def points(difference: float) -> str:
    return f"{round(100 * difference, 1) + 0.0:+.1f}"


def point_span(interval: tuple[float, float]) -> str:
    return f"{points(interval[0])} to {points(interval[1])}"


def tone_of(interval: tuple[float, float], even: float = 0.0) -> Tone:
    return "good" if interval[0] > even else "bad" if interval[1] < even else ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def setting(games: int, seed: int, rules: str, policies: Sequence[str], each: str = "") -> str:
    played_by = policies[0] if policies[0] == policies[1] else " against ".join(policies)
    return f"{counted(games, 'game')}{each}, seed {seed}, {rules} rules, {played_by} policy"


def unfinished_caveat(unfinished: int) -> list[str]:
    if not unfinished:
        return []
    return [f"{counted(unfinished, 'game')} hit the cap on turns or actions. An unfinished game is a win for neither."]
