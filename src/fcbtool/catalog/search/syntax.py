"""The query language's syntax: from what was typed to a tree of terms, each knowing where it stands."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from fcbtool.catalog import limits
from fcbtool.errors import FcbError

_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("‘’“”„\u3000\n\t", '\'\'"""   ')
_OPERATOR = r"<=|>=|!=|==|=<|=>|[:=<>≤≥≠]"
_SAME_AS = {"==": "=", "=<": "<=", "=>": ">=", "≤": "<=", "≥": ">=", "≠": "!="}
_FIELD = re.compile(rf"([A-Za-z_]+)( *)({_OPERATOR})( *)")
_VALUE = re.compile(r""""((?:\\.|[^"\\])*)"|'((?:[^']|'(?=\w))+)'(?![^\s)])|([^\s()"][^\s()]*)""")


@dataclass(frozen=True)
class Term:
    """A bare word has the field "". `span` is the whole term's place in the query, and `value_at` its value's."""

    field: str
    operator: str
    value: str
    span: tuple[int, int] = (0, 0)
    value_at: int = 0


@dataclass(frozen=True)
class Group:
    how: Literal["and", "or", "not"]
    parts: tuple["Term | Group", ...]


class Mistake(Exception):
    def __init__(self, problem: str, start: int, end: int) -> None:
        super().__init__(problem)
        self.start, self.end = start, end

    def underlined(self, query: str) -> FcbError:
        from rich.cells import cell_len

        first = max(0, self.start - 40)
        line = query[first : first + 76]
        mark = " " * cell_len(query[first : self.start]) + "^" * max(
            1, cell_len(line[self.start - first : self.end - first])
        )
        return FcbError(f"{self}\n  {line}\n  {mark}")


def plain(argument: str) -> str:
    return argument.translate(_PLAIN).strip()


class Parser:
    """A shell strips quotes, so `world:ember world` may be one term or two.

    `holds` says whether a term finds any card, which settles it; `is_field` knows the fields' names.
    """

    def __init__(
        self, arguments: Sequence[str], is_field: Callable[[str], bool], holds: Callable[[Term], bool]
    ) -> None:
        self._is_field, self._holds = is_field, holds
        self._tokens: list[Term] = []
        self._query = " ".join(arguments)
        self._arguments = arguments
        self._next = 0

    def parse(self) -> Term | Group:
        start = 0
        resume = 0
        for argument in self._arguments:
            end = start + len(argument)
            if resume <= start and (whole := self._as_one_term(argument, start)):
                self._tokens.append(whole)
            else:
                for token in self._scan(max(start, resume), end):
                    self._tokens.append(token)
                    resume = token.span[1]
            start = end + 1
        if not self._tokens:
            return Group("and", ())
        tree = self._either(0)
        if self._next < len(self._tokens):
            raise Mistake(
                "This ) closes nothing. Remove it, or put the name in quotes.", *self._tokens[self._next].span
            )
        return tree

    def _as_one_term(self, argument: str, start: int) -> Term | None:
        span = (start, start + len(argument))
        field = _FIELD.match(argument)
        several = len(self._arguments) > 1
        if field and self._is_field(field[1].lower()):
            value = argument[field.end() :]
            if not re.search(r"[\s()\"]", value) or _VALUE.fullmatch(value) or value.count('"') % 2:
                return None
            if value.count("(") != value.count(")"):
                return None
            term = Term(field[1].lower(), _SAME_AS.get(field[3], field[3]), value, span, start + field.end())
            only_words = not re.search(r"(?i)[():=<>\"]|\b(or|not|and)\b", value)
            return term if (several and only_words and term.field in ("name", "text")) or self._holds(term) else None
        if several and re.search(r"\s|\w[:(]", argument) and not re.match(r"(?i)not ", argument):
            term = Term("", ":", argument, span, start)
            return term if self._holds(term) else None
        return None

    def _scan(self, at: int, end: int) -> Iterator[Term]:
        """A term that starts in one argument may go on in the next, as in `level <= 1`."""
        query = self._query
        while at < end:
            if query[at].isspace():
                at += 1
                continue
            token = Term(query[at], "", "", (at, at + 1)) if query[at] in "()" else self._term(at, end)
            yield token
            at = token.span[1]

    def _term(self, at: int, end: int) -> Term:
        query = self._query
        field = _FIELD.match(query, at)
        if field and not self._is_field(field[1].lower()) and (field[2] or field[4] or field.end() == len(query)):
            field = None  # punctuation in a name
        value_at = field.end() if field else at
        found = _VALUE.match(query, value_at)
        if found is None and query[value_at : value_at + 1] == '"':
            raise Mistake('This quote is never closed. Add a " after the words.', value_at, value_at + 1)
        if found is None or (field and field[4] and _FIELD.match(query, value_at)):
            raise Mistake("This term needs a value, as in type:monster or level<=1.", at, value_at)
        value = found[3] or found[2] or re.sub(r'\\(["\\])', r"\1", found[1])
        span = (at, found.end())
        if field is None:
            word = found[3] and value.lower() in ("or", "and", "not")
            return Term(value.lower(), "", "", span) if word else Term("", ":", value, span, at)
        term = Term(field[1].lower(), _SAME_AS.get(field[3], field[3]), value, span, value_at)
        return self._lengthened(term, end) if found[3] and term.field not in ("name", "text") else term

    def _lengthened(self, term: Term, end: int) -> Term:
        """Takes in the next words if they make a value that exists: `type:impact monster`."""
        stops = [found.end() for found in re.finditer(r"[^\s()]+", self._query[term.value_at : term.value_at + 80])]
        for stop in reversed(stops[1:5]):
            value = self._query[term.value_at : term.value_at + stop]
            longer = Term(term.field, term.operator, value, (term.span[0], term.value_at + stop), term.value_at)
            if re.fullmatch(r"[\w ,.'-]+", value) and self._holds(longer):
                in_argument = longer.span[1] <= end
                if in_argument or value.lower().endswith(" world") or not self._holds(term):
                    return longer
        return term

    def _peek(self) -> str | None:
        """The next bracket or joining word, "" for a term, or None at the end."""
        if self._next == len(self._tokens):
            return None
        token = self._tokens[self._next]
        return "" if token.operator else token.field

    def _either(self, depth: int) -> Term | Group:
        parts = [self._all(depth)]
        while self._peek() == "or":
            self._next += 1
            parts.append(self._all(depth))
        return parts[0] if len(parts) == 1 else Group("or", tuple(parts))

    def _all(self, depth: int) -> Term | Group:
        parts = [self._one(depth)]
        while self._peek() not in (None, "or", ")"):
            self._next += self._peek() == "and"
            parts.append(self._one(depth))
        return parts[0] if len(parts) == 1 else Group("and", tuple(parts))

    def _one(self, depth: int) -> Term | Group:
        kind = self._peek()
        token = self._tokens[min(self._next, len(self._tokens) - 1)]
        if kind in (None, "or", "and", ")"):
            side = "after" if kind is None else "before"
            raise Mistake(
                f"A term is missing {side} '{token.field}'. To look for it in names, put it in quotes.", *token.span
            )
        self._next += 1
        if not kind:
            return token
        if depth == limits.NESTING:
            raise Mistake(
                f"The query nests deeper than the limit of {limits.NESTING}. Use fewer brackets.", *token.span
            )
        if kind == "not":
            return Group("not", (self._one(depth + (self._peek() != "(")),))
        inner = self._either(depth + 1)
        if self._peek() != ")":
            raise Mistake("This ( is never closed. Add a ), or put the name in quotes.", *token.span)
        self._next += 1
        return inner


def terms_of(tree: Term | Group) -> list[Term]:
    return [tree] if isinstance(tree, Term) else [term for part in tree.parts for term in terms_of(part)]
