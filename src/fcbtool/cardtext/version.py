"""The grammar's version, stored beside each card's tree so that a newer grammar re-reads old text."""

import zlib
from importlib import resources
from typing import Final

_READERS: Final = ("fcbtool.cardtext", "fcbtool.cardtext.grammar")


def _fingerprint() -> str:
    """Taken from the files themselves, so that no change to them can forget to change it."""
    files = [file for package in _READERS for file in resources.files(package).iterdir() if file.name.endswith(".py")]
    files += [file for file in resources.files("fcbtool.db").iterdir() if file.name.startswith("rewordings")]
    files += [resources.files("fcbtool.cards") / name for name in ("tree.py", "names.py", "traits.py")]
    total = 0
    for file in sorted(files, key=lambda file: file.name):
        if file.is_file():
            total = zlib.crc32(file.read_bytes().replace(b"\r\n", b"\n"), total)
    return f"{total:08x}"


GRAMMAR_VERSION: Final = _fingerprint()
