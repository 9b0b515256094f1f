"""From DECK arguments to decks, for every command that takes them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fcbtool.cli.common import (
    note,
    open_catalog,
    warn,
)
from fcbtool.cli.deck.opponents import tell_of_starters
from fcbtool.errors import CheckFailed

if TYPE_CHECKING:
    from fcbtool.cards.card import Deck
    from fcbtool.cards.rulesets import RuleSet
    from fcbtool.catalog.store import Catalog
    from fcbtool.decks.decklist import DeckList
    from fcbtool.decks.lookup import Lookup
    from fcbtool.decks.validation.report import Report


def lookup_in(catalog: "Catalog") -> "Lookup":
    from fcbtool import loading

    return loading.lookup_in(catalog)


def starter_decks() -> list[str]:
    """The starter decks as DECK arguments, which no deck of the user's can shadow."""
    from fcbtool.decks.files.shelf import starter_files

    return [str(path) for path in starter_files()]


def read_lists(arguments: Sequence[str], lookup: "Lookup", *, folders: bool = True) -> "list[DeckList]":
    """A file that is named twice is read once, since standard input can be read only once."""
    from fcbtool.decks.files import shelf
    from fcbtool.decks.files.reading import read_deck_file

    paths = shelf.expand(arguments) if folders else [shelf.locate(argument) for argument in arguments]
    lists = {path: read_deck_file(path, lookup) for path in dict.fromkeys(paths)}
    return [lists[path] for path in paths]


def open_report(argument: str, rules: str | None, catalog: "Catalog") -> "Report":
    """One deck, legal or not."""
    from fcbtool.decks.files.shelf import choose_rules
    from fcbtool.decks.validation.report import validate

    lookup = lookup_in(catalog)
    lists = read_lists([argument], lookup, folders=False)
    return validate(lists[0], choose_rules(rules, lists), lookup)


def import_hint(reports: "Sequence[Report]", catalog: "Catalog") -> str:
    """How to get the real cards, if a deck seems to need them."""
    lacking = any(p.code == "unknown-card" and not p.mend for report in reports for p in report.errors)
    return catalog.fetch_hint() if lacking else ""


def point_to_real_cards(deck: "DeckList", lookup: "Lookup") -> None:
    if not all(entry.card for entry in deck.entries) and (hint := lookup.lacking()):
        note(hint)


def refuse_illegal(reports: "Sequence[Report]", catalog: "Catalog") -> None:
    if refusals := dict.fromkeys(report.refusal() for report in reports if not report.valid):
        raise CheckFailed("\n".join([*refusals, import_hint(reports, catalog)]).rstrip())


def load_decks(
    decks: Sequence[str],
    against: Sequence[str] = (),
    rules: str | None = None,
    catalog: "Catalog | None" = None,
) -> "tuple[list[Deck], list[Deck], RuleSet]":
    """Decks that will play each other, those of `against`, and the rule set that they agree on.

    A folder stands for the decks in it. Illegal decks raise `CheckFailed` with validation's messages. Warnings go to
    standard error, but for unsupported text, which results list themselves.
    """
    from fcbtool.decks.decklist import place
    from fcbtool.decks.files import shelf
    from fcbtool.decks.validation.report import validate

    catalog = catalog or open_catalog()
    lookup = lookup_in(catalog)
    own = shelf.expand(decks)
    lists = read_lists([*own, *against], lookup)
    rule_set = shelf.choose_rules(rules, lists)
    reports = [validate(deck, rule_set, lookup) for deck in lists]
    refuse_illegal(reports, catalog)
    warnings = [
        f"{place(report.deck.source, problem.line)}: {problem.message}"
        for report in reports
        for problem in report.problems
        if problem.code != "unsupported-text"
    ]
    for warning in dict.fromkeys(warnings):
        warn(warning)
    playable = [report.playable() for report in reports]
    tell_of_starters(playable[: len(own)], [deck.source for deck in lists[len(own) :]])
    return playable[: len(own)], playable[len(own) :], rule_set
