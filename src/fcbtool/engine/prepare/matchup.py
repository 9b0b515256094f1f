"""Two decks and a rule set, prepared once for any number of games. What depends on one card is in its `CardText`."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.flags import names_card
from fcbtool.cards.rulesets import RuleSet
from fcbtool.cards.traits import setup_of
from fcbtool.engine.codes import (
    BLANKS,
    BUDDY,
    DECK,
    EVENTS,
    FIELD_BITS,
    FLAG,
    GAUGE,
    HAND,
    LOST_DECK,
    ON_PUT,
    PILES,
    SOUL,
    UNUSED,
)
from fcbtool.engine.model.pieces import Active, Option, Piece, has, options_for
from fcbtool.engine.prepare.card_text import CardText, text_of
from fcbtool.engine.prepare.printed_card import PrintedCard, blank_card
from fcbtool.engine.prepare.watches import Watch
from fcbtool.engine.prepare.ways_to_use import Use

UNSEEN: Final = 1 << HAND | 1 << DECK | 1 << GAUGE | 1 << SOUL
_TWIN_BITS: Final = 62


@mypyc_attr(acyclic=True)
class Listener:
    """A card that waits for an event: to trigger, to be offered or, with no use, to count it."""

    def __init__(self, piece: Piece, use: Use | None, watch: Watch) -> None:
        self.piece: Final = piece
        self.use: Final = use
        self.watch: Final = watch
        # Every unseen copy of a card is listed and its place checked later, so the waiting offers give no hand away.
        self.unseen = use is not None and not use.triggered and use.zones >> HAND & 1 != 0
        self.places: i64 = -1 if use is None or watch.own else use.zones | UNSEEN if self.unseen else use.zones


class Side:
    """One fighter's cards, and how they start."""

    def __init__(self, deck: Deck, piles: list[list[Piece]]) -> None:
        self.deck = deck
        self.piles = piles
        self.flag: Final = piles[FLAG][0]
        self.cards = piles[DECK]
        self.setup = setup_of(deck.flag)
        beside = [flag for flag in piles[FLAG][1:] if names_card(deck.flag, "starts_with", flag.printed.card)]
        self.open_flags = [self.flag, *beside]
        self.covered = [flag for flag in piles[FLAG] if not has(self.open_flags, flag)]
        self.face_down = self.covered + [buddy for buddy in piles[BUDDY] if buddy.printed.is_lost]
        self.usable: list[bool] = []
        self.remote_acts: list[Option] = []  # [Act]s that work elsewhere than in hand or on the field

    def deal(self) -> list[list[Piece]]:
        return [pile.copy() for pile in self.piles]


class Matchup:
    def __init__(self, deck_a: Deck, deck_b: Deck, rules: RuleSet) -> None:
        self.pieces: list[Piece] = []
        self.rules = rules
        self.printed_cards: list[PrintedCard] = []
        self.where = bytearray()
        self.heard: i64 = 0  # a bit for each kind of event that any card waits for
        self.overheard: i64 = 0  # the same, whichever card it happens to
        self.triggering: i64 = 0  # the same for the events of other cards that some trigger waits for
        self.put_origins: i64 = 0  # the places between which a move of any card may be waited for
        self.put_ends: i64 = 0
        self.listeners: list[list[Listener]] = [[] for _ in EVENTS]
        self.remote_statics: list[Active] = []
        self.has_statics = False
        # Most matchups have one card to a place and levels that never change; the rules then take shorter ways.
        self.has_rooms = False
        self.has_oppression = False
        self.sides: list[Side] = []
        self.blanks: dict[t.Blank, list[list[Piece]]] = {}  # for each fighter
        self.never_moved: list[int] = []
        self._usable: dict[tuple[int, ...], list[bool]] = {}
        self._prepare(deck_a, deck_b)

    def __del__(self) -> None:
        """The garbage collector would take several times as long to free the pieces as it takes to make them."""
        for piece in self.pieces:
            piece.retire()

    def usable(self, side: Side, flags: list[Piece]) -> list[bool]:
        """By printed card, whether it is this side's and usable under these flags. Flags and blank cards always are."""
        key = tuple([side.flag.id] + [flag.printed.index for flag in flags])
        found = self._usable.get(key)
        if found is None:
            found = self._usable[key] = [printed.is_blank for printed in self.printed_cards]
            buddies, last = [buddy.printed.whole for buddy in side.piles[BUDDY]], -1
            for printed in [piece.printed for pile in side.piles for piece in pile]:
                if printed.index != last and printed.usable:
                    last, text = printed.index, printed.whole
                    opened = any(text.is_usable(flag.printed.whole, buddies) for flag in flags)
                    found[last] = opened or text.is_flag or text.suits_any_flag
        return found

    def _prepare(self, deck_a: Deck, deck_b: Deck) -> None:
        self.sides = [self._side(deck_a, 0), self._side(deck_b, 1)]
        for blank in [blank for printed in self.printed_cards for blank in printed.text.blanks]:
            if blank not in self.blanks:
                self.blanks[blank] = [self._blanks(blank, owner) for owner in range(2)]
        for side in self.sides:
            side.usable = self.usable(side, side.open_flags)
        self.never_moved = [0] * len(self.pieces)
        inherits = any(printed.text.inherits for printed in self.printed_cards)
        for printed in self.printed_cards:
            printed.starts_usable = self.sides[0].usable[printed.index] or self.sides[1].usable[printed.index]
            self._learn(printed.text, inherits)
        for piece in self.pieces:
            self._seat(piece)
        for printed in self.printed_cards:
            for watch in printed.text.counted:
                self._count(printed, watch)

    def _blanks(self, blank: t.Blank, owner: i64) -> list[Piece]:
        printed = PrintedCard(CardText(blank_card(blank), False), len(self.printed_cards), False)
        printed.is_blank = True
        printed.is_buddy = any(one.printed.name_key == printed.name_key for one in self.sides[owner].piles[BUDDY])
        self.printed_cards.append(printed)
        return [self._piece(printed, owner, UNUSED) for _ in range(BLANKS)]

    def _piece(self, printed: PrintedCard, owner: i64, place: i64) -> Piece:
        piece = Piece(len(self.pieces), owner, printed)
        self.pieces.append(piece)
        self.where.append(place)
        return piece

    def _side(self, deck: Deck, owner: i64) -> Side:
        by_name: dict[str, list[PrintedCard]] = {}
        piles: list[list[Piece]] = [[] for _ in range(PILES)]
        starting, first = [deck.flag, *deck.extra_flags], len(self.printed_cards)
        flags = [text_of(card) for card in starting + [card for card in deck.cards if card.type == "Flag"]]
        buddies = [text_of(card) for card in deck.buddies]
        lists = [(FLAG, starting), (BUDDY, deck.buddies), (DECK, list(deck.cards)), (LOST_DECK, list(deck.lost_deck))]
        for place, cards in lists:
            for card in cards:
                namesakes = by_name.setdefault(card.name, [])
                printed = _among(namesakes, card)
                if printed is None:
                    printed = self._printed(text_of(card), flags, buddies)
                    printed.twin_bit = 1 << (printed.index - first) if printed.index - first < _TWIN_BITS else 0
                    namesakes.append(printed)
                printed.is_lost = printed.is_lost or place == LOST_DECK
                piles[place].append(self._piece(printed, owner, place))
        return Side(deck, piles)

    def _printed(self, text: CardText, flags: list[CardText], buddies: list[CardText]) -> PrintedCard:
        usable = text.is_flag or any(text.is_usable(flag, buddies) for flag in flags)
        printed = PrintedCard(text, len(self.printed_cards), usable)
        printed.is_buddy = any(buddy.name_key == text.name_key for buddy in buddies)
        printed.is_lost = printed.is_buddy and usable and not text.is_usable(flags[0], buddies)
        self.printed_cards.append(printed)
        return printed

    def _learn(self, text: CardText, inherits: bool) -> None:
        """Where some card `inherits`, what one card waits for may be about any other."""
        self.has_statics = self.has_statics or len(text.statics) > 0
        self.has_rooms = self.has_rooms or text.changes_room or text.fights
        self.has_oppression = self.has_oppression or text.oppresses
        self.heard |= text.heard
        if inherits:
            self.overheard |= text.own_events
            self.put_origins |= text.put_origins
            self.put_ends |= -1 if text.put_origins else 0
        for watch in text.overhearing:
            self.overheard |= 1 << watch.kind
            if watch.kind == ON_PUT:
                self.put_origins |= watch.origin
                self.put_ends |= watch.to

    def _seat(self, piece: Piece) -> None:
        text = piece.printed.text
        for use in text.waiting:
            for watch in use.watches:
                self.triggering |= 1 << watch.kind if use.triggered and not watch.own else 0
                self.listeners[watch.kind].append(Listener(piece, use, watch))
        for use in text.remote_acts:
            self.sides[piece.owner].remote_acts += options_for(piece, use)
        for active in piece.statics:
            if active.part.zones & ~FIELD_BITS:
                self.remote_statics.append(active)

    def _count(self, printed: PrintedCard, watch: Watch) -> None:
        """What is about "this card" is counted for each card that may have the ability; all else for each fighter."""
        counters = [side.flag for side in self.sides]
        if watch.personal:
            anyone = printed.text.gives_counting
            counters = [p for p in self.pieces if anyone or p.printed is printed or p.printed.text.inherits]
        listeners = self.listeners[watch.kind]
        already = [one.piece for one in listeners if one.watch.counting is watch.counting]  # both decks have the card
        listeners += [Listener(piece, None, watch) for piece in counters if not has(already, piece)]


def _among(namesakes: list[PrintedCard], card: Card) -> PrintedCard | None:
    for printed in namesakes:
        if printed.card is card or printed.card == card:
            return printed
    return None
