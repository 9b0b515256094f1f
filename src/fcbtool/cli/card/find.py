"""`card search` and `card show`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.common import (
    Format,
    Printer,
)
from fcbtool.cli.options import (
    NameArgument,
    QueryArgument,
)
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.catalog.store import Catalog

TABLE_ROWS = 50


def search(
    query: QueryArgument = None,
    type: Annotated[list[str] | None, typer.Option(metavar="VALUE", help="As type:VALUE.")] = None,
    world: Annotated[list[str] | None, typer.Option(metavar="VALUE", help="As world:VALUE.")] = None,
    level: Annotated[
        list[str] | None, typer.Option("--level", "--size", metavar="VALUE", help="1, 0..1 or '<=1'.")
    ] = None,
    power: Annotated[list[str] | None, typer.Option(metavar="VALUE", help="5000 or 5000..")] = None,
    atk: Annotated[list[str] | None, typer.Option("--atk", "--critical", metavar="VALUE", help="2 or 2..")] = None,
    defense: Annotated[
        list[str] | None, typer.Option("--defense", "--def", metavar="VALUE", help="5000 or ..5000")
    ] = None,
    attribute: Annotated[list[str] | None, typer.Option(metavar="VALUE", help="As attribute:VALUE.")] = None,
    text: Annotated[list[str] | None, typer.Option(metavar="VALUE", help="As text:VALUE.")] = None,
    keyword: Annotated[list[str] | None, typer.Option(metavar="VALUE", help="As keyword:VALUE.")] = None,
    does: Annotated[list[str] | None, typer.Option(metavar="VALUE", help="As does:VALUE.")] = None,
    flag: Annotated[list[str] | None, typer.Option(metavar="VALUE", help="As flag:VALUE.")] = None,
    sort: Annotated[
        str,
        typer.Option(
            metavar="FIELD",
            help="name, type, world, number, a stat or a cost; -power is highest first; join by commas.",
        ),
    ] = "name",
    reverse: Annotated[bool, typer.Option("--reverse", help="Turn the order of each --sort field round.")] = False,
    limit: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="N", help=f"At most this many; 0 is all. A table shows {TABLE_ROWS}, JSON and CSV all."
        ),
    ] = None,
    *,
    printer: Printer,
) -> None:
    """Find cards by name, text, stats or what they do.

    \b
      drake  "cinder shield"         part of the name
      name: text: attribute: number: part of that field; = for all of it
      type:monster  world:ember      exactly that type or world
      'level<=1'  power:5000..       also atk, defense, gauge, life
      keyword:penetrate  does:draw   what it has, and what it does
      flag:ember  support:full       usable under a flag; played in full
      set:TD01  era:x  source:mine   where it comes from
      set:TD01,TD02  'set:BT0*'      any of those
      a or b   not a   -a   '(' ... ')'
    """
    from fcbtool.catalog.search.query import era_caveat
    from fcbtool.cli.card import views
    from fcbtool.reports.page import Page, counted

    options = {"type": type, "world": world, "level": level, "power": power, "atk": atk, "defense": defense}
    options |= {"attribute": attribute, "text": text, "keyword": keyword, "does": does, "flag": flag}
    terms = [(field, value) for field, values in options.items() for value in values or ()]
    if reverse:
        sort = ",".join(field[1:] if field.startswith("-") else f"-{field}" for field in sort.split(","))
    catalog = common.open_catalog()
    found = catalog.search_rows(query or [], terms, sort)
    rows = found[: printer.limit(limit, TABLE_ROWS)]
    page = Page(blocks=[views.card_table(rows)])
    printer.show(page, map(views.row_json, rows), map(views.row_csv, rows), views.CSV_COLUMNS)
    if rows and printer.format is Format.table:
        footer = [f"{len(rows):,} of {len(found):,} cards; --limit 0 shows all."]
        footer = footer if len(rows) < len(found) else [f"{counted(len(found), 'card')}."]
        footer += ["G gauge, L life."] * any(row.gauge or row.life for row in rows)
        footer += ["* not played in full."] * any(row.support == "partial" for row in rows)
        common.note(" ".join([*footer, era_caveat(query or [], catalog.rows())]).strip())
    if not found:
        common.note(nothing_found(catalog, query or []))


def nothing_found(catalog: "Catalog", query: list[str]) -> str:
    from fcbtool.catalog.search.query import barren_terms, name_words

    words = name_words(query, catalog.rows())
    said = ["No cards found.", *barren_terms(query, catalog.rows()), catalog.suggestion(words) if words else ""]
    return f"{' '.join(said).strip()}\n{catalog.fetch_hint()}".rstrip()


def show(
    name: NameArgument,
    *,
    printer: Printer,
) -> None:
    """Show one card, by name or number."""
    from fcbtool.cli.card import views
    from fcbtool.reports.page import Page

    catalog = common.open_catalog()
    row, *others = catalog.rows_required(typed_name(name))
    printer.show(Page(blocks=[catalog.card_of(row)]), views.row_json(row), [views.row_csv(row)], views.CSV_COLUMNS)
    if others:
        labels = [
            other.numbers.partition("\n")[0]
            or f"{other.name} ({' / '.join(other.worlds.splitlines()) or other.source})"
            for other in others
        ]
        common.note(f"Other cards go by this too. Show them by number, or search: {', '.join(labels)}")


def typed_name(words: list[str]) -> str:
    if not (typed := " ".join(words).strip()):
        raise FcbError("Give the name or number of a card.")
    return typed
