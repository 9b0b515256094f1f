"""Rulings on flags that change, and on Lost World. Each test is named by its ruling's number."""

from dataclasses import replace
from functools import partial

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.engine.audit import misplaced_card
from fcbtool.engine.codes import FIGHTING_FLAG, REMOVED
from fcbtool.engine.rng import stream
from fcbtool.engine.view import View
from tests.engine import words
from tests.engine.stock import DRAIN, GRUNT, SHIELD, STUDY
from tests.engine.words import (
    DRAKE,
    MONSTER,
    PAWN,
    does,
    give,
    heal,
    mine,
    n,
    some,
    standing_rule,
    steps,
    theirs,
    when,
)
from tests.scenes import WORLD, flag, item, monster, names, side

scene = partial(words.scene, rules="official-2018")

ON_FLAG = ("flag",)
BELOST = t.Act(
    steps(t.Put(t.THIS, "flag"), t.TakeLostDeck()),
    cost=t.Pay("gauge", n(2)),
    moments=(t.Event("end_phase", who="opponent"),),
    limit=t.Limit(1, "game", "Belost"),
    zones=("hand",),
)
VOID = flag(
    t.DeckRule("not_first_flag"),
    t.Usable(trait("world", "Lost")),
    t.FlagIs("keeping"),
    BELOST,
    name="Void",
    world="Lost",
)
HUSK = monster("5000/2/5000", name="Husk", world="Lost", level=None)


def waiting_to_be_lost(you=None, **more):
    """It is the opponent who holds Void."""
    more = {"hand": [VOID], "gauge": 2, "lost_deck": [HUSK] * 30} | more
    fight = scene(you=you, opponent=side(**more))
    fight.until("moment")
    return fight


def lost(**more):
    fight = waiting_to_be_lost(**more)
    fight.opponent.act("Void")
    fight.until("main")
    return fight.opponent


def test_l3_belost_changes_the_deck_and_nothing_else():
    them = lost(hand=[VOID, GRUNT], left=PAWN, drop=[STUDY])
    assert them.deck == ["Husk"] * 29 and them.hand == ["Grunt", "Husk"]
    assert (them.field, them.drop) == ({"left": "Pawn"}, ["Study", "Filler", "Filler"])
    assert names(them.fighter.top_flags()) == ["Void"] and misplaced_card(them.scene.game) is None


def test_l4_an_answered_belost_is_spent():
    fight = waiting_to_be_lost(you=side(hand=[DRAIN]), hand=[VOID, VOID, GRUNT])
    fight.opponent.act("Void")
    fight.cast("Drain")
    fight.until("charge")
    fight.opponent.charge("Grunt")
    assert fight.opponent.gauge == 2 and names(fight.opponent.fighter.top_flags()) == [WORLD]
    fight.until("final", turns_later=1)
    fight.pass_once()
    assert fight.game.turn == 6


def test_l5_belost_that_is_passed_up_comes_again():
    fight = waiting_to_be_lost()
    fight.until("moment", turns_later=2)
    assert fight.game.turn == 5 and fight.opponent.can("act", "Void")


def test_l6_the_covered_flag_s_cards_stay_usable():
    them = lost(hand=[VOID, GRUNT])
    them.call("Grunt", "left")
    them.call("Husk", "right")
    assert them.field == {"left": "Grunt", "right": "Husk"}


def test_l7_a_lost_buddy_is_hidden_until_belost():
    fight = waiting_to_be_lost(buddy=HUSK)
    assert View(fight.game, 0).opponent.buddy is None and View(fight.game, 1).you.buddy == HUSK
    fight.opponent.act("Void")
    fight.until("main")
    assert View(fight.game, 0).opponent.buddy == HUSK
    fight.opponent.call("Husk")
    fight.opponent.yes()
    assert fight.opponent.life == 11


def test_l8_the_two_kinds_never_mix_in_a_deck():
    them = lost(hand=[VOID, does(t.Put(mine("field"), "bottom"), name="Bury")], left=PAWN)
    them.call("Husk", "right")
    them.cast("Bury")
    assert them.deck == ["Husk"] * 30 and "Pawn" in names(them.fighter.piles[REMOVED])
    dealt = View(them.scene.game, 0).sample(stream(1))
    assert names(dealt.fighters[1].deck) == ["Husk"] * 30 and misplaced_card(dealt) is None


def test_a_lost_monster_adds_no_level_and_fits_no_level():
    small = does(t.Destroy(mine("field", t.StatIs("level", "<=", n(3)))), name="Cull")
    them = lost(hand=[VOID, small], left=monster(level=3))
    them.call("Husk", "right")
    assert len(them.field) == 2
    them.cast("Cull")
    assert them.field == {"right": "Husk"}


def test_l36_a_flag_for_when_life_would_become_0():
    rescue = steps(t.Put(t.THIS, "flag"), t.Put(mine("field"), "drop"), t.Life("you", "set", n(5)))
    first = some(mine("first_flag", trait("name", WORLD)))
    act = t.Act(rescue, condition=first, moments=(t.Event("would_lose", who="you"),), zones=("hand",))
    third = flag(t.Usable(MONSTER), act, name="Third")
    mourner = monster("1000/1/1000", "When this card is destroyed, you gain 1 life.")
    fight = scene(you=side(left=monster("1000/3/1000")), opponent=side(life=2, left=mourner, hand=[third, STUDY]))
    fight.attack("left")
    fight.opponent.act("Third")
    assert (fight.opponent.life, fight.opponent.field) == (5, {})
    fight.next_turn()
    assert not fight.opponent.can("cast", "Study")


WARLORD = flag(
    t.DeckRule("starts_under", (WORLD,)), t.FlagIs("fighting"), name="Warlord", power=10000, atk=3, defense=10000
)
UNFURL = does(t.Put(t.Pick(mine("under_flag", t.State("face_down"))), "flag"), name="Unfurl")


def test_l37_a_fighting_flag_attacks_guards_and_cannot_be_touched():
    ruin = does(give(theirs("field"), t.Nullify()), t.Destroy(theirs("field")), name="Ruin")
    fight = scene(
        you=side(extra_flags=[WARLORD], hand=[UNFURL], center=PAWN),
        opponent=side(hand=[ruin], left=monster("9000/2/1000"), right=monster("10000/4/1000")),
    )
    assert not fight.can("attack", "flag")
    fight.cast("Unfurl")
    fight.attack("flag")
    assert fight.opponent.life == 7
    fight.next_turn()
    fight.opponent.cast("Ruin")
    assert fight.field == {"flag": "Warlord"} and not fight.you.fighter.at(FIGHTING_FLAG).nullified
    fight.opponent.attack("left")
    fight.opponent.attack("right")
    assert fight.life == 6 and misplaced_card(fight.game) is None


def test_l38_a_face_down_flag_allows_nothing():
    veil = does(t.Flip(theirs("flag"), "face_down"), name="Veil")
    lord = monster("1000/1/1000", t.Keyword("dragod"), name="Lord")
    them = {"left": PAWN, "right": lord, "item": item(), "set": standing_rule(), "hand": [SHIELD]}
    fight = scene(you=side(hand=[veil], left=GRUNT), opponent=side(**them))
    fight.cast("Veil")
    assert fight.opponent.field == {"right": "Lord"}
    fight.attack("left")
    assert not fight.opponent.can("cast", SHIELD)
    nailed = flag(t.Static(t.Forbid("you", "be_flipped", by="opponent_effects"), zones=ON_FLAG))
    fight = scene(you=side(hand=[veil]), opponent=side(flag=nailed, **them))
    fight.cast("Veil")
    assert len(fight.opponent.field) == 4


def test_l39_a_card_that_the_flag_cannot_use_is_dropped_and_triggers_nothing():
    alien = monster("1000/1/1000", "When this card enters the field, you gain 1 life.", name="Alien", world="Mars")
    summon = does(t.Play("call", t.Pick(mine("hand", MONSTER)), areas=("left",)), name="Summon")
    fight = scene(you=side(hand=[summon, alien], left=PAWN, set=standing_rule(when("enter", heal()))))
    assert not fight.can("call", "Alien")
    fight.cast("Summon")
    assert (fight.life, fight.field["left"], sorted(fight.drop)) == (10, "Pawn", ["Alien", "Summon"])


def dial(name):
    turn = t.Act(heal(), t.Flip(t.THIS, "reverse"), True, limit=t.Limit(name="Dial"), zones=ON_FLAG)
    return flag(t.DeckRule("not_first_flag"), turn, name=name)


ALL_TURNED = t.Compare(t.Count(mine("flag", t.State("reversed"))), ">=", n(2))
HUB = flag(
    t.DeckRule("starts_with", ("One", "Two")),
    t.Act(t.Flip(t.THIS, "reverse"), condition=ALL_TURNED, zones=ON_FLAG),
    name="Hub",
)
TITAN = flag(
    t.DeckRule("back_of", ("Hub",)), t.Usable(trait("world", WORLD)), t.FlagIs("fighting"), name="Titan", atk=4
)


def test_l40_one_dial_a_turn_and_then_the_back():
    tell = does(heal(t.TimesThisTurn(t.Event("reversal", who="you"), "game")), name="Tell")
    fight = scene(you=side(flag=HUB, extra_flags=[dial("One"), dial("Two"), TITAN], hand=[tell]))
    fight.act("One")
    assert not fight.can("act", "Two") and not fight.can("act", "Hub")
    fight.until("main", turns_later=2)
    assert not fight.can("act", "One")
    fight.act("Two")
    fight.act("Hub")
    fight.cast("Tell")
    fight.attack("flag")
    assert (fight.life, fight.opponent.life) == (10 + 2 + 3, 6)


def test_a_flag_sets_the_level_limit_and_the_room_in_an_area():
    stage = flag(t.Static(t.LevelLimit("you", 5), zones=ON_FLAG), t.Static(t.Room(("left", "right")), zones=ON_FLAG))
    for rules in ("basic", "official-2018"):
        fight = scene(you=side(flag=stage, hand=[DRAKE] * 3 + [PAWN]), rules=rules)
        fight.call("Red Drake", "left")
        fight.call("Red Drake", "left")
        fight.call("Pawn", "center")
        assert fight.cards == ["Red Drake", "Red Drake", "Pawn"]
        assert fight.can("call", "Red Drake", "right") == (rules != "basic")


def test_a_flag_can_be_taken_for_another_and_hold_cards_beneath_it():
    asks = does(t.If(some(mine("flag", trait("name", "Sky World"))), heal()), name="Ask")
    pose = does(give(mine("flag"), t.AlsoIs(trait("name", "Sky World"))), name="Pose")
    curse = does(t.Put(t.Top("opponent", n(2)), "under_flag"), heal(t.Count(theirs("under_flag"))), name="Curse")
    fight = scene(you=side(hand=[asks, asks, pose, curse]))
    for card, life in (("Ask", 10), ("Pose", 10), ("Ask", 11), ("Curse", 13)):
        fight.cast(card)
        assert fight.life == life
    assert names(fight.opponent.fighter.top_flags()) == [WORLD] and len(fight.opponent.deck) == 18


def test_a_buddy_opens_other_worlds():
    envoy = monster("1000/1/1000", t.Usable(trait("attribute", "Dragon"), trait("name", WORLD)))
    alien = replace(DRAKE, worlds=("Mars",))
    assert scene(you=side(buddy=envoy, hand=[alien])).can("call", "Red Drake")
    assert not scene(you=side(buddy=PAWN, hand=[alien], left=envoy)).can("call", "Red Drake")
    assert not scene(you=side(buddy=envoy, hand=[alien], flag=flag(name="Other"))).can("call", "Red Drake")
