"""The process's standard streams and Ctrl-C, however they were handed over."""

import atexit
import codecs
import contextlib
import errno
import io
import os
import signal
import stat
import sys
import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

WINDOWS = sys.platform == "win32"
interrupted = False  # whether Ctrl-C has been pressed

_LOOKALIKES = {"■": "*", "《": "<<", "》": ">>", "«": "<<", "»": ">>", "‘": "'", "’": "'", "“": '"', "”": '"'}
_LOOKALIKES |= {"–": "-", "—": "-", "−": "-", "±": "+/-", "→": "->", "×": "x", "·": "-", "∞": "inf", "█": "#"}


def prepare() -> None:
    for number in range(3):
        try:
            os.fstat(number)
        except OSError:  # closed: the next file opened would get its number, and a worker's output with it
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(_Closed()), "utf-8")
    sys.stderr = sys.stderr or io.StringIO()
    codecs.register_error("fcb-lookalike", _lookalike)
    for name in ("stdout", "stderr"):
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            with contextlib.suppress(OSError, ValueError):
                if stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode):
                    pipe = io.BufferedWriter(Pipe(stream.fileno(), "w", closefd=False))
                    setattr(sys, name, stream := io.TextIOWrapper(pipe, stream.encoding, line_buffering=True))
            stream.reconfigure(errors="fcb-lookalike")


def finish(work: Callable[[], int]) -> NoReturn:
    """Does the work and exits with its code, or with 130 and no traceback wherever Ctrl-C falls."""
    sys.unraisablehook = _unraisable
    atexit.register(signal.signal, signal.SIGINT, signal.SIG_IGN)  # or Python's last moments would die of it
    try:
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            signal.signal(signal.SIGINT, _interrupt)
        code = work()
        signal.signal(signal.SIGINT, _leave)
    except KeyboardInterrupt:
        code = 130
    try:
        sys.stdout.flush()
    except OSError:  # already reported; Python would complain again as it exits
        reader_left()
    sys.exit(code)


def _interrupt(*_: object) -> None:
    global interrupted
    interrupted = True
    raise KeyboardInterrupt


def _leave(*_: object) -> None:
    os._exit(130)


def _unraisable(lost: "sys.UnraisableHookArgs") -> None:
    """Python prints and drops a Ctrl-C that falls in a finalizer."""
    _leave() if lost.exc_type is KeyboardInterrupt else sys.__unraisablehook__(lost)


def reader_left() -> int:
    """As after `| head`: not a failure, and nobody is left to tell."""
    with contextlib.suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    plain = [
        _LOOKALIKES.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
        for letter in error.object[error.start : error.end]
    ]
    return "".join(plain), error.end


class Pipe(io.FileIO):
    """Goes on quietly once its reader has left, as after `| head`, so that a failed check still gives its exit code."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if not has_no_reader(error):
                raise
            return memoryview(data).nbytes


def has_no_reader(error: OSError) -> bool:
    """Of an error in writing to a pipe."""
    return isinstance(error, BrokenPipeError) or (WINDOWS and error.errno == errno.EINVAL)


class _Closed(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object, /) -> int:
        raise FcbError("Standard input is closed, and this command reads it. Leave it open, or name a file.")
