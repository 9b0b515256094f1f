"""Play timing: triggers, cards offered at the moment that they name, and each fighter's chance to act."""

from mypy_extensions import i64

from fcbtool.engine import codes
from fcbtool.engine.codes import IN_MAIN
from fcbtool.engine.model.pieces import PASS, Option, Reaction, has, without
from fcbtool.engine.model.state import NO_REACTIONS, State
from fcbtool.engine.model.steps import (
    COUNTER_TIMING,
    MAIN_TIMING,
    QUIET_TIMING,
    Frame,
    Happening,
    Hurt,
    Leaving,
    Timing,
    Window,
)
from fcbtool.engine.resolve.costs import allowed
from fcbtool.engine.resolve.declaring import declare, trigger
from fcbtool.engine.rules.battle import add_attacks, compelled, declare_attack
from fcbtool.engine.rules.check import check
from fcbtool.engine.rules.events import has_reaction, later_reactions, use_up
from fcbtool.engine.rules.options import add_offers, add_uses, may_react, opening_times


def run_timing(game: State, timing: Timing) -> None:
    if not timing.passed:
        if not check(game) or _start_waiting_work(game):
            return
        if timing is QUIET_TIMING or game.cut_short:
            game.stack.pop()
            return
        if _offer(game, game.player, timing):
            return
    if not _offer(game, 1 - game.player, COUNTER_TIMING):
        game.stack.pop()
    elif not timing.passed:
        game.stack[-1] = timing.other


def resume_timing(game: State, timing: Timing, option: Option) -> None:
    if option is PASS:
        forced = compelled(game) if game.modified and not timing.passed and timing.kind == "attack" else None
        if forced is not None:
            game.ordered = forced.alone
        elif timing.passed:
            game.stack.pop()
        else:
            game.stack[-1] = timing.other
        return
    if timing.passed:
        game.stack[-1] = timing.other
    reaction = option.reaction
    if option.attackers != 0:
        declare_attack(game, option)
    elif option.kind == "trigger":
        assert reaction is not None
        _resolve(game, reaction)
    else:
        declare(game, option)


def _offer(game: State, player: i64, timing: Timing) -> bool:
    options, battle = game.listing, game.battle
    if timing is MAIN_TIMING:
        add_uses(game, player, IN_MAIN, options)
    else:
        if timing.attacks:
            add_attacks(game, options)
        if timing.when != 0 or may_react(game, player):
            add_uses(game, player, opening_times(game, player) | timing.when, options)
        if battle is not None and len(battle.offers) > 0 and battle.live:
            add_offers(game, player, battle.offers, options)
    if len(options) == 0:
        return False
    kind = timing.kind
    assert kind != "quiet"
    options.append(PASS)
    game.ask(kind, player, options)
    game.listing = []
    return True


def _start_waiting_work(game: State) -> bool:
    if len(game.offers) > 0:
        game.stack.append(Window(game.offers, NO_REACTIONS, None))
        game.offers = []
    elif len(game.triggers) > 0:
        _next_trigger(game)
    elif len(game.ordered) > 0 and game.battle is None:
        _ordered_attack(game)
    else:
        return False
    return True


def _next_trigger(game: State) -> None:
    if len(game.triggers) == 1:
        trigger(game, game.triggers.pop(), True)
        return
    reactions = [reaction for reaction in game.triggers if reaction.scope.player == game.player] or game.triggers
    options: list[Option] = []
    if len(reactions) > 1:
        for reaction in reactions:
            if allowed(game, reaction.use, reaction.scope) and not any(
                option.use is reaction.use for option in options
            ):
                option = Option("trigger", reaction.scope.source, reaction.use)
                option.reaction = reaction
                options.append(option)
    if len(options) > 1:
        game.ask("trigger", reactions[0].scope.player, options)
    else:
        # One whose condition fails goes last, since another may yet make it hold.
        _resolve(game, (options[0].reaction if options else None) or reactions[0])


def _resolve(game: State, reaction: Reaction) -> None:
    game.triggers = [other for other in game.triggers if other is not reaction]
    trigger(game, reaction, True)


def _ordered_attack(game: State) -> None:
    piece, game.ordered = game.ordered[0], game.ordered[1:]
    options: list[Option] = []
    add_attacks(game, options, piece)
    if has(game.at_fighter, piece):
        game.at_fighter = without(game.at_fighter, piece)
        options = [option for option in options if option.area == codes.FIGHTER]
    for index, (lured, lure) in enumerate(game.lures):
        if lured is piece:
            game.lures, target = game.lures[:index] + game.lures[index + 1 :], game.unit(lure)
            post = -1 if target is None else game.fighter(lure.owner).post(target)
            options = [option for option in options if option.target == post]
            break
    if len(options) > 1:
        game.ask("ordered_attack", game.player, options).scope = piece.scope
    elif options:
        declare_attack(game, options[0])


def run_window(game: State, window: Window) -> None:
    happening = window.happening
    if happening is None:
        if not check(game):
            return
    else:
        if _averted(game, happening):
            game.stack.pop()
            return
        if _replace(game, window, happening):
            return
    for nth in range(2):
        player, options = game.player ^ nth, game.listing
        add_offers(game, player, window.offers, options)
        if len(options) > 0:
            options.append(PASS)
            game.ask("moment", player, options)
            game.listing = []
            return
    game.stack.pop()


def resume_window(game: State, window: Window, option: Option, player: i64) -> None:
    if option is PASS:
        window.offers = [reaction for reaction in window.offers if reaction.scope.player != player]
    else:
        window.offers = [reaction for reaction in window.offers if reaction is not option.reaction]
        declare(game, option)


def _averted(game: State, happening: Happening) -> bool:
    """Once the event will no longer happen, nothing more is spent on it."""
    below = game.stack[-2]
    if happening.kind == codes.WOULD_LOSE:
        return game.fighter(happening.player).life > 0
    if isinstance(below, Hurt):
        return below.amount <= 0
    if happening.kind == codes.WOULD_DISCARD:
        return isinstance(below, Frame) and below.spares_hand
    return isinstance(below, Leaving) and (below.prevented or game.unit(happening.cards[0]) is None)


def _replace(game: State, window: Window, happening: Happening) -> bool:
    """Starts the next replacement. A "next time" effect that a card has just set up counts too."""
    if window.replacements:
        reaction, window.replacements = window.replacements[0], window.replacements[1:]
    else:
        fresh = [
            c
            for c in later_reactions(game, happening)
            if c.later is not None and not has_reaction(window.seen, c.later)
        ]
        if not fresh:
            return False
        reaction = fresh[0]
        assert reaction.later is not None
        window.seen = [*window.seen, reaction.later]
        use_up(game, reaction.later)
    below = game.stack[-2]
    if isinstance(below, Hurt) and happening.kind == codes.WOULD_BE_DAMAGED:
        reaction = Reaction(reaction.use, reaction.scope.edited(), reaction.clock, reaction.kind)
        reaction.scope.amount = below.amount
    trigger(game, reaction, False)
    return True
