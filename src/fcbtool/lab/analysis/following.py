"""Finding the choices that a log tells of, by playing its game again and keeping to its events.

It asks nothing of the policies that played, so it works when they have changed, or are someone's own code.
"""

from collections.abc import Iterator, Sequence
from typing import Final

from fcbtool.engine.game import Game
from fcbtool.engine.model.state import Note, State
from fcbtool.engine.view import View
from fcbtool.lab.analysis.record import Deal, Record
from fcbtool.lab.running.log import Event, plain_event
from fcbtool.policies.registry import make_policy

# What every version's logs tell in the same way.
_SETTLED: Final = ("start", "turn", "charge", "call", "equip", "cast", "act", "attack", "battle_end", "end")
_TOLD: Final = frozenset((*_SETTLED, "declare", "draw", "put", "move", "damage", "life", "redirect"))
_KEYS: Final = ("event", "turn", "player", "card", "area", "attackers", "target", "from", "to", "amount", "hands")
_COUNTS: Final = ("life", "deck", "hand", "gauge", "drop")
_AREAS: Final = ("left", "center", "right", "item")
_STATE: Final = ("name", "power", "atk", "defense", "soul", "rested")
_MOST_TRIES: Final = 1500  # that get no further than before

Gist = list[object]


class Strayed(Exception):
    """The game no longer goes as its log says. `event` is the first that could not be brought about."""

    def __init__(self, event: Event) -> None:
        self.event = event


def follow(deal: Deal, events: Sequence[Event]) -> Record:
    """Where the events fit several options, the log's own `choices` decide, or else what `balanced` would do."""
    told = [event for event in events if event["event"] in _TOLD]
    check = _Check([_gist(event) for event in told])
    guesses = _Guesses(events[-1].get("choices") or ())
    game, choices = deal.game(check), list[int]()
    forks: list[tuple[Game, int, Iterator[int]]] = []  # each decision on the way, with its options yet to try
    furthest = tries = 0
    while not (check.fits and check.at == len(told)):
        furthest, tries = max(furthest, check.at), 0 if check.at > furthest else tries + 1
        if check.fits and not game.over:
            forks.append((game, check.at, guesses.at(game, len(forks))))
        while forks and (choice := next(forks[-1][2], None)) is None:
            forks.pop()
        if not forks or choice is None or tries > _MOST_TRIES:
            raise Strayed(told[furthest])
        choices[len(forks) - 1 :] = [choice]
        game, check.at, check.fits = forks[-1][0].copy(), forks[-1][1], True
        game.observer = check
        game.choose(choice)
    return Record(deal, choices)


class _Check:
    """An observer that ticks off the log's events. A log that stops short has nothing against what comes after."""

    def __init__(self, gists: list[Gist]) -> None:
        self.gists, self.at, self.fits = gists, 0, True

    def observe(self, game: State, note: Note) -> None:
        if self.fits and self.at < len(self.gists) and note.event in _TOLD:
            self.fits = _gist(plain_event(game, note)) == self.gists[self.at]
            self.at += self.fits


def _gist(event: Event) -> Gist:
    gist: Gist = [event.get(key) for key in _KEYS]
    if event["event"] in _SETTLED:
        for side in event["board"]:
            gist += [side[key] for key in _COUNTS]
            gist += [side.get(area) and [side[area].get(key) for key in _STATE] for area in _AREAS]
    return gist


class _Guesses:
    def __init__(self, logged: Sequence[object]) -> None:
        self.logged = logged
        self.players = [make_policy("balanced") for _ in range(2)]

    def at(self, game: Game, move: int) -> Iterator[int]:
        """Every option, the likeliest first."""
        options = range(len(game.decision.options))
        first = self.logged[move] if move < len(self.logged) else None
        if not (type(first) is int and first in options):
            view = View(game, game.decision.player)
            self.players[view.player].begin(view, 0, 0)
            first = self.players[view.player].choose(view)
        yield first
        yield from (index for index in reversed(options) if index != first)
