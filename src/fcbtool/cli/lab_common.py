"""What the commands that play many games share: their options, the progress bar, and printing a result."""

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fcbtool.cli import common, outputs
from fcbtool.cli.deck.loading import (
    load_decks,
    starter_decks,
)
from fcbtool.cli.deck.opponents import era_decks, is_era
from fcbtool.cli.options import (
    RulesOption,
    SeedOption,
    deck_argument,
    deck_option,
)
from fcbtool.errors import FcbError
from fcbtool.language import tr

if TYPE_CHECKING:
    from fcbtool.cards.card import Card, Deck
    from fcbtool.cards.rulesets import RuleSet
    from fcbtool.catalog.store import Catalog
    from fcbtool.lab.running.runner import Runner
    from fcbtool.reports.page import Page

DEFAULT_POLICY = "expert"
POLICY_HELP = "passive, random, aggro, control, greedy, balanced, expert, search, or your own module:Class."

_DEFAULTS = "By default expert, but balanced in replay, analyze and card balance."
_PRACTICE_HELP = "Games that expert and search practise each deck. By default FCB_PRACTICE, else 8000."
PracticeOption = Annotated[int | None, typer.Option(metavar="N", help=_PRACTICE_HELP)]


def practice_games(asked: int | None) -> int:
    from fcbtool.lab.practice.courses import DEFAULT_PRACTICE, check_practice

    source, usual = "--practice", os.environ.get("FCB_PRACTICE", "").strip()
    if asked is None and usual:
        try:
            source, asked = "FCB_PRACTICE", int(usual)
        except ValueError:
            raise FcbError(f"FCB_PRACTICE is {usual!r}. Set it to a number of games, or unset it.") from None
    if asked is None:
        return DEFAULT_PRACTICE
    check_practice(asked, source)
    return asked


@contextlib.contextmanager
def running(practice: int | None, workers: int | None = None, scheduler: str | None = None) -> "Iterator[Runner]":
    """A runner, with a progress bar if someone is watching. What a user's policy prints goes to standard error."""
    from fcbtool.lab.running.runner import Runner

    with (
        contextlib.redirect_stdout(sys.stderr),
        common.progress() as advance,
        Runner(
            workers,
            scheduler,
            lambda done, total: advance(f"{done:,} games", done, total),
            common.note,
            practice_games(practice),
            lambda done, total: advance(tr("Practising: {n:,} games", n=done), done, total),
        ) as runner,
    ):
        yield runner


def _complete_policy(incomplete: str) -> list[str]:
    from fcbtool.policies.registry import POLICY_NAMES

    return [name for name in POLICY_NAMES if name.startswith(incomplete)]


def _policy(help: str) -> Any:
    return typer.Option(metavar="NAME", help=help, autocompletion=_complete_policy)


AGAINST_HELP = "An opponent, a folder of them, or era for real cards of your deck's era; repeat it for more."
_WEIGHTED_HELP = f"{AGAINST_HELP} rival.txt=2 is met twice as often. By default the starter decks."
WeightedAgainstOption = Annotated[list[str] | None, deck_option("--against", _WEIGHTED_HELP, "DECK[=WEIGHT]")]
_ATTEMPTS_HELP = "Times that expert or search practises each version, by default up to 3. More narrow the interval."
AttemptsOption = Annotated[int | None, typer.Option(metavar="N", help=_ATTEMPTS_HELP)]
# So that `--against decks/*.txt` works.
MoreOpponentsArgument = Annotated[list[str] | None, deck_argument("OPPONENT", "More opponents, after --against.")]


@dataclass
class Lab:
    """The options of every command that plays games, and what it does with them."""

    seed: SeedOption = None
    rules: RulesOption = None
    policy: Annotated[str | None, _policy(f"Who plays both sides: {POLICY_HELP} {_DEFAULTS}")] = None
    policy_a: Annotated[str | None, _policy("Who plays your side, if not --policy.")] = None
    policy_b: Annotated[str | None, _policy("Who plays the opponent, if not --policy.")] = None
    practice: PracticeOption = None
    strict: Annotated[bool, typer.Option("--strict", help="Refuse to play if any ability is not understood.")] = False
    report: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Also write the result as one web page.")] = (
        None
    )
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", help="Processes to play in. By default every core, if the run is long enough."),
    ] = None
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster that has this scheduler.")
    ] = None

    def __post_init__(self) -> None:
        self.default_to(DEFAULT_POLICY)
        self.practice_games = practice_games(self.practice)
        self._web_page = self.report and outputs.claim(self.report, outputs.PAGE, "--report")

    def default_to(self, policy: str) -> None:
        """Who plays a side that no option names."""
        from fcbtool.lab.experiments.simulation import policy_names

        both = policy if self.policy is None else self.policy
        with contextlib.redirect_stdout(sys.stderr):
            self.policies = policy_names([both if side is None else side for side in (self.policy_a, self.policy_b)])

    def load(
        self, decks: Sequence[str], against: Sequence[str] = (), catalog: "Catalog | None" = None
    ) -> "tuple[list[Deck], list[Deck], RuleSet]":
        """As `load_decks`, with `--rules` and `--strict`."""
        from fcbtool.lab.experiments.support import insist_on_full

        own, opponents, rule_set = load_decks(decks, against, self.rules, catalog)
        if self.strict:
            insist_on_full([*own, *opponents])
        return own, opponents, rule_set

    def running(self) -> "contextlib.AbstractContextManager[Runner]":
        outputs.check_claims()
        return running(self.practice, self.workers, self.scheduler)

    def repeating(self, seed: int, rules: "RuleSet") -> dict[str, object]:
        """The options that play the same games again, for `command_line`."""
        from fcbtool.policies.registry import needs_practice

        a, b = self.policies
        options: dict[str, object] = {"seed": seed, "rules": rules.name}
        options |= {"policy": a} if a == b else {"policy-a": a, "policy-b": b}
        return options | {"practice": self.practice_games if needs_practice(a) or needs_practice(b) else None}

    @contextlib.contextmanager
    def reporting(self, page: "Page", partial: bool, command: str = "") -> Iterator[None]:
        """Around the printing of a result: writes `--report`. A run that Ctrl-C stopped still exits as one."""
        try:
            yield
        finally:  # a closed pipe must not cost the report
            if self._web_page:
                from fcbtool.reports.html import render

                self._web_page.write(render(page, command))
        if partial:
            raise typer.Exit(130)


def opponent_files(argument: str, own: Sequence[str], cards: "Sequence[Card]" = ()) -> list[str]:
    """For one `--against`. `era` goes by the `own` decks, and by the cards that are being tried."""
    from fcbtool.decks.files.shelf import expand

    return era_decks(argument, own, cards) if is_era(argument) else expand([argument])


def opponents_of(
    against: Sequence[str] | None, more: Sequence[str] | None, own: Sequence[str] = (), cards: "Sequence[Card]" = ()
) -> tuple[list[str], list[float]]:
    """A file for each opponent, by default the starters, and its weight."""
    from fcbtool.lab.experiments.field import split_weight

    if more and not against:
        raise FcbError(f"{more[0]} is one argument too many. Quote a name with spaces, or put --against before it.")
    arguments = [*against, *(more or ())] if against else starter_decks()
    weighted = [split_weight(argument, os.path.exists) for argument in arguments]
    pairs = [(path, weight) for argument, weight in weighted for path in opponent_files(argument, own, cards)]
    return [path for path, _ in pairs], [weight for _, weight in pairs]


def against_options(paths: Sequence[str], weights: Sequence[float]) -> list[str]:
    names = map(short_name, paths)
    return [name if weight == 1 else f"{name}={weight!r}" for name, weight in zip(names, weights, strict=True)]


def command_line(words: str, arguments: Sequence[str], options: Mapping[str, object]) -> str:
    """To be pasted into a shell. Options that are None or False are left out, and a list repeats its option."""
    import shlex
    import subprocess

    db = common.settings.db
    parts = ["fcb", *(["--db", str(db)] if db and db != Path(os.environ.get("FCB_DB", "")) else []), *words.split()]
    parts += [f"./{argument}" if argument.startswith("-") and argument != "-" else argument for argument in arguments]
    for option, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None and value is not False:
                parts += [f"--{option}"] if value is True else [f"--{option}", str(value)]
    return subprocess.list2cmdline(parts) if sys.platform == "win32" else shlex.join(parts)


def short_name(path: str) -> str:
    """A DECK argument for this file: a starter or one of the user's decks goes by its name."""
    from fcbtool.decks.files import shelf

    stem = Path(path).stem
    if Path(path) in shelf.user_files() + shelf.starter_files() and not os.path.exists(stem):
        with contextlib.suppress(FcbError):
            if shelf.locate(stem) == path:
                return stem
    return path
