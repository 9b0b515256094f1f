"""Tables in narrow terminals: nothing too wide, nothing cut, and what each is for stays."""

import random
import re
import shlex
import shutil
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from fcbtool.cli import page_view
from fcbtool.cli.fitting import fitted, hanging
from fcbtool.decks.files.shelf import locate
from fcbtool.reports.page import Table
from tests.catalog.support import fcb

__all__ = ["fcb"]

THAI, WIDE = "มังกรเพลิงผู้พิทักษ์น้ำ", "紅蓮の竜王 ドラゴニック・カイザー"
CARDS = f"""name,type,world,level,power,atk,defense,text
{THAI},Monster,Ember World,3,100000,12,25000,Hum a long tune at the moon.
{WIDE},Monster,Ember World,1,4000,1,1000,[Penetrate]
"""
QUICK = "--games 2 --seed 1 --workers 1 --policy random"
RATE = r"\d+\.\d%"
# Each command, and patterns for what it is for.
COMMANDS = {
    "card search world:ember": [THAI, "カイザー", "100000/12/25000"],
    f"card show {THAI}": [THAI, "100000", "25000"],
    f"card explain {THAI}": [THAI, "moon"],
    f"card edit {THAI} --atk 11": [THAI, "11"],
    "card coverage": [THAI],
    "card coverage --by world": ["Bramble World", "100.0%"],
    "card coverage --deck a.txt": ["Extraordinarily", RATE],
    "card import cards.list": ["unchanged"],
    "card exercise quench --games 1": ["Crashes:"],
    "card rate quench --deck a.txt --games 4 --peers 1 --vary gauge=0,2 --seed 1 --workers 1 --policy random": ["Gain"],
    "card balance quench --games 4 --seed 1 --workers 1 --policy random": ["Quench"],
    "rules": ["Penetrate:", "critical"],
    "rules level --lang th": ["เลเวล", "size"],
    "deck list .": ["Extraordinarily", "legal"],
    "deck show a.txt": [THAI, "100000/12/25000", "Caldera Dragon, Vorrugal"],
    "deck diff a.txt ember-rush": [THAI, "Extraordinarily", "-1"],
    "deck validate a.txt": ["legal"],
    "deck stats a.txt": ["Impact Monster"],
    "deck odds a.txt type:item --and does:shield --turn 1": [r"55\.58%", r"20\.79%"],
    "deck draw a.txt --seed 1 --draws 44": [THAI, "100000/12/25000"],
    f"simulate a.txt b.txt --cards {QUICK}": ["Extraordinarily", "Bramble Siege", "Win rate", RATE, THAI],
    f"simulate a.txt --against b.txt {QUICK}": ["Bramble Siege", "Win rate", RATE],
    f"tournament a.txt b.txt {QUICK}": ["Extraordinarily", "Bramble Siege", "Win rate", RATE],
    "analyze a.txt b.txt --seed 1 --policy random --trials 100": ["Extraordinarily", r"End.* \d+% ", "Better"],
    f"deck compare a.txt b.txt --against b.txt {QUICK}": ["B less A", THAI],
}


def lines(table, width):
    return [line.plain for line in fitted(table, Console(width=width))]


def words(text):
    return set(re.sub("[█░─│╭╮╰╯]", " ", text).replace(":", " ").split())


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_fits(fcb, monkeypatch, capsys, command):
    monkeypatch.chdir(fcb.folder)
    listed, imported = fcb.file(CARDS, "cards.list"), fcb.folder.parent / "wide-names.db"
    if not imported.exists():
        fcb("card", "import", listed)
        shutil.copy(fcb.db, imported)
    shutil.copy(imported, fcb.db)
    deck = Path(locate("ember-rush")).read_text("utf-8").replace("3 Spark Newt", f"1 Spark Newt\n1 {THAI}\n1 {WIDE}")
    fcb.file(deck.replace("Name: Ember Rush", "Name: An Extraordinarily Long Name for One Deck of Cards"), "a.txt")
    shutil.copy(locate("bramble-siege"), "b.txt")
    pages, print_page = [], page_view.print_page
    monkeypatch.setattr(page_view, "print_page", pages.append)
    assert fcb(*shlex.split(command))[:2] == (0, "")  # so all of it is on the page

    def shown(width):
        monkeypatch.setenv("COLUMNS", str(width))
        print_page(*pages)
        return re.sub("(?m)^  fcb .*", "", capsys.readouterr().out)

    whole = words(shown(500))
    for width in (36, 40, 80):
        text = shown(width)
        if "validate" not in command or width < 80:
            assert max(map(cell_len, text.splitlines())) <= width
        assert words(re.sub(r"(?s)A\s+wider\s+terminal.*?\.\n", "", text)) <= whole
        assert [pattern for pattern in COMMANDS[command] if not re.search(pattern, text)] == []


def test_columns_go_in_their_order_and_then_rows_are_stacked():
    table = Table("", ["Deck", "Wins", "Win rate", "Turns"], [["Bramble Siege", "1,657", "65.7%", "9.8"]], spare=(3,))
    assert lines(table, 37) == ["Deck            Wins  Win rate  Turns", "Bramble Siege  1,657     65.7%    9.8"]
    assert lines(table, 36)[1:] == ["Bramble Siege  1,657     65.7%", "A wider terminal also shows: Turns."]
    assert lines(table, 29) == ["Deck", "   Wins  Win rate  Turns", "Bramble Siege", "  1,657     65.7%    9.8"]
    assert lines(table, 16) == ["Bramble Siege", "  Wins: 1,657", "  Win rate:", "    65.7%", "  Turns: 9.8"]


def test_thai_marks_take_no_room_and_wide_letters_two():
    table = Table("", ["", ""], [["ผู้ที่", "1"], ["竜王", "2"], ["abcde", "3"]])
    assert lines(table, 36) == ["ผู้ที่     1", "竜王   2", "abcde  3"]


@pytest.mark.parametrize("lead", ["", "  ", "  error    "])
def test_an_indent_gives_way_to_a_long_name(lead):
    shown = [line.plain for line in hanging(Text(lead), Text(f"The {'x' * 36} deck"), Console(width=36))]
    assert shown[1:] == ["x" * 36, "deck"]


def test_a_grid_goes_by_rank_sooner_than_cut_a_name():
    table = Table("", ["", "1", "2"], [[f"1 {'Long ' * 6}", "-", "100"], ["2 Short", "0", "-"]], grid=True)
    assert lines(table, 36) == ["    1   2", "1   - 100", "2   0   -"]
    assert "Long " * 6 in lines(table, 40)[1]


@pytest.mark.parametrize("width", range(36, 90, 3))
def test_any_table_fits_with_every_word_whole(width):
    rng = random.Random(width)

    def name():
        return " ".join(rng.choices(["a", "Drake,", THAI, "ドラゴニック・カイザー", "x" * 30], k=rng.randint(1, 5)))

    names = [name() for _ in range(3)]
    figures = [(name(), rng.randrange(10 ** rng.randint(1, 12))) for _ in range(rng.randint(0, 8))]
    rows = [["12", name, *(f"{number:,}" for _, number in figures)] for name in names]
    shown = lines(Table("", ["#", "Name", *(header for header, _ in figures)], rows, left=(1,)), width)
    assert max(map(cell_len, shown)) <= width
    assert words(" ".join(shown)) >= words(" ".join(cell for row in rows for cell in row))
