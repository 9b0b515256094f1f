"""Applying db/corrections.toml and db/community.toml: the mends that belong to one printing or one card.

Each waits for its fault, so applying it to a card that is already right changes nothing.
"""

import functools
import tomllib
from collections.abc import Iterator, Mapping
from importlib import resources
from typing import Any

from fcbtool.cards.names import name_key
from fcbtool.cardtext.rewordings import fingerprint
from fcbtool.catalog.importing import cells
from fcbtool.catalog.importing.entry import CUT, STATS, Entry, Note, joined, shown


@functools.cache
def known_faults(file: str) -> dict[str, Any]:
    return tomllib.loads(resources.files("fcbtool.db").joinpath(f"{file}.toml").read_text("utf-8"))


@functools.cache
def _by_name() -> dict[str, dict[str, Any]]:
    return {name_key(name): correction for name, correction in known_faults("community")["card"].items()}


def correction_named(name: str) -> dict[str, Any]:
    return _by_name().get(name_key(name), {})


def correct_official(entries: list[Entry], notes: list[Note], texts: Mapping[str, str] | None) -> list[Entry]:
    """`texts` has each printing's text. It is None for stored cards, whose printings have been merged."""
    known = known_faults("corrections")
    return [
        _corrected(entry, next((known[n] for n in entry.card.numbers if n in known), {}), texts, notes)
        for entry in entries
    ]


def correct_community(entries: list[Entry], notes: list[Note]) -> list[Entry]:
    return [_corrected(entry, correction_named(entry.card.name), None, notes) for entry in entries]


def _corrected(entry: Entry, correction: dict[str, Any], texts: Mapping[str, str] | None, notes: list[Note]) -> Entry:
    done = []
    for changes, how in _mends(correction, entry, texts) if correction else ():
        if (mended := entry.but(**changes)) != entry:
            entry = mended
            done.append(how)
    if done:
        why = correction.get("why", "it differs from the Japanese card")
        notes.append(Note("correction", "known fault", entry.place, entry.card.name, f"{why}: {'; '.join(done)}"))
    return entry


def _mends(
    correction: dict[str, Any], entry: Entry, texts: Mapping[str, str] | None
) -> Iterator[tuple[dict[str, Any], str]]:
    card = entry.card
    if texts is not None and (other := correction.get("text_as")):
        if other in texts:
            yield {"text": texts[other]}, f"took the text of {other}"
        else:
            yield {"text": f"{card.text}\n{CUT}"}, f"{other} has it right but is not in this list, so it is partial"
    if pair := correction.get("replace"):
        yield {"text": card.text.replace(*pair)}, f"{pair[0]} is now {pair[1]}"
    if (pair := correction.get("rename")) and pair[0] in card.name:
        name = card.name.replace(*pair)
        yield {"name": name, "aliases": joined(card.aliases, (card.name,))}, f"now {name}"
    if (line := correction.get("first_line")) and not any(own.startswith(line) for own in card.text.splitlines()):
        yield {"text": f"{line}\n{card.text}"}, "added"
    if attribute := correction.get("add_attribute"):
        yield {"attributes": joined(card.attributes, (attribute,))}, "added"
    if correction.get("wrong_text") == fingerprint(card.text):
        yield {"text": CUT}, "it is partial until another list gives its text"
    if correction.get("short_text") == fingerprint(card.text):
        yield {"text": f"{card.text}\n{CUT}".lstrip()}, "it is partial until a list gives its whole text"
    if correction.get("flag") and card.type == "Impact Monster":
        yield {"type": "Flag", "level": None, "doubts": ()}, "now a flag"
    for stat in STATS:
        if (pair := correction.get(stat)) and getattr(card, stat) == pair[0]:
            yield {stat: cells.number(str(pair[1]), stat)}, f"{stat} {shown(pair[1])}, not {pair[0]}"
    if lacking := tuple(stat for stat in correction.get("lacks", ()) if getattr(card, stat) is None):
        yield {"doubts": lacking}, "its stats are missing"
