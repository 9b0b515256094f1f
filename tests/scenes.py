"""Positions built from invented cards, and played through the legal options as a player would.

An action passes for both fighters until it is on offer; reading a fighter passes until the exchange is over. Neither
goes past the turn player's own next move, and neither makes a real choice: an unexpected one fails the test.
"""

import dataclasses
import itertools

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.cardtext.reading import read_card
from fcbtool.engine.codes import DROP, GAUGE, HAND, KEYWORDS, PLACE_NAMES, PLACES, SET, SOUL
from fcbtool.engine.model.pieces import PASS
from fcbtool.engine.position import empty_game, place
from fcbtool.engine.prepare.matchup import Matchup

WORLD = "Test World"
_numbers = itertools.count(1)


def card(kind, text, name=None, world=WORLD, attributes=(), **stats):
    """Each piece of `text` is a printed ability, or a rule of the tree."""
    lines = [line for line in text if isinstance(line, str)]
    attributes = (attributes,) if isinstance(attributes, str) else tuple(attributes)
    name = name or f"{kind} {next(_numbers)}"
    made = read_card(Card(name, kind, (world,), attributes, text="\n".join(lines), **stats)) if lines else None
    made = made or Card(name, kind, (world,), attributes, **stats)
    assert not made.unread, [(ability.text, ability.problem) for ability in made.unread]
    built = tuple(t.Ability("", (rule,)) for rule in text if not isinstance(rule, str))
    return dataclasses.replace(made, abilities=made.abilities + built)


def _stats(printed):
    return dict(zip(("power", "atk", "defense"), map(int, printed.split("/")), strict=False))


def monster(stats="1000/1/1000", *text, level=1, **more):
    return card("Monster", text, level=level, **_stats(stats), **more)


def impact_monster(stats="1000/1/1000", *text, level=1, **more):
    return card("Impact Monster", text, level=level, **_stats(stats), **more)


def item(stats="1000/1", *text, **more):
    return card("Item", text, **_stats(stats), **more)


def spell(*text, **more):
    return card("Spell", text, **more)


def impact(*text, **more):
    return card("Impact", text, **more)


def flag(*text, **more):
    return card("Flag", text, **more)


FILLER = Card("Filler", "Spell", ("Elsewhere",))  # off the flag, so never on offer
PLAIN_FLAG = Card(WORLD, "Flag", (WORLD,))
# A choice with one option is not asked, so this flag offers an idle [Act] that keeps the game from running ahead.
_IDLE = t.Act(t.Steps(()), condition=t.During("you", ("main", "attack", "final")), zones=("flag",))


def _pausing(flag):
    return dataclasses.replace(flag, abilities=(*flag.abilities, t.Ability("", (_IDLE,))))


PAUSING_FLAG = _pausing(PLAIN_FLAG)


@dataclasses.dataclass
class Placed:
    card: Card
    soul: tuple = ()
    rested: bool = False


def placed(card, soul=(), rested=False):
    """A card on the field with souls (cards, or how many) or at rest."""
    return Placed(card, _pile(soul), rested)


def _pile(cards):
    return (FILLER,) * cards if isinstance(cards, int) else (cards,) if isinstance(cards, Card) else tuple(cards)


def side(
    hand=(), gauge=0, drop=(), deck=(), set=(), life=10, buddy=None, padding=20, flag=None, extra_flags=(),
    lost_deck=(), **field,
):  # fmt: skip
    """Piles are cards or a count. `deck` is top first, above `padding` fillers.

    `field` has the areas and `item`. Each of those, like `buddy`, may be a list.
    """
    units = [(PLACES[area], unit) for area, held in field.items() for unit in _several(held)]
    units += [(SET, unit) for unit in _pile(set)]
    return {
        "units": [(area, unit if isinstance(unit, Placed) else Placed(unit)) for area, unit in units],
        "piles": [(HAND, _pile(hand)), (GAUGE, _pile(gauge)), (DROP, _pile(drop))],
        "deck": _pile(deck) + _pile(padding),
        "life": life,
        "buddies": _several(buddy),
        "flags": [flag, *extra_flags],
        "lost_deck": _pile(lost_deck),
    }


def _several(cards):
    return [] if cards is None else cards if isinstance(cards, list) else [cards]


def scene(you=None, opponent=None, rules="official-2014", phase="main", turn=3, seed=0, pause=True, observer=None):
    """It is your turn. For a policy to play the position, turn `pause` off and use the scene's `game`."""
    sides = [you or side(), opponent or side()]
    decks = []
    for spec in sides:
        cards = [c for _, unit in spec["units"] for c in (unit.card, *unit.soul)]
        cards += [c for _, pile in spec["piles"] for c in pile]
        first, *extras = spec["flags"]
        buddy, *more = spec["buddies"] or [None]
        first = _pausing(first or PLAIN_FLAG) if pause else first or PLAIN_FLAG
        cards = [_pausing(c) if pause and c.type == "Flag" else c for c in (*cards, *spec["deck"])]
        extras = tuple(map(_pausing, extras) if pause else extras)
        decks.append(Deck("Scene", first, buddy, tuple(cards), tuple(more), extras, spec["lost_deck"]))
    game = empty_game(Matchup(*decks, RULE_SETS[rules]), seed, turn, phase)
    for fighter, spec in zip(game.fighters, sides, strict=True):
        pieces = iter(fighter.side.cards)
        fighter.life = spec["life"]
        for area, laid in spec["units"]:
            unit = place(game, next(pieces), area)
            unit.rested = laid.rested
            for _ in laid.soul:
                place(game, next(pieces), SOUL, unit)
        for where, pile in spec["piles"]:
            for _ in pile:
                place(game, next(pieces), where)
    game.observer = observer
    game.run()
    return Scene(game)


class Illegal(AssertionError):
    pass


class Scene:
    def __init__(self, game):
        self.game = game
        self.you, self.opponent = Seat(self, 0), Seat(self, 1)

    def __getattr__(self, name):
        """`fight.attack(...)` is `fight.you.attack(...)`."""
        return getattr(self.you, name)

    @property
    def winner(self):
        self.settle()
        assert self.game.over
        return self.game.winner

    def pass_once(self):
        self.game.choose(self.game.decision.options.index(PASS))

    def in_exchange(self):
        return not self.game.over and self.game.decision.kind in ("counter", "answer", "moment")

    def settle(self):
        while self.in_exchange():
            self.pass_once()
        decision = self.game.decision
        assert self.game.over or decision.kind in ("charge", "main", "attack", "final"), (
            f"unexpected choice: {decision.kind} {decision.options}"
        )

    def until(self, phase, turns_later=0):
        """Passes on to the turn player's move in that phase."""
        turn, game = self.game.turn + turns_later, self.game
        while not game.over and not (game.turn == turn and game.decision.kind == phase):
            assert game.turn <= turn, f"the {phase} phase is over"
            if game.decision.kind not in ("counter", "answer", "moment", "charge", "main", "attack", "final"):
                return
            self.pass_once()

    def next_turn(self):
        self.until("main", turns_later=1)


def _name(card):
    return card if card is None or isinstance(card, str) else card.name


class Seat:
    def __init__(self, scene, player):
        self.scene, self.player = scene, player

    def _take(self, wanted, what):
        game = self.scene.game
        while not game.over:
            options = game.decision.options if game.decision.player == self.player else []
            found = [index for index, option in enumerate(options) if wanted(option)]
            if found:
                return found
            if not self.scene.in_exchange():
                break
            self.scene.pass_once()
        raise Illegal(f"{what} is not on offer; the choice is {game.decision.kind} {game.decision.options}")

    def _do(self, kind, card=None, area=None, nth=0):
        def wanted(option):
            piece = option.piece
            if option.kind != kind or (option.use is not None and option.use.rule is _IDLE):
                return False
            named = card is None or (piece is not None and piece.printed.name == _name(card))
            return named and area in (None, PLACE_NAMES[option.area])

        found = self._take(wanted, f"{kind} {_name(card)}")
        if nth >= len(found):
            raise Illegal(f"only {len(found)} ways to {kind}")
        self.scene.game.choose(found[nth])

    def can(self, action, *args, **more):
        trial = Scene(self.scene.game.copy())
        try:
            getattr(Seat(trial, self.player), action)(*args, **more)
        except Illegal:
            return False
        return True

    def call(self, card, area="left", nth=0):
        self._do("call", card, area, nth)

    def equip(self, card):
        self._do("equip", card)

    def transform(self, card):
        self._do("transform", card)

    def ride(self, card):
        self._do("ride", card)

    def use(self, way, card):
        """Equips a monster by "station", "dragonify" or "impact transform"."""
        self._do(way, card)

    def cast(self, card, nth=0):
        self._do("cast", card, nth=nth)

    def act(self, card, nth=0):
        self._do("act", card, nth=nth)

    def charge(self, card):
        self._do("charge", card)

    def move(self, card, area):
        self._do("move", card, area)

    def resolve_first(self, card, nth=0):
        self._do("trigger", card, nth=nth)

    def pick(self, *cards):
        for one in cards:
            self._do("card", one)

    def yes(self):
        self._do("yes")

    def no(self):
        """Declines a real choice: a "may", Soulguard, a further pick."""
        self._take(lambda option: option is PASS and not self.scene.in_exchange(), "declining")
        assert self.scene.game.decision.kind not in ("main", "attack", "final"), "there was nothing to decline"
        self.scene.pass_once()

    def guard(self):
        self._take(lambda _: self.scene.game.decision.kind == "soulguard", "Soulguard")
        self.scene.game.choose(0)

    def option(self, number):
        found = self._take(lambda o: o.kind in ("effect", "number") and o.number == number, f"option {number}")
        self.scene.game.choose(found[0])

    def attack(self, *attackers, target="fighter", nth=0):
        """Where cards share a place, `nth` picks among the attacks that these words fit."""
        game = self.scene.game
        if game.phase == "main" and game.decision.kind != "ordered_attack":
            self.scene.until("attack")

        def wanted(option):
            aim = PLACE_NAMES[option.area]
            return option.kind == "attack" and sorted(option.attacker_names) == sorted(attackers) and aim == target

        game.choose(self._take(wanted, f"attacking {target} with {attackers}")[nth])

    @property
    def fighter(self):
        self.scene.settle()
        return self.scene.game.fighters[self.player]

    @property
    def life(self):
        return self.fighter.life

    @property
    def gauge(self):
        return len(self.fighter.gauge)

    @property
    def hand(self):
        return names(self.fighter.hand)

    @property
    def drop(self):
        return names(self.fighter.drop)

    @property
    def deck(self):
        return names(self.fighter.deck[::-1])

    @property
    def field(self):
        """Card names by area."""
        return {PLACE_NAMES[unit.area]: unit.piece.printed.name for unit in self.fighter.field}

    @property
    def cards(self):
        """The names of all the cards on the field, the oldest first."""
        return names(unit.piece for unit in self.fighter.field)

    def at(self, area):
        return self.fighter.at(PLACES[area])

    def stats(self, area):
        unit = self.at(area)
        return f"{unit.power}/{unit.atk}/{unit.defense}"

    def has(self, area, keyword):
        return bool(self.at(area).keywords & KEYWORDS[keyword])


def names(pieces):
    return [piece.printed.name for piece in pieces]
