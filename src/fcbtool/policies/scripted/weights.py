"""What things are worth to a scripted policy, in points. A point of life, with plenty left, is about 100."""

from typing import Final

from mypy_extensions import i64

from fcbtool.cards.value import Prices

WIN: Final = 20_000  # the game, now
LETHAL: Final = 1_500  # attacks that win unless they are stopped
ZERO: Final[i64] = 0  # for conditional expressions, where a bare 0 would make compiled code box the result


class Weights:
    """These are `balanced`'s. Rates are in hundredths, and power and DEF count for each 1000."""

    def __init__(self) -> None:
        # Life: the nth point is worth the first weight, and the second divided by n.
        self.their_life: i64 = 90
        self.their_last_life: i64 = 160
        self.own_life: i64 = 70
        self.own_last_life: i64 = 275
        self.mill: i64 = 70  # a card off a full deck, if the other deck is built to empty it
        self.overkill: i64 = 120  # each damage beyond lethal, against a shield

        # Gauge: the first is worth `gauge`, and each further one `gauge_glut` less.
        self.gauge: i64 = 50
        self.gauge_glut: i64 = 12
        self.impact_gauge: i64 = 40  # more for gauge that an impact in hand will need
        self.impact_range: i64 = 9  # when the opponent's life is this near to its reach
        self.shield_gauge: i64 = 25  # more for gauge that a shield in hand needs
        self.shield_gauge_dire: i64 = 200  # in its place, when their field alone is lethal

        # Cards on the field.
        self.monster: i64 = 50
        self.atk: i64 = 65
        self.power: i64 = 12
        self.defense: i64 = 5
        self.second_attack: i64 = 55  # rate
        self.penetrate: i64 = 35  # for each ATK
        self.move: i64 = 25
        self.counterattack: i64 = 35
        self.soul: i64 = 175
        self.ability: i64 = 50  # rate for what its text does again and again
        self.set_turns: i64 = 320  # rate for what a Set card's text does in a turn
        self.item: i64 = 170  # rate: an item outlasts a monster
        self.kill: i64 = 100  # rate for an opposing monster
        self.kill_glut: i64 = 10  # less for each card in their hand, which may replace it
        self.threat: i64 = 45  # more for each of its ATK when their field threatens lethal

        # Calling.
        self.call: i64 = 135  # the price of a monster from hand
        self.call_glut: i64 = 3  # less for each card in hand
        self.first_turn_call: i64 = 90  # more when it cannot attack
        self.fresh: i64 = 250  # more for dropping a card that came this turn
        self.buddy: i64 = 170
        self.guard: i64 = 12  # a monster in the center
        self.guard_defense: i64 = 20
        self.guard_low_life: i64 = 185  # divided by life
        self.guard_threat: i64 = 40  # more when their field threatens lethal
        self.guard_holds: i64 = 35  # more if none of their cards can beat it alone
        self.guard_atk: i64 = 4  # more for each ATK on their field
        self.move_in: i64 = 45  # more for a Move to the center in their turn
        self.exposure: i64 = 9  # rate of its worth that a monster risks there
        self.item_swing: i64 = 50  # each ATK of an item that the center would block
        self.foresight: i64 = 60  # rate for what a lineup's attacks gain this turn
        self.contender: i64 = 60  # they are worked out for lineups this near to the best
        self.breaker: i64 = 45  # it can beat their center alone

        # Cards in hand: `keep` ranks them for charging, discarding and searching.
        self.draw: i64 = 160
        self.keep_monster: i64 = 40  # rate
        self.keep_level: i64 = 7  # less for each level
        self.keep_cost: i64 = 8  # less for each gauge
        self.keep_short: i64 = 75  # less for each gauge that is lacking
        self.keep_crowd: i64 = 22  # less for each level of the other monsters in hand and on the field
        self.keep_twin: i64 = 100
        self.keep_item: i64 = 240
        self.keep_shield: i64 = 190
        self.keep_shield_late: i64 = 250  # more, divided by life
        self.keep_trick: i64 = 85
        self.keep_supply: i64 = 45  # a spell that gives gauge, cards or life
        self.keep_other: i64 = 15
        self.keep_spell: i64 = 40  # rate
        self.keep_impact: i64 = 205
        self.keep_unready: i64 = 45  # rate for a card whose conditions do not hold
        self.charge_look: i64 = 40  # a fresh card for a poor one
        self.charge_limit: i64 = 435  # a better card than this is not charged

        # Using a card must gain this much.
        self.hold_spell: i64 = 35
        self.hold_removal: i64 = 245
        self.hold_counter: i64 = 40  # more, in one's own turn, for removal that could wait for an attack
        self.hold_shield: i64 = 220
        self.hold_trick: i64 = 100
        self.hold_final: i64 = 65  # an impact monster
        self.hold_glut: i64 = 3  # less for each card in hand

    def prices(self, mill: int) -> Prices:
        """For text that is valued without a game."""
        return Prices(
            card=self.draw, gauge=self.gauge * 2 // 3, soul=self.soul, life=self.own_life, damage=self.their_life + 20,
            own_card=160, removal=220, shield=170, atk=self.atk, power=self.power, defense=self.defense, mill=mill,
        )  # fmt: skip


def aggro() -> Weights:
    """Races: damage before board, the item before the center, and shields only for what hurts."""
    weights = Weights()
    weights.their_life = weights.their_life * 3 // 2
    weights.kill = weights.kill * 3 // 4
    weights.guard -= 40
    weights.item_swing += 40
    weights.call -= 20
    return weights


def control() -> Weights:
    """Outlasts: clears the board, guards the center and spends its cards slowly."""
    weights = Weights()
    weights.own_life = weights.own_life * 5 // 4
    weights.kill = weights.kill * 3 // 2
    weights.guard += 50
    weights.defense += 4
    weights.draw += 20
    return weights
