"""Phrases for keywords: those that stand alone, that have a cost, and that lead or stand for an ability."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cardtext.grammar.doings.modifiers import THIS, affect, keywords, plain
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.grammar.wholes.abilities import Draft, stated
from fcbtool.cardtext.meaning.drafts import Clause, Unclear, all_hold

# Keywords that stand for an ability, which cards do not print.
SPELT_OUT: Final = {
    "ambush": "When this face down card is put from the soul of a card on your field into your drop zone, you may call"
    " this card from your drop zone by paying its [Call Cost].",
    "purge": "[Counter] [Act] If a 《Weaponry》 is in this card's soul, put a 《Weaponry》 from this card's soul"
    " into your gauge. You may only use this ability once per turn.",
    "medachange": "[Counter] [Act] During each player's attack phase, call this card from your hand by paying its"
    " [Call Cost].",
}
_ALONE: Final = ("crossnize", "equipment change", "d-share", *SPELT_OUT)
_PARTNERED: Final = {"double buddy": 1, "triple buddy": 2}
_PRICED: Final = keywords(lambda one: one.form == "priced")
_ONCE: Final = keywords(lambda one: one.once_a_game)
_LEADING: Final = keywords(
    lambda one: (
        one.form == "label" and not one.once_a_game and one.name not in (*_ALONE, *_PARTNERED, "release condition")
    )
)


def _keyword(name: Any, amount: int = 0) -> Draft:
    return stated(t.Keyword(name, amount))


def _partners(name: Any, names: tuple[str, ...]) -> Draft:
    if len(names) != _PARTNERED[name]:
        raise Unclear("the buddies named are not as many as the keyword says")
    return stated(t.Keyword(name), t.DeckRule("partners", names))


def _led(marks: str, name: Any, draft: Draft) -> Draft:
    if draft.label not in ("", "act") or draft.keyword:
        raise Unclear("this keyword needs its ability written out")
    label = "act" if "act" in marks.split() else draft.label
    return replace(draft, keyword=name, label=label, counter=draft.counter or "counter" in marks.split())


TABLE: Final[Table] = {
    "Keywords": {
        "lifelink lose": _keyword("lifelink", t.INFINITE),
        "lifelink Number": lambda amount: _keyword("lifelink", amount),
        f"{_PRICED} &([|pay) Price": lambda name, cost: Draft(label=name, cost=cost),
        "crossnize OPEN Text .? CLOSE": lambda clauses: Draft(clauses, "crossnize"),
        keywords(lambda one: one.form == "priced" or one.name in _ALONE): lambda name: Draft(label=name),
        f"{keywords(lambda one: one.name in _PARTNERED)} Names": _partners,
        keywords(lambda one: one.form == "bare"): _keyword,
        "shadow dive": Draft((Clause(affect(THIS, plain(t.Mark("attacks_past_center"))), True),), title="Shadow Dive"),
    },
    "_Next": {_ONCE: None, f"{_LEADING} !only|activates|may|can": None},
    "Ability": {
        "release condition .? [ Condition (AMPERSAND Condition)* .? ]": lambda first, others: stated(
            t.Keyword("release condition"), t.Requirement(all_hold([first, *others]))
        ),
        f"{_ONCE} QUOTE? [ Text .? ] Body (_End / &_Next)": lambda name, title, cost, clauses: Draft(
            clauses, name, title, cost=cost
        ),
        f"$(counter|act)* {_LEADING} Ability": _led,
    },
    "Start": {"Ability END? / Keywords .|,|SLASH? END?": same},
}
