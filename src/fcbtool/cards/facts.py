"""What a card's text does and what it asks for, in the words that players search by."""

from dataclasses import dataclass
from typing import Final, assert_never

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import ON_FIELD, Story, picks, sources, story_of, whose, zones
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import LEVEL_LIMIT
from fcbtool.cards.traits import printed_match

DOINGS: Final = {
    "attack": "orders an attack",
    "boost": "raises power, ATK or DEF",
    "bounce": "returns a card from the field to hand",
    "call": "calls a monster by an effect",
    "cast": "casts a spell by an effect",
    "damage": "deals effect damage to the opponent",
    "destroy": "destroys a card",
    "copy": "takes on another card's abilities",
    "discard": "makes the opponent discard",
    "discount": "lowers a cost",
    "drain": "takes away the opponent's gauge",
    "draw": "draws cards",
    "end": "ends a battle, a phase or the turn",
    "equip": "equips an item by an effect",
    "extra-phase": "gives another attack phase",
    "extra-turn": "gives another turn",
    "face-down": "puts a card face down on the field or in the buddy zone",
    "flag": "changes a flag, or turns one over",
    "forbid": "keeps the opponent from doing something",
    "gauge": "adds to your gauge",
    "grant": "gives a keyword or an ability",
    "heal": "gains life",
    "look": "looks at or reveals cards",
    "lost-deck": "makes the Lost Deck your deck",
    "mill": "puts the top of a deck into the drop zone",
    "move": "moves a monster to another area",
    "nullify": "nullifies an attack, a card or an ability",
    "oppress": "takes over an opposing area",
    "protect": "keeps a card from being destroyed, returned or rested",
    "recover": "brings a card back from the drop zone",
    "redirect": "changes the target of an attack",
    "remove": "takes an opposing card off the field without destroying it",
    "rest": "rests a card",
    "room": "lets the field hold more monsters, levels or items",
    "search": "takes a chosen card from the deck",
    "shield": "nullifies an attack or reduces damage",
    "soul": "puts a card into a soul",
    "stand": "stands a card",
    "stop-time": "stops a fighter's time",
    "survive": "keeps a fighter from losing",
    "weaken": "lowers power, ATK or DEF",
    "win": "wins the game",
}
# What a use is for.
SUPPLY: Final = 0  # gauge, cards and life, wanted before calling
REMOVAL: Final = 1
SHIELD: Final = 2
TRICK: Final = 3  # it changes a battle
OTHER: Final = 4
_SAFEGUARDS: Final = ("be_damaged", "be_nullified", "lose", "lose_cards", "be_flipped")
_VERBS: Final[dict[object, str]] = {
    t.AttackWith: "attack", t.Draw: "draw", t.ExtraTurn: "extra-turn", t.Grant: "grant", t.Look: "look",
    t.MoveTo: "move", t.Nullify: "nullify", t.Protect: "protect", t.Redirect: "redirect", t.Rest: "rest",
    t.Stand: "stand", t.Win: "win", t.ExtraPhase: "extra-phase", t.TakeLostDeck: "lost-deck", t.Flip: "flag",
    t.Inherit: "copy",
}  # fmt: skip


class Facts:
    """About a card or one use of it. Gauge is its owner's, for one use of each ability."""

    def __init__(self) -> None:
        self.does: set[str] = set()  # keys of `DOINGS`
        self.gauge_made = 0
        self.gauge_spent = 0
        self.removes = False  # it can take an opposing card off the field
        self.pins = False  # it can rest one
        self.sacrifices = False  # it must take some card off the field
        self.touches_field = False  # it picks, moves, rests or stands cards there, or empties the hand
        self.answers = False  # it nullifies a card or an ability as that is used
        self.saves = False  # it acts when a fighter would lose
        self.durations: list[t.Until] = []  # of its lasting effects

    def note(self, word: str, holds: bool = True) -> None:
        if holds:
            self.does.add(word)

    def effect(self, node: t.Effect | None, story: Story) -> "Facts":
        if node is None:
            return self
        effect = t.closed(node)
        if isinstance(effect, t.Steps):
            for part in effect.parts:
                self.effect(part, story)
        elif isinstance(effect, t.If):
            self.either([effect.then, effect.otherwise], story)
        elif isinstance(effect, t.Attempt):
            self.either([t.Steps((effect.action, effect.then or t.Steps(()))), effect.otherwise], story)
        elif isinstance(effect, t.OneOf):
            self.either(list(effect.options), story)
        elif isinstance(effect, t.RockPaperScissors):
            self.either([effect.win, effect.lose, effect.tie], story)
        elif isinstance(effect, t.Repeat):
            self.effect(effect.effect, story)
        elif isinstance(effect, t.Later):
            self.saves = self.saves or effect.event.kind == "would_lose"
            self.effect(effect.effect, story.at(effect.event))
        elif isinstance(effect, t.Apply):
            self.durations.append(effect.until)
            self.modifier(effect.modifier)
        elif isinstance(effect, t.Put):
            self.put(effect, story)
        elif isinstance(effect, t.Destroy):
            self.note("destroy", effect.cards != t.THIS)
            self.take(effect.cards, story)
        elif isinstance(effect, t.OnTopOf):
            self.sacrifices = True
        elif isinstance(effect, t.Play):
            self.note(effect.how if effect.how in ("call", "cast") else "equip")
            self.fetch(effect.cards, story, True)
            self.touches_field = True
        elif isinstance(effect, (t.Rest, t.Stand, t.MoveTo, t.AttackWith)):
            self.note(_VERBS[type(effect)], effect != t.Rest(t.THIS))
            self.note("oppress", isinstance(effect, t.MoveTo) and effect.oppress)
            self.pins = self.pins or (isinstance(effect, t.Rest) and whose(effect.cards, story) != "you")
            self.touches_field = True
        elif isinstance(effect, (t.Look, t.Redirect, t.ExtraTurn, t.ExtraPhase, t.TakeLostDeck, t.Flip)):
            self.note(_VERBS[type(effect)])
        elif isinstance(effect, t.Disguise):
            self.note("face-down")
            self.touches_field = True
        elif isinstance(effect, t.Cancel):
            self.cancel(effect.what)
        elif isinstance(effect, t.ReduceDamage):
            self.note("shield", effect.amount is None or not _negative(effect.amount))
        elif isinstance(effect, t.Pay):
            self.note("drain", effect.resource == "gauge" and effect.whose == "opponent")
            self.gauge_spent += _fixed(effect.amount) if effect.resource == "gauge" and effect.whose == "you" else 0
        elif isinstance(effect, (t.Draw, t.Win)):
            self.note(_VERBS[type(effect)], effect.who != "opponent")
        elif isinstance(effect, t.Damage):
            self.note("damage", effect.who != "you")
        elif isinstance(effect, t.Life):
            self.note("heal", effect.how == "gain" and effect.who != "opponent")
        elif isinstance(effect, t.Choose):
            self.touches_field = self.touches_field or any(z.zone in ON_FIELD for z in zones(effect.cards, story))
        elif not isinstance(effect, t.Shuffle):
            assert_never(effect)
        return self

    def either(self, branches: list[t.Effect | None], story: Story) -> None:
        """Of branches that exclude each other, the one with most gauge counts."""
        made, spent = self.gauge_made, self.gauge_spent
        for branch in branches:
            most_made, most_spent = self.gauge_made, self.gauge_spent
            self.gauge_made, self.gauge_spent = made, spent
            self.effect(branch, story)
            self.gauge_made, self.gauge_spent = max(self.gauge_made, most_made), max(self.gauge_spent, most_spent)

    def cancel(self, what: t.Cancellable) -> None:
        if what == "attack" or what == "use":
            self.does.update(["nullify", "shield"] if what == "attack" else ["nullify"])
            self.answers = self.answers or what == "use"
        elif what == "battle":
            self.does.update(["end", "shield"])
        elif what == "discard":
            self.note("protect")
        elif what in ("leaving", "destruction", "turn", "phase", "phases_to_final"):
            self.note("protect" if what in ("leaving", "destruction") else "end")
            self.durations.append("turn")
        else:
            assert_never(what)

    def take(self, cards: t.Cards, story: Story) -> None:
        owners = [zone.whose for zone in zones(cards, story) if zone.zone in ON_FIELD]
        optional = any(pick.least == t.Fixed(0) for pick in picks(cards))
        self.touches_field = self.touches_field or len(owners) > 0
        self.removes = self.removes or any(owner != "you" for owner in owners)
        self.sacrifices = self.sacrifices or (len(owners) > 0 and not optional)

    def fetch(self, cards: t.Cards, story: Story, to_use: bool) -> None:
        piles = [source.zone for source in sources(cards, story) if isinstance(source, t.Zone)]
        self.note("search", "deck" in piles)
        self.note("recover", to_use and "drop" in piles)

    def put(self, put: t.Put, story: Story) -> None:
        cards, to = put.cards, put.to
        places = [] if sources(cards) == [t.THIS] else zones(cards, story)
        theirs = [zone.zone for zone in places if zone.whose != "you"]
        tops = [source for source in sources(cards, story) if isinstance(source, t.Top)]
        ours = not places or len(theirs) < len(places) or any(top.whose == "each" for top in tops)
        self.take(cards, story)
        self.fetch(cards, story, to == "hand")
        self.touches_field = self.touches_field or cards == t.Zone("hand", "you") or (to == "soul" and not places)
        self.note("drain", "gauge" in theirs)
        self.note("remove", to != "hand" and any(zone in ON_FIELD for zone in theirs))
        if to == "gauge":
            chosen = picks(cards)
            self.note("gauge", ours)
            if ours or (whose(cards, story) == "each" and not picks(cards, story)):
                whole = tops[0].count if tops and tops[0] in sources(cards) else t.ONE
                self.gauge_made += _fixed(chosen[0].most if chosen else whole)
        elif to == "hand":
            self.note("bounce", any(zone.zone in ON_FIELD for zone in places))
        elif to == "drop":
            self.note("discard", "hand" in theirs)
            self.note("mill", len(tops) > 0)
        elif to == "soul" or to == "top" or to == "bottom":
            self.note("soul", to == "soul")
        elif to == "buddy" or to == "flag" or to == "under_flag":
            self.note("face-down" if to == "buddy" else "flag" if to == "flag" else "mill")
        else:
            assert_never(to)

    def modifier(self, node: t.Modifier) -> None:
        modifier = t.closed(node)
        if isinstance(modifier, t.Affect):
            for change in modifier.changes:
                self.change(change)
        elif isinstance(modifier, t.Forbid):
            self.note("shield", modifier.action == "be_damaged")
            self.note("forbid", modifier.who != "you" and modifier.action not in _SAFEGUARDS)
            self.note("stop-time", modifier.action == "anything")
            self.note("survive", modifier.action == "lose")
            self.saves = self.saves or modifier.action == "lose"
        elif isinstance(modifier, t.Discount):
            self.note("discount", modifier.amount > 0)
        elif isinstance(modifier, (t.Room, t.LevelLimit)):
            self.note("room", isinstance(modifier, t.Room) or modifier.limit > LEVEL_LIMIT)
        elif not isinstance(modifier, (t.MayCast, t.OnceMore, t.AsIfThere)):
            assert_never(modifier)

    def change(self, node: t.Change) -> None:
        change = t.closed(node)
        if isinstance(change, t.Alter):
            lowers = change.how == "cap" or _negative(change.amount) or change.amount == t.Fixed(0)
            self.note("weaken" if lowers else "boost", change.stat != "level")
        elif isinstance(change, t.Gain):
            self.note("grant")
            self.rules([change.rule])
        elif isinstance(change, (t.Grant, t.Nullify, t.Protect, t.Inherit)):
            self.note(_VERBS[type(change)])
        elif not isinstance(change, (t.AlsoIs, t.AlsoNamed, t.Mark)):
            assert_never(change)

    def rules(self, rules: list[t.Rule]) -> "Facts":
        """What a card pays is not what it does. Of its costs, as of its modes, only one is used."""
        costs, modes = [Facts()], [Facts()]
        for rule in [t.closed(rule) for rule in rules]:
            if isinstance(rule, t.Cost):
                costs.append(Facts().effect(rule.pay, story_of(rule, rules)))
                self.gauge_made += costs[-1].gauge_made
            elif isinstance(rule, t.Static):
                self.modifier(rule.modifier)
            elif isinstance(rule, (t.OnCast, t.Act, t.Triggered)):
                story, made, spent = story_of(rule, rules), self.gauge_made, self.gauge_spent
                self.effect(rule.effect, story)
                if isinstance(rule, t.OnCast) and rule.mode:
                    modes.append(Facts().effect(rule.effect, story))
                    self.gauge_made, self.gauge_spent = made, spent
                elif isinstance(rule, t.Act):
                    paid = Facts().effect(rule.cost, story)
                    self.note("gauge", "gauge" in paid.does)
                    self.gauge_made += paid.gauge_made
                    self.gauge_spent += paid.gauge_spent
            elif not isinstance(rule, (t.Keyword, t.FreeIf, t.Requirement, t.CallableTo, t.OnlyBy, t.CannotBeNullified,
                                       t.CastTogether, t.Usable, t.UsableWith, t.Setup, t.Copies, t.DeckRule, t.FlagIs,
                                       t.CannotBeAnswered, t.Alias)):  # fmt: skip
                assert_never(rule)
        self.gauge_made += max([mode.gauge_made for mode in modes])
        self.gauge_spent += max([mode.gauge_spent for mode in modes]) + max([cost.gauge_spent for cost in costs])
        return self


class UseFacts:
    """About one way to use a card. `timed` says that it names a time or waits for a moment."""

    def __init__(self, effect: t.Effect, cost: t.Effect | None, story: Story, counter: bool, timed: bool) -> None:
        found = Facts().effect(effect, story)
        alters = len(found.durations) > 0 or found.answers
        self.role: i64 = OTHER if alters or found.touches_field or "damage" in found.does else SUPPLY
        if "shield" in found.does or "redirect" in found.does or found.saves:
            self.role = SHIELD
        elif found.removes or found.pins:
            self.role = REMOVAL
        elif alters and counter:
            self.role = TRICK
        self.any_time = counter and not timed  # the main phase would do
        self.answers = found.answers
        self.needs_battle = self.role == TRICK and not found.answers and set(found.durations) == {"battle"}
        self.sacrifices = Facts().effect(cost, story).sacrifices


def facts(card: Card) -> Facts:
    return Facts().rules(card.rules)


def does(card: Card) -> set[str]:
    return facts(card).does


def _fixed(amount: t.Amount) -> int:
    """An amount that the game decides counts as 1."""
    return amount.value if isinstance(amount, t.Fixed) and amount.value < t.ANY_NUMBER else 1


def _negative(amount: t.Amount) -> bool:
    if isinstance(amount, t.Fixed):
        return amount.value < 0
    return isinstance(amount, t.Scaled) and (amount.times < 0) != _negative(amount.amount)


@dataclass(frozen=True)
class Need:
    """`zone` is "buddy" or "flag" when that one card must fit. Without a `vital` need the card cannot be played."""

    filter: t.Filter
    zone: str = ""
    vital: bool = False
    least: int = 1  # how many it asks for at once
    different: bool = False

    def met_by(self, card: Card) -> bool:
        return printed_match(self.filter, card)


def needs(card: Card) -> list[Need]:
    """The cards of its own deck that its text asks for."""
    found: list[Need] = []
    for rule in card.rules:
        vital = isinstance(rule, (t.Requirement, t.OnlyBy)) or (isinstance(rule, t.Cost) and rule.of == "play")
        if isinstance(rule, t.OnlyBy) and rule.source and (source := _printed(rule.source)):
            found.append(Need(source, vital=True))
        nodes, story = walk(rule), story_of(rule, card.rules)
        unwanted = {id(part) for node in nodes if _is_denial(node) for part in walk(node)}
        numbers = dict(filter(None, map(_number_asked, nodes)))
        for node in nodes:
            if isinstance(node, t.Only) and id(node) not in unwanted:
                least, different = numbers.get(id(node), (1, False))
                found += [Need(wanted, zone, vital, least, different) for wanted, zone in _asked(node, story)]
    return sorted(dict.fromkeys(found), key=lambda need: not need.vital)


def _number_asked(node: t.Node) -> tuple[int, tuple[int, bool]] | None:
    """The cards that a count or a pick is of, by their id, with how many it takes and whether they must differ."""
    if isinstance(node, t.Compare) and isinstance(node.left, t.Count) and isinstance(node.right, t.Fixed):
        least = node.right.value + (node.comparison == ">")
        return id(node.left.cards), (max(1, least), node.left.different is not None)
    if isinstance(node, t.Pick) and isinstance(node.least, t.Fixed):
        return id(node.among), (max(1, node.least.value), node.different_names)
    return None


def _is_denial(node: t.Node) -> bool:
    if isinstance(node, t.Compare):
        return node.comparison in ("<", "<=") or (node.comparison == "==" and node.right == t.Fixed(0))
    return isinstance(node, t.Not)


def _asked(only: t.Only, story: Story) -> list[tuple[t.Filter, str]]:
    places = zones(only.cards, story)
    wanted = _printed(only.filter)
    if wanted is None or whose(only.cards, story) == "opponent":
        return []
    if isinstance(wanted, t.Is) and wanted.trait == "type" and wanted.key in ("monster", "spell"):  # any deck has these
        return []
    zone = "buddy" if t.State("buddy") in walk(only.filter) else places[0].zone if places else ""
    return [(wanted, zone if zone in ("buddy", "flag") else "")]


def _printed(wanted: t.Filter) -> t.Filter | None:
    """The part of a filter that a card's printing decides, if any."""
    if isinstance(wanted, t.AllOf):
        parts = tuple(part for part in map(_printed, wanted.parts) if part)
        return t.AllOf(parts) if len(parts) > 1 else parts[0] if parts else None
    in_play = any(
        isinstance(node, (t.State, t.Related, t.Cards)) or (isinstance(node, t.StatIs) and node.stat == "soul")
        for node in walk(wanted)
    )
    return None if in_play else wanted
