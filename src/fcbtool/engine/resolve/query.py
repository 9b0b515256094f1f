"""Reading the game through the ability tree: which cards, how many, whether something holds.

A `Pick` stands for its candidates here, so that costs can be checked and policies can look before they choose.
"""

from typing import assert_never, cast

from fcbtool.abilities import tree as t
from fcbtool.cards.names import attribute_key, world_key
from fcbtool.cards.traits import compare, deck_rule, printed_stat
from fcbtool.engine.codes import (
    BUDDY,
    CENTER,
    COUNTS_AS_BUDDY,
    DROP,
    FIELD_BITS,
    ITEM,
    KEYWORDS,
    LEFT,
    PLACES,
    RIGHT,
    SET,
    SOUL,
    USING,
)
from fcbtool.engine.model.pieces import NO_PIECES, Piece, Scope, has
from fcbtool.engine.model.state import NO_UNITS, Battle, Fighter, State, Unit


def is_who(who: t.Who, player: int, scope: Scope) -> bool:
    return who == "each" or (who == "you") == (player == scope.player)


def players(game: State, who: t.Who, scope: Scope) -> list[int]:
    if who == "each":
        return [game.player, 1 - game.player]
    return [scope.player if who == "you" else 1 - scope.player]


def select(game: State, selector: t.Cards, scope: Scope) -> list[Piece]:
    """The caller must not change the list, and must copy it before moving any card."""
    cards = t.closed(selector)
    if isinstance(cards, t.Only):
        wanted = cards.filter
        return [piece for piece in select(game, cards.cards, scope) if matches(game, wanted, piece, scope)]
    if isinstance(cards, t.Zone):
        if cards.whose == "each":
            fighters = game.fighters
            return _zone(fighters[game.player], cards.zone) + _zone(fighters[1 - game.player], cards.zone)
        return _zone(game.fighter(scope.player if cards.whose == "you" else 1 - scope.player), cards.zone)
    if isinstance(cards, t.Recall):
        return _recalled(game, cards, scope)
    if isinstance(cards, t.Ref):
        return _referred(game, cards.which, scope)
    if isinstance(cards, t.Pick):
        return select(game, cards.among, scope)
    if isinstance(cards, t.Named):
        return select(game, cards.cards, scope)
    found: list[Piece] = []
    if isinstance(cards, t.Top):
        depth = amount(game, cards.count, scope)
        for player in players(game, cards.whose, scope):
            deck = game.fighter(player).deck
            for index in range(min(depth, len(deck))):
                found.append(deck[index if cards.bottom else -1 - index])
    elif isinstance(cards, t.SoulOf):
        for piece in select(game, cards.cards, scope):
            found += soul_of(game, piece)
    elif isinstance(cards, t.Joined):
        for part in cards.parts:
            found += [piece for piece in select(game, part, scope) if not has(found, piece)]
    else:
        assert_never(cards)
    return found


def count(game: State, cards: t.Cards, scope: Scope) -> int:
    """`len(select(...))`, building fewer lists."""
    if not isinstance(cards, t.Only):
        return len(select(game, cards, scope))
    total, source = 0, cards.cards
    if isinstance(source, t.Zone) and source.zone == "field":
        for player in range(2):
            for unit in game.fighter(player).field if is_who(source.whose, player, scope) else NO_UNITS:
                total += 1 if matches(game, cards.filter, unit.piece, scope) else 0
        return total
    for piece in select(game, cards.cards, scope):
        if matches(game, cards.filter, piece, scope):
            total += 1
    return total


def contains(game: State, cards: t.Cards, piece: Piece, scope: Scope) -> bool:
    if isinstance(cards, t.Only):
        return contains(game, cards.cards, piece, scope) and matches(game, cards.filter, piece, scope)
    if isinstance(cards, t.Zone):
        place, zone = game.where[piece.id], cards.zone
        last = game.last_seen(piece) if piece is scope.fallen else None
        if last is not None:
            place = last.area
        if zone == "field":
            return place >= LEFT and is_who(cards.whose, piece.owner, scope)
        if zone == "hand" or zone == "drop" or zone == "center" or zone == "deck" or last is not None:
            return place == PLACES.get(zone) and is_who(cards.whose, piece.owner, scope)
    return has(select(game, cards, scope), piece)


def soul_of(game: State, piece: Piece) -> list[Piece]:
    unit = game.holder(piece)
    if unit is not None:
        return unit.soul
    unit = game.last_seen(piece)
    return NO_PIECES if unit is None else [soul for soul in unit.soul if game.where[soul.id] == DROP]


def _zone(fighter: Fighter, zone: t.ZoneName) -> list[Piece]:
    if zone == "field":
        return [unit.piece for unit in fighter.field]
    if zone == "center" or zone == "left" or zone == "right" or zone == "item":
        area, found = CENTER if zone == "center" else PLACES[zone], NO_PIECES
        for unit in fighter.field:
            if unit.area == area and not unit.oppressing:
                found = unit.piece.alone if len(found) == 0 else found + unit.piece.alone
        return found
    if zone == "hand":
        return fighter.hand
    if zone == "drop" or zone == "deck" or zone == "gauge" or zone == "buddy":
        return fighter.piles[PLACES[zone]]
    if zone == "soul":
        return [soul for unit in fighter.field for soul in unit.soul]
    if zone == "flag":
        return fighter.top_flags()
    if zone == "under_flag":
        return [piece for piece in fighter.covered if deck_rule(piece.printed.card, "back_of") is None]
    if zone == "first_flag":
        return fighter.side.flag.alone
    assert_never(zone)


def _recalled(game: State, recall: t.Recall, scope: Scope) -> list[Piece]:
    slot = scope.slot(recall.slot)
    if recall.part == "all":
        return slot.pieces
    if recall.part == "affected":
        return [piece for piece in slot.pieces if has(scope.affected, piece)]
    if recall.part == "rest":
        return [piece for piece in slot.pieces if game.where[piece.id] == slot.zone and not has(scope.taken, piece)]
    assert_never(recall.part)


def _referred(game: State, which: t.Reference, scope: Scope) -> list[Piece]:
    if which == "this":
        return scope.source.alone
    if which == "host":
        unit = game.host(scope.source) if game.where[scope.source.id] == SOUL else None
        return scope.host if unit is None else unit.piece.alone
    if which == "event":
        return scope.event
    if which == "other":
        return scope.other
    if which == "answered":
        return scope.answered
    battle = game.battle
    if which == "attackers":
        return NO_PIECES if battle is None else battle.attackers
    if which == "target":
        return NO_PIECES if battle is None else battle.targets
    assert_never(which)


def matches(game: State, like: t.Filter, piece: Piece, scope: Scope) -> bool:
    wanted = t.closed(like)
    if isinstance(wanted, t.Is):
        return _is(game, wanted, piece)
    if isinstance(wanted, t.AllOf):
        for part in cast(tuple[t.AnyFilter, ...], wanted.parts):  # noqa: SIM110
            if not matches(game, part, piece, scope):
                return False
        return True
    if isinstance(wanted, t.StatIs):
        value = stat(game, piece, wanted.stat, wanted.original, False)
        return value >= 0 and compare(value, wanted.comparison, amount(game, wanted.amount, scope))
    if isinstance(wanted, t.State):
        return _in_state(game, wanted.state, piece, scope)
    if isinstance(wanted, t.AnyOf):
        for part in cast(tuple[t.AnyFilter, ...], wanted.parts):  # noqa: SIM110
            if matches(game, part, piece, scope):
                return True
        return False
    if isinstance(wanted, t.Unlike):
        return not matches(game, wanted.filter, piece, scope)
    if isinstance(wanted, t.Related):
        return _related(game, wanted, piece, scope)
    assert_never(wanted)


def _is(game: State, wanted: t.Is, piece: Piece) -> bool:
    place = game.where[piece.id]
    if place == ITEM and wanted.trait == "type":
        return wanted.key == "item"
    if place >= LEFT and game.modified:
        unit = game.unit(piece)
        assert unit is not None
        if wanted.trait == "keyword":
            return unit.keywords & KEYWORDS[wanted.key] != 0
        for also in unit.also:
            if _covers(also, wanted):
                return True
    for active in game.off_field:
        change = active.part.change
        if active.target is piece and isinstance(change, t.AlsoIs) and _covers(change.trait, wanted):
            return True
    return piece.printed.has(wanted)


def _covers(also: t.Is, wanted: t.Is) -> bool:
    if wanted.trait == also.trait:
        return wanted.key == also.key
    return wanted.trait == also.trait + "_part" and wanted.key in also.key


def defenders(game: State, battle: Battle) -> list[Piece]:
    """The attacked monsters, and an item with DEF while its fighter is attacked."""
    item = game.fighter(1 - battle.player).guard() if battle.at_fighter else None
    return [*battle.targets, item.piece] if item is not None and item.has_defense else battle.targets


def _in_state(game: State, state: t.StateName, piece: Piece, scope: Scope) -> bool:
    battle, fighter = game.battle, game.fighter(piece.owner)
    if battle is not None and has(battle.fallen, piece) and game.where[piece.id] < LEFT:
        role = "attacking" if piece.owner == battle.player else "attacked"
        if state == role or state == "in_battle":
            return piece is scope.fallen
    if state == "in_battle":
        return battle is not None and (has(battle.attackers, piece) or has(defenders(game, battle), piece))
    if state == "attacking":
        return battle is not None and has(battle.attackers, piece)
    if state == "attacked":
        return battle is not None and has(battle.targets, piece)
    if state == "buddy":
        regarded = game.unit(piece) if game.modified else None
        return piece.printed.is_buddy or (regarded is not None and regarded.marks & COUNTS_AS_BUDDY != 0)
    if state == "face_down":
        host = game.host(piece) if game.where[piece.id] == SOUL else None
        return piece.printed.is_blank or has(fighter.face_down if host is None else host.face_down, piece)
    if state == "reversed":
        return has(fighter.reversed, piece)
    if state == "stopped":
        return fighter.stopped
    unit = game.unit(piece)
    if state == "transformed":
        return unit is not None and (unit.form == "transform" or unit.form == "impact transform")
    if state == "ridden" or state == "stationed":
        return unit is not None and unit.form == ("ride" if state == "ridden" else "station")
    if state == "oppressing":
        return unit is not None and unit.oppressing
    if state == "rested" or state == "standing":
        if game.where[piece.id] == BUDDY:
            return has(fighter.rested_buddies, piece) == (state == "rested")
        return unit is not None and unit.rested == (state == "rested")
    assert_never(state)


def _related(game: State, wanted: t.Related, piece: Piece, scope: Scope) -> bool:
    relation = wanted.relation
    if relation == "among" and wanted.least == 1:
        return contains(game, wanted.cards, piece, scope)
    found = 0
    for other in select(game, wanted.cards, scope):
        found += 1 if _relates(game, relation, piece, other, scope) else 0
    return found >= wanted.least


def _relates(game: State, relation: t.Relation, piece: Piece, other: Piece, scope: Scope) -> bool:
    if relation == "holding":
        unit = game.holder(piece)
        return unit is not None and has(unit.soul, other)
    if relation == "among":
        return piece is other
    if relation == "same_name":
        return piece.printed.name_key == other.printed.name_key
    if relation == "same_person":
        return piece.printed.person_key == other.printed.person_key
    if relation == "same_level":
        level = stat(game, piece, "level", False, False)
        return level >= 0 and level == stat(game, other, "level", False, True)
    if piece.owner == other.owner:
        return False
    if relation == "battling":
        return _in_state(game, "in_battle", piece, scope) and _in_state(game, "in_battle", other, scope)
    if relation == "in_front":
        place = game.where[piece.id]
        return LEFT <= place <= RIGHT and place + game.where[other.id] == LEFT + RIGHT
    assert_never(relation)


def stat(game: State, piece: Piece, name: t.Stat, original: bool, look_back: bool) -> int:
    """-1 for a stat that the card lacks."""
    if name == "soul":
        holder = game.last_seen(piece) if look_back and game.where[piece.id] != USING else game.holder(piece)
        return 0 if holder is None else len(holder.soul)
    unit = game.last_seen(piece) if look_back else game.unit(piece)
    if name == "level" and unit is not None and not unit.is_monster:
        return -1
    if unit is not None and not original:
        return _current(unit, name)
    if name == "level" and piece.printed.has_level:
        return piece.printed.level if original else own_level(game, piece, 1 << game.where[piece.id])
    value = printed_stat(piece.printed.card, name)
    return -1 if value is None else value


def _current(unit: Unit, name: t.PrintedStat) -> int:
    if name == "level":
        return max(unit.level, 0) if unit.piece.printed.has_level or unit.level > 0 else -1
    if name == "defense":
        return max(unit.defense, 0) if unit.has_defense else -1
    if name == "power":
        return -1 if unit.area == SET else max(unit.power, 0)
    if name == "atk":
        return -1 if unit.area == SET else max(unit.atk, 0)
    assert_never(name)


def own_level(game: State, piece: Piece, zones: int = FIELD_BITS) -> int:
    """The level that the card's own text would give it in these zones."""
    level = piece.printed.level
    for part in piece.printed.own_levels:
        change, condition = part.change, part.condition
        assert isinstance(change, t.Alter)
        if part.zones & zones and (condition is None or holds(game, condition, piece.scope)):
            level = altered(level, change.how, amount(game, change.amount, piece.scope))
    return max(level, 0)


def altered(value: int, how: t.Alteration, by: int) -> int:
    if how == "add":
        return t.INFINITE if value >= t.INFINITE or by >= t.INFINITE else value + by
    if how == "set":
        return by
    if how == "cap":
        return min(value, by)
    assert_never(how)


def amount(game: State, number: t.Amount, scope: Scope) -> int:
    value = t.closed(number)
    if isinstance(value, t.Fixed):
        return value.value
    if isinstance(value, t.Count):
        if value.different is not None:
            return _different(select(game, value.cards, scope), value.different)
        there = count(game, value.cards, scope)
        return there if len(game.matchup.blanks) == 0 else there + _as_if_there(game, value.cards, scope)
    total = 0
    if isinstance(value, t.LifeOf):
        for player in range(2):
            total += game.fighter(player).life if is_who(value.who, player, scope) else 0
    elif isinstance(value, t.StatOf):
        for piece in select(game, value.cards, scope):
            own = max(stat(game, piece, value.stat, value.original, True), 0)
            total = max(total, own) if value.greatest else total + own
    elif isinstance(value, t.Sum):
        for part in value.parts:
            total += amount(game, part, scope)
    elif isinstance(value, t.Scaled):
        total = amount(game, value.amount, scope) // value.per * value.times
    elif isinstance(value, t.Recalled):
        total = _recalled_amount(value, scope)
    elif isinstance(value, t.TimesThisTurn):
        total = _times(game, value, scope)
    elif isinstance(value, t.Capped):
        total = max(-abs(value.most), min(amount(game, value.amount, scope), abs(value.most)))
    else:
        assert_never(value)
    return total


def _as_if_there(game: State, cards: t.Cards, scope: Scope) -> int:
    zone, total = cards.cards if isinstance(cards, t.Only) else cards, 0
    for in_force in game.fighter_rules:
        rule, player = in_force.part.modifier, in_force.scope.player
        if isinstance(rule, t.AsIfThere) and isinstance(zone, t.Zone) and zone.zone == "field":
            piece = game.matchup.blanks[rule.card][player][-1]
            fits = not isinstance(cards, t.Only) or matches(game, cards.filter, piece, scope)
            total += 1 if fits and is_who(zone.whose, player, scope) else 0
    return total


def _times(game: State, counting: t.TimesThisTurn, scope: Scope) -> int:
    piece, total = scope.source, 0
    if len(game.tallies) > 0 and not game.matchup.watches[id(counting.event)].personal:
        piece = game.fighter(scope.player).side.flag
    for tally in game.tallies:
        if tally.piece is piece and tally.counting is counting:
            total += tally.amount if counting.summed else 1
    return total


def _recalled_amount(recalled: t.Recalled, scope: Scope) -> int:
    if recalled.what == "event":
        return scope.amount
    if recalled.what == "paid":
        return scope.paid
    if recalled.what == "dealt":
        return scope.dealt
    assert_never(recalled.what)


def _different(pieces: list[Piece], what: t.Distinction) -> int:
    seen: set[str] = set()
    for piece in pieces:
        card = piece.printed.card
        if what == "name":
            seen.add(piece.printed.name_key)
        elif what == "attribute":
            seen.update([attribute_key(attribute) for attribute in card.attributes])
        elif what == "world":
            seen.update([world_key(world) for world in card.worlds])
        elif what == "type":
            seen.update(card.type.split())
        elif what == "level":
            seen.update([] if card.level is None else [str(card.level)])
        else:
            assert_never(what)
    return len(seen)


def holds(game: State, test: t.Condition, scope: Scope) -> bool:
    condition = t.closed(test)
    if isinstance(condition, t.Compare):
        return compare(amount(game, condition.left, scope), condition.comparison, amount(game, condition.right, scope))
    if isinstance(condition, t.InBattle):
        return _in_battle(game.battle, condition.state, scope)
    if isinstance(condition, t.During):
        return is_who(condition.whose, game.player, scope) and (not condition.phases or game.phase in condition.phases)
    if isinstance(condition, t.And):
        for part in condition.parts:  # noqa: SIM110
            if not holds(game, part, scope):
                return False
        return True
    if isinstance(condition, t.Or):
        for part in condition.parts:  # noqa: SIM110
            if holds(game, part, scope):
                return True
        return False
    if isinstance(condition, t.Not):
        return not holds(game, condition.condition, scope)
    assert_never(condition)


def _in_battle(battle: Battle | None, state: t.BattleState, scope: Scope) -> bool:
    if battle is None:
        return False
    under_way = battle.striking or battle.live
    if state == "attack":
        return under_way
    if state == "link":
        return len(battle.attackers) > 1
    if state == "alone":
        return len(battle.attackers) == 1
    if state == "nullified":
        return battle.nullified
    if state == "battle":
        return True
    if state == "you_attacked" or state == "opponent_attacked":
        return under_way and battle.at_fighter and (battle.player == scope.player) == (state == "opponent_attacked")
    assert_never(state)
