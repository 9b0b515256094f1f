"""How far back "by your opponent's card effects" reaches: over every "cannot" that stands unbroken before it."""

from dataclasses import replace
from typing import Any

from fcbtool.abilities import tree as t
from fcbtool.cardtext.meaning.drafts import Because, Clause, Holds, Unclear

_UNNULLIFIED = t.Mark("attack_cannot_be_nullified")


def with_causes(sentence: list[Clause]) -> list[Clause]:
    reader = _Backwards()
    result: list[Clause] = []
    for clause in reversed(sentence):
        if not isinstance(clause.says, Holds):
            reader.stop()
            result.append(clause)
        elif (holds := reader.holds(clause.says)).modifiers:
            result.append(replace(clause, says=holds))
    reader.stop()
    return result[::-1]


def caused(holds: Holds) -> Holds:
    (clause,) = with_causes([Clause(holds)])
    assert isinstance(clause.says, Holds)
    return clause.says


class _Backwards:
    def __init__(self) -> None:
        self.cause: Because | None = None
        self.waiting = False  # the cause has yet to meet its verb

    def stop(self) -> None:
        self._require_met()
        self.cause = None

    def _require_met(self) -> None:
        if self.waiting:
            raise Unclear("this cannot be limited to one cause")

    def holds(self, holds: Holds) -> Holds:
        found = [(one, when) for modifier, when in reversed(holds.modifiers) for one in self._modifier(modifier)[::-1]]
        return replace(holds, modifiers=tuple(found[::-1]))

    def _modifier(self, modifier: t.Modifier) -> list[t.Modifier]:
        if isinstance(modifier, t.Affect):
            changes = [one for change in reversed(modifier.changes) for one in self._change(change)[::-1]]
            return [replace(modifier, changes=tuple(changes[::-1]))] if changes else []
        if isinstance(modifier, t.Forbid) and modifier.action in ("be_damaged", "lose_cards", "be_flipped"):
            return self._limited(modifier)
        self.stop()
        return [modifier]

    def _change(self, change: t.Change) -> list[t.Change]:
        if isinstance(change, Because):
            self._require_met()
            self.cause, self.waiting = change, True
            return []
        if isinstance(change, t.Protect):
            return self._limited(change)
        if (
            change == _UNNULLIFIED
            and self.cause
            and self.cause.ways in ((("effects", None),), (("opponent_effects", None),))
        ):
            self.waiting = False  # nothing else nullifies an attack
        elif isinstance(change, (t.Mark, t.Nullify)):
            self._require_met()
        else:
            self.stop()
        return [change]

    def _limited(self, node: Any) -> list[Any]:
        if self.cause is None:
            return [node]
        # Attacks only destroy and damage, so "by attacks" says nothing of the other verbs.
        attackable = node.action == "be_damaged" if isinstance(node, t.Forbid) else node.against in ("destroy", "leave")
        ways = [way for way in self.cause.ways if attackable or way[0] != "attacks"]
        if not ways:
            self._require_met()
            return [node]
        self.waiting = False
        if isinstance(node, t.Protect):
            return [replace(node, by=by, source=source) for by, source in ways]
        if node.action != "be_damaged" and any(source for _, source in ways):
            raise Unclear("the engine cannot tell such causes apart")
        return [replace(node, by=by, cards=source) for by, source in ways]
