"""Matching what happens against the cards that wait for it."""

from fcbtool.engine.codes import DECK, GAUGE, HAND, LEFT, ON_BATTLE_END, SOUL
from fcbtool.engine.model.pieces import NO_PIECES, Piece, Reaction, Scope, has
from fcbtool.engine.model.state import State, Tally
from fcbtool.engine.model.steps import NOBODY, Cause, Happening, Window
from fcbtool.engine.prepare.matchup import Listener, Watch
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.resolve.query import contains, holds, is_who
from fcbtool.engine.rules.continuous import has_text, refresh


def announce(game: State, kind: int, player: int, cards: list[Piece], cause: Cause, amount: int = 0) -> None:
    """For the events whose `other` is their cause."""
    if game.hears(kind):
        happening = Happening(kind, player, cards, cause.pieces, cause)
        happening.amount = amount
        fire(game, happening)


def fire(game: State, happening: Happening) -> None:
    """Triggers and offered cards wait for the next play timing."""
    _gather(game, happening, game.triggers, game.offers)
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


def would_trigger(game: State, happening: Happening, player: int) -> list[Reaction]:
    """The triggers of that fighter's cards on the field, which both fighters can foresee."""
    found: list[Reaction] = []
    for listener in game.matchup.listeners[happening.kind]:
        piece, use = listener.piece, listener.use
        if use is None or use.kind != "trigger" or piece.owner != player or game.where[piece.id] < LEFT:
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
        for event in later.use.events:
            watch = game.matchup.watches[id(event)]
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
        piece, use = listener.piece, listener.use
        if listener.watch.own and not has(happening.cards, piece):
            continue
        if use is None:
            assert listener.counting is not None
            for _ in _matching(game, listener.watch, happening, piece.scope):
                game.tallies.append(Tally(piece, listener.counting, happening.amount))
        elif _listening(game, listener, use):
            _reaction(game, use, listener.watch, happening, piece, triggers if use.kind == "trigger" else offers)
    if game.modified:
        for fighter in game.fighters:
            for unit in fighter.field:
                for gained in unit.gained:
                    for event in gained.events:
                        watch = game.matchup.watches[id(event)]
                        if watch.kind == happening.kind:
                            reactions = triggers if gained.kind == "trigger" else offers
                            _reaction(game, gained, watch, happening, unit.piece, reactions)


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
    if use.kind != "trigger" and use.zones >> HAND & 1 and place in (HAND, DECK, GAUGE, SOUL):
        # Every unseen copy is listed and its place checked later, so the waiting offers give no hand away.
        return True
    return use.zones >> place & 1 != 0 and has_text(game, piece)


def _reaction(
    game: State, use: Use, watch: Watch, happening: Happening, piece: Piece, reactions: list[Reaction]
) -> None:
    for scope in _matching(game, watch, happening, piece.scope):
        reactions.append(Reaction(use, scope, game.clock, happening.kind))


def _matching(game: State, watch: Watch, happening: Happening, scope: Scope) -> list[Scope]:
    """A scope for each time that the happening counts as the event."""
    found: list[Scope] = []
    if not _circumstances_fit(watch, happening, scope):
        return found
    event, others = watch.event, happening.others
    wanted, wanted_other = event.card, event.other
    if watch.self_referring:
        scope = scope.edited()
        scope.event, scope.other = happening.cards, others
    if wanted_other is not None:
        others = [piece for piece in others if contains(game, wanted_other, piece, scope)]
        if not others:
            return found
    if wanted is None:
        groups = [happening.cards]
    else:
        groups = [
            piece.alone for piece in happening.cards if contains(game, wanted, piece, _as_of(game, watch, piece, scope))
        ]
    for cards in groups:
        seen = scope.edited()
        seen.event, seen.other, seen.amount = cards, others, happening.amount
        host = game.host(scope.source) if game.where[scope.source.id] == SOUL else None
        seen.host = happening.host if has(cards, scope.source) else NO_PIECES
        if host is not None:
            seen.host = host.piece.alone
        if event.during is None or holds(game, event.during, seen):
            found.append(seen)
    return found


def _as_of(game: State, watch: Watch, piece: Piece, scope: Scope) -> Scope:
    """A battle ends for a card that fell in it, too."""
    if watch.kind != ON_BATTLE_END or game.where[piece.id] >= LEFT:
        return scope
    scope = scope.edited()
    scope.fallen = piece
    return scope


def _circumstances_fit(watch: Watch, happening: Happening, scope: Scope) -> bool:
    event, cause = watch.event, happening.cause
    if event.who != "each" and (happening.player == NOBODY or not is_who(event.who, happening.player, scope)):
        return False
    if event.by != "each" and (cause.player == NOBODY or not is_who(event.by, cause.player, scope)):
        return False
    if event.how is not None and event.how != cause.how:
        return False
    if (watch.origin and not watch.origin >> happening.origin & 1) or (watch.to and not watch.to >> happening.to & 1):
        return False
    if event.bottom and not happening.bottom:
        return False
    if watch.title is None or (cause.titles is not None and watch.title in cause.titles):
        return True
    return cause.how == "effect" and any(piece.printed.name_key == watch.title for piece in cause.pieces)
