from typing import get_args

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import NODE_TYPES
from tests.engine.resolve import test_words_effects, test_words_lasting, test_words_reading
from tests.engine.words import STAGED


def test_every_word_of_the_tree_has_a_scene():
    for module in (test_words_reading, test_words_effects, test_words_lasting):
        for name, test in vars(module).items():
            if name.startswith("test_"):
                test()

    def staged(kind, field):
        return {getattr(node, field) for node in STAGED if isinstance(node, kind)}

    assert set(NODE_TYPES) - {type(node).__name__ for node in STAGED} == set()
    assert set(get_args(t.EventKind)) - staged(t.Event, "kind") == set()
    assert set(get_args(t.MarkName)) - staged(t.Mark, "mark") == set()
    assert set(get_args(t.KeywordName)) - staged(t.Keyword, "name") == set()
