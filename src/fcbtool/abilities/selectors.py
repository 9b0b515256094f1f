"""Which zone a selector's cards are in, and whose they are, as far as the text tells."""

from typing import Final, assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk

ON_FIELD: Final[tuple[t.ZoneName, ...]] = ("field", "left", "center", "right", "item")
Source = t.Ref | t.Zone | t.Top | t.SoulOf | t.Recall


class Story:
    """What "it" and "that monster" mean in some rules: the cards that they name, and the events that they wait for."""

    def __init__(self, rules: object) -> None:
        nodes = walk(rules)
        self.named = {node.slot: node.cards for node in nodes if isinstance(node, t.Named)}
        self.events = [node for node in nodes if isinstance(node, t.Event)]


UNTOLD: Final = Story(())


def cards_of(effect: t.Effect) -> t.Cards | None:
    """The cards that a plain effect acts on."""
    if isinstance(effect, t.Apply):
        modifier = effect.modifier
        return modifier.cards if isinstance(modifier, t.Affect) else None
    if isinstance(effect, t.Redirect):
        return effect.cards
    return effect.cards if isinstance(effect, t.OnCards) else None


def host_of(effect: t.Effect) -> t.Cards | None:
    if isinstance(effect, t.Put):
        return effect.host
    return effect.on_top_of if isinstance(effect, t.Play) else None


def sources(selector: t.Cards, story: Story = UNTOLD) -> list[Source]:
    """What the cards are drawn from, before any filter or choice. A `Recall` stays if the story lacks its cards."""
    cards = t.closed(selector)
    if isinstance(cards, (t.Only, t.Named)):
        return sources(cards.cards, story)
    if isinstance(cards, t.Pick):
        return sources(cards.among, story)
    if isinstance(cards, t.Joined):
        return [source for part in cards.parts for source in sources(part, story)]
    if isinstance(cards, t.Recall):
        return sources(story.named[cards.slot], story) if cards.slot in story.named else [cards]
    if isinstance(cards, (t.Ref, t.Zone, t.Top, t.SoulOf)):
        return [cards]
    assert_never(cards)


def zones(cards: t.Cards, story: Story = UNTOLD) -> list[t.Zone]:
    """Where the cards may be. This card is taken to be on your field; a card that nothing places is left out."""
    return [zone for source in sources(cards, story) for zone in _zones(source, story)]


def _zones(source: Source, story: Story) -> list[t.Zone]:
    if isinstance(source, t.Zone):
        return [source]
    if isinstance(source, t.Top):
        return [t.Zone("deck", source.whose)]
    if isinstance(source, t.SoulOf):
        return [t.Zone("soul", whose(source.cards, story))]
    if isinstance(source, t.Recall):
        return []
    which = source.which
    if which == "this" or which == "host":
        return [t.Zone("field", "you")]
    if which == "attackers" or which == "target":
        return [t.Zone("field", "each")]
    if which == "answered":
        return []
    if which == "event" or which == "other":
        told = [event.card if which == "event" else event.other for event in story.events]
        return [zone for cards in told if cards is not None for zone in zones(cards)] or [t.Zone("field", "each")]
    assert_never(which)


def whose(cards: t.Cards, story: Story = UNTOLD) -> t.Who:
    """It is "each" where they may be either fighter's."""
    owners: list[t.Who] = [zone.whose for zone in zones(cards, story)]
    return owners[0] if len(set(owners)) == 1 else "each"
