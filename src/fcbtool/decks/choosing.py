"""Which cards the words on a command line mean: a name, a number, or a part of just one name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fcbtool.cards.card import Card
from fcbtool.cards.flags import may_be_buddy
from fcbtool.cards.names import name_key
from fcbtool.decks.files.lines import best_reading, is_number, plain
from fcbtool.decks.files.reading import MAX_COUNT, MAX_LINE_LENGTH, whole_count
from fcbtool.decks.lookup import Lookup, quoted
from fcbtool.errors import FcbError


@dataclass(frozen=True)
class Request:
    """`count` is None where the words gave none."""

    card: Card
    count: int | None = None
    buddy: bool = False
    numbered: bool = False  # this very card is meant, not any with its name


def choose_card(
    typed: str, lookup: Lookup, kind: str = "card", fits: Callable[[Card], bool] = lambda card: True
) -> Card:
    """`kind` says in messages what `fits` asks for."""
    if card := lookup.find(typed):
        if not fits(card):
            raise FcbError(f"{quoted(card.name)} is not a {kind}: its type is {card.type}. Name a {kind}.")
        return card
    found = [card for name in sorted(lookup.containing(typed)) if (card := lookup.find(name)) and fits(card)]
    if len(found) == 1:
        return found[0]
    if found:
        more = f" and {len(found) - 6} more" if len(found) > 6 else ""
        listed = ", ".join(quoted(card.name) for card in found[:6])
        raise FcbError(f"{quoted(typed)} is part of {len(found)} names: {listed}{more}. Type more of it.")
    advice = lookup.suggest(typed).question() or "Check the spelling."
    raise FcbError(f"No {kind} is named {quoted(typed)}. {advice}\n{lookup.lacking()}".rstrip())


def choose_flag(typed: str, lookup: Lookup) -> Card:
    """The word World may be left off."""
    flags = Lookup.of(lookup.flags(), lookup.lacking)
    return flags.find(typed) or flags.find(f"{typed} World") or choose_card(typed, flags, "flag")


def choose_buddy(typed: str, lookup: Lookup) -> Card:
    return choose_card(typed, lookup, "monster", may_be_buddy)


def requests(words: Sequence[str], lookup: Lookup, kind: str = "card", known: Lookup | None = None) -> list[Request]:
    """Cards as in `4 cinder shield 2 quench`, or as deck lines, one to an argument.

    The whole name of a `known` card is never taken as part of another's.
    """
    if any(len(word) > MAX_LINE_LENGTH for word in words):
        raise FcbError(f"A card's name is at most {MAX_LINE_LENGTH} characters long.")

    def means_one(group: Sequence[str]) -> bool:
        reading, card = best_reading(plain(" ".join(group))[:MAX_LINE_LENGTH], lookup)
        return card is not None or bool(lookup.containing(reading.name))

    if not words or means_one(words):
        return [_request(" ".join(words), lookup, kind, known)] if words else []
    groups: list[list[str]] = []
    for index, word in enumerate(words):
        if not groups or (_is_count(word) and index < len(words) - 1):
            groups.append([])
        groups[-1].append(word)
    lines = []
    for group in groups:
        # Several arguments are several cards only if each is a card in full: a typo must not add two others.
        apart = not means_one(group) and all(best_reading(plain(word), lookup)[1] or " " in word for word in group)
        lines += group if apart else [" ".join(group)]
    return [_request(line, lookup, kind, known) for line in lines]


def _is_count(word: str) -> bool:
    return re.fullmatch(r"\d+[x×]?", word, re.I) is not None


def _request(line: str, lookup: Lookup, kind: str, known: Lookup | None) -> Request:
    text = plain(line)[:MAX_LINE_LENGTH]
    reading, card = best_reading(text, lookup)
    if card is None and known and (other := best_reading(text, known)[1]):
        raise FcbError(f"No {kind} is named {quoted(other.name)}. See `fcb deck show`.")
    # "grander 02" is part of a name, and has no count.
    if card is None and reading.count and not text[0].isdigit() and lookup.containing(text):
        return Request(choose_card(text, lookup, kind))
    card = card or choose_card(reading.name, lookup, kind)
    if reading.number:
        numbered = lookup.find(reading.number)
        if numbered is None or name_key(numbered.name) != name_key(card.name):
            raise FcbError(f"{reading.number} is not a number of {quoted(card.name)}. Give the name or the number.")
        card = numbered
    count = whole_count(reading.count) if reading.count else None
    if reading.count and not count:
        raise FcbError(f"{quoted(reading.count)} is not a possible count. Give a whole number from 1 to {MAX_COUNT}.")
    return Request(card, count, reading.role == "buddy", bool(reading.number) or is_number(reading.name))
