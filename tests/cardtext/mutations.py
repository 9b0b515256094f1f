"""Small changes to a card's text. Those that change its meaning must change its tree or leave it unread."""

import re
from dataclasses import replace
from itertools import pairwise

from fcbtool.cardtext.lexing.words import tokenize
from fcbtool.cardtext.parsing import vocabulary
from fcbtool.cardtext.reading import read_card

NONSENSE = (", and the moon hums", " while it rains", ". Frobnicate the wibble", " (unless it rains)", " quietly")


def _words(card):
    """Outside reminders, titles and names, which are the only words that may be skipped."""
    return tokenize(card.text, vocabulary(), card.name, card.attributes)


def _spliced(card, start, end, words):
    return replace(card, text=card.text[:start] + words + card.text[end:])


def numbers(card):
    for token in _words(card):
        if isinstance(token.value, int):
            printed = card.text[token.start : token.end]
            yield _spliced(card, token.start, token.end, re.sub(r"[\w ,]*\w", str(token.value + 1), printed, count=1))


def negations(card):
    for token in _words(card):
        yield _spliced(card, token.start, token.start, "not ")


def owners(card):
    for token, following in pairwise(_words(card)):
        if token.word == "your" and following.word == "opponent's":
            yield _spliced(card, token.start, following.end, "your")
        elif token.word == "your" and following.word != "opponent":
            yield _spliced(card, token.start, token.end, "your opponent's")


def nonsense(card):
    ends = [token.start for token in _words(card) if token.word in (".", ",", "]")] + [len(card.text)]
    for index, end in enumerate(ends):
        yield _spliced(card, end, end, NONSENSE[index % len(NONSENSE)])


CHANGES = (numbers, negations, owners, nonsense)


def unnoticed(card, changed):
    """Whether the changed card is still read in full, as just what the card was."""
    read = read_card(changed)
    return not read.unread and read.rules == card.rules


# These keep the meaning, so the card must read the same or not at all.
_ATTRIBUTE = re.compile('(?!(?<=")《[^》]*》")《([^》]*)》')  # alone in quotes, it is a name
RESPELLINGS = {
    "bare attributes": lambda text: _ATTRIBUTE.sub(r"\1", text),
    "guillemets": lambda text: _ATTRIBUTE.sub(r"«\1»", text),
    "our words": lambda text: re.sub(
        r'"[^"]*"|《[^》]*》|\b(?:size|critical|defense|Counterattack)\b',
        lambda word: {"size": "level", "critical": "ATK", "defense": "DEF", "Counterattack": "Counter Attack"}.get(
            word[0], word[0]
        ),
        text,
    ),
    "squares": lambda text: re.sub("(?m)^(?!・)", "■ ", text),
    "no last stops": lambda text: re.sub(r"(?m)[.!]+$", "", text),
    "lower case": lambda text: re.sub(
        r'"[^"]* "[^"]*""|"[^"]*"|《[^》]*》|<[^>]*>|([A-Z])', lambda m: m[1].lower() if m[1] else m[0], text
    ),
    "no commas": lambda text: re.sub(r'"[^"]*"|,', lambda m: "" if m[0] == "," else m[0], text),
}
