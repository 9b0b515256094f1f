from typing import get_args

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.abilities.walk import NODE_TYPES
from tests.engine.resolve import (
    test_words_effects,
    test_words_lasting,
    test_words_later,
    test_words_rare,
    test_words_reading,
)
from tests.engine.rules import test_rulings_flags, test_rulings_later
from tests.engine.words import STAGED

MODULES = (
    test_words_reading, test_words_effects, test_words_lasting, test_words_later, test_words_rare, test_rulings_flags,
    test_rulings_later,
)  # fmt: skip


def test_every_word_of_the_tree_has_a_scene():
    for module in MODULES:
        for name, test in vars(module).items():
            if name.startswith("test_"):
                test()

    def staged(kind, field):
        return {getattr(node, field) for node in STAGED if isinstance(node, kind)}

    assert set(NODE_TYPES) - {type(node).__name__ for node in STAGED} == set()
    # A label does nothing by itself: the grammar spells out the rules that it stands for.
    played = {name for name, entry in KEYWORD_TABLE.items() if entry.form != "label"}
    assert played - staged(t.Keyword, "name") - staged(t.Grant, "keyword") == set()
    for words, kind, field in (
        (t.EventKind, t.Event, "kind"),
        (t.MarkName, t.Mark, "mark"),
        (t.StateName, t.State, "state"),
        (t.Until, t.Apply, "until"),
        (t.Harm, t.Protect, "against"),
        (t.Action, t.Forbid, "action"),
        (t.Cancellable, t.Cancel, "what"),
        (t.Destination, t.Put, "to"),
    ):
        assert set(get_args(words)) - staged(kind, field) == set()
