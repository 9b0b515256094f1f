"""The one way that a command writes a user's file: claim it before the work, and write it afterwards.

    sheet = outputs.claim(path, outputs.PAGE, "FILE")
    ...
    sheet.write(html)

A claim refuses the catalog, a file of another kind, and any file that the command reads, before or after the claim.
"""

import contextlib
import json
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Final

from fcbtool import files
from fcbtool.cli import common
from fcbtool.errors import FcbError

_LOOKED_AT: Final = 50 * files.MEGABYTE


@dataclass(frozen=True)
class Kind:
    name: str  # as in "is not a deck"
    holds: Callable[[bytes], bool]  # given a file, or the start of a huge one
    endings: tuple[str, ...] = ()  # its own, which vouch for a file that is of no known kind
    older: int = 9  # backups kept besides the newest


def _is_page(data: bytes) -> bool:
    return bool(re.match(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", data[:1000], re.I))


def _first_keys(data: bytes) -> set[str]:
    with contextlib.suppress(ValueError, RecursionError):
        first = json.loads(data[: files.MEGABYTE].partition(b"\n")[0])
        return set(first) if isinstance(first, dict) else set()
    return set()


def _is_log(data: bytes) -> bool:
    return _first_keys(data) & {"event", "game", "saved"} == {"event", "game"}


def _is_card_list(data: bytes) -> bool:
    from fcbtool.catalog.importing.lists import parse_list

    if data.startswith(b"SQLite") or re.match(rb'\W*count\W+name\W+number\W+section|\s*{[^[]*"flag":', data[:2000]):
        return False  # the second is a deck, as `deck show` prints it with each card's type
    with contextlib.suppress(FcbError):
        return bool(parse_list(data, "", skip_bad=True))
    return False


def _is_deck(data: bytes) -> bool:
    """Nearly any text can be read as a list of unknown cards, so it takes a flag, a buddy or known cards."""
    from fcbtool.decks.files.reading import read_deck
    from fcbtool.loading import lookup_in

    with contextlib.suppress(FcbError):
        deck = read_deck(files.decode(data[: files.MEGABYTE], "").text, lookup_in(common.open_catalog()), "")
        known = sum(entry.card is not None for entry in deck.entries)
        plainly = 2 * known >= len(deck.entries) if deck.entries else deck.name or deck.rules
        return bool(deck.section("flag", "buddy") or plainly) and not _is_card_list(data)
    return False


PAGE: Final = Kind("a web page", _is_page, (".html", ".htm"), older=1)
LOG: Final = Kind("a log", _is_log, (".jsonl", ".ndjson"), older=0)
SAVED_GAME: Final = Kind("a saved game", lambda data: {"event", "saved"} <= _first_keys(data), older=1)
CARD_LIST: Final = Kind("a card list", _is_card_list)
DECK: Final = Kind("a deck", _is_deck, (".deck",))
_DATABASE: Final = Kind("a database", lambda data: data.startswith(b"SQLite format 3\0"))
KINDS: Final = (_DATABASE, PAGE, LOG, SAVED_GAME, CARD_LIST, DECK)


@dataclass
class Output:
    path: Path
    kind: Kind
    option: str
    edits: bool
    backup: Path | None = None

    def write(self, content: str | bytes, what: str = "", *, tell: bool = True) -> None:
        """Text is written as UTF-8. `what` is for the message, as in "Wrote 3 cards to"."""
        self.check()
        data = content.encode(errors="replace") if isinstance(content, str) else content
        self.backup = files.write_atomically(self.path, data, self.kind.older)
        if tell:
            common.note(f"Wrote {f'{what} to ' * bool(what)}{self.path}. {self.backup_note}".rstrip())

    @contextlib.contextmanager
    def streaming(self) -> Iterator[IO[bytes]]:
        """For what is too large to hold. Nothing is written unless the block ends well."""
        self.check()
        with files.replacing(self.path, self.kind.older, self._kept) as file:
            yield file

    def _kept(self, backup: Path) -> None:
        self.backup = backup
        common.note(f"Wrote {self.path}. {self.backup_note}")

    @property
    def backup_note(self) -> str:
        return f"Its old contents are in {self.backup}." if self.backup else ""

    def check(self) -> None:
        if clash := self._clash():
            raise FcbError(f"{self.option} {self.path} {clash}. Name another file.".lstrip())

    def _clash(self) -> str | None:
        from fcbtool.catalog.storage.database import catalog_path
        from fcbtool.decks.files import shelf

        path, catalog = self.path, os.path.realpath(catalog_path(common.settings.db))
        if str(path) == "-":
            return "would mix with the result on standard output"
        if any(_same_file(path, catalog + ending) for ending in ("", "-journal", "-wal", "-shm")):
            return "is the catalog"
        if not self.edits and any(_same_file(path, read) for read in files.inputs()):
            return "is one of this command's inputs"
        for other in common.settings.outputs:
            if other is not self and _same_file(path, other.path):
                return f"is also {other.option}"
        if self.kind is not DECK and shelf.output_path(str(path)) != path:
            return "is the name of a deck, which a file of that name would hide"
        if path.is_dir():
            return "is a folder"
        folder = Path(os.path.realpath(path)).parent
        if path.exists() and not path.is_file():  # a pipe or a device
            return None if os.access(path, os.W_OK) else "cannot be written"
        if not folder.is_dir():
            return "is in a folder that does not exist"
        if not all(os.access(needed, os.W_OK) for needed in (folder, path) if needed.exists()):
            return "cannot be written"
        return None


def claim(path: str | Path, kind: Kind, option: str = "", *, edits: bool = False) -> Output:
    """Call it before any long work. `option` names the file in messages; with `edits` it may be an input too."""
    output = Output(Path(path), kind, option, edits)
    common.settings.outputs.append(output)
    check_claims()
    if output.path.is_file() and (other := _other_kind(output.path, kind)):
        raise FcbError(f"{option} {path} {other}, so it is left as it is. Name another file, or delete it.".lstrip())
    return output


def claim_deck(argument: str | Path, option: str = "", *, edits: bool = False) -> Output:
    """The name of one of the user's decks means that deck, as it does wherever a deck is read."""
    from fcbtool.decks.files import saving, shelf

    path = shelf.output_path(str(argument))
    saving.refuse_starter(path)
    if path.suffix.lower() == ".cod":
        raise FcbError(f"{path} would be a Cockatrice deck, which fcb only reads. End the name with .txt.")
    return claim(path, DECK, option, edits=edits)


def check_claims() -> None:
    """Again, now that the inputs have been read."""
    for output in common.settings.outputs:
        output.check()


def _other_kind(path: Path, kind: Kind) -> str | None:
    with open(path, "rb") as file:
        data = file.read(_LOOKED_AT)
    if not data.strip() or kind.holds(data):
        return None
    if found := next((other for other in KINDS if other is not kind and other.holds(data)), None):
        return f"is {found.name}, not {kind.name}"
    return None if path.suffix.lower() in kind.endings else f"exists and is not {kind.name}"


def _same_file(path: Path, other: str | Path) -> bool:
    if path.exists() and os.path.exists(other):
        return path.is_file() and path.samefile(other)
    return os.path.normcase(os.path.realpath(path)) == os.path.normcase(os.path.realpath(other))
