"""Getting a list's bytes from a file or an address, and the public lists known by name."""

import contextlib
import hashlib
import os
import re
import shutil
import sqlite3
import tomllib
from collections.abc import Callable, Sequence
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from fcbtool import files
from fcbtool.catalog import limits
from fcbtool.errors import FcbError

STALL_SECONDS = 20.0
Progress = Callable[[int, int | None], None]


class PublicList(NamedTuple):
    name: str
    about: str
    url: str
    sha256: str | None = None


def public_lists() -> dict[str, PublicList]:
    known = tomllib.loads(resources.files("fcbtool.db").joinpath("lists.toml").read_text("utf-8"))
    return {name: PublicList(name, **fields) for name, fields in known.items()}


def public_list(name: str) -> PublicList:
    known = public_lists()
    if found := known.get(name.lower().removesuffix("-en")):
        return found
    raise FcbError(f"There is no public list '{name}'. Fetch {' or '.join(known)}, or run: fcb card import FILE_OR_URL")


def lists_to_fetch(name: str | None, mirrors: Sequence[str], sha256: str | None) -> list[PublicList]:
    """With no name, all of them; but mirrors stand for the lists in their order, and a checksum is the first's."""
    wanted = [public_list(name)] if name else list(public_lists().values())
    if len(mirrors) > len(wanted):
        raise FcbError(f"--url is given {len(mirrors)} times. Give it once for each list that is fetched.")
    if mirrors:
        wanted = [public._replace(url=mirror) for public, mirror in zip(wanted, mirrors, strict=False)]
    return [wanted[0]._replace(sha256=sha256), *wanted[1 : len(mirrors)]] if sha256 else wanted


def obtain(
    source: str, sha256: str | None = None, timeout: float = STALL_SECONDS, progress: Progress | None = None
) -> bytes:
    if sha256 is not None and not re.fullmatch("[0-9a-fA-F]{64}", sha256.strip()):
        raise FcbError(f"--sha256 takes 64 hexadecimal digits, and '{sha256}' is not that.")
    if re.match("(?i)https?://", source):
        data = _download(file_address(source), timeout, progress)
    elif re.match(r"\w{2,}://", source):
        raise FcbError(f"{source}: only http and https addresses can be read. Download it, and import the file.")
    else:
        data = files.read_bytes(source, limits.LIST_BYTES, "card list")
    if sha256 is not None and (actual := hashlib.sha256(data).hexdigest()) != sha256.strip().lower():
        raise FcbError(
            f"{source} has the wrong checksum, so nothing was imported. Check the address, or get it again.\n"
            f"  expected SHA-256 {sha256}\n  found    SHA-256 {actual}"
        )
    return _with_journal(source, data)


_SHEET = r".*/spreadsheets/(?:u/\d+/)?d/"
# The address of a page that shows a file, and that of the file.
_PAGES = (
    (rf"({_SHEET}e/[\w-]+)/pubhtml.*", r"\1/pub?output=csv"),
    (rf"({_SHEET}(?!e/)[\w-]+)(?:/(?:edit|view|preview|htmlview)\b.*|/?(?:[?#].*)?)", r"\1/export?format=csv"),
    (r"https://drive\.google\.com/file/d/([\w-]+).*", r"https://drive.google.com/uc?export=download&id=\1"),
    (r"https://github\.com/([^/]+/[^/]+)/blob/([^?#]+).*", r"https://raw.githubusercontent.com/\1/\2"),
    (r"(https://www\.dropbox\.com/.*[?&])dl=0(.*)", r"\1dl=1\2"),
)  # fmt: skip


def file_address(url: str) -> str:
    """People paste the address in their browser's bar. A Google Sheet's also says which tab is open."""
    for page, file in _PAGES:
        if found := re.fullmatch(page, url):
            tab = re.search(r"[?#&](gid=\d+)", url)
            return found.expand(file) + (f"&{tab[1]}" if tab else "")
    return url


def _with_journal(source: str, data: bytes) -> bytes:
    """An SQLite file that a program has open keeps its last changes beside it. Only copies are opened."""
    if not data.startswith(b"SQLite format 3\0"):
        return data
    path = os.path.realpath(source)
    journals = [ending for ending in ("-wal", "-journal") if os.path.isfile(path + ending)]
    if not journals:
        return data
    if len(data) + sum(os.path.getsize(path + ending) for ending in journals) > limits.LIST_BYTES:
        raise files.too_large(f"{source}, with its {journals[0]} file,", limits.LIST_BYTES, "card list")
    import tempfile

    try:
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "list")
            copy.write_bytes(data)
            for ending in journals:
                shutil.copyfile(path + ending, f"{copy}{ending}")
            with contextlib.closing(sqlite3.connect(copy)) as database:
                database.execute("PRAGMA journal_mode = DELETE")
            return copy.read_bytes()
    except (OSError, sqlite3.Error) as error:
        mend = "Close the program that has it open, and try again."
        raise FcbError(
            f"{source} has changes in its {journals[0]} file that cannot be read ({error}). {mend}"
        ) from None


def _mend_for(status: int, retry_after: str) -> str:
    if status == 429:
        wait = f"in {retry_after} s" if retry_after.isdigit() else "in a few minutes"
        return f"It has had too many requests: try again {wait}"
    if status in (401, 403):
        return "It may need a sign-in: share the list with anyone who has the link, or download it and import the file"
    return "Try again later" if status == 408 or status >= 500 else "Check the address"


def _download(url: str, timeout: float, progress: Progress | None) -> bytes:
    import http.client
    import urllib.error
    import urllib.parse
    import urllib.request as web

    # Only these handlers, so that a redirect cannot lead to another kind of address.
    opener = web.OpenerDirector()
    handlers = [web.ProxyHandler(), web.HTTPHandler(), web.HTTPSHandler(), web.HTTPRedirectHandler()]
    for handler in (*handlers, web.HTTPDefaultErrorHandler(), web.HTTPErrorProcessor(), web.UnknownHandler()):
        opener.add_handler(handler)
    data = bytearray()
    try:
        request = web.Request(urllib.parse.quote(url, safe="%/:=&?~#+!$,;'@()*[]"), headers={"User-Agent": "fcbtool"})
        with opener.open(request, timeout=timeout) as response:
            size = response.length
            while max(size or 0, len(data)) <= limits.LIST_BYTES and (chunk := response.read1(1 << 18)):
                data += chunk
                if progress:
                    progress(len(data), size)
        if max(size or 0, len(data)) > limits.LIST_BYTES:
            raise files.too_large(url, limits.LIST_BYTES, "card list")
        if size is None or len(data) == size:
            return bytes(data)
        problem = f"the download was cut off after {len(data):,} of {size:,} bytes. Try again"
    except urllib.error.HTTPError as error:
        error.close()
        answer = "redirects that lead nowhere" if 300 <= error.code < 400 else f"{error.code} {error.reason}"
        problem = f"the server answered with {answer}. {_mend_for(error.code, error.headers.get('Retry-After', ''))}"
    except http.client.IncompleteRead:
        problem = f"the download was cut off after {len(data):,} bytes. Try again"
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        if isinstance(reason, TimeoutError):
            problem = f"the download stalled for {timeout:g} s. Try again, or give a longer --timeout"
        else:
            problem = f"the download failed ({reason}). Check the address and your connection"
    raise FcbError(f"{url}: {problem}. Nothing was imported.")
