"""The choices that come up while a card resolves."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import cards_of, whose, zones
from fcbtool.engine.codes import CENTER, HAND, ITEM, SOUL
from fcbtool.engine.model.pieces import PASS, Option
from fcbtool.engine.model.state import Decision
from fcbtool.engine.model.steps import NOBODY, Frame, Leaving
from fcbtool.engine.prepare.program import NOTHING
from fcbtool.policies.scripted.card_changes import area_of, arrive, host_worth, move_worth, touch
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.trial import Trial
from fcbtool.policies.scripted.weights import WIN, ZERO
from fcbtool.policies.scripted.worth import appraise, attempted, begin, unseen_worth, worth

_LOOPING: Final = 150  # with this many uses in a turn, triggers are feeding each other


def resolve(pilot: Pilot, decision: Decision) -> int:
    """The option worth most. Declining is worth nothing, and wins a tie."""
    options = decision.options
    best = len(options) - 1
    if options[best] is PASS and (
        pilot.game.resolutions > _LOOPING or (decision.kind == "soulguard" and _lets_go(pilot))
    ):
        return best
    best_points: i64 = 0 if options[best] is PASS and not _is_committed(pilot, decision) else -100 * WIN
    for index, option in enumerate(options):
        if option is not PASS:
            points = _option_worth(pilot, decision, option)
            if points > best_points:
                best, best_points = index, points
    return best


def _lets_go(pilot: Pilot) -> bool:
    """Soulguard would undo its own ability: a return, a move into a soul, or a destruction that pays for something."""
    game = pilot.game
    leaving = game.stack[-1]
    if not isinstance(leaving, Leaving) or leaving.cause.player != pilot.player or leaving.parent == NOBODY:
        return False
    frame = game.stack[leaving.parent]
    pays = isinstance(frame, Frame) and frame.use.ops[frame.next - 1].strict
    return leaving.to in (HAND, SOUL) or (leaving.destroy and pays and not game.rules.soulguard_still_destroyed)


def _is_committed(pilot: Pilot, decision: Decision) -> bool:
    """Having said yes to "any number of cards; if you do", it takes at least one."""
    frame = pilot.game.stack[-1]
    if not (decision.is_cost and isinstance(frame, Frame) and decision.kind == "pick"):
        return False
    return len(frame.queue) == 0 and frame.asking is not None and not frame.asking.in_cost


def _option_worth(pilot: Pilot, decision: Decision, option: Option) -> i64:
    kind, piece, effect = decision.kind, option.piece, decision.effect
    if piece is not None:
        if kind == "soulguard":
            return WIN - pilot.profile(piece).in_soul + pilot.profile(piece).in_drop
        if kind == "counterattack" or kind == "level":
            unit = pilot.game.unit(piece)
            points: i64 = ZERO if unit is None else pilot.unit_worth(unit)
            return points if kind == "counterattack" else -points - (0 if unit is None else 50 * len(unit.soul))
        if kind == "order":
            return -pilot.profile(piece).keep  # the last goes on top
    trial = begin(pilot, pilot.me.side.flag.scope if decision.scope is None else decision.scope)
    points = 0
    if kind == "pick":
        points = _pick(trial, decision, option)
    elif isinstance(effect, t.Disguise) and piece is not None:
        points = arrive(trial, piece, option.area, False) if piece.owner == pilot.player else ZERO
    elif isinstance(effect, t.MoveTo) and effect.oppress:
        points = 0
    elif option.kind == "move" and piece is not None:
        camp = pilot.camp(piece.owner)
        points = move_worth(trial, camp, area_of(camp, piece), option.area)
        if option.area == CENTER and piece.owner == pilot.player and pilot.game.player != pilot.player:
            points += pilot.weights.move_in
    elif kind == "area" and piece is not None:
        if option.use is not None and option.kind == "cast":
            points = appraise(pilot, option.use.effect, piece.scope)
        else:
            points = arrive(trial, piece, option.area if option.kind == "call" else ITEM, False)
    elif kind == "may" and isinstance(effect, t.Attempt):
        declined = appraise(pilot, effect.otherwise, trial.scope)
        points = attempted(trial, effect) - declined
    elif kind == "together":
        worth(trial, effect)
        points = worth(trial, effect) - pilot.weights.hold_trick
    elif kind == "one_of":
        points = worth(trial, option.effect)
    elif isinstance(effect, t.Pay):
        price = (
            pilot.gauge_price(option.number)
            if effect.resource == "gauge"
            else pilot.camp(pilot.player).loss(option.number)
        )
        points = option.number * pilot.weights.their_life - price
    elif kind == "number":  # of a deck's top cards: as many as leave its own deck some
        cards = None if effect is None or isinstance(effect, (t.Look, t.Choose)) else cards_of(effect)
        own = cards is not None and whose(cards) != "opponent"
        points = option.number * pilot.weights.draw - (pilot.deck_price(pilot.player, option.number) if own else ZERO)
    trial.end()
    return points


def _pick(trial: Trial, decision: Decision, option: Option) -> i64:
    pilot, piece, effect = trial.pilot, option.piece, decision.effect or NOTHING
    frame = pilot.game.stack[-1]
    assert isinstance(frame, Frame) and frame.asking is not None
    if piece is None:
        pile = (zones(frame.asking.cards) or [t.Zone("drop", "each")])[0]
        owner = trial.scope.player if pile.whose == "you" else 1 - trial.scope.player
        return unseen_worth(trial, effect, pile.zone, owner, 1)
    if decision.for_host:
        takes = not (isinstance(effect, t.Put) and effect.to == "soul") and not isinstance(effect, t.Play)
        return -host_worth(pilot, piece) if takes else host_worth(pilot, piece)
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
        helps = trial.guess(effect, piece) > 0 if isinstance(effect, t.Apply) else piece.owner == pilot.player
        return 1 if helps else -1
    return points


def _remainder(trial: Trial, effect: t.Effect | None, done: t.Effect) -> i64:
    """The steps that follow `done`."""
    if isinstance(effect, t.Steps):
        for index, part in enumerate(effect.parts):
            if part is done:
                return sum([worth(trial, later) for later in effect.parts[index + 1 :]])
        return sum([_remainder(trial, part, done) for part in effect.parts])
    return _remainder(trial, effect.then, done) if isinstance(effect, (t.If, t.Attempt)) else ZERO
