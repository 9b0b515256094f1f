"""Explanations and coverage, as tables and as plain data."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Final

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from fcbtool.abilities.tree import Ability
from fcbtool.cards.card import Card
from fcbtool.cardtext.coverage import Coverage, Tally, Unread
from fcbtool.cardtext.explain import explain
from fcbtool.cli.common import printable

TABLE_ROWS: Final = 15
ABILITY_KEYS: Final = ("text", "plays", "title", "reworded", "problem", "stopped_at", "blocks_play")
_TALLY_KEYS: Final = ("cards", "full", "partial", "reworded")
_UNREAD_KEYS: Final = ("card", "text", "stopped_at", "problem", "blocks_play")
_AROUND: Final = 30
_MARK: Final = "▶"


def ability_json(ability: Ability) -> dict[str, object]:
    stopped_at = ability.stopped_at if ability.problem else None
    values = (ability.text, explain(ability), ability.title, ability.reworded, ability.problem, stopped_at)
    return dict(zip(ABILITY_KEYS, (*values, ability.blocks_play), strict=True))


def _marked(text: str, at: int) -> Text:
    return Text.assemble(printable(text[:at]), (_MARK + printable(text[at:]), "red"))


def explanation(card: Card) -> RenderableType:
    title = Text.assemble((printable(card.name), "bold"), f" ({card.type}, {card.support})")
    if not card.abilities:
        return Group(title, Text("It has no abilities."))
    table = Table(box=box.SIMPLE_HEAD, leading=1, pad_edge=False, expand=True)
    table.add_column("Printed", ratio=1, overflow="fold")
    table.add_column("The engine plays", ratio=1, overflow="fold")
    for ability in card.abilities:
        if plays := explain(ability):
            table.add_row(Text(printable(ability.text)), Text(printable(plays)))
            continue
        outcome = "It may be a cost or a restriction, so the card can only be charged." if ability.blocks_play else ""
        words = f"Not understood: {printable(ability.problem or '')}. {outcome or 'The card plays without it.'}"
        table.add_row(_marked(ability.text, ability.stopped_at), Text(words, "red"))
    return Group(title, table)


def _groups(found: Coverage, grouping: str) -> Mapping[str, Tally]:
    return {"world": found.worlds, "set": found.sets, "deck": found.decks}[grouping]


def _unread(found: Coverage) -> list[Unread]:
    return sorted((one for blocker in found.blockers for one in blocker.abilities), key=lambda one: one.card.casefold())


def coverage_json(found: Coverage, most: int | None) -> dict[str, object]:
    groups = {
        f"{grouping}s": [{"name": name} | asdict(tally) for name, tally in _groups(found, grouping).items()]
        for grouping in ("world", "set", "deck")
    }
    return asdict(found.total) | groups | {"blockers": [asdict(blocker) for blocker in found.blockers[:most]]}


def coverage_rows(found: Coverage, grouping: str, most: int | None) -> tuple[list[dict[str, object]], tuple[str, ...]]:
    if grouping == "card":
        return [asdict(one) for one in _unread(found)[:most]], _UNREAD_KEYS
    if grouping == "phrase":
        rows = [{"phrase": one.phrase, "cards": one.cards} | asdict(one.abilities[0]) for one in found.blockers[:most]]
        return rows, ("phrase", "cards", *_UNREAD_KEYS)
    return [{grouping: name} | asdict(tally) for name, tally in _groups(found, grouping).items()], (
        grouping,
        *_TALLY_KEYS,
    )


def _share(tally: Tally) -> str:
    """Rounded down, so that 100% means every card."""
    return f"{1000 * tally.full // tally.cards / 10:.1f}%" if tally.cards else "-"


def _excerpt(unread: Unread) -> Text:
    text, at = unread.text.replace("\n", " "), unread.stopped_at
    start, end = max(0, at - _AROUND), at + _AROUND
    return _marked("…" * (start > 0) + text[start:end] + "…" * (end < len(text)), at - start + (start > 0))


def coverage(found: Coverage, grouping: str, most: int | None) -> RenderableType:
    total = found.total
    summary = Text(
        f"{total.full:,} of {total.cards:,} cards play in full ({_share(total)}); "
        f"{total.partial:,} partial, {total.reworded:,} reworded."
    )
    if grouping in ("phrase", "card"):
        return Group(summary, *_blocked(found, grouping, most))
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column(grouping.title(), overflow="fold")
    for heading in ("Cards", "Full", "Partial", "Reworded", "Share"):
        table.add_column(heading, justify="right")
    for name, tally in _groups(found, grouping).items():
        table.add_row(printable(name), *[f"{count:,}" for count in asdict(tally).values()], _share(tally))
    return Group(summary, table, *(_blocked(found, "card", most) if grouping == "deck" else ()))


def _blocked(found: Coverage, grouping: str, most: int | None) -> list[RenderableType]:
    if not found.blockers:
        return []
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, leading=1)
    if grouping == "phrase":
        count = len(found.blockers)
        table.add_column("Cards", justify="right")
        table.add_column("Blocked by", overflow="fold", max_width=24)
        table.add_column(f"For example ({_MARK} is where reading stopped)", overflow="fold")
        for blocker in found.blockers[:most]:
            example = blocker.abilities[0]
            where = Text.assemble((printable(example.card), "bold"), "\n", _excerpt(example))
            table.add_row(str(blocker.cards), printable(blocker.phrase), where)
    else:
        count = len(_unread(found))
        table.add_column("Card", overflow="fold", max_width=24)
        table.add_column(f"Not understood ({_MARK} is where reading stopped)", overflow="fold")
        for unread in _unread(found)[:most]:
            table.add_row(
                printable(unread.card), Text.assemble(_excerpt(unread), "\n", (printable(unread.problem), "dim"))
            )
    more = [Text(f"{most} of {count:,} shown; --limit 0 shows all.")] if most and most < count else []
    return [Padding(table, 0), *more]
