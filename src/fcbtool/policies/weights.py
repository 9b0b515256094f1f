"""What things are worth to a scripted policy, in points. A point of life, with plenty left, is about 100."""

from typing import Final

from mypy_extensions import i64

WIN: Final = 20_000  # the game, now
LETHAL: Final = 1_500  # attacks that win unless they are stopped
ZERO: Final[i64] = 0  # for conditional expressions, where a bare 0 would make compiled code box the result


class Weights:
    """These are `balanced`'s. Rates are in hundredths, and power and DEF count for each 1000."""

    def __init__(self) -> None:
        # Life: the nth point is worth the first weight, and the second divided by n.
        self.their_life: i64 = 90
        self.their_last_life: i64 = 133
        self.own_life: i64 = 80
        self.own_last_life: i64 = 190
        self.overkill: i64 = 119  # each damage beyond lethal, against a shield

        # Gauge: the first is worth `gauge`, and each further one `gauge_glut` less.
        self.gauge: i64 = 60
        self.gauge_glut: i64 = 12
        self.impact_gauge: i64 = 43  # more for gauge that an impact in hand will need
        self.impact_range: i64 = 9  # when the opponent's life is this near to its reach
        self.shield_gauge: i64 = 41

        # Cards on the field.
        self.monster: i64 = 51
        self.atk: i64 = 68
        self.power: i64 = 12
        self.defense: i64 = 7
        self.second_attack: i64 = 57  # rate
        self.penetrate: i64 = 27  # for each ATK
        self.move: i64 = 27
        self.counterattack: i64 = 29
        self.soul: i64 = 164
        self.ability: i64 = 61  # rate for what its text does again and again
        self.set_turns: i64 = 250  # rate for what a Set card's text does in a turn
        self.item: i64 = 154  # rate: an item outlasts a monster
        self.kill: i64 = 70  # rate for an opposing monster
        self.kill_glut: i64 = 2  # less for each card in their hand, which may replace it
        self.threat: i64 = 43  # more for each of its ATK when their field threatens lethal

        # Calling.
        self.call: i64 = 100  # the price of a monster from hand
        self.call_glut: i64 = 4  # less for each card in hand
        self.first_turn_call: i64 = 73  # more when it cannot attack
        self.fresh: i64 = 250  # more for dropping a card that came this turn
        self.buddy: i64 = 136
        self.guard: i64 = 22  # a monster in the center
        self.guard_defense: i64 = 21
        self.guard_low_life: i64 = 159  # divided by life
        self.guard_threat: i64 = 60  # more when their field threatens lethal
        self.guard_holds: i64 = 30  # more if none of their cards can beat it alone
        self.guard_atk: i64 = 5  # more for each ATK on their field
        self.move_in: i64 = 40  # more for a Move to the center in their turn
        self.exposure: i64 = 11  # rate of its worth that a monster risks there
        self.item_swing: i64 = 77  # each ATK of an item that the center would block
        self.foresight: i64 = 40  # rate for what a lineup's attacks gain this turn
        self.contender: i64 = 120  # they are worked out for lineups this near to the best
        self.breaker: i64 = 49  # it can beat their center alone

        # Cards in hand: `keep` ranks them for charging, discarding and searching.
        self.draw: i64 = 140
        self.keep_monster: i64 = 51  # rate
        self.keep_level: i64 = 11  # less for each level
        self.keep_cost: i64 = 6  # less for each gauge
        self.keep_short: i64 = 60  # less for each gauge that is lacking
        self.keep_crowd: i64 = 19  # less for each level of the other monsters in hand and on the field
        self.keep_twin: i64 = 39
        self.keep_item: i64 = 190
        self.keep_shield: i64 = 166
        self.keep_trick: i64 = 106
        self.keep_supply: i64 = 60  # a spell that gives gauge, cards or life
        self.keep_other: i64 = 60
        self.keep_spell: i64 = 39  # rate
        self.keep_impact: i64 = 191
        self.keep_unready: i64 = 45  # rate for a card whose conditions do not hold
        self.charge_limit: i64 = 433  # a better card than this is not charged

        # Using a card must gain this much.
        self.hold_spell: i64 = 25
        self.hold_removal: i64 = 158
        self.hold_counter: i64 = 30  # more, in one's own turn, for removal that could wait for an attack
        self.hold_shield: i64 = 163
        self.hold_trick: i64 = 105
        self.hold_final: i64 = 60  # an impact monster
        self.hold_glut: i64 = 2  # less for each card in hand

        self.big_first: i64 = 1  # above 0, the fighter is attacked with the highest ATK first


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
