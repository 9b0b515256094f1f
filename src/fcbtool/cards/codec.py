"""Walking ability trees, and storing them as JSON."""

import dataclasses
import json
from typing import Any, Final

from fcbtool.cards import tree

NODE_TYPES: Final[dict[str, Any]] = {
    name: kind for name, kind in vars(tree).items() if isinstance(kind, type) and dataclasses.is_dataclass(kind)
}
_FIELDS: Final[dict[object, list[str]]] = {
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
        for name in _FIELDS[type(value)]:
            _collect(getattr(value, name), found)
    elif isinstance(value, (tuple, list)):
        for part in value:
            _collect(part, found)


def encode(abilities: tuple[tree.Ability, ...]) -> str:
    return json.dumps(_tagged(abilities), ensure_ascii=False, separators=(",", ":"))


def decode(stored: str) -> tuple[tree.Ability, ...]:
    abilities: tuple[tree.Ability, ...] = _untagged(json.loads(stored))
    return abilities


def _tagged(value: object) -> object:
    if isinstance(value, tree.Node):
        return {type(value).__name__: [_tagged(getattr(value, name)) for name in _FIELDS[type(value)]]}
    if isinstance(value, tuple):
        return [_tagged(part) for part in value]
    return value


def _untagged(value: object) -> Any:
    if isinstance(value, dict):
        name, fields = value.popitem()
        return NODE_TYPES[name](*[_untagged(field) for field in fields])
    if isinstance(value, list):
        return tuple([_untagged(part) for part in value])
    return value
