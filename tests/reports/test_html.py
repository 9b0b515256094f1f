"""Reports as a real browser reads them."""

import os
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from fcbtool.lab.experiments.simulation import Plan, simulate, simulate_against
from fcbtool.lab.running.runner import Runner
from fcbtool.reports.html import render
from fcbtool.reports.simulation import match_page, matches_page
from tests.conftest import need
from tests.lab.decks import EVEN, deck, monster
from tests.lab.helpers import pressing_ctrl_c_after

NAME = "</title></svg><script>document.title='x'</script>"
CARD = '_<img src=x onerror="1"> $x^$ & มังกร'
TEXT = "<b>Bold</b> {{ 7 * 7 }}"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


class Dom(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("src", "href"))]

    def handle_data(self, data):
        self.texts.append((self.tags[-1] if self.tags else "", data.strip()))


@pytest.fixture(scope="module")
def match():
    odd = deck(NAME, *[monster(CARD, unread=TEXT)] * 4)
    return simulate(odd, replace(EVEN, name="Ev\x1ben"), 20, seed=1, cards=True)


def test_chromium_shows_charts_lists_caveats_and_users_text_as_text(match, tmp_path):
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    need(chromium, "Chromium")
    report = tmp_path / "report.html"
    report.write_text(render(match_page(match), "fcb simulate '<a>.txt'"), encoding="utf-8")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [chromium, *FLAGS.split(), *as_root, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    shown = subprocess.run([*command, report.as_uri()], capture_output=True, check=True, timeout=120)
    dom = Dom(shown.stdout.decode())
    assert dom.tags.count("svg") == 5  # win rates, each deck's cards, length and life
    assert not {"script", "img", "link", "iframe"} & set(dom.tags)
    assert all(link.startswith("#") for link in dom.links)
    for expected in [
        ("title", f"{NAME} against Ev\ufffden"),
        ("td", CARD),
        ("td", f"{match.win_rate():.1%}"),
        ("pre", "fcb simulate '<a>.txt'"),
    ]:
        assert expected in dom.texts
    assert any(tag == "text" and text.startswith(CARD[:30]) for tag, text in dom.texts)
    assert any(tag == "pre" and f"4 {CARD}" in text.splitlines() for tag, text in dom.texts)
    assert any(text.endswith(TEXT) for _, text in dom.texts)


def test_a_run_that_was_stopped_before_any_game_still_has_a_report():
    with Runner(1, progress=pressing_ctrl_c_after(0)) as runner:
        matches = simulate_against(EVEN, [EVEN, EVEN], Plan(10, seed=1, cards=True), runner)
    for page in (match_page(matches[0]), matches_page(matches)):
        assert "stopped after 0 games" in render(page, "fcb simulate")
