import dataclasses
import typing

import pytest

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cardtext.explain import explain
from fcbtool.cardtext.meaning.drafts import rewritten
from tests.cardtext.support import read
from tests.cardtext.test_guide import examples


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        ("[Call Cost] [Pay 2 gauge & Pay 1 life]", "Cost: pay 2 gauge, then pay 1 life."),
        ("Your other Drake monsters get +1 critical", "Each of the other 《Drake》 monsters on your field gets ATK+1."),
        (
            "When this attacks, you may pay 1 life. If you do, draw two cards. Once per turn.",
            "When this card attacks: you may pay 1 life; if you do, you draw 2 cards. (Once a turn for each card.)",
        ),
        (
            "[Act] Destroy a monster on your field, and gain life equal to its size.",
            "[Act] Destroy a monster on your field (A). Then you gain life equal to the level of A.",
        ),
    ],
)
def test_plain_words(text, plays):
    assert [explain(ability) for ability in read(text).abilities] == [plays]


def test_unread_text_has_no_explanation():
    assert explain(read("Sing.").abilities[0]) is None


def _other_values(node, field):
    """For a number, a yes or no, or one of a fixed set of words."""
    value = getattr(node, field.name)
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1]
    hint = typing.get_type_hints(type(node))[field.name]
    return [word for word in typing.get_args(hint) if isinstance(word, str) and word != value]


def _says_the_same(node, name, value):
    """Changes to a field that means nothing there, and other ways to say "none"."""
    if isinstance(node, t.Keyword):
        return name == "amount" and node.name != "lifelink"
    if isinstance(node, t.Put):
        return name == "to" and node.host is not None
    if isinstance(node, t.Ref):
        return {node.which, value} == {"event", "other"}
    return isinstance(node, t.Compare) and node.right == t.Fixed(0) and {node.comparison, value} == {"==", "<="}


def test_changing_any_field_changes_the_explanation():
    unnoticed = set()
    for type_, text in examples("monster", "spell", "flag"):
        for ability in read(text, type_).abilities:
            for node in walk(ability.rules):
                for field in dataclasses.fields(node):
                    for value in _other_values(node, field):
                        if _says_the_same(node, field.name, value):
                            continue
                        new = dataclasses.replace(node, **{field.name: value})
                        rules = rewritten(ability.rules, lambda one, old=node, new=new: new if one == old else one)
                        if explain(t.Ability("", rules)) == explain(ability):
                            unnoticed.add((type(node).__name__, field.name))
    assert unnoticed == set()
