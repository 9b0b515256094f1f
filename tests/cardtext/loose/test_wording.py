"""Loose text reads as its official twin does, or is refused."""

import csv
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from fcbtool.cards.card import Card
from fcbtool.cardtext.loose import official_text
from fcbtool.cardtext.loose.wording import wordings
from fcbtool.cardtext.reading import read_as_printed, read_card
from tests import real
from tests.cardtext.support import read
from tests.scenes import FILLER, monster, scene, side, spell


def twins():
    for line in (Path(__file__).parent / "twins.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            type, _, texts = line.replace("\\n", "\n").partition(": ")
            loose, _, official = texts.partition(" == ")
            yield Card("Moss Wyrm", type, attributes=("Merfolk",) * (type == "Monster"), text=loose), official


def outcome(card, official):
    loose = read_card(card)
    if loose.unread:
        return "missed" if official else "refused"
    twin = read_as_printed(replace(card, text=official))
    return "alike" if official and not twin.unread and loose.rules == twin.rules else "misread"


def test_every_invented_text_reads_as_its_twin_or_is_refused():
    wrong = [card.text for card, official in twins() if outcome(card, official) not in ("alike", "refused")]
    assert wrong == []


def test_the_shared_texts(shared):
    with (shared / "cards" / "loose-wording.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    made = [
        Card(row["name"], row["type"], (row["world"],), tuple(row["attributes"].split(" / ")), text=row["text"])
        for row in rows
    ]
    counts = Counter(outcome(card, row["means"]) for card, row in zip(made, rows, strict=True))
    meant = sum(bool(row["means"]) for row in rows)
    assert counts["alike"] >= 0.75 * meant and counts["misread"] <= 1 and counts["refused"] == len(rows) - meant


def test_the_text_stays_and_the_official_wording_is_told():
    card = read("Move. On call: draw 1\n[Penetrate]")
    assert card.text == "Move. On call: draw 1\n[Penetrate]"
    assert [(ability.text, ability.official) for ability in card.abilities] == [
        ("Move.", "[Move]"),
        ("On call: draw 1", "When this card enters the field, draw a card."),
        ("[Penetrate]", None),
    ]
    assert read_as_printed(replace(card, text=official_text(card))).rules == card.rules


def test_official_wording_is_left_alone():
    card = read("When this card attacks,  draw a card. ■ [Move]")
    assert not any(ability.official for ability in card.abilities) and official_text(card) == card.text


@pytest.mark.parametrize("source", ["official", "community"])
def test_the_public_lists_are_read_as_printed(source):
    card = Card("Moss Wyrm", "Monster", text="On death: heal 1", source=source)
    assert read_card(card).unread and not read_card(replace(card, source="mine")).unread


@pytest.mark.parametrize(
    ("name", "text", "official"),
    [
        ("Captain Marlin, Brine", "When Brine dies, heal 1.", "When this card is destroyed, you gain 1 life."),
        ("ปลากัด", "When ปลากัด dies, heal 1.", "When this card is destroyed, you gain 1 life."),
        ("Heal", "On death: Heal 1", "When this card is destroyed, you gain 1 life."),
        ("Dr. Eel (Mk. 2)", "When Dr. Eel (Mk. 2) dies, heal 1.", "When this card is destroyed, you gain 1 life."),
        (
            "Reef Scout",
            "When another Reef Scout dies, heal 1.",
            'When another "Reef Scout" is destroyed, you gain 1 life.',
        ),
    ],
)
def test_a_card_may_call_itself_by_name(name, text, official):
    assert [ability.official for ability in read(text, name=name).abilities] == [official]


def test_a_quoted_name_is_never_reworded():
    (ability,) = read('On call: tutor a card with "Target Unit" in its name').abilities
    assert '"Target Unit" in its card name' in ability.official


def test_a_sentence_that_fails_takes_its_ability_but_not_the_keywords_before():
    card = read("Penetrate. On call: draw 1. Then sing a song.")
    assert [(ability.text, ability.problem is None) for ability in card.abilities] == [
        ("Penetrate.", True),
        ("On call: draw 1. Then sing a song.", False),
    ]
    assert card.unread[0].text[card.unread[0].stopped_at :] == "sing a song."


@pytest.mark.parametrize("text", ["Activate only while it rains.", "This spell costs 2 pearls.", "Req: full moon"])
def test_an_unread_restriction_keeps_the_card_out_of_play(text):
    assert read(text, "Spell").unread[0].blocks_play


def test_a_price_before_a_semicolon_must_be_paid():
    looter = monster("1000/1/1000", "When this card attacks: You can discard 1 card; draw 1 card.")
    for hand in ([], [FILLER]):
        fight = scene(side(left=looter, hand=hand))
        fight.attack("left", target="fighter")
        if hand:
            fight.yes()
        assert (len(fight.you.hand), len(fight.you.drop)) == (len(hand), len(hand))


def test_a_bonus_for_your_other_cards_reaches_no_further():
    lord = monster("1000/1/1000", "Your other creatures get +1000/+2000.")
    fight = scene(side(left=lord, right=monster("3000/1/3000")), side(left=monster("3000/1/3000")))
    assert (fight.at("right").power, fight.at("right").defense, fight.at("left").power) == (4000, 5000, 1000)
    assert fight.opponent.at("left").power == 3000


def test_a_loose_limit_holds_for_all_copies():
    heal = spell("Heal 2. 1/turn")
    fight = scene(side(hand=[heal, heal]))
    fight.cast(heal)
    assert fight.you.life == 12 and not fight.can("cast", heal)


@pytest.mark.parametrize(
    "text", ["", ".", ":", "()", "[", '"', "¶ @limit", "\ue000", "a " * 290, "1/turn 1/turn", "・"]
)
def test_scraps_are_refused_or_empty(text):
    assert read(text).rules == []


def test_the_manuals_examples_read_as_it_says():
    manual = (Path(__file__).parents[3] / "docs" / "designing.md").read_text("utf-8")
    rows = re.findall(r"^\| [^|`]+ \| `(.+)` \| (.+) \|$", manual, re.MULTILINE)
    assert len(rows) == 6 and [official_text(read(loose)) for loose, _ in rows] == [official for _, official in rows]


def test_official_text_keeps_its_meaning_through_the_tables(shared):
    """They are used on whole paragraphs, so they also meet the official wording that designers mix with their own."""
    plain = [card for card in map(real.read, real.printed_cards()[::40]) if card.text and card.support == "full"]
    counts = Counter()
    for card in plain:
        texts = [one.official for ability in card.abilities for one in wordings(ability.text, card)]
        again = read_as_printed(replace(card, text="\n".join(texts)))
        counts["refused" if again.unread else again.rules == card.rules] += 1
    assert counts[True] > 0.85 * len(plain) and counts[False] <= 1
