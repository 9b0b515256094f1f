"""Mending the names that a scraped text quotes, and the marks that it lost, from what the rest of its list knows."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from fcbtool.cards.card import Card
from fcbtool.cards.names import attribute_key, name_key
from fcbtool.catalog.marks import KEYWORDS, QUOTED
from fcbtool.catalog.public.vocabulary import attribute_slips, known_world

_NESTED = re.compile(r'"[^"\n]+ "(?=[^"\s][^"\n]*"")')
_QUOTE = re.compile(r'(?<![^\s(\[・])"([^"\n]+)"')
_OWN_LIMIT = re.compile(r'(You may only (?:cast|call|\[Set\](?: one)?) )("[^\n]+?"|[A-Z][^\n"]+?)(?= (?:once|on your))')
_TITLE = re.compile(r'(?m)(?:^|\] )"([^"\n]+)"')
# A quote that stands for whole cards: its clause speaks neither of names nor of attributes.
_AS_NAME = re.compile(r'(?<=[a-z] )(?<!\bas )"([^"\n]+)"(?![\w"]| only|[^.\n]*\b(?:names?|attributes?)\b)')
_MOST_CLIPPED = 6


class Quotes:
    def __init__(self, cards: list[Card]) -> None:
        self._names = {name_key(card.name) for card in cards}
        self._words = {word for card in cards for word in re.findall(r"\w+", card.name)}
        titles = {name_key(title) for card in cards for title in _TITLE.findall(card.text)}
        attributes = {attribute_key(attribute) for card in cards for attribute in card.attributes}
        self._only_attributes = attributes - {key.removesuffix("s") for key in self._names | titles}
        self._by_tail: dict[str, set[str]] = defaultdict(set)
        for quote in {quote for card in cards for quote in _QUOTE.findall(card.text)}:
            for lost in range(1, _MOST_CLIPPED) if quote[0].isupper() else ():
                self._by_tail[quote[lost:]].add(quote)

    def mend(self, card: Card) -> str:
        if '"' not in card.text and "You may only " not in card.text:
            return card.text
        text = _QUOTE.sub(lambda found: f'"{self._unclipped(found[1], card)}"', card.text)
        text = _AS_NAME.sub(lambda q: f"《{q[1]}》" if attribute_key(q[1]) in self._only_attributes else q[0], text)
        return _OWN_LIMIT.sub(lambda found: found[1] + self._own_name(found[2], card.name), text)

    def doubtful(self, text: str) -> list[str]:
        """Clipped names that decide which cards an ability touches."""
        return [quote for quote in re.findall(r'"([^"\n]+)" in (?:its|their)', text) if self._clipped(quote)]

    def _clipped(self, quote: str) -> bool:
        start = re.match("[a-z]+", quote)
        return start is not None and start[0] not in self._words and start[0].capitalize() not in self._words

    def _unclipped(self, quote: str, card: Card) -> str:
        if not quote[0].islower() or name_key(quote) in self._names:
            # What opens a quote inside a quoted name, as in "Oak "King"", keeps the space before it.
            return quote.lstrip() if f'"{quote}"' in _NESTED.findall(card.text) else quote.strip()
        for whole in (*(other.strip() for other in _QUOTE.findall(card.text)), card.name):
            if whole.endswith(quote) and 0 < len(whole) - len(quote) < _MOST_CLIPPED:
                return str(whole)
        wholes = self._by_tail.get(quote, set())
        return next(iter(wholes)) if len(wholes) == 1 and self._clipped(quote) else quote

    def _own_name(self, written: str, name: str) -> str:
        key, own = name_key(written), name_key(name)
        same_digits = re.findall(r"\d", key) == re.findall(r"\d", own)
        if key == own or (key not in self._names and same_digits and fuzz.ratio(key, own) >= 85):
            return f'"{name}"'
        return written


class Marks:
    """Gives an attribute, a world and a name each its own marks, where they were mixed up or lost to U+FFFD."""

    _MARKED = re.compile(
        r'"[^"\n]*"|(?:《([^《》\n]+)》|<([^<>\n]+)>|(?<!\w)\ufffd(\w[^\ufffd\n]{0,60})\ufffd)( in \w+ attribute)?'
    )

    def __init__(self, attributes: Iterable[str], names: Iterable[str]) -> None:
        self._attributes = {attribute_key(attribute): attribute for attribute in sorted(attributes)}
        self._names = set(map(name_key, names))

    def mend(self, text: str) -> str:
        return self._MARKED.sub(self._marked, text).replace("\ufffd", "'")

    def _marked(self, found: re.Match[str]) -> str:
        word = found[1] or found[2] or found[3]
        if not word:
            return found[0]
        if found[4]:
            return found[0] if found[1] else f'"{word}"{found[4]}'
        key = attribute_key(word)
        if world := known_world(word) if found[2] or key not in self._attributes else None:
            return f"<{world}>"
        if key in self._attributes:
            return f"《{word}》"
        if key in attribute_slips():
            return f"《{attribute_slips()[key]}》"
        if len(key) >= 8 and (
            near := process.extractOne(key, list(self._attributes), scorer=OSA.distance, score_cutoff=1)
        ):
            return f"《{self._attributes[near[0]]}》"
        return f'"{word}"' if found[3] or name_key(word) in self._names else found[0]


class BareAttributes:
    """Marks an attribute that stands bare in a sentence, as in "another Wizard on your field"."""

    def __init__(self, attributes: Iterable[str]) -> None:
        names = sorted(set(attributes) - set(KEYWORDS) | {"Dragod"}, key=len, reverse=True)[:2000]
        lead = r"(?<![\w'-])((?:[a-z]+|\d|An?|All|Each|Another|Your|Choose|Destroy|Put|Call|Discard|Return),? |》, )"
        self._unmarked = re.compile(
            rf" (?:{'|'.join(map(re.escape, names))})"
        )  # a quick test, since few texts have one
        self._bare = re.compile(rf"{QUOTED}|{lead}({'|'.join(map(re.escape, names))})(?![\w'-]|,? [A-Z](?!\w*,))")

    def mark(self, text: str) -> str:
        for _ in range(
            3 if self._unmarked.search(text) else 0
        ):  # in "A, B or C", each mark shows that the next word is an attribute too
            marked = self._bare.sub(lambda found: f"{found[1]}《{found[2]}》" if found[2] else found[0], text)
            if marked == text:
                break
            text = marked
        return text
