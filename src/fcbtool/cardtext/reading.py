"""Reading a card's printed text into abilities, each understood to its last word or not at all."""

from dataclasses import replace
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.cards.card import Card
from fcbtool.cardtext import parsing
from fcbtool.cardtext.meaning import tidying
from fcbtool.cardtext.meaning.assembly import assemble
from fcbtool.cardtext.meaning.checking import check
from fcbtool.cardtext.meaning.drafts import Cheaper, Unclear, nodes
from fcbtool.cardtext.meaning.references import References
from fcbtool.cardtext.meaning.statements import cheapened
from fcbtool.cardtext.problems import may_restrict
from fcbtool.cardtext.rewordings import reworded

LONGEST: Final = 5000
PUBLIC: Final = ("official", "community")
_PLAYING: Final = (t.Requirement, t.Cost, t.OnCast)
_RESTRICTIONS: Final = (t.Requirement, t.Cost, t.CallableTo, t.OnlyBy)


def read_card(card: Card) -> Card:
    """The public lists are read as printed. On other cards, what that leaves unread is tried in official wording."""
    read = read_as_printed(card)
    if card.source in PUBLIC or len(card.text) > LONGEST:
        return read
    from fcbtool.cardtext.loose.rereading import reread

    return reread(read, read_as_printed)


def read_as_printed(card: Card) -> Card:
    if len(card.text) > LONGEST:
        problem = f"a card's text can have at most {LONGEST:,} characters"
        return replace(card, abilities=(t.Ability(card.text, problem=problem, stopped_at=LONGEST, blocks_play=True),))
    playing = References()
    abilities: list[t.Ability] = []
    for printed, wording in reworded(card):
        read = [_ability(parsed, card, playing) for parsed in parsing.parse(wording, card.name, card.attributes)]
        if printed == wording:
            abilities += read
        elif printed.endswith(parsing.CUT_OFF) and read:
            # The missing part may be several abilities, each with a title or a limit of its own.
            abilities += [replace(ability, reworded=True) for ability in read]
        else:
            abilities.append(_as_printed(read, printed))
    return replace(card, abilities=tuple(_checked(_finished(_with_savings(abilities, card), card), card)))


def _with_savings(abilities: list[t.Ability], card: Card) -> list[t.Ability]:
    """A line that makes the card's own cost cheaper becomes part of that cost."""
    result = list(abilities)
    for ability in abilities:
        if len(ability.rules) != 1 or not isinstance(saving := ability.rules[0], Cheaper):
            continue
        costs = [
            (one, rule) for one in result for rule in one.rules if isinstance(rule, t.Cost) and rule.of == saving.of
        ]
        try:
            if len(costs) != 1:
                raise Unclear("the card has no one cost to change")
            priced, cost = costs[0]
            rules = tuple(cheapened(cost, saving) if rule is cost else rule for rule in priced.rules)
            result[result.index(priced)] = replace(
                priced, text=f"{priced.text}\n{ability.text}", rules=rules, reworded=priced.reworded or ability.reworded
            )
            result.remove(ability)
        except Unclear as unclear:
            result[result.index(ability)] = _unread(ability, str(unclear), card)
    return result


def _as_printed(read: list[t.Ability], printed: str) -> t.Ability:
    unread = next((ability for ability in read if ability.problem), None)
    if unread:
        return replace(unread, text=printed, stopped_at=0)
    rules = tuple(rule for ability in read for rule in ability.rules)
    return t.Ability(printed, rules, read[0].title if read else None, reworded=True)


def _ability(parsed: parsing.Parsed, card: Card, playing: References) -> t.Ability:
    """A card's restriction, cost and effect are read as one story, and every other ability as its own."""
    if parsed.draft is None:
        playing.seen.clear()
        return _unread(t.Ability(parsed.text, stopped_at=parsed.stopped_at), parsed.problem or "", card)
    own = References()
    try:
        rules = [_follow(rule, playing, own) for rule in assemble(parsed.draft, card)]
    except Unclear as unclear:
        return _unread(t.Ability(parsed.text), str(unclear), card)
    except RecursionError:
        return _unread(t.Ability(parsed.text), "the text is nested too deeply", card)
    # A spell's effect has no `keyword`, so events know it by the keyword as a title.
    label = parsed.draft.keyword if any(isinstance(rule, t.OnCast) for rule in rules) else None
    return t.Ability(parsed.text, tuple(rules), parsed.draft.title or (label and KEYWORD_TABLE[label].printed))


def _is_playing(rule: t.Rule) -> bool:
    return isinstance(rule, _PLAYING) and getattr(rule, "of", "play") == "play"


def _follow(rule: t.Rule, playing: References, own: References) -> t.Rule:
    if not _is_playing(rule):
        return own.rule(rule)
    seen, events = list(playing.seen), playing.events
    result = playing.rule(rule)
    if isinstance(rule, t.OnCast) and rule.mode:
        playing.seen, playing.events = seen, events
    return result


def _unread(ability: t.Ability, problem: str, card: Card) -> t.Ability:
    cast = card.type in ("Spell", "Impact")
    cut = ability.text.endswith(parsing.CUT_OFF) and (cast or card.text.strip() == parsing.CUT_OFF)
    restricts = any(isinstance(rule, _RESTRICTIONS) and getattr(rule, "of", "play") == "play" for rule in ability.rules)
    blocks = card.type != "Flag" and (cut or restricts or may_restrict(ability.text))
    return replace(ability, rules=(), problem=problem, blocks_play=blocks)


def _finished(abilities: list[t.Ability], card: Card) -> list[t.Ability]:
    try:
        shared = iter(tidying.tidied([rule for one in abilities for rule in one.rules if _is_playing(rule)]))
    except Unclear as unclear:
        kept = [_unread(one, str(unclear), card) if any(map(_is_playing, one.rules)) else one for one in abilities]
        return _finished(kept, card)
    result: list[t.Ability] = []
    for ability in abilities:
        rules = [next(shared) if _is_playing(rule) else rule for rule in ability.rules]
        try:
            tidied = _tidied(rules, result)
            result.append(
                replace(ability, rules=tuple(map(tidying.on_a_flag, tidied)) if card.type == "Flag" else tidied)
            )
        except Unclear as unclear:
            result.append(_unread(ability, str(unclear), card))
    return result


def _tidied(rules: list[t.Rule], earlier: list[t.Ability]) -> tuple[t.Rule, ...]:
    result: list[t.Rule] = []
    for rule in rules:
        kept, said, marks = tidying.without_asides(rule if _is_playing(rule) else tidying.tidied([rule])[0])
        if marks and kept and _deals_damage(kept):
            kept = tidying.marked(kept, marks)
        elif marks:
            # Said on a line of its own, it is about the line before.
            if not (isinstance(rule, t.OnCast) and earlier and _deals_damage(earlier[-1].rules)):
                raise Unclear("no damage is dealt here")
            earlier[-1] = replace(earlier[-1], rules=tuple(tidying.marked(one, marks) for one in earlier[-1].rules))
        result += [*([kept] if kept else []), *said]
    return tuple(result)


def _deals_damage(rules: t.Rule | tuple[t.Rule, ...]) -> bool:
    return any(isinstance(node, t.Damage) for node in nodes(rules))


def _checked(abilities: list[t.Ability], card: Card) -> list[t.Ability]:
    """Rejecting one ability can take away what another refers to, so this repeats until none falls."""
    while True:
        rules = [rule for ability in abilities for rule in ability.rules]
        checked = [_check(ability, card, rules) for ability in abilities]
        if all(new is old for new, old in zip(checked, abilities, strict=True)):
            return checked
        abilities = checked


def _check(ability: t.Ability, card: Card, rules: list[t.Rule]) -> t.Ability:
    try:
        for rule in ability.rules:
            check(rule, card, rules)
    except Unclear as unclear:
        return _unread(ability, str(unclear), card)
    return ability
