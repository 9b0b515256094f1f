"""How decks and their reports look in the terminal."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from fcbtool.cards.card import CARD_TYPES, Card
from fcbtool.cards.traits import printed_cost
from fcbtool.decks.decklist import APART, TITLES, Entry, count_of_cards, plural, total
from fcbtool.decks.stats import Stats
from fcbtool.decks.validation.report import Report
from fcbtool.language import tr
from fcbtool.reports.page import Bar, Cell, Listing, Page, Phrase, Table, Tone, Words, sentences, stat_line

_BAR_WIDTH = 40


def reports_page(reports: Sequence[Report], fixes: Sequence[list[str]], counts_only: bool) -> Page:
    lines: list[tuple[Phrase, Phrase]] = []
    for report, fixed in zip(reports, fixes, strict=True):
        passed = tr("right in its counts under {rules}") if counts_only else tr("legal under {rules}")
        verdict = (passed if report.valid else tr("not legal under {rules}")).format(rules=report.rules.name)
        told = Words(verdict, "good" if report.valid else "bad")
        lines.append(("", (Words(f"{report.deck.name}: ", "strong"), told, f" ({count_of_cards(report.deck.size)})")))
        lines += [(_label(tr("fixed"), "good"), change) for change in fixed]
        for problem in report.problems:
            severity = _label(tr("error"), "bad") if problem.severity == "error" else _label(tr("warning"), "warning")
            placed = tr("Line {line}: {message}", line=problem.line, message=problem.message)
            lines.append((severity, placed if problem.line else problem.message))
        if mends := sum(problem.mend is not None for problem in report.problems) * (not counts_only):
            lines.append((_label(tr("note"), "faint"), tr("--fix can mend {n} of these.", n=mends)))
    return Page(blocks=[Listing(lines, whole=True)])


def _label(word: str, tone: Tone) -> Words:
    from rich.cells import set_cell_size

    return Words(f"  {set_cell_size(word, 9)}", tone)


def stats_of(card: Card) -> str:
    return stat_line(*(stat for stat in (card.power, card.atk, card.defense) if stat is not None))


def cost_of(card: Card) -> str:
    costs = ((printed_cost(card, "gauge"), "gauge"), (printed_cost(card, "life"), "life"))
    return ", ".join(f"{amount} {resource}" for amount, resource in costs if amount)


def deck_page(report: Report) -> Page:
    deck = report.deck

    def group(entry: Entry) -> tuple[int, str]:
        if entry.section != "main":
            return list(TITLES).index(entry.section) + 20 * (entry.section in APART), TITLES[entry.section]
        return (3 + CARD_TYPES.index(entry.card.type), f"{entry.card.type}s") if entry.card else (10, "Unknown cards")

    rows: list[list[Cell]] = []
    listed = [entry for entry in deck.entries if entry.count]
    listed.sort(key=lambda entry: (group(entry), -(entry.card.level or 0) if entry.card else 0))
    for (order, title), members in groupby(listed, key=group):
        entries = list(members)
        rows.append(["", Words(f"{title} ({total(entries)})" if order > 2 else title, "heading")])
        for entry in entries:
            card = entry.card
            name = entry.name + " (buddy)" * entry.marked + " *" * bool(card and card.unread)
            details = ("" if card.level is None else str(card.level), stats_of(card), cost_of(card)) if card else ()
            rows.append([str(entry.count), name, *details])
    partial = any(entry.card and entry.card.unread for entry in listed)
    note = "* The engine cannot play all of its text." * partial
    table = Table(deck.name, ["", "Card", "Level", "Stats", "Cost"], rows, note, left=(1, 4))
    return Page(blocks=[table, sentences(report.standing())])


def stats_page(stats: Stats) -> Page:
    gauge = {"made": stats.gauge["made"], "spent": stats.gauge["spent"]}
    support = {"all the text": stats.support["full"], "part of it": stats.support["partial"]}
    charts: dict[str, Mapping[str, int]] = {
        "Types": stats.types,
        "Monsters by level": {f"level {level}": count for level, count in stats.levels.items()},
        "Gauge costs": {f"{cost} gauge": count for cost, count in stats.gauge_costs.items()},
        "Life costs": {f"{cost} life": count for cost, count in stats.life_costs.items()},
        f"Gauge, using each card once (you also start with {stats.gauge['start']} and charge 1 a turn)": gauge,
        "Roles": stats.roles,
        **({"The Lost Deck, which the other charts leave out": stats.lost_deck} if stats.lost_deck else {}),
        "The engine plays": support | ({"unknown cards": stats.support["unknown"]} if stats.support["unknown"] else {}),
    }
    largest = max(_BAR_WIDTH, *(count for chart in charts.values() for count in chart.values()))
    page = Page(f"{stats.deck}: {plural(stats.cards, 'card')}, buddy included")
    for title, chart in charts.items():
        rows: list[list[Cell]] = [[f"  {label:<14}", Bar(f"{n:>2}", n / largest)] for label, n in chart.items()]
        page.blocks.append(Table(title, ["", ""], rows, left=(0, 1)))
    if stats.ignored:
        heading = Words("Text that is not played, and so is missing from the costs and roles above", "strong")
        page.blocks.append(
            Listing([("", heading), *(("  ", f"{one['card']}: {one['text']}") for one in stats.ignored)])
        )
    return page
