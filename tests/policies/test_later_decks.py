"""`balanced` carries out the plans of the real flags that change."""

from collections import Counter
from dataclasses import replace

from fcbtool.cards.rulesets import OFFICIAL_2018
from fcbtool.cards.traits import deck_rule
from fcbtool.decks.files.reading import read_deck_file
from fcbtool.decks.validation.report import validate
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.policies.match import play_game
from fcbtool.policies.registry import make_policy
from tests.real import printed_game, read
from tests.real_decks import game_lookup, real_deck


class Milestones:
    def __init__(self):
        self.seen = set()

    def observe(self, game, note):
        if note.player == 0 and note.event == "call" and note.piece.printed.is_lost:
            self.seen.add("lost call")
        elif note.player == 0 and note.event == "attack" and any(piece.printed.fights for piece in note.sources):
            self.seen.add("flag attack")
        elif note.player == 0:
            self.seen.add(note.event)


def games_with(deck, rival, games):
    matchup, policies = Matchup(deck, rival, OFFICIAL_2018), [make_policy("balanced") for _ in range(2)]
    counts = Counter()
    for number in range(games):
        watch = Milestones()
        play_game(matchup, policies, 1, number, number % 2, watch)
        counts.update(watch.seen)
    return counts


def test_a_starter_box_goes_lost_in_one_game_in_five(shared):
    lost = [read(card) for card in printed_game() if "Lost World" in card.worlds]
    flag = next(card for card in lost if card.type == "Flag")
    monsters = [card for card in lost if card.is_monster][:10]
    box = real_deck("td01")
    deck = replace(box, cards=(*box.cards, flag, flag), lost_deck=tuple(monsters) * 3)
    counts = games_with(deck, real_deck("td02"), 40)
    assert counts["lost_deck"] >= counts["lost call"] >= 8


def test_the_clocks_turn_and_their_back_fights(shared):
    listed = read_deck_file(shared / "decks" / "later" / "s-ss03.txt", game_lookup())
    deck = validate(listed, OFFICIAL_2018, game_lookup()).playable()
    armed = [
        replace(flag, power=20000, atk=4, defense=20000) if deck_rule(flag, "back_of") else flag
        for flag in deck.extra_flags
    ]
    deck = replace(deck, extra_flags=tuple(armed))
    counts = games_with(deck, real_deck("td02"), 12)
    assert counts["reversal"] == 12 and counts["flag attack"] > 0
