"""`fcb deck compare`."""

from typing import Annotated

import typer

from fcbtool.cli.common import (
    Printer,
)
from fcbtool.cli.lab_common import (
    AttemptsOption,
    Lab,
    MoreOpponentsArgument,
    WeightedAgainstOption,
    against_options,
    command_line,
    opponents_of,
)
from fcbtool.cli.options import (
    deck_argument,
)


def compare(
    deck_a: Annotated[str, deck_argument("A")],
    deck_b: Annotated[str, deck_argument("B", "The other version.")],
    more: MoreOpponentsArgument = None,
    against: WeightedAgainstOption = None,
    games: Annotated[int, typer.Option(metavar="N", help="The most games that each version plays.")] = 20_000,
    margin: Annotated[
        float, typer.Option(metavar="SHARE", help="Stop, undecided, once the difference is known to be this small.")
    ] = 0.005,
    align: Annotated[bool, typer.Option(help="Give both versions the same shuffles, which saves games.")] = True,
    attempts: AttemptsOption = None,
    *,
    lab: Lab,
    printer: Printer,
) -> None:
    """Find out which of two decks does better.

    Both play the same games against the opponents, and only until the answer is known.
    """
    from fcbtool.decks.files.shelf import locate
    from fcbtool.lab.experiments import comparison
    from fcbtool.reports.versions import comparison_page, comparison_rows

    own = [locate(deck_a), locate(deck_b)]
    paths, weights = opponents_of(against, more, own)
    (a, b), opponents, rule_set = lab.load(own, paths)
    with lab.running() as runner:
        result = comparison.compare(
            a, b, opponents, games, weights=weights, seed=lab.seed, rules=rule_set, policies=lab.policies, align=align,
            margin=margin, attempts=attempts, runner=runner,
        )  # fmt: skip
    options: dict[str, object] = {"against": against_options(paths, weights), "games": games, "margin": margin}
    options |= {"no-align": not align, "attempts": attempts} | lab.repeating(result.seed, rule_set)
    page = comparison_page(result)
    with lab.reporting(page, result.partial, command_line("deck compare", [deck_a, deck_b], options)):
        printer.show(page, result.as_json(), comparison_rows(result))
