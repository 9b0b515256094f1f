"""How a page looks in the terminal."""

import math
from collections.abc import Iterator, Sequence
from typing import Final, assert_never

from rich.console import Console, Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from fcbtool.cards.card import Card, Deck
from fcbtool.cli.common import console, printable
from fcbtool.reports.page import Bar, Block, Cell, Histogram, Lines, Listing, Page, Ranges, Table, Words, stat_line

_COLORS: Final = {"good": "green", "bad": "red", "warning": "yellow"}
_STYLES: Final = _COLORS | {"strong": "bold", "heading": "bold cyan", "faint": "dim"}
_GRID_STYLES: Final = _STYLES | {"good": "black on green", "bad": "white on red"}
_MOST_BARS: Final = 20
_ABILITIES_IN_FULL: Final = 12


def _text(cell: Cell, styles: dict[str, str] = _STYLES) -> Text:
    if isinstance(cell, Bar):
        return Text("█" * round(cell.length), cell.color)
    parts = [Words(part) if isinstance(part, str) else part for part in (cell if isinstance(cell, tuple) else [cell])]
    return Text.assemble(*((printable(part.text), styles.get(part.tone, "")) for part in parts))


def print_page(page: Page) -> None:
    heads = [Words(page.title, "strong"), Words(page.subtitle, "faint")]
    out = console()
    sections = [[_text(head) for head in heads if head.text]]
    _print([*sections, *(list(_parts(block, out)) for block in [*page.blocks, *_caveats(page)])], out)
    if page.commands:
        out.print()
    for purpose, command in page.commands:
        out.print(_text(Words(f"{purpose}:", "faint")))
        out.print(_text(f"  {command}"), soft_wrap=True)


def print_caveats(page: Page) -> None:
    """On standard error, beside JSON or CSV."""
    out = console(stderr=True)
    _print([list(_parts(block, out)) for block in _caveats(page)], out)


def _print(sections: Sequence[Sequence[RenderableType]], out: Console) -> None:
    for index, parts in enumerate(filter(None, sections)):
        if index:
            out.print()
        for part in parts:
            out.print(part, soft_wrap=isinstance(part, Text) and part.no_wrap)


def _caveats(page: Page) -> Iterator[Block]:
    yield from (Words(caveat, "warning") for caveat in page.caveats)
    if page.decks and (lines := gaps(page.decks)):
        heading = Words("The engine could not play these abilities, so the figures leave them out:", "warning")
        yield Listing([("", heading), *(("  ", line) for line in lines)])


def gaps(decks: Sequence[Deck]) -> list[str]:
    """Each ability in full or, if there are many, the cards of each deck."""
    from fcbtool.lab.experiments.support import ignored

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


def _parts(block: Block, out: Console) -> Iterator[RenderableType]:
    if isinstance(block, Words):
        yield _text(block)
    elif isinstance(block, Listing):
        for lead, text in block.lines:  # a whole one with no lead may be an address or a path, to be copied
            yield from hanging(_text(lead), _text(text), out, not block.whole or bool(lead and out.is_terminal))
    elif isinstance(block, Card):
        yield card_panel(block, out.width)
    elif isinstance(block, Histogram):
        yield from _parts(_histogram(block, out.width), out)
    elif isinstance(block, Lines):
        yield from _parts(_lines(block, out.width), out)
    elif isinstance(block, Table):
        yield from [_text(Words(block.title, "strong"))] * bool(block.title)
        yield from _grid(block, out.width) if block.grid else [_table(block)] * bool(block.rows)
        yield from [_text(Words(block.note, "faint"))] * bool(block.note)
    elif not isinstance(block, Ranges):
        assert_never(block)


def hanging(lead: Text, text: Text, out: Console, wrap: bool = True) -> Iterator[Text]:
    """Its lines, the later ones set further in than the first."""
    indent = lead.cell_len + (0 if lead.plain.strip() else 2)
    wrap = wrap and lead.cell_len + text.cell_len > out.width
    for index, row in enumerate(text.wrap(out, max(out.width - indent, 10), overflow="fold") if wrap else [text]):
        row.rstrip()
        yield Text.assemble(" " * indent if index else lead, row, no_wrap=True)


def _table(block: Table) -> RichTable:
    table = RichTable(box=None, pad_edge=False, show_header=any(block.headers), header_style="bold")
    for index, header in enumerate(block.headers):
        left = index in block.left
        table.add_column(_text(header), justify="left" if left else "right", no_wrap=not left, overflow="fold")
    for row in block.rows:
        if block.spaced and table.rows:
            table.add_row()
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
                words = cell if isinstance(cell, Words) else Words(_text(cell).plain)
                line += Text(" ") + _text(Words(words.text.rjust(3), words.tone), _GRID_STYLES)
            yield line


def _histogram(block: Histogram, width: int) -> Table:
    counts = dict(block.counts)
    low, high, total = min(counts), max(counts), sum(counts.values())
    step = math.ceil((high - low + 1) / _MOST_BARS)
    bins = {at: sum(counts.get(at + more, 0) for more in range(step)) for at in range(low, high + 1, step)}
    scale = min(50, width - 20) / max(bins.values())
    rows: list[list[Cell]] = [
        [str(at) if step == 1 else f"{at}-{at + step - 1}", f"{games / total:.1%}", Bar(games * scale)]
        for at, games in bins.items()
    ]
    return Table(block.title, [block.axis, "Games", ""], rows, left=(2,))


def _lines(block: Lines, width: int) -> Table:
    (a, first), (b, second) = block.series
    scale = min(25, width // 2 - 15) / (max(*first, *second) or 1)
    rows: list[list[Cell]] = [
        [
            str(at + 1),
            f"{first[at]:.1f}",
            Bar(first[at] * scale),
            f"{second[at]:.1f}",
            Bar(second[at] * scale, "magenta"),
        ]
        for at in range(0, len(first), math.ceil(len(first) / _MOST_BARS))
    ]
    return Table(block.title, [block.axis, "", a, "", b], rows, block.note, left=(2, 4))


def card_panel(card: Card, width: int) -> RenderableType:
    from rich import box
    from rich.panel import Panel
    from rich.rule import Rule

    head = RichTable.grid(expand=True, padding=(0, 1))
    head.add_column(overflow="fold", ratio=1)
    head.add_column(justify="right")
    head.add_row(Text(card.name, "bold"), "" if card.level is None else f"Level {card.level}")
    kinds = [card.type, " / ".join(card.worlds), " / ".join(card.attributes)]
    parts: list[RenderableType] = [head, Text(" · ".join(filter(None, kinds)), "italic"), Rule(style="dim")]
    text = Text(card.text) if card.text else Text("No abilities.", "dim")
    text.highlight_regex(r"\[[A-Z][^\[\]]{0,17}\]", "bold cyan")
    text.highlight_regex("《[^》]*》|<[^>]*>", "magenta")
    parts.append(text)
    if stats := stat_line(card.power, card.atk, card.defense):
        labelled = zip(("Power", "ATK", "DEF"), stats.split("/"), strict=True)
        line = "   ".join(f"{label} {value}" for label, value in labelled if value != "-")
        parts += [Rule(style="dim"), Text(line, "bold", justify="center")]
    below = [Text(f"Also named: {'; '.join(card.aliases)}", "dim")] if card.aliases else []
    below.append(Text(" · ".join(filter(None, (", ".join(card.numbers), f"source: {card.source}"))), "dim"))
    below += [Text(f"The engine cannot play: {ability.text}", "yellow") for ability in card.unread]
    return Group(Panel(Group(*parts), box.ROUNDED, width=min(width, 64)), *below)
