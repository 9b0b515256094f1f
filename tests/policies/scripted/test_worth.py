import pytest

from fcbtool.abilities import tree as t
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.weights import Weights
from fcbtool.policies.scripted.worth import appraise
from tests.scenes import monster, scene, side


@pytest.mark.parametrize(("whose", "gains"), [("you", True), ("opponent", False)])
def test_a_change_that_the_sketch_cannot_show_is_priced_by_the_valuer(whose, gains):
    game = scene(you=side(left=monster("3000/2/1000")), opponent=side(left=monster("3000/2/1000"))).game
    smaller = t.Apply(t.Affect(t.Zone("left", whose), (t.Alter("level", "add", t.Fixed(-1)),)), "turn")
    points = appraise(Pilot(Weights(), game, 0), smaller, game.fighters[0].field[0].piece.scope)
    assert points > 0 if gains else points < 0
