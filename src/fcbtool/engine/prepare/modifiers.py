"""Static abilities and lasting effects, as parts that each apply in one layer."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, assert_never

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import ON_FIELD, zones
from fcbtool.abilities.walk import walk
from fcbtool.cards.names import name_key
from fcbtool.engine import codes
from fcbtool.engine.codes import ACTIONS, DISCOUNT, FIELD_BITS, HARM_CAUSES, KEYWORDS, YOU, place_bits
from fcbtool.engine.query.kinds import Matcher, Selector, Test
from fcbtool.engine.query.lowering import NONE, ZERO, matcher, number, selector, sides, test
from fcbtool.engine.query.stats import LEVEL, stat_code

if TYPE_CHECKING:
    from fcbtool.engine.prepare.ways_to_use import Use

_STATS: Final = ["power", "atk", "defense"]


class Continuous:
    """One change of a static ability or lasting effect or, with no `change`, a modifier of what fighters may do."""

    def __init__(
        self, modifier: t.Modifier, change: t.Change | None, condition: t.Condition | None, lowered: Test | None
    ) -> None:
        self.modifier: Final = modifier
        self.change: Final = None if change is None else t.closed(change)
        self.condition = condition
        self.test: Final = lowered
        self.cards: t.Cards = modifier.cards if isinstance(modifier, t.Affect) else t.THIS
        self.on_itself = self.cards == t.THIS
        self.reach = selector(self.cards)
        self.on_host = self.cards == t.Ref("host")
        self.zones: i64 = FIELD_BITS
        self.unnullifiable = False
        self.bit: i64 = 0
        if isinstance(change, (t.Grant, t.Nullify)) and change.keyword is not None:
            self.bit = KEYWORDS[change.keyword]
        elif isinstance(change, t.Mark):
            self.bit = codes.MARKS[change.mark]
        elif isinstance(change, t.Protect):
            self.bit = codes.HARM_CAUSES[change.by] << codes.HARMS[change.against]
        self.stat: i64 = stat_code(change.stat) if isinstance(change, t.Alter) else LEVEL
        self.amount = number(change.amount) if isinstance(change, t.Alter) else ZERO
        # The cards that it inherits from, is named for or lets a fighter cast.
        self.others = selector(change.cards) if isinstance(change, (t.Inherit, t.AlsoNamed)) else NONE
        self.only = name_key(change.only) if isinstance(change, t.Inherit) and change.only is not None else None
        # What a harming card, or a card that a fighter's rule is about, must be like.
        self.wanted = _matcher(change.source if isinstance(change, t.Protect) else None)
        self.resizes = any(_resizes(node) for node in walk(modifier if change is None else change))
        self.gained_use: Use | None = None
        self.gained_parts: list[Continuous] = []
        # Of a rule for fighters.
        self.whose: i64 = YOU
        self.action: i64 = 0
        self.causes: i64 = 0  # 0 for any
        self.areas: i64 = 0
        self.origins: list[Selector] = []
        # These changes also reach a card that is off the field.
        self.anywhere = isinstance(change, t.AlsoIs) or (
            isinstance(change, t.Protect) and change.against == "soul_loss"
        )
        self.reaches_out = self.anywhere and any(zone.zone not in ON_FIELD for zone in zones(self.cards))
        reads = _reads((self.cards, condition, change.amount if isinstance(change, t.Alter) else None))
        self.layer: i64 = codes.LAYER_LAST if self.change is None else _layer(self.change, reads)
        self.layer_bit: i64 = 1 << self.layer
        # Others of its layer can change what it does, so it waits for them.
        self.dependent = _depends(self.layer, reads)
        # It asks about a stat that is settled only in a later layer.
        early = self.layer < codes.LAYER_SET and any(stat in reads for stat in _STATS)
        self.looks_ahead = early or (self.layer == codes.LAYER_NULLIFY and "level" in reads)


def _matcher(like: t.Filter | None) -> Matcher | None:
    return None if like is None else matcher(like)


def _resizes(node: t.Node) -> bool:
    return isinstance(node, (t.LevelLimit, t.Inherit)) or (isinstance(node, t.Alter) and node.stat == "level")


def _reads(nodes: object) -> list[str]:
    """The stats and kinds of trait that are looked at, as they now are."""
    found: list[str] = []
    for node in walk(nodes):
        if isinstance(node, (t.StatIs, t.StatOf)) and not node.original:
            found.append(node.stat)
        elif isinstance(node, t.Is):
            found.append("keyword" if node.trait == "keyword" else "trait")
        elif isinstance(node, t.Related) and node.relation == "same_level":
            found.append("level")
        elif isinstance(node, t.State) and node.state == "buddy":
            found.append("trait")
    return found


def _layer(change: t.AnyChange, reads: list[str]) -> i64:
    late = any(stat in reads for stat in _STATS)
    if isinstance(change, t.Alter):
        if change.stat == "level":
            return codes.LAYER_SET_LEVEL if change.how == "set" else codes.LAYER_LEVEL
        return codes.LAYER_SET if change.how == "set" else codes.LAYER_ADD if change.how == "add" else codes.LAYER_CAP
    if isinstance(change, t.Protect):
        if change.against == "nullify":
            return codes.LAYER_IMMUNITY
        if change.against == "affect":
            return codes.LAYER_TRAITS
        return codes.LAYER_WARD if change.against.startswith(("weaken", "strengthen")) else codes.LAYER_LAST
    if isinstance(change, t.Nullify):
        return codes.LAYER_NULLIFY
    if isinstance(change, (t.AlsoIs, t.AlsoNamed)):
        return codes.LAYER_TRAITS
    if isinstance(change, t.Gain):
        return codes.LAYER_GAIN if isinstance(change.rule, t.Static) else codes.LAYER_LAST
    if isinstance(change, t.Inherit):
        return codes.LAYER_GAIN
    if isinstance(change, t.Grant):
        return codes.LAYER_LAST if late else codes.LAYER_KEYWORD
    if isinstance(change, t.Mark):
        return codes.LAYER_TRAITS if change.mark == "counts_as_buddy" else codes.LAYER_LAST
    assert_never(change)


def _depends(layer: i64, reads: list[str]) -> bool:
    if layer == codes.LAYER_NULLIFY or layer == codes.LAYER_SET or layer == codes.LAYER_SET_LEVEL:
        return True
    if layer == codes.LAYER_TRAITS:
        return "trait" in reads
    if layer == codes.LAYER_LEVEL:
        return "level" in reads
    if layer == codes.LAYER_ADD or layer == codes.LAYER_CAP:
        return any(stat in reads for stat in _STATS)
    return "keyword" in reads and (layer == codes.LAYER_KEYWORD or layer == codes.LAYER_LAST)


def continuous_parts(holds: t.Modifier, condition: t.Condition | None) -> list[Continuous]:
    modifier, lowered = t.closed(holds), None if condition is None else test(condition)
    if isinstance(modifier, t.Affect):
        return [Continuous(modifier, change, condition, lowered) for change in modifier.changes]
    # The others are looked up among the game's `fighter_rules`.
    rule = Continuous(modifier, None, condition, lowered)
    if isinstance(modifier, t.Forbid):
        rule.whose, rule.action, rule.wanted = sides(modifier.who), ACTIONS[modifier.action], _matcher(modifier.cards)
        rule.causes = 0 if modifier.by == "anything" else HARM_CAUSES[modifier.by]
        rule.areas = place_bits(modifier.areas)
        rule.origins = [selector(t.Zone(zone, "each")) for zone in modifier.origin]
    elif isinstance(modifier, t.Discount):
        rule.whose, rule.action, rule.wanted = sides(modifier.who), DISCOUNT, matcher(modifier.cards)
        rule.amount = number(t.Scaled(modifier.per, modifier.amount))
    elif isinstance(modifier, t.MayCast):
        rule.others = selector(modifier.cards)
    elif isinstance(modifier, t.LevelLimit):
        rule.whose = sides(modifier.who)
    elif isinstance(modifier, t.Room):
        rule.areas, rule.wanted = place_bits(modifier.places), _matcher(modifier.cards)
    elif not isinstance(modifier, (t.OnceMore, t.AsIfThere)):
        assert_never(modifier)
    return [rule]


def static_parts(static: t.Static) -> list[Continuous]:
    parts = continuous_parts(static.modifier, static.condition)
    for part in parts:
        part.zones, part.unnullifiable = place_bits(static.zones), static.unnullifiable
    return parts
