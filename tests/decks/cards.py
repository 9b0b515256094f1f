"""Invented cards with their trees written out, so that these tests do not rest on the grammar."""

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import BASIC
from fcbtool.cards.traits import trait
from fcbtool.decks.files.reading import read_deck
from fcbtool.decks.lookup import Lookup
from fcbtool.decks.validation.report import validate


def card(name, *rules, type="Monster", world="Wood World", **more):
    stats = {"level": 1, "power": 3000, "atk": 1, "defense": 2000} if type == "Monster" else {}
    abilities = tuple(t.Ability(repr(rule), (rule,)) for rule in rules)
    return Card(name, type, (world,), **(stats | {"abilities": abilities} | more))


WOOD = card("Wood World", type="Flag")
SEA = card("Sea World", type="Flag", world="Sea World")
PACK = card("The Pack", t.Usable(trait("attribute", "Hunter")), t.Setup(4, 2, 12), type="Flag", world="The Pack")
WOLF = card("Wolf", attributes=("Hunter",), numbers=("WD01/0001EN", "PR/0007EN"), aliases=("Wulf",))
ANT = card("Ant", t.Copies(None), attributes=("Hunter",))
BEAR = card("Slumbering Bear", level=2, numbers=("WD01/0002EN",))
OWL = card('Owl\'s Eye, "Watcher"', type="Spell")
AXES = [card("Axe", type="Item", power=power, atk=2, numbers=(f"WD01/001{power // 1000}EN",)) for power in (3000, 5000)]
KRAKEN = card("Kraken", t.Keyword("omni lord"), world="Sea World", attributes=("Hunter",))
VOID = card(
    "Void", t.DeckRule("not_first_flag"), t.DeckRule("in_deck"), t.Copies(2), t.Usable(trait("world", "Lost World")),
    t.Act(t.TakeLostDeck()), type="Flag", world="Lost World",
)  # fmt: skip
LOST = [card(f"Husk {letter}", world="Lost World", level=None, attributes=("Hunter",)) for letter in "ABCDEFGH"]
DAWN = card("Dawn", t.DeckRule("partners", ("Dusk",)))
DUSK = card("Dusk", t.DeckRule("partners", ("Dawn",)))
NEVER_FIRST = t.DeckRule("not_first_flag")
LATER = [
    VOID, *LOST, DAWN, DUSK,
    card("Noon", t.DeckRule("partners", ("Dawn", "Dusk"))),
    card("Crown", t.DeckRule("buddy"), type="Item", power=3000, atk=2),
    card("Deity", t.Keyword("dragod"), world="Sea World"),
    card("Mimic", t.Usable(trait("type", "impact monster"), trait("name", "Wood World")), type="Impact Monster"),
    card("Tidal Wave", type="Impact Monster", world="Sea World"),
    card("Last Pack", NEVER_FIRST, t.DeckRule("in_deck", ("The Pack",)), type="Flag", world="The Pack"),
    card("Deep Pack", t.DeckRule("starts_under", ("The Pack",)), type="Flag", world="The Pack"),
    card("Hub", t.Usable(trait("attribute", "Hunter")), t.DeckRule("starts_with", ("Dial I", "Dial II")), type="Flag"),
    *(card(name, NEVER_FIRST, type="Flag") for name in ("Dial I", "Dial II")),
    card("Hub Awake", t.DeckRule("back_of", ("Hub",)), type="Flag"),
    card("Moon Idols", t.Usable(trait("world", "Moon Idols")), type="Flag", world="Moon Idols"),
    card("Singer", t.Copies(None), world="Moon Idols", attributes=("Hunter",)),
    card("Common Sense", type="Spell", world="Generic"),
]  # fmt: skip
CARDS = [
    WOOD, SEA, PACK, WOLF, ANT, BEAR, OWL, KRAKEN, *AXES,
    card("Wood Lord", t.Keyword("omni lord"), attributes=("Hunter",)),
    card("Eel", world="Sea World"),
    card("Wanderer", t.UsableWith(), world="Sea World"),
    card("Twin", t.Copies(2)),
    card("Cub", t.Copies(6)),
    card("Wolf in Summer", t.Copies(4, ("Wolf",))),
    card("Riddle", type="Spell", abilities=(t.Ability("Sing a song.", problem="not read"),)),
    *(card(name) for name in ("300 Hornets!", "Drone 02", "Drone", "Buddy Whistle", "Monsters", "X Ray", "หมาป่า")),
    card("=Moss # of // Stone"),
    *LATER,
]  # fmt: skip
LOOKUP = Lookup.of(CARDS)


def read(text):
    return read_deck(text, LOOKUP)


def held(deck):
    return [(entry.section, entry.count, entry.card, entry.marked) for entry in deck.entries]


def check(text, rules=BASIC, **options):
    return validate(read(text), rules, LOOKUP, **options)


def listed(*lines, flag="Wood World", size=51):
    """The lines from line 2 on, and ants to make up the size."""
    text = "\n".join([f"Flag: {flag}" if flag else "", *lines])
    head, mark, side = text.partition("\nSideboard")
    return f"{head}\n{size - read(text).size} Ant{mark}{side}\n"
