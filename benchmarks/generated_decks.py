"""How generated decks fare against decks drawn at random from the same cards, in each main world.

Usage: python benchmarks/generated_decks.py [--games 1000] [--seeds 1] [--rules basic] [CARD_LIST]
"""

import argparse
import os
import sys
from pathlib import Path

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import RULE_SETS, RuleSet
from fcbtool.catalog.importing.lists import read_list
from fcbtool.catalog.storage.trees import with_abilities
from fcbtool.decks.building.generate import candidates, generate, random_deck
from fcbtool.decks.validation.legality import is_legal
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.policies.match import play_game
from fcbtool.policies.registry import make_policy

SHARED = Path(os.environ.get("FCB_SHARED", Path(__file__).resolve().parents[2] / "shared"))
WORLDS = (
    "Dragon", "Danger", "Magic", "Katana", "Ancient", "Dungeon", "Legend", "Darkness Dragon", "Hero", "Star Dragon",
)  # fmt: skip
TARGET = 0.7
GAMES_AN_OPPONENT = 20


def win_rate(deck: Deck, pool: list[Card], rules: RuleSet, games: int, seed: int) -> float:
    """`balanced` plays both sides, and each goes first in half of the games."""
    policies = [make_policy("balanced"), make_policy("balanced")]
    wins = 0
    for start in range(0, games, GAMES_AN_OPPONENT):
        matchup = Matchup(deck, random_deck(deck.flag, pool, seed * games + start), rules)
        for number in range(start, min(games, start + GAMES_AN_OPPONENT)):
            wins += play_game(matchup, policies, seed, number, number % 2).winner == 0
    return wins / games


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", nargs="?", type=Path, default=SHARED / "cards" / "official-en.sqlite")
    parser.add_argument("--games", type=int, default=1000, help="for each generated deck")
    parser.add_argument("--seeds", type=int, default=1, help="decks to generate for each world")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--rules", choices=RULE_SETS, default="basic")
    options = parser.parse_args()
    if not options.cards.exists():
        parser.error(f"there is no card list at {options.cards}")
    cards = [with_abilities(card) for card in read_list(options.cards)]
    rules, met = RULE_SETS[options.rules], True
    print(f"{options.games} games a deck under {rules.name}; the target is {TARGET:.0%}")
    print(f"{'World':<16}{'Cards':>6}  Win rate of each generated deck")
    for world in WORLDS:
        flag = next(card for card in cards if card.type == "Flag" and card.name == f"{world} World")
        pool = candidates(flag, cards)
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        decks = {seed: generate(flag, pool, seed) for seed in seeds}
        rates = [win_rate(deck, pool, rules, options.games, seed) for seed, deck in decks.items()]
        legal = all(is_legal(deck, rules) for deck in decks.values())
        met = met and legal and min(rates) >= TARGET
        shown = "  ".join(f"{rate:.1%}" for rate in rates)
        print(f"{world:<16}{len(pool):>6}  {shown}{'' if legal else '  ILLEGAL'}", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
