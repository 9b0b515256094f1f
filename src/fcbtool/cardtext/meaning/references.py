"""What "it", "that card", "them" and "the rest" become in the tree: `Named`, `Recall` and `Ref`."""

from dataclasses import replace
from typing import Any, Final, cast

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import ON_FIELD
from fcbtool.cardtext.grammar.cards.nouns import ANOTHER, MONSTER
from fcbtool.cardtext.meaning.antecedents import (
    Need,
    Seen,
    antecedent,
    base_of,
    counts_alike,
    is_single,
    need_of,
    same_stat,
    traits_of,
)
from fcbtool.cardtext.meaning.drafts import (
    About,
    Answer,
    Cheaper,
    Elsewhere,
    Instead,
    Itself,
    Mention,
    Otherwise,
    Owned,
    Pronoun,
    Remain,
    Replacing,
    SameCount,
    ShuffleIt,
    ThatMany,
    Unclear,
    among,
    joined,
    nodes,
    only,
    rebuilt,
    rewritten,
    some,
    steps,
)

# Roles that say what was really done, so that a card which resisted is not meant.
_DONE: Final = ("destroyed", "discarded", "dropped", "returned", "put", "called", "stood", "rested")
_ROLES: Final[dict[type, str]] = {
    t.Choose: "chosen",
    t.Destroy: "destroyed",
    t.Stand: "stood",
    t.Rest: "rested",
    t.Play: "called",
}
_PUT_ROLES: Final = {"drop": ("discarded", "dropped"), "gauge": (), "soul": ()}
_OFF_FIELD_EVENTS: Final = ("cast", "call", "destroyed", "put", "soul_added")


class References:
    """Follows an ability, or a card's cost and effect, in the order in which it is read."""

    def __init__(self, first_slot: int = 0) -> None:
        self.seen: list[Seen] = []
        self.slots = first_slot
        self.events: tuple[t.Event, ...] = ()
        self.counted: t.Amount | None = None
        self.compared: t.Compare | None = None
        self.picked_from: t.Cards | None = None
        self.after_the_rest = False  # the last pronoun was "the rest"
        self.affected: t.Cards | None = None
        self.deck: t.Who | None = None
        self.naming = False  # within an effect's own cards, where a pick can be remembered
        self.static = False
        self.need: Need = None
        self.in_cost = False
        self.own_soul = False  # "this card's soul" has been spoken of

    def rule(self, rule: t.Rule) -> t.Rule:
        self.static = isinstance(rule, t.Static)
        self.in_cost = isinstance(rule, t.Cost)
        changes: dict[str, Any] = {}
        first = ("moments", "events", "condition")
        if any(isinstance(node, Pronoun) for node in nodes(getattr(rule, "events", ()))):
            first = ("moments", "condition", "events")  # "If this card is in a monster's soul, when that monster ..."
        for name in (*first, "cost", "pay", "modifier", "effect", *(["amount"] if isinstance(rule, Cheaper) else [])):
            if value := getattr(rule, name, None):
                changes[name] = self._events(value) if name in ("moments", "events") else self.visit(value)
        return replace(rule, **changes) if changes else rule  # type: ignore[type-var]

    def visit(self, node: Any) -> Any:
        handler = _HANDLERS.get(type(node))
        if handler:
            return handler(self, node)
        if isinstance(node, (t.Condition, t.Amount, t.Filter, t.Inherit, t.AlsoNamed)):
            return self._within(node, naming=False, need="test")
        if isinstance(node, (t.Effect, t.Affect)) and isinstance(getattr(node, "cards", None), t.Cards):
            return self._action(node)
        return rebuilt(node, self.visit)

    def _within(self, node: Any, naming: bool, need: Any, whole: bool = False) -> Any:
        before = self.naming, self.need
        self.naming, self.need = naming, need
        result = self.visit(node) if whole else rebuilt(node, self.visit)
        self.naming, self.need = before
        return result

    def _action(self, node: Any) -> Any:
        earlier = list(self.seen)
        need = need_of(node)
        cards = self._within(node.cards, not self.static, need, whole=True)
        objects, self.seen = self.seen[len(earlier) :], earlier
        # A host's "its" cannot mean the card being put there, but a change's can mean the card changed.
        self.seen += objects if isinstance(node, t.Affect) else []
        count = len(self.seen)
        rest = self._within(replace(node, cards=t.Joined(())), not self.static, "field")
        for seen in self.seen[count:] if isinstance(node, t.Play) else ():
            seen.on_field = False  # what it is called on top of goes into its soul
        self.seen[count:count] = [] if isinstance(node, (t.Affect, t.OnTopOf)) else objects
        result = replace(rest, cards=cards)
        if isinstance(result, t.Put) and result.host and (side := self.side(cards)) in ("you", "opponent"):
            result = replace(result, host=self._narrowed(result.host, side))
        self._record(result)
        if isinstance(result, Remain):
            leaving = {base_of(event.card) for event in self.events if event.card}
            if base_of(cards) != t.Ref("event") and leaving != {base_of(cards)}:
                raise Unclear("only the card that would leave can remain")
            return t.Cancel("leaving")
        return result

    def _record(self, effect: Any) -> None:
        cards = effect.cards
        if isinstance(effect, t.Affect):
            self.affected = t.Recall(cards.slot) if isinstance(cards, t.Named) else cards
        decks = [node.whose for node in nodes(cards) if isinstance(node, t.Zone) and node.zone == "deck"]
        self.deck = decks[0] if decks else self.deck
        if isinstance(effect, t.Put) and effect.to in ("top", "bottom"):
            self.deck = self.side(cards) or "each"
        meant = t.Recall(cards.slot) if isinstance(cards, (t.Named, t.Recall)) else base_of(cards)
        for seen in [one for one in self.seen if one.cards == meant]:
            seen.roles |= {_ROLES.get(type(effect), ""), "touched"} if type(effect) is not t.Choose else {"chosen"}
            if isinstance(effect, (t.MoveTo, t.Play)) and getattr(effect, "how", "call") == "call":
                seen.told = only(seen.told, MONSTER)
            if isinstance(effect, t.Look):
                seen.roles.add("revealed" if effect.reveal else "")
            if isinstance(effect, t.Put):
                seen.roles |= {"put", *_PUT_ROLES.get(effect.to, ("returned",))}
                seen.hidden = effect.to == "gauge" and isinstance(seen.told, t.Top) and "revealed" not in seen.roles
            if isinstance(effect, (t.Put, t.Destroy, t.Play)):
                seen.on_field = isinstance(effect, t.Play)

    def _mention(self, mention: Mention) -> t.Cards:
        cards: t.Cards = self.visit(mention.cards)
        if self.static and mention.bare and isinstance(cards, t.Pick):
            cards = cards.among
        on_field = self._is_on_field(cards)
        if not self.naming:
            host = base_of(cards) == t.Ref("host")
            self.seen.append(
                Seen(
                    base_of(cards) if host else cards, "host" if host else "condition", cards, mention.plural, on_field
                )
            )
            return cards
        if on_field and ANOTHER in nodes(cards) and self._rivals_this(cards):
            raise Unclear('it is unclear which card these are "other" than')
        self.slots += 1
        self.seen.append(Seen(t.Recall(self.slots - 1), "effect", cards, mention.plural, on_field))
        return t.Named(self.slots - 1, cards)

    def _rivals_this(self, cards: t.Cards) -> bool:
        """Whether "another" could as well mean another than some cards already spoken of."""
        side = self.side(cards)
        return any(
            seen.source in ("effect", "event")
            and self._is_on_field(seen.told)
            and (seen.on_field or seen.source == "effect")
            and ANOTHER not in nodes(seen.told)
            and (side == "each" or self.side(seen.told) in (side, "each"))
            for seen in self.seen
        )

    def _pick(self, pick: t.Pick) -> t.Cards:
        if pick.different_names and pick.most == t.ONE:
            # One card can differ only from a card that was spoken of.
            unlike = t.Unlike(t.Related("same_name", Pronoun("that")))
            pick = replace(pick, among=only(pick.among, unlike), different_names=False)
        result: t.Pick = rebuilt(pick, self.visit)
        self.picked_from = pool = base_of(result.among)
        # Of cards that were looked at, one that has been taken cannot be taken again.
        taken = [
            seen.cards
            for seen in self.seen
            if isinstance(seen.told, t.Pick) and base_of(seen.told) == pool and seen.roles & {"put", "called"}
        ]
        if isinstance(pool, t.Recall) and taken:
            return replace(result, among=only(result.among, t.Unlike(among(joined(taken)))))
        return result

    def _ref(self, ref: t.Ref) -> t.Cards:
        if ref == t.THIS:
            self.seen.append(Seen(ref, "this", ref))
        return ref

    def _aside(self, node: Any) -> Any:
        """ "This card's soul" and "another" speak of this card without making it the subject."""
        count = len(self.seen)
        inside = isinstance(node, t.SoulOf)
        self.own_soul = self.own_soul or node == t.SoulOf(t.THIS)
        result = self._within(node, self.naming and inside, "field" if inside and self.need != "test" else "test")
        self.seen[count:] = [seen for seen in self.seen[count:] if seen.source != "this"]
        return result

    def _absent(self, node: Any) -> Any:
        """Cards that a condition says are not there cannot be spoken of afterwards."""
        count = len(self.seen)
        if isinstance(node, t.Compare) and node.left == SameCount() and (again := same_stat(self.compared, node)):
            return again
        result = self._within(node, False, "test")
        if isinstance(result, t.Compare):
            self.counted, self.compared = result.left, result
        if isinstance(node, t.Not) or node.comparison in ("<", "<=") or node.right == t.Fixed(0):
            self.seen[count:] = [seen for seen in self.seen[count:] if seen.source == "this"]
        return result

    def _same_count(self, same: SameCount) -> t.Amount:
        counted = self.counted
        if same.otherwise and not (isinstance(counted, t.Count) and same.like and counts_alike(counted, same.like)):
            count: t.Amount = self.visit(same.otherwise)
            return count
        if counted and same.like is None:
            return counted
        if not (isinstance(counted, t.Count) and same.like):
            raise Unclear("the text does not say where these cards are")
        return t.Count(only(base_of(counted.cards), same.like), same.different)

    def _events(self, events: tuple[t.Event, ...]) -> tuple[t.Event, ...]:
        count = len(self.seen)
        resolved = tuple(self._within(event, False, "field") for event in events)
        del self.seen[count:]
        self.seen = [seen for seen in self.seen if seen.source != "event"]
        self.events = resolved
        for which in ("event", "other"):
            told = [cards for event in resolved if (cards := event.card if which == "event" else event.other)]
            kind = resolved[0].kind
            if told and isinstance(subject := base_of(told[0]), t.Recall):
                self.seen = sorted(self.seen, key=lambda seen: seen.cards == t.Recall(subject.slot))
            if not told or _is_known(told[0]) or (which == "other" and kind.startswith(("would", "put"))):
                continue
            if all(base_of(cards) == t.THIS for cards in told):
                self.seen.append(Seen(t.THIS, "this", t.THIS))
                continue
            gone = kind in _OFF_FIELD_EVENTS if which == "event" else kind == "destroy"
            roles = {"destroyed"} if gone and kind.startswith("destroy") else {"entered"} if kind == "enter" else set()
            roles |= {"foe"} if kind in ("attack", "attacked") and self._is_against_this(resolved) else set()
            ref = t.Ref("event" if which == "event" else "other")
            self.seen.append(Seen(ref, "event", told[0], on_field=not gone, roles=roles))
        return resolved

    def _is_against_this(self, events: tuple[t.Event, ...]) -> bool:
        return all(
            event.card and event.other and t.THIS in (base_of(event.card), base_of(event.other)) for event in events
        )

    def _later(self, later: t.Later) -> t.Effect:
        """Its event hides the one that triggered the ability, whose cards are therefore named first."""
        outer, events = self.seen, self.events
        self.seen, names = [], []
        for seen in outer:
            if seen.source == "event":
                names.append(t.Choose(t.Named(self.slots, seen.cards)))
                seen = replace(seen, cards=t.Recall(self.slots), source="effect", recalled=True)
                self.slots += 1
            self.seen.append(seen)
        event, *also = self._events((later.event, *later.also))
        effect = self.visit(later.effect)
        self.seen, self.events = outer, events
        return steps([*names, replace(later, event=event, effect=effect, also=tuple(also))])

    def _options(self, choice: t.OneOf) -> t.Effect:
        """One option cannot speak of another's cards, and what follows cannot know which was taken."""
        outer, options = self.seen, []
        for option in choice.options:
            self.seen = [replace(seen, roles=set(seen.roles)) for seen in outer]
            options.append(self.visit(option))
        self.seen = outer if all(seen.source == "this" for seen in self.seen[len(outer) :]) else []
        return replace(choice, options=tuple(options))

    def _branches(self, branch: t.If) -> t.Effect:
        condition = self.visit(branch.condition)
        outer = [replace(seen, roles=set(seen.roles)) for seen in self.seen]
        then = self.visit(branch.then)
        if branch.otherwise is None:
            for seen in self.seen[len(outer) :]:
                seen.in_branch = True
            return t.If(condition, then)
        self.seen = outer
        return t.If(condition, then, self.visit(branch.otherwise))

    def _elsewhere(self, said: Elsewhere) -> t.Effect:
        call = self.visit(said.call)
        effect: t.Effect = call
        for area in said.areas:
            here = some(only(t.THIS, among(t.Zone(area, "you"))))
            effect = t.If(here, replace(call, areas=tuple(one for one in said.areas if one != area)), effect)
        return effect

    def _replacing(self, said: Replacing) -> t.Effect:
        """Cards that the usual effect chose are never chosen if it is replaced, nor the other way round."""
        outer = [replace(seen, roles=set(seen.roles)) for seen in self.seen]
        usual = self.visit(said.usual)
        after = self.seen
        self.seen = [*outer, *[seen for seen in after[len(outer) :] if seen.source == "this"]]
        condition, effect = self.visit(said.condition), self.visit(said.effect)
        self.seen = [seen for at, seen in enumerate(after) if at < len(outer) or seen.source == "this"]
        return t.If(condition, effect, usual)

    def _gain(self, gain: t.Gain) -> t.Change:
        return t.Gain(References().rule(gain.rule))

    def _pronoun(self, pronoun: Pronoun) -> t.Cards:
        role = pronoun.role
        after_the_rest, self.after_the_rest = self.after_the_rest, role == "rest"
        if role == "same" and self.affected:
            return self.affected
        if role == "rest":
            return self._rest()
        if role == "picked from":
            if not isinstance(self.picked_from, t.Recall):
                raise Unclear("the text does not say where these cards are")
            return t.Recall(self.picked_from.slot)
        if role == "it" and self.need == "help" and self.own_soul and not any(seen.on_field for seen in self.seen):
            return t.THIS
        if role == "its" and self.in_cost:
            if any(seen.source == "condition" and not seen.plural for seen in self.seen):
                raise Unclear('it is unclear which card "its" is of')
            return t.THIS
        seen = antecedent(pronoun, self.seen, self.need)
        seen.recalled = True
        if after_the_rest and seen.cards == self.picked_from and role == "that" and self.need != "test":
            return self._rest()
        if role in _DONE and isinstance(seen.cards, t.Recall):
            return t.Recall(seen.cards.slot, "affected")
        if role in _DONE and pronoun.plural and self.need == "test" and "touched" in seen.roles:
            raise Unclear('it is unclear what this "if" follows from; write "if you do"')
        several = seen.source == "condition" and not is_single(seen.cards)
        if several and not pronoun.plural and self.naming:
            return self._mention(Mention(t.Pick(seen.cards)))
        return seen.cards

    def _rest(self) -> t.Cards:
        pool = self.picked_from
        if isinstance(pool, t.Recall):
            return t.Recall(pool.slot, "rest")
        if pool == t.SoulOf(t.THIS):
            return pool
        raise Unclear('it is unclear what "the rest" is left from')

    def _owned(self, owned: Owned) -> t.Cards:
        cards = self._narrowed(self.visit(owned.cards), owned.whose)
        side = self.side(cards)
        if side not in (None, owned.whose):
            raise Unclear("a card can go only to its owner's zones")
        return cards

    def _narrowed(self, cards: t.Cards, whose: t.Who) -> t.Cards:
        """Only a fighter's own cards go to that fighter's zones and souls, so "the field" is then that side's."""
        field = t.Zone("field", "each")
        if base_of(cards) not in (field, t.SoulOf(field)) and not (
            isinstance(base_of(cards), t.SoulOf) and field in nodes(cards)
        ):
            return cards
        return rewritten(cards, lambda node: t.Zone("field", whose) if node == field else node)

    def side(self, cards: t.Cards) -> t.Who | None:
        """Whose the cards are; None if only the game can tell."""
        if isinstance(cards, (t.Zone, t.Top)):
            return cards.whose
        if isinstance(cards, t.Joined):
            sides = {self.side(part) for part in cards.parts}
            return sides.pop() if len(sides) == 1 else "each"
        if isinstance(cards, t.Ref) and cards.which in ("this", "host"):
            return "you"
        if isinstance(cards, (t.Ref, t.Recall)):
            told = self._told(cards)
            return self.side(told) if told and base_of(told) != cards else None
        return self.side(cards.among if isinstance(cards, t.Pick) else cards.cards)  # type: ignore[attr-defined]

    def _told(self, cards: t.Cards) -> t.Cards | None:
        meant = t.Recall(cards.slot) if isinstance(cards, t.Recall) else cards
        return next((seen.told for seen in self.seen if seen.cards == meant), None)

    def _is_on_field(self, cards: t.Cards) -> bool:
        base = base_of(cards)
        if isinstance(base, t.Joined):
            return any(self._is_on_field(part) for part in base.parts)
        if isinstance(base, t.Recall):
            return any(seen.on_field for seen in self.seen if seen.cards == t.Recall(base.slot))
        return base.zone in ON_FIELD if isinstance(base, t.Zone) else isinstance(base, t.Ref)

    def _shuffle_it(self, said: ShuffleIt) -> t.Effect:
        deck = self.deck or said.otherwise
        if deck is None:
            raise Unclear('it is unclear what "it" is')
        return t.Shuffle(deck)

    def _answer(self, answer: Answer) -> t.Effect:
        if answer.like is None:
            kinds = {event.kind for event in self.events}
            if not kinds or not kinds <= {"cast", "call", "act", "use"}:
                raise Unclear('it is unclear what "it" is')
            return t.Cancel("use")
        used = only(t.Ref("event"), answer.like)
        if self.events and all(
            event.kind in ("cast", "call") and event.card and traits_of(used) <= traits_of(event.card)
            for event in self.events
        ):
            return t.Cancel("use")
        return t.If(some(only(t.Ref("answered"), answer.like)), t.Cancel("use"))

    def _instead(self, instead: Instead) -> t.Effect:
        effect: t.Effect = self.visit(instead.effect)
        kinds = {event.kind for event in self.events}
        if isinstance(effect, t.Cancel) or (kinds == {"would_lose"} and isinstance(effect, t.Life)):
            return effect
        # Taking a card off the field in place of its leaving would set the same ability off again.
        moves = any(isinstance(node, (t.Put, t.Destroy)) and self._is_on_field(node.cards) for node in nodes(effect))
        destroys = any(isinstance(node, t.Destroy) for node in nodes(effect))
        if (kinds == {"would_be_destroyed"} and not destroys) or (kinds == {"would_leave"} and not moves):
            return t.Attempt(effect, False, t.Cancel("leaving" if kinds == {"would_leave"} else "destruction"))
        raise Unclear('it is unclear what "instead" replaces')

    def _that_many(self, _: ThatMany) -> t.Amount:
        moved = [seen.cards for seen in self.seen if seen.plural and seen.roles & {"put", "destroyed"}]
        if moved and isinstance(moved[-1], t.Recall):
            return t.Count(t.Recall(moved[-1].slot, "affected"))
        return t.Recalled("event")

    def _itself(self, itself: Itself) -> t.Cards:
        if itself.said != t.THIS and not any(
            event.kind == "enter" and event.card and base_of(event.card) == t.THIS for event in self.events
        ):
            raise Unclear('it is unclear which card "it" is')
        return t.THIS

    def _about(self, about: About) -> t.Condition:
        condition: t.Condition = self.visit(about.condition)
        self._within(about.subject, False, "test", whole=True)
        return condition

    def _count(self, count: t.Count) -> t.Amount:
        self.counted = result = self._within(count, False, "test")
        self.compared = None
        return cast(t.Amount, result)

    def _otherwise(self, _: Otherwise) -> t.Condition:
        raise Unclear('it is unclear what this "if not" is the opposite of')


_HANDLERS: Final[dict[type, Any]] = {
    About: References._about,
    Itself: References._itself,
    t.Count: References._count,
    Mention: References._mention,
    Pronoun: References._pronoun,
    Owned: References._owned,
    SameCount: References._same_count,
    ShuffleIt: References._shuffle_it,
    Answer: References._answer,
    Instead: References._instead,
    ThatMany: References._that_many,
    Otherwise: References._otherwise,
    t.Pick: References._pick,
    t.Ref: References._ref,
    t.SoulOf: References._aside,
    t.Related: References._aside,
    t.Not: References._absent,
    t.Compare: References._absent,
    t.Later: References._later,
    t.OneOf: References._options,
    t.If: References._branches,
    Elsewhere: References._elsewhere,
    Replacing: References._replacing,
    t.Gain: References._gain,
}


def _is_known(cards: t.Cards) -> bool:
    return isinstance(base_of(cards), t.Recall) or cards == t.Ref("host")
