"""A card's text as parsed abilities: several on a line, or one over several lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Final, cast

from fcbtool.abilities.keywords import KeywordName
from fcbtool.cardtext import problems
from fcbtool.cardtext.grammar.peg import Parser, Stop
from fcbtool.cardtext.grammar.tables import TABLES
from fcbtool.cardtext.grammar.wholes import keywords
from fcbtool.cardtext.grammar.wholes.abilities import Draft
from fcbtool.cardtext.lexing.words import Token, tokenize
from fcbtool.cardtext.meaning.drafts import Unclear

MOST_WORDS: Final = 400
CUT_OFF: Final = "…"
_BREAK: Final = re.compile(r"[\n\r■\u2028\u2029]+")
_NOTHING: Final = re.compile(
    r"[-–—]+|\(?(?:none|n/a|vanilla|no (?:abilit(?:y|ies)|effects?|text))\.?\)?", re.IGNORECASE
)
_BULLET: Final = re.compile(r"^[-*]\s+|^-(?=[A-Z\[\"])")
_CARRIES_ON: Final = re.compile(
    r"[・•·●&(（]|(?:then|otherwise|if you do\b(?! not have)|if you (?:cannot|win|lose)|if not|if the revealed"
    r"|this ability|you may only (?:use|activate) (?!this card)|\"[^\"]*\" only activates)",
    re.IGNORECASE,
)
_PRICE_APART: Final = re.compile(r"(?:Transform|Ride|Station)\]\n\[(?:Pay|Put|Drop) ")
_UNFINISHED: Final = re.compile(
    r"(?:\W*(?:counter|act|(?:call|cast|equip) cost))+\W*$|\W*counter\W+you may (?:only )?cast[^.]*\.?$", re.IGNORECASE
)


@dataclass(frozen=True)
class Parsed:
    """One ability's text, with its draft or with why it has none."""

    text: str
    draft: Draft | None = None
    problem: str | None = None
    stopped_at: int = 0


@cache
def _parser() -> Parser:
    return Parser(TABLES, "Start")


@cache
def vocabulary() -> frozenset[str]:
    return frozenset(_parser().vocabulary)


def paragraphs(text: str) -> list[str]:
    """The lines, each joined to the one before if it only carries that on."""
    found: list[str] = []
    for line in filter(None, [line.strip() for line in _BREAK.split(text)]):
        last = found[-1] if found else ""
        if "follow" in last.lower() or "choose one" in last.lower():
            line = _BULLET.sub("・", line)
        open_ended = (last.endswith((",", "&", " and")) and line[0].islower()) or _PRICE_APART.search(
            f"{last[-20:]}\n{line[:6]}"
        )
        if last and (open_ended or _CARRIES_ON.match(line) or (len(last) < 200 and _UNFINISHED.match(last))):
            found[-1] += "\n" + line
        else:
            found.append(line)
    return found


def parse(text: str, name: str, attributes: tuple[str, ...]) -> Iterator[Parsed]:
    for line in [] if _NOTHING.fullmatch(text.strip()) else paragraphs(text):
        if line.endswith(CUT_OFF):
            yield Parsed(line, problem="the card list cuts the text off here", stopped_at=len(line) - 1)
            continue
        tokens = tokenize(line, vocabulary(), name, attributes)
        if len(tokens) > MOST_WORDS:
            yield Parsed(
                line, problem=f"an ability can have at most {MOST_WORDS} words", stopped_at=tokens[MOST_WORDS].start
            )
        else:
            yield from _parse_line(line, tuple(tokens))


@lru_cache(maxsize=4096)
def _parse_line(line: str, printed: tuple[Token, ...]) -> tuple[Parsed, ...]:
    tokens = [*printed, Token("END", len(line), len(line))]
    words, values = [token.word for token in tokens], [token.value for token in tokens]
    found: list[tuple[int, Draft]] = []
    at = 0
    while at < len(printed):
        try:
            result = _parser().parse(words, values, at)
        except RecursionError:
            result = (Unclear("the text is nested too deeply"), at)
        if isinstance(result, Stop) or isinstance(result[0], Unclear):
            return _failed(line, tokens, found, at, result)
        found.append((at, _spelt_out(result[0])))
        at = result[1]
    return _split(line, tokens, found, len(line))


def _spelt_out(draft: Draft) -> Draft:
    if draft.label not in keywords.SPELT_OUT:
        return draft
    (parsed,) = parse(keywords.SPELT_OUT[draft.label], "", ())
    assert parsed.draft is not None
    return replace(parsed.draft, keyword=cast(KeywordName, draft.label))


def _split(line: str, tokens: list[Token], found: list[tuple[int, Draft]], end: int) -> tuple[Parsed, ...]:
    starts = [tokens[at].start if at else 0 for at, _ in found]
    return tuple(
        Parsed(line[start:stop].strip(), draft)
        for start, stop, (_, draft) in zip(starts, [*starts[1:], end], found, strict=False)
    )


def _failed(
    line: str, tokens: list[Token], found: list[tuple[int, Draft]], at: int, result: object
) -> tuple[Parsed, ...]:
    """What follows a sentence may change it, so of a line that fails only its bracketed keywords and costs stand."""
    kept = 0
    for (start, _), following in zip(found, [*[start for start, _ in found[1:]], at], strict=False):
        closed = tokens[following - 1].word == "]" or line[tokens[following - 1].end - 1] in "]】"
        if not (tokens[start].boxed and closed and not line[tokens[following].start].islower()):
            break
        kept += 1
    first = found[kept][0] if kept < len(found) else at
    if isinstance(result, Stop):
        place, problem = result.at, problems.stopped(line, tokens, result.at, result.expected)
    else:
        assert isinstance(result, tuple)
        place, problem = at if result[0].at is None else result[0].at, str(result[0])
    start = tokens[first].start if first else 0
    unread = Parsed(line[start:], problem=problem, stopped_at=max(0, tokens[place].start - start))
    return (*_split(line, tokens, found[:kept], start), unread)
