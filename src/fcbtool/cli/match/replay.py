"""`fcb replay`."""

import contextlib
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.common import (
    Format,
    PrinterWithoutCsv,
)
from fcbtool.cli.deck.loading import (
    starter_decks,
)
from fcbtool.cli.lab_common import (
    Lab,
)
from fcbtool.cli.options import (
    deck_argument,
)
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.cards.card import Deck
    from fcbtool.lab.running.log import Event


def replay(
    sources: Annotated[
        list[str] | None,
        deck_argument(
            "[LOG | DECK_A DECK_B]", "A file from `simulate --log`, or the two decks. By default two starter decks."
        ),
    ] = None,
    game: Annotated[int | None, typer.Option(metavar="N", min=0, help="Which game; they count from 0.")] = None,
    step: Annotated[bool, typer.Option("--step", help="Show the board after each move, and wait for Enter.")] = False,
    *,
    lab: Annotated[Lab, "strict", "report", "workers", "scheduler"],
    printer: PrinterWithoutCsv,
) -> None:
    """Watch one game, from a log or from its decks, seed and number."""
    from fcbtool.lab.running.seeds import settle
    from fcbtool.reports.page import Page
    from fcbtool.watch.replays import play_again, read_game

    sources = sources or starter_decks()[:2]
    if step and (printer.format is Format.json or "-" in sources):
        raise FcbError(
            "--step reads Enter from standard input and prints the board, so it goes with neither - nor JSON."
        )
    if len(sources) == 1:
        if lab != Lab():
            raise FcbError("A log has its own seed, rules and policies. Leave those options out, or give two decks.")
        events = read_game(sources[0], game)
    else:
        decks, _, rule_set = lab.load(two_decks(sources, "replay"))
        warn_of_ignored(decks)
        with contextlib.redirect_stdout(sys.stderr):
            events = play_again(decks, rule_set, lab.policies, settle(lab.seed), game or 0)
    if printer.format is Format.json:
        printer.show(Page(), events)
    else:
        _show(events, step)
    if events[-1]["event"] != "end":
        common.warn("The log stops before this game ends.")


def two_decks(arguments: Sequence[str], command: str) -> list[str]:
    from fcbtool.decks.files.shelf import expand

    paths = expand(arguments)
    if len(paths) != 2:
        raise FcbError(f"{command} takes two decks, not {len(paths)}: fcb {command} DECK_A DECK_B")
    return paths


def warn_of_ignored(decks: "Sequence[Deck]") -> None:
    from fcbtool.cards.doubts import doubts_in
    from fcbtool.lab.experiments.support import ignored

    for ability in dict.fromkeys(ability for deck in decks for ability in ignored(deck)):
        what = "can only be charged, as the engine cannot play" if ability.blocks_play else "is played without"
        common.warn(f"{ability.card} {what}: {ability.text}")
    for name, doubt in doubts_in(decks).items():
        common.warn(f"{name}: {doubt}")


def _show(events: "list[Event]", step: bool) -> None:
    from rich.text import Text

    from fcbtool.cli.match.board_view import draw_board, print_line
    from fcbtool.watch.story import Teller, deck_names

    console, start = common.console(), events[0]
    names = deck_names(start)
    sides = [f"{n} played by {p}" if p else n for n, p in zip(names, start.get("policies") or ("", ""), strict=True)]
    origin = f" of seed {start['seed']}" if "seed" in start else ""
    under = f", under {start['rules']} rules" if "rules" in start else ""
    title = f"Game {start.get('number', start['game'])}{origin}{under}: {sides[0]}, against {sides[1]}."
    console.print(Text(common.printable(title), "bold"))
    waits_for: tuple[str, ...] = ("action", "turn") if step else ()
    last = None
    for line in Teller(names).tell(events):
        if last is not None and last.kind not in ("note", "turn") and line.kind in ("turn", "end", *waits_for):
            shown = line.event if line.kind != "action" else last.event
            console.print(draw_board(shown["board"], names, console.width))
            if line.kind in waits_for:
                answer = _wait()
                if answer == "q":
                    return
                waits_for = () if answer == "a" else ("turn",) if answer == "t" else ("action", "turn")
        print_line(console, line)
        last = line


def _wait() -> str:
    typed = ask("Enter: next move   t: next turn   a: all the rest   q: quit > ")
    return "a" if typed is None else typed.lower()[:1]


def ask(prompt: str) -> str | None:
    """A line that the person types, whatever its bytes; None at the end of input."""
    print(prompt, end="", flush=True)
    source = getattr(sys.stdin, "buffer", None)
    if source is not None:
        typed = source.readline().decode(sys.stdin.encoding or "utf-8", "replace")
    else:
        typed = sys.stdin.readline() if sys.stdin else ""
    if not typed or not sys.stdin.isatty():
        print()
    return typed.strip()[:200] if typed else None
