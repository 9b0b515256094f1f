"""Numbers, and the limits that are set on them."""

from typing import assert_never

from fcbtool.abilities import tree as t
from fcbtool.cardtext.explain import events, selectors, terms
from fcbtool.cardtext.explain.context import Context
from fcbtool.cardtext.explain.terms import braced


def amount(node: t.Amount, context: Context) -> str:
    value = t.closed(node)
    match value:
        case t.Fixed():
            return "∞" if value.value >= t.INFINITE else str(value.value)
        case t.Count():
            return f"the number of {counted(value, context)}"
        case t.StatOf():
            total = "greatest " if value.greatest else "" if context.is_one(value.cards) else "total "
            return f"the {total}{terms.stat(value.stat, value.original)} of {selectors.every(value.cards, context)}"
        case t.LifeOf():
            return "both fighters' life together" if value.who == "each" else f"{terms.whose(value.who)} life"
        case t.Sum():
            first, *others = value.parts
            return " ".join([nested(first, context), *(_added(part, context) for part in others)])
        case t.Scaled():
            joint = "times" if value.per == 1 else f"for every whole {value.per} in"
            return f"{value.times} {joint} {braced(amount(value.amount, context), isinstance(value.amount, t.Sum))}"
        case t.Recalled():
            return _recalled(value, context)
        case t.TimesThisTurn():
            what = "the total amount of the times" if value.summed else "the number of times"
            return f"{what} this {value.period} that {events.event(value.event, context)}"
        case t.Capped():
            return f"{nested(value.amount, context)}, up to {value.most}"
    assert_never(value)


def nested(value: t.Amount, context: Context) -> str:
    """In braces if it has words of its own that could run into those around it."""
    return braced(amount(value, context), not isinstance(value, (t.Fixed, t.LifeOf, t.Recalled)))


def _added(part: t.Amount, context: Context) -> str:
    if isinstance(part, t.Fixed) and part.value < 0:
        return f"minus {-part.value}"
    if isinstance(part, t.Scaled) and (part.times, part.per) == (-1, 1):
        return f"minus {nested(part.amount, context)}"
    return f"plus {nested(part, context)}"


def _recalled(value: t.Recalled, context: Context) -> str:
    what = value.what
    match what:
        case "event":
            return events.quantity(context)
        case "paid":
            return "the amount that this ability last paid"
        case "dealt":
            return "the damage that this ability last dealt"
    assert_never(what)


def counted(count: t.Count, context: Context) -> str:
    cards, different = count.cards, count.different
    whole = isinstance(cards, t.Recall) and cards.part != "all"
    words = selectors.every(cards, context).removeprefix("the ") if whole else selectors.described(cards, context, True)
    match different:
        case None:
            return words
        case "name" | "attribute" | "world" | "type" | "level":
            return f"different {different}s among the {words}"
    assert_never(different)


def so_much(value: t.Amount, noun: str, context: Context) -> str:
    if isinstance(value, t.Fixed):
        return f"{amount(value, context)} {'card' if (noun, value) == ('cards', t.ONE) else noun}"
    return f"{noun} equal to {amount(value, context)}"


def bound(comparison: t.Comparison, value: t.Amount, context: Context) -> str:
    words, fixed = nested(value, context), isinstance(value, t.Fixed)
    match comparison:
        case "<":
            return f"less than {words}"
        case "<=":
            return f"{words} or less" if fixed else f"at most {words}"
        case "==":
            return f"exactly {words}"
        case ">=":
            return f"{words} or more" if fixed else f"at least {words}"
        case ">":
            return f"more than {words}"
    assert_never(comparison)
