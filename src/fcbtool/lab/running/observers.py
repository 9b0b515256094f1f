"""Observers that count what each card does, and how life falls."""

from fcbtool.engine import codes
from fcbtool.engine.model.state import Note, Observer, State
from fcbtool.lab.stats.openings import OpeningWatch
from fcbtool.lab.stats.tally import DAMAGE_PARTS, Tally


class CardWatch:
    """Watches one game. A card is counted once a game for each thing, however many copies do it.

    A card is `used` by any ability of its own, or by going from hand into a soul, as well as by being played.
    """

    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.seen: set[tuple[int, str, str]] = set()
        self.opening = OpeningWatch(tally)

    def observe(self, game: State, note: Note) -> None:
        event, piece = note.event, note.piece
        self.opening.observe(game, note)
        if piece is not None:
            if event == "put" and note.place == codes.HAND:
                self.seen.add((piece.owner, piece.printed.name, "held"))
                if note.origin == codes.DECK:
                    self.seen.add((piece.owner, piece.printed.name, "drawn"))
            elif event == "put" and note.origin == codes.HAND and note.place == codes.SOUL:
                self.seen.add((piece.owner, piece.printed.name, "used"))
            elif event == "charge":
                self.seen.add((piece.owner, piece.printed.name, "charged"))
            elif event == "declare" and note.use is not None:
                self.seen.add((piece.owner, piece.printed.name, "used"))
                if note.use.kind != "trigger":
                    self.seen.add((piece.owner, piece.printed.name, "played"))
        elif event == "damage":
            self._share_damage(game, note)
        elif event == "turn":
            for player, fighter in enumerate(game.fighters):
                self.tally.life[player, game.turn] += fighter.life
        elif event == "start":
            for player, fighter in enumerate(game.fighters):
                self.seen |= {
                    (player, held.printed.name, what) for held in fighter.hand for what in ("opening", "drawn", "held")
                }
        elif event == "end":
            self.tally.cards.update(self.seen)
            held = [(player, name) for player, name, what in self.seen if what == "held"]
            self.tally.cards.update((*card, "held and used") for card in held if (*card, "used") in self.seen)
            won = [name for player, name, what in self.seen if what == "opening" and player == game.winner]
            self.tally.cards.update((game.winner or 0, name, "opening wins") for name in won)

    def _share_damage(self, game: State, note: Note) -> None:
        dealers = [piece for piece in note.sources if piece.owner != note.player]
        shares = [max(unit.atk, 0) if (unit := game.last_seen(piece)) else 0 for piece in dealers]
        if not any(shares):
            shares = [1] * len(dealers)
        for piece, share in zip(dealers, shares, strict=True):
            self.tally.cards[piece.owner, piece.printed.name, "damage"] += (
                note.amount * DAMAGE_PARTS * share // sum(shares)
            )


class Both:
    def __init__(self, first: Observer, second: Observer) -> None:
        self.first = first
        self.second = second

    def observe(self, game: State, note: Note) -> None:
        self.first.observe(game, note)
        self.second.observe(game, note)
