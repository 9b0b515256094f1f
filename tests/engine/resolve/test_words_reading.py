"""Selectors, filters, amounts and conditions, each read off as life gained."""

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from tests.engine.words import (
    DRAGON,
    DRAKE,
    MONSTER,
    PAWN,
    always,
    does,
    heal,
    mine,
    n,
    plus,
    scene,
    some,
    steps,
    theirs,
)
from tests.scenes import impact_monster, item, monster, placed, side, spell

FLYER = monster("2000/1/2000", t.Keyword("move"), always(t.THIS, plus("power", 500)), name="Flyer")
COMET = impact_monster(name="Comet", world="Far World", level=3)


def worth(amount, *before):
    probe = does(*before, heal(amount))
    you = side(
        left=placed(DRAKE, soul=[PAWN, PAWN], rested=True),
        center=FLYER,
        item=item("3000/2"),
        hand=[probe, PAWN],
        gauge=3,
        drop=[DRAKE, DRAKE, PAWN, COMET],
        deck=[DRAKE, PAWN],
        buddy=DRAKE,
        life=7,
    )
    fight = scene(you, side(right=PAWN, center=DRAKE, life=4))
    fight.cast(probe)
    return fight.life - 7


def count(cards):
    return worth(t.Count(cards))


def test_zones():
    expected = {"field": 3, "left": 1, "right": 0, "item": 1, "hand": 1, "gauge": 3, "drop": 4, "deck": 22, "soul": 2}
    assert {zone: count(mine(zone)) for zone in expected} == expected
    assert [count(mine("buddy")), count(mine("flag")), count(t.Zone("center", "each"))] == [1, 1, 2]


def test_selectors_compose():
    assert count(t.Joined((mine(), mine("left"), theirs()))) == 5
    assert count(t.SoulOf(mine("left"))) == 2
    assert count(t.Only(t.Top("you", n(3)), MONSTER)) == 2
    assert count(t.Only(t.Top("you", n(3), bottom=True), MONSTER)) == 0


def test_traits():
    for kind, value, found in (
        ("type", "monster", 4),
        ("type", "impact", 1),
        ("attribute", "Dragons", 2),
        ("attribute", "Drag", 0),
        ("attribute_part", "Drag", 2),
        ("world", "Far", 1),
        ("name", "red drake", 2),
        ("name_part", "Drake", 2),
    ):
        assert count(mine("drop", trait(kind, value))) == found, (kind, value)
    assert count(mine("field", trait("keyword", "move"))) == 1


def test_filters_compose():
    assert count(mine("drop", t.AnyOf((DRAGON, trait("name", "Pawn"))))) == 3
    assert count(mine("drop", t.Unlike(DRAGON))) == 2
    assert [count(mine("field", t.State(state))) for state in ("rested", "standing", "buddy")] == [1, 2, 1]


def test_stats_are_as_modified_unless_original_and_a_missing_one_fails():
    assert count(mine("field", t.StatIs("power", "==", n(2500)))) == 1
    assert count(mine("field", t.StatIs("power", "==", n(2500), original=True))) == 0
    assert count(mine("field", t.StatIs("defense", "<=", n(9000)))) == 2
    assert count(mine("field", t.StatIs("level", "<", n(2)))) == 1
    assert count(mine("field", t.StatIs("soul", ">", n(1)))) == 1


def test_relations():
    assert count(theirs("field", t.Related("in_front", mine("left")), trait("name", "Pawn"))) == 1
    assert count(mine("field", t.Related("holding", mine("soul")))) == 1
    assert count(mine("drop", t.Related("same_name", theirs("center")))) == 2
    assert count(mine("drop", t.Related("same_level", theirs("right")))) == 1
    assert count(mine("field", t.Unlike(t.Related("among", mine("item"))))) == 2


def test_amounts():
    different = [worth(t.Count(mine("drop"), what)) for what in ("name", "attribute", "world", "type", "level")]
    assert different == [3, 2, 2, 2, 3]
    assert worth(t.StatOf(mine(), "atk")) == 2 + 1 + 2
    assert worth(t.Sum((t.LifeOf("you"), t.Scaled(t.LifeOf("opponent"), -1)))) == 3
    assert worth(t.Scaled(t.LifeOf("you"), 5, per=3)) == 10
    assert worth(t.Recalled("paid"), t.Pay("gauge", n(2))) == 2
    assert worth(t.Recalled("dealt"), t.Damage("opponent", n(3))) == 3


def test_a_destroyed_card_is_remembered_as_it_was_on_the_field():
    assert worth(t.StatOf(t.Recall(0), "power"), t.Destroy(t.Named(0, mine("center")))) == 2500


def test_counting_this_turns_events():
    deaths = t.TimesThisTurn(t.Event("destroyed", mine("field", MONSTER)))
    assert worth(deaths, t.Destroy(t.Zone("field", "each"))) == 2


def test_conditions_compose():
    yes, no = some(mine()), t.During("opponent")
    for condition, holds in (
        (t.And((yes, no)), False),
        (t.Or((no, yes)), True),
        (t.Not(no), True),
        (t.During("you", ("main",)), True),
        (t.During("each", ("attack", "final")), False),
        (t.InBattle("battle"), False),
    ):
        assert worth(n(0), t.If(condition, heal(1), heal(2))) == (1 if holds else 2), condition


def test_the_battle_as_a_counter_sees_it():
    def seen(attackers, target, test):
        probe = does(t.If(test, heal()), counter=True)
        fight = scene(side(left=PAWN, right=PAWN, hand=probe), side(left=DRAKE))
        fight.attack(*attackers, target=target)
        fight.cast(probe)
        return fight.life == 11

    states = ("attack", "link", "alone", "you_attacked", "opponent_attacked", "nullified")
    assert [s for s in states if seen(["left"], "fighter", t.InBattle(s))] == ["attack", "alone", "opponent_attacked"]
    assert [s for s in states if seen(["left", "right"], "left", t.InBattle(s))] == ["attack", "link"]
    for cards in (
        t.Ref("target"),
        theirs("field", t.State("attacked")),
        theirs("field", t.State("in_battle")),
        theirs("field", t.Related("battling", t.Ref("attackers"))),
    ):
        assert (seen(["left"], "left", some(cards)), seen(["left"], "fighter", some(cards))) == (True, False)
    assert seen(["left"], "left", some(mine("left", t.State("attacking"))))
    assert not seen(["right"], "left", some(mine("left", t.State("attacking"))))


def test_the_rest_of_the_cards_looked_at():
    dig = spell(
        t.OnCast(
            steps(
                t.Look(t.Named(0, t.Top("you", n(3)))),
                t.Put(t.Pick(t.Only(t.Recall(0), DRAGON)), "hand"),
                t.Put(t.Recall(0, "rest"), "drop"),
            )
        )
    )
    fight = scene(side(hand=dig, deck=[PAWN, DRAKE, PAWN, DRAKE]))
    fight.cast(dig)
    assert (fight.hand, fight.drop[:2], fight.deck[0]) == (["Red Drake"], ["Pawn", "Pawn"], "Red Drake")


def test_only_the_cards_really_destroyed_are_affected():
    stone = monster("1000/1/1000", always(t.THIS, t.Protect("destroy")))
    sweep = does(t.Destroy(t.Named(0, theirs())), heal(t.Count(t.Recall(0, "affected"))))
    fight = scene(side(hand=sweep), side(left=stone, right=PAWN))
    fight.cast(sweep)
    assert fight.life == 11
