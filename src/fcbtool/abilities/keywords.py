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
    worth: tuple[int, int]  # in hundredths of an ATK: by itself, and for each ATK of its card
    on: Literal["any card", "monsters and items", "monsters", "spells and impacts"] = "monsters and items"
    grantable: bool = False  # an effect can give it, since it needs no number, cost or further text
    attacks: int = 1  # in a turn
    once_a_game: bool = False  # for each fighter, and it gets no answer
    form: Literal["bare", "numbered", "priced", "label"] = "bare"  # a label leads, or stands for, an ability


_ENTRIES: Final = (
    KeywordEntry("penetrate", "Penetrate", (0, 24), grantable=True),
    KeywordEntry("soulguard", "Soulguard", (80, 0), "any card", grantable=True),
    KeywordEntry("move", "Move", (35, 0), "monsters", grantable=True),
    KeywordEntry("double attack", "Double Attack", (35, 65), grantable=True, attacks=2),
    KeywordEntry("triple attack", "Triple Attack", (60, 110), grantable=True, attacks=3),
    KeywordEntry("quadruple attack", "Quadruple Attack", (75, 140), grantable=True, attacks=4),
    KeywordEntry("hextuple attack", "Hextuple Attack", (105, 195), grantable=True, attacks=6),
    KeywordEntry("counterattack", "Counterattack", (30, 0), grantable=True),
    KeywordEntry("set", "Set", (0, 0), "spells and impacts"),
    KeywordEntry("lifelink", "Lifelink", (0, 0), form="numbered"),
    KeywordEntry("transform", "Transform", (35, 0), "monsters", form="priced"),
    KeywordEntry("ride", "Ride", (35, 0), "monsters", form="priced"),
    KeywordEntry("omni lord", "Omni Lord", (0, 0), "any card"),
    KeywordEntry("overturn", "Overturn", (0, 0), once_a_game=True, form="label"),
    KeywordEntry("overkill", "Overkill", (0, 0), once_a_game=True, form="label"),
    KeywordEntry("crossnize", "Crossnize", (0, 0), form="label"),
    KeywordEntry("equipment change", "Equipment Change", (0, 0), form="label"),
    KeywordEntry("d-share", "D-Share", (0, 0), "any card", form="label"),
)
KEYWORD_TABLE: Final[dict[str, KeywordEntry]] = {entry.name: entry for entry in _ENTRIES}
