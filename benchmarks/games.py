"""A process that plays on request, so that several builds can take turns on one core.

The first release runs it too, so it keeps to the public API where it can.
"""

import functools
import gc
import pickle
import random
import sys
import time

import fcbtool


class Table:
    """Each method is a request. All times are the processor's."""

    def __init__(self):
        self.catalog = None
        self.runner = fcbtool.Runner(workers=1)
        self.deck = functools.cache(self._deck)
        self.paces = {}

    def open(self, path, lists):
        self.catalog = fcbtool.Catalog(path)
        for listed in lists:
            fcbtool.import_list(self.catalog, listed)

    def _deck(self, path):
        [deck], rules = fcbtool.load_decks(self.catalog, path)
        return deck, rules

    def playable(self, paths):
        def loads(path):
            try:
                return bool(self.deck(path))
            except fcbtool.FcbError:
                return False

        found = list(filter(loads, paths))
        gc.collect()
        gc.freeze()  # a run of `fcb simulate` does not hold so many decks
        return found

    def rate(self, paths, policy, seed, seconds):
        """Games a second, as `fcb simulate --workers 1` plays them once it has begun."""
        (first, rules), (second, _) = map(self.deck, paths)

        def play(games, seed):
            began = time.process_time()
            fcbtool.simulate(first, second, games, seed=seed, rules=rules, policies=[policy] * 2, runner=self.runner)
            self.paces[paths, policy] = max(time.process_time() - began, 1e-4) / games
            return games * self.paces[paths, policy]

        if (paths, policy) not in self.paces:
            play(1, 0)  # sets the table up
            play(4, 0)
        games = spent = 0
        while spent < seconds * 0.8:
            more = max(round((seconds - spent) / self.paces[paths, policy]), 1)
            games, spent = games + more, spent + play(more, seed * 1_000_000 + games)
        return games / spent

    def practice(self, path):
        """Seconds for a deck that is not in the cache."""
        deck, rules = self.deck(path)
        began = time.process_time()
        self.runner.practise([deck], rules)
        return time.process_time() - began

    def pairing(self, paths):
        """Seconds for a deck's first game, and those that a tournament then spends on a pairing beside its games.

        Each pairing's one game is played twice, and the second playing says how much of the time was the game's.
        """
        decks, again = [self.deck(path)[0] for path in paths], []
        rules, began = fcbtool.RULE_SETS["official-2014"], time.process_time()
        for deck in decks:
            fcbtool.simulate(deck, deck, 1, seed=0, rules=rules, runner=self.runner)
        once = (time.process_time() - began) / len(decks)
        [batches] = [module for name, module in sys.modules.items() if name.startswith("fcb") and "batches" in name]
        play_game = batches.play_game

        def twice(*arguments):
            play_game(*arguments)
            began = time.process_time()
            game = play_game(*arguments)
            again.append(time.process_time() - began)
            return game

        batches.play_game, began = twice, time.process_time()
        try:
            fcbtool.tournament(decks, 1, seed=1, rules=rules, runner=self.runner)
        finally:
            batches.play_game = play_game
        return once, (time.process_time() - began - 2 * sum(again)) / len(again)

    def uno(self, seed, seconds):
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
    table = Table()
    while sys.stdin.buffer.peek():
        request, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(getattr(table, request)(*arguments), sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
