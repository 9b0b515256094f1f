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
from dataclasses import dataclass, replace
from typing import Any, Final

import pe
from pe import operators as op
from pe._definition import Definition
from pe.actions import Action
from pe.packrat import PackratParser

from fcbtool.cardtext.meaning.drafts import Unclear

Table = dict[str, dict[str, Any]]

VALUED: Final = ("NUMBER", "QUOTE", "ATTRIBUTE", "WORLD")
_FIRST_LETTER: Final = 0x4E00
_BRANCHES: Final = 4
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
    def __init__(self) -> None:
        self.arg: Any = None

    def __call__(self, s: Any, pos: int, end: int, args: Any, kwargs: Any) -> Any:
        return (s.values[pos],), None


class _Words(_Value):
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


@dataclass(frozen=True)
class _Part:
    """An expression, how many values it gives, and the letters and rules that it can begin with."""

    expression: Definition
    width: int = 0
    first: frozenset[str] = frozenset()
    optional: bool = False


class Parser:
    def __init__(self, tables: Iterable[Table], start: str) -> None:
        self.letters: dict[str, str] = {}
        self._rules: dict[str, list[_Part]] = {}
        self._firsts: dict[str, frozenset[str]] = {}
        for table in tables:
            for name, patterns in table.items():
                self._rules.setdefault(name, []).extend(self._alternative(name, *entry) for entry in patterns.items())
        definitions: dict[str, Definition] = {}
        for name, ways in self._rules.items():
            definitions |= {f"{name}.{index}": way.expression for index, way in enumerate(ways)}
        definitions |= {name: self._dispatch(name) for name in self._rules}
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
        return match.group(1), match.end()

    def _first(self, part: _Part) -> frozenset[str]:
        letters: set[str] = set()
        for name in part.first:
            if name in self._rules and name not in self._firsts:
                self._firsts[name] = frozenset().union(*map(self._first, self._rules[name]))
            letters |= self._firsts.get(name, {name})
        return frozenset(letters)

    def _dispatch(self, name: str) -> Definition:
        """Tries only the alternatives that can begin with the next word."""
        firsts = [self._first(way) for way in self._rules[name]]
        groups: dict[tuple[int, ...], str] = {}
        for letter in sorted(frozenset().union(*firsts)):
            ways = tuple([index for index, first in enumerate(firsts) if letter in first])
            groups[ways] = groups.get(ways, "") + letter
        branches = [
            (letters, op.Choice(*[op.Nonterminal(f"{name}.{index}") for index in ways]))
            for ways, letters in groups.items()
        ]
        while len(branches) > 1:
            bundles = [branches[start : start + _BRANCHES] for start in range(0, len(branches), _BRANCHES)]
            branches = [("".join(letters for letters, _ in one), op.Choice(*map(_guarded, one))) for one in bundles]
        letters, tree = branches[0]
        # pe remembers the results of choices only, and that is what keeps reading linear.
        return tree if len(groups) > 1 else _guarded((letters, op.Choice(tree, op.Regex("(?!)"))))

    def _alternative(self, name: str, pattern: str, meaning: Any) -> _Part:
        pieces = _PIECE.findall(pattern)[::-1]
        part = self._choice(pieces)
        if pieces or part.optional or (meaning is same and part.width != 1):
            raise ValueError(f"bad pattern: {pattern}")
        if name.startswith("_"):
            return replace(part, expression=op.Rule(part.expression, _Gives())) if part.width else part
        if meaning is same:
            return part
        return replace(
            part, expression=op.Rule(part.expression, _Builds(meaning) if callable(meaning) else _Gives(meaning))
        )

    def _choice(self, pieces: list[str]) -> _Part:
        ways = [self._sequence(pieces)]
        while pieces and pieces[-1] == "/":
            pieces.pop()
            ways.append(self._sequence(pieces))
        width = max(way.width for way in ways)
        padded = [op.Sequence(way.expression, *_nones(width - way.width)) for way in ways]
        first = frozenset().union(*[way.first for way in ways])
        return _Part(op.Choice(*padded), width, first, any(way.optional for way in ways))

    def _sequence(self, pieces: list[str]) -> _Part:
        terms: list[_Part] = []
        first: frozenset[str] = frozenset()
        optional = True
        while pieces and pieces[-1] not in "/)":
            terms.append(self._term(pieces))
            if optional:
                first, optional = first | terms[-1].first, terms[-1].optional
        return _Part(
            op.Sequence(*[term.expression for term in terms]), sum(term.width for term in terms), first, optional
        )

    def _term(self, pieces: list[str]) -> _Part:
        piece = pieces.pop()
        if piece in "&!$":
            inner = self._term(pieces)
            if piece == "$":
                return replace(inner, expression=op.Rule(inner.expression, _Words()), width=1)
            return _Part((op.And if piece == "&" else op.Not)(inner.expression), optional=True)
        if piece == "(":
            term = self._choice(pieces)
            pieces.pop()
        elif piece.lstrip("_")[0].isupper() and not piece.split("|")[0].isupper():
            term = _Part(op.Nonterminal(piece), int(not piece.startswith("_")), frozenset([piece]))
        else:
            term = self._terminal(piece)
        return _repeated(term, pieces.pop()) if pieces and pieces[-1] in "?*+" else term

    def _terminal(self, piece: str) -> _Part:
        words = []
        for word in piece.split("|"):
            words += [word[:-1], word[:-1] + "s"] if word.endswith("~") else [word]
        letters = [self.letters.setdefault(word, chr(_FIRST_LETTER + len(self.letters))) for word in words]
        expression = op.Regex(f"[{''.join(letters)}]")
        valued = piece in VALUED
        return _Part(op.Rule(expression, _Value()) if valued else expression, int(valued), frozenset(letters))


def _guarded(branch: tuple[str, Definition]) -> Definition:
    guarded: Definition = op.Sequence(op.Regex(f"(?=[{branch[0]}])"), branch[1])
    return guarded


def _repeated(term: _Part, repeat: str) -> _Part:
    if repeat == "?":
        expression = op.Choice(term.expression, *_nones(term.width)) if term.width else op.Optional(term.expression)
        return replace(term, expression=expression, optional=True)
    expression = (op.Star if repeat == "*" else op.Plus)(term.expression)
    if term.width:
        expression = op.Rule(expression, _Builds(_listed(term.width)))
    return _Part(expression, min(term.width, 1), term.first, repeat == "*")


def _nones(count: int) -> list[Definition]:
    return [op.Rule(op.Regex(""), _Gives(*[None] * count))] if count else []
