"""Turns phrase tables into a parser over words: a parsing expression grammar that remembers each rule's results.

A table maps a rule's name to its patterns, tried in order, and each pattern to a value or a function of its parts:

| In a pattern | Matches | Gives |
|---|---|---|
| `draw`, `a|the`, `card~` | the word, either word, singular or plural | nothing |
| `Rule`, `_Rule` | that rule | its value; nothing if the name begins with `_` |
| `NUMBER`, `QUOTE`, `ATTRIBUTE`, `WORLD` | such a token | its value |
| `( a b / c )` | one of the sequences | their values |
| `x?`, `x*`, `x+` | the usual | None for each missing value; a list |
| `&x`, `!x` | before x, or not | nothing |
| `$x` | x | its words, or "" |
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import or_
from typing import Any, Final, NamedTuple

from fcbtool.cardtext.meaning.drafts import Unclear

Table = dict[str, dict[str, Any]]

VALUED: Final = ("NUMBER", "QUOTE", "ATTRIBUTE", "WORLD", "PERSON")
_UNKNOWN: Final = "?"
_NO_MATCH: Final[tuple[int, list[Any]]] = (-1, [])
_PIECE: Final = re.compile(r"[()/?*+&!$]|[^\s()/?*+&!$]+")


def same(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Stop:
    """Where the words stopped fitting, and those that would have fitted."""

    at: int
    expected: tuple[str, ...]


class _Reading:
    """One text being read and, if it is `told`, the furthest word at which something else was looked for.

    Otherwise `present` has, for each place, the bits of the words from there on, to rule patterns out by.
    """

    __slots__ = ("expected", "furthest", "known", "present", "values", "words")

    def __init__(self, words: list[str], values: Sequence[Any], bits: dict[str, int], told: bool) -> None:
        self.words, self.values = words, values
        present = accumulate(map(bits.__getitem__, reversed(words)), or_)
        self.present = [-1] * len(words) if told else list(present)[::-1]
        self.known: list[dict[str, tuple[int, list[Any]]]] = [{} for _ in words]
        self.furthest = 0 if told else len(words)
        self.expected: list[frozenset[str]] = []

    def missed(self, at: int, wanted: frozenset[str]) -> None:
        if at > self.furthest:
            self.furthest, self.expected = at, []
        if _UNKNOWN not in wanted:
            self.expected.append(wanted)


# It adds its values to the list and gives where it ends or, leaving the list as it was, -1.
_Matcher = Callable[[_Reading, int, list[Any]], int]


class _Part(NamedTuple):
    """A parsed pattern. `sign` is an operator of the table above, " " for a sequence, "word" or "rule"."""

    sign: str
    inside: Any
    width: int  # how many values it gives


class Parser:
    def __init__(self, tables: Iterable[Table], start: str) -> None:
        self.vocabulary: set[str] = set()
        self._start = start
        self._patterns: dict[str, list[tuple[_Part, Any]]] = {}
        for table in tables:
            for name, patterns in table.items():
                self._patterns.setdefault(name, []).extend(self._pattern(*entry) for entry in patterns.items())
        self._anything = frozenset([*self.vocabulary, _UNKNOWN])
        self._firsts: dict[str, frozenset[str]] = {}
        self._rules: dict[str, _Matcher] = {}
        # Each set of words of which some pattern needs one has a bit, and each word the bits of its sets.
        needed = {words for patterns in self._patterns.values() for part, _ in patterns for words in self._needs(part)}
        self._sets = {words: 1 << place for place, words in enumerate(needed)}
        self._bits = dict.fromkeys(self._anything, 0)
        for words, bit in self._sets.items():
            for word in words:
                self._bits[word] |= bit

    def parse(self, words: Sequence[str], values: Sequence[Any], start: int) -> tuple[Any, int] | Stop:
        """What the words from `start` on amount to, and where that ends."""
        known = [*[word if word in self.vocabulary else _UNKNOWN for word in words], _UNKNOWN]
        for told in (False, True):  # few texts fail, and only those need to say where
            reading, found = _Reading(known, values, self._bits, told), list[Any]()
            if (end := self._rule(self._start)(reading, start, found)) >= 0:
                return _built(found[0]), end
        return Stop(min(max(reading.furthest, start), len(words) - 1), tuple(sorted(set().union(*reading.expected))))

    def _pattern(self, pattern: str, meaning: Any) -> tuple[_Part, Any]:
        pieces = _PIECE.findall(pattern)[::-1]
        part = self._choice(pieces)
        if pieces or _may_be_empty(part) or (meaning is same and part.width != 1):
            raise ValueError(f"bad pattern: {pattern}")
        return part, meaning

    def _choice(self, pieces: list[str]) -> _Part:
        ways: list[list[_Part]] = [[]]
        while pieces and pieces[-1] != ")":
            if pieces[-1] == "/":
                pieces.pop()
                ways.append([])
            else:
                ways[-1].append(self._term(pieces))
        parts = [_Part(" ", terms, sum(term.width for term in terms)) for terms in ways]
        return parts[0] if len(parts) == 1 else _Part("/", parts, max(part.width for part in parts))

    def _term(self, pieces: list[str]) -> _Part:
        piece = pieces.pop()
        if piece in "&!$":
            return _Part(piece, self._term(pieces), int(piece == "$"))
        if piece == "(":
            term = self._choice(pieces)
            pieces.pop()
        elif piece.lstrip("_")[0].isupper() and not piece.split("|")[0].isupper():
            term = _Part("rule", piece, int(not piece.startswith("_")))
        else:
            words = {word.replace("~", ending) for word in piece.split("|") for ending in ("", "s")}
            self.vocabulary |= words
            term = _Part("word", frozenset(words), int(piece in VALUED))
        if pieces and pieces[-1] in "?*+":
            sign = pieces.pop()
            return _Part(sign, term, term.width if sign == "?" else min(term.width, 1))
        return term

    def _first(self, part: _Part) -> frozenset[str]:
        """The words that it can begin with, if it takes any."""
        sign, inside, _ = part
        if sign == "word":
            return frozenset(inside)
        if sign == "rule":
            if inside not in self._firsts:
                self._firsts[inside] = frozenset().union(*[self._first(way) for way, _ in self._patterns[inside]])
            return self._firsts[inside]
        if sign == " ":
            inside = inside[: next((at + 1 for at, term in enumerate(inside) if not _may_be_empty(term)), None)]
        if sign in " /":
            return frozenset().union(*map(self._first, inside))
        return frozenset() if sign in "&!" else self._first(inside)

    def _needs(self, part: _Part) -> set[frozenset[str]]:
        """Sets of words, of each of which it takes one or looks ahead to one."""
        sign, inside, _ = part
        if sign == " ":
            return set().union(*map(self._needs, inside))
        if sign in "&$+":
            return self._needs(inside)
        return set() if _may_be_empty(part) else {self._first(part)}

    def _opening(self, part: _Part) -> frozenset[str]:
        """The words before which it is worth trying."""
        if part.sign == "&":
            return self._opening(part.inside)
        return self._anything if _may_be_empty(part) else self._first(part)

    def _rule(self, name: str) -> _Matcher:
        """A rule's patterns are put together when a word first calls for them."""
        if name in self._rules:
            return self._rules[name]
        patterns = [(self._first(part), part, meaning) for part, meaning in self._patterns[name]]
        made: dict[int, tuple[int, _Matcher, Any]] = {}
        by_word: dict[str, list[tuple[int, _Matcher, Any]]] = {}
        silent, first = name.startswith("_"), self._first(_Part("rule", name, 0))

        def ways(word: str) -> list[tuple[int, _Matcher, Any]]:
            for index, (words, part, meaning) in enumerate(patterns):
                if word in words and index not in made:
                    made[index] = sum(map(self._sets.__getitem__, self._needs(part))), self._matcher(part), meaning
            return by_word.setdefault(word, [made[at] for at, (words, _, _) in enumerate(patterns) if word in words])

        def match(reading: _Reading, at: int, found: list[Any]) -> int:
            result = reading.known[at].get(name)
            if result is None:
                result = _NO_MATCH
                word, present = reading.words[at], reading.present[at]
                if at >= reading.furthest:
                    reading.missed(at, first)
                for needs, way, meaning in by_word.get(word) or ways(word):
                    if needs & present != needs:
                        continue
                    parts: list[Any] = []
                    if (end := way(reading, at, parts)) >= 0:
                        result = (end, [] if silent else parts if meaning is same else [_Phrase(meaning, parts, at)])
                        break
                reading.known[at][name] = result
            found += result[1]
            return result[0]

        return self._rules.setdefault(name, match)

    def _matcher(self, part: _Part) -> _Matcher:
        sign, inside, width = part
        if sign == "rule":
            return self._rule(inside)
        if sign == "/":
            return _first_of([(self._opening(way), self._matcher(way), [None] * (width - way.width)) for way in inside])
        if sign == "+":
            return _repeated(self._matcher(inside), inside.width)
        if sign in "&!":
            return _looking(self._opening(inside), self._matcher(inside), sign == "&")
        if sign == "$":
            return _spelling(self._matcher(inside))
        return _in_turn([self._step(term) for term in (inside if sign == " " else [part])])

    def _step(self, term: _Part) -> "_Step":
        missing: list[Any] | None = None
        if term.sign == "?":
            missing, term = [None] * term.width, term.inside
        elif term.sign == "*":
            missing, term = [()] * term.width, term._replace(sign="+")
        elif term.sign == "$" and term.inside.sign in "?*":
            missing, term = (
                [""],
                term._replace(inside=term.inside.inside if term.inside.sign == "?" else term.inside._replace(sign="+")),
            )
        plain = term.sign == "word"
        return self._opening(term), (_value if term.width else None) if plain else self._matcher(term), missing


def _may_be_empty(part: _Part) -> bool:
    if part.sign in " /":
        return (all if part.sign == " " else any)(map(_may_be_empty, part.inside))
    return _may_be_empty(part.inside) if part.sign in "$+" else part.sign in "?*&!"


class _Phrase:
    """A match whose meaning is worked out only if the parse keeps it, as it does few."""

    __slots__ = ("at", "meaning", "parts")

    def __init__(self, meaning: Any, parts: list[Any], at: int) -> None:
        self.meaning, self.parts, self.at = meaning, parts, at


def _built(phrase: Any) -> Any:
    """A phrase that fits but makes no sense yields its `Unclear`."""
    if type(phrase) is not _Phrase:
        return phrase
    parts = []
    for part in phrase.parts:
        if type(part) is _Phrase and type(part := _built(part)) is Unclear:
            return part
        parts.append(part)
    if not callable(phrase.meaning):
        return phrase.meaning
    try:
        return phrase.meaning(*parts)
    except Unclear as unclear:
        unclear.at = phrase.at
        return unclear.with_traceback(None)


def _value(reading: _Reading, at: int, found: list[Any]) -> int:
    found.append(reading.values[at])
    return at + 1


# The words that it can begin with, what matches it (None for a bare word), and its values if it may be left out.
_Step = tuple[frozenset[str], _Matcher | None, list[Any] | None]


def _in_turn(steps: list[_Step]) -> _Matcher:
    def match(reading: _Reading, at: int, found: list[Any]) -> int:
        words, count = reading.words, len(found)
        for first, matcher, missing in steps:
            if words[at] in first:
                end = at + 1 if matcher is None else matcher(reading, at, found)
                if end >= 0:
                    at = end
                    continue
            elif at >= reading.furthest:
                reading.missed(at, first)
            if missing is None:
                del found[count:]
                return -1
            found += missing
        return at

    return match


def _first_of(ways: list[tuple[frozenset[str], _Matcher, list[None]]]) -> _Matcher:
    def match(reading: _Reading, at: int, found: list[Any]) -> int:
        word = reading.words[at]
        for first, way, padding in ways:
            if word not in first:
                if at >= reading.furthest:
                    reading.missed(at, first)
            elif (end := way(reading, at, found)) >= 0:
                found += padding
                return end
        return -1

    return match


def _repeated(matcher: _Matcher, width: int) -> _Matcher:
    def rows(*parts: Any) -> list[Any]:
        return list(parts) if width == 1 else [parts[one : one + width] for one in range(0, len(parts), width)]

    def match(reading: _Reading, start: int, found: list[Any]) -> int:
        at = start
        parts: list[Any] = []
        while (end := matcher(reading, at, parts)) > at:
            at = end
        if at == start:
            return -1
        if width:
            found.append(_Phrase(rows, parts, start))
        return at

    return match


def _looking(first: frozenset[str], matcher: _Matcher, wanted: bool) -> _Matcher:
    def match(reading: _Reading, at: int, _: list[Any]) -> int:
        if wanted and at >= reading.furthest:
            reading.missed(at, first)
        return at if (reading.words[at] in first and matcher(reading, at, []) >= 0) == wanted else -1

    return match


def _spelling(matcher: _Matcher) -> _Matcher:
    def match(reading: _Reading, at: int, found: list[Any]) -> int:
        if (end := matcher(reading, at, [])) >= 0:
            found.append(" ".join(reading.words[at:end]))
        return end

    return match
