"""What the catalog refuses as too much. docs/catalog.md lists the same."""

LIST_BYTES = 200_000_000
TEXT_LENGTH = 5_000
EXTRA_LENGTH = 32_767  # as a cell of Excel
NAME_LENGTH = 200
NESTING = 32
QUERY_LENGTH = 10_000
LARGEST_STAT = 1_000_000_000

_OPENING, _CLOSING = "([（［【〔《«", ")]）］】〕》»"


def text_excess(text: str) -> str | None:
    """Why a card's text is past a limit, if it is."""
    if len(text) > TEXT_LENGTH:
        return f"the text has {len(text):,} characters and the limit is {TEXT_LENGTH:,}. Shorten it."
    if sum(map(text.count, _OPENING)) > NESTING:
        depth = 0
        for letter in text:
            depth = max(0, depth + (letter in _OPENING) - (letter in _CLOSING))
            if depth > NESTING:
                return f"the text nests brackets deeper than the limit of {NESTING}. Close or remove some."
    return None
