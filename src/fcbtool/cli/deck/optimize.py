"""`fcb deck optimize`."""

from pathlib import Path
from typing import Annotated

import typer

from fcbtool.cli import outputs
from fcbtool.cli.common import (
    Printer,
    open_catalog,
    warn,
)
from fcbtool.cli.deck.loading import (
    lookup_in,
    read_lists,
    refuse_illegal,
)
from fcbtool.cli.deck.opponents import tell_of_starters
from fcbtool.cli.deck.pools import LimitsOption, PoolOption, read_limits, read_pool, within_era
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
    DeckArgument,
    card_option,
)


def optimize(
    deck: DeckArgument,
    more: MoreOpponentsArgument = None,
    against: WeightedAgainstOption = None,
    pool: PoolOption = None,
    era: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Add no card newer than first, hundred, triple-d, x or ace; or all. With no --pool, by default the "
            "deck's own era.",
        ),
    ] = None,
    limits: LimitsOption = None,
    seconds: Annotated[float | None, typer.Option(metavar="N", help="How long to search, by default 60.")] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Games to play, in place of --seconds; a seed then repeats the run.")
    ] = None,
    keep: Annotated[list[str] | None, card_option("--keep", "Cut no copy of it; repeat it for more.")] = None,
    max_changes: Annotated[int | None, typer.Option(metavar="N", help="Replace at most this many cards.")] = None,
    cut_partial: Annotated[
        bool, typer.Option("--cut-partial", help="Allow cutting cards that the engine plays only in part.")
    ] = False,
    attempts: AttemptsOption = None,
    second_opinion: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Games of each deck under search, after expert's. By default up to 400; 0 is none."
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the resulting deck here.")
    ] = None,
    *,
    lab: Lab,
    printer: Printer,
) -> None:
    """Search for swaps that make a deck win more.

    The gain is measured on fresh games, and if it is within noise the deck stays as it is. Under expert, that check and
    the first practice come on top of --seconds. DECK itself is never changed. Ctrl-C keeps the best deck so far.
    """
    from fcbtool.decks.choosing import choose_card
    from fcbtool.decks.files.editing import held_cards
    from fcbtool.decks.files.shelf import choose_rules, locate
    from fcbtool.decks.validation.report import validate
    from fcbtool.lab.experiments.support import insist_on_full
    from fcbtool.lab.optimizing import deckfiles, optimizer
    from fcbtool.lab.optimizing.swaps import Limits
    from fcbtool.lab.running.interrupts import uninterrupted
    from fcbtool.reports.page import Words
    from fcbtool.reports.versions import optimized_page, optimized_rows

    paths, weights = opponents_of(against, more, [locate(deck)])
    inputs = [locate(deck), *paths]
    saved = output and outputs.claim_deck(output, "--output")
    catalog = open_catalog()
    lookup = lookup_in(catalog)
    lists = read_lists(inputs, lookup)
    rule_set = choose_rules(lab.rules, lists)
    restricted = read_limits(limits, lookup)
    reports = [validate(lists[0], rule_set, lookup, restricted=restricted)]
    reports += [validate(listed, rule_set, lookup) for listed in lists[1:]]
    refuse_illegal(reports, catalog)
    for problem in (problem for problem in reports[0].problems if problem.code != "unsupported-text"):
        warn(problem.message)
    own, *opponents = [checked.playable() for checked in reports]
    tell_of_starters([own], paths)
    if lab.strict:
        insist_on_full([own, *opponents])
    kept = [choose_card(name, held_cards(lists[0]), "card of this deck") for name in keep or ()]
    sideboard = [entry.card for entry in lists[0].section("sideboard") for _ in range(entry.count) if entry.card]
    at_hand = read_pool(pool, catalog)
    cards, newest = within_era(at_hand.cards, era or ("all" if pool else None), own)
    allowed = Limits(cards, at_hand.copies, kept, max_changes, cut_partial, sideboard, restricted)
    with lab.running() as runner:
        result = optimizer.optimize(
            own, opponents, allowed, seconds=seconds, games=games, weights=weights, seed=lab.seed, rules=rule_set,
            policies=lab.policies, attempts=attempts, second_opinion=second_opinion, runner=runner,
        )  # fmt: skip
    page = optimized_page(result)
    if newest:
        whose = "" if era else ", the deck's own. --era all allows every card"
        page.blocks.append(Words(f"The pool has no card newer than the era {newest}{whose}.", "faint"))
    if games is None:
        page.extras.append(Words("This search ran by the clock, so a repeat may end with another deck.", "faint"))
    try:
        if saved:
            with uninterrupted():
                draft = deckfiles.edited(lists[0], result.original, result.deck, lookup)
                saved.write(draft.text_for(saved.path))
        elif result.changes:
            page.blocks.append(Words("Nothing was saved. --output FILE writes the new deck.", "faint"))
    finally:  # a full disk must not cost the search
        options: dict[str, object] = {"against": against_options(paths, weights), "pool": pool, "games": games}
        options |= {"seconds": seconds, "keep": keep, "max-changes": max_changes, "cut-partial": cut_partial}
        options |= {"limits": limits, "era": era, "attempts": attempts, "second-opinion": second_opinion}
        command = command_line("deck optimize", [deck], options | lab.repeating(result.seed, rule_set))
        data = result.as_json() | {"era": newest, "output": saved and str(saved.path)}
        columns = ["card", "place", "before", "after", "change", "gain", "interval_low", "interval_high"]
        with lab.reporting(page, result.partial, command):
            printer.show(page, data, optimized_rows(result), columns)
