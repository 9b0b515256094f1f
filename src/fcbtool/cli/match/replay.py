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
    LangOption,
    deck_argument,
)
from fcbtool.errors import FcbError
from fcbtool.language import tr

if TYPE_CHECKING:
    from fcbtool.cards.card import Deck
    from fcbtool.lab.running.log import Event


def replay(
    sources: Annotated[
        list[str] | None,
        deck_argument(
            "[LOG | DECK_A DECK_B]",
            "A file from `simulate --log`, a saved game, or the two decks. By default two starter decks.",
        ),
    ] = None,
    game: Annotated[int | None, typer.Option(metavar="N", min=0, help="Which game; they count from 0.")] = None,
    step: Annotated[bool, typer.Option("--step", help="Show the board after each move, and wait for Enter.")] = False,
    lang: LangOption = None,
    *,
    lab: Annotated[Lab, "strict", "report", "workers", "scheduler"],
    printer: PrinterWithoutCsv,
) -> None:
    """Watch one game, from a log or from its decks, seed and number."""
    from fcbtool.lab.running.seeds import settle
    from fcbtool.reports.page import Page
    from fcbtool.watch import saves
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
        show_game(events, step)
    if events[-1]["event"] != "end" and not saves.is_saved(events[0]):
        common.warn(tr("The log stops before this game ends."))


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
        blocked = tr("{card} can only be charged, as the engine cannot play: {text}")
        words = blocked if ability.blocks_play else tr("{card} is played without: {text}")
        common.warn(words.format(card=ability.card, text=ability.text))
    for name, doubt in doubts_in(decks).items():
        common.warn(f"{name}: {doubt}")


def show_game(events: "list[Event]", step: bool = False) -> None:
    """Both hands are open, except in a saved game that may yet go on."""
    from fcbtool.cli.match.screen import Screen
    from fcbtool.watch import saves
    from fcbtool.watch.boards import ONLOOKER
    from fcbtool.watch.story import Teller, deck_names

    screen, start = Screen(), events[0]
    names = deck_names(start)
    paused = saves.is_saved(start) and events[-1]["event"] != "end"
    viewer = (0 if saves.policy_of(start) else ONLOOKER) if paused else None
    screen.say(_title(start, names), "bold")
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
    if paused:
        screen.board(events[-1]["board"], names, viewer)
        screen.say(tr("The game was saved here."), "bold")


def _title(start: "Event", names: Sequence[str]) -> str:
    policies = zip(names, start.get("policies") or ("", ""), strict=True)
    a, b = (tr("{deck} played by {policy}", deck=name, policy=policy) if policy else name for name, policy in policies)
    game = tr("Game {number}", number=start.get("number", start["game"]))
    if "seed" in start:
        game = tr("{game} of seed {seed}", game=game, seed=start["seed"])
    if "rules" in start:
        game = tr("{game}, under {rules} rules", game=game, rules=start["rules"])
    return tr("{game}: {a}, against {b}.", game=game, a=a, b=b)
