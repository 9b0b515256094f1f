import pytest

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import Story
from fcbtool.cards.card import Card
from fcbtool.cards.facts import DOINGS, OTHER, REMOVAL, SHIELD, SUPPLY, TRICK, UseFacts, does, facts


def one(zone, whose):
    return t.Pick(t.Zone(zone, whose))


def card(*rules):
    return Card("X", "Spell", abilities=(t.Ability("", rules),))


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        (t.Draw("you", t.ONE), {"draw"}),
        (t.Draw("opponent", t.ONE), set()),
        (t.Damage("opponent", t.ONE), {"damage"}),
        (t.Damage("you", t.ONE), set()),
        (t.Life("you", "gain", t.ONE), {"heal"}),
        (t.Destroy(one("field", "opponent")), {"destroy"}),
        (t.Destroy(t.THIS), set()),
        (t.Cancel("attack"), {"nullify", "shield"}),
        (t.Cancel("use"), {"nullify"}),
        (t.ReduceDamage(), {"shield"}),
        (t.ReduceDamage(t.Fixed(-1)), set()),
        (t.Put(t.Top("you", t.ONE), "gauge"), {"gauge"}),
        (t.Put(t.Top("opponent", t.ONE), "drop"), {"mill"}),
        (t.Put(one("deck", "you"), "hand"), {"search"}),
        (t.Put(one("drop", "you"), "hand"), {"recover"}),
        (t.Put(one("hand", "opponent"), "drop"), {"discard"}),
        (t.Put(one("hand", "you"), "drop"), set()),
        (t.Put(one("gauge", "opponent"), "drop"), {"drain"}),
        (t.Put(one("field", "opponent"), "gauge"), {"remove"}),
        (t.Steps((t.Choose(t.Named(0, one("field", "opponent"))), t.Put(t.Recall(0), "hand"))), {"bounce"}),
        (t.Play("call", one("drop", "you")), {"call", "recover"}),
        (t.Apply(t.Affect(t.THIS, (t.Alter("power", "add", t.Fixed(-1000)),)), "turn"), {"weaken"}),
        (t.Apply(t.Affect(t.THIS, (t.Alter("atk", "add", t.ONE), t.Grant("move"))), "turn"), {"boost", "grant"}),
    ],
)
def test_what_an_effect_does(effect, expected):
    assert does(card(t.OnCast(effect))) == expected <= DOINGS.keys()


def test_what_a_card_pays_is_not_what_it_does():
    sacrifice = t.Destroy(one("field", "you"))
    assert does(card(t.Cost(sacrifice), t.Act(t.Draw("you", t.ONE), cost=sacrifice))) == {"draw"}


@pytest.mark.parametrize(("whose", "expected"), [("opponent", {"remove"}), ("you", {"gauge"})])
def test_that_monster_is_the_one_that_the_event_names(whose, expected):
    event = t.Event("enter", t.Zone("field", whose))
    found = facts(card(t.Triggered((event,), t.Put(t.Ref("event"), "gauge"))))
    assert (found.does, found.removes) == (expected, whose == "opponent")


def test_only_one_mode_and_one_cost_count_for_gauge():
    modes = [t.OnCast(t.Put(t.Top("you", t.Fixed(n)), "gauge"), mode=True) for n in (1, 3)]
    found = facts(card(t.Cost(t.Pay("gauge", t.ONE)), t.Cost(t.Pay("gauge", t.Fixed(2)), "ride"), *modes))
    assert (found.gauge_made, found.gauge_spent) == (3, 2)


BOOST = t.Apply(t.Affect(t.THIS, (t.Alter("atk", "add", t.ONE),)), "battle")


@pytest.mark.parametrize(
    ("effect", "cost", "role"),
    [
        (t.Draw("you", t.ONE), None, SUPPLY),
        (t.Destroy(t.Recall(0)), t.Choose(t.Named(0, one("field", "opponent"))), REMOVAL),
        (t.Destroy(t.Recall(0)), t.Choose(t.Named(0, one("field", "you"))), OTHER),
        (t.Steps((t.Destroy(one("field", "opponent")), BOOST)), None, REMOVAL),
        (BOOST, None, TRICK),
        (t.Apply(t.Forbid("you", "be_damaged"), "turn"), None, SHIELD),
        (t.ReduceDamage(t.ONE), None, SHIELD),
    ],
)
def test_what_a_counter_is_for(effect, cost, role):
    assert UseFacts(effect, cost, Story((cost, effect)), counter=True, timed=False).role == role
