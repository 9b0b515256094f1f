"""Changing deck files so that nothing is lost."""

import codecs
import contextlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from fcbtool.decks.files.editing import Draft
from fcbtool.decks.files.reading import deck_bytes, read_deck
from fcbtool.decks.files.shelf import is_starter, user_folder
from fcbtool.decks.lookup import Lookup
from fcbtool.errors import FcbError
from fcbtool.files import decode, write_atomically


@contextlib.contextmanager
def editing(path: str | Path, lookup: Lookup) -> Iterator[Draft]:
    """The file changes only if the whole block ends well, and keeps its format, encoding and line ends.

    The version before is kept as FILE.bak.
    """
    if str(path) == "-":
        raise FcbError("A deck on standard input cannot be edited. Save it first: fcb deck new NAME --from -")
    with _one_at_a_time(Path(path)):
        data = deck_bytes(path)
        decoded = decode(data, str(path))
        deck = read_deck(decoded.text, lookup, Path(path).stem, str(path))
        signs = [entry.card or entry.count > 1 or entry.section != "main" for entry in deck.entries]
        if signs and not any(signs) and not re.search(r"(?im)^1x? |^name:", decoded.text):
            raise FcbError(f"{path} is not a deck: it has no flag, count or known card. It is left as it is.")
        draft = Draft(deck, lookup)
        yield draft
        if not draft.changes:
            return
        refuse_starter(path)
        if deck.extras:
            raise FcbError(
                f"{path} is not changed, since an edit would lose {', '.join(deck.extras[:3])}. "
                f"Make a text copy to edit: fcb deck export {path} --output FILE.txt"
            )
        write_atomically(path, _like(data, decoded.encoding, draft.text(deck.format)), older=1)


def create(path: Path, text: str) -> None:
    """A new deck, in a file that does not exist yet."""
    if path.parent == user_folder():
        path.parent.mkdir(parents=True, exist_ok=True)
    with _one_at_a_time(path):
        if path.exists():
            raise FcbError(f"{path} already exists. Pick another name, or add to that deck.")
        write_atomically(path, text)


def refuse_starter(path: str | Path) -> None:
    if is_starter(path):
        raise FcbError(f"Starter decks cannot be changed. Copy it first: fcb deck new NAME --from {Path(path).stem}")


def _like(old: bytes, encoding: str, text: str) -> bytes:
    if "\r\n" in old.decode(encoding):
        text = text.replace("\n", "\r\n")
    try:
        return text.encode("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else encoding)
    except UnicodeEncodeError:  # the old code page lacks a letter of the new card
        return text.encode("utf-8-sig")


@contextlib.contextmanager
def _one_at_a_time(path: Path) -> Iterator[None]:
    """Edits made at once take turns. The lock is on the folder, since each edit replaces the file."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):  # some network drives have no locks
                folder = os.open(path.resolve().parent, os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield
