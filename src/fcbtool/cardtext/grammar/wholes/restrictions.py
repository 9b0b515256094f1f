"""Phrases for limits and restrictions: "you may only cast this card during your turn"."""

from dataclasses import replace
from typing import Any, Final, get_args

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.grammar.wholes.abilities import callable_but
from fcbtool.cardtext.meaning.drafts import (
    Unanswerable,
    Unclear,
    all_hold,
    any_of,
    only,
)


def _circumstances(first: Any, others: list[Any]) -> t.Requirement:
    parts = [first, *others]
    moments = [part for part in parts if isinstance(part, tuple)]
    if len(moments) > 1:
        raise Unclear("two things cannot be happening at once")
    return t.Requirement(
        all_hold([part for part in parts if isinstance(part, t.Condition)]), moments[0] if moments else ()
    )


def _limit(name: str | None, rate: t.Limit) -> t.Limit:
    return replace(rate, name=name)


def _only_one(count: int, name: str) -> t.Rule:
    return t.Requirement(t.Compare(t.Count(only(t.Zone("field", "you"), trait("name", name))), "<", t.Fixed(count)))


_ENTERING: Final[tuple[t.Way, ...]] = ("call", "equip", *get_args(t.Form))


TABLE: Final[Table] = {
    "Rate": {
        "Times (per|a|each / in one) $turn|battle|game|phase": lambda times, per: t.Limit(times, per),
    },
    "Times": {"once": 1, "twice": 2, "Number time~": same},
    "Limited": {"this? ability|effect": None, "_This": "", "QUOTE / WORLD": same, "Title": same},
    "Limit": {
        "you may|can only cast|call Number QUOTE per|each|a turn": lambda times, name: t.Limit(times, name=name),
        "you may|can only use|activate|cast|call|equip|set Limited Rate": _limit,
        "you may|can use|activate|cast|call Limited only Rate": _limit,
        "Limited (only activates / activates only? / may|can only be"
        " used|cast|activated|activate / can|may only activate) Rate": _limit,
        "(use|activate only)? Rate / OPEN Rate .? CLOSE / [ Rate ]": same,
    },
    "Circumstance": {
        "During": same,
        "Moment": same,
        "when !(you are being? attacked !by) Events &_Pause": same,
        "if|when|while Condition &(_Pause / Moment)": same,
        "if Events &_Pause": same,
    },
    "Circumstances": {
        "Circumstance (,? and? Circumstance / ,? and Events &_Pause / ,? and? Fact &_Pause)*": _circumstances,
    },
    "_Itself": {"_This / this|it &during|if|when|at|only": None},
    "_Use": {"cast|call|equip|use|set": None},
    "_NoUse": {"you (cannot / may not) _Use _This / _This cannot be cast|called|equipped": None},
    "Statement": {
        "your opponent cannot use? counter against _This": t.CannotBeAnswered(),
        "your opponent cannot use? counter against this ability": Unanswerable(),
        "Limit": same,
        "_This is also regarded|treated as QUOTE &(.? END)": lambda name: t.Alias(t.AlsoIs(trait("name", name))),
        "you may|can (only _Use / cast only) _Itself Circumstances": same,
        "(you may|can)? _Use (_This / this)? only Circumstances / only _Use _This Circumstances": same,
        "_NoUse if|while Condition &(.|END)": lambda condition: t.Requirement(t.Not(condition)),
        "_NoUse During &(.|END)": lambda time: t.Requirement(t.Not(time)),
        "(you (cannot / may not) call _This / _This cannot be called) &(.|END)": t.CallableTo(()),
        "_This can|may only enter the field if Condition": lambda condition: t.Requirement(condition),
        "_NoUse unless Condition &(.|END)": t.Requirement,
        "you may|can cast _This Circumstances / _This can|may only be cast|called|equipped Circumstances": same,
        "you may|can only? use|activate this ability Circumstances": same,
        "you may|can only (set Number QUOTE / have Number QUOTE set? &on) (on your|the field)?": _only_one,
        "(_This cannot be called / you cannot call _This / you may not call _This) to|on|in Areas3": callable_but,
        "(_This can|may only be called / you may|can only call _This) to|on|in Areas3": t.CallableTo,
        "you may|can _Use _This without paying its|the call|cast|equip cost !from"
        " / you may choose not to pay the call|cast|equip cost of _This": t.FreeIf(t.And(())),
        "_This (cannot enter the field other than / can|may only enter the field) by Means": lambda source: t.OnlyBy(
            _ENTERING, source
        ),
        "_This cannot $transform|ride other than by Means": lambda way, source: t.OnlyBy((way,), source),
        "you (may not / cannot) $call|equip|cast _This other than by Means": lambda way, source: t.OnlyBy(
            (way,), source
        ),
        "_This can|may only be called by Means": lambda source: t.OnlyBy(("call",), source),
        "you may cast any number of QUOTE at the same time": lambda _: t.CastTogether(),
        "you may have|put any number of QUOTE in|into your deck": lambda name: t.Copies(None, (name,)),
        "you may only? have (up to)? Number (copies|copy of)? QUOTE in your deck": lambda most, name: t.Copies(
            most, (name,)
        ),
        "you may|can have any number of (copies of)? _This in your deck": t.Copies(None),
        "you may|can only? have (up to)? Number (copies|copy of / of) _This in your deck": t.Copies,
        "you may|can only? have|put (up to a total of / a total of up to / up to) Number QUOTE ((,? and"
        " / ,) QUOTE)+ combined|altogether? in|into your deck": lambda most, first, others: t.Copies(
            most, (first, *others)
        ),
    },
    "Means": {
        "(the|a)? card? act|ability|abilities|effect~ (of Either)?": lambda nouns: nouns and n.description(nouns),
        "a? Head effect~": lambda kind: any_of(kind.filters),
    },
}
