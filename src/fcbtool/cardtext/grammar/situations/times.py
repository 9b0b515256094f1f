"""Phrases for what follows "during": "your attack phase", "the battle that this card attacks"."""

from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.cardtext.grammar.cards.nouns import Group
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.grammar.situations.conditions import (
    ALONE,
    ATTACK,
    LINK,
    TARGET,
    being,
    both,
    entered,
    happened,
    has_dealt,
    while_attacking,
)
from fcbtool.cardtext.meaning.drafts import (
    only,
    some,
)


def _fought(nouns: Group, link: str, target: Group | t.Who | None, alone: str) -> t.Condition:
    parts = [being(nouns, t.State("attacking"))]
    if isinstance(target, Group):
        parts.append(being(target, t.State("attacked")))
    elif target:
        parts += [
            t.Not(some(TARGET)),
            *([] if target == "each" else [t.During("you" if target == "opponent" else "opponent")]),
        ]
    return both(t.InBattle("battle"), *parts, LINK if link else None, ALONE if alone else None)


TABLE: Final[Table] = {
    "Phase": {"$start|main|attack|final|end phase": same, "stand phase": "start"},
    "Turn": {"Whose turn": same},
    "Fighting": {
        "Single (is|are being attacked / is|are attacked)": lambda nouns: both(
            t.InBattle("battle"), being(nouns, t.State("attacked"))
        ),
        "Single is|are? $link? attack~|attacking (Either / Fighter !_Verb)? $alone?": _fought,
    },
    "Ordinal": {"first": 1, "second": 2, "third": 3, "fourth": 4},
    "Time": {
        "a $link? attack on|during|in Turn (by|from Single)?": lambda link, whose, nouns: both(
            t.During(whose), while_attacking(nouns) if nouns else ATTACK, LINK if link else None
        ),
        "a $link? attack on Single": lambda link, nouns: both(
            ATTACK, being(nouns, t.State("attacked")), LINK if link else None
        ),
        "a attack by|from Single": while_attacking,
        "(the|a battle / a attack &in) (in which / that|where|when)? Fighting": same,
        "the|a turn when|that !(Single entered|dealt) Subject Verb &,": happened,
        "the turn that? Single entered Arrival": entered,
        "the|a turn when|that Single dealt damage to Fighter $(in|by a attack)?": has_dealt,
        "a attack on you": t.InBattle("you_attacked"),
        "a battle on|during|in Turn": lambda whose: both(t.During(whose), t.InBattle("battle")),
        "_This's battle / the battle of _This": some(only(t.THIS, t.State("in_battle"))),
        "Whose attack !phase": lambda whose: both(t.During(whose), ATTACK),
        "Turn": t.During,
        "(Whose / the|a|each)? Phase (or|and (the|a)? Phase)*"
        " (of (Turn / this turn))?": lambda whose, first, others, turn: t.During(
            whose or turn or "each", (first, *others)
        ),
        "a link attack": both(ATTACK, LINK),
        "a attack": ATTACK,
        "a? battle": t.InBattle("battle"),
    },
    "During": {"during Time": same},
    "Past": {"&(Subject was|were) Subject Verb": happened},
}
