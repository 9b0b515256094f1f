"""Ctrl-C, closed streams, and what Windows does otherwise."""

import errno
import os
import subprocess
import sys

import pytest
import typer

from fcbtool.cli import main, terminal
from tests.catalog.support import fcb

__all__ = ["fcb"]

posix = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell and signals")
CTRL_C_ON_IMPORT = """
import signal, sys
class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
from fcbtool.__main__ import main
main()
"""


@posix
@pytest.mark.parametrize("module", ["typer", "fcbtool.cli.card.find"])
def test_ctrl_c_during_start_up(module):
    command = [sys.executable, "-c", CTRL_C_ON_IMPORT.format(module=module), "card", "search"]
    ended = subprocess.run(command, capture_output=True)
    assert (ended.returncode, ended.stderr) == (130, b"")


@pytest.mark.parametrize(("typed", "code"), [(KeyboardInterrupt, 130), (EOFError, 2)])
def test_leaving_a_prompt(fcb, monkeypatch, typed, code):
    def press(*_):
        raise typed

    fcb.json("card", "add", "Moss Charm", "--type", "spell")
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True, raising=False)
    monkeypatch.setattr(sys.modules[typer.confirm.__module__], "visible_prompt_func", press)
    assert fcb("card", "remove", "Moss Charm").code == code
    assert fcb.names("moss charm") == ["Moss Charm"]


@posix
@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("deck validate - <&-", 2, "Standard input is closed"),
        ("card search >&-", 2, "Standard output is closed"),
        ("card search quench <&- 2>&-", 0, "Quench"),
    ],
)
def test_a_closed_stream(fcb, line, code, said):
    command = ["sh", "-c", f'exec "$0" -m fcbtool --db "$1" {line}', sys.executable, fcb.db]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert ended.returncode == code and said in ended.stdout + ended.stderr and "Traceback" not in ended.stderr


def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch):
    for windows in (True, False):
        monkeypatch.setattr(terminal, "WINDOWS", windows)
        assert terminal.has_no_reader(OSError(errno.EINVAL, "")) is windows
        assert not terminal.has_no_reader(OSError(errno.ENOSPC, ""))


def test_wildcards_are_expanded_but_not_in_a_search(fcb, monkeypatch):
    monkeypatch.chdir(fcb.folder)
    for name in ("drake[1].txt", "drake2.txt"):
        fcb.file("Flag: Ember World\n", name)
    both = ["drake2.txt", "drake[1].txt"]
    assert main.expand_wildcards(["deck", "diff", "drake*"]) == ["deck", "diff", *both]
    assert main.expand_wildcards(["card", "import", "drake[1]*.txt"]) == ["card", "import", "drake[1].txt"]
    for args in (["card", "search", "drake*", "set:BT0*"], ["tournament", "none*.txt"]):
        assert main.expand_wildcards(args) == args
    assert fcb("deck", "validate", "dr?ke*.txt").out.count("not legal") == 2


@pytest.mark.parametrize(
    "usage",
    [
        "simulate [OPTIONS] [DECK_A [DECK_B]]",
        "deck odds [OPTIONS] DECK QUERY...",
        "deck export [OPTIONS] DECK [FILE]",
        "card export [OPTIONS] FILE [QUERY]...",
    ],
)
def test_usage_lines_have_their_brackets_once(fcb, usage):
    shown = fcb(*usage.partition("[")[0].split(), "--help").out
    assert shown.splitlines()[0] == f"Usage: fcb {usage}" and "<list" not in shown
