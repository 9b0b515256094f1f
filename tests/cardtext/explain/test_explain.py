from typing import get_args

import pytest

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.cardtext.explain import explain, explain_effect
from tests.cardtext.support import read
from tests.cardtext.test_guide import examples
from tests.sweeps import explanations

MONSTER, ITEM = trait("type", "monster"), trait("type", "item")
FIRE, WATER = trait("attribute", "Fire"), trait("attribute", "Water")
YOURS, THEIRS = t.Zone("field", "you"), t.Zone("field", "opponent")
SMALL = t.StatIs("level", "<=", t.ONE)


def plays(text, type="Monster"):
    card = read(text, type)
    return " ".join(explain(ability, card) for ability in card.abilities)


def told(*rules):
    return explain(t.Ability("", rules))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[Call Cost] [Pay 2 gauge & Pay 1 life]", "Cost: pay 2 gauge, then pay 1 life."),
        (
            "Your other Drake monsters get +1 critical",
            "Each other 《Drake》 monster on your field gets ATK+1. (Works on your field.)",
        ),
        (
            "When this attacks, you may pay 1 life. If you do, draw two cards. Once per turn.",
            "When this card attacks: you may pay 1 life; if you do, you draw 2 cards. (Once a turn for each copy.)",
        ),
        (
            "[Act] Destroy a monster on your field, and gain life equal to its size.",
            "[Act] (works on your field) Destroy a monster (A) on your field. "
            "Then you gain life equal to the level of the chosen monster (A).",
        ),
    ],
)
def test_plain_words(text, words):
    assert plays(text) == words


def test_unread_text_has_no_explanation():
    assert explain(read("Sing.").abilities[0]) is None


@pytest.mark.parametrize(
    ("which", "name"),
    [
        ("this", "this card"),
        ("other", "the monster that attacked"),
        ("event", "the card that was attacked (this card)"),
    ],
)
def test_it_is_named_by_its_part_in_the_event(which, name):
    attacked = t.Event("attacked", t.THIS, t.Only(THEIRS, MONSTER))
    assert told(t.Triggered((attacked,), t.Destroy(t.Ref(which)))).endswith(f": destroy {name}.")


def test_it_in_a_delayed_effect_is_of_the_later_event():
    later = t.Later(t.Event("destroyed", t.Only(YOURS, MONSTER)), t.Put(t.Ref("event"), "hand"))
    words = told(t.Triggered((t.Event("attack", t.THIS),), later))
    assert words.endswith("put the monster that was destroyed into your hand.")


def test_a_spell_names_the_card_of_its_moment():
    text = "You may only cast this card when your opponent casts a spell.\n[Counter] Nullify that spell."
    assert plays(text, "Spell").endswith("When cast: nullify the spell being cast.")


def test_a_letter_stands_by_its_own_noun():
    host = t.Pick(t.Only(YOURS, MONSTER))
    assert explain_effect(t.Choose(t.Named(0, t.Pick(t.SoulOf(host))))) == (
        "choose a card (A) in the soul of a monster on your field"
    )
    assert explain_effect(t.Choose(t.Pick(t.SoulOf(t.Named(0, host))))) == (
        "choose a card in the soul of a monster (A) on your field"
    )


@pytest.mark.parametrize(("whose", "hand"), [("you", "your"), ("opponent", "your opponent's"), ("each", "its owner's")])
def test_a_remembered_card_goes_to_its_owners_zone(whose, hand):
    chosen = t.Choose(t.Named(0, t.Pick(t.Zone("field", whose))))
    assert explain_effect(t.Steps((chosen, t.Put(t.Recall(0), "hand")))).endswith(f"(A) into {hand} hand")


def test_an_event_open_to_both_sides_says_so():
    enters = t.Event("enter", t.Only(t.Ref("event"), MONSTER))
    assert told(t.Triggered((enters,), t.Draw("you", t.ONE))).startswith("When a monster of either fighter enters")


def test_each_test_names_its_zone():
    def has(wanted, zone):
        return t.Compare(t.Count(t.Only(t.Zone(zone, "you"), wanted)), ">=", t.ONE)

    assert told(t.Requirement(t.And((has(FIRE, "drop"), has(WATER, "field"))))) == (
        "Playable only if there is a 《Fire》 card in your drop zone, and there is a 《Water》 card on your field."
    )


def test_each_protection_has_its_own_cause():
    changes = (t.Protect("destroy"), t.Protect("nullify", "opponent_effects"))
    assert told(t.Static(t.Affect(t.THIS, changes))).startswith(
        "This card cannot be destroyed by anything at all, and cannot have its abilities nullified by your opponent's"
    )


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        (t.AllOf((MONSTER, t.AnyOf((FIRE, WATER)))), "a monster on your field that is either 《Fire》 or 《Water》"),
        (
            t.AnyOf((FIRE, t.AllOf((MONSTER, WATER)))),
            "a card on your field that is either 《Fire》 or a 《Water》 monster",
        ),
        (
            t.AllOf((FIRE, t.AnyOf((MONSTER, ITEM)))),
            "a 《Fire》 card on your field that is either a monster or an item",
        ),
        (
            t.AnyOf((ITEM, t.AllOf((MONSTER, SMALL)))),
            "a card on your field that is either an item or {a monster with level 1 or less}",
        ),
        (
            t.AllOf((t.Related("battling", t.Only(THEIRS, MONSTER)), SMALL)),
            "a card on your field with level 1 or less and that is in battle with a monster on your opponent's field",
        ),
        (
            t.Related("battling", t.Only(THEIRS, t.AllOf((MONSTER, SMALL)))),
            "a card on your field that is in battle with {a monster on your opponent's field with level 1 or less}",
        ),
    ],
)
def test_what_a_qualifier_covers(wanted, words):
    assert explain_effect(t.Destroy(t.Pick(t.Only(YOURS, wanted)))) == f"destroy {words}"


def test_a_lasting_effect_says_that_later_cards_are_left_out():
    boost = t.Affect(t.Only(YOURS, MONSTER), (t.Alter("power", "add", t.Fixed(1000)),))
    assert explain_effect(t.Apply(boost, "turn")) == "for this turn, each monster now on your field gets power+1000"
    assert told(t.Static(boost)).startswith("Each monster on your field gets")


def test_every_kind_of_event_and_each_of_its_cards_has_words_of_its_own():
    kinds = get_args(t.EventKind)
    words = {
        told(t.Triggered((t.Event(kind, YOURS),), t.Destroy(t.Ref(which))))
        for kind in kinds
        for which in ("event", "other")
    }
    assert len(words) == 2 * len(kinds)


def test_changing_any_field_changes_the_explanation():
    cards = [read(text, type_) for type_, text in examples("monster", "spell", "flag")]
    assert explanations.check(cards).faults == []
