"""Our own words for the few abilities that are misprinted, cut off or one of a kind."""

import hashlib
import tomllib
from functools import cache
from importlib import resources

from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.cardtext.parsing import paragraphs


def fingerprint(printed: str) -> str:
    """Stands for a printed text, whatever its spacing and punctuation, so that the project need not hold it."""
    return hashlib.sha256(name_key(printed).encode()).hexdigest()[:12]


@cache
def rewordings() -> dict[str, dict[str, str]]:
    """For a card's name key, the wording for each printed text's fingerprint."""
    table: dict[str, dict[str, str]] = {}
    for entry in tomllib.loads((resources.files("fcbtool.db") / "rewordings.toml").read_text("utf-8"))["ability"]:
        table.setdefault(name_key(entry["card"]), {})[entry["printed"]] = entry["says"]
    return table


def reworded(card: Card) -> list[tuple[str, str]]:
    """The card's text in parts, each as printed and as it is to be read."""
    known = [rewordings()[key] for key in map(name_key, (card.name, *card.aliases)) if key in rewordings()]
    if not known:
        return [(card.text, card.text)]
    return [(part, known[0].get(fingerprint(part), part)) for part in paragraphs(card.text)]
