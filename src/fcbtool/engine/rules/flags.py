"""Flags that change: what is on top, which way up, and so which cards a fighter can use."""

from fcbtool.abilities import tree as t
from fcbtool.cards.flags import names_card
from fcbtool.engine.codes import BUDDY, FIGHTING_FLAG, FLAG
from fcbtool.engine.model.pieces import Piece, has, without
from fcbtool.engine.model.state import Fighter, State, Unit


def raise_flags(game: State) -> None:
    for fighter in game.fighters:
        if fighter.side.flag.printed.fights:
            settle_flags(game, fighter)


def settle_flags(game: State, fighter: Fighter) -> None:
    """After any change to the open flags."""
    fighter.usable = game.matchup.usable(fighter.side, fighter.open_flags)
    for buddy in fighter.piles[BUDDY]:
        if buddy.printed.is_lost and game.can_use(buddy) and has(fighter.side.piles[BUDDY], buddy):
            fighter.face_down = without(fighter.face_down, buddy)
    for flag in fighter.piles[FLAG]:
        fights = flag.printed.fights and has(fighter.open_flags, flag)
        if fights != (game.where[flag.id] == FIGHTING_FLAG):
            fighter.field = [unit for unit in fighter.field if unit.piece is not flag]
            fighter.field += [Unit(flag, FIGHTING_FLAG)] if fights else []
            game.relocate(flag, FIGHTING_FLAG if fights else FLAG)
            game.moved_at[flag.id] = game.clock
            game.lasting = [active for active in game.lasting if active.target is not flag]
            if game.battle is not None:
                game.battle.attackers = without(game.battle.attackers, flag)
    game.dirty = game.crowded = True


def put_on_top(game: State, flag: Piece) -> None:
    """It is already in the pile."""
    fighter = game.fighter(flag.owner)
    fighter.covered = without(fighter.piles[FLAG], flag)
    keeps = t.FlagIs("keeping") in flag.printed.card.rules
    fighter.open_flags = [*fighter.open_flags, flag] if keeps else flag.alone
    settle_flags(game, fighter)


def turn_face_down(game: State, flag: Piece) -> None:
    """The flags that it covered hold only through its text."""
    fighter = game.fighter(flag.owner)
    fighter.face_down = [*fighter.face_down, flag]
    fighter.open_flags = [one for one in fighter.open_flags if one is not flag and not has(fighter.covered, one)]
    settle_flags(game, fighter)


def reverse(game: State, flag: Piece) -> None:
    """A flag that has a back shows it in place of all the flags there; reversing the back shows their fronts again."""
    fighter = game.fighter(flag.owner)
    pile, card = fighter.piles[FLAG], flag.printed.card
    backs = [other for other in fighter.covered if names_card(other.printed.card, "back_of", card)]
    if any(names_card(card, "back_of", other.printed.card) for other in pile):
        fighter.open_flags, fighter.reversed = fighter.side.open_flags, []
        fighter.covered = [other for other in pile if not has(fighter.open_flags, other)]
        fighter.face_down = [*fighter.face_down, flag]
    elif has(fighter.reversed, flag):
        fighter.open_flags, fighter.reversed = [*fighter.open_flags, flag], without(fighter.reversed, flag)
    elif backs:
        fighter.open_flags, fighter.reversed = backs[0].alone, [*fighter.reversed, flag, backs[0]]
        fighter.covered, fighter.face_down = without(pile, backs[0]), without(fighter.face_down, backs[0])
    else:
        fighter.open_flags, fighter.reversed = without(fighter.open_flags, flag), [*fighter.reversed, flag]
    settle_flags(game, fighter)
