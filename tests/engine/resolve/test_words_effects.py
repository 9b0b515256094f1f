"""Each effect, cost and rule of the tree in a scene."""

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import BASIC
from fcbtool.cards.traits import trait
from fcbtool.engine.game import new_game
from fcbtool.engine.prepare.matchup import Matchup
from tests.engine.words import (
    BLOCK,
    DRAGON,
    DRAKE,
    KILL,
    MONSTER,
    PAWN,
    STAGED,
    does,
    give,
    heal,
    mine,
    n,
    plus,
    scene,
    some,
    standing_rule,
    steps,
    theirs,
    when,
)
from tests.scenes import FILLER, item, monster, names, placed, side, spell


def cast(*effects, opponent=None, seed=0, hand=(), **you):
    card = does(*effects)
    fight = scene(side(hand=[card, *hand], **you), opponent, seed=seed)
    fight.cast(card)
    return fight


def test_life_is_gained_lost_and_set():
    assert cast(t.Life("each", "lose", n(3))).opponent.life == 7
    assert cast(t.Life("you", "set", n(2))).life == 2


def test_drawing_for_both():
    fight = cast(t.Draw("each", n(2)))
    assert (len(fight.hand), len(fight.opponent.hand)) == (2, 2)


def test_paying_the_opponents_gauge():
    assert cast(t.Pay("gauge", n(1), whose="opponent"), opponent=side(gauge=2)).opponent.gauge == 1


def test_paying_as_much_as_you_like():
    fight = cast(t.Pay("gauge", n(1), up_to=9), heal(t.Recalled("paid")), gauge=3)
    assert [fight.can("option", amount) for amount in (0, 1, 3, 4)] == [False, True, True, False]
    fight.option(2)
    assert (fight.gauge, fight.life) == (1, 12)


def test_if_you_do_and_if_you_cannot():
    attempt = t.Attempt(t.Put(t.Pick(mine("hand", DRAGON)), "drop"), False, heal(1), heal(5))
    assert (cast(attempt, hand=[DRAKE]).life, cast(attempt, hand=[PAWN]).life) == (11, 15)


def test_the_opponent_may_be_the_one_to_choose():
    fight = cast(t.Attempt(t.Draw("opponent", n(1)), True, None, heal(), "opponent"))
    fight.opponent.no()
    assert fight.life == 11
    fight = cast(t.Put(t.Pick(theirs("hand"), chooser="opponent"), "drop"), opponent=side(hand=[PAWN, DRAKE]))
    fight.opponent.pick(PAWN)
    assert fight.opponent.hand == ["Red Drake"]


def test_a_pick_from_the_other_hand_is_blind():
    discard = t.Put(t.Pick(theirs("hand")), "drop")
    dropped = {cast(discard, opponent=side(hand=[PAWN, DRAKE]), seed=seed).opponent.drop[0] for seed in range(12)}
    assert dropped == {"Pawn", "Red Drake"}
    assert cast(t.Look(theirs("hand")), discard, opponent=side(hand=[PAWN, DRAKE])).can("pick", PAWN)


def test_picks_with_different_names_or_a_total_level():
    drop = [PAWN, PAWN, DRAKE, DRAKE]
    fight = cast(t.Put(t.Pick(mine("drop"), n(0), n(3), different_names=True), "hand"), drop=drop)
    fight.pick(PAWN, DRAKE)
    assert len(fight.hand) == 2
    fight = cast(t.Put(t.Pick(mine("drop"), n(0), n(3), total_level=3), "hand"), drop=drop)
    fight.pick(DRAKE)
    assert (fight.can("pick", DRAKE), fight.can("pick", PAWN)) == (False, True)


def test_one_of_offers_what_can_be_done():
    fight = cast(t.OneOf((heal(1), t.Destroy(t.Pick(theirs())), heal(3))))
    assert not fight.can("option", 1)
    fight.option(2)
    assert fight.life == 13


def test_repeat():
    assert cast(t.Repeat(n(3), heal(2))).life == 16


def test_rock_paper_scissors_goes_each_way_a_third_of_the_time():
    game = t.RockPaperScissors(heal(1), heal(2), None)
    results = [cast(game, seed=seed).life for seed in range(150)]
    assert all(30 <= results.count(life) <= 70 for life in (10, 11, 12))  # 50, give or take 3.5 deviations


def test_cards_go_back_in_the_order_chosen():
    fight = cast(t.Put(mine("drop"), "top", any_order=True), drop=[PAWN, DRAKE])
    fight.pick(DRAKE)
    assert fight.deck[:2] == ["Pawn", "Red Drake"]
    assert cast(t.Put(mine("drop"), "bottom"), drop=[PAWN]).deck[-1] == "Pawn"


def test_shuffling_only_a_searched_deck():
    deck = [monster() for _ in range(9)]
    order = [card.name for card in deck]
    assert cast(t.Shuffle("you", if_searched=True), deck=deck).deck[:9] == order
    assert cast(t.Shuffle("you"), deck=deck).deck[:9] != order


def test_souls_are_added_and_fall_with_their_card():
    fight = cast(t.Put(t.Top("you", n(2)), "soul", mine("left")), left=PAWN, deck=[DRAKE, DRAKE])
    assert names(fight.at("left").soul) == ["Red Drake"] * 2
    fight = cast(t.Put(mine("left"), "gauge"), left=placed(PAWN, soul=[DRAKE]))
    assert (fight.gauge, fight.drop[0]) == (1, "Red Drake")


def test_rest_stand_and_move():
    fight = cast(t.Stand(mine()), t.Rest(theirs()), left=placed(PAWN, rested=True), opponent=side(left=PAWN))
    assert (fight.at("left").rested, fight.opponent.at("left").rested) == (False, True)
    fight = cast(t.MoveTo(theirs("center"), ("left", "right")), opponent=side(left=PAWN, center=DRAKE))
    assert fight.opponent.field == {"left": "Pawn", "right": "Red Drake"}


def test_a_call_by_an_effect_pays_only_if_it_says_so():
    dear = monster("1000/1/1000", t.Cost(t.Pay("gauge", n(2))), name="Dear")
    for pay, gauge, left in ((False, 1, 1), (True, 2, 0), (True, 1, None)):
        fight = cast(t.Play("call", t.Pick(mine("drop")), pay, ("center",)), drop=[dear], gauge=gauge)
        assert (fight.gauge if fight.field else None) == left


def test_an_effect_resizes_what_it_calls_before_total_level_is_checked():
    call = t.Play("call", t.Named(0, mine("drop")), areas=("right",))
    shrink = give(t.Recall(0), t.Alter("level", "set", n(0)), until="game")
    assert set(cast(call, shrink, left=DRAKE, drop=[DRAKE]).field) == {"left", "right"}
    assert set(cast(call, give(t.Recall(0), plus("level", 0)), left=DRAKE, drop=[DRAKE]).field) == {"right"}
    assert set(cast(call, left=DRAKE, drop=[DRAKE]).field) == {"right"}


def test_monsters_called_together_go_to_separate_areas():
    fight = cast(t.Play("call", mine("drop")), drop=[PAWN, PAWN])
    fight.call(PAWN, "left")
    assert [fight.can("call", PAWN, area) for area in ("left", "center")] == [False, True]


def test_a_call_on_top_by_an_effect_and_by_a_cost():
    fight = cast(t.Play("call", mine("drop"), on_top_of=mine("right")), drop=[DRAKE], right=placed(PAWN, soul=1))
    assert (fight.field, len(fight.at("right").soul)) == ({"right": "Red Drake"}, 2)
    rider = monster("1000/1/1000", t.Cost(t.OnTopOf(t.Pick(mine("field", DRAGON)))), level=3)
    fight = scene(side(left=DRAKE, hand=rider), rules="basic")
    fight.call(rider, "left")
    assert names(fight.at("left").soul) == ["Red Drake"]


def test_basic_counts_the_level_that_a_cost_frees():
    eater = monster("1000/1/1000", t.Cost(t.Put(t.Pick(mine("field", DRAGON)), "drop")), level=2)
    assert scene(side(left=DRAKE, right=PAWN, hand=eater), rules="basic").can("call", eater, "center")


def test_two_parts_of_a_cost_need_two_cards():
    discard = [t.Put(t.Pick(mine("hand", wanted)), "drop") for wanted in (MONSTER, DRAGON)]
    greedy = spell(t.Cost(steps(*discard)), t.OnCast(heal()))
    assert not scene(side(hand=[greedy, DRAKE])).can("cast", greedy)
    fight = scene(side(hand=[greedy, DRAKE, PAWN]))
    fight.cast(greedy)
    assert fight.hand == []


def test_equipping_riding_and_casting_by_an_effect():
    robot = monster("5000/2/4000", t.Keyword("ride"), t.Cost(t.Pay("life", n(1)), "ride"), name="Robot")
    fight = cast(t.Play("ride", mine("drop"), True), t.If(some(mine("item", t.State("ridden"))), heal(5)), drop=[robot])
    assert (fight.field, fight.life) == ({"item": "Robot"}, 14)
    assert cast(t.Play("equip", mine("drop")), drop=[item(name="Axe")]).field == {"item": "Axe"}
    assert cast(t.Play("cast", t.Top("you", n(1))), deck=[does(heal(4))]).life == 14


def test_transforming_from_the_field_keeps_the_soul():
    hero = monster("5000/2/4000", t.Keyword("transform"))
    probe = does(t.If(some(mine("item", t.State("transformed"))), heal()))
    fight = scene(side(left=placed(hero, soul=2), item=item(name="Axe"), hand=probe))
    fight.transform(hero)
    fight.cast(probe)
    assert (len(fight.at("item").soul), fight.drop[0], fight.life) == (2, "Axe", 11)


def test_an_ordered_attack_is_a_full_battle():
    fight = cast(t.AttackWith(mine("left")), left=DRAKE, opponent=side(hand=BLOCK))
    assert fight.opponent.can("cast", BLOCK)
    assert (fight.opponent.life, fight.at("left").rested) == (8, True)


def test_changing_the_target():
    for cards, target, life, field in ((mine("right"), "fighter", 10, 0), (None, "right", 8, 1)):
        decoy = does(t.Redirect(cards), counter=True)
        fight = scene(side(left=DRAKE), side(right=PAWN, hand=decoy))
        fight.attack("left", target=target)
        fight.opponent.cast(decoy)
        assert (fight.opponent.life, len(fight.opponent.field)) == (life, field)


def test_next_time_effects_are_spent_one_at_a_time():
    ward = t.Later(t.Event("would_be_damaged", who="you"), t.ReduceDamage())
    hit = t.Damage("you", n(2))
    assert cast(ward, ward, hit, hit, hit).life == 8
    assert cast(ward, t.Damage("you", n(2), unreducible=True)).life == 8
    assert cast(t.Later(t.Event("would_be_damaged"), t.ReduceDamage(n(1)), once=False), hit, hit).life == 8


def test_a_next_time_effect_lapses_with_the_turn():
    fight = cast(t.Later(t.Event("would_be_damaged", who="you"), t.ReduceDamage()), opponent=side(left=DRAKE))
    fight.next_turn()
    fight.opponent.attack("left")
    assert fight.life == 8


def test_a_card_that_remains_was_destroyed_unless_that_is_nullified():
    mourner = standing_rule(when("destroyed", heal()))
    for what, life in (("leaving", 11), ("destruction", 10)):
        save = t.Later(t.Event("would_be_destroyed", t.Recall(0)), t.Cancel(what))
        fight = cast(t.Choose(t.Named(0, t.Pick(mine("left")))), save, t.Destroy(mine("left")), left=PAWN, set=mourner)
        assert (fight.field["left"], fight.life) == ("Pawn", life)


def test_a_card_offered_just_before_losing():
    last_gasp = spell(t.Requirement(moments=(t.Event("would_lose", who="you"),)), t.OnCast(t.Life("you", "set", n(1))))
    fight = scene(side(left=DRAKE), side(hand=last_gasp, life=1))
    fight.attack("left")
    fight.opponent.cast(last_gasp)
    assert (fight.opponent.life, fight.game.over) == (1, False)


def test_an_extra_turn_an_ended_turn_and_a_win():
    fight = cast(t.ExtraTurn())
    fight.next_turn()
    assert fight.game.player == 0
    fight.next_turn()
    assert fight.game.player == 1
    assert cast(t.Cancel("turn"), left=DRAKE).game.player == 1
    assert cast(t.Win("you")).winner == 0


def test_a_card_that_cannot_be_nullified():
    veto = spell(
        t.Requirement(moments=(t.Event("cast", who="opponent"),)),
        t.OnCast(t.If(some(t.Ref("answered")), t.Cancel("use")), True),
    )
    sure = spell(t.OnCast(heal()), t.CannotBeNullified(some(mine("drop"))))
    for drop, life in ((0, 10), (1, 11)):
        fight = scene(side(hand=sure, drop=drop), side(hand=veto))
        fight.cast(sure)
        fight.opponent.cast(veto)
        assert fight.life == life


def test_copies_cast_together_are_one_counter():
    boost = spell(t.CastTogether(), t.OnCast(give(mine("left"), plus("defense", 2000), until="battle"), True))
    fight = scene(side(left=DRAKE), side(left=PAWN, hand=[boost] * 3), "basic")
    fight.attack("left", target="left")
    fight.opponent.cast(boost)
    fight.opponent.yes()
    fight.opponent.no()
    assert not fight.opponent.can("cast", boost)
    assert fight.opponent.stats("left") == "1000/1/1000"


def test_only_the_counter_mode_is_a_counter():
    two_way = spell(t.OnCast(heal(5), mode=True), t.OnCast(heal(1), True, True))
    assert scene(side(hand=two_way)).can("cast", two_way, nth=1)
    fight = scene(side(hand=two_way), phase="attack")
    assert not fight.can("cast", two_way, nth=1)
    fight.cast(two_way)
    assert fight.life == 11


def test_where_and_how_a_card_may_be_played():
    shy = monster("1000/1/1000", t.CallableTo(("left", "right")))
    assert [scene(side(hand=shy)).can("call", shy, area) for area in ("left", "center")] == [True, False]
    bound = monster("1000/1/1000", t.OnlyBy(("call",)))
    assert not scene(side(hand=bound)).can("call", bound)
    assert len(cast(t.Play("call", mine("hand"), areas=("left",)), hand=[bound]).field) == 1
    cheap = monster("1000/1/1000", t.Cost(t.Pay("gauge", n(3))), t.FreeIf(some(mine("drop"))))
    assert [scene(side(hand=cheap, drop=drop)).can("call", cheap) for drop in (0, 1)] == [False, True]
    guest = monster("1000/1/1000", t.UsableWith(), t.Copies(1), world="Far World")
    lord = monster("1000/1/1000", t.Keyword("omni lord"), world="Far World")
    assert all(scene(side(hand=card)).can("call", card) for card in (guest, lord))


def test_an_unread_cost_makes_a_card_unplayable():
    unread = Card(
        "Odd", "Monster", ("Test World",), level=1, abilities=(t.Ability("?", problem="?", blocks_play=True),)
    )
    fight = scene(side(hand=unread))
    STAGED.extend(unread.abilities)
    assert not fight.can("call", unread)


def test_an_act_from_the_hand_the_drop_zone_and_a_soul():
    for zone, laid in (("hand", "hand"), ("drop", "drop"), ("soul", "left")):
        ghost = monster("1000/1/1000", t.Act(heal(), zones=(zone,), limit=t.Limit(2)))
        fight = scene(side(**{laid: placed(PAWN, soul=[ghost]) if zone == "soul" else ghost}))
        fight.act(ghost)
        fight.act(ghost)
        assert (fight.life, fight.can("act", ghost)) == (12, False)
        assert not scene(side(right=ghost)).can("act", ghost)


def test_an_act_that_could_do_nothing_is_not_offered():
    part = monster("1000/1/1000", t.Act(t.Put(t.THIS, "soul", t.Pick(mine("field", DRAGON)))))
    assert [scene(side(left=part, right=other)).can("act", part) for other in (PAWN, DRAKE)] == [False, True]
    waker = monster("1000/1/1000", t.Act(t.Stand(t.THIS)))
    assert [scene(side(left=placed(waker, rested=r))).can("act", waker) for r in (False, True)] == [False, True]


def test_overturn_and_overkill_are_each_once_a_game():
    acts = [t.Act(heal(), keyword=word) for word in ("overturn", "overkill")]
    card = monster("1000/1/1000", t.Keyword("overturn"), t.Keyword("overkill"), *acts)
    fight = scene(side(left=card, right=card))
    fight.act(card)
    fight.act(card)
    assert (fight.life, fight.can("act", card)) == (12, False)


def test_a_trigger_loses_its_card_once_something_else_moves_it():
    homer = monster("1000/1/1000", when("attack", t.Put(t.THIS, "hand"), card=t.THIS), name="Homer")
    fight = scene(side(left=homer), side(hand=KILL))
    fight.attack("left")
    fight.opponent.cast(KILL)
    assert fight.drop == ["Homer"]


def test_a_flag_sets_the_start_and_the_usable_cards():
    rules = (t.Usable(trait("attribute_part", "Dragon")), t.Setup(4, 1, 20))
    STAGED.extend(walk(rules))
    flag = Card("Banner", "Flag", abilities=(t.Ability("", rules),))
    decks = [Deck("", flag, None, (card,) * 20 + (FILLER,)) for card in (DRAKE, PAWN)]
    game = new_game(Matchup(*decks, BASIC), 1)
    assert [(len(f.hand), len(f.gauge), f.life) for f in game.fighters] == [(4, 1, 20)] * 2
    assert [f.side.cards[0].printed.usable for f in game.fighters] == [True, False]


def test_an_endless_loop_ends_the_game_unfinished():
    fight = cast(heal(), set=standing_rule(when("gain_life", heal())))
    assert (fight.winner, fight.game.reason) == (None, "unfinished")


def test_a_free_act_is_not_offered_for_ever():
    idler = monster("1000/1/1000", t.Act(heal()))
    fight = scene(side(left=idler), pause=False)
    while fight.game.turn == 3 and fight.game.phase == "main":
        fight.game.choose(0)
    assert fight.game.fighters[0].life == 210
