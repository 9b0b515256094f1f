import json
from collections import Counter
from dataclasses import replace

import pytest

from fcbtool.abilities import tree as t
from fcbtool.cards.rulesets import BASIC, OFFICIAL_2014, OFFICIAL_2018
from fcbtool.errors import CheckFailed, FcbError
from fcbtool.lab.experiments.simulation import Plan, matches_json, overall, pooled, simulate, simulate_against
from fcbtool.lab.experiments.support import ignored, insist_on_full
from fcbtool.lab.running.packing import Packer, unpack
from fcbtool.lab.running.runner import Runner
from fcbtool.lab.stats.intervals import wilson
from fcbtool.lab.stats.tally import Tally
from fcbtool.reports.simulation import match_page, matches_page
from tests.lab.decks import EVEN, FLAG, GIANTS, QUICK, RIDDLE, deck, monster, timeless
from tests.lab.helpers import pressing_ctrl_c_after
from tests.real_decks import starter_decks

PASSIVE = ("passive", "passive")


@pytest.mark.parametrize(
    ("rules", "turns", "first_wins"), [(BASIC, 84, 3), (OFFICIAL_2014, 84, 3), (OFFICIAL_2018, 83, 0)]
)
def test_passive_games_end_by_deck_out_and_the_decks_take_turns_to_start(rules, turns, first_wins):
    result = simulate(EVEN, GIANTS, 3, seed=1, rules=rules, policies=PASSIVE).as_json()
    assert (result["mean_turns"], result["first_player_wins"], result["rules"]) == (turns, first_wins, rules.name)
    assert result["endings"] == {"life": 0, "deck_out": 3, "effect": 0}
    assert [side["went_first"] for side in result["decks"]] == [2, 1]
    assert [side["wins"] for side in result["decks"]] == ([2, 1] if first_wins else [1, 2])


def test_unfinished_games_count_as_games_but_not_as_endings():
    endless = replace(EVEN, cards=EVEN.cards * 6)  # more cards than the cap on turns lets a fighter draw
    match = simulate(endless, endless, 2, seed=1, policies=PASSIVE)
    result = match.as_json()
    assert (result["games"], result["unfinished"], result["unfinished_games"], result["draws"]) == (2, 2, [0, 1], 0)
    assert sum(result["endings"].values()) == match.win_rate(0) == match.win_rate(1) == 0
    assert "2 games hit the cap" in match_page(match).caveats[0]


def test_a_draw_is_an_ending_and_nobodys_win():
    tally = Tally()
    tally.count(0, 0, None, "life", 5)
    assert (tally.draws, tally.wins, tally.endings["life"], tally.unfinished) == (1, [0, 0], 1, 0)


def test_a_seed_repeats_a_run_and_one_is_picked_if_none_is_given():
    first = simulate(EVEN, EVEN, 20)
    assert timeless(simulate(EVEN, EVEN, 20, seed=first.seed)) == timeless(first)
    assert simulate(EVEN, EVEN, 1).seed != first.seed


def test_decks_reach_workers_whole():
    for starter in starter_decks().values():
        assert unpack(Packer().deck(starter)) == starter


def test_what_is_not_understood_is_listed_once_with_flag_and_buddy():
    odd_flag = replace(FLAG, abilities=monster("", unread="It waves.").abilities)
    odd = replace(deck("Odd", RIDDLE, RIDDLE), flag=odd_flag, buddy=monster("Pal", unread="It grins."))
    assert [(ability.card, ability.text) for ability in ignored(odd)] == [
        ("Test World", "It waves."), ("Riddle", "It hums."), ("Pal", "It grins."),
    ]  # fmt: skip
    insist_on_full([EVEN])
    with pytest.raises(CheckFailed, match="Odd: Pal: It grins"):
        insist_on_full([EVEN, odd])


def test_precision_plays_until_the_interval_is_that_narrow_and_little_longer():
    match = simulate(EVEN, EVEN, seed=1, precision=0.15, **QUICK)
    assert 0.14 < match.width <= 0.15
    assert timeless(simulate(EVEN, EVEN, match.games, seed=1, **QUICK)) == timeless(match)


def test_games_cap_a_precise_run_and_it_says_so():
    match = simulate(EVEN, EVEN, 10, seed=1, precision=0.01)
    assert match.games == 10
    assert "before the interval was 0.01 wide" in match_page(match).caveats[0]


@pytest.mark.parametrize(
    "options",
    [{"games": 0}, {"games": 10**10}, {"precision": 0}, {"precision": 5}, {"precision": float("nan")}, {"seed": 2**64}],
)
def test_absurd_numbers_are_refused(options):
    with pytest.raises(FcbError, match=f"--{next(iter(options))}"):
        simulate(EVEN, EVEN, **options)


def test_ctrl_c_keeps_the_first_games_and_their_log():
    log = []
    with Runner(workers=1, progress=pressing_ctrl_c_after(5)) as runner:
        stopped = simulate(EVEN, GIANTS, 10**6, seed=1, log=log.append, runner=runner)
    assert timeless(stopped) == timeless(simulate(EVEN, GIANTS, stopped.games, seed=1)) | {"partial": True}
    assert b"".join(log).count(b'"event": "end"') == stopped.games


def test_meeting_one_opponent_twice_with_one_seed_adds_no_certainty():
    matches = simulate_against(EVEN, [EVEN, EVEN], Plan(40, seed=1))
    rate, interval = overall(matches)
    assert rate == matches[0].win_rate()
    assert interval == pytest.approx(wilson(40 * rate, 40))


@pytest.fixture(scope="module")
def logged():
    """Matches that use most of the rules, and their events by game."""
    first, *others = starter_decks().values()
    log, games = [], {}
    matches = simulate_against(first, others, Plan(8, seed=5, cards=True, log=log.append))
    for line in b"".join(log).decode().splitlines():
        event = json.loads(line)
        assert event["game"] in (len(games) - 1, len(games))
        games.setdefault(event["game"], []).append(event)
    return matches, list(games.values())


def test_the_log_tells_whole_games_that_agree_with_the_result(logged):
    matches, games = logged
    assert len(games) == 24
    for index, match in enumerate(matches):
        ends = [game[-1] for game in games[8 * index : 8 * index + 8]]
        assert [sum(end["winner"] == player for end in ends) for player in range(2)] == match.tally.wins
        assert sum(end["turn"] for end in ends) / 8 == match.tally.mean_turns
    for number, game in enumerate(games):
        names = [event["event"] for event in game]
        assert (names[0], names[1], names[-1], names.count("end")) == ("start", "turn", "end", 1)
        assert (game[0]["turn"], game[0]["phase"], game[0]["number"]) == (0, "setup", number % 8)
        assert game[1]["player"] == number % 2
        assert names.count("attack") - names.count("battle_end") in (0, 1)


def test_each_event_shows_the_board_at_its_moment(logged):
    seen = Counter()
    for game in logged[1]:
        turn_began = None
        for before, event in zip([game[0], *game], game, strict=False):
            kind, own = event["event"], event["board"][event["player"]]
            seen[kind] += 1
            if kind == "start":
                assert (own["life"], own["hand"], own["gauge"], own["deck"]) == (10, 6, 2, 42)
            elif kind == "turn":
                assert own["hand"] == before["board"][event["player"]]["hand"]
                turn_began = own
            elif kind == "charge":
                assert own["gauge"] > turn_began["gauge"]
                assert own["hand"] >= turn_began["hand"]
            elif kind == "call":
                assert own[event["area"]]["name"] == event["card"]
                assert sum(own[area]["level"] for area in ("left", "center", "right") if own[area]) <= 3
            elif kind == "equip" and not event.get("nullified"):
                assert own["item"]["name"] == event["card"]
            elif kind == "attack":
                assert event["attackers"]
                assert all(own[area]["rested"] for area in event["attackers"])
                assert event["target"] == "fighter" or event["board"][1 - event["player"]][event["target"]]
            elif kind == "damage":
                assert own["life"] == before["board"][event["player"]]["life"] - event["amount"]
            if kind in ("turn", "battle_end"):  # no card is in use
                for side in event["board"]:
                    units = [unit for area in ("left", "center", "right", "item") if (unit := side[area])] + side["set"]
                    piles = side["deck"] + side["hand"] + side["gauge"] + side["drop"]
                    assert piles + sum(1 + unit["soul"] for unit in units) == 50
    assert all(seen[kind] for kind in ("charge", "call", "equip", "cast", "attack", "damage", "draw", "destroy"))


def test_card_statistics_agree_with_the_log(logged):
    match, games = logged[0][0], logged[1][:8]
    for player in range(2):

        def games_with(name, *kinds, player=player):
            return sum(
                any(e["event"] in kinds and e["player"] == player and e.get("card") == name for e in game)
                for game in games
            )

        for card in match.cards(player):
            dealt = [game for game in games if card.name in game[0]["hands"][player]]
            assert card.opening.games == len(dealt) == 8 - card.otherwise.games
            assert card.opening.count == sum(game[-1]["winner"] == player for game in dealt)
            assert card.charged.count == games_with(card.name, "charge")
            assert card.played.count == games_with(card.name, "call", "call_nullified", "equip", "cast", "act")
            assert max(len(dealt), games_with(card.name, "draw")) <= card.drawn.count
    for row in match.as_json()["life_by_turn"]:
        lives = [
            e["board"][1]["life"] for game in games for e in game if e["event"] == "turn" and e["turn"] == row["turn"]
        ]
        assert (row["games"], row["life"][1]) == (len(lives), pytest.approx(sum(lives) / len(lives), abs=1e-4))


def test_the_openings_agree_with_the_log(logged):
    match, games = logged[0][0], logged[1][:8]
    expected = {}
    for number, game in enumerate(games):
        for player in range(2):
            starts = [at for at, e in enumerate(game) if e["event"] == "turn" and e["player"] == player]
            expected[player, "won", "", number] = game[-1]["winner"] == player
            expected[player, "second", "", number] = number % 2 != player
            expected |= {(player, "held", name, number): 1 for name in game[0]["hands"][player]}
            for turn, start in enumerate(starts[:3], 1):
                own = [e for e in game[start:] if e["turn"] == game[start]["turn"]]
                for event in (e for e in own if e["event"] in ("call", "equip", "cast") and e["player"] == player):
                    expected.setdefault((player, "played", event["card"], number), turn + 1)
                if own[-1]["event"] != "end":
                    side = game[start + len(own)]["board"][player]
                    expected |= {(player, what, str(turn), number): side[what] for what in ("gauge", "hand")}
                    expected[player, "turns", "", number] = turn
    assert len(expected) > 200
    assert {key: match.tally.openings[key[:3]].ljust(8, b"\0")[key[3]] for key in expected} == expected


def test_a_field_gets_one_table_of_cards_for_all_its_games(logged):
    matches = logged[0]
    first, *others = matches_json(matches)
    assert (first["pooled"]["games"], ["pooled" in match for match in others]) == (24, [False, False])
    dealt = Counter()
    for match in matches:
        dealt.update({card.name: card.opening.games for card in match.cards(0)})
    assert {card["name"]: card["in_opening_hand"]["games"] for card in first["pooled"]["cards"]} == dealt
    titles = [getattr(block, "title", "") for block in matches_page(matches).blocks]
    assert [title for title in titles if title.startswith("Cards of")] == [f"Cards of {matches[0].decks[0].name}"]


def test_a_card_that_is_held_and_never_used_is_named_once_luck_is_ruled_out():
    cost = t.Ability("[Call Cost] Pay 30 gauge.", (t.Cost(t.Pay("gauge", t.Fixed(30))),))
    stuck = replace(GIANTS, cards=(*[replace(monster("Dear"), abilities=(cost,))] * 8, *GIANTS.cards[:24] * 2))
    few, many = (simulate_against(stuck, [EVEN] * 2, Plan(games, 1, cards=True, **QUICK)) for games in (4, 30))
    assert few[0].as_json()["decks"][0]["underplayed"] == []
    assert many[0].as_json()["decks"][0]["underplayed"] == matches_json(many)[0]["pooled"]["underplayed"] == ["Dear"]
    assert "seldom used by Giants: Dear (0%)" in match_page(many[0]).caveats[0]
    assert "seldom used by Giants: Dear (0%)" in matches_page(many).caveats[0]
    # The same games twice over are no more evidence than once.
    assert [card.edge for card in pooled(many).cards] == [card.edge for card in many[0].cards(0)]


def test_cards_share_all_the_damage_and_watching_changes_no_game():
    log = []
    match = simulate(EVEN, GIANTS, 10, seed=2, cards=True, log=log.append)
    events = map(json.loads, b"".join(log).splitlines())
    taken = sum(event["amount"] for event in events if event["event"] == "damage" and event["player"] == 0)
    assert sum(card.damage for card in match.cards(1)) == pytest.approx(taken / 10, abs=0.01)
    assert match.tally.lengths == simulate(EVEN, GIANTS, 10, seed=2).tally.lengths
