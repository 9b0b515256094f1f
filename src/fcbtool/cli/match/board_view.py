"""The board of one game, drawn for a terminal: as a grid where every word fits its cell, and else as a list.

The same words go on the web page of an analysis.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Final

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from fcbtool.cli.common import printable
from fcbtool.cli.fitting import hanging, wrapped
from fcbtool.cli.page_view import COLORS
from fcbtool.lab.running.log import Event
from fcbtool.language import tr
from fcbtool.reports import analysis as web
from fcbtool.watch.boards import AREAS, oppressors, units_in
from fcbtool.watch.words import figure, place, stats

WIDEST: Final = 100
_LEAST_CELL: Final = 13
_MIRRORED: Final = ("right", "center", "left", "item")


def draw_board(board: Sequence[Event], names: Sequence[str], out: Console, near: int = 0) -> Iterator[Text]:
    """The `near` side sits below. The far one is mirrored, so that monsters in front of each other share a column."""
    width, far = min(out.width, WIDEST), 1 - near
    sides = [(far, _MIRRORED), (near, AREAS)]
    rows = [[(place(area), _cards(board, player, area)) for area in areas] for player, areas in sides]
    cell = (width - 13) // 4
    words = [word for row in rows for _, cards in row for card in cards for text in card for word in text.plain.split()]
    yield from _status(board[far], names[far], far, out)
    if cell >= max([_LEAST_CELL, *map(cell_len, words)]):
        yield from _grid(rows, cell, out)
    else:
        yield from _list([[rows[0][at] for at in (2, 1, 0, 3)], rows[1]], width - 4, out)
    yield from _status(board[near], names[near], near, out)


Card = list[Text]  # its name, and the rest in pieces that are not split
Row = list[tuple[str, list[Card]]]  # each area's name and cards


def pictured(board: Sequence[Event], names: Sequence[str], near: int, hands: Mapping[int, Sequence[str]]) -> web.Board:
    """For the browser, with the cards in these fighters' hands."""

    def unit(card: Event, owner: int, role: str) -> web.Unit:
        name, *facts = (text.plain for text in _card(card, owner, role))
        return web.Unit(owner, name, facts, bool(card.get("rested")))

    def side(player: int, order: Sequence[str]) -> web.Side:
        areas = [(place(area), [unit(*found) for found in _units(board, player, area)]) for area in order]
        own = board[player]
        counts = _counts(own) + [tr("Time is stopped")] * bool(own.get("stopped"))
        return web.Side(player, names[player], _life(own), counts, _piles(own), areas, hands.get(player))

    return side(1 - near, _MIRRORED), side(near, AREAS)


def _units(board: Sequence[Event], player: int, area: str) -> list[tuple[Event, int, str]]:
    """Each card in an area, with its owner and any special role."""
    units = [(unit, player, "") for unit in units_in(board[player], area)]
    units += [(unit, 1 - player, tr("oppressing")) for unit in oppressors(board[1 - player], area)]
    if area == "item":
        units += [(unit, player, tr("fighting flag")) for unit in units_in(board[player], "flag")]
    return units


def _cards(board: Sequence[Event], player: int, area: str) -> list[Card]:
    return [_card(*found) for found in _units(board, player, area)]


def _card(unit: Event, player: int, role: str) -> Card:
    level = "" if unit.get("level") is None else tr("level {level}", level=unit["level"])
    state = [role, tr("face down") if unit.get("face_down") else "", tr("rested") if unit.get("rested") else ""]
    parts = [
        (stats(unit.get("power"), unit.get("atk"), unit.get("defense")), ""),
        (level, "dim"),
        *((f"[{word}]", "dim") for word in unit.get("keywords") or ()),
        *((word, "yellow") for word in (*state, _soul(unit))),
    ]
    return [Text(printable(unit["name"]), COLORS[player]), *(Text(printable(t), style) for t, style in parts if t)]


def _soul(unit: Event) -> str:
    return tr("soul {n}", n=unit["soul"]) if unit.get("soul") else ""


def _flowed(pieces: Sequence[Text], width: int, out: Console, gap: str = " ") -> list[Text]:
    """As many pieces to a line as fit. Only one that is wider than a line is wrapped."""
    lines: list[Text] = []
    for piece in pieces:
        if lines and lines[-1].cell_len + len(gap) + piece.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], gap, piece)
        else:
            lines += wrapped(piece, width, out)
    return lines


def _card_lines(cards: list[Card], width: int, out: Console) -> list[Text]:
    return [line for name, *rest in cards for line in (*wrapped(name, width, out), *_flowed(rest, width, out))]


def _grid(rows: list[Row], cell: int, out: Console) -> Iterator[Text]:
    for row, ends in zip(rows, ("╭┬╮", "├┼┤"), strict=True):
        yield _border(ends, [cell] * 4)
        cells = [[Text(area, "dim"), *_card_lines(cards, cell, out)] for area, cards in row]
        for parts in zip_longest(*cells, fillvalue=Text()):
            yield _framed(parts, cell)
    yield _border("╰┴╯", [cell] * 4)


def _list(rows: list[Row], width: int, out: Console) -> Iterator[Text]:
    label = max(cell_len(area) for area, _ in rows[0]) + 1
    for row, ends in zip(rows, ("╭─╮", "├─┤"), strict=True):
        yield _border(ends, [width])
        for area, cards in row:
            longest = max((cell_len(word) for card in cards for text in card for word in text.plain.split()), default=0)
            indent = label if label + longest <= width else 0
            lines = [Text()] * (not indent or not cards) + _card_lines(cards, max(width - indent, 2), out)
            for index, line in enumerate(lines):
                lead = " " * indent if index else area + " " * (label - cell_len(area))
                yield _framed([Text.assemble((lead, "dim"), line)], width)
    yield _border("╰─╯", [width])


def _border(ends: str, widths: list[int]) -> Text:
    return Text(ends[0] + ends[1].join("─" * (width + 2) for width in widths) + ends[2], "dim")


def _framed(parts: Sequence[Text], width: int) -> Text:
    line = Text.assemble(("│", "dim"))
    for part in parts:
        line = Text.assemble(line, " ", part, " " * (width - part.cell_len + 1), ("│", "dim"))
    return line


def _status(side: Event, name: str, player: int, out: Console) -> Iterator[Text]:
    pieces = [Text(printable(name), f"bold {COLORS[player]}"), Text(_life(side), "bold"), *map(Text, _counts(side))]
    pieces += [Text(tr("Time is stopped"), "yellow")] if side.get("stopped") else []
    yield from (Text.assemble(" ", line) for line in _flowed(pieces, out.width - 1, out, "  "))
    parts = [Text.assemble((label, "dim"), " ", printable(cards)) for label, cards in _piles(side)]
    lines = [Text("  ").join(parts)] if sum(part.cell_len + 2 for part in parts) <= out.width else parts
    for line in filter(None, lines):
        yield from hanging(Text(" "), line, out)


def _life(side: Event) -> str:
    return tr("Life {n}", n=figure(side["life"]))


def _counts(side: Event) -> list[str]:
    counts = [tr("Hand {n}", n=side["hand"]), tr("Gauge {n}", n=side["gauge"]), tr("Deck {n}", n=side["deck"])]
    counts += [tr("Drop {n}", n=side["drop"])]
    return counts + ([printable(tr("Lost Deck {n}", n=side["lost_deck"]))] if side.get("lost_deck") else [])


def _piles(side: Event) -> list[tuple[str, str]]:
    flags = side.get("flags") or []
    piles = {
        tr("Flag:"): [card for card in flags if not card.get("under")],
        tr("Under the flag:"): [card for card in flags if card.get("under")],
        tr("Buddy:"): side.get("buddy_zone") or [],
        tr("Set:"): [{"name": card} if isinstance(card, str) else card for card in side.get("set", ())],
    }
    return [(label, _pile(cards)) for label, cards in piles.items() if cards]


def _pile(cards: Sequence[Event]) -> str:
    names = []
    for card in (card for card in cards if card["name"]):
        marks = {"face_down": tr("face down"), "reversed": tr("turned over"), "rested": tr("rested")}
        state = ", ".join(filter(None, [*(word for key, word in marks.items() if card.get(key)), _soul(card)]))
        names.append(f"{card['name']} ({state})" if state else card["name"])
    hidden = len(cards) - len(names)
    return "; ".join(names + [tr("{n} face down", n=hidden)] * bool(hidden))
