"""Programs written against the release keep working. Anything may be added, and nothing taken away or retyped."""

import pytest

from fcbtool.cli import main
from tests.promises import surface
from tests.promises.inputs import KEPT


def broken(part):
    promised = (KEPT / f"{part}.facts").read_text("utf-8").splitlines()
    assert len(promised) > 100
    return surface.PARTS[part][0]().lacks(promised)


@pytest.mark.parametrize("part", surface.PARTS)
def test_all_that_the_release_offered_is_still_there(home, part):
    assert not (lost := broken(part)), "No longer true:\n" + "\n".join(lost)


def test_a_dropped_command_is_noticed(monkeypatch):
    monkeypatch.setattr(main, "COMMANDS", {words: at for words, at in main.COMMANDS.items() if words != "deck draw"})
    assert "fcb deck draw --hands: takes a value" in broken("commands")


def test_a_change_to_the_view_is_noticed(home, monkeypatch):
    class Changed:
        def __init__(self, view):
            self.view = view

        def __getattr__(self, name):
            return int(self.view.my_turn) if name == "my_turn" else getattr(self.view, name)

    choose = surface.Witness.choose
    monkeypatch.setattr(surface.Witness, "choose", lambda self, view: choose(self, Changed(view)))
    monkeypatch.setattr(surface, "VIEW_GAMES", 1)
    assert [fact for fact in broken("view") if "my_turn" in fact] == ["view.my_turn: boolean"]


@pytest.mark.parametrize(
    ("today", "lost"),
    [
        ({"wins": 1, "rate": 1, "decks": [{"name": "a", "more": 1}], "note": "b", "new": 1}, []),
        ({"wins": 1.5, "rate": 0.5, "decks": [{"name": "a"}], "note": None}, [".wins: integer"]),
        ({"wins": 1, "rate": 0.5, "decks": [{"title": "a"}], "note": None}, [".decks[].name: string"]),
        ({"wins": 1, "rate": None, "decks": [{"name": "a"}]}, [".note: there", ".rate: number"]),
    ],
)
def test_json_may_gain_keys_but_not_lose_or_retype_them(today, lost):
    before, after = surface.Facts(), surface.Facts()
    before.value("", {"wins": 1, "rate": 0.5, "decks": [{"name": "a"}], "note": None})
    after.value("", today)
    assert after.lacks(before.lines()) == lost


@pytest.mark.parametrize(
    ("today", "lost"),
    [
        (lambda deck, games=1, seed=None, more=0: None, []),
        (lambda games, deck, *, seed=None: None, ["f(): argument 01 is deck", "f(): argument 02 is games"]),
        (lambda deck, games, *, more, seed=None: None, ["f(): needs at most 2"]),
        (lambda deck, games, *, luck=None: None, ["f(): seed may be left out", "f(): takes seed="]),
    ],
)
def test_a_function_must_take_every_call_that_it_took(today, lost):
    before, after = surface.Facts(), surface.Facts()
    before.signature("f", lambda deck, games, *, seed=None: None)
    after.signature("f", today)
    assert after.lacks(before.lines()) == lost
