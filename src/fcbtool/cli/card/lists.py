"""`card import`, `card fetch` and `card export`."""

import dataclasses
import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common, outputs
from fcbtool.cli.card.find import nothing_found
from fcbtool.cli.common import (
    Printer,
)
from fcbtool.cli.options import (
    QueryArgument,
)

if TYPE_CHECKING:
    from fcbtool.catalog.importing.merging import ImportReport

Sha256 = Annotated[str | None, typer.Option(metavar="HEX", help="Refuse the list unless it has this checksum.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Report what would happen, and change nothing.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="List every repair and change.")]
Timeout = Annotated[float, typer.Option(min=0.01, max=3600, help="Seconds that a download may stall.")]


def import_(
    source: Annotated[str, typer.Argument(metavar="FILE_OR_URL", help="A card list, or - for standard input.")],
    update: Annotated[bool, typer.Option("--update", help="Let your list overwrite stored cards.")] = False,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Import the good rows although some are bad.")] = False,
    dry_run: DryRun = False,
    sha256: Sha256 = None,
    encoding: Annotated[str | None, typer.Option(help="Such as cp874, if the guess is wrong.")] = None,
    timeout: Timeout = 20,
    verbose: Verbose = False,
    *,
    printer: Printer,
) -> None:
    """Import a card list from a file or an address.

    It may be CSV, TSV, XLSX or JSON with the columns below, of which only name and type must be there, or either of
    the lists that `card fetch` gets.

    \b
      name,type,world,attributes,level,power,atk,defense,text,number
      gauge,life,cost,aliases

    Any other column is kept, and not played.
    """
    from fcbtool.catalog.importing.merging import import_list

    catalog = common.open_catalog()
    with common.progress() as progress:
        report = import_list(
            catalog, source, progress=progress,
            sha256=sha256, update=update, skip_bad=skip_bad, dry_run=dry_run, encoding=encoding, timeout=timeout,
        )  # fmt: skip
    _show([report], printer, verbose)


def fetch(
    name: Annotated[str | None, typer.Argument(metavar="LIST", help="official or community; by default both.")] = None,
    list_them: Annotated[bool, typer.Option("--list", help="Show the public lists, and fetch nothing.")] = False,
    url: Annotated[
        list[str] | None,
        typer.Option(
            "--url",
            metavar="URL",
            help="A mirror, with the same checksum. With no LIST, the official list's; a second is the community's.",
        ),
    ] = None,
    sha256: Sha256 = None,
    dry_run: DryRun = False,
    timeout: Timeout = 20,
    verbose: Verbose = False,
    *,
    printer: Printer,
) -> None:
    """Download the real cards, from two public lists, and merge them."""
    from fcbtool.catalog.importing.download import lists_to_fetch, public_lists
    from fcbtool.reports.page import Page, sentences

    if list_them:
        known = [entry._asdict() for entry in public_lists().values()]
        page = Page(blocks=[sentences("{name}: {about}".format(**entry), entry["url"]) for entry in known])
        printer.show(page, known, known)
        return
    from fcbtool.catalog.importing.merging import fetch_lists

    wanted = lists_to_fetch(name, url or (), sha256)
    catalog = common.open_catalog()
    with common.progress() as progress:
        reports = fetch_lists(catalog, wanted, dry_run=dry_run, timeout=timeout, progress=progress)
    _show(reports, printer, verbose)


def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A .csv, .tsv, .json or .xlsx file, or - to print CSV.")],
    query: QueryArgument = None,
    official: Annotated[bool, typer.Option("--official", help="Write your own words as they were read.")] = False,
) -> None:
    """Write all cards, or those of a query, to a file that `card import` reads."""
    from fcbtool.cardtext.loose import official_text
    from fcbtool.catalog.export import export_bytes, kind_of
    from fcbtool.reports.page import counted

    kind = kind_of(file)
    catalog = common.open_catalog()
    rows = catalog.search_rows(query or [])
    entries = [row.entry() for row in rows]
    if official:
        entries = [
            entry.but(text=official_text(catalog.card_of(row))) for entry, row in zip(entries, rows, strict=True)
        ]
    data = export_bytes(entries, kind)
    if not rows:
        common.note(nothing_found(catalog, query or []))
    if file == "-":
        sys.stdout.buffer.write("\r\n".join(map(common.printable, data.decode().split("\r\n"))).encode())
    elif rows or not os.path.exists(file):
        outputs.claim(file, outputs.CARD_LIST).write(data, counted(len(rows), "card"))
    else:
        common.note(f"{file} was left as it is.")


def _show(reports: list["ImportReport"], printer: Printer, verbose: bool) -> None:
    from fcbtool.catalog.importing.merging import total_of
    from fcbtool.cli.card.views import report_lines
    from fcbtool.reports.page import Listing, Page, Words

    several = len(reports) > 1
    blocks = [
        Listing([*[("", Words(f"The {one.layout} list", "strong"))] * several, *report_lines(one, verbose)])
        for one in reports
    ]
    data = dataclasses.asdict(total_of(reports))
    if several:
        data["lists"] = [
            {key: value for key, value in vars(one).items() if not isinstance(value, tuple)} for one in reports
        ]
    printer.show(Page(blocks=[*blocks]), data, data["notes"], ("kind", "fault", "place", "card", "message"))
