"""Choosing cards for an effect, one at a time."""

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import DECK, GAUGE, ITEM, LEFT, NOWHERE, SOUL
from fcbtool.engine.model.pieces import NO_PIECES, PASS, Option, Piece, added, has
from fcbtool.engine.model.state import State
from fcbtool.engine.model.steps import Frame
from fcbtool.engine.prepare.program import FOUND_AFRESH, THIS_CARD, Op
from fcbtool.engine.query.kinds import Selector, includes
from fcbtool.engine.query.stats import level_of
from fcbtool.engine.resolve.costs import base_in, can_undergo
from fcbtool.engine.rules.zones import show, visible


def run_pick(game: State, frame: Frame, op: Op) -> None:
    """The cards picked so far are the frame's `queue`."""
    pick, scope = op.pick, frame.scope
    assert pick is not None
    chooser = 1 - scope.player if pick.chooser == "opponent" else scope.player
    most, least = op.amount.value(game, scope), op.least.value(game, scope)
    searched = op.searches != 0
    for player in range(2):
        frame.searched |= 1 << player if includes(op.searches, player, scope) else 0
    if searched and not op.strict and op.filtered:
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
        frame.queue = piece.alone if len(frame.queue) == 0 else frame.queue + piece.alone
        if game.where[piece.id] == DECK:
            show(game, frame.scope.player, piece.alone)


def _ask(game: State, frame: Frame, op: Op, chooser: i64, options: list[Option]) -> None:
    frame.next -= 1
    decision = game.ask("pick", chooser, options)
    decision.scope, decision.effect, decision.for_host = frame.scope, op.purpose, op.for_host
    decision.is_cost = op.strict


def _done(game: State, frame: Frame, op: Op) -> None:
    picked = frame.queue
    frame.queue = NO_PIECES
    frame.scope = frame.scope.naming(op.slot, picked, game.where[picked[0].id] if picked else NOWHERE, game.clock)
    frame.scope.taken = picked if len(frame.scope.taken) == 0 else frame.scope.taken + picked


def name_cards(game: State, frame: Frame, op: Op) -> None:
    pieces = _kept(op.subjects.select(game, frame.scope))
    scope = frame.scope.naming(op.slot, pieces, game.where[pieces[0].id] if pieces else NOWHERE, game.clock)
    if scope.taken:
        scope.taken = [piece for piece in scope.taken if not has(pieces, piece)]
    frame.scope = scope


def ask_how_many(game: State, frame: Frame, op: Op) -> None:
    most = len(op.subjects.select(game, frame.scope))
    name_top(game, frame, op, 0)
    if most > 0:
        decision = game.ask("number", frame.scope.player, numbers(0, most))
        decision.scope, decision.effect = frame.scope, op.effect


def name_top(game: State, frame: Frame, op: Op, number: int) -> None:
    frame.scope = frame.scope.naming(op.slot, op.subjects.select(game, frame.scope)[:number], DECK, game.clock)


def numbers(least: int, most: int) -> list[Option]:
    """The most first."""
    options = [Option("number") for _ in range(least, most + 1)]
    for index, option in enumerate(options):
        option.number = most - index
    return options


def _candidates(game: State, frame: Frame, op: Op, pick: t.Pick) -> list[Piece]:
    scope, effect = frame.scope, op.effect
    checked = not op.for_host and (op.strict or isinstance(effect, (t.Play, t.MoveTo, t.Redirect, t.Flip)))
    found = NO_PIECES
    for piece in op.subjects.select(game, scope):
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
            found = added(found, piece)
    return found


def _starves(game: State, frame: Frame, rival: Op, piece: Piece) -> bool:
    """Taking this card would leave a later part of the cost short."""
    left = [
        p for p in rival.subjects.select(game, frame.scope) if not has(frame.queue, p) and p is not frame.scope.source
    ]
    return has(left, piece) and len(left) <= rival.least.value(game, frame.scope)


def _is_base(game: State, frame: Frame, piece: Piece) -> bool:
    """The monster that this card goes on top of cannot also pay for it."""
    bases = frame.use.bases
    return (
        bases is not None
        and base_in(game, bases, frame.area if frame.use.kind == "call" else ITEM, frame.scope) is piece
    )


def _levels_agree(game: State, picked: list[Piece], piece: Piece, same: bool) -> bool:
    level = level_of(game, piece)
    return all((level_of(game, other) == level) == same for other in picked)


def _levels(game: State, pieces: list[Piece]) -> int:
    return sum([max(level_of(game, piece), 0) for piece in pieces])


def _options(game: State, candidates: list[Piece]) -> list[Option]:
    """One for each different card in each pile. A deck's are sorted, so that their order tells nothing."""
    kept: list[Piece] = []
    searched = False
    for piece in candidates:
        place = game.where[piece.id]
        searched = searched or place == DECK
        twin = -1 if place >= LEFT else _twin(game, kept, piece, place)
        if twin < 0:
            kept.append(piece)
        elif place == DECK and piece.id < kept[twin].id:
            kept[twin] = piece
    if searched and len(kept) > 1:
        kept = [game.matchup.pieces[number] for number in sorted([piece.id for piece in kept])]
    return [piece.pick_option for piece in kept]


def _twin(game: State, kept: list[Piece], piece: Piece, place: i64) -> int:
    for index, other in enumerate(kept):
        if other.printed is piece.printed and game.where[other.id] == place:  # noqa: SIM102
            if place != SOUL or game.host(other) is game.host(piece):
                return index
    return -1


def _is_blind(game: State, op: Op, candidates: list[Piece], chooser: i64) -> bool:
    if any(visible(game, chooser, piece) for piece in candidates):
        return False
    # Text that asks for a certain kind of card lets the fighter look for one.
    return not op.filtered


def subjects(game: State, frame: Frame, op: Op) -> list[Piece]:
    return remaining(game, frame, op.subjects, op.fading)


def remaining(game: State, frame: Frame, cards: Selector, fading: i64) -> list[Piece]:
    """A card that the text refers to is lost if something else has moved it since."""
    scope, found = frame.scope, NO_PIECES
    if fading == FOUND_AFRESH:
        return _kept(cards.select(game, scope))
    for piece in NO_PIECES if scope.gone and fading == THIS_CARD else cards.select(game, scope):
        if game.moved_at[piece.id] <= frame.clock or has(scope.affected, piece):
            found = added(found, piece)
    return found


def _kept(pieces: list[Piece]) -> list[Piece]:
    """The same cards, in a list that is no pile."""
    return pieces.copy() if len(pieces) > 1 else pieces[0].alone if len(pieces) == 1 else NO_PIECES
