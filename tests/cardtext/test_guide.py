"""Everything that the designers' guide offers must read."""

import re
from pathlib import Path

import pytest

from fcbtool.cardtext.explain import explain
from tests.cardtext.support import read, rules

GUIDE = (Path(__file__).parents[2] / "docs" / "card-text.md").read_text("utf-8")


def examples(*fences):
    blocks = re.findall(rf"```({'|'.join(fences)})\n(.*?)```", GUIDE, re.DOTALL)
    return [(fence.title(), text.strip()) for fence, block in blocks for text in block.split("\n\n")]


def phrases(heading):
    table = GUIDE.partition(f"| {heading} | |\n")[2].partition("\n\n")[0]
    return re.findall("`([^`]+)`", table)


def test_the_examples_are_found():
    assert len(examples("monster", "spell", "flag")) > 30 and examples("unread")
    assert len(phrases("After `when`")) > 15 and len(phrases("After `if` or `during`")) > 10


@pytest.mark.parametrize(("type", "text"), examples("monster", "spell", "flag"))
def test_an_example_reads_in_full_and_is_explained(type, text):
    assert rules(text, type)
    assert all(explain(ability) for ability in read(text, type).abilities)


@pytest.mark.parametrize("marked", [text for _, text in examples("unread")])
def test_an_unread_example_stops_at_its_mark(marked):
    (ability,) = read(marked.replace("▶", "")).unread
    assert ability.stopped_at == marked.index("▶")


@pytest.mark.parametrize("phrase", phrases("After `when`"))
def test_an_event_can_trigger(phrase):
    assert rules(f"When {phrase}, draw a card.")[0].events


@pytest.mark.parametrize("phrase", phrases("After `if` or `during`"))
def test_a_condition_can_limit_an_act(phrase):
    assert rules(f"[Act] {'' if phrase.startswith('during') else 'If '}{phrase}, draw a card.")[0].condition
