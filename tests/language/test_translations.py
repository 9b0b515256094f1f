import gettext
import io
import json
import re
import string
import subprocess
import sys

import pytest
from rich.cells import cell_len

from fcbtool import language
from tests.language.catalogs import RENEW, TRANSLATED, compiled, forms, read, template, untranslated


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module", params=TRANSLATED)
def code(request):
    return request.param


@pytest.fixture(scope="module")
def catalog(code):
    return read(code)


def test_every_message_is_translated(catalog):
    assert {message.id for message in catalog} ^ {message.id for message in template()} == set(), RENEW
    assert untranslated(catalog) == [], RENEW


def test_what_is_shipped_is_what_is_written(code, catalog):
    assert language.catalog_of(code)._catalog == gettext.GNUTranslations(io.BytesIO(compiled(catalog)))._catalog, RENEW


def test_placeholders_keywords_and_options_agree(catalog):
    kept = re.compile(r"\[[A-Z][\w ]*\]|--[a-z-]+|\d{4,}").findall
    for message in filter(lambda message: message.id, catalog):
        english = forms(message.id)[-1]
        for text in forms(message.string):
            assert (placeholders(text), set(kept(text))) == (placeholders(english), set(kept(english))), english


def test_thai_can_be_wrapped_without_splitting_a_word():
    runs = [run for message in read("th") if message.id for text in forms(message.string) for run in text.split()]
    assert [run for run in runs if cell_len(re.sub("{.*?}", "", run)) > 30] == []


@pytest.mark.parametrize(
    ("variables", "options", "thai"),
    [
        ("LANG=th_TH.UTF-8", "rules gauge", True),
        ("LANG=en_US.UTF-8 LANGUAGE=fr:th", "rules gauge", True),
        ("LANG=th_TH.UTF-8 LC_ALL=C", "rules gauge", False),
        ("LANG=fr_FR.UTF-8", "rules gauge", False),
        ("LANG=th_TH.UTF-8 FCB_LANG=en", "rules gauge", False),
        ("FCB_LANG=th", "rules gauge --lang en", False),
        ("LANG=C", "--lang th rules gauge", True),
        ("LANG=C", "rules --lang=Thai gauge", True),
    ],
)
def test_how_the_language_is_chosen(fcb, monkeypatch, variables, options, thai):
    for name in ("FCB_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    assert ("เกจ" in fcb(options)[1]) == thai


def test_a_terminal_without_thai_gets_english(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.delenv("FCB_LANG")
    monkeypatch.setenv("LC_ALL", "th_TH")
    assert language.choose(None) == "en"


def test_an_unknown_language_is_refused_and_an_unknown_message_stays_english(fcb):
    code, _, errors = fcb("rules --lang fr")
    assert code == 2 and "Use en or th" in errors
    assert language.catalog_of("th").gettext("No such message.") == "No such message."


@pytest.mark.parametrize("command", ["rules --json", "rules --format csv", "replay --seed 1 --policy random --json"])
def test_data_stays_english(fcb, command):
    assert fcb(f"--lang th {command}") == fcb(command)


def test_a_replay_in_thai(fcb):
    assert "ชนะในเทิร์น" in fcb("replay --seed 1 --policy random --lang th")[1]


def test_help_loads_no_translation_or_lesson():
    code = "import sys, json; from fcbtool.cli.main import run; run(['--lang', 'th', '--help']); "
    code += "from fcbtool.language import catalog_of as c; print(json.dumps([c.cache_info().misses, *sys.modules]))"
    loaded, *modules = json.loads(subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1])
    assert loaded == 0 and not [name for name in modules if name.startswith(("fcbtool.learn", "fcbtool.watch", "rich"))]


WRONG = """Flag: Ember World
Buddy: Quench
5 Kiln Whelp
2 Ashwing Drak
1 Deep Roots
0 Soot Lancer
Sideboard
11 Spark Newt
"""


def test_validation_speaks_thai_and_its_json_does_not(fcb, tmp_path):
    (tmp_path / "wrong.txt").write_text(WRONG)
    code, shown, _ = fcb("deck validate wrong.txt --lang th")
    assert code == 1 and 'มี "Kiln Whelp" อยู่ 5 ใบ' in shown and "ผิดกติกา basic" in shown
    assert set(re.findall(r"\b[a-z]{2,}\b", shown)) <= {"wrong", "basic", "fix"}
    assert "ผิดกติกา basic" in fcb("play wrong.txt --lang th")[2]
    assert fcb("deck validate wrong.txt --lang th --json") == fcb("deck validate wrong.txt --json")
