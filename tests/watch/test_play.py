import json
import random
from pathlib import Path

import pytest
from rich.cells import cell_len

from fcbtool.cards.rulesets import BASIC, OFFICIAL_2018
from fcbtool.catalog.storage.trees import with_abilities
from fcbtool.cli.match.screen import Screen
from fcbtool.engine.rules.zones import visible
from fcbtool.lab.analysis import weighing
from fcbtool.lab.analysis.record import Deal
from fcbtool.lab.running.log import board
from fcbtool.watch import asking, saves, sight
from fcbtool.watch.boards import as_seen
from fcbtool.watch.duel import Duel, Terms, position
from fcbtool.watch.idle import prospects
from fcbtool.watch.story import Teller
from tests.real_decks import later_deck, starter_decks
from tests.scenes import monster, scene, side, spell

PLAY = "play ember-rush bramble-siege --seed 7 --first --policy balanced"


def duel(seed=1, policy="balanced", rules=BASIC, **more):
    decks = list(starter_decks().values())
    return Duel(Terms(Deal([decks[seed % 4], decks[seed % 4 - 1]], rules, seed, 0, 0), policy), **more)


@pytest.mark.parametrize(("lang", "width", "end"), [("en", 80, " on turn "), ("th", 36, "ชนะในเทิร์น")])
def test_a_whole_game_fits(fcb, monkeypatch, lang, width, end):
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setattr(weighing, "_HINT_TRIALS", 10)
    code, shown, errors = fcb(f"{PLAY} --lang {lang}", "?\nh\n1\n" + "1\n" * 500)
    assert code == 0 and not errors and end in shown and "You left" not in shown
    assert max(map(cell_len, shown.splitlines())) <= width


def test_no_typing_does_harm_or_makes_a_move(fcb):
    junk = [b"", b"0", b"-1", b"999", b"1 2", b"9" * 5000, "²".encode(), b"\xff\x00\x1b[2J", b"[/bold]", b"c", b"c [/"]
    junk += [b"u", b"r {x}", b"s /", b"s a\x00b", b"s no/such/folder", b"p 2"]
    code, shown, _ = fcb(PLAY, b"\n".join([*junk, b"?", b"d", b"b", b"c ashwing", b"c 1", b""]))
    assert code == 0 and shown.endswith("You left the game.\n") and shown.count("Not saved") == 3
    assert "You charge" not in shown and "\x1b" not in shown and "nothing to undo" in shown
    assert "Power 5000   ATK 3   DEF 5000" in shown and "Penetrate: When" in shown


@pytest.mark.parametrize("typed", ["c gauge", "r gauge", "gauge", "แ เกจ"])
def test_a_word_is_looked_up_in_play(fcb, typed):
    assert "gauge: A face-down pile" in fcb(PLAY, typed)[1]


def test_ctrl_c_leaves_quietly_and_saves(fcb, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Screen, "ask", interrupt)
    code, shown, errors = fcb(f"{PLAY} --save game")
    assert code == 130 and "You left the game." in shown and "Traceback" not in errors and Path("game").exists()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play ember-rush ember-rush ember-rush", "two decks, not 3"),
        ("play - -", "cannot be -"),
        ("play --two-players --policy random", "no policy plays"),
        ("play --resume nothing", "no such file"),
        ("play --resume nothing --seed 1", "its own decks"),
    ],
)
def test_bad_arguments(fcb, command, words):
    code, _, errors = fcb(command)
    assert code == 2 and words in errors


def test_one_deck_meets_another_starter(fcb):
    firsts = {fcb(f"play ember-rush --seed {seed} --first --policy random")[1].splitlines()[0] for seed in range(4)}
    assert len(firsts) > 1 and all(first.count("Ember Rush") == 1 for first in firsts)


@pytest.mark.parametrize("policy", ["random", "balanced"])
def test_undo_goes_back_one_choice_and_the_game_goes_on_alike(policy):
    game, positions = duel(policy=policy), []
    for _ in range(12):
        positions.append((position(game.game), asking.choices(game.game)))
        game.choose(game.usual)
    ahead = list(game.events)
    for was in reversed(positions):
        assert game.undo() and (position(game.game), asking.choices(game.game)) == was
    assert not game.undo()
    for _ in range(12):
        game.choose(game.usual)
    assert game.events == ahead


def test_a_resumed_game_is_the_same_game(fcb):
    fcb(f"{PLAY} --policy random --save whole", "1\n" * 20)
    assert " play --resume game-7.fcb" in fcb(f"{PLAY} --policy random", "1\n" * 9 + "2\nu\ns\n")[1]
    assert fcb("play game-7.fcb", "1\n" * 5 + "s\n")[0] == 0
    assert fcb("play --resume game-7.fcb --save game-7.fcb", "u\n" + "1\n" * 7)[0] == 0
    assert Path("game-7.fcb").read_text("utf-8") == Path("whole").read_text("utf-8")


def edited_save(fcb, change):
    fcb(f"{PLAY} --save game", "1\n" * 9)
    first, *rest = Path("game").read_text("utf-8").splitlines(True)
    change(start := json.loads(first))
    Path("game").write_text("".join([json.dumps(start), "\n", *rest]), "utf-8")


def _played_otherwise(start):
    start["saved"]["build"] = "fcb 0.0.9 (older)"
    for card in start["saved"]["decks"][0]["printed"]:
        card["text"] = "[Call Cost] Pay 9 gauge."


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (_played_otherwise, "in another way. It was saved by fcb 0.0.9 (older), and this is fcb "),
        (lambda start: start["saved"].update(format=2), "newer format"),
        (lambda start: start["saved"].update(moves=[[0]]), "damaged"),
        (lambda start: start["saved"].update(moves=[]), "damaged"),
        (lambda start: start["saved"]["decks"][1].update(cards=[99]), "damaged"),
        (lambda start: start.update(seed=8), "damaged"),
    ],
)
def test_a_game_that_cannot_be_resumed_is_still_shown(fcb, change, words):
    edited_save(fcb, change)
    code, shown, errors = fcb("play --resume game")
    assert code == 1 and words in errors
    assert "Saved by fcb " in shown and "You charge Twinflame Dragon" in shown and "The game was saved here." in shown
    assert "Bramble Siege charges a card" in shown and (0, shown) == fcb("replay game")[:2]


def test_another_build_resumes_a_game_that_it_plays_alike(fcb):
    edited_save(fcb, lambda start: start["saved"].update(build="fcb 0.0.9 (older)"))
    assert fcb("play game")[0] == 0


def test_a_saved_game_runs_no_code_of_its_own_choosing(fcb):
    edited_save(fcb, lambda start: start.update(policies=[None, "this:Player"]))
    code, shown, errors = fcb("play game")
    assert (code, shown) == (2, "") and "add --policy this:Player" in errors
    assert fcb("play game --policy passive")[0] == 0


def test_two_people_never_share_a_screen_with_a_hand(fcb, monkeypatch):
    monkeypatch.setattr(Screen, "clear", lambda _: print("CLEARED"))
    code, shown, _ = fcb(PLAY.replace("--policy balanced", "--two-players"), "p\n" * 60)
    screens = shown.split("CLEARED")
    ember, bramble = ({card.name for card in starter_decks()[name].cards} for name in ("Ember Rush", "Bramble Siege"))
    secrets = [ember - bramble - {"Ashwing Drake"}, bramble - ember - {"Old Ironbark"}]
    seen = [[any(name in screen for name in names) for names in secrets] for screen in screens]
    assert code == 0 and seen[:5] == [[False, False], [True, False], [False, False], [False, True], [False, False]]
    assert [True, True] not in seen and "Player 2, take the keyboard" in screens[2]


def offered(text, target="fighter"):
    """What a [Counter] would gain the defender."""
    them = side(hand=[spell(f"[Counter] {text}")], left=monster("1000/1/1000"), right=monster("1000/1/9000"))
    fight = scene(side(left=monster("3000/2/1000")), them, phase="attack", pause=False)
    assert (fight.game.decision.player, prospects(fight.game)) == (1, set())  # before any attack
    fight.attack("left", target=target)
    return prospects(fight.game)


def test_a_counter_is_offered_only_where_it_gains_something():
    soften = "The next time damage would be dealt to you this turn, it is reduced by 3."
    brace = "Choose a monster on your field, and for this turn, give it defense+3000."
    assert offered(soften) and not offered(soften, "left")
    assert offered(brace, "left") and not offered(brace, "right") and not offered(brace)
    assert offered("Draw a card. You gain 1 life.", "right")


def test_passing_for_the_person_spares_prompts_and_changes_no_game():
    games = [[duel(seed, rules=OFFICIAL_2018, ask_always=always) for seed in (0, 3)] for always in (True, False)]
    for game in (*games[0], *games[1]):
        while not game.game.over:
            game.choose(game.usual)
    every, fewer = (sum(move.asked for game in some for move in game.moves) for some in games)
    assert fewer < every and [game.events for game in games[0]] == [game.events for game in games[1]]


class Witness:
    """Notes every card that the person could see at any instant."""

    def __init__(self, game):
        self.log, self.seen, game.observer = game.observer, set(), self
        self.look(game)

    def look(self, game):
        self.seen |= {piece.printed.name for piece in game.matchup.pieces if visible(game, 0, piece)}

    def observe(self, game, note):
        self.look(game)
        if note.event == "declare":  # using an ability from hand shows the card
            self.seen.add(note.piece.printed.name)
        self.log.observe(game, note)


def leaks(decks, seed):
    """The opposing cards that are named before the person could have seen them."""
    duel, luck = Duel(Terms(Deal(decks, OFFICIAL_2018, seed, 0, 0), "balanced")), random.Random(seed)
    game, witness, named, teller, told = duel.game, Witness(duel.game), set(), Teller(("You", "They"), 0), 0
    mine, theirs = ({p.printed.name for p in game.matchup.pieces if p.owner == owner} for owner in range(2))
    texts = " ".join({piece.printed.card.text for piece in game.matchup.pieces})
    while not game.over:
        words = [line.text for line in teller.tell(duel.events[told:])] + [asking.question(game), *asking.choices(game)]
        words += [*sight.piles(game, 0), str(as_seen(board(game), 0)), *(c.name for c in sight.find(game, 0, "e"))]
        shown, public, told = " ".join(words), " ".join([*witness.seen, *mine, texts]), len(duel.events)
        named |= {name for name in theirs if name in shown and name not in public}
        duel.choose(luck.randrange(len(game.decision.options)))
    start = json.loads(saves.saved_text(duel).partition("\n")[0])
    assert Duel(*saves.opened(start, with_abilities)).events == duel.events
    return named


def test_nothing_hidden_is_shown():
    decks = list(starter_decks().values())
    assert not any(leaks([decks[seed], decks[seed - 1]], seed) for seed in range(2))


def test_nothing_hidden_is_shown_in_real_decks(shared):
    decks = [later_deck("s-ss03"), later_deck("suggested-201803-1")]
    assert not leaks(decks, 0) | leaks(decks[::-1], 1)


def test_calls_of_one_card_share_a_line():
    fight = scene(side(hand=[monster(name="A")], right=monster(name="B")), pause=False)
    assert asking.menu(fight.game) == [
        ("1", "Call A to the left   2\xa0center   3\xa0right (where B is)"),
        ("4", "Go to the attack phase"),
    ]


def test_an_attack_that_would_fall_short_is_marked():
    you = side(left=monster("3000/1/1000"), right=monster("4000/1/1000"))
    fight = scene(you, side(center=monster("1000/1/4000")), phase="attack", pause=False)
    assert [words.endswith("too weak") for _, words in asking.menu(fight.game)] == [True, False, False, False]
