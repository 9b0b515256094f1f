"""Digests of how every card is read and how seeded games go. They hold no card's name or text."""

import dataclasses
import hashlib
from collections import Counter
from pathlib import Path

from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.engine.game import new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy
from tests.real import printed_game, read, starter_cards
from tests.real_decks import later_reports, real_decks, starter_decks

FOLDER = Path(__file__).parent
RENEW = "If the change is meant, run `make digests` and say why in the commit."


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:10]


def shape(node):
    """Fields at their default are left out, so that a new field changes only the cards that use it."""
    if dataclasses.is_dataclass(node):
        fields = [(field, getattr(node, field.name)) for field in dataclasses.fields(node)]
        return type(node).__name__, sorted((one.name, shape(value)) for one, value in fields if value != one.default)
    return [shape(part) for part in node] if isinstance(node, tuple) else node


def _readings(cards):
    seen = Counter()
    for card in cards:
        seen[key := digest((card.name, card.numbers[:1], card.type))] += 1
        key += f"-{seen[key]}" * (seen[key] > 1)  # some different cards share a name and have no numbers
        trees = [(shape(one.rules), one.title, one.problem is None, one.blocks_play) for one in card.abilities]
        yield key, card.name, f"{card.support} {digest(trees)}"


def _games(matchup, policies, games):
    """Every choice is in it, with the number of options that it was taken from."""
    players, course = [make_policy(name) for name in policies], []
    for number in range(games):
        game = new_game(matchup, 1, number, number % 2)
        views = [seat(policy, game, player, 1, number) for player, policy in enumerate(players)]
        while not game.over:
            decision = game.decision
            choice = players[decision.player].choose(views[decision.player])
            course.append((decision.player, len(decision.options), choice))
            game.choose(choice)
        course.append((game.winner, game.reason, game.turn, [fighter.life for fighter in game.fighters]))
    return digest(course)


def _ring(decks, runs):
    """Each deck against the next."""
    names = list(decks)
    for name, rival in zip(names, names[1:] + names[:1], strict=True):
        matchups = {rules: Matchup(decks[name], decks[rival], RULE_SETS[rules]) for rules in {run[0] for run in runs}}
        for rules, policies, games in runs:
            key = "/".join((name.replace(" ", "-"), rules, *policies))
            yield key, key, _games(matchups[rules], policies, games)


RANDOM, BALANCED = ("random", "random"), ("balanced", "balanced")


def _starter_games():
    pairs = (RANDOM, BALANCED, ("aggro", "control"), ("greedy", "balanced"))
    return _ring(starter_decks(), [(rules, policies, 4) for rules in RULE_SETS for policies in pairs])


def _real_games():
    runs = [("official-2014", BALANCED, 3), ("official-2014", RANDOM, 4), ("basic", RANDOM, 2), ("basic", BALANCED, 1)]
    return _ring(real_decks(), runs)


def _later_games():
    decks = {name: report.playable() for name, report in later_reports().items() if report.valid}
    return _ring(decks, [("official-2018", RANDOM, 1), ("official-2018", BALANCED, 1)])


# Each gives rows of a key, what to call it, and its digest.
RECORDS = {
    "starter-cards": lambda: _readings(starter_cards()),
    "starter-games": _starter_games,
    "real-cards": lambda: _readings(map(read, printed_game())),
    "real-games": _real_games,
    "later-games": _later_games,
}


def changes(record, rows):
    """A line for each card or run that is not as recorded."""
    path = FOLDER / f"{record}.txt"
    before = dict(line.split(" ", 1) for line in path.read_text().splitlines()) if path.exists() else {}
    found = [f"{name}: {before.get(key, 'new')} -> {value}" for key, name, value in rows if before.get(key) != value]
    return found + [f"{key}: gone" for key in sorted(before.keys() - {key for key, _, _ in rows})]


def renew(record):
    rows = list(RECORDS[record]())
    found = changes(record, rows)
    (FOLDER / f"{record}.txt").write_text("".join(f"{key} {value}\n" for key, _, value in sorted(rows)), newline="\n")
    return found
