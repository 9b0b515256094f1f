"""Changing a deck list line by line, so that its comments, order and way of writing stay."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product, takewhile
from pathlib import Path
from typing import Final, Literal

from fcbtool.cards.card import Card
from fcbtool.cards.flags import may_be_extra_flag
from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import DECK_SIZE, RuleSet
from fcbtool.decks.decklist import APART, LABELLED, TITLES, DeckList, Entry, FileFormat, Mend, Section, cards_of, total
from fcbtool.decks.files.headings import heading
from fcbtool.decks.files.lines import plain, without_comment
from fcbtool.decks.files.reading import read_deck
from fcbtool.decks.files.sections import CALLED, section_of
from fcbtool.decks.files.writing import chosen_number, entry_line, format_of, render, text_lines
from fcbtool.decks.leaders import buddy_team, named_among, of_lost_world, required_extra_flags
from fcbtool.decks.lookup import Lookup, quoted
from fcbtool.decks.validation.flags import leaders_of
from fcbtool.decks.validation.report import validate
from fcbtool.errors import FcbError

_OPTIONS: Final[dict[Section, str]] = {"sideboard": "--sideboard", "maybe": "--maybe"}


class Draft:
    """A deck being edited, as text whatever its file's format. `changes` tells what was done."""

    def __init__(self, deck: DeckList, lookup: Lookup) -> None:
        self.lookup = lookup
        self.original = deck
        self.changes: list[str] = []
        self.deck = self._read(deck.lines if deck.format == "text" else text_lines(deck))
        # Sections that the rest of the list only implies get their headings, since an edit changes the rest.
        for line, section in sorted(self.deck.implied.items(), reverse=True):
            self.deck = self._spliced(line - 1, line - 1, [TITLES[section]])

    def _read(self, lines: list[str]) -> DeckList:
        text = "".join(line + "\n" for line in lines)
        return read_deck(text, self.lookup, self.original.name, self.original.source, as_text=True)

    def _spliced(self, start: int, stop: int, lines: list[str]) -> DeckList:
        return self._read(self.deck.lines[:start] + lines + self.deck.lines[stop:])

    def text_for(self, path: str | Path) -> str:
        """In the format that a file of this name should hold."""
        return self.text(format_of(path))

    def text(self, format: FileFormat = "text") -> str:
        return "".join(line + "\n" for line in self.deck.lines) if format == "text" else render(self.deck, format)

    def set_label(self, label: Literal["Name", "Rules"], value: str) -> None:
        lines = [line for at, line in enumerate(self.deck.lines, 1) if at not in self.deck.label_lines[label]]
        opening = list(takewhile(lambda line: line.startswith(("#", "//", "Name:")), lines))
        at = min(self.deck.label_lines[label], default=len(opening) + 1) - 1
        self.deck = self._read([*lines[:at], f"{label}: {' '.join(value.split())}", *lines[at:]])

    def add_comment(self, words: str) -> None:
        self.deck = self._spliced(0, 0, [f"# {' '.join(words.split())}"])

    def _entry(self, card: Card, count: int, section: Section) -> Entry:
        return Entry(count, card.name, card, section, number=self.lookup.number_for(card))

    def add(self, card: Card, count: int = 1, section: Section = "main") -> None:
        """A Lost card goes to the Lost Deck, and a flag to its own line unless it is a card of the deck."""
        if section == "main":
            leaders = leaders_of(self.deck, self.lookup)
            section = "lost" if (leaders.is_lost if leaders else of_lost_world)(card) else section_of(card)
        if section == "flag":
            if self.deck.flag or count > 1:
                raise FcbError(f"{card.name} is a flag, and a deck has just one. To change it, use --flag.")
            return self.set_flag(card)
        if section in LABELLED:
            if count > 1 or any(entry.card == card for entry in self.deck.section(section)):
                raise FcbError(f"A deck has {card.name} just once as its {section}. Add one, if it has none.")
            self._insert_label(self._entry(card, 1, section))
            return self.changes.append(f"Added `{TITLES[section]}: {card.name}`.")
        entries = self.deck.section(section)
        if listed := [entry for entry in entries if entry.card == card]:
            self._rewrite(listed[-1], replace(listed[-1], count=listed[-1].count + count))
        else:
            self._insert(self._entry(card, count, section), entries)
        now = total(entry for entry in self.deck.section(section) if entry.card == card)
        self.changes.append(f"Added {count} {card.name}{_in(section, 'to')} (now {now}).")
        return None

    def _insert(self, entry: Entry, neighbours: list[Entry]) -> None:
        """After the last card like it, if headings group the list, else after the last card."""
        line, end = entry_line(entry), len(self.deck.lines)
        if neighbours and (neighbours[-1].line or 0) - (neighbours[0].line or 0) >= len(neighbours):
            alike = [e for e in neighbours if e.card and entry.card and e.card.type == entry.card.type]
            level = [e for e in alike if e.card and entry.card and e.card.level == entry.card.level]
            neighbours = level or alike or neighbours
        starts = self.deck.heading_lines
        places = [(e.line or end, [line]) for e in neighbours[-1:]]
        if entry.section in APART:
            places += [(starts.get(entry.section, end), [line])]
        else:
            places += [(min(starts.values(), default=end + 1) - 1, [line]), (end, [line])]
        for at, lines in [*places, (end, [TITLES[entry.section], line])]:
            changed = self._spliced(at, at, lines)
            if _holdings(changed) == sorted([*_holdings(self.deck), _holding(entry)]):
                self.deck = changed
                return
        raise self._cannot_write(entry)

    def _cannot_write(self, entry: Entry) -> FcbError:
        return FcbError(f"{self.deck.source}: the line for {quoted(entry.name)} would not read back. Edit the file.")

    def remove(self, name: str, count: int | None = 1, section: Section = "main", card: Card | None = None) -> None:
        """With no count, every copy. The buddy goes last. `card` picks among cards that share the name."""

        holders = {entry.section for entry in self.deck.entries if entry.count and entry.key == name_key(name)}
        if section == "main" and "lost" in holders:  # a Lost card is nowhere else, but as the buddy
            section = "main" if "main" in holders else "lost"

        def holding() -> list[Entry]:
            entries = self.deck.section(*LABELLED, "main") if section == "main" else self.deck.section(section)
            named = [entry for entry in entries if entry.key == name_key(name) and card in (None, entry.card)]
            named = [entry for entry in named if entry.name == name or not exactly]
            return sorted(named, key=lambda entry: (entry.section == "main", not entry.marked))

        exactly = any(entry.card and entry.name == name for entry in self.deck.entries)  # "Spark", and not "Spark+"
        held = total(holding())
        where = CALLED[section].replace("the", "The", 1)
        if held == 0:
            elsewhere = [e.section for e in self.deck.section(*_OPTIONS) if e.key == name_key(name)]
            advice = f"It is{_in(elsewhere[0], 'in')}: add {_OPTIONS[elsewhere[0]]}." if elsewhere else ""
            raise FcbError(f"{where} has no {quoted(name)}. {advice or 'See `fcb deck show`.'}")
        if count is not None and count > held:
            raise FcbError(f"{where} has only {held} of {quoted(name)}. Remove fewer, or use --all.")
        left = 0 if count is None else held - count
        while (spare := total(entries := holding()) - left) > 0:
            self._rewrite(entries[-1], replace(entries[-1], count=max(0, entries[-1].count - spare)))
        self.changes.append(f"Removed {held - left} {name}{_in(section, 'from')} (now {left}).")

    def set_flag(self, flag: Card) -> None:
        while len(flags := self.deck.section("flag")) > 1:
            self._rewrite(flags[-1], replace(flags[-1], count=0))
        if flags:
            self._rewrite(flags[0], replace(self._entry(flag, 1, "flag"), comment=flags[0].comment))
        else:
            self._insert_label(self._entry(flag, 1, "flag"))
        self.changes.append(f"The flag is now {flag.name}.")
        while stray := [e for e in self.deck.section("extra flag") if e.card and not may_be_extra_flag(e.card, flag)]:
            self._rewrite(stray[0], replace(stray[0], count=0))
            self.changes.append(f"Removed the extra flag {stray[0].name}.")

    def set_buddy(self, card: Card, mark: bool = False) -> None:
        """As a card of its own; but with `mark`, or in a deck that is full, one of its listed copies becomes it."""
        while old := next((entry for entry in self.deck.entries if entry.marked and entry.count), None):
            self._rewrite(old, replace(old, marked=False))
        while len(own := self.deck.section("buddy")) > (0 if mark else 1):
            self._rewrite(own[-1], replace(own[-1], count=0))
        listed = next((entry for entry in self.deck.section("main") if entry.card == card), None)
        if own:
            self._rewrite(own[0], replace(self._entry(card, 1, "buddy"), comment=own[0].comment))
        elif listed and (mark or self.deck.size >= DECK_SIZE):
            self._rewrite(listed, replace(listed, marked=True))
        else:
            self._insert_label(self._entry(card, 1, "buddy"))
        self.changes.append(f"The buddy is now {card.name}.")

    def add_companions(self) -> None:
        """The lines that the flag's and the buddy's texts call for: extra flags, and the buddy's partners."""
        extras = cards_of(self.deck.section("extra flag"))
        flag = self.deck.flag.card if self.deck.flag else None
        for name in required_extra_flags(flag) if flag else ():
            if not named_among(name, extras) and (card := self.lookup.find(name)):
                self.add(card, section="extra flag")
        for name in buddy_team([entry.card for entry in self.deck.buddies if entry.card])[1]:
            if card := self.lookup.find(name):
                self.add(card, section="buddy")

    def _insert_label(self, entry: Entry) -> None:
        """In a blank left for it, else below the comments and labels that open the file."""
        lines, wanted = self.deck.lines, sorted([*_holdings(self.deck), _holding(entry)])
        blank = next((i for i, line in enumerate(lines) if re.fullmatch(rf"{entry.section}:\s*", line, re.I)), None)
        if blank is not None:
            filled = self._spliced(blank, blank + 1, [entry_line(entry)])
            if _holdings(filled) == wanted:
                self.deck = filled
                return
        at, above = 0, "|".join(["name", "rules", *LABELLED[: LABELLED.index(entry.section) + 1]])
        for index, line in enumerate(lines):
            if re.match(rf"\s*(?:{above})\s*[:-]", line, re.I) or (at == index == 0 and line.startswith("#")):
                at = index + 1
            elif line.strip() and not line.lstrip().startswith(("#", "//")):
                break
        # Under a sideboard's heading the line would start the deck.
        at = min([at, *(line - 1 for line in self.deck.heading_lines.values())])
        for start in (at, 0, len(lines)):
            if _holdings(changed := self._spliced(start, start, [entry_line(entry)])) == wanted:
                self.deck = changed
                return
        raise self._cannot_write(entry)

    def _rewrite(self, old: Entry, new: Entry) -> None:
        """Change as little of the line as gives the right reading."""
        at = (old.line or 1) - 1
        wanted = _holdings(self.deck)
        wanted.remove(_holding(old))
        wanted = sorted([*wanted, _holding(new)] if new.count else wanted)
        for start, lines in self._rewritings(at, old, new):
            changed = self._spliced(start, at + 1, lines)
            if _holdings(changed) == wanted:
                self.deck = changed
                return
        raise self._cannot_write(new)

    def _rewritings(self, at: int, old: Entry, new: Entry) -> Iterator[tuple[int, list[str]]]:
        line = self.deck.lines[at]
        comment = line[line.rindex(old.comment) :] if old.comment and old.comment in line else old.comment
        if new.count:
            yield from self._small_changes(at, old, new, comment)
        sharing = [new if entry is old else entry for entry in self.deck.entries if entry.line == old.line]
        lines = [entry_line(replace(e, comment=comment) if e is new else e) for e in sharing if e.count]
        lines += [comment] if comment and not new.count else []
        yield at, lines
        yield from self._without_heading(at, lines)
        # The old line started a section, or stood in another than the lines around it.
        titles = [[], *([TITLES[section]] for section in CALLED)]
        for before, after in product(titles, titles):
            yield at, before + lines + after
            yield from self._without_heading(at, before + lines + after)

    def _small_changes(self, at: int, old: Entry, new: Entry, comment: str) -> Iterator[tuple[int, list[str]]]:
        line = self.deck.lines[at]
        if old.card != new.card and old.count == new.count:
            yield at, [line.replace(old.typed, new.name, 1)]
        elif old.marked != new.marked:
            yield at, [re.sub(r"\s*[(\[]buddy[)\]]", "", line, count=1, flags=re.I)]
            body = line[: len(line) - len(comment)].rstrip()
            yield at, [f"{body} (buddy){line[len(body) :]}"]
        else:
            for digits in re.finditer(r"\d+", line[:1000]):
                yield at, [line[: digits.start()] + str(new.count) + line[digits.end() :]]
            if not old.counted:
                yield at, [line.replace(old.typed, f"{new.count} {old.typed}", 1)]

    def _without_heading(self, at: int, lines: list[str]) -> Iterator[tuple[int, list[str]]]:
        """A Flag or Buddy heading speaks for the card below it, and must not pass to the next."""
        start = max((entry.line or 0 for entry in self.deck.entries if (entry.line or 0) <= at), default=0)
        above = self.deck.lines[start:at]
        kept = [
            line
            for line in above
            if not (part := heading(without_comment(plain(line)) or line)) or part.section not in LABELLED
        ]
        yield start, kept + lines

    def fix(self, rules: RuleSet) -> None:
        """Make the sure mends: spellings first, since they may settle the flag."""
        while True:
            mends = [problem.mend for problem in validate(self.deck, rules, self.lookup).problems if problem.mend]
            if not mends:
                return
            for mend in [mend for mend in mends if mend.action == "rename"] or mends[:1]:
                self._mend(mend)

    def _mend(self, mend: Mend) -> None:
        if mend.action == "add" and mend.card:
            self._insert_label(self._entry(mend.card, 1, mend.section))
            self.changes.append(f"Added `{TITLES[mend.section]}: {mend.card.name}`.")
            return
        old = next(entry for entry in self.deck.entries if entry.line == mend.line and not (mend.card and entry.card))
        where = f"Line {old.line}: " if self.original.format == "text" else ""
        if mend.card:
            # Spelt right, the line may turn out to be the flag, so it is judged by its card alone.
            at = (old.line or 1) - 1
            respelt = self._spliced(at, at + 1, [self.deck.lines[at].replace(old.typed, mend.card.name, 1)])
            if (old.line, old.count, mend.card) in [(e.line, e.count, e.card) for e in respelt.entries]:
                self.deck = respelt
            else:
                section = section_of(mend.card) if old.section == "main" else old.section
                self._rewrite(old, replace(old, card=mend.card, typed=mend.card.name, section=section))
            self.changes.append(f"{where}{quoted(old.typed)} is now {quoted(mend.card.name)}.")
        else:
            self._rewrite(old, replace(old, count=0))
            self.changes.append(f"{where}{old.name} was listed twice, and is now listed once.")


def _in(section: Section, preposition: str) -> str:
    return "" if section == "main" else f" {preposition} {CALLED[section]}"


def _holding(entry: Entry) -> tuple[str, str, tuple[str, ...], int, bool]:
    name, numbers = (entry.card.name, entry.card.numbers) if entry.card else (entry.key, ("?",))
    # Without a number it is the flag that chooses among namesakes.
    return entry.section, name, numbers if not entry.card or chosen_number(entry) else (), entry.count, entry.marked


def _holdings(deck: DeckList) -> list[tuple[str, str, tuple[str, ...], int, bool]]:
    """All that a list means, to tell that an edit changed nothing else."""
    return sorted(_holding(entry) for entry in deck.entries if entry.count)


def held_cards(deck: DeckList) -> Lookup:
    """The deck's own cards, with a stand-in for each that the catalog lacks, so that a typo can be removed."""
    cards = {entry.name + str(entry.card and entry.card.numbers): entry for entry in deck.entries if entry.count}
    return Lookup.of(entry.card or Card(entry.typed, "Monster") for entry in cards.values())
