import pytest

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import CARD_TYPES
from fcbtool.cards.names import name_key, world_key
from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.cards.traits import keywords, printed_cost
from fcbtool.decks.files.reading import read_deck_file
from fcbtool.decks.files.shelf import starter_files
from fcbtool.decks.validation.report import validate
from tests.real import printed_cards
from tests.real_decks import starter_cards, starter_lookup


def test_the_starter_set_shows_the_whole_basic_game():
    cards = starter_cards()
    assert len(cards) >= 80 and len({card.worlds for card in cards}) == 4
    assert {card.type for card in cards} == set(CARD_TYPES)
    assert {card.level for card in cards if card.is_monster} == {0, 1, 2, 3}
    assert {"penetrate", "soulguard", "move", "double attack", "triple attack", "counterattack", "set"} <= {
        keyword for card in cards for keyword in keywords(card)
    }
    assert all(any(printed_cost(card, resource) for card in cards) for resource in ("gauge", "life"))
    assert t.Zone("hand", "you") in walk([rule for card in cards for rule in card.rules if isinstance(rule, t.Cost)])
    assert [card.name for card in cards if card.support != "full"] == []


def test_no_starter_name_or_world_is_real(shared):
    def words(cards):
        return {name_key(card.name) for card in cards} | {world_key(world) for card in cards for world in card.worlds}

    assert not words(starter_cards()) & words(printed_cards())


@pytest.mark.parametrize("rules", RULE_SETS.values())
def test_the_four_starter_decks_are_faultless_and_name_no_rule_set(rules):
    decks = [read_deck_file(path, starter_lookup()) for path in starter_files()]
    assert [(deck.rules, validate(deck, rules, starter_lookup()).problems) for deck in decks] == [(None, ())] * 4
