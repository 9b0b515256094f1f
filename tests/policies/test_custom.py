"""Users' own policies, through the command line."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from fcbtool.cards.rulesets import BASIC
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.view import View
from fcbtool.errors import FcbError
from fcbtool.policies.match import play_game
from fcbtool.policies.registry import make_policy
from tests.real_decks import starter_decks
from tests.scenes import monster, scene, side, spell

PAGE = Path(__file__).parents[2] / "docs" / "policies.md"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a module of a name that no other test has imported, in the working directory."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def write(source):
        name = f"mine_{tmp_path.name}"
        (tmp_path / f"{name}.py").write_text(source)
        return name

    return write


def play(name, number=4):
    matchup = Matchup(*list(starter_decks().values())[:2], BASIC)
    return play_game(matchup, [make_policy(name), make_policy("passive")], 77, number, 0)


def test_the_documented_example_beats_random_alike_with_one_worker_and_two(tmp_path):
    example = re.search(r"```python\n(class Brawler.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
    assert len(example.splitlines()) <= 20
    (tmp_path / "brawler.py").write_text(example)
    command = [sys.executable, "-P", "-m", "fcbtool", "--db", "cards.db", "simulate", "--games", "60", "--seed", "1"]
    command += ["--policy-a", "brawler:Brawler", "--policy-b", "random", "--json", "--workers"]
    paths = [os.path.abspath(path) for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    runs = [subprocess.run([*command, n], cwd=tmp_path, env=env, capture_output=True, check=True) for n in "12"]
    one, two = (json.loads(run.stdout) for run in runs)
    assert one["decks"] == two["decks"] and one["mean_turns"] == two["mean_turns"]
    assert one["decks"][0]["policy"] == "brawler:Brawler" and one["decks"][0]["win_rate"] > 0.7


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 / 0", r"raised ZeroDivisionError: division by zero \(mine_\w+\.py, line 3\)"),
        ("raise SystemExit(0)", "raised SystemExit"),
        ("return len(view.options)", "picked an illegal option"),
        ("return -1", "picked an illegal option, -1"),
        ("return None", "picked an illegal option, None"),
        ("return True", "picked an illegal option, True"),
    ],
)
def test_a_failure_names_the_policy_the_game_and_the_seed(write, body, words):
    module = write(f"class Mine:\n    def choose(self, view):\n        {body}\n")
    with pytest.raises(FcbError, match=f"game 4 of seed 77, turn 1, the policy {module}:Mine {words}"):
        play(f"{module}:Mine")


@pytest.mark.parametrize(
    ("source", "name", "words"),
    [
        ("", "nowhere_to_be_found:Mine", "Put nowhere_to_be_found.py in the working directory"),
        ("", "{}:Mine", "has no class Mine"),
        ("", "{}.py:Mine", "write mine:Mine"),
        ("", "{}:", "is not module:Class"),
        ("class Mine: pass", "{}:Mine", "must be a class with the method choose"),
        ("class Mine(", "{}:Mine", "raised SyntaxError"),
        ("import nowhere_to_be_found", "{}:Mine", "raised ModuleNotFoundError"),
        ("class Mine:\n def __init__(self, x): pass\n def choose(self, v): pass", "{}:Mine", "with no arguments"),
    ],
)
def test_a_policy_that_cannot_be_loaded_says_why(write, source, name, words):
    with pytest.raises(FcbError, match=words):
        play(name.format(write(source)))


def test_a_policy_may_reorder_its_options_and_remembers_nothing_between_games(write):
    source = """
class Mine:
    def __init__(self):
        self.turn = 0

    def choose(self, view):
        assert view.turn >= self.turn
        self.turn = view.turn
        options = view.options
        options.reverse()
        return options[0]
"""
    policy, matchup = make_policy(f"{write(source)}:Mine"), Matchup(*list(starter_decks().values())[:2], BASIC)
    assert [play_game(matchup, [policy, make_policy("passive")], 1, n, 0).turn for n in range(2)] == [84, 84]


def test_the_view_shows_an_attack_and_counts_for_what_is_hidden():
    shield = spell("[Counter] Nullify the attack.")
    you = side(left=monster("3000/1/1000"), right=monster("4000/2/1000", "[Penetrate]"), hand=3, gauge=2)
    fight = scene(you, side(hand=[shield]))
    fight.attack("left", "right")
    while fight.game.decision.player == 0:
        fight.pass_once()
    view = View(fight.game, 1)
    assert (view.asking, view.my_turn, view.hand) == ("counter", False, [shield])
    assert [(o.kind, o.card, o.owner, o.place) for o in view.options] == [
        ("cast", shield, 1, None),
        ("pass", *[None] * 3),
    ]
    attack = view.attack
    assert (attack.attackers, attack.targets, attack.power, attack.atk) == (["left", "right"], ["fighter"], 7000, 3)
    assert (view.opponent.hand, view.opponent.gauge, view.opponent.right.keywords) == (3, 2, ["penetrate"])
