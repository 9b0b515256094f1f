"""Which printings are one card, and what that card says when they disagree."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from fcbtool.cards.card import Card
from fcbtool.cards.eras import set_of
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog.importing.entry import CUT, STATS, Entry, Note, joined, shown


def is_whole(text: str) -> bool:
    return not text.endswith(CUT)


@functools.lru_cache(maxsize=16384)
def wording(text: str) -> str:
    """A text without reminders, punctuation or spacing."""
    return re.sub(r"[^\w+-]+", " ", re.sub(r"\([^()]*\)", "", text).lower()).strip()


def likeness(one: Card, other: Card) -> float:
    first, second = wording(one.text), wording(other.text)
    if not (is_whole(one.text) and is_whole(other.text)):
        shorter = min(len(first), len(second))
        first, second = first[:shorter], second[:shorter]
    return max(fuzz.ratio(first, second), fuzz.token_sort_ratio(first, second))


def same_card(one: Card, other: Card) -> bool:
    """For two printings of one name. Any one thing may be a list's mistake; two are another card."""
    stats = [(getattr(one, stat), getattr(other, stat)) for stat in STATS]
    differences = [
        one.type != other.type or any(a and b and a != b for a, b in stats),
        bool(one.worlds and other.worlds) and not set(one.worlds) & set(other.worlds),
    ]
    if one.type == other.type == "Flag" or not any(differences):
        return True
    if any("cannot be used in the game" in card.text for card in (one, other)):
        return True  # an advertisement with the card's picture
    return not all(differences) and (not one.text or not other.text or likeness(one, other) >= 80)


def near_keys(card: Card) -> Iterator[Hashable]:
    """Cards that `respelled` would accept share one of these, so that no list is compared pair by pair."""
    body = (card.type, card.level, card.power, card.atk, card.defense)
    key = name_key(card.name)
    yield (body, _main_words(card.name))
    if len(key) >= 12:  # one slip leaves the first or the last half as it was
        yield (body, "start", key[:-6])
        yield from ((body, len(key) + more, key[:6], key[-6:]) for more in (0, 1))
        yield (body, "end", key[6:])
        yield (body, "start", key[:-5])
        yield (body, "start", key[:-7])
        yield (body, "end", key[5:])


def _main_words(name: str) -> tuple[str, ...]:
    return tuple(sorted(set(re.findall(r"\w+", fold(name))) - {"the", "of", "a"}))


def respelled(one: Card, other: Card) -> bool:
    """Whether two names are one card's: it is the same in all else, and they are a letter or a word order apart."""
    if any(getattr(one, stat) != getattr(other, stat) for stat in ("type", *STATS)):
        return False
    if _main_words(one.name) != _main_words(other.name):
        odd_words = set(_main_words(one.name)) ^ set(_main_words(other.name))
        if not all(len(word) >= 5 and word.isalpha() for word in odd_words):
            return False
        if Levenshtein.distance(name_key(one.name), name_key(other.name), score_cutoff=1) > 1:
            return False
    if one.type != "Flag" and (set(one.worlds) != set(other.worlds) or set(one.attributes) != set(other.attributes)):
        return False
    if {set_of(number) for number in one.numbers} & {set_of(number) for number in other.numbers} - {"PR"}:
        return False  # a set does not print one card under two names, but it does print twins
    return len(wording(one.text)) >= 20 and len(wording(other.text)) >= 20 and likeness(one, other) >= 88


def _same_row(one: Card, other: Card) -> bool:
    """In a list with a row for each card, a name that comes twice is seldom one card."""
    if "Flag" in (one.type, other.type):
        return one.type == other.type
    alike = not one.text or not other.text or likeness(one, other) >= 75
    return alike and set(one.worlds) == set(other.worlds) and same_card(one, other)


def merge(printings: list[Entry], notes: list[Note], *, reprints: bool) -> list[Entry]:
    """`reprints` is for a list with a row for each printing."""
    same = same_card if reprints else _same_row
    by_name: dict[str, list[list[Entry]]] = defaultdict(list)
    groups: list[list[Entry]] = []
    for entry in printings:
        namesakes = by_name[name_key(entry.card.name)]
        group = next((group for group in namesakes[:20] if same(group[0].card, entry.card)), None)
        if group is None:
            group = []
            namesakes.append(group)
            groups.append(group)
        group.append(entry)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            places = ", ".join(group[0].place for group in namesakes)
            message = f"{len(namesakes)} different cards have this name ({places}); all are kept"
            notes.append(
                Note("warning", "one name, different cards", namesakes[0][0].place, namesakes[0][0].card.name, message)
            )
    return [one_card(group, notes) for group in (_join_respelled(groups) if reprints else groups)]


def _join_respelled(groups: list[list[Entry]]) -> list[list[Entry]]:
    seen: dict[Hashable, list[list[Entry]]] = defaultdict(list)
    kept = []
    for group in groups:
        card = max((entry.card for entry in group), key=lambda card: bool(wording(card.text)))
        keys = list(near_keys(card))
        candidates = (other for key in keys for other in seen.get(key, ())[-8:])
        twin = next((other for other in candidates if respelled(other[0].card, card)), None)
        if twin is None:
            kept.append(group)
            for key in keys:
                seen[key].append(group)
        else:
            twin.extend(group)
    return kept


def _is_promo(entry: Entry) -> bool:
    """Promotional and special printings are listed with less care than those of a set."""
    return any(not re.search(r"/\d{4}", number) or "PR/" in number for number in entry.card.numbers)


def one_card(group: list[Entry], notes: list[Note]) -> Entry:
    if len(group) == 1:
        return group[0]
    ranked = sorted(group, key=_is_promo)
    chosen: dict[str, Any] = {}

    def vote(field: str, voters: list[Entry], key: Callable[[Any], Hashable], merit: Callable[[Any], Any]) -> None:
        counts = Counter(key(getattr(entry.card, field)) for entry in voters)
        winner = max(voters, key=lambda e: (counts[key(getattr(e.card, field))], merit(getattr(e.card, field))))
        value = chosen[field] = getattr(winner.card, field)
        losers = [entry for entry in group if key(getattr(entry.card, field)) != key(value)]
        if losers:
            notes.append(_disagreement(field, winner, losers, len(group) - len(losers), chosen["name"]))

    def having(field: str) -> list[Entry]:
        return [entry for entry in ranked if getattr(entry.card, field)] or ranked

    vote("name", ranked, str, lambda name: 0)
    vote("type", ranked, str, lambda kind: 0)
    ranked = [entry for entry in ranked if entry.card.type == chosen["type"]]
    for field in ("worlds", "attributes"):
        vote(field, having(field), frozenset, len)
    with_stats = [entry for entry in ranked if entry.card.power or entry.card.atk or entry.card.defense] or ranked
    for stat in STATS:
        vote(stat, with_stats, lambda value: value, bool)
    texts = [entry for entry in ranked if entry.card.text and is_whole(entry.card.text)]
    texts = texts or [max(ranked, key=lambda entry: len(entry.card.text))]
    wordings = {wording(entry.card.text) for entry in texts[:50]}

    def merit(text: str) -> tuple[bool, int]:
        """In a tie, the likelier fault is that something was lost."""
        goes_on = any(other.startswith(wording(text) + " ") for other in wordings)
        return not goes_on, len(set(re.findall(r"\[(?:Counter|Set|Act)\]", text)))

    vote("text", texts, wording, merit)
    names = joined(*((entry.card.name, *entry.card.aliases) for entry in group))
    card = replace(
        group[0].card,
        **chosen,
        numbers=joined(*(entry.card.numbers for entry in group)),
        aliases=tuple(name for name in names if name != chosen["name"]),
        sets=joined(*(entry.card.sets for entry in group)),
    )
    return replace(group[0], card=card)


def _disagreement(field: str, winner: Entry, losers: list[Entry], votes: int, name: str) -> Note:
    places = ", ".join(entry.place for entry in losers)
    if field == "name":
        others = "; ".join(dict.fromkeys(entry.card.name for entry in losers))
        return Note("repair", "one card, several names", losers[0].place, name, f"also listed as {others}")
    if field == "text":
        if all(not entry.card.text or not is_whole(entry.card.text) for entry in losers):
            return Note("repair", "text from another printing", places, name, f"took the text of {winner.place}")
        return Note("conflict", "wording", places, name, f"worded differently; kept the text of {winner.place}")
    values = " or ".join(dict.fromkeys(shown(getattr(entry.card, field)) for entry in losers))
    kept = f"{shown(getattr(winner.card, field))}, as in {winner.place}" + (
        f" and {votes - 1} more" if votes > 1 else ""
    )
    return Note("conflict", field, places, name, f"has {field} {values}; kept {kept}")
