"""Which cards."""

from typing import Final

from mypy_extensions import i64

from fcbtool.engine.codes import (
    BATTLE,
    BOTH_SIDES,
    DECK,
    DROP,
    EACH,
    FIELD_BITS,
    FLAG_BITS,
    SOUL,
    SOULS,
)
from fcbtool.engine.model.pieces import NO_PIECES, Piece, Scope, added, has
from fcbtool.engine.model.state import Fighter, State, Unit
from fcbtool.engine.query.kinds import Matcher, Number, Selector, first_of, includes

THIS: Final = 0
HOST: Final = 1
EVENT: Final = 2
OTHER: Final = 3
ANSWERED: Final = 4
ATTACKERS: Final = 5
TARGETS: Final = 6

NAMED: Final = 0
AFFECTED: Final = 1
REST: Final = 2

EVERY_SOUL: Final = 0
TOP_FLAGS: Final = 1
UNDER_FLAG: Final = 2
FIRST_FLAG: Final = 3


class OnField(Selector):
    """The cards in some places of a field. One that oppresses is in none of its own side's areas."""

    def __init__(self, places: i64, whose: i64, wanted: Matcher | None) -> None:
        self.places: i64 = places
        self.whose: i64 = whose
        self.wanted: Final = wanted

    def select(self, game: State, scope: Scope) -> list[Piece]:
        player = first_of(game, self.whose, scope)
        found = self._gather(game, game.fighter(player), scope, NO_PIECES)
        return self._gather(game, game.fighter(1 - player), scope, found) if self.whose == EACH else found

    def _gather(self, game: State, fighter: Fighter, scope: Scope, found: list[Piece]) -> list[Piece]:
        game.read |= self.places << fighter.shift
        for unit in fighter.field:
            if self._takes(game, unit, scope):
                found = added(found, unit.piece)
        return found

    def count(self, game: State, scope: Scope, enough: i64) -> i64:
        if self.whose == EACH:
            return self._tally(game, game.fighter(0), scope, enough) + self._tally(game, game.fighter(1), scope, enough)
        return self._tally(game, game.fighter(first_of(game, self.whose, scope)), scope, enough)

    def _tally(self, game: State, fighter: Fighter, scope: Scope, enough: i64) -> i64:
        game.read |= self.places << fighter.shift
        total: i64 = 0
        for unit in fighter.field:
            if self._takes(game, unit, scope):
                total += 1
                if total >= enough:
                    break
        return total

    def _takes(self, game: State, unit: Unit, scope: Scope) -> bool:
        if self.places != FIELD_BITS and (unit.oppressing or self.places >> unit.area & 1 == 0):
            return False
        return self.wanted is None or self.wanted.fits(game, unit.piece, unit, scope)

    def covers(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        if not includes(self.whose, piece.owner, scope):
            return False
        if unit is not None:
            return self._takes(game, unit, scope)
        last = game.last_seen(piece) if piece is scope.fallen else None
        if last is None or self.places >> last.area & 1 == 0:
            return False
        return self.wanted is None or self.wanted.fits(game, piece, None, scope)


class InPile(Selector):
    def __init__(self, place: i64, whose: i64, wanted: Matcher | None) -> None:
        self.place: i64 = place
        self.whose: i64 = whose
        self.wanted: Final = wanted

    def _pile(self, game: State, player: i64) -> list[Piece]:
        fighter = game.fighter(player)
        game.read |= 1 << (self.place + fighter.shift)
        return fighter.piles[self.place]

    def _all(self, game: State, scope: Scope) -> list[Piece]:
        player = first_of(game, self.whose, scope)
        pile = self._pile(game, player)
        return pile + self._pile(game, 1 - player) if self.whose == EACH else pile

    def select(self, game: State, scope: Scope) -> list[Piece]:
        wanted, found = self.wanted, NO_PIECES
        if wanted is None:
            return self._all(game, scope)
        for piece in self._all(game, scope):
            if wanted.fits(game, piece, None, scope):
                found = added(found, piece)
        return found

    def count(self, game: State, scope: Scope, enough: i64) -> i64:
        wanted = self.wanted
        if wanted is None:
            return len(self._all(game, scope))
        total: i64 = 0
        for piece in self._all(game, scope):
            if wanted.fits(game, piece, None, scope):
                total += 1
                if total >= enough:
                    break
        return total

    def covers(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        if unit is not None or not includes(self.whose, piece.owner, scope) or self.place != game.place_of(piece):
            return False
        if piece is scope.fallen and game.last_seen(piece) is not None:
            return False
        return self.wanted is None or self.wanted.fits(game, piece, None, scope)


class OfSide(Selector):
    """A side's souls, or some of its flags."""

    def __init__(self, which: int, whose: i64) -> None:
        self.which: i64 = which
        self.whose: i64 = whose

    def select(self, game: State, scope: Scope) -> list[Piece]:
        player = first_of(game, self.whose, scope)
        found = self._of(game, game.fighter(player))
        return found + self._of(game, game.fighter(1 - player)) if self.whose == EACH else found

    def _of(self, game: State, fighter: Fighter) -> list[Piece]:
        if self.which == EVERY_SOUL:
            game.read |= SOULS | FIELD_BITS << fighter.shift
            found = NO_PIECES
            for unit in fighter.field:
                if len(unit.soul) > 0:
                    found = unit.soul if len(found) == 0 else found + unit.soul
            return found
        game.read |= FLAG_BITS << fighter.shift
        if self.which == TOP_FLAGS:
            return fighter.top_flags()
        if self.which == UNDER_FLAG:
            return [piece for piece in fighter.covered if not piece.printed.text.is_back]
        return fighter.side.flag.alone

    def covers(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        if piece is scope.fallen and game.last_seen(piece) is not None:
            return False
        return (self.which != EVERY_SOUL or game.place_of(piece) == SOUL) and has(self.select(game, scope), piece)


class Referred(Selector):
    def __init__(self, which: int) -> None:
        self.which: i64 = which

    def select(self, game: State, scope: Scope) -> list[Piece]:
        which = self.which
        if which == THIS:
            return scope.source.alone
        if which == HOST:
            game.read |= SOULS
            unit = game.host(scope.source) if game.where[scope.source.id] == SOUL else None
            return scope.host if unit is None else unit.piece.alone
        if which < ATTACKERS:
            return scope.event if which == EVENT else scope.other if which == OTHER else scope.answered
        game.read |= BATTLE
        battle = game.battle
        return NO_PIECES if battle is None else battle.attackers if which == ATTACKERS else battle.targets


class Recalled(Selector):
    def __init__(self, slot: int, part: int) -> None:
        self.slot = slot
        self.part: i64 = part

    def select(self, game: State, scope: Scope) -> list[Piece]:
        slot = scope.slot(self.slot)
        if self.part == NAMED:
            return slot.pieces
        if self.part == AFFECTED:
            return [piece for piece in slot.pieces if has(scope.affected, piece)]
        return [piece for piece in slot.pieces if game.place_of(piece) == slot.zone and not has(scope.taken, piece)]


class Top(Selector):
    def __init__(self, whose: i64, depth: Number, bottom: bool) -> None:
        self.whose: i64 = whose
        self.depth: Final = depth
        self.bottom = bottom

    def select(self, game: State, scope: Scope) -> list[Piece]:
        game.read |= BOTH_SIDES << DECK
        depth, player = self.depth.value(game, scope), first_of(game, self.whose, scope)
        found = self._gather(game.fighter(player).deck, depth, NO_PIECES)
        return self._gather(game.fighter(1 - player).deck, depth, found) if self.whose == EACH else found

    def _gather(self, deck: list[Piece], depth: int, found: list[Piece]) -> list[Piece]:
        for index in range(min(depth, len(deck))):
            found = added(found, deck[index if self.bottom else -1 - index])
        return found


class SoulOf(Selector):
    def __init__(self, hosts: Selector) -> None:
        self.hosts: Final = hosts

    def select(self, game: State, scope: Scope) -> list[Piece]:
        game.read |= SOULS
        found = NO_PIECES
        for piece in self.hosts.select(game, scope):
            unit = game.holder(piece)
            souls = _dropped_souls(game, piece) if unit is None else unit.soul
            found = souls if len(found) == 0 else found + souls
        return found


def _dropped_souls(game: State, piece: Piece) -> list[Piece]:
    unit = game.last_seen(piece)
    return NO_PIECES if unit is None else [soul for soul in unit.soul if game.place_of(soul) == DROP]


class Only(Selector):
    def __init__(self, cards: Selector, wanted: Matcher) -> None:
        self.cards: Final = cards
        self.wanted: Final = wanted

    def select(self, game: State, scope: Scope) -> list[Piece]:
        found = NO_PIECES
        for piece in self.cards.select(game, scope):
            if self.wanted.matches(game, piece, scope):
                found = added(found, piece)
        return found

    def count(self, game: State, scope: Scope, enough: i64) -> i64:
        total: i64 = 0
        for piece in self.cards.select(game, scope):
            if self.wanted.matches(game, piece, scope):
                total += 1
                if total >= enough:
                    break
        return total

    def covers(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        return self.cards.covers(game, piece, unit, scope) and self.wanted.fits(game, piece, unit, scope)


class Joined(Selector):
    def __init__(self, parts: list[Selector]) -> None:
        self.parts = parts

    def select(self, game: State, scope: Scope) -> list[Piece]:
        found = NO_PIECES
        for part in self.parts:
            for piece in part.select(game, scope):
                if not has(found, piece):
                    found = added(found, piece)
        return found
