"""Running a use's program until it needs a choice or other work."""

from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import NOWHERE
from fcbtool.engine.model.pieces import PASS, YES, Option
from fcbtool.engine.model.state import NO_DECISION, Note, State
from fcbtool.engine.model.steps import Frame
from fcbtool.engine.prepare import program as p
from fcbtool.engine.prepare.demands import Demand
from fcbtool.engine.resolve import declaring, effects
from fcbtool.engine.resolve.costs import possible, worth_asking
from fcbtool.engine.resolve.picking import ask_how_many, name_cards, name_top, resume_pick, run_pick
from fcbtool.engine.rules.continuous import refresh, tell

_MOST_REPEATS: Final = 5000  # in one use, however they are nested


def run_frame(game: State, frame: Frame) -> None:
    ops, depth = frame.use.ops, len(game.stack)
    while len(game.stack) == depth and not game.over:
        refresh(game)
        op = ops[frame.next]
        frame.next += 1
        code = op.code
        if code == p.DO:
            frame.took_effect = frame.took_effect or not op.strict
            effects.do(game, frame, op)
        elif code == p.ANSWER:
            declaring.offer_answer(game, frame)
        elif code == p.ANSWERED:
            declaring.answered(game, frame)
        elif code == p.FINISH:
            declaring.finish(game, frame)
            return
        elif code == p.ENTER:
            declaring.enter(game, frame)
        elif code == p.ENTERED:
            declaring.entered(game, frame)
        elif code == p.BUDDY_CALL:
            declaring.offer_buddy_call(game, frame)
        elif code == p.BEFORE_EQUIP:
            declaring.before_equip(game, frame)
        elif code == p.TOGETHER:
            declaring.offer_together(game, frame)
        elif code == p.PICK:
            run_pick(game, frame, op)
        elif code == p.NAME:
            name_cards(game, frame, op)
        elif code == p.HOW_MANY:
            ask_how_many(game, frame, op)
        elif code == p.NEXT_HOST:
            _next_host(game, frame, op)
        else:
            _steer(game, frame, op)
        if game.decision is not NO_DECISION:
            frame.asking = op
            return


def _steer(game: State, frame: Frame, op: p.Op) -> None:
    code, effect, scope = op.code, op.effect, frame.scope
    jump = True
    if code == p.IF_FAILED:
        jump = frame.failed
        frame.failed = False
    elif op.test is not None:
        jump = not op.test.holds(game, scope)
    elif isinstance(effect, t.Attempt):
        jump = not _try(game, frame, effect, op.demands[0])
    elif isinstance(effect, t.OneOf):
        _choose_branch(game, frame, op, effect)
        return
    elif isinstance(effect, t.RockPaperScissors):
        throw = game.chance.below(3)
        frame.next = op.branches[throw]
        if game.observer is not None:
            tell(game, Note("rock_paper_scissors", scope.player, scope.source, throw))
        return
    elif isinstance(effect, t.Repeat):
        if code == p.COUNT:
            frame.repeats = [*frame.repeats, min(op.amount.value(game, scope), t.ANY_NUMBER)]
        left = frame.repeats[-1]
        jump = code == p.AGAIN and (left <= 0 or frame.repeated > _MOST_REPEATS)
        if code == p.AGAIN:
            frame.repeats = frame.repeats[:-1] if jump else [*frame.repeats[:-1], left - 1]
            frame.repeated += 1
    if jump:
        frame.next = op.jump


def _next_host(game: State, frame: Frame, op: p.Op) -> None:
    waiting = frame.scope.slot(op.slot)
    if len(waiting.pieces) == 0:
        frame.failed = frame.failed or waiting.zone == NOWHERE  # there never was one
        frame.next = op.jump
    else:
        scope = frame.scope.naming(op.slot, waiting.pieces[1:], waiting.zone, waiting.clock)
        frame.scope = scope.naming(op.slot + 1, waiting.pieces[:1], waiting.zone, waiting.clock)


def _try(game: State, frame: Frame, attempt: t.Attempt, action: Demand) -> bool:
    scope = frame.scope
    if attempt.then is None and attempt.otherwise is None:
        if not worth_asking(game, action, scope):
            return False
    elif possible(game, action, scope):
        frame.failed = False
    else:
        return False
    if attempt.optional:
        decision = game.ask("may", scope.player if attempt.chooser == "you" else 1 - scope.player, [YES, PASS])
        decision.scope, decision.effect = scope, attempt
    return True


def _choose_branch(game: State, frame: Frame, op: p.Op, one_of: t.OneOf) -> None:
    scope = frame.scope
    options: list[Option] = []
    for index, demand in enumerate(op.demands):
        if possible(game, demand, scope) if op.strict else worth_asking(game, demand, scope):
            option = Option("effect")
            option.number, option.effect = index, one_of.options[index]
            options.append(option)
    if not options:
        frame.next, frame.failed = op.jump, True
    elif len(options) == 1:
        frame.next = op.branches[options[0].number]
    else:
        decision = game.ask("one_of", scope.player if one_of.chooser == "you" else 1 - scope.player, options)
        decision.scope, decision.effect, decision.is_cost = scope, one_of, op.strict


def resume_frame(game: State, frame: Frame, option: Option) -> None:
    op = frame.asking
    assert op is not None
    code = op.code
    if code == p.PICK:
        resume_pick(game, frame, op, option)
    elif code == p.DO:
        effects.resume(game, frame, op, option)
    elif code == p.HOW_MANY:
        name_top(game, frame, op, option.number)
    elif code == p.BRANCH:
        frame.next = op.branches[option.number]
    elif option is PASS:
        if code == p.TRY:
            frame.next = op.jump
            if not frame.took_effect:
                declaring.refund(game, frame)
    elif code == p.ANSWER:
        declaring.declare(game, option, frame)
    elif code == p.BUDDY_CALL:
        declaring.call_buddy(game, frame)
    elif code == p.TOGETHER:
        declaring.cast_together(game, frame)
