"""`fcb deck list`, `show`, `diff`, `export` and `stats`."""

import enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli.common import FormatOption, JsonOption, emit, note, open_catalog, pick_format, warn
from fcbtool.cli.deck.loading import (
    DECK_HELP,
    DeckArgument,
    RulesOption,
    complete_deck,
    lookup_in,
    open_report,
    read_lists,
    refuse_illegal,
)
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from rich.console import RenderableType

    from fcbtool.decks.decklist import FileFormat


def list_decks(
    folder: Annotated[
        Path | None, typer.Argument(exists=True, file_okay=False, help="List this folder's decks instead.")
    ] = None,
    rules: RulesOption = None,
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """List your decks and the starter decks."""
    from rich.console import Group

    from fcbtool.cli.deck.views import plain_table, text
    from fcbtool.decks.files import shelf
    from fcbtool.decks.files.reading import read_deck_file
    from fcbtool.decks.validation.report import validate

    chosen = pick_format(format, as_json)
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
        facts = {key: value for key, value in report.as_json().items() if key not in ("deck", "problems")}
        rows.append({"name": deck.name, **facts, "standing": report.standing(), "source": source, "file": str(path)})

    def view() -> "RenderableType":
        table = plain_table("Deck", "Flag", "From", "Standing")
        for row in rows:
            table.add_row(*(text(row[key] or "") for key in ("name", "flag", "source", "standing")))
        return table if folder else Group(table, text(f"Your deck folder is {shelf.user_folder()}", "dim"))

    emit(chosen, rows, view, rows)


def show(
    deck: DeckArgument, rules: RulesOption = None, format: FormatOption = None, as_json: JsonOption = False
) -> None:
    """Show a deck's cards by type, with their stats and costs."""
    from fcbtool.cli.deck.views import deck_view
    from fcbtool.decks.files.writing import as_json as listed
    from fcbtool.decks.files.writing import card_rows

    chosen = pick_format(format, as_json)
    report = open_report(deck, rules, open_catalog())
    rows = card_rows(report.deck)
    data = listed(report.deck, detailed=True) | {"valid": report.valid, "standing": report.standing()}
    emit(chosen, data | {"rules": report.rules.name}, lambda: deck_view(report), rows)


def diff(
    a: Annotated[str, typer.Argument(metavar="DECK_A", help=DECK_HELP, autocompletion=complete_deck)],
    b: Annotated[
        str, typer.Argument(metavar="DECK_B", help="The deck to compare it with.", autocompletion=complete_deck)
    ],
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what changes from one deck to another."""
    from dataclasses import asdict

    from fcbtool.cli.deck.views import plain_table, text
    from fcbtool.decks.diff import differences

    chosen = pick_format(format, as_json)
    first, second = read_lists([a, b], lookup_in(open_catalog()), folders=False)
    found = differences(first, second)
    rows = [asdict(change) | {"change": change.b - change.a} for change in found]

    def view() -> "RenderableType":
        if not found:
            return text(f"{first.name} and {second.name} hold the same cards.")
        table = plain_table("", "Card", first.name, second.name, right=(0, 2, 3))
        for change in found:
            role = "" if change.section == "main" else f" ({change.section})"
            step = text(f"{change.b - change.a:+}", "green" if change.b > change.a else "red")
            table.add_row(step, text(change.card + role), str(change.a), str(change.b))
        return table

    emit(
        chosen,
        {"a": first.name, "b": second.name, "changes": rows},
        view,
        rows,
        ("section", "card", "a", "b", "change"),
    )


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
    import sys

    from fcbtool.decks.files.saving import save_over
    from fcbtool.decks.files.writing import format_of, render

    if file and output:
        raise FcbError("The file is given twice. Give FILE or --output.")
    if as_json and format not in (None, ExportFormat.json):
        raise FcbError(f"--json and --format {format} disagree. Give only one of them.")
    path = None if str(file or output) == "-" else file or output
    asked: FileFormat | None = "json" if as_json else format.value if format else None
    if path and asked and format_of(path) not in (asked, "text"):
        raise FcbError(f"{path} would not hold {format_of(path).upper()}. Change its ending, or leave out the format.")
    [listed] = read_lists([deck], lookup_in(open_catalog()), folders=False)
    for entry in listed.entries:
        if entry.card is None:
            warn(f"The catalog has no {entry.typed}; it is written as typed.")
    content = render(listed, asked or (format_of(path) if path else "text"))
    if path is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(content.encode())
    else:
        backup = save_over(path, content)
        note(f"Wrote {path}." + (f" Its old contents are in {backup}." if backup else ""))


def stats(
    deck: DeckArgument, rules: RulesOption = None, format: FormatOption = None, as_json: JsonOption = False
) -> None:
    """Chart a deck's types, levels, costs, gauge and roles."""
    from dataclasses import asdict

    from fcbtool.cli.deck.views import stats_view
    from fcbtool.decks.stats import deck_stats

    chosen = pick_format(format, as_json)
    catalog = open_catalog()
    report = open_report(deck, rules, catalog)
    found = deck_stats(report.deck)
    data = asdict(found)
    charts = {chart: counts for chart, counts in data.items() if isinstance(counts, dict)}
    rows = [
        {"chart": chart, "label": label, "count": n} for chart, counts in charts.items() for label, n in counts.items()
    ]
    emit(chosen, data | {"rules": report.rules.name, "valid": report.valid}, lambda: stats_view(found), rows)
    refuse_illegal([report], catalog)
