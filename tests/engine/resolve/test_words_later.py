"""The words of the tree that the later cards brought, each in a scene."""

from dataclasses import replace
from functools import partial

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.engine.audit import misplaced_card
from fcbtool.engine.rng import stream
from fcbtool.engine.view import View
from tests.engine import words
from tests.engine.stock import BOUNCE, GRUNT, NULLIFIER, PIERCER, SHIELD, STUDY
from tests.engine.words import (
    DRAKE,
    MONSTER,
    PAWN,
    always,
    does,
    give,
    heal,
    mine,
    n,
    plus,
    standing_rule,
    steps,
    theirs,
    when,
)
from tests.scenes import impact_monster, item, monster, names, placed, side, spell

scene = partial(words.scene, rules="official-2018")


def cast(*effects, opponent=None, **you):
    card = does(*effects)
    fight = scene(you=side(hand=[card, *you.pop("hand", ())], **you), opponent=opponent)
    fight.cast(card)
    return fight


def test_a_capped_amount():
    assert [cast(heal(t.Capped(t.Count(mine("drop")), 2)), drop=count).life for count in (1, 5)] == [11, 12]


def test_a_price_below_0_is_0():
    cheap = spell(t.Cost(t.Pay("gauge", t.Sum((n(1), t.Scaled(t.Count(mine("drop")), -1))))), t.OnCast(heal()))
    assert not scene(you=side(hand=[cheap])).can("cast", cheap)
    fight = scene(you=side(hand=[cheap], drop=3, gauge=1))
    fight.cast(cheap)
    assert (fight.life, fight.gauge) == (11, 1)


def test_a_discount_for_each_card_and_of_one_kind_of_cost():
    mech = monster("1000/1/1000", "[Call Cost] [Pay 3 gauge]", "[Transform] [Pay 3 gauge]", name="Mech")
    sale = standing_rule(t.Static(t.Discount("you", MONSTER, "gauge", 1, t.Count(mine("drop")), "transform")))
    fight = scene(you=side(hand=[mech], set=sale, drop=2, gauge=1))
    assert not fight.can("call", "Mech")
    fight.transform("Mech")
    assert fight.gauge == 0


def test_how_long_effects_last():
    def held(until, **more):
        fight = cast(t.Apply(t.Affect(mine("left"), (plus("atk", 1),)), until, **more), left=PAWN)
        seen = [fight.at("left").atk]
        for phase, later in (("attack", 0), ("main", 1), ("main", 1), ("main", 1)):
            fight.until(phase, later)
            seen.append(fight.at("left").atk)
        return [atk - 1 for atk in seen]

    assert held("phase") == [1, 0, 0, 0, 0]
    assert held("next_turn") == [1, 1, 1, 0, 0]
    assert held("own_turn") == [1, 1, 1, 1, 0]
    assert held("own_turn", next_turn=True) == [0, 0, 1, 1, 0]


def test_a_delayed_effect_that_waits_for_the_next_turn():
    fight = cast(t.Later(t.Event("end_phase", who="you"), heal(), until="own_turn", next_turn=True))
    fight.until("main", 2)
    assert fight.life == 10
    fight.next_turn()
    assert fight.life == 11


def test_ending_a_battle_is_no_nullifying():
    end = does(t.Cancel("battle"), counter=True, name="End")
    sure = monster(
        "1000/2/1000", always(t.THIS, t.Mark("attack_cannot_be_nullified")), when("attack_nullified", heal())
    )
    fight = scene(you=side(left=sure), opponent=side(hand=[end]))
    fight.attack("left")
    fight.opponent.cast("End")
    assert (fight.life, fight.opponent.life) == (10, 10)


def test_ending_a_phase():
    for what, phase in (("phase", "attack"), ("phases_to_final", "final")):
        fight = cast(t.Cancel(what))
        fight.scene.settle()
        assert fight.game.phase == phase


def test_the_end_of_each_attack_phase():
    fight = cast(t.ExtraPhase(), set=standing_rule(when("attack_phase_end", heal())))
    fight.until("final")
    assert fight.life == 12


def test_a_hand_grows_once_for_each_draw_and_damage_is_totalled():
    fight = cast(t.Draw("each", n(2)), set=standing_rule(when("hand_grows", heal(), who="opponent")))
    assert fight.life == 11
    total = t.TimesThisTurn(t.Event("damaged", who="opponent"), summed=True)
    assert cast(t.Damage("opponent", n(2)), t.Damage("opponent", n(3)), heal(total)).life == 15


def test_final_damage_allows_no_rescue():
    rescue = standing_rule(when("would_lose", t.Life("you", "set", n(2)), who="you"))
    assert cast(t.Damage("opponent", n(10)), opponent=side(set=rescue)).opponent.life == 2
    assert cast(t.Damage("opponent", n(10), final=True), opponent=side(set=rescue)).winner == 0


def test_forbidding_by_cause():
    ward = standing_rule(t.Static(t.Forbid("you", "be_damaged", by="opponent_effects")))
    fight = cast(t.Damage("opponent", n(3)), left=PAWN, opponent=side(set=ward))
    fight.attack("left")
    assert fight.opponent.life == 9
    wall = standing_rule(when("would_be_damaged", t.ReduceDamage(), who="you"))
    drill = t.Apply(t.Forbid("opponent", "reduce_damage", by="effects"), "turn")
    fight = cast(drill, t.Damage("opponent", n(3)), left=PAWN, opponent=side(set=wall))
    fight.attack("left")
    assert fight.opponent.life == 7
    grip = standing_rule(t.Static(t.Forbid("you", "lose_cards", origin=("hand",), by="opponent_effects")))
    strip = t.Put(theirs("hand"), "drop"), t.Put(theirs("gauge"), "drop")
    them = cast(*strip, opponent=side(set=grip, hand=2, gauge=2)).opponent
    assert (len(them.hand), them.gauge) == (2, 0)
    no_summons = standing_rule(t.Static(t.Forbid("you", "call", by="effects")))
    fight = cast(t.Play("call", mine("hand", MONSTER)), hand=[PAWN], set=no_summons)
    assert fight.at("left") is None and fight.can("call", "Pawn")


def test_protection_of_one_stat_and_against_standing_and_moving():
    def harmed(harm, *effects):
        ward = always(t.THIS, t.Protect(harm, "opponent_effects"))
        return cast(*effects, opponent=side(left=placed(monster("3000/3/3000", ward), rested=True))).opponent

    sap = give(theirs("left"), plus("power", -1000), t.Alter("atk", "set", n(1)), plus("defense", -1000))
    assert harmed("weaken_power", sap).stats("left") == "3000/1/2000"
    assert harmed("weaken_atk", sap).stats("left") == "2000/3/2000"
    assert harmed("weaken_defense", sap).stats("left") == "2000/1/3000"
    assert (
        harmed("strengthen", give(theirs("left"), plus("atk", 1), plus("power", -1000))).stats("left") == "2000/3/3000"
    )
    stir = t.Stand(theirs("left")), t.MoveTo(theirs("left"), ("right",))
    assert harmed("stand", *stir).at("right").rested and not harmed("move", *stir).at("left").rested


def test_an_attack_that_only_certain_cards_cannot_nullify():
    lancer = monster("1000/2/1000", always(t.THIS, t.Protect("nullify_attack", source=trait("name_part", "Shield"))))
    for name, life in (("Oak Shield", 8), ("Dodge", 10)):
        fight = scene(you=side(left=lancer), opponent=side(hand=[replace(SHIELD, name=name)]))
        fight.attack("left")
        fight.opponent.cast(name)
        assert fight.opponent.life == life


def test_a_soul_that_protects_itself():
    burr = monster(
        "1000/1/1000", always(t.THIS, t.Protect("soul_loss", "opponent_effects"), zones=("soul",)), name="Burr"
    )
    fight = cast(t.Put(theirs("soul"), "drop"), opponent=side(left=placed(PAWN, [burr, GRUNT])))
    assert names(fight.opponent.at("left").soul) == ["Burr"]


def test_picks_of_different_or_equal_levels():
    for levels, allowed in (("different", "Red Drake"), ("same", "Grunt")):
        fight = cast(t.Put(t.Pick(mine("drop"), n(2), n(2), levels=levels), "hand"), drop=[PAWN, GRUNT, DRAKE])
        fight.pick("Pawn")
        assert fight.hand == ["Pawn", allowed]


def test_a_monster_takes_the_abilities_of_its_souls():
    mimic = monster("1000/1/1000", always(t.THIS, t.Inherit(t.SoulOf(t.THIS))), name="Mimic")
    model = monster(
        "9000/9/9000", "[Penetrate]", "This card gets power+1000.", "When this card attacks, you gain 1 life."
    )
    fight = scene(you=side(left=placed(mimic, [model, mimic])), opponent=side(center=PAWN))
    assert fight.stats("left") == "2000/1/1000"
    fight.attack("left", target="center")
    assert (fight.life, fight.opponent.life) == (11, 9)


def test_a_monster_takes_one_named_ability_for_a_turn():
    model = monster("1000/1/1000", '"Sip" [Act] You gain 1 life.', "This card gets power+1000.")
    learn = give(mine("left"), t.Inherit(t.Recall(0), "Sip"))
    fight = cast(t.Choose(t.Named(0, t.Pick(mine("drop")))), learn, left=PAWN, drop=[model])
    fight.act("Pawn")
    assert (fight.life, fight.stats("left")) == (11, "1000/1/1000")
    fight.until("main", 2)
    assert not fight.can("act", "Pawn")


def test_a_face_down_card_is_a_blank_monster_until_it_leaves():
    hologram = t.Blank("", ("Dragon",), 0, 6000, 2, 6000)
    fight = cast(t.Disguise(t.Top("you", n(1)), hologram), deck=[PIERCER], hand=[BOUNCE])
    fight.scene.game.choose(0)
    assert fight.stats("left") == "6000/2/6000" and not fight.has("left", "penetrate")
    assert misplaced_card(View(fight.game, 1).sample(stream(1))) is None
    fight.cast("Bounce")
    assert fight.hand == ["Piercer"] and misplaced_card(fight.game) is None


def test_cards_put_face_down_in_a_spell_area_or_the_buddy_zone():
    loot = t.Disguise(t.Top("opponent", n(2)), t.Blank("Loot"))
    fight = cast(loot, heal(t.Count(theirs("field", trait("name", "Loot")))))
    assert (fight.life, len(fight.opponent.deck)) == (12, 18)
    pile = t.Put(t.Top("you", n(2)), "buddy", face_down=True)
    fight = cast(pile, heal(t.Count(mine("buddy", t.State("face_down")))), buddy=GRUNT, deck=[PAWN], hand=[PAWN])
    fight.call("Pawn")
    assert fight.life == 12


def test_a_monster_that_is_only_counted():
    ghost = standing_rule(t.Static(t.AsIfThere(t.Blank("", ("Dragon",), 3, 0))))
    dragons = mine("field", MONSTER, trait("attribute", "Dragon"))
    fight = cast(heal(t.Count(dragons)), heal(t.Count(theirs("field", MONSTER))), set=ghost, hand=[DRAKE])
    assert fight.life == 11 and fight.can("call", "Red Drake")


def test_an_item_of_one_kind_may_be_equipped_besides():
    spear = item("1000/1", t.Static(t.Room(("item",), 1, trait("name", "Buckler"))), name="Spear")
    for name, cards in (("Buckler", ["Spear", "Buckler"]), ("Club", ["Club"])):
        fight = scene(you=side(item=spear, hand=[item(name=name)]))
        fight.equip(name)
        assert fight.cards == cards


def test_the_highest_def_guards():
    room = t.Static(t.Room(("item",)))
    them = side(item=[item("1000/1/4000", room), item("1000/1/1000")])
    fight = scene(you=side(left=GRUNT, right=PIERCER), opponent=them)
    fight.attack("left")
    fight.attack("right")
    assert fight.opponent.life == 8


def test_a_form_goes_on_top_of_an_item():
    mech = monster(
        "1000/1/1000", t.Keyword("transform"), t.Cost(t.OnTopOf(t.Pick(mine("item"))), "transform"), name="Mech"
    )
    assert not scene(you=side(hand=[mech])).can("transform", "Mech")
    fight = scene(you=side(hand=[mech], item=placed(item(), 1)))
    fight.transform("Mech")
    assert (fight.cards, len(fight.at("item").soul)) == (["Mech"], 2)


def test_more_impact_calls():
    titan = impact_monster(name="Titan")
    for rules, again in (((), False), ((t.Static(t.OnceMore(None)),), True)):
        fight = scene(you=side(hand=[titan] * 3, set=standing_rule(*rules)), phase="final")
        fight.call("Titan", "left")
        assert fight.can("call", "Titan", "right") == again


def test_an_ordered_attack_on_the_fighter():
    fight = cast(t.AttackWith(mine("left"), at_fighter=True), left=GRUNT, opponent=side(left=PAWN))
    assert (fight.opponent.life, fight.opponent.cards) == (8, ["Pawn"])


def test_a_card_that_cannot_be_answered():
    for rules, answered in (((), True), ((t.CannotBeAnswered(),), False)):
        card = spell(*rules, t.OnCast(heal()))
        fight = scene(you=side(hand=[card]), opponent=side(hand=[NULLIFIER]))
        fight.cast(card)
        assert (fight.game.decision.kind == "answer") == answered


def test_declining_spends_a_limit_unless_it_says_otherwise():
    for unless_declined in (False, True):
        offer = when("cast", t.Attempt(heal(), True), limit=t.Limit(unless_declined=unless_declined))
        fight = cast(steps(), set=standing_rule(offer), hand=[STUDY, STUDY])
        fight.no()
        fight.cast("Study")
        assert (fight.game.decision.kind == "may") == unless_declined


def test_you_choose_how_many_top_cards():
    fight = cast(t.Put(t.Top("you", n(3), up_to=True), "gauge"))
    assert [option.number for option in fight.game.decision.options] == [3, 2, 1, 0]
    fight.option(2)
    assert fight.gauge == 2


def test_holding_so_many_souls_and_a_person_s_name():
    laden = t.Count(mine("field", t.Related("holding", mine("soul"), 2)))
    assert cast(heal(laden), left=placed(PAWN, 1), right=placed(PAWN, 2)).life == 11
    gins = [monster(name=name) for name in ("Gin", "Man in Black, Gin", "Beginning")]
    assert cast(heal(t.Count(mine("drop", trait("person", "Gin")))), drop=gins).life == 12


def test_one_next_time_for_either_of_two_events():
    fight = cast(t.Later(t.Event("pay_life"), heal(), also=(t.Event("draw"),)), hand=[STUDY, STUDY])
    fight.cast("Study")
    fight.cast("Study")
    assert fight.life == 11


def test_events_at_the_bottom_of_a_deck_and_by_a_named_card():
    watch = standing_rule(when("put", heal(), to=("deck",), bottom=True), when("draw", heal(5), title="Study"))
    assert [
        cast(t.Put(mine("drop"), end), t.Draw("you", n(1)), drop=1, set=watch).life for end in ("top", "bottom")
    ] == [10, 11]
    fight = scene(you=side(hand=[STUDY], set=watch))
    fight.cast("Study")
    assert fight.life == 15


def test_any_use_of_a_card_can_be_nullified_unless_it_is_protected():
    veto = spell(t.Requirement(moments=(t.Event("use", who="opponent"),)), t.OnCast(t.Cancel("use"), True), name="Veto")
    for rules, field in (((), False), ((t.Static(t.Forbid("you", "be_nullified")),), True)):
        fight = scene(you=side(hand=[item(name="Club")], set=standing_rule(*rules)), opponent=side(hand=[veto]))
        fight.equip("Club")
        fight.opponent.cast("Veto")
        assert ("item" in fight.field) == field


def test_no_damage_from_one_kind_of_card():
    ward = standing_rule(t.Static(t.Forbid("you", "be_damaged", MONSTER)))
    fight = cast(t.Damage("opponent", n(3)), left=PAWN, opponent=side(set=ward))
    fight.attack("left")
    assert fight.opponent.life == 7


def test_a_buddy_call_by_an_effect():
    summon = t.Play("call", t.Pick(mine("hand", MONSTER)), areas=("left",), buddy=True)
    fight = cast(summon, buddy=PAWN, hand=[GRUNT, PAWN])
    assert (fight.field, fight.life) == ({"left": "Pawn"}, 11)


def test_a_card_that_begins_by_choosing_needs_its_target():
    for target in (False, True):
        card = does(give(t.Pick(mine("field"), target=target), plus("atk", 1)), heal())
        assert scene(you=side(hand=[card])).can("cast", card) != target
        assert scene(you=side(hand=[card], left=PAWN)).can("cast", card)


def test_a_face_down_card_enters_as_the_blank_one():
    for name, life in (("Loot", 11), ("Pawn", 10)):
        watch = standing_rule(when("enter", heal(), card=theirs("field", trait("name", name))))
        assert (
            cast(t.Disguise(t.Top("opponent", n(1)), t.Blank("Loot")), set=watch, opponent=side(deck=[PAWN])).life
            == life
        )


def test_no_draws_at_all_stops_the_start_phase_s_too():
    for action, held in (("draw", 1), ("draw_any", 0)):
        fight = cast(t.Draw("opponent", n(1)), set=standing_rule(t.Static(t.Forbid("opponent", action))))
        fight.next_turn()
        assert len(fight.opponent.hand) == held
