"""A game as events that JSON can hold. `docs/simulate.md` describes them."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from fcbtool.engine import codes
from fcbtool.engine.codes import PLACE_NAMES
from fcbtool.engine.model.state import Fighter, Note, State, Unit

Event = dict[str, Any]
_AREAS = (codes.LEFT, codes.CENTER, codes.RIGHT, codes.ITEM)
_ENCODER = json.JSONEncoder(ensure_ascii=False)


class EventLog:
    """An observer that hands each event of one game to `write`. `header` adds keys to the `start` event."""

    def __init__(self, write: Callable[[Event], object], game: int = 0, header: Mapping[str, object] = {}) -> None:
        self.write = write
        self.game = game
        self.header = header

    def observe(self, game: State, note: Note) -> None:
        if note.event == "check":
            return
        event: Event = {"game": self.game, "turn": game.turn, "phase": game.phase, "player": note.player}
        event["event"] = "draw" if _is_draw(note) else note.event
        if note.piece is not None:
            event["card"] = note.piece.printed.name
        event |= _details(game, note)
        if note.event == "start":
            event |= self.header
        event["board"] = board(game)
        self.write(event)


def line(event: Event) -> str:
    # Readers that split on any Unicode line break must still get whole events.
    text = _ENCODER.encode(event)
    if not text.isascii():
        text = text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
    return text + "\n"


def board(game: State) -> list[Event]:
    return [_side(fighter) for fighter in game.fighters]


def _is_draw(note: Note) -> bool:
    return note.event == "put" and note.origin == codes.DECK and note.place == codes.HAND


def _details(game: State, note: Note) -> Event:
    if note.event == "start":
        decks = [side.deck for side in game.matchup.sides]
        return {
            "rules": game.rules.name,
            "decks": [deck.name for deck in decks],
            "flags": [deck.flag.name for deck in decks],
            "buddies": [deck.buddy and deck.buddy.name for deck in decks],
            "hands": [[piece.printed.name for piece in fighter.hand] for fighter in game.fighters],
        }
    if note.event == "end":
        return {"winner": game.winner, "reason": game.reason}
    if note.event == "attack":
        return {
            "attackers": [PLACE_NAMES[game.where[piece.id]] for piece in note.sources],
            "target": PLACE_NAMES[note.place],
        }
    details: Event = {}
    if note.event in ("damage", "life"):
        details["amount"] = note.amount
    elif note.event == "redirect":
        details["target"] = PLACE_NAMES[note.place]
    elif note.event in ("put", "move") and not _is_draw(note):
        details |= {"from": PLACE_NAMES[note.origin], "to": PLACE_NAMES[note.place]}
    elif note.use is not None:
        details = _use(note)
    if note.sources:
        details["by"] = [piece.printed.name for piece in note.sources]
    return details


def _use(note: Note) -> Event:
    assert note.use is not None
    details: Event = {}
    if note.use.kind == "call":
        details["area"] = PLACE_NAMES[note.place]
    if note.use.kind != note.event:
        details["use"] = note.use.kind
    if note.use.plays_card and note.origin != codes.HAND:
        details["from"] = PLACE_NAMES[note.origin]
    if note.use.ability is not None:
        details["text"] = note.use.ability.text
    marks = {"buddy": note.buddy, "counter": note.counter, "nullified": note.nullified}
    return details | {mark: True for mark, holds in marks.items() if holds}


def _side(fighter: Fighter) -> Event:
    side: Event = {
        "life": fighter.life,
        "deck": len(fighter.deck),
        "hand": len(fighter.hand),
        "gauge": len(fighter.gauge),
        "drop": len(fighter.drop),
        "set": [_unit(unit) for unit in fighter.field if unit.area == codes.SET],
    }
    for area in _AREAS:
        unit = fighter.at(area)
        side[PLACE_NAMES[area]] = None if unit is None else _unit(unit)
    return side


def _unit(unit: Unit) -> Event:
    fights = unit.area != codes.SET
    return {
        "name": unit.piece.printed.name,
        "level": unit.level if unit.is_monster else None,
        "power": unit.power if fights else None,
        "atk": unit.atk if fights else None,
        "defense": unit.defense if unit.has_defense else None,
        "soul": len(unit.soul),
        "rested": unit.rested,
    }
