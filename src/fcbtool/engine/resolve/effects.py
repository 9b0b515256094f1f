"""Carrying out one plain effect. One that cannot be done marks its frame as failed, for "if you do"."""

from typing import Final, assert_never

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.engine import codes
from fcbtool.engine.codes import DECK, DROP, EACH, GAUGE, HAND, ITEM, LEFT, LIFELINK, SOUL, YOU
from fcbtool.engine.model.pieces import NO_PIECES, Active, Option, Piece, Reaction, Scope, added, has, without
from fcbtool.engine.model.state import Battle, Note, State
from fcbtool.engine.model.steps import NOBODY, Frame, Happening, Hurt, Leaving
from fcbtool.engine.prepare.program import Op
from fcbtool.engine.query.kinds import first_of
from fcbtool.engine.resolve.costs import base_in, can_undergo, nullifies_lifelink
from fcbtool.engine.resolve.declaring import finish, nullify_use, take_over
from fcbtool.engine.resolve.picking import numbers, remaining, subjects
from fcbtool.engine.resolve.placing import place, place_each
from fcbtool.engine.rules.check import end_game
from fcbtool.engine.rules.continuous import tell
from fcbtool.engine.rules.events import announce, fire, interrupt
from fcbtool.engine.rules.flags import reverse, turn_face_down
from fcbtool.engine.rules.leaving import distinct, record
from fcbtool.engine.rules.life import deal, gain_life, pay_life, set_life
from fcbtool.engine.rules.protection import forbidden, protected
from fcbtool.engine.rules.turn import add_attack_phase, end_phase
from fcbtool.engine.rules.zones import draw, put, show, shuffle, take_lost_deck, top_cards, turn_card

_ONE: Final = [[0], [1]]
_BOTH: Final = [[0, 1], [1, 0]]


def _players(game: State, op: Op, scope: Scope) -> list[int]:
    return (_BOTH if op.whose == EACH else _ONE)[first_of(game, op.whose, scope)]


def do(game: State, frame: Frame, op: Op) -> None:
    effect, scope = t.closed(op.effect), frame.scope
    if isinstance(effect, t.Pay):
        _pay(game, frame, op, effect)
    elif isinstance(effect, t.Put):
        _put(game, frame, op, effect)
    elif isinstance(effect, t.Destroy):
        _destroy(game, frame, op)
    elif isinstance(effect, t.Apply):
        _apply(game, frame, op, effect)
    elif isinstance(effect, t.Cancel):
        frame.failed = not _cancel(game, frame, effect.what) or frame.failed
    elif isinstance(effect, t.Draw):
        for player in _players(game, op, scope):
            count = 0 if forbidden(game, player, "draw") else op.amount.value(game, scope)
            frame.failed = draw(game, player, count, frame.as_cause()) == 0 or frame.failed
    elif isinstance(effect, t.Damage):
        parent, damage = len(game.stack) - 1, op.amount.value(game, scope)
        for player in reversed(_players(game, op, scope)):
            deal(game, player, damage, frame.as_cause(), effect.unreducible, parent).final = effect.final
    elif isinstance(effect, t.Life):
        _life(game, frame, op, effect)
    elif isinstance(effect, t.Choose):
        frame.failed = frame.failed or not op.subjects.select(game, scope)
    elif isinstance(effect, (t.Rest, t.Stand)):
        _turn_cards(game, frame, op)
    elif isinstance(effect, t.Shuffle):
        for player in _players(game, op, scope):
            if not effect.if_searched or frame.searched >> player & 1:
                shuffle(game, player)
    elif isinstance(effect, (t.Play, t.MoveTo, t.Disguise)):
        place_each(game, frame, op)
    elif isinstance(effect, t.Later):
        assert op.later is not None
        later = Reaction(op.later, scope, game.clock, codes.EVENTS[effect.event.kind])
        later.once, later.until, later.since = effect.once, effect.until, game.turn
        later.asleep = effect.next_turn
        later.on_field = [unit.piece for fighter in game.fighters for unit in fighter.field]
        game.laters.append(later)
    elif isinstance(effect, t.ReduceDamage):
        _reduce_damage(game, frame, op, effect)
    elif isinstance(effect, t.Look):
        _look(game, frame, op, effect)
    elif isinstance(effect, t.OnTopOf):
        area = frame.area if frame.use.kind == "call" else ITEM
        base = base_in(game, op.subjects, area, scope)
        if base is not None:
            take_over(game, frame, base)
    elif isinstance(effect, t.Redirect):
        frame.failed = not _redirect(game, frame, op, effect) or frame.failed
    elif isinstance(effect, t.AttackWith):
        game.ordered = game.ordered + subjects(game, frame, op)
        if effect.at_fighter:
            game.at_fighter = game.at_fighter + subjects(game, frame, op)
        if effect.at_this:
            game.lures = game.lures + [(piece, scope.source) for piece in subjects(game, frame, op)]
    elif isinstance(effect, t.Flip):
        _flip(game, frame, op, effect)
    elif isinstance(effect, t.TakeLostDeck):
        take_lost_deck(game, scope.player)
    elif isinstance(effect, t.ExtraPhase):
        add_attack_phase(game)
        if game.observer is not None:
            tell(game, Note("extra_phase", game.player, scope.source))
    elif isinstance(effect, t.ExtraTurn):
        game.extra_turns.append(scope.player)
    elif isinstance(effect, t.Win):
        finish(game, frame)
        end_game(game, _players(game, op, scope)[0], "effect")
    elif isinstance(effect, t.Flow):
        raise AssertionError("the program's jumps stand for these")
    else:
        assert_never(effect)


def resume(game: State, frame: Frame, op: Op, option: Option) -> None:
    """Takes the choice that `do` asked for."""
    effect = op.effect
    if isinstance(effect, t.Pay):
        _take_payment(game, frame, effect, option.number)
    elif isinstance(effect, t.Put):
        assert option.piece is not None
        frame.queue = without(frame.queue, option.piece)
        put(game, option.piece.alone, DECK, frame.as_cause(), None, False, effect.to == "bottom")
    else:
        place(game, frame, op, option)


def _pay(game: State, frame: Frame, op: Op, pay: t.Pay) -> None:
    fighter = game.fighter(first_of(game, op.whose, frame.scope))
    price = max(op.amount.value(game, frame.scope), 0)
    if op.in_cost and op.whose == YOU and (frame.gauge_off > 0 or frame.life_off > 0):
        off = min(price, max(frame.gauge_off if pay.resource == "gauge" else frame.life_off, 0))
        price -= off
        frame.gauge_off -= off if pay.resource == "gauge" else 0
        frame.life_off -= off if pay.resource == "life" else 0
    means = len(fighter.gauge) if pay.resource == "gauge" else max(fighter.life - 1, 0)
    most = price if pay.up_to is None else min(pay.up_to, means)
    if price > means:
        frame.failed = True
    elif most > price:
        decision = game.ask("number", frame.scope.player, numbers(price, most))
        decision.scope, decision.effect, decision.is_cost = frame.scope, pay, True
    else:
        _take_payment(game, frame, pay, price)


def _take_payment(game: State, frame: Frame, pay: t.Pay, price: int) -> None:
    player = frame.scope.player if pay.whose == "you" else 1 - frame.scope.player
    if pay.resource == "gauge":
        put(game, top_cards(game.fighter(player).gauge, price), DROP, frame.as_cause())
    elif price > 0:
        pay_life(game, player, price, frame.as_cause())
    if frame.use.recalls_payment:
        frame.scope = frame.scope.edited()
        frame.scope.paid = price


def _put(game: State, frame: Frame, op: Op, effect: t.Put) -> None:
    if frame.busy and effect.to != "drop":
        _put_in_order(game, frame, op)
        return
    bottom, to = op.bottom, op.to
    tried = subjects(game, frame, op)
    hosts = NO_PIECES if op.hosts is None else remaining(game, frame, op.hosts, op.host_fading)
    host = game.holder(hosts[0]) if hosts else None
    if to == SOUL:
        tried = NO_PIECES if host is None else without(tried, host.piece)
    on_field = others = NO_PIECES
    for piece in tried:
        if game.where[piece.id] >= LEFT:
            on_field = added(on_field, piece)
        elif can_undergo(game, effect, piece, frame.scope):
            others = added(others, piece)
    if to == DROP and game.hears(codes.WOULD_DISCARD):
        held = [p for p in others if game.where[p.id] == HAND and p.owner != frame.scope.player]
        if _warn_of_discard(game, frame, held):
            return
        others = [p for p in others if not (frame.spares_hand and has(held, p))]
    record(frame, tried, others, len(tried) > 0 and len(on_field) + len(others) == len(tried))
    if to == DECK and effect.any_order and len(others) > 1:
        frame.busy, frame.queue = True, others
        frame.next -= 1
    elif others:
        if to == GAUGE or effect.face_down:
            _forget(game, others)
        put(game, others, to, frame.as_cause(), host, effect.face_down, bottom)
    if on_field:
        leaving = Leaving(on_field, to, False, frame.as_cause(), len(game.stack) - 1)
        leaving.host, leaving.face_down, leaving.bottom = None if host is None else host.piece, effect.face_down, bottom
        game.stack.append(leaving)


def _warn_of_discard(game: State, frame: Frame, held: list[Piece]) -> bool:
    """Whether a window opens first. The operation then runs again, and finds the frame `busy`."""
    if frame.busy or frame.spares_hand or len(held) == 0:
        frame.busy = False
        return False
    cause = frame.as_cause()
    frame.busy = interrupt(game, Happening(codes.WOULD_DISCARD, held[0].owner, held, cause.pieces, cause))
    frame.next -= 1 if frame.busy else 0
    return frame.busy


def _flip(game: State, frame: Frame, op: Op, effect: t.Flip) -> None:
    tried = subjects(game, frame, op)
    done = [flag for flag in tried if can_undergo(game, effect, flag, frame.scope)]
    for flag in done:
        if effect.how == "reverse":
            reverse(game, flag)
            announce(game, codes.ON_REVERSAL, flag.owner, flag.alone, frame.as_cause())
        elif effect.how == "face_down":
            turn_face_down(game, flag)
        else:
            assert_never(effect.how)
        if game.observer is not None:
            tell(game, Note("reversal" if effect.how == "reverse" else "face_down", flag.owner, flag))
    record(frame, tried, done, len(done) > 0)


def _forget(game: State, pieces: list[Piece]) -> None:
    for fighter in game.fighters:
        if fighter.known:
            fighter.known = [piece for piece in fighter.known if not has(pieces, piece)]


def _put_in_order(game: State, frame: Frame, op: Op) -> None:
    if not frame.queue:
        frame.busy = False
        return
    frame.next -= 1
    options = distinct(frame.queue)
    if len(options) == 1:
        resume(game, frame, op, options[0])
    else:
        decision = game.ask("order", frame.scope.player, options)
        decision.scope, decision.effect = frame.scope, op.effect


def _destroy(game: State, frame: Frame, op: Op) -> None:
    pieces = [piece for piece in subjects(game, frame, op) if game.where[piece.id] >= LEFT]
    if pieces:
        game.stack.append(Leaving(pieces, DROP, True, frame.as_cause(), len(game.stack) - 1))
    else:
        frame.failed = True


def _apply(game: State, frame: Frame, op: Op, effect: t.Apply) -> None:
    scope = frame.scope
    if effect.until == "source" and game.holder(scope.source) is None:
        return
    targets: list[Piece | None] = [None]
    parts = op.parts
    if op.aimed:
        pieces = subjects(game, frame, op)
        if nullifies_lifelink(effect):
            game.triggers = [
                c for c in game.triggers if not (c.use.keyword == LIFELINK and has(pieces, c.scope.source))
            ]
        targets = [piece for piece in pieces if game.holder(piece) is not None or any(part.anywhere for part in parts)]
        frame.failed = frame.failed or not pieces
    for part in parts:
        value = part.amount.value(game, scope)
        for target in targets:
            active = Active(part, scope)
            active.until, active.since, active.target, active.value = effect.until, game.turn, target, value
            active.asleep = effect.next_turn
            game.lasting.append(active)
    game.dirty = True


def _cancel(game: State, frame: Frame, what: t.Cancellable) -> bool:
    if what == "attack":
        return game.battle is not None and _nullify_attack(game, game.battle, frame)
    if what == "use":
        return nullify_use(game)
    if what == "turn" or what == "phase" or what == "phases_to_final":
        end_phase(game, "end" if what == "turn" else None if what == "phase" else "final")
        return True
    if what == "battle":
        return game.battle is not None and _end_battle(game, game.battle, frame)
    if what == "discard":
        for step in reversed(game.stack):
            if isinstance(step, Frame) and step.busy and step.scope.player != frame.scope.player:
                step.spares_hand = True
                return True
        return False
    if what == "leaving" or what == "destruction":
        for step in reversed(game.stack):
            if isinstance(step, Leaving):
                step.prevented, step.remains = True, what == "leaving"
                return True
        return False
    assert_never(what)


def _marked(game: State, battle: Battle, mark: i64) -> bool:
    return any(unit.marks & mark and has(battle.attackers, unit.piece) for unit in game.fighter(battle.player).field)


def _end_battle(game: State, battle: Battle, frame: Frame) -> bool:
    """There is no hit, though the attack is not nullified."""
    if not battle.hit:
        battle.hit = True
        game.touch(codes.STAGE)
        if game.observer is not None:
            tell(game, Note("battle_ended", frame.scope.player, frame.scope.source))
    return True


def _nullify_attack(game: State, battle: Battle, frame: Frame) -> bool:
    if not battle.live or _marked(game, battle, codes.ATTACK_CANNOT_BE_NULLIFIED):
        return False
    for unit in game.fighter(battle.player).field:
        if has(battle.attackers, unit.piece) and protected(game, unit, "nullify_attack", frame.as_cause()):
            return False
    battle.nullified = True
    game.touch(codes.STAGE)
    if game.hears(codes.ON_ATTACK_NULLIFIED):
        player = 1 - battle.player if battle.at_fighter else NOBODY
        fire(game, Happening(codes.ON_ATTACK_NULLIFIED, player, battle.attackers, battle.targets, frame.as_cause()))
    if game.observer is not None:
        tell(game, Note("attack_nullified", frame.scope.player, frame.scope.source))
    return True


def _redirect(game: State, frame: Frame, op: Op, effect: t.Redirect) -> bool:
    battle = game.battle
    if battle is None or battle.hit or battle.nullified or _marked(game, battle, codes.ATTACK_CANNOT_BE_REDIRECTED):
        return False
    found = subjects(game, frame, op)
    monsters = [p for p in found if p.owner != battle.player and can_undergo(game, effect, p, frame.scope)]
    if effect.cards is not None and not monsters:
        return False
    battle.targets, battle.at_fighter = monsters[:1], effect.cards is None
    game.touch(codes.BATTLE)
    if game.observer is not None:
        note = Note("redirect", frame.scope.player, frame.scope.source)
        note.place = game.where[monsters[0].id] if monsters else codes.FIGHTER
        tell(game, note)
    return True


def _life(game: State, frame: Frame, op: Op, effect: t.Life) -> None:
    value = op.amount.value(game, frame.scope)
    for player in _players(game, op, frame.scope):
        if effect.how == "gain":
            frame.failed = not gain_life(game, player, value, frame.as_cause()) or frame.failed
        elif effect.how == "set" or effect.how == "lose":
            life = value if effect.how == "set" else game.fighter(player).life - max(value, 0)
            set_life(game, player, life, frame.as_cause())
        else:
            assert_never(effect.how)


def _reduce_damage(game: State, frame: Frame, op: Op, effect: t.ReduceDamage) -> None:
    for step in reversed(game.stack):
        if isinstance(step, Hurt):
            by = step.amount if effect.amount is None else op.amount.value(game, frame.scope)
            if by < 0 or not step.unreducible:
                step.amount -= by
                return
            break
    frame.failed = True


def _look(game: State, frame: Frame, op: Op, effect: t.Look) -> None:
    pieces = op.subjects.select(game, frame.scope)
    frame.failed = frame.failed or not pieces
    show(game, frame.scope.player, pieces)
    if effect.reveal:
        show(game, 1 - frame.scope.player, pieces)
        for piece in pieces if game.observer is not None else NO_PIECES:
            tell(game, Note("reveal", frame.scope.player, piece))


def _turn_cards(game: State, frame: Frame, op: Op) -> None:
    tried = subjects(game, frame, op)
    done = [piece for piece in tried if can_undergo(game, op.effect, piece, frame.scope)]
    for piece in done:
        unit, fighter, rest = game.unit(piece), game.fighter(piece.owner), isinstance(op.effect, t.Rest)
        if unit is None:
            fighter.rested_buddies = (
                [*fighter.rested_buddies, piece] if rest else without(fighter.rested_buddies, piece)
            )
            game.touch(codes.RESTING)
        else:
            turn_card(game, unit, rest, frame.as_cause())
    record(frame, tried, done, len(done) > 0)
