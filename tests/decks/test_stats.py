import pytest

from fcbtool.cards.card import Card
from fcbtool.cards.facts import facts
from fcbtool.cardtext.reading import read_card
from fcbtool.decks.files.reading import read_deck
from fcbtool.decks.lookup import Lookup
from fcbtool.decks.stats import deck_stats
from tests.decks.cards import BEAR, CARDS


def spell(text, name="Spell"):
    card = read_card(Card(name, "Spell", ("Wood World",), text=text))
    assert card.support == "full"
    return card


@pytest.mark.parametrize(
    ("text", "made", "spent"),
    [
        ("[Cast Cost] Pay 1 gauge & Pay 2 life.\nPut the top three cards of your deck into your gauge.", 3, 1),
        ("Put a monster on your opponent's field into his or her gauge.", 0, 0),
        ("[Cast Cost] Pay 2 gauge.\n[Set]\n[Act] You may pay 1 gauge. If you do, draw a card.", 0, 3),
    ],
)
def test_gauge_made_and_spent(text, made, spent):
    assert (facts(spell(text)).gauge_made, facts(spell(text)).gauge_spent) == (made, spent)


@pytest.mark.parametrize(
    ("text", "removal"),
    [
        ("Destroy a monster on your opponent's field.", True),
        ("Return a size 1 or less monster on the field to its owner's hand.", True),
        ("Destroy a monster on your field. If you do, draw two cards.", False),
        ("Put a monster from your drop zone into your hand.", False),
    ],
)
def test_only_the_opponents_losses_are_removal(text, removal):
    assert facts(spell(text)).removes == removal


def test_figures_count_copies_with_the_buddy_and_without_the_sideboard():
    wall = spell(
        "[Cast Cost] Pay 1 life.\n[Counter] Nullify the attack, and put the top card of your deck into your gauge.",
        "Wall",
    )
    study = spell("[Cast Cost] Pay 2 gauge.\nDraw two cards.", "Study")
    text = f"Flag: Wood World\nBuddy: {BEAR.name}\n3 Wolf\n4 Wall\n2 Study\n2 Riddle\n1 Wofl\nSideboard\n2 Study"
    stats = deck_stats(read_deck(text, Lookup.of([*CARDS, wall, study])))
    assert (stats.cards, stats.types["Monster"], stats.types["Spell"]) == (13, 4, 8)
    assert stats.levels == {0: 0, 1: 3, 2: 1, 3: 0}
    assert (stats.gauge_costs, stats.life_costs) == ({0: 10, 1: 0, 2: 2, 3: 0}, {0: 8, 1: 4})
    assert stats.gauge == {"start": 2, "made": 4, "spent": 4}
    assert stats.roles == {"shields": 4, "removal": 0, "draw": 2}
    assert stats.support == {"full": 10, "partial": 2, "unknown": 1}
    assert stats.ignored == [{"card": "Riddle", "text": "Sing a song."}]
