"""One name for each world and attribute, however a public list spells them."""

import functools
import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from importlib import resources
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from fcbtool.cards.names import attribute_key, name_key, world_key
from fcbtool.catalog.marks import plain


@functools.cache
def spellings() -> dict[str, Any]:
    return tomllib.loads(resources.files("fcbtool.db").joinpath("spellings.toml").read_text("utf-8"))


@functools.cache
def _worlds() -> dict[str, str]:
    known = {world_key(world): world for world in spellings()["worlds"]}
    return known | {world_key(wrong): right for wrong, right in spellings()["world-slips"].items()}


@functools.cache
def attribute_slips() -> dict[str, str]:
    """By key."""
    return {attribute_key(wrong): right for wrong, right in spellings()["attribute-slips"].items()}


@functools.lru_cache(maxsize=1024)
def known_world(written: str) -> str | None:
    key = world_key(re.sub(r"(?i) W(or?)?\.?$", "", written))
    if key not in _worlds() and len(key) >= 6:
        near = process.extractOne(key, list(_worlds()), scorer=OSA.distance, score_cutoff=1)
        key = near[0] if near else key
    return _worlds().get(key)


@functools.lru_cache(maxsize=4096)
def parts_of(cell: str) -> tuple[str, ...]:
    parts = (" ".join(part.split()) for part in re.split("[/,;\n]", plain(cell)))
    return tuple(part for part in parts if any(letter.isalnum() for letter in part))


@functools.lru_cache(maxsize=1024)
def worlds_in(cell: str) -> tuple[str, ...]:
    """A name in another script is an attribute that slipped a column, and no world."""
    parts = parts_of(re.sub(r"World ?(?=[A-Z]\w+ (?:\w+ )?World)", "World/", cell))
    return tuple(dict.fromkeys(known_world(part) or part for part in parts if re.search("[A-Za-z]", part)))


class Attributes:
    """The attributes of one list. A rare spelling gives way to a common one that is a letter away."""

    def __init__(self, cells: Iterable[str], marked: Iterable[str] = ()) -> None:
        counts = Counter(_tidy(part) for cell in cells for part in parts_of(cell))
        self._names = {attribute_key(name): name for name, _ in reversed(counts.most_common())}
        self._names |= {attribute_key(name): name for name, _ in reversed(Counter(marked).most_common())
                        if name_key(name) == name_key(self._names.get(attribute_key(name), ""))}  # fmt: skip
        common = [attribute_key(name) for name, count in counts.most_common(300) if count >= 10]
        for name, count in counts.items():
            key = attribute_key(name)
            if count <= 2 and len(key) >= 8 and key not in common:
                near = process.extractOne(key, common, scorer=OSA.distance, score_cutoff=1)
                if near:
                    self._names[key] = self._names[near[0]]
        self._names |= {attribute_key(name): name for name in spellings()["attributes"]}
        self._names |= attribute_slips()

    def of(self, cell: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._names[attribute_key(_tidy(part))] for part in parts_of(cell)))


@functools.lru_cache(maxsize=4096)
def _tidy(attribute: str) -> str:
    attribute = re.sub("(?<=[a-z])[?ー]+$", "", attribute)
    return attribute if " " in attribute else re.sub("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", attribute)


@functools.lru_cache(maxsize=8192)
def respell(word: str) -> str:
    """The game's word that this one misses by a letter, else itself."""
    words: list[str] = spellings()["words"]
    if word in spellings()["word-slips"]:
        return str(spellings()["word-slips"][word])
    if len(word) < 5 or word in words or word in spellings()["other-words"] or re.sub("(s|d|ed)$", "", word) in words:
        return word
    near = process.extractOne(word, words, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near else word
