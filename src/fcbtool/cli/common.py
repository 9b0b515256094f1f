"""What every command shares: the catalog, the output formats and the consoles."""

import enum
import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.errors import FcbError
from fcbtool.files import guard_cell

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from fcbtool.catalog.store import Catalog


class Format(enum.StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


FormatOption = Annotated[
    Format | None, typer.Option("--format", case_sensitive=False, help="How to print the result.", show_default=False)
]
JsonOption = Annotated[bool, typer.Option("--json", help="Short for --format json.")]


@dataclass
class Settings:
    """The options that stand before the command."""

    db: Path | None = None


settings = Settings()


def open_catalog() -> "Catalog":
    """The catalog that `--db` or FCB_DB picks, made on first use."""
    from fcbtool.catalog.store import Catalog

    return Catalog(settings.db, notify=note)


def complete_card_name(ctx: typer.Context, incomplete: str) -> list[str]:
    """For `autocompletion=`."""
    from fcbtool.catalog.completion import complete_name

    names = complete_name(ctx.find_root().params.get("db"), incomplete)
    # Shells drop what does not start with the letters as typed, and case never matters in a name.
    return [incomplete + name[len(incomplete) :] for name in names]


def pick_format(format: Format | None, as_json: bool, *, csv: bool = True) -> Format:
    """Call it before the work, so that a clash is refused at once. `csv` is whether the result is a table."""
    if as_json and format not in (None, Format.json):
        raise FcbError(f"--json and --format {format} disagree. Give only one of them.")
    if format is Format.csv and not csv:
        raise FcbError("This result is not a table, so it has no CSV. Use --format json.")
    return Format.json if as_json else format or Format.table


def console(*, stderr: bool = False) -> "Console":
    """Strings print as they are, never as markup or emoji codes: style with `rich.text.Text`."""
    from rich.console import Console

    class PipeConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return PipeConsole(stderr=stderr, markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """Without the control characters that would steer a terminal."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def note(message: str) -> None:
    """A line on standard error."""
    print(printable(message), file=sys.stderr)


def warn(message: str) -> None:
    note(f"Warning: {message}")


def print_json(value: object) -> None:
    _print_utf8(json.dumps(value, ensure_ascii=not _stdout_is_utf8(), indent=2) + "\n")


def print_csv(rows: Iterable[Mapping[str, object]], columns: Sequence[str] | None = None) -> None:
    """Lists are joined by ` / `, None is empty, and text that a spreadsheet would run is guarded."""
    import csv
    import io

    rows = list(rows)
    columns = columns or list(dict.fromkeys(key for row in rows for key in row))
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow([_cell(column) for column in columns])
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    _print_utf8(buffer.getvalue())


def emit(
    format: Format,
    data: object,
    view: "Callable[[], RenderableType]",
    rows: Iterable[Mapping[str, object]] | None = None,
    columns: Sequence[str] | None = None,
) -> None:
    """Print a result: `data` as JSON, `rows` as CSV, or what `view` returns."""
    if format is Format.json:
        print_json(data)
    elif format is Format.csv:
        pick_format(format, False, csv=rows is not None)
        print_csv(rows or (), columns)
    else:
        console().print(view())


def _cell(value: object) -> object:
    if isinstance(value, (list, tuple)):
        value = " / ".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    return guard_cell(value) if isinstance(value, str) else value


def _stdout_is_utf8() -> bool:
    return (sys.stdout.encoding or "utf-8").lower().replace("-", "") == "utf8"


def _print_utf8(text: str) -> None:
    """Data must not lose characters to a console's code page."""
    if _stdout_is_utf8() or sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="replace"))
