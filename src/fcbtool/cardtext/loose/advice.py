"""All that is wrong with a card's text, sentence by sentence, and the nearest wordings that would be understood."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Final

from fcbtool.abilities.tree import Ability
from fcbtool.cards.card import Card
from fcbtool.cardtext import parsing
from fcbtool.cardtext.loose import slips
from fcbtool.cardtext.loose.doubts import doubts_about
from fcbtool.cardtext.loose.phrases import near as offers
from fcbtool.cardtext.loose.rewriting import found, rewritten
from fcbtool.cardtext.loose.wording import UNPLACED, Wording, in_official_words, wordings
from fcbtool.cardtext.problems import is_stop
from fcbtool.cardtext.reading import read_card

_LEAST_LIKENESS: Final = 0.34
_FILLERS: Final = frozenset({
    "a", "the", "this", "that", "card", "of", "to", "on", "in", "into", "from", "you", "your", "is", "and", "or", "it",
    ",", "with",
})  # fmt: skip
_LEADS: Final = ("when", "if", "at", "during", "while", "for")
_CLAUSE: Final = re.compile(r"((?:^| )(?:[,.・¶]|\[act\]|\[counter\])(?: (?:and|then)\b)?(?: |$))")


@dataclass(frozen=True)
class Problem:
    sentence: str
    message: str
    suggestion: str | None = None


@dataclass(frozen=True)
class Advice:
    """`suggestion` is understood in the ability's place. It leaves out any sentence that nothing is near to."""

    problems: tuple[Problem, ...]
    suggestion: str | None = None


def problems_of(card: Card) -> list[Problem]:
    """Of a card that has been read."""
    return [problem for ability in card.unread for problem in advise(card, ability).problems]


def advise(card: Card, ability: Ability) -> Advice:
    """For one of the card's abilities that is not understood."""
    whole = Problem(ability.text, ability.problem or "")
    parts = [] if ability.text.endswith(parsing.CUT_OFF) else wordings(ability.text, card)
    problems: list[Problem] = []
    mended: list[list[str]] = []
    for part in parts:
        mended.append([])
        for sentence, row in zip(part.typed, part.rows, strict=True):
            message = _fault(part, row, sentence)
            near = _nearest(part, row) if message else row
            mended[-1] += [near] if near else []
            if message:
                problems.append(Problem(sentence, message, near and part.in_print([near])))
    hopeless = problems and not any(problem.suggestion for problem in problems)
    suggestion = (
        None if hopeless else next((text for text in _wholes(parts, mended, card) if _reads(text, ability, card)), None)
    )
    if len(problems) > 1:
        return Advice(tuple(one if suggestion else replace(one, suggestion=None) for one in problems), suggestion)
    sentence = problems[0].sentence if problems else ability.text
    if problems and sentence != ability.text and suggestion:
        return Advice((replace(whole, sentence=sentence, suggestion=problems[0].suggestion),), suggestion)
    return Advice((replace(whole, sentence=sentence, suggestion=suggestion),), suggestion)


def _fault(part: Wording, row: str, sentence: str = "") -> str | None:
    """Why these words fit no phrase. What they mean can be judged only in their ability."""
    if doubts := doubts_about(row):
        return "; ".join(f'"{doubt.words}": ' * doubt.words.isalpha() + doubt.reason for doubt in doubts)
    card = part.paragraph.card
    if "@" in (official := part.in_print([row])):
        return UNPLACED if "@" in part.official else None
    for parsed in parsing.parse(official, card.name, card.attributes):
        if is_stop(parsed.problem):
            word = re.match(r"\w+", parsed.text[parsed.stopped_at :])
            typed = word is None or word[0].lower() in sentence.lower()
            return parsed.problem if typed else "its words fit no phrase that is known"
    return None


def _nearest(part: Wording, row: str) -> str | None:
    for doubt in doubts_about(row):
        row = row if doubt.nearest is None else in_official_words(rewritten(row, {doubt.pattern: doubt.nearest}))
    if not _fault(part, row):
        return row
    pieces = _CLAUSE.split(row)
    for at in range(0, len(pieces), 2):
        if pieces[at] and not _fits(part, pieces[at]):
            near = next((clause for clause in _near_clauses(part, pieces[at]) if _fits(part, clause)), None)
            if near is None:
                return None
            pieces[at] = near
    return None if _fault(part, row := "".join(pieces)) else row


def _fits(part: Wording, clause: str) -> bool:
    return bool(clause) and not _fault(part, f"{clause} , draw a card" if clause.split()[0] in _LEADS else clause)


def _near_clauses(part: Wording, clause: str) -> Iterator[str]:
    words = clause.split()
    strange = [word for word in words if word.isalpha() and word.isascii() and word not in slips.known_words()]
    if len(strange) == 1 and found(f"Quantity {strange[0]} !Head", clause) is not None:
        yield in_official_words(
            rewritten(clause, {strange[0]: part.paragraph.attribute(strange[0], strange[0].title())})
        )
    unknown = [word for word in words if word.isalpha() and word.isascii() and word not in parsing.vocabulary()]
    unknown = [word for word in unknown if word not in ("size", "critical")]
    if 0 < len(unknown) <= len(words) / 3 and not doubts_about(clause):
        yield in_official_words(" ".join(word for word in words if word not in unknown)).replace(
            "the monster", "a monster"
        )
    if " and " in clause:
        halves = [half if _fits(part, half) else next(_alike(half), "") for half in clause.split(" and ")]
        yield " , and ".join(filter(None, halves))
    yield from _alike(clause)


def _alike(clause: str) -> Iterator[str]:
    """The known clauses that share enough of its telling words, the likest first."""
    own = _telling(clause)
    leads = clause.split()[0] in _LEADS
    known = [one for one in offers.CLAUSES if (one.split()[0] in _LEADS and "," not in one) == leads]
    likeness = {one: len(own & _telling(one)) / len(own | _telling(one)) for one in known}
    numbers = [int(number) for number in re.findall(r"\d+", clause)]
    small, large = (
        next((str(n) for n in numbers if n and (n >= 100) == big), usual)
        for big, usual in ((False, "1"), (True, "1000"))
    )
    for one in sorted(known, key=lambda one: -likeness[one])[:3]:
        if likeness[one] >= _LEAST_LIKENESS and (own & _telling(one)) - {"when", "if", "monster", "field"}:
            yield one.replace("##", large).replace("#", small)


def _telling(clause: str) -> set[str]:
    words = [
        word for word in clause.split() if (word not in _FILLERS and word[0].isalpha()) or word.startswith("[cost")
    ]
    return {word.removesuffix("'s").removesuffix("s").removesuffix("ed") for word in words} - _FILLERS


def _wholes(parts: list[Wording], rows: list[list[str]], card: Card) -> Iterator[str]:
    kept = [(part, " . ".join(own)) for part, own in zip(parts, rows, strict=True) if own]
    tried = {""}
    when = offers.WHEN_CAST if card.type in ("Spell", "Impact") else offers.WHEN_ON_THE_FIELD
    every = [offers.HOW_LONG, *when, *offers.OTHERS]
    for mends in [(), *permutations(every, 1), *permutations(every[:5], 2)]:
        for target in range(len(kept)):
            text = "\n".join(
                part.in_print([rewritten(row, *mends) if at == target else row]) for at, (part, row) in enumerate(kept)
            )
            if text not in tried:
                tried.add(text)
                yield text


def _reads(text: str, ability: Ability, card: Card) -> bool:
    """In the ability's place, and doing no harm to the others."""
    texts = [
        text if one is ability else one.official or one.text
        for one in card.abilities
        if one is ability or not one.problem
    ]
    read = read_card(replace(card, text="\n".join(texts), source=""))
    return bool(read.rules) and not read.unread
