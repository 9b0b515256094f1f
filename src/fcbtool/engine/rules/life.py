"""The one place where damage is dealt and life changes."""

from mypy_extensions import i64

from fcbtool.engine import codes
from fcbtool.engine.model.pieces import NO_PIECES, Piece
from fcbtool.engine.model.state import Note, NoteEvent, State
from fcbtool.engine.model.steps import NOBODY, Cause, Frame, Happening, Hurt
from fcbtool.engine.rules.continuous import tell
from fcbtool.engine.rules.events import announce, fire, interrupt
from fcbtool.engine.rules.protection import forbidden


def deal(game: State, player: i64, amount: int, cause: Cause, unreducible: bool = False, parent: i64 = NOBODY) -> Hurt:
    for piece in cause.pieces:
        unit = game.unit(piece)
        if unit is not None and unit.marks & codes.DAMAGE_CANNOT_BE_REDUCED:
            unreducible = True
    hurt = Hurt(
        player,
        amount,
        cause,
        unreducible or forbidden(game, player, "reduce_damage", _dealer(cause), -1, cause),
        parent,
    )
    game.stack.append(hurt)
    return hurt


def _dealer(cause: Cause) -> Piece | None:
    return cause.pieces[0] if len(cause.pieces) > 0 else None


def run_hurt(game: State, hurt: Hurt) -> None:
    player, cause, prevented = hurt.player, hurt.cause, hurt.amount > 0 or hurt.announced
    if forbidden(game, player, "be_damaged", _dealer(cause), -1, cause):
        hurt.amount = 0
    if hurt.amount > 0 and not hurt.announced and game.hears(codes.WOULD_BE_DAMAGED):
        hurt.announced = True
        happening = Happening(codes.WOULD_BE_DAMAGED, player, NO_PIECES, cause.pieces, cause)
        happening.amount = hurt.amount
        if interrupt(game, happening):
            return
    game.stack.pop()
    amount = max(hurt.amount, 0)
    if hurt.parent != NOBODY:
        frame = game.stack[hurt.parent]
        assert isinstance(frame, Frame)
        frame.scope = frame.scope.edited()
        frame.scope.dealt = amount
        frame.failed = frame.failed or amount == 0
    if amount > 0:
        _change(game, player, -amount, cause, "damage")
        announce(game, codes.ON_DAMAGED, player, NO_PIECES, cause, amount)
        if game.hears_of(codes.ON_DEAL_DAMAGE, cause.pieces):
            happening = Happening(codes.ON_DEAL_DAMAGE, player, cause.pieces, NO_PIECES, cause)
            happening.amount = amount
            fire(game, happening)
        if not hurt.final:
            _would_lose(game, player, cause)
    elif game.observer is not None:
        note = Note("no_damage", player)
        note.sources, note.nullified = cause.pieces, prevented
        tell(game, note)


def gain_life(game: State, player: i64, amount: int, cause: Cause) -> bool:
    if amount <= 0 or forbidden(game, player, "gain_life"):
        return False
    _change(game, player, amount, cause, "life")
    announce(game, codes.ON_GAIN_LIFE, player, NO_PIECES, cause, amount)
    return True


def pay_life(game: State, player: i64, amount: int, cause: Cause) -> None:
    _change(game, player, -amount, cause, "life")
    announce(game, codes.ON_PAY_LIFE, player, NO_PIECES, cause, amount)


def set_life(game: State, player: i64, life: int, cause: Cause) -> None:
    _change(game, player, life - game.fighter(player).life, cause, "life")
    _would_lose(game, player, cause)


def _change(game: State, player: i64, by: i64, cause: Cause, event: NoteEvent) -> None:
    fighter = game.fighter(player)
    fighter.life += by
    game.touch(codes.LIFE << fighter.shift)
    if game.observer is not None:
        note = Note(event, player, None, -by if event == "damage" else by)
        note.sources = cause.pieces
        tell(game, note)


def _would_lose(game: State, player: i64, cause: Cause) -> None:
    if game.fighter(player).life <= 0 and game.hears(codes.WOULD_LOSE):
        interrupt(game, Happening(codes.WOULD_LOSE, player, NO_PIECES, cause.pieces, cause))
