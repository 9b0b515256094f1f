import shlex
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fcbtool.cards.facts import DOINGS
from fcbtool.catalog.importing.lists import parse_list
from fcbtool.catalog.search import query
from fcbtool.catalog.search.terms import FIELDS
from fcbtool.catalog.storage.readers import read_rows
from fcbtool.errors import FcbError

CARDS = """name,type,world,attributes,level,power,atk,defense,text,number,aliases
Hay World,Flag,Hay World,,,,,,You may use <Hay World> and <Generic> cards.,AA01/001,
Café Ox,Monster,Hay World,Beast,1,5000,2,1000,[Penetrate],AA01/002,วัวไฟ
Oxbow Knight,Monster,Dark Hay World,Beast Lord,2,6000,3,4000,[Call Cost] Pay 2 gauge.■[Double Attack],AA01/003,
Big Moo,Impact Monster,Generic,Beast,0,1000,1,1000,[Call Cost] Pay 1 life.■Moo loudly.,B-AA01/004,
Moo or Die,Spell,Hay World,,,,,,"Choose a monster on your field, and for this turn, give it [Penetrate].",B-AA01/005,
Note: 100% (Hay),Spell,Dark Hay World,,,,,,[Counter] Draw a card.,B-AA01/006,
"""
FLAG, OX, KNIGHT, MOO, DIE, NOTE = (line.partition(",")[0] for line in CARDS.splitlines()[1:])


@pytest.fixture(scope="module")
def rows():
    return read_rows([(0, entry) for entry in parse_list(CARDS.encode(), "x").entries])


def found(rows, typed, sort="name"):
    return [row.name for row in query.search(rows, typed, (), sort)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ox", {OX, KNIGHT}),
        ("ＣＡＦＥ", {OX}),
        ("knight ox", {KNIGHT}),
        ('"oxbow knight"', {KNIGHT}),
        ("วัว", {OX}),
        ("%", {NOTE}),
        ("_", set()),
        ("name=ox", set()),
        ('name="cafe ox"', {OX}),
        ('text:"draw a card"', {NOTE}),
        ('text:"draw a card" type:spell', {NOTE}),
        ("text:moo big", {MOO}),
        ("attribute:beast", {OX, KNIGHT, MOO}),
        ("attribute=beast", {OX, MOO}),
        ('attribute:"beast lord"', {KNIGHT}),
        ("number:aa01/00 level:1", {OX}),
        ("AA01/002", {OX}),
        ("type:monster", {OX, KNIGHT}),
        ('type:"impact monster"', {MOO}),
        ("type:impact", set()),
        ("type:monster knight", {KNIGHT}),
        ("world:hay", {FLAG, OX, DIE}),
        ('world:"hay world" type:spell', {DIE}),
        ("world:“dark hay”", {KNIGHT, NOTE}),
        ("world:dragon", set()),
        ("level<=1", {OX, MOO}),
        ("size <= 1", {OX, MOO}),
        ("level!=1", {KNIGHT, MOO}),
        ("power>=5,000", {OX, KNIGHT}),
        ("critical=3", {KNIGHT}),
        ("def>1000", {KNIGHT}),
        ("power:5000..", {OX, KNIGHT}),
        ("power:..5000", {OX, MOO}),
        ("level:0..1", {OX, MOO}),
        ("gauge=2", {KNIGHT}),
        ("life>0", {MOO}),
        ("gauge=0 type:spell", {DIE, NOTE}),
        ("keyword:penetrate", {OX}),
        ('keyword:"double attack"', {KNIGHT}),
        ("keyword:counter", {NOTE}),
        ("does:draw", {NOTE}),
        ('flag:"hay world"', {OX, MOO, DIE}),
        ("support:partial", {MOO}),
        ("set:aa01", {FLAG, OX, KNIGHT}),
        ("source:mine level:2", {KNIGHT}),
        ("source:starter", set()),
        ("cafe or big level:0", {OX, MOO}),
        ("(cafe OR big) and level:0", {MOO}),
        ("not level<=1 not type:flag", {KNIGHT, DIE, NOTE}),
        ("not (type:spell or attribute:beast)", {FLAG}),
        ("(world:hay or world:generic) (level:0..)", {OX, MOO}),
        ('"moo or die" type:spell', {DIE}),
        ("moo or die", {DIE}),
        ("die or moo", {DIE, MOO}),
        ("Note: 100% (Hay)", {NOTE}),
        ("Note: 100% (H", {NOTE}),
        ("not attribute:lord, world:dark hay", {NOTE}),
        ("attribute:beast,world:hay", {OX}),
        ("type:monster; level:2,", {KNIGHT}),
        ("type:monster, oxbow", {KNIGHT}),
        ("knight, oxbow", {KNIGHT}),
        ("text:moo, level:0", {MOO}),
        ("set:aa01,b-aa01 type:spell", {DIE, NOTE}),
        ("set:zz01, aa01", {FLAG, OX, KNIGHT}),
        ("type:flag|spell", {FLAG, DIE, NOTE}),
        ('type:flag,"impact monster"', {FLAG, MOO}),
        ('world:"dark hay",generic', {KNIGHT, NOTE, MOO}),
        ("type!=flag,spell", {OX, KNIGHT, MOO}),
        ("not type:flag,spell", {OX, KNIGHT, MOO}),
        ("level:0,2", {KNIGHT, MOO}),
        ("power:1000,6000", {KNIGHT, MOO}),
        ("set:aa0*", {FLAG, OX, KNIGHT}),
        ("set:b-*", {MOO, DIE, NOTE}),
        ("number:b*/004", {MOO}),
        ("ox*ght", {KNIGHT}),
        ("name=ox*", {KNIGHT}),
        ("type:*monster", {OX, KNIGHT, MOO}),
        ("world:dark*", {KNIGHT, NOTE}),
        ('text:"choose * [pen"', {DIE}),
        ("ox -knight", {OX}),
        ("type:impact -monster", set()),
        ("*", set()),
        ('ox -"oxbow knight"', {OX}),
        ("-type:spell -level:0..1", {FLAG, KNIGHT}),
        ('type:monster -world:"dark hay"', {OX}),
        ("-(type:spell or attribute:beast)", {FLAG}),
        ("(" * 32 + "big" + ")" * 32, {MOO}),
    ],
)
def test_a_query_means_the_same_whole_split_or_stripped_of_its_quotes(rows, typed, expected):
    for arguments in (typed, typed.split(), shlex.split(typed)):
        assert set(found(rows, arguments)) == expected, arguments
    assert {row.name for row in rows if query.matcher(typed, rows)(row.card())} == expected


@pytest.mark.parametrize("printed", ["power+3000", "power +3000", "power + 3,000"])
def test_a_bonus_is_found_however_it_is_spaced(printed):
    rows = read_rows([(0, parse_list(f'name,type,text\nOx,Spell,"Hum {printed}."'.encode(), "x").entries[0])])
    for typed in ("power+3000", "power +3000", "power + 3,000", "power +"):
        for arguments in (f'text:"{typed}"', [f"text:{typed}"], [f"text:{typed}", "type:spell"]):
            assert found(rows, arguments) == ["Ox"], arguments
    assert found(rows, 'text:"power -3000"') == []


def test_a_dash_that_belongs_to_a_name_is_no_minus():
    names = "name,type\nGate -Shut-,Spell\nGate - Ajar,Spell\nGate -Wide Open,Spell\n"
    rows = read_rows([(0, entry) for entry in parse_list(names.encode(), "x").entries])
    for typed, name in (("ate -shut-", "Gate -Shut-"), ("ate - ajar", "Gate - Ajar"), ("Gate -Wide Open",) * 2):
        assert found(rows, typed) == found(rows, typed.split()) == [name]


def test_finding_nothing_names_the_terms_to_blame(rows):
    assert query.barren_terms("type:spell set:AA02 power>9000", rows) == [
        "No card has set:AA02. Did you mean AA01?",
        "No card has power>9000.",
    ]


@pytest.mark.parametrize(
    ("typed", "underlined", "advice"),
    [
        ("ox powr>1", "powr", "Did you mean power?"),
        ("type:monstr ox", "monstr", "type:monster"),
        ("keyword:penetrat", "penetrat", "keyword:penetrate"),
        ("does:drow", "drow", "does:draw"),
        ("world:generik", "generik", "world:generic"),
        ("flag:hey", "hey", "There is no flag"),
        ("power>=lots", "lots", "whole number"),
        ("level:3..1", "3..1", "1..3"),
        ("type>spell", "type>spell", "not a number"),
        ("ox type:", "type:", "needs a value"),
        ("ox (big", "(", "never closed"),
        ("ox big)", ")", "closes nothing"),
        ('ox "big', '"', "never closed"),
        ("ox or", "or", "missing after"),
        ("(" * 33 + "a" + ")" * 33, "(", "limit of 32"),
        ("not " * 500 + "a", "not", "limit of 32"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_underlined(rows, typed, underlined, advice):
    with pytest.raises(FcbError) as raised:
        found(rows, typed)
    message, line, marks = str(raised.value).splitlines()
    assert advice in message
    assert line[marks.index("^") : len(marks)] == underlined


def test_cards_that_lack_the_value_sort_last_either_way(rows):
    assert found(rows, "", "power") == [MOO, OX, KNIGHT, FLAG, DIE, NOTE]
    assert found(rows, "", "-defense,-size") == [KNIGHT, OX, MOO, FLAG, DIE, NOTE]


PIECES = [
    "(",
    ")",
    '"',
    "'",
    " ",
    " or ",
    "not ",
    "type",
    "level",
    "flag",
    "text",
    ":",
    "<=",
    "..",
    "1",
    "ox",
    "\\",
    "²",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), max_size=3))
def test_any_typing_finds_cards_or_is_told_its_mistake(rows, arguments):
    try:
        assert set(found(rows, arguments)) <= {row.name for row in rows}
    except FcbError as error:
        assert "^" in str(error)


def test_the_manual_lists_every_field_and_doing():
    page = (Path(__file__).parents[3] / "docs" / "search.md").read_text("utf-8")
    assert [field for field in FIELDS if f"`{field}" not in page] == []
    assert [word for word, meaning in DOINGS.items() if f"| `{word}` | {meaning} |" not in page] == []
