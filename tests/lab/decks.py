"""Invented cards and decks whose games are short."""

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, Deck

WORLD = ("Test World",)
FLAG = Card("Test World", "Flag", WORLD)


def monster(name, level=1, power=3000, atk=2, defense=3000, unread=None):
    abilities = (t.Ability(unread, problem="unknown words"),) if unread else ()
    return Card(name, "Monster", WORLD, (), level, power, atk, defense, unread or "", abilities=abilities)


PLAIN = [monster(f"Plain {letter}", 1, 2000 + 1000 * (at % 4), 1 + at % 3) for at, letter in enumerate("ABCDEFGHIJKLM")]
GIANT = monster("Giant", 0, 9000, 4, 9000)
DUD = monster("Dud", 3, 1000, 1, 1000)
RIDDLE = monster("Riddle", unread="It hums.")


def deck(name, *cards):
    """Legal, with these cards and then plain ones."""
    plain = [card for card in PLAIN for _ in range(4)]
    return Deck(name, FLAG, PLAIN[-1], (*cards, *plain[: 50 - len(cards)]))


QUICK = {"policies": ("greedy", "greedy")}  # for tests that need many games
EVEN = deck("Even")
GIANTS = deck("Giants", *[monster(f"Giant {number % 6}", 0, 9000, 4, 9000) for number in range(24)])


def timeless(result):
    return {key: value for key, value in result.as_json().items() if key != "seconds"}
