"""Policies by name."""

from difflib import get_close_matches
from typing import Final

from fcbtool.errors import FcbError
from fcbtool.policies.custom import Custom
from fcbtool.policies.expert import Expert
from fcbtool.policies.greedy import Greedy
from fcbtool.policies.policy import Passive, Policy, Random
from fcbtool.policies.scripted.player import Scripted
from fcbtool.policies.scripted.weights import Weights, aggro, control
from fcbtool.policies.search import Search

POLICY_NAMES: Final = ("passive", "random", "greedy", "aggro", "control", "balanced", "expert", "search")


def needs_practice(name: str) -> bool:
    return name.strip().lower() in ("expert", "search")


def make_policy(name: str, skill: bytes | None = None) -> Policy:
    """One of `POLICY_NAMES`, or a user's `module:Class`. It can play any number of games, one at a time.

    One that needs practice takes its deck's skill, and without one plays unpractised.
    """
    if ":" in name:
        return Custom(name)
    key = name.strip().lower()
    if key == "passive":
        return Passive(key)
    if key == "random":
        return Random(key)
    if key == "greedy":
        return Greedy(key)
    if key == "expert":
        return Expert(key, skill)
    if key == "search":
        return Search(key, skill)
    if key in POLICY_NAMES:
        return Scripted(key, aggro() if key == "aggro" else control() if key == "control" else Weights())
    close = get_close_matches(key, POLICY_NAMES, 1)
    guess = f" Did you mean {close[0]}?" if close else ""
    raise FcbError(f"There is no policy {name!r}.{guess} Use {', '.join(POLICY_NAMES)}, or your own as module:Class.")
