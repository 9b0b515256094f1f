"""Reading text files as people save them, and writing files whole or not at all."""

import codecs
import contextlib
import os
import re
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from fcbtool.errors import FcbError

MEGABYTE = 1_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE = 200_000
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_WESTERN = re.compile("[‘’“”«»–—…•·×°©®™€£¡¿´\xa0]*[À-ÿŒœŠšŽž]{0,3}[‘’“”«»–—…•·×°©®™\xa0]*")
_WORD_WITHOUT_ASCII = re.compile(rb"(?<![A-Za-z\x80-\xff])[\xa1-\xff]{2,}(?![A-Za-z\x80-\xff])")
# Syllables: a leading vowel needs a consonant, and a mark needs one to sit on.
_THAI = re.compile("(?:[เ-ไ]?[ก-ฮ][\u0e31\u0e34-\u0e3a\u0e47-\u0e4e]{0,2}[ะาำๅ]{0,2}|[ฯๆ๐-๙฿‘’“”–—…•\xa0])+")
_JAPANESE = re.compile("[\u3000-\u30ff\uff01-\uff5e■∞]")
_HALF_WIDTH_KANA = re.compile("[\uff61-\uff9f]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool  # a code page, which nothing in a file can confirm


def read_bytes(path: str | Path, limit: int, what: str = "file") -> bytes:
    """The whole file, or standard input for `-`. One past `limit` bytes is refused before it is read."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with open(path, "rb") as file:
                if os.fstat(file.fileno()).st_size > limit:
                    raise too_large(str(path), limit, what)
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise FcbError(f"{path}: there is no such file. Check its name and folder.") from None
    except IsADirectoryError:
        raise FcbError(f"{path} is a folder. Name a {what} in it.") from None
    except OSError as error:
        raise FcbError(f"{path} cannot be read: {error.strerror or error}.") from None
    if len(data) > limit:
        raise too_large(str(path), limit, what)
    return data


def too_large(name: str, limit: int, what: str) -> FcbError:
    return FcbError(f"{name} is over the limit of {limit / MEGABYTE:g} MB for a {what}. Check it, or split it.")


def read_text(path: str | Path, limit: int = 5 * MEGABYTE, what: str = "file") -> str:
    """A user's text file, or standard input for `-`, in whatever encoding, with `\\n` line ends."""
    return decode(read_bytes(path, limit, what), "standard input" if str(path) == "-" else str(path)).text


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """Text with `\\n` line ends and no byte order mark. `name` is for messages."""
    guessed = False
    encoding = next((named for mark, named in _MARKS if data.startswith(mark)), encoding)
    if encoding is None:
        encoding = _unmarked_utf16(data)
    if encoding is None:
        guessed = not _meant_as_utf8(data)
        encoding = _code_page(data[:_SAMPLE] if data[_SAMPLE:].isascii() else data) if guessed else "utf-8"
    try:
        text = data.decode(encoding)
    except LookupError:
        raise FcbError(f"There is no encoding '{encoding}'. Try utf-8, cp1252, cp874 or cp932.") from None
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise FcbError(f"{name}, line {line}: this is not {encoding} text. Save the file again as UTF-8.") from None
    if "\0" in text:
        raise FcbError(f"{name} is not a text file. Save it as plain text in UTF-8.")
    text = re.sub("\r+\n|\r", "\n", text) if "\r" in text else text
    return Decoded(text.lstrip("\ufeff").removesuffix("\x1a"), encoding, guessed)


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > len(data[:2000]) / 8 and min(even, odd) < max(even, odd) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _meant_as_utf8(data: bytes) -> bool:
    """True too for UTF-8 with a few damaged bytes, which a code page would garble from end to end."""
    try:
        data.decode()
    except UnicodeDecodeError:
        odd = "".join(_NOT_ASCII.findall(data.decode(errors="replace")))
        return odd.count("\ufffd") < len(odd) / 3
    return True


def _code_page(data: bytes) -> str:
    """Statistical detectors go wrong on a few names among ASCII, so the likely pages are tried by spelling first."""

    def runs(encoding: str) -> list[str]:
        try:
            return _NOT_ASCII.findall(data.decode(encoding))[:5000]
        except UnicodeDecodeError:
            return []

    def spelled(found: list[str], pattern: re.Pattern[str]) -> bool:
        return sum(bool(pattern.fullmatch(run)) for run in found) > 0.9 * len(found)

    japanese = "".join(runs("cp932"))
    if len(_JAPANESE.findall(japanese)) > len(_HALF_WIDTH_KANA.findall(japanese)):
        return "cp932"
    thai = spelled(runs("cp874"), _THAI)
    if spelled(runs("cp1252"), _WESTERN) and not (thai and _WORD_WITHOUT_ASCII.search(data)):
        return "cp1252"
    if thai:
        return "cp874"
    if japanese and not _HALF_WIDTH_KANA.search(japanese):
        return "cp932"
    from charset_normalizer import from_bytes

    pages = ["cp1252", "cp874", "cp932", "cp1250", "cp1251", "gb18030", "big5", "cp949"]
    best = from_bytes(data, cp_isolation=pages).best()
    return best.encoding if best else "cp1252"


@contextlib.contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once the block has ended well."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
            with open(path, "wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise FcbError(f"{path} is read-only. Make it writable, or name another file.")
        draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        missing = isinstance(error, FileNotFoundError) and not Path(path).parent.exists()
        reason = "its folder does not exist" if missing else error.strerror or error
        raise FcbError(f"{path} cannot be written: {reason}. Nothing was changed.") from None


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Text is written as UTF-8, with its line ends as they are."""
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def data_folder() -> Path:
    """Where the user's catalog and decks live unless they say otherwise."""
    import platformdirs

    return platformdirs.user_data_path("fcbtool", appauthor=False)


_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard_cell(cell: str) -> str:
    """Keep a spreadsheet from running a CSV cell as a formula. `unguard_cell` undoes it exactly."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unguard_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
