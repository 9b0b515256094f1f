"""The keywords, and all that is known of each apart from how the engine plays it."""

from dataclasses import dataclass
from typing import Final, Literal

KeywordName = Literal[
    "penetrate", "soulguard", "move", "double attack", "triple attack", "quadruple attack", "hextuple attack",
    "counterattack", "set", "lifelink", "transform", "ride", "omni lord", "overturn", "overkill", "crossnize",
    "equipment change", "d-share",
]  # fmt: skip


@dataclass(frozen=True)
class KeywordEntry:
    name: KeywordName
    printed: str
    on: Literal["any card", "monsters and items", "monsters", "spells and impacts"] = "monsters and items"
    grantable: bool = False  # an effect can give it, since it needs no number, cost or further text
    attacks: int = 1  # in a turn
    once_a_game: bool = False  # for each fighter, and it gets no answer
    form: Literal["bare", "numbered", "priced", "label"] = "bare"  # a label leads, or stands for, an ability


_ENTRIES: Final = (
    KeywordEntry("penetrate", "Penetrate", grantable=True),
    KeywordEntry("soulguard", "Soulguard", "any card", grantable=True),
    KeywordEntry("move", "Move", "monsters", grantable=True),
    KeywordEntry("double attack", "Double Attack", grantable=True, attacks=2),
    KeywordEntry("triple attack", "Triple Attack", grantable=True, attacks=3),
    KeywordEntry("quadruple attack", "Quadruple Attack", grantable=True, attacks=4),
    KeywordEntry("hextuple attack", "Hextuple Attack", grantable=True, attacks=6),
    KeywordEntry("counterattack", "Counterattack", grantable=True),
    KeywordEntry("set", "Set", "spells and impacts"),
    KeywordEntry("lifelink", "Lifelink", form="numbered"),
    KeywordEntry("transform", "Transform", "monsters", form="priced"),
    KeywordEntry("ride", "Ride", "monsters", form="priced"),
    KeywordEntry("omni lord", "Omni Lord", "any card"),
    KeywordEntry("overturn", "Overturn", once_a_game=True, form="label"),
    KeywordEntry("overkill", "Overkill", once_a_game=True, form="label"),
    KeywordEntry("crossnize", "Crossnize", form="label"),
    KeywordEntry("equipment change", "Equipment Change", form="label"),
    KeywordEntry("d-share", "D-Share", "any card", form="label"),
)
KEYWORD_TABLE: Final[dict[str, KeywordEntry]] = {entry.name: entry for entry in _ENTRIES}
