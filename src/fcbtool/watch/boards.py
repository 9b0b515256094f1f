"""Reading the `board` of an event, and what one fighter may see of it."""

from collections.abc import Sequence
from typing import Final

from fcbtool.lab.running.log import Event

AREAS: Final = ("left", "center", "right", "item")
ONLOOKER: Final = -1  # a viewer who sees only what both fighters do


def units_in(side: Event, area: str) -> list[Event]:
    """The cards in an area, the newest last. One that oppresses is not in its owner's."""
    older = [unit for unit in side.get("more") or () if unit.get("area") == area and not unit.get("oppressing")]
    return older + ([side[area]] if area in AREAS and side.get(area) else [])


def oppressors(side: Event, area: str) -> list[Event]:
    """This side's monsters in that area of the other side."""
    return [unit for unit in side.get("more") or () if unit.get("area") == area and unit.get("oppressing")]


def placed_units(side: Event) -> dict[tuple[str, int, str], Event]:
    """By area, rank there and name, which follows a card from one event to the next."""
    areas = {area: units_in(side, area) + oppressors(side, area) for area in (*AREAS, "flag")}
    return {(area, rank, unit["name"]): unit for area, units in areas.items() for rank, unit in enumerate(units)}


def as_seen(board: Sequence[Event], viewer: int | None) -> list[Event]:
    """Without the names of the face-down cards of others. None sees all."""
    return [
        side
        | {
            key: [card | {"name": ""} if card.get("face_down") else card for card in side.get(key) or ()]
            for key in ("flags", "buddy_zone")
            if viewer not in (None, player)
        }
        for player, side in enumerate(board)
    ]
