"""How many cards the engine plays in full, and which phrases keep the others from it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from fcbtool.abilities.tree import Ability
from fcbtool.cards.card import Card
from fcbtool.cards.names import fold, name_key
from fcbtool.cardtext.absent import Absent

_PHRASE_WORDS: Final = 3
_STOPS: Final = ("reading stopped", "the text ends too soon")


@dataclass(frozen=True)
class Tally:
    """Cards that share a name count once, and are full only if all of them are."""

    cards: int
    full: int
    partial: int
    reworded: int


@dataclass(frozen=True)
class Unread:
    card: str
    text: str
    stopped_at: int
    problem: str
    blocks_play: bool


@dataclass(frozen=True)
class Blocker:
    """A phrase at which reading stops, or a reason why a text that was read cannot be played."""

    phrase: str
    cards: int
    abilities: tuple[Unread, ...]


@dataclass(frozen=True)
class Coverage:
    total: Tally
    worlds: dict[str, Tally]
    sets: dict[str, Tally]
    decks: dict[str, Tally]
    blockers: tuple[Blocker, ...]  # those that block the most cards first
    absent: tuple[Absent, ...] = ()


def coverage(
    cards: Sequence[Card], decks: Mapping[str, Sequence[Card]] | None = None, absent: Sequence[Absent] = ()
) -> Coverage:
    return Coverage(
        tally(cards),
        _grouped(cards, lambda card: card.worlds or ("(none)",)),
        _grouped(cards, lambda card: {number.split("/")[0] for number in card.numbers if "/" in number} or ("(none)",)),
        {name: tally(listed) for name, listed in (decks or {}).items()},
        blockers(cards),
        tuple(absent),
    )


def tally(cards: Iterable[Card]) -> Tally:
    names, partial, reworded = set(), set(), set()
    for card in cards:
        key = name_key(card.name)
        names.add(key)
        if card.unread:
            partial.add(key)
        if any(ability.reworded for ability in card.abilities):
            reworded.add(key)
    return Tally(len(names), len(names) - len(partial), len(partial), len(reworded))


def _grouped(cards: Sequence[Card], groups_of: Callable[[Card], Iterable[str]]) -> dict[str, Tally]:
    groups: dict[str, list[Card]] = defaultdict(list)
    for card in cards:
        for group in groups_of(card):
            groups[group].append(card)
    return {group: tally(groups[group]) for group in sorted(groups)}


def blockers(cards: Iterable[Card]) -> tuple[Blocker, ...]:
    blocked: dict[str, list[Unread]] = defaultdict(list)
    for card in cards:
        for ability in card.unread:
            unread = Unread(card.name, ability.text, ability.stopped_at, ability.problem or "", ability.blocks_play)
            blocked[_phrase(ability)].append(unread)
    found = [
        Blocker(phrase, len({name_key(one.card) for one in ones}), tuple(ones)) for phrase, ones in blocked.items()
    ]
    return tuple(sorted(found, key=lambda blocker: (-blocker.cards, blocker.phrase)))


def _phrase(ability: Ability) -> str:
    """The first words not read, with numbers, names and attributes blanked so that like phrases count together."""
    problem = ability.problem or ""
    if not problem.startswith(_STOPS):
        return f"({problem})"
    rest = fold(ability.text[ability.stopped_at :])
    rest = re.sub(r"\d+", "N", re.sub(r'"[^"]*"', '"…"', re.sub("《[^》]*》", "《…》", rest)))
    return " ".join(rest.split()[:_PHRASE_WORDS]).rstrip(".,!") or "(the text ends too soon)"
