"""How a page looks in the terminal."""

import math
from collections.abc import Iterator, Sequence
from typing import Final, assert_never

from rich.console import Console, Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.doubts import doubt_of, doubts_in
from fcbtool.cards.eras import era_of, printed_era
from fcbtool.cli.common import console, printable
from fcbtool.cli.fitting import fitted, hanging, styled
from fcbtool.reports.page import (
    Bar,
    Block,
    Cell,
    Chances,
    Histogram,
    Lines,
    Listing,
    Page,
    Ranges,
    Table,
    Words,
    odds,
    stat_line,
)

COLORS: Final = ("cyan", "magenta")  # of decks A and B
_MOST_BARS: Final = 20
_WIDE: Final = 60
_ABILITIES_IN_FULL: Final = 12


def print_page(page: Page) -> None:
    heads = [Words(page.title, "strong"), Words(page.subtitle, "faint")]
    out = console()
    sections = [[styled(head) for head in heads if head.text]]
    _print([*sections, *(list(_parts(block, out)) for block in [*page.blocks, *_caveats(page)])], out)
    if page.commands:
        out.print()
    for purpose, command in page.commands:
        out.print(styled(Words(f"{purpose}:", "faint")))
        out.print(styled(f"  {command}"), soft_wrap=True)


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
    yield from (Words(f"{name}: {doubt}", "warning") for name, doubt in doubts_in(page.decks).items())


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
        yield styled(block)
    elif isinstance(block, Listing):
        for lead, text in block.lines:
            yield from hanging(styled(lead), styled(text), out, block.whole)
    elif isinstance(block, Card):
        yield card_panel(block, out.width)
    elif isinstance(block, Histogram):
        yield from _parts(_histogram(block), out)
    elif isinstance(block, Lines):
        yield from _parts(_lines(block), out)
    elif isinstance(block, Chances):
        yield from _parts(_chances(block, out.width), out)
    elif isinstance(block, Table):
        yield from [styled(Words(block.title, "strong"))] * bool(block.title)
        yield from [Text("\n", no_wrap=True).join(fitted(block, out))] if block.rows else ()
        yield from [styled(Words(block.note, "faint"))] * bool(block.note)
    elif not isinstance(block, Ranges):
        assert_never(block)


def _histogram(block: Histogram) -> Table:
    counts = dict(block.counts)
    low, high, total = min(counts), max(counts), sum(counts.values())
    step = math.ceil((high - low + 1) / _MOST_BARS)
    bins = {at: sum(counts.get(at + more, 0) for more in range(step)) for at in range(low, high + 1, step)}
    top = max(bins.values())
    rows: list[list[Cell]] = [
        [str(at) if step == 1 else f"{at}-{at + step - 1}", Bar(f"{games / total:6.1%}", games / top, 50)]
        for at, games in bins.items()
    ]
    return Table(block.title, [block.axis, " Games"], rows, left=(1,))


def _lines(block: Lines) -> Table:
    (a, first), (b, second) = block.series
    top = max(*first, *second) or 1
    rows: list[list[Cell]] = [
        [
            str(at + 1),
            *(
                Bar(f"{row[at]:4.1f}", row[at] / top, 25, color)
                for row, color in zip((first, second), COLORS, strict=True)
            ),
        ]
        for at in range(0, len(first), math.ceil(len(first) / _MOST_BARS))
    ]
    return Table(block.title, [block.axis, a, b], rows, block.note, left=(1, 2))


def _chances(block: Chances, width: int) -> Table:
    """A long game is thinned out, but keeps the turns that have a mistake."""
    step, last = math.ceil(len(block.moments) / (2 * _MOST_BARS)), len(block.moments) - 1
    own, other = COLORS[block.near], COLORS[1 - block.near]
    rows: list[list[Cell]] = [
        [
            moment.label,
            "" if moment.player is None else block.names[moment.player],
            Bar(f"{odds(moment.chance):>4}", moment.chance, 40, own, other),
            Words(" ".join(f"#{rank}" for rank, _ in moment.marks), "bad"),
        ]
        for at, moment in enumerate(block.moments)
        if at % step == 0 or at == last or moment.marks
    ]
    turn, whose, mistakes = block.heads
    marked = mistakes if any(moment.marks for moment in block.moments) else ""
    heads = [turn, whose, "", marked]
    if width < _WIDE:  # the bars need the room
        return Table(block.title, [turn, *heads[2:]], [[row[0], *row[2:]] for row in rows], left=(1, 2))
    return Table(block.title, heads, rows, left=(1, 2, 3), spare=(1,))


def card_panel(card: Card, width: int) -> RenderableType:
    from rich import box
    from rich.panel import Panel
    from rich.rule import Rule

    head = RichTable.grid(expand=True, padding=(0, 1))
    head.add_column(overflow="fold", ratio=1)
    head.add_column(justify="right", no_wrap=True)
    head.add_row(Text(printable(card.name), "bold"), "" if card.level is None else f"Level {card.level}")
    kinds = [card.type, " / ".join(card.worlds), " / ".join(card.attributes)]
    parts: list[RenderableType] = [head, Text(printable(" · ".join(filter(None, kinds))), "italic"), Rule(style="dim")]
    text = Text(printable(card.text)) if card.text else Text("No abilities.", "dim")
    text.highlight_regex(r"\[[A-Z][^\[\]]{0,17}\]", "bold cyan")
    text.highlight_regex("《[^》]*》|<[^>]*>", "magenta")
    parts.append(text)
    if stats := stat_line(card.power, card.atk, card.defense):
        labelled = zip(("Power", "ATK", "DEF"), stats.split("/"), strict=True)
        line = "   ".join(f"{label} {value}" for label, value in labelled if value != "-")
        parts += [Rule(style="dim"), Text(line, "bold", justify="center")]
    below = [Words(f"Also named: {'; '.join(card.aliases)}", "faint")] if card.aliases else []
    era = f"era: probably {card.likely_era}" if era_of(card) != printed_era(card) else ""
    labels = (", ".join((*card.numbers, *card.sets)), era, f"source: {card.source}")
    below.append(Words(" · ".join(filter(None, labels)), "faint"))
    below += [Words(f"{header} (not played): {cell}", "faint") for header, cell in card.extras]
    below += [Words(f"{doubt[0].upper()}{doubt[1:]}", "warning")] if (doubt := doubt_of(card)) else []
    below += [Words(f"The engine cannot play: {ability.text}", "warning") for ability in card.unread]
    return Group(Panel(Group(*parts), box.ROUNDED, width=min(width, 64)), *map(styled, below))
