"""Phrases for clauses, sentences and whole abilities."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Final, get_args

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KeywordName
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar import nouns as n
from fcbtool.cardtext.grammar.effects import chosen_by, damage_becomes, for_each, reduced
from fcbtool.cardtext.grammar.events import timed
from fcbtool.cardtext.grammar.modifiers import THIS, Changes, affect, each_time, next_turn_of, plain, scaled
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.meaning.causes import caused, with_causes
from fcbtool.cardtext.meaning.drafts import (
    Aside,
    Clause,
    Do,
    For,
    Given,
    Holds,
    Mention,
    OnlyDuring,
    Option,
    Options,
    Otherwise,
    Outcome,
    Owned,
    Pronoun,
    Unanswerable,
    Unclear,
    When,
    all_hold,
    any_of,
    nodes,
    only,
    rewritten,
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
    if isinstance(says, Given) and isinstance(last, Do) and (offered or _object_of(last.effect) == t.THIS):
        roles = {
            t.Put: ("put", "dropped", "discarded", "returned"),
            t.Destroy: ("destroyed",),
            t.Rest: ("rested",),
            t.Stand: ("stood",),
        }
        if any(says.condition == some(Pronoun(role, plural=True)) for role in roles.get(type(last.effect), ())):
            return [replace(sentence[0], says=Outcome("done")), *sentence[1:]]
    return sentence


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


def _object_of(effect: t.Effect) -> t.Cards | None:
    cards = getattr(effect, "cards", None)
    return cards.cards if isinstance(cards, Owned) else cards


def _do(may: str, effect: t.Effect, comma: str, others: list[t.Effect], instead: str, *after: Any) -> Says:
    later, condition = after
    wide = bool(comma and others) and not any(isinstance(node, Pronoun) for node in nodes(tuple(others)))
    if isinstance(picked := _object_of(effect), Mention):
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


def _only_zero() -> t.Effect:
    raise Unclear("only life that would become 0 can be replaced")


def _callable_but(areas: tuple[t.Area, ...]) -> t.Rule:
    return t.CallableTo(tuple(area for area in _AREAS if area not in areas))


def stated(*rules: t.Rule) -> Draft:
    return Draft(tuple(Clause(rule, opens=True) for rule in rules))


def _body(marks: str, title: str | None, later: str, clauses: tuple[Clause, ...]) -> Draft:
    words = f"{marks} {later}".split()
    return Draft(clauses, "act" if "act" in words else "", title, "counter" in words)


_AREAS: Final[tuple[t.Area, ...]] = ("left", "center", "right")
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
        "if|when|while Condition &_Pause": same,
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
        "(_This cannot be called / you cannot call _This / you may not call _This) to|on|in Areas3": _callable_but,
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
            _callable_but(areas),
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
            "you",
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
