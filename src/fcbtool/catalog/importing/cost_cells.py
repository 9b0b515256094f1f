"""A cost that is given beside the text, in numbers or in words, becomes the text's first line."""

import re
from collections.abc import Mapping
from dataclasses import replace

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog import costs
from fcbtool.catalog.importing import cells

Amounts = dict[costs.Resource, int]
_AMOUNT = rf"\d{{1,9}}|{'|'.join(costs.WORDS)}"
_RESOURCE = r"gauges?|guages?|g|life|lives|lp|l"
_PART = re.compile(rf"(?:pay )?(?:({_AMOUNT}) ?x? ?({_RESOURCE})|({_RESOURCE}) ?[:x×=]? ?(\d{{1,9}}))")


def with_cost(card: Card, values: Mapping[str, str]) -> Card:
    """Raises `BadCell` where the columns and the text disagree."""
    numbers = {resource: cells.number(values.get(resource, ""), resource) for resource in costs.RESOURCES}
    words = " ".join(cells.card_text(values.get("cost", ""), "cost").split())
    if (amounts := _amounts_in(words)) is None:
        card = _with_words(card, words)
    elif amounts:
        card = _with_amounts(card, amounts, "cost")
    given = {resource: amount for resource, amount in numbers.items() if amount is not None}
    if amounts and not any(amounts.values()) and any(given.values()):
        raise cells.BadCell(
            "cost", f"it says {cells.brief(words)}, but the gauge or life column has a cost. Change one."
        )
    return _with_amounts(card, given, None) if given else card


def _amounts_in(words: str) -> Amounts | None:
    """None unless the words are of gauge and life alone. A bare number is gauge."""
    words = re.sub(r"[\[\]()]|\.$", "", fold(costs.without_mark(words))).strip()
    if words in cells.NOTHING:
        return {}
    amounts: Amounts = {"gauge": 0, "life": 0}
    if words in ("free", "no cost"):
        return amounts
    if bare := re.fullmatch(r"(\d{1,9})(?:[.,]0+)?", words):
        return {"gauge": int(bare[1])}
    if not (parts := _PART.findall(words)) or re.sub(r"\band\b|[\s,&+/;]", "", _PART.sub("", words)):
        return None
    for amount, resource in ((part[0] or part[3], part[1] or part[2]) for part in parts):
        amounts["gauge" if resource[0] == "g" else "life"] += costs.WORDS.get(amount) or int(amount)
    return amounts


def _with_amounts(card: Card, given: Amounts, column: str | None) -> Card:
    from fcbtool.catalog.storage.trees import with_abilities

    read = with_abilities(card)
    if costs.has_cost_line(card.text) or any(costs.cost_of(read, resource) for resource in costs.RESOURCES):
        for resource, amount in given.items():
            if amount != (printed := costs.cost_of(read, resource)):
                problem = f"it says {amount}, but the text's cost is {printed} {resource}. Change one."
                raise cells.BadCell(column or resource, problem)
        return card
    if not any(given.values()):
        return card
    line = costs.cost_line(card, given.get("gauge", 0), given.get("life", 0))
    return _with_line(card, line, column or ("gauge" if given.get("gauge") else "life"))


def _with_words(card: Card, words: str) -> Card:
    """They stay as typed, and are read with the rest of the text."""
    from fcbtool.catalog.storage.trees import with_abilities

    line = words if costs.has_cost_line(words) else f"{costs.mark_of(card)} {words}"
    printed = next(filter(costs.has_cost_line, card.text.splitlines()), "")
    given, had = (
        [
            rule
            for rule in with_abilities(replace(card, text=text)).rules
            if isinstance(rule, t.Cost) and rule.of == "play"
        ]
        for text in (line, card.text)
    )
    if not (printed or had):
        return _with_line(card, line, "cost")
    if name_key(line) != name_key(printed) and not (given and given == had):
        raise cells.BadCell(
            "cost", f"it says {cells.brief(words)}, but the text has another cost. Keep it in one place."
        )
    return card


def _with_line(card: Card, line: str, column: str) -> Card:
    if card.type == "Flag":
        raise cells.BadCell(column, "Flags have no cost. Leave it empty.")
    return replace(card, text=cells.card_text(f"{line}\n{card.text}".strip(), "text"))
