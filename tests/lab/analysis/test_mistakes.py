import random
import statistics
from types import SimpleNamespace

import pytest

from fcbtool.engine.rng import stream
from fcbtool.lab.analysis.mistakes import Choice, find_mistakes
from fcbtool.lab.analysis.review import review
from fcbtool.lab.analysis.weighing import distinct, ranking
from fcbtool.policies.learned.judge import Judge
from tests.lab.analysis.games import played, with_a_missed_win
from tests.scenes import monster, scene, side, spell

SHIELD = spell("[Counter] The next time damage would be dealt to you this turn, it is reduced by 3.")


def made(game, *moves):
    """Each move is an option as the engine words it."""
    choices = []
    for at, move in enumerate(moves):
        choices.append(Choice(at, game.copy(), [repr(option) for option in game.decision.options].index(move)))
        game.choose(choices[-1].played)
    return choices


def mistakes(choices, judge=None, trials=200, seed=1):
    return find_mistakes(choices, [judge or Judge()] * 2, trials, seed)


def race(life=4, **theirs):
    """Both attacks on the fighter deal 4. Otherwise their monsters hit back for the game."""
    you = side(left=monster("3000/2/1000"), right=monster("3000/2/1000"), life=2)
    them = side(left=monster("1000/3/1000"), right=monster("1000/3/9000"), life=life, **theirs)
    return scene(you, them, phase="attack", pause=False).game


@pytest.mark.parametrize(
    ("moves", "lost_at"),
    [
        (["attack left to fighter", "pass"], 1),
        (["attack left to left", "attack right to fighter"], 0),
        (["pass"], 0),
    ],
)
def test_a_missed_win_is_charged_to_the_choice_that_lost_it(moves, lost_at):
    (missed,) = [one for one in mistakes(made(race(), *moves)) if one.missed_win]
    assert missed.choice.move == lost_at and missed.better_chance == missed.wins == 1 and missed.cost > 0.2
    assert missed.choice.game.decision.options[missed.better].place == "fighter"


def test_no_win_is_missed_where_it_was_taken_or_there_was_none():
    assert mistakes(made(race(), "attack left to fighter", "attack right to fighter")) == []
    assert not any(one.missed_win for one in mistakes(made(race(life=5), "pass")))


def test_a_missed_win_planted_in_a_whole_game_is_found():
    record = next(filter(None, (with_a_missed_win(played(seed)) for seed in range(40))))
    found = review(record, trials=100)
    assert [one.choice.move for one in found.mistakes if one.missed_win][-1:] == [len(record.choices) - 1]
    assert [turn.number for turn in found.turns] == list(range(1, found.end.turn + 1))


def test_what_was_hidden_changes_no_verdict():
    """A shield that lay unseen in their hand, and not in their deck, does not excuse holding back."""
    filler = monster(name="Other")
    games = [race(hand=[a], deck=[b]) for a, b in ((SHIELD, filler), (filler, SHIELD))]
    for game in games:
        while game.decision.player == 1:
            game.choose(len(game.decision.options) - 1)
    found = [mistakes(made(game, "pass"), trials=400) for game in games]
    assert all(len(one) == 1 and one[0].missed_win and 0.5 < one[0].wins <= 1 for one in found)


class Noisy:
    """A judge whose every trial is off by 10 points or so. `worth` gives an option's true chance."""

    def __init__(self, worth):
        self.worth, self.steps = worth, 0

    def weigh(self, view, deals, only, horizon):
        luck = random.Random(view.rng.next())
        worths = {index: self.worth(view.decision.options[index], view) for index in only}
        return [
            SimpleNamespace(index=index, samples=[round(luck.gauss(worth, 1000)) for _ in range(deals)])
            for index, worth in worths.items()
        ]


def wide_choice(*moves):
    return made(scene(side(hand=[monster(name=f"M{n}", level=0) for n in range(8)]), pause=False).game, *moves)


def test_the_best_of_many_noisy_options_does_not_overstate_the_cost():
    choices = wide_choice("pass")
    equal = [mistakes(choices, Noisy(lambda *_: 5000), 1000, seed) for seed in range(60)]
    assert sum(map(len, equal)) <= 6  # two standard errors pass by luck once in 30
    tenth = Noisy(lambda option, _: 4000 if option.kind == "pass" else 5000)
    costs = [one.cost for seed in range(60) for one in mistakes(choices, tenth, 4000, seed)]
    assert len(costs) > 50 and statistics.mean(costs) == pytest.approx(0.10, abs=0.015)


def test_a_choice_is_worth_as_much_as_what_it_left_open():
    def worth(option, view):
        """The judge sees that M0 and then M1 is best only once M0 has been called."""
        if view.you.units:
            return 8000 if repr(option) == "call M1 to center" else 3000
        return 6000 if repr(option) == "call M2 to center" else 3000

    assert mistakes(wide_choice("call M0 to left", "call M1 to center"), Noisy(worth), 4000) == []
    (dropped,) = mistakes(wide_choice("call M0 to left", "pass"), Noisy(worth), 4000)
    assert dropped.choice.move == 1
    assert len(mistakes(wide_choice("call M0 to left"), Noisy(worth), 4000)) == 1


def test_either_empty_side_is_one_option():
    game = scene(side(hand=[monster(name="A")]), pause=False).game
    assert [repr(game.decision.options[at]) for at in distinct(game, 2)] == [
        "call A to right",
        "call A to center",
        "pass",
    ]
    assert len(distinct(scene(side(hand=[monster()], left=monster()), pause=False).game, 0)) == 4


def test_a_ranking_puts_the_win_first():
    game = race()
    ranked = ranking(Judge(), game, len(game.decision.options) - 1, stream(1))
    assert game.decision.options[ranked[0].option].place == "fighter" and ranked[0].wins == 1
    chances = [round(100 * one.chance) for one in ranked]
    assert chances == sorted(chances, reverse=True) and chances[-1] < 80
