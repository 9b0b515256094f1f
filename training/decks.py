"""The real decks, split into those that the players are tuned on and those that they are measured on."""

import hashlib
from functools import cache

from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.decks.files.reading import read_deck_file
from fcbtool.decks.files.shelf import files_in
from fcbtool.decks.validation.report import validate
from tests.conftest import SHARED
from tests.real_decks import game_lookup

# Their pilot's faults were known beforehand, so they are no fair exam.
STUDIED = [
    SHARED / "faults" / "champion-2014-ph-duel-sieger.txt",
    SHARED / "decks" / "champion-2014-tx-wizards.txt",
    SHARED / "decks" / "champion-2014-world-thunder-knights.txt",
    SHARED / "decks" / "td01.txt",
]


def _drawn(folder):
    paths = [path for path in files_in(folder) if path not in STUDIED]
    return sorted(paths, key=lambda path: hashlib.sha256(path.stem.encode()).digest())


def held_out():
    return _drawn(SHARED / "decks")[:5] + _drawn(SHARED / "decks" / "later")[:15]


def for_tuning():
    return _drawn(SHARED / "decks")[5:] + _drawn(SHARED / "decks" / "later")[15:]


@cache
def playable(path):
    """The deck, and the rules that its list names."""
    listed = read_deck_file(path, game_lookup())
    rules = RULE_SETS[listed.rules]
    return validate(listed, rules, game_lookup()).playable(), rules
