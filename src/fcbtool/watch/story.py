"""A game's events in players' words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Final, Literal

from fcbtool.abilities.tree import INFINITE
from fcbtool.lab.running.log import Event
from fcbtool.watch.replays import AREAS

_FIELD: Final = (*AREAS, "set")
_ZONES: Final = {"drop": "drop zone", "buddy": "buddy zone"}
_ENDINGS: Final = {"life": "no life left", "deck_out": "no cards left in the deck"}
_USES: Final = ("call", "equip", "cast", "act")


@dataclass(frozen=True)
class Line:
    """An "action" is a fighter's move, and a "result" what comes of one. `event` has the board after it."""

    kind: Literal["note", "turn", "action", "result", "end"]
    text: str
    event: Event


def deck_names(start: Event) -> tuple[str, str]:
    first, second = map(str, start.get("decks") or ("Deck A", "Deck B"))
    return (f"{first} (A)", f"{second} (B)") if first == second else (first, second)


def stats(power: object, atk: object, defense: object) -> str:
    """As 5000/3/5000, without the stats that the card lacks."""
    given = [value for value in (power, atk, defense) if value is not None]
    return "/".join("∞" if isinstance(value, int) and value >= INFINITE else str(value) for value in given)


def listed(words: Sequence[object]) -> str:
    names = [str(word) for word in words]
    return " and ".join(names) if len(names) < 3 else f"{'; '.join(names[:-1])}; and {names[-1]}"


def _cards(count: int) -> str:
    return "a card" if count == 1 else f"{count} cards"


class Teller:
    """With a `viewer`, that fighter is "you", and nothing is told that they could not see."""

    def __init__(self, names: Sequence[str], viewer: int | None = None) -> None:
        self.names = names
        self.viewer = viewer
        self.declares = False  # the log tells uses when they begin, so their ends need no telling
        self.drawn = ""  # for the charge that is about to be told

    def tell(self, events: Sequence[Event]) -> Iterator[Line]:
        index = 0
        while index < len(events):
            event = events[index]
            run = [event]
            if event["event"] in ("put", "draw"):
                run = list(takewhile(lambda other: _same_move(event, other), events[index : index + 200]))  # noqa: B023
            index += len(run)
            if event.get("player") is not None or event["event"] == "end":
                yield from self._lines(run, events[index : index + 12])

    def _lines(self, run: list[Event], coming: Sequence[Event]) -> Iterator[Line]:
        event = run[-1]
        kind = event["event"]
        if kind == "start":
            yield from (Line("note", text, event) for text in self._start(event))
        elif kind == "turn":
            yield Line("turn", f"Turn {event['turn']}: {self._who(event['player'])}", event)
        elif kind == "end":
            yield Line("end", self._end(event), event)
        elif action := self._action(event):
            yield Line("action", re.sub(r'([!?.]"?)\.$', r"\1", action), event)
        elif result := self._moved(run, coming) if kind in ("put", "draw") else self._result(event):
            yield Line("result" if event.get("by") or event.get("phase") != "start" else "action", result, event)

    def _who(self, player: int) -> str:
        return "You" if player == self.viewer else self.names[player]

    def _does(self, player: int, verb: str) -> str:
        return f"You {verb}" if player == self.viewer else f"{self.names[player]} {verb}s"

    def _whose(self, player: int) -> str:
        return "your" if player == self.viewer else f"{self.names[player]}'s"

    def _start(self, event: Event) -> Iterator[str]:
        for player in range(2):
            flag, buddy, hand = ((event.get(key) or [None, None])[player] for key in ("flags", "buddies", "hands"))
            if flag:
                yield f"{self._does(player, 'open')} {flag}" + (f", with the buddy {buddy}." if buddy else ".")
            if hand and self.viewer is None:
                yield f"Hand: {listed(hand)}."

    def _end(self, event: Event) -> str:
        winner, reason = event.get("winner"), event.get("reason")
        if winner is None:
            return (
                "The game went round in circles, and was stopped." if reason == "unfinished" else "The game is drawn."
            )
        why = " by a card's effect"
        if reason in _ENDINGS:
            loser = "you have" if 1 - winner == self.viewer else f"{self.names[1 - winner]} has"
            why = f": {loser} {_ENDINGS[reason]}"
        return f"{self._does(winner, 'win')} on turn {event['turn']}{why}."

    def _action(self, event: Event) -> str | None:
        kind, player, card = event["event"], event["player"], event.get("card") or "a card"
        self.declares = self.declares or kind == "declare"
        if kind == "declare" or (kind in _USES and not self.declares):
            return self._use(event, event.get("use") or kind)
        if kind == "charge":
            drawn = f", and {'draw' if player == self.viewer else 'draws'} {self.drawn}" if self.drawn else ""
            return f"{self._does(player, 'charge')} {card if self.viewer in (None, player) else 'a card'}{drawn}."
        if kind == "move":
            return f"{self._does(player, 'move')} {card} to the {event.get('to')}."
        if kind != "attack":
            return None
        side = event["board"][player]
        units = [side[area] for area in AREAS if area in (event.get("attackers") or ()) and side.get(area)]
        power, atk = (sum(u[key] for u in units if isinstance(u.get(key), int)) for key in ("power", "atk"))
        verb = self._does(player, "link attack" if len(units) > 1 else "attack")
        force = f"power {stats(power, None, None)}, ATK {atk}"
        return f"{verb} {self._target(event, 1 - player)} with {listed([unit['name'] for unit in units])} ({force})."

    def _target(self, event: Event, defender: int) -> str:
        unit = event["board"][defender].get(event["target"]) if event.get("target") in AREAS else None
        if unit is None:
            return "you" if defender == self.viewer else "the fighter"
        return f"{unit['name']} ({event['target']}, DEF {unit.get('defense')})"

    def _use(self, event: Event, use: str) -> str:
        player, card = event["player"], event.get("card") or "a card"
        text = f": {event['text']}" if event.get("text") else "."
        if use == "trigger":
            return f"{card} triggers{text}"
        if use == "act":
            return f"{self._does(player, 'use')} {card}{text}"
        words = f"{self._does(player, use)} {'into ' if use == 'transform' else ''}{card}"
        if origin := event.get("from"):
            words += f" from the {_ZONES.get(origin, origin)}"
        if area := event.get("area"):
            words += f" to the {area}"
        return words + (" as a [Counter]." if event.get("counter") else ".")

    def _result(self, event: Event) -> str | None:
        kind, player, card = event["event"], event["player"], event.get("card") or "A card"
        amount, life = event.get("amount") or 0, event["board"][player]["life"]
        if event.get("nullified") or kind == "call_nullified":
            return f"{card} is nullified."
        if kind == "call" and event.get("buddy"):
            return f"That was {self._whose(player)} buddy call."
        if kind == "damage":
            return f"{self._does(player, 'take')} {amount} damage: {life} life left."
        if kind == "life" and amount:
            return f"{self._does(player, 'gain' if amount > 0 else 'lose')} {abs(amount)} life: {life} now."
        if kind == "redirect":
            return f"The attack now goes at {self._target(event, player)}."
        return {
            "destroy": f"{card} is destroyed.",
            "soulguard": f"Soulguard keeps {card} on the field.",
            "attack_nullified": "The attack is nullified.",
            "reveal": f"{self._does(player, 'reveal')} {card}.",
        }.get(kind)

    def _moved(self, run: list[Event], coming: Sequence[Event]) -> str | None:
        first, player = run[0], run[0]["player"]
        origin, to = first.get("from") or "deck", first.get("to") or "hand"
        names = [event.get("card") or "a card" for event in run]
        if origin in _FIELD:
            names = [n for n in names if not any(e["event"] == "destroy" and e.get("card") == n for e in coming)]
        if not names or (origin == "hand" and to == "gauge" and not first.get("by")):
            return None  # the destruction or the charge is told instead
        if origin == "gauge" and to == "drop":
            return f"{self._does(player, 'spend')} {len(names)} gauge."
        what = listed(names) if self._is_seen(player, origin, to) else _cards(len(names))
        if first["event"] == "draw":
            charging = bool(coming) and coming[0]["event"] == "charge"
            self.drawn = what if charging else ""
            return None if charging else f"{self._does(player, 'draw')} {what}."
        if origin == "deck" and to == "gauge":
            return f"{self._does(player, 'gain')} {len(names)} gauge."
        if origin == "hand" and to == "drop":
            return f"{self._does(player, 'discard')} {what}."
        target = "a soul" if to == "soul" else f"the {_ZONES.get(to, to)}"
        source = (
            "a soul"
            if origin == "soul"
            else f"{self._whose(player)} {'field' if origin in _FIELD else _ZONES.get(origin, origin)}"
        )
        return f"{what[0].upper()}{what[1:]} {'goes' if len(names) == 1 else 'go'} from {source} to {target}."

    def _is_seen(self, owner: int, origin: str, to: str) -> bool:
        if self.viewer is None or origin in (*_FIELD, "drop") or to == "drop":
            return True
        return owner == self.viewer and bool({origin, to} & {"hand", "soul"})


def _same_move(event: Event, other: Event) -> bool:
    return all(event.get(key) == other.get(key) for key in ("event", "player", "from", "to", "by"))
