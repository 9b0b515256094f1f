"""`fcb deck validate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli.common import (
    Format,
    Printer,
    note,
    open_catalog,
)
from fcbtool.cli.deck.loading import (
    import_hint,
    lookup_in,
    read_lists,
)
from fcbtool.cli.deck.pools import LimitsOption, read_limits
from fcbtool.cli.options import (
    DECK_HELP,
    LangOption,
    RulesOption,
    deck_argument,
)
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.decks.lookup import Lookup

_COLUMNS = ("deck", "rules", "valid", "severity", "code", "card", "line", "message")


def validate(
    decks: Annotated[list[str] | None, deck_argument("[DECK]...", f"{DECK_HELP} Or a folder of decks.")] = None,
    rules: RulesOption = None,
    counts_only: Annotated[
        bool, typer.Option("--counts-only", help="Check only flag, size and copies, for cards not in the catalog.")
    ] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Make the sure mends in the file, and show them.")] = False,
    limits: LimitsOption = None,
    lang: LangOption = None,
    *,
    printer: Printer,
) -> None:
    """Check decks, and report every problem with its mend.

    With no DECK it checks your deck folder, or the starter decks if that is empty.
    """
    import os

    from fcbtool.cli.deck.views import reports_page
    from fcbtool.decks.files import shelf
    from fcbtool.decks.validation import report

    if fix and counts_only:
        raise FcbError("--fix needs the catalog's names, which --counts-only does not check. Give one of the two.")
    paths = shelf.expand(decks) if decks else [str(path) for path in shelf.user_files() or shelf.starter_files()]
    several = len(paths) > 1 or not decks or os.path.isdir(decks[0])
    shelf.choose_rules(rules)
    catalog = open_catalog()
    lookup = lookup_in(catalog)
    restricted = read_limits(limits, lookup)
    reports, fixes, unreadable = [], [], False
    for path in dict.fromkeys(paths) if "-" in paths else paths:
        try:
            fixed = _fix(path, rules, lookup) if fix else []
            [deck] = read_lists([path], lookup)
        except FcbError as error:
            if len(paths) == 1:
                raise
            note(f"Error: {error}")  # one broken file must not hide the others' reports
            unreadable = True
            continue
        reports.append(report.validate(deck, shelf.choose_rules(rules, [deck]), lookup, counts_only, restricted))
        fixes.append(fixed)
    data = [report.as_json() | ({"fixed": made} if fix else {}) for report, made in zip(reports, fixes, strict=True)]
    rows = [
        {"deck": report.deck.name, "rules": report.rules.name, "valid": report.valid} | problem
        for report in reports
        for problem in [problem.as_json() for problem in report.problems] or [{}]
    ]
    printer.show(reports_page(reports, fixes, counts_only), data if several else data[0], rows, _COLUMNS)
    if printer.format is Format.csv:
        for change in (change for made in fixes for change in made):
            note(change)
    if hint := import_hint(reports, catalog):
        note(hint)
    if unreadable or not all(report.valid for report in reports):
        raise typer.Exit(2 if unreadable else 1)


def _fix(path: str, rules: str | None, lookup: "Lookup") -> list[str]:
    from fcbtool.decks.files.saving import editing
    from fcbtool.decks.files.shelf import choose_rules

    with editing(path, lookup) as draft:
        draft.fix(choose_rules(rules, [draft.deck]))
    return draft.changes
