"""What the engine works out once about a printed card."""

from typing import assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.names import name_key
from fcbtool.cards.traits import keywords, printed_match, usable
from fcbtool.engine import codes
from fcbtool.engine.codes import AREA_BITS, FIELD_BITS, HAND, KEYWORDS, OWN_PHASES, place_bits
from fcbtool.engine.prepare.program import first_free_slot
from fcbtool.engine.prepare.ways_to_use import Use, act_use, play_uses, trigger_use

# The rules that `ways_to_use` and `cards.traits` read.
OfPlaying = t.Cost | t.FreeIf | t.Requirement | t.OnlyBy | t.CannotBeNullified | t.CastTogether | t.OnCast
OfDecks = t.Keyword | t.Usable | t.UsableWith | t.Setup | t.Copies


class Continuous:
    """One change of a static ability or lasting effect or, with no `change`, a modifier of what fighters may do."""

    def __init__(self, modifier: t.Modifier, change: t.Change | None, condition: t.Condition | None) -> None:
        self.modifier = modifier
        self.change = None if change is None else t.closed(change)
        self.condition = condition
        self.cards: t.Cards = modifier.cards if isinstance(modifier, t.Affect) else t.THIS
        self.on_itself = self.cards == t.THIS
        self.zones = FIELD_BITS
        self.unnullifiable = False
        self.layer = _layer(change, (self.cards, condition))
        self.bit = 0
        if isinstance(change, (t.Grant, t.Nullify)) and change.keyword is not None:
            self.bit = KEYWORDS[change.keyword]
        elif isinstance(change, t.Mark):
            self.bit = codes.MARKS[change.mark]
        elif isinstance(change, t.Protect):
            self.bit = codes.HARM_CAUSES[change.by] << codes.HARMS[change.against]


def _layer(change: t.Change | None, reads: object) -> int:
    if isinstance(change, t.Alter):
        if change.stat == "level":
            return codes.LAYER_LEVEL
        return {"set": codes.LAYER_SET, "add": codes.LAYER_ADD, "cap": codes.LAYER_CAP}[change.how]
    if isinstance(change, t.Protect) and change.against in ("nullify", "weaken"):
        return codes.LAYER_IMMUNITY
    if isinstance(change, t.Nullify):
        return codes.LAYER_NULLIFY
    if isinstance(change, (t.Gain, t.AlsoIs)):
        return codes.LAYER_GAIN
    stats = [node.stat for node in walk(reads) if isinstance(node, (t.StatIs, t.StatOf))]
    if isinstance(change, t.Grant) and not set(stats) & {"power", "atk", "defense"}:
        return codes.LAYER_KEYWORD
    return codes.LAYER_LAST


def continuous_parts(holds: t.Modifier, condition: t.Condition | None) -> list[Continuous]:
    modifier = t.closed(holds)
    if isinstance(modifier, t.Affect):
        return [Continuous(modifier, change, condition) for change in modifier.changes]
    if isinstance(modifier, (t.Forbid, t.Discount, t.MayCast)):  # looked up among the game's `fighter_rules`
        return [Continuous(modifier, None, condition)]
    assert_never(modifier)


def _static_parts(static: t.Static) -> list[Continuous]:
    parts = continuous_parts(static.modifier, static.condition)
    for part in parts:
        part.zones, part.unnullifiable = place_bits(static.zones), static.unnullifiable
    return parts


def _lifelink(amount: int) -> t.Triggered:
    effect = t.Win("opponent") if amount >= t.INFINITE else t.Damage("you", t.Fixed(amount))
    return t.Triggered((t.Event("put", t.THIS, origin=("field",)),), effect, keyword="lifelink")


class PrintedCard:
    """Shared by one fighter's copies of a card. `index` is its place in the matchup's list of printed_cards."""

    def __init__(self, card: Card, deck: Deck, index: int) -> None:
        self.card = card
        self.index = index
        self.name = card.name
        self.name_key = name_key(card.name)
        self.is_monster = card.is_monster
        self.is_impact_monster = card.type == "Impact Monster"
        self.has_level = card.level is not None
        self.has_defense = card.defense is not None or card.is_monster
        self.level = card.level or 0
        self.power = card.power or 0
        self.atk = card.atk or 0
        self.defense = card.defense or 0
        self.keywords = 0
        for keyword in keywords(card):
            self.keywords |= KEYWORDS[keyword]
        self.is_buddy = any(name_key(buddy.name) == self.name_key for buddy in deck.buddies)
        # Whether it is usable now is the fighter's to say. What none of the deck's flags can use is not prepared.
        flags = [deck.flag, *deck.extra_flags, *[other for other in deck.cards if other.type == "Flag"]]
        self.usable = card.type == "Flag" or any(usable(flag, card) for flag in flags)
        self.areas = AREA_BITS
        self.plays = play_uses(card, paid=True) if self.usable else []
        self.free_plays = play_uses(card, paid=False) if self.usable else []
        self.acts: list[Use] = []
        self.triggers: list[Use] = []
        self.statics: list[Continuous] = []
        # For nodes that take effect during play, by the node's id: a Later or a gained rule, and an Apply.
        self.inner_uses: dict[int, Use] = {}
        self.inner_parts: dict[int, list[Continuous]] = {}
        self.events: list[t.Event] = []  # every event in its text
        self.counted: list[t.Event] = []  # those of which it asks how many there were this turn
        self._traits: dict[str, dict[str, bool]] = {}
        for ability in card.abilities if self.usable else ():
            for rule in ability.rules:
                self._learn(rule, ability)
        declared = [use for use in self.plays + self.acts if use.when and not use.by_effect_only]
        self.hand_uses = [use for use in declared if use.zones & 1 << HAND]
        self.field_uses = [use for use in declared if use.zones & FIELD_BITS]
        self.hand_when = 0
        self.quick_situations = 0  # when it may be used from hand outside its own phase
        for use in self.hand_uses:
            self.hand_when |= use.when
            self.quick_situations |= use.situations if use.when & ~OWN_PHASES else 0
        self.own_levels = [part for part in self.statics if part.on_itself and part.layer == codes.LAYER_LEVEL]

    def has(self, wanted: t.Is) -> bool:
        """Whether the printed card has the trait."""
        if wanted.key == "monster" and wanted.trait == "type":
            return self.is_monster
        known = self._traits.get(wanted.trait)
        if known is None:
            known = self._traits[wanted.trait] = {}
        found = known.get(wanted.key)
        if found is None:
            found = known[wanted.key] = printed_match(wanted, self.card)
        return found

    def _learn(self, printed: t.Rule, ability: t.Ability) -> None:
        rule = t.closed(printed)
        if isinstance(rule, t.Keyword) and rule.name == "lifelink":
            rule = _lifelink(rule.amount)
        if isinstance(rule, t.Act):
            self.acts.append(_of_ability(act_use(rule), ability))
        elif isinstance(rule, t.Triggered):
            self.triggers.append(_of_ability(trigger_use(rule), ability))
        elif isinstance(rule, t.Static):
            self.statics += _static_parts(rule)
        elif isinstance(rule, t.CallableTo):
            self.areas &= place_bits(rule.areas)
        elif not isinstance(rule, OfPlaying | OfDecks):
            assert_never(rule)
        for node in walk(rule):
            if isinstance(node, t.Event):
                self.events.append(node)
            elif isinstance(node, t.TimesThisTurn):
                self.counted += [] if any(event is node.event for event in self.counted) else [node.event]
            elif isinstance(node, t.Apply):
                self.inner_parts[id(node)] = continuous_parts(node.modifier, node.condition)
            elif isinstance(node, t.Later):
                delayed = t.Triggered((node.event,), node.effect)
                self.inner_uses[id(node)] = _of_ability(trigger_use(delayed, first_free_slot(self.card.rules)), ability)
            elif isinstance(node, t.Gain):
                gained = node.rule
                if isinstance(gained, t.Static):
                    self.inner_parts[id(node)] = _static_parts(gained)
                elif isinstance(gained, t.Act):
                    self.inner_uses[id(node)] = _of_ability(act_use(gained), ability)
                elif isinstance(gained, t.Triggered):
                    self.inner_uses[id(node)] = _of_ability(trigger_use(gained), ability)


def _of_ability(use: Use, ability: t.Ability) -> Use:
    use.ability = ability
    return use


def usable_under(flags: list[Card], cards: list[PrintedCard]) -> list[bool]:
    return [one.card.type == "Flag" or any(usable(flag, one.card) for flag in flags) for one in cards]
