"""Where decks are kept: the user's deck folder and the starter decks. And which rule set they play under."""

import contextlib
import glob
import os
import re
from collections.abc import Iterable, Sequence
from importlib import resources
from pathlib import Path
from typing import Final

from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import BASIC, RULE_SETS, RuleSet
from fcbtool.decks.decklist import DeckList
from fcbtool.decks.files.reading import read_deck_file, rules_named
from fcbtool.decks.lookup import Lookup, quoted
from fcbtool.errors import FcbError
from fcbtool.files import data_folder, noting_inputs

ENDINGS: Final = (".txt", ".csv", ".json", ".tsv", ".deck", ".cod")
_MOST_NEARBY, _LARGEST_NEARBY = 500, 20_000  # files, and bytes: a folder may hold anything


def user_folder() -> Path:
    return Path(os.environ.get("FCB_DECKS") or data_folder() / "decks").expanduser()


def starter_files() -> list[Path]:
    return files_in(Path(str(resources.files("fcbtool.db") / "decks")))


def user_files() -> list[Path]:
    return files_in(user_folder()) if user_folder().is_dir() else []


def files_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in ENDINGS and not path.name.startswith((".", "~$")) and path.is_file()
        if path.stem.lower() != "readme"
    )


def is_starter(path: str | Path) -> bool:
    return Path(path).resolve() in [starter.resolve() for starter in starter_files()]


def locate(argument: str) -> str:
    """The file that a DECK means: a path, `-`, or the name of one of the user's decks or else of a starter deck."""
    if argument == "-" or (os.path.exists(argument) and not os.path.isdir(argument)):
        return argument
    wanted = name_key(argument)
    names: list[str] = []
    for files in (user_files(), starter_files()) if wanted else ():
        found = [path for path in files if argument in (path.name, path.stem)]
        titles = {} if found else {path: _title(path) for path in files}
        found = found or [path for path, title in titles.items() if wanted in (name_key(title), name_key(path.stem))]
        if len(found) > 1:
            raise FcbError(f"{quoted(argument)} could be {' or '.join(map(str, found))}. Give the file's path.")
        if found:
            return str(found[0])
        names += titles.values()
    if os.path.isdir(argument):
        raise FcbError(f"{argument} is a folder. Name a deck file in it.")
    raise FcbError(f"There is no deck file or deck named {quoted(argument)}. {_advice(argument, names)}")


def find_named(name: str, folders: Sequence[Path]) -> Path | None:
    """The first deck with just this name: in these folders, else among the user's decks and the starters."""
    nearby = []
    for folder in dict.fromkeys(folders):
        with contextlib.suppress(OSError):
            nearby += [path for path in files_in(folder)[:_MOST_NEARBY] if path.stat().st_size < _LARGEST_NEARBY]
    return next((path for path in (*nearby, *user_files(), *starter_files()) if _title(path) == name), None)


def _title(path: Path) -> str:
    try:
        with noting_inputs():  # a look at its name does not make it the command's input
            return read_deck_file(path, Lookup.of([])).name
    except FcbError:  # one broken file must not hide the others
        return path.stem


def _advice(argument: str, names: list[str]) -> str:
    from rapidfuzz import process

    beside = [argument + ending for ending in ENDINGS if os.path.isfile(argument + ending)]
    near = beside or [name for name, _, _ in process.extract(argument, names, processor=name_key, score_cutoff=80)]
    return f"Did you mean {quoted(near[0])}?" if near else "Check the path, or see `fcb deck list`."


def expand(arguments: Iterable[str]) -> list[str]:
    """The files that some DECKs mean, where a folder stands for the decks in it."""
    paths = []
    for argument in arguments:
        if os.path.isdir(argument):
            if not (found := files_in(Path(argument))):
                raise FcbError(f"{argument} holds no deck file. They end in {', '.join(ENDINGS[:3])}.")
            paths += [str(path) for path in found]
        elif not os.path.exists(argument) and (matches := sorted(glob.glob(argument.replace("[", "[[]")))):
            paths += expand(matches)  # a wildcard that no shell has expanded
        else:
            paths.append(locate(argument))
    return paths


def new_path(argument: str) -> Path:
    """Where a new deck goes: a path as it is, and a mere name into the user's deck folder."""
    if os.path.dirname(argument) or Path(argument).suffix.lower() in ENDINGS:
        return Path(argument)
    stem = re.sub(r"""[\s\x00-\x1f<>:"/\\|?*.,'!]+""", "-", argument.lower()).strip("-")[:80]
    if not stem:
        raise FcbError(f"{quoted(argument)} cannot name a file. Use some letters or digits.")
    return user_folder() / f"{stem}.txt"


def output_path(argument: str) -> Path:
    """Where a deck is written. A new file with a deck's name would hide that deck, so the name means the deck."""
    if not os.path.dirname(argument) and not re.search(r"\.[A-Za-z]\w{1,5}$", argument):  # nor an ending
        with contextlib.suppress(FcbError):
            return Path(locate(argument))
    return Path(argument)


def choose_rules(option: str | None, decks: Sequence[DeckList] = ()) -> RuleSet:
    """`--rules`, else the decks' `Rules:` lines, else FCB_RULES, else basic."""
    if option is not None:
        return RULE_SETS[rules_named(option, "--rules")]
    stated = {deck.rules: deck for deck in reversed(decks) if deck.rules}
    if len(stated) > 1:
        sides = " but ".join(f"{deck.source} says {name}" for name, deck in reversed(stated.items()))
        raise FcbError(f"The decks disagree on the rule set: {sides}. Pick one with --rules.")
    if stated:
        return RULE_SETS[next(iter(stated))]
    usual = os.environ.get("FCB_RULES")
    return RULE_SETS[rules_named(usual, "FCB_RULES")] if usual else BASIC
