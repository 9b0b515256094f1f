import pytest

from fcbtool.cards.card import Card
from fcbtool.cards.eras import era_of, set_code


@pytest.mark.parametrize(
    ("numbers", "sets", "era"),
    [
        (("D-BT01/0001EN", "PR/0001EN", "TD01/0001EN"), (), "first"),
        (("SS01/0001",), (), "first"),
        (("H-EB01/0001EN",), ("X-BT01",), "hundred"),
        (("D-BT01A-EB02/0001EN", "D-CBT/0001EN"), (), "triple-d"),
        ((), ("PR", "X2-BT01"), "x"),
        (("S-PR/001EN",), (), "ace"),
        (("PR/0001EN", "ST01/0001", "HAY/1"), (), None),
    ],
)
def test_a_cards_era_is_that_of_its_first_set(numbers, sets, era):
    assert era_of(Card("Ox", "Monster", numbers=numbers, sets=sets)) == era


def test_set_codes_get_the_publishers_spelling():
    typed = ("BT3", "dbt01", "SS01", "SSD01", "XCBT1", "DBT02A", "Spell")
    assert list(map(set_code, typed)) == ["BT03", "D-BT01", "SS01", "S-SD01", "X-CBT01", "D-BT02A", None]
