"""A page as one HTML file that needs nothing else: no scripts, fonts or pictures from anywhere."""

from importlib import metadata, resources
from typing import Any

import jinja2
from markupsafe import Markup

from fcbtool.cards.card import CARD_TYPES, Deck
from fcbtool.cards.doubts import doubts_in
from fcbtool.decks.validation.legality import tally
from fcbtool.files import printable
from fcbtool.lab.experiments.support import ignored
from fcbtool.reports.charts import svg
from fcbtool.reports.page import Block, Histogram, Lines, Page, Ranges, Words


def render(page: Page, command: str) -> str:
    """`command` is the one that repeats the run."""
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["words"] = lambda cell: Words(cell) if isinstance(cell, str) else cell
    template = (resources.files("fcbtool.reports") / "page.html").read_text(encoding="utf-8")
    blocks = [block for block in (*page.blocks, *page.extras) if not isinstance(block, Ranges) or block.rows]
    lists = [_listed(deck, page.labels.get(index)) for index, deck in enumerate(page.decks)]
    text = environment.from_string(template).render(
        page=page,
        blocks=[_shown(block) for block in blocks],
        gaps=dict.fromkeys((deck.name, ability) for deck in page.decks for ability in ignored(deck)),
        doubts=doubts_in(page.decks),
        lists=dict.fromkeys(lists),
        command=command,
        version=metadata.version("fcbtool"),
    )
    return printable(text)


def _shown(block: Block) -> tuple[str, Any, Markup | None]:
    if isinstance(block, (Histogram, Lines, Ranges)):
        return "chart", block, Markup(svg(block))  # its text is escaped
    return type(block).__name__.lower(), block, None


def _listed(deck: Deck, label: str | None) -> tuple[str, tuple[str, ...]]:
    """In the lines of a deck file, so that a reader can copy it."""
    cards = sorted(tally(deck.cards), key=lambda row: (CARD_TYPES.index(row[0].type), row[0].level or 0, row[0].name))
    lines = [f"Flag: {deck.flag.name}", *([f"Buddy: {deck.buddy.name}"] if deck.buddy else [])]
    title = f"{deck.name} ({label})" if label else deck.name
    return title, (*lines, *(f"{copies} {card.name}" for card, copies in cards))
