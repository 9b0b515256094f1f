"""The yardstick: a player who takes whatever is biggest now."""

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import UNTOLD
from fcbtool.cards.facts import Facts
from fcbtool.engine.codes import CENTER, FIGHTER, ITEM
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import Option
from fcbtool.engine.model.state import Fighter
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.view import View
from fcbtool.policies.policy import Policy


class Greedy(Policy):
    """Charges a random card, fills the field with its highest ATK, equips, attacks the fighter when it can and else
    the center, linking if it must, and shields at the first chance. It says yes to whatever its cards offer."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.matchup: Matchup | None = None
        self.shields: dict[Use, bool] = {}

    def begin(self, view: View, seed: int, number: int) -> None:
        if view._game.matchup is not self.matchup:
            self.matchup, self.shields = view._game.matchup, {}

    def choose(self, view: View) -> int:
        game = view._game
        kind, options = game.decision.kind, game.decision.options
        if kind == "charge":
            hand = game.fighter(view.player).hand
            printed = hand[view.rng.below(len(hand))].printed
            return _first([option.piece is not None and option.piece.printed is printed for option in options])
        if kind == "main":
            return _best([_entry_score(game.fighter(view.player), option) for option in options])
        if kind in ("attack", "final", "ordered_attack"):
            return _best([_attack_score(game, option) for option in options])
        if kind in ("counter", "answer", "moment"):
            return _first([game.player != view.player and self._is_shield(option.use) for option in options])
        if kind == "pick":
            owner = view.player if isinstance(game.decision.effect, t.Apply) else 1 - view.player
            wanted = [option.piece is not None and option.piece.owner == owner for option in options]
            return wanted.index(True) if True in wanted else 0
        return len(options) - 1 if kind == "move" else 0

    def _is_shield(self, use: Use | None) -> bool:
        if use is None:
            return False
        known = self.shields.get(use)
        if known is None:
            known = self.shields[use] = "shield" in Facts().effect(use.effect, UNTOLD).does
        return known


def _first(wanted: list[bool]) -> int:
    return wanted.index(True) if True in wanted else len(wanted) - 1


def _best(scores: list[int]) -> int:
    most = max(scores)
    return scores.index(most) if most > 0 else len(scores) - 1


def _entry_score(fighter: Fighter, option: Option) -> int:
    if option.piece is None:
        return 0
    printed = option.piece.printed
    size = 1 + printed.atk * 100 + min(printed.power // 1000, 40) * 2
    if option.kind == "equip":
        return size if fighter.at(ITEM) is None else 0
    if (
        option.kind != "call"
        or fighter.at(option.area) is not None
        or fighter.total_level() + printed.level > fighter.level_limit
    ):
        return 0
    return size + (0 if option.area == CENTER else 1)


def _attack_score(game: Game, option: Option) -> int:
    if option.kind != "attack":
        return 1 if option.kind in ("cast", "call") and game.phase == "final" else 0
    if option.area not in (FIGHTER, CENTER):
        return 0
    power = cards = 0
    for unit in game.fighter(game.player).units(option.attackers):
        power += unit.power
        cards += 1
    wall = game.fighter(1 - game.player).at(CENTER if option.area == CENTER else ITEM)
    if wall is not None and power < wall.defense:
        return 0
    return (2000 if option.area == FIGHTER else 1000) - 100 * cards - min(power // 1000, 99)
