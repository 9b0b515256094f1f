import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fcbtool.catalog.importing import download
from tests.catalog.support import community, official

LIST = official({})
CHECKSUM = hashlib.sha256(LIST).hexdigest()
REDIRECTS = {"/moved": "/list", "/loop": "/loop"}


STATUSES = {"/gone": 404, "/busy": 429, "/private": 403}
BODIES = {
    "/cut": LIST[:100],
    "/stall": LIST[:100],
    "/other": LIST[::-1],
    "/fans": community({"skill": "[Move]"}, {"name": "Late Ox"}),
    "/spreadsheets/d/1a-B/export?format=csv&gid=7": b"name,type\nOx,Spell\n",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = BODIES.get(self.path, LIST)
        self.send_response(302 if self.path in REDIRECTS else STATUSES.get(self.path, 200))
        if self.path in REDIRECTS:
            self.send_header("Location", REDIRECTS[self.path])
        self.send_header("Content-Length", str({"/huge": 10**9, "/cut": 999, "/stall": 999}.get(self.path, len(body))))
        self.end_headers()
        self.wfile.write(body)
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
        known["community"] = download.PublicList("community", "", f"{root}/fans")
        monkeypatch.setattr(download, "public_lists", lambda: known)
        yield root
        server.ending.set()
        server.shutdown()


def test_fetch_follows_a_redirect_and_merges_both_lists(fcb, address):
    report = fcb.json("card", "fetch")
    assert (report["added"], [one["layout"] for one in report["lists"]]) == (2, ["official", "community"])
    assert fcb.names("source:official keyword:move") == ["Moss Wyrm"]
    assert fcb.names("source:community") == ["Late Ox", "Moss Wyrm"]
    assert fcb("card", "fetch").out.count(" 0 added, 0 updated") == 2


def test_fetch_takes_one_list_by_name_or_mirror(fcb, address):
    for arguments, layout in ((["community"], "community"), (["--url", f"{address}/list"], "official")):
        assert fcb.json("card", "fetch", "--dry-run", *arguments)["layout"] == layout


def test_if_the_second_list_fails_neither_is_imported(fcb, address):
    result = fcb("card", "fetch", "--url", f"{address}/list", "--url", f"{address}/gone")
    assert (result.code, fcb.names("source:official")) == (2, [])
    assert "fcb card fetch official" in result.err


def test_import_takes_an_address_and_a_checksum(fcb, address):
    assert fcb.json("card", "import", f"{address}/list", "--sha256", CHECKSUM.upper())["added"] == 1
    assert "wrong checksum" in fcb("card", "import", fcb.file(LIST), "--sha256", "0" * 64).err


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/gone", "404"),
        ("/busy", "too many requests: try again"),
        ("/private", "share the list"),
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


def test_a_google_sheets_link_gives_the_open_tab(fcb, address):
    assert fcb.json("card", "import", f"{address}/spreadsheets/d/1a-B/edit?usp=sharing#gid=7")["added"] == 1
    assert fcb.names("source:mine") == ["Ox"]


@pytest.mark.parametrize(
    ("page", "file"),
    [
        ("https://docs.google.com/spreadsheets/d/K/", "https://docs.google.com/spreadsheets/d/K/export?format=csv"),
        (
            "https://docs.google.com/spreadsheets/d/e/K/pubhtml",
            "https://docs.google.com/spreadsheets/d/e/K/pub?output=csv",
        ),
        ("https://docs.google.com/spreadsheets/d/K/export?format=xlsx", None),
        ("https://docs.google.com/spreadsheets/d/e/K/pub?gid=1&output=csv", None),
        ("https://github.com/me/ox/blob/main/a.csv?plain=1", "https://raw.githubusercontent.com/me/ox/main/a.csv"),
    ],
)
def test_the_address_of_a_page_becomes_that_of_its_file(page, file):
    assert download.file_address(page) == (file or page)


def test_an_unknown_list_names_the_known_ones(fcb, address):
    assert "Fetch official" in fcb("card", "fetch", "ofishul").err


def test_the_public_lists_are_pinned_to_commits():
    lists = download.public_lists()
    assert [len(entry.url.split("/")[5]) for entry in lists.values()] == [40, 40]
    assert len(lists["official"].sha256) == 64
