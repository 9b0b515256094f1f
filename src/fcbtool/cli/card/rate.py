"""`fcb card rate` and `fcb card balance`."""

from typing import Annotated

import typer

from fcbtool.cli.common import (
    Printer,
    open_catalog,
)
from fcbtool.cli.deck.loading import (
    load_decks,
)
from fcbtool.cli.lab_common import (
    AGAINST_HELP,
    AttemptsOption,
    Lab,
    MoreOpponentsArgument,
    against_options,
    command_line,
    opponents_of,
)
from fcbtool.cli.options import (
    card_argument,
    deck_option,
)
from fcbtool.errors import FcbError


def rate(
    name: Annotated[str, card_argument("NAME", "The card's name or number.")],
    more: MoreOpponentsArgument = None,
    deck: Annotated[
        list[str] | None,
        deck_option("--deck", "A deck to try it in; repeat it for more. By default three are generated."),
    ] = None,
    against: Annotated[
        list[str] | None,
        deck_option("--against", f"{AGAINST_HELP} By default the host decks without the card.", "DECK[=WEIGHT]"),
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
    attempts: AttemptsOption = None,
    *,
    lab: Lab,
    printer: Printer,
) -> None:
    """Measure how strong a card is.

    Its gain is a deck's win rate with it, less that with the deck's average card in its place.
    """
    from fcbtool.lab.experiments import rating
    from fcbtool.lab.experiments.support import insist_on_full
    from fcbtool.lab.experiments.varying import Variation
    from fcbtool.reports.rating import rating_page, rating_rows

    variation = None if vary is None else Variation.parse(vary)
    catalog = open_catalog()
    card = catalog.get(name)
    paths, weights = opponents_of(against, more, deck or [], [card]) if against or more else ([], [])
    hosts, opponents, rule_set = load_decks(deck or [], paths, lab.rules, catalog)
    if lab.strict:
        insist_on_full([*hosts, *opponents], [card])
    with lab.running() as runner:
        result = rating.rate(
            card, catalog.all(), games, hosts=hosts, opponents=opponents, copies=copies, peers=peers,
            vary=variation, attempts=attempts, weights=weights, seed=lab.seed, rules=rule_set, policies=lab.policies,
            runner=runner,
        )  # fmt: skip
    page = rating_page(result)
    options = {"deck": deck, "against": against_options(paths, weights), "vary": vary, "games": games, "copies": copies}
    options |= {"peers": peers, "attempts": attempts}
    command = command_line("card rate", [name], options | lab.repeating(result.seed, rule_set))
    with lab.reporting(page, result.partial, command):
        printer.show(page, result.as_json(), rating_rows(result))


def balance(
    query: Annotated[list[str], card_argument("QUERY...", "The set, as in source:mine or set:TD01.")],
    against: Annotated[
        list[str] | None,
        deck_option("--against", f"{AGAINST_HELP} By default decks built from the set.", "DECK[=WEIGHT]"),
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="The most games with each card, and as many without.")] = 3600,
    rate_only: Annotated[bool, typer.Option("--rate-only", help="Do not look for fair costs or stats.")] = False,
    *,
    lab: Lab,
    printer: Printer,
) -> None:
    """Rate every card of a set, in decks built from that set.

    For each card that is strong or weak, it looks for a cost or stat at which the card is fair.
    """
    from fcbtool.cli.card.find import nothing_found
    from fcbtool.lab.balancing.balance import balance as rate_all
    from fcbtool.lab.experiments.support import insist_on_full
    from fcbtool.reports.balance import balance_page, balance_rows

    catalog = open_catalog()
    cards = catalog.search(query)
    if not cards:
        raise FcbError(nothing_found(catalog, query))
    paths, weights = opponents_of(against, None, cards=cards) if against else ([], [])
    lab.default_to("balanced")  # it tries too many decks to practise each
    _, opponents, rule_set = load_decks([], paths, lab.rules, catalog)
    if lab.strict:
        insist_on_full(opponents, cards)
    with lab.running() as runner:
        result = rate_all(
            cards, catalog.all(), games, opponents=opponents, weights=weights, mend=not rate_only, seed=lab.seed,
            rules=rule_set, policies=lab.policies, runner=runner,
        )  # fmt: skip
    page = balance_page(result)
    options = {"against": against_options(paths, weights), "games": games, "rate-only": rate_only}
    command = command_line("card balance", query, options | lab.repeating(result.seed, rule_set))
    with lab.reporting(page, result.partial, command):
        printer.show(page, result.as_json(), balance_rows(result))
