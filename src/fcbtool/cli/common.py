"""What every command shares: the catalog, the output formats and the consoles."""

import contextlib
import enum
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool import language
from fcbtool.errors import FcbError
from fcbtool.files import guard_cell, printable_json
from fcbtool.files import printable as printable

if TYPE_CHECKING:
    from rich.console import Console

    from fcbtool.catalog.store import Catalog
    from fcbtool.cli.outputs import Output
    from fcbtool.reports.page import Page

Rows = Iterable[Mapping[str, object]]


class Format(enum.StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


JsonOption = Annotated[bool, typer.Option("--json", help="Short for --format json.")]


@dataclass
class Printer:
    """`--format` and `--json`, and the one way that a command prints its result."""

    format: Annotated[Format | None, typer.Option(case_sensitive=False, help="How to print the result.")] = None
    as_json: JsonOption = False

    def __post_init__(self) -> None:
        refuse_clash(self.format, self.as_json)
        self.format = Format.json if self.as_json else self.format or Format.table
        if self.format is not Format.table:
            language.use("en")  # programs read these

    def show(self, page: "Page", data: object, rows: Rows = (), columns: Sequence[str] | None = None) -> None:
        """Prints `page`, or `data` as JSON, or `rows` as CSV. An iterator is run only if it is printed."""
        if self.format is Format.json:
            data = list(data) if isinstance(data, Iterator) else data
            print_utf8(printable_json(json.dumps(data, ensure_ascii=not _stdout_is_utf8(), indent=2)) + "\n")
        elif self.format is Format.csv:
            _print_csv(rows, columns)
        if self.format is Format.table or page.caveats or page.decks:
            from fcbtool.cli import page_view

            page_view.print_page(page) if self.format is Format.table else page_view.print_caveats(page)

    def limit(self, asked: int | None, in_a_table: int) -> int | None:
        """How many rows `--limit` means; None is all."""
        return (in_a_table if asked is None and self.format is Format.table else asked) or None


class PrinterWithoutCsv(Printer):
    def __post_init__(self) -> None:
        super().__post_init__()
        if self.format is Format.csv:
            raise FcbError("This result is not a table, so it has no CSV. Use --format json.")


def refuse_clash(format: str | None, as_json: bool) -> None:
    if as_json and format not in (None, "json"):
        raise FcbError(f"--json and --format {format} disagree. Give only one of them.")


@dataclass
class Settings:
    """The options that stand before the command, the files that it has claimed, and what it must close."""

    db: Path | None = None
    outputs: "list[Output]" = field(default_factory=list)
    opened: contextlib.ExitStack = field(default_factory=contextlib.ExitStack)


settings = Settings()


def open_catalog() -> "Catalog":
    """The catalog that `--db` or FCB_DB picks, made on first use."""
    from fcbtool.catalog.store import Catalog

    return settings.opened.enter_context(Catalog(settings.db, notify=note))


def console(*, stderr: bool = False) -> "Console":
    """Strings print as they are, never as markup or emoji codes: style with `rich.text.Text`."""
    from rich.console import Console

    class PipeConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return PipeConsole(stderr=stderr, markup=False, emoji=False, highlight=False)


@contextlib.contextmanager
def progress() -> Iterator[Callable[[str, int, int | None], None]]:
    """A bar on standard error, if someone is watching. Call it with the stage, how much is done, and of how much."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True, refresh_per_second=5) as bar:

        def advance(stage: str, done: int, total: int | None) -> None:
            if total is None:  # `update` would keep the last stage's
                bar.tasks[0].total = None
            bar.update(task, description=stage, completed=done, total=total)

        task = bar.add_task("", total=None)
        yield advance


def note(message: str) -> None:
    """A line on standard error."""
    print(printable(message), file=sys.stderr)


def warn(message: str) -> None:
    note(f"Warning: {message}")


def _print_csv(rows: Rows, columns: Sequence[str] | None) -> None:
    """Lists are joined by ` / `, None is empty, and text that a spreadsheet would run is guarded."""
    import csv
    import io

    rows = list(rows)
    columns = columns or list(dict.fromkeys(key for row in rows for key in row))
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow([_cell(column) for column in columns])
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    print_utf8(printable(buffer.getvalue()))


def _cell(value: object) -> object:
    if isinstance(value, (list, tuple)):
        value = " / ".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    return guard_cell(value) if isinstance(value, str) else value


def _stdout_is_utf8() -> bool:
    return (sys.stdout.encoding or "utf-8").lower().replace("-", "") == "utf8"


def print_utf8(text: str) -> None:
    """Data must not lose characters to a console's code page."""
    if _stdout_is_utf8() or sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="replace"))
