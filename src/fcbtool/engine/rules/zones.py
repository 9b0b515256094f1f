"""The one place where cards change zones."""

from typing import Final

from mypy_extensions import i64

from fcbtool.engine import codes
from fcbtool.engine.codes import (
    BUDDY,
    DECK,
    DROP,
    FLAG,
    HAND,
    LEFT,
    LOST_DECK,
    PILES,
    REMOVED,
    SOUL,
    UNUSED,
    USING,
    ZONES,
)
from fcbtool.engine.model.pieces import NO_PIECES, Piece, added, has, without
from fcbtool.engine.model.state import Fighter, Note, State, Unit
from fcbtool.engine.model.steps import RULES, Cause, Happening
from fcbtool.engine.rules.continuous import keep_lasting, tell
from fcbtool.engine.rules.events import announce, fire
from fcbtool.engine.rules.flags import put_on_top
from fcbtool.engine.rules.protection import forbidden

_SEEN_BY_BOTH: Final[int] = sum([1 << place for place, (_, seen_by) in enumerate(ZONES) if seen_by == "both"])
_SEEN_BY_OWNER: Final[int] = sum([1 << place for place, (_, seen_by) in enumerate(ZONES) if seen_by != "nobody"])
_OF_DRAWING: Final[int] = 1 << codes.ON_DRAW | 1 << codes.ON_HAND_GROWS


def put(
    game: State,
    pieces: list[Piece],
    to: i64,
    cause: Cause,
    host: Unit | None = None,
    face_down: bool = False,
    bottom: bool = False,
) -> None:
    """Moves cards at once, past any saving. Those that leave the field drop their souls. `pieces` is no pile."""
    game.clock += 1
    if game.hears(codes.ON_PUT):
        for piece in pieces:
            _announce_put(game, piece, to, cause, bottom)
    origins = [game.where[piece.id] for piece in pieces] if game.observer is not None or host is not None else None
    emptied = NO_PIECES
    for piece in pieces:
        if game.where[piece.id] == SOUL and game.hears(codes.ON_SOUL_CHANGED):
            old_host = game.host(piece)
            if old_host is not None and not has(emptied, old_host.piece):
                emptied = [*emptied, old_host.piece]
        unit = lift(game, piece)
        _lay(game, piece if unit is None or unit.face is None else _turn_up(game, unit), to, host, face_down, bottom)
        if unit is not None:
            for soul in unit.soul:
                _lay(game, soul, DROP, None, False, False)
    for piece in emptied:
        announce(game, codes.ON_SOUL_CHANGED, piece.owner, piece.alone, cause)
    if to == HAND and game.hears(codes.ON_HAND_GROWS):
        for player in range(2):
            gained = sum([1 for piece in pieces if piece.owner == player])
            if gained > 0:
                announce(game, codes.ON_HAND_GROWS, player, NO_PIECES, cause, gained)
    if origins is not None:
        _report(game, pieces, origins, to, cause, host)


def _turn_up(game: State, blank: Unit) -> Piece:
    """A blank card that leaves the field is again the card that it stood for."""
    face = blank.face
    assert face is not None
    game.relocate(blank.piece, UNUSED)
    lift(game, face)
    return face


def _is_put_heard(game: State, piece: Piece, origin: i64, to: i64) -> bool:
    matchup = game.matchup
    if matchup.put_origins >> origin & 1 and matchup.put_ends >> to & 1:
        return True
    return piece.printed.text.put_origins >> origin & 1 != 0


def _announce_put(game: State, piece: Piece, to: i64, cause: Cause, bottom: bool) -> None:
    origin = game.where[piece.id]
    if _is_put_heard(game, piece, origin, to):
        happening = Happening(codes.ON_PUT, piece.owner, piece.alone, cause.pieces, cause)
        happening.origin, happening.to, happening.bottom = origin, to, bottom
        fire(game, happening)
    unit = game.holder(piece) if origin >= USING else None
    for soul in NO_PIECES if unit is None else unit.soul:
        _announce_put(game, soul, DROP, RULES, False)


def _report(game: State, pieces: list[Piece], origins: list[int], to: i64, cause: Cause, host: Unit | None) -> None:
    for index, piece in enumerate(pieces):
        if host is not None and game.hears_of(codes.ON_SOUL_ADDED, piece.alone):
            happening = Happening(codes.ON_SOUL_ADDED, host.piece.owner, piece.alone, host.piece.alone, cause)
            happening.origin, happening.to = origins[index], SOUL
            fire(game, happening)
        if game.observer is not None and origins[index] != USING:
            note = Note("put", piece.owner, piece)
            note.origin, note.place, note.sources = origins[index], to, cause.pieces
            tell(game, note)
    if host is not None and pieces:
        announce(game, codes.ON_SOUL_CHANGED, host.piece.owner, host.piece.alone, cause)


def lift(game: State, piece: Piece) -> Unit | None:
    """Takes a card out of its zone, to be USING. For a card that can have a soul, returns it with that soul."""
    fighter, place = game.fighter(piece.owner), game.where[piece.id]
    unit: Unit | None = None
    if place < PILES:
        _remove(fighter.piles[place], piece)
        if place == FLAG or place == BUDDY:
            fighter.face_down, fighter.covered = without(fighter.face_down, piece), without(fighter.covered, piece)
    elif place == SOUL:
        host = game.host(piece)
        assert host is not None
        host.soul, host.face_down = without(host.soul, piece), without(host.face_down, piece)
    elif place == USING:
        unit = game.holder(piece)
        if unit is not None:
            game.entering.remove(unit)
            _end_effects(game, piece)
    elif place >= LEFT:
        unit = _depart(game, fighter, piece)
    if len(game.off_field) > 0 and place < LEFT and place != USING:
        keep_lasting(game, [active for active in game.lasting if active.target is not piece])
    game.relocate(piece, USING)
    game.moved_at[piece.id] = game.clock
    return unit


def _remove(pile: list[Piece], piece: Piece) -> None:
    index = len(pile) - 1
    while pile[index] is not piece:
        index -= 1
    pile.pop(index)


def _depart(game: State, fighter: Fighter, piece: Piece) -> Unit:
    index = 0
    while fighter.field[index].piece is not piece:
        index += 1
    unit = fighter.field.pop(index)
    game.departed.append(unit)
    leave_battle(game, piece)
    if len(game.ordered) > 0:
        game.ordered = without(game.ordered, piece)
    _end_effects(game, piece)
    return unit


def _end_effects(game: State, piece: Piece) -> None:
    """Those on the card, and those that last while it stays."""
    if len(game.lasting) > 0:
        keep_lasting(
            game,
            [
                a
                for a in game.lasting
                if a.target is not piece and not (a.until == "source" and a.scope.source is piece)
            ],
        )
    if len(game.laters) > 0:
        game.laters = [
            reaction for reaction in game.laters if not (reaction.until == "source" and reaction.scope.source is piece)
        ]


def leave_battle(game: State, piece: Piece) -> None:
    battle = game.battle
    if battle is not None:
        game.touch(codes.BATTLE)
        if game.hears(codes.ON_BATTLE_END) and (has(battle.attackers, piece) or has(battle.targets, piece)):
            battle.fallen = [*battle.fallen, piece]
        if piece.owner == battle.player:
            battle.attackers = without(battle.attackers, piece)
        else:
            battle.targets = without(battle.targets, piece)


def _lay(game: State, piece: Piece, to: i64, host: Unit | None, face_down: bool, bottom: bool) -> None:
    fighter = game.fighter(piece.owner)
    if fighter.lost and to == DECK and not piece.printed.is_lost:
        to = REMOVED  # the two kinds never mix in a deck
    game.relocate(piece, to)
    game.moved_at[piece.id] = game.clock
    if to < PILES:
        if bottom:
            fighter.piles[to].insert(0, piece)
        else:
            fighter.piles[to].append(piece)
        if to == FLAG or to == BUDDY:
            _lay_aside(game, piece, to, face_down, bottom)
    else:
        assert to == SOUL and host is not None
        host.soul = piece.alone if len(host.soul) == 0 else host.soul + piece.alone
        if face_down:
            host.face_down = [*host.face_down, piece]


def _lay_aside(game: State, piece: Piece, to: i64, face_down: bool, under: bool) -> None:
    fighter = game.fighter(piece.owner)
    if face_down:
        fighter.face_down = [*fighter.face_down, piece]
    if to == FLAG and under:
        fighter.covered = [*fighter.covered, piece]
    elif to == FLAG:
        put_on_top(game, piece)


def take_lost_deck(game: State, player: i64) -> None:
    fighter = game.fighter(player)
    for origin, to in ((DECK, REMOVED), (LOST_DECK, DECK)):
        for piece in fighter.piles[origin]:
            game.relocate(piece, to)
        fighter.piles[to].extend(fighter.piles[origin])
        fighter.piles[origin].clear()
    fighter.lost = True
    shuffle(game, player)
    if game.observer is not None:
        tell(game, Note("lost_deck", player))


def top_cards(pile: list[Piece], count: int) -> list[Piece]:
    """Of a deck or gauge, from the top down."""
    found = NO_PIECES
    for index in range(min(count, len(pile))):
        found = added(found, pile[-1 - index])
    return found


def draw(game: State, player: i64, count: int, cause: Cause) -> int:
    if forbidden(game, player, "draw_any"):
        return 0
    deck = game.fighter(player).deck
    unnoticed = count == 1 and len(deck) > 0 and game.heard & _OF_DRAWING == 0 and game.observer is None
    if unnoticed and not _is_put_heard(game, deck[-1], DECK, HAND):
        _draw_unnoticed(game, game.fighter(player))
        return 1
    drawn = top_cards(deck, count)
    if len(drawn) > 0:
        put(game, drawn, HAND, cause)
        announce(game, codes.ON_DRAW, player, NO_PIECES, cause, len(drawn))
    return len(drawn)


def _draw_unnoticed(game: State, fighter: Fighter) -> None:
    """The short way of `put`, for the commonest move of all."""
    piece = fighter.deck.pop()
    fighter.hand.append(piece)
    game.clock += 1
    game.relocate(piece, HAND)
    game.moved_at[piece.id] = game.clock


def shuffle(game: State, player: i64) -> None:
    fighter = game.fighter(player)
    fighter.shuffler.shuffle(fighter.deck)
    for either in game.fighters:
        if either.known:
            either.known = [p for p in either.known if p.owner != player or game.where[p.id] != DECK]
    game.touch(1 << DECK << fighter.shift)


def show(game: State, player: i64, pieces: list[Piece]) -> None:
    fighter = game.fighter(player)
    fighter.known = fighter.known + [piece for piece in pieces if not has(fighter.known, piece)]


def visible(game: State, player: i64, piece: Piece) -> bool:
    place = game.where[piece.id]
    if place == SOUL:
        host = game.host(piece)
        seen = host is None or host.piece.owner == player or not has(host.face_down, piece)
    elif place == FLAG or place == BUDDY:
        seen = piece.owner == player or not has(game.fighter(piece.owner).face_down, piece)
    else:
        seen = (_SEEN_BY_OWNER if piece.owner == player else _SEEN_BY_BOTH) >> place & 1 != 0
    return seen or has(game.fighter(player).known, piece)


def move(game: State, unit: Unit, area: i64, cause: Cause, oppress: bool = False) -> None:
    """From one area to another, which is no change of zone."""
    piece, origin = unit.piece, unit.area
    unit.area, unit.oppressing = area, oppress
    game.relocate(piece, area)
    if game.hears_of(codes.ON_MOVE, piece.alone):
        happening = Happening(codes.ON_MOVE, piece.owner, piece.alone, cause.pieces, cause)
        happening.origin, happening.to = origin, area
        fire(game, happening)
    if game.observer is not None:
        note = Note("move", piece.owner, piece)
        note.origin, note.place = origin, area
        tell(game, note)


def turn_card(game: State, unit: Unit, rested: bool, cause: Cause) -> None:
    unit.rested = rested
    game.touch(codes.RESTING)
    announce(game, codes.ON_REST if rested else codes.ON_STAND, unit.piece.owner, unit.piece.alone, cause)
