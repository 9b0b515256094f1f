"""Which zone a selector's cards are in, and whose they are, as far as the text tells."""

from typing import Final, assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk

ON_FIELD: Final[tuple[t.ZoneName, ...]] = ("field", "left", "center", "right", "item")
Source = t.Ref | t.Zone | t.Top | t.SoulOf | t.Recall


class Story:
    """What "it" and "that monster" mean in some rules: the cards that they name, and the events that they wait for."""

    def __init__(self, rules: object, home: t.ZoneName = "field") -> None:
        nodes = walk(rules)
        self.home: t.ZoneName = home  # where this card is
        self.named = {node.slot: node.cards for node in nodes if isinstance(node, t.Named)}
        events = [node for node in nodes if isinstance(node, t.Event)]
        apart = [id(node.event) for node in nodes if isinstance(node, (t.TimesThisTurn, t.Later))]
        self.events = [event for event in events if id(event) not in apart]

    def at(self, event: t.Event) -> "Story":
        """Inside a `Later` that waits for this event."""
        story = Story(event, self.home)
        story.named = self.named
        return story


def story_of(rule: t.Rule, rules: list[t.Rule]) -> Story:
    """For one of a card's rules. Its cost, its moments and what it does when cast make one story."""
    if isinstance(rule, (t.Act, t.Triggered, t.Static)):
        return Story(rule, rule.zones[0])
    if not isinstance(rule, (t.Cost, t.Requirement, t.OnCast)):
        return UNTOLD
    shared = [other for other in rules if isinstance(other, (t.Cost, t.Requirement, t.OnCast)) and other is not rule]
    return Story([other for other in shared if not (isinstance(other, t.OnCast) and other.mode)] + [rule], "drop")


UNTOLD: Final = Story(())


def stories(rules: list[t.Rule]) -> dict[int, Story]:
    """The story that each part of a card's rules is told in, by the part's id."""
    told: dict[int, Story] = {}
    for rule in rules:
        nodes = walk(rule)
        told.update(dict.fromkeys([id(node) for node in nodes], story_of(rule, rules)))
        for node in nodes:
            if isinstance(node, t.Later):
                told.update(dict.fromkeys([id(part) for part in walk(node.effect)], told[id(node)].at(node.event)))
            elif isinstance(node, t.Gain):
                told.update(stories([node.rule]))
    return told


def cards_of(effect: t.Effect) -> t.Cards | None:
    """The cards that a plain effect acts on."""
    if isinstance(effect, t.Apply):
        modifier = effect.modifier
        return modifier.cards if isinstance(modifier, t.Affect) else None
    if isinstance(effect, t.Redirect):
        return effect.cards
    # Compiled, a test against a union is slow, so the commonest come first.
    if isinstance(effect, (t.Pay, t.Cancel, t.Draw, t.Damage, t.Life, t.Later, t.ReduceDamage, t.Shuffle)):
        return None
    return effect.cards if isinstance(effect, (t.Put, t.Destroy)) or isinstance(effect, t.OnCards) else None  # noqa: SIM101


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


def picks(cards: t.Cards, story: Story = UNTOLD) -> list[t.Pick]:
    """The choices that lead to the cards, the last first."""
    named = [story.named[s.slot] for s in sources(cards) if isinstance(s, t.Recall) and s.slot in story.named]
    return [node for node in walk((cards, named)) if isinstance(node, t.Pick)]


def zones(cards: t.Cards, story: Story = UNTOLD) -> list[t.Zone]:
    """Where the cards may be. With no story this card is on your field; a card that nothing places is left out."""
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
    if which == "this":
        gone = [_after(event, "field") for event in story.events if event.card == t.THIS and story.home == "field"]
        return [t.Zone(gone[0] if gone else story.home, "you")]
    if which == "host":
        return [t.Zone("field", "you")]
    if which == "attackers" or which == "target":
        return [t.Zone("field", "each")]
    if which == "answered":
        return []
    if which == "event" or which == "other":
        told = [zone for event in story.events for zone in _told(event, which == "other", story)]
        return told or [t.Zone("field", "each")]
    assert_never(which)


def _told(event: t.Event, other: bool, story: Story) -> list[t.Zone]:
    """Where an event's `card` is by the time that an ability speaks of it, or its `other`."""
    cards = event.other if other else event.card
    found = [] if cards is None else zones(cards, UNTOLD if cards == t.THIS else story.at(t.Event(event.kind)))
    if other and event.card is not None and event.kind in ("attack", "attacked"):  # the two sides of a battle
        side = whose(event.card)
        return found if side == "each" else [t.Zone("field", "opponent" if side == "you" else "you")]
    if other:
        return [t.Zone("drop", zone.whose) for zone in found] if event.kind == "destroy" else found
    return [t.Zone(_after(event, zone.zone), zone.whose) for zone in found]


def _after(event: t.Event, before: t.ZoneName) -> t.ZoneName:
    return "drop" if event.kind == "destroyed" else event.to[0] if event.kind == "put" and event.to else before


def whose(cards: t.Cards, story: Story = UNTOLD) -> t.Who:
    """It is "each" where they may be either fighter's."""
    owners: list[t.Who] = [zone.whose for zone in zones(cards, story)]
    return owners[0] if len(set(owners)) == 1 else "each"


def is_hidden(source: Source, own: bool) -> bool:
    """Whether a fighter cannot see into this pile. `own` says that the text is on that fighter's card."""
    if isinstance(source, t.Zone):
        zone = source.zone
        if zone == "hand":
            return source.whose != ("you" if own else "opponent")
        if zone in ("field", "left", "center", "right", "item", "drop", "soul", "buddy", "flag", "first_flag"):
            return False
        if zone in ("deck", "gauge", "under_flag"):
            return zone != "under_flag"
        assert_never(zone)
    if isinstance(source, (t.Top, t.Ref, t.SoulOf, t.Recall)):
        return isinstance(source, t.Top)
    assert_never(source)


def reaches_newcomers(effect: t.Apply) -> bool:
    """An effect on a whole zone for the rest of the game also holds for cards that come there later."""
    cards = cards_of(effect)
    if effect.until != "game" or cards is None or picks(cards):
        return False
    return all(isinstance(source, t.Zone) for source in sources(cards))
