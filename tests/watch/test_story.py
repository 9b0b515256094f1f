"""Every outcome is told with its reason, and so is each mechanic of the later game."""

import pytest
from rich.cells import cell_len
from rich.console import Console

from fcbtool import language
from fcbtool.abilities import tree as t
from fcbtool.cli.match.board_view import draw_board
from fcbtool.lab.running.log import EventLog, board
from fcbtool.watch import asking
from fcbtool.watch.boards import ONLOOKER, as_seen
from fcbtool.watch.story import Teller
from tests.engine.rules.test_rulings_flags import HUSK, UNFURL, VOID, WARLORD
from tests.engine.words import does, heal, mine, n, theirs, when
from tests.scenes import flag, item, monster, placed, scene, side, spell

LANCER = monster("3000/2/1000", name="Lancer")
WALL = monster("1000/1/5000", name="Wall")
BOLT = spell("Destroy a monster on your opponent's field.", name="Bolt")
SHIELD = spell("[Counter] Nullify the attack.", name="Shield")


def watched(you=None, opponent=None, **more):
    events = []
    fight = scene(you, opponent, observer=EventLog(events.append), **more)

    def told(viewer=None):
        if fight.in_exchange():
            fight.settle()
        return [line.text for line in Teller(("Ann", "Bo"), viewer).tell(events)]

    fight.told = told
    return fight


def drawn(fight, width=80, viewer=None):
    seen = as_seen(board(fight.game), viewer)
    return [line.plain for line in draw_board(seen, ("Ann", "Bo"), Console(width=width))]


def cast(card, you=None, opponent=None, **more):
    fight = watched(side(hand=[card], **you or {}), side(**opponent or {}), **more)
    fight.cast(card)
    return fight


def attack(attacker=LANCER, target="fighter", rules="official-2014", **opponent):
    fight = watched(side(left=attacker), side(**opponent), rules=rules)
    fight.attack("left", target=target)
    return fight


def test_an_attack_that_falls_short():
    assert attack(target="center", center=WALL).told()[1:] == ["Wall survives: power 3000 falls short of its DEF 5000."]
    guarded = attack(item=item("1000/1/4000", name="Buckler")).told()
    assert guarded[1:] == ["No damage: power 3000 falls short of the DEF 4000 of Buckler."]
    assert attack(item=item("1000/1/3000")).told()[1:] == ["Bo takes 2 damage: 8 life left."]


def test_a_boost_for_the_battle_is_in_the_reason():
    brace = spell("[Counter] Choose a monster on your field, and for this battle, give it defense+3000.", name="Brace")
    fight = attack(target="left", left=monster("1000/1/1000", name="Imp"), hand=[brace])
    fight.opponent.cast(brace)
    told = fight.told()
    assert told[1] == "Bo casts Brace as a [Counter]." and "Imp goes from 1000/1/1000 to 1000/1/4000." in told
    assert told[-1] == "Imp survives: power 3000 falls short of its DEF 4000."


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Nullify the attack.", ["The attack is nullified."]),
        (
            "Destroy a monster on your opponent's field.",
            ["Lancer is destroyed.", "There is no hit: no attacker is left."],
        ),
        (
            "The next time damage would be dealt to you this turn, it is reduced by 3.",
            ["Trick changes the damage from 2 to 0.", "Bo takes no damage: an effect prevents it."],
        ),
        (
            "The next time damage would be dealt to you this turn, it is reduced by 1.",
            ["Trick changes the damage from 2 to 1.", "Bo takes 1 damage: 9 life left."],
        ),
    ],
)
def test_an_attack_that_is_answered(text, last):
    fight = attack(hand=[spell(f"[Counter] {text}", name="Trick")])
    fight.opponent.cast("Trick")
    assert fight.told()[-len(last) :] == last


def test_no_atk_and_a_target_that_has_left():
    assert attack(monster("1000/0/1000")).told()[-1] == "Bo takes no damage: it comes to 0."
    fight = attack(target="left", left=WALL, hand=[does(t.Put(mine("left"), "hand"), counter=True, name="Flee")])
    fight.opponent.cast("Flee")
    assert fight.told()[-1] == "There is no hit: the target has left."


def test_counterattack_and_double_attack():
    spiky = monster("4000/1/5000", "[Counterattack]", name="Spiky")
    fight = attack(target="left", left=spiky)
    fight.opponent.pick("Lancer")
    assert fight.told()[-1] == "Lancer is destroyed by the Counterattack of Spiky."
    twice = monster("1000/1/1000", "[Double Attack]", name="Twin")
    assert attack(twice).told()[-1] == "Standing again, for another attack: Twin."


@pytest.mark.parametrize(("rules", "counts"), [("basic", False), ("official-2014", True)])
def test_a_card_that_is_destroyed_but_stays(rules, counts):
    guard = placed(monster("1000/1/1000", "[Soulguard]", name="Guard"), soul=1)
    fight = attack(target="center", rules=rules, center=guard)
    fight.opponent.guard()
    told = fight.told()
    assert "Soulguard keeps Guard on the field." in told and not any("is destroyed" in line for line in told)
    assert ("Guard stays, but counts as destroyed." in told) == counts


def test_a_card_that_cannot_be_destroyed():
    rock = monster("1000/1/1000", "This card cannot be destroyed by your opponent's card effects.", name="Rock")
    assert cast(BOLT, opponent={"left": rock}).told()[1:] == ["Rock stays on the field: this cannot destroy it."]


def test_an_effect_that_does_nothing():
    sweep = spell("[Cast Cost] Pay 1 gauge.", "Destroy all monsters on your opponent's field.", name="Sweep")
    assert cast(sweep, {"gauge": 1}).told()[-1] == "Sweep does nothing: there is nothing that it can change."
    assert cast(sweep, {"gauge": 1}, {"left": WALL}).told()[-1] == "Wall is destroyed."
    wish = spell("If you have 3 life or less, draw a card.", name="Wish")
    assert cast(wish).told()[-1] == "Wish does nothing: a condition, a cost or a target is lacking."
    fight = cast(spell("You may pay 1 life. If you do, draw a card.", name="Offer"))
    fight.no()
    assert fight.told()[-1] == "Offer does nothing: its effect was declined."


def test_an_effect_whose_target_is_taken_in_answer():
    fight = cast(BOLT, opponent={"left": WALL, "hand": [does(t.Put(mine("left"), "hand"), counter=True, name="Flee")]})
    fight.opponent.cast("Flee")
    assert fight.told()[-1] == "Bolt does nothing: it has no target."


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (t.Rest(theirs("left")), "Wall is rested."),
        (t.Put(t.THIS, "hand"), "Ann casts It."),
        (t.Look(t.Top("opponent", n(1))), "Ann casts It."),
        (t.ExtraTurn(), "Ann casts It."),
        (t.ExtraPhase(), "It gives this turn another attack phase."),
        (t.Life("you", "lose", n(2)), "Ann loses 2 life: 8 now."),
        (t.Damage("opponent", n(2)), "Bo takes 2 damage from It: 8 life left."),
    ],
)
def test_an_effect_that_does_something_is_not_said_to_do_nothing(effect, words):
    assert cast(does(effect, name="It"), opponent={"left": WALL}).told()[-1] == words


def test_who_won_rock_paper_scissors():
    throw = does(t.RockPaperScissors(heal(1), heal(2), heal(3)), name="Throw")
    fights = [cast(throw, seed=seed) for seed in range(12)]
    assert {(fight.life, fight.told()[1]) for fight in fights} == {
        (11, "Ann wins Rock-Paper-Scissors."),
        (12, "Bo wins Rock-Paper-Scissors."),
        (13, "Rock-Paper-Scissors is a tie."),
    }


@pytest.mark.parametrize(
    ("area", "why"), [("left", "a newer card has taken its place"), ("right", "the total level is over the limit")]
)
def test_why_the_rules_drop_a_card(area, why):
    fight = watched(side(left=monster(level=3, name="Old"), hand=[LANCER]))
    fight.call(LANCER, area)
    assert f"Old goes to the drop zone: {why}." in fight.told()


def test_lost_world_and_its_hidden_buddy():
    fight = watched(opponent=side(hand=[VOID], gauge=2, lost_deck=[HUSK] * 30, buddy=HUSK))
    for viewer in (0, ONLOOKER):
        shown = " ".join(drawn(fight, viewer=viewer))
        assert "Husk" not in shown and "Buddy: 1 face down" in shown and "Lost Deck 30" in shown
    assert "Buddy: Husk (face down)" in " ".join(drawn(fight, viewer=1))
    fight.until("moment")
    fight.opponent.act("Void")
    fight.until("main")
    assert {"Bo's flag is now Void.", "Bo's deck is removed, and their Lost Deck takes its place."} <= set(
        fight.told(0)
    )
    assert "Flag: Void  Under the flag: Test World  Buddy: Husk" in " ".join(drawn(fight, viewer=0))


def test_a_fighting_flag():
    fight = watched(side(extra_flags=[WARLORD], hand=[UNFURL]))
    assert "Warlord" not in " ".join(drawn(fight, viewer=1))
    fight.cast(UNFURL)
    fight.until("attack")
    assert "Attack the fighter with flag (10000/3)" in asking.choices(fight.game)
    fight.attack("flag")
    assert "Ann attacks the fighter with Warlord (power 10000, ATK 3)." in fight.told()
    assert "10000/3/10000" in (shown := " ".join(drawn(fight))) and "fighting flag" in shown


def test_flags_that_are_turned():
    fight = cast(does(t.Flip(theirs("flag"), "face_down")), opponent={"flag": flag(name="Banner"), "left": WALL})
    assert fight.told()[1:] == [
        "The flag Banner is turned face down, and loses its text.",
        "Wall goes to the drop zone: the flag cannot use it.",
    ]
    fight = cast(does(t.Flip(theirs("flag"), "reverse")), opponent={"flag": flag(name="Banner")})
    assert fight.told()[1] == "Reversal: Banner is turned over." and "Banner (turned over)" in " ".join(drawn(fight))


@pytest.mark.parametrize(
    "effect",
    [
        t.Put(t.Top("you", n(1)), "buddy", face_down=True),
        t.Put(t.Top("you", n(1)), "under_flag", face_down=True),
        t.Put(t.Top("you", n(1)), "soul", host=mine("left"), face_down=True),
        t.Disguise(t.Top("you", n(1)), t.Blank("Loot")),
    ],
)
def test_a_card_put_face_down_stays_hidden(effect):
    fight = cast(does(effect), {"deck": [WALL], "left": LANCER})
    for viewer in (1, ONLOOKER):
        told = " ".join(fight.told(viewer))
        assert "face down" in told and "Wall" not in told + " ".join(drawn(fight, viewer=viewer))
    assert isinstance(effect, t.Disguise) or "Wall goes from your deck" in " ".join(fight.told(0))


def test_a_declined_trigger_does_not_show_a_card_in_hand():
    offer = when("attack", t.Attempt(t.Pay("life", n(1)), True, heal(3)), zones=("hand",))
    fight = attack(hand=[monster("1000/1/1000", offer, name="Lurker")])
    fight.opponent.no()
    assert "Lurker" not in " ".join(fight.told(0)) and "Lurker does nothing" in " ".join(fight.told(1))


def test_stopped_time_and_an_ended_battle():
    fight = cast(does(t.Apply(t.Forbid("opponent", "anything"), "turn")))
    assert "Bo's time is stopped: they can use nothing." in fight.told() and "Time is stopped" in drawn(fight)[0]
    fight.next_turn()
    assert "Your time runs again." in fight.told(1)
    fight = attack(hand=[does(t.Cancel("battle"), counter=True, name="Truce")])
    fight.opponent.cast("Truce")
    assert fight.told()[2:] == ["Truce ends the battle, so there is no hit."]


@pytest.mark.parametrize("way", ["station", "dragonify", "impact transform"])
def test_the_later_ways_to_equip(way):
    ship = monster("1000/1/1000", t.Keyword(way), t.Cost(t.Pay("life", n(1)), way), name="Ship")
    fight = watched(side(hand=[ship]), phase="final" if way == "impact transform" else "main")
    assert f"Equip Ship by [{way.title()}]" in asking.choices(fight.game)
    fight.use(way, ship)
    assert fight.told() == [f"Ann equips Ship by [{way.title()}].", "Ann pays 1 life: 9 now."]


def crowded():
    rook = monster("3000/1/1000", t.Act(t.MoveTo(t.THIS, ("left",), oppress=True)), name="Rook")
    blades = [item("1000/1", t.Static(t.Room(("item",), 9)), name="Blade"), item("2000/1", name="Dagger")]
    long = monster("100000/12/25000", "[CHAOS Territory]", name="มังกรเพลิงผู้พิทักษ์น้ำ Incomprehensibilities")
    fight = watched(side(right=rook, item=blades), side(center=[long, WALL]))
    fight.act(rook)
    fight.until("attack")
    return fight


def test_several_cards_in_one_place_are_told_apart():
    fight = crowded()
    choices = asking.choices(fight.game)
    assert len(set(choices)) == len(choices)
    assert "Attack their center Wall (DEF 5000) with item Dagger (2000/1)" in choices
    fight.game.choose(choices.index("Attack their center Wall (DEF 5000) with item Blade (1000/1)"))
    assert "Rook oppresses the other side's left, which is closed to their monsters." in fight.told()
    assert "Ann attacks Wall (center, DEF 5000) with Blade (power 1000, ATK 1)." in fight.told()


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_the_board_lines_up_at_any_width_with_nothing_cut(code):
    fight = crowded()
    language.use(code)
    try:
        boards = {width: drawn(fight, width) for width in (36, 44, 60, 80, 120)}
    finally:
        language.use("en")
    for width, lines in boards.items():
        assert max(map(cell_len, lines)) <= width
        assert len({cell_len(line) for line in lines if line[0] in "╭│├╰"}) == 1
        words = "มังกรเพลิงผู้พิทักษ์น้ำ Incomprehensibilities 100000/12/25000 Wall Rook Blade Dagger"
        assert set(words.split()) <= set(" ".join(lines).split())
        far_side = " ".join(lines).partition("├")[0]
        assert "Rook" in far_side and "Blade" not in far_side
