"""Words that only a few cards use, from invented text to play."""

from tests.cardtext.support import read
from tests.engine.words import PAWN, scene
from tests.scenes import item, monster, placed, side, spell

BRUTE = monster("5000/2/5000", name="Brute")


def test_a_card_is_not_affected_by_the_card_that_it_names_and_is_by_others():
    wolf = monster("1000/1/1000", 'This card is not affected by the effects of "Leash" and can attack.')
    text = "For this turn, all monsters on your field lose all their abilities, get power+1000 and cannot attack."
    for name, free in (("Leash", True), ("Rope", False)):
        bind = spell(text, name=name)
        fight = scene(side(left=wolf, right=PAWN, hand=bind))
        fight.cast(bind)
        assert fight.you.stats("left") == ("1000/1/1000" if free else "2000/1/1000")
        assert fight.can("attack", "left") == free
        assert not fight.can("attack", "right")
        sweep = spell("Destroy all monsters on the field.", name=name)
        fight = scene(side(left=wolf, right=PAWN, hand=sweep))
        fight.cast(sweep)
        assert fight.you.cards == [wolf.name] * free


def test_a_card_whose_abilities_are_nullified_is_affected_again():
    wolf = monster("1000/1/1000", 'This card is not affected by the effects of "Leash".')
    hush = spell("For this turn, nullify the abilities of all monsters on your field.")
    leash = spell("Destroy all monsters on the field.", name="Leash")
    fight = scene(side(left=wolf, hand=[hush, leash]))
    fight.cast(hush)
    fight.cast(leash)
    assert fight.you.cards == []


def test_monsters_are_regarded_as_the_buddy_only_in_the_phase_that_is_named():
    oath = spell("During this turn's attack phase, all 《Squire》 monsters on your field are regarded as your buddy.")
    squire = monster("1000/1/1000", attributes="Squire")
    banner = item("1000/1", "All buddy monsters on your field get power+3000.")
    fight = scene(side(left=squire, right=PAWN, item=banner, hand=oath))
    fight.cast(oath)
    assert fight.you.stats("left") == "1000/1/1000"
    fight.until("attack")
    assert (fight.you.stats("left"), fight.you.stats("right")) == ("4000/1/1000", "1000/1/1000")
    fight.until("final")
    assert fight.you.stats("left") == "1000/1/1000"


def test_a_card_borrows_a_name_for_the_turn():
    mimic = monster(
        "1000/1/1000",
        "[Act] Put up to one monster from your deck into your drop zone. For this turn, this card is also regarded to"
        " have the same card name as the card you put into your drop zone.",
    )
    banner = item("1000/1", 'All monsters with "Brute" in their names on your field get power+3000.')
    for model, power in ((BRUTE, 4000), (PAWN, 1000)):
        fight = scene(side(left=mimic, item=banner, deck=[BRUTE, PAWN]))
        fight.act(mimic)
        fight.pick(model)
        assert fight.you.at("left").power == power
        fight.next_turn()
        assert fight.you.at("left").power == 1000


def test_a_second_name_holds_in_every_zone_unless_the_text_says_where():
    fetch = spell('Put a "Brute" from your drop zone into your hand.')
    for text, found in (("This card is", True), ("This card on the field is", False)):
        double = monster("1000/1/1000", f'{text} also regarded as "Brute".')
        fight = scene(side(drop=[double, PAWN], hand=fetch))
        fight.cast(fetch)
        assert fight.you.hand == [double.name] * found


def test_passing_sends_a_card_that_must_attack_until_it_cannot():
    taunt = monster("1000/1/9000", "All monsters on your opponent's field must attack alone if able.")
    twice = monster("1000/1/1000", "[Double Attack]")
    fight = scene(side(left=twice, right=PAWN, item=item("1000/1")), side(center=taunt))
    assert not fight.can("attack", "left", "right", target="center")
    fight.until("final")
    assert fight.game.attacks == 3
    assert [fight.you.at(area).rested for area in ("left", "right", "item")] == [True, True, False]
    fight = scene(side(left=twice), side(center=PAWN))
    fight.until("final")
    assert fight.game.attacks == 0


def test_a_lured_monster_attacks_the_lure_first_if_it_can():
    lure = monster(
        "1000/1/1000",
        "At the start of your opponent's attack phase, choose a monster on your opponent's field. For this turn, the"
        " chosen card must attack this card alone first for this attack phase if able.",
    )
    shy = monster("5000/2/5000", "This card cannot attack the left or right.")
    for attacker, left in ((BRUTE, ["Pawn"]), (shy, [lure.name, "Pawn"])):
        fight = scene(side(left=attacker), side(left=lure, right=PAWN))
        fight.until("attack")
        assert (fight.opponent.cards, fight.opponent.life) == (left, 10)
        assert fight.you.at("left").rested == (attacker is BRUTE)
    assert read("[Act] For this turn, a monster must attack this card alone first if able.").unread


def test_calls_from_the_soul_are_allowed_for_one_attack_phase():
    carrier = item(
        "1000/1",
        "[Counter] [Act] Pay 1 gauge. If you do, during this attack phase, you may call 《Crew》 monsters from this"
        " card's soul without paying their [Call Cost].",
    )
    crew = monster("1000/1/1000", "[Call Cost] [Pay 3 gauge]", attributes="Crew")
    fight = scene(side(item=placed(carrier, [crew, crew, crew, PAWN]), gauge=1))
    fight.until("attack")
    fight.act(carrier)
    for area in ("left", "right"):
        fight.act(carrier)
        fight.call(crew, area)
    assert fight.you.field == {"item": carrier.name, "left": crew.name, "right": crew.name}
    assert fight.can("act", carrier)
    fight.until("final")
    assert not fight.can("act", carrier)


def test_monsters_are_rearranged_on_a_full_field_around_one_that_cannot_be_moved():
    shuffle = spell("Put your opponent's monsters onto separate areas on their field.")
    third = monster(name="Third")
    fight = scene(side(hand=shuffle), side(left=PAWN, center=BRUTE, right=third))
    fight.cast(shuffle)
    fight.move(PAWN, "center")
    fight.move(BRUTE, "right")
    assert fight.opponent.field == {"center": "Pawn", "right": "Brute", "left": "Third"}
    rock = monster("1000/1/1000", "This card cannot be moved to another area by your opponent's card effects.")
    fight = scene(side(hand=shuffle), side(left=PAWN, center=rock))
    fight.cast(shuffle)
    assert not fight.can("move", PAWN, "center")
    fight.move(PAWN, "left")
    assert fight.opponent.field == {"left": "Pawn", "center": rock.name}


VEIL = spell(
    "If your hand cards would be dropped by your opponent's card effects, you may reveal this hand card and pay 1 life."
    " If you do, your hand cards cannot be dropped by that effect.",
    "Draw a card.",
)


def test_a_card_in_hand_keeps_the_hand_from_one_effect():
    rob = spell("Drop all cards from your opponent's hand, drop all cards from your opponent's hand, and gain 1 life.")
    fight = scene(side(hand=[rob, rob]), side(hand=[VEIL, VEIL, PAWN]))
    fight.cast(rob)
    fight.opponent.yes()
    assert (len(fight.opponent.hand), fight.opponent.life, fight.you.life) == (3, 9, 11)
    fight.cast(rob)
    fight.opponent.no()
    fight.opponent.no()
    assert (fight.opponent.hand, fight.opponent.life) == ([], 9)


def test_the_hand_is_not_kept_from_its_owner_s_effects_nor_from_the_drop_zone():
    purge = spell("Drop all cards from your hand.")
    fight = scene(side(hand=[purge, VEIL]))
    fight.cast(purge)
    assert (fight.you.hand, fight.you.life) == ([], 10)
    rob = spell("Drop all cards from your opponent's hand.")
    fight = scene(side(hand=rob), side(hand=PAWN, drop=VEIL))
    fight.cast(rob)
    assert fight.opponent.hand == []


def test_a_costless_act_is_offered_only_while_a_branch_of_it_can_do_something():
    chooser = monster(
        "1000/1/1000",
        "[Act] Choose and use one of the following two.\n・Put a monster from your drop zone into this card's soul."
        " If you do, you gain 1 life.\n・Pay 1 gauge. If you do, draw a card.",
    )
    caller = monster("1000/1/1000", "[Act] Call a monster from your drop zone to another area.")
    for card in (chooser, caller):
        assert not scene(side(left=card)).can("act", card)
        assert scene(side(left=card, drop=PAWN)).can("act", card)
    assert scene(side(left=chooser, gauge=1)).can("act", chooser)


def test_penetrate_is_judged_at_the_hit_before_the_target_falls():
    hush = monster("1000/1/1000", "Nullify all abilities of your opponent's monsters in battle with this card.")
    for center, life in ((hush, 10), (PAWN, 8)):
        fight = scene(side(left=monster("5000/2/5000", "[Penetrate]")), side(center=center))
        fight.attack("left", target="center")
        assert (fight.opponent.cards, fight.opponent.life) == ([], life)


def test_a_second_for_this_turn_does_not_wait_for_the_save():
    ward = spell(
        "[Counter] Choose a monster on your field. For this turn, the next time that card would be destroyed, nullify"
        " its destruction, and for this turn, give it [Counterattack]."
    )
    fight = scene(side(left=PAWN, hand=ward))
    fight.cast(ward)
    assert fight.you.has("left", "counterattack")


def test_no_text_that_is_played_nullifies_a_soul_so_guarding_souls_from_it_changes_nothing():
    nullifying = "[Act] For this turn, nullify the abilities of all cards {} your opponent's field."
    assert not read(nullifying.format("on")).unread
    assert read(nullifying.format("and souls on")).unread
    assert read(nullifying.format("in the soul of a monster on")).unread
    hush = spell("For this turn, nullify the abilities of all monsters on your field.")
    charm = monster("1000/1/1000", "The monster with this card in its soul gets power+2000.")
    fight = scene(side(left=placed(PAWN, charm), hand=hush))
    fight.cast(hush)
    assert fight.you.stats("left") == "3000/1/1000"
