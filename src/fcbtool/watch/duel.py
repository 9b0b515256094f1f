"""A person against a policy: the game, run on to each of the person's choices, and those choices in words."""

from collections.abc import Callable, Sequence
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import RuleSet
from fcbtool.engine.codes import FIGHTER, PLACE_NAMES
from fcbtool.engine.game import new_game
from fcbtool.engine.model.pieces import PASS, Option, Piece
from fcbtool.engine.model.state import Decision
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.rules.zones import visible
from fcbtool.lab.running.log import Event, EventLog, board
from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy
from fcbtool.watch.story import Line, Teller, stats

PERSON: Final = 0
# For each kind of decision: the question, and what passing means. {card} is the card that asks or is at stake.
_ASKING: Final = {
    "charge": ("Charge a card, and draw another?", "Do not charge"),
    "main": ("Your main phase.", "Go to the attack phase"),
    "attack": ("Your attack phase.", "Stop attacking"),
    "final": ("Your final phase.", "End the turn"),
    "counter": ("Use a [Counter]?", "Pass"),
    "answer": ("Answer {card} with a [Counter]?", "Pass"),
    "moment": ("This is the moment for a card of yours.", "Pass"),
    "buddy": ("Make this your buddy call, and gain 1 life?", "No"),
    "together": ("Cast another {card} at the same time?", "No"),
    "pick": ("{card}: pick a card{purpose}.", "Pick no more"),
    "may": ("{card}: {effect}?", "No"),
    "one_of": ("{card}: choose one.", ""),
    "area": ("{card}: where?", ""),
    "number": ("{card}: pay how much?", ""),
    "order": ("{card}: which card goes into the deck next?", ""),
    "move": ("Use Move?", "Do not move"),
    "soulguard": ("Drop a soul to keep {card} on the field?", "Let it go"),
    "counterattack": ("Destroy an attacker with {card}'s Counterattack?", "No"),
    "trigger": ("Which ability resolves first?", ""),
    "level": ("Your total level is over 3. Which monster goes to the drop zone?", ""),
    "ordered_attack": ("{card} attacks: choose its target.", ""),
}
_PURPOSES: Final[dict[type, str]] = {
    t.Destroy: " to destroy",
    t.Rest: " to rest",
    t.Stand: " to stand",
    t.MoveTo: " to move",
    t.AttackWith: " to attack with",
    t.Redirect: " to be attacked",
}


class Duel:
    """The person has the first deck. `describe` puts an effect into words."""

    def __init__(
        self,
        decks: Sequence[Deck],
        rules: RuleSet,
        policy: str,
        seed: int,
        first: int,
        describe: Callable[[t.Effect], str],
    ) -> None:
        self._describe = describe
        self._events: list[Event] = []
        self._teller = Teller(("You", "Opponent"), PERSON)
        self._rival, self._coach = make_policy(policy), make_policy("balanced")
        self.game = new_game(Matchup(decks[0], decks[1], rules), seed, 0, first, EventLog(self._events.append))
        self._rival_view = seat(self._rival, self.game, 1 - PERSON, seed, 0)
        self._coach_view = seat(self._coach, self.game, PERSON, seed, 0)
        self.hint = 0  # what `balanced` would choose, seeing only what the person sees
        self._run()

    def choose(self, index: int) -> None:
        self.game.choose(index)
        self._run()

    def _run(self) -> None:
        while not self.game.over and self.game.decision.player != PERSON:
            self.game.choose(self._rival.choose(self._rival_view))
        if not self.game.over:
            self.hint = self._coach.choose(self._coach_view)

    def news(self) -> list[Line]:
        """What has happened since this was last asked."""
        lines = list(self._teller.tell(self._events))
        self._events.clear()
        return lines

    def board(self) -> list[Event]:
        return board(self.game)

    def hand(self) -> list[Card]:
        return [piece.printed.card for piece in self.game.fighters[PERSON].hand]

    def drop(self, player: int) -> list[Card]:
        return [piece.printed.card for piece in self.game.fighters[player].drop]

    def souls(self) -> list[tuple[str, list[str]]]:
        """Each card that has a soul, with the cards in it."""
        units = [unit for fighter in self.game.fighters for unit in fighter.field if unit.soul]
        return [(self._placed(unit.piece), [self._seen_name(soul) for soul in unit.soul]) for unit in units]

    def _seen_name(self, piece: Piece) -> str:
        return piece.printed.name if visible(self.game, PERSON, piece) else "a face-down card"

    def find(self, words: str) -> list[Card]:
        """The cards with these words in their name, among the person's own and those that they can see."""
        pieces = [p for p in self.game.matchup.pieces if p.owner == PERSON or visible(self.game, PERSON, p)]
        cards = {piece.printed.name_key: piece.printed.card for piece in pieces}
        key = name_key(words)
        return [cards[key]] if key in cards else [card for name, card in cards.items() if key and key in name]

    def question(self) -> str:
        decision = self.game.decision
        card = "" if decision.scope is None else decision.scope.source.printed.name
        effect = self._describe(decision.effect) if decision.kind == "may" and decision.effect else ""
        words = _ASKING[decision.kind][0].format(card=card, effect=effect, purpose=self._purpose(decision))
        battle = self.game.battle
        if decision.kind == "counter" and not (battle is not None and battle.live):
            whose = "your" if self.game.player == PERSON else "their"
            return f"{words} No attack is under way ({whose} {self.game.phase} phase)."
        return words

    def _purpose(self, decision: Decision) -> str:
        effect = decision.effect
        if decision.for_host:
            return " whose soul this is about"
        if isinstance(effect, t.Put):
            places = {"drop": "drop zone", "top": "top of the deck", "bottom": "bottom of the deck"}
            return f" to put into the {places.get(effect.to, effect.to)}"
        return f" to {effect.how}" if isinstance(effect, t.Play) else _PURPOSES.get(type(effect), "")

    def choices(self) -> list[str]:
        decision = self.game.decision
        passing = _ASKING[decision.kind][1] or "Pass"
        return [passing if option is PASS else self._words(option) for option in decision.options]

    def _words(self, option: Option) -> str:
        kind, piece, use = option.kind, option.piece, option.use
        if kind == "attack":
            return self._attack(option)
        if piece is None:
            if option.effect is not None:
                words = self._describe(option.effect)
                return words[:1].upper() + words[1:]
            return str(option.number) if kind == "number" else "Yes"
        name = piece.printed.name
        if kind == "card":
            return self._placed(piece)
        if kind in ("call", "move"):
            old = self.game.fighters[piece.owner].at(option.area)
            over = "" if old is None else f", over {old.piece.printed.name}"
            return f"{kind.title()} {name} to the {PLACE_NAMES[option.area]}{over}"
        if use is not None and use.ability is not None:
            return f"{'Use ' if kind == 'act' else ''}{name}: {use.ability.text}"
        mode = f": {self._describe(use.effect)}" if use is not None and use.rule is not None else ""
        free = (
            " without paying"
            if use is not None and use.cost is None and any(u.cost for u in piece.printed.plays if u.kind == kind)
            else ""
        )
        return f"{'Transform into' if kind == 'transform' else kind.title()} {name}{free}{mode}"

    def _placed(self, piece: Piece) -> str:
        place = PLACE_NAMES[self.game.where[piece.id]]
        return f"{piece.printed.name} ({'your' if piece.owner == PERSON else 'their'} {place})"

    def _attack(self, option: Option) -> str:
        mine, theirs = self.game.fighters[PERSON], self.game.fighters[1 - PERSON]
        units = mine.units(option.attackers)
        force = stats(sum(unit.power for unit in units), sum(unit.atk for unit in units), None)
        target = theirs.at(option.area)
        aim = "the fighter"
        if option.area != FIGHTER and target is not None:
            aim = f"their {PLACE_NAMES[option.area]} (DEF {target.defense})"
        return f"Attack {aim} with {'+'.join(option.attacker_names)} ({force})"
