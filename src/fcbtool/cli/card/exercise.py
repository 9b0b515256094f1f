"""`fcb card exercise`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.common import (
    Printer,
)
from fcbtool.cli.options import (
    QueryArgument,
    RulesOption,
)
from fcbtool.errors import CheckFailed

if TYPE_CHECKING:
    from fcbtool.lab.exercise.games import Exercised
    from fcbtool.reports.page import Page


def exercise(
    query: QueryArgument = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="The most games for each card.")] = 120,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Another seed tries other decks and games.")] = 1,
    rules: RulesOption = None,
    *,
    printer: Printer,
) -> None:
    """Play games around each card, and report crashes, loops and abilities that never fired."""
    from fcbtool.decks.files.shelf import choose_rules
    from fcbtool.lab.exercise.games import Exerciser

    rule_set = choose_rules(rules)
    catalog = common.open_catalog()
    found = catalog.search(query or [])
    cards = [card for card in found if card.support == "full"]
    exerciser = Exerciser(catalog.all(), rule_set, seed, games)
    results: list[Exercised] = []
    with common.progress() as advance:
        for card in cards:
            advance("Cards", len(results), len(cards))
            results.append(exerciser.exercise(card))
    abilities = sum(result.abilities for result in results)
    totals = {
        "cards": len(results),
        "partial": len(found) - len(cards),
        "games": sum(result.games for result in results),
        "abilities": abilities,
        "fired": abilities - sum(len(result.never_fired) for result in results),
        "staged": sum(len(result.staged) for result in results),
        "crashes": sum(len(result.crashes) for result in results),
        "loops": sum(len(result.loops) for result in results),
    }
    rows = [row for result in results for row in _problems(result)]
    data = {**totals, "seed": seed, "rules": rule_set.name, "problems": rows}
    printer.show(_page(totals, rows, rule_set.name), data, rows, ["card", "problem", "detail"])
    if totals["crashes"]:
        raise CheckFailed("The engine crashed on some cards. That is a fault in fcb, not in the cards.")


def _problems(result: "Exercised") -> list[dict[str, str]]:
    found = [("crash", crash) for crash in result.crashes]
    found += [("loop", f"game {number} did not end") for number in result.loops]
    if result.skipped:
        found.append(("no deck", result.skipped))
    if result.games:
        found += [("never fired", text) for text in result.never_fired]
    return [{"card": result.card.name, "problem": problem, "detail": detail} for problem, detail in found]


def _page(totals: dict[str, int], rows: list[dict[str, str]], rules: str) -> "Page":
    from fcbtool.reports.page import Page, Table, Words

    table = Table("", ["Card", "Problem", "Detail"], [list(row.values()) for row in rows], left=(0, 1, 2))
    share = f" ({totals['fired'] / totals['abilities']:.1%})" if totals["abilities"] else ""
    lines = [
        f"Cards: {totals['cards']:,}. Games under {rules}: {totals['games']:,}. "
        f"Crashes: {totals['crashes']}. Loops: {totals['loops']}.",
        f"Abilities that fired: {totals['fired']:,} of {totals['abilities']:,}{share}.",
    ]
    if totals["staged"]:
        lines.append(f"Of those, {totals['staged']:,} first did so in a position that was laid out for them.")
    if totals["partial"]:
        lines.append(f"Partial cards left out: {totals['partial']:,}. `fcb card coverage` says why.")
    return Page(blocks=[table, Words("\n".join(lines))])
