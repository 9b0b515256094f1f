"""`simulate`'s result."""

from collections.abc import Iterable, Sequence
from typing import Final

from fcbtool.lab.experiments.simulation import DeckStudy, Match, overall, pooled
from fcbtool.lab.stats.cardstats import CardStats, Share, life_by_turn, underplayed
from fcbtool.lab.stats.conditions import Condition
from fcbtool.lab.stats.tally import Tally
from fcbtool.reports.page import (
    Block,
    Cell,
    Histogram,
    Lines,
    Page,
    Ranges,
    Table,
    Words,
    counted,
    percent,
    point_span,
    points,
    setting,
    span,
    tone_of,
    unfinished_caveat,
)

_ENDINGS: Final = {"life": "by life", "deck_out": "by deck-out", "effect": "by an effect"}


def match_page(match: Match) -> Page:
    names, tally = _names(match), match.tally
    rows: list[list[str | Words]] = [
        [
            names[player],
            f"{tally.wins[player]:,}",
            Words(percent(match.win_rate(player)), tone_of(match.interval(player), 0.5) or "strong"),
            span(match.interval(player)),
            *_by_seat(match, player),
        ]
        for player in range(2)
    ]
    first = Share(sum(tally.wins_going_first), tally.games)
    endings = [f"{tally.endings[reason]:,} {words}" for reason, words in _ENDINGS.items() if tally.endings[reason]]
    facts = [
        ["First player", f"wins {percent(first.rate)} ({span(first.interval)})"],
        ["Length", f"{tally.mean_turns:.1f} turns on average{_spread(match)}"],
        ["Endings", f"{', '.join(endings) or 'none'}; {counted(tally.draws, 'draw')}, {tally.unfinished:,} unfinished"],
    ]
    blocks: list[Block] = [
        Table("", ["Deck", "Wins", "Win rate", "95% interval", "Going 1st", "Going 2nd"], rows, spare=(5, 4)),
        Ranges("Win rate", "Games won", [(names[p], match.win_rate(p), match.interval(p)) for p in range(2)]),
        Table("", ["", ""], facts, left=(0, 1)),
    ]
    subtitle = setting(match.games, match.seed, match.rules.name, match.policies) + f", {match.seconds:.1f} s"
    page = Page(" against ".join(names), subtitle, blocks, match.decks, _caveats([match]))
    if match.watched and match.games:
        for name, study in zip(names, map(match.study, range(2)), strict=True):
            page.blocks += _study(study, name)
            page.caveats += _seldom_used(study, name)
        page.blocks += [_lengths(tally), _life(tally, names)]
    elif match.games:
        page.extras.append(_lengths(tally))
    return page


def matches_page(matches: Sequence[Match]) -> Page:
    played, deck = [match for match in matches if match.games], matches[0].decks[0]
    rows: list[list[str | Words]] = [
        [
            match.decks[1].name,
            f"{match.games:,}",
            Words(percent(match.win_rate()), tone_of(match.interval(), 0.5)),
            span(match.interval()),
            *_by_seat(match, 0),
            f"{match.tally.mean_turns:.1f}",
        ]
        for match in played
    ]
    games = sum(match.games for match in played)
    ranges = [(match.decks[1].name, match.win_rate(), match.interval()) for match in played]
    if len(played) > 1:
        rate, interval = overall(played)
        rows.append(
            [Words(text, "strong") for text in ("All", f"{games:,}", percent(rate), span(interval), "", "", "")]
        )
        ranges.append(("All", rate, interval))
    draws, unfinished = sum(match.tally.draws for match in played), sum(match.tally.unfinished for match in played)
    note = f"1st and 2nd are its win rates by seat. {counted(draws, 'draw')}, {unfinished:,} unfinished."
    blocks: list[Block] = [
        Table("", ["Against", "Games", "Win rate", "95% interval", "1st", "2nd", "Turns"], rows, note, spare=(6, 5, 4)),
        Ranges("Win rate", f"Games won by {deck.name}", ranges),
    ]
    caveats = _caveats(matches)
    if played and matches[0].watched:
        study, rivals = pooled(played), "Opponents" if len(played) > 1 else _names(played[0])[1]
        blocks += [*_study(study, deck.name), _lengths(study.tally), _life(study.tally, [deck.name, rivals])]
        caveats += _seldom_used(study, deck.name)
    subtitle = setting(games, matches[0].seed, matches[0].rules.name, matches[0].policies)
    decks = [deck, *(match.decks[1] for match in matches)]
    return Page(f"{deck.name} against {counted(len(matches), 'deck')}", subtitle, blocks, decks, caveats)


def match_rows(matches: Sequence[Match]) -> list[dict[str, object]]:
    """For CSV: a row for each deck of each match or, if cards were watched, for each of its cards."""
    rows: list[dict[str, object]] = []
    for match in matches:
        for player, deck in enumerate(match.decks):
            who = {"deck": deck.name, "opponent": match.decks[1 - player].name, "policy": match.policies[player]}
            run = {"games": match.games, "seed": match.seed, "rules": match.rules.name, "partial": match.partial}
            if match.watched:
                rows += [who | flat(card.as_json()) | run | card.use_json() for card in match.cards(player)]
                continue
            tally = match.tally
            figures: dict[str, object] = {"wins": tally.wins[player], "win_rate": match.win_rate(player)}
            figures |= flat({"interval": match.interval(player), "went_first": tally.went_first[player]})
            figures |= {"wins_going_first": tally.wins_going_first[player], "draws": tally.draws}
            rows.append(who | figures | {"unfinished": tally.unfinished, "mean_turns": tally.mean_turns} | run)
    return rows


def flat(data: dict[str, object], prefix: str = "") -> dict[str, object]:
    """A JSON object as a CSV row, where an interval has two columns."""
    row: dict[str, object] = {}
    for key, value in data.items():
        if isinstance(value, dict):
            row |= flat(value, f"{prefix}{key}_")
        elif key.endswith("interval"):
            ends = [round(end, 6) for end in value] if isinstance(value, (list, tuple)) else [None, None]
            row |= {f"{prefix}{key}_low": ends[0], f"{prefix}{key}_high": ends[1]}
        else:
            row[prefix + key] = value
    return row


def _names(match: Match) -> list[str]:
    names = [deck.name for deck in match.decks]
    return names if names[0] != names[1] else [f"{names[0]} (A)", f"{names[1]} (B)"]


def _by_seat(match: Match, player: int) -> list[str]:
    tally = match.tally
    first = Share(tally.wins_going_first[player], tally.went_first[player])
    return [percent(first.rate), percent(Share(tally.wins[player] - first.count, tally.games - first.games).rate)]


def _spread(match: Match) -> str:
    lengths = match.tally.lengths
    return f", from {min(lengths)} to {max(lengths)}" if len(lengths) > 1 else ""


def _caveats(matches: Sequence[Match]) -> list[str]:
    caveats = unfinished_caveat(sum(match.tally.unfinished for match in matches))
    if any(match.partial for match in matches):
        games = counted(sum(match.games for match in matches), "game")
        return [f"Partial result: the run was stopped after {games}.", *caveats]
    if wide := [match for match in matches if match.precision and match.width > match.precision]:
        caveats.append(f"--games ended the run before the interval was {wide[0].precision:g} wide.")
    return caveats


def _study(study: DeckStudy, name: str) -> list[Block]:
    return [*_cards(study.cards, name), _conditions(study.conditions, name)]


def _cards(cards: Sequence[CardStats], name: str) -> list[Block]:
    rows, ranges = [], []
    for card in cards:
        edge = card.edge
        shares = [percent(share.rate, 0) for share in (card.drawn, card.played, card.charged)]
        wins = [percent(card.opening.rate, 0), percent(card.otherwise.rate, 0)]
        gap = Words(point_span(edge[1]), tone_of(edge[1])) if edge else Words("-")
        named = Words(card.name, "warning" if card.underplayed else "")
        rows.append([named, *map(Words, [*shares, f"{card.damage:.1f}", *wins]), gap])
        if edge:
            ranges.append((f"{card.name} ({points(edge[0])})", *edge))
    note = (
        "Drawn, Played, Chgd (charged): share of games. Dmg: damage a game. With, W/o: win rate with and without it "
        "in the opening hand. Edge: the 95% interval of that difference, in points; about 1 card in 20 will clear "
        "0 by luck."
    )
    headers = ["Card", "Drawn", "Played", "Chgd", "Dmg", "With", "W/o", "Edge"]
    return [
        Table(f"Cards of {name}", headers, rows, note, spare=(3, 1, 4, 6, 5)),
        Ranges(f"Opening hands of {name}", "Win rate with the card, less without", ranges, 0),
    ]


def _conditions(found: Sequence[Condition], name: str) -> Block:
    if not found:
        return Words(f"Nothing in its first turns clearly tells {name}'s losses from its wins. More --games may.")
    rows: list[list[Cell]] = [
        [
            one.text[0].upper() + one.text[1:],
            *(percent(share, 0) for share in (one.frequency, one.holding.rate, one.otherwise.rate)),
            Words(point_span(one.gap[1]), tone_of(one.gap[1])),
        ]
        for one in found
    ]
    note = (
        "Games: how often it is so. Wins, Else: the win rate then, and otherwise. Gap: the 95% interval of that "
        "difference, in points. Turns are its own. Each was found in one half of the games and is measured in the "
        "other. It goes with losing, and need not cause it."
    )
    return Table(f"When {name} loses", ["Condition", "Games", "Wins", "Else", "Gap"], rows, note, spare=(1,))


def seldom_used(cards: Iterable[CardStats], owner: str, so: str) -> list[str]:
    """A caveat that names those of the cards that are underplayed, if any is."""
    names = [f"{card.name} ({percent(card.used.rate, 0)})" for card in underplayed(cards)]
    if not names:
        return []
    it = "it" if len(names) == 1 else "them"
    return [
        f"Often held and seldom used by {owner}: {'; '.join(names)}. That is the share of games with {it} in hand. "
        f"The player may not know how to use {it}, so {so}."
    ]


def _seldom_used(study: DeckStudy, name: str) -> list[str]:
    return seldom_used(study.cards, name, "the deck may be better than it looks here")


def _lengths(tally: Tally) -> Histogram:
    return Histogram("Game length", "Turns", sorted(tally.lengths.items()))


def _life(tally: Tally, names: Sequence[str]) -> Lines:
    rows = [row for row in life_by_turn(tally) if row[1] * 20 >= tally.games]
    series = [(names[0], [a for _, _, a, _ in rows]), (names[1], [b for _, _, _, b in rows])]
    note = "Mean life as each turn begins, in the games that reach it, while at least 1 in 20 does."
    return Lines("Life by turn", "Turn", series, note)
