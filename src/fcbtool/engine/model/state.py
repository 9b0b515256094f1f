"""Everything that changes during a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal, Protocol, get_args

from mypy_extensions import i64, mypyc_attr

from fcbtool.abilities import tree as t
from fcbtool.cards.rulesets import LEVEL_LIMIT
from fcbtool.engine.codes import (
    BUDDY,
    DECK,
    DROP,
    FLAG,
    GAUGE,
    HAND,
    ITEM,
    LEFT,
    NOWHERE,
    POSTS,
    RIGHT,
    SET,
    TURN,
    USING,
    DecisionKind,
    Ending,
    GamePhase,
)
from fcbtool.engine.model.pieces import NO_PIECES, PASS, Active, Option, Piece, Reaction, Scope, has
from fcbtool.engine.rng import Rng

if TYPE_CHECKING:
    from fcbtool.engine.prepare.matchup import Matchup, Side
    from fcbtool.engine.prepare.ways_to_use import Use

_OPPRESSING: Final = 3  # the rank of its post, past those that share an area
PERIODS: Final[list[t.Period]] = list(get_args(t.Period))  # the shortest first
NO_USES: Final[list[Use]] = []
NO_TRAITS: Final[list[t.Is]] = []
NO_REACTIONS: Final[list[Reaction]] = []
NO_ACTIVES: Final[list[Active]] = []
NO_LURES: Final[list[tuple[Piece, Piece]]] = []


@mypyc_attr(acyclic=True, free_list_len=1)
class Unit:
    """A card on the field, with its stats as modified. Its lists are replaced and never changed in place."""

    def __init__(self, piece: Piece, area: i64) -> None:
        printed = piece.printed
        self.piece: Final = piece
        self.area = area
        self.rested = False
        self.soul = NO_PIECES
        self.face_down = NO_PIECES
        self.form: t.Form | None = None
        self.oppressing = False  # it is in that area of the other side
        self.face: Piece | None = None  # the face-down card that this blank one stands for
        self.restands: i64 = 0
        self.level = printed.level
        self.power = printed.power
        self.atk = printed.atk
        self.defense = printed.defense
        self.keywords = printed.keywords
        self.lost: i64 = 0  # keywords that are nullified
        self.marks: i64 = 0
        self.protections: i64 = 0
        self.wards = NO_ACTIVES  # protections from certain cards only
        self.nullified = False
        self.gained = NO_USES
        self.also = NO_TRAITS
        self.changed = False  # by some continuous effect

    def copy(self) -> Unit:
        unit = Unit(self.piece, self.area)
        unit.rested = self.rested
        unit.soul = self.soul
        unit.face_down = self.face_down
        unit.form = self.form
        unit.oppressing = self.oppressing
        unit.face = self.face
        unit.wards = self.wards
        unit.restands = self.restands
        unit.level = self.level
        unit.power = self.power
        unit.atk = self.atk
        unit.defense = self.defense
        unit.keywords = self.keywords
        unit.lost = self.lost
        unit.marks = self.marks
        unit.protections = self.protections
        unit.nullified = self.nullified
        unit.gained = self.gained
        unit.also = self.also
        unit.changed = self.changed
        return unit

    @property
    def is_monster(self) -> bool:
        return self.area <= RIGHT

    @property
    def has_defense(self) -> bool:
        return self.piece.printed.has_defense


NO_UNITS: Final[list[Unit]] = []


@mypyc_attr(acyclic=True)
class Fighter:
    """The top of the deck is the end of its list, and the field is in order of arrival."""

    def __init__(self, side: Side, piles: list[list[Piece]], shuffler: Rng) -> None:
        self.side: Final = side
        self.shift: Final[i64] = side.flag.shift
        self.life = side.setup.life
        self.piles: Final = piles  # by place
        self.deck: Final = piles[DECK]
        self.hand: Final = piles[HAND]
        self.gauge: Final = piles[GAUGE]
        self.drop: Final = piles[DROP]
        self.quick_situations: i64 = -1  # when its cards may be used, where they are; -1 once one has moved
        self.granted: i64 = 0  # the times of the uses that continuous effects give it
        self.ruled: i64 = 0  # the bits of `ACTIONS` that they have a rule about
        self.field: list[Unit] = []
        self.rested_buddies = NO_PIECES
        self.face_down = side.face_down  # of the flags and the buddy zone
        self.covered = side.covered  # the cards under the flag
        self.reversed = NO_PIECES
        self.open_flags = side.open_flags  # those whose text holds
        self.lost: i64 = False  # the Lost Deck is the deck
        self.stopped = False
        self.usable = side.usable  # by printed card, under those flags
        self.level_limit = LEVEL_LIMIT
        self.counters: i64 = 0  # used since the rule set's cap last started afresh
        self.known = NO_PIECES  # hidden cards that this fighter has been shown
        self.shuffler = shuffler

    def copy(self) -> Fighter:
        fighter = Fighter(self.side, [pile.copy() for pile in self.piles], self.shuffler.copy())
        fighter.life = self.life
        fighter.granted = self.granted
        fighter.ruled = self.ruled
        fighter.field = [unit.copy() for unit in self.field]
        fighter.rested_buddies = self.rested_buddies
        fighter.face_down = self.face_down
        fighter.open_flags = self.open_flags
        fighter.covered = self.covered
        fighter.reversed = self.reversed
        fighter.lost = self.lost
        fighter.stopped = self.stopped
        fighter.usable = self.usable
        fighter.level_limit = self.level_limit
        fighter.counters = self.counters
        fighter.known = self.known
        return fighter

    @property
    def buddy(self) -> Piece | None:
        """The first card in the buddy zone."""
        return self.piles[BUDDY][0] if self.piles[BUDDY] else None

    def buddy_for(self, piece: Piece) -> Piece | None:
        """The buddy that can be called in this card's place."""
        if not piece.printed.is_buddy:
            return None
        for buddy in self.piles[BUDDY]:
            ready = not (has(self.rested_buddies, buddy) or has(self.face_down, buddy))
            if ready and buddy.printed.name_key == piece.printed.name_key:
                return buddy
        return None

    def post(self, unit: Unit) -> i64:
        post = 1 << (unit.area - LEFT)
        if unit.oppressing:
            return post << POSTS * _OPPRESSING
        for index in range(len(self.field) - 1, -1, -1):
            other = self.field[index]
            if other is unit:
                break
            if other.area == unit.area and not other.oppressing:
                post <<= POSTS
        return post

    def units(self, posts: i64) -> list[Unit]:
        return [unit for unit in self.field if unit.area < SET and self.post(unit) & posts]

    def at(self, area: i64) -> Unit | None:
        """The card in an area, or the item; of several, the newest."""
        found: Unit | None = None
        for unit in self.field:
            if unit.area == area and not unit.oppressing:
                found = unit
        return found

    def guard(self) -> Unit | None:
        """The item or fighting flag whose DEF an attack on the fighter must reach."""
        found: Unit | None = None
        for unit in self.field:
            if ITEM <= unit.area < SET and (found is None or unit.defense >= found.defense):
                found = unit
        return found

    def top_flags(self) -> list[Piece]:
        return [flag for flag in self.piles[FLAG] if not (has(self.covered, flag) or has(self.face_down, flag))]

    def total_level(self) -> int:
        total = 0
        for unit in self.field:
            if unit.area < ITEM:
                total += unit.level
        return total


@mypyc_attr(acyclic=True, free_list_len=1)
class Battle:
    """Cards that leave the field leave `attackers` and `targets`. Its lists are replaced, never changed in place."""

    def __init__(self, player: i64, attackers: list[Piece], targets: list[Piece], at_fighter: bool) -> None:
        self.player = player
        self.attackers = attackers
        self.targets = targets
        self.at_fighter = at_fighter
        self.nullified = False
        self.hit = False  # step 3 has come
        self.striking = False  # from a hit until Counterattack is over
        self.fallen = NO_PIECES  # attackers and targets that have left the field
        self.stage: i64 = 0
        self.center: Piece | None = None  # the target in the center when the hit came
        self.piercing = NO_PIECES  # the attackers that had Penetrate then
        self.power = 0  # the attackers' sums then
        self.atk = 0
        self.destroyed = NO_PIECES
        self.counterattacker: Piece | None = None
        self.counterattackers = NO_PIECES  # attacked cards that have yet to have their chance
        self.offers = NO_REACTIONS

    def copy(self) -> Battle:
        battle = Battle(self.player, self.attackers, self.targets, self.at_fighter)
        battle.nullified = self.nullified
        battle.hit = self.hit
        battle.striking = self.striking
        battle.fallen = self.fallen
        battle.stage = self.stage
        battle.center = self.center
        battle.piercing = self.piercing
        battle.power = self.power
        battle.atk = self.atk
        battle.destroyed = self.destroyed
        battle.counterattacker = self.counterattacker
        battle.counterattackers = self.counterattackers
        battle.offers = self.offers
        return battle

    @property
    def live(self) -> bool:
        """A hit can still come."""
        return (
            not (self.nullified or self.hit) and len(self.attackers) > 0 and (self.at_fighter or len(self.targets) > 0)
        )


@mypyc_attr(acyclic=True, free_list_len=1)
class Decision:
    """A choice between two or more legal options.

    Of the kinds, "counter" opens an exchange, "order" is of cards put into a deck, "trigger" is which resolves next,
    and "level" which card is dropped for level or for room.
    `scope.source` is the card that asks, is being answered or is at stake, and `effect` what the choice is for.
    """

    def __init__(self, kind: DecisionKind, player: i64, options: list[Option]) -> None:
        self.kind: DecisionKind = kind
        self.player = player
        self.options = options
        self.scope: Scope | None = None
        self.effect: t.Effect | None = None
        self.for_host = False  # a pick of the card that gets or gives souls, not of the cards that the effect moves
        self.is_cost = False


NO_DECISION: Final = Decision("none", 0, [PASS])


@mypyc_attr(acyclic=True)
class Spent:
    """One use that counts toward a limit."""

    def __init__(self, piece: Piece, use: Use, limit: t.Limit) -> None:
        self.piece = piece
        self.use = use
        self.limit = limit
        self.outlives_card = use.plays_card or limit.name is not None or limit.per == "game"
        self.period: i64 = PERIODS.index(limit.per)


@mypyc_attr(acyclic=True)
class Tally:
    """One event that an ability counts. `piece` is the card that it is counted for, or its fighter's first flag."""

    def __init__(self, piece: Piece, counting: t.TimesThisTurn, amount: int) -> None:
        self.piece = piece
        self.counting = counting
        self.amount = amount


NoteEvent = Literal[
    "start", "turn", "charge", "declare", "call", "call_nullified", "equip", "cast", "act", "trigger", "attack",
    "attack_nullified", "redirect", "battle_end", "put", "move", "destroy", "soulguard", "reveal", "damage", "life",
    "check", "end",
    "reversal", "face_down", "lost_deck", "extra_phase", "battle_ended", "stays", "disguise", "no_damage",
    "rock_paper_scissors",
]  # fmt: skip


class Note:
    """Something for an observer to know."""

    def __init__(self, event: NoteEvent, player: i64, piece: Piece | None = None, amount: int = 0) -> None:
        self.event: NoteEvent = event
        self.player = player
        self.piece = piece
        self.amount = amount
        self.sources = NO_PIECES
        self.origin: i64 = NOWHERE
        self.place: i64 = NOWHERE
        self.use: Use | None = None
        self.counter = False
        self.buddy = False
        self.nullified = False
        self.took_effect = False


class Observer(Protocol):
    def observe(self, game: State, note: Note) -> None: ...


@mypyc_attr(acyclic=True)
class Step:
    """Work that is under way. The last on the stack runs next, and gets the answer to any decision that it asks."""

    def copy(self) -> Step:
        return self


class State:
    def __init__(
        self, matchup: Matchup, fighters: list[Fighter], where: bytearray, moved_at: list[int], chance: Rng
    ) -> None:
        self.matchup: Final = matchup
        self.rules: Final = matchup.rules
        self.heard: Final = matchup.heard
        self.fighters: Final = fighters
        self._a: Final = fighters[0]
        self._b: Final = fighters[1]
        self.where: Final = where  # by piece id
        self.moved_at: Final = moved_at  # by piece id: the clock at its last change of zone
        self.clock: i64 = 0
        self.chance = chance
        self.observer: Observer | None = None
        self.turn: i64 = 0
        self.first: i64 = 0
        self.player: i64 = 0  # whose turn it is
        self.phase: GamePhase = "setup"
        self.phase_bit: i64 = 0  # the same, as one of `PHASES`
        self.agenda: list[int] = []  # the parts of the turn that are still to come, the next last
        self.stack: list[Step] = []
        self.decision = NO_DECISION
        self.listing: list[Option] = []  # kept empty for the next listing, since most find nothing
        self.over = False
        self.winner: int | None = None
        self.reason: Ending | Literal[""] = ""
        self.battle: Battle | None = None
        self.attacks: i64 = 0
        self.resolutions: i64 = 0
        self.impact_calls: i64 = 0
        self.impact_transformed = False
        self.cut_short = False  # an effect has ended the phase
        self.extra_turns: list[int] = []
        self.ordered = NO_PIECES  # cards that an effect has told to attack
        self.at_fighter = NO_PIECES  # those of them that are to attack the fighter
        self.lures = NO_LURES  # those that are to attack one card, each with it
        self.entering: list[Unit] = []  # declared, and already able to take souls
        self.departed: list[Unit] = []  # as they last were on the field, this turn
        self.triggers: list[Reaction] = []
        self.offers: list[Reaction] = []
        self.laters: list[Reaction] = []
        self.lasting: list[Active] = []
        self.fighter_rules = NO_ACTIVES  # the modifiers in force that change no card
        self.off_field = NO_ACTIVES  # changes in force on cards that are off the field, each with its target
        self.spent: list[Spent] = []
        self.tallies: list[Tally] = []
        self.dirty = False  # continuous effects must be worked out again
        self.read: i64 = 0  # what questions have looked at
        self.watched: i64 = 0  # what the continuous effects looked at, when they were last worked out
        self.remote = NO_ACTIVES  # the static abilities of cards that are off the field, and in the right place
        self.remote_stale = True
        self.resizing = False  # some continuous effect may change a level or the limit on levels
        self.modified = False  # some card's stats are not as printed
        self.crowded = False  # a field may be illegal
        self.shared = False  # cards share a place, so any change may make it so

    def fighter(self, player: i64) -> Fighter:
        """Compiled, this is several times quicker than indexing the list."""
        return self._a if player == 0 else self._b

    def unit(self, piece: Piece) -> Unit | None:
        """The card on the field."""
        for unit in self.fighter(piece.owner).field:
            if unit.piece is piece:
                return unit
        return None

    def touch(self, changed: i64) -> None:
        """Says what has changed, of the things that a continuous effect can read."""
        if self.watched & changed != 0:
            self.dirty = True

    def relocate(self, piece: Piece, to: i64) -> None:
        """Changes `where`, and says so to all that keeps something about it."""
        origin: i64 = self.where[piece.id]
        end: i64 = to
        places: i64 = 1 << origin | 1 << end
        self.where[piece.id] = to
        self.touch(places << piece.shift)
        printed = piece.printed
        if printed.static_places & places != 0:
            self.dirty = True
            self.remote_stale = self.remote_stale or printed.remote_places & places != 0
        if printed.quick_places & places != 0:
            self.fighter(piece.owner).quick_situations = -1

    def place_of(self, piece: Piece) -> i64:
        """`where`, for a question, which must note what it reads."""
        place: i64 = self.where[piece.id]
        self.read |= 1 << (place + piece.shift)
        return place

    def locate(self, piece: Piece) -> Unit | None:
        """`unit`, for a question."""
        return self.unit(piece) if self.place_of(piece) >= LEFT else None

    def turn_player(self) -> i64:
        """`player`, for a question."""
        self.read |= TURN
        return self.player

    def holder(self, piece: Piece) -> Unit | None:
        """The card as something that can have a soul: on the field, or on its way there."""
        place = self.place_of(piece)
        if place != USING:
            return self.unit(piece) if place >= LEFT else None
        for unit in self.entering:
            if unit.piece is piece:
                return unit
        return None

    def last_seen(self, piece: Piece) -> Unit | None:
        """The card on the field, or as it was when it left this turn."""
        if self.place_of(piece) >= LEFT:
            return self.unit(piece)
        self.read |= TURN
        found: Unit | None = None
        for unit in self.departed:
            if unit.piece is piece:
                found = unit
        return found

    def host(self, piece: Piece) -> Unit | None:
        """The card that has this one in its soul."""
        for fighter in self.fighters:
            for unit in fighter.field:
                if has(unit.soul, piece):
                    return unit
        for unit in self.entering:
            if has(unit.soul, piece):
                return unit
        return None

    def is_closed(self, player: i64, area: i64) -> bool:
        """An opposing monster oppresses this area."""
        for unit in self.fighter(1 - player).field:  # noqa: SIM110
            if unit.oppressing and unit.area == area:
                return True
        return False

    def is_open(self, player: i64, area: i64) -> bool:
        return self.fighter(player).at(area) is None and not self.is_closed(player, area)

    def can_use(self, piece: Piece) -> bool:
        fighter = self.fighter(piece.owner)
        if fighter.usable is fighter.side.usable:
            return piece.printed.starts_usable
        return fighter.usable[piece.printed.index]

    def hears(self, kind: i64) -> bool:
        return self.heard >> kind & 1 != 0

    def hears_of(self, kind: i64, cards: list[Piece]) -> bool:
        """Whether anything waits for this to happen to these cards. Most wait only for what happens to themselves."""
        if self.heard >> kind & 1 == 0:
            return False
        waiting = self.matchup.overheard
        for piece in cards:
            waiting |= piece.printed.own_events
        return waiting >> kind & 1 != 0

    def ask(self, kind: DecisionKind, player: i64, options: list[Option]) -> Decision:
        decision = self.decision = Decision(kind, player, options)
        return decision
