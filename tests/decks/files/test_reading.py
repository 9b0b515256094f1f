import json

import pytest

from fcbtool.decks.files.reading import read_deck, read_deck_file
from fcbtool.decks.files.writing import render
from fcbtool.decks.lookup import Lookup
from fcbtool.errors import FcbError
from tests.decks.cards import AXES, BEAR, CARDS, LOOKUP, OWL, WOLF, WOOD, held, read
from tests.real import printed_cards

FORMS = ["3 {}", "3x {}", "3 x {}", "3× {}", "{} x3", "{} (3)", "3\t{}", "{}\t3", "  • 3 {}", "- 3x {}", "{} 3"]
MORE_FORMS = [
    "3X {}", "x3 {}", "{} ×3", "{} x 3", "{} - 3", "{}: 3", "3 - {}", "(3) {}", "{} [x3]", "{} 3x", "3,{}", "{},3",
    "3 copies of {}", "12. 3x {}", "* **3 {}**", "3 {} // why not", "3 {}  # 2 more?", "３ｘ　{}", "3\xa0{}\u200b",
    "3 {},", "| 3 | {} |", '3,"{}"',
]  # fmt: skip


def full_width(text):
    return "".join(chr(ord(letter) + 0xFEE0) if "!" <= letter <= "~" else letter for letter in text)


@pytest.mark.parametrize("form", FORMS + MORE_FORMS)
def test_each_way_to_write_a_count(form):
    for card in CARDS:
        [entry] = read(form.format(card.name)).entries
        assert (entry.count, entry.name, entry.card is not None) == (3, card.name, True)


def test_a_name_wins_over_a_count_or_a_heading():
    names = ["300 Hornets!", "Drone 02", "Buddy Whistle", "Monsters", "X Ray"]
    assert [(entry.section, entry.count, entry.name) for entry in read("\n".join(names)).entries] == [
        ("main", 1, name) for name in names
    ]


@pytest.mark.parametrize(
    "typed", ['OWL\'S EYE, "WATCHER"', "owl’s eye, “watcher”", full_width(OWL.name), "Owls Eye Watcher"]
)
def test_case_quotes_and_width_do_not_matter(typed):
    assert held(read(f"2 {typed}")) == [("main", 2, OWL, False)]


@pytest.mark.parametrize(
    "line",
    ["2 WD01/0015EN", "wd01/0015en x2", "2 Axe WD01/0015EN", "2 Axe (WD01/0015EN)", "Axe [WD01/0015EN] x2",
     "Axe x2 (WD01/0015EN)", "2 WD01/0015EN Axe", "WD01/0015EN 2 Axe", "2\tAxe\tWD01/0015EN"],
)  # fmt: skip
def test_a_number_picks_among_cards_of_one_name(line):
    deck = read(line)
    assert (held(deck), deck.remarks) == ([("main", 2, AXES[1], False)], [])


def test_a_shared_name_with_no_number_is_told():
    [remark] = read("2 Axe").remarks
    assert remark.code == "ambiguous-name" and "WD01/0015EN" in remark.message


@pytest.mark.parametrize(
    "text",
    ["Buddy: Wolf", "Buddy - Wolf", "BUDDY – wolf", "Buddy：Wolf", "Buddy\tWolf", "Buddy\nWolf", "Buddy:\n1x Wolf",
     "**Buddy:** Wolf", "• Buddy: 1 Wolf // mine", "Buddy,Wolf"],
)  # fmt: skip
def test_ways_to_give_the_buddy_a_line(text):
    assert held(read(f"{text}\n2 Wolf")) == [("buddy", 1, WOLF, False), ("main", 2, WOLF, False)]


@pytest.mark.parametrize("line", ["4 Wolf (buddy)", "Wolf (Buddy) x4", "Wolf x4 [BUDDY]", "4 Wolf - buddy"])
def test_ways_to_mark_the_buddy(line):
    assert held(read(line)) == [("main", 4, WOLF, True)]


@pytest.mark.parametrize(
    "text", ["Flag: Wood World", "Flag - wood world", "1 Wood World", "Flag\nWood World", "Wood World"]
)
def test_ways_to_give_the_flag(text):
    assert held(read(text)) == [("flag", 1, WOOD, False)]


@pytest.mark.parametrize(
    "line",
    ["Spells", "Monsters (24)", "Size 1", "Size 2 Monsters (8)", "Items:", "== Impacts ==", "Monster x24", "12 Spells",
     "Impact Monsters - 2", "Main Deck (50 cards)", "Total: 50", "Deck: 50", "-----", "// a note", "# a note", "```"],
)  # fmt: skip
def test_headings_and_comments_are_no_cards(line):
    deck = read_deck(f"{line}\n2 Wolf", Lookup.of([WOLF]))
    assert (held(deck), deck.named) == ([("main", 2, WOLF, False)], False)


@pytest.mark.parametrize("heading", ["Sideboard", "Side deck (10):", "SIDE", "Sideboard: 2", "[Sideboard]"])
def test_the_sideboard_lasts_through_other_headings(heading):
    deck = read(f"1 Wolf\n{heading}\nSpells\n2 Wolf\nMain deck\n3 Wolf")
    assert [entry.section for entry in deck.entries] == ["main", "sideboard", "main"]


@pytest.mark.parametrize(
    ("line", "count", "typed"),
    [("My best deck", 1, "My best deck"), ("2 Wofl 2", 2, "Wofl 2"), ("Wofl x3", 3, "Wofl"), ("???", 1, "???"),
     ("Drone 03", 1, "Drone 03"), ("Wofl 2018", 1, "Wofl 2018"), ("• 2x Wofl // hm", 2, "Wofl")],
)  # fmt: skip
def test_a_line_that_is_no_card_is_kept_as_unknown(line, count, typed):
    [entry] = read(line).entries
    assert (entry.count, entry.typed, entry.card, entry.line) == (count, typed, None, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    path = tmp_path / "my wolves.txt"
    path.write_bytes(newline.join(["Flag: Wood World", "2× Owl’s Eye, “Watcher”", ""]).encode(encoding))
    deck = read_deck_file(path, LOOKUP)
    assert (deck.name, held(deck)) == ("my wolves", [("flag", 1, WOOD, False), ("main", 2, OWL, False)])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        pytest.param(b"# padding\n" * 110_000, "1 MB", id="huge"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "text"),
        (b"PK\x03\x04\x14 Wolf", "text"),
        (b"1 Ant\n1000000 Wolf", "line 2"),
        pytest.param(b"9" * 200 + b" Wolf", "count", id="long count"),
        pytest.param(b"9" * 9000 + b" Wolf", "line 1", id="long line"),
        (b"Wolf x99999", "count"),
        (b"-2 Wolf", "count"),
        (b"2.5 Wolf", "count"),
        pytest.param(b"999 Ant\n" * 6, "5,000", id="many cards"),
        pytest.param(b"1 Ant\n" * 1001, "1,000 lines", id="many lines"),
        pytest.param(b"Dear diary\n" * 201, "name no card", id="prose"),
        (b"Rules: official", "official-2014"),
        (b"Rules: basic\nRules: official-2014", "twice"),
        (b'{"cards": [{"name": "Wolf", "count": 1e99}]}', "count"),
        (b'{"cards": [{"name": "Wolf", "count": true}]}', "count"),
        (b'{"cards": [{"count": 2}]}', "name"),
        (b'{"cards": [\n"Wolf",]}', "line 2"),
        pytest.param(b'{"cards":' + b"[" * 100_000, "nested", id="deep"),
        (b"count,name\n2,Owl's Eye, Watcher", "quotes"),
        (b'count,name\n2,"Wolf\n2,Ant', "quote"),
        (b"count,name\n2,3 Wolf", "Keep one"),
        (b"count,name\nmany,Wolf", "count"),
    ],
)
def test_bad_files_are_refused(tmp_path, content, words):
    path = tmp_path / "bad.txt"
    path.write_bytes(content)
    with pytest.raises(FcbError, match=words) as refusal:
        read_deck_file(path, LOOKUP)
    assert "bad.txt" in str(refusal.value)


def test_dashes_before_every_count_are_bullets():
    assert [entry.count for entry in read("-2 Wolf\n-3 Ant\n-1 Twin").entries] == [2, 3, 1]


@pytest.mark.parametrize(
    "text",
    [
        "Qty;Card Name\n2;Wolf\n;\n1,0;Slumbering Bear\n",
        "sep=,\nName,Count,Type\nWolf,2.0,Monster\nSlumbering Bear,,Monster\n",
        "count\tnumber\n2\tPR/0007EN\n1\tWD01/0002EN\n",
        "| Count | Card |\n|---|---|\n| 2 | Wolf |\n| 1 | Slumbering Bear |\n",
        "```csv\ncount,name\n2,Wolf\n1,\x1b[32mSlumbering Bear\x1b[0m\n```\n",
        json.dumps({"cards": {"Wolf": 2, "Slumbering Bear": 1}}),
        json.dumps(["2 Wolf", {"name": "Slumbering Bear"}]),
    ],
)
def test_tables_as_other_programs_write_them(text):
    deck = read(text)
    assert (held(deck), deck.remarks) == ([("main", 2, WOLF, False), ("main", 1, BEAR, False)], [])


def test_what_a_table_holds_besides_is_told():
    [remark] = read("count,name,price\n2,Wolf,3.50\n").remarks
    assert "price" in remark.message


@pytest.mark.parametrize("format", ["text", "csv", "json"])
@pytest.mark.parametrize("buddy", ["Buddy: Wolf\n3 Wolf", "4 Wolf (buddy)", "4 Wolf"])
def test_each_format_reads_back(format, buddy):
    cards = "\n".join(f"2 {card.name}" for card in CARDS if card.type != "Flag")
    deck = read(
        f'Name: =ป่า, "#2"\nRules: official-2018\n1 Wood World\n{buddy}\n{cards}\n1 WD01/0015EN\n1 Wofl\nSide\n2 Ant'
    )
    again = read(render(deck, format))
    assert (again.name, again.rules, again.format) == ('=ป่า, "#2"', "official-2018", format)
    assert held(again) == held(deck)


def test_csv_cells_are_never_formulas():
    assert "'=Moss" in render(read("1 =Moss # of // Stone"), "csv")


def _in_parts(cards):
    return [cards[start : start + 400] for start in range(0, len(cards), 400)]


@pytest.mark.parametrize("part", range(3))
def test_every_real_card_reads_back_in_every_form(shared, part):
    lookup = Lookup.of(printed_cards())
    curly = str.maketrans({"'": "’", '"': "”"})
    forms = [(3, lambda card, form=form: form.format(card.name)) for form in FORMS] + [
        (1, lambda card: card.name),
        (1, lambda card: f"• {card.name}"),
        (1, lambda card: f"Buddy - {card.name}"),
        (3, lambda card: f"3 {card.name} // note"),
        (3, lambda card: f"3 {card.name.upper().translate(curly)}"),
        (3, lambda card: full_width(f"3 {card.name}")),
    ]
    for cards in _in_parts(printed_cards()[part::3]):
        for count, form in forms:
            entries = read_deck("\n".join(map(form, cards)), lookup).entries
            assert [(e.count, e.card and e.card.name) for e in entries] == [(count, card.name) for card in cards]
        for form in ("3 {1}", "3 {0} {1}", "3 {0} ({1})"):
            deck = read_deck("\n".join(form.format(card.name, card.numbers[-1]) for card in cards), lookup)
            assert [(entry.count, entry.card) for entry in deck.entries] == [(3, card) for card in cards]
        deck.entries = [entry for entry in deck.entries if entry.section == "main"]
        for format in ("text", "csv", "json"):
            assert held(read_deck(render(deck, format), lookup)) == held(deck)
