"""A set's cards, each rated as `rating.rate` would, in decks built from that set."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import BASIC, RuleSet
from fcbtool.cards.traits import usable
from fcbtool.errors import FcbError
from fcbtool.lab.balancing.ladders import printed
from fcbtool.lab.balancing.study import Ask, Study, conduct
from fcbtool.lab.experiments.field import Field, Schedule, Stint
from fcbtool.lab.experiments.hosts import Trial, generated_hosts, mirrors, trials
from fcbtool.lab.experiments.simulation import policy_names
from fcbtool.lab.experiments.support import ignored_in, ignored_json
from fcbtool.lab.experiments.versions import in_order
from fcbtool.lab.running import seeds
from fcbtool.lab.running.runner import Job, Runner, borrowed
from fcbtool.lab.stats.intervals import rounded

DEFAULT_GAMES: Final = 3600
MOST_CARDS: Final = 500


@dataclass
class Bench:
    """One card's hosts and trials. With `guests`, the set alone made no deck."""

    hosts: list[Deck]
    met: Field
    trials: list[Trial]
    guests: bool
    seed: int
    _schedules: dict[int, Schedule] = field(default_factory=dict)
    _stints: dict[int, list[Stint]] = field(default_factory=dict)  # each series's games so far, in order

    def jobs(self, ask: Ask) -> list[Job]:
        """Whichever card asks for a game of a series gets the same trial and seed."""
        stints = self._stints.setdefault(ask.series, [])
        if (lacking := ask.games.stop - sum(len(stint.games) for stint in stints)) > 0:
            fresh = Schedule([trial.weight for trial in self.trials], seeds.derive(self.seed, "games", ask.series))
            stints += self._schedules.setdefault(ask.series, fresh).shared(lacking)
        jobs, before = [], 0
        for stint in stints:
            if games := stint.games[max(0, ask.games.start - before) : max(0, ask.games.stop - before)]:
                jobs.append(self.trials[stint.opponent].job(ask.card, stint._replace(games=games), self.met))
            before += len(stint.games)
        return jobs


@dataclass
class Balance:
    studies: list[Study]
    benches: list[Bench]
    skipped: list[tuple[Card, str]]
    opponents: Sequence[Deck]
    seed: int
    rules: RuleSet
    policies: tuple[str, str]
    games: int = 0
    unfinished: int = 0
    seconds: float = 0.0
    partial: bool = False

    @property
    def ranked(self) -> list[Study]:
        return sorted(self.studies, key=lambda study: (-study.pairs.difference, study.card.name))

    @property
    def with_guests(self) -> list[Card]:
        return [study.card for study, bench in zip(self.studies, self.benches, strict=True) if bench.guests]

    def as_json(self) -> dict[str, object]:
        own = [{"deck": None} | ability.as_json() for ability in ignored_in(study.card for study in self.studies)]
        return {
            "cards": [_study_json(rank, study) for rank, study in enumerate(self.ranked, 1)],
            "skipped": [{"name": card.name, "reason": reason} for card, reason in self.skipped],
            "with_outside_cards": [card.name for card in self.with_guests],
            "opponents": [deck.name for deck in self.opponents],
            "games": self.games,
            "seed": self.seed,
            "rules": self.rules.name,
            "policies": self.policies,
            "unfinished": self.unfinished,
            "ignored": own + ignored_json(self.opponents),
            "seconds": round(self.seconds, 4),
            "partial": self.partial,
        }


def _study_json(rank: int, study: Study) -> dict[str, object]:
    mend = study.mend
    measured = mend and {
        "change": mend.change,
        "printed": {stat: printed(study.card, stat) for stat in mend.change},
        "gain": mend.pairs.difference,
        "interval": rounded(mend.pairs.interval()),
        "games": mend.pairs.games,
    }
    fair = mend is not None and mend.verdict == "fair"
    return {
        "name": study.card.name,
        "gain": study.pairs.difference,
        "interval": rounded(study.interval),
        "verdict": study.verdict,
        "rank": rank,
        "games": study.pairs.games,
        "fair_at": measured if fair else None,
        "nearest": None if fair else measured,
    }


def balance(
    cards: Sequence[Card],
    catalog: Sequence[Card] = (),
    games: int = DEFAULT_GAMES,
    *,
    opponents: Sequence[Deck] = (),
    weights: Sequence[float] | None = None,
    mend: bool = True,
    seed: int | None = None,
    rules: RuleSet = BASIC,
    policies: Sequence[str] = ("balanced", "balanced"),
    runner: Runner | None = None,
) -> Balance:
    """Each card plays at most `games` games, and as many without it.

    `catalog` gives a flag where the set has none, and other cards where it has too few for a deck. With `mend`, a fair
    cost or stat is sought for each strong or weak card.
    """
    seeds.check_games(games)
    tested = [card for card in cards if card.type != "Flag"]
    if not tested:
        raise FcbError("There is no card to rate: a flag cannot be. Give a query such as source:mine or set:TD01.")
    if len(tested) > MOST_CARDS:
        raise FcbError(f"That is {len(tested):,} cards, and a run takes at most {MOST_CARDS}. Narrow the query.")
    result = Balance([], [], [], opponents, seeds.settle(seed), rules, policy_names(policies))
    if opponents:
        Field.of(opponents, weights or None, rules, policies)  # a bad weight is no fault of any card
    rated = []
    for card in tested:
        try:
            result.benches.append(_bench(card, cards, catalog, weights, result))
            rated.append(card)
        except FcbError as error:
            result.skipped.append((card, str(error)))
    if not rated:
        raise FcbError(result.skipped[0][1])
    result.studies = [Study(number, card, games, len(rated)) for number, card in enumerate(rated)]
    began = time.perf_counter()
    with borrowed(runner) as runner:
        played, unfinished = runner.played, runner.unfinished
        try:
            conduct([study.rating() for study in result.studies], lambda asks: _play(asks, result.benches, runner))
            unfair = [study for study in result.studies if mend and study.verdict in ("strong", "weak")]
            conduct([study.mending() for study in unfair], lambda asks: _play(asks, result.benches, runner))
        except KeyboardInterrupt:
            result.partial = True
        result.games, result.unfinished = runner.played - played, runner.unfinished - unfinished
    result.seconds = time.perf_counter() - began
    return result


def _bench(
    card: Card, cards: Sequence[Card], catalog: Sequence[Card], weights: Sequence[float] | None, run: Balance
) -> Bench:
    flags = [flag for flag in cards if flag.type == "Flag" and usable(flag, card)]
    flags = flags or [flag for flag in catalog if flag.type == "Flag"]
    own = [other for other in cards if other.type != "Flag"]
    try:
        hosts, guests = generated_hosts(card, [*flags, *own], run.seed), False
    except FcbError:
        names = {other.name for other in own}
        others = [other for other in catalog if other.type != "Flag" and other.name not in names]
        hosts, guests = generated_hosts(card, [*flags, *own, *others], run.seed), True
    rivals = [in_order(deck) for deck in run.opponents or mirrors(card, hosts)]
    met = Field.of(rivals, weights or None, run.rules, run.policies)
    return Bench(hosts, met, trials(card, hosts, None, met, run.seed), guests, run.seed)


def _play(asks: list[Ask], benches: list[Bench], runner: Runner) -> list[bytes]:
    jobs = [benches[ask.study].jobs(ask) for ask in asks]
    runner.expect(sum(len(ask.games) for ask in asks))
    won = iter(runner.wins([job for own in jobs for job in own]))
    return [b"".join([next(won) for _ in own]) for own in jobs]
