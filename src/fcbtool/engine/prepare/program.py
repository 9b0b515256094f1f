"""Effects flattened into lists of operations, so that a half-resolved ability is only a position in a list."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, assert_never

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import ON_FIELD, cards_of, host_of, reaches_newcomers, sources
from fcbtool.abilities.walk import parts_of, walk
from fcbtool.engine.codes import DECK, FLAG, PLACES, YOU
from fcbtool.engine.prepare.demands import Demand, decks_searched
from fcbtool.engine.query.kinds import Selector, Test
from fcbtool.engine.query.lowering import NONE, ZERO, number, selector, sides, test

if TYPE_CHECKING:
    from fcbtool.engine.prepare.modifiers import Continuous
    from fcbtool.engine.prepare.ways_to_use import Use

DO: Final = 0  # one plain effect, on `cards`
PICK: Final = 1
NAME: Final = 2
JUMP: Final = 3
UNLESS: Final = 4  # jump unless the If's condition holds
TRY: Final = 5  # jump if the Attempt is impossible or declined
IF_FAILED: Final = 6
BRANCH: Final = 7  # OneOf and Rock-Paper-Scissors: jump to one of `branches`
COUNT: Final = 8  # start a Repeat
AGAIN: Final = 9  # jump when the Repeat is over
BUDDY_CALL: Final = 10
TOGETHER: Final = 11
ANSWER: Final = 12
ANSWERED: Final = 13
ENTER: Final = 14
ENTERED: Final = 15
FINISH: Final = 16
BEFORE_EQUIP: Final = 17
HOW_MANY: Final = 18  # of a deck's top cards
NEXT_HOST: Final = 19  # names the next of several hosts, or jumps when there is none

# Which of an effect's cards are lost to it when something else moves them.
FOUND_AFRESH: Final = 0
REFERRED_TO: Final = 1
THIS_CARD: Final = 2

NOTHING: Final = t.Steps(())
NO_CARDS: Final = t.Joined(())


class Op:
    """`effect` is the tree's own node; `cards` and `host` are its selectors with each choice replaced by a Recall."""

    def __init__(self, code: i64, effect: t.Effect) -> None:
        self.code = code
        self.effect = effect
        self.cards: t.Cards = NO_CARDS
        self.host: t.Cards | None = None
        self.pick: t.Pick | None = None
        self.slot = -1
        self.jump: i64 = -1
        self.branches: list[int] = []
        self.apart: list[int] = []  # slots whose cards this pick may not take again
        self.rivals: list[Op] = []  # later picks of the same cost, which this one must leave enough cards
        self.spares_source = False  # the cost uses this card itself, so a pick cannot
        self.strict = False  # part of a cost or an "if you do": only cards that it can be done to are offered
        self.in_cost = False
        self.for_host = False  # the pick is of the card whose soul is filled
        self.purpose = effect  # what the picked cards are for
        # The same again as play asks it, from `lower`.
        self.subjects = NONE
        self.hosts: Selector | None = None
        self.fading: i64 = FOUND_AFRESH
        self.host_fading: i64 = FOUND_AFRESH
        self.whose: i64 = YOU
        self.amount = ZERO  # of a pick, the most
        self.least = ZERO
        self.searches: i64 = 0  # whose decks a pick looks through
        self.filtered = False
        self.to: i64 = DECK
        self.bottom = False
        self.test: Test | None = None
        self.demands: list[Demand] = []  # an Attempt's action, or a OneOf's options
        self.aimed = False  # an Apply is on the cards that are there now
        # From the card's text: what an Apply or a Later sets up.
        self.parts: list[Continuous] = []
        self.later: Use | None = None

    def lower(self) -> None:
        effect, pick, host = self.effect, self.pick, self.host
        self.subjects, self.fading = selector(self.cards), _fading(self.cards)
        if host is not None:
            self.hosts, self.host_fading = selector(host), _fading(host)
        if pick is not None:
            self.amount, self.least = number(pick.most), number(pick.least)
            self.searches, self.filtered = decks_searched(self.cards), _is_filtered(self.cards)
        elif self.code == DO:
            self._lower_plain(effect)
        elif isinstance(effect, t.If):
            self.test = test(effect.condition)
        elif isinstance(effect, t.Attempt) and self.code == TRY:
            self.demands = [Demand(effect.action)]
        elif isinstance(effect, t.OneOf):
            self.demands = [Demand(option) for option in effect.options]
        elif isinstance(effect, t.Repeat):
            self.amount = number(effect.times)

    def _lower_plain(self, effect: t.Effect) -> None:
        if isinstance(effect, (t.Draw, t.Damage, t.Life)):
            self.whose, self.amount = sides(effect.who), number(effect.amount)
        elif isinstance(effect, t.Pay):
            self.whose, self.amount = sides(effect.whose), number(effect.amount)
        elif isinstance(effect, (t.Shuffle, t.Win)):
            self.whose = sides(effect.who)
        elif isinstance(effect, t.ReduceDamage) and effect.amount is not None:
            self.amount = number(effect.amount)
        elif isinstance(effect, t.Put):
            self.to, self.bottom = _destination(effect.to), effect.to == "bottom" or effect.to == "under_flag"
        elif isinstance(effect, t.OnTopOf):
            self.subjects = selector(effect.cards)
        elif isinstance(effect, t.Apply):
            self.aimed = isinstance(effect.modifier, t.Affect) and not reaches_newcomers(effect)


class Builder:
    """Builds one program. Slots from `first_free` on hold choices that the tree does not name."""

    def __init__(self, first_free: int) -> None:
        self.ops: list[Op] = []
        self.slots = first_free
        self.target_slot = -1
        self.target: t.Pick | None = None
        self._strict = False
        self._in_cost = False
        self._early: list[tuple[t.Pick, int]] = []

    def emit(self, code: i64, effect: t.Effect = NOTHING) -> Op:
        op = Op(code, effect)
        op.strict = self._strict
        op.in_cost = self._in_cost
        self.ops.append(op)
        return op

    def cost(self, cost: t.Effect, of_play: bool) -> None:
        """All choices come before any payment, so that one part cannot supply another."""
        self._strict, self._in_cost = True, of_play
        apart: list[int] = []
        start = len(self.ops)
        for part in parts_of(cost):
            cards = cards_of(part)
            if cards is not None and not isinstance(part, (t.OnTopOf, t.Play)):
                for pick in _plain_picks(cards):
                    self._early.append((pick, self._pick(pick, part, apart, False)))
        spends_source = of_play or any(_spends_source(part) for part in parts_of(cost))
        for op in self.ops[start:]:
            op.spares_source = spends_source
        self.add(cost)
        self._strict = self._in_cost = False

    def choose_target(self, effect: t.Effect) -> None:
        """The first choice on the field is made before the answer, unless it depends on what resolves before it."""
        for part in parts_of(effect):
            cards, host = cards_of(part), host_of(part)
            picks = [] if cards is None else _plain_picks(cards)
            for_host = host is not None and _spends_source(part)  # "put this card into the soul of ..."
            if for_host and host is not None:
                picks = _plain_picks(host)
            if len(picks) == 1 and picks[0].chooser == "you" and _on_field(picks[0].among):
                self.target = picks[0]
                self.target_slot = self._pick(picks[0], part, [], for_host)
                self._early.append((picks[0], self.target_slot))
                return
            if not _leaves_field_alone(part):
                return

    def add(self, step: t.Effect | None) -> None:
        if step is None:
            return
        effect = t.closed(step)
        if not isinstance(effect, t.Flow):
            self._plain(effect)
        elif isinstance(effect, t.Steps):
            for part in effect.parts:
                self.add(part)
        elif isinstance(effect, t.If):
            unless = self.emit(UNLESS, effect)
            self.add(effect.then)
            self._otherwise([unless], effect.otherwise)
        elif isinstance(effect, t.Attempt):
            self._attempt(effect)
        elif isinstance(effect, t.OneOf):
            self._branch(effect, list(effect.options))
        elif isinstance(effect, t.RockPaperScissors):
            self._branch(effect, [effect.win, effect.lose, effect.tie])
        elif isinstance(effect, t.Repeat):
            self.emit(COUNT, effect)
            start = len(self.ops)
            again = self.emit(AGAIN, effect)
            self.add(effect.effect)
            self.emit(JUMP).jump = start
            again.jump = len(self.ops)
        else:
            assert_never(effect)

    def finish(self) -> list[Op]:
        """Lowers the operations, and tells each pick that only names cards what later uses them."""
        for index, op in enumerate(self.ops):
            op.lower()
            if op.code == PICK and isinstance(op.effect, (t.Choose, t.Look)):
                named = [node.slot for node in walk(op.effect) if isinstance(node, t.Named)]
                for later in self.ops[index + 1 :]:
                    recalled = [node.slot for node in walk(later.effect) if isinstance(node, t.Recall)]
                    if later.code == DO and later.effect is not op.effect and set(named) & set(recalled):
                        op.purpose = later.effect
                        if not isinstance(later.effect, (t.Choose, t.Look)):
                            break
        return self.ops

    def _otherwise(self, tests: list[Op], otherwise: t.Effect | None) -> None:
        skip = None if otherwise is None else self.emit(JUMP)
        for op in tests:
            op.jump = len(self.ops)
        if skip is not None:
            self.add(otherwise)
            skip.jump = len(self.ops)

    def _attempt(self, attempt: t.Attempt) -> None:
        strict, in_cost = self._strict, self._in_cost
        tests = [self.emit(TRY, attempt)]
        if attempt.then is None and attempt.otherwise is None:
            self.add(attempt.action)
        else:
            self.cost(attempt.action, False)
            self._strict, self._in_cost = strict, in_cost
            tests.append(self.emit(IF_FAILED, attempt))
            self.add(attempt.then)
        self._otherwise(tests, attempt.otherwise)

    def _branch(self, effect: t.Effect, options: list[t.Effect | None]) -> None:
        branch = self.emit(BRANCH, effect)
        exits = [branch]
        for option in options:
            branch.branches.append(len(self.ops))
            self.add(option)
            exits.append(self.emit(JUMP))
        for op in exits:
            op.jump = len(self.ops)

    def _plain(self, effect: t.Effect) -> None:
        cards, host = cards_of(effect), host_of(effect)
        if isinstance(effect, t.OnTopOf):
            self.emit(DO, effect)  # naming the area was the choice
            return
        if isinstance(effect, t.Put) and host is not None and _may_be_several(host):
            self._for_each_host(effect, host)
            return
        chosen = NO_CARDS if cards is None else self._choices(cards, effect, [], False)
        chosen_host = None if host is None else self._choices(host, effect, [], True)
        op = self.emit(DO, effect)
        op.cards, op.host = chosen, chosen_host

    def _for_each_host(self, put: t.Put, hosts: t.Cards) -> None:
        chosen = self._choices(hosts, put, [], True)
        waiting, start = self.emit(NAME, put), len(self.ops)
        step = self.emit(NEXT_HOST, put)
        waiting.cards, waiting.slot, step.slot = chosen, self.slots, self.slots
        self.slots += 2
        cards = self._choices(put.cards, put, [], False)
        op = self.emit(DO, put)
        op.cards, op.host = cards, t.Recall(step.slot + 1)
        self.emit(JUMP).jump = start
        step.jump = len(self.ops)

    def _choices(self, node: t.Cards, effect: t.Effect, apart: list[int], for_host: bool) -> t.Cards:
        """Emits the selector's picks and namings, and returns it with none left."""
        cards = t.closed(node)
        if isinstance(cards, t.Pick):
            for index, (early, slot) in enumerate(self._early):
                if early is cards:
                    del self._early[index]
                    return t.Recall(slot)
            return t.Recall(self._pick(cards, effect, apart, for_host))
        if isinstance(cards, t.Named):
            inner = self._choices(cards.cards, effect, apart, for_host)
            op = self.emit(NAME, effect)
            op.cards, op.slot = inner, cards.slot
            return t.Recall(cards.slot)
        if isinstance(cards, t.Only):
            return t.Only(self._choices(cards.cards, effect, apart, for_host), cards.filter)
        if isinstance(cards, t.SoulOf):
            return t.SoulOf(self._choices(cards.cards, effect, [], True))
        if isinstance(cards, t.Joined):
            return t.Joined(tuple([self._choices(part, effect, apart, for_host) for part in cards.parts]))
        if isinstance(cards, t.Top) and cards.up_to:
            op = self.emit(HOW_MANY, effect)
            op.cards, op.slot = cards, self.slots
            self.slots += 1
            return t.Recall(op.slot)
        if isinstance(cards, (t.Ref, t.Zone, t.Top, t.Recall)):
            return cards
        assert_never(cards)

    def _pick(self, pick: t.Pick, effect: t.Effect, apart: list[int], for_host: bool) -> int:
        among = self._choices(pick.among, effect, [], for_host)
        op = self.emit(PICK, effect)
        op.pick, op.cards, op.slot, op.apart, op.for_host = pick, among, self.slots, list(apart), for_host
        for earlier in self.ops:
            if earlier.code == PICK and earlier.slot in apart and op.strict:
                earlier.rivals.append(op)
        op.spares_source = op.in_cost
        apart.append(op.slot)
        self.slots += 1
        return op.slot


def _on_field(cards: t.Cards) -> bool:
    in_battle = (t.Ref("attackers"), t.Ref("target"))
    return all(
        source.zone in ON_FIELD if isinstance(source, t.Zone) else source in in_battle for source in sources(cards)
    )


def _fading(cards: t.Cards) -> i64:
    while isinstance(cards, t.Only):
        cards = cards.cards
    if not isinstance(cards, t.Ref) or cards.which == "host":
        return FOUND_AFRESH
    return THIS_CARD if cards.which == "this" else REFERRED_TO


def _is_filtered(cards: t.Cards) -> bool:
    if isinstance(cards, t.Joined):
        return any(_is_filtered(part) for part in cards.parts)
    return isinstance(cards, t.Only)


def _destination(to: t.Destination) -> i64:
    if to == "top" or to == "bottom":
        return DECK
    if to == "flag" or to == "under_flag":
        return FLAG
    if to == "hand" or to == "gauge" or to == "drop" or to == "soul" or to == "buddy":
        return PLACES[to]
    assert_never(to)


def _may_be_several(cards: t.Cards) -> bool:
    if isinstance(cards, (t.Named, t.Only)):
        return _may_be_several(cards.cards)
    if isinstance(cards, t.Pick):
        return cards.most != t.ONE
    return cards != t.THIS and cards != t.Ref("host")


def _plain_picks(cards: t.Cards) -> list[t.Pick]:
    """The picks that need nothing named or counted earlier."""
    if isinstance(cards, t.Named):
        return _plain_picks(cards.cards)
    if isinstance(cards, t.Joined):
        return [pick for part in cards.parts for pick in _plain_picks(part)]
    if isinstance(cards, t.Pick):
        inner = walk((cards.among, cards.least, cards.most))
        if not any(isinstance(node, (t.Recall, t.Recalled, t.Named, t.Pick, t.Top)) for node in inner):
            return [cards]
    return []


def _spends_source(effect: t.Effect) -> bool:
    cards = cards_of(effect) if isinstance(effect, (t.Put, t.Destroy)) else None
    while isinstance(cards, (t.Only, t.Named)):
        cards = cards.cards
    return cards == t.THIS


def _leaves_field_alone(effect: t.Effect) -> bool:
    if isinstance(effect, t.Put):
        return isinstance(effect.cards, t.Top) and effect.to == "gauge"
    return isinstance(effect, (t.Draw, t.Life, t.Damage, t.Cancel, t.Shuffle))


def first_free_slot(rules: object) -> int:
    return max([node.slot + 1 for node in walk(rules) if isinstance(node, (t.Named, t.Recall))], default=0)
