"""Reading many cards' text into rows, on several cores if there are enough cards."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from fcbtool.abilities.tree import Ability
from fcbtool.cards.card import Card
from fcbtool.catalog.crew import Crew, Progress, crew_for
from fcbtool.catalog.importing.entry import OFFICIAL, Entry
from fcbtool.catalog.storage.rows import Row, row_for
from fcbtool.catalog.storage.trees import with_abilities

CARDS_FOR_A_CORE = 600  # fewer are read before a helper has started


def read_rows(
    entries: Sequence[tuple[int, Entry]], progress: Progress = lambda done, total: None, crew: Crew | None = None
) -> list[Row]:
    """Each entry, with its text read, as the row with that id; 0 is a new row."""
    with contextlib.nullcontext(crew) if crew else crew_for(len(entries) // CARDS_FOR_A_CORE) as readers:
        return readers.map(_row, entries, progress)


def get_ready(crew: Crew) -> None:
    """Its helpers load the grammar."""
    crew.rehearse(_row, (0, Entry(Card("Rehearsal", "Spell", text="Destroy a monster.", source=OFFICIAL))))


def _row(numbered: tuple[int, Entry]) -> Row:
    id, entry = numbered
    return row_for(replace(entry, card=read(entry.card)), id)


def read(card: Card) -> Card:
    """A bug in the grammar must cost one card, not every command that opens the catalog."""
    try:
        return with_abilities(card)
    except Exception as error:
        problem = f"fcb has a bug in reading this text ({type(error).__name__}); please report it"
        return replace(card, abilities=(Ability(card.text, problem=problem, blocks_play=True),))
