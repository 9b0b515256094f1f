"""Events as the engine matches them."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.names import name_key
from fcbtool.engine.codes import EVENTS, place_bits
from fcbtool.engine.query.lowering import is_personal, selector, sides, test

_ANYWHERE: Final = -1


class Watch:
    """One event that a card waits for. With `counting`, it only counts it."""

    def __init__(self, event: t.Event, counting: t.TimesThisTurn | None = None) -> None:
        self.event = event
        self.counting = counting
        self.kind: i64 = EVENTS[event.kind]
        self.who: i64 = sides(event.who)
        self.by: i64 = sides(event.by)
        self.origin: i64 = place_bits(event.origin) or _ANYWHERE
        self.to: i64 = place_bits(event.to) or _ANYWHERE
        self.own = event.card == t.THIS
        self.cards = None if event.card is None else selector(event.card)
        self.others = None if event.other is None else selector(event.other)
        self.during = None if event.during is None else test(event.during)
        self.title = None if event.title is None else name_key(event.title)
        self.personal = is_personal(event)
        # "A spell that you cast" is the event's own card, wherever that is.
        self.self_referring = any(
            isinstance(node, t.Ref) and node.which in ("event", "other") for node in walk((event.card, event.other))
        )
