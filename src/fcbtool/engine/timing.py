"""Play timing: triggers, cards offered at the moment that they name, and each fighter's chance to act."""

from fcbtool.engine import codes
from fcbtool.engine.battle import add_attacks, declare_attack
from fcbtool.engine.check import check
from fcbtool.engine.codes import IN_FINAL, IN_MAIN
from fcbtool.engine.costs import allowed
from fcbtool.engine.events import has_cue, later_cues, use_up
from fcbtool.engine.options import add_offers, add_uses, opening_times
from fcbtool.engine.pieces import PASS, Cue, Option
from fcbtool.engine.state import NO_CUES, State
from fcbtool.engine.steps import Happening, Hurt, Leaving, Timing, Window
from fcbtool.engine.using import declare, trigger


def run_timing(game: State, timing: Timing) -> None:
    if not timing.passed:
        if not check(game) or _start_waiting_work(game):
            return
        if timing.kind == "quiet" or game.turn_ended:
            game.stack.pop()
            return
        if _offer(game, game.player, timing.kind):
            return
        game.stack[-1] = timing.other
    if not _offer(game, 1 - game.player, "counter"):
        game.stack.pop()


def resume_timing(game: State, timing: Timing, option: Option) -> None:
    if option is PASS:
        if timing.passed:
            game.stack.pop()
        else:
            game.stack[-1] = timing.other
        return
    if timing.passed:
        game.stack[-1] = timing.other
    cue = option.cue
    if option.kind == "attack":
        declare_attack(game, option)
    elif option.kind == "trigger":
        assert cue is not None
        _resolve(game, cue)
    else:
        declare(game, option)


def _offer(game: State, player: int, kind: str) -> bool:
    options = game.listing
    if kind == "main":
        add_uses(game, player, IN_MAIN, options)
    else:
        if kind != "counter":
            add_attacks(game, options)
        add_uses(game, player, opening_times(game, player) | (IN_FINAL if kind == "final" else 0), options)
        battle = game.battle
        if battle is not None and len(battle.offers) > 0 and battle.live:
            add_offers(game, player, battle.offers, options)
    if len(options) == 0:
        return False
    options.append(PASS)
    game.ask(kind, player, options)
    game.listing = []
    return True


def _start_waiting_work(game: State) -> bool:
    if len(game.offers) > 0:
        game.stack.append(Window(game.offers, NO_CUES, None))
        game.offers = []
    elif len(game.triggers) > 0:
        _next_trigger(game)
    elif len(game.ordered) > 0 and game.battle is None:
        _ordered_attack(game)
    else:
        return False
    return True


def _next_trigger(game: State) -> None:
    cues = [cue for cue in game.triggers if cue.scope.player == game.player] or game.triggers
    options: list[Option] = []
    if len(cues) > 1:
        for cue in cues:
            if allowed(game, cue.use, cue.scope) and not any(option.use is cue.use for option in options):
                option = Option("trigger", cue.scope.source, cue.use)
                option.cue = cue
                options.append(option)
    if len(options) > 1:
        game.ask("trigger", cues[0].scope.player, options)
    else:
        # One whose condition fails goes last, since another may yet make it hold.
        _resolve(game, (options[0].cue if options else None) or cues[0])


def _resolve(game: State, cue: Cue) -> None:
    game.triggers = [other for other in game.triggers if other is not cue]
    trigger(game, cue, True)


def _ordered_attack(game: State) -> None:
    piece, game.ordered = game.ordered[0], game.ordered[1:]
    options: list[Option] = []
    add_attacks(game, options, piece)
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
    for player in (game.player, 1 - game.player):
        options: list[Option] = []
        add_offers(game, player, window.offers, options)
        if len(options) > 0:
            options.append(PASS)
            game.ask("moment", player, options)
            return
    game.stack.pop()


def resume_window(game: State, window: Window, option: Option, player: int) -> None:
    if option is PASS:
        window.offers = [cue for cue in window.offers if cue.scope.player != player]
    else:
        window.offers = [cue for cue in window.offers if cue is not option.cue]
        declare(game, option)


def _averted(game: State, happening: Happening) -> bool:
    """Once the event will no longer happen, nothing more is spent on it."""
    below = game.stack[-2]
    if happening.kind == codes.WOULD_LOSE:
        return game.fighters[happening.player].life > 0
    if isinstance(below, Hurt):
        return below.amount <= 0
    return isinstance(below, Leaving) and (below.prevented or game.unit(happening.cards[0]) is None)


def _replace(game: State, window: Window, happening: Happening) -> bool:
    """Starts the next replacement. A "next time" effect that a card has just set up counts too."""
    if window.replacements:
        cue, window.replacements = window.replacements[0], window.replacements[1:]
    else:
        fresh = [c for c in later_cues(game, happening) if c.later is not None and not has_cue(window.seen, c.later)]
        if not fresh:
            return False
        cue = fresh[0]
        assert cue.later is not None
        window.seen = [*window.seen, cue.later]
        use_up(game, cue.later)
    below = game.stack[-2]
    if isinstance(below, Hurt) and happening.kind == codes.WOULD_BE_DAMAGED:
        cue = Cue(cue.use, cue.scope.edited(), cue.clock, cue.kind)
        cue.scope.amount = below.amount
    trigger(game, cue, False)
    return True
