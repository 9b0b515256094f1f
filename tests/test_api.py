import subprocess
import sys

import pytest

import fcbtool


def test_every_public_name_is_there():
    assert [name for name in fcbtool.__all__ if getattr(fcbtool, name, None) is None] == []
    assert not hasattr(fcbtool, "no_such_name")


def test_importing_the_package_imports_nothing_else_of_it():
    code = "import sys, fcbtool; print([name for name in sys.modules if name.startswith('fcbtool.')])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"


def test_an_illegal_deck_is_reported_and_not_loaded(tmp_path):
    short = tmp_path / "short.txt"
    short.write_text("Rules: official-2018\nFlag: Ember World\n4 Quench\n")
    with fcbtool.Catalog(tmp_path / "cards.db") as catalog:
        report, starter = fcbtool.validate_decks(catalog, short, "Ember Rush")
        assert (report.valid, starter.valid, starter.rules.name) == (False, True, "official-2018")
        with pytest.raises(fcbtool.CheckFailed, match="not legal"):
            fcbtool.load_decks(catalog, short)
