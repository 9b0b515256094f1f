"""`fcb` as a process of its own on Windows, for what only a real one shows. `make test-windows` runs these."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from fcbtool import Catalog
from fcbtool.decks.files.shelf import starter_files

pytestmark = pytest.mark.windows


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Zoë's decks")
    Catalog(folder / "catalog.db").close()
    (folder / "decks").mkdir()
    for path in starter_files()[:3]:
        shutil.copy(path, folder / "decks")
    return folder


def start(home, *args, **options):
    command = [sys.executable, "-m", "fcbtool", "--db", "catalog.db", *args]
    return subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def output(home, *args, typed=b""):
    process = start(home, *args, stdin=subprocess.PIPE)
    out, err = process.communicate(typed)
    assert process.returncode == 0, err
    return out


def test_the_build_is_the_one_that_was_meant(home):
    assert (b"compiled" if os.environ.get("FCB_EXPECT_COMPILED") else b"pure Python") in output(home, "--version")


def test_wildcards_workers_and_a_report(home):
    options = ["--games", "4", "--policy", "greedy", "--workers", "2", "--report", "cup.html", "--json"]
    assert len(json.loads(output(home, "tournament", r"decks\*.txt", *options))["standings"]) == 3
    assert "<svg" in (home / "cup.html").read_text("utf-8")


def test_a_reader_that_leaves_is_no_failure(home):
    with start(home, "card", "search", "--json", stdin=subprocess.DEVNULL) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_name_outside_the_code_page(home):
    output(home, "card", "add", "มังกร", "--type", "spell", "--text", "Draw a card.")
    assert json.loads(output(home, "card", "show", "มังกร", "--json"))["name"] == "มังกร"


def test_a_deck_from_standard_input(home):
    typed = starter_files()[0].read_text("utf-8").replace("\n", "\r\n").encode("utf-16")
    assert json.loads(output(home, "deck", "validate", "-", "--json", typed=typed))["valid"]


def test_a_file_that_is_replaced_is_kept(home):
    for seed in "12":
        before = (home / "games.jsonl").read_bytes() if seed == "2" else None
        output(home, "simulate", "--games", "1", "--seed", seed, "--policy", "greedy", "--log", "games.jsonl")
    assert (home / "games.jsonl.bak").read_bytes() == before != (home / "games.jsonl").read_bytes()
    assert b"Turn 1" in output(home, "replay", "games.jsonl")
