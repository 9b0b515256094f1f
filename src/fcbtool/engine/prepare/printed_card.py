"""What the engine works out once about a printed card."""

from typing import Final, assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import with_kin
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card, CardType, Deck
from fcbtool.cards.names import name_key, person_key
from fcbtool.cards.traits import keywords, printed_match, suits_any_flag, trait, usable
from fcbtool.engine import codes
from fcbtool.engine.codes import AREA_BITS, FIELD_BITS, HAND, KEYWORDS, OWN_PHASES, place_bits
from fcbtool.engine.prepare.modifiers import Continuous, continuous_parts, static_parts
from fcbtool.engine.prepare.program import first_free_slot
from fcbtool.engine.prepare.ways_to_use import Use, act_use, play_uses, trigger_use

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
        self.keywords = 0
        self.uses: list[Use] = []
        self.statics: list[Continuous] = []
        self.shared: list[t.Gain] = []  # what a [D] line gives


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
        self.person_key = person_key(card.name)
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
        self.usable = card.type == "Flag" or any(usable(flag, card, deck.buddies) for flag in flags)
        self.areas = AREA_BITS
        self.plays = play_uses(card, paid=True) if self.usable else []
        self.free_plays = play_uses(card, paid=False) if self.usable else []
        self.blank_plays: list[Use] | None = None
        self.fights = t.FlagIs("fighting") in card.rules
        self.is_lost = card in deck.lost_deck or (
            self.is_buddy and self.usable and not usable(deck.flag, card, deck.buddies)
        )
        self.is_blank = False
        self.bundles: list[Bundle] = []
        self.inherits = False
        self.changes_room = self.keywords & codes.CHAOS_TERRITORY != 0  # for cards on a field, or for their levels
        self.blanks: list[t.Blank] = []
        self.acts: list[Use] = []
        self.triggers: list[Use] = []
        self.statics: list[Continuous] = []
        # For nodes that take effect during play, by the node's id: a Later or a gained rule, and an Apply.
        self.inner_uses: dict[int, Use] = {}
        self.inner_parts: dict[int, list[Continuous]] = {}
        self.events: list[t.Event] = []  # every event in its text
        self.counted: list[t.TimesThisTurn] = []
        self.gives_counting = False  # another card may come to have an ability that counts
        self._traits: dict[str, dict[str, bool]] = {}
        for ability in card.abilities if self.usable else ():
            self.bundles.append(Bundle(ability))
            for rule in ability.rules:
                self._learn(rule, ability, self.bundles[-1])
        declared = [use for use in self.plays + self.acts if use.when and not use.by_effect_only]
        self.hand_uses = [use for use in declared if use.zones & 1 << HAND]
        self.field_uses = [use for use in declared if use.zones & FIELD_BITS]
        self.hand_when = 0
        self.quick_situations = 0  # when it may be used from hand outside its own phase
        for use in self.hand_uses:
            self.hand_when |= use.when
            self.quick_situations |= use.situations if use.when & ~OWN_PHASES else 0
        self.own_levels = [part for part in self.statics if part.on_itself and part.layer in _OF_LEVEL]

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

    def unusable_plays(self) -> list[Use]:
        """An effect can call or equip a card that the flag cannot use. It has no text, and is dropped at once."""
        if self.blank_plays is None:
            enters = self.is_monster or self.card.type == "Item"
            self.blank_plays = play_uses(Card(self.name, self.card.type), paid=False) if enters else []
        return self.blank_plays

    def _learn(self, printed: t.Rule, ability: t.Ability, bundle: Bundle) -> None:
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
            bundle.shared += _shared_by(rule)
        elif isinstance(rule, t.CallableTo):
            self.areas &= place_bits(rule.areas)
        elif not isinstance(rule, OfPlaying | OfDecks):
            assert_never(rule)
        for node in walk(rule):
            if isinstance(node, t.Event):
                self.events.append(node)
            elif isinstance(node, t.TimesThisTurn):
                self.counted += [] if any(known is node for known in self.counted) else [node]
            elif isinstance(node, t.MoveTo) and node.oppress:
                self.changes_room = True
            elif isinstance(node, t.Inherit):
                self.inherits = True
            elif isinstance(node, t.Blank):
                self.blanks.append(node)
            elif (
                isinstance(node, (t.Room, t.LevelLimit))
                or node == t.Grant("chaos territory")
                or (isinstance(node, t.Alter) and node.stat == "level")
            ):
                self.changes_room = True
            elif isinstance(node, t.Apply):
                self.inner_parts[id(node)] = continuous_parts(node.modifier, node.condition)
            elif isinstance(node, t.Later):
                delayed = t.Triggered((node.event, *node.also), node.effect)
                self.inner_uses[id(node)] = _of_ability(trigger_use(delayed, first_free_slot(self.card.rules)), ability)
            elif isinstance(node, t.Gain):
                gained = node.rule
                self.gives_counting = self.gives_counting or any(isinstance(n, t.TimesThisTurn) for n in walk(gained))
                if isinstance(gained, t.Static):
                    self.inner_parts[id(node)] = static_parts(gained)
                elif isinstance(gained, t.Act):
                    self.inner_uses[id(node)] = _of_ability(act_use(gained), ability)
                elif isinstance(gained, t.Triggered):
                    self.inner_uses[id(node)] = _of_ability(trigger_use(gained), ability)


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


def _shared_by(static: t.Static) -> list[t.Gain]:
    modifier = static.modifier
    if isinstance(modifier, t.Affect) and trait("keyword", "d-share") in walk(modifier.cards):
        return [change for change in modifier.changes if isinstance(change, t.Gain)]
    return []


def blank_card(blank: t.Blank) -> Card:
    kind: CardType = "Spell" if blank.power is None else "Monster"
    name = blank.name or "Face-down monster"
    return Card(name, kind, (), blank.attributes, blank.level, blank.power, blank.atk, blank.defense)


def usable_under(flags: list[Card], deck: Deck, cards: list[PrintedCard]) -> list[bool]:
    """By printed card. A flag is always usable, and so is a blank card that stands for another."""
    buddies = deck.buddies
    return [
        one.card.type == "Flag"
        or one.is_blank
        or (one.usable and (suits_any_flag(one.card) or any(usable(flag, one.card, buddies) for flag in flags)))
        for one in cards
    ]
