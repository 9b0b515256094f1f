"""`fcb play`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common, outputs
from fcbtool.cli.deck.loading import load_decks, starter_decks
from fcbtool.cli.lab_common import DEFAULT_POLICY, POLICY_HELP
from fcbtool.cli.match.replay import show_game, two_decks, warn_of_ignored
from fcbtool.cli.options import DECK_HELP, LangOption, RulesOption, SeedOption, deck_argument
from fcbtool.errors import CheckFailed, FcbError
from fcbtool.language import tr

if TYPE_CHECKING:
    from fcbtool.cards.card import Deck
    from fcbtool.cards.rulesets import RuleSet
    from fcbtool.watch.duel import Duel


def play(
    decks: Annotated[
        list[str] | None,
        deck_argument("[DECK_A [DECK_B]]", f"Your deck, then the opponent's; by default starter decks. {DECK_HELP}"),
    ] = None,
    policy: Annotated[
        str | None,
        typer.Option("--policy", "--policy-b", metavar="NAME", help=f"Your opponent: {POLICY_HELP}"),
    ] = None,
    two_players: Annotated[
        bool, typer.Option("--two-players", help="Two people share the keyboard, with hands hidden in between.")
    ] = False,
    first: Annotated[
        bool | None, typer.Option("--first/--second", help="Go first or second. By default the seed decides.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game here when you leave it.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")] = None,
    ask_always: Annotated[
        bool, typer.Option("--ask-always", help="Ask at every chance for a [Counter], even if it would do nothing.")
    ] = False,
    seed: SeedOption = None,
    rules: RulesOption = None,
    lang: LangOption = None,
) -> None:
    """Play a game yourself, against a policy or another person. `fcb learn` teaches how."""
    from fcbtool.cli.match.sitting import Sitting
    from fcbtool.lab.running.seeds import derive, settle
    from fcbtool.watch.duel import Duel, Terms

    decks = decks or []
    if "-" in (*decks, str(resume)):
        raise FcbError("play reads your moves from standard input, so a deck or a game cannot be -. Name its file.")
    if two_players and policy:
        raise FcbError("With --two-players no policy plays. Leave out one of the two options.")
    if resume is None and len(decks) == 1 and _is_saved_game(decks[0]):
        resume = Path(decks.pop())
    output = outputs.claim(save, outputs.SAVED_GAME, "--save", edits=resume is not None) if save else None
    if resume is not None:
        if decks or two_players or (first, seed, rules) != (None, None, None):
            raise FcbError("A saved game has its own decks, players, seed and rules. Leave those out.")
        duel = _resumed(resume, policy, ask_always)
    else:
        seed = settle(seed)
        playing, rule_set = _decks(decks, rules, seed)
        starter = derive(seed, "first") % 2 if first is None else 0 if first else 1
        rival = None if two_players else policy or DEFAULT_POLICY
        duel = Duel(Terms(playing, rule_set, rival, seed, starter), ask_always=ask_always)
    outputs.check_claims()
    warn_of_ignored(duel.terms.decks)
    Sitting(duel, output, resume).run()


def _is_saved_game(path: str) -> bool:
    from fcbtool.files import MEGABYTE

    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return outputs.SAVED_GAME.holds(file.read(MEGABYTE))


def _decks(arguments: list[str], rules: str | None, seed: int) -> "tuple[list[Deck], RuleSet]":
    """One deck meets a starter deck other than itself, which the seed picks."""
    from fcbtool.decks.files.shelf import expand
    from fcbtool.lab.running.seeds import derive

    paths = expand(arguments) or starter_decks()[:2]
    if len(paths) != 1:
        playing, _, rule_set = load_decks(two_decks(paths, "play"), rules=rules)
        return playing, rule_set
    starters = [path for path in starter_decks() if Path(path).stem != Path(paths[0]).stem]
    playing, _, rule_set = load_decks([paths[0], starters[derive(seed, "rival") % len(starters)]], rules=rules)
    if playing[0].flag.source != playing[1].flag.source:
        words = tr("{deck} is a starter deck of invented cards. Name a second deck to meet another.")
        common.note(words.format(deck=playing[1].name))
    return playing, rule_set


def _resumed(path: Path, policy: str | None, ask_always: bool) -> "Duel":
    from fcbtool.catalog.storage.trees import with_abilities
    from fcbtool.watch import saves
    from fcbtool.watch.replays import read_game

    mend = tr("Give a file that `s` or --save wrote in `fcb play`.")
    events = read_game(path, mend=mend)
    start = events[0]
    if not saves.is_saved(start):
        raise FcbError(tr("{file} is a log, which `fcb replay` tells, and not a saved game.", file=path) + f" {mend}")
    rival = policy or saves.policy_of(start)
    if policy is None and rival is not None and ":" in rival:  # a file must not choose which code is run
        words = tr("{file} was played against code of your own. To run it again, add --policy {policy}")
        raise FcbError(words.format(file=path, policy=rival))
    try:
        return saves.resume(start, rival, ask_always, with_abilities)
    except saves.CannotResume as why:
        show_game(events)
        words = tr(
            "{file} cannot be resumed: {why}. It was saved by {then}, and this is {now}. The game is shown above."
        )
        raise CheckFailed(
            words.format(file=path, why=why, then=saves.build_of(start), now=saves.this_build())
        ) from None
