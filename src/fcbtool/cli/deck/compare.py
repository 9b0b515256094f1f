"""`fcb deck compare`."""

from typing import Annotated

import typer

from fcbtool.cli import lab_common as lab
from fcbtool.cli.common import FormatOption, JsonOption, pick_format
from fcbtool.cli.deck.loading import DECK_HELP, RulesOption, complete_deck, load_decks


def compare(
    deck_a: Annotated[str, typer.Argument(metavar="A", help=DECK_HELP, autocompletion=complete_deck)],
    deck_b: Annotated[str, typer.Argument(metavar="B", help="The other version.", autocompletion=complete_deck)],
    more: lab.MoreOpponentsArgument = None,
    against: lab.WeightedAgainstOption = None,
    games: Annotated[int, typer.Option(metavar="N", help="The most games that each version plays.")] = 20_000,
    margin: Annotated[
        float, typer.Option(metavar="SHARE", help="Stop, undecided, once the difference is known to be this small.")
    ] = 0.005,
    align: Annotated[bool, typer.Option(help="Give both versions the same shuffles, which saves games.")] = True,
    seed: lab.SeedOption = None,
    rules: RulesOption = None,
    policy: lab.PolicyOption = "balanced",
    policy_a: lab.PolicyAOption = None,
    policy_b: lab.PolicyBOption = None,
    strict: lab.StrictOption = False,
    report: lab.ReportOption = None,
    workers: lab.WorkersOption = None,
    scheduler: lab.SchedulerOption = None,
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find out which of two decks does better.

    Both play the same games against the opponents, and only until the answer is known.
    """
    from fcbtool.decks.files.shelf import locate
    from fcbtool.lab.experiments import comparison
    from fcbtool.lab.experiments.support import insist_on_full
    from fcbtool.reports.versions import comparison_page, comparison_rows

    format = pick_format(format, as_json)
    policies = lab.sides(policy, policy_a, policy_b)
    own = [locate(deck_a), locate(deck_b)]
    paths, weights = lab.opponents_of(against, more)
    lab.check_outputs({"--report": report}, own + paths)
    (a, b), opponents, rule_set = load_decks(own, paths, rules)
    if strict:
        insist_on_full([a, b, *opponents])
    with lab.running(workers, scheduler) as runner:
        result = comparison.compare(
            a, b, opponents, games, weights=weights, seed=seed, rules=rule_set, policies=policies, align=align,
            margin=margin, runner=runner,
        )  # fmt: skip
    options: dict[str, object] = {"against": lab.against_options(paths, weights), "games": games, "margin": margin}
    options |= {"no-align": not align, "seed": result.seed, "rules": rule_set.name} | lab.policy_options(policies)
    lab.finish(
        format,
        comparison_page(result),
        result.as_json(),
        comparison_rows(result),
        report=report,
        command=lab.command_line("deck compare", [deck_a, deck_b], options),
        partial=result.partial,
    )
