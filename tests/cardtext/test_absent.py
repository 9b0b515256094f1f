import pytest

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.cardtext.absent import absent
from tests.cardtext.support import read
from tests.scenes import monster

CATALOG = [read("", name="Bog Knight", attributes=("Fen Riders",))]


def messages(text, *others):
    card = read(text)
    assert not card.unread
    return [one.message for one in absent([card], [card, *CATALOG, *others])]


@pytest.mark.parametrize(
    "cards", ['a "Bog Knight"', "a 《Fen Rider》", 'a card with "Knight" in its card name', "a 《Wyrm》", "a monster"]
)
def test_what_some_card_has_is_not_absent(cards):
    assert messages(f"[Act] Put {cards} from your drop zone into your hand.") == []


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ('a "Bog Knigt"', 'No card in the catalog has the name "Bog Knigt". Is the name "Bog Knight" meant?'),
        (
            "a 《Fen Ridders》",
            "No card in the catalog has the attribute 《Fen Ridders》. Is the attribute 《Fen Riders》 meant?",
        ),
        (
            "a 《Bog Knight》",
            'No card in the catalog has the attribute 《Bog Knight》. Is the name "Bog Knight" meant?',
        ),
        ('a card with "Queen" in its card name', 'No card in the catalog has "Queen" in its name.'),
    ],
)
def test_what_none_has_is_said_with_what_may_be_meant(cards, message):
    assert messages(f"[Act] Put {cards} from your drop zone into your hand.") == [message]


def test_an_ability_that_no_card_has():
    seeker = monster("1000/1/1000", t.Act(t.Destroy(t.Only(t.Zone("field", "you"), trait("title", "Knight")))))
    (one,) = absent([seeker], CATALOG)
    assert one.message.startswith('No card in the catalog has the ability "Knight". If a part of a name is meant')
    assert absent([seeker], [read('"Knight" When this card attacks, draw a card.')]) == []


def test_of_words_that_may_be_a_name_or_an_attribute_one_is_enough():
    def asking(words):
        either = t.AnyOf((trait("name", words), trait("attribute", words)))
        return monster("1000/1/1000", t.Act(t.Destroy(t.Only(t.Zone("field", "you"), either))))

    assert absent([asking("Fen Riders"), asking("Bog Knight")], CATALOG) == []
    assert absent([asking("Queen")], CATALOG)


def test_an_attribute_that_a_text_gives_is_had():
    asks = "[Act] Destroy a 《Ghost》 on your field."
    giver = monster("1000/1/1000", t.Static(t.Affect(t.THIS, (t.AlsoIs(trait("attribute", "Ghost")),))))
    assert absent([giver], CATALOG) == []
    assert messages(asks) and messages(asks, giver) == []
