"""`fcb deck new`, `add`, `remove` and `generate`: the commands that write decks."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import outputs
from fcbtool.cli.common import (
    Format,
    Printer,
    PrinterWithoutCsv,
    note,
    open_catalog,
    printable,
)
from fcbtool.cli.deck.loading import (
    lookup_in,
    point_to_real_cards,
    read_lists,
)
from fcbtool.cli.deck.pools import LimitsOption, PoolOption, is_search, read_limits, read_pool
from fcbtool.cli.options import (
    DeckArgument,
    RulesOption,
    SeedOption,
    card_argument,
    card_option,
    deck_option,
)
from fcbtool.errors import CheckFailed, FcbError

if TYPE_CHECKING:
    from fcbtool.cards.card import Card
    from fcbtool.decks.decklist import Section
    from fcbtool.decks.files.editing import Draft
    from fcbtool.decks.lookup import Lookup

CardsArgument = Annotated[
    list[str] | None, card_argument("[COUNT] CARD...", "A name, a number, or a unique part of a name.")
]
FlagOption = Annotated[str | None, card_option("--flag", "The flag; part of its name will do.", "NAME")]
BuddyOption = Annotated[str | None, card_option("--buddy", "The buddy; part of its name will do.", "NAME")]
CountOption = Annotated[
    int | None, typer.Option("--count", "-n", min=1, max=999, metavar="N", help="Copies of each card; by default 1.")
]
SideboardOption = Annotated[bool, typer.Option("--sideboard", help="In the sideboard.")]
MaybeOption = Annotated[bool, typer.Option("--maybe", help="On the maybe list, which is not played.")]
FromOption = Annotated[str | None, deck_option("--from", "Start from this deck.")]


def new(
    name: Annotated[str, typer.Argument(help="A name, for a deck in your deck folder, or a file's path.")],
    flag: FlagOption = None,
    buddy: BuddyOption = None,
    source: Annotated[
        str | None, deck_option("--from", "Start from this deck, or from a box's cards, as set:TD01.", "DECK|QUERY")
    ] = None,
    rules: RulesOption = None,
    *,
    printer: PrinterWithoutCsv,
) -> None:
    """Start a deck, empty, as a copy of another, or from the cards of a box."""
    from fcbtool.decks.files import saving, shelf

    path = shelf.new_path(name)
    lookup = lookup_in(open_catalog())
    box = source if source and is_search(source) else None
    draft = _draft(lookup, None if box else source, path.stem if path == Path(name) else name, flag, buddy, rules)
    told = [_fill_from(draft, box, rules)] if box else []
    if path.parent.is_dir() and not path.exists():  # `create` makes the deck folder, and replaces nothing
        outputs.claim_deck(path)
    saving.create(path, draft.text_for(path))
    _finish(draft, [f"Created {path}.", *told], str(path), rules, printer)


def _fill_from(draft: "Draft", box: str, rules: str | None) -> str:
    from fcbtool.decks.building.completing import fill_from_box
    from fcbtool.decks.files.shelf import choose_rules

    catalog = open_catalog()
    if not catalog.search(box):
        raise FcbError(f"No card matches {box}. {catalog.fetch_hint() or 'Try it with: fcb card search'}")
    fill_from_box(draft, read_pool([box], catalog), choose_rules(rules))
    told = f"The cards are those of {box}. The counts are ours, as the card lists give none: check them against yours."
    draft.add_comment(told)
    return told


def add(
    deck: DeckArgument,
    cards: CardsArgument = None,
    count: CountOption = None,
    sideboard: SideboardOption = False,
    maybe: MaybeOption = False,
    flag: FlagOption = None,
    buddy: BuddyOption = None,
    rules: RulesOption = None,
    *,
    printer: PrinterWithoutCsv,
) -> None:
    """Add cards to a deck, or set its flag or buddy.

    For example: fcb deck add mine 4 cinder shield 2 quench
    """
    from fcbtool.decks import choosing
    from fcbtool.decks.files import saving, shelf

    if not (cards or flag or buddy):
        raise FcbError("Name a card to add, as in `fcb deck add DECK 4 cinder shield`, or give --flag or --buddy.")
    shelf.choose_rules(rules)
    path, lookup = shelf.locate(deck), lookup_in(open_catalog())
    with saving.editing(path, lookup) as draft:
        _set_flag_and_buddy(draft, flag, buddy)
        for request in choosing.requests(cards or (), lookup):
            draft.add(request.card, _count(request.count, count), _section(sideboard, maybe))
            if request.buddy:
                draft.set_buddy(request.card, mark=True)
    _finish(draft, draft.changes, path, rules, printer)


def remove(
    deck: DeckArgument,
    cards: CardsArgument = None,
    count: CountOption = None,
    every: Annotated[bool, typer.Option("--all", help="Every copy.")] = False,
    sideboard: SideboardOption = False,
    maybe: MaybeOption = False,
    rules: RulesOption = None,
    *,
    printer: PrinterWithoutCsv,
) -> None:
    """Remove cards from a deck.

    For example: fcb deck remove mine 2 quench
    """
    from fcbtool.decks import choosing
    from fcbtool.decks.files import saving, shelf
    from fcbtool.decks.files.editing import held_cards

    if not cards:
        raise FcbError("Name a card to remove, as in `fcb deck remove DECK 2 quench`.")
    shelf.choose_rules(rules)
    path, lookup = shelf.locate(deck), lookup_in(open_catalog())
    with saving.editing(path, lookup) as draft:
        for request in choosing.requests(cards, held_cards(draft.deck), "card in the deck", known=lookup):
            if every and (request.count or count):
                raise FcbError("--all removes every copy. Give it or a count, not both.")
            copies = None if every else _count(request.count, count)
            card = request.card if request.numbered else None
            draft.remove(request.card.name, copies, _section(sideboard, maybe), card)
    _finish(draft, draft.changes, path, rules, printer)


def generate(
    flag: FlagOption = None,
    buddy: BuddyOption = None,
    pool: PoolOption = None,
    limits: LimitsOption = None,
    seed: SeedOption = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="By default the deck is printed.")
    ] = None,
    source: FromOption = None,
    around: Annotated[str | None, card_option("--around", "Build around this card and its needs.")] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="The deck's name.")] = None,
    rules: RulesOption = None,
    *,
    printer: PrinterWithoutCsv,
) -> None:
    """Build a legal, sensible deck, or complete one with --from.

    It adds only cards that the engine plays in full.
    """
    import random

    from fcbtool.decks import choosing
    from fcbtool.decks.building.completing import complete, flag_for_pool
    from fcbtool.decks.building.generate import flag_for
    from fcbtool.decks.files import shelf
    from fcbtool.decks.validation.report import validate

    seed = random.randrange(1_000_000) if seed is None else seed
    catalog = open_catalog()
    lookup = lookup_in(catalog)
    to_file = outputs.claim_deck(output, "--output", edits=True) if output and str(output) != "-" else None
    draft = _draft(lookup, source, name or (to_file.path.stem if to_file and not source else None), flag, buddy, rules)
    centre = choosing.choose_card(around, lookup, "card for a deck", _goes_in_a_deck) if around else None
    cards, restricted = read_pool(pool, catalog), read_limits(limits, lookup)
    if centre and not draft.deck.flag:
        draft.set_flag(flag_for(centre, lookup.flags(), cards.cards))
    elif pool and not draft.deck.entries and (best := flag_for_pool(cards, lookup.flags())):
        draft.set_flag(best)
    rule_set = shelf.choose_rules(rules, [draft.deck])
    try:
        complete(draft, cards, rule_set, seed, centre, restricted)
    except CheckFailed:
        point_to_real_cards(draft.deck, lookup)
        raise
    report = validate(draft.deck, rule_set, lookup, restricted=restricted)
    report.playable()
    if to_file:
        to_file.write(draft.text_for(to_file.path), tell=False)
        told = [f"Wrote {to_file.path} (seed {seed}).", *filter(None, [to_file.backup_note])]
        _finish(draft, draft.changes * bool(source) + told, str(to_file.path), rules, printer, seed=seed)
    else:
        print(printable(draft.text("json" if printer.format is Format.json else "text")), end="")
        note(f"Seed {seed}: {report.standing()}")


def _goes_in_a_deck(card: "Card") -> bool:
    from fcbtool.decks.files.sections import section_of

    return section_of(card) == "main"


def _draft(
    lookup: "Lookup", source: str | None, name: str | None, flag: str | None, buddy: str | None, rules: str | None
) -> "Draft":
    from fcbtool.decks.decklist import DeckList
    from fcbtool.decks.files.editing import Draft
    from fcbtool.decks.files.shelf import choose_rules

    draft = Draft(
        read_lists([source], lookup, folders=False)[0] if source else DeckList("New deck", "the deck"), lookup
    )
    if name:
        draft.set_label("Name", name)
    if rules is not None:
        draft.set_label("Rules", choose_rules(rules).name)
    _set_flag_and_buddy(draft, flag, buddy)
    return draft


def _set_flag_and_buddy(draft: "Draft", flag: str | None, buddy: str | None) -> None:
    from fcbtool.decks import choosing

    if flag is not None:
        draft.set_flag(choosing.choose_flag(flag, draft.lookup))
    if buddy is not None:
        draft.set_buddy(choosing.choose_buddy(buddy, draft.lookup))
    if flag is not None or buddy is not None:
        draft.add_companions()


def _section(sideboard: bool, maybe: bool) -> "Section":
    if sideboard and maybe:
        raise FcbError("--sideboard and --maybe are two places. Give one.")
    return "sideboard" if sideboard else "maybe" if maybe else "main"


def _count(typed: int | None, option: int | None) -> int:
    if typed and option and typed != option:
        raise FcbError(f"The count is given as both {typed} and --count {option}. Give one.")
    return typed or option or 1


def _finish(draft: "Draft", told: list[str], path: str, rules: str | None, printer: Printer, **more: object) -> None:
    """An unfinished deck is no failure here."""
    from fcbtool.decks.files.shelf import choose_rules
    from fcbtool.decks.validation.report import validate
    from fcbtool.reports.page import Page, sentences

    report = validate(draft.deck, choose_rules(rules, [draft.deck]), draft.lookup)
    data = report.as_json() | {"file": path, "changes": told, "standing": report.standing()} | more
    printer.show(Page(blocks=[sentences(*told, f"{draft.deck.name}: {report.standing()}")]), data)
    point_to_real_cards(draft.deck, draft.lookup)
