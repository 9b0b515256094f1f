"""The games whose branches `compiling/count_branches.py` counts: each kind of work, on decks that are not held out."""

import ctypes
import sys

from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.policies.learned.learner import Learner
from fcbtool.policies.learned.practice import Sparring
from fcbtool.policies.learned.skill import read_skill
from fcbtool.policies.match import play_game
from fcbtool.policies.registry import make_policy
from training.decks import for_tuning, playable


def play(deck, rival, rules, games):
    matchup, learner = Matchup(deck, rival, rules), Learner(read_skill(None).knowing([c.name for c in deck.cards]))
    learner.learn(Sparring(matchup, learner.skill.names).practise(learner.skill, 0, range(games // 8)), 1.0)
    learner.skill.trusted = True
    for name, count in (("balanced", games), ("expert", games // 2), ("search", games // 100)):
        policies = [make_policy(name, learner.skill.as_bytes()), make_policy("balanced")]
        for number in range(count):
            play_game(matchup, policies, 0, number, number % 2)


if __name__ == "__main__":
    decks = list(map(playable, for_tuning()))
    counts = (ctypes.c_longlong * int(sys.argv[2])).in_dll(ctypes.CDLL(sys.argv[1]), "fcb_counts")
    ctypes.memset(counts, 0, ctypes.sizeof(counts))  # reading cards is not play
    for at, (deck, rules) in enumerate(decks):
        play(deck, decks[at - 1][0], rules, 160 if at < 20 else 40)  # the early decks come first, and are fewer
    sys.stdout.buffer.write(bytes(counts))
