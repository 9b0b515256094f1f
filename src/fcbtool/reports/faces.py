"""Cards as they are drawn: what stands where on each, and how small its text must be to fit."""

import math
import re
import unicodedata
import zlib
from dataclasses import dataclass
from typing import Final

from fcbtool.abilities.tree import INFINITE
from fcbtool.cards.card import Card
from fcbtool.cards.traits import printed_cost

LEGIBLE: Final = 4.5  # points
_MM_A_POINT: Final = 25.4 / 72
# The text box at its largest and the name's box, in millimetres, as faces.html lays them out.
_TEXT_BOX: Final = (53.5, 56.0)
_NAME_BOX: Final = (43.0, 8.6)
_MARKED: Final = re.compile(r"(\[[^\[\]\n]{1,24}\]|[《«][^《》«»\n]{1,60}[》»])")
_FLAVOR: Final = ("flavor", "flavour", "flavor text", "flavour text")


@dataclass(frozen=True)
class Face:
    card: Card
    lines: list[list[str]]  # of each, every second part is a keyword or an attribute
    flavor: str
    text_size: float
    name_size: float
    stats: list[tuple[str, str]]
    cost: str
    footer: str
    hue: int

    @property
    def frame(self) -> str:
        return self.card.type.lower().replace(" ", "-")


def face_of(card: Card) -> Face:
    lines = [line.strip() for line in re.split("[\n■]", card.text) if line.strip()]
    extras = {header.strip().casefold(): value for header, value in card.extras}
    flavor = next((extras[header] for header in _FLAVOR if extras.get(header)), "")
    size = _fitting([*lines, flavor], _TEXT_BOX, 8.0, 1.5)
    if flavor and size < 6:  # the rules matter more
        flavor, size = "", _fitting(lines, _TEXT_BOX, 8.0, 1.5)
    stats = {"Power": card.power, "ATK": card.atk, "DEF": card.defense}
    paid = {"gauge": printed_cost(card, "gauge"), "life": printed_cost(card, "life")}
    return Face(
        card,
        [_MARKED.split(line) for line in lines],
        flavor,
        size,
        _fitting([card.name], _NAME_BOX, 10.0, 0, widening=1.15),
        [(label, "∞" if value == INFINITE else str(value)) for label, value in stats.items() if value is not None],
        " + ".join(f"{amount} {what}" for what, amount in paid.items() if amount),
        " · ".join(filter(None, [*card.numbers[:1], extras.get("rarity", "")])),
        zlib.crc32(" ".join(card.attributes or card.worlds).encode()) % 360,
    )


def _fitting(paragraphs: list[str], box: tuple[float, float], largest: float, gap: float, widening: float = 1) -> float:
    """The largest size, in points, at which they fit in a wide font. The page has no script to measure them."""
    widths = [[widening * _ems(word) for word in paragraph.split()] for paragraph in paragraphs if paragraph]
    size = largest
    while size > 1:
        em = size * _MM_A_POINT
        if sum(1.25 * _lines(words, box[0] / em) + gap / 5 for words in widths) * em <= box[1]:
            break
        size -= 0.25
    return size


def _lines(words: list[float], room: float) -> int:
    lines, used = 1, 0.0
    for width in words:
        if used and used + width > room:
            lines, used = lines + 1, 0
        lines += max(0, math.ceil(width / room) - 1)
        used += width % room + 0.32
    return lines


def _ems(word: str) -> float:
    def width(letter: str) -> float:
        if unicodedata.category(letter) in ("Mn", "Cf"):  # such as the vowels above and below Thai letters
            return 0
        if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@":
            return 1
        return 0.34 if letter in "iljtfr.,'[]():;!" else 0.72 if letter.isupper() else 0.63

    return sum(map(width, word))
