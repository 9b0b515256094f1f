"""Makes the general skill, which all practice starts from: `python -m training.general`, on a compiled build.

It is practice like any other, but among many decks and under every rule set, with no weights for any one card.
"""

import gc
from collections import deque
from pathlib import Path

from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.rng import stream
from fcbtool.policies.learned.arithmetic import LANES, add_to_lane, new_lanes, packed
from fcbtool.policies.learned.evaluation import LANE_BITS, OUTPUT_BITS
from fcbtool.policies.learned.learner import Learner
from fcbtool.policies.learned.practice import Sparring, new_lesson
from fcbtool.policies.learned.skill import GENERAL_FILE, Skill
from tests.real_decks import starter_decks
from training.decks import for_tuning, playable

TARGET = Path(__file__).resolve().parents[1] / "src" / "fcbtool" / "policies" / "learned" / GENERAL_FILE
ROUNDS = 1500
PAIRINGS, GAMES = 10, 4  # in a round, and in each of its pairings


def untaught(luck):
    """Its lanes start apart, or all would learn the same thing."""
    skill = Skill.blank([])
    for feature in range(len(skill.vectors)):
        lanes = new_lanes(LANES)
        for lane in range(1, LANES):
            add_to_lane(lanes, lane, luck.below(1 << LANE_BITS - 2) - (1 << LANE_BITS - 3))
        skill.vectors[feature] = packed(lanes)
    skill.outputs = [1 << OUTPUT_BITS - 1] + [(-1) ** lane << OUTPUT_BITS - 2 for lane in range(LANES - 1)]
    return skill


def train(decks, rounds):
    luck, rule_sets = stream(0), list(RULE_SETS.values())
    learner, pairings = Learner(untaught(luck)), deque(maxlen=PAIRINGS)
    for number in range(rounds):
        for _ in range(1 if pairings else PAIRINGS):
            deck = decks[luck.below(len(decks))]
            rival = deck if luck.below(3) else decks[luck.below(len(decks))]
            pairings.append(Sparring(Matchup(deck, rival, rule_sets[luck.below(len(rule_sets))]), []))
        lesson = new_lesson(learner.skill)
        for at, sparring in enumerate(pairings):
            lesson.add(sparring.practise(learner.skill, number, range(at * GAMES, (at + 1) * GAMES)))
        learner.learn(lesson, 1 - number / rounds)
    return learner.skill


if __name__ == "__main__":
    gc.set_threshold(50_000)
    decks = [playable(path)[0] for path in for_tuning()] + list(starter_decks().values())
    TARGET.write_bytes(train(decks, ROUNDS).as_bytes())
    print(f"Wrote {TARGET}. Build again, and run `python -m training.starters`.")
