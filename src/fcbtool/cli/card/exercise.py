"""`fcb card exercise`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.common import FormatOption, JsonOption
from fcbtool.errors import CheckFailed

if TYPE_CHECKING:
    from rich.console import RenderableType

    from fcbtool.lab.exercise.games import Exercised


def exercise(
    query: Annotated[list[str] | None, typer.Argument(help="Which cards. By default all.", show_default=False)] = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="The most games for each card.")] = 120,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Another seed tries other decks and games.")] = 1,
    rules: Annotated[str | None, typer.Option(metavar="NAME", help="The rule set.")] = None,
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play games around each card, and report crashes, loops and abilities that never fired."""
    from rich.progress import track

    from fcbtool.decks.files.shelf import choose_rules
    from fcbtool.lab.exercise.games import Exerciser

    chosen = common.pick_format(format, as_json)
    rule_set = choose_rules(rules)
    catalog = common.open_catalog()
    found = catalog.search(query or [])
    cards = [card for card in found if card.support == "full"]
    exerciser = Exerciser(catalog.all(), rule_set, seed, games)
    errors = common.console(stderr=True)
    bar = track(cards, "", console=errors, transient=True, disable=not errors.is_terminal)
    results = [exerciser.exercise(card) for card in bar]
    abilities = sum(result.abilities for result in results)
    totals = {
        "cards": len(results),
        "partial": len(found) - len(cards),
        "games": sum(result.games for result in results),
        "abilities": abilities,
        "fired": abilities - sum(len(result.never_fired) for result in results),
        "crashes": sum(len(result.crashes) for result in results),
        "loops": sum(len(result.loops) for result in results),
    }
    rows = [row for result in results for row in _problems(result)]
    data = {**totals, "seed": seed, "rules": rule_set.name, "problems": rows}
    common.emit(chosen, data, lambda: _view(totals, rows, rule_set.name), rows, ["card", "problem", "detail"])
    if totals["crashes"]:
        raise CheckFailed("The engine crashed on some cards. That is a fault in fcb, not in the cards.")


def _problems(result: "Exercised") -> list[dict[str, str]]:
    found = [("crash", crash) for crash in result.crashes]
    found += [("loop", f"game {number} did not end") for number in result.loops]
    if result.skipped:
        found.append(("no deck", result.skipped))
    else:
        found += [("never fired", text) for text in result.never_fired]
    return [{"card": result.card.name, "problem": problem, "detail": detail} for problem, detail in found]


def _view(totals: dict[str, int], rows: list[dict[str, str]], rules: str) -> "RenderableType":
    from rich import box
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    table = Table("Card", "Problem", "Detail", box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(Text(cell) for cell in row.values()))
    share = f" ({totals['fired'] / totals['abilities']:.1%})" if totals["abilities"] else ""
    lines = [
        f"Cards: {totals['cards']:,}. Games under {rules}: {totals['games']:,}. "
        f"Crashes: {totals['crashes']}. Loops: {totals['loops']}.",
        f"Abilities that fired: {totals['fired']:,} of {totals['abilities']:,}{share}.",
    ]
    if totals["partial"]:
        lines.append(f"Partial cards left out: {totals['partial']:,}. `fcb card coverage` says why.")
    return Group(*([table] if rows else []), Text("\n".join(lines)))
