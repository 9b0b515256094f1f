"""`card search` and `card show`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.common import Format, FormatOption, JsonOption, complete_card_name
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.catalog.store import Catalog

TABLE_ROWS = 50
Query = Annotated[
    list[str] | None,
    typer.Argument(metavar="QUERY", help="Terms that must all hold.", autocompletion=complete_card_name),
]


def search(
    query: Query = None,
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
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find cards by name, text, stats or what they do.

    \b
      drake  "cinder shield"         part of the name
      name: text: attribute: number: part of that field; = for all of it
      type:monster  world:ember      exactly that type or world
      'level<=1'  power:5000..       also atk, defense, gauge, life
      keyword:penetrate  does:draw   what it has, and what it does
      flag:ember  support:full       usable under a flag; played in full
      set:TD01  source:mine          where it comes from
      a or b   not a   '(' ... ')'
    """
    from fcbtool.cli.card import views as views

    format = common.pick_format(format, as_json)
    options = {"type": type, "world": world, "level": level, "power": power, "atk": atk, "defense": defense}
    options |= {"attribute": attribute, "text": text, "keyword": keyword, "does": does, "flag": flag}
    terms = [(field, value) for field, values in options.items() for value in values or ()]
    if reverse:
        sort = ",".join(field[1:] if field.startswith("-") else f"-{field}" for field in sort.split(","))
    catalog = common.open_catalog()
    found = catalog.search_rows(query or [], terms, sort)
    rows = found[: (TABLE_ROWS if limit is None and format is Format.table else limit) or None]
    if format is Format.json:
        common.print_json([views.row_json(row) for row in rows])
    elif format is Format.csv:
        common.print_csv(map(views.row_csv, rows), views.CSV_COLUMNS)
    elif rows:
        common.console().print(views.card_table(rows))
        footer = [f"{len(rows):,} of {len(found):,} cards; --limit 0 shows all."]
        footer = footer if len(rows) < len(found) else [f"{views.count(len(found), 'card')}."]
        footer += ["G gauge, L life."] * any(row.gauge or row.life for row in rows)
        footer += ["* not played in full."] * any(row.support == "partial" for row in rows)
        common.note(" ".join(footer))
    if not found:
        common.note(nothing_found(catalog, query or []))


def nothing_found(catalog: "Catalog", query: list[str]) -> str:
    from fcbtool.catalog.search.query import name_words

    words = name_words(query)
    return (
        f"No cards found. {catalog.suggestion(words) if words else ''}".strip() + f"\n{catalog.fetch_hint()}".rstrip()
    )


def show(
    name: Annotated[
        list[str], typer.Argument(metavar="NAME", help="A name or a card number.", autocompletion=complete_card_name)
    ],
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show one card, by name or number."""
    from fcbtool.cli.card import views as views

    format = common.pick_format(format, as_json)
    if not (typed := " ".join(name).strip()):
        raise FcbError("Give the name or number of a card.")
    catalog = common.open_catalog()
    row, *others = catalog.rows_required(typed)
    console = common.console()
    data, table = views.row_json(row), [views.row_csv(row)]
    common.emit(format, data, lambda: views.card_panel(catalog.card_of(row), console.width), table, views.CSV_COLUMNS)
    if others:
        labels = [other.numbers.partition("\n")[0] or f"{other.name} ({other.source})" for other in others]
        common.note(f"Other cards go by this too. Show them by number, or search: {', '.join(labels)}")
