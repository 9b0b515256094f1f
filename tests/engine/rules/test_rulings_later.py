"""Rulings on the keywords and mechanics of 2017 and after. Each test is named by its ruling's number."""

from dataclasses import replace
from functools import partial

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from tests.engine import words
from tests.engine.stock import BOUNCE, GOLEM, GRUNT, PIERCER, SHIELD, SMITE
from tests.engine.words import (
    MONSTER,
    PAWN,
    always,
    does,
    give,
    heal,
    mine,
    n,
    plus,
    some,
    standing_rule,
    steps,
    theirs,
    when,
)
from tests.scenes import flag, impact, impact_monster, item, monster, placed, side, spell

scene = partial(words.scene, rules="official-2018")

FROM_SOUL = t.Event("put", t.THIS, origin=("soul",), to=("drop",), during=some(t.Only(t.THIS, t.State("face_down"))))
BY_AMBUSH = t.Compare(t.TimesThisTurn(t.Event("enter", t.THIS, title="Ambush")), ">=", n(1))
IMP = monster(
    "1000/1/1000",
    t.Cost(t.Pay("gauge", n(1))),
    t.Triggered((FROM_SOUL,), t.Attempt(t.Play("call", t.THIS, True, ("right",)), True), keyword="ambush"),
    t.Triggered((t.Event("enter", t.THIS),), heal(), BY_AMBUSH),
    name="Imp",
)
SHED = spell(t.Cost(t.Put(t.Pick(mine("soul")), "drop")), t.OnCast(steps()), name="Shed")


def hide_souls(seat):
    unit = seat.at("left")
    unit.face_down = unit.soul


def test_l9_ambush_from_a_cost():
    fight = scene(you=side(left=placed(PAWN, [IMP]), hand=[SHED], gauge=1))
    hide_souls(fight.you)
    fight.cast("Shed")
    fight.yes()
    assert (fight.field["right"], fight.gauge, fight.life) == ("Imp", 0, 11)


def test_l10_a_face_up_soul_does_not_ambush():
    fight = scene(you=side(left=placed(PAWN, [IMP]), hand=[SHED, IMP], gauge=1))
    fight.cast("Shed")
    assert fight.field == {"left": "Pawn"}
    fight.call("Imp", "right")
    assert fight.life == 10


def test_l11_ambush_from_soulguard_in_the_other_turn():
    fight = scene(you=side(hand=[SMITE]), opponent=side(left=placed(GOLEM, [IMP]), gauge=1))
    hide_souls(fight.opponent)
    fight.cast("Smite")
    fight.opponent.guard()
    fight.opponent.yes()
    assert fight.opponent.field == {"left": "Golem", "right": "Imp"}


REBEL = impact_monster("5000/3/5000", t.Keyword("impact transform"), name="Rebel")


def test_l12_impact_transform_is_for_the_final_phase():
    cheer = standing_rule(always(mine("item", t.State("transformed")), plus("atk", 1)))
    fight = scene(you=side(hand=[REBEL], set=cheer))
    assert not fight.can("use", "impact transform", "Rebel")
    fight.until("final")
    fight.use("impact transform", "Rebel")
    fight.attack("item")
    assert fight.opponent.life == 6


def test_l13_one_impact_transform_a_turn_beside_the_impact_call():
    fight = scene(you=side(hand=[REBEL, REBEL]), phase="final")
    fight.use("impact transform", "Rebel")
    assert not fight.can("use", "impact transform", "Rebel") and fight.can("call", "Rebel")


def test_l14_station_and_dragonify_are_from_hand_only():
    for way, life in (("station", 12), ("dragonify", 10)):
        docked = when("station", t.If(some(mine("item", t.State("stationed"))), heal(2)), card=t.THIS)
        barge = monster("3000/2/3000", t.Keyword(way), docked, name="Barge", level=3)
        fight = scene(you=side(left=barge, hand=[barge]))
        fight.use(way, "Barge")
        assert (fight.field, fight.life) == ({"left": "Barge", "item": "Barge"}, life)
        assert not fight.can("use", way, "Barge")


def test_l15_weaponry_link_and_purge():
    bare = t.Compare(t.StatOf(t.THIS, "soul"), "==", n(0))
    purge = t.Act(t.Put(t.Pick(t.SoulOf(t.THIS)), "gauge"), counter=True, limit=t.Limit(), keyword="purge")
    pilot = monster("1000/1/1000", always(t.THIS, t.Grant("weaponry link"), condition=bare), purge, name="Pilot")
    link = t.Put(t.THIS, "soul", t.Pick(mine("field", trait("keyword", "weaponry link"))))
    gun = item("1000/1", t.Act(heal(), link, True, zones=("hand",)), name="Gun")
    fight = scene(you=side(left=pilot, hand=[gun, gun]))
    fight.act("Gun")
    assert not fight.can("act", "Gun")
    fight.act("Pilot")
    fight.act("Gun")
    assert (fight.gauge, fight.life) == (1, 12) and not fight.can("act", "Pilot")


def once_a_game(keyword, name=None):
    return monster("1000/1/1000", t.Act(heal(), counter=True, keyword=keyword), name=name or keyword, level=0)


def test_l16_each_of_overturn_s_kin_has_its_own_count():
    kin = ("overturn", "overkill", "overthrow", "overkill:reboot")
    fight = scene(you=side(hand=[*map(once_a_game, kin), once_a_game("overturn", "Second")]))
    for name in kin:
        fight.call(name)
        fight.act(name)
    fight.call("Second")
    assert fight.life == 14 and not fight.can("act", "Second")


def test_l17_an_overturn_gets_no_answer():
    stop = does(t.Cancel("use"), counter=True, name="Stop")
    fight = scene(you=side(hand=[stop], left=PAWN), opponent=side(left=once_a_game("overturn")))
    fight.attack("left")
    fight.opponent.act("overturn")
    assert fight.game.fighters[1].life == 11


def test_l18_a_second_overthrow_but_no_third():
    fight = scene(you=side(left=once_a_game("overthrow"), item=item("1000/1", t.Static(t.OnceMore("overthrow")))))
    for _ in range(2):
        fight.act("overthrow")
        fight.until("main", turns_later=2)
    assert fight.life == 12 and not fight.can("act", "overthrow")


CORE = monster("1000/1/6000", t.Keyword("chaos territory"), name="Core")
COG = monster("1000/1/1000", name="Cog")


def test_l19_l20_the_center_holds_two_and_never_three():
    for rules in ("basic", "official-2018"):
        for dropped, left in (("Cog", ["Core", "Pawn"]), ("Core", ["Pawn"])):
            fight = scene(you=side(center=CORE, hand=[COG, PAWN]), rules=rules)
            fight.call("Cog", "center")
            assert fight.cards == ["Core", "Cog"]
            fight.call("Pawn", "center")
            fight.pick(dropped)
            assert fight.cards == left


def test_l21_both_must_go_before_the_fighter_can_be_attacked():
    fight = scene(you=side(left=PIERCER, right=GRUNT), opponent=side(center=[CORE, COG]))
    fight.attack("left", target="center", nth=1)
    assert (fight.opponent.life, fight.opponent.cards) == (8, ["Core"]) and not fight.can("attack", "right")


def test_l22_a_flag_shields_large_monsters_from_effects_only():
    large = mine("field", t.StatIs("level", ">=", n(30)))
    rules = (
        t.Static(t.LevelLimit("you", 99), zones=("flag",)),
        always(large, t.Protect("destroy", "effects"), zones=("flag",)),
    )
    them = side(flag=flag(*rules), center=replace(CORE, level=30))
    fight = scene(you=side(hand=[SMITE], left=monster("6000/1/1000")), opponent=them)
    fight.cast("Smite")
    assert fight.opponent.cards == ["Core"]
    fight.attack("left", target="center")
    assert fight.opponent.cards == []


FANG = monster("1000/1/1000", "[D-Share]", "[D] This card gets critical+1.", name="Fang")
PAW = monster("1000/1/1000", "[D-Share]", name="Paw")


def atks(fight):
    return {area: fight.at(area).atk for area in fight.field}


def test_l23_d_share_reaches_every_card_that_has_it():
    fight = scene(you=side(left=FANG, center=PAW, right=PAWN, item=item("1000/1", "[D-Share]")))
    assert atks(fight) == {"left": 2, "center": 2, "right": 1, "item": 2}


def test_l24_equal_lines_stack():
    assert atks(scene(you=side(left=FANG, right=FANG))) == {"left": 3, "right": 3}


def test_l25_spiral_d_share_is_for_itself_only():
    alpha = monster("1000/1/1000", always(t.THIS, t.Inherit(t.SoulOf(t.THIS), "D")))
    assert atks(scene(you=side(left=placed(alpha, [FANG]), right=PAW))) == {"left": 2, "right": 1}


EVOLVE = t.Attempt(t.Play("call", t.Pick(mine("hand", MONSTER)), on_top_of=t.THIS), True)
SEED = monster("1000/1/5000", "[Double Attack]", t.Triggered((t.Event("battle_end", t.THIS),), EVOLVE, keyword="g.evo"))
BLOOM = monster("3000/2/3000", "[Call Cost] [Pay 2 gauge]", name="Bloom")


def test_l26_l28_the_evolved_card_enters_standing_and_attacks_once():
    fight = scene(you=side(left=placed(SEED, 1), hand=[BLOOM]))
    fight.attack("left")
    fight.yes()
    assert (fight.field, len(fight.at("left").soul)) == ({"left": "Bloom"}, 2)
    fight.attack("left")
    assert fight.opponent.life == 7 and not fight.can("attack", "left")


def test_l27_an_attacked_card_evolves_only_if_it_survives():
    for power, field in ((1000, {"left": "Bloom"}), (5000, {})):
        fight = scene(you=side(left=monster(f"{power}/1/1000")), opponent=side(left=SEED, hand=[BLOOM]))
        fight.attack("left", target="left")
        if field:
            fight.opponent.yes()
        assert fight.opponent.field == field


def test_l29_a_g_boost_of_any_kind_is_remembered_for_the_turn():
    boost = t.Triggered((t.Event("attack_phase", who="you"),), heal(), keyword="g.boost-base-")

    def after(kind):
        used = t.Compare(t.TimesThisTurn(t.Event("trigger", who="you", title=kind)), ">=", n(1))
        return spell(t.Requirement(used), t.OnCast(heal(), True), name=kind)

    fight = scene(you=side(left=monster("1000/1/1000", boost), hand=[after("G.BOOST"), after("G.BOOST-Will-")]))
    assert not fight.can("cast", "G.BOOST")
    fight.until("attack")
    assert fight.can("cast", "G.BOOST") and not fight.can("cast", "G.BOOST-Will-")


def test_l31_each_buddy_has_its_own_call():
    dawn, dusk = monster(name="Dawn"), monster(name="Dusk")
    fight = scene(you=side(buddy=[dawn, dusk], hand=[dawn, dusk, dawn]))
    for name, area in (("Dawn", "left"), ("Dusk", "right")):
        fight.call(name, area)
        fight.yes()
    fight.call("Dawn", "center")
    assert fight.life == 12


def test_l32_equipping_may_be_the_buddy_call():
    crown = item("1000/1", t.DeckRule("buddy"), name="Crown")
    fight = scene(you=side(buddy=crown, hand=[crown]))
    fight.equip("Crown")
    fight.yes()
    assert (fight.life, fight.field) == (11, {"item": "Crown"})


def test_l33_a_buddy_that_is_stood_can_be_called_again():
    fight = scene(you=side(buddy=PAWN, hand=[PAWN, PAWN, does(t.Stand(mine("buddy")), name="Wake")]))
    fight.call("Pawn", "left")
    fight.yes()
    fight.cast("Wake")
    fight.call("Pawn", "right")
    fight.yes()
    assert fight.life == 12


def test_l34_a_release_condition_is_checked_only_when_equipping():
    force = item("1000/1", t.Requirement(t.Compare(t.LifeOf("you"), "<=", n(6))), name="Force")
    fight = scene(you=side(life=6, hand=[force, force, does(heal(2), name="Mend")]))
    fight.equip("Force")
    fight.cast("Mend")
    assert fight.field == {"item": "Force"} and not fight.can("equip", "Force")


def test_l35_several_items_each_attack():
    blade = item("1000/1", t.Static(t.Room(("item",), t.ANY_NUMBER)), name="Blade")
    fight = scene(you=side(item=blade, hand=[item("1000/2", name="Club")]))
    fight.equip("Club")
    assert fight.can("attack", "item", "item")
    fight.attack("item")
    fight.attack("item")
    assert (fight.cards, fight.opponent.life) == (["Blade", "Club"], 7)


def test_l41_in_stopped_time_there_is_no_shield_guard_or_trigger():
    stop = does(t.Apply(t.Forbid("opponent", "anything"), "turn"), heal(t.Count(theirs("left", t.State("stopped")))))
    them = side(left=placed(GOLEM, 1), hand=[SHIELD], set=standing_rule(when("destroyed", heal())))
    fight = scene(you=side(left=GRUNT, hand=[stop]), opponent=them)
    fight.cast(stop)
    fight.attack("left", target="left")
    assert not fight.opponent.can("cast", SHIELD)
    assert (fight.life, fight.opponent.life, fight.opponent.at("left")) == (11, 10, None)


def test_l42_another_attack_phase_does_not_reset_double_attack():
    again = impact(t.OnCast(steps(t.Stand(mine("left")), t.ExtraPhase())), name="Again")
    fight = scene(you=side(left=monster("1000/1/1000", "[Double Attack]"), hand=[again]))
    fight.attack("left")
    fight.attack("left")
    fight.until("final")
    fight.cast("Again")
    fight.until("attack")
    fight.attack("left")
    assert fight.opponent.life == 7 and not fight.can("attack", "left")
    fight.pass_once()
    assert fight.game.turn == 4


def test_l43_a_fighter_who_cannot_lose_loses_once_that_ends():
    husk = monster("1000/1/1000", t.Static(t.Forbid("you", "lose")))
    fight = scene(you=side(left=husk, life=0, padding=0), opponent=side(hand=[BOUNCE]))
    assert not fight.game.over
    fight.pass_once()
    fight.opponent.cast("Bounce")
    assert fight.winner == 1


def test_l44_infinity_stays_infinite_and_beats_itself():
    def endless(stat):
        return monster("1000/1/5000", always(t.THIS, plus(stat, t.INFINITE)))

    sap = does(give(mine("left"), plus("power", -100000)), name="Sap")
    fight = scene(you=side(left=endless("power"), hand=[sap]), opponent=side(left=endless("defense")))
    fight.cast("Sap")
    assert fight.at("left").power == t.INFINITE
    fight.attack("left", target="left")
    assert fight.opponent.field == {}


def test_l45_an_oppressed_area_is_closed_and_its_monster_still_one_s_own():
    rook = monster("3000/1/1000", t.Act(t.MoveTo(t.THIS, ("left",), oppress=True)), name="Rook")
    cheer = standing_rule(always(mine("field", t.State("oppressing")), plus("atk", 1)))
    them = side(center=monster("1000/1/1000", "[Move]", name="Mover"), hand=[PAWN])
    fight = scene(you=side(left=rook, hand=[COG], set=cheer), opponent=them)
    fight.act("Rook")
    fight.call("Cog", "left")
    assert fight.cards[::2] == ["Rook", "Cog"]
    fight.until("move")
    assert not fight.opponent.can("move", "Mover", "left")
    fight.opponent.move("Mover", "right")
    fight.attack("left", "left")
    assert fight.opponent.life == 7
    fight.until("move", turns_later=1)
    assert not fight.opponent.can("move", "Mover", "left")
    fight = scene(you=side(left=rook), opponent=side(hand=[PAWN]))
    fight.act("Rook")
    fight.next_turn()
    assert not fight.opponent.can("call", "Pawn", "left") and fight.opponent.can("call", "Pawn", "right")
