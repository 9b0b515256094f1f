"""What "it" and "that monster" can mean at one place in an ability."""

from dataclasses import dataclass, replace
from typing import Self, assert_never

from fcbtool.abilities import selectors
from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk


@dataclass(frozen=True)
class Context:
    nodes: tuple[t.Node, ...] = ()  # of the rule being explained
    shared: tuple[t.Node, ...] = ()  # of the cost and the other effects of a spell, which share their names with it
    events: tuple[t.Event, ...] = ()  # any of which may have set this part off

    @classmethod
    def of(cls, root: t.Node, shared: tuple[t.Rule, ...] = ()) -> Self:
        return cls(tuple(walk(root)), tuple(walk(shared)))

    def after(self, events: tuple[t.Event, ...]) -> Self:
        return replace(self, events=events)

    def namings(self, slot: int) -> list[t.Cards]:
        """Options of one effect may each name their own cards by the same number."""
        return _namings(self.nodes, slot) or _namings(self.shared, slot)

    def named_elsewhere(self, slot: int) -> bool:
        return not _namings(self.nodes, slot) and bool(_namings(self.shared, slot))

    def parties(self, which: t.Reference) -> list[t.Cards | None]:
        return [event.card if which == "event" else event.other for event in self.events]

    def meanings(self, cards: t.Recall | t.Ref) -> tuple[list[t.Cards | None], Self]:
        """What a reference stands for, and the context to read that in, where it cannot stand for itself."""
        if isinstance(cards, t.Recall):
            return list(self.namings(cards.slot)), self._without(cards.slot)
        return (self.parties(cards.which) if cards.which in ("event", "other") else []), self.after(())

    def _without(self, slot: int) -> Self:
        nodes, shared = (
            tuple(node for node in part if not (isinstance(node, t.Named) and node.slot == slot))
            for part in (self.nodes, self.shared)
        )
        return replace(self, nodes=nodes, shared=shared)

    def noun(self, node: t.Cards | None) -> str:
        """The type that all of the cards are sure to have, or "card"."""
        if node is None:
            return "card"
        cards = t.closed(node)
        match cards:
            case t.Only():
                parts = cards.filter.parts if isinstance(cards.filter, t.AllOf) else (cards.filter,)
                types = [part.value for part in parts if isinstance(part, t.Is) and part.trait == "type"]
                return types[0] if types else self.noun(cards.cards)
            case t.Named():
                return self.noun(cards.cards)
            case t.Pick():
                return self.noun(cards.among)
            case t.Joined():
                return _agreed([self.noun(part) for part in cards.parts])
            case t.Recall() | t.Ref():
                meanings, there = self.meanings(cards)
                return _agreed([there.noun(meaning) for meaning in meanings])
            case t.Zone() | t.Top() | t.SoulOf():
                return "card"
        assert_never(cards)

    def is_one(self, cards: t.Cards) -> bool:
        """Whether it is sure to be at most one card."""
        if isinstance(cards, (t.Only, t.Named)):
            return self.is_one(cards.cards)
        if isinstance(cards, t.Recall):
            meanings, there = self.meanings(cards)
            return cards.part == "all" and bool(meanings) and all(one and there.is_one(one) for one in meanings)
        if isinstance(cards, t.Top):
            return cards.count == t.ONE and cards.whose != "each"
        if isinstance(cards, t.Pick):
            return cards.most == t.ONE
        return isinstance(cards, t.Ref) and cards.which != "attackers"

    def owner(self, cards: t.Cards | None) -> t.Who:
        """It is "each" where the text leaves it open."""
        owners: list[t.Who] = []
        for source in [] if cards is None else selectors.sources(cards):
            if isinstance(source, t.SoulOf):
                owners.append(self.owner(source.cards))
            elif isinstance(source, (t.Recall, t.Ref)) and (found := self.meanings(source))[0]:
                owners += map(found[1].owner, found[0])
            else:
                owners.append(selectors.whose(source))
        return owners[0] if len(set(owners)) == 1 else "each"


def _namings(nodes: tuple[t.Node, ...], slot: int) -> list[t.Cards]:
    return [node.cards for node in nodes if isinstance(node, t.Named) and node.slot == slot]


def _agreed(nouns: list[str]) -> str:
    return nouns[0] if len(set(nouns)) == 1 else "card"
