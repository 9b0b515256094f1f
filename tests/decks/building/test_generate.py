from collections import Counter
from dataclasses import replace

import pytest

from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import BASIC, OFFICIAL_2014, RULE_SETS
from fcbtool.cards.traits import usable
from fcbtool.cardtext.reading import read_card
from fcbtool.decks.building.completing import complete
from fcbtool.decks.building.generate import flag_for, generate, random_deck, slot_of
from fcbtool.decks.building.pool import Pool
from fcbtool.decks.files.editing import Draft
from fcbtool.decks.files.reading import read_deck
from fcbtool.decks.validation.legality import all_cards, is_legal
from fcbtool.decks.validation.report import validate
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.errors import CheckFailed, FcbError
from fcbtool.policies.match import play_game
from fcbtool.policies.registry import make_policy
from tests.decks import cards as invented
from tests.real import real_cards
from tests.real_decks import starter_cards, starter_lookup


def ember(name, text="", type="Monster", attributes=(), stats=(1, 1000, 1, 1000)):
    card = read_card(Card(name, type, ("Ember World",), attributes, *(stats if type == "Monster" else ()), text=text))
    assert card.support == "full"
    return card


@pytest.fixture
def flag():
    return starter_lookup().find("Ember World")


def assert_sensible(deck):
    cards = all_cards(deck)
    slots = Counter(map(slot_of, cards))
    assert all(is_legal(deck, rules) for rules in RULE_SETS.values())
    assert all(card.support == "full" and usable(deck.flag, card) for card in cards)
    assert slots["item"] >= 4 and slots["shield"] >= 4, slots
    assert slots["level 1"] >= 8 and slots["level 2"] >= 6 and slots["level 3"] <= 5, slots
    assert deck.buddy in deck.cards


@pytest.mark.parametrize("world", ["Ember", "Squall", "Bramble", "Mirage"])
def test_a_deck_for_each_starter_world(world):
    assert_sensible(generate(starter_lookup().find(f"{world} World"), starter_cards(), 1))


def test_a_deck_for_each_real_main_world(shared):
    flags = [card for card in real_cards() if card.type == "Flag" and card.name.endswith(" World")]
    assert len(flags) == 10
    for flag in flags:
        assert_sensible(generate(flag, real_cards(), 1))


def test_a_generated_deck_beats_random_ones(shared):
    flag = next(card for card in real_cards() if card.name == "Danger World")
    deck, policies = generate(flag, real_cards(), 7), [make_policy("balanced"), make_policy("balanced")]
    matchups = [Matchup(deck, random_deck(flag, real_cards(), seed), BASIC) for seed in range(10)]
    assert sum(play_game(matchups[n // 10], policies, 1, n, n % 2).winner == 0 for n in range(100)) >= 70


def test_the_seed_alone_decides(flag):
    assert generate(flag, starter_cards(), 3) == generate(flag, starter_cards()[::-1], 3)
    assert len({generate(flag, starter_cards(), seed).cards for seed in range(5)}) > 1


def test_a_card_whose_condition_cannot_be_met_is_left_out(flag):
    text = "You may only call this card if you have a 《{}》 on your field."
    lonely, kin = (ember(f"{kind} King", text.format(kind), stats=(2, 9000, 4, 9000)) for kind in ("Moth", "Drake"))
    cards = all_cards(generate(flag, [*starter_cards(), lonely, kin], 1))
    assert kin in cards and lonely not in cards


def test_a_deck_around_a_card_holds_what_it_needs(flag):
    rite = ember(
        "Moth Rite", "You may only cast this card if you have a 《Moth》 on your field.\nDraw a card.", "Spell"
    )
    moth = ember("Moth", 'You may only call this card if you have "Candle" on your field.', attributes=("Moth",))
    candle = ember("Candle")
    pool = [*starter_cards(), moth, candle]
    assert not {moth, candle} & set(generate(flag, pool, 1).cards)
    deck = generate(flag, pool, 1, around=rite, copies=3)
    assert is_legal(deck, BASIC)
    assert [all_cards(deck).count(card) for card in (rite, moth, candle)] == [3, 4, 4]


def test_a_card_that_counts_different_names_gets_enough_of_them(flag):
    text = "You may only cast this card if you have four or more different 《Moth》 in your drop zone.\nDraw a card."
    moths = [ember(f"Moth {letter}", attributes=("Moth",)) for letter in "ABCDEFGH"]
    deck = generate(flag, [*starter_cards(), *moths], 1, around=ember("Swarm", text, "Spell"))
    assert set(moths) <= set(deck.cards)


def test_a_generic_card_gets_the_flag_that_can_use_what_it_needs():
    text = "You may only cast this card if you have a 《Treefolk》 on your field.\nDraw a card."
    card = replace(ember("Sap", text, "Spell"), worlds=("Generic",))
    assert flag_for(card, starter_lookup().flags()[::-1], starter_cards()).name == "Bramble World"
    drake = replace(ember("Ash", text.replace("Treefolk", "Drake"), "Spell"), worlds=("Generic",))
    assert flag_for(drake, starter_lookup().flags(), starter_cards()).name == "Ember World"


@pytest.mark.parametrize("build", [generate, random_deck])
def test_limits_from_text_are_kept(build):
    for seed in range(20):
        assert is_legal(build(invented.WOOD, invented.CARDS, seed), BASIC)


@pytest.mark.parametrize("build", [generate, random_deck])
def test_too_small_a_pool(build):
    with pytest.raises(FcbError, match="only 8 of 51"):
        build(invented.WOOD, [invented.WOLF, invented.BEAR])
    with pytest.raises(FcbError, match="no fully supported monster"):
        build(invented.WOOD, [invented.OWL])


def test_the_flag_for_a_card():
    flags = [invented.PACK, invented.SEA, invented.WOOD]
    assert [flag_for(card, flags) for card in (invented.WOLF, invented.KRAKEN)] == [invented.WOOD, invented.SEA]
    with pytest.raises(FcbError, match="Moon World"):
        flag_for(replace(invented.BEAR, worlds=("Moon World",)), flags)


def completed(text, rules=BASIC):
    draft = Draft(read_deck(text, starter_lookup()), starter_lookup())
    pool = Pool()
    pool.add(starter_cards())
    complete(draft, pool, rules, seed=1)
    return draft


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("# mine\n4 Soot Lancer // fast\n1 Quench\nSideboard\n3 Quench\n4 Kiln Whelp", BASIC),
        ("Flag: Ember World\n2 Quench\n2 Wall of Rain", BASIC),
        ("2 Spark Newt (buddy)", BASIC),
        ("Buddy: Spark Newt\n4 Spark Newt", OFFICIAL_2014),
    ],
)
def test_a_partial_list_is_completed_and_loses_nothing(text, rules):
    before, draft = read_deck(text, starter_lookup()), completed(text, rules)
    report = validate(draft.deck, rules, starter_lookup())
    assert (report.valid, draft.deck.size, draft.deck.flag.name) == (True, 51, "Ember World")
    assert draft.deck.buddy is not None
    for old in before.entries:
        assert any(
            (e.card, e.section, e.comment) == (old.card, old.section, old.comment) and e.count >= old.count
            for e in draft.deck.entries
        )


def test_a_partial_list_with_a_fault_is_refused():
    with pytest.raises(CheckFailed, match="Quench") as refusal:
        completed("Flag: Ember World\n5 Quench")
    assert "needs exactly" not in str(refusal.value)
