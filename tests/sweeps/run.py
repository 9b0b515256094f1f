"""Running every check over some cards."""

from tests.sweeps import Findings, arrival, explanations, leaving, seats
from tests.sweeps.games import courses

IN_GAMES = {"arrival": arrival.check, "leaving": leaving.check, "seats": seats.check}
NAMES = ("explanations", *IN_GAMES)


def sweep(cards, pool, names=NAMES, seed=1):
    """The findings of each check. `pool` supplies the other cards of the games, and a crash is a fault."""
    found = {name: Findings() for name in names}
    if "explanations" in names:
        found["explanations"] = explanations.check(cards)
    played = [name for name in names if name in IN_GAMES]
    for course in courses(cards if played else (), pool, seed):
        for name in played:
            try:
                found[name].add(IN_GAMES[name](course))
            except Exception as error:
                found[name].faults.append(f"{course.name}: crashed with {error!r}")
    return found
