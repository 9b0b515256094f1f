from fcbtool.engine.view import View
from fcbtool.policies.learned.judge import WON, Judge
from tests.scenes import monster, scene, side


def view_of(you, opponent):
    return View(scene(you, opponent, phase="attack", pause=False).game, 0)


def chance(life=6, their_life=6, **more):
    you = side(left=monster("3000/2/3000"), life=life, hand=[monster(), monster()], gauge=2, padding=35)
    return Judge().win_chance(view_of(you, side(life=their_life, hand=2, gauge=2, padding=35, **more)))


def test_life_and_cards_are_worth_having():
    assert chance(life=2) < chance() < chance(life=12)
    assert chance(their_life=12) < chance() < chance(their_life=3)
    assert chance(center=monster("7000/3/7000", level=3)) < chance()


def test_only_a_won_game_is_certain():
    view = view_of(side(left=monster("3000/2/3000")), side(life=2, left=monster()))
    weighed = {repr(view.options[option.index]): option for option in Judge().weigh(view, 3)}
    assert weighed.pop("attack left to fighter").samples == [WON] * 3
    assert len(weighed) == 2 and all(0 < option.chance < WON for option in weighed.values())
