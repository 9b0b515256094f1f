"""Walking ability trees."""

import dataclasses
from typing import Any, Final, get_args

from fcbtool.abilities import tree

NODE_TYPES: Final[dict[str, Any]] = {kind.__name__: kind for kind in get_args(tree.AnyNode)}
FIELDS: Final[dict[object, list[str]]] = {
    kind: [field.name for field in dataclasses.fields(kind)] for kind in NODE_TYPES.values()
}


def walk(root: object) -> list[tree.Node]:
    """Every node in a node or a sequence of them, parents first."""
    found: list[tree.Node] = []
    _collect(root, found)
    return found


def _collect(value: object, found: list[tree.Node]) -> None:
    if isinstance(value, tree.Node):
        found.append(value)
        for name in FIELDS[type(value)]:
            _collect(getattr(value, name), found)
    elif isinstance(value, (tuple, list)):
        for part in value:
            _collect(part, found)


def parts_of(effect: tree.Effect) -> list[tree.Effect]:
    """The effect's steps, flattened."""
    if isinstance(effect, tree.Steps):
        return [step for part in effect.parts for step in parts_of(part)]
    return [effect]
