"""What a card must be like: "《Drake》 monster on your field with level 2 or less"."""

from dataclasses import dataclass, replace
from typing import Final, Literal, assert_never

from fcbtool.abilities import tree as t
from fcbtool.cardtext.explain import amounts, selectors, terms
from fcbtool.cardtext.explain.context import Context
from fcbtool.cardtext.explain.terms import article, braced, listed, spaced

_ANOTHER: Final = t.Unlike(t.Related("among", t.THIS))


@dataclass(frozen=True)
class Clause:
    """One thing said of a card, which can follow its noun or be its verb."""

    verb: Literal["is", "has"]
    words: str
    negated: bool = False

    def after_noun(self, plural: bool) -> str:
        if self.verb == "has":
            return f"{'without' if self.negated else 'with'} {self.words}"
        if self.words.startswith("named ") and not self.negated:
            return self.words
        return f"that {'are' if plural else 'is'}{' not' * self.negated} {self.words}"

    def as_verb(self) -> str:
        negative = "is not" if self.verb == "is" else "does not have"
        return f"{negative if self.negated else self.verb} {self.words}"


def kind(wanted: t.Filter | None, context: Context, plural: bool = False, label: str = "", where: str = "") -> str:
    """Without an article. The label stands by the noun, so that it cannot be taken for another card's."""
    adjectives, nouns, others = _sorted(wanted)
    noun = " or ".join(noun + "s" * plural for noun in nouns)
    clauses = [_clause(part, context, plural).after_noun(plural) for part in others]
    clauses.sort(key=lambda words: words.startswith("that "))
    return spaced(*adjectives, noun, label, where, " and ".join(clauses))


def has_clauses(wanted: t.Filter | None) -> bool:
    """Whether words follow the noun, which what comes next could be taken to continue."""
    return bool(_sorted(wanted)[2])


def fits(wanted: t.Filter, context: Context) -> str:
    """What follows "if this card"."""
    adjectives, nouns, others = _sorted(wanted)
    if isinstance(wanted, t.AllOf) and (adjectives or nouns != ["card"]):
        return f"is {article(kind(wanted, context))}"
    parts = others if isinstance(wanted, t.AllOf) else [wanted]
    return " and ".join(_clause(part, context, False).as_verb() for part in parts)


def _sorted(wanted: t.Filter | None) -> tuple[list[str], list[str], list[t.Filter]]:
    """What goes before the noun, the noun, and what goes after it.

    An "or" goes after it, since nobody can tell what covers what in "《A》 monster or item".
    """
    if isinstance(wanted, t.AnyOf) and all(types := [_type(part) or "" for part in wanted.parts]):
        return [], types, []
    adjectives: list[str] = []
    nouns: list[str] = []
    others: list[t.Filter] = []
    for part in wanted.parts if isinstance(wanted, t.AllOf) else [wanted] if wanted else []:
        if part == _ANOTHER:
            adjectives.insert(0, "other")
        elif isinstance(part, t.Is) and part.trait in ("attribute", "world"):
            adjectives.append(_trait(part, False).words)
        elif (noun := _type(part)) and not nouns:
            nouns.append(noun)
        else:
            others.append(part)
    return adjectives, nouns or ["card"], others


def _type(wanted: t.Filter) -> str | None:
    return wanted.value if isinstance(wanted, t.Is) and wanted.trait == "type" else None


def _clause(node: t.Filter, context: Context, plural: bool) -> Clause:
    wanted = t.closed(node)
    match wanted:
        case t.Is():
            return _trait(wanted, plural)
        case t.State():
            return _state(wanted.state, "their" if plural else "its")
        case t.StatIs():
            return Clause("has", _stat(wanted, context))
        case t.Related():
            return _relation(wanted, context, "their" if plural else "its")
        case t.Unlike():
            inner = _clause(wanted.filter, context, plural)
            return replace(inner, negated=not inner.negated)
        case t.AllOf():
            return Clause("is", _as_noun(wanted, context, plural))
        case t.AnyOf():
            clauses = [_clause(part, context, plural) for part in wanted.parts]
            if any(clause.negated or clause.verb != clauses[0].verb for clause in clauses):
                clauses = [Clause("is", _as_noun(part, context, plural)) for part in wanted.parts]
            return Clause(clauses[0].verb, f"either {listed([clause.words for clause in clauses], 'or')}")
    assert_never(wanted)


def _as_noun(wanted: t.Filter, context: Context, plural: bool) -> str:
    words = kind(wanted, context, plural)
    return braced(words if plural else article(words), has_clauses(wanted))


def _trait(wanted: t.Is, plural: bool) -> Clause:
    trait, value = wanted.trait, wanted.value
    match trait:
        case "type":
            return Clause("is", f"{value}s" if plural else article(value))
        case "attribute":
            return Clause("is", f"《{value}》")
        case "world":
            return Clause("is", f"<{value}>")
        case "name":
            return Clause("is", f'named "{value}"')
        case "name_part":
            return Clause("has", f'"{value}" in {"their" if plural else "its"} name')
        case "person":
            return Clause("is", f"a card of [{value}]")
        case "attribute_part":
            return Clause("has", f'"{value}" in an attribute')
        case "keyword":
            return Clause("has", terms.keyword(wanted.key))
        case "title":
            return Clause("has", f'the ability "{value}"')
    assert_never(trait)


def _state(state: t.StateName, its: str) -> Clause:
    match state:
        case "standing" | "rested" | "attacking":
            return Clause("is", state)
        case "attacked":
            return Clause("is", "being attacked")
        case "in_battle":
            return Clause("is", "in battle")
        case "buddy":
            return Clause("has", f"the name of {its} owner's buddy")
        case "transformed":
            return Clause("is", f"equipped by {terms.keyword('transform')}")
        case "ridden":
            return Clause("is", f"equipped by {terms.keyword('ride')}")
        case "stationed":
            return Clause("is", f"equipped by {terms.keyword('station')}")
        case "face_down" | "reversed":
            return Clause("is", state.replace("_", " "))
        case "oppressing":
            return Clause("is", "in an oppressed area")
        case "stopped":
            return Clause("is", "in stopped time")
    assert_never(state)


def _stat(wanted: t.StatIs, context: Context) -> str:
    limit = amounts.bound(wanted.comparison, wanted.amount, context)
    if wanted.stat == "soul" and not wanted.original and isinstance(wanted.amount, t.Fixed):
        return "no souls" if limit == "exactly 0" else f"{limit} soul{'s' * (limit != 'exactly 1')}"
    if isinstance(wanted.amount, t.Fixed):
        limit = limit.removeprefix("exactly ")
    return f"{terms.stat(wanted.stat, wanted.original)} {limit}"


def _relation(wanted: t.Related, context: Context, its: str) -> Clause:
    relation, other = wanted.relation, selectors.nested(wanted.cards, context)
    several = f"{wanted.least} or more of " * (wanted.least != 1)
    other = several + other
    match relation:
        case "among":
            return Clause("is", other if several else selectors.place(wanted.cards, context) or other)
        case "holding":
            return Clause("has", f"{other} in {its} soul")
        case "battling":
            return Clause("is", f"in battle with {other}")
        case "in_front":
            return Clause("is", f"in front of {other}")
        case "same_name":
            return Clause("has", f"the same name as {other}")
        case "same_person":
            return Clause("is", f"the same person as {other}")
        case "same_level":
            return Clause("has", f"the same level as {other}")
    assert_never(relation)
