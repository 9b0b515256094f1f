"""The manual's `sh` and `python` blocks are run as a new user would run them: each page in an empty home folder.

A compiled build runs them as they stand, but without practice. A pure one also plays fewer games, and runs
plain commands in this process.
"""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fcbtool.build import is_compiled
from fcbtool.catalog.store import catalog_path
from fcbtool.cli.main import run
from fcbtool.cli.reference import reference
from tests.conftest import need
from tests.promises.inputs import fcb

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BASH = ["bash", "-euo", "pipefail", "-c"]
FEW_GAMES = 12


def blocks(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def smaller(code):
    code = re.sub(r"--games (\d+)", lambda found: f"--games {min(int(found[1]), FEW_GAMES)}", code)
    return re.sub(r"--seconds \d+", "--seconds 1", code)


def commands(code):
    """A block's commands one by one, if none of them needs the same shell as another."""
    found = re.findall(r"(?s)cat [^\n]*<<'END'\n.*?\nEND\n|[^\n]+\n", code.replace("\\\n", ""))
    return found if all(command.startswith(("fcb ", "cat ", "cp ", "printf ")) for command in found) else [code]


def is_plain(command):
    """Whether it is `fcb`, and asks nothing of the shell but quotes."""
    return re.fullmatch(r"""fcb (?:[\w .,:=/+-]|'[^'\n]*'|"[^"$`\n]*")*\n""", command) is not None


def succeeds(*command):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, f"{command[-1]}\n{done.stdout}\n{done.stderr}"


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("FCB_", "XDG_")) and name != "FCB_LANG":
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    monkeypatch.chdir(tmp_path)
    assert catalog_path(None).is_relative_to(tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_run(page, home, monkeypatch):
    need(shutil.which("bash"), "bash")
    monkeypatch.setenv("FCB_PRACTICE", "0")
    monkeypatch.setattr("fcbtool.lab.running.runner.usable_cores", lambda: 1)
    for language, code in blocks(page):
        # A block that opens with a file's name is that file.
        if saved := re.match(r"# (\w+\.py)\b", code):
            Path(saved[1]).write_text(code, encoding="utf-8")
        if language == "python":
            succeeds(sys.executable, "-c", code)
        elif is_compiled():
            succeeds(*BASH, code)
        else:
            for command in commands(smaller(code)):
                fcb(*shlex.split(command)[1:]) if is_plain(command) else succeeds(*BASH, command)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def test_the_command_reference_is_current():
    assert (ROOT / "docs" / "commands.md").read_text(encoding="utf-8") == reference()


@pytest.mark.many_games
def test_the_readme_shows_real_output(home, capsys):
    command, shown = re.search(r"^\$ fcb (simulate.*?)\n(.*?)^```", PAGES[0].read_text("utf-8"), re.M | re.S).groups()
    assert run([*command.split(), "--workers", "1"]) == 0

    def lines(text):
        return [re.sub(r", [\d.]+ s$", "", line.rstrip()) for line in text.splitlines()]

    assert lines(capsys.readouterr().out)[: len(lines(shown))] == lines(shown)
