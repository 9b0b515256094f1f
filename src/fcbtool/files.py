"""Reading text files as people save them, and writing files whole or not at all."""

import codecs
import contextlib
import filecmp
import io
import os
import re
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextvars import ContextVar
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
# What steers a terminal, or turns the direction of the text after it.
_STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_inputs: ContextVar[list[str] | None] = ContextVar("inputs", default=None)


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool  # a code page, which nothing in a file can confirm


@contextlib.contextmanager
def noting_inputs() -> Iterator[None]:
    """In the block, `inputs` lists the files that `read_bytes` has read in it."""
    outer = _inputs.set([])
    try:
        yield
    finally:
        _inputs.reset(outer)


def inputs() -> list[str]:
    found = _inputs.get()
    return [] if found is None else found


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
            inputs().append(os.path.abspath(path))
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
    if encoding is None and not _is_utf8(data):
        from fcbtool.codepages import guess  # its patterns take long to compile

        encoding = guess(data)
        guessed = encoding is not None
    encoding = encoding or "utf-8"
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


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def write_atomically(path: str | Path, content: str | bytes, older: int | None = None) -> Path | None:
    """Text is written as UTF-8, with its line ends as they are.

    With `older`, a file that held something else is kept as FILE.bak, which is returned. A FILE.bak that is in the way
    becomes FILE.1.bak, FILE.2.bak and so on up to that number, so the first versions and the last are never lost.
    """
    data = content.encode() if isinstance(content, str) else content
    with _writing(path):
        if not _is_stream(path):
            return _put(io.BytesIO(data), path, older)
        Path(path).write_bytes(data)
    return None


@contextlib.contextmanager
def replacing(
    path: str | Path, older: int | None = None, on_backup: Callable[[Path], None] | None = None
) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once the block has ended well.

    Until then it has no name, so nothing is left however the process ends.
    """
    import tempfile

    with _writing(path):
        if _is_stream(path):
            with open(path, "wb") as stream:
                yield stream
            return
        with tempfile.TemporaryFile(dir=_target(path).parent) as file:
            yield file
            file.seek(0)
            backup = _put(file, path, older)
    if backup and on_backup:
        on_backup(backup)


def _is_stream(path: str | Path) -> bool:
    """A pipe or a device, which cannot be replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def _target(path: str | Path) -> Path:
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise FcbError(f"{path} is read-only. Make it writable, or name another file.")
    return target


def _put(content: IO[bytes], path: str | Path, older: int | None) -> Path | None:
    target, backup = _target(path), None
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    with _signals_held():
        try:
            with open(draft, "xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                shutil.copyfileobj(content, file)
                file.flush()
                os.fsync(file.fileno())
            worth_keeping = older is not None and target.exists() and target.stat().st_size
            if worth_keeping and not filecmp.cmp(target, draft, shallow=False):
                backup = _back_up(target if os.path.islink(path) else Path(path), older or 0)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    return backup


def _back_up(path: Path, older: int) -> Path:
    backup = path.with_name(f"{path.name}.bak")
    if backup.is_file() and not filecmp.cmp(backup, path, shallow=False):
        for numbered in (path.with_name(f"{path.name}.{number}.bak") for number in range(1, older + 1)):
            if not os.path.lexists(numbered):
                backup.rename(numbered)
                break
    backup.unlink(missing_ok=True)
    try:
        if path.stat().st_nlink > 1:  # the backup would change with the file's other name
            raise OSError
        os.link(path, backup)
    except OSError:  # not every file system has links
        shutil.copy2(path, backup)
    return backup


@contextlib.contextmanager
def _signals_held() -> Iterator[None]:
    """A signal that would end the process in the block comes when the block ends."""
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    with contextlib.ExitStack() as handlers:
        came: list[int] = []
        handlers.callback(lambda: signal.raise_signal(came[0]) if came else None)
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) not in (None, signal.SIG_IGN):
                handlers.callback(signal.signal, number, signal.signal(number, lambda got, _: came.append(got)))
        yield


@contextlib.contextmanager
def _writing(path: str | Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        missing = isinstance(error, FileNotFoundError) and not Path(path).parent.exists()
        reason = "its folder does not exist" if missing else error.strerror or error
        raise FcbError(f"{path} cannot be written: {reason}. Nothing was changed.") from None


def printable(text: str) -> str:
    """Without the characters that would steer a terminal."""
    return _STEERING.sub("\ufffd", text)


def printable_json(text: str) -> str:
    """JSON with those characters escaped, which loses nothing."""
    return _STEERING.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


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
