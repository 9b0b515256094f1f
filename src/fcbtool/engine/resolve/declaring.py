"""The life of a use: declaring it, the answer, entering the field, and clearing it away."""

from typing import Final, assert_never

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.engine import codes
from fcbtool.engine.codes import BUDDY, DROP, HAND, ITEM, LEFT, NOWHERE, SET, SET_KEYWORD, SOUL, USING
from fcbtool.engine.model.pieces import NO_PIECES, PASS, YES, Option, Piece, Reaction, Scope
from fcbtool.engine.model.state import NO_REACTIONS, Note, NoteEvent, Spent, State, Unit
from fcbtool.engine.model.steps import NOBODY, RULES, Cause, Frame, Happening
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.resolve.costs import allowed, can_afford, discount
from fcbtool.engine.resolve.query import holds
from fcbtool.engine.rules.check import check_field, end_game
from fcbtool.engine.rules.continuous import refresh, tell
from fcbtool.engine.rules.events import announce, fire, interrupt
from fcbtool.engine.rules.life import gain_life, pay_life
from fcbtool.engine.rules.options import add_offers, add_uses, counter_times, in_own_main, may_react
from fcbtool.engine.rules.protection import forbidden
from fcbtool.engine.rules.zones import leave_battle, lift, put, top_cards

_OF_DECLARING: Final[int] = sum([1 << codes.EVENTS[kind] for kind in ("use", "call", "cast", "act", "trigger")])


def declare(game: State, option: Option, answering: Frame | None = None) -> None:
    """A fighter uses a card or an [Act]."""
    use, piece = option.use, option.piece
    assert use is not None and piece is not None
    scope = piece.scope if option.reaction is None else option.reaction.scope
    if answering is not None:
        scope = scope.edited()
        scope.answered = answering.scope.source.alone
    frame = begin(game, use, scope, option.area)
    frame.answerable = use.answerable and answering is None
    if use.counter and (answering is not None or not in_own_main(game, piece.owner)):
        frame.as_counter = True
        game.fighter(piece.owner).counters += 1
    if use.calls and piece.printed.is_impact_monster:
        game.impact_calls += 1
    elif use.kind == "impact transform":
        game.impact_transformed = True


def trigger(game: State, reaction: Reaction, answerable: bool) -> None:
    if allowed(game, reaction.use, reaction.scope):
        frame = begin(game, reaction.use, reaction.scope, NOWHERE)
        frame.clock, frame.answerable = reaction.clock, answerable and reaction.use.answerable


def begin(game: State, use: Use, scope: Scope, area: i64) -> Frame:
    piece = scope.source
    origin = game.where[piece.id]
    if origin == SOUL and not scope.host:
        host = game.host(piece)
        scope = scope.edited()
        scope.host = NO_PIECES if host is None else host.piece.alone
    for limit in use.limits:
        game.spent.append(Spent(piece, use, limit))
    gauge_off = life_off = 0
    if use.discounted and game.fighter(piece.owner).ruled & codes.DISCOUNT:
        gauge_off, life_off = discount(game, use, piece, "gauge"), discount(game, use, piece, "life")
    if use.plays_card and origin < LEFT:
        game.clock += 1
        lift(game, piece)
        _start_afresh(game, piece)
        if use.kind != "cast" or piece.printed.keywords & SET_KEYWORD:
            game.entering.append(Unit(piece, area if use.calls else SET if use.kind == "cast" else ITEM))
    frame = Frame(use, scope, game.clock)
    frame.area, frame.origin, frame.gauge_off, frame.life_off = area, origin, gauge_off, life_off
    game.stack.append(frame)
    game.resolutions += 1
    if game.observer is not None:
        _tell(game, frame, "declare")
    if game.resolutions > codes.RESOLUTIONS_A_TURN or len(game.triggers) + len(game.lasting) > codes.PILED_UP:
        end_game(game, None, "unfinished")
    return frame


def _start_afresh(game: State, piece: Piece) -> None:
    """A card that comes back to the field is a new one: it has done nothing this turn, and used none of its limits."""
    if len(game.spent) > 0:
        game.spent = [spent for spent in game.spent if spent.piece is not piece or spent.outlives_card]
    if len(game.tallies) > 0:
        game.tallies = [tally for tally in game.tallies if tally.piece is not piece]
        game.touch(codes.TALLIES)


def offer_buddy_call(game: State, frame: Frame) -> None:
    piece = frame.scope.source
    if game.fighter(piece.owner).buddy_for(piece) is not None and game.can_use(piece) and not frame.buddy:
        game.ask("buddy", piece.owner, [YES, PASS]).scope = frame.scope


def call_buddy(game: State, frame: Frame) -> None:
    """The declared card rests in the buddy zone, and the buddy is called in its place."""
    piece = frame.scope.source
    fighter = game.fighter(piece.owner)
    buddy = fighter.buddy_for(piece)
    assert buddy is not None
    lift(game, piece)
    zone = fighter.piles[BUDDY]
    zone[zone.index(buddy)] = piece
    fighter.rested_buddies = [*fighter.rested_buddies, piece]
    game.relocate(piece, BUDDY)
    game.relocate(buddy, USING)
    game.entering.append(Unit(buddy, frame.area if frame.use.calls else ITEM))
    frame.buddy = True
    frame.scope = frame.scope.edited()
    frame.scope.source = buddy
    if frame.parent != NOBODY:
        parent = game.stack[frame.parent]
        assert isinstance(parent, Frame)
        parent.scope = parent.scope.swapping(piece, buddy)


def before_equip(game: State, frame: Frame) -> None:
    piece = frame.scope.source
    if game.hears_of(codes.WOULD_EQUIP, piece.alone):
        interrupt(game, Happening(codes.WOULD_EQUIP, piece.owner, piece.alone, frame.cause.pieces, frame.cause))


def _another_copy(game: State, frame: Frame) -> Piece | None:
    for piece in game.fighter(frame.scope.player).hand:
        if piece.printed is frame.scope.source.printed:
            return piece if allowed(game, frame.use, piece.scope) and can_afford(game, frame.use, piece.scope) else None
    return None


def offer_together(game: State, frame: Frame) -> None:
    if frame.origin == HAND and _another_copy(game, frame) is not None:
        decision = game.ask("together", frame.scope.player, [YES, PASS])
        decision.scope, decision.effect = frame.scope, frame.use.effect


def cast_together(game: State, frame: Frame) -> None:
    """The copies are one use, so only the last of them can be answered."""
    piece = _another_copy(game, frame)
    assert piece is not None
    copy = begin(game, frame.use, piece.scope, NOWHERE)
    copy.answerable, copy.as_counter = frame.answerable, frame.as_counter
    frame.answerable = False


def offer_answer(game: State, frame: Frame) -> None:
    opponent = 1 - frame.scope.player
    if frame.gauge_off < 0 or frame.life_off < 0:
        _pay_surcharge(game, frame)
    offers = _announce_use(game, frame)
    if not frame.answerable:
        return
    options = game.listing
    if may_react(game, opponent):
        add_uses(game, opponent, counter_times(game, opponent), options)
    if len(offers) > 0:
        add_offers(game, opponent, offers, options, True)
    if game.battle is not None and game.battle.live and len(game.battle.offers) > 0:
        add_offers(game, opponent, game.battle.offers, options, True)
    if len(options) > 0:
        options.append(PASS)
        frame.awaiting, game.listing = True, []
        decision = game.ask("answer", opponent, options)
        decision.scope, decision.effect = frame.scope, frame.use.effect


def _pay_surcharge(game: State, frame: Frame) -> None:
    player = frame.scope.player
    put(game, top_cards(game.fighter(player).gauge, -frame.gauge_off), DROP, frame.as_cause())
    if frame.life_off < 0:
        pay_life(game, player, -frame.life_off, frame.as_cause())
    refresh(game)


def _announce_use(game: State, frame: Frame) -> list[Reaction]:
    """Returns the other fighter's cards that name this use as their moment: they are answers to it."""
    if game.heard & _OF_DECLARING == 0:
        return NO_REACTIONS
    name, piece, earlier = frame.use.kind, frame.scope.source, len(game.offers)
    if frame.use.plays_card and frame.parent == NOBODY:
        _announce_declared(game, frame, codes.ON_USE, frame.cause)
    if name == "call" and game.can_use(piece):
        _announce_declared(game, frame, codes.ON_CALL, frame.cause)
    if name == "cast" or (name == "call" and piece.printed.is_impact_monster and frame.parent == NOBODY):
        _announce_declared(game, frame, codes.ON_CAST, frame.cause)
    elif name == "act" or name == "trigger":
        _announce_declared(game, frame, codes.ON_ACT if name == "act" else codes.ON_TRIGGER, frame.as_cause())
    if len(game.offers) == earlier:
        return NO_REACTIONS
    offers = game.offers[earlier:]
    game.offers = game.offers[:earlier] + [reaction for reaction in offers if reaction.scope.player == piece.owner]
    return offers


def _announce_declared(game: State, frame: Frame, kind: i64, cause: Cause) -> None:
    if game.hears_of(kind, frame.scope.source.alone):
        piece = frame.scope.source
        happening = Happening(kind, piece.owner, piece.alone, frame.cause.pieces, cause)
        happening.origin, happening.to, happening.host = frame.origin, frame.area, frame.scope.host
        fire(game, happening)


def refund(game: State, frame: Frame) -> None:
    """The ability was declined."""
    for limit in frame.use.limits:
        mine = [spent for spent in game.spent if spent.limit is limit and spent.piece is frame.scope.source]
        if mine and limit.unless_declined:
            game.spent = [spent for spent in game.spent if spent is not mine[-1]]


def answered(game: State, frame: Frame) -> None:
    frame.awaiting = False
    slot = frame.use.target_slot
    if frame.nullified:
        frame.next = len(frame.use.ops) - 1
    elif slot >= 0 and game.clock > frame.clock:
        chosen = frame.scope.slot(slot)
        staying = [p for p in chosen.pieces if game.where[p.id] >= LEFT and game.moved_at[p.id] <= chosen.clock]
        if len(staying) < len(chosen.pieces):
            frame.scope = frame.scope.naming(slot, staying, chosen.zone, game.clock)


def nullify_use(game: State) -> bool:
    """Nullifies the use that is being answered, if it can be."""
    for step in reversed(game.stack):
        if isinstance(step, Frame) and step.awaiting:
            piece = step.scope.source
            if step.use.plays_card and forbidden(game, piece.owner, "be_nullified", piece):
                return False
            for rule in piece.printed.card.rules if step.use.plays_card else []:
                if not isinstance(rule, t.CannotBeNullified):
                    continue
                if rule.condition is None or holds(game, rule.condition, step.scope):
                    return False
            step.nullified = True
            return True
    return False


def take_over(game: State, frame: Frame, base: Piece) -> None:
    """A call on top of a card takes that card and its soul."""
    unit, old = game.holder(frame.scope.source), game.unit(base)
    if unit is not None and old is not None:
        unit.soul, unit.face_down = unit.soul + old.soul, unit.face_down + old.face_down
        old.soul = old.face_down = NO_PIECES
        put(game, base.alone, SOUL, frame.as_cause(), unit)


def enter(game: State, frame: Frame) -> None:
    piece = frame.scope.source
    if frame.base is not None and game.can_use(piece):
        take_over(game, frame, frame.base)
    unit = game.holder(piece)
    if unit is not None and frame.origin < LEFT and not game.can_use(piece):
        frame.next = len(frame.use.ops) - 1  # it is dropped, and triggers nothing
        return
    if unit is None or (frame.origin >= LEFT) != (game.where[piece.id] >= LEFT):
        frame.next = len(frame.use.ops) - 1
        frame.nullified = True  # an answer took the monster that was to be equipped
        return
    fighter = game.fighter(piece.owner)
    if frame.origin >= LEFT:
        fighter.field = [other for other in fighter.field if other is not unit]
        leave_battle(game, piece)
        unit.area, unit.oppressing = ITEM, False
    else:
        game.entering.remove(unit)
        game.clock += 1
        frame.clock = game.moved_at[piece.id] = game.clock
    unit.form = frame.use.form
    fighter.field.append(unit)
    game.relocate(piece, unit.area)
    game.crowded = True
    if frame.buddy:
        gain_life(game, piece.owner, 1, RULES)


def entered(game: State, frame: Frame) -> None:
    """An effect that goes on to change levels, as in "it becomes level 0", does so before total level is checked."""
    parent = None if frame.parent == NOBODY else game.stack[frame.parent]
    resizing = parent if isinstance(parent, Frame) and parent.use.changes_level else None
    if not check_field(game, resizing is None):
        frame.next -= 1
        return
    piece, kind = frame.scope.source, frame.use.kind
    if kind == "call" and game.observer is not None:
        if resizing is None:
            _tell(game, frame, "call")
        else:
            resizing.unreported = [*resizing.unreported, _note(frame, "call")]
    if game.heard == 0 or game.where[piece.id] < LEFT:
        return
    form = frame.use.form
    if form is None:
        _announce_entry(game, frame, codes.ON_ENTER)
    elif form == "transform" or form == "impact transform":
        _announce_entry(game, frame, codes.ON_TRANSFORM)
    elif form == "ride" or form == "station":
        _announce_entry(game, frame, codes.ON_RIDE if form == "ride" else codes.ON_STATION)
    elif form != "dragonify":
        assert_never(form)
    if kind != "call":
        _announce_entry(game, frame, codes.ON_SET if kind == "cast" else codes.ON_EQUIP)
    if frame.buddy:
        announce(game, codes.ON_BUDDY_CALL, piece.owner, piece.alone, frame.cause)


def _announce_entry(game: State, frame: Frame, kind: i64) -> None:
    if game.hears_of(kind, frame.scope.source.alone):
        piece, cause = frame.scope.source, frame.cause
        happening = Happening(kind, piece.owner, piece.alone, cause.pieces, cause)
        happening.origin, happening.to, happening.host = frame.origin, game.where[piece.id], frame.scope.host
        fire(game, happening)


def finish(game: State, frame: Frame) -> None:
    piece, kind = frame.scope.source, frame.use.kind
    if frame.use.changes_level and not check_field(game):
        frame.next -= 1
        return
    for note in frame.unreported:
        tell(game, note)
    game.stack.pop()
    if frame.use.plays_card and game.where[piece.id] == USING:
        put(game, piece.alone, DROP, RULES)
    if game.observer is not None:
        if kind != "call":
            _tell(game, frame, kind if kind == "cast" or kind == "act" or kind == "trigger" else "equip")
        elif frame.nullified:
            _tell(game, frame, "call_nullified")


def play_by_effect(game: State, parent: Frame, use: Use, piece: Piece, area: i64, base: Piece | None) -> Frame:
    cause: Cause = parent.as_cause()
    place = len(game.stack) - 1
    frame = begin(game, use, piece.scope, area)
    frame.answerable, frame.cause, frame.parent, frame.base = False, cause, place, base
    return frame


def _tell(game: State, frame: Frame, event: NoteEvent) -> None:
    tell(game, _note(frame, event))


def _note(frame: Frame, event: NoteEvent) -> Note:
    note = Note(event, frame.scope.player, frame.scope.source)
    note.use, note.origin, note.place, note.sources = frame.use, frame.origin, frame.area, frame.cause.pieces
    note.counter, note.buddy, note.nullified = frame.as_counter, frame.buddy, frame.nullified
    note.took_effect = frame.took_effect
    return note
