"""A paragraph as typed, turned into rows of plain words, and such rows into print."""

import re
import unicodedata
from typing import Final

from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.cards.card import Card
from fcbtool.cards.names import attribute_key, name_key
from fcbtool.cardtext.lexing import spellings
from fcbtool.cardtext.lexing.reminders import is_reminder
from fcbtool.cardtext.loose import slips
from fcbtool.cardtext.loose.phrases.vocabulary import WORDS
from fcbtool.cardtext.loose.rewriting import ATTRIBUTES, OWN_NAME, QUOTES

_HIDDEN: Final = range(0xE800, 0xEC00)  # the card's own name, and reminders
_MARKS: Final = str.maketrans({
    **dict.fromkeys("‘’`´", "'"), **dict.fromkeys("“”„", '"'), **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("•·●", "・"), **dict.fromkeys("【〔『", "["), **dict.fromkeys("】〕』", "]"),
    **dict.fromkeys("→⇒➔", " -> "), "≤": " <= ", "≥": " >= ", "×": " x ", "。": ".", "!": ".", "、": ",",
})  # fmt: skip
_BRACKETED: Final = re.compile(
    r"(?:《|«|<<)\s*([^《》«»<>\n]{1,60}?)\s*(?:》|»|>>)|[<〈]([^\W\d][^<>〈〉\n]{0,58}\w)[>〉]"
)
_QUOTED: Final = re.compile(
    r"""["“]((?:[^"“”\n]| "[^" ][^"]*"(?=")){1,200})["”]|(?<!\w)['‘]([A-Z][^'‘’\n]{1,60})['’](?!\w)"""
)
_CAPITALS: Final = re.compile(r"(?<![\w'’])[A-Z][A-Za-z]*(?:[ -][A-Z][A-Za-z]*)*(?!\w)")
_SENTENCE: Final = re.compile(r"(?:\[[^\[\]]*\]|\([^()]*\)|\d\.\d|\b[Ll]v\.|[^.!。\n])+[.!。]*")
_WORD: Final = re.compile(r"[+-]?\d+|->|<=|>=|w/o\b|[a-z]+(?:'[a-z]*)?|\S")
_WHOLE_WORDS: Final = ("rear-guard", "counter-attack", "re-stand")
_SOME: Final = re.compile(r"(?i)\b(?:a|an|another|other|named|each|every|all|\d+|one|two|three|for|cop(?:y|ies) of) $")
_OPENS: Final = re.compile(r"(?:^|[.!:;\]\n・•●)-]|->)\s*$")
_AS_A_NOUN: Final = re.compile(
    r"(?i) (?:you control|(?:on|in|from) (?:your|the) |(?:gets?|gains?|have|has) |allies|[+-]\d)"
)
_SMALL: Final = {str(value): word for word, value in spellings.NUMBERS.items() if 0 < value <= 10}


class Typed:
    """Names, attributes and reminders are set aside, each as one private character, until `printed` puts them back."""

    def __init__(self, paragraph: str, card: Card) -> None:
        self.card = card
        self._typed: dict[str, str] = {}
        self._words: dict[str, str] = {}
        self._prints: dict[str, str] = {OWN_NAME: f'"{card.name}"'}
        text = re.sub(r"\([^()]*\)", self._reminder, paragraph)
        text = re.sub(r"(?i)(?<=\bthis )weapon\b", lambda found: self._hidden(found[0], "card"), text)
        text = _BRACKETED.sub(self._bracketed, text)
        if '"' in card.name:
            text = text.replace(f'"{card.name}"', self._hidden(f'"{card.name}"', OWN_NAME))
            text = text.replace(card.name, self._hidden(card.name, "this card"))
        text = self._own_words(_QUOTED.sub(self._quoted, text))
        text = re.sub(r"\bweapons?\b", lambda found: self.attribute(found[0], "Weapon"), text)
        self._text = _CAPITALS.sub(self._capitalized, text) if _capitals_tell(text) else text

    def sentences(self) -> list[tuple[str, str]]:
        """Each as typed, and as a row of words. Options stay with the sentence that offers them."""
        spans = [found.span() for found in _SENTENCE.finditer(self._text) if found[0].strip()]
        first = next((at for at, (a, b) in enumerate(spans) if re.search("[・•·●]", self._text[a:b])), None)
        if first is not None:
            first -= first > 0 and self._text[slice(*spans[first])].lstrip()[0] in "・•·●"
            spans[first:] = [(spans[first][0], len(self._text))]
        parts = [self._text[start:end].strip() for start, end in spans]
        return [(self._restored(part), self._row(part)) for part in parts]

    def printed(self, plain: str) -> str:
        words: list[str] = []
        row = plain.split()
        for at, word in enumerate(row):
            shown = "non-\b" if word == "non" else self._shown(word, row[at - 1] if at else "", row[at + 1 : at + 4])
            opens = at == 0 or row[at - 1] in (".", "・", "&") or (row[at - 1][-1] == "]" and _only_marks(row[:at]))
            opens = opens or (ord(row[at - 1][0]) in QUOTES and _only_marks(row[:at]))
            words.append(shown[0].upper() + shown[1:] if opens else shown)
        text = re.sub(r" ([,.:)])", r"\1", " ".join(words)).replace("( ", "(").replace(" ・ ", "\n・")
        text = re.sub(r"\b(power|critical|defense) ([+-])", r"\1\2", text).replace("\b ", "")
        text = re.sub(r"\b([Aa]) (?=《?[aeioAEIO])", r"\1n ", text)
        return text if _only_marks(row) else f"{text}."

    def _shown(self, word: str, before: str, after: list[str]) -> str:
        following = [word for word in after if word not in ("or", "more", "less")][:1]
        if word in _SMALL and before not in ("size", "critical", "by", "of") and following not in _MEASURES:
            return _SMALL[word]
        return word.replace("_", " ").title() if word[0] == "[" else self._prints.get(word, word)

    def _row(self, part: str) -> str:
        text = "".join(f" {self._words[letter]} " if letter in self._words else letter for letter in part)
        text = (
            unicodedata.normalize("NFKC", text.translate(_MARKS))
            .lower()
            .replace("=>", "->")
            .replace("~", " this card ")
        )
        text = re.sub(r"(?<=[^\s.:;,-]) *\n", " . ", text).replace("w/ ", "with ").replace("lv.", "lv ")
        text = re.sub(
            r"\b(this card|[\ue000-\ue3ff]) +'s", lambda found: "this card's" if found[1][1:] else found[1], text
        )
        text = re.sub(r"\d+(?:\.\d)?k\b", lambda found: str(round(float(found[0][:-1]) * 1000)), text)
        text = re.sub(r"(?<=\d),(?=\d00\b)", "", text)
        text = re.sub(r"(?<![+\d-])(\d+)\+(?! ?\d)", r"\1 or more", text)
        text = re.sub(r"(\d ?(?:gauge|life|g|hp|lp)|discard \d) ?\+ ?(?=\d)", r"\1 and ", text)
        text = re.sub(
            r"\b(power|pow|def|defense|crit|critical|atk|life|gauge|gets?|gains?|max) ?([+-]) (?=\d)", r"\1 \2", text
        )
        text = re.sub(r"\b(size|level|lv)-(?=\d)", r"\1 ", text)
        for whole in _WHOLE_WORDS:
            text = text.replace(whole, whole.replace("-", ""))
        words = [_plain(word) for word in _WORD.findall(text)]
        return " ".join(words).strip(" .")

    def _restored(self, text: str) -> str:
        return "".join(self._restored(self._typed[letter]) if letter in self._typed else letter for letter in text)

    def _hidden(self, typed: str, words: str) -> str:
        letter = chr(_HIDDEN[len(self._typed)])
        self._typed[letter], self._words[letter] = typed, words
        return letter

    def _kept(self, kind: range, typed: str, printed: str) -> str:
        letter = chr(kind[len(self._typed) + 1])
        self._typed[letter], self._words[letter], self._prints[letter] = typed, letter, printed
        return letter

    def attribute(self, typed: str, name: str) -> str:
        if name.lower().endswith(" world") or name.lower() == "generic":
            return self._kept(ATTRIBUTES, typed, f"<{name}>")
        own = {attribute_key(attribute): attribute for attribute in self.card.attributes}
        single = re.sub(r"(?<![sueio])s$", "", name)
        return self._kept(ATTRIBUTES, typed, f"《{own.get(attribute_key(name), single)}》")

    def _reminder(self, found: re.Match[str]) -> str:
        return self._hidden(found[0], "") if is_reminder(found[0], found.string[: found.start()]) else found[0]

    def _bracketed(self, found: re.Match[str]) -> str:
        if found[2] and not found[2].lower().endswith(("world", "generic")):
            return self._kept(ATTRIBUTES, found[0], found[0])
        return self._kept(ATTRIBUTES, found[0], f"《{found[1]}》" if found[1] else f"<{found[2]}>")

    def _quoted(self, found: re.Match[str]) -> str:
        name = self._restored(found[1] or found[2])
        if name.lower().strip("[]") in KEYWORD_TABLE:
            return self._hidden(found[0], name)
        if name_key(name) != name_key(self.card.name):
            return self._kept(QUOTES, found[0], f'"{name}"')
        before, after = found.string[: found.start()], found.string[found.end() :]
        is_subject = re.search(r"(?i)(?:^|when|whenever|if|while|,|\.) ?$", before) and not re.match(
            r"(?i) ?(?:[\[:]|(?:can|may) only|only |when|at the|once|in |on )", after
        )
        return self._hidden(found[0], "this card" if is_subject and after.strip() else OWN_NAME)

    def _own_words(self, text: str) -> str:
        """The card's attributes in any letter case, and its name or a part of it that a comma sets off."""
        names = [] if self.card.type == "Flag" else [self.card.name, *self.card.aliases, *self.card.name.split(",")]
        names = [name.strip() for name in names if len(name.strip()) > 2]
        attributes = [name for name in self.card.attributes if not all(map(slips.is_ordinary, name.split()))]
        ways = [re.escape(name) for name in names] + [f"{re.escape(name.removesuffix('s'))}s?" for name in attributes]
        keys = {attribute_key(name) for name in attributes}

        def known(found: re.Match[str]) -> str:
            typed, before, after = found[0], text[: found.start()], text[found.end() :]
            if attribute_key(typed) in keys:
                return self.attribute(typed, typed)
            ordinary = all(map(slips.is_ordinary, typed.split()))
            if ordinary and (typed not in names or (_OPENS.search(before) and not re.match(r" (\w+s|can\S*) ", after))):
                return typed
            if not _SOME.search(before):
                return self._hidden(typed, "this card")
            return self._hidden(typed, OWN_NAME) if name_key(typed) == name_key(self.card.name) else typed

        pattern = f"(?i)(?<!\\w)(?:{'|'.join(sorted(ways, key=len, reverse=True))})(?!\\w)"
        return re.sub(pattern, known, text) if ways else text

    def _capitalized(self, found: re.Match[str]) -> str:
        """Of a run of words with capitals, those from the first strange one on are an attribute."""
        words = found[0].split(" ")
        after = found.string[found.end() :]
        opens = _OPENS.search(found.string[: found.start()]) is not None
        if (
            words[-1] in ("Defense", "Draw", "Charge", "Destruction")
            and re.match(r" (?:spell|card)", after)
            and not opens
        ):
            return " ".join([*words[:-1], self.attribute(words[-1], words[-1])])
        strange = [at for at, word in enumerate(words) if not all(map(slips.is_ordinary, word.split("-")))]
        if not strange:
            return found[0]
        start, end = strange[0], strange[-1] + 1
        end += words[end : end + 1] == ["World"]
        while start > opens and words[start - 1].lower() not in _NOT_IN_ATTRIBUTES and words[start - 1].istitle():
            start -= 1
        while end < len(words) and words[end].lower() not in _NOT_IN_ATTRIBUTES and words[end].istitle():
            end += 1
        name = " ".join(words[start:end])
        # A sentence's first word has a capital anyway, so it must stand where only a noun can.
        if (opens and (start, len(words)) == (0, 1) and not _AS_A_NOUN.match(after)) or len(name) < 3:
            return found[0]
        if (
            name_key(name) in [name_key(part) for part in re.split(r'[,"]', self.card.name)]
            and self.card.type != "Flag"
        ):
            return found[0]
        return " ".join([*words[:start], self.attribute(name, name), *words[end:]])


_MEASURES: Final = [[word] for word in ("gauge", "life", "damage", "critical")]
_NOT_IN_ATTRIBUTES: Final = (
    spellings.NEVER_IN_ATTRIBUTES | spellings.NEVER_FIRST | set(WORDS) | {"deck", "hand", "summon", "special", "size"}
) - {"magic", "order"}


def _capitals_tell(text: str) -> bool:
    """Not where small words have them too."""
    small = re.findall(r"(?i)(?<=[a-z] )(?:the|your|a|card|of|on|and|to|you|this)\b", text)
    return sum(word[0].isupper() for word in small) * 2 <= len(small) and not text.isupper()


def _only_marks(row: list[str]) -> bool:
    return all(word[0] == "[" or ord(word[0]) in QUOTES for word in row)


def _plain(word: str) -> str:
    if word in spellings.NUMBERS:
        return str(spellings.NUMBERS[word])
    word = slips.mended(word)
    return WORDS.get(word, word)
