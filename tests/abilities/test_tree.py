import ast
from importlib import resources
from typing import get_args

import pytest

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE, KeywordName

FAMILIES = {
    t.Amount: t.AnyAmount, t.Cards: t.AnyCards, t.Filter: t.AnyFilter, t.Condition: t.AnyCondition,
    t.Change: t.AnyChange, t.Modifier: t.AnyModifier, t.Effect: t.AnyEffect, t.Rule: t.AnyRule,
}  # fmt: skip


def members(family):
    """The tree's own, without the grammar's placeholders."""
    classes = {value for value in vars(t).values() if isinstance(value, type)}
    return {one for one in classes if issubclass(one, family)} - {t.Node, *FAMILIES}


@pytest.mark.parametrize(("family", "union"), [*FAMILIES.items(), (t.Node, t.AnyNode)])
def test_every_node_is_in_the_union_of_its_family(family, union):
    assert members(family) == set(get_args(union))


def test_every_effect_done_to_cards_is_in_on_cards():
    # Read from the source, since compiling erases the types of fields.
    source = ast.parse(resources.files("fcbtool.abilities").joinpath("tree.py").read_text(encoding="utf-8"))
    classes = [node for node in source.body if isinstance(node, ast.ClassDef)]
    with_cards = {getattr(t, one.name) for one in classes if "cards: Cards" in map(ast.unparse, one.body)}
    done_to_cards = with_cards & members(t.Effect)
    assert done_to_cards == set(get_args(t.OnCards))


def test_the_table_has_every_keyword():
    assert set(KEYWORD_TABLE) == set(get_args(KeywordName))
