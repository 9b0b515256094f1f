"""`fcb card rate`."""

from typing import Annotated

import typer

from fcbtool.cli import lab_common as lab
from fcbtool.cli.common import FormatOption, JsonOption, complete_card_name, open_catalog, pick_format
from fcbtool.cli.deck.loading import RulesOption, complete_deck, load_decks


def rate(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The card's name or number.", autocompletion=complete_card_name)
    ],
    more: lab.MoreOpponentsArgument = None,
    deck: Annotated[
        list[str] | None,
        typer.Option(
            "--deck",
            metavar="DECK",
            help="A deck to try it in; repeat it for more. By default three are generated.",
            autocompletion=complete_deck,
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="DECK[=WEIGHT]",
            help="An opponent, or a folder of them; repeat it for more. By default the host decks without the card.",
            autocompletion=complete_deck,
        ),
    ] = None,
    vary: Annotated[
        str | None,
        typer.Option(
            metavar="STAT=VALUES", help="Also try other gauge, life, level, power, atk or defense: gauge=1,2,3"
        ),
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="Games with the card, and as many without.")] = 7200,
    copies: Annotated[
        int | None, typer.Option(metavar="N", help="By default as many as the deck holds, else 4 or the most allowed.")
    ] = None,
    peers: Annotated[int, typer.Option(metavar="N", help="The most cards of its kind to rank it against.")] = 24,
    seed: lab.SeedOption = None,
    rules: RulesOption = None,
    policy: lab.PolicyOption = "balanced",
    policy_a: lab.PolicyAOption = None,
    policy_b: lab.PolicyBOption = None,
    strict: lab.StrictOption = False,
    workers: lab.WorkersOption = None,
    scheduler: lab.SchedulerOption = None,
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure how strong a card is.

    Its gain is a deck's win rate with it, less that with the deck's average card in its place.
    """
    from fcbtool.lab.experiments import rating
    from fcbtool.lab.experiments.support import insist_on_full
    from fcbtool.lab.experiments.varying import Variation
    from fcbtool.reports.rating import rating_page, rating_rows

    format = pick_format(format, as_json)
    policies = lab.sides(policy, policy_a, policy_b)
    variation = None if vary is None else Variation.parse(vary)
    paths, weights = lab.opponents_of(against, more) if against or more else ([], [])
    catalog = open_catalog()
    card = catalog.get(name)
    hosts, opponents, rule_set = load_decks(deck or [], paths, rules, catalog)
    if strict:
        insist_on_full([*hosts, *opponents], [card])
    with lab.running(workers, scheduler) as runner:
        result = rating.rate(
            card, catalog.all(), games, hosts=hosts, opponents=opponents, copies=copies, peers=peers,
            vary=variation, weights=weights, seed=seed, rules=rule_set, policies=policies, runner=runner,
        )  # fmt: skip
    lab.finish(format, rating_page(result), result.as_json(), rating_rows(result), partial=result.partial)
