"""The board and the story of one game, drawn for a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from fcbtool.cli.common import printable
from fcbtool.cli.fitting import hanging
from fcbtool.lab.running.log import Event
from fcbtool.watch.story import Line, stats

_COLORS = ("cyan", "magenta")
_WIDEST = 100


def draw_board(board: Sequence[Event], names: Sequence[str], width: int) -> RenderableType:
    """Deck A sits below. The far side is mirrored, so that monsters in front of each other share a column."""
    table = Table(box=box.ROUNDED, show_header=False, show_lines=True, width=min(width, _WIDEST), border_style="dim")
    for _ in range(4):
        table.add_column(ratio=1, overflow="fold")
    table.add_row(*(_cell(board[1], area, 1) for area in ("right", "center", "left", "item")))
    table.add_row(*(_cell(board[0], area, 0) for area in ("left", "center", "right", "item")))
    return Group(*_status(board[1], names[1], 1), table, *_status(board[0], names[0], 0))


def _status(side: Event, name: str, player: int) -> list[Text]:
    line = Text.assemble(" ", (printable(name), f"bold {_COLORS[player]}"), "   ", (f"Life {side['life']}", "bold"))
    line.append("".join(f"  {key.title()} {side[key]}" for key in ("hand", "gauge", "deck", "drop")))
    cards = [card if isinstance(card, str) else card["name"] + _soul(card, " (", ")") for card in side.get("set", ())]
    return [line, *([Text(printable(f" Set: {'; '.join(cards)}"))] if cards else [])]


def _soul(unit: Event, before: str, after: str = "") -> str:
    return f"{before}soul {unit['soul']}{after}" if unit.get("soul") else ""


def _cell(side: Event, area: str, player: int) -> Text:
    unit = side.get(area)
    if unit is None:
        return Text(area, "dim")
    level = "" if unit.get("level") is None else f", level {unit['level']}"
    state = (("rested" if unit.get("rested") else "") + _soul(unit, " ")).strip()
    return Text.assemble(
        (printable(f"{area}{level}\n"), "dim"),
        (printable(unit["name"]), _COLORS[player]),
        printable("\n" + stats(unit.get("power"), unit.get("atk"), unit.get("defense"))),
        (printable(f"\n{state}") if state else "", "yellow"),
    )


def print_line(console: Console, line: Line) -> None:
    text, player = printable(line.text), line.event.get("player") or 0
    if line.kind == "turn":
        console.print(
            Rule(Text(text, f"bold {_COLORS[player]}"), style=_COLORS[player]), width=min(console.width, _WIDEST)
        )
    elif line.kind == "end":
        console.print(Text(text, "bold"))
    else:
        style = "bold red" if line.event["event"] == "damage" else ""
        print_hanging(console, "    " if line.kind == "result" else "", Text(text, style))


def print_hanging(console: Console, lead: str, text: Text) -> None:
    console.print(Group(*hanging(Text(lead), text, console)))
