"""The manual's `sh` and `python` blocks are run as a new user would run them: each page in an empty home folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fcbtool.cli.main import run
from fcbtool.cli.reference import reference
from tests.conftest import need

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    need(shutil.which("bash"), "bash")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("FCB_", "XDG_"))}
    environment |= {"HOME": str(tmp_path), "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, code in blocks(page):
        # A block that opens with a file's name is that file.
        if saved := re.match(r"# (\w+\.py)\b", code):
            (tmp_path / saved[1]).write_text(code, encoding="utf-8")
        command = ["bash", "-euo", "pipefail", "-c", code] if language == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"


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


def test_the_readme_shows_real_output(tmp_path, capsys):
    command, shown = re.search(r"^\$ fcb (simulate.*?)\n(.*?)^```", PAGES[0].read_text("utf-8"), re.M | re.S).groups()
    assert run(["--db", str(tmp_path / "cards.db"), *command.split(), "--workers", "1"]) == 0

    def lines(text):
        return [re.sub(r", [\d.]+ s$", "", line.rstrip()) for line in text.splitlines()]

    assert lines(capsys.readouterr().out)[: len(lines(shown))] == lines(shown)
