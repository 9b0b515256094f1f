import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fcbtool.catalog.importing import download
from tests.catalog.support import official

LIST = official({})
CHECKSUM = hashlib.sha256(LIST).hexdigest()
REDIRECTS = {"/moved": "/list", "/loop": "/loop"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(302 if self.path in REDIRECTS else 404 if self.path == "/gone" else 200)
        if self.path in REDIRECTS:
            self.send_header("Location", REDIRECTS[self.path])
        self.send_header("Content-Length", str(10**9 if self.path == "/huge" else len(LIST)))
        self.end_headers()
        self.wfile.write({"/cut": LIST[:100], "/stall": LIST[:100], "/other": LIST[::-1]}.get(self.path, LIST))
        if self.path == "/stall":
            self.server.ending.wait(30)

    def log_message(self, *args):
        pass


@pytest.fixture
def address(monkeypatch):
    """A server on loopback, which also stands in for every public list."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.ending = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        known = {"official": download.PublicList("official", "", f"{root}/moved", CHECKSUM)}
        monkeypatch.setattr(download, "public_lists", lambda: known)
        yield root
        server.ending.set()
        server.shutdown()


def test_fetch_follows_a_redirect_and_imports(fcb, address):
    assert fcb.json("card", "fetch")["added"] == 1
    assert fcb.names("source:official") == ["Moss Wyrm"]


def test_import_takes_an_address_and_a_checksum(fcb, address):
    assert fcb.json("card", "import", f"{address}/list", "--sha256", CHECKSUM.upper())["added"] == 1
    assert "wrong checksum" in fcb("card", "import", fcb.file(LIST), "--sha256", "0" * 64).err


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/gone", "404"),
        ("/loop", "redirects"),
        ("/cut", "cut off after 100"),
        ("/other", "wrong checksum"),
        ("/stall", "stalled"),
        ("/huge", "limit of 200 MB"),
    ],
)
def test_a_failed_download_says_why_and_changes_nothing(fcb, address, path, message):
    before = fcb.db.read_bytes()
    result = fcb("card", "fetch", "--url", address + path, "--timeout", 0.2 if path == "/stall" else 20)
    assert (result.code, result.out, fcb.db.read_bytes()) == (2, "", before)
    assert message in result.err


def test_an_unknown_list_names_the_known_ones(fcb, address):
    assert "Fetch official" in fcb("card", "fetch", "ofishul").err


def test_the_public_lists_are_pinned_to_commits():
    lists = download.public_lists()
    assert [len(entry.url.split("/")[5]) for entry in lists.values()] == [40, 40]
    assert len(lists["official"].sha256) == 64
