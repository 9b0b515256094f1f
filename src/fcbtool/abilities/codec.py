"""Storing ability trees as JSON."""

import json
import sys
from typing import Any

from fcbtool.abilities import tree
from fcbtool.abilities.walk import FIELDS, NODE_TYPES


def encode(abilities: tuple[tree.Ability, ...]) -> str:
    return json.dumps(_tagged(abilities), ensure_ascii=False, separators=(",", ":"))


def decode(stored: str) -> tuple[tree.Ability, ...]:
    abilities: tuple[tree.Ability, ...] = _untagged(json.loads(stored))
    return abilities


def _tagged(value: object) -> object:
    if isinstance(value, tree.Node):
        return {type(value).__name__: [_tagged(getattr(value, name)) for name in FIELDS[type(value)]]}
    if isinstance(value, tuple):
        return [_tagged(part) for part in value]
    return value


def _untagged(value: object) -> Any:
    if isinstance(value, dict):
        name, fields = value.popitem()
        return NODE_TYPES[name](*[_untagged(field) for field in fields])
    if isinstance(value, list):
        return tuple([_untagged(part) for part in value])
    return sys.intern(value) if isinstance(value, str) else value  # so that words compare by identity
