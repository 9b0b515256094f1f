"""Rulings on battles and keywords. Each test is named by its ruling's number."""

import pytest

from tests.engine.stock import BOUNCE, GOLEM, GRUNT, PIERCER, SHIELD, SMITE, ZAP
from tests.scenes import item, monster, placed, scene, side, spell

TWIN = monster("3000/2/3000", "[Double Attack]")
WALL = monster("4000/1/8000", "[Counterattack]", name="Wall")
RUNNER = monster("1000/1/1000", "[Move]", name="Runner")
LONE_SHIELD = spell(
    "You may only cast this card during an attack on your opponent's turn.",
    "[Counter] If it is not a link attack, nullify the attack.",
)


@pytest.mark.parametrize(("rules", "legal"), [("official-2014", False), ("official-2018", False), ("basic", True)])
def test_33_95_a_link_attack_on_the_first_turn(rules, legal):
    fight = scene(side(left=GRUNT, right=GRUNT, item=item()), rules=rules, turn=1)
    assert fight.can("attack", "left", "right") == legal
    fight.attack(*(["left", "right"] if legal else ["left"]))
    assert not fight.can("attack", "item")


def test_34_one_attack_on_the_first_turn():
    fight = scene(side(left=TWIN), turn=1)
    fight.attack("left")
    assert not fight.can("attack", "left")


@pytest.mark.parametrize(("defense", "left"), [(5000, 0), (5001, 1)])
def test_36_power_equal_to_defense_destroys(defense, left):
    fight = scene(side(left=monster("5000/1/1000")), side(center=monster(f"1000/1/{defense}")))
    fight.attack("left", target="center")
    assert len(fight.opponent.field) == left


def test_37_a_link_sums_power():
    fight = scene(side(left=GRUNT, right=GRUNT), side(center=monster("1000/1/6000")))
    fight.attack("left", "right", target="center")
    assert fight.opponent.field == {}


def test_38_a_link_sums_atk():
    fight = scene(side(left=GRUNT, right=monster("1000/1/1000")))
    fight.attack("left", "right")
    assert fight.opponent.life == 7


@pytest.mark.parametrize(("zapped", "life"), [(True, 10), (False, 6)])
def test_39_one_attacker_left_is_no_link(zapped, life):
    fight = scene(side(left=GRUNT, right=GRUNT), side(hand=[ZAP, LONE_SHIELD]), "official-2018")
    fight.attack("left", "right")
    if zapped:
        fight.opponent.cast(ZAP)
        fight.opponent.pick(GRUNT)
    fight.opponent.cast(LONE_SHIELD)
    assert fight.opponent.life == life


@pytest.mark.parametrize(("attackers", "life"), [(["left"], 10), (["left", "right"], 6)])
def test_40_an_item_that_stops_lone_attackers(attackers, life):
    ward = item("0/0", "When you are attacked, if it is not a link attack, nullify the attack.")
    fight = scene(side(left=GRUNT, right=GRUNT), side(item=ward))
    fight.attack(*attackers)
    assert fight.opponent.life == life


def test_41_an_item_needs_an_empty_center():
    fight = scene(side(center=GRUNT, item=item()))
    assert not fight.can("attack", "item")
    assert not fight.can("attack", "center", "item")
    assert scene(side(left=GRUNT, item=item())).can("attack", "left", "item")


@pytest.mark.parametrize(("power", "life"), [(3000, 10), (4000, 8)])
def test_42_43_an_item_with_defense(power, life):
    fight = scene(side(left=monster(f"{power}/2/1000")), side(item=item("0/0/4000", name="Mail")))
    fight.attack("left")
    assert (fight.opponent.life, fight.opponent.field) == (life, {"item": "Mail"})


def test_44_no_hit_when_the_target_has_left():
    fight = scene(side(left=PIERCER), side(center=GRUNT, hand=BOUNCE))
    fight.attack("left", target="center")
    fight.opponent.cast(BOUNCE)
    fight.opponent.pick(GRUNT)
    assert (fight.opponent.life, fight.opponent.hand) == (10, ["Grunt"])


def test_45_no_hit_when_the_attacker_has_left():
    fight = scene(side(left=GRUNT), side(hand=ZAP))
    fight.attack("left")
    fight.opponent.cast(ZAP)
    assert fight.opponent.life == 10


@pytest.mark.parametrize(("area", "life"), [("left", 10), ("center", 8)])
def test_46_penetrate_is_for_the_center(area, life):
    fight = scene(side(left=PIERCER), side(**{area: GRUNT}))
    fight.attack("left", target=area)
    assert (fight.opponent.life, fight.opponent.field) == (life, {})


def test_47_penetrate_in_a_link_counts_only_the_penetrating_card():
    fight = scene(side(left=PIERCER, right=monster("3000/3/1000")), side(center=monster("1000/1/6000")))
    fight.attack("left", "right", target="center")
    assert fight.opponent.life == 8


@pytest.mark.parametrize(("rules", "life"), [("official-2014", 8), ("basic", 10)])
def test_48_96_penetrate_against_soulguard(rules, life):
    fight = scene(side(left=PIERCER), side(center=placed(GOLEM, soul=1)), rules)
    fight.attack("left", target="center")
    fight.opponent.guard()
    assert (fight.opponent.life, fight.opponent.field) == (life, {"center": "Golem"})


def test_49_penetrate_is_effect_damage():
    cloak = item("0/0", "Other than damage dealt by an attack, damage dealt to you is reduced by 1.")
    fight = scene(side(left=PIERCER, right=GRUNT), side(center=GRUNT, item=cloak))
    fight.attack("left", target="center")
    assert fight.opponent.life == 9
    fight.attack("right")
    assert fight.opponent.life == 7


def test_50_counterattack_destroys_one_attacker():
    soldier = monster("3000/1/4000")
    fight = scene(side(left=soldier, right=soldier), side(center=WALL))
    fight.attack("left", "right", target="center")
    fight.opponent.pick(soldier)
    assert len(fight.field) == 1


def test_51_no_counterattack_after_a_nullified_attack():
    fight = scene(side(left=GRUNT), side(center=WALL, hand=SHIELD))
    fight.attack("left", target="center")
    fight.opponent.cast(SHIELD)
    assert fight.field == {"left": "Grunt"}


def test_52_counterattack_after_soulguard():
    thorn = monster("4000/1/1000", "[Soulguard] [Counterattack]")
    fight = scene(side(left=GRUNT), side(center=placed(thorn, soul=1)))
    fight.attack("left", target="center")
    fight.opponent.guard()
    fight.opponent.pick(GRUNT)
    assert fight.field == {}


@pytest.mark.parametrize(("keyword", "attacks"), [("[Double Attack]", 2), ("[Triple Attack]", 3)])
def test_53_standing_again(keyword, attacks):
    fight = scene(side(left=monster("1000/1/1000", keyword)))
    for _ in range(attacks):
        fight.attack("left")
    assert fight.at("left").rested
    assert fight.opponent.life == 10 - attacks


def test_54_double_attack_gained_in_battle():
    fight = scene(
        side(left=monster("1000/1/1000", "When this card attacks, for this turn, this card gets [Double Attack]."))
    )
    fight.attack("left")
    fight.attack("left")
    assert not fight.can("attack", "left")


def test_55_double_attack_after_a_nullified_attack():
    fight = scene(side(left=TWIN), side(hand=SHIELD))
    fight.attack("left")
    fight.opponent.cast(SHIELD)
    assert not fight.at("left").rested


def test_56_the_turn_player_moves_first():
    fight = scene(side(left=RUNNER), side(left=placed(RUNNER, soul=1, rested=True)), phase="attack")
    assert not fight.opponent.can("move", RUNNER, "center")
    fight.move(RUNNER, "right")
    fight.opponent.move(RUNNER, "center")
    moved = fight.opponent.at("center")
    assert (fight.field, moved.rested, len(moved.soul)) == ({"right": "Runner"}, True, 1)


def test_57_move_needs_an_empty_area():
    fight = scene(opponent=side(left=RUNNER, center=GRUNT, right=GRUNT), phase="attack")
    assert not fight.opponent.can("move", RUNNER, None)


def test_58_the_end_of_its_own_battle():
    hawk = monster("1000/1/1000", "At the end of the battle that this card attacked, draw a card.")
    fight = scene(side(left=hawk, right=GRUNT))
    fight.attack("right")
    assert len(fight.hand) == 0
    fight.attack("left")
    assert len(fight.hand) == 1


def test_59_a_nullified_attack_deals_no_damage():
    text = "When this card deals damage to your opponent, destroy an item on your opponent's field."
    fight = scene(side(left=monster("1000/1/1000", text, "[Double Attack]")), side(item=item(), hand=SHIELD))
    fight.attack("left")
    fight.opponent.cast(SHIELD)
    assert "item" in fight.opponent.field
    fight.attack("left")
    assert "item" not in fight.opponent.field


def test_60_soulguard_gives_no_soul():
    fight = scene(side(hand=GOLEM), side(hand=ZAP))
    fight.call(GOLEM)
    fight.pass_once()
    fight.opponent.cast(ZAP)
    assert fight.drop == ["Golem"]


def test_61_soulguard_against_a_bounce():
    fight = scene(side(left=placed(GOLEM, soul=1)), side(hand=BOUNCE), phase="attack")
    fight.opponent.cast(BOUNCE)
    fight.guard()
    assert fight.at("left").soul == []


@pytest.mark.parametrize(("rules", "drawn"), [("official-2014", 1), ("basic", 0)])
def test_62_guarded_is_still_destroyed(rules, drawn):
    golem = monster("1000/1/1000", "When this card is destroyed, draw a card.", "[Soulguard]")
    fight = scene(side(left=placed(golem, soul=1)), side(hand=ZAP), rules, phase="attack")
    fight.opponent.cast(ZAP)
    fight.guard()
    assert len(fight.hand) == drawn


@pytest.mark.parametrize(
    "text",
    [
        "[Cast Cost] [Put a monster from your field into your drop zone]\nDraw a card.",
        "Put a monster from your field into your drop zone. If you do, draw a card.",
    ],
)
def test_63_a_cost_is_met_by_a_guarded_monster(text):
    offering = spell(text)
    fight = scene(side(left=placed(GOLEM, soul=1), hand=offering))
    fight.cast(offering)
    fight.guard()
    assert (fight.field, len(fight.hand)) == ({"left": "Golem"}, 1)


def test_64_each_destruction_takes_a_soul():
    storm = spell("Destroy all monsters on your opponent's field three times!")
    fight = scene(side(hand=storm), side(left=placed(GOLEM, soul=2)))
    fight.cast(storm)
    fight.opponent.guard()
    fight.opponent.guard()
    assert fight.opponent.field == {}


def test_65_nullified_soulguard():
    text = "When this card attacks a monster, for this turn, nullify that monster's [Soulguard]."
    fight = scene(side(item=item("5000/1", text)), side(left=placed(GOLEM, soul=1)))
    fight.attack("item", target="left")
    assert sorted(fight.opponent.drop) == ["Filler", "Golem"]


def test_66_a_call_on_top_takes_over_the_soul():
    wolf = monster("1000/1/1000", "[Call Cost] [Put this card on top of a monster on your field]")
    fight = scene(side(right=placed(monster(name="Pup"), soul=2), hand=wolf))
    assert not fight.can("call", wolf, "left")
    fight.call(wolf, "right")
    assert (len(fight.at("right").soul), fight.drop) == (3, [])


def test_67_soulguard_does_not_stop_removal_for_level():
    golem = monster("1000/1/1000", "[Soulguard]", level=3, name="Golem")
    fight = scene(side(left=placed(golem, soul=1), hand=GRUNT))
    fight.call(GRUNT, "right")
    assert fight.field == {"right": "Grunt"}


def test_68_lifelink():
    fight = scene(side(hand=BOUNCE), side(left=monster("1000/1/1000", "[Lifelink 3]")))
    fight.cast(BOUNCE)
    assert fight.opponent.life == 7


def test_69_lifelink_lose():
    bury = spell("Put a monster from your opponent's field on the bottom of his or her deck.")
    fight = scene(side(hand=bury), side(left=monster("1000/1/1000", "[Lifelink Lose]")))
    fight.cast(bury)
    assert (fight.winner, fight.game.reason) == (0, "effect")


def test_81_a_plain_monster_cannot_attack_in_the_final_phase():
    assert not scene(side(left=GRUNT), phase="final").can("attack", "left")


def test_92_a_center_monster_guards_the_fighter():
    fight = scene(side(left=GRUNT, hand=SMITE), side(left=GRUNT, center=GRUNT, right=GRUNT))
    legal = [fight.can("attack", "left", target=target) for target in ("left", "center", "right", "fighter")]
    assert legal == [True, True, True, False]
