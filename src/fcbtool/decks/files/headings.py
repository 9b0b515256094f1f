"""The words that head the parts of a deck list, in English, Japanese and Thai."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from fcbtool.cards.names import fold
from fcbtool.decks.decklist import Section

# Thai writers spell loanwords with and without these marks.
_THAI_TONES: Final = re.compile("[\u0e47-\u0e4c]")
_DECK: Final = r"(?:deck|デッキ|เด[คก])"
_SIDEBOARD: Final = (
    rf"side ?(?:boards?|{_DECK}|list)?|sb|reserves?|サイド(?:ボード|デッキ)?|予備|ไซด ?(?:บอร์ด|{_DECK})?|{_DECK}?สำรอง"
)
_MAYBE: Final = (
    r"maybes?(?: ?(?:board|list|deck|pile))?|considering|considerations?|(?:under|for) consideration|to consider"
    r"|candidates|wish ?(?:list|board)|(?:入れ替え|入替|採用)?候補|検討中?|(?:กำลัง|รอ)?พิจารณา|อาจ(?:จะ)?(?:ใส่|ใช้)"
    r"|ตัวเลือก|เผื่อ(?:ไว้|ใส่)"
)
_LOST: Final = rf"(?:lost(?: ?world)?|second|extra|ロスト|ลอส[ตท]?) ?{_DECK}|{_DECK} ?ลอส[ตท]?"
_FLAG: Final = r"(?:flags?|フラッ[グク]|แฟล[กค]|ธง)"
_BUDDY: Final = r"(?:buddy|buddies|バディー?|บัดดี)"
_MONSTER: Final = r"(?:monsters?|モンスター?|มอน(?:สเตอร)?)"
_IMPACT: Final = r"(?:impacts?|必殺技?|(?:ท่า)?ไม้ตาย|อิมแพ[คก]ต?)"
_KINDS: Final = (
    rf"(?:{_IMPACT} ?{_MONSTER}|{_MONSTER} ?{_IMPACT}|{_MONSTER}|{_IMPACT}|spells?|items?|weapons?|others?"
    r"|characters?|events?|specials?|魔法|呪文|アイテム|武器|キャラ(?:クター)?|イベント|その他"
    r"|เวทย?(?:มนตร?)?|คาถา|สเปลล?|ไอเทม|อาวุธ|อื่น ?ๆ)"
)
_LEVEL: Final = r"(?:size|level|lv|サイズ|レベル|ไซ[สซ]|ขนาด|เลเวล) \d+(?: s)?"
_TOTAL: Final = r"(?:total|合計|計|รวม(?:ทั้งหมด)?|ทั้งหมด)"
_TALLY: Final = rf"(?:{_TOTAL} )?(?:x )?\d+(?: x)?(?: \d+)?(?: (?:cards?|枚|ใบ))?(?: total)?"
_WORDS: Final[dict[Section | None, str]] = {
    "sideboard": _SIDEBOARD,
    "maybe": _MAYBE,
    "lost": _LOST,
    "main": rf"(?:main|メイン|เมน)(?: ?(?:{_DECK}|board))?|{_DECK} ?(?:list|リスト|レシピ|หลัก)?",
    "extra flag": rf"(?:extra|additional|追加) ?{_FLAG}|{_FLAG}(?:เสริม|เพิ่ม)",
    "flag": rf"{_FLAG}|world|ワールド|เวิลด",
    "buddy": rf"(?:(?:double|triple) )?{_BUDDY}(?: ?(?:{_MONSTER}|item|zone|ゾーン))?",
    None: rf"(?:{_LEVEL} )?{_KINDS}(?:(?: and)? {_KINDS})*(?: ?{_LEVEL})?|{_LEVEL}|(?:deck )?{_TOTAL}|cards",
}


def _toneless(text: str) -> str:
    return _THAI_TONES.sub("", unicodedata.normalize("NFKC", text))


_HEADINGS: Final = [
    (re.compile(_toneless(rf"(?:{_TALLY} )?(?:การ์ด)?(?:{words})(?: cards?|カード)?(?: {_TALLY})?")), section)
    for section, words in _WORDS.items()
]
_MENTIONS: Final[dict[Section, re.Pattern[str]]] = {
    section: re.compile(_toneless(rf"(?<![a-z])(?:{_WORDS[section]})(?![a-z])"))
    for section in ("sideboard", "maybe", "lost")
}
_REMARK: Final = re.compile(r"(?<=\w)[\s:]*\([^()]*\)\W*$")
_BREAK: Final = re.compile(
    r"(\s*[:=,;→]+[*_]*\s*|\s+[-–—>]+\s*|[-–—>]+\s+|(?<=[\])】》〉>])\s*)|\s+|(?<=[^\x00-\x7f])(?=[!-~])"
)
_LONGEST: Final = 60


@dataclass(frozen=True)
class Heading:
    """`section` is None for one that only groups cards, such as "Spells"."""

    section: Section | None


def _words(text: str) -> str:
    folded = _toneless(fold(text).replace("×", " x "))
    spaced = "".join([letter if unicodedata.category(letter)[0] in "LNM" else " " for letter in folded])
    return " ".join(re.sub(r"(\d+)", r" \1 ", spaced).split())


def heading(text: str) -> Heading | None:
    """The heading that these words are and no more, but for a tally or a remark in parentheses."""
    words = _words(text)
    if not words:
        return None if "?" in text else Heading(None)  # a rule of dashes, but not a name that an encoding lost
    if found := _heading(words):
        return found
    remark = _REMARK.search(text)
    found = _heading(_words(text[: remark.start()])) if remark else None
    # "Flag (Dragon World)" holds a card, and "Spells (sideboard)" says two things.
    if not remark or not found or found.section in ("flag", "extra flag", "buddy"):
        return None
    return found if found.section or not mention(remark[0]) else _heading(_words(remark[0]))


def _heading(words: str) -> Heading | None:
    if len(words) > _LONGEST:
        return None
    return next((Heading(section) for pattern, section in _HEADINGS if pattern.fullmatch(words)), None)


def mention(text: str) -> Section | None:
    """The part outside the deck that a comment or remark speaks of."""
    words = _words(text[:300])
    return next((section for section, pattern in _MENTIONS.items() if pattern.search(words)), None)


def openings(text: str) -> Iterator[tuple[Heading, str, str, bool]]:
    """Each way in which a heading starts the line: it, its text, the rest, and whether a mark stands between."""
    for gap in _BREAK.finditer(text):
        if gap.start() > _LONGEST:
            return
        lead, rest = text[: gap.start()], text[gap.end() :]
        words = _words(lead)
        if rest and words and not words[0].isdigit() and (found := _heading(words)):
            yield found, lead, rest, gap[1] is not None
