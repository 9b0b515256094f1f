"""`python -m tests.sweeps`: the checks over every `full` card of the whole game. It exits with 1 on any fault."""

import argparse
import random
import sys

from tests.real import printed_game, read
from tests.sweeps.run import NAMES, sweep

parser = argparse.ArgumentParser(prog="python -m tests.sweeps", description=__doc__)
parser.add_argument("--check", action="append", choices=NAMES, help="only this check; may be repeated")
parser.add_argument("--card", action="append", metavar="NAME", help="only this card; may be repeated")
parser.add_argument("--sample", type=int, metavar="N", help="only so many cards, drawn by the seed")
parser.add_argument("--seed", type=int, default=1)
asked = parser.parse_args()

pool = [card for card in map(read, printed_game()) if card.support == "full"]
cards = [card for card in pool if not asked.card or card.name in asked.card]
if unknown := set(asked.card or ()) - {card.name for card in cards}:
    parser.error(f"no full card is named {', '.join(sorted(unknown))}")
if asked.sample:
    cards = random.Random(asked.seed).sample(cards, min(asked.sample, len(cards)))
findings = sweep(cards, pool, asked.check or NAMES, asked.seed)
for name, found in findings.items():
    print(
        *found.faults, f"{name}: {len(cards)} cards, {found.compared} comparisons, {len(found.faults)} faults", sep="\n"
    )
sys.exit(any(found.faults for found in findings.values()))
