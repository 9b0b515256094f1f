"""Generating later decks, from pools and under limits."""

from collections import Counter
from dataclasses import replace

import pytest

from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import BASIC, RULE_SETS
from fcbtool.decks.building.completing import complete, fill_from_box
from fcbtool.decks.building.era import era_of_cards, era_opponents, no_newer_than
from fcbtool.decks.building.generate import flag_for, generate
from fcbtool.decks.building.pool import Pool
from fcbtool.decks.files.editing import Draft
from fcbtool.decks.files.reading import read_deck
from fcbtool.decks.lookup import Lookup
from fcbtool.decks.validation.legality import Restriction, all_cards, is_legal
from fcbtool.decks.validation.report import validate
from fcbtool.errors import FcbError
from fcbtool.lab.optimizing.swaps import Limits, Swapper
from tests.decks.cards import CARDS, LOST, SEA, WOOD, card

HUNTERS = [card(f"Hunter {n}", attributes=("Hunter",), level=1 + n % 2, power=1000 * n) for n in range(1, 17)]
LOOKUP = Lookup.of([*CARDS, *HUNTERS])


def pool_of(cards):
    pool = Pool()
    pool.add(cards)
    return pool


def completed(text, around=None, pool=None, restricted=()):
    draft = Draft(read_deck(text, LOOKUP), LOOKUP)
    complete(draft, pool or pool_of([*CARDS, *HUNTERS]), BASIC, 1, around and LOOKUP.find(around), restricted)
    for rules in RULE_SETS.values():
        report = validate(draft.deck, rules, LOOKUP, restricted=restricted)
        assert report.problems == ()
    return report.playable()


def names(cards):
    return Counter(one.name for one in cards)


def test_a_flag_brings_its_extra_flags_and_those_made_for_its_deck():
    assert list(names(completed("Flag: Hub").extra_flags)) == ["Dial I", "Dial II", "Hub Awake"]
    pack = completed("Flag: The Pack")
    assert (list(names(pack.extra_flags)), names(pack.cards)["Last Pack"], pack.lost_deck) == (["Deep Pack"], 2, ())


def test_a_buddy_brings_its_partners_or_opens_other_worlds():
    deck = completed("Flag: Wood World\nBuddy: Noon")
    assert (list(names(deck.buddies)), len(deck.cards)) == (["Noon", "Dawn", "Dusk"], 50)
    few = pool_of([*HUNTERS[:12], LOOKUP.find("Tidal Wave")])
    assert names(completed("Flag: Wood World\nBuddy: Mimic", pool=few).cards)["Tidal Wave"] == 2
    assert completed("Flag: Wood World\nBuddy: Crown").buddy.name == "Crown"


@pytest.mark.parametrize(
    ("lines", "around"),
    [("2 Void", None), ("Buddy: Husk H", None), ("Lost Deck\n3 Husk H", None), ("", "Husk H"), ("", "Void")],
)
def test_whatever_asks_for_a_lost_deck_gets_one(lines, around):
    deck = completed(f"Flag: Wood World\n{lines}", around)
    assert (names(deck.cards)["Void"], len(deck.lost_deck), set(deck.lost_deck) <= set(LOST)) == (2, 30, True)


def test_a_full_deck_gains_a_lost_deck_but_no_more_cards():
    assert len(completed("Flag: Wood World\nBuddy: Wolf\n48 Ant\n2 Void").lost_deck) == 30
    with pytest.raises(FcbError, match="no room for Void"):
        completed("Flag: Wood World\nBuddy: Wolf\n50 Ant", "Void")


def test_titles_do_not_mix():
    assert set(names(all_cards(completed("Flag: Moon Idols")))) == {"Singer"}
    assert flag_for(LOOKUP.find("Singer"), LOOKUP.flags()).name == "Moon Idols"
    with pytest.raises(FcbError, match="too few"):
        generate(LOOKUP.find("The Pack"), [*HUNTERS[:2], *LOST, LOOKUP.find("Singer"), *LOOKUP.flags()])


def test_a_restricted_list_and_the_copies_at_hand_limit_what_is_added():
    assert names(all_cards(completed("Flag: Wood World")))["Hunter 15"] == 4
    assert names(all_cards(completed("Flag: Wood World", restricted=[Restriction("Hunter 15", 1)])))["Hunter 15"] == 1
    pool = pool_of(HUNTERS[:12])
    for text in ("1 Hunter 15\n1 Hunter 16", "Sideboard\n1 Hunter 15\nMaybe\n4 Hunter 16"):
        assert pool.add_list(read_deck(text, LOOKUP), LOOKUP) == []
    assert names(all_cards(completed("Flag: Wood World", pool=pool))) == names(
        HUNTERS[:12] * 4 + HUNTERS[14:] + [HUNTERS[14]]
    )


def test_swaps_keep_a_later_deck_whole_and_within_a_restricted_list():
    deck = completed("Flag: Wood World\nBuddy: Dawn\n2 Void", restricted=[Restriction("Hunter 15", 0)])
    restricted = [Restriction("Hunter 15", 1)]
    swaps = Swapper(deck, Limits([HUNTERS[14], *LOST, *LOOKUP.flags()], restricted=restricted), BASIC, 1).propose(20)
    assert any(swap.added == HUNTERS[14] for swap in swaps)
    for swap in swaps:
        assert is_legal(swap.deck, BASIC, restricted) and replace(swap.deck, cards=deck.cards) == deck
        assert names(swap.deck.cards)["Void"] == 2


def test_a_box_gives_a_deck_with_each_of_its_cards():
    box = [*HUNTERS[:14], LOOKUP.find("Riddle")]
    draft = Draft(read_deck("", LOOKUP), LOOKUP)
    pool = pool_of([*box, WOOD])
    pool.add(LOOKUP.flags(), 0)
    fill_from_box(draft, pool, BASIC)
    deck = validate(draft.deck, BASIC, LOOKUP).playable()
    assert (deck.flag, set(all_cards(deck))) == (WOOD, set(box))


def test_a_box_that_is_too_small_gives_a_start():
    draft = Draft(read_deck("", LOOKUP), LOOKUP)
    fill_from_box(draft, pool_of([LOOKUP.find("Cub"), LOOKUP.find("Twin")]), BASIC)
    assert (draft.deck.flag.card, draft.deck.size) == (WOOD, 6)


def test_opponents_are_of_the_decks_own_era():
    def printed(code, world):
        return [card(f"{code} {world} {n}", world=world, numbers=(f"{code}/{n}",)) for n in range(16)]

    first, hundred = printed("BT01", "Wood World"), printed("H-BT01", "Wood World") + printed("H-BT02", "Sea World")
    assert [era_of_cards(first + hundred[:count]) for count in (0, 4, 5)] == ["first", "first", "hundred"]
    promos = [replace(one, numbers=("PR/0053", *one.numbers)) for one in hundred]
    assert era_of_cards(first + promos) == "first"
    decks = era_opponents("hundred", [WOOD, SEA, *first, *hundred])
    assert {deck.flag for deck in decks} == {WOOD, SEA}
    assert all(is_legal(deck, BASIC) and set(all_cards(deck)) <= set(hundred) for deck in decks)


def test_a_pool_of_an_era_leaves_out_newer_cards_and_says_how_many_are_undated():
    def real(name, **labels):
        return Card(name, "Monster", source="community", **labels)

    old, placed, new = real("Old", sets=("BT01",)), real("Placed", likely_era="x"), real("New", likely_era="ace")
    promo, own = real("Promo", sets=("PR",)), Card("Own", "Monster", source="mine")
    cards = [old, placed, new, promo, own]
    kept, note = no_newer_than(cards, "x")
    assert kept == [old, placed, own] and "1 of the real cards" in note
    assert no_newer_than([old, placed], "first") == ([old], None)
    assert no_newer_than(cards, "ace") == (cards, None)
