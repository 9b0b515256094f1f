"""What an effect would be worth now: its tree is walked against the game, and its changes tried on the sketch."""

from typing import Final

from mypy_extensions import i64

from fcbtool.cards import tree as t
from fcbtool.cards.traits import printed_match
from fcbtool.engine import codes
from fcbtool.engine.codes import DECK, GAUGE, NOWHERE
from fcbtool.engine.pieces import NO_PIECES, Piece, Scope, Slot, has
from fcbtool.engine.program import NO_CARDS, cards_of
from fcbtool.engine.query import amount, forbidden, holds, players, select
from fcbtool.engine.steps import Frame, Hurt, Leaving
from fcbtool.engine.zones import visible
from fcbtool.policies.guesses import is_hidden, source_of, typical
from fcbtool.policies.mind import Mind
from fcbtool.policies.touches import place_worth, soul_worth, touch
from fcbtool.policies.trial import Trial
from fcbtool.policies.weights import WIN

_ALL: Final = 999
_MOST: Final = 1_000_000
_EXTRA_TURN: Final = 700


def begin(mind: Mind, scope: Scope) -> Trial:
    """A trial of an ability, which forgets any hidden card that the ability has named."""
    if len(scope.slots) > 0 or len(scope.event) > 0:
        scope = scope.edited()
        scope.slots = [Slot(_seen(mind, slot.pieces), slot.zone, slot.clock) for slot in scope.slots]
        scope.event, scope.other = _seen(mind, scope.event), _seen(mind, scope.other)
    return Trial(mind, scope)


def _seen(mind: Mind, pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if visible(mind.game, mind.player, piece)]


def appraise(mind: Mind, effect: t.Effect | None, scope: Scope) -> i64:
    trial = begin(mind, scope)
    points = worth(trial, effect)
    trial.end()
    return points


def worth(trial: Trial, effect: t.Effect | None) -> i64:
    if effect is None:
        return 0
    if isinstance(effect, t.Steps):
        total: i64 = 0
        for part in effect.parts:
            total += worth(trial, part)
        return total
    if isinstance(effect, t.If):
        if trial.mind.is_blind(effect.condition):
            return (_apart(trial, effect.then) + _apart(trial, effect.otherwise)) // 2
        return worth(trial, effect.then if holds(trial.mind.game, effect.condition, trial.scope) else effect.otherwise)
    if isinstance(effect, t.Attempt):
        return _attempt(trial, effect)
    if isinstance(effect, (t.Choose, t.Look)):
        trial.postpone(effect.cards)
        return 0
    cards = cards_of(effect)
    return _plain(trial, effect) if cards is None else _over(trial, cards, effect, -1)


def _apart(trial: Trial, effect: t.Effect | None) -> i64:
    """One of several things that might happen, so the sketch is left as it was."""
    branch = trial.branch()
    points = worth(branch, effect)
    branch.end()
    return points


def attempted(trial: Trial, attempt: t.Attempt) -> i64:
    """The action with what follows from it."""
    trial.failed, trial.eager = False, attempt.then is not None
    points = worth(trial, attempt.action)
    trial.eager = False
    return points + worth(trial, attempt.otherwise if trial.failed else attempt.then)


def _attempt(trial: Trial, attempt: t.Attempt) -> i64:
    if not attempt.optional:
        return attempted(trial, attempt)
    branch = trial.branch()
    taken = attempted(branch, attempt)
    branch.end()
    declined = _apart(trial, attempt.otherwise)
    return max(taken, declined) if trial.is_ours(attempt.chooser) else min(taken, declined)


def count(trial: Trial, value: t.Amount) -> i64:
    if isinstance(value, t.Fixed) or not trial.mind.is_blind(value):
        return max(min(amount(trial.mind.game, value, trial.scope), _MOST), -_MOST)
    return typical(value)


def _plain(trial: Trial, effect: t.Effect) -> i64:
    mind = trial.mind
    points: i64 = 0
    if isinstance(effect, t.Cancel):
        return _cancel(trial, effect.what)
    if isinstance(effect, t.Pay):
        player, price = players(mind.game, effect.whose, trial.scope)[0], count(trial, effect.amount)
        price = max(price, 0 if effect.up_to is None else 1)
        trial.scope = trial.scope.edited()
        trial.scope.paid = price
        if effect.resource == "life":
            trial.failed = trial.failed or price >= mind.game.fighters[player].life
            return trial.hurt(player, price)
        trial.failed = trial.failed or price > len(mind.game.fighters[player].gauge)
        return trial.pay_gauge(price) if player == mind.player else price * mind.weights.gauge // 2
    if isinstance(effect, t.Draw):
        for player in players(mind.game, effect.who, trial.scope):
            drawn: i64 = 0 if forbidden(mind.game, player, "draw") else count(trial, effect.amount)
            points += trial.signed(player, drawn * mind.weights.draw - mind.deck_price(player, drawn))
    elif isinstance(effect, t.Damage):
        for player in players(mind.game, effect.who, trial.scope):
            points += (
                0 if forbidden(mind.game, player, "be_damaged") else trial.hurt(player, count(trial, effect.amount))
            )
    elif isinstance(effect, t.Life):
        for player in players(mind.game, effect.who, trial.scope):
            change = count(trial, effect.amount)
            if effect.how == "gain":
                change = 0 if forbidden(mind.game, player, "gain_life") else -change
            points += trial.hurt(player, mind.camp(player).life - change if effect.how == "set" else change)
    elif isinstance(effect, t.Later):
        return _later(trial, effect)
    elif isinstance(effect, t.ReduceDamage):
        return _reduce(trial, effect)
    else:
        return _rarer(trial, effect)
    return points


def _rarer(trial: Trial, effect: t.Effect) -> i64:
    mind, owner = trial.mind, trial.scope.player
    if isinstance(effect, t.OneOf):
        each = [_apart(trial, option) for option in effect.options]
        return max(each) if trial.is_ours(effect.chooser) else min(each)
    if isinstance(effect, t.RockPaperScissors):
        return (_apart(trial, effect.win) + _apart(trial, effect.lose) + _apart(trial, effect.tie)) // 3
    if isinstance(effect, t.Repeat):
        return sum([worth(trial, effect.effect) for _ in range(min(count(trial, effect.times), 10))])
    if isinstance(effect, t.Redirect):
        return trial.redirect(NOWHERE)
    if isinstance(effect, t.Win):
        return WIN if trial.is_ours(effect.who) else -WIN
    if isinstance(effect, t.ExtraTurn):
        return trial.signed(owner, _EXTRA_TURN)
    if isinstance(effect, t.Apply):
        rule = effect.modifier
        if isinstance(rule, t.Forbid) and rule.action == "be_damaged" and trial.is_ours(rule.who):
            return _reduce(trial, t.ReduceDamage())
        if not any(active.part.modifier is rule for active in mind.game.edicts):
            return trial.signed(owner, mind.guesser.modifier(rule))
    return 0


def _cancel(trial: Trial, what: str) -> i64:
    mind = trial.mind
    if what == "attack":
        return trial.nullify_attack()
    if what == "turn":
        return -mind.baseline()
    for step in reversed(mind.game.stack):
        if what == "use" and isinstance(step, Frame) and step.awaiting and step.scope.player != trial.scope.player:
            return -_pending(trial, step)
        if what == "leaving" and isinstance(step, Leaving) and step.index < len(step.pieces):
            unit = mind.game.unit(step.pieces[step.index])
            return 0 if unit is None else trial.signed(unit.piece.owner, mind.unit_worth(unit))
    return 0


def _pending(trial: Trial, frame: Frame) -> i64:
    """The use that is being answered, if it resolves."""
    mind, piece = trial.mind, frame.scope.source
    profile = mind.profile(piece)
    stays = frame.use.plays_card and (frame.use.kind != "cast" or piece.kit.keywords & codes.SET_KEYWORD != 0)
    arrival: i64 = trial.signed(piece.owner, profile.body + profile.on_entry) if stays else 0
    return arrival + appraise(mind, frame.use.effect, frame.scope)


def _incoming(trial: Trial) -> i64:
    """Damage to the policy's fighter that is about to be dealt, or that the use being answered will deal."""
    mind = trial.mind
    for step in reversed(mind.game.stack):
        if isinstance(step, Hurt):
            return min(step.amount, _MOST) if step.player == mind.player and not step.unreducible else 0
        if isinstance(step, Frame) and step.awaiting and step.scope.player != trial.scope.player:
            other = begin(mind, step.scope)
            life = mind.camp(mind.player).life
            worth(other, step.use.effect)
            damage = life - mind.ours.life
            other.end()
            return damage
    return 0


def _reduce(trial: Trial, effect: t.ReduceDamage) -> i64:
    mind = trial.mind
    by: i64 = _MOST if effect.amount is None else count(trial, effect.amount)
    if by < 0 or trial.scope.player != mind.player:
        return trial.signed(trial.scope.player, mind.weights.their_life)
    damage = _incoming(trial)
    if damage > 0:
        ours = mind.camp(mind.player)
        return ours.loss(damage) - ours.loss(max(damage - by, 0))
    return 0 if mind.game.player == mind.player else trial.cushion(by)


def _later(trial: Trial, later: t.Later) -> i64:
    mind, event = trial.mind, later.event
    if any(cue.use.effect is later.effect and cue.scope.player == trial.scope.player for cue in mind.game.laters):
        stacks = event.kind == "would_be_damaged" and isinstance(later.effect, t.ReduceDamage)
        if not (stacks and isinstance(later.effect, t.ReduceDamage) and later.effect.amount is not None):
            return 0
    if event.kind == "would_be_damaged" and event.who != "opponent":
        mind.baseline()
        due = _incoming(trial) > 0 or (mind.game.player != mind.player and mind.board.damage_now > 0)
        return worth(trial, later.effect) if due else 0
    if event.kind == "would_lose" and trial.scope.player == mind.player:
        mind.baseline()
        damage = max(_incoming(trial), mind.board.damage_now if mind.game.player != mind.player else 0)
        return WIN // 2 if damage >= mind.ours.life else 0
    if event.kind in ("would_be_destroyed", "would_leave") and event.card is not None:
        return _over(trial, event.card, later, -1)
    return trial.signed(trial.scope.player, mind.guesser.effect(later))


def _over(trial: Trial, cards: t.Cards, effect: t.Effect, slot: int) -> i64:
    """The effect on the cards that its chooser would pick. They are then named `slot`."""
    mind = trial.mind
    if isinstance(cards, t.Named):
        return _over(trial, cards.cards, effect, cards.slot)
    if isinstance(cards, t.Joined):
        return sum([_over(trial, part, effect, slot) for part in cards.parts])
    least: i64 = _ALL
    most: i64 = _ALL
    ours = True
    if isinstance(cards, t.Pick):
        least, most = count(trial, cards.least), count(trial, cards.most)
        least = max(least, 1) if trial.eager else least
        ours, cards = trial.is_ours(cards.chooser), cards.among
    source = source_of(cards)
    if isinstance(source, t.Recall):
        postponed = trial.postponed(source.slot)
        if postponed is not NO_CARDS and (cards is source and most == _ALL and source.part != "rest"):
            return _over(trial, postponed, effect, source.slot)
        if postponed is not NO_CARDS:
            source = source_of(postponed)
            cards = cards if is_hidden(source, trial.scope.player == mind.player) else postponed
    if is_hidden(source, trial.scope.player == mind.player):
        return _unseen(trial, cards, source, effect, most)
    if mind.is_blind(cards):
        return trial.signed(trial.scope.player, mind.guesser.effect(effect))
    pieces = select(mind.game, cards, trial.scope)
    points: i64 = 0
    taken = NO_PIECES
    while len(taken) < most and len(taken) < len(pieces):
        best: Piece | None = None
        best_points: i64 = 0
        for piece in pieces:
            if has(taken, piece) or (trial.paying and piece is trial.scope.source):
                continue
            if least >= len(pieces):
                best = piece
                break
            gain = touch(trial, effect, piece, False)
            if best is None or (gain > best_points if ours else gain < best_points):
                best, best_points = piece, gain
        if best is None or (len(taken) >= least and (best_points <= 0 if ours else best_points >= 0)):
            break
        points += touch(trial, effect, best, True)
        taken = [*taken, best]
    trial.failed = trial.failed or (len(taken) == 0 and not isinstance(cards, (t.Zone, t.SoulOf)))
    if slot >= 0:
        trial.name(slot, taken)
    return points


def _unseen(trial: Trial, cards: t.Cards, source: t.Cards, effect: t.Effect, most: i64) -> i64:
    """Hidden cards count by their number. One's own search counts by the best card that may be in the deck."""
    mind = trial.mind
    assert isinstance(source, (t.Zone, t.Top))
    if isinstance(source, t.Zone) and source.zone == "deck" and source.whose == "you" and most < _ALL:  # noqa: SIM102
        if trial.scope.player == mind.player:
            return _search(trial, cards, effect, most)
    points: i64 = 0
    for player in players(mind.game, source.whose, trial.scope):
        fighter = mind.game.fighters[player]
        zone = source.zone if isinstance(source, t.Zone) else "deck"
        number: i64 = len(fighter.deck if zone == "deck" else fighter.hand if zone == "hand" else fighter.gauge)
        number = min(min(number, most), count(trial, source.count) if isinstance(source, t.Top) else _ALL)
        trial.failed = trial.failed or number == 0
        points += unseen_worth(trial, effect, zone, player, number)
    return points * 2 // 3 if isinstance(cards, t.Only) else points


def unseen_worth(trial: Trial, effect: t.Effect, zone: str, player: int, number: i64) -> i64:
    mind = trial.mind
    if not isinstance(effect, t.Put):
        return trial.signed(trial.scope.player, mind.guesser.effect(effect) if number > 0 else 0)
    if zone == "deck" and effect.to in ("top", "bottom"):
        return 0
    gain = (
        soul_worth(trial, effect.host) * number if effect.to == "soul" else place_worth(mind, effect.to, player, number)
    )
    loss = mind.deck_price(player, number) if zone == "deck" else -place_worth(mind, zone, player, -number)
    return trial.signed(player, gain - loss)


def _search(trial: Trial, cards: t.Cards, effect: t.Effect, most: i64) -> i64:
    mind = trial.mind
    best: i64 = 0
    found: i64 = 0
    previous: Piece | None = None
    for piece in mind.me.side.cards:
        place = mind.game.where[piece.id]
        if place in (DECK, GAUGE) and _fits(mind, cards, piece):
            found += 1
            if previous is None or previous.kit is not piece.kit:
                best = max(best, touch(trial, effect, piece, False, DECK))
            previous = piece
    trial.failed = trial.failed or found == 0
    return best * min(min(most, found), 3) - mind.deck_price(mind.player, min(most, found))


def _fits(mind: Mind, cards: t.Cards, piece: Piece) -> bool:
    if not isinstance(cards, t.Only):
        return True
    wanted = cards.filter
    parts = wanted.parts if isinstance(wanted, t.AllOf) else (wanted,)
    for part in parts:
        if isinstance(part, t.Is):
            if not piece.kit.has(part):
                return False
        elif isinstance(part, t.AnyOf) or (isinstance(part, t.StatIs) and isinstance(part.amount, t.Fixed)):  # noqa: SIM102
            if not printed_match(part, piece.kit.card):
                return False
    return _fits(mind, cards.cards, piece)
