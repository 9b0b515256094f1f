"""One game's events, from a log or played again."""

import contextlib
import io
import json
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Final

from fcbtool.errors import FcbError
from fcbtool.lab.analysis.logged import play_logged
from fcbtool.lab.analysis.record import Deal
from fcbtool.lab.running.log import Event
from fcbtool.policies.registry import make_policy
from fcbtool.watch.boards import AREAS

_LONGEST_LINE: Final = 1_000_000
_GAME: Final = re.compile(r'\{"game": (\d{1,18}),')
_MEND: Final = "Give a file that `fcb simulate --log` wrote, or two decks with --seed."
_COUNTS: Final = ("life", "deck", "hand", "gauge", "drop")
_KINDS: Final[dict[str, type]] = {
    **dict.fromkeys(("phase", "card", "area", "target", "from", "to", "use", "text", "reason", "rules"), str),
    **dict.fromkeys(("why", "host", "result"), str),
    **dict.fromkeys(("attackers", "by", "decks", "flags", "buddies", "hands", "policies"), list),
    **dict.fromkeys(("cards", "targets", "standing", "hidden_from", "lists", "choices"), list),
    **dict.fromkeys(("amount", "winner", "power", "atk", "defense", "was", "practice"), int),
    "saved": dict,
}


def play_again(
    deal: Deal, policies: Sequence[str], skills: Sequence[bytes | None], practice: int | None
) -> list[Event]:
    """The game that `simulate` played under this seed and number."""
    events: list[Event] = []
    players = [make_policy(name, skill) for name, skill in zip(policies, skills, strict=True)]
    play_logged(deal.matchup, players, deal.seed, deal.number, events.append, practice=practice)
    return events


def read_game(path: str | Path, number: int | None = None, mend: str = _MEND) -> list[Event]:
    """That game of a log, by default its first. Only that game is kept in memory, so a log may be of any size."""
    name = "standard input" if str(path) == "-" else str(path)
    events: list[Event] = []
    seen: list[int] = []
    for row, text in _lines(path, name, mend):
        quick = _GAME.match(text)
        game = int(quick[1]) if quick else _event(text, name, row, mend)["game"]
        number = game if number is None else number
        seen = [min([game, *seen]), max([game, *seen])]
        if game == number:
            events.append(_event(text, name, row, mend))
            if events[-1]["event"] == "end":
                break
        elif events:
            break
    if not seen:
        raise FcbError(f"{name} holds no games. {mend}")
    if not events:
        raise FcbError(f"{name} has no game {number}. Give --game a number from {seen[0]} to {seen[1]}.")
    return events


def _lines(path: str | Path, name: str, mend: str) -> Iterator[tuple[int, str]]:
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as file:
            text = _as_text(file)
            for row, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
                if line.strip("\x1a \t\n"):
                    yield row, line.strip()
    except FileNotFoundError:
        raise FcbError(f"{name}: there is no such file. {mend}") from None
    except UnicodeError:
        raise FcbError(f"{name} is not UTF-8 text. {mend}") from None
    except OSError as error:
        raise FcbError(f"{name} cannot be read: {error.strerror or error}. {mend}") from None


def _as_text(file: IO[bytes]) -> IO[str]:
    """PowerShell's `>` turns a log into UTF-16."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(io.BytesIO(file.read()))
    wide = buffered.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
    return io.TextIOWrapper(buffered, "utf-16" if wide else "utf-8-sig")


def _event(text: str, name: str, row: int, mend: str) -> Event:
    try:
        event = json.loads(text)
    except (ValueError, RecursionError):
        raise FcbError(f"{name}, line {row}: this is not a whole line of JSON. {mend}") from None
    if (fault := _fault(event)) is not None:
        raise FcbError(f'{name}, line {row}: "{fault}" is missing or is not as in a game log. {mend}')
    assert isinstance(event, dict)
    return event


def _fault(event: object) -> str | None:
    """The first key that is wrong."""
    if not isinstance(event, dict):
        return "game"
    needed = {"game": int, "turn": int, "event": str}
    given = {key: kind for key, kind in _KINDS.items() if event.get(key) is not None}
    for key, kind in (needed | given).items():
        if not isinstance(event.get(key), kind):
            return key
    for key in ("player", "winner"):
        if event.get(key) not in (0, 1, None) or isinstance(event.get(key), float):
            return key
    for key in ("decks", "flags", "buddies", "hands", "policies"):
        if key in given and (len(event[key]) != 2 or (key == "hands" and not all(type(h) is list for h in event[key]))):
            return key
    if not all(map(_is_card, event.get("targets") or ())):
        return "targets"
    board = event.get("board")
    return None if isinstance(board, list) and len(board) == 2 and all(map(_is_side, board)) else "board"


def _is_side(side: object) -> bool:
    if not (isinstance(side, dict) and all(isinstance(side.get(key), int) for key in _COUNTS)):
        return False
    cards, *others = (side.get(key, []) for key in ("set", "more", "flags", "buddy_zone"))
    if not all(isinstance(pile, list) for pile in (cards, *others)):
        return False
    units = [side[area] for area in AREAS if side.get(area) is not None] + [c for c in cards if not isinstance(c, str)]
    return all(map(_is_card, [*units, *(card for pile in others for card in pile)]))


def _is_card(card: object) -> bool:
    return isinstance(card, dict) and isinstance(card.get("name"), str) and isinstance(card.get("keywords", []), list)
