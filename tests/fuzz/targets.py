"""Each parser as a function of any bytes, which raises only if fcb has a fault, and some inputs to start from.

Each imports its own modules, as the fuzzer can instrument only what is imported after it has begun.
"""

import contextlib
import functools
import gzip
import json
import os
import random
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from fcbtool.errors import FcbError

RELEASE = Path(__file__).parents[1] / "promises" / "release"
_USERS = 64


def _text(data):
    return data.decode("utf-8", "ignore")


@functools.cache
def _starters():
    from fcbtool.catalog.storage.upkeep import starter_entries

    return [entry.card for entry in starter_entries()]


def card_text(data):
    """The first byte picks the card's type, and whether it is a user's. Those take three times as long to read."""
    from fcbtool.abilities import codec
    from fcbtool.cards.card import CARD_TYPES, Card
    from fcbtool.cardtext.explain import explain
    from fcbtool.cardtext.loose.advice import problems_of
    from fcbtool.cardtext.reading import read_card
    from fcbtool.catalog.importing.entry import Entry
    from fcbtool.catalog.storage.rows import row_for

    users, number = divmod(data[0] if data else 0, _USERS)
    kind, source = CARD_TYPES[number % len(CARD_TYPES)], "" if users else "official"
    stats = (1, 3000, 2, 1000) if "Monster" in kind else ()
    card = read_card(Card("Hay Ox", kind, ("Ember World",), ("Drake",), *stats, text=_text(data[1:]), source=source))
    for ability in card.abilities:
        assert (explain(ability) is None) == (ability.problem is not None), "an ability is half understood"
        assert not (ability.problem and ability.rules), "an ability that is not understood would be played"
    assert codec.decode(codec.encode(card.abilities)) == card.abilities, "the catalog would store another card"
    row_for(Entry(card))
    if users and len(data) % 8 == 0 and len(data) < 400:  # advice reads a card dozens of times
        problems_of(card)


def _card_texts():
    from fcbtool.cards.card import CARD_TYPES

    guide = (Path(__file__).parents[2] / "docs" / "card-text.md").read_text("utf-8")
    examples = re.findall(r"`([A-Z\[][^`\n]{12,})`", guide)
    own = [chr(CARD_TYPES.index(card.type)) + card.text for card in _starters()]
    twins = (Path(__file__).parents[1] / "cardtext" / "loose" / "twins.txt").read_text("utf-8").splitlines()
    loose = [found.groups() for line in twins[::6] if (found := re.match(r"(Monster|Spell|Item): (.*) == ", line))]
    return [
        *own,
        *(chr(1 + number % 2) + example for number, example in enumerate(examples)),
        *(
            chr(_USERS + CARD_TYPES.index(kind)) + text.replace("\\n", "\n").replace("Moss Wyrm", "Hay Ox")
            for kind, text in loose
        ),
    ]


@functools.cache
def _rows():
    from fcbtool.catalog.importing.entry import Entry
    from fcbtool.catalog.storage.rows import row_for
    from fcbtool.catalog.storage.trees import with_abilities

    return [row_for(Entry(with_abilities(card)), number) for number, card in enumerate(_starters()[::4])]


def query(data):
    """As one string, and as the arguments that a shell makes of it."""
    from fcbtool.catalog.search.query import search

    for typed in (_text(data), _text(data).split(" ")):
        with contextlib.suppress(FcbError):
            found = search(_rows(), typed, (), "name")
            assert len({row.id for row in found}) == len(found), "a card is found twice"


def _queries():
    return [
        "drake", '"cinder shield"', "name=Quench", 'text:"power +3000"', "attribute:drake", "number:ST01/0004",
        'type:monster world:"ember world"', "level<=1 power>=5000 atk=3", "def>4,000 gauge=0 life>0", "power:5000..",
        "size:0..1", "keyword:penetrate", "does:draw", "flag:ember support:full", "set:ST01,ST0*", "source:starter",
        "era:first", "(a or b) and not c", "dragon -knight", "not attribute:Wizard, world:ember",
        "power!=∞", "“ｄrake”",
    ]  # fmt: skip


def deck_lines(data):
    """A deck that is read can be judged, and is the same deck once it has been written in any format."""
    from fcbtool.cards.rulesets import RULE_SETS
    from fcbtool.decks.files.reading import read_deck
    from fcbtool.decks.files.writing import render
    from fcbtool.decks.validation.report import validate
    from fcbtool.files import decode
    from tests.decks.cards import LOOKUP

    def known_cards(deck):
        held = Counter()
        for entry in deck.entries:
            held[entry.section, entry.card] += entry.count if entry.card else 0
        return +held

    try:
        deck = read_deck(decode(data, "deck").text, LOOKUP)
    except FcbError:
        return
    for rules in ("basic", "official-2018"):
        json.dumps(validate(deck, RULE_SETS[rules], LOOKUP).as_json())
    for format in ("text", "csv", "json") if all(entry.card for entry in deck.entries) else ():
        with contextlib.suppress(FcbError):  # a refusal loses nothing
            again = read_deck(render(deck, format).removeprefix("\ufeff"), LOOKUP)
            assert known_cards(again) == known_cards(deck), f"as {format} it is another deck"


def _decks():
    return [
        "# note\nName: A\nRules: basic\nFlag: Wood World\nBuddy: Wolf\n50 Ant\nSideboard\n2 Twin\n",
        "Flag - The Pack\n2 Wolf (buddy)\n• ant x3 // 3\nDrone 02 (2)\n２ Ｗｏｌｆ\n1 WD01/0015EN\nSB: 2 Cub\n",
        "Monsters (3)\n3 Slumbring Bear\nBuddy\nEel\nLost deck\n4枚 Kraken\nMain deck\nหมาป่า 4 ใบ\nTotal: 50\n",
        "1 Lost World\nExtra flag: Sea World\n// Maybe\n300 Hornets!\t2\n=Moss # of // Stone\n1 Axe (WD01/0013EN)",
        'count,name,section,buddy,number\n1,Wood World,flag,,\n2,"Owl\'s Eye, ""Watcher""",,,\n'
        "4,Wolf,main,yes,PR/0007EN",
        '{"name": "A", "rules": null, "flag": "Wood World", "buddy": "Wolf", "cards": [{"count": 3, "name": "Ant"}],'
        ' "sideboard": [{"count": 2, "number": "WD01/0002EN", "buddy": true}]}',
        "<cockatrice_deck><deckname>A</deckname>"
        '<zone name="main"><card number="4" name="Wolf"/></zone></cockatrice_deck>',
    ]


@functools.cache
def _scratch():
    return tempfile.TemporaryDirectory(prefix="fcb-fuzz-")


def log(data):
    """A log that the reader accepts can be shown."""
    from fcbtool.watch.replays import read_game
    from tests.promises.inputs import fcb

    path = Path(_scratch().name, "games.jsonl")
    path.write_bytes(data)
    try:
        read_game(path)
    except FcbError:
        return
    with mock.patch.dict(os.environ, FCB_DEBUG="1", FCB_DB=str(path.with_name("catalog.db"))):
        fcb("replay", path, *["--json"] * (len(data) % 4 == 0))


def _logs():
    """A few lines from the first event of each shape on."""
    lines = gzip.decompress((RELEASE / "games.jsonl.gz").read_bytes()).decode().splitlines(keepends=True)
    firsts = {(event["event"], *event): row for row, event in reversed(list(enumerate(map(json.loads, lines))))}
    return ["".join(lines[row : row + 2]) for row in firsts.values()]


_PIECE = re.compile(r'"[^"\n]{0,40}"|\w+|\s+|.', re.S)
_ODD = [
    "0", "-1", "1.5", "1e999", "9" * 30, "9" * 5000, "²", "๓", "∞", "NaN", "null", "true", "[]", "{}", "[[]]", "[null]",
    '""', '" "', '"\\ud800"', '"[/]"', "\x1b[2J", "\u202e", "\u0301", "İ", "(" * 40, "not " * 40, "\n", "\r", "\t",
]  # fmt: skip


_ODD_VALUES = [
    None,
    True,
    -1,
    0,
    2,
    1.0,
    10**30,
    float("nan"),
    "",
    " ",
    "\ud800",
    "[/]",
    "\n",
    [],
    {},
    [None],
    [[], []],
]


def _json_lines(text):
    try:
        return [json.loads(line) for line in text.splitlines()]
    except (ValueError, RecursionError):
        return []


def _places(value, depth=6):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key], depth - 1) if depth else ()


@dataclass(frozen=True)
class Target:
    check: Callable[[bytes], None]
    seeds: Callable[[], list[str]]

    @functools.cached_property
    def _pieces(self):
        return [_PIECE.findall(seed) for seed in self.seeds()]

    @functools.cached_property
    def _members(self):
        return [(key, place[key]) for seed in self.seeds() for place, key in _places(_json_lines(seed))]

    def _with_another_value(self, text, rng):
        """JSON that stays JSON."""
        lines = _json_lines(text)
        places = [(place, key) for place, key in _places(lines) if place is not lines]
        if not (places and self._members):
            return None
        place, key = rng.choice(
            rng.choice([places, [pair for pair in places if any(pair[0] is line for line in lines)]])
        )
        other_key, value = rng.choice(self._members)
        if isinstance(place, dict) and isinstance(other_key, str) and rng.random() < 0.4:
            key = other_key
        place[key] = rng.choice(_ODD_VALUES) if rng.random() < 0.5 else value
        if rng.random() < 0.15:
            del place[key]
        return "".join(json.dumps(line) + "\n" for line in lines).encode()

    def reworded(self, data, seed):
        """Changes whole words and values, since few changes of bytes get past a tokenizer or a JSON parser."""
        rng, pieces = random.Random(seed), _PIECE.findall(_text(data))
        if rng.random() < 0.8 and (changed := self._with_another_value(_text(data), rng)):
            return changed
        for _ in range(rng.choice((1, 1, 2, 4))):
            donor = rng.choice(self._pieces)
            at, start = rng.randint(0, len(pieces)), rng.randrange(len(donor))
            # A splice at a word that both have is the likeliest to make sense.
            if at and rng.random() < 0.6 and (same := [i for i, piece in enumerate(donor) if piece == pieces[at - 1]]):
                start = rng.choice(same) + 1
            length = rng.choice((1, 1, 1, 3, 7, 30))
            new = [rng.choice(_ODD)] if rng.random() < 0.25 else donor[start : start + length]
            pieces[at : at + rng.choice((0, 1, 1, len(new), length))] = new if rng.random() < 0.9 else []
        return "".join(pieces).encode()


TARGETS = {
    "card-text": Target(card_text, _card_texts),
    "query": Target(query, _queries),
    "deck-lines": Target(deck_lines, _decks),
    "log": Target(log, _logs),
}
