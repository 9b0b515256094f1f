"""Running a query: over stored rows, or as a test of any card."""

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from fcbtool.cards.card import CARD_TYPES, Card
from fcbtool.cards.eras import printed_era, sets_of
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog import limits
from fcbtool.catalog.importing.entry import COMMUNITY, OFFICIAL, Entry
from fcbtool.catalog.search.syntax import Group, Mistake, Parser, Term, plain, terms_of
from fcbtool.catalog.search.terms import NUMBER_FIELDS, SYNONYMS, Test, is_field, nearest, test_for
from fcbtool.catalog.storage.rows import Row, items, row_for
from fcbtool.errors import FcbError

SORTS = ("name", "type", "world", "number", *NUMBER_FIELDS)


def matcher(query: str | Sequence[str], known: Sequence[Row] = ()) -> Callable[[Card], bool]:
    """`flag:` needs `known`, as does a value of several words that has lost its quotes: see `Catalog.matcher`."""
    test = compile_query(query, known)
    lists = {(row.name, row.numbers): items(row.lists) for row in known if row.lists not in ("", row.source)}

    def matches(card: Card) -> bool:
        return test(row_for(Entry(card, lists.get((card.name, "\n".join(card.numbers)), ()))))

    return matches


def search(rows: Sequence[Row], query: str | Sequence[str], terms: Sequence[tuple[str, str]], sort: str) -> list[Row]:
    tests = [_option_test(field, value, rows) for field, value in terms] + [compile_query(query, rows)]
    for test in tests:
        rows = list(filter(test, rows))
    found = _sorted(rows, sort)
    if sort == "name" and (key := name_key(" ".join(_arguments(query)))):
        found.sort(key=lambda row: key not in items(row.name_keys))
    return found


def compile_query(query: str | Sequence[str], known: Sequence[Row]) -> Test:
    """A pasted name finds its card, whatever it holds that looks like syntax."""
    arguments = _arguments(query)
    text = " ".join(arguments)
    folded, key = fold(text), name_key(text)

    def named(row: Row) -> bool:
        return key in row.name_keys and key in items(row.name_keys)

    def named_or_part(row: Row) -> bool:
        return folded in row.folded_names or named(row)

    try:
        tree = Parser(arguments, is_field, functools.partial(_holds, known)).parse()
        test = _test(tree, known)
    except Mistake as mistake:
        if any(named(row) or (len(key) > 3 and folded in row.folded_names) for row in known):
            return named_or_part
        raise mistake.underlined(text) from None
    terms = terms_of(tree)
    if not terms:
        return test
    if any(term.field for term in terms):
        return lambda row: test(row) or (folded in row.folded_names and folded in items(row.folded_names))
    if _only_and(tree):
        return lambda row: (
            test(row)
            or named(row)
            or (folded in row.folded_numbers and "/" in folded and folded in items(row.folded_numbers))
        )
    return named_or_part if any(map(named, known)) else test


def _holds(known: Sequence[Row], term: Term) -> bool:
    try:
        return any(map(test_for(Term(term.field, term.operator.replace("!", ""), term.value), known), known))
    except Mistake:
        return False


def _terms(query: str | Sequence[str], known: Sequence[Row]) -> list[Term]:
    arguments = _arguments(query)
    try:
        return terms_of(Parser(arguments, is_field, functools.partial(_holds, known)).parse())
    except Mistake:
        return [Term("", ":", " ".join(arguments))]


def name_words(query: str | Sequence[str], known: Sequence[Row]) -> str:
    """The part of a query that is meant as a name, to suggest near ones by."""
    return " ".join(term.value for term in _terms(query, known) if term.field in ("", "name"))


def barren_terms(query: str | Sequence[str], known: Sequence[Row]) -> list[str]:
    """A sentence for each term, names aside, that no card matches even by itself."""
    values = {
        "set": lambda: {name for row in known for name in sets_of(row.entry().card)},
        "attribute": lambda: {attribute for row in known for attribute in items(row.attributes)},
    }
    found = []
    for term in _terms(query, known):
        if term.field not in ("", "name") and term.operator != "!=" and not _holds(known, term):
            field = SYNONYMS.get(term.field, term.field)
            near = nearest(term.value, values[field](), 70) if field in values else None
            typed = term.field + term.operator + (f'"{term.value}"' if " " in term.value else term.value)
            found.append(f"No card has {typed}." + (f" Did you mean {near}?" if near else ""))
    return found


def era_caveat(query: str | Sequence[str], known: Sequence[Row]) -> str:
    """What a search by era cannot know."""
    if not any(term.field == "era" and name_key(term.value) != "unknown" for term in _terms(query, known)):
        return ""
    cards = [row.entry().card for row in known if row.source in (OFFICIAL, COMMUNITY)]
    undated = [card for card in cards if not printed_era(card)]
    unknown = sum(not card.likely_era for card in undated)
    told = (
        f"Of the real cards, {len(undated) - unknown:,} are dated by their place in a list, and {unknown:,} not at all"
    )
    return f"{told} (era:unknown)." if undated else ""


def _arguments(query: str | Sequence[str]) -> list[str]:
    arguments = [query] if isinstance(query, str) else query
    if sum(map(len, arguments)) > limits.QUERY_LENGTH:
        raise FcbError(f"The query is over the limit of {limits.QUERY_LENGTH:,} characters. Shorten it.")
    return [text for argument in arguments if (text := plain(argument))]


def _only_and(tree: Term | Group) -> bool:
    return isinstance(tree, Term) or (tree.how == "and" and all(map(_only_and, tree.parts)))


def _test(tree: Term | Group, known: Sequence[Row]) -> Test:
    if isinstance(tree, Term):
        return test_for(tree, known)
    tests = [_test(part, known) for part in tree.parts]
    if tree.how == "not":
        return lambda row: not tests[0](row)
    combine = all if tree.how == "and" else any
    return lambda row: combine(test(row) for test in tests)


def _option_test(field: str, value: str, known: Sequence[Row]) -> Test:
    """`--level 1`, `--level 0..1` or `--level '<=1'`."""
    value, operator = plain(value), ":"
    start = len(field) + 3
    typed = f"--{field} {value}"
    if field in NUMBER_FIELDS:
        operator = next((sign for sign in ("<=", ">=", "!=", "<", ">", "=") if value.startswith(sign)), ":")
        value = value.removeprefix(operator).strip()
    whole = Term(field, operator, value, (start, len(typed)), start)
    several = field != "text" and "," in value and not _holds(known, whole) and not re.search(r"\d,\d{3}\b", value)
    try:
        tests = [
            test_for(replace(whole, value=part), known)
            for part in (re.split(" *, *", value.strip(", ")) if several else [value])
        ]
        combine = all if operator == "!=" else any
        return tests[0] if len(tests) == 1 else lambda row: combine(test(row) for test in tests)
    except Mistake as mistake:
        raise mistake.underlined(typed) from None


def _sorted(rows: Sequence[Row], sort: str) -> list[Row]:
    """By fields joined with commas, each backwards if it starts with `-`. A card that lacks the value goes last."""
    found = sorted(rows, key=lambda row: (row.folded_names.partition("\n")[0], row.numbers))
    for written in reversed(sort.lower().split(",")):
        name = written.strip().lstrip("-")
        field = SYNONYMS.get(name, name)
        if field not in SORTS:
            near = nearest(field, SORTS)
            raise FcbError(
                f"--sort does not take '{name}'. "
                + (f"Did you mean {near}?" if near else f"It takes {', '.join(SORTS)}.")
            )
        values = [(_sort_value(row, field), row) for row in found]
        having = [pair for pair in values if pair[0] is not None]
        having.sort(key=lambda pair: pair[0], reverse=written.strip().startswith("-"))
        found = [row for _, row in having] + [row for value, row in values if value is None]
    return found


def _sort_value(row: Row, field: str) -> Any:
    if field == "type":
        return CARD_TYPES.index(row.type)
    words = {"name": row.folded_names, "world": row.world_keys, "number": row.folded_numbers}
    return (words[field].partition("\n")[0] or None) if field in words else getattr(row, field)
