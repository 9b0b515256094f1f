"""Laying out positions in which an ability has a fair chance to work. Nothing is forced: the games decide."""

import random
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import ON_FIELD, Story, sources, whose
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import LEVEL_LIMIT
from fcbtool.cards.traits import keywords, trait
from fcbtool.engine.codes import FORMS
from fcbtool.lab.exercise import prompts
from fcbtool.lab.exercise.positions import AREAS, Position, Seat, Standing
from fcbtool.lab.exercise.wishes import EQUIPPED_BY, Wish, Wishes, conjuncts, could_fit, wishes

_HEEDED: Final = 0.9  # wishes may exclude each other, so each is sometimes left out
_MONSTER: Final = (trait("type", "monster"),)
_ITEM: Final = trait("type", "item")
_DECK: Final = 16
_PLAYED: Final = (
    "call",
    "cast",
    "enter",
    "equip",
    "transform",
    "ride",
    "station",
    "set",
    "buddy_call",
    "would_equip",
    "use",
)
_OF_PLAYING: Final = (t.Cost, t.Requirement, t.OnlyBy)
# The cards of a pool that a flag can use and that could fit some filters.
Supply = Callable[[Card, tuple[t.Filter, ...]], Sequence[Card]]


class Stage:
    """One position for one ability. Its card is the first fighter's, whose other cards are all usable with it."""

    def __init__(self, card: Card, flag: Card, supply: Supply, rng: random.Random) -> None:
        self.card, self.supply, self.rng = card, supply, rng
        self.position = Position([Seat(flag), Seat(prompts.ANY_FLAG)], keen=[card])
        self.seats = self.position.seats
        self.own: Standing | None = None  # the card, if it starts on the field
        self.host: Standing | None = None
        self.zone: t.ZoneName = "hand"

    def set(self, ability: t.Ability | None) -> Position:
        rng, card = self.rng, self.card
        rules = list(ability.rules) if ability else []
        if card.type in ("Spell", "Impact") and rng.random() < 0.8:  # it may be cast from elsewhere than the hand
            statics = [rule for rule in card.rules if isinstance(rule, t.Static) and rule not in rules]
            rules += [rule for rule in statics if rule.modifier == t.MayCast(t.THIS)]
        wanted = wishes(card, rules)
        self._place_card(rules, wanted)
        if self.own is None:
            playing: list[t.Rule] = [rule for rule in card.rules if isinstance(rule, _OF_PLAYING) and rule not in rules]
            if card.type in ("Spell", "Impact"):
                playing += [rule for rule in card.rules if isinstance(rule, t.OnCast) and rule not in rules]
            rules += playing
            wanted = wishes(card, rules)
        for rule in rules:
            if isinstance(rule, t.OnlyBy):
                self._prompt(0, prompts.card_doing(prompts.play(card, "hand", rng.choice(rule.ways)), rule.source))
        for event in wanted.events:
            self._bring_about(event, wanted)
        for wish in wanted.cards:
            if rng.random() < _HEEDED:
                self._grant(wish)
        for seat in self.seats:
            self._furnish(seat, wanted)
        for who, totals in wanted.lives:
            if totals and rng.random() < _HEEDED:
                self._seat(who).life = rng.choice(totals)
        turn = rng.choice(wanted.turns) if wanted.turns and rng.random() < 0.7 else "each"
        self.position.player = self.seats.index(self._seat(turn))
        return self.position

    def _seat(self, who: t.Who) -> Seat:
        return self.seats[self.rng.randrange(2) if who == "each" else who == "opponent"]

    def _place_card(self, rules: list[t.Rule], wanted: Wishes) -> None:
        card, seat, rng = self.card, self.seats[0], self.rng
        zones = [zone for rule in rules if isinstance(rule, (t.Act, t.Triggered, t.Static)) for zone in rule.zones]
        own = [event for event in wanted.events if event.card is not None and sources(event.card) == [t.THIS]]
        if own and (event := rng.choice(own)).kind in (*_PLAYED, "soul_added", "put"):
            zones = list(event.origin) or (["field"] if event.kind == "put" else ["hand"])
        keywords = {rule.name for rule in rules if isinstance(rule, t.Keyword)}
        on_field = keywords and not keywords & {"set", *FORMS}
        self.zone = rng.choice(zones) if zones else "field" if on_field else "hand"
        filters = tuple(one for wish in wanted.cards if wish.source == t.THIS for one in wish.filters)
        if card.type == "Flag":
            self.zone = "flag"
        elif self.zone == "soul":
            asked = [wish.filters for wish in wanted.cards if wish.source == t.Ref("host") and wish.filters]
            asked += [
                (node.filter,) for node in walk(card.rules) if isinstance(node, t.Only) and node.cards == t.Ref("host")
            ]
            self.host = self._stand(seat, asked[0] if asked else ())
            (self.host.soul if self.host else seat.hand).append(card)
        elif self.zone in ON_FIELD:
            areas = _areas(self.zone, filters)
            if not areas and rng.random() < 0.2:
                areas = ("item",)
            room = seat.room(card, areas) or seat.room(card)
            if room and rng.random() < 0.85:
                self.own = Standing(card, rng.choice(room))
                seat.units.append(self.own)
                self._dress(seat, self.own, filters)
            else:
                self.zone = "hand"
                seat.hand.append(card)
        else:
            _pile(seat, self.zone).append(card)
        if card.is_monster and (t.State("buddy") in walk(rules) or rng.random() < 0.3):
            seat.buddy = card

    def _find(self, seat: Seat, filters: tuple[t.Filter, ...]) -> Sequence[Card]:
        return self.supply(seat.flag, filters)

    def _stand(self, seat: Seat, filters: tuple[t.Filter, ...], zone: t.ZoneName = "field") -> Standing | None:
        """The smaller of a few that fit, so as to leave room for more."""
        areas, found = _areas(zone, filters), self._find(seat, filters)
        if _ITEM in conjuncts(filters) and not found:
            areas, found = ("item",), self._find(seat, tuple(f for f in conjuncts(filters) if not _is_type(f)))
        sample = self.rng.sample(found, min(len(found), 60))
        # Some text may make room for more levels. If none does, the game's first check drops a monster.
        crowd = filters and self.rng.random() < 0.5 and not any(seat.room(card, areas) for card in sample)
        limit = 3 * LEVEL_LIMIT if crowd else LEVEL_LIMIT
        drawn = list(islice((card for card in sample if seat.room(card, areas, limit)), self.rng.choice((1, 4))))
        if not drawn:
            return None
        card = min(drawn, key=lambda card: card.level or 0)
        unit = Standing(card, self.rng.choice(seat.room(card, areas, limit)))
        seat.units.append(unit)
        self._dress(seat, unit, filters)
        return unit

    def _dress(self, seat: Seat, unit: Standing, filters: tuple[t.Filter, ...]) -> None:
        """Gives a card on the field what the filters ask beyond its printing."""
        for part in conjuncts(filters):
            if part == t.State("rested"):
                unit.rested = True
            elif part == t.State("buddy") and unit.card.is_monster:
                seat.buddy = unit.card
            elif isinstance(part, t.StatIs) and part.stat == "soul" and isinstance(part.amount, t.Fixed):
                unit.soul += self._some(seat, (), part.amount.value * (part.comparison in (">=", "==")))
            elif isinstance(part, t.Related) and part.relation == "holding":
                unit.soul += self._some(seat, _filters(part.cards), 1)
        if "soulguard" in keywords(unit.card) and self.rng.random() < 0.6:
            unit.soul += self._some(seat, (), 1)

    def _some(
        self, seat: Seat, filters: tuple[t.Filter, ...], count: int, different: t.Distinction | None = None
    ) -> list[Card]:
        found = self._find(seat, filters)
        if not found:
            return []
        if different is None:
            return self.rng.choices(self.rng.sample(found, min(len(found), 4)), k=count)
        drawn = self.rng.sample(found, min(len(found), 8 * count))
        return list({_mark(card, different): card for card in drawn}.values())[:count]

    def _grant(self, wish: Wish) -> list[Card]:
        source, filters = wish.source, wish.filters
        if isinstance(source, t.Ref) and source.which in ("attackers", "target"):
            source = t.Zone("field", "each" if source.which == "target" else "you")
        if source == t.Ref("answered"):
            return self._in_hand(self.seats[1], filters)
        if isinstance(source, t.Top):
            seat = self._seat(source.whose)
            cards = self._some(seat, filters, wish.count + 3) if filters else []
            seat.deck[:0] = cards
            return cards
        if isinstance(source, t.SoulOf):
            holder = self._holder(source.cards)
            seat = self.seats[any(unit is holder for unit in self.seats[1].units)]
            cards = self._some(seat, filters, wish.count, wish.different) if holder else []
            (holder.soul if holder else []).extend(cards)
            return cards
        return self._in_zone(source, wish) if isinstance(source, t.Zone) else []

    def _in_zone(self, zone: t.Zone, wish: Wish) -> list[Card]:
        seat, filters = self._seat(zone.whose), wish.filters
        if zone.zone in ON_FIELD:
            areas = _areas(zone.zone, filters)
            there = [
                unit
                for unit in seat.units
                if (unit is not self.own or self.rng.random() < 0.5)
                and (not areas or unit.area in areas)
                and could_fit(t.AllOf(filters), unit.card)
            ]
            stood = [self._stand(seat, filters, zone.zone) for _ in range(min(wish.count, 6) - len(there))]
            for unit in there:
                self._dress(seat, unit, filters)
            return [unit.card for unit in (*there, *stood) if unit]
        if zone.zone == "soul":
            return self._grant(Wish(t.SoulOf(t.Zone("field", zone.whose)), filters, wish.count, wish.different))
        if zone.zone == "flag":
            return []  # chosen before the stage was
        cards = self._some(seat, filters, wish.count, wish.different)
        if zone.zone == "buddy":
            seat.buddy = next((card for card in cards if card.is_monster), seat.buddy)
            seat.buddy_called = t.State("rested") in conjuncts(filters)
        else:
            if t.State("buddy") in conjuncts(filters) and seat.buddy:
                cards.append(seat.buddy)
            _pile(seat, zone.zone).extend(cards)
        return cards

    def _holder(self, cards: t.Cards) -> Standing | None:
        source = sources(cards)[0]
        if source == t.THIS or source == t.Ref("host"):
            return self.own if source == t.THIS else self.host
        seat = self._seat(source.whose if isinstance(source, t.Zone) else "each")
        fitting = [unit for unit in seat.units if could_fit(t.AllOf(_filters(cards)), unit.card)]
        return self.rng.choice(fitting) if fitting else self._stand(seat, _filters(cards))

    def _in_hand(self, seat: Seat, filters: tuple[t.Filter, ...]) -> list[Card]:
        """Cards to be played, so those that ask least."""
        found = self._find(seat, filters)
        cards = sorted(self.rng.sample(found, min(len(found), 12)), key=_demands)[:2]
        seat.hand += cards
        self.position.keen += cards
        return cards

    def _prompt(self, player: int, spell: Card) -> None:
        self.seats[player].hand.append(spell)
        self.position.keen.append(spell)

    def _bring_about(self, event: t.Event, wanted: Wishes) -> None:
        """Puts the event's cards in place, and a spell that causes it in a fighter's hand."""
        source = None if event.card is None else self.rng.choice(sources(event.card, Story(())))
        side = source.whose if isinstance(source, t.Zone) else "you" if source in (t.THIS, t.Ref("host")) else event.who
        seat, filters = self._seat(side), _filters(event.card)
        zone: t.ZoneName = event.origin[0] if event.origin else "hand" if event.kind in _PLAYED else "field"
        subjects: list[Card] = []
        if source == t.THIS:
            subjects, zone = [self.card], self.zone
        elif source == t.Ref("host"):
            subjects = [self.host.card] if self.host else []
        elif event.kind in _PLAYED and zone == "hand":
            subjects = self._in_hand(seat, filters)
        elif source is not None and not isinstance(source, t.Recall):
            if not event.origin:
                zone = source.zone if isinstance(source, t.Zone) else "hand" if event.kind == "soul_added" else zone
            subjects = self._grant(Wish(t.Zone(zone, "opponent" if seat is self.seats[1] else "you"), filters))
        elif source is not None:  # some card that the ability has chosen
            subjects = [unit.card for unit in self.seats[0].units] or self._grant(Wish(t.Zone("field", "you")))
        others = [] if event.other is None else self._others(event.other)
        if event.kind == "would_lose":
            wanted.lives.append((event.who, [1]))
        if event.kind == "buddy_call" and subjects and subjects[0].is_monster:
            seat.buddy = subjects[0]
        hostile = event.kind in ("attack_nullified", "destroyed", "would_be_destroyed", "would_leave", "damaged")
        by = event.by if event.by != "each" else "opponent" if hostile and self.rng.random() < 0.7 else "you"
        by = "opponent" if event.kind == "would_discard" else by
        subject = self.rng.choice(subjects) if subjects else None
        effect = prompts.prompt(event, subject, zone, others[0] if others else None, by == "you")
        if effect is not None and self.rng.random() < _HEEDED:
            like = None if event.kind == "soul_added" else event.other
            self._prompt(by == "opponent", prompts.card_doing(effect, like, event.title))

    def _others(self, cards: t.Cards) -> list[Card]:
        source = sources(cards)[0]
        if source == t.THIS:
            return [self.card]
        return self._grant(Wish(source if isinstance(source, t.Zone) else t.Zone("field", "each"), _filters(cards)))

    def _furnish(self, seat: Seat, wanted: Wishes) -> None:
        """The rest of a fighter's cards, by chance, leaving room where the ability wants few."""
        rng, mine = self.rng, "you" if seat is self.seats[0] else "opponent"
        few = {zone.zone: rng.choice(sizes) for zone, sizes in wanted.sizes if zone.whose in (mine, "each") and sizes}
        if mine == "you" and self.card.type == "Item" and rng.random() < 0.7:
            few.setdefault("center", 0)  # or it could not attack
        spares = [*self._some(seat, _MONSTER, 3), *self._some(seat, (), 3)] or [self.card]
        spares += [self.card] * (mine == "you" and self.card.type != "Flag")
        spots: tuple[t.ZoneName, ...] = (*AREAS, "item")
        for area in spots:
            if area not in few and "field" not in few and rng.random() < 0.35:
                self._stand(seat, (), area)
        piles: tuple[tuple[t.ZoneName, int], ...] = (("hand", 3), ("gauge", 8), ("drop", 4))
        for name, usual in piles:
            pile = _pile(seat, name)
            pile += rng.choices(
                spares, k=max(0, few[name] - len(pile)) if name in few else rng.randint(usual // 2, usual)
            )
        # A spare copy of each card lets searches and "another" find one.
        rest = [card for card in {id(card): card for card in seat.cards()}.values() if card.name != prompts.NAME]
        rest += rng.choices(spares, k=max(0, few.get("deck", _DECK) - len(rest) - len(seat.deck)))
        rng.shuffle(rest)
        seat.deck += rest[: few["deck"] + 2] if "deck" in few else rest
        seat.life = rng.choice((10, 10, 7, 5))


def best_flags(card: Card, ability: t.Ability | None, flags: Sequence[Card], supply: Supply) -> list[Card]:
    """Those under which most of what the ability and the card's own cost ask for can be had."""
    rules = [*(ability.rules if ability else ()), *(rule for rule in card.rules if isinstance(rule, _OF_PLAYING))]
    wanted = wishes(card, rules)
    asked = wanted.cards + [Wish(sources(one.card)[0], _filters(one.card)) for one in wanted.events if one.card]
    own = [wish for wish in asked if wish.filters and wish.source != t.THIS and whose(wish.source) != "opponent"]

    def met(wish: Wish, flag: Card) -> bool:
        if wish.source == t.Zone("flag", "you"):
            return could_fit(t.AllOf(wish.filters), flag)
        return bool(supply(flag, wish.filters))

    scores = [sum(met(wish, flag) for wish in own) for flag in flags]
    return [flag for flag, score in zip(flags, scores, strict=True) if score == max(scores)]


def _pile(seat: Seat, zone: t.ZoneName) -> list[Card]:
    return {"gauge": seat.gauge, "drop": seat.drop, "deck": seat.deck}.get(zone, seat.hand)


def _filters(cards: t.Cards | None) -> tuple[t.Filter, ...]:
    if isinstance(cards, (t.Named, t.Pick)):
        return _filters(cards.cards if isinstance(cards, t.Named) else cards.among)
    return (*_filters(cards.cards), cards.filter) if isinstance(cards, t.Only) else ()


def _is_type(wanted: t.Filter) -> bool:
    return isinstance(wanted, t.Is) and wanted.trait == "type"


def _areas(zone: t.ZoneName, filters: tuple[t.Filter, ...]) -> tuple[str, ...]:
    """Where on the field a card is wanted; none for anywhere."""
    parts = conjuncts(filters)
    if any(isinstance(part, t.State) and part.state in EQUIPPED_BY for part in parts):
        return ("item",)
    among = [part.cards for part in parts if isinstance(part, t.Related) and part.relation == "among"]
    names = [zone, *(source.zone for cards in among for source in sources(cards) if isinstance(source, t.Zone))]
    return tuple(name for name in names if name in (*AREAS, "item"))


def _mark(card: Card, different: t.Distinction) -> object:
    marks = {"attribute": card.attributes[:1], "world": card.worlds[:1], "type": card.type, "level": card.level}
    return marks.get(different, card.name)


def _demands(card: Card) -> int:
    return len(walk([rule for rule in card.rules if isinstance(rule, _OF_PLAYING)]))
