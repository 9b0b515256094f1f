"""Cards whose play is easy to get wrong while their explanation looks right."""

import itertools

import pytest

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from tests.engine.stock import GRUNT, PIERCER
from tests.engine.words import always, does, mine, n, plus, some, theirs, when
from tests.scenes import impact_monster, monster, placed, scene, side, spell

pytestmark = pytest.mark.parametrize("rules", ["basic", "official-2014"])


def test_a_monster_that_remains_was_destroyed_under_the_official_rules(rules):
    wall = monster(
        "1000/1/1000",
        "If this card would be destroyed, it remains on the field.",
        "When this card is destroyed, draw a card.",
        name="Wall",
    )
    fight = scene(you=side(left=PIERCER), opponent=side(center=wall), rules=rules)
    fight.attack("left", target="center")
    them = fight.opponent
    assert (them.cards, them.life, len(them.hand)) == ((["Wall"], 10, 0) if rules == "basic" else (["Wall"], 8, 1))


def test_each_monster_gets_a_soul(rules):
    feed = does(t.Put(t.Top("you", n(1)), "soul", mine("field")))
    fight = scene(you=side(left=GRUNT, right=GRUNT, hand=[feed]), opponent=side(left=GRUNT), rules=rules)
    fight.cast(feed)
    assert [len(unit.soul) for unit in (fight.at("left"), fight.at("right"), fight.opponent.at("left"))] == [1, 1, 0]


def test_nested_repeats_multiply(rules):
    hoard = spell("For each card in your hand, put the top card of your deck into your gauge two times.")
    fight = scene(you=side(hand=[hoard, GRUNT, GRUNT, GRUNT]), rules=rules)
    fight.cast(hoard)
    assert fight.gauge == 6


def test_a_condition_on_power_sees_every_bonus_whichever_came_first(rules):
    cards = {
        "left": monster("4000/1/1000", "If this card's power is 7000 or greater, it gets critical+1."),
        "center": monster("1000/1/1000", "All cards on your field get power+1000."),
        "right": monster("1000/1/1000", always(mine("field", t.StatIs("power", ">=", n(5000))), plus("power", 2000))),
    }
    for order in itertools.permutations(cards):
        assert scene(you=side(**{area: cards[area] for area in order}), rules=rules).stats("left") == "7000/2/1000"
    assert scene(you=side(left=cards["left"], center=cards["center"]), rules=rules).stats("left") == "5000/1/1000"


def test_what_an_attacker_has_while_attacking_lasts_through_the_hit(rules):
    loner = monster("5000/2/1000", "If this card is attacking alone, this card gets critical+1 and [Penetrate].")
    for attackers, life in ((("left",), 7), (("left", "right"), 10)):
        fight = scene(you=side(left=loner, right=GRUNT), opponent=side(center=GRUNT), rules=rules)
        fight.attack(*attackers, target="center")
        assert fight.opponent.life == life


@pytest.mark.parametrize(("area", "castable"), [("center", True), ("left", False)])
def test_a_battle_ends_for_a_monster_that_fell_in_it(rules, area, castable):
    dirge = spell(
        "You may only cast this card at the end of the battle that a monster on your center was attacked.",
        "[Counter] You gain 1 life.",
    )
    fight = scene(you=side(left=GRUNT), opponent=side(hand=[dirge], **{area: GRUNT}), rules=rules)
    fight.attack("left", target=area)
    assert fight.opponent.can("cast", dirge) == castable


def test_calling_an_impact_monster_is_casting_an_impact(rules):
    foil = spell("You may only cast this card when your opponent casts an impact.", "[Counter] You gain 1 life.")
    fight = scene(you=side(hand=[GRUNT, impact_monster(name="Titan")]), opponent=side(hand=[foil]), rules=rules)
    fight.call("Grunt")
    assert not fight.opponent.can("cast", foil)
    fight.until("final")
    fight.call("Titan", "right")
    assert fight.opponent.can("cast", foil)


def test_the_level_limit_is_judged_on_the_field_as_it_will_be(rules):
    squire = monster(
        "1000/1/1000",
        "If you have a size 3 monster on your field, reduce the size of this card on your field by 1.",
        name="Squire",
    )
    giant = monster(level=3, name="Giant")
    for first, second in ((giant, squire), (squire, giant)):
        fight = scene(you=side(left=first, hand=[second, GRUNT]), rules=rules)
        fight.call(second, "right")
        assert sorted(fight.cards) == ["Giant", "Squire"]
        assert fight.can("call", "Grunt", "center") == (rules != "basic")


def test_triggers_that_breed_end_the_game_at_once(rules):
    gain = t.Life("you", "gain", n(1))
    breed = t.Apply(t.Affect(t.THIS, (t.Gain(when("gain_life", gain)),)), "turn")
    spark = does(gain)
    fight = scene(
        you=side(left=monster("1/1/1", when("gain_life", breed), when("gain_life", gain)), hand=[spark]), rules=rules
    )
    fight.cast(spark)
    while not fight.game.over:
        fight.game.choose(0)
    assert fight.game.reason == "unfinished" and fight.game.resolutions < 400


def test_a_card_that_attacks_all_only_when_alone(rules):
    sweeper = monster("5000/1/1000", always(t.THIS, t.Mark("attacks_all_monsters"), condition=t.InBattle("alone")))
    for attackers, left in ((("left",), 0), (("left", "right"), 1)):
        fight = scene(you=side(left=sweeper, right=GRUNT), opponent=side(left=GRUNT, right=GRUNT), rules=rules)
        fight.attack(*attackers, target="left")
        assert len(fight.opponent.cards) == left


def test_on_top_of_up_to_one_monster(rules):
    rider = monster("1000/1/1000", t.Cost(t.OnTopOf(t.Pick(mine("field"), n(0)))), name="Rider")
    for area, souls in (("left", 1), ("right", 0)):
        fight = scene(you=side(left=GRUNT, hand=[rider]), rules=rules)
        fight.call("Rider", area)
        assert (fight.field[area], len(fight.at(area).soul)) == ("Rider", souls)


def test_double_attack_is_standing_by_an_effect(rules):
    for cause, again in (("effects", False), ("opponent_effects", True)):
        twice = monster("1000/1/1000", "[Double Attack]", always(t.THIS, t.Protect("stand", cause)))
        fight = scene(you=side(left=twice), rules=rules)
        fight.attack("left")
        assert fight.can("attack", "left") == again


def test_an_effect_for_the_whole_game_reaches_later_cards(rules):
    for until, atk in (("game", 3), ("turn", 2)):
        rally = does(t.Apply(t.Affect(mine("field"), (plus("atk", 1),)), until))
        fight = scene(you=side(hand=[rally, GRUNT]), rules=rules)
        fight.cast(rally)
        fight.call("Grunt")
        assert fight.at("left").atk == atk


def test_a_spell_knows_whose_soul_it_was_cast_from(rules):
    from_sheath = t.Event("cast", t.THIS, during=some(t.Only(t.Ref("host"), trait("name", "Sheath"))))
    blade = does(t.Life("you", "gain", t.TimesThisTurn(from_sheath)), name="Blade")
    for name, life in (("Sheath", 11), ("Sack", 10)):
        host = monster("1000/1/1000", t.Static(t.MayCast(t.SoulOf(t.THIS))), name=name)
        fight = scene(you=side(left=placed(host, [blade])), rules=rules)
        fight.cast("Blade")
        assert fight.life == life


@pytest.mark.parametrize(
    ("printed", "bonus", "nullifies"), [(6000, 3000, True), (6000, 0, False), (9000, -3000, False)]
)
def test_nullifying_that_asks_about_power_sees_it_as_modified(rules, printed, bonus, nullifies):
    strong = t.Compare(t.StatOf(t.THIS, "power"), ">=", n(9000))
    bard = monster(f"{printed}/1/1000", always(theirs("field"), t.Nullify(), condition=strong))
    drum = monster("1000/1/1000", always(mine("left"), plus("power", bonus)))
    fight = scene(you=side(left=bard, right=drum), opponent=side(left=PIERCER), rules=rules)
    assert fight.opponent.has("left", "penetrate") != nullifies
    assert fight.at("left").power == printed + bonus


def test_an_event_counts_once_although_both_decks_have_the_card_that_counts(rules):
    tithe = spell(t.OnCast(t.Life("you", "gain", t.TimesThisTurn(t.Event("cast", who="you")))), name="Tithe")
    fight = scene(you=side(hand=[tithe]), opponent=side(hand=[tithe]), rules=rules)
    fight.cast("Tithe")
    assert fight.you.life == 11
