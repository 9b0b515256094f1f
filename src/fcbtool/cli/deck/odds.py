"""`fcb deck odds` and `fcb deck draw`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli.common import (
    Printer,
    open_catalog,
    warn,
)
from fcbtool.cli.deck.loading import (
    open_report,
    refuse_illegal,
)
from fcbtool.cli.options import (
    DeckArgument,
    RulesOption,
    SeedOption,
)
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fractions import Fraction

    from fcbtool.cards.card import Card
    from fcbtool.catalog.store import Catalog
    from fcbtool.decks.validation.report import Report


def odds(
    deck: DeckArgument,
    query: Annotated[list[str], typer.Argument(metavar="QUERY...", help="The cards you want, as in `card search`.")],
    turn: Annotated[int, typer.Option(min=0, max=100, metavar="N", help="Your own turn; 0 is the opening hand.")] = 5,
    at_least: Annotated[
        list[int] | None,
        typer.Option(min=0, metavar="K", help="How many you want; by default 1. Give it once, or once for each query."),
    ] = None,
    also: Annotated[
        list[str] | None, typer.Option("--and", metavar="QUERY", help="Another card that you want too. Repeatable.")
    ] = None,
    second: Annotated[bool, typer.Option("--second", help="You go second.")] = False,
    charge: Annotated[bool, typer.Option("--charge", help="You charge and draw every turn.")] = False,
    rules: RulesOption = None,
    *,
    printer: Printer,
) -> None:
    """The exact chance of having drawn some cards, by turn.

    An item and a shield by turn 2: fcb deck odds DECK type:item --and does:shield --turn 2
    """
    from fcbtool.decks.odds import Want, odds_by_turn
    from fcbtool.reports.page import Page, Table

    queries = [query, *([other] for other in also or ())]
    labels = [" ".join(words) for words in queries]
    amounts = at_least or [1]
    if len(amounts) not in (1, len(queries)):
        raise FcbError(
            f"--at-least is given {len(amounts)} times for {len(queries)} queries. Give it once, or for each."
        )
    catalog = open_catalog()
    wants = [Want(catalog.matcher(words), amounts[index % len(amounts)]) for index, words in enumerate(queries)]
    report = open_report(deck, rules, catalog)
    flag, cards = _shuffled(report, catalog)
    turns = odds_by_turn(cards, flag, wants, report.rules, turn, second, charge)
    matching = [[card.name for card in cards if want.matches(card)] for want in wants]
    for label, names in zip(labels, matching, strict=True):
        if not names:
            hint = " To ask for several cards at once, use --and." if " " in label else ""
            warn(f"No card that is shuffled into the deck matches `{label}`.{hint}")
    rows = [{"turn": row.turn, "cards_seen": row.seen, "probability": float(row.probability)} for row in turns]
    data = {
        "probability": float(turns[-1].probability),
        "deck": report.deck.name,
        "rules": report.rules.name,
        "valid": report.valid,
        "turn": turn,
        "second": second,
        "charge": charge,
        "cards": len(cards),
        "queries": [
            {"query": label, "at_least": want.at_least, "copies": len(names), "probability": float(alone)}
            for label, want, names, alone in zip(labels, wants, matching, turns[-1].each, strict=True)
        ],
        "turns": rows,
    }
    lines = []
    for label, want, names in zip(labels, wants, matching, strict=True):
        listed = "; ".join(f"{names.count(name)} {name}" for name in dict.fromkeys(names))
        shown = f" ({listed})" if 0 < len(set(names)) <= 6 else ""
        lines.append(f"At least {want.at_least} of {label}: {len(names)} of {len(cards)} cards{shown}")
    several = len(wants) > 1
    headers = ["Turn", "Cards seen", *([*labels, "All of them"] if several else ["Chance"])]
    cells = [
        [str(row.turn or "hand"), str(row.seen), *map(_percent, [*(row.each if several else ()), row.probability])]
        for row in turns
    ]
    how = f"going {'second' if second else 'first'} under {report.rules.name}{', charging every turn' * charge}"
    printer.show(Page(f"{report.deck.name}, {how}", "\n".join(lines), [Table("", headers, cells, left=())]), data, rows)
    refuse_illegal([report], catalog)


def _percent(chance: "Fraction") -> str:
    """Only what is certain shows as 0 or 100."""
    shown = f"{float(chance):.2%}"
    return shown if chance in (0, 1) else {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(shown, shown)


def _shuffled(report: "Report", catalog: "Catalog") -> "tuple[Card | None, list[Card]]":
    """An unfinished deck still has its odds, but one with unknown cards has none."""
    from fcbtool.decks.validation.buddies import set_buddies_aside

    cards = set_buddies_aside(report.deck)[1]
    if None in cards or not cards:
        refuse_illegal([report], catalog)
    for problem in report.problems:
        if problem.code in ("no-buddy", "unmarked-sideboard", "section"):
            warn(problem.message)
    return report.deck.flag.card if report.deck.flag else None, [card for card in cards if card]


def draw(
    deck: DeckArgument,
    hands: Annotated[int, typer.Option("--hands", "-n", min=1, max=10_000, metavar="N", help="Hands to deal.")] = 1,
    draws: Annotated[int, typer.Option(min=0, max=100, metavar="N", help="Also show the next N draws.")] = 0,
    seed: SeedOption = None,
    rules: RulesOption = None,
    *,
    printer: Printer,
) -> None:
    """Deal sample opening hands."""
    import random

    from fcbtool.cli.deck.views import cost_of, stats_of
    from fcbtool.decks.odds import deal
    from fcbtool.reports.page import Cell, Page, Table, Words

    catalog = open_catalog()
    report = open_report(deck, rules, catalog)
    flag, cards = _shuffled(report, catalog)
    seed = random.randrange(1_000_000) if seed is None else seed
    rng = random.Random(seed)
    deals = [deal(cards, flag, rng, draws) for _ in range(hands)]
    named = [{"hand": [card.name for card in hand], "draws": [card.name for card in drawn]} for hand, drawn in deals]
    rows = [
        {"deal": number, "part": part, "card": name}
        for number, dealt in enumerate(named, 1)
        for part, names in dealt.items()
        for name in names
    ]
    cells: list[list[Cell]] = []
    for number, (hand, drawn) in enumerate(deals, 1):
        for index, card in enumerate(hand + drawn):
            label = f"Hand {number}" if index == 0 else "then" if index == len(hand) else ""
            kind = card.type if card.level is None else f"{card.type} {card.level}"
            cells.append([Words(label, "strong"), card.name, kind, stats_of(card), cost_of(card)])
        cells.append([])
    table = Table(
        f"{report.deck.name}, seed {seed}",
        ["", "Card", "Type", "Stats", "Cost"],
        cells[:-1],
        left=(0, 1, 2, 4),
        spare=(2,),
    )
    data = {"deck": report.deck.name, "rules": report.rules.name, "seed": seed, "hands": named}
    printer.show(Page(blocks=[table]), data, rows)
    refuse_illegal([report], catalog)
