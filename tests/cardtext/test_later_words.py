"""The wording and the mechanics of the later years, on invented cards and from text to play."""

import pytest

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from tests.cardtext.support import read, rules
from tests.scenes import FILLER, impact, item, monster, placed, scene, side, spell

BRUTE = monster("9000/2/9000")
ZAP = spell("Deal 3 damage to your opponent.")


@pytest.mark.parametrize(
    ("later", "plain"),
    [
        (
            "Destroy a character or event on your opponent`s field.",
            "Destroy a monster or spell on your opponent's field.",
        ),
        ("Put a 'Moss King' from your deck into your hand.", 'Put a "Moss King" from your deck into your hand.'),
        ("Destroy a \ufffdMoss Wyrm\ufffd.", "Destroy a 《Moss Wyrm》."),
        (
            "Draw a card and, for this turn, you cannot gain life.",
            "Draw a card, and for this turn, you cannot gain life.",
        ),
        (
            "If your deck has 9 cards or less, draw a card.",
            "If there are nine or less cards in your deck, draw a card.",
        ),
        ("Put two of your hand cards into your gauge.", "Put two cards from your hand into your gauge."),
        ("You may drop a hand card. If dropped, draw a card.", "You may discard a card. If you do, draw a card."),
        ("Destroy a 《Wyrm》 [Set] on the field.", "Destroy a 《Wyrm》 with [Set]."),
        ("Destroy up to a total of two monsters or items.", "Destroy up to two monsters or items."),
        ("Rest a character at [Stand].", "Rest a standing monster."),
        ("You gain 2 life equal to the number of your monsters.", "You gain 2 life for each monster on your field."),
        (
            "Choose one of the following two.\n-Draw a card.\n-Gain 1 life.",
            "Choose one of the following two.\n・Draw a card.\n・Gain 1 life.",
        ),
    ],
)
def test_later_wording_reads_as_the_plain_one(later, plain):
    assert rules(later, "Spell", source="community") == rules(plain, "Spell", source="community")


@pytest.mark.parametrize(
    "text",
    [
        "[Flying]",
        "When this card enters the field by [Flying], draw a card.",
        "[G.EVO]",
        "[Move] (Only once a game, you may put this card to an open area in the attack phase.)",
        "[Penetrate] (If this card attacks and destroys a monster, it deals damage equal to twice its critical.)",
        "This card cannot be attacked by card effects.",
        "If you have a card with 《Moss》 and 《Fern》 on your field, this card gets power+1000.",
        "The gauge cost of this card's [Call Cost] is reduced by 1.",
        '[Triple Buddy] "Dawn"',
        '[Call Cost] [If a "Dawn" on your field has two or more souls, drop all of its souls]',
    ],
)
def test_what_only_looks_like_later_wording_is_not_understood(text):
    assert read(text, source="community").unread


@pytest.mark.parametrize(("name", "life"), [("Old Sailor, Gin", 11), ("Beginning of Dawn", 10)])
def test_a_person_is_whole_words_of_a_name(name, life):
    charm = spell("If a [Gin] is on your field, you gain 1 life.")
    fight = scene(side(hand=charm, left=monster(name=name)))
    fight.cast(charm)
    assert fight.you.life == life


@pytest.mark.parametrize(("other", "paid"), [("Diver, Ann", False), ("Diver, Bo", True)])
def test_different_character_names_are_different_people(other, paid):
    charm = spell("[Cast Cost] [Drop two characters with different character names from your hand]", "Draw a card.")
    assert scene(side(hand=(charm, monster(name="Singer, Ann"), monster(name=other)))).can("cast", charm) == paid


def test_the_same_character_name_is_the_same_person():
    charm = spell(
        "Return a character from your field to hand. If you do, put a character with the same character name as the"
        " card returned from your drop zone into your hand."
    )
    ann, again, bo = (monster(name=name) for name in ("Singer, Ann", "Diver, Ann", "Diver, Bo"))
    fight = scene(side(hand=charm, left=ann, drop=(bo, again)))
    fight.cast(charm)
    assert fight.you.hand == [ann.name, again.name]


@pytest.mark.parametrize(("how", "life"), [("face down ", 13), ("", 10)])
def test_ambush_calls_a_face_down_soul_which_then_entered_by_it(how, life):
    imp = monster(
        "1000/1/1000", "When this card enters the field, if it entered by [Ambush], you gain 3 life.", "[Ambush]"
    )
    hide = spell(f"Put a monster from your hand {how}into the soul of a monster on your field.")
    spill = spell("Drop a soul from a card on your field.")
    fight = scene(side(hand=(hide, spill, imp), center=BRUTE))
    fight.cast(hide)
    fight.cast(spill)
    if how:
        fight.yes()
        fight.game.choose(0)
    assert (fight.you.life, imp.name in fight.you.field.values()) == (life, bool(how))


def test_a_monster_that_is_called_by_hand_did_not_enter_by_ambush():
    imp = monster(
        "1000/1/1000", "When this card enters the field, if it entered by [Ambush], you gain 3 life.", "[Ambush]"
    )
    fight = scene(side(hand=imp))
    fight.call(imp)
    assert fight.you.life == 10


def test_g_evo_calls_on_top_and_the_newcomer_knows_it():
    seed = monster(
        "1000/1/1000",
        "[G.EVO] At the end of the battle of this card, call a monster from your hand on top of this card.",
    )
    bloom = monster("1000/1/1000", "When this card enters the field by [G.EVO], you gain 2 life.")
    fight = scene(side(hand=bloom, left=seed))
    fight.attack("left")
    assert (fight.you.field, fight.you.life) == ({"left": bloom.name}, 12)


def test_any_g_boost_counts_as_used_only_once_it_has_been():
    knight = monster("1000/1/1000", "[G.BOOST-Base-] At the start of your attack phase, you gain 1 life.")
    charm = spell("You may only cast this card if you used [G.BOOST] during this turn.", "[Counter] Draw a card.")
    fight = scene(side(hand=charm, left=knight))
    assert not fight.can("cast", charm)
    fight.until("attack")
    assert fight.can("cast", charm)


def test_purge_moves_a_weaponry_to_the_gauge_once_a_turn():
    pilot, gun = monster("1000/1/1000", "[Purge]"), monster(attributes="Weaponry")
    fight = scene(side(left=placed(pilot, soul=(gun, gun, FILLER))))
    fight.act(pilot)
    assert fight.you.gauge == 1 and not fight.can("act", pilot)


@pytest.mark.parametrize(("monsters", "left"), [({}, 0), ({"left": BRUTE}, 1), ({"left": BRUTE, "right": BRUTE}, 2)])
def test_a_cards_own_cost_falls_with_a_count(monsters, left):
    charm = spell(
        "[Cast Cost] [Pay 2 gauge]",
        "The gauge cost of this card's [Cast Cost] is reduced by the number of monsters on your field.",
        "Draw a card.",
    )
    fight = scene(side(hand=charm, gauge=2, **monsters))
    fight.cast(charm)
    assert fight.you.gauge == left


@pytest.mark.parametrize(("attribute", "left"), [("Wyrm", 1), ("Fern", 0)])
def test_other_cards_costs_fall(attribute, left):
    nest = item("0/0", "If you would call a 《Wyrm》, the gauge cost written in its [Call Cost] is reduced by 1.")
    young = monster("1000/1/1000", "[Call Cost] [Pay 2 gauge]", attributes=attribute)
    fight = scene(side(hand=young, gauge=2, item=nest))
    fight.call(young)
    assert fight.you.gauge == left


def test_no_damage_by_effects_still_lets_an_attack_through():
    ward = monster("1000/1/1000", "You cannot be dealt damage by your opponent's card effects.")
    fight = scene(side(hand=ZAP, left=BRUTE), side(left=ward))
    fight.cast(ZAP)
    fight.attack("left")
    assert fight.opponent.life == 8


@pytest.mark.parametrize(("souls", "stats"), [(1, "1000/1/1000"), (2, "2000/1/1000"), (4, "2000/2/1000")])
def test_a_bare_number_counts_what_the_last_one_did(souls, stats):
    wyrm = monster(
        "1000/1/1000",
        "If this card has two or more souls, it gets power+1000. Then, if four or more, this card gets critical+1.",
    )
    assert scene(side(left=placed(wyrm, soul=souls))).you.stats("left") == stats


def test_what_lasts_the_game_for_all_your_cards_reaches_later_ones():
    charm, late = spell("During this fight, all cards on your field get power+1000."), monster()
    fight = scene(side(hand=(charm, late), left=monster()), side(left=monster()))
    fight.cast(charm)
    fight.call(late, "right")
    assert [fight.you.stats("left"), fight.you.stats("right")] == ["2000/1/1000"] * 2
    assert fight.opponent.stats("left") == "1000/1/1000"


def test_no_draws_in_their_next_turn_stops_that_turns_draw_alone():
    charm = spell("Your opponent cannot draw cards during their next turn.")
    fight = scene(side(hand=charm))
    fight.cast(charm)
    hands = []
    for _ in range(3):
        fight.next_turn()
        hands.append((len(fight.you.hand), len(fight.opponent.hand)))
    assert hands == [(0, 0), (1, 0), (1, 1)]


def test_a_capped_bonus_stops_at_its_maximum():
    wyrm = monster(
        "1000/1/1000", "This card gets power+1000 for each card in your drop zone, up to a maximum of +2500."
    )
    assert [scene(side(left=wyrm, drop=drop)).you.stats("left") for drop in (2, 3)] == ["3000/1/1000", "3500/1/1000"]


def test_a_card_gets_the_abilities_of_its_souls_but_for_those_left_out():
    clone = monster(
        "1000/1/1000", 'This card gets all abilities of monsters without "Clone" in its card name in its soul.'
    )
    souls = (
        monster("1/1/1", "This card gets power+500."),
        monster("1/1/1", "This card gets critical+1.", name="Clone"),
    )
    assert scene(side(left=placed(clone, soul=souls))).you.stats("left") == "1500/1/1000"


def test_a_and_b_or_c_is_both_or_the_third():
    charm = spell("You may pay 1 life and pay 2 gauge, or drop a hand card. If you do, draw a card.")
    (rule,) = charm.rules
    both, third = rule.effect.action.options
    assert both == t.Steps((t.Pay("life", t.ONE), t.Pay("gauge", t.Fixed(2)))) and isinstance(third, t.Put)


@pytest.mark.parametrize(
    ("words", "more"), [("another item", 1), ("up to two items", 1), ("up to two additional items", 2)]
)
def test_a_number_of_items_is_in_all_unless_it_is_additional(words, more):
    assert rules(f"You may equip {words}.", "Item") == [t.Static(t.Room(("item",), more))]


def test_them_after_the_rest_is_the_rest():
    (rule,) = rules(
        "Look at the top three cards of your deck, put one from among them into your hand, and drop the rest or put"
        " them into your gauge.",
        "Spell",
    )
    assert [put.cards for put in rule.effect.parts[-1].options] == [t.Recall(0, "rest")] * 2


def test_what_follows_a_lasting_reduction_does_not_wait_for_damage():
    charm = spell("For this turn, damage dealt to you is reduced by 1, and your monsters get power+1000.")
    fight = scene(side(hand=charm, left=monster()))
    fight.cast(charm)
    assert fight.you.stats("left") == "2000/1/1000"


def test_a_card_called_to_another_area_can_be_spoken_of_again():
    herald = monster(
        "1000/1/1000",
        "[Act] Call a monster from your drop zone to another area. For this turn, that card gets power+500.",
    )
    fight = scene(side(left=herald, drop=monster()))
    fight.act(herald)
    fight.game.choose(0)
    assert [fight.you.stats(area) for area in ("left", "center")] == ["1000/1/1000", "1500/1/1000"]


@pytest.mark.parametrize("attacking", ["card attacks and", "attacking card"])
def test_the_attack_governs_both_destroying_and_dealing_damage(attacking):
    sniper = monster(
        "1000/1/1000",
        f"When this {attacking} destroys your opponent's monster, or deals damage to your opponent, deal 1 damage"
        " to your opponent.",
    )
    fight = scene(side(left=sniper))
    fight.attack("left")
    assert fight.opponent.life == 8


def test_a_total_counts_both_places():
    (rule,) = rules(
        "Put up to a total of three monsters from your field and 《Wyrm》 from your drop zone into your gauge.",
        "Spell",
    )
    pick = rule.effect.cards
    assert (pick.least, pick.most, len(pick.among.parts)) == (t.Fixed(0), t.Fixed(3), 2)


def test_the_stat_of_one_item_is_not_summed_over_two():
    charm = spell("Deal damage to your opponent equal to the critical of an item on your field.")
    dagger = item("1000/1")
    fight = scene(side(hand=(charm, dagger), item=item("1000/3", "You may equip another item.")))
    fight.equip(dagger)
    if not fight.can("cast", charm):
        fight.game.choose(0)
    fight.cast(charm)
    assert fight.opponent.life == 7


def test_a_chosen_world_is_one_more_of_the_cards_own():
    (rule,) = rules(
        "[Act] Choose <Ember World> or <Tide World>, and for this turn, this card's world name is also treated as the"
        " chosen world name."
    )
    assert [option.modifier.changes for option in rule.effect.options] == [
        (t.AlsoIs(trait("world", name)),) for name in ("Ember World", "Tide World")
    ]


@pytest.mark.parametrize(("attribute", "dropped"), [("Moss", 0), ("Fern", 1)])
def test_a_soul_guards_itself_only_under_the_right_card(attribute, dropped):
    burr = monster("1/1/1", "This card in the soul of a 《Moss》 cannot be dropped by your opponent's card effects.")
    spill = spell("Drop a soul from a monster on your opponent's field.")
    fight = scene(side(hand=spill), side(left=placed(monster(attributes=attribute), soul=(burr,))))
    fight.cast(spill)
    assert len(fight.opponent.drop) == dropped


def test_nullifying_a_call_or_a_spell_is_no_choice():
    *_, cast = rules(
        "You may only cast this card when your opponent calls a monster or casts a spell.\n"
        "[Counter] Nullify the call or nullify the spell.",
        "Spell",
    )
    assert cast.effect.then == t.Cancel("use")


def test_one_card_with_a_different_name_differs_from_the_last_one():
    charm = spell(
        "Return a monster from your field to hand. If you do, put a monster with different card name from your drop"
        " zone into your hand."
    )
    ann, bo = monster(name="Ann"), monster(name="Bo")
    fight = scene(side(hand=charm, left=ann, drop=(ann, bo)))
    fight.cast(charm)
    assert fight.you.hand == ["Ann", "Bo"]


def test_final_damage_is_not_replaced():
    last_stand = monster("1000/1/1000", "If your life would become 0, it becomes 1 instead.")
    final = " If your opponent's life would become 0 by this card, it cannot be changed by your opponent's cards."
    for more, over in (("", False), (final, True)):
        blow = impact(f"Deal 3 damage to your opponent!{more}")
        fight = scene(side(hand=blow), side(left=last_stand, life=2), phase="final")
        fight.cast(blow)
        fight.settle()
        assert fight.game.over == over


@pytest.mark.parametrize(
    ("type", "text", "read_as"),
    [
        ("Item", "This card can be your buddy!", [t.DeckRule("buddy")]),
        ("Monster", "This card cannot be called.", [t.CallableTo(())]),
        ("Monster", '[Double Buddy] "Dusk"', [t.Keyword("double buddy"), t.DeckRule("partners", ("Dusk",))]),
        (
            "Monster",
            "If it is your buddy, you may use 《Wyrm》 from all worlds.",
            [t.Usable(trait("attribute", "Wyrm"))],
        ),
        ("Flag", 'Put one "Dial-I" & "Dial-II" with this card.', [t.DeckRule("starts_with", ("Dial-I", "Dial-II"))]),
        ("Flag", 'Before the game, put one "Deep" face down under "Sea".', [t.DeckRule("starts_under", ("Sea",))]),
        ("Flag", "Start the fight with this side of the card.", [t.DeckRule("not_first_flag")]),
        (
            "Flag",
            'You may put this card into your deck and use it if your initial flag is "Sea".',
            [t.DeckRule("in_deck", ("Sea",))],
        ),
        (
            "Flag",
            "You may put monsters of up to a total size of 7 on your field.",
            [t.Static(t.LevelLimit("you", 7), zones=("flag",))],
        ),
    ],
)
def test_rules_of_decks_and_flags(type, text, read_as):
    assert rules(text, type) == read_as


def test_nullifying_on_the_way_out_needs_no_time_on_a_spell():
    text = "Nullify all abilities of a monster on your opponent's field, and destroy it."
    tough = monster("1000/1/1000", "[Soulguard]")
    fight = scene(side(hand=(smite := spell(text))), side(left=placed(tough, 1)))
    fight.cast(smite)
    assert fight.opponent.cards == []
    assert read("Nullify all abilities of a monster on your opponent's field, and draw a card.", "Spell").unread


def test_only_the_opponents_destroyed_monsters_are_counted():
    sweep = spell("Destroy all monsters. Deal 1 damage to your opponent for each opponent's monster destroyed.")
    fight = scene(side(left=BRUTE, hand=sweep), side(left=BRUTE, right=BRUTE))
    fight.cast(sweep)
    assert fight.opponent.life == 8


@pytest.mark.parametrize(("second", "life"), [(BRUTE, 13), (FILLER, 10)])
def test_a_cost_of_two_cards_with_one_name(second, life):
    meal = spell(
        "[Cast Cost] [Drop two hand cards]",
        "If you dropped two hand cards with the same name for the [Cast Cost], you gain 3 life.",
    )
    fight = scene(side(hand=[meal, BRUTE, second]))
    fight.cast(meal)
    assert fight.you.life == life


@pytest.mark.parametrize(("second", "kept"), [(BRUTE, 0), (FILLER, 2)])
def test_cards_that_all_have_different_names(second, kept):
    dig = spell(
        "Drop the top two cards of your deck. If all of them have different card names, put them into your hand."
    )
    fight = scene(side(hand=dig, deck=[BRUTE, second]))
    fight.cast(dig)
    assert len(fight.you.hand) == kept


def test_a_total_level_of_such_monsters():
    gig = spell(
        "You may only cast this card if a total size of 3 or greater 《Band》 are on your field.", "Draw a card."
    )
    for attribute, allowed in (("Band", True), ("Solo", False)):
        field = {"left": monster(level=2, attributes="Band"), "right": monster(attributes=attribute)}
        assert scene(side(hand=gig, **field)).can("cast", gig) == allowed


def test_a_card_that_can_attack_only_once_a_turn_does_so_though_it_stands():
    for text, again in (
        ("[Double Attack]", True),
        ("[Double Attack]\nThis card can only attack once per turn.", False),
    ):
        fight = scene(side(left=monster("1000/1/1000", text)))
        fight.attack("left")
        assert fight.opponent.life == 9
        assert fight.can("attack", "left") == again


def test_damage_is_reduced_by_the_life_that_was_paid():
    ward = spell("Pay up to 3 life. If you do, for this turn, the damage you take is reduced by the life you paid.")
    burn = spell("You take 3 damage.")
    fight = scene(side(hand=[ward, burn, burn]))
    fight.cast(ward)
    fight.yes()
    fight.option(2)
    fight.cast(burn)
    fight.cast(burn)
    assert fight.you.life == 10 - 2 - 1 - 1


@pytest.mark.parametrize(
    ("later", "plain"),
    [
        ("Put the top two cards from the top of your deck into your gauge.", "Gain 2 gauge."),
        (
            'Put up to two cards with "Oak" in their different card names from your deck into your hand.',
            'Put up to two cards with "Oak" in their names and different names from your deck into your hand.',
        ),
        (
            "For this turn, monsters' size on your left and right are reduced by 1.",
            "For this turn, reduce the size of all monsters on your left and right by 1.",
        ),
        (
            "Call up to one 《Oak》, and up to one 《Ash》, and up to one 《Elm》 from your hand to separate areas.",
            "Call up to one 《Oak》, up to one 《Ash》 and up to one 《Elm》 from your hand to separate areas.",
        ),
    ],
)
def test_other_ways_to_say_the_same(later, plain):
    assert rules(later, "Spell") == rules(plain, "Spell")


@pytest.mark.parametrize(
    "text",
    [
        '[Act] Call or [Ride] a "Moss King" from your hand. Then, put this card into its soul.',
        "When this card in the soul of an item attacks a monster, it attacks all your opponent's monsters instead.",
    ],
)
def test_what_would_fall_on_the_wrong_card_is_refused(text):
    assert read(text).unread


def test_a_card_goes_on_top_of_the_card_whose_souls_paid_for_it():
    base = monster(name="Beetle", level=3)
    cost = '[Call Cost] [Drop two souls from a "Beetle" on your field. Then, put it on top of that card.]'
    winged = monster("9000/3/9000", cost, level=3)
    fight = scene(side(left=placed(base, 2), hand=winged))
    assert not fight.can("call", winged, "right")
    fight.call(winged, "left")
    assert (fight.you.field, len(fight.you.drop)) == ({"left": winged.name}, 2)
    assert [soul.printed.name for soul in fight.you.at("left").soul] == ["Beetle"]
    assert not scene(side(left=placed(base, 1), hand=winged)).can("call", winged, "left")
