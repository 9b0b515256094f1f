"""Why a list is probably wrong: the flag it lacks, or another way to read it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from fcbtool.cards.card import Card
from fcbtool.cards.flags import may_start
from fcbtool.cards.rulesets import DECK_SIZE, RULE_SETS, SIDEBOARD_LIMIT, RuleSet
from fcbtool.cards.traits import flag_admits
from fcbtool.decks.decklist import DeckList, Entry, Mend, Problem, total
from fcbtool.decks.files.headings import heading
from fcbtool.decks.files.sections import CALLED
from fcbtool.decks.leaders import Leaders, is_own_world
from fcbtool.decks.lookup import Lookup, quoted
from fcbtool.language import tr, trn

Check = Callable[[DeckList, RuleSet], list[Problem]]


def fitting_flag(deck: DeckList, lookup: Lookup) -> tuple[Card | None, bool]:
    """The flag that can use the most of the deck, and whether it alone is the best and can use it all."""
    held = [(entry.card, entry.count) for entry in deck.played if entry.card]

    buddies = [entry.card for entry in deck.buddies if entry.card]
    in_deck = [card for card, _ in held if card.type == "Flag"]

    def fit(flag: Card) -> tuple[int, ...]:
        tests = Leaders(flag, buddies, in_deck).can_use, partial(is_own_world, flag), partial(flag_admits, flag)
        return tuple(sum(n for card, n in held if test(card)) for test in tests)

    ranked = sorted(
        ((fit(flag), flag) for flag in lookup.flags() if may_start(flag)), key=lambda pair: pair[0], reverse=True
    )
    if not ranked or not ranked[0][0][0]:
        return None, False
    (best, flag), *others = ranked
    unrivalled = all(score < best or other.name == flag.name for score, other in others)
    return flag, unrivalled and best[0] == sum(count for _, count in held)


def missing_flag(deck: DeckList, lookup: Lookup) -> Problem:
    flag, sure = fitting_flag(deck, lookup)
    if flag is None:
        return Problem("error", "flag-count", tr("The deck has no flag. Add a line `Flag: NAME` at the top."))
    if sure:
        message = tr("The deck has no flag. {flag} fits its cards: add `Flag: {flag}`.", flag=flag.name)
    else:
        message = tr("The deck has no flag. {flag} fits best: add `Flag: {flag}`.", flag=flag.name)
    # A misspelt flag on an ordinary line is mended by its spelling.
    misspelt = any(not e.card and flag.name in lookup.suggest(e.typed).names for e in deck.played[:100])
    mend = Mend("add", card=flag) if sure and not misspelt else None
    return Problem("error", "flag-count", message, suggestion=flag.name, mend=mend)


def explain(problems: list[Problem], deck: DeckList, rules: RuleSet, check: Check) -> list[Problem]:
    """The problems, with what would make those that `check` finds go away, and a warning of a likely sideboard."""
    failing = check(deck, rules)
    advice = []
    if failing:
        advice = [words for other, words in _other_readings(deck, rules) if not check(other, rules)][:1]
    elsewhere = {name: check(deck, other) for name, other in RULE_SETS.items() if failing and other != rules}
    explained = []
    for problem in problems:
        if problem in failing:
            allowing = [name for name, found in elsewhere.items() if not any(_same(problem, p) for p in found)]
            problem = replace(problem, message=" ".join([problem.message, *advice, *_allowed_by(allowing)]))
        explained.append(problem)
    return explained + list(_unmarked_sideboard(deck, rules))


def _same(one: Problem, other: Problem) -> bool:
    return (one.code, one.card) == (other.code, other.card)


def _allowed_by(names: list[str]) -> list[str]:
    if not names:
        return []
    official = len(names) > 1 and all(name.startswith("official") for name in names)
    if official:
        words = tr("The official sets ({names}) allow it: write `Rules: {rules}` or pass `--rules {rules}`.")
    else:
        words = tr("{names} would allow it: write `Rules: {rules}` or pass `--rules {rules}`.")
    return [words.format(names=(", " if official else f" {tr('and')} ").join(names), rules=names[0])]


def _other_readings(deck: DeckList, rules: RuleSet) -> Iterator[tuple[DeckList, str]]:
    """Players disagree on whether the buddy is one of the listed copies or one more."""

    def swapped(old: Entry, *new: Entry) -> DeckList:
        return replace(deck, entries=[e for entry in deck.entries for e in (new if entry is old else (entry,))])

    buddy, main = deck.buddy, deck.section("main")
    if buddy is None:
        if deck.size == DECK_SIZE - 1:
            added = replace(deck, entries=[*deck.entries, Entry(1, "\0", None, "buddy")])
            yield added, tr("If the buddy was left out, a line `Buddy: NAME` is a card of its own and makes it legal.")
        for entry in main[:100]:
            if entry.card is None or entry.card.is_monster:
                line = f"{entry.count} {entry.name} (buddy)"
                yield (
                    swapped(entry, replace(entry, marked=True)),
                    tr("If one is the buddy, `{line}` makes it legal.", line=line),
                )
    elif buddy.marked:
        yield (
            swapped(buddy, replace(buddy, marked=False), Entry(1, buddy.typed, buddy.card, "buddy")),
            tr(
                "`(buddy)` marks one of that line's copies. If you meant one more, drop the mark and add `Buddy: "
                "{card}`, which makes it legal.",
                card=buddy.name,
            ),
        )
    elif listed := next((entry for entry in main if entry.key == buddy.key), None):
        without = swapped(listed, replace(listed, marked=True))
        without.entries.remove(buddy)
        yield (
            without,
            tr(
                "The `Buddy:` line counts as a card of its own. If you meant one of the listed copies, delete "
                "that line and write `{n} {card} (buddy)`, which makes it legal.",
                n=listed.count,
                card=listed.name,
            ),
        )


def swallowed(deck: DeckList) -> str:
    """For a deck that is too small: the heading under which the rest of it may stand."""
    for section, line in deck.heading_lines.items():
        held = total(deck.section(section))
        if section != "lost" and deck.format == "text" and 0 < -deck.spare <= held:
            where = trn(
                "From line {line} on, {n} card is in {section}",
                "From line {line} on, {n} cards are in {section}",
                held,
                line=line,
                section=tr(CALLED[section]),
            )
            return tr("{where}: if the deck goes on there, put a line `Main deck` above its cards.", where=where)
    return ""


def _unmarked_sideboard(deck: DeckList, rules: RuleSet) -> Iterator[Problem]:
    """Whole lines at the end without which the deck would be complete."""
    played, spare = deck.played, deck.spare
    told = any(remark.code in ("unmarked-sideboard", "section") for remark in deck.remarks)
    if deck.section("sideboard") or told or spare <= 0:
        return
    gaps = [at for at in range(1, len(played)) if played[at - 1].section == "main" and _set_apart(deck, played, at)]
    for at in range(1, len(played)):
        first, tail = played[at], total(played[at:])
        if tail > min(spare, SIDEBOARD_LIMIT) or any(entry.names_buddy for entry in played[at:]):
            continue
        # A deck of 52 is common where it is allowed, so a short tail must show some other sign.
        evident = spare == SIDEBOARD_LIMIT or at in gaps or (rules.exact_deck_size and spare > 1)
        if gaps == [at] or (tail == spare and evident):
            last = trn("The last card", "The last {n} cards", tail)
            rest = deck.size - tail
            message = tr(
                "{last}, from {card} on, may be a sideboard: the rest make {rest}. If so, put a line `Sideboard` "
                "above them.",
                last=last,
                card=quoted(first.name),
                rest=rest,
            )
            yield Problem("warning", "unmarked-sideboard", message, first.name, first.line)
            return


def _set_apart(deck: DeckList, entries: list[Entry], at: int) -> bool:
    """By blank lines, a rule or a comment, and not by a heading such as "Spells"."""
    above, line = entries[at - 1].line, entries[at].line
    if not above or not line or deck.format != "text":
        return False
    between = deck.lines[above : line - 1]
    worded = [text.strip() for text in between if any(map(str.isalpha, text))]
    return bool(between) and all(text.startswith(("#", "//")) and not heading(text) for text in worded)
