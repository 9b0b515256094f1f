"""`card import`, `card fetch` and `card export`."""

import contextlib
import dataclasses
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.card.find import Query, nothing_found
from fcbtool.cli.common import Format, FormatOption, JsonOption

if TYPE_CHECKING:
    from rich.progress import TaskID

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
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Import a card list from a file or an address.

    It may be CSV, TSV, XLSX or JSON with the columns below, of which only name and type must be there, or either of
    the lists that `card fetch` gets.

    \b
      name,type,world,attributes,level,power,atk,defense,text,number
      gauge,life,aliases
    """
    from fcbtool.catalog.importing.merging import import_list

    format = common.pick_format(format, as_json)
    catalog = common.open_catalog()
    with _progress_bar() as progress:
        report = import_list(
            catalog,
            source,
            sha256=sha256,
            update=update,
            skip_bad=skip_bad,
            dry_run=dry_run,
            encoding=encoding,
            timeout=timeout,
            progress=progress,
        )
    _print(report, format, verbose)


def fetch(
    name: Annotated[str, typer.Argument(metavar="LIST", help="official or community.")] = "official",
    list_them: Annotated[bool, typer.Option("--list", help="Show the public lists, and fetch nothing.")] = False,
    url: Annotated[str | None, typer.Option(help="A mirror to get it from; the checksum must still match.")] = None,
    sha256: Sha256 = None,
    dry_run: DryRun = False,
    timeout: Timeout = 20,
    verbose: Verbose = False,
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Download and import a public list of real cards."""
    from fcbtool.catalog.importing.download import public_list, public_lists

    format = common.pick_format(format, as_json)
    if list_them:
        known = [entry._asdict() for entry in public_lists().values()]
        if format is Format.table:  # unwrapped, so that an address can be copied
            print("\n\n".join("{name}: {about}\n{url}".format(**entry) for entry in known))
        else:
            common.emit(format, known, str, known)
        return
    from fcbtool.catalog.importing.merging import import_list

    wanted = public_list(name)
    catalog = common.open_catalog()
    with _progress_bar() as progress:
        checksum = sha256 or wanted.sha256
        report = import_list(
            catalog,
            url or wanted.url,
            sha256=checksum,
            skip_bad=True,
            dry_run=dry_run,
            timeout=timeout,
            progress=progress,
        )
    _print(report, format, verbose)


def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A .csv, .tsv, .json or .xlsx file, or - to print CSV.")],
    query: Query = None,
) -> None:
    """Write all cards, or those of a query, to a file that `card import` reads."""
    from fcbtool.catalog.export import export_bytes, kind_of
    from fcbtool.cli.card.views import count
    from fcbtool.files import write_atomically

    kind = kind_of(file)
    catalog = common.open_catalog()
    rows = catalog.search_rows(query or [])
    data = export_bytes([row.entry() for row in rows], kind)
    if not rows:
        common.note(nothing_found(catalog, query or []))
    if file == "-":
        sys.stdout.buffer.write(data)
    elif rows or not Path(file).exists():
        write_atomically(file, data)
        common.note(f"Wrote {count(len(rows), 'card')} to {file}.")
    else:
        common.note(f"{file} was left as it is.")


@contextlib.contextmanager
def _progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich.progress import Progress

    with Progress(console=common.console(stderr=True), transient=True) as bar:
        tasks: dict[str, TaskID] = {}

        def advance(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                for task in tasks.values():
                    bar.update(task, visible=False)
                tasks[stage] = bar.add_task(stage, total=total)
            bar.update(tasks[stage], completed=done)

        yield advance


def _print(report: "ImportReport", format: Format, verbose: bool) -> None:
    from fcbtool.cli.card.views import report_lines

    if format is Format.json:
        common.print_json(dataclasses.asdict(report))
    elif format is Format.csv:
        common.print_csv(map(dataclasses.asdict, report.notes), ("kind", "fault", "place", "card", "message"))
    else:
        print("\n".join(report_lines(report, common.console().width, verbose)))
