"""A sketch of both fields that is cheap to change, and the best attacks that the turn player has in it."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from fcbtool.engine import codes
from fcbtool.engine.codes import CENTER, COUNTERATTACK, ITEM, LEFT, PENETRATE, RIGHT
from fcbtool.engine.model.pieces import Piece
from fcbtool.policies.scripted.weights import LETHAL, WIN, ZERO, Weights

MOST_LIFE: Final[i64] = 60
_PLANS: Final = 200  # how many plans of attack are compared, at most
_ITEM_BIT: Final = 8
_MOST_OVERKILL: Final[i64] = 4


@mypyc_attr(acyclic=True)
class Body:
    """A card on the field as a battle sees it."""

    def __init__(self, piece: Piece | None) -> None:
        self.piece: Final = piece
        self.level: i64 = 0
        self.power: i64 = 0
        self.atk: i64 = 0
        self.defense: i64 = 0
        self.keywords: i64 = 0
        self.marks: i64 = 0
        self.swings: i64 = 0  # attacks that it can still declare this turn
        self.hits: i64 = 0  # times that it must be destroyed; 0 for an empty area
        self.lifelink: i64 = 0
        self.worth: i64 = 0
        self.fighting = False  # it attacks or is attacked in the battle under way
        self.hits_left: i64 = 0  # after that battle

    def copy(self) -> "Body":
        body = Body(self.piece)
        body.level, body.power, body.atk, body.defense = self.level, self.power, self.atk, self.defense
        body.keywords, body.marks, body.swings, body.hits = self.keywords, self.marks, self.swings, self.hits
        body.lifelink, body.worth, body.fighting = self.lifelink, self.worth, self.fighting
        return body


EMPTY: Final = Body(None)


class Camp:
    """One fighter's side of the sketch."""

    def __init__(self, each: i64, last: i64) -> None:
        self.left = EMPTY
        self.center = EMPTY
        self.right = EMPTY
        self.item = EMPTY
        self.limit: i64 = 0  # for the total level of these three
        self.life: i64 = 0
        self.kept_left = self.kept_center = self.kept_right = self.kept_item = EMPTY
        self.kept_life: i64 = 0
        lives = [0]
        worth: i64 = 0
        life: i64
        for life in range(1, MOST_LIFE + 1):
            worth += each + last // life
            lives.append(worth)
        self.lives: Final = lives  # what so much life is worth

    def keep(self) -> None:
        self.kept_left, self.kept_center, self.kept_right = self.left, self.center, self.right
        self.kept_item, self.kept_life = self.item, self.life

    def go_back(self) -> None:
        self.left, self.center, self.right = self.kept_left, self.kept_center, self.kept_right
        self.item, self.life = self.kept_item, self.kept_life

    def at(self, area: i64) -> Body:
        if area == CENTER:
            return self.center
        return self.left if area == LEFT else self.right if area == RIGHT else self.item if area == ITEM else EMPTY

    def place(self, area: i64, body: Body) -> None:
        if area == LEFT:
            self.left = body
        elif area == CENTER:
            self.center = body
        elif area == RIGHT:
            self.right = body
        elif area == ITEM:
            self.item = body

    def level(self) -> i64:
        return self.left.level + self.center.level + self.right.level

    def total_atk(self) -> i64:
        left, center, right, item = self.left, self.center, self.right, self.item
        return left.atk * left.swings + center.atk * center.swings + right.atk * right.swings + item.atk * item.swings

    def life_worth(self, life: i64) -> i64:
        if life <= 0:
            return 0
        worth: i64 = self.lives[min(life, MOST_LIFE)]
        return worth

    def loss(self, damage: i64) -> i64:
        """What it costs to lose this much life now; negative for a gain."""
        life = self.life
        dying: i64 = (WIN if life <= damage else 0) - (WIN if life <= 0 else 0)
        return dying + self.life_worth(life) - self.life_worth(life - damage)


class Board:
    """`attacker` is the turn player's camp. All points here are the attacker's."""

    def __init__(self, weights: Weights, attacker: Camp, defender: Camp) -> None:
        self.weights: Final = weights
        self.attacker = attacker
        self.defender = defender
        self.live = False  # a battle's hit is still to come
        self.at_fighter = False
        self.cushion: i64 = 0  # that hit's damage is reduced by this
        self.may_link = True
        self.may_link_fighter = True
        self.one_attack = False
        self.pierces_souls = False  # Penetrate works although Soulguard saves the center
        self.reach: i64 = 0  # damage that an impact in hand can add
        self.reach_needs: i64 = 0  # a bit for each defending area that must then be empty
        # What `outlook` found.
        self.damage_now: i64 = 0
        self.first_target: i64 = 0
        self.first_group: i64 = 0  # 0 if no monster is to be attacked
        self.lethal = False
        self._best: i64 = 0
        self._plans: i64 = 0
        self._life: i64 = 0
        self._life_worth: i64 = 0
        self._marks: i64 = 0
        self._kept_live = False
        self._kept_reach: i64 = 0
        self._kept_needs: i64 = 0
        # The attackers, by the bits of a group: the plans read these far more often than they change.
        self._left_power: i64 = 0
        self._center_power: i64 = 0
        self._right_power: i64 = 0
        self._item_power: i64 = 0
        self._piercing: i64 = 0

    def keep(self) -> None:
        """Notes all that a trial may change, for `go_back`. A body is replaced, not changed in place."""
        self.attacker.keep()
        self.defender.keep()
        self._kept_live, self._kept_reach, self._kept_needs = self.live, self.reach, self.reach_needs

    def go_back(self) -> None:
        self.attacker.go_back()
        self.defender.go_back()
        self.live, self.reach, self.reach_needs = self._kept_live, self._kept_reach, self._kept_needs
        self.cushion = 0

    def outlook(self) -> i64:
        """What the battle under way and the best attacks after it will gain."""
        us, them = self.attacker, self.defender
        them.left.hits_left = them.left.hits
        them.center.hits_left = them.center.hits
        them.right.hits_left = them.right.hits
        self.damage_now = self.first_group = 0
        self.lethal = False
        self._left_power, self._center_power = us.left.power, us.center.power
        self._right_power, self._item_power = us.right.power, us.item.power
        piercing: i64 = 1 if us.left.keywords & PENETRATE else 0
        piercing |= 2 if us.center.keywords & PENETRATE else 0
        piercing |= 4 if us.right.keywords & PENETRATE else 0
        self._piercing = piercing | _ITEM_BIT if us.item.keywords & PENETRATE else piercing
        points: i64 = self._clash() if self.live else ZERO
        self._life = them.life - self.damage_now
        if self._life <= 0:
            return points
        swings = us.left.swings | us.center.swings << 4 | us.right.swings << 8
        if us.center.hits == 0 or us.item.marks & codes.ATTACKS_WITH_CENTER:
            swings |= us.item.swings << 12
        self._best, self._plans, self._life_worth = -1, _PLANS, them.life_worth(self._life)
        self._marks = us.left.marks | us.center.marks | us.right.marks | us.item.marks
        self._plan(CENTER, them.center.hits_left, 1, swings, 0, 0, 0, 0)
        return points + self._best

    def _clash(self) -> i64:
        us, them = self.attacker, self.defender
        group: i64 = 0
        area: i64
        for area in range(LEFT, ITEM + 1):
            if us.at(area).fighting:
                group |= 1 << (area - LEFT)
        if group == 0:
            return 0
        power = self._power(group)
        points: i64 = 0
        damage: i64 = self.atk_of(group) if self.at_fighter and power >= them.item.defense else ZERO
        for area in range(LEFT, RIGHT + 1):
            target = them.at(area)
            if not target.fighting:
                continue
            if power >= target.defense:
                target.hits_left -= 1
                points += self.weights.soul if target.hits_left > 0 else target.worth
                damage += self._spill(group, area, target, target.hits_left)
            if target.hits_left > 0:
                points -= self.backlash(group, target)
        if self.cushion > 0 and self._marked(group, codes.DAMAGE_CANNOT_BE_REDUCED) == 0:
            damage = damage - self.cushion if damage > self.cushion else ZERO
        self.damage_now = damage
        return points + them.loss(damage)

    def _plan(
        self, area: i64, hits: i64, least: i64, swings: i64, points: i64, damage: i64, gone: i64, first: i64
    ) -> None:
        """Tries each smallest group that beats the monster in `area`, and leaving it be: center, left, then right.

        `swings` has four bits for each attacker, `gone` a bit for each area emptied, and `first` the opening attack.
        """
        them = self.defender
        while hits == 0:
            gone |= 1 << (area - LEFT)
            if area == RIGHT:
                self._finish(swings, points, damage, gone, first)
                return
            area = LEFT if area == CENTER else RIGHT
            hits, least = them.at(area).hits_left, 1
        target = them.at(area)
        other: i64
        if swings == 0:  # nobody is left to attack
            for other in range(LEFT, RIGHT + 1):
                gone |= (
                    1 << (other - LEFT) if other != area and other != CENTER and them.at(other).hits_left == 0 else ZERO
                )
            self._finish(swings, points, damage, gone, first)
            return
        if self._plans > 0 and not target.marks & codes.CANNOT_BE_ATTACKED:
            barred: i64 = codes.CANNOT_ATTACK_CENTER if area == CENTER else codes.CANNOT_ATTACK_SIDES
            able = _ready(swings) if self._marks == 0 else _ready(swings) & ~self._marked(15, barred)
            if self._power(able) < target.defense:
                able = 0
            group: i64 = 0
            while group != able:
                group = (group - able) & able  # the next of its subsets
                if group < least or not self._just_beats(group, target):
                    continue
                gain = self.weights.soul - self.backlash(group, target) if hits > 1 else target.worth
                spent = (group & 1) | (group & 2) << 3 | (group & 4) << 6 | (group & 8) << 9
                left = ZERO if self.one_attack else swings - spent
                spill = self._spill(group, area, target, hits - 1)
                opening = first if first != 0 else area << 4 | group
                self._plan(area, hits - 1, group, left, points + gain, damage + spill, gone, opening)
        if area == RIGHT:
            self._finish(swings, points, damage, gone, first)
        else:
            area = LEFT if area == CENTER else RIGHT
            self._plan(area, them.at(area).hits_left, 1, swings, points, damage, gone, first)

    def _finish(self, swings: i64, points: i64, damage: i64, gone: i64, first: i64) -> None:
        """Whoever is left attacks the fighter."""
        them, life = self.defender, self._life
        self._plans -= 1
        if swings != 0:
            damage += self._direct_damage(swings, gone & 2 != 0)
        if damage != 0:
            points += self._life_worth - them.life_worth(life - damage)
        lethal = damage >= life
        if lethal:
            points += LETHAL + self.weights.overkill * min(damage - life, _MOST_OVERKILL)
        elif damage + self.reach >= life and self.reach_needs & ~gone == 0:
            lethal = True
            points += LETHAL - self.weights.overkill
        if points > self._best:
            self._best, self.lethal = points, lethal
            self.first_target, self.first_group = first >> 4, first & 15

    def _direct_damage(self, swings: i64, center_open: bool) -> i64:
        us, wall = self.attacker, self.defender.item.defense
        if self._marks == 0 and not center_open:
            return 0
        if self._marks == 0 and wall == 0 and not self.one_attack:
            sides = (swings & 15) * us.left.atk + (swings >> 8 & 15) * us.right.atk
            return sides + (swings >> 4 & 15) * us.center.atk + (swings >> 12) * us.item.atk
        able = _ready(swings) & ~self._marked(15, codes.CANNOT_ATTACK_FIGHTER)
        if not center_open:
            able &= self._marked(15, codes.ATTACKS_PAST_CENTER)
        links = self.may_link and self.may_link_fighter and (wall == 0 or self._power(able) >= wall)
        total: i64 = 0
        index: i64 = 0
        while able >> index != 0:
            if able >> index & 1:
                body = us.at(LEFT + index)
                times = swings >> 4 * index & 15
                if body.power < wall:
                    times = 1 if links else 0
                if not self.one_attack:
                    total += body.atk * times
                elif times > 0:
                    total = total + body.atk if links else body.atk if body.atk > total else total
            index += 1
        return total

    def _just_beats(self, group: i64, target: Body) -> bool:
        """The group destroys the target, and would not without any one of its cards that lacks Penetrate."""
        spare = self._power(group) - target.defense
        if spare < 0 or group & (group - 1) == 0:
            return spare >= 0
        needless = group & ~self._piercing
        if (needless & 1 and self._left_power <= spare) or (needless & 2 and self._center_power <= spare):
            return False
        if (needless & 4 and self._right_power <= spare) or (needless & 8 and self._item_power <= spare):
            return False
        barred = target.marks & codes.CANNOT_BE_LINK_ATTACKED or self._marked(group, codes.CANNOT_LINK)
        return self.may_link and not barred

    def _spill(self, group: i64, area: i64, target: Body, hits_left: i64) -> i64:
        """The damage that comes of destroying the target."""
        damage: i64 = target.lifelink if hits_left == 0 else ZERO
        if group & self._piercing and area == CENTER and (hits_left == 0 or self.pierces_souls):
            damage += self.atk_of(group & self._piercing)
        return damage

    def backlash(self, group: i64, target: Body) -> i64:
        """What a target that survives can take with Counterattack."""
        most: i64 = 0
        if target.keywords & COUNTERATTACK:
            area: i64
            for area in range(LEFT, RIGHT + 1):
                body = self.attacker.at(area)
                if group >> (area - LEFT) & 1 and body.defense <= target.power:
                    most = max(most, self.weights.soul if body.hits > 1 else body.worth)
        return most

    def power_of(self, group: i64) -> i64:
        us = self.attacker
        power = (group & 1) * us.left.power + (group >> 1 & 1) * us.center.power
        return power + (group >> 2 & 1) * us.right.power + (group >> 3) * us.item.power

    def _power(self, group: i64) -> i64:
        """The same within an outlook."""
        power = (group & 1) * self._left_power + (group >> 1 & 1) * self._center_power
        return power + (group >> 2 & 1) * self._right_power + (group >> 3) * self._item_power

    def atk_of(self, group: i64) -> i64:
        us = self.attacker
        atk = (group & 1) * us.left.atk + (group >> 1 & 1) * us.center.atk
        return atk + (group >> 2 & 1) * us.right.atk + (group >> 3) * us.item.atk

    def _marked(self, group: i64, mark: i64) -> i64:
        us = self.attacker
        if (us.left.marks | us.center.marks | us.right.marks | us.item.marks) & mark == 0:
            return 0
        found: i64 = 1 if us.left.marks & mark else 0
        found |= 2 if us.center.marks & mark else 0
        found |= 4 if us.right.marks & mark else 0
        return group & (found | _ITEM_BIT if us.item.marks & mark else found)


def _ready(swings: i64) -> i64:
    """A bit for each attacker with an attack left."""
    bits = swings | swings >> 1 | swings >> 2
    return (bits & 1) | (bits >> 3 & 2) | (bits >> 6 & 4) | (bits >> 9 & 8)
