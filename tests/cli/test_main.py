import json
import os
import subprocess
import sys

import pytest
import typer

from fcbtool.cli import main
from fcbtool.cli.card import find
from fcbtool.errors import CheckFailed, FcbError
from tests.catalog.support import fcb

__all__ = ["fcb"]


def start(fcb, *args, **environment):
    command = [sys.executable, "-m", "fcbtool", *args]
    environment = os.environ | {"FCB_DB": str(fcb.db)} | environment
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment)


def test_every_command_has_help(fcb):
    for words in main.COMMANDS:
        result = fcb(*words.split(), "--help")
        assert result.code == 0 and f"Usage: fcb {words}" in result.out
        assert f"  {words.split()[-1]} " in fcb(*words.split()[:-1], "--help").out


@pytest.mark.parametrize("args", [["--help"], ["--version"], ["card", "--help"], ["deck", "--help"]], ids=" ".join)
def test_help_and_version_load_no_database_tree_or_engine(args):
    code = f"import sys; from fcbtool.cli.main import run; run({args}); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stderr.split()
    assert not {"sqlmodel", "sqlalchemy", "fcbtool.abilities.tree", "fcbtool.engine.game", "rich.console"} & set(loaded)


def test_version_tells_the_build(fcb):
    from fcbtool.engine import game

    assert ("pure Python" if game.__file__.endswith(".py") else "compiled") in fcb("--version").out


@pytest.mark.parametrize(
    ("raised", "code", "message"),
    [
        (FcbError("Mend it."), 2, "Error: Mend it.\n"),
        (CheckFailed("Illegal."), 1, "Illegal.\n"),
        (typer.Exit(1), 1, ""),
        (KeyboardInterrupt(), 130, ""),
        (PermissionError(13, "Permission denied", "x.txt"), 2, "Error: x.txt: Permission denied.\n"),
        (
            KeyError("x"),
            2,
            "Error: fcb has a bug (KeyError: 'x'). Set FCB_DEBUG=1 to see where, and please report it.\n",
        ),
    ],
)
def test_a_failure_is_a_message_and_an_exit_code(fcb, monkeypatch, raised, code, message):
    def search():
        raise raised

    monkeypatch.setattr(find, "search", search)
    monkeypatch.delenv("FCB_DEBUG", raising=False)
    assert fcb("card", "search") == (code, "", message)


def test_bad_usage_is_exit_2(fcb):
    assert "search" in fcb("card", "serch").err
    for args in (["nope"], ["card", "search", "--limit", "-1"], ["card", "search", "--json", "--format", "csv"]):
        assert fcb(*args).code == 2


@pytest.mark.parametrize("format", ["table", "json"])
def test_a_reader_that_leaves_early_is_no_failure(fcb, format):
    usual_notes = start(fcb, "card", "search", "--format", format).communicate()[1]
    with start(fcb, "card", "search", "--format", format) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (usual_notes, 0)


def test_a_failed_check_keeps_its_exit_code_when_the_reader_leaves(fcb, tmp_path):
    (tmp_path / "short.txt").write_text("Flag: Ember World\n")
    with start(fcb, "deck", "validate", str(tmp_path / "short.txt")) as process:
        process.stdout.close()
        assert process.wait() == 1


def test_a_console_without_unicode_gets_lookalikes_and_data_loses_nothing(fcb):
    fcb.json("card", "add", "Café มังกร", "--type", "spell", "--text", "Hum at a 《Wyrm》.")

    def shown(format):
        return start(fcb, "card", "show", "cafe มังกร", "--format", format, PYTHONIOENCODING="ascii").communicate()[0]

    assert b"Cafe ?????" in shown("table")
    assert json.loads(shown("json").decode("ascii"))["name"] == "Café มังกร"
    assert "Café มังกร" in shown("csv").decode()


def test_the_shell_completes_card_names(fcb):
    fcb.json("card", "add", "Zzyzx Ox", "--type", "spell")
    words = {"_FCB_COMPLETE": "complete_bash", "COMP_WORDS": "fcb card show zzy", "COMP_CWORD": "3"}
    assert start(fcb, **words).communicate()[0].strip() == b"zzyzx Ox"
