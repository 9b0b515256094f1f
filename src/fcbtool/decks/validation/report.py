"""Checking a deck list: every problem at once, each with its likely cause and its mend."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.doubts import doubt_of
from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import DECK_SIZE, SIDEBOARD_LIMIT, RuleSet
from fcbtool.decks.decklist import (
    DeckList,
    Entry,
    Mend,
    Problem,
    Section,
    add_or_remove,
    cards_of,
    count_of_cards,
    place,
    total,
)
from fcbtool.decks.files.lines import is_number
from fcbtool.decks.leaders import LOST_DECK_SIZE, Leaders, backs_of
from fcbtool.decks.lookup import Lookup, Suggestion, quoted
from fcbtool.decks.validation import causes, flags
from fcbtool.decks.validation.buddies import check_buddies, set_buddies_aside, team_of
from fcbtool.decks.validation.legality import CopyLimit, Restriction, copy_limits, restricted_limits, size_fits
from fcbtool.errors import CheckFailed
from fcbtool.language import tr, trn

_SUGGEST_FOR: Final = 100  # unknown names; past that, the file is no deck
_CHECKED: Final[tuple[Section, ...]] = ("flag", "extra flag", "buddy", "main", "lost", "sideboard")


@dataclass(frozen=True)
class Report:
    deck: DeckList
    rules: RuleSet
    problems: tuple[Problem, ...]
    backs: tuple[Card, ...] = ()  # of the flag, which games need and lists leave out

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
            "buddies": [entry.name for entry in self.deck.buddies],
            "extra_flags": [entry.name for entry in self.deck.section("extra flag")],
            "lost_deck": total(self.deck.section("lost")),
            "maybe": total(self.deck.section("maybe")),
            "problems": [problem.as_json() for problem in self.problems],
        }

    def standing(self) -> str:
        """As in "48 of 51; no buddy"."""
        parts = [tr("{n} of {size}", n=self.deck.size, size=DECK_SIZE + _partners(self.deck))]
        parts += [] if self.deck.flag else [tr("no flag")]
        parts += [] if self.deck.buddy else [tr("no buddy")]
        codes = Counter(problem.code for problem in self.errors)
        if len(self.deck.section("flag")) and codes["flag-count"]:
            parts.append(tr("not exactly one flag") if total(self.deck.section("flag")) > 1 else tr("wrong flags"))
        if self.deck.buddy and codes["buddy"]:
            parts.append(tr("an illegal buddy"))
        over = [problem.card or "" for problem in self.errors if problem.code in ("too-many-copies", "restricted")]
        parts += [tr("too many {card}", card=name) for name in over]
        if unknown := codes["unknown-card"]:
            parts.append(trn("{n} unknown card", "{n} unknown cards", unknown))
        if unusable := sum(problem.code == "unusable-card" for problem in self.problems):
            parts.append(trn("{n} unusable card", "{n} unusable cards", unusable))
        if foreign := codes["foreign-card"]:
            parts.append(trn("{n} foreign card", "{n} foreign cards", foreign))
        if (lost := total(self.deck.section("lost"))) or codes["lost-deck"]:
            faulty = codes["lost-deck"] and lost == LOST_DECK_SIZE
            counted = tr("Lost Deck {n} of {size}", n=lost, size=LOST_DECK_SIZE)
            parts.append(tr("an illegal Lost Deck") if faulty else counted)
        if side := total(self.deck.section("sideboard")):
            parts.append(tr("sideboard {n} of {size}", n=side, size=SIDEBOARD_LIMIT))
        if maybe := total(self.deck.section("maybe")):
            parts.append(tr("{n} on the maybe list", n=maybe))
        return "; ".join([*parts, tr("legal under {rules}", rules=self.rules.name)] if self.valid else parts)

    def refusal(self) -> str:
        lines = [tr("{deck} is not legal under {rules}:", deck=self.deck.name, rules=self.rules.name)]
        lines += [f"  {place(self.deck.source, error.line)}: {error.message}" for error in self.errors]
        return "\n".join(lines)

    def playable(self) -> Deck:
        """The deck with its buddies set aside, named or not. Raises `CheckFailed` if it is illegal."""
        deck, flag = self.deck, self.deck.flag
        known = all(entry.card for entry in deck.section("extra flag", "buddy", "main", "lost"))
        if not self.valid or not flag or not flag.card or not known:
            raise CheckFailed(self.refusal())
        buddies, cards = set_buddies_aside(deck)
        return Deck(
            deck.name,
            flag.card,
            buddies[0] if buddies else None,
            tuple(card for card in cards if card),
            more_buddies=tuple(buddies[1:]),
            extra_flags=(*cards_of(deck.section("extra flag")), *self.backs),
            lost_deck=tuple(cards_of(deck.section("lost"))),
        )


def validate(
    deck: DeckList, rules: RuleSet, lookup: Lookup, counts_only: bool = False, restricted: Sequence[Restriction] = ()
) -> Report:
    """With `counts_only`, only what needs no knowledge of the cards."""
    if counts_only:
        deck = _with_typed_flag(deck)
    leaders = flags.leaders_of(deck, lookup)
    extras = cards_of(deck.section("extra flag"))
    backs = [back for back in backs_of(leaders.flag, lookup.flags()) if back not in extras] if leaders else []
    problems = [*flags.starting_flag(deck, lookup), *flags.other_flags(deck, lookup)]
    problems += [*check_buddies(deck, leaders, lookup, counts_only), *_counts(deck, rules)]
    problems = causes.explain(problems, deck, rules, _counts)
    problems += [*flags.lost_deck(deck, leaders, counts_only), *_restricted(deck, rules, restricted)]
    if not counts_only:
        problems += [*_unknown(deck, lookup), *flags.foreign_cards(deck, leaders), *_unusable(deck, leaders, lookup)]
        problems += _not_as_printed(deck, backs)
    problems += [remark for remark in deck.remarks if not (counts_only and remark.code == "unknown-number")]
    problems.sort(key=lambda problem: (problem.severity != "error", problem.line or 0))
    return Report(deck, rules, tuple(problems), tuple(backs))


def _with_typed_flag(deck: DeckList) -> DeckList:
    """Without the catalog, a flag on an ordinary line shows only by its name."""
    if deck.flag:
        return deck
    likely = [e for e in deck.section("main") if not e.card and re.search(r"\bworld$", e.typed, re.I) and e.count == 1]
    return replace(deck, entries=[replace(e, section="flag") if e in likely else e for e in deck.entries])


def _partners(deck: DeckList) -> int:
    """The buddies after the first, which are on top of the deck's size."""
    return max(0, len(team_of(deck)) - 1)


def _counts(deck: DeckList, rules: RuleSet) -> list[Problem]:
    """The errors that depend on the rule set, or on how the list is read."""
    return [*_size(deck, rules), *_copies(deck, rules), *_sideboard(deck)]


def _size(deck: DeckList, rules: RuleSet) -> Iterator[Problem]:
    partners = _partners(deck)
    if not size_fits(deck.size, rules, partners):
        gap = DECK_SIZE + partners - deck.size
        message = tr(
            "The deck has {cards} besides the flag, and {rules} needs {size}, {included}.",
            cards=count_of_cards(deck.size),
            rules=rules.name,
            size=(tr("exactly {n}") if rules.exact_deck_size else tr("at least {n}")).format(n=DECK_SIZE + partners),
            included=tr("buddies included") if partners else tr("buddy included"),
        )
        message = f"{message} {add_or_remove(gap)} {causes.swallowed(deck)}".rstrip()
        yield Problem("error", "deck-size", message)


def _copies(deck: DeckList, rules: RuleSet) -> Iterator[Problem]:
    entries, flag = deck.section("buddy", "main", "lost", "sideboard"), flags.flag_card(deck)
    limits = [limit for entry in entries for limit in copy_limits(entry.card or Card(entry.typed, "Monster"), flag)]
    return _over(limits, entries, team_of(deck), rules)


def _restricted(deck: DeckList, rules: RuleSet, restricted: Sequence[Restriction]) -> Iterator[Problem]:
    flag = (deck.flag.card or Card(deck.flag.typed, "Flag")) if deck.flag else None
    return _over(restricted_limits(restricted, flag), deck.section(*_CHECKED), team_of(deck), rules)


def _over(limits: list[CopyLimit], entries: list[Entry], buddies: list[Entry], rules: RuleSet) -> Iterator[Problem]:
    counts: Counter[str] = Counter()
    for entry in entries:
        counts[entry.key] += entry.count
    told: set[frozenset[str]] = set()
    for limit in sorted(dict.fromkeys(limits), key=lambda limit: limit.most):
        over = limit.held(counts, [buddy.key for buddy in buddies], rules) - limit.most
        if over > 0 and limit.keys not in told:
            told.add(limit.keys)
            holding = [entry for entry in entries if entry.key in limit.keys]
            yield _too_many(limit, holding, over, any(buddy in holding for buddy in buddies), rules)


def _too_many(limit: CopyLimit, holding: list[Entry], over: int, with_buddy: bool, rules: RuleSet) -> Problem:
    partners = [name_key(name) for name in limit.partners]
    owner = next((entry for entry in holding if entry.key not in partners), holding[0])
    names = f" {tr('and')} ".join(quoted(name) for name in (owner.name, *limit.partners))
    lines = [str(entry.line) for entry in holding if entry.line]
    among = [tr("lines {lines}", lines=", ".join(lines[:8]) + ", ..." * (len(lines) > 8))] if len(lines) > 1 else []
    among += [tr("buddy included")] if with_buddy else []
    among += [tr("sideboard included")] if any(entry.section == "sideboard" for entry in holding) else []
    besides = with_buddy and limit.most and not rules.buddy_counts_as_copy
    why = {
        "rules": tr("{rules} allows {most}"),
        "text": tr("the card's text allows {most} in all") if limit.partners else tr("the card's text allows {most}"),
        "omni lord": tr("an Omni Lord outside its own world's flag is limited to {most}"),
        "restricted": tr("the restricted list allows {most}") if limit.most else tr("the restricted list allows none"),
    }[limit.reason].format(rules=rules.name, most=tr("{n} plus the buddy", n=limit.most) if besides else limit.most)
    names += f" ({'; '.join(among)})" if among else ""
    message = trn(
        "There is {n} copy of {card}, and {why}.",
        "There are {n} copies of {card}, and {why}.",
        total(holding),
        card=names,
        why=why,
    )
    message += f" {add_or_remove(-over)}"
    last = next((entry for entry in reversed(holding) if entry.section != "buddy"), holding[-1])
    return Problem(
        "error", "restricted" if limit.reason == "restricted" else "too-many-copies", message, owner.name, last.line
    )


def _sideboard(deck: DeckList) -> Iterator[Problem]:
    side = deck.section("sideboard")
    if (over := total(side) - SIDEBOARD_LIMIT) > 0:
        message = tr(
            "The sideboard has {n} cards and may hold {size}. Remove {over}.",
            n=total(side),
            size=SIDEBOARD_LIMIT,
            over=over,
        )
        yield Problem("error", "sideboard-size", message, line=deck.heading_lines.get("sideboard") or side[0].line)


def _unknown(deck: DeckList, lookup: Lookup) -> Iterator[Problem]:
    unknown = [entry for entry in deck.section(*_CHECKED) if entry.card is None]
    for index, entry in enumerate(unknown):
        numbered = lookup.find(entry.number) if entry.number else None
        if numbered and lookup.find(entry.typed):
            message = tr(
                "{number} is {card}, not {typed}. Keep the name or the number.",
                number=entry.number,
                card=quoted(numbered.name),
                typed=quoted(entry.typed),
            )
            yield Problem("error", "unknown-card", message, entry.typed, entry.line)
            continue
        suggestion = lookup.suggest(entry.typed) if index < _SUGGEST_FOR else Suggestion()
        if numbered:
            suggestion = Suggestion((numbered.name,), sure=numbered.name in suggestion.names)
        advice = suggestion.question() or tr("Check the spelling, or import the card.")
        if not suggestion.sure and not entry.counted and entry.section == "main" and not is_number(entry.typed):
            advice += " " + tr("If the line is a title or a note, start it with `Name:` or `#`.")
        lacking = tr("No card has the number {typed}.") if is_number(entry.typed) else tr("No card is named {typed}.")
        message = f"{lacking.format(typed=quoted(entry.typed))} {advice}"
        mend = Mend("rename", entry.line, numbered or lookup.find(suggestion.names[0])) if suggestion.sure else None
        best = suggestion.names[0] if suggestion.names else None
        yield Problem("error", "unknown-card", message, entry.typed, entry.line, best, mend)


def _once_each(entries: list[Entry]) -> list[tuple[Entry, Card]]:
    first: dict[str, tuple[Entry, Card]] = {}
    for entry in entries:
        if entry.card:
            first.setdefault(entry.key, (entry, entry.card))
    return list(first.values())


def _unusable(deck: DeckList, leaders: Leaders | None, lookup: Lookup) -> Iterator[Problem]:
    if leaders is None:
        return
    flag, entries = leaders.flag, _once_each(deck.section("main", "sideboard"))
    judged = [(e, card) for e, card in entries if card.type != "Flag" and not leaders.is_lost(card)]
    if not (unusable := [(e, card) for e, card in judged if not (leaders.can_use(card) or leaders.is_foreign(card))]):
        return
    better, fits_all = causes.fitting_flag(deck, lookup)
    for index, (entry, card) in enumerate(unusable):
        worlds = f" ({' / '.join(card.worlds)})" if card.worlds else ""
        hint = better if better and fits_all and entry.section == "main" else None
        advice = tr("Replace it.")
        if hint and not index:
            advice = tr("Replace it, or change the flag: {flag} can use the whole deck.", flag=hint.name)
        name = quoted(card.name) + worlds
        message = tr(
            "{flag} cannot use {card}: it can only be charged or spent. {advice}",
            flag=flag.name,
            card=name,
            advice=advice,
        )
        yield Problem("warning", "unusable-card", message, card.name, entry.line, hint.name if hint else None)


def _not_as_printed(deck: DeckList, backs: list[Card]) -> Iterator[Problem]:
    entries = deck.section("flag", "extra flag", "buddy", "main", "lost") + [Entry(1, b.name, b) for b in backs]
    for entry, card in _once_each(entries):
        if doubt := doubt_of(card):
            yield Problem("warning", "doubtful-card", f"{quoted(card.name)}: {doubt}", card.name, entry.line)
        if card.unread:
            blocked = any(ability.blocks_play for ability in card.unread) and card.type != "Flag"
            result = tr("it can only be charged") if blocked else tr("games will ignore that text")
            text = quoted(" ".join(card.unread[0].text.split()))
            text = tr("{text} and {n} more", text=text, n=len(card.unread) - 1) if len(card.unread) > 1 else text
            message = tr(
                "The engine cannot play all of {card}, so {result}: {text}.",
                card=quoted(card.name),
                result=result,
                text=text,
            )
            yield Problem("warning", "unsupported-text", message, card.name, entry.line)
