import dataclasses
import os

import pytest

from fcbtool.cards.rulesets import BASIC, OFFICIAL_2018
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.simulation import simulate
from fcbtool.lab.practice import notices, shelf
from fcbtool.lab.practice.courses import DEFAULT_PRACTICE, Course, Subject
from fcbtool.lab.running.batches import Played
from fcbtool.lab.running.packing import Packer
from fcbtool.lab.running.runner import Runner
from fcbtool.lab.running.workers import ThisProcess
from fcbtool.lab.stats.tally import Tally
from fcbtool.policies.learned.skill import read_skill
from tests.real_decks import starter_decks
from training import starters

GAMES = 2


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FCB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "practice"


@pytest.fixture
def deck():
    return starter_decks()["Ember Rush"]


def practise(deck, rules=BASIC, games=GAMES, workers=1, attempt=0, notify=None):
    """The skill, and whether any game was played for it."""
    steps = []
    with Runner(workers, practice=games, practising=lambda *step: steps.append(step), notify=notify) as runner:
        [skill] = runner.practise([deck], rules, attempt)
    assert not steps or steps[-1][0] == steps[-1][1]
    return skill, bool(steps)


def test_practice_is_done_once_for_a_list_in_any_order_and_under_any_name(deck):
    skill, played = practise(deck)
    reprinted = [dataclasses.replace(card, numbers=("X-1",), source="mine") for card in reversed(deck.cards)]
    assert played and practise(dataclasses.replace(deck, name="Other", cards=tuple(reprinted))) == (skill, False)


def test_other_cards_rules_effort_or_luck_are_practised_afresh(deck):
    def key(deck=deck, rules=BASIC, games=GAMES, attempt=0):
        return Subject.of(deck, rules, games, attempt, Packer()).key()

    stronger = dataclasses.replace(deck, cards=(dataclasses.replace(deck.cards[0], atk=9), *deck.cards[1:]))
    assert len({key(), key(stronger), key(rules=OFFICIAL_2018), key(games=3), key(attempt=1)}) == 5
    assert practise(deck)[0] != practise(deck, attempt=1)[0]


@pytest.mark.parametrize("spoil", ["cut", "flipped", "stale", "another's"])
def test_a_spoilt_cache_is_made_again(deck, cache, spoil):
    skill, _ = practise(deck)
    [path] = cache.iterdir()
    whole = path.read_bytes()
    spoilt = {
        "cut": whole[:1000],
        "flipped": whole[:-1] + bytes([whole[-1] ^ 1]),
        "stale": whole[:25] + b"00000000" + whole[33:],
        "another's": b"0" * 24 + whole[24:],
    }
    path.write_bytes(spoilt[spoil])
    assert practise(deck) == (skill, True) and path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_told_of_and_stops_nothing(deck, cache):
    cache.parent.write_text("a file in the way")
    said = []
    assert practise(deck, notify=said.append)[1]
    assert [words for words in said if "FCB_CACHE" in words and str(cache) in words]


def test_the_cache_drops_what_was_used_longest_ago(deck, cache, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_KEPT", 1)
    practise(deck)
    [old] = cache.iterdir()
    os.utime(old, (0, 0))
    practise(deck, attempt=1)
    assert len(list(cache.iterdir())) == 1 and not old.exists()


def test_one_seed_gives_one_result_with_any_cache_and_any_workers(deck, cache):
    def run(workers):
        with Runner(workers, practice=6) as runner:
            match = simulate(deck, deck, 2, seed=1, policies=("expert", "search"), cards=True, runner=runner)
        return match.as_json() | {"seconds": 0}, [path.read_bytes() for path in cache.iterdir()]

    first, cached = run(1), run(1)
    next(cache.iterdir()).unlink()
    assert first == cached == run(2)


@pytest.mark.parametrize(("wins", "losses", "trusted"), [(60, 40, True), (54, 46, False), (30, 70, False)])
def test_a_skill_is_trusted_only_if_it_leads_its_exam_by_a_standard_error(deck, wins, losses, trusted):
    course, tally = Course(Subject.of(deck, BASIC, 100, 0, Packer())), Tally()
    for number, winner in enumerate([0] * wins + [1] * losses):
        tally.count(number, number % 2, winner, "life", 5)
    course.take(100, Played(tally, b"", b"", 0))
    assert read_skill(course.skill()).trusted == trusted


def test_topping_up_learns_a_new_card_and_keeps_the_old_ones(deck):
    skill, _ = practise(deck)
    new = dataclasses.replace(deck.cards[0], name="Newcomer")
    with Runner(1) as runner:
        [topped] = runner.top_up(skill, [dataclasses.replace(deck, cards=(new,) * 20 + deck.cards[20:])], BASIC, 2)
    assert read_skill(topped).names == [*read_skill(skill).names, "Newcomer"]
    assert any(read_skill(topped).habits[len(read_skill(skill).habits) :])


def test_a_long_practice_is_told_of_once_with_the_quick_way(deck, monkeypatch):
    said = []
    practise(deck, notify=said.append)
    assert not said
    monkeypatch.setattr(notices, "SAMPLE_SECONDS", 0)
    monkeypatch.setattr(notices, "LONG_SECONDS", 0)
    practise(deck, attempt=1, notify=said.append)
    assert (
        len([words for words in said if "Practising 1 deck will take" in words and "--policy balanced" in words]) == 1
    )


@pytest.mark.parametrize(("seconds", "words"), [(12, "10 seconds"), (150, "2 minutes"), (7200, "2.0 hours")])
def test_a_wait_is_told_roughly(seconds, words):
    assert notices.about(seconds) == f"about {words}"


@pytest.mark.parametrize("games", [-1, 10**8])
def test_practice_past_its_limits_is_refused(games):
    with pytest.raises(FcbError, match="--practice is"):
        Runner(practice=games)


def test_the_starters_need_no_practice_under_any_rules(cache):
    """If this fails, run `make skills`."""
    assert all(shelf.find(subject.key()) for subject in starters.subjects())
    assert practise(starter_decks()["Ember Rush"], games=DEFAULT_PRACTICE)[1] is False and not cache.exists()


@pytest.mark.many_games
def test_a_shipped_skill_is_what_practice_gives_today():
    """If this fails, run `make skills`."""
    subject = next(one for one in starters.subjects() if one.deck.name == "Ember Rush")
    assert starters.practised([subject], ThisProcess()) == [shelf.find(subject.key())]
