"""`fcb deck list`, `show`, `diff`, `export` and `stats`."""

import enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import outputs
from fcbtool.cli.common import (
    JsonOption,
    Printer,
    open_catalog,
    print_utf8,
    refuse_clash,
    warn,
)
from fcbtool.cli.deck.loading import (
    lookup_in,
    open_report,
    point_to_real_cards,
    read_lists,
    refuse_illegal,
)
from fcbtool.cli.options import (
    DeckArgument,
    RulesOption,
    deck_argument,
)
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.decks.decklist import FileFormat


def list_decks(
    folder: Annotated[
        Path | None, typer.Argument(exists=True, file_okay=False, help="List this folder's decks instead.")
    ] = None,
    rules: RulesOption = None,
    *,
    printer: Printer,
) -> None:
    """List your decks and the starter decks."""
    from fcbtool.decks.files import shelf
    from fcbtool.decks.files.reading import read_deck_file
    from fcbtool.decks.validation.report import validate
    from fcbtool.reports.page import Page, Table

    shelf.choose_rules(rules)
    lookup = lookup_in(open_catalog())
    shelves = (
        {"folder": shelf.files_in(folder)} if folder else {"mine": shelf.user_files(), "starter": shelf.starter_files()}
    )
    rows: list[dict[str, object]] = []
    for source, path in ((source, path) for source, paths in shelves.items() for path in paths):
        try:
            deck = read_deck_file(path, lookup)
        except FcbError as error:
            warn(str(error))
            continue
        report = validate(deck, shelf.choose_rules(rules, [deck]), lookup)
        data = report.as_json()
        facts = {key: data[key] for key in ("rules", "valid", "flag", "buddy", "cards", "sideboard")}
        rows.append({"name": deck.name, **facts, "standing": report.standing(), "source": source, "file": str(path)})
    cells = [[str(row[key] or "") for key in ("name", "flag", "source", "standing")] for row in rows]
    where = "" if folder else f"Your deck folder is {shelf.user_folder()}"
    printer.show(
        Page(blocks=[Table("", ["Deck", "Flag", "From", "Standing"], cells, where, range(4), spare=(2, 1))]), rows, rows
    )


def show(deck: DeckArgument, rules: RulesOption = None, *, printer: Printer) -> None:
    """Show a deck's cards by type, with their stats and costs."""
    from fcbtool.cli.deck.views import deck_page
    from fcbtool.decks.files.writing import as_json as listed
    from fcbtool.decks.files.writing import card_rows

    catalog = open_catalog()
    report = open_report(deck, rules, catalog)
    rows = card_rows(report.deck)
    data = listed(report.deck, detailed=True) | {"valid": report.valid, "standing": report.standing()}
    printer.show(deck_page(report), data | {"rules": report.rules.name}, rows)
    point_to_real_cards(report.deck, lookup_in(catalog))


def diff(
    a: Annotated[str, deck_argument("DECK_A")],
    b: Annotated[str, deck_argument("DECK_B", "The deck to compare it with.")],
    *,
    printer: Printer,
) -> None:
    """Show what changes from one deck to another."""
    from dataclasses import asdict

    from fcbtool.decks.diff import differences
    from fcbtool.reports.page import Page, Words, changes_table

    first, second = read_lists([a, b], lookup_in(open_catalog()), folders=False)
    found = differences(first, second)
    rows = [asdict(change) | {"change": change.b - change.a} for change in found]
    made = [
        (one.card, {"main": "", "second": "Lost Deck"}.get(one.section, one.section), one.a, one.b) for one in found
    ]
    same = Words(f"{first.name} and {second.name} hold the same cards.")
    page = Page(blocks=[changes_table("", first.name, second.name, made) if found else same])
    data = {"a": first.name, "b": second.name, "changes": rows}
    printer.show(page, data, rows, ("section", "card", "a", "b", "change"))


class ExportFormat(enum.StrEnum):
    text = "text"
    csv = "csv"
    json = "json"


def export(
    deck: DeckArgument,
    file: Annotated[Path | None, typer.Argument(help="Where to write it; by default standard output.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The same as FILE.")] = None,
    format: Annotated[
        ExportFormat | None,
        typer.Option("--format", case_sensitive=False, help="By default as the file's ending says."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write a deck as tidy text, CSV or JSON."""
    from fcbtool.decks.files.writing import format_of, render

    if file and output:
        raise FcbError("The file is given twice. Give FILE or --output.")
    refuse_clash(format, as_json)
    given = file or output
    saved = outputs.claim_deck(given) if given and str(given) != "-" else None
    path = saved and saved.path
    asked: FileFormat | None = "json" if as_json else format.value if format else None
    if path and asked and format_of(path) not in (asked, "text"):
        raise FcbError(f"{path} would not hold {format_of(path).upper()}. Change its ending, or leave out the format.")
    lookup = lookup_in(open_catalog())
    [listed] = read_lists([deck], lookup, folders=False)
    for entry in listed.entries:
        if entry.card is None:
            warn(f"The catalog has no {entry.typed}; it is written as typed.")
    point_to_real_cards(listed, lookup)
    content = render(listed, asked or (format_of(path) if path else "text"))
    saved.write(content) if saved else print_utf8(content)


def stats(deck: DeckArgument, rules: RulesOption = None, *, printer: Printer) -> None:
    """Chart a deck's types, levels, costs, gauge and roles."""
    from dataclasses import asdict

    from fcbtool.cli.deck.views import stats_page
    from fcbtool.decks.stats import deck_stats

    catalog = open_catalog()
    report = open_report(deck, rules, catalog)
    found = deck_stats(report.deck)
    data = asdict(found)
    charts = {chart: counts for chart, counts in data.items() if isinstance(counts, dict)}
    rows = [
        {"chart": chart, "label": label, "count": n} for chart, counts in charts.items() for label, n in counts.items()
    ]
    printer.show(stats_page(found), data | {"rules": report.rules.name, "valid": report.valid}, rows)
    refuse_illegal([report], catalog)
