"""Two decks and a rule set, prepared once for any number of games."""

from fcbtool.cards import tree as t
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.codec import walk
from fcbtool.cards.rulesets import RuleSet
from fcbtool.cards.traits import setup_of
from fcbtool.engine.codes import BUDDY, DECK, EVENTS, FIELD_BITS, FLAG, HAND, place_bits
from fcbtool.engine.kit import Continuous, Kit
from fcbtool.engine.pieces import Active, Option, Piece, options_for
from fcbtool.engine.uses import Use


class Watch:
    """An event as the engine matches it."""

    def __init__(self, event: t.Event) -> None:
        self.event = event
        self.kind: int = EVENTS[event.kind]
        self.origin = place_bits(event.origin)
        self.to = place_bits(event.to)
        self.own = event.card == t.THIS
        # "A spell that you cast" is the event's own card, wherever that is.
        self.self_referring = any(
            isinstance(node, t.Ref) and node.which in ("event", "other") for node in walk((event.card, event.other))
        )


class Listener:
    """A card that waits for an event: to trigger, to be offered or, with no use, to count it."""

    def __init__(self, piece: Piece, use: Use | None, watch: Watch) -> None:
        self.piece = piece
        self.use = use
        self.watch = watch


class Side:
    """One fighter's cards."""

    def __init__(self, deck: Deck, flag: Piece, buddy: Piece | None, cards: list[Piece]) -> None:
        self.deck = deck
        self.flag = flag
        self.buddy = buddy
        self.cards = cards
        self.setup = setup_of(deck.flag)
        self.buddy_key = "" if buddy is None else buddy.kit.name_key
        self.remote_acts: list[Option] = []  # [Act]s that work elsewhere than in hand or on the field
        self.when = 0  # every time at which any of these cards can be used
        self.field_when = 0


class Table:
    def __init__(self, deck_a: Deck, deck_b: Deck, rules: RuleSet) -> None:
        self.rules = rules
        self.kits: list[Kit] = []
        self.pieces: list[Piece] = []
        self.where: list[int] = []
        self.heard = 0  # a bit for each kind of event that any card waits for
        self.listeners: list[list[Listener]] = [[] for _ in EVENTS]
        self.watches: dict[int, Watch] = {}
        self.inner_uses: dict[int, Use] = {}
        self.inner_parts: dict[int, list[Continuous]] = {}
        self.remote_statics: list[Active] = []
        self.has_statics = False
        self.sides = [self._side(deck_a, 0), self._side(deck_b, 1)]
        self.never_moved = [0 for _ in self.pieces]
        for kit in self.kits:
            self._learn(kit)
        for piece in self.pieces:
            self._seat(piece)

    def _side(self, deck: Deck, owner: int) -> Side:
        kits: dict[str, list[Kit]] = {}
        flag = self._piece(deck.flag, deck, owner, FLAG, kits)
        buddy = None if deck.buddy is None else self._piece(deck.buddy, deck, owner, BUDDY, kits)
        return Side(deck, flag, buddy, [self._piece(card, deck, owner, DECK, kits) for card in deck.cards])

    def _piece(self, card: Card, deck: Deck, owner: int, place: int, kits: dict[str, list[Kit]]) -> Piece:
        namesakes = kits.setdefault(card.name, [])
        same = [kit for kit in namesakes if kit.card is card or kit.card == card]
        if not same:
            same = [Kit(card, deck.flag, len(self.kits))]
            namesakes += same
            self.kits += same
        piece = Piece(len(self.pieces), owner, same[0])
        self.pieces.append(piece)
        self.where.append(place)
        return piece

    def _learn(self, kit: Kit) -> None:
        self.inner_uses.update(kit.inner_uses)
        self.inner_parts.update(kit.inner_parts)
        self.has_statics = self.has_statics or bool(kit.statics)
        for event in kit.events:
            watch = self.watches[id(event)] = Watch(event)
            self.heard |= 1 << watch.kind

    def _seat(self, piece: Piece) -> None:
        kit, side = piece.kit, self.sides[piece.owner]
        for use in kit.triggers + kit.acts + kit.plays:
            side.when |= use.when
            side.field_when |= use.when if use.zones & FIELD_BITS else 0
            for event in () if use.by_effect_only else use.events:
                self._listen(piece, use, event)
            if use.kind == "act" and use.when and use.zones & ~(FIELD_BITS | 1 << HAND):
                side.remote_acts += options_for(piece, use)
        for use in kit.inner_uses.values():
            for either in self.sides:
                either.when |= use.when
                either.field_when |= use.when
        self.remote_statics += [active for active in piece.statics if active.part.zones & ~FIELD_BITS]
        for event in kit.counted:
            self._listen(piece, None, event)

    def _listen(self, piece: Piece, use: Use | None, event: t.Event) -> None:
        watch = self.watches[id(event)]
        self.listeners[watch.kind].append(Listener(piece, use, watch))
