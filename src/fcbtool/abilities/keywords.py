"""The keywords, and all that is known of each apart from how the engine plays it."""

from dataclasses import dataclass
from typing import Final, Literal

KeywordName = Literal[
    "penetrate", "soulguard", "move", "double attack", "triple attack", "quadruple attack", "hextuple attack",
    "counterattack", "set", "lifelink", "transform", "ride", "omni lord", "overturn", "overkill", "crossnize",
    "equipment change", "d-share", "impact transform", "station", "dragonify", "ambush", "weaponry link", "purge",
    "overthrow", "overkill:reboot", "chaos territory", "spiral d-share", "spiral dg-share", "g.evo", "g.boost",
    "g.boost-base-", "g.boost-craft-", "g.boost-will-", "g.boost-ex-", "dragod", "double buddy", "triple buddy",
    "release condition", "medachange", "galaxy f", "galaxy f.dg",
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
    counts_as: tuple[KeywordName, ...] = ()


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
    KeywordEntry("impact transform", "Impact Transform", (35, 0), "monsters", form="priced"),
    KeywordEntry("station", "Station", (30, 0), "monsters", form="priced"),
    KeywordEntry("dragonify", "Dragonify", (30, 0), "monsters", form="priced"),
    KeywordEntry("ambush", "Ambush", (0, 0), "monsters", form="label"),
    KeywordEntry("weaponry link", "Weaponry Link", (10, 0), grantable=True),
    KeywordEntry("purge", "Purge", (0, 0), form="label"),
    KeywordEntry("overthrow", "Overthrow", (0, 0), once_a_game=True, form="label"),
    KeywordEntry("overkill:reboot", "Overkill:REBOOT", (0, 0), once_a_game=True, form="label"),
    KeywordEntry("chaos territory", "CHAOS Territory", (50, 0), "monsters", grantable=True),
    KeywordEntry("spiral d-share", "Spiral D-Share", (0, 0), form="label"),
    KeywordEntry("spiral dg-share", "Spiral DG-Share", (0, 0), form="label"),
    KeywordEntry("g.evo", "G.EVO", (0, 0), "any card", form="label"),
    KeywordEntry("g.boost", "G.BOOST", (0, 0), form="label"),
    KeywordEntry("g.boost-base-", "G.BOOST-Base-", (0, 0), form="label", counts_as=("g.boost",)),
    KeywordEntry("g.boost-craft-", "G.BOOST-Craft-", (0, 0), form="label", counts_as=("g.boost",)),
    KeywordEntry("g.boost-will-", "G.BOOST-Will-", (0, 0), form="label", counts_as=("g.boost",)),
    KeywordEntry(
        "g.boost-ex-",
        "G.BOOST-Ex-",
        (0, 0),
        form="label",
        counts_as=("g.boost", "g.boost-base-", "g.boost-craft-", "g.boost-will-"),
    ),
    KeywordEntry("dragod", "Dragod", (0, 0), "any card"),
    KeywordEntry("double buddy", "Double Buddy", (0, 0), "monsters", form="label"),
    KeywordEntry("triple buddy", "Triple Buddy", (0, 0), "monsters", form="label"),
    KeywordEntry("release condition", "Release Condition!", (0, 0), form="label"),
    KeywordEntry("medachange", "Medachange", (0, 0), "monsters", form="label"),
    KeywordEntry("galaxy f", "Galaxy F", (0, 0), "any card", form="label"),
    KeywordEntry("galaxy f.dg", "Galaxy F.DG", (0, 0), "any card", form="label", counts_as=("galaxy f",)),
)
KEYWORD_TABLE: Final[dict[str, KeywordEntry]] = {entry.name: entry for entry in _ENTRIES}


def with_kin(name: KeywordName) -> list[KeywordName]:
    """The keyword, and those that it also counts as."""
    return [name, *KEYWORD_TABLE[name].counts_as]
