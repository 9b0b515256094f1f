"""What is known of a card's text, kept for every matchup that the card is in."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import Story, stories
from fcbtool.abilities.walk import walk
from fcbtool.cards.facts import UseFacts
from fcbtool.cards.value import ANY_GAME, Prices, Valuer, typical
from fcbtool.engine.prepare.card_text import CARDS_KEPT, CardText
from fcbtool.engine.prepare.printed_card import PrintedCard
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.policies.scripted.profiles import Profile, facts_of, hides, peeks
from fcbtool.policies.scripted.weights import Weights

# Where the card that a guess is about may be. A target is 0 for none, or else its index here and one.
_TARGET_ZONES: Final[tuple[t.ZoneName, ...]] = ("field", "hand", "gauge", "soul", "drop")
_TARGETS: Final = [t.Zone(zone, "you") for zone in _TARGET_ZONES] + [t.Zone(zone, "opponent") for zone in _TARGET_ZONES]


def target_of(zone: t.ZoneName, own: bool) -> i64:
    """For a card in that zone, as a guess takes it. `own` says that it belongs to whoever has the text."""
    index: i64 = 1 if own else 1 + len(_TARGET_ZONES)
    for name in _TARGET_ZONES:
        if name == zone:
            break
        index += 1
    return index


class Tariff:
    """One style's prices, in the hands of a deck that is so keen to empty the other."""

    def __init__(self, weights: Weights, mill: int) -> None:
        self.weights: Final = weights
        self.prices: Final[Prices] = weights.prices(mill)
        self.mill: Final[i64] = mill


class Passage:
    """An effect or a change in a card's text, with what the valuer has made of it."""

    def __init__(self, story: Story) -> None:
        self.story: Final = story
        self.guesses: Final[dict[Tariff, list[int | None]]] = {}  # by target

    def guess(self, node: t.Effect | t.Change, tariff: Tariff, target: i64) -> i64:
        guesses = self.guesses.get(tariff)
        if guesses is None:
            guesses = self.guesses[tariff] = [None for _ in range(len(_TARGETS) + 1)]
        known = guesses[target]
        if known is not None:
            return known
        valuer = Valuer(tariff.prices, ANY_GAME, self.story, None, _TARGETS[target - 1] if target > 0 else None)
        points = valuer.effect(node) if isinstance(node, t.Effect) else valuer.change(node)
        guesses[target] = points
        return points


class Study:
    """Of one card. It holds the card's nodes, so their ids are no other's."""

    def __init__(self, text: CardText) -> None:
        rules = text.card.rules
        nodes = walk(rules)
        self.rules: Final = rules
        self.nodes: Final = nodes
        self.milled: Final[i64] = sum([_milled(node) for node in nodes])
        self.puts_face_down: Final = any(isinstance(node, t.Put) and node.face_down for node in nodes)
        self._profiles: Final[dict[Tariff, Profile]] = {}
        self._blind: Final[list[list[int] | None]] = [None, None, None, None]
        self._passages: dict[int, Passage] | None = None

    def profile(self, printed: PrintedCard, tariff: Tariff) -> Profile:
        found = self._profiles.get(tariff)
        if found is None:
            found = self._profiles[tariff] = Profile(printed, self.nodes, tariff.weights, tariff.prices)
        return found

    def blind(self, own: bool, face_down: bool) -> list[int]:
        """The ids of the nodes that would read hidden cards, where some card may be put `face_down` or none may."""
        case = (1 if own else 0) + (2 if face_down else 0)
        known = self._blind[case]
        if known is not None:
            return known
        found: list[int] = []
        if face_down or any(isinstance(node, t.Cards) and hides(node, own, False) for node in self.nodes):
            found = [id(node) for node in self.nodes if _asks(node) and peeks(node, own, face_down)]
        self._blind[case] = found
        return found

    def passages(self) -> dict[int, Passage]:
        """By the id of a node."""
        known = self._passages
        if known is not None:
            return known
        told = stories(self.rules)
        found = {id(node): Passage(told[id(node)]) for node in self.nodes if isinstance(node, (t.Effect, t.Change))}
        self._passages = found
        return found


def _asks(node: t.Node) -> bool:
    return isinstance(node, (t.Cards, t.Condition, t.Amount))


def _milled(node: t.Node) -> int:
    top = node.cards if isinstance(node, t.Put) else None
    return min(typical(top.count), 20) if isinstance(top, t.Top) and top.whose == "opponent" else 0


_STUDIES: Final[dict[CardText, Study]] = {}
_TARIFFS: Final[dict[tuple[str, int], Tariff]] = {}


def study_of(text: CardText) -> Study:
    found = _STUDIES.get(text)
    if found is None:
        if len(_STUDIES) >= CARDS_KEPT:
            _STUDIES.clear()
        found = _STUDIES[text] = Study(text)
    return found


def use_facts(use: Use) -> UseFacts:
    found = use.facts
    if found is None:
        found = use.facts = facts_of(use)
    return found


def tariff_of(weights: Weights, mill: int) -> Tariff:
    found = _TARIFFS.get((weights.style, mill))
    if found is None:
        found = _TARIFFS[weights.style, mill] = Tariff(weights, mill)
    return found
