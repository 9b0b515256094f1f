"""What an effect would be worth now: its tree is walked against the game, and its changes tried on the sketch."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import cards_of, is_hidden, sources
from fcbtool.cards.traits import printed_match
from fcbtool.cards.value import typical
from fcbtool.engine import codes
from fcbtool.engine.codes import DECK, GAUGE, NOWHERE
from fcbtool.engine.model.pieces import NO_PIECES, Piece, Reaction, Scope, Slot, has
from fcbtool.engine.model.state import Unit
from fcbtool.engine.model.steps import RULES, Cause, Frame, Happening, Hurt, Leaving
from fcbtool.engine.prepare.program import NO_CARDS
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.resolve.costs import allowed
from fcbtool.engine.resolve.query import amount, holds, players, select
from fcbtool.engine.rules.events import would_trigger
from fcbtool.engine.rules.protection import forbidden
from fcbtool.engine.rules.zones import visible
from fcbtool.policies.scripted.card_changes import place_worth, soul_worth, touch
from fcbtool.policies.scripted.pilot import Findable, Pilot
from fcbtool.policies.scripted.trial import Trial
from fcbtool.policies.scripted.weights import WIN, ZERO

_ALL: Final = 999
_MOST: Final = 1_000_000
_USES: Final[int] = sum([1 << codes.EVENTS[kind] for kind in ("use", "call", "cast", "act", "equip", "enter")])
_EXTRA_TURN: Final = 700
_TO_NOTHING: Final = t.ReduceDamage()


def begin(pilot: Pilot, scope: Scope) -> Trial:
    """A trial of an ability, which forgets any hidden card that the ability has named."""
    if len(scope.slots) > 0 or len(scope.event) > 0:
        scope = scope.edited()
        scope.slots = [Slot(_seen(pilot, slot.pieces), slot.zone, slot.clock) for slot in scope.slots]
        scope.event, scope.other = _seen(pilot, scope.event), _seen(pilot, scope.other)
    return Trial(pilot, scope)


def _seen(pilot: Pilot, pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if visible(pilot.game, pilot.player, piece)]


def appraise(pilot: Pilot, effect: t.Effect | None, scope: Scope) -> i64:
    trial = begin(pilot, scope)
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
        if trial.pilot.is_blind(effect.condition):
            return (_apart(trial, effect.then) + _apart(trial, effect.otherwise)) // 2
        return worth(trial, effect.then if holds(trial.pilot.game, effect.condition, trial.scope) else effect.otherwise)
    if isinstance(effect, t.Attempt):
        return _attempt(trial, effect)
    if isinstance(effect, (t.Choose, t.Look)):
        trial.postpone(effect.cards)
        return 0
    if isinstance(effect, (t.Play, t.Rest, t.Stand, t.OnTopOf)):  # `cards_of` is slow to tell these
        return _over(trial, effect.cards, effect, -1)
    cards = cards_of(effect)
    return _plain(trial, effect) if cards is None else _over(trial, cards, effect, -1)


def punished(trial: Trial, kind: i64, cards: list[Piece]) -> i64:
    """What the opposing field's triggers will do when the policy's fighter does this."""
    pilot = trial.pilot
    if not traps(pilot) >> kind & 1 or trial.scope.player != pilot.player:
        return 0
    cause = Cause("effect", pilot.player, trial.scope.source.alone)
    happening = Happening(kind, pilot.player, cards, NO_PIECES, cause)
    return _answered(trial, would_trigger(pilot.game, happening, 1 - pilot.player))


def _answered(trial: Trial, reactions: list[Reaction]) -> i64:
    pilot = trial.pilot
    points: i64 = 0
    for reaction in reactions:
        use = reaction.use
        if pilot.is_blind_to(use) or allowed(pilot.game, use, reaction.scope):
            answer = begin(pilot, reaction.scope)
            points += min(worth(answer, use.effect), 0)
            trial.changed = trial.changed or answer.changed
    return points


def traps(pilot: Pilot) -> i64:
    """A bit for each kind of event that the opposing field waits for."""
    found = 0
    if pilot.matchup.triggering != 0:
        for unit in pilot.foe.field:
            found |= pilot.profiles[unit.piece.printed.index].traps
    return found


def may_be_punished(pilot: Pilot) -> bool:
    return pilot.matchup.triggering & _USES != 0 and traps(pilot) & _USES != 0


def punished_use(trial: Trial, use: Use, piece: Piece) -> i64:
    game = trial.pilot.game
    if not may_be_punished(trial.pilot):
        return 0
    if use.kind == "act" or use.kind == "cast":
        points = punished(trial, codes.ON_ACT if use.kind == "act" else codes.ON_CAST, piece.alone)
    else:
        points = punished(trial, codes.ON_CALL if use.kind == "call" else codes.ON_EQUIP, piece.alone)
        origin, field = game.where[piece.id], game.fighter(piece.owner).field
        if origin == codes.HAND and use.form is None and traps(trial.pilot) >> codes.ON_ENTER & 1:
            # The card is there for a moment, since such a trigger asks for a card on the field.
            field.append(Unit(piece, codes.LEFT if use.kind == "call" else codes.ITEM))
            game.where[piece.id] = field[-1].area
            happening = Happening(codes.ON_ENTER, piece.owner, piece.alone, NO_PIECES, RULES)
            reactions = would_trigger(game, happening, 1 - piece.owner)
            field.pop()
            game.where[piece.id] = origin
            points += _answered(trial, reactions)
    return points + (punished(trial, codes.ON_USE, piece.alone) if use.plays_card else ZERO)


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
    if isinstance(value, t.Fixed):
        return max(min(value.value, _MOST), -_MOST)
    if not trial.pilot.is_blind(value):
        return max(min(amount(trial.pilot.game, value, trial.scope), _MOST), -_MOST)
    return typical(value)


def _plain(trial: Trial, effect: t.Effect) -> i64:
    pilot = trial.pilot
    points: i64 = 0
    if isinstance(effect, t.Cancel):
        return _cancel(trial, effect)
    if isinstance(effect, t.Pay):
        player, price = players(pilot.game, effect.whose, trial.scope)[0], count(trial, effect.amount)
        price = max(price, 0 if effect.up_to is None else 1)
        trial.scope = trial.scope.edited()
        trial.scope.paid = price
        if effect.resource == "life":
            trial.failed = trial.failed or price >= pilot.game.fighter(player).life
            return trial.hurt(player, price)
        trial.failed = trial.failed or price > len(pilot.game.fighter(player).gauge)
        return trial.pay_gauge(price) if player == pilot.player else price * pilot.weights.gauge // 2
    if isinstance(effect, t.Draw):
        for player in players(pilot.game, effect.who, trial.scope):
            drawn: i64 = ZERO if forbidden(pilot.game, player, "draw") else count(trial, effect.amount)
            points += trial.signed(player, pilot.draw_worth(player, drawn) - pilot.deck_price(player, drawn))
            points += punished(trial, codes.ON_DRAW, NO_PIECES) if player == pilot.player and drawn > 0 else ZERO
    elif isinstance(effect, t.Damage):
        for player in players(pilot.game, effect.who, trial.scope):
            points += (
                ZERO if forbidden(pilot.game, player, "be_damaged") else trial.hurt(player, count(trial, effect.amount))
            )
    elif isinstance(effect, t.Life):
        for player in players(pilot.game, effect.who, trial.scope):
            change = count(trial, effect.amount)
            if effect.how == "gain":
                change = ZERO if forbidden(pilot.game, player, "gain_life") else -change
                points += (
                    punished(trial, codes.ON_GAIN_LIFE, NO_PIECES) if player == pilot.player and change < 0 else ZERO
                )
            points += trial.hurt(player, pilot.camp(player).life - change if effect.how == "set" else change)
    elif isinstance(effect, t.Later):
        return _later(trial, effect)
    elif isinstance(effect, t.ReduceDamage):
        return _reduce(trial, effect)
    else:
        return _rarer(trial, effect)
    return points


def _rarer(trial: Trial, effect: t.Effect) -> i64:
    pilot, owner = trial.pilot, trial.scope.player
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
    if isinstance(effect, t.TakeLostDeck) and len(pilot.game.fighter(owner).piles[codes.LOST_DECK]) == 0:
        return trial.signed(owner, -WIN)
    if isinstance(effect, t.Apply):
        rule = effect.modifier
        if isinstance(rule, t.Forbid) and rule.action == "lose" and trial.is_ours(rule.who):
            return _rescue(trial)
        if isinstance(rule, t.Forbid) and rule.action == "be_damaged" and trial.is_ours(rule.who):
            return _reduce(trial, _TO_NOTHING)
        if any(active.part.modifier is rule for active in pilot.game.fighter_rules):
            return 0
    return trial.guess(effect)


def _cancel(trial: Trial, cancel: t.Cancel) -> i64:
    pilot, what = trial.pilot, cancel.what
    if what == "attack":
        return trial.nullify_attack()
    if what == "battle":
        return trial.end_battle()
    if what == "discard":
        return pilot.weights.draw
    if what == "turn" or (what == "phase" and pilot.game.phase == "attack") or what == "phases_to_final":
        return -pilot.baseline()
    for step in reversed(pilot.game.stack):
        if what == "use" and isinstance(step, Frame) and step.awaiting and step.scope.player != trial.scope.player:
            return -_pending(trial, step)
        if what in ("leaving", "destruction") and isinstance(step, Leaving) and step.index < len(step.pieces):
            unit = pilot.game.unit(step.pieces[step.index])
            return ZERO if unit is None else trial.signed(unit.piece.owner, pilot.unit_worth(unit))
    return ZERO if what in ("use", "leaving", "destruction") else trial.guess(cancel)


def _pending(trial: Trial, frame: Frame) -> i64:
    """The use that is being answered, if it resolves."""
    pilot, piece = trial.pilot, frame.scope.source
    profile = pilot.profile(piece)
    stays = frame.use.plays_card and (frame.use.kind != "cast" or piece.printed.keywords & codes.SET_KEYWORD != 0)
    arrival: i64 = trial.signed(piece.owner, profile.body + profile.on_entry) if stays else ZERO
    return arrival + appraise(pilot, frame.use.effect, frame.scope)


def _incoming(trial: Trial) -> i64:
    """Damage to the policy's fighter that is about to be dealt, or that the use being answered will deal."""
    pilot = trial.pilot
    for step in reversed(pilot.game.stack):
        if isinstance(step, Hurt):
            return min(step.amount, _MOST) if step.player == pilot.player and not step.unreducible else 0
        if isinstance(step, Frame) and step.awaiting and step.scope.player != trial.scope.player:
            other = begin(pilot, step.scope)
            life = pilot.camp(pilot.player).life
            worth(other, step.use.effect)
            damage = life - pilot.ours.life
            other.end()
            return damage
    return 0


def _reduce(trial: Trial, effect: t.ReduceDamage) -> i64:
    pilot = trial.pilot
    by: i64 = _MOST if effect.amount is None else count(trial, effect.amount)
    if by < 0 or trial.scope.player != pilot.player:
        return trial.signed(trial.scope.player, pilot.weights.their_life)
    damage = _incoming(trial)
    if damage > 0:
        ours = pilot.camp(pilot.player)
        return ours.loss(damage) - ours.loss(max(damage - by, 0))
    return ZERO if pilot.game.player == pilot.player else trial.cushion(by)


def _later(trial: Trial, later: t.Later) -> i64:
    pilot, event = trial.pilot, later.event
    if any(
        reaction.use.effect is later.effect and reaction.scope.player == trial.scope.player
        for reaction in pilot.game.laters
    ):
        stacks = event.kind == "would_be_damaged" and isinstance(later.effect, t.ReduceDamage)
        if not (stacks and isinstance(later.effect, t.ReduceDamage) and later.effect.amount is not None):
            return 0
    if event.kind == "would_be_damaged" and event.who != "opponent":
        pilot.baseline()
        due = _incoming(trial) > 0 or (pilot.game.player != pilot.player and pilot.board.damage_now > 0)
        return worth(trial, later.effect) if due else ZERO
    if event.kind == "would_lose" and trial.scope.player == pilot.player:
        return _rescue(trial)
    if event.kind in ("would_be_destroyed", "would_leave") and event.card is not None:
        return _over(trial, event.card, later, -1)
    return trial.guess(later)


def _rescue(trial: Trial) -> i64:
    """Being saved from losing, which is worth something only in the face of lethal damage."""
    pilot = trial.pilot
    pilot.baseline()
    damage = max(_incoming(trial), pilot.board.damage_now if pilot.game.player != pilot.player else ZERO)
    return WIN // 2 if damage >= pilot.ours.life else 0


def _over(trial: Trial, cards: t.Cards, effect: t.Effect, slot: int) -> i64:
    """The effect on the cards that its chooser would pick. They are then named `slot`."""
    pilot = trial.pilot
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
    inner = cards.cards if isinstance(cards, t.Only) else cards
    source = inner if isinstance(inner, (t.Zone, t.Top, t.Ref)) else sources(cards)[0]
    if isinstance(source, t.Recall):
        postponed = trial.postponed(source.slot)
        if postponed is not NO_CARDS and (cards is source and most == _ALL and source.part != "rest"):
            return _over(trial, postponed, effect, source.slot)
        if postponed is not NO_CARDS:
            source = sources(postponed)[0]
            cards = cards if is_hidden(source, trial.scope.player == pilot.player) else postponed
    if is_hidden(source, trial.scope.player == pilot.player):
        return _unseen(trial, cards, source, effect, most)
    if pilot.is_blind(cards):
        return trial.guess(effect)
    pieces = select(pilot.game, cards, trial.scope)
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
        trial.name(slot, _seen(pilot, taken))
    return points


def _unseen(trial: Trial, cards: t.Cards, source: t.Cards, effect: t.Effect, most: i64) -> i64:
    """Hidden cards count by their number. One's own search counts by the best card that may be in the deck."""
    pilot = trial.pilot
    assert isinstance(source, (t.Zone, t.Top))
    if isinstance(source, t.Zone) and source.zone == "deck" and source.whose == "you" and most < _ALL:  # noqa: SIM102
        if trial.scope.player == pilot.player:
            return _search(trial, cards, effect, most)
    points: i64 = 0
    for player in players(pilot.game, source.whose, trial.scope):
        fighter = pilot.game.fighter(player)
        zone: t.ZoneName = source.zone if isinstance(source, t.Zone) else "deck"
        number: i64 = len(fighter.deck if zone == "deck" else fighter.hand if zone == "hand" else fighter.gauge)
        number = min(min(number, most), count(trial, source.count) if isinstance(source, t.Top) else _ALL)
        trial.failed = trial.failed or number == 0
        points += unseen_worth(trial, effect, zone, player, number)
    return points * 2 // 3 if isinstance(cards, t.Only) else points


def unseen_worth(trial: Trial, effect: t.Effect, zone: t.ZoneName, player: i64, number: i64) -> i64:
    pilot = trial.pilot
    if not isinstance(effect, t.Put):
        return trial.guess(effect) if number > 0 else ZERO
    if zone == "deck" and effect.to in ("top", "bottom"):
        return 0
    gain = (
        soul_worth(trial, effect.host) * number
        if effect.to == "soul"
        else place_worth(pilot, effect.to, player, number)
    )
    loss = pilot.deck_price(player, number) if zone == "deck" else -place_worth(pilot, zone, player, -number)
    return trial.signed(player, gain - loss)


def _search(trial: Trial, cards: t.Cards, effect: t.Effect, most: i64) -> i64:
    pilot = trial.pilot
    best: i64 = 0
    found: i64 = 0
    previous: Piece | None = None
    for piece in _findable(pilot, cards).pieces:
        place = pilot.game.where[piece.id]
        if place in (DECK, GAUGE):
            found += 1
            if previous is None or previous.printed is not piece.printed:
                best = max(best, touch(trial, effect, piece, False, DECK))
            previous = piece
    trial.failed = trial.failed or found == 0
    return best * min(min(most, found), 3) - pilot.deck_price(pilot.player, min(most, found))


def _findable(pilot: Pilot, cards: t.Cards) -> Findable:
    found = pilot.findable.get(id(cards))
    if found is None:
        pieces: list[Piece] = []
        previous: Piece | None = None
        fits = False
        for piece in pilot.me.side.cards:
            if previous is None or previous.printed is not piece.printed:
                fits = _fits(cards, piece)
            previous = piece
            if fits:
                pieces.append(piece)
        found = pilot.findable[id(cards)] = Findable(cards, pieces)
    return found


def _fits(cards: t.Cards, piece: Piece) -> bool:
    if not isinstance(cards, t.Only):
        return True
    wanted = cards.filter
    parts = wanted.parts if isinstance(wanted, t.AllOf) else (wanted,)
    for part in parts:
        if isinstance(part, t.Is):
            if not piece.printed.has(part):
                return False
        elif isinstance(part, t.AnyOf) or (isinstance(part, t.StatIs) and isinstance(part.amount, t.Fixed)):  # noqa: SIM102
            if not printed_match(part, piece.printed.card):
                return False
    return _fits(cards.cards, piece)
