"""What the commands that play many games share: their options, the progress bar, and printing a result."""

import contextlib
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.common import Format
from fcbtool.cli.deck.loading import complete_deck
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.lab.running.runner import Runner
    from fcbtool.reports.page import Page

POLICY_HELP = "passive, random, aggro, control, greedy, balanced, search, or your own module:Class."


def _complete_policy(incomplete: str) -> list[str]:
    from fcbtool.policies.registry import POLICY_NAMES

    return [name for name in POLICY_NAMES if name.startswith(incomplete)]


SeedOption = Annotated[
    int | None, typer.Option(metavar="N", help="Makes the run repeatable. By default a new one, which is printed.")
]
WorkersOption = Annotated[
    int | None,
    typer.Option(metavar="N", help="Processes to play in. By default every core, if the run is long enough."),
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster that has this scheduler.")
]
PolicyOption = Annotated[
    str,
    typer.Option(metavar="NAME", help=f"Who plays both sides: {POLICY_HELP}", autocompletion=_complete_policy),
]
PolicyAOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Who plays your side, if not --policy.", autocompletion=_complete_policy),
]
PolicyBOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Who plays the opponent, if not --policy.", autocompletion=_complete_policy),
]
StrictOption = Annotated[bool, typer.Option("--strict", help="Refuse to play if any ability is not understood.")]
ReportOption = Annotated[Path | None, typer.Option(metavar="FILE.html", help="Also write the result as one web page.")]
WeightedAgainstOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="DECK[=WEIGHT]",
        help="An opponent, or a folder of them; repeat it for more. rival.txt=2 is met twice as often. By default the "
        "starter decks.",
        autocompletion=complete_deck,
    ),
]
# So that `--against decks/*.txt` works.
MoreOpponentsArgument = Annotated[
    list[str] | None, typer.Argument(metavar="OPPONENT", help="More opponents, after --against.")
]


def sides(policy: str, policy_a: str | None, policy_b: str | None) -> tuple[str, str]:
    from fcbtool.lab.experiments.simulation import policy_names

    with contextlib.redirect_stdout(sys.stderr):
        return policy_names([policy if side is None else side for side in (policy_a, policy_b)])


def policy_options(policies: Sequence[str]) -> dict[str, object]:
    return {
        option: None if name == "balanced" else name
        for option, name in zip(("policy-a", "policy-b"), policies, strict=True)
    }


def opponents_of(against: Sequence[str] | None, more: Sequence[str] | None) -> tuple[list[str], list[float]]:
    """A file for each opponent, by default the starters, and its weight."""
    from fcbtool.cli.deck.loading import starter_decks
    from fcbtool.decks.files.shelf import expand
    from fcbtool.lab.experiments.field import split_weight

    if more and not against:
        raise FcbError(f"{more[0]} is one argument too many. Quote a name with spaces, or put --against before it.")
    arguments = [*against, *(more or ())] if against else starter_decks()
    weighted = [split_weight(argument, os.path.exists) for argument in arguments]
    pairs = [(path, weight) for argument, weight in weighted for path in expand([argument])]
    return [path for path, _ in pairs], [weight for _, weight in pairs]


def against_options(paths: Sequence[str], weights: Sequence[float]) -> list[str]:
    names = map(short_name, paths)
    return [name if weight == 1 else f"{name}={weight!r}" for name, weight in zip(names, weights, strict=True)]


def check_outputs(outputs: Mapping[str, Path | None], inputs: Iterable[str]) -> None:
    """Before the games, so that a long run is not lost to a bad path and no input is written over."""
    from fcbtool.catalog.storage.database import catalog_path

    taken = {str(path): "is one of this command's inputs" for path in inputs}
    taken[str(catalog_path(common.settings.db))] = "is the catalog"
    for option, path in outputs.items():
        if path is None:
            continue
        clash = next((what for other, what in taken.items() if _same_file(path, other)), None)
        if str(path) == "-":
            clash = "would mix with the result on standard output"
        elif path.is_dir():
            clash = "is a folder"
        elif not path.parent.is_dir():
            clash = "is in a folder that does not exist"
        elif not os.access(path if path.exists() else path.parent, os.W_OK):
            clash = "cannot be written"
        if clash:
            raise FcbError(f"{option} {path} {clash}. Name another file.")
        taken[str(path)] = f"is also {option}"


def _same_file(path: Path, other: str) -> bool:
    if path.exists() and os.path.exists(other):
        return path.is_file() and path.samefile(other)
    return os.path.realpath(path) == os.path.realpath(other)


@contextlib.contextmanager
def running(workers: int | None, scheduler: str | None) -> "Iterator[Runner]":
    """A runner, with a progress bar if someone is watching. What a user's policy prints goes to standard error."""
    from fcbtool.lab.running.runner import Runner

    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        show = None
        if (errors := common.console(stderr=True)).is_terminal:
            from rich import progress

            bar = progress.Progress(
                progress.BarColumn(),
                progress.TextColumn("{task.completed:,.0f} games"),
                progress.TimeRemainingColumn(),
                console=errors,
                transient=True,
                refresh_per_second=5,
            )
            task = stack.enter_context(bar).add_task("", total=None)

            def show(played: int, expected: int | None) -> None:
                bar.update(task, completed=played, total=expected)

        yield stack.enter_context(Runner(workers, scheduler, show))


def command_line(words: str, arguments: Sequence[str], options: Mapping[str, object]) -> str:
    """To be pasted into a shell. Options that are None or False are left out, and a list repeats its option."""
    import shlex
    import subprocess

    db = common.settings.db
    parts = ["fcb", *(["--db", str(db)] if db and db != Path(os.environ.get("FCB_DB", "")) else []), *words.split()]
    parts += [f"./{argument}" if argument.startswith("-") and argument != "-" else argument for argument in arguments]
    for option, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None and value is not False:
                parts += [f"--{option}"] if value is True else [f"--{option}", str(value)]
    return subprocess.list2cmdline(parts) if sys.platform == "win32" else shlex.join(parts)


def short_name(path: str) -> str:
    """A DECK argument for this file: a starter or one of the user's decks goes by its name."""
    from fcbtool.decks.files import shelf

    stem = Path(path).stem
    if Path(path) in shelf.user_files() + shelf.starter_files() and not os.path.exists(stem):
        with contextlib.suppress(FcbError):
            if shelf.locate(stem) == path:
                return stem
    return path


def finish(
    format: Format,
    page: "Page",
    data: object,
    rows: Iterable[Mapping[str, object]],
    *,
    partial: bool,
    columns: Sequence[str] | None = None,
    report: Path | None = None,
    command: str = "",
) -> None:
    """Prints the result and writes its report. A run that Ctrl-C stopped still exits as one."""
    from fcbtool.cli import page_view

    try:
        if format is Format.table:
            page_view.print_page(page)
        else:
            common.print_json(data) if format is Format.json else common.print_csv(rows, columns)
            page_view.print_caveats(page, common.console(stderr=True))
    finally:  # a closed pipe must not cost the report
        if report is not None:
            from fcbtool.files import write_atomically
            from fcbtool.reports.html import render

            write_atomically(report, render(page, command).encode(errors="replace"))
            common.note(f"Wrote {report}.")
    if partial:
        raise typer.Exit(130)
