"""Exchanging the two seats, with their luck and their choices, gives the same game from the other side."""

from dataclasses import replace

from tests.sweeps import Findings
from tests.sweeps.games import difference, seen, told


def _namer(game, seats):
    """Each card by its fighter and its place in that fighter's list."""
    owned = [[piece for piece in game.matchup.pieces if piece.owner == owner] for owner in range(2)]
    return {piece: f"{piece} {seats[piece.owner]}.{at}" for pieces in owned for at, piece in enumerate(pieces)}.get


def check(course, tamper=lambda game: None):
    found, position = Findings(), course.position
    exchanged = replace(position, seats=position.seats[::-1], player=1 - position.player)
    game = position.lay_out(course.matchup, course.seed)
    mirror = exchanged.lay_out(exchanged.matchup(course.rules), course.seed)
    for fighter, twin in zip(game.fighters, mirror.fighters[::-1], strict=True):
        twin.shuffler = fighter.shuffler.copy()
    sides = [(one, _namer(one, seats), seats) for one, seats in ((game, (0, 1)), (mirror, (1, 0)))]

    def views():
        for one, name, seats in sides:
            tamper(one)
            options = [told(option, name) for option in one.decision.options]
            asked = {"choice": one.over or (one.decision.kind, seats[one.decision.player], options)}
            yield seen(one, name, seats) | asked

    game.run()
    mirror.run()
    fault = None
    for choice in course.choices(game):
        found.compared += 1
        if fault := difference(*views()):
            break
        mirror.choose(choice)
    if fault := fault or difference(*views()):
        found.faults.append(f"{course.name}, turn {game.turn}: {fault}")
    return found
