"""Asking a game about a node of the ability tree, for those who hold one. Play asks the lowered forms directly."""

from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import KEYWORDS
from fcbtool.engine.model.pieces import Piece, Scope
from fcbtool.engine.model.state import State
from fcbtool.engine.prepare.card_text import CardText
from fcbtool.engine.query import lowering
from fcbtool.engine.query.kinds import Matcher, Number, Selector, Test
from fcbtool.engine.query.stats import altered, own_level
from fcbtool.engine.query.traits import Traits

__all__ = ["altered", "amount", "holds", "is_printed", "matches", "own_level", "players", "select"]

_NODES_KEPT: Final = 30_000


class _Lowered:
    """It holds the node, so that no other can come to have its id."""

    def __init__(self, node: t.Node) -> None:
        self.node = node
        self.selector: Selector | None = None
        self.matcher: Matcher | None = None
        self.number: Number | None = None
        self.test: Test | None = None


_KNOWN: Final[dict[int, _Lowered]] = {}
_RECENT: Final = [_Lowered(t.Fixed(0))] * 2048  # by some bits of the id, since a dictionary is several times slower


def _entry(node: t.Node) -> _Lowered:
    at = id(node) >> 4 & 2047
    recent = _RECENT[at]
    if recent.node is not node:
        recent = _RECENT[at] = _kept(node)
    return recent


def _kept(node: t.Node) -> _Lowered:
    found = _KNOWN.get(id(node))
    if found is None:
        if len(_KNOWN) >= _NODES_KEPT:
            _KNOWN.clear()
        found = _KNOWN[id(node)] = _Lowered(node)
    return found


def players(game: State, who: t.Who, scope: Scope) -> list[int]:
    if who == "each":
        return [game.player, 1 - game.player]
    return [scope.player if who == "you" else 1 - scope.player]


def select(game: State, cards: t.Cards, scope: Scope) -> list[Piece]:
    """The caller must not change the list, and must copy it before moving any card."""
    entry = _entry(cards)
    if entry.selector is None:
        entry.selector = lowering.selector(cards)
    return entry.selector.select(game, scope)


def _matcher(like: t.Filter) -> Matcher:
    entry = _entry(like)
    if entry.matcher is None:
        entry.matcher = lowering.matcher(like)
    return entry.matcher


def matches(game: State, like: t.Filter, piece: Piece, scope: Scope) -> bool:
    return _matcher(like).matches(game, piece, scope)


def is_printed(wanted: t.Is, text: CardText) -> bool:
    matcher = _matcher(wanted)
    return matcher.of(text, False) if isinstance(matcher, Traits) else text.keywords & KEYWORDS.get(wanted.key, 0) != 0


def amount(game: State, number: t.Amount, scope: Scope) -> int:
    if isinstance(number, t.Fixed):
        return number.value
    entry = _entry(number)
    if entry.number is None:
        entry.number = lowering.number(number)
    return entry.number.value(game, scope)


def holds(game: State, condition: t.Condition, scope: Scope) -> bool:
    entry = _entry(condition)
    if entry.test is None:
        entry.test = lowering.test(condition)
    return entry.test.holds(game, scope)
