"""Rulings on calling, casting, [Act] and [Counter]. Each test is named by its ruling's number."""

import pytest

from tests.engine.stock import BOUNCE, CALL_NULLIFIER, DRAIN, GRUNT, NULLIFIER, SHIELD, SMITE, STUDY, ZAP
from tests.scenes import impact, impact_monster, item, monster, placed, scene, side, spell

BEAR = monster(level=2, name="Bear")
ELK = monster(level=2, name="Elk")
WOLF = monster(name="Wolf")
SEER = monster("1000/1/1000", "[Act] You may pay 1 gauge. If you do, draw a card.", name="Seer")
OVERTURNER = monster("1000/1/1000", "[Overturn] [Pay 1 life] Draw a card.", name="Overturner")


def test_1_a_call_needs_its_gauge():
    ogre = monster("1000/1/1000", "[Call Cost] Pay 2 gauge.")
    assert not scene(side(hand=ogre, gauge=1)).can("call", ogre)
    assert scene(side(hand=ogre, gauge=2)).can("call", ogre)


def test_2_one_part_of_a_cost_cannot_supply_another():
    knight = monster(attributes="Knight")
    cost = "[Call Cost] [Pay 1 gauge & Put a 《Knight》 from your drop zone into this card's soul]"
    ghoul = monster("1000/1/1000", cost)
    assert not scene(side(hand=ghoul, gauge=knight)).can("call", ghoul)
    assert scene(side(hand=ghoul, gauge=1, drop=knight)).can("call", ghoul)


def test_3_over_level_drops_the_older_monster():
    fight = scene(side(left=BEAR, hand=ELK))
    fight.call(ELK, "right")
    assert (fight.field, fight.drop) == ({"right": "Elk"}, ["Bear"])


def test_4_level_0_fits_beside_level_3():
    mite = monster(level=0)
    fight = scene(side(left=monster(level=3), hand=[mite, mite]))
    fight.call(mite, "center")
    fight.call(mite, "right")
    assert len(fight.field) == 3


def test_5_being_called_over_is_not_destruction():
    moth = monster("1000/1/1000", "When this card is destroyed, draw a card.", name="Moth")
    fight = scene(side(left=moth, hand=WOLF))
    fight.call(WOLF, "left")
    assert (fight.drop, fight.hand) == (["Moth"], [])


def test_6_removal_for_level_is_a_put_into_the_drop_zone():
    moth = monster("1000/1/1000", "When this card is put from your field into your drop zone, draw a card.", level=2)
    fight = scene(side(left=moth, hand=ELK))
    fight.call(ELK, "right")
    assert len(fight.hand) == 1


def test_7_a_monster_being_called_has_not_arrived():
    fight = scene(side(hand=WOLF), side(hand=BOUNCE))
    fight.call(WOLF)
    assert not fight.opponent.can("cast", BOUNCE)


def test_8_a_nullified_call_triggers_nothing():
    herald = monster(
        "1000/1/1000",
        "When this card enters the field, draw a card.",
        "When this card is destroyed, you gain 1 life.",
        name="Herald",
    )
    fight = scene(side(hand=herald), side(hand=CALL_NULLIFIER))
    fight.call(herald)
    fight.opponent.cast(CALL_NULLIFIER)
    assert (fight.field, fight.drop, fight.hand, fight.life) == ({}, ["Herald"], [], 10)


def test_9_buddy_call():
    fight = scene(side(hand=WOLF, buddy=WOLF))
    from_hand, buddy = fight.fighter.hand[0], fight.fighter.buddy
    fight.call(WOLF)
    fight.yes()
    assert fight.life == 11
    assert (fight.fighter.buddy, fight.at("left").piece) == (from_hand, buddy)


def test_10_an_ordinary_call_leaves_the_buddy_call():
    wolf = monster("1000/1/1000", "If this card is your buddy monster, this card gets critical+1.", name="Wolf")
    fight = scene(side(hand=[wolf, wolf], buddy=wolf))
    fight.call(wolf)
    fight.no()
    assert (fight.life, fight.at("left").atk) == (10, 2)
    fight.call(wolf, "right")
    assert fight.can("yes")


def test_11_a_call_by_an_effect_may_be_a_buddy_call():
    raise_dead = spell("Call a monster from your drop zone.")
    fight = scene(side(hand=raise_dead, drop=WOLF, buddy=WOLF))
    fight.cast(raise_dead)
    fight.call(WOLF, "center")
    fight.yes()
    assert (fight.life, fight.field) == (11, {"center": "Wolf"})


def test_12_a_new_item_replaces_the_old():
    spear = item(name="Spear")
    fight = scene(side(item=item(name="Club"), hand=spear))
    fight.equip(spear)
    assert (fight.field, fight.drop) == ({"item": "Spear"}, ["Club"])


def test_13_an_item_that_only_an_ability_equips():
    relic = item("1000/1", 'You may not equip this card other than by the ability of "Priest".', name="Relic")
    text = '[Act] Search your deck for a "Relic" and equip it, and shuffle your deck.'
    priest, thief = monster("1000/1/1000", text, name="Priest"), monster("1000/1/1000", text, name="Thief")
    fight = scene(side(left=priest, right=thief, hand=relic, deck=relic))
    assert not fight.can("equip", relic)
    fight.act(thief)
    assert "item" not in fight.field
    fight.act(priest)
    fight.pick(relic)
    assert fight.field["item"] == "Relic"


def test_14_an_answer_cannot_be_answered():
    fight = scene(side(hand=[STUDY, NULLIFIER]), side(hand=NULLIFIER))
    fight.cast(STUDY)
    fight.opponent.cast(NULLIFIER)
    assert not fight.can("cast", NULLIFIER)
    assert fight.hand == [NULLIFIER.name]


def nullified_shield(rules):
    fight = scene(side(left=GRUNT, hand=NULLIFIER), side(hand=[SHIELD, SHIELD, NULLIFIER]), rules)
    fight.attack("left")
    fight.opponent.cast(SHIELD)
    fight.cast(NULLIFIER)
    return fight


def test_15_a_shield_opens_an_exchange():
    fight = nullified_shield("official-2018")
    assert not fight.opponent.can("cast", NULLIFIER)
    assert fight.opponent.life == 8


@pytest.mark.parametrize(("rules", "legal"), [("official-2014", False), ("official-2018", True)])
def test_16_17_a_second_shield_in_one_battle(rules, legal):
    assert nullified_shield(rules).opponent.can("cast", SHIELD) == legal


@pytest.mark.parametrize(("rules", "legal"), [("official-2014", True), ("basic", False)])
def test_18_88_a_counter_in_each_of_two_battles(rules, legal):
    fight = scene(side(left=GRUNT, right=GRUNT), side(hand=[SHIELD, SHIELD]), rules)
    fight.attack("left")
    fight.opponent.cast(SHIELD)
    fight.attack("right")
    assert fight.opponent.can("cast", SHIELD) == legal
    fight.until("main", turns_later=2)
    fight.attack("left")
    assert fight.opponent.can("cast", SHIELD)


def test_19_a_counter_before_any_attack():
    fight = scene(side(left=GRUNT), side(hand=ZAP), phase="attack")
    fight.opponent.cast(ZAP)
    assert (fight.field, fight.game.attacks) == ({}, 0)


def test_20_a_counter_impact_in_the_attack_phase():
    bolt = impact("[Counter] Deal 2 damage to your opponent!")
    fight = scene(opponent=side(hand=bolt), phase="attack")
    fight.opponent.cast(bolt)
    assert fight.life == 8


def test_21_an_act_is_paid_after_the_answer():
    fight = scene(side(left=SEER, gauge=1), side(hand=DRAIN))
    fight.act(SEER)
    fight.opponent.cast(DRAIN)
    assert (fight.gauge, fight.hand) == (0, [])


def test_22_declaring_spends_a_limited_act():
    text = "[Act] You may pay 1 gauge. If you do, draw a card. You may only use this ability once per game."
    seer = monster("1000/1/1000", text)
    fight = scene(side(left=seer, gauge=1, hand=1), side(hand=DRAIN))
    fight.act(seer)
    fight.opponent.cast(DRAIN)
    fight.until("charge", turns_later=2)
    fight.charge("Filler")
    assert fight.gauge == 1
    assert not fight.can("act", seer)


def test_23_24_a_target_is_named_before_the_answer_and_not_again():
    fight = scene(side(hand=SMITE), side(left=WOLF, right=BEAR, hand=BOUNCE))
    fight.cast(SMITE)
    assert (fight.game.decision.kind, fight.game.decision.player) == ("pick", 0)
    fight.pick(WOLF)
    fight.opponent.cast(BOUNCE)
    fight.opponent.pick(WOLF)
    assert (fight.opponent.field, fight.opponent.hand) == ({"right": "Bear"}, ["Wolf"])


def test_25_a_limit_by_name_covers_every_copy():
    study = spell('Draw a card. You may only cast "Study" once per turn.', name="Study")
    fight = scene(side(hand=[study, study]))
    fight.cast(study)
    assert not fight.can("cast", study)
    fight.until("main", turns_later=2)
    assert fight.can("cast", study)


def test_26_declining_spends_a_limited_trigger():
    text = "When you cast a spell, you may draw a card. This ability only activates once per turn."
    fight = scene(side(left=monster("1000/1/1000", text), hand=[STUDY, STUDY]))
    fight.cast(STUDY)
    fight.no()
    fight.cast(STUDY)
    assert not fight.can("yes")


def test_27_one_overturn_a_game():
    recall = spell("Destroy a monster on your field. Then, call a monster from your drop zone.")
    fight = scene(side(left=OVERTURNER, hand=[recall, OVERTURNER]))
    fight.act(OVERTURNER)
    fight.cast(recall)
    fight.call(OVERTURNER, "right")
    fight.call(OVERTURNER, "left")
    assert not fight.can("act", OVERTURNER)


def test_28_an_overturn_gets_no_answer():
    fight = scene(side(left=OVERTURNER), side(hand=ZAP))
    fight.act(OVERTURNER)
    assert fight.game.decision.kind == "main"
    assert (fight.life, len(fight.hand)) == (9, 1)


def test_29_a_shield_that_needs_an_empty_center():
    shield = spell(
        "You may only cast this card during an attack on your opponent's turn and if you do not have a monster in the "
        "center.",
        "[Counter] Nullify the attack.",
    )
    for area, legal in (("center", False), ("right", True)):
        fight = scene(side(left=GRUNT), side(hand=shield, **{area: WOLF}))
        fight.attack("left", target=area)
        assert fight.opponent.can("cast", shield) == legal


@pytest.mark.parametrize(("life", "drawn"), [(8, 0), (2, 1)])
def test_30_an_unmet_if_does_not_stop_a_cast(life, drawn):
    tonic = spell("You gain 1 life. If you have 3 life or less, draw a card.")
    fight = scene(side(hand=tonic, life=life))
    fight.cast(tonic)
    assert (fight.life, len(fight.hand)) == (life + 1, drawn)


def test_31_an_act_for_the_opponents_turn():
    sentry = monster(
        "1000/1/1000", "[Counter] [Act] During your opponent's turn, you may pay 1 life. If you do, draw a card."
    )
    fight = scene(side(left=sentry), side(left=sentry), phase="attack")
    assert not fight.can("act", sentry)
    assert fight.opponent.can("act", sentry)


def test_32_declining_a_may():
    text = "When this card enters the field, you may pay 1 life. If you do, destroy a monster on your opponent's field."
    reaper = monster("1000/1/1000", text)
    fight = scene(side(hand=reaper), side(left=WOLF))
    fight.call(reaper)
    fight.no()
    assert (fight.life, fight.opponent.field) == (10, {"left": "Wolf"})


@pytest.mark.parametrize(("rules", "cards"), [("official-2018", 7), ("official-2014", 6), ("basic", 6)])
def test_35_the_first_draw(rules, cards):
    assert len(scene(side(hand=6), rules=rules, phase="start", turn=1).hand) == cards


def test_70_a_lifelink_that_is_already_nullified_cannot_pay():
    titan = monster("1000/1/1000", "[Lifelink 3]", name="Titan")
    heir = monster(
        "1000/1/1000",
        '[Call Cost] [When a "Titan" on your field is destroyed, nullify the [Lifelink] of "Titan"]',
    )
    numb = spell("[Set]", "Nullify the [Lifelink] of all monsters on your field.")
    fight = scene(side(left=GRUNT), side(left=titan, hand=heir))
    fight.attack("left", target="left")
    fight.opponent.call(heir)
    assert fight.opponent.life == 10
    fight = scene(side(left=GRUNT), side(left=titan, hand=heir, set=numb))
    fight.attack("left", target="left")
    assert not fight.opponent.can("call", heir)


def test_71_paying_life_is_not_damage():
    ward = spell("[Counter] The next time damage would be dealt to you this turn, it is reduced to 0.")
    pact = spell("[Cast Cost] Pay 2 life.", "Draw a card.")
    singe = spell("You take 1 damage.")
    fight = scene(side(hand=[ward, pact, singe, singe]))
    for cast, life in ((ward, 10), (pact, 8), (singe, 8), (singe, 7)):
        fight.cast(cast)
        assert fight.life == life


def test_72_any_amount_of_life_leaves_1():
    pact = spell("You may pay any amount of life. If you do, draw cards equal to the amount of life you paid.")
    fight = scene(side(hand=pact, life=3))
    fight.cast(pact)
    fight.yes()
    assert not fight.can("option", 3)
    fight.option(2)
    assert (fight.life, len(fight.hand)) == (1, 2)


def test_73_life_cannot_be_paid_down_to_0():
    pact = spell("[Cast Cost] Pay 2 life.", "Draw a card.")
    assert not scene(side(hand=pact, life=2)).can("cast", pact)
    assert scene(side(hand=pact, life=3)).can("cast", pact)


def test_74_both_at_0_is_a_draw():
    quake = spell("Deal 1 damage to you and your opponent!")
    fight = scene(side(hand=quake, life=1), side(life=1))
    fight.cast(quake)
    assert (fight.winner, fight.game.reason) == (None, "life")


def test_75_drawing_the_last_card_loses():
    fight = scene(side(hand=STUDY, padding=1))
    fight.cast(STUDY)
    assert (fight.winner, fight.game.reason) == (1, "deck_out")


HERO = monster("5000/2/4000", "[Transform] [Pay 1 gauge]", level=2, name="Hero")


def test_76_a_transformed_monster_has_no_level_and_is_no_call():
    fight = scene(side(left=monster(level=3), hand=HERO, gauge=1), side(hand=CALL_NULLIFIER), "basic")
    fight.transform(HERO)
    assert not fight.opponent.can("cast", CALL_NULLIFIER)
    assert set(fight.field) == {"left", "item"}


@pytest.mark.parametrize(
    "text",
    [
        "[Counter] Destroy all monsters on the field.",
        "[Counter] For this turn, nullify all abilities of all cards on your opponent's field.",
    ],
)
def test_77_78_a_transformed_monster_stays_an_item(text):
    sweep = spell(text)
    fight = scene(side(left=HERO, gauge=1), side(hand=sweep))
    fight.transform(HERO)
    fight.settle()
    fight.pass_once()
    fight.opponent.cast(sweep)
    assert fight.field == {"item": "Hero"}


def test_79_one_impact_monster_in_the_final_phase():
    comet = impact_monster()
    fight = scene(side(hand=[comet, comet]))
    assert not fight.can("call", comet)
    fight.until("final")
    fight.call(comet)
    assert not fight.can("call", comet, "right")
    assert fight.can("attack", "left")


def test_80_an_effect_may_call_an_impact_monster_in_the_main_phase():
    comet, summon = impact_monster(name="Comet"), spell("Call a monster from your deck, and shuffle your deck.")
    fight = scene(side(hand=summon, deck=comet))
    fight.cast(summon)
    fight.pick(comet)
    fight.call(comet, "right")
    assert fight.field == {"right": "Comet"}


def test_82_the_owner_orders_their_triggers():
    sleeper = monster("1000/1/1000", "At the end of your turn, discard your entire hand.", name="Sleeper")
    dreamer = monster("1000/1/1000", "At the end of your turn, draw a card.", name="Dreamer")
    for first, cards in ((sleeper, 1), (dreamer, 0)):
        fight = scene(side(left=sleeper, right=dreamer), phase="end")
        fight.resolve_first(first)
        assert len(fight.hand) == cards


def test_83_the_turn_players_trigger_resolves_first():
    imp = monster("1000/1/1000", "At the end of each turn, deal 1 damage to your opponent!")
    assert scene(side(left=imp, life=1), side(left=imp, life=1), phase="end").winner == 0


def test_84_an_off_flag_card_can_only_be_charged():
    foreign = spell("Draw a card.", world="Far World")
    fight = scene(side(hand=foreign))
    assert not fight.can("cast", foreign)
    fight.until("charge", turns_later=2)
    fight.charge(foreign)
    assert fight.gauge == 1


def test_85_an_exact_name():
    seek = spell('Search your deck for an "Oak", put it into your hand, and shuffle your deck.')
    for name, found in (("Oak King", []), ("Oak", ["Oak"])):
        fight = scene(side(hand=seek, deck=monster(name=name)))
        fight.cast(seek)
        if fight.can("pick", name):
            fight.pick(name)
        assert fight.hand == found


@pytest.mark.parametrize(("rules", "phase"), [("basic", "attack"), ("official-2014", "main")])
def test_89_a_counter_in_the_opponents_main_phase(rules, phase):
    fight = scene(side(left=GRUNT), side(hand=ZAP), rules)
    fight.pass_once()
    fight.opponent.cast(ZAP)
    assert (fight.field, fight.game.phase) == ({}, phase)


def test_89_a_counter_that_names_its_moment_is_legal_in_the_main_phase():
    fight = scene(side(hand=STUDY), side(hand=NULLIFIER), "basic")
    fight.cast(STUDY)
    fight.opponent.cast(NULLIFIER)
    assert fight.hand == []


def test_91_an_impact_waits_for_the_final_phase():
    bolt = impact("Deal 2 damage to your opponent!")
    fight = scene(side(hand=bolt))
    assert not fight.can("cast", bolt)
    fight.until("final")
    fight.cast(bolt)
    assert fight.opponent.life == 8


def test_93_an_unlimited_act():
    fight = scene(side(left=placed(SEER, rested=True), gauge=3))
    for _ in range(3):
        fight.act(SEER)
    assert len(fight.hand) == 3
    assert not fight.can("act", SEER)


def test_94_basic_refuses_a_call_over_level():
    fight = scene(side(left=BEAR, hand=ELK), rules="basic")
    assert [fight.can("call", ELK, area) for area in ("left", "center", "right")] == [True, False, False]
