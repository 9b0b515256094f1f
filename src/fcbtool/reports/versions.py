"""Two versions of a deck, as `compare` and `optimize` tell of them."""

from collections.abc import Sequence

from fcbtool.lab.experiments.comparison import Comparison
from fcbtool.lab.experiments.field import Field
from fcbtool.lab.experiments.versions import CountChange, changes
from fcbtool.lab.optimizing.outcome import Optimized, Step
from fcbtool.reports.page import (
    Block,
    Cell,
    Page,
    Ranges,
    Table,
    Words,
    changes_table,
    counted,
    percent,
    point_span,
    points,
    setting,
    span,
    tone_of,
    unfinished_caveat,
)
from fcbtool.reports.simulation import flat, seldom_used


def comparison_page(result: Comparison) -> Page:
    (a, b), field, pairs = result.decks, result.field, result.pairs
    rows = [
        [opponent.name, percent(weight, 0), f"{p.games:,}"]
        + ([percent(p.rate_a), percent(p.rate_b), points(p.difference)] if p.games else ["-"] * 3)
        for opponent, weight, p in zip(field.opponents, field.weights, result.by_opponent, strict=True)
    ]
    total = ["All", "", f"{pairs.games:,}", percent(pairs.rate_a), percent(pairs.rate_b), points(pairs.difference)]
    note = "The verdict is for all the opponents together; one row alone may be luck." if len(rows) > 1 else ""
    note = f"{note} {practice_in_words(result.attempts, result.allowance)}".strip()
    blocks: list[Block] = [
        Words(result.explanation, "warning" if result.in_doubt else "strong"),
        Ranges("Difference", "B's win rate less A's", [("B less A", result.difference, result.interval)], 0),
        Table(
            "",
            ["Against", "Weight", "Games", "A wins", "B wins", "B less A"],
            [*rows, [Words(text, "strong") for text in total]] if len(rows) > 1 else rows,
            note,
            spare=(1, 2),
        ),
        _changes("Where the lists differ", changes(a, b), "A", "B"),
    ]
    caveats = unfinished_caveat(result.unfinished)
    for version, letter in enumerate("AB"):
        caveats += seldom_used(result.underplayed(version), letter, f"{letter} may be better than it looks here")
    if result.partial:
        caveats.append("Partial result: the run was stopped early. The interval is still valid.")
    subtitle = setting(pairs.games, result.seed, field.rules.name, field.policies, " each")
    return Page(
        f"{a.name} (A) or {b.name} (B)?", subtitle, blocks, [a, b, *field.opponents], caveats, labels={0: "A", 1: "B"}
    )


def comparison_rows(result: Comparison) -> list[dict[str, object]]:
    data = result.as_json()
    keys = ("verdict", "difference", "interval", "games", "reason", "seed", "rules", "partial")
    names = {"a": result.decks[0].name, "b": result.decks[1].name}
    rates = {"win_rate_a": result.pairs.rate_a, "win_rate_b": result.pairs.rate_b}
    return [names | rates | flat({key: data[key] for key in keys})]


def optimized_page(result: Optimized) -> Page:
    check, field = result.check.pairs, result.field
    rates = [("Before", result.before, result.check.rate_interval(0))]
    if result.changes:
        rates.append(("After", result.after, result.check.rate_interval(1)))
    rows = [[name, percent(rate if check.games else None), span(interval)] for name, rate, interval in rates]
    searched = (
        f"From {counted(check.games, 'game')} each that the search never saw, against {opponents_in_words(field)}. "
        f"It tried {counted(result.swaps_tried, 'swap')} from a pool of {counted(result.pool_size, 'card')}. "
        f"{practice_in_words(result.attempts, result.check.reach) if result.best is not result.original else ''}"
    ).rstrip()
    blocks: list[Block] = [
        Words(result.explanation, "strong"),
        Table("", ["Deck", "Win rate", "95% interval"], rows, searched),
        Ranges("Win rate", "Games won", rates),
    ]
    decks = [result.original, *field.opponents]
    caveats = unfinished_caveat(result.unfinished)
    if result.changes:
        blocks.append(_changes("Changes", result.changes, "Before", "After"))
        blocks += _steps(result.steps) if len(result.steps) > 1 else ()
        decks.insert(1, result.deck)
    caveats += seldom_used(result.underplayed, "the old deck", "the cut may be bad advice. --keep CARD forbids it")
    if result.partial:
        caveats.append("Partial result: the search was stopped early.")
    subtitle = setting(result.games, result.seed, field.rules.name, field.policies) + f", {result.seconds:.0f} s"
    labels = {0: "before", 1: "after"} if result.changes else {}
    return Page(f"Optimizing {result.original.name}", subtitle, blocks, decks, caveats, labels=labels)


def optimized_rows(result: Optimized) -> list[dict[str, object]]:
    return [flat(change) for change in result.changes_json()]


def _steps(steps: Sequence[Step]) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            f"{len(step.swap.cut)} {step.swap.added.name}{'' if step.legal else ' (not legal alone)'}",
            " and ".join(f"{copies} {card.name}" for card, copies in step.swap.cuts),
            Words(points(step.gain.difference), tone_of(step.gain.interval)),
            point_span(step.gain.interval),
        ]
        for step in steps
    ]
    note = (
        f"Each was made alone in the old deck, for {counted(steps[0].gain.pairs.games, 'game')}, so that you can take "
        "only some. Their gains need not add up: cards help one another, or do the same job."
    )
    gains = [(step.swap.added.name, step.gain.difference, step.gain.interval) for step in steps]
    return [
        Table("Swap by swap", ["Add", "For", "Gain", "95% interval"], rows, note, left=(0, 1)),
        Ranges("Each swap alone", "Points of win rate", gains, 0),
    ]


def practice_in_words(attempts: int, allowance: float) -> str:
    if not attempts or not allowance:
        return ""
    times = {1: "once", 2: "twice"}.get(attempts, f"{attempts} times")
    return f"Each version was practised {times}; the interval allows {100 * allowance:.1f} points for its luck."


def opponents_in_words(field: Field) -> str:
    even = len(set(field.weights)) == 1
    names = [
        deck.name if even else f"{deck.name} ({percent(weight, 0)})"
        for deck, weight in zip(field.opponents, field.weights, strict=True)
    ]
    return ", ".join(names) if len(names) <= 8 else f"{len(names)} decks"


def _changes(title: str, made: Sequence[CountChange], before: str, after: str) -> Block:
    if not made:
        return Words("The two lists hold the same cards.")
    rows = [(one.card.name, "" if one.place == "deck" else one.place, one.before, one.after) for one in made]
    return changes_table(title, before, after, rows)
