"""The conversation with the people who play a game."""

import os
import sys
from pathlib import Path
from typing import Final

from fcbtool.cli import common, outputs
from fcbtool.cli.lab_common import command_line
from fcbtool.cli.learn.looking_up import look_up
from fcbtool.cli.match.analyze import reviewed
from fcbtool.cli.match.review_view import Account, at_once
from fcbtool.cli.match.screen import Screen, number_in
from fcbtool.cli.page_view import print_page
from fcbtool.engine.model.pieces import PASS
from fcbtool.errors import FcbError
from fcbtool.lab.analysis.review import BOTH
from fcbtool.lab.running.log import board
from fcbtool.language import tr, translatable
from fcbtool.reports.page import Page, odds
from fcbtool.watch import asking, saves, sight
from fcbtool.watch.boards import ONLOOKER
from fcbtool.watch.duel import Duel, last_turn, record_of
from fcbtool.watch.story import Line, Teller

_HELP: Final = (
    ("1 2 3", translatable("Take that option.")),
    ("p", translatable("Pass, where you may decline.")),
    ("h", translatable("A hint: the best options, with your win chance after each.")),
    ("c", translatable("Read a card or look up a word: c drake, c 2, c gauge.")),
    ("r", translatable("The turn in outline, or a word of the rules: r penetrate.")),
    ("b", translatable("Show the board, your hand and the options again.")),
    ("d", translatable("List the drop zones and souls.")),
    ("u", translatable("Undo the last choice.")),
    ("t", translatable("Go back to the start of a turn: t 3.")),
    ("v", translatable("View an analysis: the win chance by turn, and the choices that cost most.")),
    ("s", translatable("Save the game: s, or s and a file's name.")),
    ("a", translatable("Be asked at every chance for a [Counter], or no longer.")),
    ("q", translatable("Quit.")),
)
_COMMANDS: Final = {
    "pass": "p", "hint": "h", "card": "c", "rules": "r", "board": "b", "drop": "d", "undo": "u", "save": "s",
    "ask": "a", "quit": "q", "exit": "q", "help": "?", "turn": "t", "view": "v", "analyze": "v", "analyse": "v",
}  # fmt: skip


class Sitting:
    """`output` is written on leaving.

    `origin` is the file that the game was resumed from. It is told from `turn` on.
    """

    def __init__(
        self, duel: Duel, output: outputs.Output | None = None, origin: Path | None = None, turn: int | None = None
    ) -> None:
        self.duel, self.screen = duel, Screen()
        self.output, self.origin = output, origin
        self.shared = len(duel.people) == 2
        names = [tr("You") if player in duel.people else tr("Opponent") for player in range(2)]
        self.names = [tr("Player 1"), tr("Player 2")] if self.shared else names
        self.viewer = ONLOOKER if self.shared else duel.people[0]  # who is at the screen
        self.claimed: list[outputs.Output] = []  # those written so far, the latest last
        self.saved = list(duel.moves)
        self.shown: object = None  # the board and hand as last drawn
        self.told_of_passing = False
        self._start_telling(self._turn_start(turn or duel.game.turn) if origin or turn else 0)

    def _start_telling(self, at: int) -> None:
        """Each viewer is told the game from that event on."""
        self.tellers = {viewer: Teller(self.names, viewer, midway=True) for viewer in (ONLOOKER, *self.duel.people)}
        self.told = dict.fromkeys(self.tellers, at)
        self.shown = None

    def _turn_start(self, turn: int) -> int:
        return next((at for at, event in enumerate(self.duel.events) if event["turn"] == turn), 0)

    def _news(self, viewer: int) -> list[Line]:
        events, self.told[viewer] = self.duel.events[self.told[viewer] :], len(self.duel.events)
        return list(self.tellers[viewer].tell(events))

    def run(self) -> None:
        self._introduce()
        try:
            while self._show() and self._listen():
                pass
        except KeyboardInterrupt:
            print()
            self._leave()
            raise
        self._leave()

    def _leave(self) -> None:
        if self.output is not None:
            self._write(self.output)
        if not self.duel.game.over:
            self.screen.say(tr("You left the game."))
        elif not (self.claimed or sys.stdin.isatty()):
            self.screen.say(tr("For an analysis, play with --save FILE, and then give that file to `fcb analyze`."))

    def _introduce(self) -> None:
        terms, say = self.duel.terms, self.screen.say
        a, b = (deck.name for deck in terms.deal.decks)
        if terms.policy is None:
            say(tr("Player 1 plays {a}, and Player 2 plays {b}.", a=a, b=b), "bold")
        else:
            a, b = (b, a) if terms.person else (a, b)
            say(tr("You play {a}, and {policy} plays {b}.", a=a, b=b, policy=terms.policy), "bold")
        say(tr("Seed {seed}, {rules} rules. Type ? for help.", seed=terms.deal.seed, rules=terms.deal.rules.name))

    def _show(self) -> bool:
        """What has happened, and the next choice. False if nobody is left to make it."""
        game, screen = self.duel.game, self.screen
        if self.shared and not game.over and game.decision.player != self.viewer and not self._hand_over():
            return False
        if self.shared and game.over:
            screen.clear()
            self.told[ONLOOKER] = min(self.told[person] for person in self.duel.people)
            self.viewer = ONLOOKER
        for line in self._news(self.viewer):
            if line.kind == "end":
                screen.board(board(game), self.names, self.viewer)
            screen.tell(line)
        if game.over:
            if sys.stdin.isatty():
                screen.say(tr("Type v for an analysis: where the game turned, and the choices that cost most."))
            return sys.stdin.isatty()
        if self.duel.passed and not self.told_of_passing and not self.shared:
            self.told_of_passing = True
            screen.say(
                tr("(Chances for a [Counter] that would gain nothing are passed for you. a turns that off.)"), "dim"
            )
        if self.shown != (board(game), sight.hand(game, self.viewer)) and game.decision.kind != "buddy":
            self._show_table()
        self._show_options()
        return True

    def _hand_over(self) -> bool:
        """Between two people the screen holds only what both may see."""
        screen, player = self.screen, self.duel.game.decision.player
        if self.viewer != ONLOOKER:
            screen.clear()
            self.told[ONLOOKER] = self.told[self.viewer]
            for line in self._news(ONLOOKER):
                screen.tell(line)
        words = tr("{who}, take the keyboard. Press Enter once {other} has looked away.")
        screen.say(words.format(who=self.names[player], other=self.names[1 - player]), "bold")
        self.viewer = ONLOOKER
        while (typed := screen.ask()) is not None:
            word, rest = _command(typed)
            if word == "q" and self._may_quit():
                break
            if word == "s":
                self._save(rest)
            elif word != "q":
                screen.clear()
                self.viewer, self.shown = player, None
                return True
        return False

    def _show_table(self) -> None:
        game = self.duel.game
        hand = sight.hand(game, self.viewer)
        self.shown = (board(game), hand)
        self.screen.board(board(game), self.names, self.viewer)
        self.screen.hand(hand)

    def _show_options(self) -> None:
        question = asking.question(self.duel.game)
        self.screen.say(f"{self.names[self.viewer]}: {question}" if self.shared else question, "bold")
        self.screen.menu(asking.menu(self.duel.game))

    def _listen(self) -> bool:
        """Answers questions until the game has changed. False if the person leaves."""
        duel = self.duel
        options = [] if duel.game.over else duel.game.decision.options
        over = tr("v analysis, t turn, u undo, s save, Enter to leave")
        prompt = tr("1-{n}, h hint, u undo, ? help", n=len(options)) if options else over
        while (typed := self.screen.ask(prompt)) is not None:
            word, rest = _command(typed)
            if not rest and (number := number_in(word, len(options))) is not None:
                duel.choose(number)
            elif word == "p" and not rest and PASS in options:
                duel.choose(options.index(PASS))
            elif word == "u" and not rest:
                if not self._undo():
                    continue
            elif word == "t":
                if not self._go_back(rest):
                    continue
            elif word == "v" and not rest:
                self._analyze()
                continue
            elif word == "s":
                self._save(rest)
                continue
            elif (word == "q" and not rest) or not (options or word):
                if self._may_quit():
                    break
                continue
            elif not options:
                self.screen.say(tr("The game is over."))
                continue
            else:
                self._answer(word, rest, typed)
                continue
            return True
        return False

    def _may_quit(self) -> bool:
        """Someone at a terminal is warned once of moves that would be lost."""
        unsaved = self.saved != self.duel.moves and self.output is None and not self.duel.game.over
        if unsaved and sys.stdin.isatty():
            self.saved = list(self.duel.moves)
            self.screen.say(tr("The game is not saved. Type s to save it, or q again to leave."), "yellow")
            return False
        return True

    def _undo(self) -> bool:
        duel = self.duel
        taken = next((move for move in reversed(duel.moves) if move.asked), None)
        if taken is None or not duel.undo():
            self.screen.say(tr("There is nothing to undo."))
            return False
        self._start_telling(len(duel.events))
        if duel.game.decision.player == self.viewer:  # another's choice may name a hidden card
            choice = asking.choices(duel.game)[taken.choice]
            self.screen.say(tr("Undone: {choice}", choice=choice), "yellow")
        return True

    def _go_back(self, typed: str) -> bool:
        last = last_turn(self.duel.terms.deal, self.duel.moves)
        turn = number_in(typed, last)
        if turn is None or not self.duel.go_back(turn + 1):
            self.screen.say(tr("Type t and a turn from 1 to {n}, to play on from its start.", n=last))
            return False
        self._start_telling(self._turn_start(turn + 1))
        return True

    def _analyze(self) -> None:
        """Until the game is over, it is only of whoever is at the screen. Ctrl-C stops it, and not the game."""
        duel = self.duel
        try:
            found = reviewed(record_of(duel.terms, duel.moves), BOTH if duel.game.over else [self.viewer])
        except KeyboardInterrupt:
            print()
            return
        page = Account(found, duel.events[0], self.names, None if self.shared else self.viewer).page()
        print_page(Page(blocks=page.blocks))
        if ours := [mistake.choice.game.turn for mistake in found.mistakes if mistake.choice.player in duel.people]:
            print()
            self.screen.say(tr("Type t {turn} to play on from turn {turn}.", turn=ours[0]))

    def _hint(self) -> None:
        ranked, choices = self.duel.hint(), asking.choices(self.duel.game)
        self.screen.say(tr("Hint: {n}, {choice}", n=ranked[0].option + 1, choice=choices[ranked[0].option]))
        self.screen.say(tr("Your win chance after each of the best options:"), "dim")
        for one in ranked:
            won = f" ({words})" if (words := at_once(one.wins)) else ""
            self.screen.unsplit(choices[one.option] + won, f"{one.option + 1:>3}  {odds(one.chance):>4}  ")

    def _answer(self, word: str, rest: str, typed: str) -> None:
        duel, game, screen = self.duel, self.duel.game, self.screen
        count = len(game.decision.options)
        if word == "h" and not rest:
            self._hint()
        elif word in ("c", "r"):
            number = number_in(rest, count)
            piece = None if number is None else game.decision.options[number].piece
            look_up(screen, game, self.viewer, rest if piece is None else piece.printed.name, cards=word == "c")
        elif word == "b" and not rest:
            self._show_table()
            self._show_options()
        elif word == "d" and not rest:
            for line in sight.piles(game, self.viewer):
                screen.say(line)
        elif word == "a" and not rest:
            duel.ask_always = not duel.ask_always
            on, off = tr("You will be asked at every chance."), tr("You will be asked only when it can matter.")
            screen.say(on if duel.ask_always else off)
        elif word == "?":
            for keys, words in _HELP:
                screen.say(tr(words), lead=f"{keys:>6}  ")
        elif len(typed) < 3 or typed.isdigit() or not look_up(screen, game, self.viewer, typed, quietly=True):
            screen.say(tr("Type a number from 1 to {n}, or ? for help.", n=count))

    def _save(self, name: str) -> None:
        """A file that cannot be written must not end the game."""
        claims = list(common.settings.outputs)
        try:
            self._write(self._claim(name.strip("\"'")))
        except (FcbError, OSError, ValueError) as error:
            common.settings.outputs[:] = claims
            self.screen.say(tr("Not saved: {why}", why=error), "red")

    def _claim(self, name: str) -> outputs.Output:
        claimed = [*([self.output] if self.output else []), *self.claimed]
        if not name and claimed:
            return claimed[-1]
        path = Path(os.path.expanduser(name)) if name else self.origin or _unused_name(self.duel.terms.deal.seed)
        same = [output for output in claimed if os.path.realpath(output.path) == os.path.realpath(path)]
        return same[0] if same else outputs.claim(path, outputs.SAVED_GAME, edits=True)

    def _write(self, output: outputs.Output) -> None:
        output.write(saves.saved_text(self.duel), tell=False)
        self.claimed.append(output)
        self.saved = list(self.duel.moves)
        if output.backup and output not in self.claimed[:-1]:
            self.screen.say(tr("The game that was in that file is now in {file}.", file=output.backup))
        if self.duel.game.over:
            self.screen.say(tr("Saved. For its analysis as a web page:"), "green")
            command = command_line("analyze", [str(output.path)], {"report": f"{output.path}.html"})
        else:
            self.screen.say(tr("Saved. To go on later:"), "green")
            command = command_line("play", [], {"resume": output.path})
        print(common.printable(f"  {command}"))


def _command(typed: str) -> tuple[str, str]:
    word, _, rest = typed.partition(" ")
    return _COMMANDS.get(word.lower(), word.lower()), rest.strip()


def _unused_name(seed: int) -> Path:
    names = (Path(f"game-{seed}{f'-{copy}' * (copy > 1)}.fcb") for copy in range(1, sys.maxsize))
    return next(path for path in names if not path.exists())
