"""The cards that a person at the table may look at."""

from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.engine.codes import UNUSED
from fcbtool.engine.model.pieces import Piece
from fcbtool.engine.model.state import State
from fcbtool.engine.rules.zones import visible
from fcbtool.language import tr
from fcbtool.watch.asking import placed


def hand(game: State, viewer: int) -> list[Card]:
    return [piece.printed.card for piece in game.fighters[viewer].hand]


def piles(game: State, viewer: int) -> list[str]:
    """Both drop zones, and each card's soul."""
    lines = []
    for player, words in ((viewer, tr("Your drop zone: {cards}")), (1 - viewer, tr("Their drop zone: {cards}"))):
        lines.append(words.format(cards=_names(game, viewer, game.fighters[player].drop) or tr("empty")))
    for unit in (unit for fighter in game.fighters for unit in fighter.field if unit.soul):
        host = placed(game, unit.piece, viewer)
        lines.append(tr("In the soul of {host}: {cards}", host=host, cards=_names(game, viewer, unit.soul)))
    return lines


def _names(game: State, viewer: int, pieces: list[Piece]) -> str:
    return "; ".join(p.printed.name if visible(game, viewer, p) else tr("a face-down card") for p in pieces)


def find(game: State, viewer: int, words: str) -> list[Card]:
    """The cards with these words in a name, among the viewer's own and those that they can see."""
    pieces = [piece for piece in game.matchup.pieces if game.where[piece.id] != UNUSED]
    seen = [piece.printed.card for piece in pieces if piece.owner == viewer or visible(game, viewer, piece)]
    cards = {name_key(name): card for card in seen for name in (card.name, *card.aliases)}
    key = name_key(words)
    found = [cards[key]] if key in cards else [card for name, card in cards.items() if key and key in name]
    return list({card.name: card for card in found}.values())
