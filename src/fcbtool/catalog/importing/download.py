"""Getting a list's bytes from a file or an address, and the public lists known by name."""

import hashlib
import re
import tomllib
from collections.abc import Callable
from importlib import resources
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


def obtain(
    source: str, sha256: str | None = None, timeout: float = STALL_SECONDS, progress: Progress | None = None
) -> bytes:
    if sha256 is not None and not re.fullmatch("[0-9a-fA-F]{64}", sha256.strip()):
        raise FcbError(f"--sha256 takes 64 hexadecimal digits, and '{sha256}' is not that.")
    if re.match("(?i)https?://", source):
        data = _download(source, timeout, progress)
    elif re.match(r"\w{2,}://", source):
        raise FcbError(f"{source}: only http and https addresses can be read. Download it, and import the file.")
    else:
        data = files.read_bytes(source, limits.LIST_BYTES, "card list")
    if sha256 is not None and (actual := hashlib.sha256(data).hexdigest()) != sha256.strip().lower():
        raise FcbError(
            f"{source} has the wrong checksum, so nothing was imported. Check the address, or get it again.\n"
            f"  expected SHA-256 {sha256}\n  found    SHA-256 {actual}"
        )
    return data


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
        problem = (
            f"the server answered with {answer}. {'Try again later' if error.code >= 500 else 'Check the address'}"
        )
    except http.client.IncompleteRead:
        problem = f"the download was cut off after {len(data):,} bytes. Try again"
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        if isinstance(reason, TimeoutError):
            problem = f"the download stalled for {timeout:g} s. Try again, or give a longer --timeout"
        else:
            problem = f"the download failed ({reason}). Check the address and your connection"
    raise FcbError(f"{url}: {problem}. Nothing was imported.")
