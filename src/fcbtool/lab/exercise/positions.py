"""A position in the middle of a game, as plain data from which the same game can be started again."""

from dataclasses import dataclass, field
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import LEVEL_LIMIT, RuleSet
from fcbtool.cards.traits import keywords
from fcbtool.engine.codes import BUDDY, DROP, FORMS, GAUGE, HAND, PLACES, SOUL
from fcbtool.engine.game import Game
from fcbtool.engine.position import empty_game, place
from fcbtool.engine.prepare.matchup import Matchup

AREAS: Final = ("left", "center", "right")
FIRST_TURN: Final = 3  # past the limits of a game's first turn


@dataclass
class Standing:
    """A card on the field. `area` may also be "item" or "set"."""

    card: Card
    area: str
    soul: list[Card] = field(default_factory=list)
    rested: bool = False


@dataclass
class Seat:
    flag: Card
    buddy: Card | None = None
    buddy_called: bool = False
    life: int = 10
    units: list[Standing] = field(default_factory=list)
    hand: list[Card] = field(default_factory=list)
    gauge: list[Card] = field(default_factory=list)
    drop: list[Card] = field(default_factory=list)
    deck: list[Card] = field(default_factory=list)  # top first

    def cards(self) -> list[Card]:
        on_field = [card for unit in self.units for card in (unit.card, *unit.soul)]
        return [*on_field, *self.hand, *self.gauge, *self.drop, *self.deck]

    def room(self, card: Card, areas: tuple[str, ...] = (), limit: int = LEVEL_LIMIT) -> list[str]:
        """Where the card could stand, if anywhere, within a limit on printed levels."""
        taken = [unit.area for unit in self.units]
        free = [area for area in (*AREAS, "item") if area not in taken]
        level = sum(unit.card.level or 0 for unit in self.units if unit.area in AREAS)
        if card.is_monster:
            fitting = [area for area in free if area != "item" and level + (card.level or 0) <= limit]
            fitting += ["item"] * ("item" in free and "item" in areas and form_of(card) is not None)
        elif card.type == "Item":
            fitting = ["item"] * ("item" in free)
        else:
            fitting = ["set"] * ("set" in keywords(card))
        return [area for area in fitting if not areas or area in areas]


def form_of(card: Card) -> t.Form | None:
    """How a monster can become an item."""
    return next((form for form in FORMS if form in keywords(card)), None)


@dataclass
class Position:
    seats: list[Seat]
    player: int = 0  # whose turn it is
    phase: t.Phase = "main"
    keen: list[Card] = field(default_factory=list)  # the cards that were put there to be used

    def matchup(self, rules: RuleSet) -> Matchup:
        one, other = (Deck("Position", seat.flag, seat.buddy, tuple(seat.cards())) for seat in self.seats)
        return Matchup(one, other, rules)

    def lay_out(self, matchup: Matchup, seed: int) -> Game:
        """The game has yet to `run`."""
        game = empty_game(matchup, seed, FIRST_TURN, self.phase, self.player)
        for fighter, seat in zip(game.fighters, self.seats, strict=True):
            pieces = iter(fighter.side.cards)
            fighter.life = seat.life
            fighter.rested_buddies = fighter.piles[BUDDY].copy() if seat.buddy_called else []
            for standing in seat.units:
                unit = place(game, next(pieces), PLACES[standing.area])
                assert unit is not None
                unit.rested = standing.rested
                unit.form = form_of(standing.card) if standing.area == "item" else None
                for _ in standing.soul:
                    place(game, next(pieces), SOUL, unit)
            for where, pile in ((HAND, seat.hand), (GAUGE, seat.gauge), (DROP, seat.drop)):
                for _ in pile:
                    place(game, next(pieces), where)
        game.crowded = True
        return game
