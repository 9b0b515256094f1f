"""The cards of its own deck that a card's text asks for."""

from dataclasses import dataclass, replace

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.traits import printed_match

_PLAIN = ("monster", "spell")  # any deck has these


@dataclass(frozen=True)
class Need:
    """`zone` is "buddy" or "flag" when that one card must fit. Without a `vital` need the card cannot be played."""

    filter: t.Filter
    zone: str = ""
    vital: bool = False
    least: int = 1  # how many it asks for at once
    different: bool = False

    def met_by(self, card: Card) -> bool:
        return printed_match(self.filter, card)


def needs(card: Card) -> list[Need]:
    found: list[Need] = []
    for rule in card.rules:
        vital = isinstance(rule, (t.Requirement, t.OnlyBy)) or (isinstance(rule, t.Cost) and rule.of == "play")
        if isinstance(rule, t.OnlyBy) and rule.source and (source := _printed(rule.source)):
            found.append(Need(source, vital=True))
        nodes = walk(rule)
        unwanted = {id(part) for node in nodes if _is_denial(node) for part in walk(node)}
        numbers = dict(filter(None, map(_number_asked, nodes)))
        for node in nodes:
            if isinstance(node, t.Only) and id(node) not in unwanted:
                least, different = numbers.get(id(node), (1, False))
                found += [replace(need, least=least, different=different) for need in _needs_of(node, vital)]
    return sorted(dict.fromkeys(found), key=lambda need: not need.vital)


def _number_asked(node: t.Node) -> tuple[int, tuple[int, bool]] | None:
    """The cards that a count or a pick is of, by their id, with how many it takes and whether they must differ."""
    if isinstance(node, t.Compare) and isinstance(node.left, t.Count) and isinstance(node.right, t.Fixed):
        least = node.right.value + (node.comparison == ">")
        return id(node.left.cards), (max(1, least), node.left.different is not None)
    if isinstance(node, t.Pick) and isinstance(node.least, t.Fixed):
        return id(node.among), (max(1, node.least.value), node.different_names)
    return None


def _is_denial(node: t.Node) -> bool:
    if isinstance(node, t.Compare):
        return node.comparison in ("<", "<=") or (node.comparison == "==" and node.right == t.Fixed(0))
    return isinstance(node, t.Not)


def _needs_of(only: t.Only, vital: bool) -> list[Need]:
    sources = [node for node in walk(only.cards) if isinstance(node, (t.Zone, t.Top))]
    wanted = _printed(only.filter)
    if wanted is None or (sources and all(source.whose == "opponent" for source in sources)):
        return []
    if isinstance(wanted, t.Is) and wanted.trait == "type" and wanted.key in _PLAIN:
        return []
    zone = sources[0].zone if sources and isinstance(sources[0], t.Zone) else ""
    if t.State("buddy") in walk(only.filter):
        zone = "buddy"
    return [Need(wanted, zone if zone in ("buddy", "flag") else "", vital)]


def _printed(wanted: t.Filter) -> t.Filter | None:
    """The part of a filter that a card's printing decides, if any."""
    if isinstance(wanted, t.AllOf):
        parts = tuple(part for part in map(_printed, wanted.parts) if part)
        return t.AllOf(parts) if len(parts) > 1 else parts[0] if parts else None
    in_play = any(
        isinstance(node, (t.State, t.Related, t.Cards)) or (isinstance(node, t.StatIs) and node.stat == "soul")
        for node in walk(wanted)
    )
    return None if in_play else wanted
