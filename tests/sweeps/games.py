"""Short seeded games around each ability of a card, for the checks to look at."""

import random

from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.engine.codes import PLACE_NAMES
from fcbtool.errors import FcbError
from fcbtool.lab.exercise.games import Exerciser, Explorer
from fcbtool.lab.exercise.positions import FIRST_TURN
from fcbtool.lab.exercise.prompts import ANY_FLAG

TURNS = 4


class Course:
    """One position, which can be started any number of times."""

    def __init__(self, name, position, rules, seed):
        self.name, self.position, self.rules, self.seed = name, position, rules, seed
        self.matchup = position.matchup(rules)

    def start(self, observer=None):
        game = self.position.lay_out(self.matchup, self.seed)
        game.observer = observer
        game.run()
        return game

    def choices(self, game):
        """Gives each choice before it is made."""
        players = [Explorer(self.position.keen, game, player, self.seed, 0) for player in range(2)]
        while not game.over and game.turn < FIRST_TURN + TURNS:
            choice = players[game.decision.player].choose()
            yield choice
            game.choose(choice)


def courses(cards, pool, seed=1):
    """A position for each ability that is more than a keyword or a cost, with the rule sets in turn."""
    exerciser, rule_sets = Exerciser(pool, RULE_SETS["basic"], seed), list(RULE_SETS.values())
    for card in cards:
        try:
            flag = exerciser.flag_for(card)
        except FcbError:
            flag = ANY_FLAG
        rng = random.Random(f"{seed} {card.name}")
        telling = [
            one
            for one in card.abilities
            if any(hasattr(rule, "effect") or hasattr(rule, "modifier") for rule in one.rules)
        ]
        for number, ability in enumerate(telling or [None]):
            rules = rng.choice(rule_sets)
            position = exerciser.position(card, ability, flag, 2 * number)
            yield Course(f"{card.name} (position {number}, {rules.name})", position, rules, rng.getrandbits(32))


def told(option, name):
    """An option in words that hold in another game. `name` says what to call a card."""
    piece = option.piece
    uses = (
        []
        if piece is None
        else [*piece.printed.plays, *piece.printed.free_plays, *piece.printed.acts, *piece.printed.triggers]
    )
    use = uses.index(option.use) if option.use in uses else -1
    return (
        option.kind,
        "" if piece is None else name(piece),
        use,
        PLACE_NAMES[option.area],
        option.attackers,
        option.target,
        option.number,
    )


def seen(game, name, seats=(0, 1)):
    """Everything about a game's cards and fighters, in the order of `seats`."""

    def unit(one):
        stats = (one.level, one.power, one.atk, one.defense, one.keywords, one.marks, one.protections, one.nullified)
        return name(one.piece), PLACE_NAMES[one.area], one.rested, list(map(name, one.soul)), stats, len(one.gained)

    found = {
        "turn": (game.turn, game.phase, seats[game.player]),
        "end": (game.reason, game.winner is not None and seats[game.winner] + 1),
    }
    for side, fighter in zip(("first", "second"), (game.fighters[seat] for seat in seats), strict=True):
        found[f"{side} life"] = fighter.life
        found[f"{side} field"] = list(map(unit, fighter.field))
        found |= {f"{side} {PLACE_NAMES[place]}": list(map(name, pile)) for place, pile in enumerate(fighter.piles)}
    return found


def difference(one, other):
    return next((f"{key}: {one[key]} against {other[key]}" for key in one if one[key] != other[key]), None)
