"""The scripted player behind `aggro`, `control` and `balanced`, which differ only in their weights."""

from typing import Final

from mypy_extensions import i64

from fcbtool.cards.facts import REMOVAL, SHIELD, SUPPLY, TRICK, UseFacts
from fcbtool.engine import codes
from fcbtool.engine.codes import ITEM, LEFT, NOWHERE
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import Option, Piece
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.view import View
from fcbtool.policies.policy import Policy
from fcbtool.policies.scripted.attacks import next_attack
from fcbtool.policies.scripted.choices import resolve
from fcbtool.policies.scripted.lineup import Lineup, entry_worth
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.studies import use_facts
from fcbtool.policies.scripted.weights import LETHAL, WIN, ZERO, Weights
from fcbtool.policies.scripted.worth import begin, punished_use, worth

_USES_A_TURN: Final = 40  # past this it is going round in circles
_ANY_ROLE: Final = 31
_NOT_SUPPLY: Final = _ANY_ROLE & ~(1 << SUPPLY)
_LAST_CARDS: Final = 3  # with no more than this in the deck, a charge would hasten the end


class Scripted(Policy):
    def __init__(self, name: str, weights: Weights) -> None:
        super().__init__(name)
        self.weights = weights
        self.player: Player | None = None

    def begin(self, view: View, seed: int, number: int) -> None:
        player = self.player
        if player is None or player.pilot.matchup is not view._game.matchup or player.pilot.player != view.player:
            player = self.player = Player(Pilot(self.weights, view._game, view.player))
        player.forget()

    def choose(self, view: View) -> int:
        assert self.player is not None
        return self.player.decide(view._game)


class Player:
    """The rules of thumb, for one seat in one matchup."""

    def __init__(self, pilot: Pilot) -> None:
        self.pilot: Final = pilot
        self.lineup: Final = Lineup(pilot)
        self.points: i64 = 0  # of the use that `_best_use` found
        # This turn's uses, so that one that failed is not tried again.
        self.turn: i64 = 0
        self.dawn: i64 = 0
        self.uses: i64 = 0
        self.failed: list[Use] = []
        self.last_use: Use | None = None
        self.last_state: i64 = 0
        # The same before the latest decision, in case it is overruled.
        self.earlier_uses: i64 = 0
        self.earlier_use: Use | None = None
        self.earlier_state: i64 = 0
        self.counted = False  # that decision was of a kind whose uses count

    def forget(self) -> None:
        self.turn, self.uses, self.last_use = 0, 0, None
        self.lineup.due = -1
        if len(self.failed) > 0:
            self.failed = []

    def decide(self, game: Game) -> int:
        pilot, decision = self.pilot, game.decision
        pilot.look(game)
        if game.turn != self.turn:
            self.forget()
            self.turn, self.dawn = game.turn, game.clock
        pilot.dawn, self.counted = self.dawn, False
        kind, options = decision.kind, decision.options
        if kind == "counter" or kind == "answer" or kind == "moment":
            choice = self._respond(options, kind)
        elif kind == "attack" or kind == "final":
            choice = self._fight(options)
        elif kind == "main":
            choice = self._main(options)
        elif kind == "charge":
            choice = self._charge(options)
        elif kind == "buddy" or kind == "trigger":
            return 0
        elif kind == "ordered_attack":
            return self._ordered_attack(options)
        else:
            return resolve(pilot, decision)
        self.counted = True
        self.earlier_uses, self.earlier_use, self.earlier_state = self.uses, self.last_use, self.last_state
        if choice < 0:
            return len(options) - 1
        self._count(game, options[choice].use)
        return choice

    def overruled(self, game: Game, index: int) -> None:
        """Call it after `decide` and before `game.choose`, when this other option is to be played."""
        self.lineup.due = -1
        if self.counted:
            self.uses, self.last_use, self.last_state = self.earlier_uses, self.earlier_use, self.earlier_state
            self._count(game, game.decision.options[index].use)

    def _count(self, game: Game, use: Use | None) -> None:
        if use is not None:
            self.uses += 1
            if use.kind == "act":
                self.last_use, self.last_state = use, _progress(game, self.pilot.player)

    def _charge(self, options: list[Option]) -> int:
        """The least useful card."""
        pilot = self.pilot
        gain, price = -pilot.gauge_price(-1), pilot.deck_price(pilot.player, 1)
        if len(pilot.me.deck) <= _LAST_CARDS or price > gain * 2 + pilot.weights.charge_look:
            return -1
        best = -1
        least = pilot.weights.charge_limit + gain - price * 2
        for index, option in enumerate(options):
            if option.piece is not None:
                keep = pilot.keep(option.piece)
                if keep < least:
                    best, least = index, keep
        return best

    def _main(self, options: list[Option]) -> int:
        """A winning use; gauge and cards, if the field can spare their cost; the field; whatever helps the attack."""
        pilot = self.pilot
        if self.uses >= _USES_A_TURN:
            return -1
        supply = self._best_use(options, 1 << SUPPLY, False)
        other, hopeful = -1, pilot.foe.life <= 5
        if hopeful:
            points = self.points
            other = self._best_use(options, _NOT_SUPPLY, False)
            if max(points, self.points) > LETHAL * 2 // 3:
                return min(supply, other) if points == self.points else supply if points > self.points else other
        use = None if supply < 0 else options[supply].use
        if use is not None and use.gauge == 0:
            return supply
        choice = self.lineup.choose(options)
        if use is not None and (choice < 0 or use.gauge + self.lineup.best.gauge() <= len(pilot.me.gauge)):
            return supply
        return choice if choice >= 0 else other if hopeful else self._best_use(options, _NOT_SUPPLY, False)

    def _fight(self, options: list[Option]) -> int:
        # Attacks come first in the list, and passing last.
        choice = -1 if options[len(options) - 2].use is None else self._best_use(options, _ANY_ROLE, True)
        if options[0].kind != "attack" or (choice >= 0 and (self.points > WIN // 2 or options[choice].kind != "call")):
            return choice
        attack = next_attack(self.pilot, options)
        return attack if attack >= 0 else choice

    def _ordered_attack(self, options: list[Option]) -> int:
        pilot = self.pilot
        pilot.sketch()
        for area in range(LEFT, ITEM + 1):
            pilot.ours.at(area).swings = pilot.group_of(options[0]) >> (area - LEFT) & 1
        pilot.marred()
        return max(next_attack(pilot, options), 0)

    def _respond(self, options: list[Option], kind: str) -> int:
        pilot = self.pilot
        if pilot.me.life <= 0:
            return max(self._best_use(options, _ANY_ROLE, False), 0)  # whatever is offered now is a last resort
        choice = self._best_use(options, _ANY_ROLE, True)
        if choice >= 0 and kind == "counter" and self.points < WIN // 2 and self._worse_is_coming(options[choice]):
            return -1
        return choice

    def _worse_is_coming(self, option: Option) -> bool:
        """The turn's one shield is kept for its biggest hit."""
        pilot = self.pilot
        if pilot.game.player == pilot.player or option.use is None or use_facts(option.use).role != SHIELD:
            return False
        pilot.survey()
        pilot.sketch()
        if not pilot.board.at_fighter or (pilot.shields > 1 and pilot.game.rules.counter_cap != "turn"):
            return False
        pilot.board.outlook()
        for area in range(LEFT, ITEM + 1):
            body = pilot.theirs.at(area)
            able = body.swings > 0 and (area != ITEM or pilot.theirs.center.hits == 0)
            if able and body.atk > pilot.board.damage_now and not body.marks & codes.ATTACK_CANNOT_BE_NULLIFIED:
                return pilot.ours.center.hits == 0 and body.power >= pilot.ours.item.defense
        return False

    def _best_use(self, options: list[Option], roles: i64, passing: bool) -> int:
        """The use that gains most, or -1 if none gains. `passing` is any time but one's own main phase."""
        pilot = self.pilot
        best = -1
        most: i64 = 0
        for index, option in enumerate(options):
            use, piece = option.use, option.piece
            if use is None or piece is None:
                continue
            if option.area == NOWHERE and (use.kind == "cast" or use.kind == "act"):
                facts = use_facts(use)
                if not roles >> facts.role & 1 or not self._is_timely(facts, passing) or self._has_failed(use):
                    continue
                points = self._use_worth(option, use, piece, facts)
            elif passing or pilot.me.life <= 0:
                pilot.sketch()
                points = entry_worth(pilot, use, piece, option.area if use.kind == "call" else ITEM, True)
                points -= pilot.weights.hold_final if piece.printed.is_impact_monster else ZERO
            else:
                continue
            if points > most and (self.uses < _USES_A_TURN or points > WIN // 2):
                best, most = index, points
        self.points = most
        return best

    def _is_timely(self, facts: UseFacts, passing: bool) -> bool:
        """Spares working out what cannot matter yet, or was turned down in the main phase."""
        pilot, game = self.pilot, self.pilot.game
        fighting = game.battle is not None and game.battle.live
        if facts.needs_battle and not fighting:
            return False
        if not (passing and facts.any_time) or facts.answers:
            return True
        if game.decision.kind == "answer" and (facts.role == SHIELD or facts.role == TRICK):
            return True
        if game.player != pilot.player:
            return fighting or game.decision.kind == "moment"
        if facts.role == REMOVAL:
            return not fighting and game.decision.kind == "attack" and pilot.foe.at(codes.CENTER) is not None
        return facts.role > SHIELD and (fighting or game.decision.kind == "attack")

    def _has_failed(self, use: Use) -> bool:
        if self.last_use is use and self.last_state == _progress(self.pilot.game, self.pilot.player):
            self.failed.append(use)
            self.last_use = None
        return len(self.failed) > 0 and any(use is other for other in self.failed)

    def _use_worth(self, option: Option, use: Use, piece: Piece, facts: UseFacts) -> i64:
        """What the use does, less its cost and the chance to use the card better later."""
        pilot = self.pilot
        trial = begin(pilot, piece.scope if option.reaction is None else option.reaction.scope)
        points: i64 = 0
        if use.plain_cost:
            points += trial.pay_gauge(use.gauge) if use.gauge > 0 else ZERO
            points += trial.hurt(pilot.player, use.life) if use.life > 0 else ZERO
        else:
            trial.paying, trial.eager = use.plays_card, True
            points += worth(trial, use.cost)
            trial.paying = trial.eager = False
        points += worth(trial, use.effect) + punished_use(trial, use, piece)
        if use.plays_card:
            profile, hold = pilot.profile(piece), self._hold(use, facts)
            if piece.printed.keywords & codes.SET_KEYWORD:
                twin = any(unit.piece.printed is piece.printed for unit in pilot.me.field)
                points += max(profile.text * pilot.weights.set_turns // (150 if twin else 100), 70) + profile.on_entry
            if profile.together and points <= hold and sum([c.printed is piece.printed for c in pilot.me.hand]) > 1:
                points += worth(trial, use.effect) - hold
            points -= hold
        trial.end()
        return points

    def _hold(self, use: Use, facts: UseFacts) -> i64:
        pilot, w, role = self.pilot, self.pilot.weights, facts.role
        hold = w.hold_shield if role == SHIELD else w.hold_trick if role == TRICK else w.hold_spell
        if role == REMOVAL:
            hold = w.hold_removal + (w.hold_counter if use.counter and pilot.game.player == pilot.player else ZERO)
        return max(hold - len(pilot.me.hand) * w.hold_glut, 5)


def _progress(game: Game, player: i64) -> i64:
    """A number that changes with all that a use could be for, and not with what it costs in gauge or life."""
    me, foe = game.fighter(player), game.fighter(1 - player)
    state: i64 = len(me.hand) + 31 * len(foe.hand) + 997 * len(me.deck) + 30011 * len(foe.deck) + 7 * len(foe.gauge)
    state += 1009 * (len(game.lasting) + len(game.laters)) + 50021 * (foe.life % 1000) + 211 * game.attacks
    state += 13 * (len(me.drop) + len(me.gauge))
    for fighter in game.fighters:
        for unit in fighter.field:
            state = (state * 131 + unit.piece.id + 3 * unit.area + 64 * len(unit.soul) + 17 * unit.rested) % 1_000_003
    return state
