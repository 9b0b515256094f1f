"""Matching what happens against the cards that wait for it."""

from typing import Final

from mypy_extensions import i64

from fcbtool.engine.codes import EACH, LEFT, ON_BATTLE_END, SOUL, TALLIES
from fcbtool.engine.model.pieces import NO_PIECES, Piece, Reaction, Scope, added, has
from fcbtool.engine.model.state import State, Tally
from fcbtool.engine.model.steps import NOBODY, Cause, Happening, Window
from fcbtool.engine.prepare.matchup import UNSEEN, Listener
from fcbtool.engine.prepare.watches import Watch
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.query.kinds import includes
from fcbtool.engine.rules.continuous import has_text, refresh

_NO_SCOPES: Final[list[Scope]] = []


def announce(game: State, kind: i64, player: i64, cards: list[Piece], cause: Cause, amount: int = 0) -> None:
    """For the events whose `other` is their cause."""
    if game.hears_of(kind, cards):
        happening = Happening(kind, player, cards, cause.pieces, cause)
        happening.amount = amount
        fire(game, happening)


def fire(game: State, happening: Happening) -> None:
    """Triggers and offered cards wait for the next play timing."""
    _gather(game, happening, game.triggers, game.offers)
    if len(game.laters) == 0:
        return
    for reaction in later_reactions(game, happening):
        later = reaction.later
        if later is not None and has_reaction(game.laters, later):
            game.triggers.append(reaction)
            use_up(game, later)


def interrupt(game: State, happening: Happening) -> bool:
    """Opens a window before a "would" event, if anything can change it."""
    replacements: list[Reaction] = []
    offers: list[Reaction] = []
    _gather(game, happening, replacements, offers)
    if not (replacements or offers or game.laters):
        return False
    game.stack.append(Window(offers, replacements, happening))
    return True


def would_trigger(game: State, happening: Happening, player: i64) -> list[Reaction]:
    """The triggers of that fighter's cards on the field, which both fighters can foresee."""
    found: list[Reaction] = []
    for listener in game.matchup.listeners[happening.kind]:
        piece, use = listener.piece, listener.use
        if use is None or not use.triggered or piece.owner != player or game.where[piece.id] < LEFT:
            continue
        if _listening(game, listener, use):
            _reaction(game, use, listener.watch, happening, piece, found)
    return found


def has_reaction(reactions: list[Reaction], reaction: Reaction) -> bool:
    return any(other is reaction for other in reactions)


def use_up(game: State, later: Reaction) -> None:
    if later.once:
        game.laters = [other for other in game.laters if other is not later]


def later_reactions(game: State, happening: Happening) -> list[Reaction]:
    found: list[Reaction] = []
    for later in game.laters:
        for watch in later.use.watches:
            if watch.kind != happening.kind or (later.asleep and later.since == game.turn):
                continue
            # A card that has left the field is no longer the one that was meant, even if it is back.
            left = [piece for piece in later.on_field if game.moved_at[piece.id] > later.clock]
            meant = later.scope.forgetting(left) if left else later.scope
            for scope in [] if meant.gone and watch.own else _matching(game, watch, happening, meant):
                reaction = Reaction(later.use, scope, game.clock, happening.kind)
                reaction.later = later
                found.append(reaction)
    return found


def _gather(game: State, happening: Happening, triggers: list[Reaction], offers: list[Reaction]) -> None:
    refresh(game)
    for listener in game.matchup.listeners[happening.kind]:
        if listener.watch.own:
            if not has(happening.cards, listener.piece):
                continue
        elif not listener.places >> game.where[listener.piece.id] & 1:
            continue
        piece, use, watch = listener.piece, listener.use, listener.watch
        if use is None:
            assert watch.counting is not None
            for _ in _matching(game, watch, happening, piece.scope):
                game.tallies.append(Tally(piece, watch.counting, happening.amount))
                game.touch(TALLIES)
        elif _listening(game, listener, use):
            _reaction(game, use, watch, happening, piece, triggers if use.triggered else offers)
    if game.modified:
        for fighter in game.fighters:
            for unit in fighter.field:
                for gained in unit.gained:
                    for watch in gained.watches:
                        if watch.kind == happening.kind:
                            _reaction(
                                game, gained, watch, happening, unit.piece, triggers if gained.triggered else offers
                            )


def _listening(game: State, listener: Listener, use: Use) -> bool:
    piece = listener.piece
    place = game.where[piece.id]
    if game.fighter(piece.owner).stopped:
        return False
    if place >= LEFT:
        if not (listener.watch.own or use.zones >> place & 1):
            return False
        unit = game.unit(piece)
        return unit is not None and not unit.nullified and not unit.lost & use.keyword
    if listener.watch.own:
        return game.can_use(piece) and listener.watch.kind != ON_BATTLE_END
    if listener.unseen and UNSEEN >> place & 1:
        return True
    return use.zones >> place & 1 != 0 and has_text(game, piece)


def _reaction(
    game: State, use: Use, watch: Watch, happening: Happening, piece: Piece, reactions: list[Reaction]
) -> None:
    for scope in _matching(game, watch, happening, piece.scope):
        reactions.append(Reaction(use, scope, game.clock, happening.kind))


def _matching(game: State, watch: Watch, happening: Happening, scope: Scope) -> list[Scope]:
    """A scope for each time that the happening counts as the event."""
    if not _circumstances_fit(watch, happening, scope):
        return _NO_SCOPES
    wanted, others = watch.cards, happening.others
    if watch.self_referring:
        scope = scope.edited()
        scope.event, scope.other = happening.cards, others
    if watch.others is not None:
        others = NO_PIECES
        for piece in happening.others:
            if watch.others.contains(game, piece, scope):
                others = added(others, piece)
        if len(others) == 0:
            return _NO_SCOPES
    if wanted is None:
        return _counted(game, watch, happening, scope, happening.cards, others)
    found = _NO_SCOPES
    for piece in happening.cards:
        if wanted.contains(game, piece, _as_of(game, watch, piece, scope)):
            scopes = _counted(game, watch, happening, scope, piece.alone, others)
            found = scopes if len(found) == 0 else found + scopes
    return found


def _counted(
    game: State, watch: Watch, happening: Happening, scope: Scope, cards: list[Piece], others: list[Piece]
) -> list[Scope]:
    """The scope of the event for these cards, unless it came at the wrong time."""
    seen = scope.edited()
    seen.event, seen.other, seen.amount = cards, others, happening.amount
    host = game.host(scope.source) if game.where[scope.source.id] == SOUL else None
    seen.host = happening.host if has(cards, scope.source) else NO_PIECES
    if host is not None:
        seen.host = host.piece.alone
    return [seen] if watch.during is None or watch.during.holds(game, seen) else _NO_SCOPES


def _as_of(game: State, watch: Watch, piece: Piece, scope: Scope) -> Scope:
    """A battle ends for a card that fell in it, too."""
    if watch.kind != ON_BATTLE_END or game.where[piece.id] >= LEFT:
        return scope
    scope = scope.edited()
    scope.fallen = piece
    return scope


def _circumstances_fit(watch: Watch, happening: Happening, scope: Scope) -> bool:
    event, cause = watch.event, happening.cause
    if not (watch.origin >> happening.origin & 1 and watch.to >> happening.to & 1):
        return False
    if watch.who != EACH and (happening.player == NOBODY or not includes(watch.who, happening.player, scope)):
        return False
    if watch.by != EACH and (cause.player == NOBODY or not includes(watch.by, cause.player, scope)):
        return False
    if event.how is not None and event.how != cause.how:
        return False
    if event.bottom and not happening.bottom:
        return False
    if watch.title is None or (cause.titles is not None and watch.title in cause.titles):
        return True
    return cause.how == "effect" and any(piece.printed.name_key == watch.title for piece in cause.pieces)
