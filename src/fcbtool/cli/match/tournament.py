"""`fcb tournament`."""

from typing import Annotated

import typer

from fcbtool.cli import lab_common as lab
from fcbtool.cli.common import FormatOption, JsonOption, pick_format
from fcbtool.cli.deck.loading import RulesOption, complete_deck, load_decks, starter_decks


def tournament(
    decks: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DECK...]",
            help="Files, folders of them or decks' names. By default the starter decks.",
            autocompletion=complete_deck,
        ),
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="Games for each pairing.")] = 200,
    seed: lab.SeedOption = None,
    rules: RulesOption = None,
    policy: lab.PolicyOption = "balanced",
    strict: lab.StrictOption = False,
    report: lab.ReportOption = None,
    workers: lab.WorkersOption = None,
    scheduler: lab.SchedulerOption = None,
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play every deck against every other, and rank them."""
    from fcbtool.decks.files.shelf import expand
    from fcbtool.lab.experiments import tournament as round_robin
    from fcbtool.lab.experiments.support import insist_on_full
    from fcbtool.reports.tournament import tournament_page, tournament_rows

    format = pick_format(format, as_json)
    policy = lab.sides(policy, None, None)[0]
    paths = expand(decks or starter_decks())
    lab.check_outputs({"--report": report}, paths)
    playing, _, rule_set = load_decks(paths, rules=rules)
    if strict:
        insist_on_full(playing)
    with lab.running(workers, scheduler) as runner:
        result = round_robin.tournament(playing, games, seed=seed, rules=rule_set, policy=policy, runner=runner)
    options = {"games": games, "seed": result.seed, "rules": rule_set.name, "policy": policy}
    lab.finish(
        format,
        tournament_page(result),
        result.as_json(),
        tournament_rows(result),
        report=report,
        command=lab.command_line("tournament", decks or [], options),
        partial=result.partial,
    )
