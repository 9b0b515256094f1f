"""Finding a comma that was typed inside a cell without quotes, and so pushed the row's other cells along."""

import itertools
import re
from collections.abc import Mapping

from fcbtool.catalog.importing.cells import BadCell, brief
from fcbtool.catalog.importing.sheets import SheetRow


def refuse_split_cells(row: SheetRow, column_of: Mapping[str, str]) -> None:
    """For the splits that would otherwise give a card. `column_of` has our column for each header that is one."""
    for (header, cell), (next_header, rest) in itertools.pairwise(row.cells.items()) if row.typed else ():
        column, following = column_of.get(header), column_of.get(next_header)
        if column in ("power", "defense") and _split_number(cell, rest, following) and f"{cell},{rest}" in row.typed:
            whole = f"{cell},{rest}"
            raise BadCell(column, f'the comma in {whole} splits it into two cells. Write {cell}{rest} or "{whole}".')
        if column in ("text", "cost") and cell and rest and _split_text(cell, rest, row.typed):
            where = brief(f"{cell[-18:]},{rest[:18]}")
            raise BadCell(column, f"the comma in {where} splits it into two cells. Put the whole cell in quotes.")


def _split_number(cell: str, rest: str, following: str | None) -> bool:
    if not (re.fullmatch(r" *[1-9]\d{0,2}", cell) and re.fullmatch(r"\d{3}", rest)):
        return False
    if following in ("level", "atk", "gauge", "life"):
        return True
    return rest == "000" or (int(cell) < 100 and (following != "number" or rest.endswith("00")))


def _split_text(cell: str, rest: str, typed: str) -> bool:
    if re.match(r"\d00(?!\d)", rest) and re.search(r"[ +-]\d{1,3}$" if rest.startswith("000") else r"[+-]\d\d?$", cell):
        return f"{cell},{rest}" in typed
    return not cell.endswith((".", "!", "?")) and f"{cell}, {rest}" in typed and not _spaced_throughout(typed)


def _spaced_throughout(typed: str) -> bool:
    return not re.search(r",[^\s,]", re.sub(r'"[^"]*"', " x", typed))


def hint(row: SheetRow) -> str:
    """For a row that is bad in some other way."""
    found = re.search(r"(?:^|,)([^,]*[^\s,], [^,]+|[1-9]\d?,\d00)(?=,|$)", re.sub(r'"[^"]*"', "x", row.typed.strip()))
    if found is None or _spaced_throughout(row.typed):
        return ""
    return f" If {brief(found[1])} is one cell, put it in quotes: its comma splits it."
