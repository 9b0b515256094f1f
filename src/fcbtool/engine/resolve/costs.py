"""Whether a cost can be paid in full, and a card played, before any of it is done."""

from typing import Final, assert_never, cast

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import cards_of, host_of
from fcbtool.abilities.walk import parts_of
from fcbtool.engine import codes
from fcbtool.engine.codes import (
    BUDDY,
    DECK,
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
from fcbtool.engine.model.steps import Cause
from fcbtool.engine.prepare.program import decks_searched
from fcbtool.engine.prepare.ways_to_use import Use, plays_as
from fcbtool.engine.resolve.query import amount, contains, holds, is_who, matches, select
from fcbtool.engine.rules.leaving import can_leave
from fcbtool.engine.rules.protection import forbidden, once_more, protected, soul_protected

_OUT_OF_REACH: Final = (USING, UNUSED, REMOVED, FLAG)
WithCards = t.OnCards | t.Apply | t.Redirect
AlwaysPossible = (
    t.Repeat | t.RockPaperScissors | t.Draw | t.Shuffle | t.Damage | t.Life | t.ReduceDamage | t.Later | t.ExtraTurn
    | t.ExtraPhase | t.TakeLostDeck | t.Win
)  # fmt: skip


class Bill:
    """What the parts of a cost claim so far: gauge, life, top cards, and so many cards out of each group."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.gauge = 0
        self.life = 0
        self.deck = 0
        self.groups: list[list[Piece]] = []
        self.counts: list[int] = []

    def copy(self) -> "Bill":
        bill = Bill(self.scope)
        bill.gauge, bill.life, bill.deck = self.gauge, self.life, self.deck
        bill.groups, bill.counts = self.groups.copy(), self.counts.copy()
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
        self.groups.append(group)
        self.counts.append(count)
        return True


def discount(game: State, use: Use, piece: Piece, resource: t.Resource) -> int:
    total = 0
    for in_force in game.fighter_rules:
        rule = in_force.part.modifier
        if not (isinstance(rule, t.Discount) and rule.resource == resource and rule.of == (use.form or "play")):
            continue
        if is_who(rule.who, piece.owner, in_force.scope) and matches(game, rule.cards, piece, in_force.scope):
            total += rule.amount * amount(game, rule.per, in_force.scope)
    return total


def can_afford(game: State, use: Use, scope: Scope) -> bool:
    gauge, life = 0, 0
    if len(game.fighter_rules) > 0 and use.discounted:
        gauge, life = discount(game, use, scope.source, "gauge"), discount(game, use, scope.source, "life")
    fighter = game.fighter(scope.player)
    if use.gauge - gauge > len(fighter.gauge) or (use.life - life > 0 and use.life - life >= fighter.life):
        return False
    if use.plain_cost or use.cost is None:
        return True
    bill = Bill(scope)
    bill.gauge, bill.life = -gauge, -life
    if use.plays_card:
        bill.claim(scope.source.alone, 1)
    return _possible(game, use.cost, bill)


def possible(game: State, effect: t.Effect, scope: Scope) -> bool:
    """All of it can be done."""
    return _possible(game, effect, Bill(scope))


def worth_asking(game: State, effect: t.Effect, scope: Scope) -> bool:
    """Some of a plain "you may" can be done."""
    parts = parts_of(effect)
    if any(isinstance(part, t.Pay) for part in parts):
        return possible(game, effect, scope)
    for part in parts:
        if isinstance(part, (t.If, t.OneOf, t.Attempt)):
            if _worth_entering(game, part, scope):
                return True
            continue
        cards, host = cards_of(part), host_of(part)
        if host is not None and not select(game, host, scope):
            continue
        if cards is None:
            if not isinstance(part, t.Shuffle) or len(parts) == 1:
                return True
        elif decks_searched(cards, scope.player):
            return True  # nobody knows yet what a search would find
        elif any(can_undergo(game, part, piece, scope) for piece in select(game, cards, scope)):
            return True
    return len(parts) == 0


def _worth_entering(game: State, flow: t.If | t.OneOf | t.Attempt, scope: Scope) -> bool:
    if isinstance(flow, t.If):
        branch = flow.then if holds(game, flow.condition, scope) else flow.otherwise
        return branch is not None and worth_asking(game, branch, scope)
    if isinstance(flow, t.OneOf):
        return any(worth_asking(game, option, scope) for option in flow.options)
    return flow.otherwise is not None or worth_asking(game, flow.action, scope)


def _possible(game: State, step: t.Effect, bill: Bill) -> bool:
    effect, scope = t.closed(step), bill.scope
    if isinstance(effect, t.Steps):
        return all(_possible(game, part, bill) for part in effect.parts)
    if isinstance(effect, t.Pay):
        return _can_pay(game, effect, bill)
    if isinstance(effect, t.If):
        branch = effect.then if holds(game, effect.condition, scope) else effect.otherwise
        return branch is None or _possible(game, branch, bill)
    if isinstance(effect, t.Attempt):
        return effect.optional or effect.otherwise is not None or _possible(game, effect.action, bill)
    if isinstance(effect, t.OneOf):
        for option in effect.options:
            if _possible(game, option, bill.copy()):
                return _possible(game, option, bill)
        return False
    if isinstance(effect, t.Cancel):
        return effect.what != "attack" or (game.battle is not None and game.battle.live)
    if isinstance(effect, WithCards):
        cards, host = cards_of(effect), host_of(effect)
        if host is not None and not select(game, host, scope):
            return False
        return cards is None or _available(game, cards, effect, bill)
    if isinstance(effect, AlwaysPossible):
        return True
    assert_never(effect)


def _can_pay(game: State, pay: t.Pay, bill: Bill) -> bool:
    price = max(amount(game, pay.amount, bill.scope), 0)
    if pay.whose == "opponent":
        opponent = game.fighter(1 - bill.scope.player)
        return price <= (len(opponent.gauge) if pay.resource == "gauge" else opponent.life - 1)
    fighter = game.fighter(bill.scope.player)
    if pay.resource == "gauge":
        bill.gauge += price
        return bill.gauge <= len(fighter.gauge)
    bill.life += price
    return bill.life <= 0 or bill.life < fighter.life


def _available(game: State, cards: t.Cards, effect: t.Effect, bill: Bill) -> bool:
    if isinstance(cards, t.Joined):
        return all(_available(game, part, effect, bill) for part in cards.parts)
    if isinstance(cards, t.Named):
        found = select(game, cards.cards, bill.scope)
        enough = _available(game, cards.cards, effect, bill)
        bill.scope = bill.scope.naming(cards.slot, found, game.where[found[0].id] if found else DECK, game.clock)
        return enough
    scope = bill.scope
    if isinstance(cards, t.Top):
        count = 0 if cards.up_to else amount(game, cards.count, scope)
        if cards.whose == "opponent":
            return count <= len(game.fighter(1 - scope.player).deck)
        bill.deck += count if isinstance(effect, t.Put) else 0
        return max(count, bill.deck) <= len(game.fighter(scope.player).deck)
    if _is_all_there_are(cards):
        return True
    group = [piece for piece in select(game, cards, scope) if can_undergo(game, effect, piece, scope)]
    count = amount(game, cards.least, scope) if isinstance(cards, t.Pick) else 1
    if isinstance(cards, t.Pick) and cards.different_names and len({p.printed.name_key for p in group}) < count:
        return False
    if isinstance(cards, t.Pick) and cards.different_people and len({p.printed.person_key for p in group}) < count:
        return False
    if isinstance(effect, (t.Put, t.Destroy, t.OnTopOf)) and not isinstance(cards, t.Recall):
        return bill.claim(group, count)
    return len(group) >= count


def _is_all_there_are(cards: t.Cards) -> bool:
    """Discarding a whole hand, say, can be done with no cards."""
    if isinstance(cards, t.Only):
        return _is_all_there_are(cards.cards)
    return isinstance(cards, (t.Zone, t.SoulOf)) or (isinstance(cards, t.Recall) and cards.part == "rest")


def can_undergo(game: State, step: t.Effect, piece: Piece, scope: Scope) -> bool:
    """Whether the effect would really happen to this card."""
    effect, place = t.closed(step), game.where[piece.id]
    if isinstance(effect, t.Play):
        return len(ways_to_play(game, effect, piece, scope)) > 0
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
    return (
        len(game.fighter_rules) == 0
        or to != "drop"
        or not forbidden(game, piece.owner, "lose_cards", piece, -1, _by(scope))
    )


def nullifies_lifelink(effect: t.Effect) -> bool:
    modifier = effect.modifier if isinstance(effect, t.Apply) else None
    if not isinstance(modifier, t.Affect):
        return False
    change = modifier.changes[0]
    return isinstance(change, t.Nullify) and change.keyword == "lifelink"


def open_areas(game: State, player: int, names: tuple[str, ...]) -> list[int]:
    return [PLACES[name] for name in names if game.is_open(player, PLACES[name])]


def within_limits(game: State, use: Use, piece: Piece) -> bool:
    for limit in use.limits:
        times = 0
        for spent in game.spent:
            if limit.name is None:
                times += 1 if spent.piece is piece and spent.limit == limit and _same_ability(spent.use, use) else 0
            elif spent.piece.owner == piece.owner and spent.limit.name == limit.name and spent.limit.per == limit.per:
                times += 1
        if times >= limit.times + (once_more(game, piece.owner, limit.name) if use.once_a_game and limit.name else 0):
            return False
    return True


def _same_ability(use: Use, other: Use) -> bool:
    return use is other or (use.plays_card and other.plays_card)


def allowed(game: State, use: Use, scope: Scope) -> bool:
    """Its conditions hold, and no limit or other card stands in the way."""
    for condition in cast(list[t.AnyCondition], use.conditions):  # compiled, a union is the quicker to check
        if not holds(game, condition, scope):
            return False
    piece = scope.source
    fighter = game.fighter(piece.owner)
    if fighter.stopped or not (fighter.usable[piece.printed.index] or use.kind == "trigger"):
        return False
    if len(use.limits) > 0 and not within_limits(game, use, piece):
        return False
    kind = use.kind
    if len(game.fighter_rules) == 0 or kind == "trigger":
        return True
    return not forbidden(
        game, piece.owner, kind if kind == "call" or kind == "cast" or kind == "act" else "equip", piece
    )


def can_call_to(game: State, use: Use, scope: Scope, area: int) -> bool:
    piece, base = scope.source, use.on_top_of
    if not piece.printed.areas >> area & 1 or game.is_closed(piece.owner, area):
        return False
    if base is not None and use.needs_base and base_in(game, base, area, scope) is None:
        return False
    return len(game.fighter_rules) == 0 or not forbidden(game, piece.owner, "call", piece, area)


def base_in(game: State, bases: t.Cards, area: int, scope: Scope) -> Piece | None:
    """The card there that another can go on top of."""
    for unit in game.fighter(scope.player).field:
        if unit.area == area and not unit.oppressing and contains(game, bases, unit.piece, scope):
            return unit.piece
    return None


def ways_to_play(game: State, play: t.Play, piece: Piece, scope: Scope) -> list[Use]:
    """The uses through which an effect can play this card now."""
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
        blank = [use for use in piece.printed.unusable_plays() if use.kind == play.how]
        return [use for use in blank if use.kind != "call" or len(call_areas(game, play, use, piece, scope)) > 0]
    for rule in piece.printed.card.rules:
        only = rule.source if isinstance(rule, t.OnlyBy) and play.how in rule.ways else None
        if only is not None and not matches(game, only, scope.source, scope):
            return []
    return [
        use
        for use in (piece.printed.plays if play.pay else piece.printed.free_plays)
        if plays_as(use, play.how)
        and not use.events
        and allowed(game, use, piece.scope)
        and can_afford(game, use, piece.scope)
        and (use.kind != "call" or len(call_areas(game, play, use, piece, scope)) > 0)
    ]


def call_areas(game: State, play: t.Play, use: Use, piece: Piece, scope: Scope) -> list[int]:
    names = play.areas
    areas = open_areas(game, piece.owner, names) if play.open_area else [PLACES[name] for name in names]
    if play.on_top_of is not None:
        bases = [game.where[base.id] for base in select(game, play.on_top_of, scope) if base.owner == piece.owner]
        areas = [area for area in bases if LEFT <= area <= RIGHT]
    return [area for area in areas if can_call_to(game, use, piece.scope, area)]
