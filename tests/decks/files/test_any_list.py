"""Seeded jumbles of the things that deck lists are made of."""

import random
from collections import Counter

from fcbtool.cards.rulesets import BASIC
from fcbtool.decks.files.editing import Draft
from fcbtool.decks.files.reading import read_deck
from fcbtool.decks.validation.report import validate
from fcbtool.errors import FcbError
from tests.decks.cards import CARDS, LOOKUP

LINES = [
    "", "# note", "// 2 Wolf", "Sideboard", "Main deck", "Spells", "Buddy", "Flag:", "Name: A", "SB: 2 Ant",
    "Buddy: Wolf", "Flag - Wood World", "1 Sea World", "2 Wolf (buddy)", "Wolf", "• ant x3 // 3", "0 Twin",
    "2 Slumbring Bear", "Lost deck", "Drone 02 (2)", "２ Ｗｏｌｆ", "1 WD01/0015EN", "2 Wood Wrold", "Buddy: 3 Twin",
    "Buddy - Slumbring Bear # hm", "Side - 2x Cub", "// Sideboard", "# Maybe", "# Buddy", "Spells: 1 Riddle, 2 Cub",
    "3 Wolf (foil)", "1 Twin (side)", "バディ Cub", "49 Ant",
]  # fmt: skip
SCRAPS = [*"0123x×()[]{}:,;-#/\"'\t\n •", "Wolf", "buddy", "Flag", "count", "name", "WD01/0001EN", "cards", "²", "๓"]


def holdings(deck):
    held = Counter()
    for entry in deck.entries:
        held[entry.section == "sideboard", entry.key] += entry.count
    return +held


def test_any_text_is_read_or_refused():
    rng, read = random.Random(1), 0
    for _ in range(1500):
        try:
            deck = read_deck("".join(rng.choices(SCRAPS, k=rng.randrange(14))), LOOKUP)
        except FcbError:
            continue
        read += 1
        assert not validate(deck, BASIC, LOOKUP).valid
    assert read > 1000


def test_an_edit_of_any_list_changes_just_its_card_and_keeps_the_comments():
    rng = random.Random(2)
    cards = [card for card in CARDS if card.type != "Flag"]
    for _ in range(400):
        lines = rng.choices(LINES, k=rng.randrange(7))
        draft = Draft(read_deck("\n".join(lines), LOOKUP), LOOKUP)
        before, card, side = holdings(draft.deck), rng.choice(cards), rng.random() < 0.3
        draft.add(card, 2, "sideboard" if side else "main")
        [(added, copies)] = (holdings(draft.deck) - before).items()
        assert (added[0], copies, before - holdings(draft.deck)) == (side, 2, Counter()), lines
        draft.remove(card.name, 2, "sideboard" if side else "main")
        assert holdings(draft.deck) == before, lines
        draft.fix(BASIC)
        draft.set_flag(CARDS[0])
        draft.set_buddy(cards[0])
        assert (draft.deck.flag.card, draft.deck.buddy.card) == (CARDS[0], cards[0]), lines
        assert [draft.text().count(mark) for mark in ("# note", "// 3", "# hm")] == [
            "".join(lines).count(mark) for mark in ("# note", "// 3", "# hm")
        ], lines
