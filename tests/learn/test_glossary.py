import json
from dataclasses import fields

import pytest

from fcbtool import language
from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.cards.rulesets import RULE_SETS, RuleSet
from fcbtool.learn import glossary


def test_every_keyword_has_an_entry_in_every_language():
    assert sorted(name for term in glossary.terms() for name in term.keywords) == sorted(KEYWORD_TABLE)
    for entry in KEYWORD_TABLE.values():
        term = glossary.exact(f"[{entry.printed}]")
        assert entry.name in term.keywords and language.catalog_of("th").gettext(term.text) != term.text


def test_every_name_leads_to_its_own_term():
    thai = language.catalog_of("th").gettext
    for term in glossary.terms():
        assert glossary.exact(term.name) is term is glossary.exact(thai(term.name))


def test_every_difference_between_the_rule_sets_is_told():
    told = {field for term in glossary.terms() for field, _, _ in term.when}
    assert told == {field.name for field in fields(RuleSet)} - {"name"}
    for term in glossary.terms():
        for field, value, _ in term.when:
            assert value in [getattr(rules, field) for rules in RULE_SETS.values()]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("size", "level"), ("CRITICAL", "ATK"), ("[Lifelink 2]", "Lifelink"), ("items", "item"), ("ไซส์", "level")],
)
def test_other_words_for_a_term(fcb, typed, name):
    assert [term["name"] for term in json.loads(fcb(f"rules {typed} --json")[1])["terms"]] == [name]


def test_the_rule_set_is_the_chosen_one(fcb, monkeypatch):
    assert "one a turn" in " ".join(fcb("rules counter")[1].split())
    monkeypatch.setenv("FCB_RULES", "official-2018")
    assert "any number" in " ".join(fcb("rules counter")[1].split())
    assert "one in each battle" in " ".join(fcb("rules counter --rules official-2014")[1].split())


def test_the_whole_glossary_has_both_sets_of_words(fcb):
    shown = fcb("rules")[1]
    assert all(word in shown for word in ("start phase:", "level:", "size", "ATK:", "critical", "Overturn:"))
    assert "Overturn" not in fcb("rules --brief")[1]


def test_a_slip_gets_a_suggestion(fcb):
    code, _, errors = fcb("rules penetrait")
    assert code == 2 and "Did you mean Penetrate?" in errors


def test_card_explain_leads_to_the_glossary(fcb):
    code, shown, errors = fcb("card explain penetrate")
    assert (code, shown) == fcb("rules penetrate")[:2] and "fcb rules penetrate" in errors
