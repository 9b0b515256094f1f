"""A card in one fighter's deck."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, CardType
from fcbtool.engine.codes import FIELD_BITS
from fcbtool.engine.prepare.card_text import CardText
from fcbtool.engine.resolve.query import is_printed


@mypyc_attr(acyclic=True)
class PrintedCard:
    """Shared by one fighter's copies of a card. `index` is its place in the matchup's list of printed_cards.

    `whole` is the card's text. Whether it is usable now is the fighter's to say, but it has no abilities unless it is
    `usable` under some flag of the deck.
    """

    def __init__(self, whole: CardText, index: i64, usable: bool) -> None:
        text, card = whole if usable else whole.unplayable(), whole.card
        self.whole = whole
        self.text: Final = text
        self.card: Final = card
        self.index = index
        self.usable = usable
        self.starts_usable = False
        self.is_buddy = False
        self.is_lost = False
        self.is_blank = False
        self.twin_bit: i64 = 0  # a bit that no other card of its deck has, while there are enough
        self.name = card.name
        self.is_monster = card.is_monster
        self.is_impact_monster = card.type == "Impact Monster"
        self.has_level = card.level is not None
        self.has_defense = card.defense is not None or card.is_monster
        self.level = card.level or 0
        self.power = card.power or 0
        self.atk = card.atk or 0
        self.defense = card.defense or 0
        # What play asks most of the text, one step nearer.
        self.name_key = text.name_key
        self.person_key = text.person_key
        self.keywords = text.keywords
        self.areas = text.areas
        self.fights = text.fights
        self.plays = text.plays
        self.free_plays = text.free_plays
        self.acts = text.acts
        self.triggers = text.triggers
        self.statics = text.statics
        self.own_levels = text.own_levels
        self.hand_uses: Final = text.hand_uses
        self.field_uses: Final = text.field_uses
        self.hand_when: i64 = text.hand_when
        self.field_when: i64 = text.field_when
        self.quick_situations: i64 = text.hand_situations  # when it may be used from hand outside its own phase
        self.field_situations: i64 = text.field_situations
        self.quick_places: i64 = text.quick_places
        self.static_places: i64 = text.static_places
        self.remote_places: i64 = text.static_places & ~FIELD_BITS
        self.own_events = text.own_events

    def has(self, wanted: t.Is) -> bool:
        """Whether the printed card has the trait."""
        return is_printed(wanted, self.text)


def blank_card(blank: t.Blank) -> Card:
    kind: CardType = "Spell" if blank.power is None else "Monster"
    name = blank.name or "Face-down monster"
    return Card(name, kind, (), blank.attributes, blank.level, blank.power, blank.atk, blank.defense)
