"""The decks in which a card is tried, and the cards that it is ranked against."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.facts import needs
from fcbtool.cards.rulesets import RuleSet
from fcbtool.decks.building.generate import flag_for, generate
from fcbtool.decks.leaders import Leaders, is_own_world
from fcbtool.decks.validation.legality import room_for
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.field import Field, Stint
from fcbtool.lab.experiments.versions import in_order
from fcbtool.lab.running import seeds
from fcbtool.lab.running.runner import Job

GENERATED: Final = 3
_TRIALS_A_HOST: Final = 12  # at 4 copies, so that nearly every card of the host makes way once


@dataclass(frozen=True)
class Trial:
    """A host without the card, the places that the card takes in it, and an opponent."""

    host: int
    without: Deck
    places: frozenset[int]
    opponent: int
    weight: float

    def holding(self, card: Card) -> Deck:
        deck = self.without
        buddy = card if deck.buddy and deck.buddy.name == card.name else deck.buddy
        cards = tuple(card if at in self.places else held for at, held in enumerate(deck.cards))
        return replace(deck, buddy=buddy, cards=cards)

    def job(self, card: Card | None, stint: Stint, field: Field, skill: bytes | None = None) -> Job:
        """The stint's games with this card in the places or, with None, the host's own."""
        return field.job(self.holding(card) if card else self.without, stint._replace(opponent=self.opponent), skill)


def generated_hosts(card: Card, pool: Sequence[Card], seed: int) -> list[Deck]:
    """Built around the card, so that its conditions can be met, but with another buddy."""
    flag = flag_for(card, [flag for flag in pool if flag.type == "Flag"], pool)
    others = [other for other in pool if other.name != card.name]
    hosts = []
    for index in range(GENERATED):
        own_seed = seeds.derive(seed, "host", index)
        name = f"{flag.name} host {index + 1}"
        host = generate(flag, others, own_seed, around=card, name=name)
        wants_to_be_buddy = any(need.zone == "buddy" and need.met_by(card) for need in needs(card))
        if host.buddy and host.buddy.name == card.name and not wants_to_be_buddy:
            host = generate(
                flag, others, own_seed, buddy=generate(flag, others, own_seed).buddy, around=card, name=name
            )
        hosts.append(host)
    return hosts


def mirrors(card: Card, hosts: Sequence[Deck]) -> list[Deck]:
    """The hosts without the card, as opponents. They make even games, in which a gain shows best."""
    found = []
    for host in map(in_order, hosts):
        others = [other for other in host.cards if other.name != card.name] or [card]
        missing = len(host.cards) - len(others)
        stand_ins = [others[(2 * at + 1) * len(others) // (2 * missing)] for at in range(missing)]
        found.append(replace(host, name=f"{host.name} without it", cards=(*others, *stand_ins)))
    return found


def to_practise(card: Card, host: Deck, tried: Card, copies: int) -> Deck:
    """The host with so many of `tried` for its copies of the card. None of its other cards makes way, as each must be
    known in some trial."""
    buddy = tried if host.buddy and host.buddy.name == tried.name else host.buddy
    others = [other for other in host.cards if other.name != card.name]
    return in_order(replace(host, buddy=buddy, cards=(*others, *[tried] * copies)))


def trials(card: Card, hosts: Sequence[Deck], copies: int | None, field: Field, seed: int) -> list[Trial]:
    """The card is measured against its host's average card: over the trials, each of those takes its turn.

    Where the host holds the card, they stand in for its copies; where it does not, they make way for them.
    """
    chance = random.Random(seeds.derive(seed, "places"))
    rounds = math.ceil(_TRIALS_A_HOST / len(field.opponents))
    found = []
    for index, host in enumerate(map(in_order, hosts)):
        if Leaders.of(host).is_lost(card):
            raise FcbError(f"{card.name} is a Lost card. Try it in two Lost Decks, with `fcb deck compare`.")
        if not Leaders.of(host).can_use(card):
            raise FcbError(f"{host.name}'s flag, {host.flag.name}, cannot use {card.name}. Name another --deck.")
        held = [at for at, other in enumerate(host.cards) if other.name == card.name]
        others = [at for at, other in enumerate(host.cards) if other.name != card.name]
        count = _copies(card, host, len(held), copies, field.rules)
        turns: list[int] = []
        for opponent in list(range(len(field.opponents))) * rounds:
            if len(turns) < max(count, len(held)):
                turns = sorted(others, key=lambda _: chance.random()) * math.ceil(max(count, len(held)) / len(others))
            cards = list(host.cards)
            for at in held:
                cards[at] = host.cards[turns.pop()]
            places = held[:count] + [turns.pop() for _ in range(count - len(held))]
            weight = field.weights[opponent] / rounds / len(hosts)
            found.append(Trial(index, replace(host, cards=tuple(cards)), frozenset(places), opponent, weight))
    each = len(found) // len(hosts)
    return [trial for turn in range(each) for trial in found[turn::each]]  # host by host, in turns


def _copies(card: Card, host: Deck, held: int, asked: int | None, rules: RuleSet) -> int:
    most = min(held + room_for(host, card, rules), len(host.cards) // 2)
    if held > len(host.cards) // 2:
        raise FcbError(
            f"{host.name} is mostly {card.name}, so there is little to compare it with. Name another --deck."
        )
    if most == 0:
        raise FcbError(f"{host.name} has no room for {card.name} under the copy limits. Name another --deck.")
    if asked is not None and not 1 <= asked <= most:
        raise FcbError(f"--copies is {asked}, but {host.name} can hold 1 to {most} of {card.name}.")
    return asked or held or min(4, most)


def peers_of(card: Card, pool: Sequence[Card], hosts: Sequence[Deck], seed: int) -> list[Card]:
    """Fully supported cards of its type and level, in a random order, with those of the hosts' own world first.

    A card that the hosts cannot use is taken as if printed in the card's world, unless it asks for certain company.
    """
    chance = random.Random(seeds.derive(seed, "peers"))
    alike = [other for other in pool if (other.type, other.level) == (card.type, card.level)]
    alike = sorted((c for c in alike if c.name != card.name and c.support == "full"), key=lambda c: (c.name, c.text))
    alike.sort(key=lambda other: (not is_own_world(hosts[0].flag, other), chance.random()))

    leaders = [Leaders.of(host) for host in hosts]

    def fits(other: Card) -> bool:
        return all(one.can_use(other) and not one.is_lost(other) for one in leaders)

    lent = [c if fits(c) or needs(c) else replace(c, worlds=card.worlds) for c in alike]
    return [other for other in lent if fits(other)]
