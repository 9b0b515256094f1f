"""Each modifier, keyword and event of the tree in a scene."""

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from tests.engine.words import (
    BLOCK,
    DRAGON,
    DRAKE,
    EVENT,
    KILL,
    MONSTER,
    PAWN,
    always,
    does,
    give,
    heal,
    mine,
    n,
    plus,
    scene,
    some,
    standing_rule,
    theirs,
    when,
)
from tests.scenes import item, monster, placed, side, spell


def marked(mark, stats="4000/2/3000"):
    return monster(stats, always(t.THIS, t.Mark(mark)))


def test_stats_are_set_then_added_to_then_capped_and_stop_at_0():
    changes = (plus("power", 500), t.Alter("power", "set", n(7000)), plus("atk", 9), t.Alter("atk", "cap", n(6)))
    fight = scene(side(left=DRAKE, set=standing_rule(always(mine("left"), *changes, plus("defense", -9000)))))
    assert fight.stats("left") == "7500/6/0"


def test_infinite_power_ignores_sums():
    rule = always(mine("left"), t.Alter("power", "set", n(t.INFINITE)), plus("power", -5000))
    assert scene(side(left=DRAKE, set=standing_rule(rule))).at("left").power == t.INFINITE


def test_a_level_that_grows_back_makes_the_field_illegal():
    squire = monster("1000/1/1000", always(t.THIS, plus("level", -2), condition=some(mine("item"))), level=2)
    unarm = does(t.Destroy(mine("item")))
    fight = scene(side(left=DRAKE, item=item(), hand=[squire, unarm]), rules="basic")
    fight.call(squire, "right")
    assert len(fight.field) == 3
    fight.cast(unarm)
    assert list(fight.field) == ["right"]


def test_a_lasting_effect_keeps_the_value_and_cards_that_it_saw():
    rally = does(give(mine("field", MONSTER), t.Alter("atk", "add", t.Count(mine("hand")))))
    fight = scene(side(left=PAWN, hand=[rally, DRAKE]))
    fight.cast(rally)
    fight.call(DRAKE, "right")
    assert (fight.at("left").atk, fight.at("right").atk) == (2, 2)


def test_how_long_effects_last():
    for until, turns in (("turn", 1), ("opponent_turn", 2), ("game", 4)):
        boost = does(give(mine("left"), plus("atk", 1), until=until))
        fight = scene(side(left=PAWN, hand=boost))
        fight.cast(boost)
        for turn in range(4):
            assert fight.at("left").atk == (2 if turn < turns else 1), (until, turn)
            fight.next_turn()
    patron = monster("1000/1/1000", t.Act(give(mine("left"), plus("atk", 1), until="source")))
    fight = scene(side(left=PAWN, right=patron, hand=DRAKE))
    fight.act(patron)
    assert fight.at("left").atk == 2
    fight.call(DRAKE, "right")
    assert fight.at("left").atk == 1


def test_nullified_abilities():
    rules = (t.Keyword("move"), always(t.THIS, plus("atk", 1)), always(t.THIS, plus("atk", 2), unnullifiable=True))
    mute = standing_rule(always(theirs(), t.Nullify()))
    fight = scene(side(left=monster("1000/1/1000", *rules, t.Act(heal()), name="Bard")), side(set=mute))
    assert (fight.at("left").atk, fight.has("left", "move"), fight.can("act", "Bard")) == (3, False, False)
    proof = monster("1000/1/1000", *rules, always(t.THIS, t.Protect("nullify")))
    assert scene(side(left=proof), side(set=mute)).at("left").atk == 4
    ban = standing_rule(always(mine(), t.Nullify("penetrate"), t.Grant("penetrate"), t.Grant("move")))
    fight = scene(side(left=PAWN, set=ban))
    assert (fight.has("left", "penetrate"), fight.has("left", "move")) == (False, True)


def test_gained_abilities_and_traits():
    gifts = [
        t.Gain(rule) for rule in (t.Act(heal()), always(t.THIS, plus("atk", 2)), when("attack", heal(), card=t.THIS))
    ]
    sharer = monster("1000/1/1000", t.Keyword("d-share"), always(mine("left"), *gifts, t.AlsoIs(DRAGON)))
    fight = scene(side(left=PAWN, right=sharer, set=standing_rule(always(mine("field", DRAGON), plus("atk", 1)))))
    fight.act(PAWN)
    fight.attack("left")
    assert (fight.life, fight.opponent.life) == (12, 6)


def test_a_soul_helps_its_host_unless_it_is_face_down():
    rule = always(t.Ref("host"), plus("atk", 3), zones=("soul",))
    for face_down, atk in ((False, 4), (True, 1)):
        act = t.Act(t.Put(t.THIS, "soul", t.Pick(mine("left")), face_down), keyword="crossnize")
        part = monster("1000/1/1000", t.Keyword("crossnize"), act, rule)
        fight = scene(side(left=PAWN, right=part))
        assert fight.at("left").atk == 1
        fight.act(part)
        assert fight.at("left").atk == atk


def test_protections():
    harms = {
        "destroy": t.Destroy(theirs()),
        "return": t.Put(theirs(), "hand"),
        "leave": t.Put(theirs(), "gauge"),
        "rest": t.Rest(theirs()),
        "soul_loss": t.Put(t.SoulOf(theirs()), "drop"),
        "weaken": give(theirs(), plus("atk", -1)),
    }
    for harm, effect in harms.items():
        for by, safe in (("anything", True), ("effects", True), ("opponent_effects", True), ("attacks", False)):
            card, stone = does(effect), monster("1000/1/1000", always(t.THIS, t.Protect(harm, by)))
            fight = scene(side(hand=card), side(left=placed(stone, soul=1)))
            fight.cast(card)
            unit = fight.opponent.at("left")
            assert (unit is not None and (unit.rested, len(unit.soul), unit.atk) == (False, 1, 1)) == safe, (harm, by)
    stone = monster("1000/1/1000", always(t.THIS, t.Protect("destroy", "opponent_effects")))
    fight = scene(side(left=DRAKE), side(left=stone))
    fight.attack("left", target="left")
    assert fight.opponent.field == {}


def test_marks_on_what_may_be_attacked():
    def targets(attacker, **opponent):
        fight = scene(side(left=attacker), side(**opponent))
        return [aim for aim in ("left", "center", "fighter") if fight.can("attack", "left", target=aim)]

    assert targets(marked("attacks_past_center"), left=PAWN, center=PAWN) == ["left", "center", "fighter"]
    assert targets(marked("cannot_attack_sides"), left=PAWN, center=PAWN) == ["center"]
    assert targets(marked("cannot_attack_center"), left=PAWN, center=PAWN) == ["left"]
    assert targets(marked("cannot_attack_fighter"), left=PAWN) == ["left"]
    assert targets(marked("cannot_attack"), left=PAWN) == []
    assert targets(PAWN, left=marked("cannot_be_attacked")) == ["fighter"]
    assert scene(side(left=marked("attacks_in_final_phase")), phase="final").can("attack", "left")
    assert scene(side(center=PAWN, item=item("1/1", always(t.THIS, t.Mark("attacks_with_center"))))).can(
        "attack", "item"
    )


def test_what_stops_a_link():
    def links(you=PAWN, target="fighter", **opponent):
        return scene(side(left=you, right=PAWN), side(**opponent)).can("attack", "left", "right", target=target)

    def ban(action):
        return standing_rule(t.Static(t.Forbid("opponent", action)))

    assert not links(marked("cannot_link"))
    assert not links(target="left", left=marked("cannot_be_link_attacked"))
    assert not links(target="left", left=PAWN, set=ban("link_attack"))
    assert not links(set=ban("link_attack_fighter"))
    assert links(target="left", left=PAWN, set=ban("link_attack_fighter"))


def test_attacking_everything():
    for mark, life in (("attacks_all_monsters", 10), ("attacks_everything", 8)):
        fight = scene(side(left=marked(mark)), side(left=PAWN, center=PAWN, right=monster("1/1/9000")))
        fight.attack("left", target="left")
        assert (list(fight.opponent.field), fight.opponent.life) == (["right"], life)


def test_attacks_that_cannot_be_stopped():
    for mark, counter in (
        ("attack_cannot_be_nullified", BLOCK),
        ("attack_cannot_be_redirected", does(t.Redirect(mine("left")), counter=True)),
        ("damage_cannot_be_reduced", does(t.Later(t.Event("would_be_damaged"), t.ReduceDamage()), counter=True)),
    ):
        for attacker, life in ((DRAKE, 10), (marked(mark), 8)):
            fight = scene(side(left=attacker), side(left=PAWN, hand=counter))
            fight.attack("left")
            fight.opponent.cast(counter)
            assert fight.opponent.life == life, mark


def test_staying_rested():
    wake = does(t.Stand(mine()))
    for mark, wakes in (("stays_rested", True), ("cannot_stand", False)):
        fight = scene(side(left=placed(marked(mark), rested=True), hand=wake))
        fight.until("main", turns_later=2)
        assert fight.at("left").rested
        fight.cast(wake)
        assert fight.at("left").rested != wakes


def test_attacks_a_turn():
    for word, attacks in (("double", 2), ("triple", 3), ("quadruple", 4), ("hextuple", 6)):
        fight = scene(side(left=monster("1/1/1", t.Keyword(f"{word} attack"))))
        while fight.can("attack", "left"):
            fight.attack("left")
        assert fight.opponent.life == 10 - attacks


def test_an_item_with_defense_battles_and_counterattacks():
    armor = item("5000/1/1000", t.Keyword("counterattack"))
    fight = scene(side(left=DRAKE), side(item=armor))
    fight.attack("left")
    fight.opponent.pick(DRAKE)
    assert (fight.field, fight.opponent.life) == ({}, 8)


def test_penetrate_and_lifelink_add_up():
    fight = scene(
        side(left=monster("5000/2/1", t.Keyword("penetrate"))), side(center=monster("1/1/1", t.Keyword("lifelink", 3)))
    )
    fight.attack("left", target="center")
    assert fight.opponent.life == 5


def test_what_a_fighter_is_forbidden():
    def under(*rule, **more):
        return side(set=standing_rule(t.Static(t.Forbid("opponent", *rule, **more))))

    tonic, axe, bard = does(heal(), t.Draw("you", n(1)), t.Damage("you", n(3))), item(), monster("1/1/1", t.Act(heal()))
    fight = scene(side(hand=[DRAKE, PAWN]), under("call", DRAGON, ("center",), ("hand",)))
    assert [fight.can("call", *how) for how in ((DRAKE, "center"), (DRAKE, "left"), (PAWN, "center"))] == [0, 1, 1]
    for action, card in (("cast", tonic), ("equip", axe), ("act", bard)):
        assert not scene(side(hand=card, left=bard), under(action)).can(action, card)
    for action, life, cards in (("draw", 8, 0), ("gain_life", 7, 1), ("be_damaged", 11, 1)):
        fight = scene(side(hand=tonic), under(action))
        fight.cast(tonic)
        assert (fight.life, len(fight.hand)) == (life, cards)
    assert not scene(side(hand=PAWN), under("charge"), phase="start").can("charge", PAWN)
    fight = scene(dict(side(left=PAWN), units=side(left=PAWN)["units"] + under("counter")["units"]), side(hand=BLOCK))
    fight.attack("left")
    assert not fight.opponent.can("cast", BLOCK)


def test_discounts_and_casting_from_a_soul():
    dear = spell(t.Cost(t.Pay("gauge", n(2))), t.OnCast(heal()))
    rules = t.Static(t.Discount("you", trait("type", "spell"), "gauge", 1)), t.Static(t.MayCast(t.SoulOf(t.THIS)))
    fight = scene(side(left=placed(monster("1/1/1", *rules), soul=[dear]), gauge=1))
    fight.cast(dear)
    assert (fight.gauge, fight.life, fight.at("left").soul) == (0, 11, [])


def test_a_discount_counts_once_and_a_surcharge_even_on_a_free_card():
    def gauge_left(change, *prices):
        card = spell(*[t.Cost(t.Pay("gauge", n(price))) for price in prices], t.OnCast(heal()))
        rule = t.Static(t.Discount("each", trait("type", "spell"), "gauge", change))
        fight = scene(side(hand=card, gauge=3, set=standing_rule(rule)))
        fight.cast(card)
        return fight.gauge

    assert [gauge_left(1, 2, 2), gauge_left(5, 1), gauge_left(-1, 1), gauge_left(-2)] == [0, 3, 1, 1]


def test_two_abilities_of_a_card_have_a_limit_each():
    once = t.Limit()
    twins = monster("1/1/1", t.Act(heal(1), limit=once), t.Act(heal(2), limit=once))
    fight = scene(side(left=twins))
    fight.act(twins)
    fight.act(twins)
    assert (fight.life, fight.can("act", twins)) == (13, False)


def test_equipment_change():
    swap = t.Attempt(t.Put(t.Pick(mine("item")), "hand"), True)
    rule = t.Triggered((t.Event("would_equip", t.THIS),), swap, keyword="equipment change")
    sword = item("1/1", t.Keyword("equipment change"), rule)
    fight = scene(side(item=item(name="Axe"), hand=sword))
    fight.equip(sword)
    fight.yes()
    assert fight.hand == ["Axe"]


def times_fired(kind, play, **event):
    """The opponent counts the event in cards drawn off the bottom of the deck into the gauge."""
    tally = t.Put(t.Top("you", n(1), bottom=True), "gauge")
    golem = monster("1000/1/1000", t.Keyword("soulguard"), t.Keyword("move"), name="Golem")
    hero = monster("4000/1/1000", t.Keyword("transform"), t.Keyword("ride"), t.Act(t.Steps(())), name="Hero")
    hand = [DRAKE, hero, item(name="Axe"), spell(t.Keyword("set"), name="Camp")]
    hand += [does(effect, name=name) for name, effect in _SPELLS.items()]
    fight = scene(
        side(left=hero, hand=hand, buddy=DRAKE),
        side(left=placed(golem, soul=1), center=PAWN, right=PAWN, set=standing_rule(when(kind, tally, **event))),
    )
    play(fight)
    return fight.opponent.gauge


_SPELLS = {
    "Sweep": t.Destroy(theirs("field", trait("name", "Pawn"))),
    "Feed": t.Put(t.Top("you", n(2)), "soul", mine("left")),
    "Shift": t.MoveTo(mine("left"), ("right",)),
    "Nap": t.Steps((t.Rest(mine("left")), t.Stand(mine("left")))),
    "Pact": t.Steps((t.Pay("life", n(1)), heal(), t.Draw("you", n(2)), t.Damage("opponent", n(1)))),
}


def casting(name):
    return lambda fight: fight.cast(name)


def buddy_call(fight):
    fight.call(DRAKE, "right")
    fight.yes()


def attack_center(fight):
    fight.attack("left", target="center")


def guard(fight):
    fight.attack("left", target="left")
    fight.opponent.guard()


def charge(fight):
    fight.until("charge", turns_later=2)
    fight.charge("Axe")


def test_each_event_fires_when_it_should():
    anything = t.Zone("field", "each")
    for kind, play, event, times in (
        *[(f"{phase}_phase", lambda f: f.next_turn(), {}, 1) for phase in ("start", "attack", "final", "end")],
        ("main_phase", lambda f: f.next_turn(), {"who": "you"}, 1),
        ("call", buddy_call, {"who": "opponent"}, 1),
        ("call", buddy_call, {"who": "you"}, 0),
        ("buddy_call", buddy_call, {}, 1),
        ("enter", buddy_call, {"card": theirs("field", DRAGON), "origin": ("hand",), "to": ("right",)}, 1),
        ("enter", buddy_call, {"origin": ("drop",)}, 0),
        ("enter", lambda f: f.transform("Hero"), {}, 0),
        ("equip", lambda f: f.equip("Axe"), {}, 1),
        ("transform", lambda f: f.transform("Hero"), {}, 1),
        ("ride", lambda f: f.ride("Hero"), {}, 1),
        ("ride", lambda f: f.transform("Hero"), {}, 0),
        ("set", casting("Camp"), {}, 1),
        ("cast", casting("Camp"), {}, 1),
        ("act", lambda f: f.act("Hero"), {}, 1),
        ("attack", attack_center, {"other": mine("center")}, 1),
        ("attacked", attack_center, {"who": "you"}, 0),
        ("attacked", attack_center, {"card": mine("center")}, 1),
        ("battle_end", attack_center, {"card": anything}, 2),
        ("destroy", attack_center, {"card": theirs("left"), "how": "attack"}, 1),
        ("destroyed", attack_center, {"how": "effect"}, 0),
        ("destroyed", casting("Sweep"), {"card": mine("field"), "how": "effect", "by": "opponent"}, 2),
        ("destroyed", casting("Sweep"), {"during": t.During("you")}, 0),
        ("would_be_destroyed", casting("Sweep"), {"card": mine("center")}, 1),
        ("would_leave", casting("Sweep"), {}, 2),
        ("put", casting("Sweep"), {"origin": ("field",), "to": ("drop",)}, 2),
        ("soulguard", guard, {}, 1),
        ("soul_added", casting("Feed"), {"other": theirs("left")}, 2),
        ("soul_changed", casting("Feed"), {}, 1),
        ("move", casting("Shift"), {"to": ("right",)}, 1),
        ("rest", casting("Nap"), {}, 1),
        ("stand", casting("Nap"), {}, 1),
        *[(kind, casting("Pact"), {"who": "opponent"}, 1) for kind in ("pay_life", "gain_life", "draw")],
        *[(kind, casting("Pact"), {"who": "you"}, 1) for kind in ("deal_damage", "damaged")],
        ("damaged", casting("Pact"), {"who": "opponent"}, 0),
        ("damaged", casting("Pact"), {"title": "Spark"}, 0),
        ("charge", charge, {}, 1),
    ):
        assert times_fired(kind, play, **event) == times, (kind, event)


def test_a_trigger_knows_its_cards_and_amount():
    thorns = when("damaged", t.Steps((heal(t.Recalled("event")), t.Destroy(t.Ref("other")))), who="you")
    fight = scene(side(left=DRAKE), side(set=standing_rule(thorns)))
    fight.attack("left")
    assert (fight.opponent.life, fight.field) == (10, {})
    fight = scene(side(left=DRAKE, set=standing_rule(when("attack_nullified", t.Stand(EVENT)))), side(hand=BLOCK))
    fight.attack("left")
    fight.opponent.cast(BLOCK)
    assert not fight.at("left").rested


def test_a_card_that_names_its_moment_is_offered_then_and_only_then():
    revenge = spell(t.Requirement(moments=(t.Event("destroyed", mine()),)), t.OnCast(heal(), True))
    fight = scene(side(hand=[KILL, PAWN]), side(left=PAWN, hand=revenge), "basic")
    fight.cast(KILL)
    assert fight.opponent.can("cast", revenge)
    fight.call(PAWN)
    assert not fight.opponent.can("cast", revenge)
