"""The choices that come up while a card resolves."""

from typing import Final

from mypy_extensions import i64

from fcbtool.cards import tree as t
from fcbtool.engine.codes import CENTER, HAND, ITEM, SOUL
from fcbtool.engine.pieces import PASS, Option
from fcbtool.engine.program import NOTHING
from fcbtool.engine.state import Decision
from fcbtool.engine.steps import NOBODY, Frame, Leaving
from fcbtool.policies.guesses import whose, zone_of
from fcbtool.policies.mind import Mind
from fcbtool.policies.touches import area_of, arrive, host_worth, move_worth, touch
from fcbtool.policies.trial import Trial
from fcbtool.policies.weights import WIN
from fcbtool.policies.worth import appraise, attempted, begin, unseen_worth, worth

_LOOPING: Final = 150  # with this many uses in a turn, triggers are feeding each other


def resolve(mind: Mind, decision: Decision) -> int:
    """The option worth most. Declining is worth nothing, and wins a tie."""
    options = decision.options
    best = len(options) - 1
    if options[best] is PASS and (
        mind.game.resolutions > _LOOPING or (decision.kind == "soulguard" and _lets_go(mind))
    ):
        return best
    best_points: i64 = 0 if options[best] is PASS and not _is_committed(mind, decision) else -100 * WIN
    for index, option in enumerate(options):
        if option is not PASS:
            points = _option_worth(mind, decision, option)
            if points > best_points:
                best, best_points = index, points
    return best


def _lets_go(mind: Mind) -> bool:
    """Soulguard would undo its own ability: a return, a move into a soul, or a destruction that pays for something."""
    game = mind.game
    leaving = game.stack[-1]
    if not isinstance(leaving, Leaving) or leaving.cause.player != mind.player or leaving.parent == NOBODY:
        return False
    frame = game.stack[leaving.parent]
    pays = isinstance(frame, Frame) and frame.use.ops[frame.next - 1].strict
    return leaving.to in (HAND, SOUL) or (leaving.destroy and pays and not game.rules.soulguard_still_destroyed)


def _is_committed(mind: Mind, decision: Decision) -> bool:
    """Having said yes to "any number of cards; if you do", it takes at least one."""
    frame = mind.game.stack[-1]
    if not (decision.is_cost and isinstance(frame, Frame) and decision.kind == "pick"):
        return False
    return len(frame.queue) == 0 and frame.asking is not None and not frame.asking.in_cost


def _option_worth(mind: Mind, decision: Decision, option: Option) -> i64:
    kind, piece, effect = decision.kind, option.piece, decision.effect
    if piece is not None:
        if kind == "soulguard":
            return WIN - mind.profile(piece).in_soul + mind.profile(piece).in_drop
        if kind == "counterattack" or kind == "level":
            unit = mind.game.unit(piece)
            points: i64 = 0 if unit is None else mind.unit_worth(unit)
            return points if kind == "counterattack" else -points - (0 if unit is None else 50 * len(unit.soul))
        if kind == "order":
            return -mind.profile(piece).keep  # the last goes on top
    trial = begin(mind, mind.me.side.flag.scope if decision.scope is None else decision.scope)
    points = 0
    if kind == "pick":
        points = _pick(trial, decision, option)
    elif option.kind == "move" and piece is not None:
        camp = mind.camp(piece.owner)
        points = move_worth(trial, camp, area_of(camp, piece), option.area)
        if option.area == CENTER and piece.owner == mind.player and mind.game.player != mind.player:
            points += mind.weights.move_in
    elif kind == "area" and piece is not None:
        if option.use is not None and option.kind == "cast":
            points = appraise(mind, option.use.effect, piece.scope)
        else:
            points = arrive(trial, piece, option.area if option.kind == "call" else ITEM, False)
    elif kind == "may" and isinstance(effect, t.Attempt):
        declined = appraise(mind, effect.otherwise, trial.scope)
        points = attempted(trial, effect) - declined
    elif kind == "together":
        worth(trial, effect)
        points = worth(trial, effect) - mind.weights.hold_trick
    elif kind == "one_of":
        points = worth(trial, option.effect)
    elif isinstance(effect, t.Pay):
        price = (
            mind.gauge_price(option.number)
            if effect.resource == "gauge"
            else mind.camp(mind.player).loss(option.number)
        )
        points = option.number * mind.weights.their_life - price
    trial.end()
    return points


def _pick(trial: Trial, decision: Decision, option: Option) -> i64:
    mind, piece, effect = trial.mind, option.piece, decision.effect or NOTHING
    frame = mind.game.stack[-1]
    assert isinstance(frame, Frame) and frame.asking is not None
    if piece is None:
        cards = frame.asking.cards
        owner = trial.scope.player if whose(cards) == "you" else 1 - trial.scope.player
        return unseen_worth(trial, effect, zone_of(cards), owner, 1)
    if decision.for_host:
        takes = not (isinstance(effect, t.Put) and effect.to == "soul") and not isinstance(effect, t.Play)
        return -host_worth(mind, piece) if takes else host_worth(mind, piece)
    op = frame.asking
    if isinstance(op.effect, t.Choose) and isinstance(op.effect.cards, t.Named):
        # Only named here: all that the ability goes on to do with the card counts.
        trial.name(op.effect.cards.slot, piece.alone)
        points = _remainder(trial, frame.use.effect, op.effect)
        if points != 0:
            return points
        trial.end()
    points = touch(trial, effect, piece, False)
    if points == 0 and isinstance(effect, (t.Apply, t.Choose, t.Look, t.Later, t.Stand)):
        helps = mind.guesser.modifier(effect.modifier) if isinstance(effect, t.Apply) else 1
        return 1 if (piece.owner == mind.player) == (helps > 0) else -1
    return points


def _remainder(trial: Trial, effect: t.Effect | None, done: t.Effect) -> i64:
    """The steps that follow `done`."""
    if isinstance(effect, t.Steps):
        for index, part in enumerate(effect.parts):
            if part is done:
                return worth(trial, t.Steps(effect.parts[index + 1 :]))
        return sum([_remainder(trial, part, done) for part in effect.parts])
    return _remainder(trial, effect.then, done) if isinstance(effect, (t.If, t.Attempt)) else 0
