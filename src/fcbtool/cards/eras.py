"""The sets that a card was printed in, and the series that they belong to."""

import re
from typing import Final, Literal

from fcbtool.cards.card import Card

Era = Literal["first", "hundred", "triple-d", "x", "ace"]
ERAS: Final[tuple[Era, ...]] = ("first", "hundred", "triple-d", "x", "ace")  # oldest first
_BY_PREFIX: Final[dict[str, Era]] = {"H": "hundred", "D": "triple-d", "X": "x", "X2": "x", "S": "ace"}
_PRODUCTS: Final = "U?BT|CBT|EB|TD|SD|SS|PP|CP|UB|SP|CR"
_CODE: Final = re.compile(rf"(?:(X2|[HDXS])[- ]?)??({_PRODUCTS}|PR) ?(\d*)((?<=\d)[\w-]*)?")


def set_of(number: str) -> str:
    return number.rpartition("/")[0] or re.sub(r"[-_ ]\d+\w?$", "", number)


def sets_of(card: Card) -> list[str]:
    return list(dict.fromkeys([set_of(number) for number in card.numbers] + list(card.sets)))


def set_code(written: str) -> str | None:
    """The publisher's spelling, if this is one of its codes: BT3 is BT03, and DBT01 is D-BT01."""
    found = _CODE.fullmatch(written.upper())
    if found is None:
        return None
    prefix, digits = found[1] + "-" if found[1] else "", found[3].zfill(2) if found[3] else ""
    return f"{prefix}{found[2]}{digits}{found[4] or ''}"


def era_of_set(name: str) -> Era | None:
    """None for a home-made set, and for plain promos, which ran through several series."""
    found = _CODE.fullmatch(name.upper())
    if found is None:
        return None
    if found[1]:
        return _BY_PREFIX[found[1]]
    return "first" if found[3] else None


def printed_era(card: Card) -> Era | None:
    """The series that the card was first printed in, where a set code tells."""
    eras = [era_of_set(name) for name in sets_of(card)]
    return next((era for era in ERAS if era in eras), None)


def era_of(card: Card) -> Era | None:
    """By its set codes or, failing those, by its place in a list. That also overrules a code that the list misspelt."""
    printed = printed_era(card)
    likely = next((era for era in ERAS if era == card.likely_era), None)
    return (printed or likely) if card.numbers else next((era for era in ERAS if era in (printed, likely)), None)
