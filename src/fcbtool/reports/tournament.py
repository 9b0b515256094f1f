"""A tournament's standings and matchups."""

from fcbtool.lab.experiments.tournament import Tournament
from fcbtool.lab.stats.intervals import wilson
from fcbtool.reports.page import (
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
    return Page(
        f"Tournament of {counted(len(result.decks), 'deck')}",
        setting(result.games, result.seed, result.rules.name, [result.policy] * 2, " a pairing"),
        [Table("", headers, rows, left=(1,), spare=(6, 5, 4)), Ranges("Standings", "Games won", ranges), _grid(result)],
        result.decks,
        caveats,
    )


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
    return [
        flat({key: value for key, value in standing.as_json().items() if key != "ignored"}) | run
        for standing in result.standings
    ]
