"""How the lab's pages look in the terminal."""

import math
from collections.abc import Iterator, Sequence
from typing import Final

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from fcbtool.cards.card import Deck
from fcbtool.cli.common import console, printable
from fcbtool.lab.experiments.support import ignored
from fcbtool.reports.page import Block, Histogram, Lines, Page, Table, Words

_STYLES: Final = {"strong": "bold", "good": "green", "bad": "red", "faint": "dim", "warning": "yellow"}
_GRID_STYLES: Final = _STYLES | {"good": "black on green", "bad": "white on red"}
_MOST_BARS: Final = 20
_ABILITIES_IN_FULL: Final = 12


def _text(words: str | Words, styles: dict[str, str] = _STYLES) -> Text:
    words = Words(words) if isinstance(words, str) else words
    return Text.assemble((printable(words.text), styles.get(words.tone, "")))


def print_page(page: Page) -> None:
    out = console()
    out.print(_text(Words(page.title, "strong")))
    out.print(_text(Words(page.subtitle, "faint")))
    for block in page.blocks:
        for index, part in enumerate(_parts(block, out.width)):
            if index == 0:
                out.print()
            out.print(part)
    print_caveats(page, out)
    if page.commands:
        out.print()
    for purpose, command in page.commands:
        out.print(_text(Words(f"{purpose}:", "faint")))
        out.print(_text(f"  {command}"), soft_wrap=True)


def print_caveats(page: Page, out: Console) -> None:
    for caveat in page.caveats:
        out.print()
        out.print(_text(Words(caveat, "warning")))
    if lines := gaps(page.decks):
        out.print()
        out.print(_text(Words("The engine could not play these abilities, so the figures leave them out:", "warning")))
        for line in lines:
            out.print(Padding(_text(line), (0, 0, 0, 2), expand=False))


def gaps(decks: Sequence[Deck]) -> list[str]:
    """Each ability in full or, if there are many, the cards of each deck."""
    by_deck = dict.fromkeys((deck.name, tuple(ignored(deck))) for deck in decks)
    if sum(len(abilities) for _, abilities in by_deck) <= _ABILITIES_IN_FULL:
        return [
            f"{ability.card} ({name}{'; never played' * ability.blocks_play}): {ability.text}"
            for name, abilities in by_deck
            for ability in abilities
        ]
    lines = [
        f"{name}: {'; '.join(dict.fromkeys(a.card for a in abilities))}" for name, abilities in by_deck if abilities
    ]
    return [*lines, "--json and `fcb card explain NAME` give each ability."]


def _parts(block: Block, width: int) -> Iterator[RenderableType]:
    if not isinstance(block, (Words, Table, Histogram, Lines)):
        return
    if isinstance(block, Words):
        yield _text(block)
        return
    if block.title:
        yield _text(Words(block.title, "strong"))
    if isinstance(block, Histogram):
        yield _histogram(block, width)
        return
    if isinstance(block, Lines):
        yield _lines(block, width)
    elif block.grid:
        yield from _grid(block, width)
    else:
        yield _table(block)
    if block.note:
        yield _text(Words(block.note, "faint"))


def _table(block: Table) -> RichTable:
    table = RichTable(box=None, pad_edge=False, show_header=any(block.headers), header_style="bold")
    for index, header in enumerate(block.headers):
        left = index in block.left
        table.add_column(_text(header), justify="left" if left else "right", no_wrap=not left, overflow="fold")
    for row in block.rows:
        table.add_row(*map(_text, row))
    return table


def _grid(block: Table, width: int) -> Iterator[Text]:
    """As many columns at a time as fit, beside as much of each row's name."""
    columns = len(block.headers) - 1
    label = min(max(_text(row[0]).cell_len for row in block.rows), max(14, min(width // 3, width - 4 * columns)))
    step = math.ceil(columns / math.ceil(columns / max(1, (width - label) // 4)))
    for start in range(1, columns + 1, step):
        if start > 1:
            yield Text()
        for row in [[Words(header, "strong") for header in block.headers], *block.rows]:
            line = _text(row[0])
            line.truncate(label, overflow="ellipsis", pad=True)
            for cell in row[start : start + step]:
                words = Words(cell) if isinstance(cell, str) else cell
                line += Text(" ") + _text(Words(words.text.rjust(3), words.tone), _GRID_STYLES)
            yield line


def _bar(share: float, width: int, style: str) -> Text:
    return Text("█" * round(max(0.0, share) * width), style)


def _histogram(block: Histogram, width: int) -> RichTable:
    counts = dict(block.counts)
    low, high, total = min(counts), max(counts), sum(counts.values())
    step = math.ceil((high - low + 1) / _MOST_BARS)
    bins = {at: sum(counts.get(at + more, 0) for more in range(step)) for at in range(low, high + 1, step)}
    table = RichTable(box=None, pad_edge=False, header_style="bold")
    table.add_column(block.axis, justify="right")
    table.add_column("Games", justify="right")
    table.add_column()
    for at, games in bins.items():
        bar = _bar(games / max(bins.values()), min(50, width - 20), "cyan")
        table.add_row(str(at) if step == 1 else f"{at}-{at + step - 1}", f"{games / total:.1%}", bar)
    return table


def _lines(block: Lines, width: int) -> RichTable:
    top = max(max(values) for _, values in block.series) or 1
    length = len(block.series[0][1])
    table = RichTable(box=None, pad_edge=False, header_style="bold")
    table.add_column(block.axis, justify="right")
    for name, _ in block.series:
        table.add_column(_text(name), overflow="fold")
    for at in range(0, length, math.ceil(length / _MOST_BARS)):
        bars = [
            Text(f"{values[at]:4.1f} ") + _bar(values[at] / top, min(25, width // 2 - 12), style)
            for (_, values), style in zip(block.series, ("cyan", "magenta"), strict=True)
        ]
        table.add_row(str(at + 1), *bars)
    return table
