"""Applying db/corrections.toml, the mends that belong to one printing."""

import tomllib
from importlib import resources
from typing import Any

from fcbtool.catalog.importing.entry import CUT, Entry, Note, joined


def correct(printings: list[Entry], notes: list[Note]) -> list[Entry]:
    corrections = tomllib.loads(resources.files("fcbtool.db").joinpath("corrections.toml").read_text("utf-8"))
    texts = {number: entry.card.text for entry in printings for number in entry.card.numbers}
    corrected = []
    for entry in printings:
        correction = next((corrections[number] for number in entry.card.numbers if number in corrections), None)
        if correction:
            mended, how = _apply(correction, entry, texts)
            if mended != entry:
                notes.append(
                    Note("correction", "known fault", entry.place, entry.card.name, f"{correction['why']}: {how}")
                )
            entry = mended
        corrected.append(entry)
    return corrected


def _apply(correction: dict[str, Any], entry: Entry, texts: dict[str, str]) -> tuple[Entry, str]:
    card = entry.card
    if other := correction.get("text_as"):
        if other in texts:
            return entry.but(text=texts[other]), f"took the text of {other}"
        return entry.but(text=f"{card.text}\n{CUT}"), f"{other} has it right but is not in this list, so it is partial"
    if pair := correction.get("replace"):
        return entry.but(text=card.text.replace(*pair)), f"{pair[0]} is now {pair[1]}"
    if (pair := correction.get("rename")) and pair[0] in card.name:
        name = card.name.replace(*pair)
        return entry.but(name=name, aliases=joined(card.aliases, (card.name,))), f"now {name}"
    if (line := correction.get("first_line")) and not any(own.startswith(line) for own in card.text.splitlines()):
        return entry.but(text=f"{line}\n{card.text}"), "added"
    if attribute := correction.get("add_attribute"):
        return entry.but(attributes=joined(card.attributes, (attribute,))), "added"
    return entry, ""
