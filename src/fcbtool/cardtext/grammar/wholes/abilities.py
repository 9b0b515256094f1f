"""Phrases for sentences, and for whole abilities."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KeywordName
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.meaning.causes import with_causes
from fcbtool.cardtext.meaning.drafts import (
    Clause,
    Do,
    Given,
    Option,
    Options,
    Outcome,
    Owned,
    Pronoun,
    Unclear,
    some,
    steps,
)


@dataclass(frozen=True)
class Draft:
    """An ability as parsed. `label` is the keyword that leads it, and `cost` what stands in that one's brackets."""

    clauses: tuple[Clause, ...] = ()
    label: str = ""
    title: str | None = None
    counter: bool = False
    cost: tuple[Clause, ...] = ()
    keyword: KeywordName | None = None  # a label that names the ability


Says = list[Any]


def _sentence(then: str, first: Says, others: list[tuple[str, Says]]) -> list[Clause]:
    clauses: list[Clause] = []
    for index, (joint, says) in enumerate([(then, first), *others]):
        if joint.endswith(("to", ":")) and clauses and isinstance(clauses[-1].says, Do):
            says = [Outcome("done"), *says]  # "pay 1 gauge to draw", "pay 1 gauge: draw"
        elif joint.endswith("to"):
            raise Unclear('"to" has nothing to follow')
        last = clauses[-1].says if clauses else None
        if (
            joint == "and"
            and isinstance(last, Do)
            and isinstance(offer := says[0], Do)
            and offer.wide
            and isinstance(offer.effect, t.OneOf)
        ):
            # "A and B, or C" is a choice between both and C.
            one, *rest = offer.effect.options
            clauses[-1] = replace(clauses[-1], says=replace(last, effect=t.OneOf((steps([last.effect, one]), *rest))))
            says = says[1:]
        for place, part in enumerate(says):
            led = joint if place == 0 else ""
            clauses.append(Clause(part, index == place == 0, "then" in led, "AMPERSAND" in led))
    return with_causes(clauses)


def _text(first: list[Clause], others: list[list[Clause]]) -> tuple[Clause, ...]:
    sentences = [first, *others]
    return tuple(
        clause for before, sentence in pairwise([[], *sentences]) for clause in _as_if_you_do(before, sentence)
    )


def _as_if_you_do(before: list[Clause], sentence: list[Clause]) -> list[Clause]:
    """After "you may drop a card", "if you dropped" and "if dropped" are "if you do"."""
    says, last = sentence[0].says, before[-1].says if before else None
    offered = any(getattr(one.says, "may", False) for one in before)
    if isinstance(says, Given) and isinstance(last, Do) and (offered or _is_of_this(last.effect)):
        roles = {
            t.Put: ("put", "dropped", "discarded", "returned"),
            t.Destroy: ("destroyed",),
            t.Rest: ("rested",),
            t.Stand: ("stood",),
            t.Play: ("called",) if _is_of_this(last.effect) else (),
        }
        if any(says.condition == some(Pronoun(role, plural=True)) for role in roles.get(type(last.effect), ())):
            return [replace(sentence[0], says=Outcome("done")), *sentence[1:]]
    return sentence


def _is_of_this(effect: t.Effect) -> bool:
    cards = object_of(effect)
    return (cards.cards if isinstance(effect, t.Play) and isinstance(cards, t.Only) else cards) == t.THIS


def _with_options(text: tuple[Clause, ...], options: list[Option]) -> tuple[Clause, ...]:
    offers = [at for at, clause in enumerate(text) if isinstance(clause.says, Options) and not clause.says.times]
    if not offers and not options:
        return text
    offer = text[offers[0]].says if len(offers) == 1 else None
    if not isinstance(offer, Options) or len(options) < 2 or offer.count not in (None, len(options)):
        raise Unclear("the options listed are not those announced")
    return tuple(
        replace(one, says=replace(one.says, options=tuple(options), instead=bool(one.says.times)))
        if isinstance(one.says, Options)
        else one
        for one in text
    )


def object_of(effect: t.Effect) -> t.Cards | None:
    cards = getattr(effect, "cards", None)
    return cards.cards if isinstance(cards, Owned) else cards


def callable_but(areas: tuple[t.Area, ...]) -> t.Rule:
    return t.CallableTo(tuple(area for area in _AREAS if area not in areas))


def stated(*rules: t.Rule) -> Draft:
    return Draft(tuple(Clause(rule, opens=True) for rule in rules))


def _body(marks: str, title: str | None, later: str, clauses: tuple[Clause, ...]) -> Draft:
    words = f"{marks} {later}".split()
    return Draft(clauses, "act" if "act" in words else "", title, "counter" in words)


_AREAS: Final[tuple[t.Area, ...]] = ("left", "center", "right")


TABLE: Final[Table] = {
    "Sentence": {
        "$(then ,?)? Clause ($(,|:? (and|AMPERSAND (, and?)?)? (then ,?)? to?) Clause)*": _sentence,
    },
    # A new ability may start on the same line.
    "_Next": {
        "act|counter / when|whenever !(_This is on) / QUOTE when / Keywords+ END / call|cast|equip cost": None,
        "at the (start of (Whose !next / each) / end of each)": None,
    },
    "Text": {"Sentence (. AMPERSAND? !_Next Sentence)*": _text},
    "_Title": {"QUOTE :?": None},
    "Option": {
        "BULLET $counter? (Text / _Title Text) .?": lambda counter, text: Option(text, bool(counter)),
    },
    "Body": {"Text .? Option*": _with_options},
    "Price": {
        "[ [? Text .? (] ]? .? / &END) / Text (. / &END)": same,
        "[? Paying (AMPERSAND|and|, Paying)* ]? .?": lambda first, others: (Clause(Do(steps([first, *others])), True),),
    },
    # With no brackets to end it, a spell's cost ends where its effect may begin.
    "CastPrice": {
        "Sentence (. (AMPERSAND / &(pay|discard|drop|then / if you searched)) Sentence)* (. / &END|counter)": _text,
    },
    "Quoted": {"$(counter|act)* Body": lambda marks, clauses: _body(marks, None, "", clauses)},
    "_End": {",|]? END": None},
    "Ability": {
        "call|cast|equip cost :? none .?": stated(),
        "cast cost :? QUOTE? ![ CastPrice": lambda title, cost: Draft(label="cast", title=title, cost=cost),
        "($call|cast|equip cost :? (call|cast|equip cost)? / cost :) QUOTE? Price": lambda verb, title, cost: Draft(
            label=verb or "call", title=title, cost=cost
        ),
        "$counter? act !([ Rate ]) [ Text .? ] Body (_End / &_Next)": lambda counter, cost, clauses: Draft(
            (*cost, Clause(Outcome("done"), True), *clauses), "act", counter=bool(counter)
        ),
        "[ auto|cont|continuous|passive ] !(act|counter) Ability": same,
        "ATTRIBUTE :|- Ability": lambda title, draft: replace(draft, title=title),
        "d Ability": lambda draft: replace(draft, label="d") if not draft.label else replace(draft, label="d act"),
        "$(counter|act)* :? QUOTE? :? $(counter|act)* Body (_End / &_Next)": _body,
        "Body (_End / &_Next)": Draft,
        "&([ pay) Price &END": lambda cost: Draft(label="call", cost=cost),
    },
}
