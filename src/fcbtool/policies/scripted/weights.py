"""What things are worth to a scripted policy, in points. A point of life, with plenty left, is about 100."""

import tomllib
from pkgutil import get_data
from typing import Final

from mypy_extensions import i64

from fcbtool.cards.value import Prices

WIN: Final = 20_000  # the game, now
LETHAL: Final = 1_500  # attacks that win unless they are stopped
ZERO: Final[i64] = 0  # for conditional expressions, where a bare 0 would make compiled code box the result
_STYLES: Final[dict[str, dict[str, int]]] = {}


def _table(style: str) -> dict[str, int]:
    if not _STYLES:
        listed = tomllib.loads((get_data("fcbtool.policies.scripted", "weights.toml") or b"").decode())
        _STYLES.update({name: listed["balanced"] | changes for name, changes in listed.items()})
    return _STYLES[style]


class Weights:
    """One style's numbers, from weights.toml, which says what each means."""

    def __init__(self, style: str = "balanced") -> None:
        table = _table(style)
        self.style: Final = style
        self.their_life: Final[i64] = table["their_life"]
        self.their_last_life: Final[i64] = table["their_last_life"]
        self.own_life: Final[i64] = table["own_life"]
        self.own_last_life: Final[i64] = table["own_last_life"]
        self.mill: Final[i64] = table["mill"]
        self.overkill: Final[i64] = table["overkill"]
        self.gauge: Final[i64] = table["gauge"]
        self.gauge_glut: Final[i64] = table["gauge_glut"]
        self.impact_gauge: Final[i64] = table["impact_gauge"]
        self.impact_range: Final[i64] = table["impact_range"]
        self.shield_gauge: Final[i64] = table["shield_gauge"]
        self.shield_gauge_dire: Final[i64] = table["shield_gauge_dire"]
        self.monster: Final[i64] = table["monster"]
        self.atk: Final[i64] = table["atk"]
        self.power: Final[i64] = table["power"]
        self.defense: Final[i64] = table["defense"]
        self.second_attack: Final[i64] = table["second_attack"]
        self.penetrate: Final[i64] = table["penetrate"]
        self.move: Final[i64] = table["move"]
        self.counterattack: Final[i64] = table["counterattack"]
        self.soul: Final[i64] = table["soul"]
        self.ability: Final[i64] = table["ability"]
        self.set_turns: Final[i64] = table["set_turns"]
        self.item: Final[i64] = table["item"]
        self.kill: Final[i64] = table["kill"]
        self.kill_glut: Final[i64] = table["kill_glut"]
        self.threat: Final[i64] = table["threat"]
        self.call: Final[i64] = table["call"]
        self.call_glut: Final[i64] = table["call_glut"]
        self.first_turn_call: Final[i64] = table["first_turn_call"]
        self.fresh: Final[i64] = table["fresh"]
        self.buddy: Final[i64] = table["buddy"]
        self.guard: Final[i64] = table["guard"]
        self.guard_defense: Final[i64] = table["guard_defense"]
        self.guard_low_life: Final[i64] = table["guard_low_life"]
        self.guard_threat: Final[i64] = table["guard_threat"]
        self.guard_holds: Final[i64] = table["guard_holds"]
        self.guard_atk: Final[i64] = table["guard_atk"]
        self.move_in: Final[i64] = table["move_in"]
        self.exposure: Final[i64] = table["exposure"]
        self.item_swing: Final[i64] = table["item_swing"]
        self.foresight: Final[i64] = table["foresight"]
        self.contender: Final[i64] = table["contender"]
        self.breaker: Final[i64] = table["breaker"]
        self.draw: Final[i64] = table["draw"]
        self.keep_monster: Final[i64] = table["keep_monster"]
        self.keep_level: Final[i64] = table["keep_level"]
        self.keep_cost: Final[i64] = table["keep_cost"]
        self.keep_short: Final[i64] = table["keep_short"]
        self.keep_crowd: Final[i64] = table["keep_crowd"]
        self.keep_twin: Final[i64] = table["keep_twin"]
        self.keep_item: Final[i64] = table["keep_item"]
        self.keep_shield: Final[i64] = table["keep_shield"]
        self.keep_shield_late: Final[i64] = table["keep_shield_late"]
        self.keep_trick: Final[i64] = table["keep_trick"]
        self.keep_supply: Final[i64] = table["keep_supply"]
        self.keep_other: Final[i64] = table["keep_other"]
        self.keep_spell: Final[i64] = table["keep_spell"]
        self.keep_impact: Final[i64] = table["keep_impact"]
        self.keep_unready: Final[i64] = table["keep_unready"]
        self.charge_look: Final[i64] = table["charge_look"]
        self.charge_limit: Final[i64] = table["charge_limit"]
        self.hold_spell: Final[i64] = table["hold_spell"]
        self.hold_removal: Final[i64] = table["hold_removal"]
        self.hold_counter: Final[i64] = table["hold_counter"]
        self.hold_shield: Final[i64] = table["hold_shield"]
        self.hold_trick: Final[i64] = table["hold_trick"]
        self.hold_final: Final[i64] = table["hold_final"]
        self.hold_glut: Final[i64] = table["hold_glut"]

    def prices(self, mill: int) -> Prices:
        """For text that is valued without a game."""
        return Prices(
            card=self.draw, gauge=self.gauge * 2 // 3, soul=self.soul, life=self.own_life, damage=self.their_life + 20,
            own_card=160, removal=220, shield=170, atk=self.atk, power=self.power, defense=self.defense, mill=mill,
        )  # fmt: skip


def balanced_table() -> dict[str, int]:
    return dict(_table("balanced"))


def on_trial(changes: dict[str, int]) -> Weights:
    """`balanced` with these changes, for tuning."""
    style = repr(sorted(changes.items()))
    _STYLES[style] = balanced_table() | changes
    return Weights(style)


def aggro() -> Weights:
    return Weights("aggro")


def control() -> Weights:
    return Weights("control")
