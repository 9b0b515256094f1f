"""How strong one card is: what it adds to decks that hold it, and how it ranks among its kind."""

import dataclasses
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final, Literal, NamedTuple

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.doubts import doubts_json
from fcbtool.cards.rulesets import BASIC, RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.field import WATCHED_GAMES, Field, Schedule, Stint, wins_watching
from fcbtool.lab.experiments.hosts import Trial, generated_hosts, mirrors, peers_of, to_practise, trials
from fcbtool.lab.experiments.skills import Coach, Skill, attempts_for
from fcbtool.lab.experiments.support import ignored_in, ignored_json
from fcbtool.lab.experiments.varying import Variation
from fcbtool.lab.experiments.versions import in_order
from fcbtool.lab.running import seeds
from fcbtool.lab.running.runner import Runner, borrowed
from fcbtool.lab.stats.cardstats import CardStats, card_stats, underplayed
from fcbtool.lab.stats.intervals import Pairs, Z
from fcbtool.lab.stats.luck import OF_TOP_UP, Gain, allowance, widened
from fcbtool.lab.stats.tally import Tally

DEFAULT_GAMES: Final = 7200
DEFAULT_PEERS: Final = 24
FAIR: Final = 0.02  # a gain or loss of up to this much is ordinary
_ROUND: Final = 720
_PEER_ROUNDS: Final = 3
_TOP_UP: Final = 0.05  # of a whole practice, for each peer and variation

Verdict = Literal["strong", "fair", "weak", "unclear"]


def judge(pairs: Pairs, z: float = Z, reach: float = 0.0) -> Verdict:
    """Strong or weak is clear of 0 and estimated past `FAIR`; fair is estimated within it, and surely within twice.

    `reach` is the allowance for the luck of practice.
    """
    low, high = widened(pairs.interval(z), pairs.difference, reach)
    if abs(pairs.difference) > FAIR:
        return "strong" if low > 0 else "weak" if high < 0 else "unclear"
    return "fair" if max(-low, high) <= 2 * FAIR else "unclear"


@dataclass
class Peer:
    """`pairs` has the rated card as A and this one as B, in the same places and games."""

    card: Card
    reach: float = 0.0  # for the luck of their top-ups
    pairs: Pairs = dataclasses.field(default_factory=Pairs)

    @property
    def side(self) -> int:
        """1 if it is clearly better than the rated card, -1 if clearly worse, else 0."""
        low, high = widened(self.pairs.anytime_interval(), self.pairs.difference, self.reach)
        return (low > 0) - (high < 0)


@dataclass
class Rating:
    """In `played` and `varied`, A is the host without the card and B the host with it.

    `played` is by host, and then by attempt at practice. `watched` counts what the cards did in B's first games.
    """

    card: Card
    hosts: Sequence[Deck]
    field: Field
    seed: int
    copies: list[int]
    played: list[list[Pairs]]
    variation: Variation | None = None
    varied: dict[int, Pairs] = dataclasses.field(default_factory=dict)
    peers: list[Peer] = dataclasses.field(default_factory=list)
    watched: Tally = dataclasses.field(default_factory=Tally)
    possible_peers: int = 0
    unfinished: int = 0
    seconds: float = 0.0
    partial: bool = False

    @property
    def attempts(self) -> int:
        """The practices with the card, and as many without, over all hosts."""
        return sum(map(len, self.played)) if self.field.practised else 0

    @property
    def allowance(self) -> float:
        return allowance(self.played, self.field.luck)

    @property
    def by_host(self) -> list[Gain]:
        return [Gain(sum(own, Pairs()), self.allowance * math.sqrt(len(self.played))) for own in self.played]

    @property
    def pairs(self) -> Pairs:
        return sum((pairs for own in self.played for pairs in own), Pairs())

    def measured(self, pairs: Pairs | None = None) -> Gain:
        """The card's gain, or a variation's."""
        return Gain(pairs or self.pairs, self.allowance)

    @property
    def underplayed(self) -> list[CardStats]:
        """The card, if the player seldom used it."""
        alone = dataclasses.replace(self.hosts[0], cards=(self.card,))
        return underplayed(one for one in card_stats(alone, 0, self.watched) if one.name == self.card.name)

    @property
    def gain(self) -> float:
        return self.pairs.difference

    def verdict(self, pairs: Pairs | None = None) -> Verdict:
        """A card that the engine plays only in part gets none."""
        return judge(pairs or self.pairs, reach=self.allowance) if self.card.support == "full" else "unclear"

    @property
    def rank(self) -> int | None:
        return 1 + sum(peer.pairs.difference > 0 for peer in self.peers) if self.peers else None

    @property
    def rank_range(self) -> tuple[int, int]:
        """If every peer that is too close to call were worse, or better."""
        sides = [peer.side for peer in self.peers]
        return 1 + sides.count(1), 1 + len(sides) - sides.count(-1)

    @property
    def fair_at(self) -> int | None:
        """The fair value of the variation whose gain is nearest to 0."""
        fair = [value for value, pairs in self.varied.items() if self.verdict(pairs) == "fair"]
        return min(fair, key=lambda value: abs(self.varied[value].difference), default=None)

    @property
    def fair_between(self) -> tuple[int, int] | None:
        """Two neighbouring values of the variation, one that gains and one that loses."""
        steps = pairwise(self.varied.items()) if self.card.support == "full" else ()
        return next(((a, b) for (a, one), (b, other) in steps if one.difference * other.difference < 0), None)

    def as_json(self) -> dict[str, object]:
        pairs = self.pairs
        tried = to_practise(self.card, self.hosts[0], self.card, 1)
        own = [{"deck": None} | ability.as_json() for ability in ignored_in([self.card])]
        others = [row for row in ignored_json([*self.hosts, *self.field.opponents]) if row["card"] != self.card.name]
        return {
            "card": self.card.name,
            **self.measured().as_json(),
            "verdict": self.verdict(),
            "with": pairs.rate_b,
            "without": pairs.rate_a,
            "games": pairs.games,
            "attempts": self.attempts,
            "practice_allowance": round(self.allowance, 6),
            "underplayed": [card.name for card in self.underplayed],
            "rank": self.rank,
            "rank_of": len(self.peers) + 1,
            "rank_range": self.rank_range if self.peers else None,
            "peers": [
                {"name": peer.card.name, "gain": round(self.gain + peer.pairs.difference, 6), "games": peer.pairs.games}
                for peer in self.peers
            ],
            "hosts": [
                {"name": host.name, "copies": copies, **gain.as_json(), "without": gain.pairs.rate_a}
                for host, copies, gain in zip(self.hosts, self.copies, self.by_host, strict=True)
            ],
            "vary": self.variation and {
                "stat": self.variation.stat,
                "values": [
                    {"value": value, **self.measured(played).as_json(), "verdict": self.verdict(played)}
                    for value, played in self.varied.items()
                ],
                "fair_at": self.fair_at,
                "fair_between": self.fair_between,
            },
            "seed": self.seed,
            "rules": self.field.rules.name,
            "policies": self.field.policies,
            "opponents": self.field.as_json(),
            "unfinished": self.unfinished,
            "ignored": own + others,
            "doubtful": doubts_json([tried, *self.hosts, *self.field.opponents]),
            "seconds": round(self.seconds, 4),
            "partial": self.partial,
        }  # fmt: skip


def rate(
    card: Card,
    pool: Sequence[Card],
    games: int = DEFAULT_GAMES,
    *,
    hosts: Sequence[Deck] = (),
    opponents: Sequence[Deck] = (),
    copies: int | None = None,
    peers: int = DEFAULT_PEERS,
    vary: Variation | None = None,
    attempts: int | None = None,
    weights: Sequence[float] | None = None,
    seed: int | None = None,
    rules: RuleSet = BASIC,
    policies: Sequence[str] = ("balanced", "balanced"),
    runner: Runner | None = None,
) -> Rating:
    """Plays `games` games with the card and the same without.

    `pool` gives peers, and hosts if there are none. The opponents are by default the hosts without the card. A
    policy that practises does so `attempts` times with the card and as often without, shared among the hosts.
    """
    seeds.check_games(games)
    if card.type == "Flag":
        raise FcbError(f"{card.name} is a flag, which no other card can replace. Use `fcb deck compare` on two decks.")
    if peers < 0:
        raise FcbError(f"--peers is {peers}. Give 0 or more.")
    variants = {value: vary.applied(card, value) for value in vary.values} if vary else {}
    seed = seeds.settle(seed)
    hosts = hosts or generated_hosts(card, pool, seed)
    met = [in_order(deck) for deck in opponents or mirrors(card, hosts)]
    field = Field.of(met, weights or None, rules, policies, runner)
    tests = trials(card, hosts, copies, field, seed)
    rivals = peers_of(card, pool, hosts, seed)
    counts = [len(test.places) for test in tests[: len(hosts)]]
    each = math.ceil(attempts_for(attempts, games, field) / len(hosts))
    result = Rating(
        card, hosts, field, seed, counts, [[Pairs()] * each for _ in hosts], vary, possible_peers=len(rivals)
    )
    began = time.perf_counter()
    with borrowed(runner) as runner:
        unfinished = runner.unfinished
        runner.expect(games * (2 + len(variants)) + min(games, 2 * _ROUND) * len(rivals[:peers]))
        try:
            bench = _Bench(result, tests, variants, Coach(field, runner))
            while result.pairs.games < games:
                bench.measure(min(_ROUND, games - result.pairs.games))
            bench.rank(rivals[:peers])
        except KeyboardInterrupt:
            result.partial = True
        result.unfinished = runner.unfinished - unfinished
    result.seconds = time.perf_counter() - began
    return result


class _Entry(NamedTuple):
    """A card, or None for the host without, and the skills that play it, by attempt and host."""

    card: Card | None
    skills: list[list[Skill]]


class _Bench:
    """Here a stint's `opponent` is the number of a trial, and goes on counting through the attempts."""

    def __init__(self, result: Rating, tests: list[Trial], variants: dict[int, Card], coach: Coach) -> None:
        self.result, self.tests, self.coach = result, tests, coach
        attempts = range(len(result.played[0]))
        weights = [test.weight / len(attempts) for _ in attempts for test in tests]
        self.schedule = Schedule(weights, seeds.derive(result.seed, "games"))
        self.first_rounds: list[tuple[list[Stint], bytes]] = []  # with the rated card's wins
        bare, holding = mirrors(result.card, result.hosts), self._decks(result.card)
        self.without = _Entry(None, [coach.afresh(bare, attempt) for attempt in attempts])
        self.holding = _Entry(result.card, [coach.afresh(holding, attempt) for attempt in attempts])
        self.values = list(variants)
        others = {value: card for value, card in variants.items() if card is not result.card}
        self.others = dict(zip(others, self._topped_up(self.holding.skills, list(others.values())), strict=True))

    def _decks(self, card: Card) -> list[Deck]:
        hosts = zip(self.result.hosts, self.result.copies, strict=True)
        return [to_practise(self.result.card, host, card, copies) for host, copies in hosts]

    def _topped_up(self, skills: list[list[Skill]], cards: Sequence[Card]) -> list[_Entry]:
        """Each card gets the same few games more, from each of these skills."""
        games = math.ceil(_TOP_UP * self.coach.runner.practice)
        decks = [self._decks(card) for card in cards]
        made = [
            [self.coach.topped_up(skill, [own[host] for own in decks], games) for host, skill in enumerate(by_host)]
            for by_host in skills
        ]
        return [_Entry(card, [[own[at] for own in by_host] for by_host in made]) for at, card in enumerate(cards)]

    def _play(self, entries: Sequence[_Entry], stints: list[Stint], watched: int = 0) -> list[list[bytearray]]:
        """Each entry's wins in each stint. The rated card's first `watched` stints are watched."""
        jobs, tallies = [], []
        for entry in entries:
            for at, stint in enumerate(stints):
                attempt, trial = divmod(stint.opponent, len(self.tests))
                test, skills = self.tests[trial], entry.skills[attempt % len(entry.skills)]
                jobs.append(test.job(entry.card, stint, self.result.field, skills[test.host]))
                tallies.append(self.result.watched if entry is self.holding and at < watched else None)
        won = wins_watching(self.coach.runner, jobs, tallies)
        return [won[at : at + len(stints)] for at in range(0, len(won), len(stints))]

    def measure(self, games: int) -> None:
        result, stints = self.result, self.schedule.shared(games)
        watched = 0 if result.pairs.games else math.ceil(len(stints) * WATCHED_GAMES / games)
        without, holding, *rest = self._play([self.without, self.holding, *self.others.values()], stints, watched)
        played, by_value = [own.copy() for own in result.played], dict(zip(self.others, rest, strict=True))
        for stint, a, b in zip(stints, without, holding, strict=True):
            attempt, trial = divmod(stint.opponent, len(self.tests))
            played[self.tests[trial].host][attempt] += Pairs.of(a, b)
        more = {value: Pairs.of(b"".join(without), b"".join(by_value.get(value, holding))) for value in self.values}
        result.played, result.varied = played, {v: result.varied.get(v, Pairs()) + pairs for v, pairs in more.items()}
        if len(self.first_rounds) < _PEER_ROUNDS:
            self.first_rounds.append((stints, b"".join(holding)))

    def rank(self, rivals: list[Card]) -> None:
        """Peers replay the rated card's first games, each until it is clearly better or worse.

        A whole practice for each would take too long. So all, the rated card too, come new to the hosts' skills.
        """
        result, practised = self.result, self.result.field.practised
        if not rivals:
            return
        rated, *entries = self._topped_up(self.without.skills[:1], [result.card, *rivals])
        reach = allowance([], OF_TOP_UP, len(result.hosts)) if practised else 0.0
        peers = [Peer(card, reach) for card in rivals]
        for stints, own in self.first_rounds:
            close = [(peer, entry) for peer, entry in zip(peers, entries, strict=True) if peer.side == 0]
            if close and practised:
                own = b"".join(self._play([rated], stints)[0])
            for (peer, _), won in zip(close, self._play([entry for _, entry in close], stints), strict=True):
                peer.pairs += Pairs.of(own, b"".join(won))
            result.peers = sorted(peers, key=lambda peer: -peer.pairs.difference)
