"""The whole card list: how much of it reads, and that what reads was read to the last word."""

import random
import zlib
from dataclasses import replace

import pytest

from fcbtool.abilities.codec import decode, encode
from fcbtool.cards.names import name_key
from fcbtool.cardtext.coverage import tally
from fcbtool.cardtext.explain import explain
from fcbtool.cardtext.parsing import CUT_OFF
from fcbtool.cardtext.reading import read_card
from fcbtool.cardtext.rewordings import fingerprint, reworded, rewordings
from tests.cardtext import mutations
from tests.real import printed_game, read, starter_cards
from tests.real_decks import later_reports, real_decks


def is_held_out(card):
    """A tenth of the later cards is never looked at, so as to tell how well unseen cards read."""
    return card.source == "community" and zlib.crc32(name_key(card.name).encode()) % 10 == 0


def seen_cards():
    return [read(card) for card in printed_game() if not is_held_out(card)]


def reworded_cards():
    cards = [read(card) for card in printed_game() if name_key(card.name) in rewordings()]
    return [card for card in cards if tally([card]).reworded]


def sample(count, seed):
    cards = [card for card in seen_cards() if card.abilities and card.support == "full"]
    return random.Random(seed).sample([card for card in cards if not tally([card]).reworded], count)


def test_the_starter_cards_read_in_full():
    assert [card.name for card in starter_cards() if card.unread] == []


def test_the_real_decks_read_in_full(shared):
    decks = real_decks().values()
    assert len(decks) == 30
    unread = {card.name for deck in decks for card in (deck.flag, deck.buddy, *deck.cards) if card.unread}
    assert unread == {"Hungry Claw, Raiga", "Living Mad Gazer"}  # the list is known to lack some of their text


def share_in_full(cards):
    return sum(read(card).support == "full" for card in cards) / len(cards)


def test_the_floors_of_both_lists(shared):
    later = [card for card in printed_game() if card.source == "community"]
    assert share_in_full([card for card in printed_game() if card.source == "official"]) >= 0.98
    assert share_in_full(later) >= 0.94
    unseen = [card for card in later if is_held_out(card) and name_key(card.name) not in rewordings()]
    assert share_in_full(unseen) >= 0.8


def test_the_later_decks_that_read_in_full(shared):
    decks = [report.playable() for report in later_reports().values()]
    cards = [(deck.flag, *deck.extra_flags, *deck.buddies, *deck.cards, *deck.lost_deck) for deck in decks]
    assert sum(not any(card.unread for card in deck) for deck in cards) >= 169


def test_no_unread_text_makes_the_reader_raise(shared):
    """The catalog would hide it, as one more partial card."""
    assert all(read_card(card) == card for card in seen_cards() if card.unread)


def test_every_tree_can_be_stored_and_different_trees_are_explained_differently(shared):
    explained = {}
    for card in seen_cards():
        assert decode(encode(card.abilities)) == card.abilities
        for ability in card.abilities:
            if ability.rules:
                explained.setdefault(explain(ability), set()).add(ability.rules)
    assert [words for words, trees in explained.items() if len(trees) > 1] == []


@pytest.mark.parametrize("change", mutations.CHANGES, ids=lambda change: change.__name__)
def test_a_change_of_meaning_is_never_read_as_the_same_card(shared, change):
    pairs = [(card, changed) for card in sample(300, seed=5) for changed in change(card)]
    pairs = random.Random(5).sample(pairs, 300)
    assert [changed.text for card, changed in pairs if mutations.unnoticed(card, changed)] == []


@pytest.mark.parametrize("name", mutations.RESPELLINGS)
def test_another_spelling_is_never_read_as_another_card(shared, name):
    cards = sample(120, seed=7)
    respelt = [read_card(replace(card, text=mutations.RESPELLINGS[name](card.text))) for card in cards]
    assert [
        new.text for old, new in zip(cards, respelt, strict=True) if not new.unread and new.rules != old.rules
    ] == []
    assert sum(not card.unread for card in respelt) >= (0.75 if name == "no commas" else 0.85) * len(cards)


def test_every_rewording_is_used_and_there_are_at_most_150(shared):
    used = {}
    for card in reworded_cards():
        printed = {fingerprint(printed) for printed, wording in reworded(card) if printed != wording}
        used.setdefault(name_key(card.name), set()).update(printed)
    assert used == {key: set(wordings) for key, wordings in rewordings().items()}
    assert len(used) <= 150


def test_a_cut_off_text_is_reworded_as_abilities_of_their_own_until_a_list_fills_it(shared):
    cards = [card for card in reworded_cards() if card.text.endswith(CUT_OFF)]
    assert [card.name for card in cards if card.unread] == []
    assert any(one.reworded and one.title for card in cards for one in card.abilities[2:])
    assert tally([read_card(replace(card, text="[Move]")) for card in cards]).reworded == 0


def test_a_rewording_is_marked_and_holds_only_for_its_own_text(shared):
    card = next(card for card in seen_cards() if tally([card]).reworded and CUT_OFF not in card.text)
    ability = next(ability for ability in card.abilities if ability.reworded)
    assert explain(ability).startswith("(Reworded) ") and ability.text in card.text
    for other in (replace(card, text=ability.text + " Twice."), replace(card, name="Moss Wyrm", aliases=())):
        assert tally([read_card(other)]).reworded == 0
