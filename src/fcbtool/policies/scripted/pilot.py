"""What one scripted fighter knows at a decision, and its prices for gauge, cards and the deck."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import UNTOLD
from fcbtool.engine import codes
from fcbtool.engine.codes import CENTER, HAND, ITEM, LEFT, SET, SOULGUARD
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import Option, Piece, has
from fcbtool.engine.model.state import Fighter, Unit
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.query.kinds import Test
from fcbtool.engine.rules.check import has_room
from fcbtool.engine.rules.protection import forbidden
from fcbtool.policies.scripted.board import EMPTY, Board, Body, Camp
from fcbtool.policies.scripted.profiles import Finisher, Profile, body_worth, swings_of
from fcbtool.policies.scripted.studies import Passage, Study, study_of, tariff_of
from fcbtool.policies.scripted.weights import WIN, ZERO, Weights

_FULL_HAND: Final[i64] = 8
_GLUT: Final[i64] = 4  # this many cards past that, another is worth nothing
_THIN_DECK: Final = 10
_MOST_THREAT: Final[i64] = 12
_LEAST_GAUGE: Final[i64] = 6  # what gauge is worth however much there is
_LEAST_KEEP: Final[i64] = 5
_MOST_ATK: Final = 1_000_000
_MOST_POWER: Final = 4_000_000_000
_SAFE_FROM_ATTACKS: Final = 3 << codes.HARMS["destroy"] | 3 << codes.HARMS["leave"]


def _milling(cards: list[Piece], studies: list[Study]) -> int:
    total: i64 = 0
    for piece in cards:
        total += studies[piece.printed.index].milled
    return total


class Findable:
    """The cards of one's own deck list that a search may find. It holds the selector, so its id is no other's."""

    def __init__(self, cards: t.Cards, pieces: list[Piece]) -> None:
        self.cards = cards
        self.pieces: Final = pieces


class Pilot:
    """Made once for a matchup and a seat. It reads no hidden card; all points are for its own fighter."""

    def __init__(self, weights: Weights, game: Game, player: i64) -> None:
        matchup = game.matchup
        self.matchup: Final = matchup
        self.weights: Final = weights
        self.game = game
        self.player: Final = player
        self.me = game.fighter(player)
        self.foe = game.fighter(1 - player)
        studies = [study_of(printed.text) for printed in matchup.printed_cards]
        self.studies: Final = studies
        # Emptying the other deck is worth more the more of one's own deck is built for it.
        mills = [_milling(side.cards, studies) for side in matchup.sides]
        tariffs = [tariff_of(weights, min(2 + mill * mill // 100, weights.mill)) for mill in mills]
        self.tariffs: Final = tariffs
        owners = [0] * len(studies)
        for piece in matchup.pieces:
            owners[piece.printed.index] = piece.owner
        profiles: list[Profile] = []
        blind: set[int] = set()
        face_down = any(study.puts_face_down for study in studies)
        for printed in matchup.printed_cards:
            study, owner = studies[printed.index], owners[printed.index]
            profiles.append(study.profile(printed, tariffs[owner]))
            blind.update(study.blind(owner == player, face_down))
        self.profiles: Final = profiles
        self.blind: Final = blind  # the ids of the nodes that would read hidden cards
        self.has_blind: Final = len(blind) > 0
        self.attack_triggers: Final = any(profile.on_attack > 0 for profile in profiles)
        self.passages: Final[dict[int, Passage]] = {}  # by the id of a node, from the first guess on
        self.findable: Final[dict[int, Findable]] = {}  # by the id of a selector
        self.bodies: Final = [EMPTY] * len(matchup.pieces)  # by piece id, from when it is first sketched
        ours, theirs = Camp(weights.own_life, weights.own_last_life), Camp(weights.their_life, weights.their_last_life)
        self.ours: Final = ours
        self.theirs: Final = theirs
        self.board: Final = Board(weights, ours, theirs)
        self.dawn: i64 = 0  # the game's clock at the first decision of this turn
        self.drawn = False  # the board has kept this decision's sketch, to go back to
        self.sketched = False  # it shows that sketch, with the changes of the trial under way
        self.untouched = False  # it shows no change
        self.first_judged = False  # what follows is known of the unchanged sketch
        self.first_standing: i64 = 0
        self.first_damage: i64 = 0
        self.shared = False  # some place of the sketch stands for several cards
        self.judged = False  # `standing` is up to date
        self.standing: i64 = 0
        self.their_atk: i64 = 0
        self.their_power: i64 = 0  # of their strongest card
        self.threatened = False  # their field and one more attacker could deal lethal damage
        # From the hand.
        self.surveyed = False
        self.finisher: Finisher | None = None  # one that lacks only gauge, open areas and a low enough life
        self.sender: Piece | None = None
        self.impact_gauge: i64 = 0
        self.shield_gauge: i64 = 0
        self.shield_price: i64 = 0
        self.shields: i64 = 0
        self.crowd: i64 = 0
        self.smallest: i64 = 0  # the lowest level in hand

    def look(self, game: Game) -> None:
        """Starts on a new decision."""
        if game is not self.game:
            self.game, self.me, self.foe = game, game.fighter(self.player), game.fighter(1 - self.player)
        self.drawn = self.sketched = self.surveyed = self.judged = False

    def profile(self, piece: Piece) -> Profile:
        return self.profiles[piece.printed.index]

    def guess(self, node: t.Effect | t.Change, owner: i64, target: i64) -> i64:
        """For `owner`, what the valuer makes of text that is not tried on the sketch. See `target_of`."""
        if len(self.passages) == 0:
            for study in self.studies:
                self.passages.update(study.passages())
        passage = self.passages.get(id(node))
        return (Passage(UNTOLD) if passage is None else passage).guess(node, self.tariffs[owner], target)

    def is_blind(self, node: t.Node) -> bool:
        return self.has_blind and id(node) in self.blind

    def is_blind_to(self, use: Use) -> bool:
        """Its conditions would read hidden cards."""
        return self.has_blind and any(id(condition) in self.blind for condition in use.conditions)

    def camp(self, player: i64) -> Camp:
        self.sketch()
        return self.ours if player == self.player else self.theirs

    def survey(self) -> None:
        """Notes what the hand holds and what gauge it will need."""
        if self.surveyed:
            return
        self.surveyed = True
        self.finisher, self.sender = None, None
        self.impact_gauge = self.shield_gauge = self.shields = self.crowd = 0
        self.smallest = 99
        for piece in self.me.hand:
            profile = self.profiles[piece.printed.index]
            if profile.is_monster:
                self.crowd += profile.level
                self.smallest = min(self.smallest, profile.level)
            if profile.shield_gauge >= 0:
                self.shield_gauge = (
                    min(self.shield_gauge, profile.shield_gauge) if self.shields else profile.shield_gauge
                )
                self.shields += 1
            if profile.sends is not None:
                self.sender = piece
            finisher = profile.finisher
            if finisher is not None and self.foe.life <= finisher.reach + self.weights.impact_range:
                self.impact_gauge = finisher.use.gauge
            if finisher is not None and finisher.use.life < self.me.life and self.hold(finisher.conditions, piece):
                self.finisher = finisher
        if self.shield_gauge > 0:
            atk = 0
            for unit in self.foe.field:
                atk += unit.atk
            dire = atk >= self.me.life and self.game.player == self.player
            self.shield_price = self.weights.shield_gauge_dire if dire else self.weights.shield_gauge

    def hold(self, conditions: list[Test], piece: Piece) -> bool:
        for condition in conditions:  # noqa: SIM110
            if not condition.holds(self.game, piece.scope):
                return False
        return True

    def sketch(self) -> None:
        """Copies the fields into the board, unless that is done."""
        if not self.sketched:
            self.sketched, self.untouched, self.judged = True, True, False
            if self.drawn:
                self.board.go_back()
            else:
                self._draw()

    def _draw(self) -> None:
        self.drawn, self.first_judged, self.shared = True, False, False
        game, board = self.game, self.board
        mine = game.player == self.player
        board.attacker, board.defender = (self.ours, self.theirs) if mine else (self.theirs, self.ours)
        battle = game.battle
        board.live = battle is not None and battle.live
        board.at_fighter = battle is not None and battle.at_fighter
        board.cushion = 0
        board.one_attack = game.turn == 1
        board.pierces_souls = game.rules.soulguard_still_destroyed
        board.may_link = game.turn > 1 or game.rules.first_turn_link
        board.may_link_fighter = True
        if len(game.fighter_rules) > 0:
            board.may_link = board.may_link and not forbidden(game, game.player, "link_attack")
            board.may_link_fighter = not forbidden(game, game.player, "link_attack_fighter")
        self._sketch_side(self.ours, self.me, mine)
        threat = self._sketch_side(self.theirs, self.foe, not mine)
        self.threatened = threat + 2 >= self.ours.life
        theirs = self.theirs
        self.their_atk = min(threat, _MOST_THREAT)
        self.their_power = max(max(theirs.left.power, theirs.center.power), max(theirs.right.power, theirs.item.power))
        if mine and self.threatened:
            for unit in self.foe.field:
                if unit.area != SET:
                    body = self.bodies[unit.piece.id]
                    body.worth += min(body.atk, 10) * self.weights.threat
        self.aim(len(self.me.gauge))
        board.keep()

    def marred(self) -> None:
        """Some body of the sketch has been changed in place, so there is no going back to it."""
        self.drawn = self.judged = self.untouched = False

    def aim(self, gauge: i64) -> None:
        """Tells the board what an impact can add, with this much gauge left."""
        board = self.board
        board.reach = board.reach_needs = 0
        if board.attacker is self.ours:
            self.survey()
            finisher = self.finisher
            ready = finisher is not None and not (finisher.open_center and self.ours.center.hits > 0)
            if finisher is not None and ready and finisher.use.gauge <= gauge:
                board.reach, board.reach_needs = finisher.reach, finisher.their_areas

    def _sketch_side(self, camp: Camp, fighter: Fighter, attacking: bool) -> i64:
        """Returns the side's ATK in a full turn."""
        battle = self.game.battle
        camp.left = camp.center = camp.right = camp.item = EMPTY
        camp.life = max(min(fighter.life, _MOST_ATK), -_MOST_ATK)
        camp.limit = min(fighter.level_limit, _MOST_POWER)
        total: i64 = 0
        for unit in fighter.field:
            area: i64 = unit.area
            if area == SET:
                continue
            piece = unit.piece
            body, profile = self.bodies[piece.id], self.profiles[piece.printed.index]
            if body is EMPTY:
                body = self.bodies[piece.id] = Body(piece)
            body.level = min(unit.level, _MOST_POWER) if area < ITEM else 0
            body.power, body.defense = min(unit.power, _MOST_POWER), min(unit.defense, _MOST_POWER)
            body.atk, body.keywords, body.marks = min(unit.atk, _MOST_ATK), unit.keywords, unit.marks
            body.hits = 1
            if len(unit.soul) > 0 and body.keywords & SOULGUARD:
                body.hits += len(unit.soul)
            body.lifelink = profile.lifelink
            body.worth = self._worth(unit, profile)
            body.fighting = battle is not None and has(battle.attackers if attacking else battle.targets, piece)
            swings = swings_of(body.keywords)
            total += body.atk * swings
            if attacking and (body.fighting or not unit.rested) and self.may_attack(piece, body.marks):
                body.swings = max(swings - unit.restands, 1) - (1 if unit.rested else 0)
            else:
                body.swings = 0
            if unit.protections != 0 and unit.protections & _SAFE_FROM_ATTACKS and area < ITEM:
                body.defense = _MOST_POWER * 8
            if area > ITEM or unit.oppressing or camp.at(area).hits > 0:
                self._share(camp, area, body, attacking)
            else:
                camp.place(area, body)
        return total

    def _share(self, camp: Camp, area: i64, body: Body, attacking: bool) -> None:
        """The sketch has one card to a place. Of several it shows the one that matters now."""
        self.shared = True
        if area > ITEM:
            area, body.marks = ITEM, body.marks | codes.ATTACKS_WITH_CENTER
        other = camp.at(area)
        if other.hits > 0:
            if body.fighting != other.fighting:
                shown = body.fighting
            elif attacking:
                shown = body.swings > 0 and (other.swings == 0 or body.power > other.power)
            else:
                shown = body.defense > other.defense if area == ITEM else body.defense < other.defense
            body, other = (body, other) if shown else (other, body)
            camp.limit -= other.level
            if attacking and other.fighting:
                body.power, body.atk = body.power + other.power, body.atk + other.atk
            elif not attacking and area == CENTER:
                body.hits += other.hits
        camp.place(area, body)

    def group_of(self, option: Option) -> i64:
        """An attack's cards as bits of the sketch, or 0 if it does not show them all and their target."""
        if not self.shared:
            return option.attackers
        targets = self.foe.units(option.target)
        if len(targets) > 0 and self.theirs.at(option.area).piece is not targets[0].piece:
            return 0
        group: i64 = 0
        for unit in self.me.units(option.attackers):
            area: i64 = min(unit.area, ITEM)
            if self.ours.at(area).piece is not unit.piece:
                return 0
            group |= 1 << (area - LEFT)
        return group

    def has_room(self, piece: Piece, area: i64) -> bool:
        """Its own card can enter beside those that are there."""
        if not self.matchup.has_rooms:
            return False
        there = [unit for unit in self.me.field if unit.area == area and not unit.oppressing]
        return len(there) > 0 and has_room(self.game, [*there, Unit(piece, area)])

    def may_attack(self, piece: Piece, marks: i64) -> bool:
        """Whether the card could still attack this turn, if it stood."""
        game = self.game
        if marks & codes.CANNOT_ATTACK or piece.owner != game.player or (game.turn == 1 and game.attacks > 0):
            return False
        if game.phase == "final":
            return piece.printed.is_impact_monster or marks & codes.ATTACKS_IN_FINAL_PHASE != 0
        return game.phase != "end"

    def outlook(self) -> i64:
        """What the rest of this turn's fighting is worth, as the sketch stands."""
        points = self.board.outlook()
        return points if self.board.attacker is self.ours else -points

    def baseline(self) -> i64:
        self.sketch()
        if self.judged:
            return self.standing
        self.judged = True
        if self.untouched and self.first_judged:
            self.standing, self.board.damage_now = self.first_standing, self.first_damage
        else:
            self.standing = self.outlook()
            if self.untouched:
                self.first_judged, self.first_standing, self.first_damage = True, self.standing, self.board.damage_now
        return self.standing

    def unit_worth(self, unit: Unit) -> i64:
        """To its owner, souls aside."""
        return self._worth(unit, self.profiles[unit.piece.printed.index])

    def _worth(self, unit: Unit, profile: Profile) -> i64:
        w = self.weights
        if unit.area == SET:
            return 40 + profile.text * 2
        worth = profile.body
        if self.game.modified:
            power, defense = min(unit.power, _MOST_POWER), min(unit.defense, _MOST_POWER)
            worth = body_worth(w, power, min(unit.atk, _MOST_ATK), defense, unit.keywords) + profile.text
            worth = worth * w.item // 100 if profile.is_item else worth
        if worth < 10:
            worth = 10
        if unit.piece.owner == self.player:
            return worth
        cards: i64 = len(self.foe.hand)
        return worth * max(w.kill - cards * w.kill_glut, w.kill // 4) // 100

    def newcomer(self, piece: Piece, area: i64) -> Body:
        """The card as it would be on the field."""
        printed, profile = piece.printed, self.profile(piece)
        body = Body(piece)
        body.level = min(printed.level, _MOST_POWER) if area < ITEM else 0
        body.power, body.atk, body.defense = (
            min(printed.power, _MOST_POWER),
            min(printed.atk, _MOST_ATK),
            min(printed.defense, _MOST_POWER),
        )
        body.keywords, body.marks, body.hits = printed.keywords, profile.marks, 1
        body.lifelink, body.worth = profile.lifelink, profile.body
        body.swings = swings_of(body.keywords) if self.may_attack(piece, body.marks) else ZERO
        return body

    def seat_worth(self, body: Body, area: i64) -> i64:
        """What it adds to have this monster in the center, where it guards and is the first to be attacked."""
        if area != CENTER or body.hits == 0:
            return 0
        w = self.weights
        guard = w.guard + min(body.defense, 9000) * w.guard_defense // 1000 + w.guard_low_life // max(self.ours.life, 1)
        guard += self.their_atk * w.guard_atk + (w.guard_holds if body.defense > self.their_power else ZERO)
        return guard + (w.guard_threat if self.threatened else ZERO) - body.worth * w.exposure // 100

    def gauge_price(self, spent: i64) -> i64:
        """What it costs to spend this much gauge; negative for gaining some."""
        if spent == 0:
            return 0
        self.survey()
        w = self.weights
        have: i64 = len(self.me.gauge)
        price: i64 = 0
        nth: i64
        for nth in range(max(min(have - spent, have), ZERO), min(max(have - spent, have), have + 20)):
            price += max(w.gauge - nth * w.gauge_glut, _LEAST_GAUGE)
            price += w.impact_gauge if nth < self.impact_gauge else ZERO
            price += self.shield_price if nth < self.shield_gauge else ZERO
        return price if spent > 0 else -price

    def draw_worth(self, player: i64, cards: i64) -> i64:
        """More cards are worth less and less to a hand that already holds more than it can use."""
        held: i64 = len(self.game.fighter(player).hand)
        if held + cards <= _FULL_HAND:
            return cards * self.weights.draw
        points: i64 = 0
        nth: i64
        for nth in range(held, min(held + cards, _FULL_HAND + _GLUT)):
            points += self.weights.draw * min(_FULL_HAND + _GLUT - nth, _GLUT) // _GLUT
        return points

    def deck_price(self, player: i64, cards: i64) -> i64:
        """What it costs that fighter to have this many cards less in the deck."""
        size: i64 = len(self.game.fighter(player).deck)
        if cards >= size:
            return WIN
        each = self.tariffs[1 - player].mill
        left = size - cards
        each = each * 60 // (20 + left)
        return cards * (each + (600 // left - 600 // _THIN_DECK if left < _THIN_DECK else ZERO))

    def keep(self, piece: Piece) -> i64:
        """What one's own card is worth in hand, beside the others there."""
        self.survey()
        w, profile, me = self.weights, self.profile(piece), self.me
        worth = profile.keep
        if worth == 0 or not self.game.can_use(piece):
            return 0
        if len(profile.conditions) > 0 and not self.hold(profile.conditions, piece):
            worth = worth * w.keep_unready // 100
        twins: i64 = 0
        for other in me.hand:
            if other is not piece and (
                other.printed is piece.printed
                or (profile.is_item and not other.printed.is_monster and self.profile(other).is_item)
            ):
                twins += 1
        worth -= twins * w.keep_twin
        short: i64 = profile.gauge - len(me.gauge) - 1
        worth -= short * w.keep_short if short > 0 else ZERO
        if profile.shield_gauge >= 0:
            worth += w.keep_shield_late // max(min(me.life, 99), 1)
        finisher = profile.finisher
        if profile.is_monster:
            others = self.crowd + me.total_level() - (profile.level if self.game.where[piece.id] == HAND else ZERO)
            worth -= others * w.keep_crowd * (1 + profile.level) // 2
            if me.buddy_for(piece) is not None:
                worth += w.buddy // 2
        elif profile.is_item:
            item = me.at(ITEM)
            if item is not None:
                worth = min(worth, 30 + profile.body - self.profile(item.piece).body)
            worth -= twins * w.keep_item // 3
        elif finisher is not None:
            distance: i64 = min(self.foe.life, 20) - finisher.reach
            worth = worth * 4 // (4 + max(distance - 1, 0)) // (1 + twins)
        return max(worth, _LEAST_KEEP)
