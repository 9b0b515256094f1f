"""Games to analyse, and one with a win thrown away."""

from fcbtool.cards.rulesets import BASIC
from fcbtool.engine.model.pieces import PASS
from fcbtool.lab.analysis.record import Deal, Record
from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy
from fcbtool.watch.replays import play_again
from tests.real_decks import starter_decks


def logged(seed, policies=("balanced", "balanced"), decks=None, rules=BASIC, skills=(None, None)):
    """A game's record and its events."""
    deal = _deal(seed, decks, rules)
    events = play_again(deal, policies, skills, None)
    return Record(deal, events[-1]["choices"]), events


def played(seed, decks=None, rules=BASIC):
    """The record of a game of `balanced`, which is several times quicker to have than its log."""
    deal = _deal(seed, decks, rules)
    game, choices, policies = deal.game(), [], [make_policy("balanced") for _ in range(2)]
    views = [seat(policy, game, player, seed, seed) for player, policy in enumerate(policies)]
    while not game.over:
        choices.append(policies[game.decision.player].choose(views[game.decision.player]))
        game.choose(choices[-1])
    return Record(deal, choices)


def _deal(seed, decks, rules):
    starters = list(starter_decks().values())
    return Deal(decks or [starters[seed % 4], starters[seed % 4 - 1]], rules, seed, seed, seed % 2)


def with_a_missed_win(record):
    """The game up to its winner's last attack, with a pass in that attack's place. None unless it had to win.

    It had to if the loser had no hand, since then nothing that the attacker could not see might have stopped it.
    """
    *positions, end = record.positions()
    for move, game in reversed(list(enumerate(positions))):
        decision = game.decision
        if decision.player == end.winner and decision.options[record.choices[move]].kind == "attack":
            sure = decision.kind == "attack" and game.turn == end.turn and not game.fighters[1 - end.winner].hand
            if not sure:
                return None
            game.choose(decision.options.index(PASS))
            if game.over or game.turn == end.turn:  # a final phase might still win
                return None
            return Record(record.deal, [*record.choices[:move], decision.options.index(PASS)])
    return None
