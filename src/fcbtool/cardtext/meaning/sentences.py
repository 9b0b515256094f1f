"""Clauses into effects: how far an "if", a "you may", an "if you do" and a "for this turn" reach."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import parts_of
from fcbtool.cardtext.meaning.drafts import (
    AlsoDeclared,
    Aside,
    Clause,
    Declare,
    Declared,
    Do,
    For,
    Given,
    Holds,
    Instead,
    Options,
    Otherwise,
    Outcome,
    Pronoun,
    Remain,
    Replacing,
    Unclear,
    When,
    all_hold,
    modest,
    nodes,
    rewritten,
    steps,
)

Clauses = Sequence[Clause]
_PHASES = ("start_phase", "main_phase", "attack_phase", "final_phase", "end_phase")


def sentence_end(clauses: Clauses, start: int) -> int:
    return next((at for at in range(start + 1, len(clauses)) if clauses[at].opens), len(clauses))


def is_outcome(clauses: Clauses, at: int, *kinds: str) -> bool:
    says = clauses[at].says if at < len(clauses) else None
    return isinstance(says, Outcome) and (not kinds or says.of in kinds)


def reach(clauses: Clauses, start: int, gate: bool = False) -> int:
    """Where the "if" at `start` stops governing. A `gate` is the "if" of "When ..., if ...", which governs more."""
    end, begun = start + 1, False
    gate = gate and not getattr(clauses[start].says, "trailing", False)
    for clause in clauses[start + 1 : sentence_end(clauses, start)]:
        says = clause.says
        # "If ..., A, and during your turn, B" leaves B under the "if".
        within = getattr(says, "time", False) and not getattr(clauses[start].says, "time", False)
        if begun and isinstance(says, Given) and not (clause.then or says.trailing or within):
            return end
        begun = begun or isinstance(clause.says, (Do, Holds, Options))
        end += 1
    while end < len(clauses):
        if is_outcome(clauses, end):
            return len(clauses)
        following = clauses[end : sentence_end(clauses, end)]
        conditional = isinstance(following[0].says, Given)
        carries_on = following[0].then and not clauses[start].then and (start == 0 or conditional)
        if not (carries_on or (gate and (not conditional or _is_instead(following)))):
            break
        end += len(following)
    return end


def _is_instead(clauses: Clauses) -> bool:
    return any(isinstance(clause.says, (Do, Holds, Options)) and clause.says.instead for clause in clauses)


def effect_of(clauses: Clauses, until: t.Until | None = None, gate: bool = False) -> t.Effect:
    if not clauses:
        raise Unclear("the sentence stops before it says what happens")
    return _Block(clauses, until, gate).effect()


def price_of(clauses: Clauses) -> t.Effect:
    """A cost, whose parts stand side by side."""
    return _Block([replace(one, opens=one.opens or one.listed) for one in clauses], None, False, price=True).effect()


def _paid_for(parts: list[t.Effect]) -> int:
    """In "pay 1 gauge and draw a card", or "discard a card and this card remains", how many steps are the price."""
    kinds = (t.Pay, t.Put) if any(isinstance(part, Remain) for part in parts) else t.Pay
    return next((at for at, part in enumerate(parts) if not isinstance(part, kinds)), 0)


class _Block:
    def __init__(self, clauses: Clauses, until: t.Until | None, gate: bool, price: bool = False) -> None:
        self.price = price
        self.clauses = clauses
        self.until = until
        self.gate = gate
        self.done: list[t.Effect] = []

    def effect(self) -> t.Effect:
        at = 0
        while at < len(self.clauses):
            clause = self.clauses[at]
            if at and clause.opens and not clause.then:
                self.until = None
            at = self._take(at)
        if not self.done:
            raise Unclear("the sentence stops before it says what happens")
        return steps(self.done)

    def _take(self, at: int) -> int:
        says = self.clauses[at].says
        if isinstance(says, Do) and isinstance(says.effect, Declare):
            return self._declared(at, says.effect)
        if isinstance(says, For):
            self.until = says.until
            if not any(
                isinstance(one.says, (Holds, When)) for one in self.clauses[at : sentence_end(self.clauses, at)]
            ):
                raise Unclear("nothing here lasts for a time")
            return at + 1
        if isinstance(says, Given):
            return self._given(at, says.condition)
        if isinstance(says, When):
            return self._later(at, says)
        if isinstance(says, (Do, Holds, Options)):
            return self._actions(at)
        raise Unclear(
            'it is unclear what this "if" follows from' if isinstance(says, Outcome) else "this cannot stand here"
        )

    def _given(self, at: int, condition: t.Condition) -> int:
        end = reach(self.clauses, at, self.gate and at == 0)
        body = self.clauses[at + 1 : end]
        instead = _is_instead(body[: sentence_end(body, 0)]) and bool(self.done)
        if instead:
            body = [
                replace(one, says=replace(one.says, instead=False))
                if isinstance(one.says, (Do, Holds, Options))
                else one
                for one in body
            ]
        lasted = [node.until for node in nodes(self.done[-1]) if isinstance(node, t.Apply)] if instead else []
        then = effect_of(body, self.until or next(iter(lasted), None))
        if (
            at
            and isinstance(self.clauses[at - 1].says, For)
            and all(isinstance(one, t.Apply) for one in parts_of(then))
        ):
            # "For this turn, if ..." is checked all turn long.
            lasting = [one for one in parts_of(then) if isinstance(one, t.Apply)]
            self.done += [replace(one, condition=all_hold([condition, one.condition])) for one in lasting]
            return end
        self.until = next((one.says.until for one in body if isinstance(one.says, For)), self.until)
        last = self.done[-1] if self.done else None
        if isinstance(condition, Otherwise):
            if not isinstance(last, t.If) or last.otherwise:
                raise Unclear('it is unclear what this "if not" is the opposite of')
            self.done[-1] = replace(last, otherwise=then)
        elif instead and last:
            self._replace(condition, then)
        elif isinstance(last, t.If) and not last.otherwise and _opposite(last.condition, condition):
            self.done[-1] = replace(last, otherwise=then)
        else:
            self.done.append(t.If(condition, then))
        return end

    def _replace(self, condition: t.Condition, then: t.Effect) -> None:
        """ "Instead" replaces the steps before it that are of its own kinds: all of those, or its first alone."""
        for size in (len(parts_of(then)), 1):
            usual = steps(self.done[-size:])
            if _kinds(usual) == _kinds(then)[:size] or _kinds(usual) == _kinds(then):
                self.done[-size:] = [Replacing(usual, condition, then)]
                return
        raise Unclear('it is unclear what "instead" replaces')

    def _declared(self, at: int, declare: Declare) -> int:
        effect = effect_of(self.clauses[at + 1 :], self.until)

        def declaring(kind: t.Filter) -> t.Effect:
            named: dict[type, t.Node] = {Declared: kind}
            if isinstance(kind, t.Is):
                named[AlsoDeclared] = t.AlsoIs(kind)
            return rewritten(effect, lambda node: named.get(type(node), node))

        self.done.append(modest(t.OneOf(tuple(declaring(kind) for kind in declare.kinds))))
        return len(self.clauses)

    def _later(self, at: int, when: When) -> int:
        end = sentence_end(self.clauses, at)
        if is_outcome(self.clauses, end):
            end = len(self.clauses)
        if when.once and when.events[0].kind.startswith("would"):
            # "..., and then ..." goes on with the text, not with the replacement.
            # So does "..., and for this turn, ...", where "for this turn" has been said already.
            again = [one for one in range(at + 2, end) if self.until and self.clauses[one].says == For(self.until)]
            then = [one for one in range(at + 2, end) if self.clauses[one].then and not self.clauses[one].opens]
            end = min([end, *again, *then])
        elif at + 2 < end and isinstance(getattr(self.clauses[at + 1].says, "effect", None), t.ReduceDamage):
            end = at + 2  # "damage is reduced by 1, and ..." does not do the rest at each damage
        until, once = when.until or self.until, when.once
        if until is None and not once:
            if any(event.kind not in _PHASES for event in when.events):
                raise Unclear("the text does not say how long this lasts")
            until, once = "turn" if when.events == (t.Event("end_phase"),) else "game", True
        effect = effect_of(self.clauses[at + 1 : end], when.until or self.until)
        self.done.append(t.Later(when.events[0], effect, once, until or "turn", also=when.events[1:]))
        return end

    def _actions(self, at: int) -> int:
        """A run of things done, up to the sentence's end, an "if" or a "you may"."""
        optional = getattr(self.clauses[at].says, "may", False)
        parts = [self._action(self.clauses[at])]
        end = at + 1
        for clause in self.clauses[at + 1 : sentence_end(self.clauses, at)]:
            says = clause.says
            if isinstance(says, For) and end + 1 < len(self.clauses) and isinstance(self.clauses[end + 1].says, Holds):
                self.until = says.until
            elif isinstance(says, (Do, Holds, Options)) and not says.may:
                parts.append(self._action(clause))
            else:
                break
            end += 1
        if is_outcome(self.clauses, end, "win", "lose", "tie"):
            game, end = self._game(parts[-1], end)
            parts[-1] = game
        if is_outcome(self.clauses, end, "done", "undone"):
            return self._attempt(parts, optional, end)
        parts = parts_of(steps(parts))
        if not self.price and isinstance(parts[-1], t.Pay) and end < len(self.clauses):
            # What follows a payment is what it buys, even with no "if you do".
            stop = len(self.clauses) if self.clauses[end].opens else sentence_end(self.clauses, at)
            self.done.append(t.Attempt(steps(parts), optional, effect_of(self.clauses[end:stop], self.until)))
            return stop
        if not self.price and (paid := _paid_for(parts)):
            self.done.append(t.Attempt(steps(parts[:paid]), optional, steps(parts[paid:])))
        else:
            self.done += [t.Attempt(steps(parts), True)] if optional else parts
        return end

    def _action(self, clause: Clause) -> t.Effect:
        says = clause.says
        if isinstance(says, Options):
            if says.every or any(option.counter for option in says.options) or not says.options:
                raise Unclear("only a whole spell's options can be a [Counter]")
            choice = t.OneOf(tuple(effect_of(option.clauses) for option in says.options))
            if says.instead:
                raise Unclear('it is unclear what "instead" replaces')
            return t.Repeat(t.Fixed(says.times), choice) if says.times else choice
        if isinstance(says, Holds):
            if says.instead:
                raise Unclear('it is unclear what "instead" replaces')
            if says.until and self.until and says.until != self.until and self._is_led_by_time(clause):
                raise Unclear("the text gives two times for how long this lasts")
            leaving = is_on_the_way_out(self.clauses, self.clauses.index(clause))
            until = says.until or self.until or ("turn" if leaving else None)
            if until is None and all(getattr(one, "cards", None) == t.Ref("attackers") for one, _ in says.modifiers):
                until = (
                    "battle"
                    if all(isinstance(one, t.Mark) for one in nodes(says.modifiers) if isinstance(one, t.Change))
                    else None
                )
            if until is None:
                raise Unclear("the text does not say how long this lasts")
            return steps([t.Apply(modifier, until, condition) for modifier, condition in says.modifiers])
        assert isinstance(says, Do)
        return Instead(says.effect) if says.instead and not isinstance(says.effect, t.ReduceDamage) else says.effect

    def _is_led_by_time(self, clause: Clause) -> bool:
        return not clause.opens and isinstance(self.clauses[max(0, self.clauses.index(clause) - 1)].says, For)

    def _game(self, game: t.Effect, at: int) -> tuple[t.Effect, int]:
        if game != t.RockPaperScissors():
            raise Unclear("there is no game to win or lose")
        results: dict[str, t.Effect] = {}
        while is_outcome(self.clauses, at, "win", "lose", "tie"):
            says, end = self.clauses[at].says, sentence_end(self.clauses, at)
            assert isinstance(says, Outcome)
            end = next((one for one in range(at + 1, end) if is_outcome(self.clauses, one, "win", "lose", "tie")), end)
            if says.of in results:
                raise Unclear("the game has two such outcomes")
            results[says.of] = effect_of(self.clauses[at + 1 : end])
            at = end
        return t.RockPaperScissors(**results), at

    def _attempt(self, parts: list[t.Effect], optional: bool, at: int) -> int:
        # Steps that cannot fail happen whether or not the rest can.
        sure = max([0, *[place + 1 for place, part in enumerate(parts[:-1]) if _cannot_fail(part)]])
        if not (optional or any(isinstance(part, t.Pay) for part in parts)):
            self.done, parts = [*self.done, *parts[:sure]], parts[sure:]
        action, chooser = steps(parts), self._chooser(parts, at)
        if isinstance(action, t.Attempt) and chooser == "opponent":
            action, optional = action.action, True
        then = otherwise = None
        if is_outcome(self.clauses, at, "done"):
            end = self._done_reach(at)
            then, at = effect_of(self.clauses[at + 1 : end]), end
        if is_outcome(self.clauses, at, "undone"):
            end = sentence_end(self.clauses, at)
            otherwise, at = effect_of(self.clauses[at + 1 : end]), end
        self.done.append(t.Attempt(action, optional, then, otherwise, chooser))
        return at

    def _chooser(self, parts: list[t.Effect], at: int) -> Literal["you", "opponent"]:
        """Who decides whether the action before an "if you do" or "if they do" is done."""
        theirs = any(getattr(node, "chooser", None) == "opponent" for node in nodes(tuple(parts)))
        offered = any(isinstance(part, t.Attempt) and part.chooser == "opponent" for part in parts)
        they = getattr(self.clauses[at].says, "theirs", False)
        if (they and not theirs) or (offered and not (they and len(parts) == 1)):
            raise Unclear('it is unclear what this "if" follows from')
        return "opponent" if offered else "you"

    def _done_reach(self, at: int) -> int:
        """ "If you do" governs the rest, as long as each sentence hangs on the one before."""
        end = sentence_end(self.clauses, at)
        while end < len(self.clauses):
            following = self.clauses[end : sentence_end(self.clauses, end)]
            if is_outcome(self.clauses, end, "undone"):
                inner = self.clauses[at + 1 : end]
                if any(getattr(one.says, "may", False) or isinstance(one.says, Outcome) for one in inner):
                    raise Unclear('it is unclear what "if you do not" refers to')
                break
            if not (following[0].then or isinstance(following[0].says, (Given, Outcome)) or hangs_on(following)):
                raise Unclear('it is unclear whether "if you do" governs this sentence too; join it with "then"')
            end += len(following)
        return end


def is_on_the_way_out(clauses: Clauses, at: int) -> bool:
    """As in "nullify their abilities, and destroy them", where no time need be given."""
    following = clauses[at + 1].says if at + 1 < len(clauses) and not clauses[at + 1].opens else None
    if not (isinstance(following, Do) and isinstance(following.effect, (t.Destroy, t.Put))):
        return False
    changes = [node for node in nodes(getattr(clauses[at].says, "modifiers", ())) if isinstance(node, t.Change)]
    return bool(changes) and all(isinstance(change, t.Nullify) for change in changes)


def _kinds(effect: t.Effect) -> list[type]:
    """Putting a card into the drop zone can stand in for destroying it."""
    if isinstance(effect, (t.Repeat, Replacing)):
        return _kinds(effect.effect)
    if isinstance(effect, t.If):
        return _kinds(effect.then)
    return [t.Put if isinstance(part, t.Destroy) else type(part) for part in parts_of(effect)]


def _cannot_fail(effect: t.Effect) -> bool:
    dealt = isinstance(effect, t.Put) and any(isinstance(node, t.Top) for node in nodes(effect.cards))
    return dealt or isinstance(effect, (t.Draw, t.Damage, t.Life, t.Apply, t.Cancel))


def hangs_on(clauses: Clauses) -> bool:
    for clause in clauses:
        says = clause.says
        inside = getattr(says, "effect", None) or getattr(says, "modifiers", None) or getattr(says, "events", ())
        if any(isinstance(node, (Pronoun, Aside, t.Shuffle)) for node in nodes(inside)):
            return True
    return False


def _opposite(one: t.Condition, other: t.Condition) -> bool:
    """The second "if" is then decided before the first one's effect can change it."""
    return other == t.Not(one) or one == t.Not(other)
