"""How cards and import reports look."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from fcbtool.cards.card import Card
from fcbtool.cards.eras import era_of, sets_of
from fcbtool.catalog.costs import RESOURCES, cost_of
from fcbtool.catalog.importing.entry import DOUBTFUL_LEVEL, NOT_UNDERSTOOD, Note, shown
from fcbtool.catalog.storage.rows import Row
from fcbtool.reports.page import Cell, Table, Words, counted, stat_line

if TYPE_CHECKING:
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
    more = {"source": card.source, "sets": sets_of(card), "doubts": card.doubts, "columns": dict(card.extras)}
    return printed | {"cost": cost} | rest | more | {"era": era_of(card)}


def row_csv(row: Row) -> dict[str, object]:
    found = row_json(row)
    return found | {"world": found["worlds"], "number": found["numbers"], "gauge": row.gauge, "life": row.life}


def card_table(rows: Sequence[Row]) -> Table:
    def cells(row: Row) -> list[Cell]:
        cost = " ".join(f"{amount}{unit}" for amount, unit in ((row.gauge, "G"), (row.life, "L")) if amount)
        worlds = ", ".join(world.removesuffix(" World") for world in row.worlds.splitlines())
        name = Words(row.name + " *" * (row.support == "partial"), "strong")
        level = "" if row.level is None else str(row.level)
        return [name, row.type, worlds, level, stat_line(row.power, row.atk, row.defense), cost]

    return Table(
        "", ["Name", "Type", "World", "Lv", "Pow/ATK/DEF", "Cost"], list(map(cells, rows)), left=(0, 1, 2), spare=(2, 1)
    )


def readings(card: Card) -> list[dict[str, Any]]:
    from fcbtool.cardtext.explain import explain
    from fcbtool.cardtext.loose.advice import Advice, advise

    found = []
    for ability in card.abilities:
        advice = advise(card, ability) if ability.problem else Advice(())
        problems = [
            {"sentence": one.sentence, "problem": one.message, "try": one.suggestion} for one in advice.problems
        ]
        reading = {"text": ability.text, "plays": explain(ability, card), "problem": ability.problem}
        found.append(reading | {"official": ability.official, "try": advice.suggestion, "problems": problems})
    return found


def reading_lines(abilities: Sequence[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for reading in abilities:
        yield "", reading["text"]
        yield from (
            ("  ", f"{lead}: {reading[key]}")
            for lead, key in (("read as", "official"), ("plays", "plays"))
            if reading[key]
        )
        for one in reading["problems"]:
            where = f' in "{one["sentence"]}"' if one["sentence"] != reading["text"] else ""
            yield "  ", f"NOT UNDERSTOOD{where}: {one['problem']}"
        if reading["try"]:
            yield "  ", f"try: {reading['try']}"


def change_lines(changes: Sequence["FieldChange"]) -> Iterator[tuple[str, str]]:
    for change in changes:
        if change.field != "text":
            yield "  ", f"{change.card}: {change.field} {shown(change.old)} -> {shown(change.new)}"
            continue
        old, new = change.old.splitlines(), change.new.splitlines()
        yield "  ", f"{change.card}: text"
        yield from (("    ", f"- {line}") for line in old if line not in new)
        yield from (("    ", f"+ {line}") for line in new if line not in old)


_HEADINGS = {
    "repair": "Repaired",
    "correction": "Corrected",
    "reading": "Read as",
    "conflict": "Conflict",
    "warning": "Warning",
    "skipped": "Skipped",
}
_FEW = 12


def report_lines(report: "ImportReport", verbose: bool) -> Iterator[tuple[str, str]]:
    """A public list has a thousand repairs, so long runs of one kind are counted, with where they are."""
    groups: dict[tuple[str, str], list[Note]] = defaultdict(list)
    for note in sorted(report.notes, key=lambda note: list(_HEADINGS).index(note.kind)):
        groups[note.kind, note.fault].append(note)
    shortened = False
    for (kind, fault), notes in groups.items():
        heading = f"{_HEADINGS[kind]}: {fault} ({len(notes):,})"
        if fault == DOUBTFUL_LEVEL and not verbose:
            yield (
                "",
                f"{heading}. The list gives none, or one that is too low. Set it with: fcb card edit NAME --level N",
            )
            yield "  ", "; ".join(note.card for note in notes)
        elif (
            verbose
            or kind == "skipped"
            or fault in ("kept", NOT_UNDERSTOOD)
            or len(notes) <= (50 if report.layout == "mine" else 3)
        ):
            yield "", heading
            for note in notes:
                yield "  ", ": ".join(filter(None, (note.place, note.card, note.message)))
        else:
            shortened = True
            places = [note.place for note in notes] if report.layout != "community" else [n.card for n in notes]
            places = places if kind != "repair" and len(notes) <= _FEW else [*places[:2], "..."]
            yield "", f"{heading}: {'; '.join(places)}"
    if report.changes:
        everything = verbose or report.layout == "mine" or len(report.changes) <= _FEW
        shortened |= not everything
        yield "", f"{'Would change' if report.dry_run else 'Changed'} ({len(report.changes):,})"
        yield from change_lines(report.changes if everything else report.changes[:3])
    if shortened:
        yield "", "--verbose or --json lists every one."
    if report.notes or report.changes:
        yield "", ""
    counts = [f"{getattr(report, what):,} {what}" for what in ("added", "updated", "unchanged")]
    counts += [f"{report.kept:,} kept as they were"] * bool(report.kept)
    counts += [f"{counted(report.skipped, 'row')} skipped"] * bool(report.skipped)
    yield "", f"{counted(report.cards, 'card')} in {counted(report.rows, 'row')}: {', '.join(counts)}."
    if report.partial:
        yield "", f"The engine cannot play all of {counted(report.partial, 'card')}: fcb card search support:partial"
    if report.dry_run:
        yield "", "This was a dry run: nothing was changed."
