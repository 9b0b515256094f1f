"""`fcb tournament`."""

import os
from collections.abc import Sequence
from typing import Annotated

import typer

from fcbtool.cli.common import (
    Printer,
)
from fcbtool.cli.deck.loading import (
    starter_decks,
)
from fcbtool.cli.lab_common import (
    Lab,
    command_line,
)
from fcbtool.cli.options import (
    deck_argument,
)
from fcbtool.errors import FcbError


def tournament(
    decks: Annotated[
        list[str] | None,
        deck_argument(
            "[DECK[=WEIGHT]...]",
            "Files, folders of them or decks' names. By default the starter decks. rival.txt=3 is three times as "
            "common in the field that you expect, and mine.txt=0 is not in it.",
        ),
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="Games for each pairing.")] = 200,
    *,
    lab: Annotated[Lab, "policy_a", "policy_b"],
    printer: Printer,
) -> None:
    """Play every deck against every other, and rank them.

    It also finds the mix of decks that none of them beats and, with weights, the best deck against that field.
    """
    from fcbtool.lab.experiments import tournament as round_robin
    from fcbtool.reports.tournament import tournament_page, tournament_rows

    policy = lab.policies[0]
    paths, weights = _entrants(decks or starter_decks())
    playing, _, rule_set = lab.load(paths)
    with lab.running() as runner:
        result = round_robin.tournament(
            playing, games, weights=weights, seed=lab.seed, rules=rule_set, policy=policy, runner=runner
        )
    options = {"games": games} | lab.repeating(result.seed, rule_set)
    page = tournament_page(result)
    with lab.reporting(page, result.partial, command_line("tournament", decks or [], options)):
        printer.show(page, result.as_json(), tournament_rows(result))


def _entrants(arguments: Sequence[str]) -> tuple[list[str], list[float] | None]:
    """Each deck's file and, if any argument has a weight, each one's weight.

    A deck that is named both with a weight and without, as by its folder, enters once.
    """
    from fcbtool.decks.files.shelf import expand
    from fcbtool.lab.experiments.field import split_weight

    def is_deck(argument: str) -> bool:
        try:
            return bool(expand([argument]))
        except FcbError:
            return False

    split = [(argument, *split_weight(argument, is_deck)) for argument in arguments]
    named = [(path, weight, deck != argument) for argument, deck, weight in split for path in expand([deck])]
    weighted = {os.path.realpath(path) for path, _, given in named if given}
    pairs = [(path, weight) for path, weight, given in named if given or os.path.realpath(path) not in weighted]
    return [path for path, _ in pairs], [weight for _, weight in pairs] if weighted else None
