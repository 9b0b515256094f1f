from dataclasses import replace

import pytest

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import story_of, whose
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.value import ANY_GAME, Prices, Valuer, typical
from fcbtool.cardtext.reading import read_card
from fcbtool.catalog.importing.lists import read_list
from tests.real import WHOLE, read

PRICES = Prices(
    card=90, gauge=40, soul=30, life=40, damage=70, own_card=130, removal=170, shield=150, atk=90, power=12, defense=12
)
THEIRS, OURS = t.Zone("field", "opponent"), t.Zone("field", "you")


def value(effect, *events):
    rule = t.Triggered(events, effect)
    return Valuer(PRICES, ANY_GAME, story_of(rule, [rule])).effect(effect)


def test_a_trap_for_that_monster_is_worth_what_other_removal_is():
    text = "You may only cast this card when a monster enters your opponent's field.\n[Counter] Destroy that monster."
    card = read_card(Card("Hidden Pit", "Spell", text=text))
    [cast] = [rule for rule in card.rules if isinstance(rule, t.OnCast)]
    worth = Valuer(PRICES, ANY_GAME, story_of(cast, card.rules)).effect(cast.effect)
    assert worth == value(t.Destroy(t.Pick(THEIRS))) == PRICES.removal


@pytest.mark.parametrize(
    ("event", "which", "expected"),
    [
        (t.Event("enter", THEIRS), "event", PRICES.removal),
        (t.Event("enter", OURS), "event", -PRICES.own_card),
        (t.Event("attack", t.THIS), "other", PRICES.removal),
        (t.Event("attacked", OURS), "other", PRICES.removal),
        (t.Event("attack", THEIRS), "other", -PRICES.own_card),
    ],
)
def test_whose_that_monster_is_follows_from_the_event(event, which, expected):
    assert value(t.Destroy(t.Ref(which)), event) == expected


def test_destroying_everything_gains_less_than_destroying_only_theirs():
    assert 0 < value(t.Destroy(replace(OURS, whose="each"))) < value(t.Destroy(THEIRS))


def test_it_is_the_card_that_was_named():
    def bounce(field):
        return value(t.Steps((t.Choose(t.Named(0, t.Pick(field))), t.Put(t.Recall(0), "hand"))))

    assert bounce(OURS) == PRICES.card - PRICES.own_card
    assert 0 < bounce(THEIRS) < PRICES.removal


def test_a_destroyed_card_comes_back_from_the_drop_zone():
    assert value(t.Put(t.THIS, "hand"), t.Event("destroyed", t.THIS)) == PRICES.card


def test_a_later_effect_speaks_of_its_own_event():
    later = t.Later(t.Event("enter", THEIRS), t.Destroy(t.Ref("event")))
    assert value(later, t.Event("enter", OURS)) > 0


def test_a_loss_for_each_card_is_a_loss():
    loss = t.Scaled(t.Count(OURS), -1000)
    assert typical(loss) < 0 < value(t.Apply(t.Affect(THEIRS, (t.Alter("power", "add", loss),)), "turn"))


def test_one_target_is_priced_by_its_owner():
    valuer, rest = Valuer(PRICES, ANY_GAME), t.Rest(t.Pick(replace(OURS, whose="each")))
    ours, theirs = (Valuer(PRICES, ANY_GAME, target=field).effect(rest) for field in (OURS, THEIRS))
    assert ours < 0 < theirs == valuer.effect(rest)


def test_no_real_removal_has_the_wrong_sign(shared):
    """Whatever destroys only opposing cards gains, and whatever destroys only its owner's loses."""
    signs = []
    for card in [read(card) for card in read_list(WHOLE) if "estroy that" in card.text]:
        for rule in card.rules:
            story = story_of(rule, card.rules)
            for node in walk(rule):
                if isinstance(node, t.Destroy) and (owner := whose(node.cards, story)) != "each":
                    signs.append((card.name, owner == "opponent", Valuer(PRICES, ANY_GAME, story).effect(node) > 0))
    assert ("Dig a Hole", True, True) in signs
    assert [name for name, theirs, gains in signs if theirs != gains] == []
