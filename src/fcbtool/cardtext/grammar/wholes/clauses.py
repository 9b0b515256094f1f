"""Phrases for the clauses of a sentence: what is done, if what holds, when, and for how long."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.doings.effects import chosen_by, damage_becomes, for_each, playing, reduced
from fcbtool.cardtext.grammar.doings.modifiers import THIS, Changes, affect, each_time, next_turn_of, plain, scaled
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.grammar.situations.events import timed
from fcbtool.cardtext.grammar.wholes.abilities import Says, callable_but, object_of
from fcbtool.cardtext.meaning.causes import caused
from fcbtool.cardtext.meaning.drafts import (
    Aside,
    Do,
    For,
    Given,
    Holds,
    Mention,
    OnlyDuring,
    Options,
    Otherwise,
    Outcome,
    Pronoun,
    Unclear,
    When,
    all_hold,
    nodes,
    only,
    rewritten,
    some,
    steps,
)


def _do(may: str, effect: t.Effect, comma: str, others: list[t.Effect], instead: str, *after: Any) -> Says:
    later, condition = after
    wide = bool(comma and others) and not any(isinstance(node, Pronoun) for node in nodes(tuple(others)))
    if isinstance(picked := object_of(effect), Mention):
        # In "destroy a card or return it to hand", either is done to a card of your choice.
        others = [rewritten(one, lambda node: picked if node == Pronoun("it") else node) for one in others]
    says = Do(t.OneOf((effect, *others)) if others else effect, bool(may), bool(instead), wide)
    return [*([Given(condition, True)] if condition else []), *([When(later)] if later else []), says]


def _holds(
    what: Holds, until: t.Until | t.Condition | None, instead: str = "", condition: t.Condition | None = None
) -> Says:
    what = replace(what, instead=bool(instead))
    if isinstance(until, t.Condition):
        modifiers = tuple((modifier, all_hold([until, when])) for modifier, when in what.modifiers)
        what, until = replace(what, modifiers=modifiers), None
    return [*([Given(condition, True)] if condition else []), replace(what, until=until or what.until)]


def _while_attacking(what: Holds, alone: str) -> Says:
    if any(getattr(modifier, "cards", None) != t.THIS for modifier, _ in what.modifiers):
        raise Unclear("it is unclear which card is attacking")
    attacking = all_hold([some(only(t.THIS, t.State("attacking"))), t.InBattle("alone") if alone else None])
    return _holds(what, attacking)


def _instead_of_damage(who: t.Who, cause: dict[str, Any] | None, effect: t.Effect, once: bool = False) -> Says:
    return [When((t.Event("would_be_damaged", who=who, **(cause or {})),), once), Do(effect)]


def _lessened(who: t.Who, cause: dict[str, Any] | None, way: str, value: int) -> Says:
    return _instead_of_damage(who, cause, reduced(way, value))


def _game(**outcomes: t.Effect) -> Says:
    return [part for name, effect in outcomes.items() for part in (Outcome(name), Do(effect))]  # type: ignore[arg-type]


def _winner_destroys(nouns: n.Group) -> Says:
    cards = n.target(nouns, n.FIELD)
    return _game(win=t.Destroy(cards), lose=t.Destroy(chosen_by("opponent", cards)))


def _loser_takes(value: int, unless_winning: str) -> Says:
    amount = t.Fixed(value)
    tie = {"tie": t.Damage("each", amount)} if unless_winning else {}
    return _game(win=t.Damage("opponent", amount), lose=t.Damage("you", amount), **tie)


def _either_gift(until: t.Until, nouns: n.Group, one: Changes, other: Changes) -> Says:
    options = [
        steps([t.Apply(what, until, when) for what, when in affect(nouns, gift).modifiers]) for gift in (one, other)
    ]
    return [Do(t.OneOf(tuple(options)))]


def _sweeping(nouns: n.Group, alone: str, mark: t.MarkName) -> Says:
    cards = n.Group((n.known(n.pool(nouns)),))
    return [affect(cards, [(t.Mark(mark), t.InBattle("alone") if alone else None)])]


def _while_fighting(nouns: n.Group, word: str) -> Says:
    """Before something that is done, "when it is attacking" is the moment at which it attacks."""
    during = t.InBattle("alone") if word == "alone" else None
    return [When((t.Event("attacked" if word == "attacked" else "attack", n.pool(nouns), during=during),))]


def _open_calls(nouns: n.Group, details: list[dict[str, Any]]) -> Says:
    """With no number, the calls are made one at a time, as often as you like."""
    if not all(noun.quantity.word == "bare" and noun.kind.plural for noun in nouns.nouns):
        raise Unclear("only calls of any number of cards can be allowed for a time")
    each = [replace(noun, quantity=n.Quantity("a"), kind=replace(noun.kind, plural=False)) for noun in nouns.nouns]
    call = t.Act(playing("call", n.Group(tuple(each), True), details), condition=t.During("each", ("attack",)))
    return [For("phase"), affect(THIS, plain(t.Gain(call)))]


def _only_zero() -> t.Effect:
    raise Unclear("only life that would become 0 can be replaced")


TABLE: Final[Table] = {
    "Outcome": {
        "if you (do not / cannot) &(, / !have)": Outcome("undone"),
        "if you do so? !not|put (, and &if)?": Outcome("done"),
        "if (they / your opponent) (do|does not / cannot) &,": Outcome("undone", theirs=True),
        "if (they do / your opponent does) &,": Outcome("done", theirs=True),
        "if you win !the": Outcome("win"),
        "if you lose !the": Outcome("lose"),
        "if it is a tie|draw / if its a tie|draw": Outcome("tie"),
    },
    "Offer": {
        "(choose and use / use|choose) one of the (following|follow Number? / Number following)"
        " (abilities|effects)? :?": same,
        "choose one (: / - / &(.|BULLET))": None,
    },
    "Trailing": {
        "(if|while / as long as) Condition &(.|END|BULLET|])": same,
        ", if Condition &(END / . END)": same,
        ",? unless Condition &(.|END|BULLET|])": t.Not,
    },
    "Clause": {
        "if your opponent's life would become NUMBER by|from|with _This , it cannot be changed by your"
        " opponent's cards": lambda life: [Do(Aside("final") if life == 0 else _only_zero())],
        "other than During , when Events &,": lambda time, events: [When(timed(events, t.Not(time)))],
        "at the end of Whose next turn": lambda whose: [
            When((t.Event("end_phase", who=whose),), once=True, until=next_turn_of(whose))
        ],
        "put _This on your opponent's open Areas . if _This is on that area , it becomes a"
        " oppressed area": lambda areas: [Do(t.MoveTo(t.THIS, tuple(spot.zone for spot in areas), oppress=True))],
        "the Phase ends ,? and proceed to your|the final phase": lambda phase: [
            Do(t.If(t.During("each", (phase,)), t.Cancel("phases_to_final")))
        ],
        "_This cannot be called to Areas3 _Nor Inability": lambda areas, changes: [
            callable_but(areas),
            affect(THIS, changes),
        ],
        "the fighter who wins destroys Group": _winner_destroys,
        "deal Number damage to (whoever / the fighter who) (loses|lost / $(does not win))": _loser_takes,
        "Duration ,? Subject get~|gain~ either? Gift or Gift": _either_gift,
        "you may only cast _This and Offer Circumstances": lambda count, needs: [needs, Options(count)],
        "this ability only? activates once (during the|your / per) Phase and once"
        " (during the|your / per) Phase": lambda *phases: [
            t.Limit(per="phase"),
            OnlyDuring(t.During("each", phases)),
        ],
        "(the winner / the fighter who won|wins) &draws TheirDeed": lambda deed: _game(
            win=deed("you"), lose=deed("opponent")
        ),
        "at the end of the|a turn that Events &,": lambda events: [When(events), When((t.Event("end_phase"),))],
        "at the start of the Phase (of|during a|the turn) that Events &,": lambda phase, events: [
            When(events),
            When((t.Event(f"{phase}_phase"),), once=True, until="turn"),  # type: ignore[arg-type]
        ],
        "when Single is (attacking $alone / being $attacked / $attacking) &(, (Duration / Effect))": _while_fighting,
        "you (will|do not take / are not dealt) the next damage": _instead_of_damage(
            "you", None, t.ReduceDamage(), once=True
        ),
        "reduce all? the? damage dealt to Fighter , Cause , by Number": lambda who, cause, value: _lessened(
            who, cause, "by", value
        ),
        "Bound damage (dealt to Fighter / Fighter take~) Cause? is|are reduced"
        " $to|by Number": lambda bound, who, cause, way, value: _lessened(
            who, (cause or {}) | {"during": t.Compare(t.Recalled("event"), *bound)}, way, value
        ),
        "reduce the? damage dealt by the lifelink of Single by Number": lambda nouns, value: _lessened(
            nouns.nouns[0].owner or "each",
            {
                "title": "Lifelink",
                "other": only(t.Ref("other"), n.description(n.Group((replace(nouns.nouns[0], owner=None),)))),
            },
            "by",
            value,
        ),
        "damage dealt Cause is|are increased by Number": lambda cause, value: _instead_of_damage(
            "each", cause, t.ReduceDamage(t.Fixed(-value))
        ),
        "choose one :|- Effect (,? or Effect)+ &(.|END)": lambda first, others: [Do(t.OneOf((first, *others)))],
        "all of the following abilities activate": [Options(every=True)],
        "Statement Trailing?": lambda says, condition: [*([Given(condition)] if condition else []), says],
        "if you &destroy|drop|discard|pay Action &(, Single remain~)": lambda price: [
            Do(price, may=True),
            Outcome("done"),
        ],
        "you may use During": lambda time: [Given(time)],
        "choose and use Times instead": lambda times: [Options(times=times)],
        "Outcome": lambda outcome: [outcome],
        "(if it is not / if not) &, / otherwise": [Given(Otherwise())],
        "for|during this turn , if Past &,": lambda condition: [Given(condition)],
        "for this turn , Lured": lambda effect: [Do(effect)],
        "during this turn's Phase &,": lambda phase: [For("turn"), Given(t.During("each", (phase,)))],
        "during this attack phase , you may call Group PlayDetail*": _open_calls,
        "Duration &(, / Clause)": lambda until: [For(until)],
        "the next time (that &that)? Events Duration?": lambda events, until: [When(events, once=True, until=until)],
        "the next damage (you would? take / (that would be)? dealt to you) Cause?"
        " (this turn)? is reduced $to|by Number": lambda cause, way, value: _instead_of_damage(
            "you", cause, reduced(way, value), once=True
        ),
        "when Single attacks a monster $alone? ,? (it / _This) attacks _TheirMonsters instead": lambda nouns, alone: (
            _sweeping(nouns, alone, "attacks_all_monsters")
        ),
        "when Single attacks $alone? ,? (it / _This) attacks (_TheirMonsters and your opponent"
        " / your opponent and _TheirMonsters) instead": lambda nouns, alone: _sweeping(
            nouns, alone, "attacks_everything"
        ),
        "when|whenever|if Events ,? and Condition &,": lambda events, condition: [When(events), Given(condition)],
        "when|if Fact ,? and !(Subject is|are set) Events &,": lambda condition, events: [
            Given(condition),
            When(events),
        ],
        "when|whenever|if &(one or more) Events &_Pause": lambda events: [When(events, together=True)],
        "when|whenever Events &_Pause": lambda events: [When(events)],
        "when|whenever|on Befalling (,? or Befalling)* &,|:": lambda first, others: [
            When(tuple(event for events in [first, *others] for event in events))
        ],
        "at the start of Whose next turn": lambda whose: [
            When((t.Event("start_phase", who=whose),), once=True, until="game")
        ],
        "Moment (,? or|and (Moment / when Events))*": lambda first, others: [
            When(tuple(event for events in [first, *others] for event in events))
        ],
        "unless Condition &,": lambda condition: [Given(t.Not(condition))],
        "reduce the next damage (you would? take / dealt to you)"
        " Cause? (this turn)? $to|by Number": lambda cause, way, value: _instead_of_damage(
            "you", cause, reduced(way, value), once=True
        ),
        "During": lambda condition: [Given(condition, time=True)],
        "$(if|when|while / as long as) Condition &_Pause": lambda word, condition: [
            Given(condition, when=word == "when")
        ],
        "if Events &_Pause": lambda events: [When(events)],
        "other than damage dealt by a attack , damage dealt to Fighter is reduced by Number": lambda who, value: (
            _lessened(who, {"how": "effect"}, "by", value)
        ),
        "the? damage ((that would be)? dealt to Fighter / Fighter would? take~) Cause? is|are reduced by"
        " Number ForEach": lambda who, cause, value, count: _instead_of_damage(
            who, cause, t.ReduceDamage(scaled(count, value))
        ),
        "the? damage ((that would be)? dealt to Fighter / Fighter would?"
        " take~) Cause? is|are reduced $to|by Number": _lessened,
        "the? damage ((that would be)? dealt to Fighter / Fighter would? take~) Cause? become~ Number instead?": (
            lambda who, cause, value: _instead_of_damage(who, cause, damage_becomes(value))
        ),
        "the? damage (dealt to Fighter / Fighter would? take~) Cause? is reduced by &the Amount": (
            lambda who, cause, amount: _instead_of_damage(who, cause, t.ReduceDamage(amount))
        ),
        "the? damage dealt to Fighter Cause? is increased by Number": lambda who, cause, value: _instead_of_damage(
            who, cause, t.ReduceDamage(t.Fixed(-value))
        ),
        "reduce the? damage ((that would be)? dealt to Fighter / Fighter would? take~) Cause? $to|by Number": _lessened,
        "prevent all damage (that would be dealt to you / you would take) Cause? Duration": lambda cause, until: [
            For(until),
            *_lessened("you", cause, "to", 0),
        ],
        "Fighter take~ Number less damage Cause?": lambda who, value, cause: _lessened(who, cause, "by", value),
        "$_YouMay? Offer": lambda may, count: [Options(count, bool(may))],
        "you may cast it &(.|END)": [Do(Aside("may_cast"))],
        "ForEach , (Modifier / Effect)": lambda count, what: [
            each_time(count, what) if isinstance(what, Holds) else Do(for_each(count, what))
        ],
        "&_This Modifier while|when (it is)? attacking $alone? &(.|END)": _while_attacking,
        "Modifier (Duration / During)? $instead? Trailing? &_Break": _holds,
        "Modifier &by|from By (Duration / During)? &_Break": lambda what, cause, until: _holds(
            replace(what, modifiers=(*what.modifiers, *affect(THIS, plain(cause)).modifiers)), until
        ),
        "Effect ,? unless Ransom": lambda effect, ransom: [Do(replace(ransom, otherwise=effect))],
        "$_YouMay? either? Effect $(, &(or Alternative))? (,? or Alternative)* $instead? Afterthought? Trailing?": _do,
        "after that &, (, Clause)": same,
        "_YouMay Modifier Duration?": lambda what, until: [replace(what, until=until or what.until, may=True)],
    },
    "_TheirMonsters": {
        "all of? (your|the opponent's / their) monsters / all monsters on (your opponent's / their) field": None
    },
    "Afterthought": {"Moment / when|whenever Events &(.|END)": same},
    "Ransom": {
        "you &(pay|discard|drop|sacrifice) Action": lambda price: t.Attempt(price, True),
        "(your opponent / they) &(pay~|discard~|drop~) TheirDeed": lambda deed: t.Attempt(
            deed("opponent"), True, chooser="opponent"
        ),
    },
    "Alternative": {
        "Duration ,? Modifier": lambda until, what: steps(
            [t.Apply(one, until, when) for one, when in caused(what).modifiers]
        ),
        "Effect": same,
    },
    "_Break": {",|.|and|then|]|AMPERSAND|END|BULLET|CLOSE|END_GIVEN|if": None},
}
