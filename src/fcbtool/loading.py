"""Deck files read against a catalog, for programs that use the library."""

from functools import cache
from pathlib import Path

from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import RuleSet
from fcbtool.catalog.store import Catalog
from fcbtool.decks.files import shelf
from fcbtool.decks.files.reading import read_deck_file
from fcbtool.decks.lookup import Lookup
from fcbtool.decks.validation.report import Report, validate


def lookup_in(catalog: Catalog) -> Lookup:
    return Lookup(catalog.named, catalog.names, cache(lambda: catalog.search("type:flag")), catalog.fetch_hint)


def validate_decks(catalog: Catalog, *decks: str | Path, rules: str | None = None) -> list[Report]:
    """Each deck is a file or a deck's name. The rule set is chosen as on the command line, and is one for all."""
    lookup = lookup_in(catalog)
    lists = [read_deck_file(shelf.locate(str(deck)), lookup) for deck in decks]
    rule_set = shelf.choose_rules(rules, lists)
    return [validate(listed, rule_set, lookup) for listed in lists]


def load_decks(catalog: Catalog, *decks: str | Path, rules: str | None = None) -> tuple[list[Deck], RuleSet]:
    """Decks that are ready to play each other, and their rule set. An illegal deck raises `CheckFailed`."""
    reports = validate_decks(catalog, *decks, rules=rules)
    return [report.playable() for report in reports], reports[0].rules if reports else shelf.choose_rules(rules)
