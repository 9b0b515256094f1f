"""Every failing sentence is named, and what is offered in its place is understood."""

from dataclasses import replace

import pytest

from fcbtool.cardtext.loose.advice import advise, problems_of
from fcbtool.cardtext.reading import read_as_printed
from tests.cardtext.support import read


@pytest.mark.parametrize(
    ("type", "text", "offered"),
    [
        ("Spell", "Exile target creature.", "Destroy a monster."),
        ("Spell", "Destroy a goblin.", "Destroy a 《Goblin》."),
        ("Spell", "Nullify the attack.", "[Counter] Nullify the attack."),
        ("Spell", "Your monsters get +1000 power.", "For this turn, all monsters on your field get power+1000."),
        ("Spell", "When you draw a card, gain 1 life.", "[Set]\nWhen you draw a card, you gain 1 life."),
        ("Monster", "Draw a card.", "When this card enters the field, draw a card."),
        ("Monster", "This unit gains 500 ATK.", "This card gets power+500."),
        ("Monster", "Trample", "[Penetrate]"),
        ("Monster", "EOT: heal 1", "At the end of your turn, you gain 1 life."),
    ],
)
def test_what_is_offered_is_near_and_reads(type, text, offered):
    card = read(text, type)
    assert advise(card, card.unread[0]).suggestion == offered
    assert read_as_printed(replace(card, text=offered)).support == "full"


def test_every_sentence_that_fails_is_named():
    card = read("On call: exile an enemy. Draw a card. Then gain 2 juicy life.\nSings at dawn.")
    assert [(problem.sentence, problem.suggestion) for problem in problems_of(card)] == [
        ("On call: exile an enemy.", "When this card enters the field, destroy a monster on your opponent's field."),
        ("Then gain 2 juicy life.", "Then you gain 2 life."),
        ("Sings at dawn.", None),
    ]
    assert "no exile" in problems_of(card)[0].message and "juicy" in problems_of(card)[1].message
    assert read(advise(card, card.unread[0]).suggestion).support == "full"


def test_nothing_is_offered_where_nothing_is_near():
    (problem,) = problems_of(read("Swap seats with your opponent.", "Spell"))
    assert problem.suggestion is None and "other words" not in problem.message
