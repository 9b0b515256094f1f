"""Reads again, in official wording, the paragraphs of a card that the grammar could not read or would misread."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.names import attribute_key, name_key
from fcbtool.cardtext.parsing import CUT_OFF, paragraphs
from fcbtool.cardtext.problems import is_stop, may_restrict

if TYPE_CHECKING:
    from fcbtool.cardtext.loose.wording import Wording

# In "discard a card; draw a card" the discard is a price, where the grammar sees only a comma.
_PRICED: Final = re.compile(r"(?i)\b(?:discard|pay|rest this|drop zone)[^.;]*;")
_LABEL: Final = re.compile(
    r"(?i)\W*(?:instant|flash|quick\W?(?:play|effect)?(?: spell)?|sorcery|auto|cont|effect|passive)\W*|.*:"
)
_QUOTED_SUBJECT: Final = re.compile(r"""(?i)(?:^|when |whenever |if )["“]""")


def reread(card: Card, read: Callable[[Card], Card]) -> Card:
    """`card` has been read by `read`. A paragraph that is no better in official wording stays as it was."""
    if not any(_needs_it(ability, card) for ability in card.abilities):
        return card
    from fcbtool.cardtext.loose.wording import wordings  # its tables take time to load

    typed = _labelled(paragraphs(card.text))
    printed = _shared_out(card.abilities, typed)
    if printed is None:
        return card
    loose = [
        wordings(text, card) if any(_needs_it(one, card) for one in own) and not text.endswith(CUT_OFF) else []
        for text, own in zip(typed, printed, strict=True)
    ]
    lines = [line for text, own in zip(typed, loose, strict=True) for line in [one.official for one in own] or [text]]
    again = _shared_out(read(replace(card, text="\n".join(lines))).abilities, lines)
    if again is None:
        return card
    shares = iter(again)
    result: list[t.Ability] = []
    for text, before, own in zip(typed, printed, loose, strict=True):
        result += _better(text, before, own, [next(shares) for _ in own], card) if own else next(shares)
    return replace(card, abilities=tuple(result))


def _labelled(texts: list[str]) -> list[str]:
    """A label on a line of its own belongs to the next."""
    joined: list[str] = []
    for text in texts:
        if joined and _LABEL.fullmatch(joined[-1]):
            joined[-1] += f"\n{text}"
        else:
            joined.append(text)
    return joined


def _shared_out(abilities: Sequence[t.Ability], texts: list[str]) -> list[list[t.Ability]] | None:
    """The abilities of each text, or None if one runs across two."""
    left = list(abilities)
    shares: list[list[t.Ability]] = []
    for text in texts:
        shares.append([])
        letters = _letters(text)
        while letters > 0 and left:
            letters -= _letters(left[0].text)
            shares[-1].append(left.pop(0))
        if letters:
            return None
    return shares


def _letters(text: str) -> int:
    return sum(letter.isalnum() for letter in text) or 1


def _needs_it(ability: t.Ability, card: Card) -> bool:
    """The grammar takes any strange word with a capital for an attribute, and a quoted name for all its copies."""
    if ability.problem or ability.reworded:
        return not ability.reworded
    traits = [node for node in walk(ability.rules) if isinstance(node, t.Is)]
    named = any(node.trait == "name" and node.key == name_key(card.name) for node in traits)
    if _PRICED.search(ability.text) or (named and _QUOTED_SUBJECT.search(ability.text)):
        return True
    own = {attribute_key(name) for name in card.attributes}
    names = [node.value for node in traits if node.trait == "attribute" and node.key not in own]
    names = [
        name
        for name in [*names, ability.title]
        if name and not re.search(rf'[《«<"“]\s*{re.escape(name)}', ability.text)
    ]
    if not names:
        return False
    from fcbtool.cardtext.loose.slips import is_ordinary

    return any(is_ordinary(name.split()[-1]) for name in names)


def _better(
    text: str, before: list[t.Ability], wordings: list["Wording"], after: list[list[t.Ability]], card: Card
) -> list[t.Ability]:
    failed = [bool(one.doubts) or any(a.problem for a in got) for one, got in zip(wordings, after, strict=True)]
    if any(failed) and not any(a.problem for a in before) and not any(one.doubts for one in wordings):
        return before
    # What follows a sentence may change it, so of a paragraph that fails only its first keywords and costs stand.
    kept = len(wordings)
    if any(failed):
        kept = next(at for at, one in enumerate(wordings) if failed[at] or not one.stands_alone)
    result = [
        replace(ability, text=one.text, official=None if ability.text == one.text else ability.text)
        for one, got in zip(wordings[:kept], after, strict=False)
        for ability in got
    ]
    if kept < len(wordings):
        rest = text[max(0, text.find(wordings[kept].typed[0])) if kept else 0 :]
        strict = next((ability for ability in before if ability.problem and ability.text == rest), None)
        loose = [ability for got in after[kept:] for ability in got]
        blocks = any(ability.blocks_play or may_restrict(ability.text) for ability in [*loose, *filter(None, [strict])])
        problem, at = _reason(rest, wordings[kept:], strict, next((one for one in loose if one.problem), None))
        result.append(t.Ability(rest, problem=problem, stopped_at=at, blocks_play=blocks and card.type != "Flag"))
    return result


def _reason(text: str, wordings: list["Wording"], strict: t.Ability | None, loose: t.Ability | None) -> tuple[str, int]:
    """From whichever reading got further, with its place in the typed text."""
    from fcbtool.cardtext.loose.doubts import FOREIGN
    from fcbtool.cardtext.loose.slips import is_ordinary

    doubt = next((doubt for one in wordings for doubt in one.doubts), None)
    if doubt:
        at = _place(doubt.words, text)
        foreign = at is not None and _first_word(doubt.words) in FOREIGN
        return f'reading stopped at "{doubt.words}": ' * foreign + doubt.reason, at or 0
    assert loose is not None
    problem, rest = loose.problem or "", loose.text[loose.stopped_at :]
    if strict and strict.problem:
        word = _first_word(text[strict.stopped_at :])
        same = word == _first_word(rest) or name_key(text) == name_key(loose.text)
        if not is_stop(strict.problem) or (is_stop(problem) and (same or (word.isalpha() and not is_ordinary(word)))):
            return strict.problem, strict.stopped_at
    at = _place(rest, text) if loose.stopped_at or is_stop(problem) else 0
    return (problem, at) if at is not None else (f'read as "{loose.text}", {problem}', 0)


def _first_word(text: str) -> str:
    return "".join(re.findall(r"^\w+", text)).lower()


def _place(words: str, text: str) -> int | None:
    found = re.search(rf"(?i)(?<!\w){_first_word(words)}(?!\w)", text) if _first_word(words) else None
    return found.start() if found else None
