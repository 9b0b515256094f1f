"""`fcb tournament`."""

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


def tournament(
    decks: Annotated[
        list[str] | None,
        deck_argument("[DECK...]", "Files, folders of them or decks' names. By default the starter decks."),
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="Games for each pairing.")] = 200,
    *,
    lab: Annotated[Lab, "policy_a", "policy_b"],
    printer: Printer,
) -> None:
    """Play every deck against every other, and rank them."""
    from fcbtool.decks.files.shelf import expand
    from fcbtool.lab.experiments import tournament as round_robin
    from fcbtool.reports.tournament import tournament_page, tournament_rows

    policy = lab.policies[0]
    paths = expand(decks or starter_decks())
    playing, _, rule_set = lab.load(paths)
    with lab.running() as runner:
        result = round_robin.tournament(playing, games, seed=lab.seed, rules=rule_set, policy=policy, runner=runner)
    options = {"games": games, "seed": result.seed, "rules": rule_set.name, "policy": policy}
    page = tournament_page(result)
    with lab.reporting(page, result.partial, command_line("tournament", decks or [], options)):
        printer.show(page, result.as_json(), tournament_rows(result))
