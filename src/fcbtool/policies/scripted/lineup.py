"""Which monsters and item to have on the field this turn, and where."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from fcbtool.engine import codes
from fcbtool.engine.codes import CENTER, HAND, ITEM, LEFT, NOWHERE, RIGHT
from fcbtool.engine.model.pieces import Option, Piece
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.resolve.query import own_level
from fcbtool.policies.scripted.board import EMPTY, Body
from fcbtool.policies.scripted.card_changes import arrive, displaced
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.studies import use_facts
from fcbtool.policies.scripted.trial import Trial
from fcbtool.policies.scripted.weights import LETHAL, ZERO
from fcbtool.policies.scripted.worth import may_be_punished, punished_use, worth

_MOST_RECRUITS: Final = 8
_MOST_ATK: Final[i64] = 10


@mypyc_attr(acyclic=True)
class Recruit:
    """A card that could enter, or the one that holds an area now."""

    def __init__(self, body: Body, points: i64) -> None:
        self.body: Final = body
        self.points = points
        self.damage = body.atk * body.swings
        self.as_guard: i64 = 0  # more in the center
        self.gauge: i64 = 0
        self.areas: i64 = 0  # a bit for each place that it may go to
        self.copies: i64 = 1
        self.use: Use | None = None


@mypyc_attr(acyclic=True)
class Field:
    """One way to fill the three areas and the item."""

    def __init__(
        self, left: Recruit, center: Recruit, right: Recruit, item: Recruit, points: i64, might_win: bool
    ) -> None:
        self.left = left
        self.center = center
        self.right = right
        self.item = item
        self.points = points
        self.might_win = might_win

    def gauge(self) -> i64:
        return self.left.gauge + self.center.gauge + self.right.gauge + self.item.gauge

    def is_complete(self) -> bool:
        return self.left.use is None and self.center.use is None and self.right.use is None and self.item.use is None


_NOBODY: Final = Recruit(EMPTY, 0)
_NO_CHANGE: Final = Field(_NOBODY, _NOBODY, _NOBODY, _NOBODY, 0, False)


class Lineup:
    """Compares every way to fill the item, center, left and right from the hand."""

    def __init__(self, pilot: Pilot) -> None:
        self.pilot: Final = pilot
        self.monsters: list[Recruit] = []
        self.items: list[Recruit] = []
        self.fields: list[Field] = []
        self.best = _NO_CHANGE
        self.most: i64 = 0  # the best lineup's points before its attacks are counted
        self.gauge: i64 = 0
        self.needed: i64 = 0  # damage that might win
        # The lineup is followed without a second thought for as long as nothing else happens.
        self.due: i64 = -1  # the game's count of uses, if only the latest entry has happened
        self.entered: Option | None = None
        self.clock: i64 = 0
        self.simple = True  # no option had to be judged by itself

    def choose(self, options: list[Option]) -> int:
        """The next call or equip of the best lineup, or -1 if the field is best as it is."""
        pilot = self.pilot
        if self._is_on_course():
            choice = self._next(options)
            if choice >= 0 or self.best.is_complete():
                return choice
        self.monsters, self.items = [], []
        self.best = _NO_CHANGE
        self.simple = not pilot.matchup.has_rooms
        lone, lone_points = -1, 0
        recruit = _NOBODY
        for index, option in enumerate(options):
            use, piece = option.use, option.piece
            if use is None or piece is None or not use.plays_card or (option.area == NOWHERE and use.kind == "cast"):
                continue
            pilot.sketch()
            area: i64 = ITEM if option.area == NOWHERE else option.area
            beside = pilot.has_room(piece, area)
            if beside or self._needs_room(use, piece, area):
                self.simple = False
                points = entry_worth(pilot, use, piece, area, False)
                if points > lone_points:
                    lone, lone_points = index, points
                if beside or use_facts(use).sacrifices or pilot.game.where[piece.id] != HAND:
                    continue
            if use is not recruit.use:
                recruit = self._recruit(use, piece, area)
            recruit.areas |= 1 << area
        if len(self.monsters) + len(self.items) == 0:
            return lone
        gain = self._compare()
        return lone if lone >= 0 and lone_points > gain else self._next(options)

    def _is_on_course(self) -> bool:
        game, option, due = self.pilot.game, self.entered, self.due
        self.due = -1
        if option is None or option.piece is None or game.resolutions != due:
            return False
        area = option.area if option.kind == "call" else ITEM
        unit = self.pilot.me.at(area)
        if area == LEFT:
            self.best.left = _NOBODY
        elif area == CENTER:
            self.best.center = _NOBODY
        elif area == RIGHT:
            self.best.right = _NOBODY
        else:
            self.best.item = _NOBODY
        return (
            unit is not None
            and unit.piece.printed is option.piece.printed
            and game.moved_at[unit.piece.id] > self.clock
        )

    def _needs_room(self, use: Use, piece: Piece, area: i64) -> bool:
        """Such an entry is judged by itself, since it changes more than its own area."""
        pilot = self.pilot
        if pilot.game.where[piece.id] != HAND or (not use.plain_cost and use_facts(use).sacrifices):
            return True
        if area == ITEM or not pilot.game.rules.may_call_over_level:
            return False
        # Where one monster must go, calling over it does the same; that is one of the lineups.
        ours = pilot.ours
        most = max(max(ours.left.level, ours.center.level), ours.right.level)
        return ours.level() - most + piece.printed.level > ours.limit

    def _recruit(self, use: Use, piece: Piece, area: i64) -> Recruit:
        pilot, w = self.pilot, self.pilot.weights
        body = pilot.newcomer(piece, area)
        if area != ITEM and len(piece.printed.own_levels) > 0:
            body.level = own_level(pilot.game, piece)
        recruit = Recruit(body, body.worth + _extras(pilot, use, piece, True))
        pilot.sketch()
        if area == ITEM and piece.printed.is_monster:
            recruit.points += body.worth * (w.item - 100) // 100
        recruit.points += self._breaks(body)
        recruit.use, recruit.gauge, recruit.as_guard = use, use.gauge, self._as_guard(body)
        recruit.copies = 0
        for other in pilot.me.hand:
            if other.printed is piece.printed:
                recruit.copies += 1
        group = self.items if area == ITEM else self.monsters
        if len(group) < _MOST_RECRUITS:
            group.append(recruit)
        return recruit

    def _breaks(self, body: Body) -> i64:
        wall = self.pilot.theirs.center
        return self.pilot.weights.breaker if wall.hits > 0 and body.power >= wall.defense else ZERO

    def _as_guard(self, body: Body) -> i64:
        """A monster with Move guards from the side as well."""
        return ZERO if body.keywords & codes.MOVE else self.pilot.seat_worth(body, CENTER)

    def _holder(self, body: Body) -> Recruit:
        if body.hits == 0:
            return _NOBODY
        recruit = Recruit(body, displaced(self.pilot, body) + self._breaks(body))
        recruit.as_guard = self._as_guard(body)
        return recruit

    def _compare(self) -> i64:
        """Finds the best lineup, and returns what it gains."""
        pilot, ours = self.pilot, self.pilot.ours
        left, center = self._holder(ours.left), self._holder(ours.center)
        right, item = self._holder(ours.right), self._holder(ours.item)
        self.gauge = len(pilot.me.gauge)
        pilot.survey()
        self.needed = pilot.theirs.life - (ZERO if pilot.finisher is None else pilot.finisher.reach)
        self.most, self.fields = -LETHAL * 100, []
        self._weigh(left, center, right, item)
        standing = self.fields[0]
        self._fill(left, center, right, item)
        for recruit in self.items:
            if recruit.gauge <= self.gauge:
                self._fill(left, center, right, recruit)
        fields = [f for f in self.fields if f.might_win or f.points + pilot.weights.contender > self.most]
        self.best = fields[0]
        most: i64 = -LETHAL * 100
        won: i64 = 0
        if len(fields) > 1:
            for field in fields:
                if field.points + pilot.weights.contender > self.most or won == 0 or field.points > self.best.points:
                    points = self._with_attacks(field)
                    if points > most:
                        self.best, most, won = field, points, LETHAL if pilot.board.lethal else 0
        return ZERO if self.best is standing else self.best.points - standing.points + won

    def _fill(self, left: Recruit, center: Recruit, right: Recruit, item: Recruit) -> None:
        monsters, limit = self.monsters, self.pilot.ours.limit
        count: i64 = len(monsters)
        twins = left is right  # both sides are empty, so which is which does not matter
        c: i64
        for c in range(-1, count):
            new_center = center if c < 0 else monsters[c]
            if c >= 0 and not new_center.areas >> CENTER & 1:
                continue
            a: i64
            for a in range(-1, count):
                new_left = left if a < 0 else monsters[a]
                level = new_center.body.level + new_left.body.level
                if a >= 0 and (level > limit or not new_left.areas >> LEFT & 1 or (a == c and new_left.copies < 2)):
                    continue
                gauge = self.gauge - item.gauge - new_center.gauge - new_left.gauge
                if gauge < 0 or level > limit:
                    continue
                b: i64
                for b in range(-1, count):
                    new_right = right if b < 0 else monsters[b]
                    if level + new_right.body.level > limit or new_right.gauge > gauge:
                        continue
                    if b >= 0 and (b == a or b == c) and new_right.copies < 2:
                        continue
                    if b >= 0 and (
                        not new_right.areas >> RIGHT & 1 or (twins and b > a and new_right.areas >> LEFT & 1)
                    ):
                        continue
                    changed = a >= 0 or b >= 0 or c >= 0 or item.use is not None
                    if changed and _in_hand(new_left, new_center, new_right, item):
                        self._weigh(new_left, new_center, new_right, item)

    def _weigh(self, left: Recruit, center: Recruit, right: Recruit, item: Recruit) -> None:
        """Keeps the lineup if it is among the best before its attacks are counted, or might win."""
        pilot, w = self.pilot, self.pilot.weights
        points = left.points + center.points + center.as_guard + right.points + item.points
        blocked = center.body.hits > 0 and not center.body.keywords & codes.MOVE
        if blocked and not item.body.marks & codes.ATTACKS_WITH_CENTER:
            points -= min(item.body.atk, _MOST_ATK) * w.item_swing
        might_win = left.damage + center.damage + right.damage + item.damage >= self.needed
        if might_win or points + w.contender > self.most:
            points -= pilot.gauge_price(left.gauge + center.gauge + right.gauge + item.gauge)
            if might_win or points + w.contender > self.most:
                self.most = max(self.most, points)
                self.fields.append(Field(left, center, right, item, points, might_win))

    def _with_attacks(self, field: Field) -> i64:
        pilot, ours = self.pilot, self.pilot.ours
        ours.left, ours.center = field.left.body, field.center.body
        ours.right, ours.item = field.right.body, field.item.body
        pilot.sketched = False
        pilot.aim(self.gauge - field.gauge())
        attacks = pilot.board.outlook()
        winning: i64 = LETHAL if pilot.board.lethal else 0
        return field.points + winning + (attacks - winning) * pilot.weights.foresight // 100

    def _next(self, options: list[Option]) -> int:
        """Entries that free level come first, and those that trigger something last, when it has more to count."""
        pilot = self.pilot
        level: i64 = pilot.me.total_level()
        best, best_rank = -1, 0
        for index, option in enumerate(options):
            area, piece = option.area, option.piece
            wanted = self.best.left if area == LEFT else self.best.center if area == CENTER else self.best.right
            wanted = self.best.item if area == NOWHERE else wanted
            if option.use is None or option.use is not wanted.use or piece is None:
                continue
            old = pilot.me.at(area)
            fits = level + wanted.body.level - (0 if old is None else old.level) <= pilot.me.level_limit
            rank = (3 if fits else 1) + (1 if len(pilot.profile(piece).entries) == 0 else 0)
            if rank > best_rank:
                best, best_rank = index, rank
        if best_rank == 4 and self.simple and self._is_plain_hand():
            self.due, self.entered, self.clock = pilot.game.resolutions + 1, options[best], pilot.game.clock
        return best

    def _is_plain_hand(self) -> bool:
        """No card in hand could be let in by the arrival of another."""
        for piece in self.pilot.me.hand:  # noqa: SIM110
            if self.pilot.profile(piece).choosy:
                return False
        return True


def _in_hand(left: Recruit, center: Recruit, right: Recruit, item: Recruit) -> bool:
    sides = _enough(left, center, right, item) and _enough(right, center, _NOBODY, item)
    return sides and _enough(center, _NOBODY, _NOBODY, item)


def _enough(recruit: Recruit, second: Recruit, third: Recruit, item: Recruit) -> bool:
    """The hand has a copy of the card for each of these that is the same."""
    if recruit.use is None:
        return True
    needed: i64 = 1 + (1 if second is recruit else 0) + (1 if third is recruit else 0)
    return needed + (1 if item.body.piece is recruit.body.piece else 0) <= recruit.copies


def _extras(pilot: Pilot, use: Use, piece: Piece, in_lineup: bool) -> i64:
    """The card from hand, its cost and what its arrival brings. A lineup prices gauge for all its cards at once."""
    w, me, profile = pilot.weights, pilot.me, pilot.profile(piece)
    cards: i64 = len(me.hand)
    points = -max(w.call - cards * w.call_glut, ZERO)
    if pilot.game.turn == 1 and use.kind == "call":
        points -= w.first_turn_call
    if use.form is None and me.buddy_for(piece) is not None:
        points += w.buddy
    if may_be_punished(pilot):
        punishment = Trial(pilot, piece.scope)
        punishment.fights = False
        points += punished_use(punishment, use, piece)
        punishment.end()
    if use.plain_cost:
        points -= (pilot.ours.loss(use.life) if use.life > 0 else ZERO) + (
            ZERO if in_lineup else pilot.gauge_price(use.gauge)
        )
        if len(profile.entries) == 0:
            return points
    trial = Trial(pilot, piece.scope)
    if not use.plain_cost:
        trial.paying, trial.fights = True, False
        points += worth(trial, use.cost) + (pilot.gauge_price(use.gauge) if in_lineup else ZERO)
        if use.on_top_of is not None and piece.printed.keywords & codes.SOULGUARD:
            points += w.soul
        trial.end()
    trial.paying, trial.fights, trial.spent = False, True, use.gauge
    for entry in profile.entries:
        if not pilot.is_blind_to(entry.use) and pilot.hold(entry.conditions, piece):
            points += worth(trial, entry.use.effect)
    trial.end()
    return points


def entry_worth(pilot: Pilot, use: Use, piece: Piece, area: i64, fights: bool) -> i64:
    """One call or equip by itself. With `fights`, what it adds to this turn's attacks counts as well."""
    points = _extras(pilot, use, piece, False)
    trial = Trial(pilot, piece.scope)
    trial.fights = False
    unit = pilot.game.unit(piece)
    if unit is not None:
        points += pilot.weights.call - pilot.unit_worth(unit) * 2 // 3
    elif use.on_top_of is not None:
        points += (pilot.camp(pilot.player).at(area).hits - 1) * pilot.weights.soul
    elif not use.plain_cost:
        trial.paying = True
        worth(trial, use.cost)  # clears the sketch of the cards that pay
    trial.fights = fights
    points += arrive(trial, piece, area, False)
    trial.end()
    return points
