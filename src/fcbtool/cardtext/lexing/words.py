"""Printed text as the grammar's words: case, brackets, spellings, quoted names, attributes and reminders."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from typing import Final, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.cards.names import attribute_key, fold, name_key
from fcbtool.cardtext.lexing import spellings
from fcbtool.cardtext.lexing.reminders import is_reminder

_TOKEN: Final = re.compile(
    r"""(?:《|«|<<)\s*(?P<attribute>[^《》«»<>\n]{1,60}?)\s*(?:》|»|>>)
      | [?\ufffd](?P<garbled>[A-Z0-9][A-Za-z0-9 -]{1,40})[?\ufffd]
      | (?P<boxed>(?:\bD-)?\[[^\[\]\n]{2,30}\] | <?\bG[ .-]?EVO\b>?)
      | (?!<G.?EVO)[<〈]\s*(?P<world>[^<>〈〉\n]{1,60}?)\s*[>〉]
      | (?P<number>[0-9]{1,3}(?:,[0-9]00)(?:,000)?(?![0-9])|[0-9]{1,3}[kK]\b|[0-9]{1,9}(?![0-9]))
      | (?P<word>[^\W\d_]+(?:'[^\W\d_]*)?|[0-9]+)
      | [^\s@?]""",
    re.VERBOSE,
)
_PARENTHESIS: Final = re.compile(r"\((?:[^()]|\([^()]*\))*\)(?:\s*\))?")
_GIVING: Final = ("get", "gets", "gain", "gains", "has", "have", "it")
_ABILITY: Final = re.compile(r"(?:when|at the|if|this card|\[(?:act|counter)\])\s", re.IGNORECASE)
_UNUSUAL: Final = re.compile("[^ a-zA-Z0-9.,]")
_GLUED: Final = re.compile(r'"[A-Z][^"]{1,60}""')
_APOSTROPHE: Final = re.compile(r"(?<=[a-z])[`\ufffd](?=s\b)|(?<=s)[`\ufffd](?= (?:size|level|soul|abilit))")
_SINGLE_QUOTES: Final = re.compile(r"""(?<![^\s\[(])'([A-Z0-9](?:[^"'\n]|'(?=[a-z]))*)['"](?!\w)""")
_PERSON: Final = re.compile(r"[A-Z][A-Za-z]+(?:[ -](?:[A-Z][A-Za-z]*|no)){0,3}")
_KEYWORDS: Final = {name_key(name): name for name in KEYWORD_TABLE} | {"dgevo": "g.evo"}
_LONGEST_NAME: Final = 200
_COMMON: Final = ("the", "your", "a", "card", "of", "on", "and")
_DOUBLED: Final = (".", ",", "this", "the", "a", "your", "of", "cannot")
_RESPELT: Final = frozenset([*spellings.NUMBERS, *spellings.SYNONYMS])
_NAMES: Final = ("ATTRIBUTE", "WORLD", "QUOTE", "PERSON")
_SHORTEST_MENDED: Final = 6


class Token(NamedTuple):
    word: str
    start: int
    end: int
    value: int | str | None = None
    boxed: bool = False  # it was printed in brackets, as keywords are


def tokenize(text: str, vocabulary: frozenset[str], name: str = "", attributes: Collection[str] = ()) -> list[Token]:
    """The card's own `attributes` are known even when printed bare and in lower case, and so is its `name`."""
    plain, scanned = _scanned(text, vocabulary)
    known = {attribute_key(attribute) for attribute in attributes}
    tokens = _bare_attributes(scanned, plain, vocabulary, known)
    words = {token.word for token in tokens}
    if "ATTRIBUTE" in words:
        tokens = [word for token in tokens for word in _own_name(token, plain, name, known)]
    tokens = _itself(tokens, name) if "QUOTE" in words else tokens
    for index, token in enumerate(tokens):
        if token.word not in vocabulary and token.word.islower():
            tokens[index] = token._replace(word=_mended(token.word, vocabulary))
    return _unboxed(tokens) if "]" in words else tokens


@lru_cache(maxsize=4096)
def _scanned(text: str, vocabulary: frozenset[str]) -> tuple[str, list[Token]]:
    """What does not depend on the card, since many cards share a line. The list must not be changed."""
    plain = _plain(text)
    return plain, _compounds(_scan(plain, vocabulary))


def _plain(text: str) -> str:
    """ASCII forms of wide and curly characters, each in its own place so that positions hold."""
    if not text.isascii():
        text = _UNUSUAL.sub(lambda found: _plain_letter(found[0]), text)
    text = _APOSTROPHE.sub("'", text)
    return _SINGLE_QUOTES.sub(
        lambda found: found[0] if text.count('"', 0, found.start()) % 2 else f'"{found[1]}"', text
    )


@lru_cache(maxsize=4096)
def _plain_letter(letter: str) -> str:
    if letter.isspace() or unicodedata.category(letter) == "Cf":
        return " "
    plain = unicodedata.normalize("NFKC", letter) if letter.isalnum() else fold(letter)
    return plain if len(plain) == 1 else letter


def _scan(text: str, vocabulary: frozenset[str]) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    while found := _TOKEN.search(text, at):
        start, at = found.span()
        printed = found.group()
        if found.lastgroup == "word" and (word := printed.lower()) not in _RESPELT and word not in _DOUBLED:
            tokens.append(Token(word, start, at))  # the short way of `_words`, for most words
        elif printed == '"' and (close := _closing_quote(text, start)):
            if tokens and tokens[-1].word in _GIVING and _ABILITY.match(text, at):
                inside = _scan(" " * at + text[at:close].replace('"', " "), vocabulary)
                tokens += [Token("GIVEN", start, at), *inside, Token("END_GIVEN", close, close + 1)]
                at = close + 1
                continue
            name, at = text[at:close].strip(), close + 1 + (text[close + 1 : close + 2] == '"')
            game = name_key(name).removesuffix("s") == "rockpaperscissor"
            tokens.append(Token("rock-paper-scissors" if game else "QUOTE", start, at, name))
        elif printed == "(" and (aside := _PARENTHESIS.match(text, start)) and is_reminder(aside[0], text[:start]):
            at = aside.end()
        elif found["boxed"]:
            named = _named_in_brackets(printed, start, at, vocabulary)
            tokens, at = (
                ([*tokens, *named], at)
                if named
                else ([*tokens, Token(text[start].lower(), start, start + 1)], start + 1)
            )
        elif found["number"]:
            value = int(printed.replace(",", "").lower().replace("k", "000"))
            tokens.append(Token("one" if value == 1 else "NUMBER", start, at, value))
        elif name := found["attribute"] or found["garbled"] or found["world"]:
            tokens.append(_trait(name, start, at, angled=bool(found["world"])))
        else:
            tokens += _words(printed.lower(), start, at, tokens)
    return tokens


def _named_in_brackets(printed: str, start: int, end: int, vocabulary: frozenset[str]) -> list[Token]:
    """A keyword however it is punctuated, or a person of a collaboration."""
    key, inside = name_key(printed).replace("00", "oo"), printed.strip("[] ")
    if key in _KEYWORDS:
        return [Token(word, start, end, boxed=not at) for at, word in enumerate(_KEYWORDS[key].split())]
    words = [spellings.SYNONYMS.get(word, word) for word in inside.lower().split()]
    if (
        _PERSON.fullmatch(inside)
        and _mended(words[-1], vocabulary) not in vocabulary
        and words[0] not in spellings.NEVER_FIRST
    ):
        return [Token("PERSON", start, end, inside)]
    return []


def _trait(name: str, start: int, end: int, angled: bool = False) -> Token:
    world = name.lower().endswith(" world") or name.lower() == "generic"
    # Designers type <Drake> for want of 《》, and a flag's <Detective Club> is a world: it may be either.
    return Token("WORLD" if world or angled else "ATTRIBUTE", start, end, " ".join(name.split()))


def _words(word: str, start: int, end: int, before: list[Token]) -> list[Token]:
    if word in spellings.NUMBERS:
        value = spellings.NUMBERS[word]
        if [token.word for token in before[-2:]] == ["NUMBER", "-"] and before[-2].end + 1 == start:
            before.pop()
        if before and before[-1].value in (20, 30, 40, 50) and before[-1].end + 1 == start and 0 < value < 10:
            tens = before.pop()
            return [Token("NUMBER", tens.start, end, value + int(tens.value or 0))]
        return [Token("one" if value == 1 else "NUMBER", start, end, value)]
    words = spellings.SYNONYMS.get(word, word).split()
    if (words in (["."], ["-"]) and not before) or (before and words == [before[-1].word] and words[0] in _DOUBLED):
        return []
    return [Token(part, start, end) for part in words]


def _closing_quote(text: str, start: int) -> int:
    """Names hold quotes of their own, as in "Jackknife "Gold""; 0 if this one never closes."""
    depth, first = 1, 0
    for at in range(start + 1, min(len(text), start + _LONGEST_NAME)):
        if text[at] == "\n":
            break
        if text[at] == '"':
            opens = (text[at - 1] == " " or at == start + 1) and text[at + 1 : at + 2] not in ("", " ", ".", ",")
            # Card lists lose the space in "Jackknife"Gold"".
            opens = opens or (depth == 1 and _GLUED.match(text, at) is not None)
            depth += 1 if opens else -1
            first = first or at
            if depth == 0:
                return at
    return first


def _compounds(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        joined.append(token)
        for size in (5, 3, 2) if token.word in _COMPOUND_ENDS else ():
            if words := spellings.COMPOUNDS.get(tuple([part.word for part in joined[-size:]])):
                joined[-size:] = [Token(word, joined[-size:][0].start, token.end) for word in words.split()]
                break
    return joined


_COMPOUND_ENDS: Final = frozenset(words[-1] for words in spellings.COMPOUNDS)


def _bare_attributes(tokens: list[Token], text: str, vocabulary: frozenset[str], known: set[str]) -> list[Token]:
    """Capitalized words that the grammar lacks are an attribute, unless the whole text is in capitals."""
    common = [token for before, token in pairwise(tokens) if token.word in _COMMON and before.word.islower()]
    capitals_tell = sum(text[token.start].isupper() for token in common) * 2 <= len(common)
    result: list[Token] = []
    at = 0
    starts = tuple(key[:3] for key in known)
    while at < len(tokens):
        token = tokens[at]
        if text[token.start].islower() and not token.word.startswith(starts):
            result.append(token)
            at += 1
            continue
        size = _known_attribute(tokens, at, text, vocabulary, known) if known else 0
        boxed = at > 0 and tokens[at - 1].word == "["
        if capitals_tell and not boxed:
            size = max(size, _capitalized(tokens, at, text, vocabulary))
        if size:
            start, end = tokens[at].start, tokens[at + size - 1].end
            result.append(_trait(text[start:end], start, end))
        else:
            result.append(tokens[at])
        at += size or 1
    return result


def _own_name(token: Token, text: str, name: str, known: set[str]) -> list[Token]:
    """A card's unquoted name is the card itself, and a part of that name is too uncertain to be an attribute."""
    if token.word != "ATTRIBUTE" or not text[token.start].isalnum() or attribute_key(str(token.value)) in known:
        return [token]
    key = name_key(str(token.value))
    if key == name_key(name):
        return [Token("this", token.start, token.end), Token("card", token.start, token.end)]
    return [token._replace(word="NAME")] if key in map(name_key, re.split('[,"]', name)) else [token]


def _itself(tokens: list[Token], name: str) -> list[Token]:
    """In 'When "Its Own Name" attacks', with no "a" before it, the name is this card."""
    result: list[Token] = []
    for at, token in enumerate(tokens):
        if token.word != "QUOTE":
            result.append(token)
            continue
        before, after = [one.word for one in tokens[max(0, at - 1) : at]], [one.word for one in tokens[at + 1 : at + 2]]
        led = before in (["when"], ["whenever"]) or (before == ["if"] and after == ["would"])
        if led and name_key(str(token.value)) == name_key(name):
            result += [Token("this", token.start, token.end), Token("card", token.start, token.end)]
        else:
            result.append(token)
    return result


def _known_attribute(tokens: list[Token], at: int, text: str, vocabulary: frozenset[str], known: set[str]) -> int:
    if not any(key.startswith(tokens[at].word[:3]) for key in known) and tokens[at].word != "NUMBER":
        return 0
    for size in (4, 3, 2, 1):
        run = tokens[at : at + size]
        if len(run) < size or any(token.word in _NAMES for token in run):
            continue
        printed = text[run[0].start : run[-1].end]
        if all(token.word in vocabulary for token in run) or not _NAMELIKE.fullmatch(printed):
            continue
        if attribute_key(printed) in known:
            return size
    return 0


_NAMELIKE: Final = re.compile(r"\w(?:[\w -]*\w)?")


def _capitalized(tokens: list[Token], at: int, text: str, vocabulary: frozenset[str]) -> int:
    """How many words from here are an attribute, such as Shadow Shade, Ride-Changer or Quartet Five."""
    opens = (
        at == 0 or tokens[at - 1].word in (".", "]", "BULLET", "AMPERSAND", ":") or text[tokens[at - 1].end - 1] == '"'
    )
    end, strange = at, 0
    while end < len(tokens):
        token = tokens[end]
        following = tokens[end + 1] if end + 1 < len(tokens) else token
        joins = token.word == "-" and end > at and tokens[end - 1].end + 1 == following.start
        if not (joins and text[following.start].isalpha()) and not (following.word == "pillars" and token.value == 72):
            if not text[token.start].isupper() or token.word in spellings.NEVER_IN_ATTRIBUTES or token.word in _NAMES:
                break
            familiar = token.word in vocabulary or _mended(token.word, vocabulary) != token.word
            if end == at and (token.word in spellings.NEVER_FIRST or token.value is not None or (familiar and opens)):
                break
            strange += not familiar or token.word in spellings.ALSO_ATTRIBUTES
        end += 1
    # A sentence's first word has a capital anyway.
    return end - at if strange and end - at > opens else 0


@lru_cache(maxsize=4096)
def _mended(word: str, vocabulary: frozenset[str]) -> str:
    """The one word of the grammar that is a slip away. A changed first or last letter makes another word."""
    if len(word) < _SHORTEST_MENDED:
        return word
    near = process.extract(word, list(vocabulary), scorer=OSA.distance, score_cutoff=1, limit=None)
    slips = [found for found, _, _ in near if found[0] == word[0] and found[-1] == word[-1]]
    return slips[0] if len(slips) == 1 else word


def _unboxed(tokens: list[Token]) -> list[Token]:
    """Keywords without their brackets, however many."""
    result: list[Token] = []
    for token in tokens:
        for size in (1, 2, 3) if token.word == "]" else ():
            inside = result[-size:]
            if len(result) > size and result[-size - 1].word == "[" and _is_keyword(inside):
                inside[0] = inside[0]._replace(start=result[-size - 1].start, boxed=True)
                inside[-1] = inside[-1]._replace(end=token.end)
                result[-size - 1 :] = inside
                break
        else:
            result.append(token)
    return result


def _is_keyword(tokens: list[Token]) -> bool:
    return " ".join([token.word for token in tokens]) in spellings.BOXED
