"""A game as events that JSON can hold. `docs/simulate.md` describes them."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.engine import codes
from fcbtool.engine.codes import PLACE_NAMES
from fcbtool.engine.model.pieces import Piece
from fcbtool.engine.model.state import Fighter, Note, State, Unit
from fcbtool.engine.rules.zones import visible
from fcbtool.lab.running.outcomes import Outcomes

Event = dict[str, Any]
_AREAS = (codes.LEFT, codes.CENTER, codes.RIGHT, codes.ITEM)
_MAY_BE_FACE_DOWN = (codes.SOUL, codes.BUDDY, codes.FLAG)
_THROWS = ("win", "lose", "tie")
_ENCODER = json.JSONEncoder(ensure_ascii=False)


class EventLog:
    """An observer that hands each event of one game to `write`. `header` adds keys to the `start` event."""

    def __init__(self, write: Callable[[Event], object], game: int = 0, header: Mapping[str, object] = {}) -> None:
        self.write = write
        self.game = game
        self.header = header
        self._outcomes = Outcomes()

    def observe(self, game: State, note: Note) -> None:
        for name, player, details in self._outcomes.before(game, note):
            self.write({"game": self.game} | _event(game, name, player, details))
        if note.event != "check" and not self._outcomes.is_told(game, note):
            more = self._outcomes.reasons(game, note) | dict(self.header if note.event == "start" else {})
            self.write({"game": self.game} | plain_event(game, note, more))


def plain_event(game: State, note: Note, more: Event | None = None) -> Event:
    """All that the note tells by itself, with no need to have followed the game, and `more`."""
    details = {} if note.piece is None else {"card": note.piece.printed.name}
    details |= _details(game, note) | (more or {})
    return _event(game, "draw" if _is_draw(note) else note.event, note.player, details)


def _event(game: State, name: str, player: int, details: Event) -> Event:
    return {"turn": game.turn, "phase": game.phase, "player": player, "event": name, **details, "board": board(game)}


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
        } | _forces(game)
    details: Event = {}
    if note.event in ("damage", "life"):
        details["amount"] = note.amount
    elif note.event == "redirect":
        details |= {"target": PLACE_NAMES[note.place]} | _forces(game)
    elif note.event == "rock_paper_scissors":
        details["result"] = _THROWS[note.amount]
    elif note.event == "disguise":
        details["area"] = PLACE_NAMES[note.place]
    elif note.event in ("put", "move") and not _is_draw(note):
        details |= {"from": PLACE_NAMES[note.origin], "to": PLACE_NAMES[note.place]}
        details |= _whereabouts(game, note)
    elif note.use is not None:
        details = _use(note) | (_hidden(game, note.piece) if note.use.kind == "trigger" else {})
    if note.sources:
        details["by"] = [piece.printed.name for piece in note.sources]
    return details


def _forces(game: State) -> Event:
    """An area may hold several cards, so those in the battle are also named."""
    battle = game.battle
    assert battle is not None
    attackers = [unit for piece in battle.attackers if (unit := game.unit(piece))]
    targets = [unit for piece in battle.targets if (unit := game.unit(piece))]
    return {
        "cards": [unit.piece.printed.name for unit in attackers],
        "power": sum(unit.power for unit in attackers),
        "atk": sum(unit.atk for unit in attackers),
        "targets": [
            {"name": unit.piece.printed.name, "area": PLACE_NAMES[unit.area], "defense": unit.defense}
            for unit in targets
        ],
    } | ({"at_fighter": True} if battle.at_fighter and targets else {})


def _whereabouts(game: State, note: Note) -> Event:
    piece = note.piece
    assert piece is not None
    details = _hidden(game, piece) if note.place in _MAY_BE_FACE_DOWN else {}
    if note.place == codes.SOUL and (host := game.host(piece)):
        details["host"] = host.piece.printed.name
    if note.place == codes.FLAG and piece in game.fighters[piece.owner].covered:
        details["under"] = True
    if note.event == "move" and (unit := game.unit(piece)) and unit.oppressing:
        details["oppressing"] = True
    return details


def _hidden(game: State, piece: Piece | None) -> Event:
    blind = [player for player in range(2) if piece is not None and not visible(game, player, piece)]
    return {"hidden_from": blind} if blind else {}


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
    newest = [fighter.at(area) for area in _AREAS]
    for area, unit in zip(_AREAS, newest, strict=True):
        side[PLACE_NAMES[area]] = None if unit is None else _unit(unit)
    if more := [unit for unit in fighter.field if unit.area != codes.SET and unit not in newest]:
        side["more"] = [_unit(unit) | {"area": PLACE_NAMES[unit.area]} for unit in more]
    side["flags"] = [_set_aside(fighter, flag) for flag in fighter.piles[codes.FLAG]]
    side["buddy_zone"] = [_set_aside(fighter, piece) for piece in fighter.piles[codes.BUDDY]]
    if waiting := len(fighter.piles[codes.LOST_DECK]):
        side["lost_deck"] = waiting
    if fighter.stopped:
        side["stopped"] = True
    return side


def _set_aside(fighter: Fighter, piece: Piece) -> Event:
    """A flag, a card under it, or one in the buddy zone."""
    marks = (
        ("face_down", fighter.face_down),
        ("under", fighter.covered),
        ("reversed", fighter.reversed),
        ("rested", fighter.rested_buddies),
    )
    return {"name": piece.printed.name} | {mark: True for mark, pieces in marks if piece in pieces}


def _unit(unit: Unit) -> Event:
    fights = unit.area != codes.SET
    card: Event = {
        "name": unit.piece.printed.name,
        "level": unit.level if unit.is_monster else None,
        "power": unit.power if fights else None,
        "atk": unit.atk if fights else None,
        "defense": unit.defense if unit.has_defense else None,
        "soul": len(unit.soul),
        "rested": unit.rested,
    }
    if fights and unit.keywords:
        card["keywords"] = list(_keywords(unit.keywords))
    if unit.oppressing:
        card["oppressing"] = True
    if unit.face is not None:
        card["face_down"] = True
    return card


@cache
def _keywords(bits: int) -> tuple[str, ...]:
    return tuple(entry.printed for name, entry in KEYWORD_TABLE.items() if bits & codes.KEYWORDS[name])
