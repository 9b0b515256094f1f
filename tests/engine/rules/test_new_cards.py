"""A card that leaves the field and comes back is a new one."""

import pytest

from tests.scenes import monster, scene, side, spell

pytestmark = pytest.mark.parametrize("rules", ["basic", "official-2014"])
RECALL = spell("Return a monster on your field to your hand.", name="Recall")
OVERDRIVE = spell(
    "Choose a monster on your field, and for this turn, give it power+5000. "
    "At end of turn, put that monster into your gauge.",
    name="Overdrive",
)


def overdriven(rules):
    fight = scene(you=side(left=monster(name="Imp"), hand=[OVERDRIVE, RECALL]), rules=rules)
    fight.cast("Overdrive")
    return fight


def test_a_delayed_effect_reaches_a_card_that_stayed(rules):
    fight = overdriven(rules)
    fight.next_turn()
    assert (fight.field, fight.gauge) == ({}, 1)


def test_a_delayed_effect_does_not_follow_a_card_to_the_hand(rules):
    fight = overdriven(rules)
    fight.cast("Recall")
    fight.next_turn()
    assert (fight.hand, fight.gauge) == (["Imp"], 0)


def test_nothing_follows_a_card_back_to_the_field(rules):
    fight = overdriven(rules)
    fight.cast("Recall")
    fight.call("Imp")
    assert fight.stats("left") == "1000/1/1000"
    fight.next_turn()
    assert (fight.field, fight.gauge) == ({"left": "Imp"}, 0)


@pytest.mark.parametrize("returns", [False, True])
def test_a_card_escapes_its_own_delayed_effect_by_returning(rules, returns):
    imp = monster("1000/1/1000", "[Act] You gain 1 life. At end of turn, destroy this card.", name="Imp")
    fight = scene(you=side(left=imp, hand=[RECALL]), rules=rules)
    fight.act("Imp")
    if returns:
        fight.cast("Recall")
        fight.call("Imp")
    fight.next_turn()
    assert bool(fight.field) == returns


@pytest.mark.parametrize(
    ("text", "again"),
    [
        ("[Act] You gain 1 life. This ability can only be used once per turn.", True),
        ('"Sip" [Act] You gain 1 life. "Sip" can only be used once per turn.', False),
    ],
)
def test_its_own_limit_starts_afresh_but_not_one_that_quotes_a_name(rules, text, again):
    fight = scene(you=side(left=monster("1000/1/1000", text, name="Imp"), hand=[RECALL]), rules=rules)
    fight.act("Imp")
    assert not fight.can("act", "Imp")
    fight.cast("Recall")
    fight.call("Imp")
    assert fight.can("act", "Imp") == again
