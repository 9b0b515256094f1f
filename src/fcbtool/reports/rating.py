"""`card rate`'s result."""

from typing import Final

from fcbtool.cards.doubts import doubt_of
from fcbtool.lab.experiments.rating import FAIR, Rating
from fcbtool.lab.experiments.support import ignored_in
from fcbtool.lab.stats.intervals import Pairs, Z
from fcbtool.lab.stats.luck import Gain
from fcbtool.reports.page import (
    Block,
    Page,
    Ranges,
    Table,
    Words,
    counted,
    percent,
    point_span,
    points,
    setting,
    tone_of,
    unfinished_caveat,
)
from fcbtool.reports.simulation import flat, seldom_used
from fcbtool.reports.versions import opponents_in_words, practice_in_words

_VERDICTS: Final = {
    "strong": "It is stronger than the average card that it replaces.",
    "weak": "It is weaker than the average card that it replaces.",
    "fair": f"It is fair: within about {100 * FAIR:.0f} points of the average card that it replaces.",
    "unclear": "More {} are needed to tell whether it is fair.",
}
_NEIGHBOURS: Final = 2
_LOPSIDED: Final = 0.1


def rating_page(result: Rating) -> Page:
    card, pairs, field = result.card, result.pairs, result.field
    verdict = _VERDICTS[result.verdict()] if card.support == "full" else "No verdict: it is played only in part."
    verdict = verdict.format("--attempts" if result.allowance > Z * pairs.error else "--games")
    rows = [
        [host.name, str(copies), percent(gain.pairs.rate_a), percent(gain.pairs.rate_b), *_gain(gain)]
        for host, copies, gain in zip(result.hosts, result.copies, result.by_host, strict=True)
    ]
    whole, practice = result.measured(), practice_in_words(result.attempts, result.allowance)
    blocks: list[Block] = [
        Words(f"Gain: {points(result.gain)} points (95% interval {point_span(whole.interval)}). {verdict}", "strong"),
        Table(
            "",
            ["Host deck", "Copies", "Without", "With", "Gain", "95% interval"],
            rows,
            f"Win rates against {opponents_in_words(field)}. {practice}".rstrip(),
            spare=(1, 2, 3),
        ),
        *_rank(result),
        *_varied(result),
    ]
    caveats = unfinished_caveat(result.unfinished)
    if not any(held.name == card.name for host in result.hosts for held in host.cards):  # else the hosts tell it
        caveats += [f"The engine cannot play this of {card.name}: {ability.text}" for ability in ignored_in([card])]
        caveats += [f"{card.name}: {doubt}"] if (doubt := doubt_of(card)) else []
    caveats += seldom_used(result.underplayed, "the hosts", "the card may be stronger than it looks here")
    if pairs.games and not _LOPSIDED < pairs.rate_a < 1 - _LOPSIDED:
        caveats.append("These games are lopsided, which makes any card's gain small. Give closer --against decks.")
    if result.partial:
        caveats.append("Partial result: the run was stopped early.")
    subtitle = setting(pairs.games, result.seed, field.rules.name, field.policies, " each way")
    gains = [(host.name, gain) for host, gain in zip(result.hosts, result.by_host, strict=True)]
    gains = [("All hosts", whole), *gains] if len(gains) > 1 else gains
    if result.variation:
        gains += [(f"{result.variation.stat} {value}", result.measured(one)) for value, one in result.varied.items()]
    chart = Ranges("Gains", "Points of win rate", [(name, one.difference, one.interval) for name, one in gains], 0)
    return Page(card.name, subtitle, blocks, [*result.hosts, *field.opponents], caveats, extras=[chart], cards=[card])


def rating_rows(result: Rating) -> list[dict[str, object]]:
    """The card as printed, and then each variation."""

    def row(pairs: Pairs, stat: str | None, value: int | None) -> dict[str, object]:
        figures = {**result.measured(pairs).as_json(), "verdict": result.verdict(pairs)}
        rank = {"rank": None if stat else result.rank, "rank_of": None if stat else len(result.peers) + 1}
        run = {"games": pairs.games, "seed": result.seed, "rules": result.field.rules.name, "partial": result.partial}
        return flat({"card": result.card.name, "stat": stat, "value": value, **figures, **rank, **run})

    stat = result.variation.stat if result.variation else None
    return [row(result.pairs, None, None), *(row(pairs, stat, value) for value, pairs in result.varied.items())]


def _gain(gain: Gain) -> list[str | Words]:
    return [Words(points(gain.difference), tone_of(gain.interval)), point_span(gain.interval)]


def _rank(result: Rating) -> list[Block]:
    card, rank = result.card, result.rank
    kind = ("" if card.level is None else f"level {card.level} ") + card.type.lower()
    if rank is None:
        return [] if result.possible_peers else [Words(f"There is no other {kind} to rank it against.", "faint")]
    ranked = [(peer.card.name, result.gain + peer.pairs.difference) for peer in result.peers]
    ranked.insert(rank - 1, (card.name, result.gain))
    rows = [
        [Words(text, "strong" if at == rank else "") for text in (str(at), name, points(gain))]
        for at, (name, gain) in enumerate(ranked, 1)
        if at in (1, len(ranked)) or abs(at - rank) <= _NEIGHBOURS
    ]
    best, worst = result.rank_range
    note = "Each was tried in the same places and games."
    if best < worst:
        note += f" Some are too close to call, so its rank could be {best} to {worst}."
    if result.possible_peers > len(result.peers):
        note += f" They are a sample of {result.possible_peers}; --peers takes more."
    return [Table(f"Rank {rank} of {counted(len(ranked), kind)}", ["#", "Card", "Gain"], rows, note, left=(1,))]


def _varied(result: Rating) -> list[Block]:
    if not result.variation or not result.varied:
        return []
    stat, printed = result.variation.stat, result.variation.printed(result.card)
    rows = [
        [f"{value}{' (as printed)' * (value == printed)}", *_gain(result.measured(pairs)), result.verdict(pairs)]
        for value, pairs in result.varied.items()
    ]
    if result.fair_at is not None:
        summary = f"It is fairest with {stat} {result.fair_at}."
    elif between := result.fair_between:
        summary = f"It turns from gain to loss between {stat} {between[0]} and {between[1]}."
    else:
        summary = "None of these values is shown to be fair."
    headers = [stat.capitalize().replace("Atk", "ATK"), "Gain", "95% interval", "Verdict"]
    return [Table(f"With other {stat}", headers, rows, left=(0, 3)), Words(summary, "strong")]
