"""Two decks and a rule set, prepared once for any number of games."""

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Deck
from fcbtool.cards.flags import names_card
from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import RuleSet
from fcbtool.cards.traits import setup_of
from fcbtool.engine.codes import (
    BLANKS,
    BUDDY,
    DECK,
    EVENTS,
    FIELD_BITS,
    FLAG,
    HAND,
    LOST_DECK,
    PILES,
    UNUSED,
    place_bits,
)
from fcbtool.engine.model.pieces import Active, Option, Piece, has, options_for
from fcbtool.engine.prepare.modifiers import Continuous
from fcbtool.engine.prepare.printed_card import PrintedCard, blank_card, usable_under
from fcbtool.engine.prepare.ways_to_use import Use


class Watch:
    """An event as the engine matches it."""

    def __init__(self, event: t.Event) -> None:
        self.event = event
        self.kind: int = EVENTS[event.kind]
        self.origin = place_bits(event.origin)
        self.to = place_bits(event.to)
        self.own = event.card == t.THIS
        self.title = None if event.title is None else name_key(event.title)
        self.personal = any(isinstance(node, t.Ref) and node.which in ("this", "host") for node in walk(event))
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
        self.counting: t.TimesThisTurn | None = None


class Side:
    """One fighter's cards, and how they start."""

    def __init__(self, deck: Deck, piles: list[list[Piece]]) -> None:
        self.deck = deck
        self.piles = piles
        self.flag = piles[FLAG][0]
        self.cards = piles[DECK]
        self.setup = setup_of(deck.flag)
        beside = [flag for flag in piles[FLAG][1:] if names_card(deck.flag, "starts_with", flag.printed.card)]
        self.open_flags = [self.flag, *beside]
        self.covered = [flag for flag in piles[FLAG] if not has(self.open_flags, flag)]
        self.face_down = self.covered + [buddy for buddy in piles[BUDDY] if buddy.printed.is_lost]
        self.usable: list[bool] = []
        self.remote_acts: list[Option] = []  # [Act]s that work elsewhere than in hand or on the field
        self.when = 0  # every time at which any of these cards can be used
        self.field_when = 0

    def deal(self) -> list[list[Piece]]:
        return [pile.copy() for pile in self.piles]


class Matchup:
    def __init__(self, deck_a: Deck, deck_b: Deck, rules: RuleSet) -> None:
        self.rules = rules
        self.printed_cards: list[PrintedCard] = []
        self.pieces: list[Piece] = []
        self.where: list[int] = []
        self.heard = 0  # a bit for each kind of event that any card waits for
        self.listeners: list[list[Listener]] = [[] for _ in EVENTS]
        self.watches: dict[int, Watch] = {}
        self.inner_uses: dict[int, Use] = {}
        self.inner_parts: dict[int, list[Continuous]] = {}
        self.remote_statics: list[Active] = []
        self.has_statics = False
        self.triggering = 0  # the same for the events of other cards that some trigger waits for
        self.sides = [self._side(deck_a, 0), self._side(deck_b, 1)]
        # Most matchups have one card to a place and levels that never change; the rules then take shorter ways.
        self.has_rooms = any(printed.changes_room or printed.fights for printed in self.printed_cards)
        self.blanks: dict[t.Blank, list[list[Piece]]] = {}  # for each fighter
        for blank in [blank for printed in self.printed_cards for blank in printed.blanks]:
            if blank not in self.blanks:
                self.blanks[blank] = [self._blanks(blank, owner) for owner in range(2)]
        self._usable: dict[tuple[int, ...], list[bool]] = {}
        for side in self.sides:
            side.usable = self.usable(side, side.open_flags)
        self.never_moved = [0 for _ in self.pieces]
        for printed in self.printed_cards:
            self._learn(printed)
        for piece in self.pieces:
            self._seat(piece)
        for printed in self.printed_cards:
            for counting in printed.counted:
                self._count(printed, counting)

    def usable(self, side: Side, flags: list[Piece]) -> list[bool]:
        """By printed card, whether it is usable under these flags."""
        key = tuple([side.flag.id] + [flag.printed.index for flag in flags])
        if key not in self._usable:
            self._usable[key] = usable_under([flag.printed.card for flag in flags], side.deck, self.printed_cards)
        return self._usable[key]

    def _blanks(self, blank: t.Blank, owner: int) -> list[Piece]:
        printed = PrintedCard(blank_card(blank), self.sides[owner].deck, len(self.printed_cards))
        printed.is_blank = True
        self.printed_cards.append(printed)
        pieces = [Piece(len(self.pieces) + index, owner, printed) for index in range(BLANKS)]
        self.pieces += pieces
        self.where += [UNUSED] * BLANKS
        return pieces

    def _side(self, deck: Deck, owner: int) -> Side:
        by_name: dict[str, list[PrintedCard]] = {}
        piles: list[list[Piece]] = [[] for _ in range(PILES)]
        flags = [deck.flag, *deck.extra_flags]
        lists = [(FLAG, flags), (BUDDY, deck.buddies), (DECK, list(deck.cards)), (LOST_DECK, list(deck.lost_deck))]
        for place, cards in lists:
            for card in cards:
                namesakes = by_name.setdefault(card.name, [])
                same = [printed for printed in namesakes if printed.card is card or printed.card == card]
                if not same:
                    same = [PrintedCard(card, deck, len(self.printed_cards))]
                    namesakes += same
                    self.printed_cards += same
                piles[place].append(Piece(len(self.pieces), owner, same[0]))
                self.pieces.append(piles[place][-1])
                self.where.append(place)
        return Side(deck, piles)

    def _learn(self, printed: PrintedCard) -> None:
        self.inner_uses.update(printed.inner_uses)
        self.inner_parts.update(printed.inner_parts)
        self.has_statics = self.has_statics or bool(printed.statics)
        for event in printed.events:
            watch = self.watches[id(event)] = Watch(event)
            self.heard |= 1 << watch.kind

    def _seat(self, piece: Piece) -> None:
        printed, side = piece.printed, self.sides[piece.owner]
        for use in printed.triggers + printed.acts + printed.plays:
            side.when |= use.when
            side.field_when |= use.when if use.zones & FIELD_BITS else 0
            for event in () if use.by_effect_only else use.events:
                self._listen(piece, use, event)
            if use.kind == "act" and use.when and use.zones & ~(FIELD_BITS | 1 << HAND):
                side.remote_acts += options_for(piece, use)
        for use in printed.inner_uses.values():
            for either in self.sides:
                either.when |= use.when
                either.field_when |= use.when
        self.remote_statics += [active for active in piece.statics if active.part.zones & ~FIELD_BITS]
        if printed.inherits:
            side.when = side.field_when = -1

    def _count(self, printed: PrintedCard, counting: t.TimesThisTurn) -> None:
        """What is about "this card" is counted for each card that may have the ability; all else for each fighter."""
        counters = [side.flag for side in self.sides]
        if self.watches[id(counting.event)].personal:
            anyone = printed.gives_counting
            counters = [piece for piece in self.pieces if anyone or piece.printed is printed or piece.printed.inherits]
        for piece in counters:
            self._listen(piece, None, counting.event).counting = counting

    def _listen(self, piece: Piece, use: Use | None, event: t.Event) -> Listener:
        watch = self.watches[id(event)]
        self.triggering |= 1 << watch.kind if use is not None and use.kind == "trigger" and not watch.own else 0
        self.listeners[watch.kind].append(Listener(piece, use, watch))
        return self.listeners[watch.kind][-1]
