"""A game as one fighter may see it."""

from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import RuleSet
from fcbtool.engine.codes import (
    BUDDY,
    CENTER,
    DECK,
    DROP,
    FLAG,
    GAUGE,
    HAND,
    ITEM,
    KEYWORDS,
    LEFT,
    LOST_DECK,
    PLACE_NAMES,
    REMOVED,
    RIGHT,
    SET,
    SOUL,
)
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import Option, Piece, Slot, has
from fcbtool.engine.model.state import Battle, Decision, Fighter, Unit
from fcbtool.engine.model.steps import Frame
from fcbtool.engine.prepare.matchup import Side
from fcbtool.engine.rng import Rng, stream
from fcbtool.engine.rules.zones import visible


class SideView:
    """What is public about a fighter: hand, gauge and deck are counts."""

    def __init__(self, fighter: Fighter, own: bool) -> None:
        self.life = fighter.life
        self.hand = len(fighter.hand)
        self.gauge = len(fighter.gauge)
        self.deck = len(fighter.deck)
        self.drop = [piece.printed.card for piece in fighter.drop]
        self.flag = (fighter.top_flags() or [fighter.side.flag])[0].printed.card
        buddies = fighter.side.piles[BUDDY]
        self.buddy = fighter.side.deck.buddy if buddies and (own or not has(fighter.face_down, buddies[0])) else None
        self.buddy_called = len(fighter.rested_buddies) > 0
        self.left = _seen(fighter.at(LEFT))
        self.center = _seen(fighter.at(CENTER))
        self.right = _seen(fighter.at(RIGHT))
        self.item = _seen(fighter.at(ITEM))
        self.units = [UnitView(unit) for unit in fighter.field if unit.area != SET]
        self.set = [UnitView(unit) for unit in fighter.field if unit.area == SET]


class UnitView:
    """A card on the field, with its stats as modified and the number of its souls."""

    def __init__(self, unit: Unit) -> None:
        self.card = unit.piece.printed.card
        self.place = PLACE_NAMES[unit.area]
        self.level = unit.level if unit.is_monster else None
        self.power = None if unit.area == SET else unit.power
        self.atk = None if unit.area == SET else unit.atk
        self.defense = unit.defense if unit.has_defense else None
        self.keywords = [name for name, bit in KEYWORDS.items() if unit.keywords & bit]
        self.soul = len(unit.soul)
        self.rested = unit.rested


class AttackView:
    """The battle under way."""

    def __init__(self, game: Game, battle: Battle) -> None:
        units = [unit for unit in game.fighter(battle.player).field if has(battle.attackers, unit.piece)]
        self.attackers = [PLACE_NAMES[unit.area] for unit in units]
        self.targets = [PLACE_NAMES[game.where[piece.id]] for piece in battle.targets]
        self.targets += ["fighter"] if battle.at_fighter else []
        self.power = sum([unit.power for unit in units])
        self.atk = sum([unit.atk for unit in units])
        self.live = battle.live


def _seen(unit: Unit | None) -> UnitView | None:
    return None if unit is None else UnitView(unit)


class View:
    """It follows the game, so one view serves a policy from the deal to the end.

    The built-in policies read `_game` for speed; a test proves that nothing hidden changes their choices.
    """

    def __init__(self, game: Game, player: int, rng: Rng | None = None) -> None:
        self._game = game
        self.player = player
        self.rng = stream(0) if rng is None else rng  # the policy's own luck

    @property
    def decision(self) -> Decision:
        return self._game.decision

    @property
    def asking(self) -> str:
        return self._game.decision.kind

    @property
    def source(self) -> Card | None:
        scope = self._game.decision.scope
        return None if scope is None else scope.source.printed.card

    @property
    def options(self) -> list[Option]:
        return self._game.decision.options.copy()

    @property
    def rules(self) -> RuleSet:
        return self._game.rules

    @property
    def turn(self) -> int:
        return self._game.turn

    @property
    def phase(self) -> str:
        return self._game.phase

    @property
    def my_turn(self) -> bool:
        return self._game.player == self.player

    @property
    def attack(self) -> AttackView | None:
        battle = self._game.battle
        return None if battle is None else AttackView(self._game, battle)

    @property
    def hand(self) -> list[Card]:
        return [piece.printed.card for piece in self._game.fighters[self.player].hand]

    @property
    def you(self) -> SideView:
        return SideView(self._game.fighters[self.player], True)

    @property
    def opponent(self) -> SideView:
        return SideView(self._game.fighters[1 - self.player], False)

    def sample(self, rng: Rng) -> Game:
        """A copy of the game with the hidden cards dealt afresh and all future luck reseeded.

        It assumes that both deck lists are known, and depends on nothing else that is hidden.
        """
        game = self._game.copy()
        decision = game.decision
        offered = [o.piece for o in decision.options if o.piece is not None] if decision.player == self.player else []
        successors = game.matchup.pieces.copy()  # by piece id: the card that now lies where that one did
        for owner in range(2):
            unseen = _unseen(game, self.player, game.fighter(owner).side)
            if game.fighter(owner).lost:  # the two kinds never mix
                _redeal(game, owner, [piece for piece in unseen if piece.printed.is_lost], offered, rng, successors)
                unseen = [piece for piece in unseen if not piece.printed.is_lost]
            _redeal(game, owner, unseen, offered, rng, successors)
            _follow_face_down(game, owner, successors)
            game.fighter(owner).shuffler = stream(rng.next(), rng.next())
        for step in game.stack:
            if isinstance(step, Frame) and (step.queue or step.scope.slots):
                _rename(step, successors, offered)
        game.fighter(1 - self.player).known = []
        game.chance = stream(rng.next(), rng.next())
        game.dirty = True
        return game


def _unseen(game: Game, player: int, side: Side) -> list[Piece]:
    """A Lost Deck that waits, like a face-down buddy, is known as a whole."""
    found: list[Piece] = []
    buddies = side.piles[BUDDY]
    for pile in (side.cards, buddies, side.piles[LOST_DECK]):
        for piece in pile:
            place = game.where[piece.id]
            known = place == DROP or place == LOST_DECK or (place == BUDDY and has(buddies, piece))
            if not (known or visible(game, player, piece)):
                found.append(piece)
    return found


def _redeal(
    game: Game, owner: int, unseen: list[Piece], offered: list[Piece], rng: Rng, successors: list[Piece]
) -> None:
    """A card that a search offers is known to be in the deck, but not where. Other offered cards stay put."""
    found: list[Piece] = []
    hidden: list[Piece] = []
    loose = bytearray(len(game.where))
    for piece in unseen:
        if not has(offered, piece):
            hidden.append(piece)
        elif game.where[piece.id] == DECK:
            found.append(piece)
        else:
            continue
        loose[piece.id], game.moved_at[piece.id] = 1, 0
    rng.shuffle(hidden)
    fighter = game.fighter(owner)
    _refill(game, fighter.hand, HAND, loose, hidden, successors)
    _refill(game, fighter.gauge, GAUGE, loose, hidden, successors)
    for unit in game.fighter(0).field + game.fighter(1).field + game.entering:
        if unit.face_down:
            soul = unit.soul.copy()
            _refill(game, soul, SOUL, loose, hidden, successors)
            unit.face_down = [soul[index] for index, old in enumerate(unit.soul) if has(unit.face_down, old)]
            unit.soul = soul
    for place in (BUDDY, FLAG, REMOVED):
        _refill(game, fighter.piles[place], place, loose, hidden, successors)
    if found:
        hidden += found
        rng.shuffle(hidden)
    _refill(game, fighter.deck, DECK, loose, hidden, successors)


def _follow_face_down(game: Game, owner: int, successors: list[Piece]) -> None:
    fighter = game.fighter(owner)
    if len(fighter.face_down) > 0:
        fighter.face_down = [successors[piece.id] for piece in fighter.face_down]
        fighter.covered = [successors[piece.id] for piece in fighter.covered]
    for unit in fighter.field:
        unit.face = None if unit.face is None else successors[unit.face.id]


def _refill(
    game: Game, pile: list[Piece], place: int, loose: bytearray, hidden: list[Piece], successors: list[Piece]
) -> None:
    for index in range(len(pile)):
        old = pile[index]
        if loose[old.id]:
            piece = pile[index] = successors[old.id] = hidden.pop()
            game.where[piece.id] = place  # the copy keeps nothing that depends on it


def _rename(frame: Frame, successors: list[Piece], offered: list[Piece]) -> None:
    """An ability that has named a hidden card, such as a deck's top, now means the card that lies there."""
    scope = frame.scope = frame.scope.edited()
    frame.queue = _followed(frame.queue, successors, offered)
    scope.taken = _followed(scope.taken, successors, offered)
    scope.affected = _followed(scope.affected, successors, offered)
    scope.slots = [Slot(_followed(slot.pieces, successors, offered), slot.zone, slot.clock) for slot in scope.slots]


def _followed(pieces: list[Piece], successors: list[Piece], offered: list[Piece]) -> list[Piece]:
    return [piece if has(offered, piece) else successors[piece.id] for piece in pieces]
