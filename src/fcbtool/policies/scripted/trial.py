"""An ability being tried on the sketch."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from fcbtool.abilities import tree as t
from fcbtool.engine import codes
from fcbtool.engine.codes import ITEM, LEFT, NOWHERE, RIGHT
from fcbtool.engine.model.pieces import Piece, Scope
from fcbtool.engine.prepare.program import NO_CARDS
from fcbtool.policies.scripted.board import Body, Camp
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.studies import target_of
from fcbtool.policies.scripted.weights import ZERO

_PILES: Final[dict[int, t.ZoneName]] = {codes.HAND: "hand", codes.GAUGE: "gauge", codes.SOUL: "soul"}
_NO_NAMES: Final[list[t.Named]] = []


@mypyc_attr(acyclic=True)
class Trial:
    """An ability being tried. Its changes stay on the sketch until `end`, so that its parts add up."""

    def __init__(self, pilot: Pilot, scope: Scope) -> None:
        self.pilot: Final = pilot
        self.scope = scope
        self.changed = False
        self.failed = False  # the latest "if you do" would not be done
        self.eager = False  # an "if you do" hangs on the pick, so at least one card is taken
        self.paying = False  # this is the card's own cost
        self.fights = True  # changes count for this turn's fighting too
        self.spent: i64 = 0  # gauge
        self._names = _NO_NAMES  # picks whose purpose is still to come

    def branch(self) -> "Trial":
        trial = Trial(self.pilot, self.scope)
        trial.paying, trial.fights, trial.spent, trial._names = self.paying, self.fights, self.spent, self._names
        return trial

    def end(self) -> None:
        if self.changed:
            self.pilot.sketched = self.changed = False

    def is_ours(self, who: str) -> bool:
        return (who == "you") == (self.scope.player == self.pilot.player)

    def signed(self, player: i64, points: i64) -> i64:
        return points if player == self.pilot.player else -points

    def guess(self, effect: t.Effect, target: Piece | None = None, place: i64 = LEFT) -> i64:
        """The valuer's price for an effect that is not tried; with `target`, when done to that card in that place."""
        owner = self.scope.player
        code: i64 = 0
        if target is not None:
            name: t.ZoneName = "field" if place >= LEFT else _PILES.get(place, "drop")  # where a card is worth nothing
            code = target_of(name, target.owner == owner)
        return self.signed(owner, self.pilot.guess(effect, owner, code))

    def postpone(self, cards: t.Cards) -> None:
        if isinstance(cards, t.Named):
            self._names = [*self._names, cards]

    def postponed(self, slot: int) -> t.Cards:
        for named in self._names:
            if named.slot == slot:
                return named.cards
        return NO_CARDS

    def name(self, slot: int, pieces: list[Piece]) -> None:
        self._names = [named for named in self._names if named.slot != slot]
        self.scope = self.scope.naming(slot, pieces, NOWHERE, 0)
        self.scope.affected = self.scope.affected + pieces

    def before(self) -> i64:
        self.pilot.sketch()
        return self.pilot.baseline() if self.fights else ZERO

    def settle(self, before: i64) -> i64:
        """Keeps a change to the sketch, and returns what it does to this turn's fighting."""
        pilot = self.pilot
        self.changed, pilot.judged, pilot.untouched = True, False, False
        return pilot.baseline() - before if self.fights else ZERO

    def swap(self, camp: Camp, area: i64, body: Body, stays: bool) -> i64:
        """The same for putting a body in an area, which is taken back unless `stays`."""
        before, old = self.before(), camp.at(area)
        camp.place(area, body)
        if stays:
            return self.settle(before)
        gain: i64 = self.pilot.outlook() - before if self.fights else ZERO
        camp.place(area, old)
        return gain

    def pay_gauge(self, gauge: i64) -> i64:
        pilot = self.pilot
        pilot.survey()
        price = pilot.gauge_price(self.spent + gauge) - pilot.gauge_price(self.spent)
        self.spent += gauge
        if self.fights and pilot.impact_gauge > len(pilot.me.gauge) - self.spent and pilot.game.phase != "final":
            before = self.before()
            pilot.aim(len(pilot.me.gauge) - self.spent)
            return self.settle(before) - price
        return -price

    def hurt(self, player: i64, damage: i64) -> i64:
        camp = self.pilot.camp(player)
        loss = camp.loss(damage)
        if camp is self.pilot.board.attacker or camp.life <= damage or camp.life <= 0:
            camp.life -= damage
            self.changed, self.pilot.untouched = True, False
            return self.signed(player, -loss)
        before = self.before()
        camp.life -= damage
        return self.signed(player, -loss) + self.settle(before)

    def cushion(self, by: i64) -> i64:
        before = self.before()
        self.pilot.board.cushion += by
        return self.settle(before)

    def nullify_attack(self) -> i64:
        self.pilot.sketch()
        if not self.pilot.board.live or _attack_is(self.pilot, codes.ATTACK_CANNOT_BE_NULLIFIED):
            self.failed = True
            return 0
        return self.end_battle()

    def end_battle(self) -> i64:
        before = self.before()
        self.pilot.board.live = False
        return self.settle(before)

    def redirect(self, area: i64) -> i64:
        """To the defender's monster there, or with NOWHERE to the fighter."""
        before, board = self.before(), self.pilot.board
        if not board.live or _attack_is(self.pilot, codes.ATTACK_CANNOT_BE_REDIRECTED):
            return 0
        for other in range(LEFT, RIGHT + 1):
            body = board.defender.at(other)
            body.fighting = other == area and body.hits > 0
        board.at_fighter = area == NOWHERE
        self.pilot.marred()
        return self.settle(before)


def _attack_is(pilot: Pilot, mark: i64) -> bool:
    camp = pilot.board.attacker
    return any(camp.at(area).fighting and camp.at(area).marks & mark != 0 for area in range(LEFT, ITEM + 1))
