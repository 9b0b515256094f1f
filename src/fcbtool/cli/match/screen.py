"""The terminal as a game, a replay or a lesson uses it: telling, showing and asking."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

from rich.cells import cell_len
from rich.text import Text

from fcbtool.cards.card import Card
from fcbtool.cards.traits import printed_cost
from fcbtool.cli import common
from fcbtool.cli.fitting import hanging, wrapped
from fcbtool.cli.match.board_view import WIDEST, draw_board
from fcbtool.cli.page_view import COLORS, card_panel
from fcbtool.lab.running.log import Event
from fcbtool.language import tr, translatable
from fcbtool.watch.boards import as_seen
from fcbtool.watch.story import Line
from fcbtool.watch.words import stats

_TYPES: Final = {
    "Flag": translatable("flag"),
    "Spell": translatable("spell"),
    "Item": translatable("item"),
    "Impact": translatable("impact"),
    "Impact Monster": translatable("impact monster"),
}
# What the command keys type on a Thai keyboard, so that nobody has to switch layouts for them.
_THAI_KEYS: Final = str.maketrans("ย้แิกีหฟพๆะอ", "phcbdusarqtv")
_NARROW: Final = 70
_CLEAR: Final = "\x1b[H\x1b[2J\x1b[3J"  # the last clears what has scrolled away


class Screen:
    def __init__(self) -> None:
        self.console = common.console()

    def say(self, words: str, style: str = "", lead: str = "") -> None:
        text = Text(common.printable(words), style)
        self._print(hanging(Text(lead), text, self.console) if lead else wrapped(text, self.width, self.console))

    @property
    def width(self) -> int:
        return min(self.console.width, WIDEST)

    def _print(self, lines: Iterable[Text]) -> None:
        for line in lines:
            self.console.print(line, soft_wrap=True)

    def heading(self, words: str, style: str = "bold") -> None:
        room = self.width - cell_len(words) - 4
        self.say(f"── {words} {'─' * room}" if room > 0 else words, style)

    def tell(self, line: Line) -> None:
        if line.kind == "turn":
            self.heading(line.text, f"bold {COLORS[line.event['player']]}")
        elif line.kind == "end":
            self.say(line.text, "bold")
        else:
            text = Text(common.printable(line.text), "bold red" if line.event["event"] == "damage" else "")
            self._print(hanging(Text("    " if line.kind == "result" else ""), text, self.console))

    def board(self, board: Sequence[Event], names: Sequence[str], viewer: int | None) -> None:
        self._print(draw_board(as_seen(board, viewer), names, self.console, near=1 if viewer == 1 else 0))

    def hand(self, cards: Sequence[Card]) -> None:
        lead, copies = f" {tr('Hand:')} ", Counter(card.name for card in cards)
        if cards and self.width < _NARROW:
            self.say(lead.rstrip())
            lead = "  "
        for index, card in enumerate({card.name: card for card in cards}.values()):
            facts = [tr(_TYPES.get(card.type, "")), "" if card.level is None else tr("level {level}", level=card.level)]
            facts += [stats(card.power, card.atk, card.defense)]
            costs = {"gauge": tr("{n} gauge"), "life": tr("{n} life")}
            facts += [costs[what].format(n=n) for what in ("gauge", "life") if (n := printed_cost(card, what))]
            count = f" x{copies[card.name]}" if copies[card.name] > 1 else ""
            whole = ", ".join(fact.replace(" ", "\xa0") for fact in facts if fact)
            self.unsplit(f"{card.name}{count} ({whole})", " " * cell_len(lead) if index else lead)
        if not cards:
            self.say(tr("empty"), lead=lead)

    def menu(self, rows: Iterable[tuple[str, str]]) -> None:
        for label, words in rows:
            self.unsplit(words, f"{label:>3}  ")

    def unsplit(self, words: str, lead: str) -> None:
        """Rich would break a line at a no-break space, so a letter stands in for it meanwhile."""
        lines = hanging(Text(lead), Text(common.printable(words).replace("\xa0", "\ue000")), self.console)
        self._print(Text(line.plain.replace("\ue000", " ")) for line in lines)

    def card(self, card: Card) -> None:
        self.console.print(card_panel(card, self.console.width))

    def clear(self) -> None:
        """So that the next person cannot read back."""
        if self.console.is_terminal and not self.console.is_dumb_terminal and not self.console.legacy_windows:
            print(_CLEAR, end="", flush=True)
        else:
            print("\n" * (self.console.height if sys.stdout.isatty() else 1), end="")

    def ask(self, prompt: str = "") -> str | None:
        """A line that the person types, whatever its bytes; None at the end of input."""
        if cell_len(prompt) + 8 > self.console.width:
            self.say(prompt, "dim")
            prompt = ""
        print(f"{prompt} > ".lstrip(), end="", flush=True)
        source = getattr(sys.stdin, "buffer", None)
        if source is not None:
            typed: str = source.readline().decode(sys.stdin.encoding or "utf-8", "replace")
        else:
            typed = sys.stdin.readline() if sys.stdin else ""
        if not typed or not sys.stdin.isatty():
            print()
        if not typed:
            return None
        word, space, rest = typed.replace("\u3000", " ").strip("\ufeff \t\r\n")[:1000].partition(" ")
        return (word.translate(_THAI_KEYS) if len(word) == 1 else word) + space + rest


def number_in(word: str, options: int) -> int | None:
    """The index of the option that was typed."""
    word = word.rstrip(".)")
    return int(word) - 1 if word.isdecimal() and 1 <= int(word) <= options else None
