"""`card balance`'s result."""

from typing import Final

from fcbtool.lab.balancing.balance import Balance
from fcbtool.lab.balancing.ladders import printed
from fcbtool.lab.balancing.study import Study
from fcbtool.lab.experiments.rating import FAIR
from fcbtool.lab.experiments.support import ignored_in
from fcbtool.reports.page import (
    Block,
    Cell,
    Page,
    Ranges,
    Table,
    Tone,
    Words,
    counted,
    point_span,
    points,
    setting,
    unfinished_caveat,
)
from fcbtool.reports.simulation import flat

_TONES: Final[dict[str, Tone]] = {"strong": "good", "weak": "bad", "fair": "", "unclear": "faint"}
_STATS: Final = {"gauge": "gauge cost", "life": "life cost", "power": "power", "defense": "DEF", "atk": "ATK"}
_LOPSIDED: Final = 0.1


def balance_page(result: Balance) -> Page:
    ranked = result.ranked
    rows: list[list[Cell]] = [
        [
            str(rank),
            study.card.name,
            Words(points(study.pairs.difference), _TONES[study.verdict]),
            point_span(study.interval),
            Words(study.verdict, _TONES[study.verdict]),
            f"{study.pairs.games:,}",
        ]
        for rank, study in enumerate(ranked, 1)
    ]
    note = (
        "A gain is in points of win rate, against the average card of decks built from the set. Fair is within about "
        f"{100 * FAIR:.0f}. In 95% of runs every interval holds. Cards whose intervals overlap could rank either way."
    )
    verdicts = [study.verdict for study in ranked]
    summary = ", ".join(
        f"{verdicts.count(one)} {one}" for one in ("strong", "fair", "weak", "unclear") if one in verdicts
    )
    blocks: list[Block] = [
        Words(f"{summary}.", "strong"),
        Table("", ["#", "Card", "Gain", "Interval", "Verdict", "Games"], rows, note, left=(1, 4), spare=(5, 0)),
        *_mends(ranked),
    ]
    chart = [(study.card.name, study.pairs.difference, study.interval) for study in ranked]
    return Page(
        f"Balance of {counted(len(ranked), 'card')}",
        setting(result.games, result.seed, result.rules.name, result.policies),
        blocks,
        result.opponents,
        _caveats(result),
        extras=[Ranges("Gains", "Points of win rate", chart, even=0)],
        cards=[study.card for study in ranked],
    )


def balance_rows(result: Balance) -> list[dict[str, object]]:
    run = {"seed": result.seed, "rules": result.rules.name, "partial": result.partial}
    return [
        flat(
            {"rank": rank, "name": study.card.name, "gain": study.pairs.difference, "interval": study.interval}
            | {"verdict": study.verdict, "games": study.pairs.games, "fair_at": _fair_at(study)}
            | run
        )
        for rank, study in enumerate(result.ranked, 1)
    ]


def _fair_at(study: Study) -> str | None:
    """As `card edit` and `--vary` name them."""
    fair = study.mend.change if study.mend and study.mend.verdict == "fair" else {}
    return " ".join(f"{stat}={value}" for stat, value in fair.items()) or None


def _mends(ranked: list[Study]) -> list[Block]:
    rows: list[list[Cell]] = []
    for study in ranked:
        if mend := study.mend:
            changes = [
                f"{_STATS[stat]} {value} (now {printed(study.card, stat)})" for stat, value in mend.change.items()
            ]
            words = ", ".join(changes) if mend.verdict == "fair" else f"none found; the nearest is {', '.join(changes)}"
            rows.append([study.card.name, words, points(mend.pairs.difference), point_span(mend.pairs.interval())])
        elif study.searched:
            way = "do less" if study.verdict == "strong" else "do more"
            rows.append([study.card.name, Words(f"no cost or stat that was tried; it needs to {way}", "faint"), "", ""])
    note = "Each change was measured on new games, with the other cards as they are. Run again after changing several."
    return [
        Table("Where they would be fair", ["Card", "Fair with", "Gain", "95% interval"], rows, note, (0, 1), spare=(3,))
    ] * bool(rows)


def _caveats(result: Balance) -> list[str]:
    caveats = unfinished_caveat(result.unfinished)
    caveats += [f"{card.name} was not rated. {reason}" for card, reason in result.skipped]
    cards = [study.card for study in result.studies]
    caveats += [f"No verdict on {one.card}, since the engine cannot play this: {one.text}" for one in ignored_in(cards)]
    if guests := result.with_guests:
        whose = "its cards" if len(guests) == len(cards) else "; ".join(card.name for card in guests)
        caveats.append(f"The set is too small for a deck, so the decks for {whose} were built from the whole catalog.")
    if any(study.pairs.games and not _LOPSIDED < study.pairs.rate_a < 1 - _LOPSIDED for study in result.studies):
        caveats.append("Some games are lopsided, which makes any card's gain small. Give closer --against decks.")
    if result.partial:
        caveats.append("Partial result: the run was stopped early.")
    return caveats
