"""Checks that a game's state is sound, for tests and for `card exercise`."""

from fcbtool.engine.codes import FIGHTING_FLAG, ITEM, LEFT, PLACE_NAMES, SOUL, UNUSED, USING
from fcbtool.engine.model.state import State
from fcbtool.engine.model.steps import Frame
from fcbtool.engine.rules.check import has_room


def misplaced_card(game: State) -> str | None:
    """Every card must be in exactly one place, and that the one where the game has it."""
    found: list[list[int]] = [[] for _ in game.where]
    for fighter in game.fighters:
        piles = [
            (place, [p for p in pile if game.where[p.id] != FIGHTING_FLAG]) for place, pile in enumerate(fighter.piles)
        ]
        for unit in fighter.field:
            piles += [(unit.area, [unit.piece]), (SOUL, unit.soul)]
        for place, pile in piles:
            for piece in pile:
                found[piece.id].append(place)
    for unit in game.entering:
        for piece in unit.soul:
            found[piece.id].append(SOUL)
    in_use = [step.scope.source for step in game.stack if isinstance(step, Frame) and step.use.plays_card]
    for piece in game.matchup.pieces:
        place, places = game.where[piece.id], found[piece.id]
        if not (places == [place] or (not places and (place == UNUSED or (place == USING and piece in in_use)))):
            return (
                f"{piece.printed.name} should be in {PLACE_NAMES[place]}, but is in {[PLACE_NAMES[p] for p in places]}"
            )
    return None


def illegal_field(game: State) -> str | None:
    """What a resolution check must leave true."""
    for fighter in game.fighters:
        for area in range(LEFT, ITEM + 1):
            there = [unit for unit in fighter.field if unit.area == area and not unit.oppressing]
            if there and (not has_room(game, there) or game.is_closed(fighter.side.flag.owner, area)):
                return "two cards share an area"
        if fighter.total_level() > fighter.level_limit:
            return f"total level is {fighter.total_level()}"
    return None
