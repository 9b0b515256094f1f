"""The real decks and the starter decks, ready to play. Tests that use the real ones take the `shared` fixture."""

from functools import cache

from fcbtool.decks.files.reading import read_deck_file
from fcbtool.decks.files.shelf import choose_rules, files_in, starter_files
from fcbtool.decks.lookup import Lookup
from fcbtool.decks.validation.report import validate
from tests.conftest import SHARED
from tests.real import printed_cards, printed_game, read, starter_cards


def _lazy_lookup(cards):
    """Reads the text of only those cards that are asked for."""
    printed = Lookup.of(cards)
    return Lookup(
        lambda text: [read(card) for card in printed.named(text)],
        lambda: [card.name for card in cards],
        lambda: [read(card) for card in printed.flags()],
    )


@cache
def real_lookup():
    return _lazy_lookup(printed_cards())


@cache
def game_lookup():
    """Among the cards of all years."""
    return _lazy_lookup(printed_game())


@cache
def starter_lookup():
    return Lookup.of(starter_cards())


def _report(path, lookup):
    listed = read_deck_file(path, lookup)
    return validate(listed, choose_rules(listed.rules or "basic"), lookup)


def _playable(path, lookup):
    return _report(path, lookup).playable()


@cache
def real_deck(name):
    """By its file's name, such as "td01". All are legal under official-2014."""
    return _playable(SHARED / "decks" / f"{name}.txt", real_lookup())


def real_decks():
    return {path.stem: real_deck(path.stem) for path in files_in(SHARED / "decks")}


@cache
def later_reports():
    """The validation of each deck of 2016 and after, by its file's name."""
    return {path.stem: _report(path, game_lookup()) for path in files_in(SHARED / "decks" / "later")}


def later_deck(name):
    return _playable(SHARED / "decks" / "later" / f"{name}.txt", game_lookup())


@cache
def starter_decks():
    """By name, such as "Ember Rush"."""
    return {deck.name: deck for deck in (_playable(path, starter_lookup()) for path in starter_files())}
