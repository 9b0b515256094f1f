"""How decks and their reports look in the terminal."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from fcbtool.cards.card import CARD_TYPES, Card
from fcbtool.cards.traits import printed_cost
from fcbtool.cli.common import console, printable
from fcbtool.decks.decklist import Entry, plural, total
from fcbtool.decks.stats import Stats
from fcbtool.decks.validation.report import Report

_BAR_WIDTH = 40


def text(words: object, style: str = "") -> Text:
    return Text(printable(str(words)), style)


def plain_table(*headers: str, right: Sequence[int] = ()) -> Table:
    table = Table(box=None, pad_edge=False, show_header=any(headers), header_style="bold")
    for index, header in enumerate(headers):
        table.add_column(text(header), justify="right" if index in right else "left", overflow="fold")
    return table


def print_reports(reports: Sequence[Report], fixes: Sequence[list[str]], counts_only: bool) -> None:
    """In a pipe each problem stays on one line, for grep."""
    out = console()
    for report, fixed in zip(reports, fixes, strict=True):
        verdict = ("right in its counts" if counts_only else "legal") if report.valid else "not legal"
        title = text(f"{report.deck.name}: ", "bold")
        title.append(f"{verdict} under {report.rules.name}", "green" if report.valid else "red")
        out.print(Text.assemble(title, f" ({plural(report.deck.size, 'card')})"), soft_wrap=True)
        rows = [(text("fixed", "green"), change) for change in fixed]
        for problem in report.problems:
            severity = text(problem.severity, "red" if problem.severity == "error" else "yellow")
            rows.append((severity, f"Line {problem.line}: {problem.message}" if problem.line else problem.message))
        if mends := sum(problem.mend is not None for problem in report.problems) * (not counts_only):
            rows.append((text("note", "dim"), f"--fix can mend {mends} of these."))
        for label, message in rows:
            lines = textwrap.wrap(message, max(20, out.width - 11), break_on_hyphens=False)
            body = ("\n" + " " * 11).join(lines) if out.is_terminal else message
            out.print(Text.assemble("  ", label, " " * (9 - len(label)), text(body)), soft_wrap=True)


def stats_of(card: Card) -> str:
    stats = [value for value in (card.power, card.atk, card.defense) if value is not None]
    return "/".join("∞" if value >= 10**9 else str(value) for value in stats)


def cost_of(card: Card) -> str:
    costs = ((printed_cost(card, "gauge"), "gauge"), (printed_cost(card, "life"), "life"))
    return ", ".join(f"{amount} {resource}" for amount, resource in costs if amount)


def deck_view(report: Report) -> RenderableType:
    deck = report.deck

    def group(entry: Entry) -> tuple[int, str]:
        if entry.section in ("flag", "buddy"):
            return (0, "Flag") if entry.section == "flag" else (1, "Buddy")
        if entry.section != "main":
            return 20, "Sideboard" if entry.section == "sideboard" else "Second deck"
        return (2 + CARD_TYPES.index(entry.card.type), f"{entry.card.type}s") if entry.card else (10, "Unknown cards")

    table = plain_table("", "Card", "Level", "Stats", "Cost", right=(0, 2, 3))
    listed = [entry for entry in deck.entries if entry.count]
    listed.sort(key=lambda entry: (group(entry), -(entry.card.level or 0) if entry.card else 0))
    for (order, title), members in groupby(listed, key=group):
        entries = list(members)
        table.add_row("", text(f"{title} ({total(entries)})" if order > 1 else title, "bold cyan"))
        for entry in entries:
            card = entry.card
            name = text(entry.name + " (buddy)" * entry.marked + " *" * bool(card and card.unread))
            details = ("" if card.level is None else str(card.level), stats_of(card), cost_of(card)) if card else ()
            table.add_row(str(entry.count), name, *details)
    partial = any(entry.card and entry.card.unread for entry in listed)
    footnote = [text("* The engine cannot play all of its text.", "dim")] if partial else []
    return Group(text(deck.name, "bold"), table, *footnote, text(report.standing()))


def stats_view(stats: Stats) -> RenderableType:
    gauge = {"made": stats.gauge["made"], "spent": stats.gauge["spent"]}
    support = {"all the text": stats.support["full"], "part of it": stats.support["partial"]}
    charts: dict[str, Mapping[str, int]] = {
        "Types": stats.types,
        "Monsters by level": {f"level {level}": count for level, count in stats.levels.items()},
        "Gauge costs": {f"{cost} gauge": count for cost, count in stats.gauge_costs.items()},
        "Life costs": {f"{cost} life": count for cost, count in stats.life_costs.items()},
        f"Gauge, using each card once (you also start with {stats.gauge['start']} and charge 1 a turn)": gauge,
        "Roles": stats.roles,
        "The engine plays": support | ({"unknown cards": stats.support["unknown"]} if stats.support["unknown"] else {}),
    }
    largest = max(_BAR_WIDTH, *(count for chart in charts.values() for count in chart.values()))
    parts: list[RenderableType] = [text(f"{stats.deck}: {plural(stats.cards, 'card')}, buddy included", "bold")]
    for title, chart in charts.items():
        parts += ["", text(title, "bold")]
        for label, count in chart.items():
            bar = "█" * max(bool(count), round(count * _BAR_WIDTH / largest))
            parts.append(Text.assemble(f"  {label:<15}{count:>3}", text(f" {bar}".rstrip(), "cyan")))
    if stats.ignored:
        parts += ["", text("Text that is not played, and so is missing from the costs and roles above", "bold")]
        parts += [
            Padding(text(f"{lost['card']}: {lost['text']}"), (0, 0, 0, 2), expand=False) for lost in stats.ignored
        ]
    return Group(*parts)
