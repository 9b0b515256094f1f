"""Choosing cards for an effect, one at a time."""

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import DECK, GAUGE, ITEM, LEFT, NOWHERE, SOUL
from fcbtool.engine.model.pieces import NO_PIECES, PASS, Option, Piece, has
from fcbtool.engine.model.state import State
from fcbtool.engine.model.steps import Frame
from fcbtool.engine.prepare.program import Op, decks_searched
from fcbtool.engine.resolve.costs import base_in, can_undergo
from fcbtool.engine.resolve.query import amount, select, stat
from fcbtool.engine.rules.zones import show, visible


def run_pick(game: State, frame: Frame, op: Op) -> None:
    """The cards picked so far are the frame's `queue`."""
    pick, scope = op.pick, frame.scope
    assert pick is not None
    chooser = 1 - scope.player if pick.chooser == "opponent" else scope.player
    most, least = amount(game, pick.most, scope), amount(game, pick.least, scope)
    searched = decks_searched(op.cards, scope.player)
    frame.searched |= searched
    if searched and not op.strict and _is_filtered(op.cards):
        least = 0
    while len(frame.queue) < most:
        candidates = _candidates(game, frame, op, pick)
        if not candidates:
            break
        needed = least - len(frame.queue)
        if pick.chooser == "random":
            frame.queue = [*frame.queue, candidates[game.chance.below(len(candidates))]]
            continue
        if not searched and _is_blind(game, op, candidates, chooser):
            if needed <= 0 and not frame.busy:
                _ask(game, frame, op, chooser, [Option("yes"), PASS])
                return
            frame.busy = False
            last = len(candidates) - 1
            index = last if game.where[candidates[last].id] == GAUGE else game.chance.below(last + 1)
            frame.queue = [*frame.queue, candidates[index]]
            continue
        options = _options(game, candidates)
        if needed <= 0:
            options.append(PASS)
        elif len(options) == 1 or (
            len(candidates) <= needed and not (pick.different_names or pick.different_people or pick.levels)
        ):
            resume_pick(game, frame, op, options[0])
            continue
        _ask(game, frame, op, chooser, options)
        return
    _done(game, frame, op)


def resume_pick(game: State, frame: Frame, op: Op, option: Option) -> None:
    piece = option.piece
    if option is PASS:
        frame.next += 1
        _done(game, frame, op)
    elif piece is None:
        frame.busy = True  # one more card, unseen
    else:
        frame.queue = [*frame.queue, piece]
        if game.where[piece.id] == DECK:
            show(game, frame.scope.player, piece.alone)


def _ask(game: State, frame: Frame, op: Op, chooser: int, options: list[Option]) -> None:
    frame.next -= 1
    decision = game.ask("pick", chooser, options)
    decision.scope, decision.effect, decision.for_host = frame.scope, op.purpose, op.for_host
    decision.is_cost = op.strict


def _done(game: State, frame: Frame, op: Op) -> None:
    picked = frame.queue
    frame.queue = NO_PIECES
    frame.scope = frame.scope.naming(op.slot, picked, game.where[picked[0].id] if picked else NOWHERE, game.clock)
    frame.scope.taken = frame.scope.taken + picked


def name_cards(game: State, frame: Frame, op: Op) -> None:
    pieces = select(game, op.cards, frame.scope).copy()
    scope = frame.scope.naming(op.slot, pieces, game.where[pieces[0].id] if pieces else NOWHERE, game.clock)
    if scope.taken:
        scope.taken = [piece for piece in scope.taken if not has(pieces, piece)]
    frame.scope = scope


def ask_how_many(game: State, frame: Frame, op: Op) -> None:
    most = len(select(game, op.cards, frame.scope))
    name_top(game, frame, op, 0)
    if most > 0:
        decision = game.ask("number", frame.scope.player, numbers(0, most))
        decision.scope, decision.effect = frame.scope, op.effect


def name_top(game: State, frame: Frame, op: Op, number: int) -> None:
    frame.scope = frame.scope.naming(op.slot, select(game, op.cards, frame.scope)[:number], DECK, game.clock)


def numbers(least: int, most: int) -> list[Option]:
    """The most first."""
    options = [Option("number") for _ in range(least, most + 1)]
    for index, option in enumerate(options):
        option.number = most - index
    return options


def _candidates(game: State, frame: Frame, op: Op, pick: t.Pick) -> list[Piece]:
    scope, effect = frame.scope, op.effect
    checked = not op.for_host and (op.strict or isinstance(effect, (t.Play, t.MoveTo, t.Redirect, t.Flip)))
    found: list[Piece] = []
    for piece in select(game, op.cards, scope):
        if has(frame.queue, piece) or any(has(scope.slot(slot).pieces, piece) for slot in op.apart):
            continue
        if op.spares_source and not op.for_host and (piece is scope.source or _is_base(game, frame, piece)):
            continue
        if any(_starves(game, frame, rival, piece) for rival in op.rivals):
            continue
        if checked and not can_undergo(game, effect, piece, scope):
            continue
        if op.for_host and game.holder(piece) is None:
            continue
        if pick.different_names and any(other.printed.name_key == piece.printed.name_key for other in frame.queue):
            continue
        if pick.different_people and any(other.printed.person_key == piece.printed.person_key for other in frame.queue):
            continue
        if pick.levels is not None and not _levels_agree(game, frame.queue, piece, pick.levels == "same"):
            continue
        if pick.total_level is None or _levels(game, [*frame.queue, piece]) <= pick.total_level:
            found.append(piece)
    return found


def _starves(game: State, frame: Frame, rival: Op, piece: Piece) -> bool:
    """Taking this card would leave a later part of the cost short."""
    assert rival.pick is not None
    left = [
        p for p in select(game, rival.cards, frame.scope) if not has(frame.queue, p) and p is not frame.scope.source
    ]
    return has(left, piece) and len(left) <= amount(game, rival.pick.least, frame.scope)


def _is_base(game: State, frame: Frame, piece: Piece) -> bool:
    """The monster that this card goes on top of cannot also pay for it."""
    bases = frame.use.on_top_of
    return (
        bases is not None
        and base_in(game, bases, frame.area if frame.use.kind == "call" else ITEM, frame.scope) is piece
    )


def _levels_agree(game: State, picked: list[Piece], piece: Piece, same: bool) -> bool:
    level = stat(game, piece, "level", False, False)
    return all((stat(game, other, "level", False, False) == level) == same for other in picked)


def _levels(game: State, pieces: list[Piece]) -> int:
    return sum([max(stat(game, piece, "level", False, False), 0) for piece in pieces])


def _options(game: State, candidates: list[Piece]) -> list[Option]:
    """One for each different card in each pile. A deck's are sorted, so that their order tells nothing."""
    kept: list[Piece] = []
    for piece in candidates:
        place = game.where[piece.id]
        twin = -1
        for index in range(len(kept) if place < LEFT else 0):
            other = kept[index]
            same_pile = game.where[other.id] == place and (place != SOUL or game.host(other) is game.host(piece))
            if other.printed is piece.printed and same_pile:
                twin = index
        if twin < 0:
            kept.append(piece)
        elif place == DECK and piece.id < kept[twin].id:
            kept[twin] = piece
    if any(game.where[piece.id] == DECK for piece in kept):
        kept.sort(key=lambda piece: piece.id)
    return [piece.pick_option for piece in kept]


def _is_blind(game: State, op: Op, candidates: list[Piece], chooser: int) -> bool:
    if any(visible(game, chooser, piece) for piece in candidates):
        return False
    # Text that asks for a certain kind of card lets the fighter look for one.
    return not _is_filtered(op.cards)


def _is_filtered(cards: t.Cards) -> bool:
    if isinstance(cards, t.Joined):
        return any(_is_filtered(part) for part in cards.parts)
    return isinstance(cards, t.Only)


def subjects(game: State, frame: Frame, cards: t.Cards) -> list[Piece]:
    """A card that the text refers to is lost if something else has moved it since."""
    scope = frame.scope
    found = select(game, cards, scope)
    while isinstance(cards, t.Only):
        cards = cards.cards
    if isinstance(cards, t.Ref) and cards.which != "host":
        if scope.gone and cards.which == "this":
            return []
        return [piece for piece in found if game.moved_at[piece.id] <= frame.clock or has(scope.affected, piece)]
    return found.copy()
