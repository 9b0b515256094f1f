"""How cards and import reports look."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fcbtool.abilities.tree import INFINITE
from fcbtool.cards.card import Card
from fcbtool.catalog.costs import RESOURCES, cost_of
from fcbtool.catalog.importing.entry import Note, shown
from fcbtool.catalog.storage.rows import Row
from fcbtool.cli.common import printable

if TYPE_CHECKING:
    from rich.console import RenderableType

    from fcbtool.catalog.importing.merging import FieldChange, ImportReport

CSV_COLUMNS = (
    "name", "type", "world", "attributes", "level", "power", "atk", "defense", "gauge", "life", "text", "number",
    "aliases", "source", "support",
)  # fmt: skip


def card_json(card: Card) -> dict[str, object]:
    return _json(card, {resource: cost_of(card, resource) for resource in RESOURCES}, card.support)


def row_json(row: Row) -> dict[str, object]:
    return _json(row.entry().card, {"gauge": row.gauge, "life": row.life}, row.support)


def _json(card: Card, cost: dict[str, int], support: str) -> dict[str, object]:
    printed = {
        key: getattr(card, key) for key in ("name", "type", "worlds", "attributes", "level", "power", "atk", "defense")
    }
    rest = {"text": card.text, "numbers": card.numbers, "support": support, "aliases": card.aliases}
    return printed | {"cost": cost} | rest | {"source": card.source}


def row_csv(row: Row) -> dict[str, object]:
    found = row_json(row)
    return found | {"world": found["worlds"], "number": found["numbers"], "gauge": row.gauge, "life": row.life}


def _stats(card: Card | Row) -> str:
    stats = (card.power, card.atk, card.defense)
    if all(stat is None for stat in stats):
        return ""
    return "/".join("-" if stat is None else "∞" if stat == INFINITE else str(stat) for stat in stats)


def card_table(rows: Sequence[Row]) -> "RenderableType":
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 0))
    table.add_column("Name", style="bold", overflow="fold")
    table.add_column("Type", overflow="fold")
    table.add_column("World", overflow="fold", max_width=15)
    table.add_column("Lv", justify="right", no_wrap=True)
    table.add_column("Pow/ATK/DEF", justify="right", no_wrap=True)
    table.add_column("Cost", no_wrap=True)
    for row in rows:
        cost = " ".join(f"{amount}{unit}" for amount, unit in ((row.gauge, "G"), (row.life, "L")) if amount)
        worlds = ", ".join(world.removesuffix(" World") for world in row.worlds.splitlines())
        name = row.name + (" *" if row.support == "partial" else "")
        table.add_row(name, row.type, worlds, "" if row.level is None else str(row.level), _stats(row), cost)
    return table


def card_panel(card: Card, width: int) -> "RenderableType":
    from rich import box
    from rich.console import Group
    from rich.panel import Panel
    from rich.rule import Rule
    from rich.table import Table
    from rich.text import Text

    head = Table.grid(expand=True, padding=(0, 1))
    head.add_column(overflow="fold", ratio=1)
    head.add_column(justify="right")
    head.add_row(Text(card.name, "bold"), "" if card.level is None else f"Level {card.level}")
    kinds = [card.type, " / ".join(card.worlds), " / ".join(card.attributes)]
    parts: list[RenderableType] = [head, Text(" · ".join(filter(None, kinds)), "italic"), Rule(style="dim")]
    text = Text(card.text) if card.text else Text("No abilities.", "dim")
    text.highlight_regex(r"\[[A-Z][^\[\]]{0,17}\]", "bold cyan")
    text.highlight_regex("《[^》]*》|<[^>]*>", "magenta")
    parts.append(text)
    if _stats(card):
        labelled = zip(("Power", "ATK", "DEF"), _stats(card).split("/"), strict=True)
        line = "   ".join(f"{label} {value}" for label, value in labelled if value != "-")
        parts += [Rule(style="dim"), Text(line, "bold", justify="center")]
    below = [Text(f"Also named: {'; '.join(card.aliases)}", "dim")] if card.aliases else []
    below.append(Text(" · ".join(filter(None, (", ".join(card.numbers), f"source: {card.source}"))), "dim"))
    below += [Text(f"The engine cannot play: {ability.text}", "yellow") for ability in card.unread]
    return Group(Panel(Group(*parts), box.ROUNDED, width=min(width, 64)), *below)


def readings(card: Card) -> list[dict[str, str | None]]:
    from fcbtool.cardtext.explain import explain

    return [{"text": ability.text, "plays": explain(ability), "problem": ability.problem} for ability in card.abilities]


def reading_lines(card: Card, width: int) -> Iterator[str]:
    for reading in readings(card):
        yield _wrapped(reading["text"] or "", width, "")
        yield _wrapped(
            f"plays: {reading['plays']}" if reading["plays"] else f"NOT UNDERSTOOD: {reading['problem']}", width, "  "
        )


def _wrapped(text: str, width: int, indent: str) -> str:
    return printable(
        textwrap.fill(
            text, max(width, 40), initial_indent=indent, subsequent_indent=indent + "  ", break_on_hyphens=False
        )
    )


def change_lines(changes: Sequence["FieldChange"], width: int) -> Iterator[str]:
    for change in changes:
        if change.field != "text":
            yield _wrapped(f"{change.card}: {change.field} {shown(change.old)} -> {shown(change.new)}", width, "  ")
            continue
        old, new = change.old.splitlines(), change.new.splitlines()
        yield _wrapped(f"{change.card}: text", width, "  ")
        yield from (_wrapped(f"- {line}", width, "    ") for line in old if line not in new)
        yield from (_wrapped(f"+ {line}", width, "    ") for line in new if line not in old)


_HEADINGS = {
    "repair": "Repaired",
    "correction": "Corrected",
    "conflict": "Conflict",
    "warning": "Warning",
    "skipped": "Skipped",
}
_FEW = 12


def report_lines(report: "ImportReport", width: int, verbose: bool) -> Iterator[str]:
    """A public list has a thousand repairs, so long runs of one kind are counted, with where they are."""
    groups: dict[tuple[str, str], list[Note]] = defaultdict(list)
    for note in sorted(report.notes, key=lambda note: list(_HEADINGS).index(note.kind)):
        groups[note.kind, note.fault].append(note)
    shortened = False
    for (kind, fault), notes in groups.items():
        heading = f"{_HEADINGS[kind]}: {fault} ({len(notes):,})"
        if verbose or kind == "skipped" or fault == "kept" or len(notes) <= (50 if report.layout == "mine" else 3):
            yield heading
            for note in notes:
                yield _wrapped(": ".join(filter(None, (note.place, note.card, note.message))), width, "  ")
        else:
            shortened = True
            places = [note.place for note in notes]
            places = places if kind != "repair" and len(notes) <= _FEW else [*places[:2], "..."]
            yield _wrapped(f"{heading}: {', '.join(places)}", width, "")
    if report.changes:
        everything = verbose or report.layout == "mine" or len(report.changes) <= _FEW
        shortened |= not everything
        yield f"{'Would change' if report.dry_run else 'Changed'} ({len(report.changes):,})"
        yield from change_lines(report.changes if everything else report.changes[:3], width)
    if shortened:
        yield "--verbose or --json lists every one."
    if report.notes or report.changes:
        yield ""
    counts = [f"{getattr(report, what):,} {what}" for what in ("added", "updated", "unchanged")]
    counts += [f"{report.kept:,} kept as they were"] * bool(report.kept) + [
        f"{count(report.skipped, 'row')} skipped"
    ] * bool(report.skipped)
    yield _wrapped(f"{count(report.cards, 'card')} in {count(report.rows, 'row')}: {', '.join(counts)}.", width, "")
    if report.partial:
        yield f"The engine cannot play all of {count(report.partial, 'card')}: fcb card search support:partial"
    if report.dry_run:
        yield "This was a dry run: nothing was changed."


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
