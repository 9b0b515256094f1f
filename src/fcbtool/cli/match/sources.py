"""Where `replay`, `analyze` and `play` get a game: from a log, from a saved game, or from its decks and seed."""

import contextlib
import dataclasses
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from fcbtool.cli import common
from fcbtool.cli.deck.loading import load_decks
from fcbtool.cli.lab_common import Lab, short_name
from fcbtool.errors import CheckFailed, FcbError
from fcbtool.language import tr

if TYPE_CHECKING:
    from fcbtool.cards.card import Deck
    from fcbtool.cards.rulesets import RuleSet
    from fcbtool.lab.analysis.record import Record
    from fcbtool.lab.running.log import Event
    from fcbtool.watch.duel import Move, Terms

SEEDED_POLICY: Final = "balanced"  # whatever `simulate` plays by default, so that a saved command shows the same game
GameOption = Annotated[int | None, typer.Option(metavar="N", min=0, help="Which game; they count from 0.")]


@dataclass
class OneGame(Lab):
    """The options that name a game by its seed."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.default_to(SEEDED_POLICY)

    def refuse_with_a_file(self, *allowed: str) -> None:
        for field in dataclasses.fields(self):
            if field.name not in ("report", *allowed) and getattr(self, field.name) != field.default:
                raise FcbError(
                    "A log has its own seed, rules and policies. Leave those options out, or give two decks."
                )

    def skills(
        self, decks: "Sequence[Deck]", rules: "RuleSet", wanted: Sequence[bool]
    ) -> tuple[list[bytes | None], int | None]:
        """For each deck that is wanted, what was practised; and in how many games, if any is."""
        if not any(wanted):
            return [None] * len(decks), None
        with self.running() as runner:
            learned = iter(runner.practise([deck for deck, asked in zip(decks, wanted, strict=True) if asked], rules))
        return [next(learned) if asked else None for asked in wanted], runner.practice


@dataclass
class Source:
    """`arguments` and `options` name the game again on a command line."""

    events: "list[Event]"
    record: "Record"
    arguments: list[str]
    options: dict[str, object]
    file: str | None = None


def two_decks(arguments: Sequence[str], command: str) -> list[str]:
    from fcbtool.decks.files.shelf import expand

    paths = expand(arguments)
    if len(paths) != 2:
        raise FcbError(f"{command} takes two decks, not {len(paths)}: fcb {command} DECK_A DECK_B")
    return paths


def seeded(paths: Sequence[str], number: int | None, lab: OneGame) -> Source:
    """The game that `simulate` played with these decks and options."""
    from fcbtool.lab.analysis.record import Deal, Record
    from fcbtool.lab.running.seeds import settle
    from fcbtool.policies.registry import needs_practice
    from fcbtool.watch.replays import play_again

    decks, _, rules = lab.load(paths)
    number = number or 0
    deal = Deal(decks, rules, settle(lab.seed), number, number % 2)
    skills, practice = lab.skills(decks, rules, [needs_practice(name) for name in lab.policies])
    with contextlib.redirect_stdout(sys.stderr):
        events = play_again(deal, lab.policies, skills, practice)
    options: dict[str, object] = {"game": number, "seed": deal.seed, "rules": rules.name}
    options |= {"policy-a": lab.policies[0], "policy-b": lab.policies[1], "practice": practice}
    return Source(events, Record(deal, events[-1]["choices"]), [short_name(path) for path in paths], options)


def recorded(file: str, events: "list[Event]", decks: Sequence[str], command: str) -> Source:
    """A game that was read from `file`. `decks` are for a log that holds only their names, as `command` takes them."""
    from fcbtool.watch import saves
    from fcbtool.watch.duel import record_of

    start = events[0]
    if decks and (saves.is_saved(start) or "lists" in start):
        raise FcbError(tr("{file} holds its own decks. Leave the decks out.", file=file))
    if saves.is_saved(start):
        try:
            return Source(events, record_of(*saved_game(start)), [file], {}, file)
        except saves.CannotResume as why:
            raise _lost(file, str(why)) from None
    paths = [] if "lists" in start else two_decks(decks, command) if decks else _decks_of(file, start, command)
    return Source(
        events, _followed(file, events, paths), [file, *map(short_name, paths)], {"game": start["game"]}, file
    )


def saved_game(start: "Event") -> "tuple[Terms, list[Move]]":
    from fcbtool.catalog.storage.trees import with_abilities
    from fcbtool.watch import saves

    return saves.opened(start, with_abilities)


def _followed(file: str, events: "list[Event]", paths: Sequence[str]) -> "Record":
    from fcbtool.catalog.storage.trees import with_abilities
    from fcbtool.lab.analysis.following import Strayed, follow
    from fcbtool.lab.analysis.lists import unlisted
    from fcbtool.watch.saves import deal_of

    start = events[0]
    decks = load_decks(paths, rules=start.get("rules"))[0] if paths else None
    try:
        deal = deal_of(start, decks or unlisted(start["lists"], with_abilities), start["player"])
    except (LookupError, TypeError, ValueError):
        raise _lost(file, tr("its seed, rules or decks are damaged")) from None
    try:
        return follow(deal, events)
    except Strayed as strayed:
        event = strayed.event
    if event is not start:
        why = tr("it goes another way on turn {turn}, so a card or a rule has changed since", turn=event["turn"])
        raise _lost(file, f"{why} ({event['card']})" if event.get("card") else why)
    if not paths:
        raise _lost(file, tr("its seed, rules or decks are damaged"))
    words = tr("{a} and {b} deal other hands. It needs the lists as they were then, with their lines in the same order")
    raise _lost(file, words.format(a=paths[0], b=paths[1]))


def _decks_of(file: str, start: "Event", command: str) -> list[str]:
    from fcbtool.decks.files.shelf import find_named

    if start["event"] != "start":
        raise _lost(file, tr("its first event is missing"))
    names = [str(name) for name in start.get("decks") or ("", "")]
    paths = [find_named(name, [Path(file).parent, Path()]) for name in names]
    if None in paths:
        words = tr(
            "{file} is from an earlier version, and holds only the names of its decks. No deck named {name} was found. "
            "Give both decks after the log: {command}"
        )
        mend = f"fcb {command} {file} DECK_A DECK_B"
        raise FcbError(words.format(file=file, name=f'"{names[paths.index(None)]}"', command=mend))
    found = [str(path) for path in paths]
    a, b = map(short_name, found)
    common.note(tr("The log holds only its decks' names, so the lists are taken from {a} and {b}.", a=a, b=b))
    return found


def _lost(file: str, why: str) -> CheckFailed:
    words = tr("The game in {file} cannot be played again as it was: {why}. `fcb replay` can still tell it.")
    return CheckFailed(words.format(file=file, why=why))


def warn_of_ignored(decks: "Sequence[Deck]") -> None:
    from fcbtool.cards.doubts import doubts_in
    from fcbtool.lab.experiments.support import ignored

    for ability in dict.fromkeys(ability for deck in decks for ability in ignored(deck)):
        blocked = tr("{card} can only be charged, as the engine cannot play: {text}")
        words = blocked if ability.blocks_play else tr("{card} is played without: {text}")
        common.warn(words.format(card=ability.card, text=ability.text))
    for name, doubt in doubts_in(decks).items():
        common.warn(f"{name}: {doubt}")
