"""Turns phrase tables into a `pe` parser over words.

`pe` reads characters, so each word of the vocabulary is given a character of its own. A position is then a word's
index, and an error lists the words that could have come next.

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
from typing import Any, Final

import pe
from pe import operators as op
from pe._definition import Definition
from pe.actions import Action, Constant
from pe.packrat import PackratParser

from fcbtool.cardtext.drafts import Unclear

Table = dict[str, dict[str, Any]]

VALUED: Final = ("NUMBER", "QUOTE", "ATTRIBUTE", "WORLD")
_FIRST_LETTER: Final = 0x4E00
_UNKNOWN: Final = "?"
_PIECE: Final = re.compile(r"[()/?*+&!$]|[^\s()/?*+&!$]+")


def same(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Stop:
    """Where the words stopped fitting, and those that would have fitted."""

    at: int
    expected: tuple[str, ...]


class _Spelled(str):
    """Words as one character each, carrying what they stand for."""

    words: Sequence[str]
    values: Sequence[Any]


class _Value(Action):
    def __call__(self, s: Any, pos: int, end: int, args: Any, kwargs: Any) -> Any:
        return (s.values[pos],), None


class _Words(Action):
    def __call__(self, s: Any, pos: int, end: int, args: Any, kwargs: Any) -> Any:
        return (" ".join(s.words[pos:end]),), None


class _Gives(Action):
    def __init__(self, *values: Any) -> None:
        self.arg: Any = values

    def __call__(self, s: Any, pos: int, end: int, args: Any, kwargs: Any) -> Any:
        return self.arg, None


class _Builds(Action):
    """A phrase that fits but makes no sense yields its `Unclear`, which matters only if the parse keeps it."""

    def __init__(self, build: Callable[..., Any]) -> None:
        self.arg: Any = build

    def __call__(self, s: Any, pos: int, end: int, args: Any, kwargs: Any) -> Any:
        for part in args:
            if type(part) is Unclear:
                return (part,), None
        try:
            return (self.arg(*args),), None
        except Unclear as unclear:
            unclear.at = pos
            return (unclear.with_traceback(None),), None


def _listed(width: int) -> Callable[..., Any]:
    if width == 1:
        return lambda *parts: list(parts)
    return lambda *parts: [parts[start : start + width] for start in range(0, len(parts), width)]


class Parser:
    def __init__(self, tables: Iterable[Table], start: str) -> None:
        self.letters: dict[str, str] = {}
        rules: dict[str, list[Definition]] = {}
        for table in tables:
            for name, patterns in table.items():
                rules.setdefault(name, []).extend(self._alternative(name, *entry) for entry in patterns.items())
        # pe remembers the results of choices only, so every rule is made one.
        never = op.Regex("(?!)")
        definitions = {name: op.Choice(*ways, *[never] * (len(ways) == 1)) for name, ways in rules.items()}
        self._words = {letter: word for word, letter in self.letters.items()}
        self._parser = PackratParser(pe.Grammar(definitions, start=start), ignore=None)

    def parse(self, words: Sequence[str], values: Sequence[Any], start: int) -> tuple[Any, int] | Stop:
        """What the words from `start` on amount to, and where that ends."""
        spelled = _Spelled("".join([self.letters.get(word, _UNKNOWN) for word in words]))
        spelled.words, spelled.values = words, values
        try:
            match = self._parser.match(spelled, start)
        except pe.ParseError as error:
            expected = {self._words[letter] for letter in error.message or "" if letter in self._words}
            return Stop(error.offset or start, tuple(sorted(expected)))
        assert match is not None
        return match.value(), match.end()

    def _alternative(self, name: str, pattern: str, meaning: Any) -> Definition:
        pieces = _PIECE.findall(pattern)[::-1]
        expression, width = self._choice(pieces)
        if pieces:
            raise ValueError(f"unbalanced pattern: {pattern}")
        if name.startswith("_"):
            return op.Rule(expression, _Gives()) if width else expression
        if meaning is same:
            if width != 1:
                raise ValueError(f"not one value: {pattern}")
            return expression
        return op.Rule(expression, _Builds(meaning) if callable(meaning) else Constant(meaning))

    def _choice(self, pieces: list[str]) -> tuple[Definition, int]:
        """An expression, and how many values it gives."""
        ways = [self._sequence(pieces)]
        while pieces and pieces[-1] == "/":
            pieces.pop()
            ways.append(self._sequence(pieces))
        width = max(count for _, count in ways)
        padded = [op.Sequence(way, _nones(width - count)) if count < width else way for way, count in ways]
        return op.Choice(*padded), width

    def _sequence(self, pieces: list[str]) -> tuple[Definition, int]:
        terms = []
        while pieces and pieces[-1] not in "/)":
            terms.append(self._term(pieces))
        return op.Sequence(*[term for term, _ in terms]), sum(count for _, count in terms)

    def _term(self, pieces: list[str]) -> tuple[Definition, int]:
        piece = pieces.pop()
        if piece in "&!$":
            inner, _ = self._term(pieces)
            if piece == "$":
                return op.Rule(inner, _Words()), 1
            return (op.And(inner) if piece == "&" else op.Not(inner)), 0
        if piece == "(":
            term, width = self._choice(pieces)
            pieces.pop()
        elif piece in VALUED:
            term, width = op.Rule(self._terminal(piece), _Value()), 1
        elif piece.lstrip("_")[0].isupper() and not piece.isupper():
            term, width = op.Nonterminal(piece), int(not piece.startswith("_"))
        else:
            term, width = self._terminal(piece), 0
        if not pieces or pieces[-1] not in "?*+":
            return term, width
        repeat = pieces.pop()
        if repeat == "?":
            return (op.Choice(term, _nones(width)) if width else op.Optional(term)), width
        repeated = op.Star(term) if repeat == "*" else op.Plus(term)
        return (op.Rule(repeated, _Builds(_listed(width))), 1) if width else (repeated, 0)

    def _terminal(self, piece: str) -> Definition:
        words = []
        for word in piece.split("|"):
            words += [word[:-1], word[:-1] + "s"] if word.endswith("~") else [word]
        letters = [self.letters.setdefault(word, chr(_FIRST_LETTER + len(self.letters))) for word in words]
        return op.Regex(f"[{''.join(letters)}]")


def _nones(count: int) -> Definition:
    return op.Rule(op.Regex(""), _Gives(*[None] * count))
