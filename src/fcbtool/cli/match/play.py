"""`fcb play`."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.deck.loading import (
    load_decks,
    starter_decks,
)
from fcbtool.cli.lab_common import (
    DEFAULT_POLICY,
    POLICY_HELP,
)
from fcbtool.cli.match.replay import ask, two_decks, warn_of_ignored
from fcbtool.cli.options import (
    DECK_HELP,
    RulesOption,
    SeedOption,
    deck_argument,
)

if TYPE_CHECKING:
    from fcbtool.abilities.tree import Effect
    from fcbtool.watch.duel import Duel

_HELP = """\
A number     Take that option.
p            Pass: the last option, where you may decline.
h            A hint: what the balanced policy would do.
c NAME       Read a card; part of its name, or an option's number, will do.
b            Show the board, your hand and the options again.
d            List the drop zones and souls.
q            Quit."""
_NAMES = ("You", "Opponent")


def play(
    decks: Annotated[
        list[str] | None, deck_argument("[DECK_A DECK_B]", f"Your deck, then the opponent's. {DECK_HELP}")
    ] = None,
    policy: Annotated[
        str, typer.Option("--policy", "--policy-b", metavar="NAME", help=f"Your opponent: {POLICY_HELP}")
    ] = DEFAULT_POLICY,
    first: Annotated[
        bool | None, typer.Option("--first/--second", help="Go first or second. By default the seed decides.")
    ] = None,
    seed: SeedOption = None,
    rules: RulesOption = None,
) -> None:
    """Play a game yourself, against a policy. With no decks, it uses two starter decks."""
    from fcbtool.errors import FcbError
    from fcbtool.lab.running.seeds import derive, settle
    from fcbtool.watch.duel import Duel

    if "-" in (decks or []):
        raise FcbError("play reads your moves from standard input, so a deck cannot be -. Name its file.")
    playing, _, rule_set = load_decks(two_decks(decks or starter_decks()[:2], "play"), rules=rules)
    warn_of_ignored(playing)
    seed = settle(seed)
    starter = derive(seed, "first") % 2 if first is None else 0 if first else 1
    sitting = Sitting(Duel(playing, rule_set, policy, seed, starter, _describe))
    sitting.say(f"You play {playing[0].name}, and {policy} plays {playing[1].name}.", "bold")
    sitting.say(f"Seed {seed}, {rule_set.name} rules. Type ? for help.")
    try:
        finished = sitting.run()
    except KeyboardInterrupt:
        sitting.say("\nYou left the game.")
        raise
    if not finished:
        sitting.say("You left the game.")


def _describe(effect: "Effect") -> str:
    from fcbtool.cardtext.explain import explain_effect

    return explain_effect(effect)


class Sitting:
    """The conversation with the person."""

    def __init__(self, duel: "Duel") -> None:
        self.duel = duel
        self.console = common.console()
        self.shown: object = None  # the board and hand as last drawn

    def say(self, words: str, style: str = "", lead: str = "") -> None:
        from rich.text import Text

        from fcbtool.cli.match.board_view import print_hanging

        text = Text(common.printable(words), style)
        print_hanging(self.console, lead, text) if lead else self.console.print(text)

    def run(self) -> bool:
        """False if the person leaves before the end."""
        from fcbtool.cli.match.board_view import draw_board, print_line

        duel = self.duel
        while True:
            for line in duel.news():
                if line.kind == "end":
                    self.console.print(draw_board(duel.board(), _NAMES, self.console.width))
                print_line(self.console, line)
            if duel.game.over:
                return True
            if self.shown != (duel.board(), duel.hand()) and (duel.game.decision.kind != "buddy"):
                self._show_table()
            self._show_options()
            choice = self._listen()
            if choice is None:
                return False
            duel.choose(choice)

    def _show_table(self) -> None:
        from fcbtool.cards.traits import printed_cost
        from fcbtool.cli.match.board_view import draw_board
        from fcbtool.watch.story import stats

        hand = self.duel.hand()
        self.shown = (self.duel.board(), hand)
        self.console.print(draw_board(self.duel.board(), _NAMES, self.console.width))
        for index, card in enumerate({card.name: card for card in hand}.values()):
            copies = sum(other.name == card.name for other in hand)
            facts = [f"level {card.level}" if card.type == "Monster" else card.type.lower()]
            facts += [stats(card.power, card.atk, card.defense)]
            facts += [f"{cost} {what}" for what in ("gauge", "life") if (cost := printed_cost(card, what))]
            words = f"{card.name}{f' x{copies}' if copies > 1 else ''} ({', '.join(filter(None, facts))})"
            self.say(words, lead="       " if index else " Hand: ")
        if not hand:
            self.say("empty", lead=" Hand: ")

    def _show_options(self) -> None:
        self.say(self.duel.question(), "bold")
        for label, words in menu(self.duel.choices()):
            self.say(words, lead=f"{label:>3}  ")

    def _listen(self) -> int | None:
        """Answers questions until the person picks an option or leaves."""
        from fcbtool.engine.model.pieces import PASS

        options = self.duel.game.decision.options
        while (typed := ask(f"1-{len(options)}, h hint, c NAME card, ? help > ")) is not None:
            word, _, rest = typed.lower().replace("\u3000", " ").partition(" ")
            if not rest and (number := _number(word, len(options))) is not None:
                return number
            if word in ("p", "pass") and options[-1] is PASS:
                return len(options) - 1
            if word in ("q", "quit", "exit") and not rest:
                break
            self._answer(word, rest.strip(), typed)
        return None

    def _answer(self, word: str, rest: str, typed: str) -> None:
        duel = self.duel
        if word in ("h", "hint"):
            self.say(f"Hint: {duel.hint + 1}, {duel.choices()[duel.hint]}")
        elif word in ("c", "card"):
            self._read(rest)
        elif word in ("b", "board"):
            self._show_table()
            self._show_options()
        elif word in ("d", "drop"):
            for player, whose in enumerate(("Your", "Their")):
                self.say(f"{whose} drop zone: {'; '.join(card.name for card in duel.drop(player)) or 'empty'}")
            for host, souls in duel.souls():
                self.say(f"In the soul of {host}: {'; '.join(souls)}")
        elif word in ("?", "help"):
            self.say(_HELP)
        elif len(typed) > 2 and not typed.isdigit() and duel.find(typed):
            self._read(typed)
        else:
            self.say(f"Type a number from 1 to {len(duel.game.decision.options)}, or ? for help.")

    def _read(self, words: str) -> None:
        from fcbtool.cli.page_view import card_panel

        options = self.duel.game.decision.options
        number = _number(words, len(options))
        piece = None if number is None else options[number].piece
        cards = self.duel.find(words) if piece is None else [piece.printed.card]
        if len(cards) == 1:
            self.console.print(card_panel(cards[0], self.console.width))
        elif cards:
            self.say(f"Which one? {'; '.join(sorted(card.name for card in cards))}")
        else:
            self.say("Type c and part of the name of a card in your deck or in sight.")


def _number(word: str, options: int) -> int | None:
    word = word.rstrip(".)")
    return int(word) - 1 if word.isdecimal() and 1 <= int(word) <= options else None


def menu(choices: list[str]) -> list[tuple[str, str]]:
    """Each option with its number. Calls of one card to several areas share a line, to keep the list short."""
    rows: list[tuple[str, str]] = []
    for number, words in enumerate(choices, 1):
        later = re.fullmatch("((?:Call|Move) .* to the )((?:center|right)(?:, over .*)?)", words)
        if later and rows and rows[-1][1].startswith(later[1]):
            rows[-1] = (rows[-1][0], f"{rows[-1][1]}   {number} {later[2]}")
        else:
            rows.append((str(number), words))
    return rows
