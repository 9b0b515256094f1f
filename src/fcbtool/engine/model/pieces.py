"""Physical cards, and the other things that never change and so are shared by every copy of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card
from fcbtool.engine.codes import CENTER, FIGHTER, LEFT, NOWHERE, PLACE_NAMES, POSTS, RIGHT, SIDE, OptionKind

if TYPE_CHECKING:
    from fcbtool.engine.prepare.modifiers import Continuous
    from fcbtool.engine.prepare.printed_card import PrintedCard
    from fcbtool.engine.prepare.ways_to_use import Use


_NO_STATICS: Final[list[Active]] = []
_NO_OPTIONS: Final[list[list[Option]]] = []


@mypyc_attr(acyclic=True)
class Piece:
    """One physical card. Where it is, is the game's to say. It is freed only once its matchup has called `retire`."""

    __deletable__ = ["scope"]  # noqa: RUF012

    def __init__(self, number: i64, owner: i64, printed: PrintedCard) -> None:
        self.id: Final = number
        self.owner: Final = owner
        self.shift: Final[i64] = owner * SIDE
        self.printed: Final = printed
        self.scope = Scope(self)
        self.alone = [self]
        self.statics = [Active(part, self.scope) for part in printed.statics] or _NO_STATICS
        self.charge_option = Option("charge", self)
        self.pick_option = Option("card", self)
        self.hand_options = [options_for(self, use) for use in printed.hand_uses] or _NO_OPTIONS
        self.field_options = [options_for(self, use) for use in printed.field_uses] or _NO_OPTIONS

    def retire(self) -> None:
        """Lets go of all that refers back to it. It still tells which card it was."""
        del self.scope
        self.alone, self.statics = NO_PIECES, _NO_STATICS
        self.charge_option = self.pick_option = PASS
        self.hand_options = self.field_options = _NO_OPTIONS

    def __repr__(self) -> str:
        return self.printed.name


NO_PIECES: Final[list[Piece]] = []


@mypyc_attr(acyclic=True, free_list_len=1)
class Slot:
    """Cards that an ability has named, with the zone that they were in and the clock then."""

    def __init__(self, pieces: list[Piece], zone: i64, clock: i64) -> None:
        self.pieces = pieces
        self.zone = zone
        self.clock = clock


NO_SLOTS: Final[list[Slot]] = []
EMPTY_SLOT: Final = Slot(NO_PIECES, NOWHERE, 0)


@mypyc_attr(acyclic=True, free_list_len=1)
class Scope:
    """What "this card", "you" and "it" mean to an ability. Once shared it is never changed: `edited` makes a copy."""

    def __init__(self, source: Piece) -> None:
        self.source = source
        self.player: i64 = source.owner
        self.event = NO_PIECES
        self.other = NO_PIECES
        self.host = NO_PIECES
        self.answered = NO_PIECES
        self.affected = NO_PIECES
        self.taken = NO_PIECES
        self.slots = NO_SLOTS
        self.amount = 0
        self.paid = 0
        self.dealt = 0
        self.gone = False  # this card has left the field since the ability set up a delayed effect
        self.fallen: Piece | None = None  # a card that is taken to be where it last was on the field

    def edited(self) -> Scope:
        scope = Scope(self.source)
        scope.event = self.event
        scope.other = self.other
        scope.host = self.host
        scope.answered = self.answered
        scope.affected = self.affected
        scope.taken = self.taken
        scope.slots = self.slots
        scope.amount = self.amount
        scope.paid = self.paid
        scope.dealt = self.dealt
        scope.gone = self.gone
        return scope

    def slot(self, index: int) -> Slot:
        return self.slots[index] if index < len(self.slots) else EMPTY_SLOT

    def naming(self, index: int, pieces: list[Piece], zone: i64, clock: i64) -> Scope:
        scope = self.edited()
        if index == 0 and len(self.slots) == 0:
            scope.slots = [Slot(pieces, zone, clock)]
            return scope
        slots = self.slots.copy()
        while len(slots) <= index:
            slots.append(EMPTY_SLOT)
        slots[index] = Slot(pieces, zone, clock)
        scope.slots = slots
        return scope

    def forgetting(self, left: list[Piece]) -> Scope:
        scope = self.edited()
        scope.slots = [Slot([p for p in slot.pieces if not has(left, p)], slot.zone, slot.clock) for slot in self.slots]
        scope.gone = has(left, self.source)
        return scope

    def swapping(self, old: Piece, new: Piece) -> Scope:
        """After a buddy call by an effect, "that monster" is the buddy."""
        scope = self.edited()
        scope.affected = [new if piece is old else piece for piece in self.affected]
        scope.slots = [
            Slot([new if piece is old else piece for piece in slot.pieces], slot.zone, slot.clock)
            for slot in self.slots
        ]
        if self.source is old:
            scope.source = new
        return scope


@mypyc_attr(acyclic=True)
class Active:
    """A continuous effect with its source. A lasting one has an end, and its card and amount are fixed."""

    def __init__(self, part: Continuous, scope: Scope) -> None:
        self.part: Final = part
        self.scope: Final = scope
        self.until: t.Until | None = None
        self.since: i64 = 0  # the turn in which it was made
        self.target: Piece | None = None
        self.value = 0
        self.gained = False
        self.judged = False  # its condition has been found to hold
        self.asleep = False  # until the turn in which it was made is over


@mypyc_attr(acyclic=True, free_list_len=1)
class Reaction:
    """A trigger that waits to resolve, a card offered at the moment that it names, or a trigger set up for later."""

    def __init__(self, use: Use, scope: Scope, clock: i64, kind: i64) -> None:
        self.use = use
        self.scope = scope
        self.clock = clock
        self.kind = kind  # of the event
        self.later: Reaction | None = None  # the "next time" effect that it comes from
        self.once = False
        self.on_field = NO_PIECES  # the cards there when it was set up
        self.asleep = False
        self.until: t.Until | None = None
        self.since: i64 = 0


@mypyc_attr(acyclic=True)
class Option:
    """One thing that a fighter may choose. Passing is always last."""

    def __init__(
        self, kind: OptionKind, piece: Piece | None = None, use: Use | None = None, area: i64 = NOWHERE
    ) -> None:
        self.kind: OptionKind = kind
        self.piece = piece
        self.use = use
        self.area = area  # where to call or move, or the target of an attack
        self.attackers: i64 = 0  # the post of each unit that attacks
        self.target: i64 = 0  # the post of the monster attacked
        self.number = 0
        self.effect: t.Effect | None = None
        self.reaction: Reaction | None = None

    @property
    def card(self) -> Card | None:
        return None if self.piece is None else self.piece.printed.card

    @property
    def owner(self) -> int | None:
        return None if self.piece is None else self.piece.owner

    @property
    def place(self) -> str | None:
        return None if self.area == NOWHERE else PLACE_NAMES[self.area]

    @property
    def attacker_names(self) -> list[str]:
        posts = int(self.attackers)
        return [PLACE_NAMES[LEFT + bit % POSTS] for bit in range(posts.bit_length()) if posts >> bit & 1]

    def __repr__(self) -> str:
        words = [self.kind, *self.attacker_names]
        if self.piece is not None:
            words.append(self.piece.printed.name)
        if self.area != NOWHERE:
            words.append("to " + PLACE_NAMES[self.area])
        if self.kind in ("number", "effect"):
            words.append(str(self.number))
        return " ".join(words)


def options_for(piece: Piece, use: Use) -> list[Option]:
    """A call has an option for each area; any other use has one."""
    if use.kind == "call":
        return [Option("call", piece, use, area) for area in range(LEFT, RIGHT + 1)]
    return [Option(use.kind, piece, use)]


def _attack(attackers: i64, area: i64, target: i64) -> Option:
    option = Option("attack", None, None, area)
    option.attackers, option.target = attackers, target
    return option


PASS: Final = Option("pass")
YES: Final = Option("yes")
_USUAL_ATTACKS: Final = [
    _attack(attackers, area, 0 if area == FIGHTER else 1 << (area - LEFT))
    for area in (LEFT, CENTER, RIGHT, FIGHTER)
    for attackers in range(16)
]


# By target and by who is able: every group of them, for when all may link.
_USUAL_GROUPS: Final = [
    [option for option in _USUAL_ATTACKS[16 * target + 1 : 16 * target + 16] if option.attackers & ~able == 0]
    for target in range(4)
    for able in range(16)
]


def usual_attacks(able: i64, area: i64) -> list[Option]:
    return _USUAL_GROUPS[(3 if area == FIGHTER else area - LEFT) * 16 + able]


def attack_option(attackers: i64, area: i64, target: i64) -> Option:
    """Those of one card to an area are made once."""
    if attackers < 16 and target < 8:
        return _USUAL_ATTACKS[(3 if area == FIGHTER else area - LEFT) * 16 + attackers]
    return _attack(attackers, area, target)


def has(pieces: list[Piece], piece: Piece) -> bool:
    """`piece in pieces`, without the cost of Python's equality."""
    for other in pieces:  # noqa: SIM110
        if other is piece:
            return True
    return False


def added(pieces: list[Piece], piece: Piece) -> list[Piece]:
    """For building a list from `NO_PIECES`. Most end with no card or one, and those need no list of their own."""
    if len(pieces) > 1:
        pieces.append(piece)
        return pieces
    return piece.alone if len(pieces) == 0 else [pieces[0], piece]


def without(pieces: list[Piece], piece: Piece) -> list[Piece]:
    found = NO_PIECES
    for other in pieces:
        if other is not piece:
            found = added(found, other)
    return found


def is_first(pieces: list[Piece], piece: Piece) -> bool:
    """No copy of this card comes before it."""
    printed = piece.printed
    for other in pieces:
        if other.printed is printed:
            return other is piece
    return False


def is_new(pieces: list[Piece], piece: Piece, seen: i64) -> bool:
    """The same for one fighter's cards, given the `twin_bit` of those before it."""
    bit = piece.printed.twin_bit
    return seen & bit == 0 if bit != 0 else is_first(pieces, piece)
