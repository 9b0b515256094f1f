"""What must hold, and where each test looks."""

from typing import Final, assert_never

from fcbtool.abilities import tree as t
from fcbtool.cardtext.explain import amounts, events, filters, selectors, terms
from fcbtool.cardtext.explain.context import Context
from fcbtool.cardtext.explain.terms import article, braced, listed

_ONE_CARD: Final[dict[t.Cards, str]] = {
    t.Zone("flag", "you"): "your flag",
    t.Zone("buddy", "you"): "the card in your buddy zone",
}


def condition(node: t.Condition, context: Context) -> str:
    holds = t.closed(node)
    match holds:
        case t.And() | t.Or():
            parts = [braced(condition(part, context), isinstance(part, (t.And, t.Or))) for part in holds.parts]
            return (", and " if isinstance(holds, t.And) else ", or ").join(parts)
        case t.Not():
            return _denied(holds.condition, context)
        case t.InBattle():
            return _battle(holds.state)
        case t.During():
            when = f"{listed(map(_phase, holds.phases), 'or')} phase" if holds.phases else "turn"
            return f"it is {terms.whose(holds.whose)} {when}"
        case t.Compare():
            return _compared(holds, context)
    assert_never(holds)


def _denied(holds: t.Condition, context: Context) -> str:
    cards = _some(holds)
    if cards and selectors.is_group(cards, context):
        return f"there is no {selectors.described(cards, context)}"
    if holds == t.InBattle("link"):
        return "no link attack is going on"
    return f"it is not so that {braced(condition(holds, context))}"


def _some(holds: t.Condition) -> t.Cards | None:
    """The cards of which it asks for at least one."""
    if isinstance(holds, t.Compare) and (holds.comparison, holds.right) == (">=", t.ONE):
        return holds.left.cards if isinstance(holds.left, t.Count) and not holds.left.different else None
    return None


def _compared(holds: t.Compare, context: Context) -> str:
    left, limit = holds.left, amounts.bound(holds.comparison, holds.right, context)
    if cards := _some(holds):
        return _exists(cards, context)
    if isinstance(left, t.TimesThisTurn) and left.period == "turn" and not left.summed:
        return f"it has happened {limit} times this turn that {braced(events.event(left.event, context))}"
    if isinstance(left, t.Count) and not left.different and limit == "less than 1":
        return f"there is not even one {selectors.described(left.cards, context)}"
    if isinstance(left, t.Count) and isinstance(holds.right, t.Fixed):
        return f"there are {'no' if limit == 'exactly 0' else limit} {amounts.counted(left, context)}"
    return f"{amounts.amount(left, context)} is {limit}"


def _exists(cards: t.Cards, context: Context) -> str:
    if isinstance(cards, t.Only) and selectors.is_known(cards, context):
        return f"{selectors.every(cards.cards, context)} {filters.fits(cards.filter, context)}"
    if isinstance(cards, t.Only) and cards.cards in _ONE_CARD:
        return f"{_ONE_CARD[cards.cards]} {filters.fits(cards.filter, context)}"
    source, wanted = (cards.cards, cards.filter) if isinstance(cards, t.Only) else (cards, None)
    if isinstance(source, t.Recall) and source.part == "affected":
        card = article(filters.kind(wanted, context, where=f"of {terms.label(source.slot)}"))
        return f"{card} was really {selectors.done_to(source.slot, context)}"
    if cards == t.Ref("host"):
        return "this card is in a soul"
    return f"there is {article(selectors.described(cards, context))}"


def _phase(phase: t.Phase) -> str:
    match phase:
        case "start" | "main" | "attack" | "final" | "end":
            return phase
    assert_never(phase)


def _battle(state: t.BattleState) -> str:
    match state:
        case "battle":
            return "a battle is going on"
        case "attack":
            return "an attack is under way"
        case "link":
            return "a link attack is going on"
        case "alone":
            return "only one card is attacking"
        case "you_attacked":
            return "you (the fighter) are being attacked"
        case "opponent_attacked":
            return "your opponent (the fighter) is being attacked"
        case "nullified":
            return "this battle's attack has been nullified"
    assert_never(state)
