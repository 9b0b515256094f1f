"""A short digest of some of the program's own files, so that no change to them can forget to change a version."""

import zlib
from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable


def fingerprint(*paths: str) -> str:
    """Each path is a file or a package within `fcbtool`, such as "cards/names.py" or "engine"."""
    total = 0
    for path in paths:
        package, *rest = path.split("/")
        for file in _files(resources.files(f"fcbtool.{package}").joinpath(*rest)):
            total = zlib.crc32(file.read_bytes().replace(b"\r\n", b"\n"), total)
    return f"{total:08x}"


def _files(place: Traversable) -> Iterator[Traversable]:
    if not place.is_dir():
        yield place
        return
    for part in sorted(place.iterdir(), key=lambda part: part.name):
        if part.is_dir() or part.name.endswith((".py", ".toml")):
            yield from _files(part)
