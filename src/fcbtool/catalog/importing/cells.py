"""Reading one cell as people type it."""

import functools
import re
import unicodedata
from decimal import Decimal

from rapidfuzz import process

from fcbtool.abilities.tree import INFINITE
from fcbtool.cards.card import CARD_TYPES, CardType
from fcbtool.cards.names import name_key
from fcbtool.catalog import limits

_TYPES = {name_key(kind): kind for kind in CARD_TYPES}
NOTHING = {"", "-", "--", "–", "—", "n/a", "na", "none", "null", "nan"}
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
WIDEST = 500  # columns
_UNSEEN = str.maketrans("", "", "\ufeff\ufffe\uffff")
_ERROR = re.compile(r"#(?:(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?|N/A)|Err:5\d\d|#{5,}")
_MONTH = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_DATE = re.compile(
    rf"\d\d?-(?:{_MONTH})(?:-\d+)?|(?:{_MONTH})-\d\d|\d\d?/\d\d?/(?:19|20)\d\d|(?:19|20)\d\d-[01]\d-\d\d"
)


class Broken(str):
    """A workbook's cell that does not hold what was typed. It is an error only in a column that is played."""

    problem: str

    def __new__(cls, text: str, problem: str) -> "Broken":
        cell = super().__new__(cls, text)
        cell.problem = problem
        return cell


class BadCell(Exception):
    """`column` and what is wrong in it, with the mend."""

    def __init__(self, column: str, problem: str) -> None:
        super().__init__(problem)
        self.column = column


def brief(value: str) -> str:
    return repr(value if len(value) <= 40 else value[:37] + "...")


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def refuse_broken(cell: str, column: str, saved_as_text: bool) -> None:
    """What a spreadsheet has spoilt is marked in a workbook, and can only be told by its look in a CSV file."""
    if isinstance(cell, Broken):
        raise BadCell(column, cell.problem)
    if saved_as_text and _ERROR.fullmatch(cell.strip()) and (column, cell) != ("name", "#N/A"):
        raise BadCell(column, f"{cell.strip()} is a spreadsheet's error. Mend its formula, or type the value.")
    if saved_as_text and column in ("number", "sets") and _DATE.fullmatch(cell.strip()):
        raise BadCell(
            column, f"a spreadsheet has turned it into the date {cell}. Format it as text, and type it again."
        )


def card_type(cell: str) -> CardType:
    if kind := _TYPES.get(name_key(cell).removesuffix("card").removesuffix("s")):
        return kind
    choices = f"Write {', '.join(CARD_TYPES[:-1])} or {CARD_TYPES[-1]}."
    if not cell.strip():
        raise BadCell("type", f"it is empty. {choices}")
    near = process.extractOne(name_key(cell), list(_TYPES), score_cutoff=70)
    raise BadCell("type", f"{brief(cell)} is not a type. " + (f"Did you mean {_TYPES[near[0]]}?" if near else choices))


@functools.lru_cache(maxsize=1024)
def number(cell: str, column: str) -> int | None:
    """5000, 5,000, 5.000, 5 000, 5000.0 and 5000,00 are one number; stats have no fractions, so none is ambiguous."""
    text = unicodedata.normalize("NFKC", cell).strip().lower().lstrip("'+")
    if text in NOTHING:
        return None
    if text in ("∞", "infinite", "infinity") and column in ("power", "defense", "atk", "critical"):
        return INFINITE
    digits = None
    if len(text) <= 30:
        grouped = re.fullmatch(r"([1-9]\d{0,2}(?:([,. '’_])\d{3})(?:\2\d{3})*)(?:[.,]0+)?", text)
        whole = re.fullmatch(r"(\d+)(?:[.,]0*)?", text)
        # A level of 2.000 is 2, but a power of 2.000 is 2000.
        if grouped and (column in ("power", "defense") or not whole):
            digits = re.sub(r"\D", "", grouped[1])
        elif whole:
            digits = whole[1]
        elif re.fullmatch(r"\d+(?:[.,]\d+)?e\+?\d{1,2}", text) and (exact := Decimal(text.replace(",", "."))) == int(
            exact
        ):
            digits = str(int(exact))
    if digits is None:
        raise BadCell(column, f"{brief(cell)} is not a whole number of 0 or more. Write one, or leave it empty.")
    if int(digits) > limits.LARGEST_STAT:
        raise BadCell(column, f"{brief(cell)} is over the limit of {limits.LARGEST_STAT:,}. Write a smaller number.")
    return int(digits)


def label(cell: str, column: str) -> str:
    """A name, world, attribute or card number."""
    text = " ".join(_as_seen(cell).replace("\u200b", "").split())
    if len(text) > limits.NAME_LENGTH:
        raise BadCell(column, f"{brief(text)} is over the limit of {limits.NAME_LENGTH} characters. Shorten it.")
    return _without_controls(text, column)


def name(cell: str) -> str:
    if text := label(cell, "name"):
        return text
    raise BadCell("name", "it is empty. Give the card a name.")


def card_text(text: str, column: str) -> str:
    if excess := limits.text_excess(text):
        raise BadCell(column, excess)
    return _without_controls(_as_seen(text).replace("\v", "\n"), column)


def extra(cell: str, column: str) -> str:
    """A cell of the user's own columns."""
    if len(cell) > limits.EXTRA_LENGTH:
        raise BadCell(column, f"it is over the limit of {limits.EXTRA_LENGTH:,} characters. Shorten it.")
    return CONTROL.sub(" ", _as_seen(cell)).strip()


def _as_seen(text: str) -> str:
    """macOS may save an accent apart from its letter."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_UNSEEN))


def _without_controls(text: str, column: str) -> str:
    if found := CONTROL.search(text):
        raise BadCell(column, f"it holds U+{ord(found[0]):04X}, which is not a printable character. Type it again.")
    return text
