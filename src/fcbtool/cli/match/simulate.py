"""`fcb simulate`."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import outputs
from fcbtool.cli.common import (
    Printer,
)
from fcbtool.cli.deck.loading import (
    starter_decks,
)
from fcbtool.cli.lab_common import (
    AGAINST_HELP,
    Lab,
    command_line,
    opponent_files,
    short_name,
)
from fcbtool.cli.options import (
    deck_argument,
    deck_option,
)
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.lab.experiments.simulation import Match


def simulate(
    decks: Annotated[list[str] | None, deck_argument("[DECK_A [DECK_B]]")] = None,
    against: Annotated[
        list[str] | None, deck_option("--against", f"With one deck. {AGAINST_HELP} By default the starter decks.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Games against each opponent, by default 1,000.")
    ] = None,
    precision: Annotated[
        float | None,
        typer.Option(
            metavar="WIDTH", help="Play until the 95% interval is this narrow: 0.01 is one point from end to end."
        ),
    ] = None,
    cards: Annotated[
        bool, typer.Option("--cards", help="Also show what each card did, and what the lost games have in common.")
    ] = False,
    log: Annotated[Path | None, typer.Option(metavar="FILE", help="Write every event as JSON Lines.")] = None,
    *,
    lab: Lab,
    printer: Printer,
) -> None:
    """Play two decks against each other, or one against several.

    With no decks, it plays two starter decks. The decks take turns to go first. Ctrl-C prints the result so far.
    """
    from fcbtool.lab.experiments.simulation import Plan, matches_json, simulate_against
    from fcbtool.reports import simulation as pages

    paths, several = _paths(decks or [], against or [])
    own, opponents, rule_set = lab.load(paths[:1], paths[1:])
    playing = own + opponents
    logging = outputs.claim(log, outputs.LOG, "--log").streaming() if log else contextlib.nullcontext()
    with logging as file, lab.running() as runner:
        plan = Plan(games, lab.seed, rule_set, lab.policies, precision, cards, file.write if file else None)
        matches = simulate_against(playing[0], playing[1:], plan, runner)
    names = [short_name(path) for path in paths]
    shared = lab.repeating(matches[0].seed, rule_set)
    page = pages.matches_page(matches) if several else pages.match_page(matches[0])
    page.commands = _replays(matches, names, shared)
    options = {"against": names[1:] if several else None, "games": games, "precision": precision, "cards": cards}
    command = command_line("simulate", names[:1] if several else names, options | shared)
    data = matches_json(matches) if several else matches[0].as_json()
    with lab.reporting(page, any(match.partial for match in matches), command):
        printer.show(page, data, pages.match_rows(matches))


def _paths(decks: Sequence[str], against: Sequence[str]) -> tuple[list[str], bool]:
    """The files of deck A and its opponents, and whether the result is a list."""
    from fcbtool.decks.files.shelf import expand

    own = expand(decks[:1] if against else decks)  # the others came after --against, as from decks/*.txt
    if len(own) > 2:
        raise FcbError(
            f"simulate takes one or two decks, not {len(own)}. Put --against before each opponent, or use "
            "`fcb tournament`."
        )
    if against and len(own) != 1:
        raise FcbError("--against needs exactly one deck of your own: fcb simulate DECK --against A --against B")
    if len(own) == 1:
        others = [*against, *decks[1:]] or starter_decks()
        return own + [path for other in others for path in opponent_files(other, own)], True
    return own or starter_decks()[:2], False


def _replays(matches: "Sequence[Match]", names: list[str], options: dict[str, object]) -> list[tuple[str, str]]:
    def command(index: int, number: int) -> str:
        return command_line("replay", [names[0], names[index + 1]], {"game": number} | options)

    commands = [("Watch a game", command(0, 0))] if matches[0].games else []
    for index, match in enumerate(matches):
        commands += [
            ("Watch an unfinished game", command(index, number)) for number in match.tally.unfinished_games[:3]
        ]
    return commands
