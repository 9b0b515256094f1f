"""The query language's syntax: from what was typed to a tree of terms, each knowing where it stands."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from fcbtool.catalog import limits
from fcbtool.errors import FcbError

_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("‘’“”„\u3000\n\t、−", '\'\'"""   ,-')
_OPERATOR = r"<=|>=|!=|==|=<|=>|[:=<>≤≥≠]"
_SAME_AS = {"==": "=", "=<": "<=", "=>": ">=", "≤": "<=", "≥": ">=", "≠": "!="}
_FIELD = re.compile(rf"([A-Za-z_]+)( *)({_OPERATOR})( *)")
_VALUE = re.compile(r""""((?:\\.|[^"\\])*)"|'((?:[^']|'(?=\w))+)'(?![^\s),;])|([^\s()"][^\s()]*)""")
_PROSE = ("", "name", "text")
_COMMA = re.compile(r" *[,;|] *")
# A dash before a word, quote or bracket; but not the first of a pair, as in the name "Gate of Pardon, -Forgiven-".
_MINUS = re.compile(r"""-(?=[("']|[^\W_](?!\S*-(?:[\s)]|$)))""")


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
            minus = bool(_MINUS.match(argument))
            if resume <= start and (whole := self._as_one_term(argument[minus:], start + minus)):
                self._tokens += [Term("not", "", "", (start, start + 1))] * minus + [whole]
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
            if value.count("(") != value.count(")") or (field[1].lower() not in _PROSE and re.search(r" -\w", value)):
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
            if query[at].isspace() or query[at] in ",;":
                at += 1
            elif query[at] in "()" or _MINUS.match(query, at):
                yield Term("not" if query[at] == "-" else query[at], "", "", (at, at + 1))
                at += 1
            else:
                terms = self._listed(self._term(at, end), end)
                yield from terms if len(terms) == 1 else _any_of(terms)
                at = terms[-1].span[1]

    def _listed(self, first: Term, end: int) -> list[Term]:
        """The term, and one for each further value, as in `set:TD01,TD02`. Any other comma only parts two terms."""
        terms = [first]
        while first.field not in _PROSE and (comma := _COMMA.match(self._query, terms[-1].span[1])):
            if self._starts_a_term(comma.end()) or not _VALUE.match(self._query, comma.end()):
                break
            term = self._valued(first.field, first.operator, comma.end(), comma.end(), end)
            # After a comma and a space may also come part of a name.
            if comma[0].endswith(" ") and not self._holds(term) and self._holds(Term("", ":", term.value)):
                break
            terms.append(term)
        return terms

    def _starts_a_term(self, at: int) -> bool:
        return bool(re.match(r"(?i)-|(or|and|not)\b", self._query[at : at + 4]) or _FIELD.match(self._query, at))

    def _term(self, at: int, end: int) -> Term:
        query = self._query
        field = _FIELD.match(query, at)
        if field and not self._is_field(field[1].lower()) and (field[2] or field[4] or field.end() == len(query)):
            field = None  # punctuation in a name
        value_at = field.end() if field else at
        if field and field[4] and _FIELD.match(query, value_at):
            raise _no_value(at, value_at)
        if field:
            return self._valued(field[1].lower(), _SAME_AS.get(field[3], field[3]), at, value_at, end)
        term = self._valued("", ":", at, at, end)
        joins = query[at] not in "\"'" and term.value.lower() in ("or", "and", "not")
        return Term(term.value.lower(), "", "", term.span) if joins else term

    def _valued(self, field: str, operator: str, at: int, value_at: int, end: int) -> Term:
        query = self._query
        found = _VALUE.match(query, value_at)
        if found is None and query[value_at : value_at + 1] == '"':
            raise Mistake('This quote is never closed. Add a " after the words.', value_at, value_at + 1)
        if found is None:
            raise _no_value(at, value_at)
        if not found[3]:
            value = found[2] or re.sub(r'\\(["\\])', r"\1", found[1])
            return Term(field, operator, value, (at, found.end()), value_at)
        # A comma ends a value, except in 5,000 and inside the words of a name or text.
        ending = rf"[,;]+(?:$|-?\w+(?:{_OPERATOR}))" if field in _PROSE else r",(?!\d{3}(?!\d))|(?<!\d),|[;|]"
        value = re.split(ending, found[3], maxsplit=1)[0]
        if field not in _PROSE and re.match(r"\d{4,},|\D", value):
            value = value.partition(",")[0]
        if not value:
            raise _no_value(at, value_at)
        term = Term(field, operator, value, (at, value_at + len(value)), value_at)
        return term if field in _PROSE else self._lengthened(term, end)

    def _lengthened(self, term: Term, end: int) -> Term:
        """Takes in the next words if they make a value that exists: `type:impact monster`."""
        stops = [found.end() for found in re.finditer(r"[^\s(),;|]+", self._query[term.value_at : term.value_at + 80])]
        for stop in reversed([stop for stop in stops if stop > len(term.value)][:5]):
            value = self._query[term.value_at : term.value_at + stop]
            longer = Term(term.field, term.operator, value, (term.span[0], term.value_at + stop), term.value_at)
            if re.fullmatch(r"[\w ,.'!@-]+", value) and not re.search(r" -\w", value) and self._holds(longer):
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


def _no_value(start: int, end: int) -> Mistake:
    return Mistake("This term needs a value, as in type:monster or level<=1.", start, end)


def _any_of(terms: list[Term]) -> list[Term]:
    """The tokens of (a or b); for != it is (a and b), since neither is wanted."""
    span = (terms[0].span[0], terms[-1].span[1])
    joint = Term("and" if terms[0].operator == "!=" else "or", "", "", span)
    return [Term("(", "", "", span), *[token for term in terms for token in (joint, term)][1:], Term(")", "", "", span)]


def terms_of(tree: Term | Group) -> list[Term]:
    return [tree] if isinstance(tree, Term) else [term for part in tree.parts for term in terms_of(part)]
