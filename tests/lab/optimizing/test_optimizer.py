import random
from collections import Counter
from dataclasses import replace

import pytest

from fcbtool.cards.rulesets import BASIC
from fcbtool.decks.building.pool import Pool
from fcbtool.decks.files.reading import read_deck
from fcbtool.decks.lookup import Lookup
from fcbtool.decks.validation.legality import is_legal
from fcbtool.decks.validation.report import validate
from fcbtool.errors import FcbError
from fcbtool.lab.optimizing.deckfiles import edited
from fcbtool.lab.optimizing.optimizer import optimize
from fcbtool.lab.optimizing.swaps import Limits, Swapper, swaps_between
from fcbtool.lab.running.runner import Runner
from fcbtool.lab.stats.intervals import Pairs
from fcbtool.lab.stats.luck import Gain
from tests.lab.decks import DUD, EVEN, FLAG, GIANT, PLAIN, QUICK, RIDDLE, deck, monster, timeless
from tests.lab.helpers import pressing_ctrl_c_after

WEAK = deck("Weak", *[DUD] * 4, *[RIDDLE] * 3)
STRANGER = replace(monster("Stranger", 0, 9000, 4, 9000), worlds=("Other World",))
MYSTERY = monster("Mystery", 0, 9000, 4, 9000, unread="It looms.")
POOL = [GIANT, STRANGER, MYSTERY, FLAG, *PLAIN, *(monster(f"Hero {n}", n % 4, 5000) for n in range(8))]


def names(cards):
    return Counter(card.name for card in cards)


def wander(limits):
    """Every deck proposed on a random walk of swaps."""
    swapper, chance = Swapper(WEAK, limits, BASIC, seed=1), random.Random(1)
    for _ in range(12):
        swaps = swapper.propose(4)
        yield from (swap.deck for swap in swaps)
        swapper.move_to(chance.choice(swaps).deck)


def test_swaps_are_legal_and_leave_partial_and_unusable_cards_alone():
    for tried in wander(Limits(POOL, keep=[DUD])):
        held = names(tried.cards)
        assert is_legal(tried, BASIC)
        assert (held["Riddle"], held["Dud"], held["Mystery"], held["Stranger"]) == (3, 4, 0, 0)
        assert (tried.flag, tried.buddy) == (WEAK.flag, WEAK.buddy)


def test_partial_cards_are_cut_when_told_to():
    assert any(names(tried.cards)["Riddle"] < 3 for tried in wander(Limits(POOL, cut_partial=True)))


def test_changes_are_counted_from_the_original():
    counts = [(names(tried.cards) - names(WEAK.cards)).total() for tried in wander(Limits(POOL, max_changes=3))]
    assert max(counts) == 3


def test_only_owned_copies_are_added_and_the_sideboard_shares_the_limit():
    limits = Limits([GIANT, POOL[-1]], owned={"Giant": 2, "Hero 7": 9}, sideboard=[POOL[-1]] * 3)
    most = Counter()
    for tried in wander(limits):
        most |= names(tried.cards) - names(WEAK.cards)
    assert most == {"Giant": 2, "Hero 7": 1}


def test_the_single_swaps_add_up_to_the_new_deck_and_leave_the_other_cards_in_place():
    for new in wander(Limits(POOL)):
        swaps = swaps_between(WEAK, new)
        assert names(card for swap in swaps for card in swap.cut) == names(WEAK.cards) - names(new.cards)
        assert {swap.added.name: len(swap.cut) for swap in swaps} == names(new.cards) - names(WEAK.cards)
        for swap in swaps:
            assert [now for was, now in zip(WEAK.cards, swap.deck.cards, strict=True) if was != now] == [
                swap.added
            ] * len(swap.cut)


def test_games_teach_which_card_to_try():
    twins = [monster("Twin 1", 0, 5000), monster("Twin 2", 0, 5000)]
    swapper = Swapper(EVEN, Limits(twins), BASIC, seed=1)
    for swap in swapper.propose(16):
        swap.pairs = Pairs(0, 0, 400, 3600) if swap.added is twins[1] else Pairs(0, 400, 0, 3600)
        swapper.learn(swap)
    assert {swapper.propose(1)[0].added.name for _ in range(10)} == {"Twin 2"}


@pytest.fixture(scope="module")
def improved():
    return optimize(WEAK, [EVEN], Limits([GIANT], max_changes=4), games=1200, seed=1, **QUICK)


def test_a_plain_gain_is_found_and_confirmed_within_the_budget(improved):
    result = improved.as_json()
    assert result["confirmed"]
    assert result["after"] > result["before"]
    added = {"card": "Giant", "place": "deck", "before": 0, "after": 4, "change": 4}
    assert added | {"gain": result["gain"], "interval": result["interval"]} in result["changes"]
    assert 1100 < result["games"] <= 1200


def test_a_gain_within_noise_keeps_the_deck(improved):
    lucky = replace(improved, check=Gain(Pairs(40, 8, 12, 40)))
    result = lucky.as_json()
    assert lucky.deck is lucky.original
    assert (result["changes"], result["before"], result["after"]) == ([], 0.48, 0.48)
    assert result["rejected"]["gain"] == 0.04
    assert "within noise" in result["message"]


def test_ctrl_c_keeps_the_best_so_far_unless_it_is_shown_to_be_worse(improved):
    assert replace(improved, partial=True, check=Gain(Pairs(40, 8, 12, 40))).deck is improved.best
    assert replace(improved, partial=True, check=Gain(Pairs(40, 30, 2, 40))).deck is improved.original


def test_a_stopped_search_still_takes_a_look_at_fresh_games(monkeypatch):
    monkeypatch.setattr("fcbtool.lab.optimizing.optimizer._LAST_LOOK_SECONDS", 0)
    with Runner(1, progress=pressing_ctrl_c_after(1)) as runner:
        result = optimize(WEAK, [EVEN], Limits([GIANT]), games=10**6, seed=1, runner=runner)
    assert result.partial
    assert result.check.pairs.games > 0


def test_a_budget_of_games_repeats_and_the_check_shares_no_seed_with_the_search():
    class Spy(Runner):
        def run(self, jobs, *more):
            seeds.append({job.seed for job in jobs})
            return super().run(jobs, *more)

    seeds = []
    with Spy(1) as runner:
        first = optimize(WEAK, [EVEN], Limits(POOL), games=480, seed=2, runner=runner, **QUICK)
    assert first.swaps_tried
    assert seeds[0].isdisjoint(seeds[-1])
    assert timeless(optimize(WEAK, [EVEN], Limits(POOL[::-1]), games=480, seed=2, **QUICK)) == timeless(first)


@pytest.mark.parametrize(
    ("limits", "options", "message"),
    [
        (Limits([STRANGER, MYSTERY]), {}, "no fully supported card"),
        (Limits(POOL, max_changes=-1), {}, "--max-changes"),
        (Limits(POOL), {"seconds": 1, "games": 100}, "only one"),
        (Limits(POOL), {"seconds": float("nan")}, "--seconds"),
    ],
)
def test_refusals(limits, options, message):
    with pytest.raises(FcbError, match=message):
        optimize(WEAK, [EVEN], limits, **options)


def test_a_collection_adds_up_its_lines_and_names_what_it_cannot_find():
    lookup = Lookup.of(POOL)
    pool, box = Pool(), read_deck("2 Giant\n1 giant\n4 Gaint\nSideboard\n1 Hero 1\n", lookup, source="box.txt")
    assert pool.add_list(box, lookup)[0].startswith('box.txt, line 3: No card is named "Gaint"')
    assert pool.copies == {"Giant": 3, "Hero 1": 1}


def test_the_new_list_keeps_comments_sideboard_and_the_buddy_that_was_played():
    lookup = Lookup.of(POOL)
    lines = [f"{3 if card is PLAIN[-1] else 4} {card.name}" for card in PLAIN]
    listed = read_deck("\n".join(["# Mine", "Flag: Test World", *lines, "Sideboard", "1 Hero 1"]), lookup)
    before = validate(listed, BASIC, lookup).playable()
    after = replace(before, cards=tuple(GIANT if card == before.buddy else card for card in before.cards))
    draft = edited(listed, before, after, lookup)
    written = validate(draft.deck, BASIC, lookup).playable()
    assert (written.buddy, names(written.cards)) == (before.buddy, names(after.cards))
    assert (draft.deck.lines[0], draft.deck.lines[-1]) == ("# Mine", "1 Hero 1")
