"""A process that plays for a set time on request, so that two builds can take turns on one core."""

import gc
import pickle
import random
import sys
import time


def fcb_rate(request, seconds):
    """Games a second of processor time, through the same code as `fcb simulate --workers 1`."""
    from fcbtool.cards.rulesets import RULE_SETS
    from fcbtool.lab.running.packing import unpack
    from fcbtool.lab.running.runner import Job, Runner

    decks, rules, policy, seed = request
    match = tuple(map(unpack, decks)), RULE_SETS[rules], (policy, policy), seed
    with Runner(workers=1) as runner:
        runner.wins([Job(*match, range(1))])  # sets the table up
        gc.collect()
        began = time.process_time()
        while time.process_time() - began < seconds:
            runner.wins([Job(*match, range(runner.played, 10**9))], deadline=time.monotonic() + 0.05)
        return (runner.played - 1) / (time.process_time() - began)


def uno_rate(seed, seconds):
    """RLCard's UNO with random moves. Its own random agent cannot be imported without distutils."""
    import rlcard

    env, chance = rlcard.make("uno", config={"seed": seed}), random.Random(seed)
    games, began = 0, time.process_time()
    while time.process_time() - began < seconds:
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(chance.choice(list(state["legal_actions"])))
        games += 1
    return games / (time.process_time() - began)


def main():
    while sys.stdin.buffer.peek():
        kind, request, seconds = pickle.load(sys.stdin.buffer)
        print({"fcb": fcb_rate, "uno": uno_rate}[kind](request, seconds), flush=True)


if __name__ == "__main__":
    main()
