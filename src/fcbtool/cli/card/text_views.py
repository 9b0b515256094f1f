"""Explanations and coverage, as tables and as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Final

from fcbtool.abilities.tree import Ability
from fcbtool.cards.card import Card
from fcbtool.cardtext.absent import Absent
from fcbtool.cardtext.coverage import Coverage, Tally, Unread
from fcbtool.cardtext.explain import explain
from fcbtool.reports.page import Block, Cell, Page, Table, Words

if TYPE_CHECKING:
    from fcbtool.cardtext.loose.advice import Advice

TABLE_ROWS: Final = 15
ABILITY_KEYS: Final = ("text", "plays", "title", "reworded", "problem", "stopped_at", "blocks_play", "official", "try")
_ABSENT_KEYS: Final = ("card", "text", "kind", "value", "part", "hint")
_TALLY_KEYS: Final = ("cards", "full", "partial", "reworded")
_UNREAD_KEYS: Final = ("card", "text", "stopped_at", "problem", "blocks_play")
_AROUND: Final = 30
_MARK: Final = "▶"


def ability_json(ability: Ability, card: Card, advice: "Advice | None") -> dict[str, object]:
    problems = advice.problems if advice else ()
    problem = "; ".join(one.message for one in problems) or None
    values = (ability.text, explain(ability, card), ability.title, ability.reworded, problem)
    more = (advice and ability.stopped_at, ability.blocks_play, ability.official, advice and advice.suggestion)
    listed = [{"sentence": one.sentence, "problem": one.message, "try": one.suggestion} for one in problems]
    return dict(zip(ABILITY_KEYS, (*values, *more), strict=True)) | {"problems": listed}


def _marked(text: str, at: int) -> tuple[str, Words]:
    return text[:at], Words(_MARK + text[at:], "bad")


def explanation(card: Card, absent: Sequence[Absent], advice: "Sequence[Advice | None]") -> Page:
    def row(ability: Ability, advice: "Advice | None") -> list[Cell]:
        if advice is None:
            warnings = [Words(f"\n{one.message}", "warning") for one in absent if one.text == ability.text]
            official = [Words(f"\nRead as: {ability.official}", "faint")] if ability.official else []
            return [(ability.text, *official), (explain(ability, card) or "", *warnings)]
        outcome = "It may be a cost or a restriction, so the card can only be charged." if ability.blocks_play else ""
        problems = [f'\nIn "{one.sentence}": {one.message}.' for one in advice.problems]
        reasons = "".join(problems) + "\n" if problems[1:] else f" {advice.problems[0].message}. "
        words = Words(f"Not understood:{reasons}{outcome or 'The card plays without it.'}", "bad")
        offer: list[str | Words] = [Words("\nTry: ", "strong"), advice.suggestion] if advice.suggestion else []
        return [_marked(ability.text, ability.stopped_at), (words, *offer)]

    table = Table("", ["Printed", "The engine plays"], list(map(row, card.abilities, advice)), left=(0, 1), spaced=True)
    return Page(
        f"{card.name} ({card.type}, {card.support})", "", [table if table.rows else Words("It has no abilities.")]
    )


def _groups(found: Coverage, grouping: str) -> Mapping[str, Tally]:
    return {"world": found.worlds, "set": found.sets, "deck": found.decks}[grouping]


def _unread(found: Coverage) -> list[Unread]:
    return sorted((one for blocker in found.blockers for one in blocker.abilities), key=lambda one: one.card.casefold())


def coverage_json(found: Coverage, most: int | None) -> dict[str, object]:
    groups = {
        f"{grouping}s": [{"name": name} | asdict(tally) for name, tally in _groups(found, grouping).items()]
        for grouping in ("world", "set", "deck")
    }
    blockers = [asdict(blocker) for blocker in found.blockers[:most]]
    return asdict(found.total) | groups | {"blockers": blockers, "absent": [asdict(one) for one in found.absent]}


def coverage_rows(found: Coverage, grouping: str, most: int | None) -> tuple[list[dict[str, object]], tuple[str, ...]]:
    if grouping == "card":
        return [asdict(one) for one in _unread(found)[:most]], _UNREAD_KEYS
    if grouping == "absent":
        return [asdict(one) for one in found.absent[:most]], _ABSENT_KEYS
    if grouping == "phrase":
        rows = [{"phrase": one.phrase, "cards": one.cards} | asdict(one.abilities[0]) for one in found.blockers[:most]]
        return rows, ("phrase", "cards", *_UNREAD_KEYS)
    rows = [{grouping: name} | asdict(tally) for name, tally in _groups(found, grouping).items()]
    return rows, (grouping, *_TALLY_KEYS)


def _share(tally: Tally) -> str:
    """Rounded down, so that 100% means every card."""
    return f"{1000 * tally.full // tally.cards / 10:.1f}%" if tally.cards else "-"


def _excerpt(unread: Unread) -> tuple[str, Words]:
    text, at = unread.text.replace("\n", " "), unread.stopped_at
    start, end = max(0, at - _AROUND), at + _AROUND
    return _marked("…" * (start > 0) + text[start:end] + "…" * (end < len(text)), at - start + (start > 0))


def coverage(found: Coverage, grouping: str, most: int | None) -> Page:
    total = found.total
    summary = Words(
        f"{total.full:,} of {total.cards:,} cards play in full ({_share(total)}); "
        f"{total.partial:,} partial, {total.reworded:,} reworded."
    )
    if grouping == "absent":
        none = Words("Every name and attribute that they ask for belongs to some card.")
        return Page(blocks=[summary, _absent(found, most) if found.absent else none])
    if grouping in ("phrase", "card"):
        return Page(blocks=[summary, _blocked(found, grouping, most), _absent(found, most)])
    rows = [
        [name, *(f"{count:,}" for count in asdict(tally).values()), _share(tally)]
        for name, tally in _groups(found, grouping).items()
    ]
    table = Table("", [grouping.title(), "Cards", "Full", "Partial", "Reworded", "Share"], rows, spare=(4, 3))
    blocked = [_blocked(found, "card", most)] if grouping == "deck" else []
    return Page(blocks=[summary, table, *blocked, _absent(found, most)])


def _absent(found: Coverage, most: int | None) -> Block:
    rows = [list(row) for row in dict.fromkeys((one.card, one.message) for one in found.absent)]
    return Table("", ["Card", "Asks for what no card has"], rows[:most], _more(len(rows), most), (0, 1))


def _more(count: int, most: int | None) -> str:
    return f"{most} of {count:,} shown; --limit 0 shows all." if most and most < count else ""


def _blocked(found: Coverage, grouping: str, most: int | None) -> Block:
    rows: list[list[Cell]]
    if grouping == "phrase":
        headers, left = ["Cards", "Blocked by", f"For example ({_MARK} is where reading stopped)"], (1, 2)
        rows = [
            [str(one.cards), one.phrase, (Words(one.abilities[0].card, "strong"), "\n", *_excerpt(one.abilities[0]))]
            for one in found.blockers
        ]
    else:
        headers, left = ["Card", f"Not understood ({_MARK} is where reading stopped)"], (0, 1)
        rows = [[one.card, (*_excerpt(one), "\n", Words(one.problem, "faint"))] for one in _unread(found)]
    return Table("", headers, rows[:most], _more(len(rows), most), left, spaced=True)
