"""What each field of a query means, as a test of a stored row."""

import fnmatch
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NoReturn

from fcbtool.cards.card import CARD_TYPES
from fcbtool.cards.eras import ERAS, era_of, set_code
from fcbtool.cards.names import fold, name_key, world_key
from fcbtool.catalog.importing.entry import SOURCES, STATS
from fcbtool.catalog.search.syntax import Mistake, Term
from fcbtool.catalog.storage.rows import KEYWORDS, Row, items, searchable

Test = Callable[[Row], bool]

NUMBER_FIELDS = ("level", "power", "atk", "defense", "gauge", "life")
_PART_FIELDS = {"name": "folded_names", "attribute": "folded_attributes", "number": "folded_numbers"}
FIELDS = (
    *_PART_FIELDS,
    "text",
    "type",
    "world",
    *NUMBER_FIELDS,
    "keyword",
    "does",
    "flag",
    "support",
    "set",
    "source",
    "era",
    "doubtful",
)
SYNONYMS = {"size": "level", "critical": "atk", "crit": "atk", "def": "defense", "defence": "defense"}
SYNONYMS |= {"attributes": "attribute", "attr": "attribute", "worlds": "world", "keywords": "keyword"}
_DOES_SYNONYMS = {"life": "heal", "charge": "gauge", "return": "bounce", "buff": "boost", "burn": "damage"}
_ERA_VALUES = (*ERAS, "unknown")
_ERA_SYNONYMS = {"100": "hundred", "h": "hundred", "d": "triple-d", "ddd": "triple-d", "s": "ace"}
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ":": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def is_field(word: str) -> bool:
    return word in FIELDS or word in SYNONYMS


def nearest(typed: str, choices: Iterable[str], cutoff: int = 60) -> str | None:
    from rapidfuzz import fuzz, process

    near = process.extractOne(typed, sorted(choices), scorer=fuzz.ratio, processor=name_key, score_cutoff=cutoff)
    return near[0] if near else None


def test_for(term: Term, known: Sequence[Row]) -> Test:
    """`known` are the cards in which worlds and flags are looked up."""
    field = SYNONYMS.get(term.field, term.field)
    if field and field not in FIELDS:
        near = nearest(field, (*FIELDS, *SYNONYMS))
        mend = f"Did you mean {near}?" if near else f"The fields are {', '.join(FIELDS)}."
        raise Mistake(f"There is no field '{field}'. {mend}", term.span[0], term.span[0] + len(term.field))
    if field in NUMBER_FIELDS:
        return _number_test(field, term)
    if term.operator not in (":", "=", "!="):
        raise Mistake(f"{field} is not a number, so it takes : or = and not {term.operator}.", *term.span)
    test = _word_test(field, term, known)
    return (lambda row: not test(row)) if term.operator == "!=" else test


def _number_test(field: str, term: Term) -> Test:
    def number(text: str) -> int:
        if not re.fullmatch(r"-?(\d{1,12}|\d{1,3}(,\d{3}){1,3})(\.0+)?", text):
            _wrong(
                term, f"{term.field} takes a whole number, or a range such as 1..3 or 5000.. and not '{term.value}'."
            )
        return int(text.replace(",", "").partition(".")[0])

    stat = operator.attrgetter(field)
    if ".." not in term.value:
        wanted, compare = number(term.value), _COMPARISONS[term.operator]
        return lambda row: stat(row) is not None and compare(stat(row), wanted)
    first, _, last = term.value.partition("..")
    if term.operator not in (":", "="):
        raise Mistake(f"A range goes with a colon: {term.field}:{term.value}", *term.span)
    low, high = number(first) if first or not last else 0, number(last) if last else float("inf")
    if low > high:
        _wrong(term, f"This range is empty. Did you mean {last}..{first}?")
    return lambda row: stat(row) is not None and low <= stat(row) <= high


def _word_test(field: str, term: Term, known: Sequence[Row]) -> Test:
    whole, value = term.operator != ":", fold(term.value)
    if "*" in value and not _star_is_printed(field, value, known):
        return _wildcard_test(field, term, known)
    if field == "text":
        words = searchable(term.value)
        return (lambda row: row.folded_text == words) if whole else (lambda row: words in row.folded_text)
    if field in _PART_FIELDS or not field:
        column = _PART_FIELDS[field or "name"]
        if whole:
            return _has(column, value)
        part_of = operator.attrgetter(column)
        return lambda row: value in part_of(row)
    if field == "type":
        kind = _one_of(term, CARD_TYPES, name_key(value).removesuffix("s"))
        return lambda row: row.type == kind
    if field == "world":
        return _world_test(term, known)
    if field == "keyword":
        return _has("keywords", name_key(_one_of(term, KEYWORDS, name_key(value))))
    if field == "does":
        from fcbtool.cards.facts import DOINGS

        return _has("does", _one_of(term, DOINGS, name_key(_DOES_SYNONYMS.get(value, value))))
    if field == "flag":
        return _flag_test(term, known)
    if field == "support":
        return _has("support", _one_of(term, ("full", "partial"), value))
    if field == "set":
        spelled = {name_key(value), name_key(set_code(value) or value)}
        return lambda row: not spelled.isdisjoint(items(row.folded_sets))
    if field == "era":
        era = _one_of(term, _ERA_VALUES, name_key(_ERA_SYNONYMS.get(value, value)))
        return lambda row: (era_of(row.entry().card) or "unknown") == era
    if field == "doubtful":
        return _has("doubts", _one_of(term, STATS, SYNONYMS.get(value, value)))
    source = _one_of(term, SOURCES, name_key(value.removesuffix("-en")))
    return lambda row: row.source == source or source in items(row.lists)


def _star_is_printed(field: str, value: str, known: Sequence[Row]) -> bool:
    if field not in ("", "text", *_PART_FIELDS):
        return False
    column = operator.attrgetter(_PART_FIELDS.get(field or "name", "folded_text"))
    return (not field and not value.strip("*")) or any(value in column(row) for row in known)


def _wildcard_test(field: str, term: Term, known: Sequence[Row]) -> Test:
    """A star stands for any letters. Where a colon asks for part of a field, it still does."""

    def pattern(spell: Callable[[str], str], part: bool) -> Callable[[str], object]:
        pieces = [re.sub(r"([\[?])", r"[\1]", spell(piece)) if piece else "" for piece in term.value.split("*")]
        return re.compile(fnmatch.translate("*".join(["", *pieces, ""] if part else pieces))).match

    if field in ("", "text", *_PART_FIELDS):
        column = operator.attrgetter(_PART_FIELDS.get(field or "name", "folded_text"))
        fits = pattern(searchable if field == "text" else fold, term.operator == ":")
        return lambda row: any(map(fits, items(column(row))))
    fits = pattern(lambda piece: "".join(filter(str.isalnum, name_key(piece))), False)
    if field == "set":
        return lambda row: any(map(fits, items(row.folded_sets)))
    values = [value for value in _values_of(field, known) if fits(name_key(value)) or fits(world_key(value))]
    tests = [
        _word_test(field, replace(term, value=value.replace("*", "")), known) for value in values if value.strip("*")
    ]
    return lambda row: any(test(row) for test in tests)


def _values_of(field: str, known: Sequence[Row]) -> Iterable[str]:
    from fcbtool.cards.facts import DOINGS

    if field == "world":
        return {world for row in known for world in items(row.worlds)}
    if field == "flag":
        return {row.name for row in known if row.type == "Flag"}
    values: dict[str, Iterable[str]] = {"type": CARD_TYPES, "keyword": KEYWORDS, "does": DOINGS, "era": _ERA_VALUES}
    return (values | {"support": ("full", "partial"), "source": SOURCES, "doubtful": STATS})[field]


def _has(column: str, item: str) -> Test:
    of = operator.attrgetter(column)
    return lambda row: item in of(row) and item in items(of(row))


def _one_of(term: Term, choices: Iterable[str], key: str) -> str:
    by_key = {name_key(choice): choice for choice in choices}
    if key not in by_key:
        near = nearest(term.value, choices)
        mend = f"Did you mean {_typed(term, near)}?" if near else f"It takes {', '.join(choices).lower()}."
        _wrong(term, f"{term.field}: does not take '{term.value}'. {mend}")
    return by_key[key]


def _world_test(term: Term, known: Sequence[Row]) -> Test:
    """A world that no card has is a mistake only if it is nearly one that some card has."""
    key = world_key(term.value)
    test = _has("world_keys", key)
    if not any(map(test, known)):
        from fcbtool.catalog.public.vocabulary import spellings

        worlds = {world_key(world): world for row in known for world in items(row.worlds)}
        near = nearest(key, worlds, 75)
        if near and key not in map(world_key, spellings()["worlds"]):
            _wrong(term, f"There is no world '{term.value}'. Did you mean {_typed(term, worlds[near])}?")
    return test


def _flag_test(term: Term, known: Sequence[Row]) -> Test:
    from fcbtool.cards.traits import usable

    flags = [row for row in known if row.type == "Flag"]
    key = world_key(term.value)
    flag = next((row.card() for row in flags if key in map(world_key, items(row.name_keys))), None)
    if flag is None:
        names = {world_key(row.name): row.name for row in flags}
        near = nearest(key, names, 70)
        mend = (
            f"Did you mean {_typed(term, names[near])}?" if near else "List them with type:flag, or run: fcb card fetch"
        )
        _wrong(term, f"There is no flag '{term.value}'. {mend}")

    def test(row: Row) -> bool:
        # Its abilities take time to load, and matter only if they open it to more flags or the flag asks for a keyword.
        simple = "UsableWith" not in row.abilities and not row.keywords
        return row.type != "Flag" and usable(flag, row.entry().card if simple else row.card())

    return test


def _typed(term: Term, value: str) -> str:
    return f'{term.field}:"{value.lower()}"' if " " in value else f"{term.field}:{value.lower()}"


def _wrong(term: Term, problem: str) -> NoReturn:
    raise Mistake(problem, term.value_at, term.span[1])
