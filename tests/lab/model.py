"""A runner that plays no games: it draws wins from known rates, so that a test can tell a right answer from luck."""

import json
import random

from fcbtool.lab.running.batches import Played
from fcbtool.lab.running.runner import Runner
from fcbtool.lab.stats.tally import Tally

EXPERT = {"policies": ("expert", "expert")}


class Model(Runner):
    """A deck wins half its games, plus the `worth` of each card, plus its skill's luck.

    A card is worth `practised` more a copy to a skill that has practised it, and `searched` more under `search`. The
    `unused` cards are always held and never used.
    """

    def __init__(self, worth=(), practised=(), searched=(), unused=(), luck=0.0, progress=None):
        super().__init__(1, progress=progress, practice=10_000)
        self.worths, self.unused, self.luck = [dict(worth), dict(practised), dict(searched)], unused, luck
        self.practices, self.jobs = [], []

    def practise(self, decks, rules, attempt=0):
        self.practices += [(deck, attempt) for deck in decks]
        held = [sorted(card.name for card in deck.cards) for deck in decks]
        return [json.dumps([names, random.Random(f"{names}{attempt}").gauss(0, self.luck)]).encode() for names in held]

    def top_up(self, skill, decks, rules, games):
        known, luck = json.loads(skill)
        return [json.dumps([sorted({*known, *(card.name for card in deck.cards)}), luck]).encode() for deck in decks]

    def rate(self, job):
        known, luck = json.loads(job.skills[0]) if job.skills[0] else ((), 0)
        plain, practised, searched = self.worths
        names = [card.name for card in job.decks[0].cards]
        worths = [plain.get(name, 0) + practised.get(name, 0) * (name in known) for name in names]
        return 0.5 + luck + sum(worths) + sum(searched.get(name, 0) for name in names if "search" in job.policies)

    def run(self, jobs, take, deadline=None):
        self.jobs += jobs
        for index, job in enumerate(jobs):
            chance, rate = random.Random(job.seed + job.games.start), self.rate(job)
            won = bytes(chance.random() < rate for _ in job.games)
            tally = Tally(len(won), wins=[sum(won), len(won) - sum(won)])
            tally.cards.update({(0, name, "held"): len(won) for name in self.unused if job.cards})
            take(index, Played(tally, won, b"", 0))
            self.played += len(won)
            self._report()
        return True
