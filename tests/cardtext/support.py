from fcbtool.cards.card import Card
from fcbtool.cardtext.reading import read_card


def read(text, type="Monster", name="Moss Wyrm", attributes=("Wyrm",), source=""):
    return read_card(Card(name, type, attributes=attributes, text=text, source=source))


def rules(text, type="Monster", **more):
    card = read(text, type, **more)
    assert not card.unread, [(ability.text, ability.problem) for ability in card.unread]
    return card.rules


def effect(text):
    """What a spell with this text does."""
    (rule,) = rules(text, "Spell")
    return rule.effect
