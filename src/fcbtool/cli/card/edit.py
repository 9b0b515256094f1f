"""`card add`, `card edit` and `card remove`."""

import dataclasses
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.common import Format, FormatOption, JsonOption, complete_card_name
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.catalog.editing import Edited

_TYPES = "Flag, Monster, Spell, Item, Impact or Impact Monster."
Worlds = Annotated[list[str] | None, typer.Option("--world", metavar="VALUE", help="May be repeated.")]
Attributes = Annotated[
    list[str] | None, typer.Option("--attribute", "--attributes", metavar="VALUE", help="May be repeated.")
]
Level = Annotated[
    str | None, typer.Option("--level", "--size", metavar="N", help="A monster's level, normally 0 to 3.")
]
Power = Annotated[str | None, typer.Option("--power", metavar="N", help="What its attack compares with DEF.")]
Atk = Annotated[str | None, typer.Option("--atk", "--critical", metavar="N", help="The damage that it deals.")]
Defense = Annotated[str | None, typer.Option("--defense", "--def", metavar="N", help="The power that destroys it.")]
Gauge = Annotated[str | None, typer.Option("--gauge", metavar="N", help="Its cost in gauge.")]
Life = Annotated[str | None, typer.Option("--life", metavar="N", help="Its cost in life.")]
Texts = Annotated[
    list[str] | None, typer.Option("--text", metavar="VALUE", help="An ability, as on English cards. May be repeated.")
]
Numbers = Annotated[list[str] | None, typer.Option("--number", metavar="VALUE", help="A card number. May be repeated.")]
Aliases = Annotated[
    list[str] | None, typer.Option("--alias", "--aliases", metavar="VALUE", help="Another name. May be repeated.")
]


def add(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new card's name.")],
    type: Annotated[str, typer.Option("--type", help=_TYPES)],
    world: Worlds = None,
    attributes: Attributes = None,
    level: Level = None,
    power: Power = None,
    atk: Atk = None,
    defense: Defense = None,
    gauge: Gauge = None,
    life: Life = None,
    text: Texts = None,
    number: Numbers = None,
    aliases: Aliases = None,
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add a card of your own, and see how the engine reads it."""
    given = _cells(locals())
    from fcbtool.catalog.editing import add_card

    format = common.pick_format(format, as_json, csv=False)
    _print(add_card(common.open_catalog(), given), format, "Added")


def edit(
    card: Annotated[str, typer.Argument(metavar="NAME", help="A name or number.", autocompletion=complete_card_name)],
    name: Annotated[str | None, typer.Option("--name", help="A new name.")] = None,
    type: Annotated[str | None, typer.Option("--type", help=_TYPES)] = None,
    world: Worlds = None,
    attributes: Attributes = None,
    level: Level = None,
    power: Power = None,
    atk: Atk = None,
    defense: Defense = None,
    gauge: Gauge = None,
    life: Life = None,
    text: Texts = None,
    number: Numbers = None,
    aliases: Aliases = None,
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Change any card, and see how the engine reads it.

    Each option replaces that field, and an empty value clears it. The card is yours from then on: no import overwrites
    it unasked.
    """
    given = _cells(locals())
    from fcbtool.catalog.editing import edit_card

    format = common.pick_format(format, as_json, csv=False)
    if not given:
        raise FcbError("Say what to change, as in: fcb card edit NAME --power 5000")
    edited = edit_card(common.open_catalog(), card, given)
    _print(edited, format, "Changed" if edited.changes else "Nothing to change in")


def remove(
    names: Annotated[
        list[str], typer.Argument(metavar="NAME", help="Names or numbers.", autocompletion=complete_card_name)
    ],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before removing a card of your own.")] = False,
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Remove cards from the catalog."""
    from fcbtool.catalog.editing import remove_cards
    from fcbtool.cli.card.views import card_json

    format = common.pick_format(format, as_json, csv=False)
    catalog = common.open_catalog()
    names = [" ".join(names)] if catalog.rows_named(" ".join(names)) else names
    own = [card.name for card in map(catalog.get, names) if card.source == "mine"]
    if own and not yes and sys.stdin.isatty() and not typer.confirm(f"Remove your own {', '.join(own)}?", err=True):
        common.note("Nothing was removed.")
        return
    removed = remove_cards(catalog, names)
    common.emit(format, list(map(card_json, removed)), lambda: "\n".join(f"Removed {card.name}." for card in removed))


def _cells(options: dict[str, object]) -> dict[str, str]:
    """The options that were given, as cells of our own layout, whose columns they are named after."""
    given = {key: value for key, value in options.items() if key not in ("card", "format", "as_json")}
    cells = {key: "\n".join(value) if isinstance(value, list) else value for key, value in given.items()}
    # No shell makes a line break easy to type.
    return {
        key: cell.replace("\\n", "\n") if key == "text" else cell
        for key, cell in cells.items()
        if isinstance(cell, str)
    }


def _print(edited: "Edited", format: Format, verb: str) -> None:
    from fcbtool.cli.card import views as views

    card = edited.card
    for warning in edited.warnings:
        common.warn(f"{card.name}: {warning}.")
    if format is Format.json:
        changes = list(map(dataclasses.asdict, edited.changes))
        common.print_json(views.card_json(card) | {"abilities": views.readings(card), "changes": changes})
        return
    console = common.console()
    print("\n".join([f"{verb} {card.name}.", *views.change_lines(edited.changes, console.width)]))
    console.print(views.card_panel(dataclasses.replace(card, abilities=()), console.width))
    if card.abilities:
        print("\n".join(["", *views.reading_lines(card, console.width)]))
