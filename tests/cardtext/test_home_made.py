"""Designers' looser words: each means what a standard wording does, or is refused rather than half read."""

import pytest

from tests.cardtext.support import read, rules
from tests.scenes import FILLER, monster, placed, scene, side, spell

ATTACKS = "When this card attacks, "


@pytest.mark.parametrize(
    ("loose", "standard"),
    [
        ("when destroyed, draw 2 cards", "When this card is destroyed, draw two cards."),
        ("When called or attacking, gain 1 life", "When this card enters the field or attacks, you gain 1 life."),
        ("Draw a card when this card attacks.", ATTACKS + "draw a card."),
        ("[Auto] " + ATTACKS + "mill 2.", ATTACKS + "put the top two cards of your deck into your drop zone."),
        (ATTACKS + "deal 1 damage.", ATTACKS + "deal 1 damage to your opponent."),
        (
            ATTACKS + "your opponent loses 1 gauge.",
            ATTACKS + "put a card from your opponent's gauge into their drop zone.",
        ),
        (ATTACKS + "draw a card (once per turn).", ATTACKS + "draw a card. This ability only activates once per turn."),
        (
            "When another of your monsters is destroyed by battle, draw a card.",
            "When another monster on your field is destroyed by an attack, draw a card.",
        ),
        (
            "At the end of your turn, destroy this card unless you pay 1 gauge.",
            "At the end of your turn, you may pay 1 gauge. If you do not, destroy this card.",
        ),
        (
            ATTACKS + "draw a card unless your opponent discards a card.",
            ATTACKS + "your opponent may discard a card. If they do not, draw a card.",
        ),
        (
            "[Act] [Once per turn] Sacrifice this card: gain 1 life.",
            "[Act] Put this card into your drop zone. If you do, you gain 1 life. Use only once per turn.",
        ),
        ("[Act] Discard a card. Gain 1 life.", "[Act] You may discard a card. If you do, you gain 1 life."),
        ("This card gets +1,500 power and +2k DEF.", "This card gets power+1500 and defense+2000."),
        ("This card can't be destroyed except by attacks.", "This card cannot be destroyed by card effects."),
        ("This card can only attack monsters.", "This card cannot attack your opponent."),
        ("This card gets +1 ATK while attacking.", "This card gets critical+1 when it is attacking."),
        ("You take 1 less damage from attacks.", "Damage you would take by attacks is reduced by 1."),
        ("You can't call this card unless you control an item.", "You may only call this card if you have an item."),
        ("If you have 1 card in hand, this card gets Move.", "If your hand is exactly 1, this card gets [Move]."),
        (
            ATTACKS + "draw a card. At the start of your turn, gain 1 life.",
            ATTACKS + "draw a card.\nAt the start of your turn, gain 1 life.",
        ),
    ],
)
def test_a_monsters_loose_words(loose, standard):
    assert rules(loose) == rules(standard)


@pytest.mark.parametrize(
    ("loose", "standard"),
    [
        ("Cast Cost: Pay 1 gauge. Draw 2 cards.", "[Cast Cost] [Pay 1 gauge]\nDraw two cards."),
        ("Cast Cost: Pay 1 gauge. Discard a card.\nDraw 2.", "[Cast Cost] [Pay 1 gauge & Discard a card]\nDraw 2."),
        ("Cast only if you have no gauge. Draw 2.", "You may only cast this card if you have no gauge. Draw 2."),
        (
            "Destroy up to one level 1 and one level 2 monster.",
            "Destroy up to one level 1 and up to one level 2 monster.",
        ),
        ("Choose one: Draw 2 cards; or gain 3 life.", "Draw two cards or gain 3 life."),
        (
            "Discard any number of cards, then draw that many cards.",
            "Discard any number of cards, and draw cards equal to the number of cards discarded.",
        ),
        (
            "Shuffle 3 cards from your drop zone into your deck.",
            "Put three cards from your drop zone on the bottom of your deck, and shuffle your deck.",
        ),
        (
            "[Counter] Prevent all damage you would take this turn.",
            "[Counter] For this turn, damage you would take is reduced to 0.",
        ),
    ],
)
def test_a_spells_loose_words(loose, standard):
    assert rules(loose, "Spell") == rules(standard, "Spell")


@pytest.mark.parametrize(
    ("type", "text", "reason"),
    [
        ("Monster", '"Once per turn" ' + ATTACKS + "draw a card.", "reads like a rule"),
        ("Monster", '[Act] "Pay 2 gauge" Draw a card.', "reads like a rule"),
        ("Monster", "Dragon Only: This card gets [Move].", "reads like a rule"),
        ("Monster", "If you would take damage, gain 1 life instead.", "instead"),
        ("Monster", ATTACKS + "gain 2 life instead.", "instead"),
        ("Monster", "If this card would leave the field, return it to your hand instead.", "instead"),
        ("Monster", "If you have 5 life or less, this card gets ATK+1. It also gets [Move].", "governs"),
        ("Monster", "When your opponent casts a spell, nullify it.", "too late"),
        ("Monster", "When you cast a spell, return it to your hand.", "is gone"),
        ("Monster", "When one or more of your monsters attack, gain 1 life.", "for each card"),
        ("Monster", "When all your monsters are destroyed, draw a card.", "one card at a time"),
        ("Monster", ATTACKS + "draw a card. At the end of your turn, gain 1 life.", "once or every turn"),
        ("Monster", ATTACKS + "discard a card. If they do, draw a card.", "follows from"),
        ("Monster", "When this card attacks a monster, destroy another monster.", '"other" than'),
        ("Monster", "When this card destroys a monster, draw a card for each monster destroyed.", "at one time"),
        ("Spell", "For this turn, a monster gets power+1000 for this battle.", "two times"),
        ("Spell", "Nullify the attack.", "without [Counter]"),
        ("Spell", "You may only cast this card during your opponent's turn. Gain 2 life.", "without [Counter]"),
        ("Spell", "Cast Cost: Pay 1 gauge, draw 2 cards.", "no cost"),
        ("Spell", "Draw a card. At the end of each turn, gain 1 life.", "without [Set]"),
        ("Spell", "Destroy two monsters or an item.", "how many"),
        ("Spell", "Destroy a monster on each player's field.", "one from each"),
        ("Spell", "Your opponent puts a card from the hand into the drop zone.", "whose cards"),
    ],
)
def test_a_near_miss_is_refused(type, text, reason):
    (ability,) = read(text, type).unread
    assert reason in ability.problem


def test_an_act_that_begins_by_resting_cannot_be_used_at_rest():
    seer = monster("1000/1/1000", "[Act] Rest this card and draw a card.")
    fight = scene(side(left=seer))
    fight.act(seer)
    assert fight.you.hand == [FILLER.name] and not fight.can("act", seer)


def test_a_trigger_on_a_call_reaches_the_monster():
    guest, warden = monster(), monster("1000/1/1000", "When your opponent calls a monster, rest it.")
    fight = scene(side(hand=guest), side(left=warden))
    fight.call(guest)
    assert fight.at("left").rested


@pytest.mark.parametrize(
    ("instead", "life", "hand", "stays"), [("lose 2 life", 8, 0, True), ("return it to your hand", 10, 1, False)]
)
def test_instead_replaces_a_destruction(instead, life, hand, stays):
    ghost = monster("1000/1/1000", f"If this card would be destroyed, {instead} instead.")
    fight = scene(side(left=monster("1000/2/1000", "[Penetrate]")), side(center=ghost))
    fight.attack("left", target="center")
    you = fight.opponent
    assert (you.life, len(you.hand), "center" in you.field, you.drop) == (life, hand, stays, [])


@pytest.mark.parametrize(("pays", "life", "gauge"), [(True, 10, 0), (False, 7, 2)])
def test_the_opponent_chooses_whether_to_pay(pays, life, gauge):
    threat = spell("Deal 3 damage unless your opponent pays 2 gauge.")
    fight = scene(side(hand=threat, gauge=2), side(gauge=2))
    fight.cast(threat)
    fight.opponent.yes() if pays else fight.opponent.no()
    assert (fight.opponent.life, fight.opponent.gauge, fight.you.gauge) == (life, gauge, 2)


@pytest.mark.parametrize(("area", "cards"), [("center", 1), ("left", 0)])
def test_a_destroyed_card_knows_where_it_was(area, cards):
    moth = monster("1000/1/1000", "When this card is destroyed, if this card is in the center, draw a card.")
    fight = scene(side(left=monster()), side(**{area: moth}))
    fight.attack("left", target=area)
    assert len(fight.opponent.hand) == cards


def test_otherwise_in_a_standing_ability():
    wall = monster("1000/1/1000", "If this card is in the center, it gets +2000 DEF. Otherwise, it gets +1 ATK.")
    fight = scene(side(left=wall, center=wall))
    assert (fight.stats("left"), fight.stats("center")) == ("1000/2/1000", "1000/1/3000")


def test_the_same_card_can_be_destroyed_again():
    flurry = spell(
        "Destroy cards on your opponent's field equal to the number of cards in your drop zone. "
        "(You can destroy the same card multiple times.)"
    )
    fight = scene(side(hand=flurry, drop=2), side(left=placed(monster("1000/1/1000", "[Soulguard]"), soul=1)))
    fight.cast(flurry)
    fight.opponent.guard()
    assert fight.opponent.field == {}


def test_a_ban_on_using_cards_bans_calls():
    guest, jailer = monster(), monster("1000/1/1000", "Your opponent cannot use or cast a card from their hand.")
    assert scene(side(hand=guest)).can("call", guest)
    assert not scene(side(hand=guest), side(left=jailer)).can("call", guest)


def test_once_in_each_of_two_phases_is_never_in_a_third():
    limit = "This ability only activates once during the attack phase and once during the final phase."
    leech = monster("1000/1/1000", f"When your opponent is dealt damage, you gain 1 life. {limit}")
    dart = spell("Deal 1 damage to your opponent.")
    fight = scene(side(hand=dart, left=leech))
    fight.cast(dart)
    assert fight.you.life == 10
    fight.attack("left")
    assert fight.you.life == 11


def test_the_start_of_your_next_turn_comes_once():
    seed = spell("At the start of your next turn, gain 2 life.")
    fight = scene(side(hand=seed))
    fight.cast(seed)
    lives = []
    for _ in range(4):
        fight.next_turn()
        lives.append(fight.you.life)
    assert lives == [10, 12, 12, 12]


@pytest.mark.parametrize(("returned", "life"), [(2, 10), (3, 11)])
def test_cards_put_into_the_gauge_were_not_returned(returned, life):
    rite = spell(
        "Return all cards from your drop zone to your deck. Put the top four cards of your deck into your gauge. "
        "If you returned three or more, you gain 1 life."
    )
    fight = scene(side(hand=rite, drop=returned))
    fight.cast(rite)
    assert fight.you.life == life
