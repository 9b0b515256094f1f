"""`balanced` does not lose to itself."""

import pytest

from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy
from tests.scenes import monster, scene, side, spell

SNACK = spell("Put the top card of your deck into your gauge, and draw a card.", name="Snack")


def main_phase(you, opponent=None):
    game = scene(you=you, opponent=opponent, pause=False).game
    policy = make_policy("balanced")
    view = seat(policy, game, 0, 1, 0)
    while not game.over and game.phase == "main":
        game.choose(policy.choose(view))
    return game.fighters[0]


@pytest.mark.parametrize(
    ("trigger", "card"),
    [
        ("your opponent casts a spell", SNACK),
        ("your opponent draws a card", SNACK),
        ("your opponent calls a monster", monster("3000/2/3000")),
        ("a monster enters your opponent's field", monster("3000/2/3000")),
    ],
)
def test_it_does_not_walk_into_a_visible_punisher(trigger, card):
    thorn = monster("0/0/9000", f"When {trigger}, deal 2 damage to your opponent.")
    assert main_phase(side(hand=[card], life=2), side(center=thorn)).life == 2
    assert card not in [piece.printed.card for piece in main_phase(side(hand=[card], life=2), side(hand=[thorn])).hand]


def test_it_stops_drawing_once_its_hand_is_full():
    gorge = spell("Draw three cards.")
    fighter = main_phase(side(hand=[gorge], deck=[gorge] * 40, padding=0))
    assert 8 <= len(fighter.hand) <= 14
