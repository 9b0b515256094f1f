"""The rule sets, as data."""

from dataclasses import dataclass
from typing import Final, Literal

LEVEL_LIMIT: Final = 3
COPY_LIMIT: Final = 4
DECK_SIZE: Final = 51
SIDEBOARD_LIMIT: Final = 10


@dataclass(frozen=True)
class RuleSet:
    name: str
    exact_deck_size: bool
    buddy_counts_as_copy: bool
    first_player_draws: bool
    may_call_over_level: bool
    first_turn_link: bool
    soulguard_still_destroyed: bool
    counter_cap: Literal["turn", "battle", "none"]
    counter_in_any_phase: bool


BASIC: Final = RuleSet(
    name="basic",
    exact_deck_size=True,
    buddy_counts_as_copy=True,
    first_player_draws=False,
    may_call_over_level=False,
    first_turn_link=True,
    soulguard_still_destroyed=False,
    counter_cap="turn",
    counter_in_any_phase=False,
)


def _official(name: str, first_player_draws: bool, counter_cap: Literal["battle", "none"]) -> RuleSet:
    return RuleSet(
        name=name,
        exact_deck_size=False,
        buddy_counts_as_copy=False,
        first_player_draws=first_player_draws,
        may_call_over_level=True,
        first_turn_link=False,
        soulguard_still_destroyed=True,
        counter_cap=counter_cap,
        counter_in_any_phase=True,
    )


OFFICIAL_2014: Final = _official("official-2014", first_player_draws=False, counter_cap="battle")
OFFICIAL_2018: Final = _official("official-2018", first_player_draws=True, counter_cap="none")
RULE_SETS: Final = {rules.name: rules for rules in (BASIC, OFFICIAL_2014, OFFICIAL_2018)}
