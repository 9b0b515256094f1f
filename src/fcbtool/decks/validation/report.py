"""Checking a deck list: every problem at once, each with its likely cause and its mend."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import DECK_SIZE, SIDEBOARD_LIMIT, RuleSet
from fcbtool.cards.traits import usable
from fcbtool.decks.decklist import DeckList, Entry, Mend, Problem, place, plural, total
from fcbtool.decks.files.lines import is_number
from fcbtool.decks.lookup import Lookup, Suggestion, quoted
from fcbtool.decks.validation import causes
from fcbtool.decks.validation.legality import CopyLimit, copy_limits, default_buddy, size_fits
from fcbtool.errors import CheckFailed

_SUGGEST_FOR: Final = 100  # unknown names; past that, the file is no deck
_NO_SECOND_DECK: Final = "Lost World's second deck is not covered"


@dataclass(frozen=True)
class Report:
    deck: DeckList
    rules: RuleSet
    problems: tuple[Problem, ...]

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def valid(self) -> bool:
        return not self.errors

    def as_json(self) -> dict[str, object]:
        flag, buddy = self.deck.flag, self.deck.buddy
        return {
            "deck": self.deck.name,
            "rules": self.rules.name,
            "valid": self.valid,
            "flag": flag.name if flag else None,
            "buddy": buddy.name if buddy else None,
            "cards": self.deck.size,
            "sideboard": total(self.deck.section("sideboard")),
            "problems": [problem.as_json() for problem in self.problems],
        }

    def standing(self) -> str:
        """As in "48 of 51; no buddy"."""
        parts = [f"{self.deck.size} of {DECK_SIZE}"]
        parts += [] if self.deck.flag else ["no flag"]
        parts += [] if self.deck.buddy else ["no buddy"]
        codes = Counter(problem.code for problem in self.errors)
        if len(self.deck.section("flag")) and codes["flag-count"]:
            parts.append("not exactly one flag")
        if self.deck.buddy and codes["buddy"]:
            parts.append("an illegal buddy")
        over = [problem.card or "" for problem in self.errors if problem.code == "too-many-copies"]
        parts += [f"too many {name}" for name in over]
        parts += [plural(codes["unknown-card"], "unknown card")] if codes["unknown-card"] else []
        unusable = sum(problem.code == "unusable-card" for problem in self.problems)
        parts += [plural(unusable, "unusable card")] if unusable else []
        if side := total(self.deck.section("sideboard")):
            parts.append(f"sideboard {side} of {SIDEBOARD_LIMIT}")
        return "; ".join([*parts, f"legal under {self.rules.name}"] if self.valid else parts)

    def refusal(self) -> str:
        lines = [f"{self.deck.name} is not legal under {self.rules.name}:"]
        lines += [f"  {place(self.deck.source, error.line)}: {error.message}" for error in self.errors]
        return "\n".join(lines)

    def playable(self) -> Deck:
        """The deck with its buddy set aside, named or not. Raises `CheckFailed` if it is illegal."""
        flag = self.deck.flag
        if not self.valid or not flag or not flag.card or not all(entry.card for entry in self.deck.played):
            raise CheckFailed(self.refusal())
        buddy, cards = set_buddy_aside(self.deck)
        return Deck(self.deck.name, flag.card, buddy, tuple(card for card in cards if card))


def set_buddy_aside(deck: DeckList) -> tuple[Card | None, list[Card | None]]:
    """The buddy, and the cards that are shuffled, with None for each that the catalog lacks."""
    named = deck.buddy
    cards = [entry.card for entry in deck.played for _ in range(entry.count - (entry is named))]
    if named:
        return named.card, cards
    buddy = default_buddy(filter(None, cards), deck.flag.card if deck.flag else None)
    if buddy:
        cards.remove(buddy)
    return buddy, cards


def validate(deck: DeckList, rules: RuleSet, lookup: Lookup, counts_only: bool = False) -> Report:
    """With `counts_only`, only what needs no knowledge of the cards."""
    if counts_only:
        deck = _with_typed_flag(deck)
    problems = [*_flag(deck, lookup, counts_only), *_buddy(deck, counts_only), *_counts(deck, rules)]
    problems = causes.explain(problems, deck, rules, _counts)
    if not counts_only:
        problems += [*_unknown(deck, lookup), *_unusable(deck, lookup), *_unsupported(deck)]
    problems += [remark for remark in deck.remarks if not (counts_only and remark.code == "unknown-number")]
    if second := deck.section("lost"):
        message = f"{_NO_SECOND_DECK}: these {plural(total(second), 'card')} are neither checked nor played."
        problems.append(Problem("warning", "not-covered", message, line=second[0].line))
    problems.sort(key=lambda problem: (problem.severity != "error", problem.line or 0))
    return Report(deck, rules, tuple(problems))


def _with_typed_flag(deck: DeckList) -> DeckList:
    """Without the catalog, a flag on an ordinary line shows only by its name."""
    if deck.flag:
        return deck
    likely = [e for e in deck.section("main") if not e.card and re.search(r"\bworld$", e.typed, re.I) and e.count == 1]
    return replace(deck, entries=[replace(e, section="flag") if e in likely else e for e in deck.entries])


def _flag(deck: DeckList, lookup: Lookup, counts_only: bool) -> Iterator[Problem]:
    flags = deck.section("flag")
    if not flags:
        yield causes.missing_flag(deck, lookup)
    elif total(flags) > 1:
        extra = flags[1] if len(flags) > 1 else flags[0]
        listed = ", ".join(f"{entry.count} {entry.name}" if entry.count > 1 else entry.name for entry in flags[:5])
        message = f"The deck has {total(flags)} flags ({listed}) and must have exactly 1. Keep one."
        if any(causes.needs_second_deck(entry) for entry in flags):
            message += f" {_NO_SECOND_DECK}, nor is changing flags during a game."
        repeated = len(flags) == total(flags) == 2 and flags[0].key == flags[1].key
        mend = Mend("drop", extra.line) if repeated else None
        yield Problem("error", "flag-count", message, extra.name, extra.line, mend=mend)
    elif flags[0].card and flags[0].card.type != "Flag":
        fitting, _ = causes.fitting_flag(deck, lookup)
        advice = f"{fitting.name} would fit." if fitting else "Name a flag card."
        message = f"{quoted(flags[0].name)} is {_kind(flags[0].card)}, not a flag. {advice}"
        yield Problem("error", "flag-count", message, flags[0].name, flags[0].line, fitting.name if fitting else None)
    elif causes.needs_second_deck(flags[0]):
        message = f"{_NO_SECOND_DECK}, so this deck will not play as it does at the table."
        yield Problem("warning", "not-covered", message, flags[0].name, flags[0].line)


def _kind(card: Card) -> str:
    return f"{'an' if card.type[0] == 'I' else 'a'} {card.type.lower()}"


def flag_card(deck: DeckList) -> Card | None:
    """The flag, if the deck's cards can be judged by it."""
    flags = deck.section("flag")
    card = flags[0].card if len({entry.key for entry in flags}) == 1 else None
    return card if card and card.type == "Flag" else None


def _buddy(deck: DeckList, counts_only: bool) -> Iterator[Problem]:
    flag, buddy = flag_card(deck), deck.buddy
    for entry in deck.section("buddy", "main", "sideboard"):
        if entry.names_buddy and entry is not buddy:
            if entry.section == "sideboard":
                message = f"The buddy cannot be in the sideboard. Move {quoted(entry.name)} up, or drop its mark."
            elif buddy and buddy.key == entry.key and buddy.marked != entry.marked:
                message = (
                    "The buddy is given twice. A `Buddy:` line is a card of its own, while `(buddy)` marks one of "
                    "that line's copies. Keep one of the two."
                )
            else:
                message = f"A deck has one buddy, and {quoted(buddy.name if buddy else '')} is already it. Keep one."
            yield Problem("error", "buddy", message, entry.name, entry.line)
    if buddy is None:
        chosen = set_buddy_aside(deck)[0]
        if chosen:
            message = f"No buddy is named, so games will set aside one {quoted(chosen.name)}."
            yield Problem(
                "warning", "no-buddy", f"{message} To choose, add `(buddy)` to a monster's line.", chosen.name
            )
        elif counts_only or not all(entry.card for entry in deck.played):
            yield Problem("warning", "no-buddy", "No buddy is named. Add `(buddy)` to a monster's line.")
        else:
            yield Problem("error", "buddy", "The deck has no monster that its flag can use as the buddy. Add one.")
    elif buddy.card and not counts_only:
        if not buddy.card.is_monster:
            message = f"{quoted(buddy.name)} is {_kind(buddy.card)}, and buddies that are not monsters are not covered."
            yield Problem("error", "buddy", f"{message} Name a monster.", buddy.name, buddy.line)
        elif flag and not usable(flag, buddy.card):
            message = f"{flag.name} cannot use {quoted(buddy.name)}, so it cannot be the buddy."
            yield Problem("error", "buddy", f"{message} Name a monster that it can use.", buddy.name, buddy.line)


def _counts(deck: DeckList, rules: RuleSet) -> list[Problem]:
    """The errors that depend on the rule set, or on how the list is read."""
    return [*_size(deck, rules), *_copies(deck, rules), *_sideboard(deck)]


def _size(deck: DeckList, rules: RuleSet) -> Iterator[Problem]:
    if not size_fits(deck.size, rules):
        gap = DECK_SIZE - deck.size
        message = (
            f"The deck has {plural(deck.size, 'card')} besides the flag, and {rules.name} needs "
            f"{'exactly' if rules.exact_deck_size else 'at least'} {DECK_SIZE}, buddy included. "
            f"{'Add' if gap > 0 else 'Remove'} {abs(gap)}.{causes.swallowed(deck)}"
        )
        yield Problem("error", "deck-size", message)


def _copies(deck: DeckList, rules: RuleSet) -> Iterator[Problem]:
    entries = deck.section("buddy", "main", "sideboard")
    flag, buddy = flag_card(deck), deck.buddy
    counts: Counter[str] = Counter()
    limits: dict[CopyLimit, Entry] = {}
    for entry in entries:
        counts[entry.key] += entry.count
        for limit in copy_limits(entry.card or Card(entry.typed, "Monster"), flag):
            limits.setdefault(limit, entry)
    told: set[frozenset[str]] = set()
    for limit, owner in sorted(limits.items(), key=lambda pair: pair[0].most):
        over = limit.held(counts, buddy.key if buddy else None, rules) - limit.most
        if over > 0 and limit.keys not in told:
            told.add(limit.keys)
            holding = [entry for entry in entries if entry.key in limit.keys]
            yield _too_many(limit, owner, holding, over, buddy, rules)


def _too_many(
    limit: CopyLimit, owner: Entry, holding: list[Entry], over: int, buddy: Entry | None, rules: RuleSet
) -> Problem:
    names = " and ".join(quoted(name) for name in (owner.name, *limit.partners))
    lines = [str(entry.line) for entry in holding if entry.line]
    among = [f"lines {', '.join(lines[:8])}{', ...' * (len(lines) > 8)}"] if len(lines) > 1 else []
    among += ["buddy included"] if buddy in holding else []
    among += ["sideboard included"] if any(entry.section == "sideboard" for entry in holding) else []
    allowed = f"{limit.most}{' plus the buddy' if buddy in holding and not rules.buddy_counts_as_copy else ''}"
    why = {
        "rules": f"{rules.name} allows {allowed}",
        "text": f"the card's text allows {allowed}{' in all' if limit.partners else ''}",
        "omni lord": f"an Omni Lord outside its own world's flag is limited to {allowed}",
    }[limit.reason]
    where = f" ({'; '.join(among)})" if among else ""
    message = f"There are {total(holding)} copies of {names}{where}, and {why}. Remove {over}."
    last = next((entry for entry in reversed(holding) if entry.section != "buddy"), holding[-1])
    return Problem("error", "too-many-copies", message, owner.name, last.line)


def _sideboard(deck: DeckList) -> Iterator[Problem]:
    side = deck.section("sideboard")
    if (over := total(side) - SIDEBOARD_LIMIT) > 0:
        message = f"The sideboard has {total(side)} cards and may hold {SIDEBOARD_LIMIT}. Remove {over}."
        yield Problem("error", "sideboard-size", message, line=deck.heading_lines.get("sideboard") or side[0].line)


def _unknown(deck: DeckList, lookup: Lookup) -> Iterator[Problem]:
    unknown = [entry for entry in deck.section("flag", "buddy", "main", "sideboard") if entry.card is None]
    for index, entry in enumerate(unknown):
        numbered = lookup.find(entry.number) if entry.number else None
        if numbered and lookup.find(entry.typed):
            message = (
                f"{entry.number} is {quoted(numbered.name)}, not {quoted(entry.typed)}. Keep the name or the number."
            )
            yield Problem("error", "unknown-card", message, entry.typed, entry.line)
            continue
        suggestion = lookup.suggest(entry.typed) if index < _SUGGEST_FOR else Suggestion()
        if numbered:
            suggestion = Suggestion((numbered.name,), sure=numbered.name in suggestion.names)
        advice = suggestion.question() or "Check the spelling, or import the card."
        if not suggestion.sure and not entry.counted and entry.section == "main" and not is_number(entry.typed):
            advice += " If the line is a title or a note, start it with `Name:` or `#`."
        message = (
            f"No card {'has the number' if is_number(entry.typed) else 'is named'} {quoted(entry.typed)}. {advice}"
        )
        mend = Mend("rename", entry.line, numbered or lookup.find(suggestion.names[0])) if suggestion.sure else None
        best = suggestion.names[0] if suggestion.names else None
        yield Problem("error", "unknown-card", message, entry.typed, entry.line, best, mend)


def _once_each(entries: list[Entry]) -> list[tuple[Entry, Card]]:
    first: dict[str, tuple[Entry, Card]] = {}
    for entry in entries:
        if entry.card:
            first.setdefault(entry.key, (entry, entry.card))
    return list(first.values())


def _unusable(deck: DeckList, lookup: Lookup) -> Iterator[Problem]:
    flag = flag_card(deck)
    entries = _once_each(deck.section("main", "sideboard"))
    unusable = [(entry, card) for entry, card in entries if flag and card.type != "Flag" and not usable(flag, card)]
    if not flag or not unusable:
        return
    better, fits_all = causes.fitting_flag(deck, lookup)
    for index, (entry, card) in enumerate(unusable):
        worlds = f" ({' / '.join(card.worlds)})" if card.worlds else ""
        message = f"{flag.name} cannot use {quoted(card.name)}{worlds}: it can only be charged or spent. Replace it"
        hint = better if better and fits_all and entry.section == "main" else None
        message += f", or change the flag: {hint.name} can use the whole deck." if hint and not index else "."
        yield Problem("warning", "unusable-card", message, card.name, entry.line, hint.name if hint else None)


def _unsupported(deck: DeckList) -> Iterator[Problem]:
    for entry, card in _once_each(deck.section("flag", "buddy", "main")):
        if card.unread:
            blocked = any(ability.blocks_play for ability in card.unread) and card.type != "Flag"
            result = "it can only be charged" if blocked else "games will ignore that text"
            more = f" and {len(card.unread) - 1} more" if len(card.unread) > 1 else ""
            text = quoted(" ".join(card.unread[0].text.split()))
            message = f"The engine cannot play all of {quoted(card.name)}, so {result}: {text}{more}."
            yield Problem("warning", "unsupported-text", message, card.name, entry.line)
