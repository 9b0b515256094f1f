"""A tournament's standings and matchups."""

from typing import Final

from fcbtool.lab.experiments.bringing import Advice
from fcbtool.lab.experiments.tournament import Tournament
from fcbtool.lab.stats.intervals import wilson
from fcbtool.reports.page import (
    Block,
    Cell,
    Page,
    Ranges,
    Table,
    Words,
    counted,
    percent,
    setting,
    span,
    tone_of,
    unfinished_caveat,
)
from fcbtool.reports.simulation import flat

_WORTH_LISTING: Final = 0.1  # the chance of being in the mix


def tournament_page(result: Tournament) -> Page:
    standings = result.standings
    rows: list[list[Cell]] = [
        [
            str(rank),
            standing.deck.name,
            Words(percent(standing.win_rate if standing.games else None), tone_of(standing.interval, 0.5)),
            span(standing.interval),
            *(f"{n:,}" for n in (standing.games, standing.draws, standing.unfinished)),
        ]
        for rank, standing in enumerate(standings, 1)
    ]
    headers = ["#", "Deck", "Win rate", "95% interval", "Games", "Drawn", "Unfin."]
    ranges = [(standing.deck.name, standing.win_rate, standing.interval) for standing in standings]
    caveats = unfinished_caveat(sum(pairing.tally.unfinished for pairing in result.pairings))
    if result.partial:
        done = sum(pairing.tally.games == result.games for pairing in result.pairings)
        caveats.append(
            f"Partial result: the run was stopped after {done} of {len(result.pairings)} pairings, so the decks have "
            "not met the same opponents."
        )
    blocks: list[Block] = [
        Table("", headers, rows, left=(1,), spare=(6, 5, 4)),
        Ranges("Standings", "Games won", ranges),
    ]
    return Page(
        f"Tournament of {counted(len(result.decks), 'deck')}",
        setting(result.games, result.seed, result.rules.name, [result.policy] * 2, " a pairing"),
        [*blocks, _grid(result), *(_what_to_bring(result.advice) if result.advice else ())],
        result.decks,
        caveats,
    )


def _what_to_bring(advice: Advice) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            one.deck.name,
            Words(percent(one.share, 0), "strong" if one.share else "faint"),
            f"{100 * one.interval[0]:.0f} to {one.interval[1]:.0%}",
            percent(one.chance, 0),
        ]
        for one in advice.mix
        if one.share or one.chance >= _WORTH_LISTING
    ]
    note = (
        "Draw your deck by these shares, and no deck here won more than it lost against you. Allowing for luck, the "
        f"best answer may win up to {percent(advice.worst_case, 0)}. In mix: how often the deck has a share when the "
        "results are drawn again with other luck."
    )
    blocks: list[Block] = [Table("The mix that no deck beats", ["Deck", "Share", "95% range", "In mix"], rows, note)]
    if entrants := advice.against_field:
        rows = [
            [
                one.deck.name,
                percent(one.weight, 0),
                Words(percent(one.win_rate), tone_of(one.interval, 0.5)),
                span(one.interval),
                percent(one.chance, 0),
            ]
            for one in entrants
        ]
        note = "A deck is taken to win half of its mirrors. Best: how often it comes first with other luck."
        best, headers = entrants[0], ["Deck", "Of field", "Win rate", "95% interval", "Best"]
        blocks += [
            Table("Against the field that you expect", headers, rows, note, spare=(1,)),
            Words(f"Against that field, bring {best.deck.name}: it wins {percent(best.win_rate)}.", "strong"),
        ]
    return blocks


def _grid(result: Tournament) -> Table:
    cells = {}
    for pairing in result.pairings:
        tally = pairing.tally
        for wins, seats in zip(tally.wins, (pairing.seats, pairing.seats[::-1]), strict=True) if tally.games else ():
            cells[seats] = Words(f"{100 * wins / tally.games:.0f}", tone_of(wilson(wins, tally.games), 0.5))
    order = [standing.place for standing in result.standings]
    rows = [
        [Words(f"{rank} {result.decks[own].name}"), *(cells.get((own, other), Words("-", "faint")) for other in order)]
        for rank, own in enumerate(order, 1)
    ]
    low, high = wilson(result.games / 2, result.games)
    note = (
        f"The percentage of games that the row's deck wins, to within {50 * (high - low):.0f} points. A cell is green "
        "or red if its 95% interval is clear of 50."
    )
    return Table("Matchups", ["", *map(str, range(1, len(order) + 1))], rows, note, grid=True)


def tournament_rows(result: Tournament) -> list[dict[str, object]]:
    run = {"seed": result.seed, "rules": result.rules.name, "partial": result.partial}
    advice = result.advice
    shares = {one.deck.name: round(one.share, 6) for one in advice.mix} if advice else {}
    rates = {one.deck.name: round(one.win_rate, 6) for one in advice.against_field} if advice else {}
    return [
        flat({key: value for key, value in standing.as_json().items() if key != "ignored"})
        | run
        | {"mix_share": shares.get(standing.deck.name), "field_win_rate": rates.get(standing.deck.name)}
        for standing in result.standings
    ]
