"""Printed text against the tree that it must give, worked out by hand from the rules."""

import pytest

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from tests.cardtext.support import effect, read, rules

ONE, TWO = t.Fixed(1), t.Fixed(2)
MONSTER, SPELL, DRAKE = trait("type", "monster"), trait("type", "spell"), trait("attribute", "Drake")
YOURS, THEIRS = t.Zone("field", "you"), t.Zone("field", "opponent")
HAND, DROP = t.Zone("hand", "you"), t.Zone("drop", "you")
DRAW, HEAL = t.Draw("you", ONE), t.Life("you", "gain", ONE)
PAY = t.Pay("gauge", ONE)
LOW = t.Compare(t.LifeOf("you"), "<=", t.Fixed(5))


def some(cards):
    return t.Compare(t.Count(cards), ">=", ONE)


def level(comparison, value):
    return t.StatIs("level", comparison, t.Fixed(value))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You take 2 damage.", t.Damage("you", TWO)),
        ("You lose 2 life.", t.Life("you", "lose", TWO)),
        ("Your life becomes 2.", t.Life("you", "set", TWO)),
        ("Destroy a monster.", t.Destroy(t.Pick(t.Only(t.Zone("field", "each"), MONSTER)))),
        ("Destroy your opponent's monster on the field.", t.Destroy(t.Pick(t.Only(THEIRS, MONSTER)))),
        ("Destroy all monsters on your field.", t.Destroy(t.Only(YOURS, MONSTER))),
        ("Discard up to two cards.", t.Put(t.Pick(HAND, t.Fixed(0), TWO), "drop")),
        ("Your opponent drops a hand card.", t.Put(t.Pick(t.Zone("hand", "opponent"), chooser="opponent"), "drop")),
        ("Return a monster on the field to your hand.", t.Put(t.Pick(t.Only(YOURS, MONSTER)), "hand")),
        (
            "Destroy a size 1 or less monster or item on your field.",
            t.Destroy(t.Pick(t.Only(YOURS, t.AnyOf((t.AllOf((MONSTER, level("<=", 1))), trait("type", "item")))))),
        ),
        ("You may pay 1 gauge. If you do, draw a card.", t.Attempt(PAY, True, DRAW)),
        ("You may pay 1 gauge. If you do not, draw a card.", t.Attempt(PAY, True, None, DRAW)),
        (
            "Draw a card, and discard a card. If you do, gain 1 life.",
            t.Steps((DRAW, t.Attempt(t.Put(t.Pick(HAND), "drop"), False, HEAL))),
        ),
        ("Pay 1 gauge, and draw a card.", t.Attempt(PAY, False, DRAW)),
        ("Pay 1 gauge. Draw a card.", t.Attempt(PAY, False, DRAW)),
        ("You may pay 1 gauge & pay 1 gauge to draw a card.", t.Attempt(t.Steps((PAY, PAY)), True, DRAW)),
        ("If you have 5 life or less, draw a card. You gain 1 life.", t.Steps((t.If(LOW, DRAW), HEAL))),
        ("If you have 5 life or less, draw a card. Then, you gain 1 life.", t.If(LOW, t.Steps((DRAW, HEAL)))),
        ("Draw a card. If you have 5 life or less, draw two cards instead.", t.If(LOW, t.Draw("you", TWO), DRAW)),
        ("If your life is 5 or less, draw a card. Otherwise, gain 1 life.", t.If(LOW, DRAW, HEAL)),
        (
            "Discard any number of cards. If you do, draw a card.",
            t.Attempt(t.Put(t.Pick(HAND, ONE, t.Fixed(t.ANY_NUMBER)), "drop"), True, DRAW),
        ),
        (
            "The next time damage would be dealt to you this turn, it is reduced by 2.",
            t.Later(t.Event("would_be_damaged", who="you"), t.ReduceDamage(TWO)),
        ),
        (
            "For this turn, if you have 5 life or less, you cannot be dealt damage.",
            t.Apply(t.Forbid("you", "be_damaged"), "turn", LOW),
        ),
    ],
)
def test_effects(text, expected):
    assert effect(text) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("if you are being attacked", t.InBattle("you_attacked")),
        ("during an attack", t.InBattle("attack")),
        ("during your opponent's final phase", t.During("opponent", ("final",))),
        ("if you have a 《Drake》 on the field", some(t.Only(YOURS, DRAKE))),
        ("if there is a 《Drake》 on the field", some(t.Only(t.Zone("field", "each"), DRAKE))),
        ("if you have a buddy monster with 《Drake》", some(t.Only(t.Zone("buddy", "you"), DRAKE))),
        (
            "if you have 《Drake》 on your left and right",
            t.And((some(t.Only(t.Zone("left", "you"), DRAKE)), some(t.Only(t.Zone("right", "you"), DRAKE)))),
        ),
        (
            "if there are two or more cards in the soul of a monster on your field",
            some(t.Only(YOURS, t.AllOf((MONSTER, t.StatIs("soul", ">=", TWO))))),
        ),
    ],
)
def test_conditions(words, expected):
    assert rules(f"You may only cast this card {words}.", "Spell") == [t.Requirement(expected)]


def test_a_pronoun_means_the_card_that_it_agrees_with():
    chosen = t.Choose(t.Named(0, t.Pick(t.Only(THEIRS, MONSTER), target=True)))
    assert effect("Choose a monster on your opponent's field, discard a card, and destroy that card.") == t.Steps(
        (chosen, t.Put(t.Pick(HAND), "drop"), t.Destroy(t.Recall(0)))
    )


def test_a_called_card_is_that_monster_rather_than_one_in_the_condition():
    _, cast = rules(
        "You may only cast this card during an attack by your opponent's monster.\n"
        "Call a 《Drake》 from your hand. Then, change the target of the attack to that monster.",
        "Spell",
    )
    called = t.Play("call", t.Named(0, t.Pick(t.Only(HAND, DRAKE))))
    assert cast.effect == t.Steps((called, t.Redirect(t.Recall(0))))


def test_the_monster_is_the_one_called_a_monster_rather_than_the_host():
    text = "If your opponent's monster is attacking, and this card is in the soul of a card, you may cast it."
    attackers = t.Only(THEIRS, t.AllOf((MONSTER, t.State("attacking"))))
    assert rules(text + "\n[Counter] Rest the monster.", "Spell")[-1].effect == t.Rest(t.Pick(attackers))


def test_from_a_soul_other_cards_are_other_than_the_host():
    (rule,) = rules("If this card is in the soul of a monster, all other cards on your field get [Move].")
    assert rule.modifier.cards == t.Only(YOURS, t.Unlike(t.Related("among", t.Ref("host"))))


def test_it_skips_cards_that_were_named_only_under_an_if():
    *_, last = effect(
        "Reveal the top card of your deck. If it is a spell, destroy an item. If it is not a spell, draw a card."
    ).parts
    assert last == t.If(some(t.Only(t.Recall(0), t.Unlike(SPELL))), DRAW)


def test_the_rest_is_what_a_pick_left():
    assert effect(
        "Look at the top two cards of your deck. Put one into your hand and the rest into your gauge."
    ) == t.Steps(
        (
            t.Look(t.Named(0, t.Top("you", TWO))),
            t.Put(t.Pick(t.Recall(0)), "hand"),
            t.Put(t.Recall(0, "rest"), "gauge"),
        )
    )


def test_a_cost_and_its_effect_share_their_names():
    cost, cast = rules("[Cast Cost] Discard a card.\nIf the discarded card is a spell, draw a card.", "Spell")
    assert cost == t.Cost(t.Put(t.Named(0, t.Pick(HAND)), "drop"))
    assert cast.effect == t.If(some(t.Only(t.Recall(0, "affected"), SPELL)), DRAW)


def test_a_later_trigger_names_the_first_events_card():
    (rule,) = rules("When a monster enters your field, this turn, when that monster attacks, draw a card.")
    later = t.Later(t.Event("attack", t.Recall(0)), DRAW, once=False)
    assert rule.effect == t.Steps((t.Choose(t.Named(0, t.Ref("event"))), later))


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("[Act] Rest this card. If you do, draw a card.", ("field",)),
        ("[Act] Discard this card. If you do, draw a card.", ("hand",)),
        ("[Act] Put this card from your hand or field into your gauge.", ("hand", "field")),
        ("At the start of your turn, if this card is in your drop zone, draw a card.", ("drop",)),
        ("If this card is in the soul of a monster, that monster gets [Move].", ("soul",)),
        ("When the monster with this card in its soul attacks, draw a card.", ("soul",)),
        ("When this card is destroyed, call this card from your drop zone.", ("field",)),
    ],
)
def test_an_ability_works_where_its_words_put_the_card(text, zones):
    assert [rule.zones for rule in rules(text)] == [zones]


def test_an_act_has_its_condition_cost_and_limit():
    text = '[Counter] [Act] "Spark" If you have 5 life or less, pay 1 gauge. If you do, draw a card. '
    assert rules(text + "You may only use this ability once per turn.") == [
        t.Act(DRAW, PAY, True, LOW, limit=t.Limit())
    ]
    assert rules(text + 'You may only use "Spark" twice per game.')[0].limit == t.Limit(2, "game", "Spark")


def test_a_limit_that_misquotes_the_name_is_on_this_card():
    limit, _ = rules('Draw a card. You may only cast "Moss-Wyrn!" once per turn.', "Spell")
    assert limit == t.Requirement(limit=t.Limit(name="Moss Wyrm"))


def test_a_cost_that_opens_with_a_moment_is_a_restriction_too():
    assert rules("[Call Cost] [When your life would become 0, pay 1 gauge]") == [
        t.Requirement(moments=(t.Event("would_lose", who="you"),)),
        t.Cost(PAY),
    ]


def test_options_are_modes_and_only_the_marked_one_is_a_counter():
    assert rules("Choose and use one of the following two.\n・Draw a card.\n・[Counter] You gain 1 life.", "Spell") == [
        t.OnCast(DRAW, mode=True),
        t.OnCast(HEAL, counter=True, mode=True),
    ]


def test_asides_become_rules_with_their_conditions():
    text = "Deal 2 damage to your opponent. If you have 5 life or less, this card cannot be nullified."
    assert rules(text + "\nThe damage cannot be reduced.", "Impact") == [
        t.OnCast(t.Damage("opponent", TWO, unreducible=True)),
        t.CannotBeNullified(LOW),
    ]


def test_several_abilities_on_a_line_each_keep_their_text():
    card = read("[Move] [Lifelink 2] (When this card leaves the field, you take damage equal to the lifelink amount.)")
    assert [ability.text[:12] for ability in card.abilities] == ["[Move]", "[Lifelink 2]"]
    assert card.rules == [t.Keyword("move"), t.Keyword("lifelink", 2)]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("■ call cost: 2 gauge ■ counter attack", "[Call Cost] [Pay 2 gauge]\n[Counterattack]"),
        ("【Counster】【ＡＣＴ】Draw a card！", "[Counter] [Act] Draw a card."),
        ("when this attacks you gain 1 life", "When this card attacks, you gain 1 life."),
        ("When Moss Wyrm attacks, draw 1", "When this card attacks, draw a card."),
        ("When you call this card, draw a card", "When you call this card, draw one card!!"),
        ("this card gets +1,000 DEF and ATK +1", "This card gets defense+1000 and critical+1!"),
        ("All other Wyrm Riders get [Move]", "All other 《Wyrm Riders》 on the field get [Move]."),
        ("Your Quartet Five monsters get [Move]", "All 《Quartet Five》 monsters on your field get [Move]."),
        ("Your «72 Pillars» get [Move]", "Your 72 Pillars get [Move]."),
        ("When This Card Attacks, Destroy A Monter", "When this card attacks, destroy a monster."),
    ],
)
def test_text_as_people_type_it_reads_as_printed_text_does(typed, printed):
    assert rules(typed) == rules(printed)


@pytest.mark.parametrize(
    ("type", "text", "reason"),
    [
        ("Spell", "Choose a monster, and choose a monster on your field. Destroy that monster.", "which of two"),
        ("Spell", "Destroy it.", "which card"),
        ("Spell", "Put the top card of your opponent's deck into your gauge.", "owner's zones"),
        ("Spell", "A monster on your field gets power+1000.", "without [Set]"),
        ("Spell", "Draw a card, and this card gets power+1000.", "how long"),
        ("Spell", "Choose a monster.", "nothing is done"),
        ("Spell", "That damage is reduced by 1.", "no damage is about"),
        ("Spell", "Destroy a monster in your drop zone.", "only on cards on the field"),
        ("Spell", "Call a monster from your opponent's drop zone.", "your own cards"),
        ("Spell", "Use one of the following three.\n・Draw a card.\n・Gain 1 life.", "not those announced"),
        ("Spell", "Discard a card. If you do, draw a card. You gain 1 life.", "governs this sentence"),
        ("Spell", "If you have a Drake and you have 1 life or you have no gauge, draw a card.", "are mixed"),
        ("Spell", "[Move]", "cannot have this keyword"),
        ("Monster", "Draw a card.", "when this happens"),
        ("Monster", "A monster on your field gets [Move].", "only an effect can choose"),
        ("Monster", "All monsters on your field get [Transform].", "cannot be given"),
        ("Monster", "When this card is destroyed, it remains on the field.", "about to leave"),
        ("Monster", "When this card and a Drake attack, draw a card.", "one card at a time"),
        ("Monster", "When this card attacks, put this card on top of a monster.", "only a [Call Cost]"),
        ("Monster", "You may use <Ember World> cards.", "on a monster"),
        ("Flag", "[Call Cost] Pay 1 gauge.", "on a flag"),
    ],
)
def test_known_words_that_the_tree_cannot_hold_are_not_understood(type, text, reason):
    (ability,) = read(text, type).abilities
    assert reason in ability.problem and not ability.rules


def test_the_message_gives_the_word():
    (ability,) = read("When this card attacks, you gain 2 pearls.").abilities
    assert ability.text[ability.stopped_at :] == "pearls."
    assert ability.problem == 'reading stopped at "pearls"'


def test_a_reminder_without_its_keyword_is_a_rule_and_is_not_skipped():
    assert read("[Lifelink Lose] (When this card leaves the field, you lose the game.)").support == "full"
    assert read("[Move] (When this card leaves the field, you lose the game.)").support == "partial"


def test_an_if_at_the_end_of_a_sentence_governs_only_that_sentence():
    expected = t.Steps((t.If(LOW, DRAW), HEAL))
    for opening in ("[Act]", "When this card attacks,"):
        (rule,) = rules(f"{opening} draw a card if you have 5 life or less. You gain 1 life.")
        assert (rule.condition, rule.effect) == (None, expected)


def test_a_moment_joined_to_an_event_is_a_second_trigger():
    (rule,) = rules("When this card attacks and at the end of your turn, draw a card.")
    assert rule == t.Triggered((t.Event("attack", t.THIS), t.Event("end_phase", who="you")), DRAW)


def test_a_bracketed_keyword_survives_its_unread_neighbour_but_a_sentence_does_not():
    assert read("[Move] [Flying]").rules == [t.Keyword("move")]
    assert read("When this card attacks, draw a card. When you do so, sing.").rules == []


@pytest.mark.parametrize(
    ("type", "text", "blocks"),
    [
        ("Monster", "[Call Cost] Sing a song.", True),
        ("Monster", "Penetrate [Call Cost] [Sing a song]", True),
        ("Monster", "You may only call this card on Tuesdays.", True),
        ("Monster", "This card cannot be called on Tuesdays.", True),
        ("Spell", "Cast this only on Tuesdays.", True),
        ("Spell", "Draw a card.\n…", True),
        ("Monster", "…", True),
        ("Monster", "When this card attacks, draw a card…", False),
        (
            "Monster",
            "[Act] Call a singer by paying its [Call Cost]. You may only use this ability once per turn.",
            False,
        ),
    ],
)
def test_unread_text_blocks_play_if_it_may_be_a_cost_or_restriction(type, text, blocks):
    assert [ability.blocks_play for ability in read(text, type).unread] == [blocks]


@pytest.mark.parametrize(
    "text",
    [
        "Draw a card. " * 400,
        "Draw a card, " * 380,
        "Destroy a card" + " in the soul of a card" * 70 + ".",
        "Destroy a card" + " in battle with a card" * 70 + " x",
        "If you have 1 life, " * 60 + "draw a card.",
        "Discard a card. If you do, " * 45 + "draw a card.",
        "Destroy " + "a monster or " * 130,
        "Declare monster or spell, " * 60 + "draw a card.",
        "This turn, when you draw cards or gain life, " * 30 + "draw a card.",
        "Destroy " + "a monster and item in the soul of " * 40 + "a card.",
        "(" * 2500 + ")" * 2500,
        '"' * 5000,
        "[" * 2400 + "Move" + "]" * 2400,
        "Draw " + "9" * 4000 + " cards.",
        "\x00\ud800\u202e",
    ],
    ids=range(15),
)
def test_hostile_text_is_refused_without_a_crash(text):
    assert read(text, "Spell").support == "partial"


def test_an_ordered_attack_is_not_spoken_of_before_it_begins():
    order = "Stand a monster on your field. Attack with that card."
    assert not read(order, "Impact").unread
    assert read(f"{order} That attack cannot be nullified.", "Impact").unread
