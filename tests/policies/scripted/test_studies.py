"""The weights' file, and what is kept about a card between matchups."""

import tomllib
from importlib.resources import files

from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.weights import Weights
from fcbtool.policies.scripted.worth import appraise
from tests.scenes import monster, scene, side, spell

LISTED = tomllib.loads(files("fcbtool.policies.scripted").joinpath("weights.toml").read_text(encoding="utf-8"))


def test_every_listed_weight_is_read_and_the_rest_are_balanceds():
    assert set(LISTED) == {"balanced", "aggro", "control"}
    for style, changes in LISTED.items():
        assert set(changes) <= set(LISTED["balanced"])
        weights = Weights(style)
        assert {name: getattr(weights, name) for name in LISTED["balanced"]} == LISTED["balanced"] | changes


def _profile(card, style="balanced", **others):
    game = scene(side(left=card, **others)).game
    return Pilot(Weights(style), game, 0).profile(game.fighters[0].field[0].piece)


def test_a_card_is_studied_once_for_each_style():
    card = monster("1000/1/5000")
    assert _profile(card) is _profile(card, right=monster("2000/2/2000"))
    more = LISTED["control"]["defense"] - LISTED["balanced"]["defense"]
    assert _profile(card, "control").body - _profile(card).body == 5 * more


def test_a_card_is_priced_by_the_deck_that_it_is_in():
    text = "Put the top three cards of your opponent's deck into your opponent's drop zone."
    miller = monster("1000/1/1000", f"When this card attacks, {text[0].lower()}{text[1:]}")
    alone = _profile(miller).on_attack
    assert _profile(miller, hand=[spell(text)] * 20).on_attack > alone == _profile(miller).on_attack


def test_one_trial_leaves_nothing_on_the_sketch_for_the_next():
    texts = ["Destroy a monster on your opponent's field.", "Deal 2 damage to your opponent!", "You gain 3 life."]
    game = scene(side(left=monster(), hand=[spell(text) for text in texts]), side(center=monster("1000/1/9000"))).game
    uses = [(piece.printed.plays[0].effect, piece.scope) for piece in game.fighters[0].hand if piece.printed.plays]
    apart = [appraise(Pilot(Weights(), game, 0), *use) for use in uses]
    pilot = Pilot(Weights(), game, 0)
    assert len(uses) >= 3 and all(apart[:3])
    assert [appraise(pilot, *use) for use in uses * 2] == apart * 2
