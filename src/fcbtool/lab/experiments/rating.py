"""How strong one card is: what it adds to decks that hold it, and how it ranks among its kind."""

import dataclasses
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final, Literal

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import BASIC, RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.field import Field, Schedule, Stint
from fcbtool.lab.experiments.hosts import Trial, generated_hosts, mirrors, peers_of, trials
from fcbtool.lab.experiments.support import ignored_in, ignored_json
from fcbtool.lab.experiments.varying import Variation
from fcbtool.lab.experiments.versions import in_order
from fcbtool.lab.running import seeds
from fcbtool.lab.running.runner import Runner, borrowed
from fcbtool.lab.stats.intervals import Pairs, Z, rounded

DEFAULT_GAMES: Final = 7200
DEFAULT_PEERS: Final = 24
FAIR: Final = 0.02  # a gain or loss of up to this much is ordinary
_ROUND: Final = 720
_PEER_ROUNDS: Final = 3

Verdict = Literal["strong", "fair", "weak", "unclear"]


def judge(pairs: Pairs, z: float = Z) -> Verdict:
    """Strong or weak is clear of 0 and estimated past `FAIR`; fair is estimated within it, and surely within twice."""
    low, high = pairs.interval(z)
    if abs(pairs.difference) > FAIR:
        return "strong" if low > 0 else "weak" if high < 0 else "unclear"
    return "fair" if max(-low, high) <= 2 * FAIR else "unclear"


def _gain_json(pairs: Pairs) -> dict[str, object]:
    return {"gain": pairs.difference, "interval": rounded(pairs.interval())}


@dataclass
class Peer:
    """`pairs` has the rated card as A and this one as B, in the same places and games."""

    card: Card
    pairs: Pairs = dataclasses.field(default_factory=Pairs)

    @property
    def side(self) -> int:
        """1 if it is clearly better than the rated card, -1 if clearly worse, else 0."""
        low, high = self.pairs.anytime_interval()
        return (low > 0) - (high < 0)


@dataclass
class Rating:
    """In `by_host` and `varied`, A is the host without the card and B the host with it."""

    card: Card
    hosts: Sequence[Deck]
    field: Field
    seed: int
    copies: list[int]
    by_host: list[Pairs]
    variation: Variation | None = None
    varied: dict[int, Pairs] = dataclasses.field(default_factory=dict)
    peers: list[Peer] = dataclasses.field(default_factory=list)
    possible_peers: int = 0
    unfinished: int = 0
    seconds: float = 0.0
    partial: bool = False

    @property
    def pairs(self) -> Pairs:
        return sum(self.by_host, Pairs())

    @property
    def gain(self) -> float:
        return self.pairs.difference

    def verdict(self, pairs: Pairs | None = None) -> Verdict:
        """A card that the engine plays only in part gets none."""
        return judge(pairs or self.pairs) if self.card.support == "full" else "unclear"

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
        own = [{"deck": None} | ability.as_json() for ability in ignored_in([self.card])]
        others = [row for row in ignored_json([*self.hosts, *self.field.opponents]) if row["card"] != self.card.name]
        return {
            "card": self.card.name,
            **_gain_json(pairs),
            "verdict": self.verdict(),
            "with": pairs.rate_b,
            "without": pairs.rate_a,
            "games": pairs.games,
            "rank": self.rank,
            "rank_of": len(self.peers) + 1,
            "rank_range": self.rank_range if self.peers else None,
            "peers": [
                {"name": peer.card.name, "gain": round(self.gain + peer.pairs.difference, 6), "games": peer.pairs.games}
                for peer in self.peers
            ],
            "hosts": [
                {"name": host.name, "copies": copies, **_gain_json(played), "without": played.rate_a}
                for host, copies, played in zip(self.hosts, self.copies, self.by_host, strict=True)
            ],
            "vary": self.variation and {
                "stat": self.variation.stat,
                "values": [{"value": v, **_gain_json(p), "verdict": self.verdict(p)} for v, p in self.varied.items()],
                "fair_at": self.fair_at,
                "fair_between": self.fair_between,
            },
            "seed": self.seed,
            "rules": self.field.rules.name,
            "policies": self.field.policies,
            "opponents": self.field.as_json(),
            "unfinished": self.unfinished,
            "ignored": own + others,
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
    weights: Sequence[float] | None = None,
    seed: int | None = None,
    rules: RuleSet = BASIC,
    policies: Sequence[str] = ("balanced", "balanced"),
    runner: Runner | None = None,
) -> Rating:
    """Plays `games` games with the card and the same without.

    `pool` gives peers, and hosts if there are none. The opponents are by default the hosts without the card.
    """
    seeds.check_games(games)
    if card.type == "Flag":
        raise FcbError(f"{card.name} is a flag, which no other card can replace. Use `fcb deck compare` on two decks.")
    if peers < 0:
        raise FcbError(f"--peers is {peers}. Give 0 or more.")
    variants = {value: vary.applied(card, value) for value in vary.values} if vary else {}
    seed = seeds.settle(seed)
    hosts = hosts or generated_hosts(card, pool, seed)
    field = Field.of([in_order(deck) for deck in opponents or mirrors(card, hosts)], weights or None, rules, policies)
    tests = trials(card, hosts, copies, field, seed)
    rivals = peers_of(card, pool, hosts, seed)
    counts = [len(test.places) for test in tests[: len(hosts)]]
    result = Rating(card, hosts, field, seed, counts, [Pairs() for _ in hosts], vary, possible_peers=len(rivals))
    began = time.perf_counter()
    with borrowed(runner) as runner:
        unfinished = runner.unfinished
        runner.expect(games * (2 + len(variants)) + min(games, 2 * _ROUND) * len(rivals[:peers]))
        bench = _Bench(tests, field, runner, seed)
        try:
            while result.pairs.games < games:
                bench.measure(result, variants, min(_ROUND, games - result.pairs.games))
            bench.rank(result, rivals[:peers])
        except KeyboardInterrupt:
            result.partial = True
        result.unfinished = runner.unfinished - unfinished
    result.seconds = time.perf_counter() - began
    return result


class _Bench:
    """Here a stint's `opponent` is the number of a trial."""

    def __init__(self, tests: list[Trial], field: Field, runner: Runner, seed: int) -> None:
        self.tests, self.field, self.runner = tests, field, runner
        self.schedule = Schedule([test.weight for test in tests], seeds.derive(seed, "games"))
        self.first_rounds: list[tuple[list[Stint], bytes]] = []  # with the rated card's wins

    def _play(self, cards: Sequence[Card | None], stints: list[Stint]) -> list[list[bytearray]]:
        """Each card's wins in each stint. None is the host without."""
        jobs = [self.tests[stint.opponent].job(card, stint, self.field) for card in cards for stint in stints]
        won = self.runner.wins(jobs)
        return [won[at : at + len(stints)] for at in range(0, len(won), len(stints))]

    def measure(self, result: Rating, variants: dict[int, Card], games: int) -> None:
        stints = self.schedule.shared(games)
        others = {value: card for value, card in variants.items() if card is not result.card}
        without, holding, *rest = self._play([None, result.card, *others.values()], stints)
        by_host, by_value = result.by_host.copy(), dict(zip(others, rest, strict=True))
        for stint, a, b in zip(stints, without, holding, strict=True):
            by_host[self.tests[stint.opponent].host] += Pairs.of(a, b)
        result.by_host, result.varied = (
            by_host,
            {
                value: result.varied.get(value, Pairs())
                + Pairs.of(b"".join(without), b"".join(by_value.get(value, holding)))
                for value in variants
            },
        )
        if len(self.first_rounds) < _PEER_ROUNDS:
            self.first_rounds.append((stints, b"".join(holding)))

    def rank(self, result: Rating, rivals: list[Card]) -> None:
        """Peers replay the rated card's first games, each until it is clearly better or worse."""
        peers = [Peer(card) for card in rivals]
        for stints, own in self.first_rounds:
            close = [peer for peer in peers if peer.side == 0]
            for peer, won in zip(close, self._play([peer.card for peer in close], stints), strict=True):
                peer.pairs += Pairs.of(own, b"".join(won))
            result.peers = sorted(peers, key=lambda peer: -peer.pairs.difference)
