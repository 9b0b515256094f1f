"""A card's gauge and life cost, and the line of text that says so."""

import re
from typing import Literal

from fcbtool.cards.card import Card
from fcbtool.cards.traits import printed_cost

Resource = Literal["gauge", "life"]
RESOURCES: tuple[Resource, ...] = ("gauge", "life")
_COST_LINE = re.compile(r"(?i)\s*[\[【]?(?:call|cast|equip) ?cost\b")
WORDS = {word: value for value, word in enumerate(("one", "two", "three", "four", "five", "six", "seven"), 1)}


def has_cost_line(text: str) -> bool:
    return any(_COST_LINE.match(line) for line in text.splitlines())


def cost_of(card: Card, resource: Resource) -> int:
    """From the tree; where the cost line is not understood, from its plain words, so that it is not taken as free."""
    total = printed_cost(card, resource)
    for ability in card.unread:
        if _COST_LINE.match(ability.text):
            paid = re.search(rf"(?i)(?:pay|and|&) (\d{{1,9}}|{'|'.join(WORDS)}) {resource}", ability.text)
            total += (WORDS.get(paid[1].lower()) or int(paid[1])) if paid else 0
    return total


def mark_of(card: Card) -> str:
    return "[Call Cost]" if card.is_monster else "[Equip Cost]" if card.type == "Item" else "[Cast Cost]"


def without_mark(line: str) -> str:
    start = _COST_LINE.match(line)
    return line[start.end() :].lstrip("]】: ") if start else line


def cost_line(card: Card, gauge: int, life: int) -> str:
    parts = [f"Pay {amount} {resource}" for amount, resource in zip((gauge, life), RESOURCES, strict=True) if amount]
    return f"{mark_of(card)} {parts[0]}." if len(parts) == 1 else f"{mark_of(card)} [{' & '.join(parts)}]"


def is_plain_cost(line: str) -> bool:
    """A cost of gauge and life alone, which two numbers can replace without losing anything."""
    start = _COST_LINE.match(line)
    return bool(start and not re.sub(r"(?i)\b(pay|and|gauge|life|\d+)\b|\W", "", line[start.end() :]))
