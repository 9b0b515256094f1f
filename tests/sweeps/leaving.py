"""Nothing done to a card on the field outlives its leaving, unless the text says so.

A card that has left the field must be as good as a copy that was never there. So a game is forked, the card is taken
off the field in both forks, and in one it changes places with an untouched copy from the deck. With the same choices
the two must then go alike, whether the card stays away or is played again at once.
"""

import random

from fcbtool.engine.codes import DROP, HAND, ITEM, NOWHERE
from fcbtool.engine.model.state import NO_DECISION
from fcbtool.engine.model.steps import RULES
from fcbtool.engine.resolve.declaring import begin
from fcbtool.engine.rules.zones import put
from tests.sweeps import Findings
from tests.sweeps.games import difference, seen, told

FORKS = 3  # of one game


def _marked(game):
    """The cards on the field that anything in the game's memory speaks of."""
    scopes = [waiting.scope for waiting in (*game.lasting, *game.laters)]
    pieces = [piece for scope in scopes for piece in (scope.source, *scope.event, *scope.other, *scope.host)]
    pieces += [piece for scope in scopes for slot in scope.slots for piece in slot.pieces]
    pieces += [active.target for active in game.lasting] + [spent.piece for spent in game.spent]
    pieces += [tally.piece for tally in game.tallies]
    # The text says so: "once a game" for this card, or a limit on playing it.
    kept = [
        one.piece for one in game.spent if one.limit.name is None and (one.limit.per == "game" or one.use.plays_card)
    ]
    units = [unit for fighter in game.fighters for unit in fighter.field]
    return [unit for unit in units if (unit.piece in pieces or unit.restands) and unit.piece not in kept]


def _fork(game, unit, stand_in, to, again, leave):
    fork, piece = game.copy(), unit.piece
    triggers, offers = fork.triggers.copy(), fork.offers.copy()
    leave(fork, piece, to)
    fork.triggers, fork.offers = triggers, offers  # what leaving sets off is the text's doing
    if stand_in is not piece:
        fighter = fork.fighters[piece.owner]
        for pile in (fighter.piles[to], fighter.deck):
            pile[:] = [piece if one is stand_in else stand_in if one is piece else one for one in pile]
        fork.where[piece.id], fork.where[stand_in.id] = fork.where[stand_in.id], to
    uses = [use for use in piece.printed.free_plays if use.kind == (unit.form or piece.printed.free_plays[0].kind)]
    if again and uses:
        begin(fork, uses[0], stand_in.scope, unit.area if unit.area < ITEM else NOWHERE)
    fork.decision = NO_DECISION
    fork.run()
    return fork


def _parting(forks, seed):
    """How the forks first differ, up to the end of the next turn."""
    rng, last = random.Random(seed), forks[0].turn + 1

    def name(piece):
        return f"{piece.owner} {piece}"

    while True:
        offers = [[told(option, name) for option in fork.decision.options] for fork in forks]
        views = [
            seen(fork, name) | {"choice": fork.over or (fork.decision.kind, sorted(options))}
            for fork, options in zip(forks, offers, strict=True)
        ]
        for view in views:  # which of two copies leaves a pile goes by their numbers, and its order means nothing
            view |= {key: sorted(pile) for key, pile in view.items() if key.endswith((" drop", " hand"))}
        if (fault := difference(*views)) or forks[0].over or forks[0].turn > last:
            return fault
        choice = rng.choice(sorted(offers[0]))
        if offers[0].count(choice) > 1 and forks[0].decision.kind in ("trigger", "moment"):
            return None  # copies wait in the order of their numbers, so these cannot be paired
        for fork, options in zip(forks, offers, strict=True):
            fork.choose(options.index(choice))


def take_off(game, piece, to):
    put(game, [piece], to, RULES)


def check(course, leave=take_off):
    found, game, tried = Findings(), course.start(), set()
    for _ in course.choices(game):
        if game.decision.kind not in ("main", "attack") or game.triggers or len(tried) >= FORKS:
            continue
        for unit in _marked(game):
            piece, deck = unit.piece, game.fighters[unit.piece.owner].deck
            fresh = [one for one in deck if one.printed is piece.printed and not game.moved_at[one.id]]
            if not fresh or (piece, game.turn) in tried:
                continue
            tried.add((piece, game.turn))
            for to, again in ((HAND, True), (DROP, False)):
                found.compared += 1
                forks = [_fork(game, unit, stand_in, to, again, leave) for stand_in in (piece, fresh[0])]
                if fault := _parting(forks, course.seed):
                    how = "played again" if again else "in the drop zone"
                    found.faults.append(
                        f"{course.name}, turn {game.turn}: {piece}, {how}, is unlike a new copy: {fault}"
                    )
                    return found
    return found
