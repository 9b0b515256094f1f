"""Cards as one web page, to read or to print and cut out."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from fcbtool.cards.card import Card
from fcbtool.errors import FcbError
from fcbtool.reports.faces import face_of
from fcbtool.reports.html import filled
from fcbtool.reports.page import counted

MOST_CARDS: Final = 10_000
_A_PAGE: Final = 9


class Stack(NamedTuple):
    """A screen shows the card once, and paper has every copy. `role` is for a caption, as in "Buddy"."""

    card: Card
    copies: int = 1
    role: str = ""


def render_sheet(title: str, stacks: Sequence[Stack]) -> str:
    total = sum(stack.copies for stack in stacks)
    if total > MOST_CARDS:
        raise FcbError(f"That is {total:,} cards, and a sheet holds at most {MOST_CARDS:,}. Ask for fewer.")
    slots = [
        (face, _caption(stack), copy > 0)
        for stack, face in [(stack, face_of(stack.card)) for stack in stacks]
        for copy in range(stack.copies)
    ]
    summary = f"{counted(total, 'card')} on {counted(math.ceil(total / _A_PAGE), 'page')}."
    return filled("sheet.html", title=title, summary=summary, slots=slots)


def _caption(stack: Stack) -> str:
    parts = [stack.role, f"{stack.copies} copies" * (stack.copies > 1), "not played in full" * bool(stack.card.unread)]
    return " · ".join(filter(None, parts))
