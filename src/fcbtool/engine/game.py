"""A game that runs from one decision to the next. It never calls a policy: whoever plays calls `choose`."""

from typing import cast

from fcbtool.engine.codes import GAUGE, HAND
from fcbtool.engine.model.state import NO_DECISION, Fighter, Note, Observer, State
from fcbtool.engine.model.steps import TURN, Fight, Frame, Hurt, Leaving, Moving, Timing, Turn, Window
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.resolve.frames import resume_frame, run_frame
from fcbtool.engine.rng import CHANCE_STREAM, DECK_STREAM, stream
from fcbtool.engine.rules.battle import resume_battle, run_battle
from fcbtool.engine.rules.check import resume_overflow
from fcbtool.engine.rules.continuous import refresh, tell
from fcbtool.engine.rules.flags import raise_flags
from fcbtool.engine.rules.leaving import resume_leaving, run_leaving
from fcbtool.engine.rules.life import run_hurt
from fcbtool.engine.rules.timing import resume_timing, resume_window, run_timing, run_window
from fcbtool.engine.rules.turn import resume_moving, resume_turn, run_moving, run_turn, skip_to


class Game(State):
    """Until `over`, `decision` holds two or more legal options. Then `winner` and `reason` say how it ended."""

    def choose(self, index: int) -> None:
        """Takes one of the decision's options, and plays on to the next decision or the end."""
        decision = self.decision
        if self.over or not 0 <= index < len(decision.options):
            raise IndexError("the game is over" if self.over else f"there is no option {index}")
        option = decision.options[index]
        self.decision = NO_DECISION
        step = cast(list[object], self.stack)[len(self.stack) - 1]
        if isinstance(step, Timing):
            resume_timing(self, step, option)
        elif isinstance(step, Frame):
            resume_frame(self, step, option)
        elif isinstance(step, Turn):
            resume_turn(self, option)
        elif isinstance(step, Moving):
            resume_moving(self, step, option)
        elif isinstance(step, Leaving):
            resume_leaving(self, step, option)
        elif isinstance(step, Window):
            resume_window(self, step, option, decision.player)
        elif isinstance(step, Fight):
            resume_battle(self, option)
        else:
            resume_overflow(self, option)
        self.run()

    def run(self) -> None:
        stack = cast(list[object], self.stack)  # spares compiled code a slow check that each is a Step
        while self.decision is NO_DECISION and not self.over:
            refresh(self)
            step = stack[len(stack) - 1]
            if isinstance(step, Timing):
                run_timing(self, step)
            elif isinstance(step, Turn):
                run_turn(self)
            elif isinstance(step, Fight):
                run_battle(self)
            elif isinstance(step, Frame):
                run_frame(self, step)
            elif isinstance(step, Leaving):
                run_leaving(self, step)
            elif isinstance(step, Hurt):
                run_hurt(self, step)
            elif isinstance(step, Moving):
                run_moving(self, step)
            else:
                assert isinstance(step, Window)
                run_window(self, step)

    def copy(self) -> "Game":
        """An independent game at the same decision, with no observer."""
        first, second = self.fighter(0).copy(), self.fighter(1).copy()
        game = Game(self.matchup, [first, second], self.where.copy(), self.moved_at.copy(), self.chance.copy())
        game.clock = self.clock
        game.turn = self.turn
        game.first = self.first
        game.player = self.player
        game.phase = self.phase
        game.phase_bit = self.phase_bit
        game.agenda.extend(self.agenda)
        for step in self.stack:
            game.stack.append(step.copy())
        game.decision = self.decision
        game.over = self.over
        game.winner = self.winner
        game.reason = self.reason
        game.battle = None if self.battle is None else self.battle.copy()
        game.attacks = self.attacks
        game.resolutions = self.resolutions
        game.impact_calls = self.impact_calls
        game.impact_transformed = self.impact_transformed
        game.cut_short = self.cut_short
        game.at_fighter = self.at_fighter
        game.lures = self.lures
        game.off_field = self.off_field
        game.extra_turns.extend(self.extra_turns)
        game.ordered = self.ordered
        for unit in self.entering:
            game.entering.append(unit.copy())
        game.departed.extend(self.departed)
        game.triggers.extend(self.triggers)
        game.offers.extend(self.offers)
        game.laters.extend(self.laters)
        game.lasting.extend(self.lasting)
        game.fighter_rules = self.fighter_rules
        game.spent.extend(self.spent)
        game.tallies.extend(self.tallies)
        game.dirty = self.dirty
        game.watched = self.watched
        game.resizing = self.resizing
        game.modified = self.modified
        game.crowded = self.crowded
        game.shared = self.shared
        return game


def new_game(matchup: Matchup, seed: int, number: int = 0, first: int = 0, observer: Observer | None = None) -> Game:
    """Deals game `number` of the run with this seed, and plays to its first decision. Player 0 has deck A."""
    where = matchup.where.copy()
    fighters: list[Fighter] = []
    for player in range(2):
        side = matchup.sides[player]
        fighter = Fighter(side, side.deal(), stream(seed, number, DECK_STREAM + player))
        deck = fighter.deck
        fighter.shuffler.shuffle(deck)
        for dealt in range(min(side.setup.hand + side.setup.gauge, len(deck))):
            piece = deck.pop()
            where[piece.id] = HAND if dealt < side.setup.hand else GAUGE
            (fighter.hand if dealt < side.setup.hand else fighter.gauge).append(piece)
        fighters.append(fighter)
    game = Game(matchup, fighters, where, matchup.never_moved.copy(), stream(seed, number, CHANCE_STREAM))
    game.first = game.player = first
    game.observer, game.dirty = observer, True
    game.stack.append(TURN)
    skip_to(game, "start")
    raise_flags(game)
    if observer is not None:
        tell(game, Note("start", first))
    game.run()
    return game
