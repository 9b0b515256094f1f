"""`fcb replay`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.common import Format, PrinterWithoutCsv
from fcbtool.cli.deck.loading import starter_decks
from fcbtool.cli.match.sources import GameOption, OneGame, seeded, two_decks, warn_of_ignored
from fcbtool.cli.options import LangOption, deck_argument
from fcbtool.errors import FcbError
from fcbtool.language import tr

if TYPE_CHECKING:
    from fcbtool.lab.running.log import Event


def replay(
    sources: Annotated[
        list[str] | None,
        deck_argument(
            "[LOG | DECK_A DECK_B]",
            "A file from `simulate --log`, a saved game, or the two decks. By default two starter decks.",
        ),
    ] = None,
    game: GameOption = None,
    step: Annotated[bool, typer.Option("--step", help="Show the board after each move, and wait for Enter.")] = False,
    lang: LangOption = None,
    *,
    lab: Annotated[OneGame, "strict", "report", "workers", "scheduler"],
    printer: PrinterWithoutCsv,
) -> None:
    """Watch one game, from a log or from its decks, seed and number."""
    from fcbtool.reports.page import Page
    from fcbtool.watch import saves
    from fcbtool.watch.replays import read_game

    sources = sources or starter_decks()[:2]
    if step and (printer.format is Format.json or "-" in sources):
        raise FcbError(
            "--step reads Enter from standard input and prints the board, so it goes with neither - nor JSON."
        )
    if len(sources) == 1:
        lab.refuse_with_a_file()
        events = read_game(sources[0], game)
    else:
        source = seeded(two_decks(sources, "replay"), game, lab)
        warn_of_ignored(source.record.deal.decks)
        events = source.events
    if printer.format is Format.json:
        printer.show(Page(), events)
    else:
        show_game(events, step)
    if events[-1]["event"] != "end" and not saves.is_saved(events[0]):
        common.warn(tr("The log stops before this game ends."))


def show_game(events: "list[Event]", step: bool = False) -> None:
    from fcbtool.cli.match.screen import Screen
    from fcbtool.watch import saves
    from fcbtool.watch.story import Teller, deck_names, title

    screen, start = Screen(), events[0]
    names = deck_names(start)
    viewer = saves.viewer_of(events)
    screen.say(title(start, names), "bold")
    if saves.is_saved(start):
        screen.say(tr("Saved by {build}.", build=saves.build_of(start)))
    waits_for: tuple[str, ...] = ("action", "turn") if step else ()
    last = None
    for line in Teller(names, viewer).tell(events):
        if last is not None and last.kind not in ("note", "turn") and line.kind in ("turn", "end", *waits_for):
            screen.board((line.event if line.kind != "action" else last.event)["board"], names, viewer)
            if line.kind in waits_for:
                screen.say(tr("Enter: next move   t: next turn   a: all the rest   q: quit"), "dim")
                answer = "a" if (typed := screen.ask()) is None else typed.lower()[:1]
                if answer == "q":
                    return
                waits_for = () if answer == "a" else ("turn",) if answer == "t" else ("action", "turn")
        screen.tell(line)
        last = line
    if viewer is not None:
        screen.board(events[-1]["board"], names, viewer)
        screen.say(tr("The game was saved here."), "bold")
