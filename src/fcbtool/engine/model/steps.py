"""The kinds of work that can be under way. They are only data, so a game can be copied in the middle of any of them."""

from typing import Final, Literal

from mypy_extensions import i64, mypyc_attr

from fcbtool.engine.codes import IN_FINAL, IN_MAIN, NOWHERE
from fcbtool.engine.model.pieces import NO_PIECES, Piece, Reaction, Scope
from fcbtool.engine.model.state import NO_REACTIONS, Note, Step
from fcbtool.engine.prepare.program import Op
from fcbtool.engine.prepare.ways_to_use import Use

How = Literal["attack", "effect", ""]
TimingKind = Literal["main", "attack", "final", "counter", "quiet"]
NOBODY: Final = -1
NO_COUNTS: Final[list[int]] = []
NO_NOTES: Final[list[Note]] = []


@mypyc_attr(acyclic=True, free_list_len=1)
class Cause:
    """Why something happens: `how` is "attack" or "effect", by `player`'s `pieces`, or "" for the rules."""

    def __init__(self, how: How, player: i64, pieces: list[Piece], titles: list[str] | None = None) -> None:
        self.how: How = how
        self.player = player
        self.pieces = pieces
        self.titles = titles


RULES: Final = Cause("", NOBODY, NO_PIECES)


@mypyc_attr(acyclic=True, free_list_len=1)
class Happening:
    """An event as it happens. `tree.Event` says what the fields hold for each kind."""

    def __init__(self, kind: i64, player: i64, cards: list[Piece], others: list[Piece], cause: Cause) -> None:
        self.kind = kind
        self.player = player
        self.cards = cards
        self.others = others
        self.cause = cause
        self.amount = 0
        self.origin: i64 = NOWHERE
        self.to: i64 = NOWHERE
        self.bottom = False
        self.host = NO_PIECES  # the card from whose soul it was played


class Turn(Step):
    """The foot of the stack; its progress is the game's `agenda`."""


class Fight(Step):
    """A battle; its progress is in the game's `battle`."""


class Overflow(Step):
    """A fighter drops a card, for level or for room."""


TURN: Final = Turn()
FIGHT: Final = Fight()
OVERFLOW: Final = Overflow()


class Timing(Step):
    """A play timing. `kind` is main, attack or final for what that phase allows, counter, or quiet for no [Counter]."""

    def __init__(self, kind: TimingKind, passed: bool) -> None:
        self.kind: TimingKind = kind
        self.when: i64 = IN_MAIN if kind == "main" else IN_FINAL if kind == "final" else 0
        self.attacks = kind == "attack" or kind == "final"
        self.passed = passed  # the turn player has passed
        self.other: Timing = self  # the same timing with `passed` the other way


def _timing(kind: TimingKind) -> Timing:
    first, second = Timing(kind, False), Timing(kind, True)
    first.other, second.other = second, first
    return first


MAIN_TIMING: Final = _timing("main")
ATTACK_TIMING: Final = _timing("attack")
FINAL_TIMING: Final = _timing("final")
COUNTER_TIMING: Final = _timing("counter")
QUIET_TIMING: Final = _timing("quiet")


@mypyc_attr(acyclic=True, free_list_len=1)
class Frame(Step):
    """A card or ability being used. Its lists are replaced, never changed in place."""

    def __init__(self, use: Use, scope: Scope, clock: i64) -> None:
        self.use: Final = use
        self.scope = scope
        self.clock = clock  # a card that moved after this is no longer "this card" or "that card"
        self.next: i64 = 0
        self.asking: Op | None = None  # the operation that waits for a choice
        self.area: i64 = NOWHERE
        self.origin: i64 = NOWHERE
        self.cause = RULES  # the effect that plays this card
        self.parent: i64 = NOBODY  # that effect's place on the stack
        self.base: Piece | None = None  # the card that it is called on top of
        self.answerable = use.answerable
        self.as_counter = False
        self.buddy = False
        self.awaiting = False  # it is being answered
        self.nullified = False
        self.took_effect = False  # it got past its conditions and costs
        self.failed = False  # some part of the latest "if you do" was not done
        self.searched: i64 = 0  # a bit for each fighter whose deck it has looked through
        self.spares_hand = False  # the other fighter's hand has been saved from it
        self.repeats = NO_COUNTS  # what is left of each Repeat under way, the innermost last
        self.repeated = 0
        self.gauge_off = 0  # discounts that its cost has yet to take; a negative one is a surcharge
        self.life_off = 0
        self.filled: i64 = 0  # a bit for each area that the current operation has called to
        self.unreported = NO_NOTES  # its calls, until the field is legal
        self.busy = False  # the current operation has begun, and works through `queue`
        self.queue = NO_PIECES

    def copy(self) -> "Frame":
        frame = Frame(self.use, self.scope, self.clock)
        frame.next = self.next
        frame.asking = self.asking
        frame.area = self.area
        frame.origin = self.origin
        frame.cause = self.cause
        frame.parent = self.parent
        frame.base = self.base
        frame.answerable = self.answerable
        frame.as_counter = self.as_counter
        frame.buddy = self.buddy
        frame.awaiting = self.awaiting
        frame.nullified = self.nullified
        frame.took_effect = self.took_effect
        frame.failed = self.failed
        frame.searched = self.searched
        frame.spares_hand = self.spares_hand
        frame.gauge_off = self.gauge_off
        frame.life_off = self.life_off
        frame.repeats = self.repeats
        frame.repeated = self.repeated
        frame.filled = self.filled
        frame.unreported = self.unreported
        frame.busy = self.busy
        frame.queue = self.queue
        return frame

    def as_cause(self) -> Cause:
        return Cause("effect", self.scope.player, self.scope.source.alone, self.use.titles)


@mypyc_attr(acyclic=True, free_list_len=1)
class Leaving(Step):
    """Cards about to leave the field together. Each in turn may be saved; then the rest go at once."""

    def __init__(self, pieces: list[Piece], to: i64, destroy: bool, cause: Cause, parent: i64) -> None:
        self.pieces = pieces
        self.to = to
        self.destroy = destroy
        self.cause = cause
        self.parent = parent  # the place on the stack of the ability that wants to know how it went
        self.host: Piece | None = None
        self.face_down = False
        self.bottom = False
        self.index: i64 = 0
        self.stage: i64 = 0
        self.prevented = False
        self.remains = False  # it was prevented in a way that still counts as destroying the card
        self.going = NO_PIECES
        self.guarded = NO_PIECES

    def copy(self) -> "Leaving":
        leaving = Leaving(self.pieces, self.to, self.destroy, self.cause, self.parent)
        leaving.host = self.host
        leaving.face_down = self.face_down
        leaving.bottom = self.bottom
        leaving.index = self.index
        leaving.stage = self.stage
        leaving.prevented = self.prevented
        leaving.remains = self.remains
        leaving.going = self.going
        leaving.guarded = self.guarded
        return leaving


@mypyc_attr(acyclic=True, free_list_len=1)
class Hurt(Step):
    """Damage about to be dealt."""

    def __init__(self, player: i64, amount: int, cause: Cause, unreducible: bool, parent: i64) -> None:
        self.player = player
        self.amount = amount
        self.cause = cause
        self.unreducible = unreducible
        self.parent = parent
        self.announced = False
        self.final = False

    def copy(self) -> "Hurt":
        hurt = Hurt(self.player, self.amount, self.cause, self.unreducible, self.parent)
        hurt.announced = self.announced
        hurt.final = self.final
        return hurt


@mypyc_attr(acyclic=True, free_list_len=1)
class Window(Step):
    """Cards offered at the moment that they name. For a "would" event, its replacements come first."""

    def __init__(self, offers: list[Reaction], replacements: list[Reaction], happening: Happening | None) -> None:
        self.offers = offers
        self.replacements = replacements
        self.happening = happening
        self.seen = NO_REACTIONS  # "next time" effects that have had their chance

    def copy(self) -> "Window":
        window = Window(self.offers, self.replacements, self.happening)
        window.seen = self.seen
        return window


@mypyc_attr(acyclic=True, free_list_len=1)
class Moving(Step):
    """A fighter's chance to use Move."""

    def __init__(self, player: i64, moved: list[Piece]) -> None:
        self.player = player
        self.moved = moved
