"""The catalog: finding cards in it. `importing` and `editing` change it."""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from fcbtool.cards.card import Card
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog.importing.entry import COMMUNITY, MINE, OFFICIAL, STARTER
from fcbtool.catalog.search import query as queries
from fcbtool.catalog.storage.database import Database, catalog_path
from fcbtool.catalog.storage.rows import Row, items
from fcbtool.catalog.storage.upkeep import bring_up_to_date
from fcbtool.errors import FcbError
from fcbtool.language import tr

if TYPE_CHECKING:
    from fcbtool.catalog.storage.writing import Writer


class Catalog:
    """The cards in one file, which is made with the starter cards if it is missing.

    Cards are read once, so changes made by other programs show only in a new `Catalog`.
    """

    def __init__(self, path: str | Path | None = None, notify: Callable[[str], None] = lambda message: None) -> None:
        self.path = catalog_path(path)
        self._db = Database(self.path)
        try:
            bring_up_to_date(self._db, notify)
        except BaseException:
            self.close()
            raise
        self._forget()

    def close(self) -> None:
        self._db.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def _forget(self) -> None:
        self._rows: list[Row] | None = None
        self._index: dict[str, list[Row]] = {}
        self._cards: dict[int, Card] = {}

    @contextlib.contextmanager
    def writing(self) -> Iterator["Writer"]:
        """One transaction. Inside it the catalog is read afresh, and no other command can change it."""
        from fcbtool.catalog.storage.writing import transaction

        if self._db.in_memory:
            raise self._db.read_only()
        try:
            with transaction(self._db) as writer:
                self._forget()
                yield writer
        finally:
            self._forget()

    def rows(self) -> list[Row]:
        if self._rows is None:
            self._rows = self._db.rows()
        return self._rows

    def card_of(self, row: Row) -> Card:
        if row.id not in self._cards:
            try:
                self._cards[row.id] = row.card()
            except (ValueError, KeyError, TypeError):
                raise self._db.damaged(f"the abilities of {row.name} cannot be read") from None
        return self._cards[row.id]

    def all(self) -> list[Card]:
        return self.search("")

    def names(self) -> list[str]:
        return sorted({row.name for row in self.rows()})

    def search(self, query: str | Sequence[str], sort: str = "name") -> list[Card]:
        """`query` is one string, or the arguments of a command line."""
        return [self.card_of(row) for row in self.search_rows(query, sort=sort)]

    def search_rows(
        self, query: str | Sequence[str], terms: Sequence[tuple[str, str]] = (), sort: str = "name"
    ) -> list[Row]:
        """`terms` are more fields and values that must hold."""
        return queries.search(self.rows(), query, terms, sort)

    def matcher(self, query: str | Sequence[str]) -> Callable[[Card], bool]:
        """The query as a test of any card, with its worlds and flags looked up here."""
        return queries.matcher(query, self.rows())

    def rows_named(self, name_or_number: str) -> list[Row]:
        """The closest spelling first, then the user's own card, then one that plays in full, then the most printed."""
        if not self._index:
            index = defaultdict(list)
            for row in self.rows():
                for key in (*items(row.name_keys), *(f"#{number}" for number in items(row.folded_numbers))):
                    index[key].append(row)
            self._index = dict(index)
        typed, key = fold(name_or_number), name_key(name_or_number)
        by_name, by_number = (
            self._index.get(key, []),
            self._index.get(f"#{typed}") or self._index.get(f"#{typed}en", []),
        )
        found = by_number if by_number and not any(fold(row.name) == typed for row in by_name) else by_name
        return sorted(
            found,
            key=lambda row: (
                row.name != name_or_number,
                fold(row.name) != typed,
                name_key(row.name) != key,
                row.source != MINE,
                row.support != "full",
                -row.numbers.count("\n"),
            ),
        )

    def named(self, name_or_number: str) -> list[Card]:
        """Every card with this name, alias or number. Case and punctuation do not matter."""
        return [self.card_of(row) for row in self.rows_named(name_or_number)]

    def find(self, name_or_number: str) -> Card | None:
        rows = self.rows_named(name_or_number)
        return self.card_of(rows[0]) if rows else None

    def get(self, name_or_number: str) -> Card:
        """As `find`, but a name that is missing is an error that suggests others."""
        return self.card_of(self.rows_required(name_or_number)[0])

    def rows_required(self, name_or_number: str) -> list[Row]:
        if rows := self.rows_named(name_or_number):
            return rows
        advice = self.suggestion(name_or_number) or "Look for it with: fcb card search WORD"
        raise FcbError(f"No card is named or numbered '{name_or_number[:200]}'. {advice}\n{self.fetch_hint()}".strip())

    def near_names(self, typed: str, limit: int = 3) -> list[str]:
        from rapidfuzz import fuzz, process

        names = {name: row.name for row in self.rows() for name in items(row.folded_names)}
        typed = fold(typed)[:200]
        scores = {
            name: score for name, score, _ in process.extract(typed, list(names), scorer=fuzz.ratio, score_cutoff=70)
        }
        if len(typed) >= 4:  # a part of a longer name
            longer = [name for name in names if len(name) > len(typed)]
            for name, score, _ in process.extract(typed, longer, scorer=fuzz.partial_ratio, score_cutoff=78):
                scores[name] = max(scores.get(name, 0), score - 8)
        best = sorted(scores, key=lambda name: (-scores[name], len(name), name))
        return list(dict.fromkeys(names[name] for name in best if scores[name] >= scores[best[0]] - 10))[:limit]

    def suggestion(self, typed: str) -> str:
        near = [f"'{name}'" for name in self.near_names(typed)]
        return f"Did you mean {' or '.join(near)}?" if near else ""

    def fetch_hint(self) -> str:
        """Where to get real cards, if no public list has been imported; else empty."""
        if any(OFFICIAL in row.lists or COMMUNITY in row.lists for row in self.rows()):
            return ""
        if all(STARTER in row.lists for row in self.rows()):
            return tr("The catalog holds only the starter cards. For the real ones, run: fcb card fetch")
        return tr("The catalog holds only the starter cards and your own. For the real ones, run: fcb card fetch")
