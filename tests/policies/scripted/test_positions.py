from functools import cache

import pytest

from fcbtool.policies.registry import make_policy
from tests.policies.scripted.positions import positions, solves

ALL = cache(positions)


@pytest.mark.parametrize("name", ALL())
def test_balanced_solves_a_position_that_doing_nothing_does_not(name):
    assert not solves(make_policy("passive"), ALL()[name])
    assert solves(make_policy("balanced"), ALL()[name])


def test_there_are_at_least_thirty():
    assert len(ALL()) >= 30
