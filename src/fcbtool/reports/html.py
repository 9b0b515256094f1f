"""A page as one HTML file that needs nothing else: no scripts, fonts or pictures from anywhere."""

from dataclasses import replace
from importlib import metadata, resources
from typing import Any, Final

import jinja2
from markupsafe import Markup

from fcbtool import language
from fcbtool.cards.card import CARD_TYPES, Card, Deck
from fcbtool.cards.doubts import doubts_in
from fcbtool.decks.files.writing import list_of, text_lines
from fcbtool.decks.validation.legality import every_card, tally
from fcbtool.files import printable
from fcbtool.lab.experiments.support import ignored
from fcbtool.reports.charts import svg
from fcbtool.reports.faces import face_of
from fcbtool.reports.page import Block, Histogram, Lines, Page, Ranges, Words

_LABELS: Final = {
    "trust": "Caveats",
    "method": "Programs played these games, and people may get more or less from the same cards. Intervals are at 95%, "
    "and allow only for the luck of the games.",
    "gaps": "The engine could not play these abilities:",
    "lists": "Deck lists",
    "cards": "Cards",
    "repeat": "To repeat this",
}


def render(page: Page, command: str) -> str:
    """`command` is the one that repeats the run."""
    blocks = [block for block in (*page.blocks, *page.extras) if not isinstance(block, Ranges) or block.rows]
    walk = page.walkthrough
    lists = [_listed(deck, page.labels.get(index)) for index, deck in enumerate(page.decks)]
    cards = tally([*page.cards, *(card for deck in page.decks for card in _in_order(deck))])
    return filled(
        "analysis.html" if walk else "page.html",
        page=page,
        labels=walk.labels if walk else _LABELS,
        language=language.in_use() if walk else "en",
        blocks=[_shown(block) for block in blocks],
        gaps=dict.fromkeys((deck.name, ability) for deck in page.decks for ability in ignored(deck)),
        doubts=doubts_in(page.decks),
        lists=dict.fromkeys(lists),
        faces=[face_of(card) for card, _ in cards],
        command=command,
        version=metadata.version("fcbtool"),
    )


def filled(template: str, **values: object) -> str:
    loader = jinja2.FunctionLoader(
        lambda name: (resources.files("fcbtool.reports.templates") / name).read_text("utf-8")
    )
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["words"] = lambda cell: Words(cell) if isinstance(cell, str) else cell
    environment.filters["svg"] = lambda chart: Markup(svg(chart))  # its text is escaped
    return printable(environment.get_template(template).render(values))


def _shown(block: Block) -> tuple[str, Any, Markup | None]:
    if isinstance(block, (Histogram, Lines, Ranges)):
        return "chart", block, Markup(svg(block))
    return type(block).__name__.lower(), block, None


def by_type(card: Card) -> tuple[int, int, str]:
    return CARD_TYPES.index(card.type), card.level or 0, card.name


def _in_order(deck: Deck) -> list[Card]:
    return sorted(every_card(deck), key=by_type)


def _listed(deck: Deck, label: str | None) -> tuple[str, tuple[str, ...]]:
    """In the lines of a deck file, so that a reader can copy it."""
    _, *lines = text_lines(list_of(replace(deck, cards=tuple(sorted(deck.cards, key=by_type)))))
    title = f"{deck.name} ({label})" if label else deck.name
    return title, tuple(lines)
