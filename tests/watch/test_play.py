import random

import pytest

from fcbtool.cards.rulesets import OFFICIAL_2018
from fcbtool.cli.match import play
from fcbtool.engine.rules.zones import visible
from fcbtool.watch.duel import Duel
from tests.real_decks import real_decks, starter_decks

PLAY = "play ember-rush bramble-siege --seed 7 --first"


def test_a_whole_game_fits_80_columns(fcb):
    code, shown, errors = fcb(PLAY, b"h\n1\n" * 500)
    assert code == 0 and "Error" not in errors
    assert "Hint: " in shown and " on turn " in shown and "You left" not in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_no_typing_does_harm_or_makes_a_move(fcb):
    junk = [b"", b"0", b"-1", b"999", b"1 2", b"9" * 5000, "²".encode(), b"\xff\x00\x1b[2J", b"[/bold]", b"c", b"c [/"]
    code, shown, _ = fcb(PLAY, b"\n".join([*junk, b"?", b"d", b"b", b"c ashwing", b"c 1", b""]))
    assert code == 0 and shown.endswith("You left the game.\n")
    assert "You charge" not in shown and "\x1b" not in shown
    assert "Power 5000   ATK 3   DEF 5000" in shown


def test_ctrl_c_leaves_quietly(fcb, monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr(play, "ask", interrupt)
    code, shown, errors = fcb(PLAY)
    assert code == 130 and "You left the game." in shown and "Traceback" not in errors


@pytest.mark.parametrize(("command", "words"), [("play ember-rush", "two decks, not 1"), ("play - -", "cannot be -")])
def test_bad_arguments(fcb, command, words):
    code, _, errors = fcb(command)
    assert code == 2 and words in errors


class Witness:
    """Notes every card that the person could see at any instant."""

    def __init__(self, game):
        self.log, self.seen, game.observer = game.observer, set(), self

    def observe(self, game, note):
        self.seen |= {piece.printed.name for piece in game.matchup.pieces if visible(game, 0, piece)}
        if note.event == "declare":  # using an ability from hand shows the card
            self.seen.add(note.piece.printed.name)
        self.log.observe(game, note)


def leaks(decks, seed):
    """The opposing cards that are named before the person could have seen them."""
    duel, luck = Duel(decks, OFFICIAL_2018, "balanced", seed, 0, play._describe), random.Random(seed)
    witness, named = Witness(duel.game), set()
    witness.seen = {decks[1].flag.name, decks[1].buddy.name}
    secrets = {card.name for card in decks[1].cards} - {card.name for card in decks[0].cards}
    while not duel.game.over:
        assert duel.hint < len(duel.choices())
        words = [line.text for line in duel.news()] + [duel.question(), *duel.choices(), str(duel.souls())]
        shown = " ".join(words + [card.name for card in duel.find("e")])
        public = " ".join([*witness.seen, *(card.text for deck in decks for card in deck.cards)])
        named |= {name for name in secrets if name in shown and name not in public}
        duel.choose(luck.randrange(len(duel.choices())))
    return named


def test_nothing_hidden_is_shown():
    decks = list(starter_decks().values())
    assert not any(leaks([decks[seed], decks[seed - 1]], seed) for seed in range(4))


def test_nothing_hidden_is_shown_in_real_decks(shared):
    decks = list(real_decks().values())
    assert not any(leaks([decks[seed], decks[seed - 1]], seed) for seed in range(0, len(decks), 3))


def test_calls_of_one_card_share_a_line():
    choices = [
        "Call A to the left",
        "Call A to the center",
        "Call A to the right, over B",
        "Call B to the right",
        "Pass",
    ]
    assert play.menu(choices) == [
        ("1", "Call A to the left   2 center   3 right, over B"),
        ("4", choices[3]),
        ("5", "Pass"),
    ]
