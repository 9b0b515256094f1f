"""Two different trees never have one explanation: neither those of real cards, nor their near misses."""

import dataclasses
import functools
import runpy
import typing
from importlib import resources

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cardtext.explain import explain
from tests.sweeps import Findings


@functools.cache
def _words_of(kind, name):
    """The fixed set of words that a field can hold. It is read from the source, since compiling erases it."""
    return _literals(_source_hints()[kind.__name__][name])


@functools.cache
def _source_hints():
    names = runpy.run_path(str(resources.files("fcbtool.abilities") / "tree.py"))
    return {
        name: kind.__annotations__
        for name, kind in names.items()
        if isinstance(kind, type) and dataclasses.is_dataclass(kind)
    }


def _literals(hint):
    return [hint] if isinstance(hint, str) else [word for part in typing.get_args(hint) for word in _literals(part)]


def _other_values(node, field):
    value = getattr(node, field.name)
    words = _words_of(type(node), field.name)
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1]
    dropped = [field.default] if field.default not in (dataclasses.MISSING, value) else []
    if isinstance(value, tuple):
        shorter = [value[:at] + value[at + 1 :] for at in range(len(value)) if len(value) > 2]
        return dropped + shorter + [(word,) for word in words if (word,) != value]
    return dropped + [word for word in words if word != value]


def _means_nothing(node, name, value):
    """A field that the rest of its node overrules, or a value that the grammar never gives it."""
    if isinstance(node, t.Keyword):
        return name == "amount" and node.name != "lifelink"
    if isinstance(node, t.Is):
        return value == "keyword"  # its value would be no keyword
    if isinstance(node, t.Attempt):
        return name == "chooser" and not node.optional
    if isinstance(node, t.Related):
        return name == "least" and node.relation == "among"  # a card is only one of them
    if isinstance(node, t.Fixed):
        return node.value >= t.INFINITE
    return False


def _replaced(value, old, new):
    if value is old:
        return new
    if isinstance(value, tuple):
        return tuple(_replaced(part, old, new) for part in value)
    if isinstance(value, t.Node):
        return type(value)(*(_replaced(getattr(value, field.name), old, new) for field in dataclasses.fields(value)))
    return value


def near_misses(rules):
    """The rules with one field changed, one filter left out, or one "and" for an "or"."""
    opposites = {t.And: t.Or, t.Or: t.And, t.AllOf: t.AnyOf, t.AnyOf: t.AllOf}
    for node in walk(rules):
        changed = [
            (field.name, dataclasses.replace(node, **{field.name: value}))
            for field in dataclasses.fields(node)
            for value in _other_values(node, field)
            if not _means_nothing(node, field.name, value)
        ]
        if type(node) in opposites:
            changed.append(("joint", opposites[type(node)](node.parts)))
        if isinstance(node, t.Only):
            changed.append(("filter", node.cards))
        for name, new in changed:
            yield f"{type(node).__name__}.{name}", _replaced(rules, node, new)


def check(cards, explain=explain, misses=True):
    found, first_told = Findings(), {}
    for card in cards:
        for ability in card.abilities:
            if not ability.rules:
                continue
            words = explain(t.Ability("", ability.rules))
            known = words in first_told
            name, rules = first_told.setdefault(words, (card.name, ability.rules))
            found.compared += 1
            if rules != ability.rules:
                found.faults.append(f"{card.name} and {name} differ, and both say: {words}")
            for place, other in near_misses(ability.rules) if misses and not known else ():
                found.compared += 1
                if explain(t.Ability("", other)) == words:
                    found.faults.append(f"{card.name}: another {place} also says: {words}")
    return found
