"""What the engine works out once about a card, whatever deck and matchup it is in."""

import sys
from typing import Final, assert_never

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import with_kin
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.names import attribute_key, name_key, person_key, world_key
from fcbtool.cards.traits import deck_rule, keywords, suits_any_flag, trait, usable
from fcbtool.engine import codes
from fcbtool.engine.codes import AREA_BITS, FIELD_BITS, HAND, KEYWORDS, ON_PUT, OWN_PHASES, place_bits
from fcbtool.engine.prepare.modifiers import Continuous, continuous_parts, static_parts
from fcbtool.engine.prepare.program import DO, first_free_slot
from fcbtool.engine.prepare.watches import Watch
from fcbtool.engine.prepare.ways_to_use import Use, act_use, play_uses, trigger_use
from fcbtool.engine.query.lowering import DISTINCTIONS

CARDS_KEPT: Final = 3000
_OF_LEVEL: Final = (codes.LAYER_SET_LEVEL, codes.LAYER_LEVEL)
# The rules that `ways_to_use` and `cards.traits` read.
OfPlaying = (
    t.Cost | t.FreeIf | t.Requirement | t.OnlyBy | t.CannotBeNullified | t.CannotBeAnswered | t.CastTogether | t.OnCast
)
OfDecks = t.Keyword | t.Usable | t.UsableWith | t.Setup | t.Copies | t.DeckRule | t.FlagIs | t.Alias


class Bundle:
    """One printed ability, as another card can come to have it."""

    def __init__(self, ability: t.Ability) -> None:
        self.titles = titles_of(ability)
        self.keywords: i64 = 0
        self.uses: list[Use] = []
        self.statics: list[Continuous] = []
        self.shared: list[Continuous] = []  # what a [D] line gives


def _lifelink(amount: int) -> t.Triggered:
    effect = t.Win("opponent") if amount >= t.INFINITE else t.Damage("you", t.Fixed(amount))
    return t.Triggered((t.Event("put", t.THIS, origin=("field",)),), effect, keyword="lifelink")


class CardText:
    """Get it from `text_of`. Without `playable`, it is of a card that no flag of its deck can use."""

    def __init__(self, card: Card, playable: bool) -> None:
        rules = card.rules
        self.card: Final = card
        self.name_key = sys.intern(name_key(card.name))
        self.person_key = sys.intern(person_key(card.name))
        self.distinctions = [[sys.intern(key) for key in _keys(card, what)] for what in DISTINCTIONS]
        self.answers = b""  # to the filters of `query.traits`
        self.keywords: i64 = 0
        for keyword in keywords(card):
            self.keywords |= KEYWORDS[keyword]
        self.is_flag = card.type == "Flag"
        self.is_back = deck_rule(card, "back_of") is not None
        self.fights = t.FlagIs("fighting") in rules
        self.opens_cards = any(isinstance(rule, t.Usable) for rule in rules)
        self.suits_any_flag = suits_any_flag(card)
        self.only_by = [rule for rule in rules if isinstance(rule, t.OnlyBy)]
        self.areas: i64 = AREA_BITS
        self.plays = play_uses(card, paid=True) if playable else []
        self.free_plays = play_uses(card, paid=False) if playable else []
        self.bundles: list[Bundle] = []
        self.inherits = False
        self.oppresses = False
        self.changes_room = self.keywords & codes.CHAOS_TERRITORY != 0  # for cards on a field, or for their levels
        self.blanks: list[t.Blank] = []
        self.acts: list[Use] = []
        self.triggers: list[Use] = []
        self.statics: list[Continuous] = []
        self.counted: list[Watch] = []
        self.gives_counting = False  # another card may come to have an ability that counts
        self.heard: i64 = 0  # a bit for each kind of event in its text
        self._blank_plays: list[Use] | None = None
        self._unplayable: CardText | None = None
        self._usable: dict[object, bool] = {}
        inner = _Inner()
        for ability in card.abilities if playable else ():
            self.bundles.append(Bundle(ability))
            for rule in ability.rules:
                self._learn(rule, ability, self.bundles[-1], inner)
        self.inner_uses = list(inner.uses.values())  # of a Later, or that another card gains
        uses = self.triggers + self.acts + self.plays
        inner.link(uses + self.free_plays + self.inner_uses, self.statics)
        self.waiting = [use for use in uses if use.events and not use.by_effect_only]
        declared = [use for use in self.plays + self.acts if use.when and not use.by_effect_only]
        self.hand_uses = [use for use in declared if use.zones & 1 << HAND]
        self.field_uses = [use for use in declared if use.zones & FIELD_BITS]
        self.remote_acts = [use for use in self.acts if use.when and use.zones & ~(FIELD_BITS | 1 << HAND)]
        self.own_levels = [part for part in self.statics if part.on_itself and part.layer in _OF_LEVEL]
        self.static_places: i64 = 0
        for part in self.statics:
            self.static_places |= part.zones
        self.hand_when, self.field_when = _times(self.hand_uses), _times(self.field_uses)
        self.hand_situations, self.field_situations = _quick(self.hand_uses), _quick(self.field_uses)
        self.quick_places: i64 = (1 << HAND if self.hand_situations else 0) | (
            FIELD_BITS if self.field_situations else 0
        )
        for use in self.remote_acts:
            self.quick_places |= use.zones
        self.own_events: i64 = 0  # what it waits to happen to itself
        self.put_origins: i64 = 0
        self.overhearing = self.counted + [watch for use in self.inner_uses for watch in use.watches]
        for watch in [watch for use in self.waiting for watch in use.watches]:
            if watch.own:
                self.own_events |= 1 << watch.kind
                self.put_origins |= watch.origin if watch.kind == ON_PUT else 0
            else:
                self.overhearing.append(watch)

    def unplayable(self) -> "CardText":
        if self._unplayable is None:
            self._unplayable = CardText(self.card, False)
        return self._unplayable

    def unusable_plays(self) -> list[Use]:
        """An effect can call or equip a card that the flag cannot use. It has no text, and is dropped at once."""
        if self._blank_plays is None:
            enters = self.card.is_monster or self.card.type == "Item"
            self._blank_plays = play_uses(Card(self.card.name, self.card.type), paid=False) if enters else []
        return self._blank_plays

    def is_usable(self, flag: "CardText", buddies: list["CardText"]) -> bool:
        openers = [buddy for buddy in buddies if buddy.opens_cards]
        key: object = (flag, *openers) if openers else flag
        found = self._usable.get(key)
        if found is None:
            found = self._usable[key] = usable(flag.card, self.card, [buddy.card for buddy in openers])
        return found

    def _learn(self, printed: t.Rule, ability: t.Ability, bundle: Bundle, inner: "_Inner") -> None:
        rule = t.closed(printed)
        if isinstance(rule, t.Keyword):
            for name in with_kin(rule.name):
                bundle.keywords |= KEYWORDS[name]
        if isinstance(rule, t.Keyword) and rule.name == "lifelink":
            rule = _lifelink(rule.amount)
        if isinstance(rule, t.Act):
            self.acts.append(_of_ability(act_use(rule), ability))
            bundle.uses.append(self.acts[-1])
        elif isinstance(rule, t.Triggered):
            self.triggers.append(_of_ability(trigger_use(rule), ability))
            bundle.uses.append(self.triggers[-1])
        elif isinstance(rule, t.Static):
            parts = static_parts(rule)
            self.statics += parts
            bundle.statics += parts
            bundle.shared += [part for part in parts if isinstance(part.change, t.Gain) and _is_shared(part)]
        elif isinstance(rule, t.CallableTo):
            self.areas &= place_bits(rule.areas)
        elif not isinstance(rule, OfPlaying | OfDecks):
            assert_never(rule)
        for node in walk(rule):
            self._note(node, ability, inner)

    def _note(self, node: t.Node, ability: t.Ability, inner: "_Inner") -> None:
        if isinstance(node, t.Event):
            self.heard |= 1 << codes.EVENTS[node.kind]
        elif isinstance(node, t.TimesThisTurn):
            self.counted += [] if any(known.counting is node for known in self.counted) else [Watch(node.event, node)]
        elif isinstance(node, t.MoveTo) and node.oppress:
            self.changes_room = self.oppresses = True
        elif isinstance(node, t.Inherit):
            self.inherits = True
        elif isinstance(node, t.Blank):
            self.blanks.append(node)
        elif (
            isinstance(node, (t.Room, t.LevelLimit))
            or (isinstance(node, t.Grant) and node.keyword == "chaos territory")
            or (isinstance(node, t.Alter) and node.stat == "level")
        ):
            self.changes_room = True
        elif isinstance(node, t.Apply):
            inner.parts[id(node)] = continuous_parts(node.modifier, node.condition)
        elif isinstance(node, t.Later):
            delayed = t.Triggered((node.event, *node.also), node.effect)
            inner.uses[id(node)] = _of_ability(trigger_use(delayed, first_free_slot(self.card.rules)), ability)
        elif isinstance(node, t.Gain):
            gained = node.rule
            self.gives_counting = self.gives_counting or any(isinstance(n, t.TimesThisTurn) for n in walk(gained))
            if isinstance(gained, t.Static):
                inner.parts[id(node)] = static_parts(gained)
            elif isinstance(gained, t.Act):
                inner.uses[id(node)] = _of_ability(act_use(gained), ability)
            elif isinstance(gained, t.Triggered):
                inner.uses[id(node)] = _of_ability(trigger_use(gained), ability)


class _Inner:
    """What an Apply, a Later or a Gain sets up during play, by the node's id."""

    def __init__(self) -> None:
        self.uses: dict[int, Use] = {}
        self.parts: dict[int, list[Continuous]] = {}

    def link(self, uses: list[Use], statics: list[Continuous]) -> None:
        for op in [op for use in uses for op in use.ops if op.code == DO]:
            op.parts, op.later = self.parts.get(id(op.effect), op.parts), self.uses.get(id(op.effect))
        for part in statics + [part for parts in self.parts.values() for part in parts]:
            node = id(part.change)
            part.gained_parts, part.gained_use = self.parts.get(node, part.gained_parts), self.uses.get(node)


_TEXTS: Final[dict[int, CardText]] = {}


def text_of(card: Card) -> CardText:
    """It goes by identity, since hashing a card walks its whole tree."""
    text = _TEXTS.get(id(card))
    if text is None:
        if len(_TEXTS) >= CARDS_KEPT:
            _TEXTS.clear()
        text = _TEXTS[id(card)] = CardText(card, True)
    return text


def _times(uses: list[Use]) -> i64:
    found = 0
    for use in uses:
        found |= use.when
    return found


def _quick(uses: list[Use]) -> i64:
    """When one of them may be used outside its own phase."""
    found = 0
    for use in uses:
        found |= use.situations if use.when & ~OWN_PHASES else 0
    return found


def _keys(card: Card, what: t.Distinction) -> list[str]:
    if what == "name":
        return [name_key(card.name)]
    if what == "attribute":
        return [attribute_key(attribute) for attribute in card.attributes]
    if what == "world":
        return [world_key(world) for world in card.worlds]
    if what == "type":
        return card.type.split()
    if what == "level":
        return [] if card.level is None else [str(card.level)]
    assert_never(what)


def _of_ability(use: Use, ability: t.Ability) -> Use:
    use.ability = ability
    rule = use.rule
    keyword = rule.keyword if isinstance(rule, (t.Act, t.Triggered)) else None
    use.titles = [name_key(name) for name in ([] if keyword is None else with_kin(keyword))]
    use.titles += [] if ability.title is None else [name_key(ability.title)]
    return use


def titles_of(ability: t.Ability) -> list[str]:
    names: list[str] = [name for rule in ability.rules if isinstance(rule, t.Keyword) for name in with_kin(rule.name)]
    return [name_key(name) for name in names + ([] if ability.title is None else [ability.title])]


def _is_shared(part: Continuous) -> bool:
    return trait("keyword", "d-share") in walk(part.cards)
