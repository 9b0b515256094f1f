"""A decision in words: its question, and each option, for the fighter who makes it."""

from typing import Final, assert_never

from fcbtool.abilities import tree as t
from fcbtool.cardtext.explain import explain_effect
from fcbtool.engine.codes import FIGHTER, LEFT, PLACE_NAMES, DecisionKind
from fcbtool.engine.model.pieces import Option, Piece
from fcbtool.engine.model.state import Decision, State, Unit
from fcbtool.language import tr, translatable
from fcbtool.watch import words
from fcbtool.watch.words import capital, figure, place

_PASS, _NO = translatable("Pass"), translatable("No")
# For each kind of decision: the question, and what passing means. {card} is the card that asks or is at stake.
_ASKING: Final[dict[DecisionKind, tuple[str, str]]] = {
    "charge": (translatable("Charge a card, and draw another?"), translatable("Do not charge")),
    "main": (translatable("Your main phase."), translatable("Go to the attack phase")),
    "attack": (translatable("Your attack phase."), translatable("Stop attacking")),
    "final": (translatable("Your final phase."), translatable("End the turn")),
    "counter": (translatable("Use a [Counter]?"), _PASS),
    "answer": (translatable("Answer {card} with a [Counter]?"), _PASS),
    "moment": (translatable("This is the moment for a card of yours."), _PASS),
    "buddy": (translatable("Make this your buddy call, and gain 1 life?"), _NO),
    "together": (translatable("Cast another {card} at the same time?"), _NO),
    "pick": (translatable("{card}: pick a card."), translatable("Pick no more")),
    "may": ("{card}: {effect}?", _NO),
    "one_of": (translatable("{card}: choose one."), _PASS),
    "area": (translatable("{card}: where?"), _PASS),
    "number": (translatable("{card}: pay how much?"), _PASS),
    "order": (translatable("{card}: which card goes into the deck next?"), _PASS),
    "move": (translatable("Use Move?"), translatable("Do not move")),
    "soulguard": (translatable("Drop a soul to keep {card} on the field?"), translatable("Let it go")),
    "counterattack": (translatable("Destroy an attacker with {card}'s Counterattack?"), _NO),
    "trigger": (translatable("Which ability resolves first?"), _PASS),
    "level": (translatable("Your field is over its limit. Which card goes to the drop zone?"), _PASS),
    "ordered_attack": (translatable("{card} attacks: choose its target."), _PASS),
    "none": ("", _PASS),
}
_PICKING: Final[dict[type, str]] = {
    t.Destroy: translatable("{card}: pick a card to destroy."),
    t.Rest: translatable("{card}: pick a card to rest."),
    t.Stand: translatable("{card}: pick a card to stand."),
    t.MoveTo: translatable("{card}: pick a card to move."),
    t.AttackWith: translatable("{card}: pick a card to attack with."),
    t.Redirect: translatable("{card}: pick a card to be attacked."),
    t.Play: translatable("{card}: pick a card to play."),
    t.Flip: translatable("{card}: pick a flag to turn over."),
    t.Disguise: translatable("{card}: pick a card to put face down."),
}


def question(game: State) -> str:
    decision = game.decision
    card = "" if decision.scope is None else decision.scope.source.printed.name
    if decision.kind == "pick":
        return _picking(decision, card)
    effect = explain_effect(decision.effect) if decision.kind == "may" and decision.effect else ""
    asked = tr(_ASKING[decision.kind][0], card=card, effect=effect)
    if decision.kind == "counter" and not (game.battle is not None and game.battle.live):
        mine, theirs = tr("No attack is under way (your {phase})."), tr("No attack is under way (their {phase}).")
        return f"{asked} {(mine if game.player == decision.player else theirs).format(phase=words.phase(game.phase))}"
    return asked


def _picking(decision: Decision, card: str) -> str:
    effect = decision.effect
    if decision.for_host:
        return tr("{card}: pick the card whose soul this is about.", card=card)
    if isinstance(effect, t.Put):
        return tr("{card}: pick a card to put into the {zone}.", card=card, zone=place(effect.to))
    return tr(_PICKING.get(type(effect), _ASKING["pick"][0]), card=card)


def passing(kind: DecisionKind) -> str:
    return tr(_ASKING[kind][1])


def choices(game: State) -> list[str]:
    return [option_words(game, option) for option in game.decision.options]


def option_words(game: State, option: Option, named: bool = False) -> str:
    """`named` names the cards of an attack, for a reader who has no board."""
    kind, piece, use = option.kind, option.piece, option.use
    if kind == "pass":
        return passing(game.decision.kind)
    if kind == "yes":
        return tr("Yes")
    if kind == "number":
        return str(option.number)
    if kind == "effect":
        assert option.effect is not None
        return capital(explain_effect(option.effect))
    if kind == "attack":
        return attack_words(game, *_battle_of(game, option), named)
    assert piece is not None
    card = piece.printed.name
    if kind == "card":
        return placed(game, piece, game.decision.player)
    if kind == "charge":
        return tr("Charge {card}", card=card)
    if kind == "call" or kind == "move":
        return placing_words(game, piece, option.area, kind == "call")
    if kind == "trigger" or kind == "act":
        source = card if kind == "trigger" else tr("Use {card}", card=card)
        return f"{source}: {use.ability.text}" if use is not None and use.ability is not None else source
    said = use_words(kind, card)
    if use is not None and use.cost is None and any(way.cost for way in piece.printed.plays if way.kind == kind):
        said = tr("{use} without paying", use=said)
    return f"{said}: {explain_effect(use.effect)}" if use is not None and use.rule and kind == "cast" else said


def use_words(kind: t.Way, card: str) -> str:
    if kind == "call":
        return tr("Call {card}", card=card)
    if kind == "cast":
        return tr("Cast {card}", card=card)
    if kind == "equip":
        return tr("Equip {card}", card=card)
    if kind == "transform" or kind == "impact transform" or kind == "ride" or kind == "station" or kind == "dragonify":
        return tr("Equip {card} by [{keyword}]", card=card, keyword=kind.title())
    assert_never(kind)


def placing_words(game: State, piece: Piece, area: int, call: bool) -> str:
    said = tr("Call {card} to the {area}") if call else tr("Move {card} to the {area}")
    return said.format(card=piece.printed.name, area=area_words(game, piece, area, call))


def area_words(game: State, piece: Piece, area: int, call: bool) -> str:
    old = game.fighters[piece.owner].at(area) if call else None
    name = place(PLACE_NAMES[area])
    return name if old is None else tr("{area} (where {card} is)", area=name, card=old.piece.printed.name)


def placed(game: State, piece: Piece, viewer: int) -> str:
    where = game.where[piece.id]
    if where < LEFT and (host := game.host(piece)) is not None:
        return f"{piece.printed.name} ({tr('the soul of {host}', host=host.piece.printed.name)})"
    whose = tr("your {zone}") if piece.owner == viewer else tr("their {zone}")
    return f"{piece.printed.name} ({whose.format(zone=place(PLACE_NAMES[where]))})"


def _battle_of(game: State, option: Option) -> tuple[list[Unit], Unit | None]:
    """The attackers, and the monster that they attack."""
    player = game.decision.player
    target = None if option.area == FIGHTER else game.fighters[1 - player].units(option.target)[0]
    return game.fighters[player].units(option.attackers), target


def _falls_short(game: State, option: Option) -> bool:
    attackers, target = _battle_of(game, option)
    guard = target or game.fighters[1 - game.decision.player].guard()
    return guard is not None and sum(unit.power for unit in attackers) < guard.defense


def attack_words(game: State, attackers: list[Unit], target: Unit | None, named: bool = False) -> str:
    force = words.stats(sum(unit.power for unit in attackers), sum(unit.atk for unit in attackers))
    attackers = sorted(attackers, key=lambda unit: unit.area)
    cards = "+".join(_post(game, unit) for unit in attackers)
    cards = words.listed([unit.piece.printed.name for unit in attackers]) if named else cards
    defender = game.fighters[1 - attackers[0].piece.owner]
    aim = tr("the fighter") if target is None else tr("their {zone}", zone=_post(game, target))
    facts = []
    if named and target is not None:
        aim, facts = target.piece.printed.name, [place(PLACE_NAMES[target.area])]
    if (guard := target or defender.guard()) is not None and guard.has_defense:
        facts.append(f"DEF {figure(guard.defense)}")
    aim += f" ({', '.join(facts)})" if facts else ""
    return tr("Attack {target} with {cards} ({force})", target=aim, cards=cards, force=force)


def _post(game: State, unit: Unit) -> str:
    """Its area, and its name too where that is not enough."""
    area = place(PLACE_NAMES[unit.area])
    shared = sum(other.area == unit.area for other in game.fighters[unit.piece.owner].field) > 1
    return f"{area} {unit.piece.printed.name}" if shared or unit.oppressing else area


def menu(game: State) -> list[tuple[str, str]]:
    """Each option with its number. Calls of one card to several areas share a line, to keep the list short."""
    rows: list[tuple[str, str]] = []
    last = None
    for number, option in enumerate(game.decision.options, 1):
        piece, kind = option.piece, option.kind
        if piece is not None and kind in ("call", "move") and last == (kind, piece, option.use):
            rows[-1] = (
                rows[-1][0],
                f"{rows[-1][1]}   {number}\xa0{area_words(game, piece, option.area, kind == 'call')}",
            )
        elif kind == "attack" and _falls_short(game, option):
            rows.append((str(number), tr("{attack}: too weak", attack=option_words(game, option))))
        else:
            rows.append((str(number), option_words(game, option)))
        last = (kind, piece, option.use)
    return rows
