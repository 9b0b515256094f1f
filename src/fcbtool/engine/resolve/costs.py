"""Whether a cost can be paid in full, and a card played, before any of it is done."""

from typing import Final, assert_never

from mypy_extensions import i64, mypyc_attr

from fcbtool.abilities import tree as t
from fcbtool.engine import codes
from fcbtool.engine.codes import (
    BUDDY,
    DECK,
    DISCOUNT,
    DROP,
    FLAG,
    HAND,
    ITEM,
    LEFT,
    LIFELINK,
    PLACES,
    REMOVED,
    RIGHT,
    SOUL,
    UNUSED,
    USING,
)
from fcbtool.engine.model.pieces import Piece, Scope, has
from fcbtool.engine.model.state import State
from fcbtool.engine.model.steps import NO_COUNTS, RULES, Cause
from fcbtool.engine.prepare import demands
from fcbtool.engine.prepare.demands import Claim, Demand, Part, WithCards
from fcbtool.engine.prepare.ways_to_use import Use, plays_as
from fcbtool.engine.query.kinds import Selector, includes
from fcbtool.engine.resolve.query import matches, select
from fcbtool.engine.rules.leaving import can_leave
from fcbtool.engine.rules.protection import barred, forbidden, once_more, protected, soul_protected

_OUT_OF_REACH: Final = (USING, UNUSED, REMOVED, FLAG)
_NO_GROUPS: Final[list[list[Piece]]] = []


@mypyc_attr(acyclic=True, free_list_len=1)
class Bill:
    """What the parts of a cost claim so far: gauge, life, top cards, and so many cards out of each group.

    `spared` is the card being played, which cannot pay for itself. With `alone`, only one group is taken from.
    """

    def __init__(self, scope: Scope, spared: Piece | None, alone: bool) -> None:
        self.scope = scope
        self.spared = spared
        self.alone = alone
        self.gauge = 0
        self.life = 0
        self.deck = 0
        self.groups = _NO_GROUPS
        self.counts = NO_COUNTS

    def copy(self) -> "Bill":
        bill = Bill(self.scope, self.spared, self.alone)
        bill.gauge, bill.life, bill.deck = self.gauge, self.life, self.deck
        bill.groups, bill.counts = self.groups, self.counts
        return bill

    def claim(self, group: list[Piece], count: int) -> bool:
        """Whether every claim can still be met with different cards (Hall's condition)."""
        earlier = min(len(self.groups), 6)
        for chosen in range(1 << earlier):
            pool, needed = group, count
            for index in range(earlier):
                if chosen >> index & 1:
                    pool = pool + [piece for piece in self.groups[index] if not has(pool, piece)]
                    needed += self.counts[index]
            if len(pool) < needed:
                return False
        self.groups, self.counts = [*self.groups, group], [*self.counts, count]
        return True


def discount(game: State, use: Use, piece: Piece, resource: t.Resource) -> int:
    total = 0
    for in_force in game.fighter_rules:
        part, rule, scope = in_force.part, in_force.part.modifier, in_force.scope
        if not (isinstance(rule, t.Discount) and rule.resource == resource and rule.of == (use.form or "play")):
            continue
        if includes(part.whose, piece.owner, scope) and (
            part.wanted is None or part.wanted.matches(game, piece, scope)
        ):
            total += part.amount.value(game, scope)
    return total


def can_afford(game: State, use: Use, scope: Scope) -> bool:
    gauge, life, fighter = 0, 0, game.fighter(scope.player)
    if use.discounted and fighter.ruled & DISCOUNT:
        gauge, life = discount(game, use, scope.source, "gauge"), discount(game, use, scope.source, "life")
    if use.gauge - gauge > len(fighter.gauge) or (use.life - life > 0 and use.life - life >= fighter.life):
        return False
    demand = use.demand
    if demand is None:
        return True
    bill = Bill(scope, scope.source if use.plays_card else None, demand.takings <= 1)
    bill.gauge, bill.life = -gauge, -life
    return _possible(game, demand, bill)


def possible(game: State, demand: Demand, scope: Scope) -> bool:
    """All of it can be done."""
    return _possible(game, demand, Bill(scope, None, demand.takings <= 1))


def worth_asking(game: State, demand: Demand, scope: Scope) -> bool:
    """Some of a plain "you may" can be done."""
    if demand.pays:
        return possible(game, demand, scope)
    for part in demand.parts:
        if _worth_entering(game, part, scope) and not (isinstance(part.effect, t.Shuffle) and len(demand.parts) > 1):
            return True
    return len(demand.parts) == 0


def _worth_entering(game: State, part: Part, scope: Scope) -> bool:
    if part.kind == demands.IF:
        branch = _branch(game, part, scope)
        return branch is not None and worth_asking(game, branch, scope)
    if part.kind == demands.ONE_OF or len(part.branches) > 0:
        return any(worth_asking(game, branch, scope) for branch in part.branches)
    if part.hosts is not None and part.hosts.count(game, scope, 1) == 0:
        return False
    if part.cards is None or part.searches:  # nobody knows yet what a search would find
        return True
    return any(can_undergo(game, part.effect, piece, scope) for piece in part.cards.select(game, scope))


def _branch(game: State, part: Part, scope: Scope) -> Demand | None:
    """Of an If."""
    taken = 0 if part.test is None or part.test.holds(game, scope) else 1
    return part.branches[taken] if taken < len(part.branches) else None


def _possible(game: State, demand: Demand, bill: Bill) -> bool:
    for part in demand.parts:  # noqa: SIM110
        if part.kind != demands.FREE and not _can_do(game, part, bill):
            return False
    return True


def _can_do(game: State, part: Part, bill: Bill) -> bool:
    kind = part.kind
    if kind == demands.PAY:
        return _can_pay(game, part, bill)
    if kind == demands.CARDS:
        if part.hosts is not None and part.hosts.count(game, bill.scope, 1) == 0:
            return False
        return all(_available(game, claim, part.effect, bill) for claim in part.claims)
    if kind == demands.IF:
        branch = _branch(game, part, bill.scope)
        return branch is None or _possible(game, branch, bill)
    if kind == demands.ATTEMPT:
        return not part.binds or all(_possible(game, action, bill) for action in part.branches)
    if kind == demands.ONE_OF:
        for option in part.branches:
            if _possible(game, option, bill.copy()):
                return _possible(game, option, bill)
        return False
    assert kind == demands.LIVE_ATTACK
    return game.battle is not None and game.battle.live


def _can_pay(game: State, pay: Part, bill: Bill) -> bool:
    price = max(pay.price.value(game, bill.scope), 0)
    if pay.opposing:
        opponent = game.fighter(1 - bill.scope.player)
        return price <= (len(opponent.gauge) if pay.of_gauge else opponent.life - 1)
    fighter = game.fighter(bill.scope.player)
    if pay.of_gauge:
        bill.gauge += price
        return bill.gauge <= len(fighter.gauge)
    bill.life += price
    return bill.life <= 0 or bill.life < fighter.life


def _available(game: State, claim: Claim, effect: t.Effect, bill: Bill) -> bool:
    scope = bill.scope
    if claim.kind == demands.NAME:
        found = claim.cards.select(game, scope)
        bill.scope = scope.naming(claim.slot, found, game.where[found[0].id] if found else DECK, game.clock)
        return True
    count = claim.count.value(game, scope)
    if claim.kind == demands.TOP:
        if claim.opposing:
            return count <= len(game.fighter(1 - scope.player).deck)
        bill.deck += count if claim.takes else 0
        return max(count, bill.deck) <= len(game.fighter(scope.player).deck)
    if count <= 0 and bill.alone:
        return True
    spared, found = bill.spared if claim.takes else None, claim.cards.select(game, scope)
    if (bill.alone or not claim.takes) and not (claim.different_names or claim.different_people):
        for piece in found:
            count -= 1 if count > 0 and piece is not spared and can_undergo(game, effect, piece, scope) else 0
        return count <= 0
    group = [piece for piece in found if can_undergo(game, effect, piece, scope)]
    if claim.different_names and len({piece.printed.name_key for piece in group}) < count:
        return False
    if claim.different_people and len({piece.printed.person_key for piece in group}) < count:
        return False
    return bill.claim([piece for piece in group if piece is not spared], count) if claim.takes else len(group) >= count


def can_undergo(game: State, step: t.Effect, piece: Piece, scope: Scope) -> bool:
    """Whether the effect would really happen to this card."""
    effect, place = t.closed(step), game.where[piece.id]
    if isinstance(effect, t.Play):
        return len(ways_to_play(game, effect, effect.on_top_of, piece, scope)) > 0
    if isinstance(effect, t.Put) and place < LEFT:
        return _can_be_taken(game, piece, effect.to, scope)
    if isinstance(effect, (t.Choose, t.Look)):
        return True
    fighter = game.fighter(piece.owner)
    if isinstance(effect, t.Disguise):
        blanks = game.matchup.blanks[effect.card][piece.owner]
        spare = place < LEFT and any(game.where[blank.id] == UNUSED for blank in blanks[:-1])
        return spare and _can_be_taken(game, piece, "soul", scope)
    if isinstance(effect, t.Flip):
        barred = effect.how == "face_down" and forbidden(game, piece.owner, "be_flipped", cause=_by(scope))
        return has(fighter.top_flags(), piece) and not barred
    unit = game.unit(piece)
    if nullifies_lifelink(effect):
        waiting = any(one.use.keyword == LIFELINK and one.scope.source is piece for one in game.triggers)
        return waiting if unit is None else unit.keywords & LIFELINK != 0
    if unit is None:
        if place == BUDDY and isinstance(effect, (t.Rest, t.Stand)):
            return has(fighter.rested_buddies, piece) == isinstance(effect, t.Stand)
        return isinstance(effect, t.Apply) and (place == USING or place == FLAG)
    if isinstance(effect, (t.Put, t.Destroy)):
        to = HAND if isinstance(effect, t.Put) and effect.to == "hand" else DROP
        return can_leave(game, unit, to, isinstance(effect, t.Destroy), _by(scope))
    if isinstance(effect, t.Rest):
        return not unit.rested and not protected(game, unit, "rest", _by(scope))
    if isinstance(effect, t.Stand):
        return unit.rested and not (unit.marks & codes.CANNOT_STAND or protected(game, unit, "stand", _by(scope)))
    if isinstance(effect, t.MoveTo):
        free = unit.is_monster and not protected(game, unit, "move", _by(scope))
        side = 1 - piece.owner if effect.oppress else piece.owner
        return free and (not unit.oppressing if effect.rearrange else len(open_areas(game, side, effect.areas)) > 0)
    if isinstance(effect, t.OnTopOf):
        return unit.area <= ITEM and not (unit.oppressing or piece is scope.source)
    if isinstance(effect, t.Redirect):
        return unit.is_monster
    if isinstance(effect, (t.Apply, t.AttackWith)) or not isinstance(effect, WithCards):
        return True
    assert_never(effect)


def _by(scope: Scope) -> Cause:
    return Cause("effect", scope.player, scope.source.alone)


def _can_be_taken(game: State, piece: Piece, to: t.Destination, scope: Scope) -> bool:
    """From off the field. Open flags and buddies stay where they are."""
    place, fighter = game.where[piece.id], game.fighter(piece.owner)
    if to == "flag" and piece.printed.card.type != "Flag":
        return False
    if place == SOUL:
        return not soul_protected(game, piece, _by(scope))
    if place == FLAG:
        return has(fighter.covered, piece) and (to == "flag" or piece.printed.card.type != "Flag")
    if place == BUDDY:
        return has(fighter.face_down, piece) and not has(fighter.side.piles[BUDDY], piece)
    if place == UNUSED or place == REMOVED:
        return False
    return fighter.ruled == 0 or to != "drop" or not forbidden(game, piece.owner, "lose_cards", piece, -1, _by(scope))


def nullifies_lifelink(effect: t.Effect) -> bool:
    modifier = effect.modifier if isinstance(effect, t.Apply) else None
    if not isinstance(modifier, t.Affect):
        return False
    change = modifier.changes[0]
    return isinstance(change, t.Nullify) and change.keyword == "lifelink"


def open_areas(game: State, player: i64, names: tuple[str, ...]) -> list[int]:
    return [PLACES[name] for name in names if game.is_open(player, PLACES[name])]


def within_limits(game: State, use: Use, piece: Piece) -> bool:
    for limit in use.limits:
        times = 0
        for spent in game.spent:
            if limit.name is None:
                same = spent.piece is piece and _same_ability(spent.use, use)
                times += 1 if same and (spent.limit is limit or spent.limit == limit) else 0
            elif spent.piece.owner == piece.owner and spent.limit.name == limit.name and spent.limit.per == limit.per:
                times += 1
        if times >= limit.times + (once_more(game, piece.owner, limit.name) if use.once_a_game and limit.name else 0):
            return False
    return True


def _same_ability(use: Use, other: Use) -> bool:
    return use is other or (use.plays_card and other.plays_card)


def allowed(game: State, use: Use, scope: Scope) -> bool:
    """Its conditions hold, and no limit or other card stands in the way."""
    piece = scope.source
    fighter = game.fighter(piece.owner)
    if fighter.stopped or not (use.triggered or game.can_use(piece)):
        return False
    if len(use.limits) > 0 and not within_limits(game, use, piece):
        return False
    if use.test is not None and not use.test.holds(game, scope):
        return False
    return not (fighter.ruled & use.action and barred(game, piece.owner, use.action, piece, -1, RULES))


def can_call_to(game: State, use: Use, scope: Scope, area: i64) -> bool:
    piece, base = scope.source, use.bases
    if not piece.printed.areas >> area & 1 or (game.matchup.has_oppression and game.is_closed(piece.owner, area)):
        return False
    if base is not None and use.needs_base and base_in(game, base, area, scope) is None:
        return False
    return not forbidden(game, piece.owner, "call", piece, area)


def base_in(game: State, bases: Selector, area: i64, scope: Scope) -> Piece | None:
    """The card there that another can go on top of."""
    for unit in game.fighter(scope.player).field:
        if unit.area == area and not unit.oppressing and bases.covers(game, unit.piece, unit, scope):
            return unit.piece
    return None


def ways_to_play(game: State, play: t.Play, bases: t.Cards | None, piece: Piece, scope: Scope) -> list[Use]:
    """The uses through which an effect can play this card now, on top of one of `bases`."""
    place = game.where[piece.id]
    if place >= (ITEM if play.how in ("transform", "ride") else LEFT) or place in _OUT_OF_REACH:
        return []
    if (
        len(game.fighter_rules) > 0
        and play.how == "call"
        and forbidden(game, piece.owner, "call", piece, -1, _by(scope))
    ):
        return []
    if play.buddy and game.fighter(piece.owner).buddy_for(piece) is None:
        return []
    if not game.can_use(piece):
        blank = [use for use in piece.printed.text.unusable_plays() if use.kind == play.how]
        return [use for use in blank if use.kind != "call" or len(call_areas(game, play, bases, use, piece, scope)) > 0]
    for rule in piece.printed.text.only_by:
        only = rule.source if play.how in rule.ways else None
        if only is not None and not matches(game, only, scope.source, scope):
            return []
    return [
        use
        for use in (piece.printed.plays if play.pay else piece.printed.free_plays)
        if plays_as(use, play.how)
        and not use.events
        and allowed(game, use, piece.scope)
        and can_afford(game, use, piece.scope)
        and (use.kind != "call" or len(call_areas(game, play, bases, use, piece, scope)) > 0)
    ]


def call_areas(game: State, play: t.Play, bases: t.Cards | None, use: Use, piece: Piece, scope: Scope) -> list[int]:
    names = play.areas
    areas = open_areas(game, piece.owner, names) if play.open_area else [PLACES[name] for name in names]
    if bases is not None:
        places = [game.where[base.id] for base in select(game, bases, scope) if base.owner == piece.owner]
        areas = [area for area in places if LEFT <= area <= RIGHT]
    return [area for area in areas if can_call_to(game, use, piece.scope, area)]
