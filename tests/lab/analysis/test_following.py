import pytest

from fcbtool.cards.rulesets import OFFICIAL_2018
from fcbtool.lab.analysis.following import Strayed, follow
from fcbtool.lab.running.log import EventLog
from fcbtool.policies.match import play_game
from fcbtool.policies.registry import make_policy
from tests.lab.analysis.games import logged
from tests.real_decks import later_deck


def events_of(record):
    events = []
    list(record.positions(EventLog(events.append, record.deal.number)))
    return events


def without_choices(events):
    return [*events[:-1], {key: value for key, value in events[-1].items() if key != "choices"}]


def test_logging_changes_no_game():
    record, events = logged(3, ("random", "balanced"))
    plain = []
    policies = [make_policy("random"), make_policy("balanced")]
    play_game(record.deal.matchup, policies, 3, 3, 1, EventLog(plain.append, 3))
    assert plain[1:] == without_choices(events)[1:]


@pytest.mark.parametrize("choices", ["kept", "missing", "wrong"])
def test_the_choices_are_found_from_the_events(choices):
    record, events = logged(1, ("random", "greedy"))
    told = {
        "kept": events,
        "missing": without_choices(events),
        "wrong": [*events[:-1], events[-1] | {"choices": [0, "x", 99]}],
    }
    found = follow(record.deal, told[choices])
    assert events_of(found) == events_of(record)
    assert choices != "kept" or found.choices == record.choices


def test_later_decks_are_followed(shared):
    decks = [later_deck("s-ss03"), later_deck("suggested-201803-1")]
    record, events = logged(0, ("random", "balanced"), decks, OFFICIAL_2018)
    assert events_of(follow(record.deal, without_choices(events)))[-1] == events_of(record)[-1]


def test_a_log_that_stops_short_gives_the_game_so_far():
    record, events = logged(1)
    found = follow(record.deal, events[:30])
    assert 0 < len(found.choices) < len(record.choices) and found.choices == record.choices[: len(found.choices)]


def test_a_game_that_cannot_go_as_logged_is_refused_at_that_event():
    record, events = logged(1)
    hit = next(event for event in events if event["event"] == "damage")
    hit["amount"] += 1
    with pytest.raises(Strayed) as strayed:
        follow(record.deal, events)
    assert strayed.value.event is hit
