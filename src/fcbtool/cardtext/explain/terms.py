"""The words for fighters, zones, stats and the like, and the little grammar that joins them."""

from collections.abc import Iterable
from typing import assert_never, get_args

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE


def listed(parts: Iterable[str], word: str = "and") -> str:
    *others, last = parts
    return f"{', '.join(others)} {word} {last}" if others else last


def spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))


def braced(words: str, needed: bool = True) -> str:
    return f"{{{words}}}" if needed else words


def article(words: str) -> str:
    if words.startswith("other "):
        return f"an{words}"
    return f"an {words}" if words.lstrip("《<")[:1].lower() in "aeiou" else f"a {words}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def label(slot: int) -> str:
    return chr(ord("A") + slot) if slot < 26 else f"A{slot}"


def keyword(name: str) -> str:
    return f"[{KEYWORD_TABLE[name].printed}]"


def fighter(who: t.Who, each: str = "either fighter") -> str:
    match who:
        case "you":
            return "you"
        case "opponent":
            return "your opponent"
        case "each":
            return each
    assert_never(who)


def whose(who: t.Who, each: str = "either fighter") -> str:
    return "your" if who == "you" else f"{fighter(who, each)}'s"


def does(who: t.Who, verb: str) -> str:
    return f"{fighter(who, 'each fighter')} {verb}{'s' * (who != 'you')}"


def zone(name: t.ZoneName) -> str:
    match name:
        case "field" | "left" | "center" | "right" | "hand" | "deck" | "gauge":
            return name
        case "drop" | "buddy":
            return f"{name} zone"
        case "item":
            return "item slot"
        case "flag":
            return "flag area"
        case "under_flag":
            return "cards under the flag"
        case "first_flag":
            return "starting flag"
        case "soul":
            return "cards' souls"
    assert_never(name)


def zones(names: Iterable[t.ZoneName], owner: str) -> str:
    return f"{owner} {listed(map(zone, names), 'or')}"


def at(name: t.ZoneName) -> str:
    return "on" if name in ("field", "left", "center", "right") else "in"


def areas(names: Iterable[t.Area]) -> str:
    return listed(names, "or")


def stat(name: t.Stat, original: bool = False) -> str:
    printed = "printed " * original
    match name:
        case "level" | "power":
            return printed + name
        case "atk":
            return printed + "ATK"
        case "defense":
            return printed + "DEF"
        case "soul":
            return printed + "number of souls"
    assert_never(name)


def resource(name: t.Resource) -> str:
    match name:
        case "gauge" | "life":
            return name
    assert_never(name)


def until(end: t.Until) -> str:
    match end:
        case "battle" | "phase" | "turn":
            return f"for this {end}"
        case "opponent_turn":
            return "until your opponent's next turn ends"
        case "own_turn":
            return "until your next turn ends"
        case "next_turn":
            return "until the next turn ends"
        case "source":
            return "while this card stays on the field"
        case "game":
            return "for the rest of the game"
    assert_never(end)


def span(end: t.Until, next_turn: bool) -> str:
    return "once this turn is over, " * next_turn + until(end)


def blank(card: t.Blank) -> str:
    stats = [(name, getattr(card, name)) for name in get_args(t.PrintedStat)]
    told = [f"{stat(name)} {value}" for name, value in stats if value is not None]
    kind = spaced(
        *(f"《{name}》" for name in card.attributes), "card in the spell area" if card.power is None else "monster"
    )
    return spaced(article(kind), card.name and f'named "{card.name}"', f"with {listed([*told, 'no text'])}")


def way(name: t.Way) -> tuple[str, str]:
    """To do it, and to have it done."""
    match name:
        case "call":
            return "call", "called"
        case "equip":
            return "equip", "equipped"
        case "transform":
            return "transform into", "transformed into"
        case "ride":
            return "ride", "ridden"
        case "cast":
            return "cast", "cast"
        case "impact transform" | "station" | "dragonify":
            return f"equip by {keyword(name)}", f"equipped by {keyword(name)}"
    assert_never(name)
