"""One spelling for each keyword, bracket and quote in card text."""

import functools
import re

from rapidfuzz import process
from rapidfuzz.distance import OSA

from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.cards.names import name_key

COSTS = ("Call Cost", "Cast Cost", "Equip Cost")
_UNPLAYED = (
    "Impact Transform",
    "Overthrow",
    "Ambush",
    "Purge",
    "Station",
    "Dragod",
    "Weaponry Link",
    "G.EVO",
    "G.BOOST",
)
_MARKS = ("Act", "Counter", "Stand", "Rest", "Release Condition!", "Lifelink Lose")
KEYWORDS = (*COSTS, *_MARKS, *_UNPLAYED, *(entry.printed for entry in KEYWORD_TABLE.values()))
_BY_KEY = {name_key(keyword): keyword for keyword in KEYWORDS}
_BY_KEY |= {"crozznize": "Crossnize", "quadrupleatk": "Quadruple Attack", "stands": "Stand"}
_ANY = "|".join(re.escape(keyword) for keyword in sorted(KEYWORDS, key=len, reverse=True))
_NUMBERED = rf"Lifelink \d+|{_ANY}"

_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN |= str.maketrans("‘’“”【】〔〕«»〈〉≪≫\u3000\xa0\t•", "''\"\"[][]《》<>《》   ・")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\xad]")
_DAMAGED = re.compile(r"[『\[]\s*\[|/>|@")  # a quick test, since few texts are
QUOTED = r'"[^"\n]*"|《[^》\n]*》|<[^>\n]*>'


def plain(text: str) -> str:
    """Full-width and curly characters as they are typed."""
    return text if text.isascii() and "\t" not in text else _INVISIBLE.sub("", text.translate(_PLAIN))


def lines_of(text: str) -> list[str]:
    return [line for part in re.split("[■\n\r\v\u2028\u2029]", text) if (line := part.strip())]


def spell_keywords(text: str) -> str:
    """Mend keywords that have a bracket or an icon's remains, which leave no doubt that a keyword is meant."""
    if _DAMAGED.search(text):
        text = re.sub(r"[『\[]\s*(\[[^\[\]\n]{1,20}\])\s*[』\]]", _unwrapped, text)
        text = re.sub(r"\[([A-Za-z][\w .-]{1,20})['\"] ?/>", r"[\1]", text)
        text = re.sub(r"\[\[(?=[^\[\]\n]*\](?:\n|$))", "[", text)
        text = re.sub(r"\[([A-Za-z][\w .-]{0,20})@\]", r"[\1]", text)
        text = re.sub(rf"(?<![\w\[])({_NUMBERED}|D|G\.BOOST-\w+-)@", r"[\1]", text)
    text = re.sub(r"\[ ?([A-Za-z][\w .-]{1,20})\]", lambda found: f"[{_spelled(found[1])}]", text)
    return re.sub(r"\[Lifelink\] ?(\d+)(?=\s*(?:$|[\n\[(]))", r"[Lifelink \1]", text)


def _unwrapped(found: re.Match[str]) -> str:
    return found[1] if name_key(_spelled(found[1][1:-1])).rstrip("0123456789") in _BY_KEY else found[0]


@functools.lru_cache(maxsize=4096)
def _spelled(written: str) -> str:
    key = name_key(written)
    word = key.rstrip("0123456789")
    if word not in _BY_KEY and len(word) >= 7:
        near = process.extractOne(word, list(_BY_KEY), scorer=OSA.distance, score_cutoff=1)
        word_meant = near[0] if near else word
    else:
        word_meant = word
    if word_meant not in _BY_KEY or (word != key and word_meant != "lifelink"):
        return written.strip()
    return f"{_BY_KEY[word_meant]} {key[len(word) :]}".strip()


_LEADING = re.compile(rf"^(・?)((?:\[(?:{_NUMBERED})\] ?)*)({_NUMBERED})(?![\w\]-])(?= ?(?:$|[\[(\"]|[A-Z])|  )", re.M)
# These are never ordinary words in the middle of a sentence, when written with a capital.
_INSIDE = re.compile(rf"{QUOTED}|\([^)\n]*\)|\[(?:{_NUMBERED})\]|(?<=[a-z,] )({_NUMBERED})(?![\w\]-])(?! [A-Z])")
_BARE = re.compile(rf"(?=[A-Z])(?<!\[)(?:Life Link|{_ANY})")
_VERB = re.compile(r"(\] ?|, ?)(Stand|Rest)(?=  )")


def bracket_keywords(text: str) -> str:
    """Put back the brackets of keywords that were icons, which some scraped sets lost."""
    if not _BARE.search(text):
        return re.sub(r"\] +", "] ", text)
    text = re.sub(rf"^({_ANY})\]", r"[\1]", text.replace("Life Link", "Lifelink"), flags=re.M)
    while (mended := _LEADING.sub(r"\1\2[\3]", re.sub(r"\] +", "] ", text))) != text:
        text = mended
    text = _VERB.sub(r"\1[\2]", text)
    return _INSIDE.sub(lambda found: f"[{found[1]}]" if found[1] and found[1] != "Dragod" else found[0], text)


def polish(text: str) -> str:
    """The mends that are safe on a text that somebody wrote by hand."""
    return "\n".join(lines_of(spell_keywords(plain(re.sub(r"(?i)<br ?/?>", "\n", text)))))
