"""Fixtures that run `fcb` with someone typing."""

import io
import sys

import pytest

from fcbtool.cli.main import run


class Keys(io.TextIOWrapper):
    terminal = False

    def isatty(self):
        return self.terminal


def at_a_terminal(monkeypatch):
    monkeypatch.setattr(Keys, "terminal", True)


@pytest.fixture(scope="session")
def catalog_path(tmp_path_factory):
    return str(tmp_path_factory.mktemp("watch") / "catalog.db")


@pytest.fixture
def fcb(catalog_path, capsys, monkeypatch, tmp_path):
    """Runs a command at 80 columns with these bytes typed, and returns its exit code, output and errors."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)

    def fcb(command, typed=b""):
        typed = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", Keys(io.BytesIO(typed), "utf-8"))
        code = run(["--db", catalog_path, *command.split()])
        return code, *capsys.readouterr()

    return fcb
