"""`fcb play`."""

import enum
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common, outputs
from fcbtool.cli.deck.loading import load_decks, starter_decks
from fcbtool.cli.lab_common import DEFAULT_POLICY, POLICY_HELP, PracticeOption
from fcbtool.cli.match import sources
from fcbtool.cli.match.replay import show_game
from fcbtool.cli.match.sources import OneGame
from fcbtool.cli.options import DECK_HELP, LangOption, RulesOption, SeedOption, deck_argument
from fcbtool.errors import CheckFailed, FcbError
from fcbtool.language import tr

if TYPE_CHECKING:
    from fcbtool.cards.card import Deck
    from fcbtool.cards.rulesets import RuleSet
    from fcbtool.lab.running.log import Event
    from fcbtool.watch.duel import Move, Terms

    Begun = tuple[Terms, Sequence[Move]]


class Seat(enum.StrEnum):
    a = "a"
    b = "b"


def play(
    decks: Annotated[
        list[str] | None,
        deck_argument("[DECK_A [DECK_B]]", f"Your deck, then the opponent's; by default starter decks. {DECK_HELP}"),
    ] = None,
    policy: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"Your opponent, by default {DEFAULT_POLICY}: {POLICY_HELP}")
    ] = None,
    practice: PracticeOption = None,
    two_players: Annotated[
        bool, typer.Option("--two-players", help="Two people share the keyboard, with hands hidden in between.")
    ] = False,
    first: Annotated[
        bool | None, typer.Option("--first/--second", help="Go first or second. By default the seed decides.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game here when you leave it.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with a saved game or a log.")] = None,
    turn: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="Take a game up as this turn starts: that of --resume, or of two decks and --seed."
        ),
    ] = None,
    game: Annotated[int | None, typer.Option(metavar="N", min=0, help="With --turn: which game, from 0.")] = None,
    side: Annotated[
        Seat | None, typer.Option(case_sensitive=False, help="Which deck is yours. By default the first.")
    ] = None,
    policy_a: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who plays deck A when you do not, if not --policy.")
    ] = None,
    policy_b: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who plays deck B when you do not, if not --policy.")
    ] = None,
    ask_always: Annotated[
        bool, typer.Option("--ask-always", help="Ask at every chance for a [Counter], even if it would do nothing.")
    ] = False,
    seed: SeedOption = None,
    rules: RulesOption = None,
    lang: LangOption = None,
) -> None:
    """Play a game yourself, against a policy or another person. `fcb learn` teaches how."""
    from fcbtool.cli.match.sitting import Sitting
    from fcbtool.watch.duel import Duel

    decks = decks or []
    if "-" in (*decks, str(resume)):
        raise FcbError("play reads your moves from standard input, so a deck or a game cannot be -. Name its file.")
    named = [policy_a or policy, policy_b or policy]
    if two_players and any(named) and (turn is None or resume is not None):
        raise FcbError("With --two-players no policy plays. Leave out one of the two options.")
    if resume is None and len(decks) in (1, 3) and _is_a_game(decks[0]):
        resume = Path(decks.pop(0))
    output = outputs.claim(save, outputs.SAVED_GAME, "--save", edits=resume is not None) if save else None
    person = None if side is None else int(side is Seat.b)
    if resume is not None:
        if (first, seed, rules) != (None, None, None):
            raise FcbError("A saved game has its own decks, players, seed and rules. Leave those out.")
        terms, moves = _resumed(resume, decks, game, turn, person, named, two_players)
    elif turn is not None:
        if seed is None or first is not None:
            raise FcbError("--turn needs a game: --resume FILE, or two decks with --seed and no --first or --second.")
        lab = OneGame(seed, rules, policy_a=named[0], policy_b=named[1], practice=practice)
        source = sources.seeded(sources.two_decks(decks or starter_decks()[:2], "play"), game, lab)
        terms, moves = _taken_over(source, None if two_players else lab.policies[1 - (person or 0)], person or 0)
    elif game is not None or named[person or 0] != policy:
        raise FcbError("--game, and a policy for your own deck, are for taking a game up. Add --turn N.")
    else:
        rival = None if two_players else named[1 - (person or 0)] or DEFAULT_POLICY
        terms, moves = _new(decks, rules, seed, first, rival, person or 0), []
    moves = moves if turn is None else _until(terms, moves, turn)
    outputs.check_claims()
    sources.warn_of_ignored(terms.deal.decks)
    terms, skill = _practised(terms, practice)
    # Going on from an earlier turn is another game, which a plain `s` must not write over the first.
    Sitting(Duel(terms, moves, ask_always, skill), output, resume if turn is None else None, turn).run()


def _is_a_game(path: str) -> bool:
    from fcbtool.files import MEGABYTE

    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        start = file.read(MEGABYTE)
    return outputs.SAVED_GAME.holds(start) or outputs.LOG.holds(start)


def _new(
    decks: list[str], rules: str | None, seed: int | None, first: bool | None, rival: str | None, person: int
) -> "Terms":
    from fcbtool.lab.analysis.record import Deal
    from fcbtool.lab.running.seeds import derive, settle
    from fcbtool.watch.duel import Terms

    seed = settle(seed)
    playing, rule_set = _decks(decks, rules, seed)
    starter = derive(seed, "first") % 2 if first is None else person if first else 1 - person
    return Terms(Deal(playing, rule_set, seed, 0, starter), rival, person)


def _decks(arguments: list[str], rules: str | None, seed: int) -> "tuple[list[Deck], RuleSet]":
    """One deck meets a starter deck other than itself, which the seed picks."""
    from fcbtool.decks.files.shelf import expand
    from fcbtool.lab.running.seeds import derive

    paths = expand(arguments) or starter_decks()[:2]
    if len(paths) != 1:
        playing, _, rule_set = load_decks(sources.two_decks(paths, "play"), rules=rules)
        return playing, rule_set
    starters = [path for path in starter_decks() if Path(path).stem != Path(paths[0]).stem]
    playing, _, rule_set = load_decks([paths[0], starters[derive(seed, "rival") % len(starters)]], rules=rules)
    if playing[0].flag.source != playing[1].flag.source:
        words = tr("{deck} is a starter deck of invented cards. Name a second deck to meet another.")
        common.note(words.format(deck=playing[1].name))
    return playing, rule_set


def _resumed(
    path: Path,
    decks: Sequence[str],
    game: int | None,
    turn: int | None,
    person: int | None,
    named: Sequence[str | None],
    two_players: bool,
) -> "Begun":
    """`named` are the policies that the options give each deck. Else the opponent is who it was."""
    from fcbtool.watch import saves
    from fcbtool.watch.replays import read_game

    events = read_game(path, game, tr("Give a file that `s` or --save wrote in `fcb play`."))
    logged = saves.policies_of(events[0])
    if saves.is_saved(events[0]):
        if decks or two_players:
            raise FcbError("A saved game has its own decks, players, seed and rules. Leave those out.")
        terms, moves = _saved(path, events)
        person = terms.person if person is None else person
        rival = named[1 - person] or _built_in(terms.policy, path)
        return replace(terms, policy=rival, person=person), moves
    if turn is None:
        raise FcbError(tr("{file} is a log. To take its game up, say from which turn: --turn N.", file=path))
    person = person or 0
    rival = None if two_players else named[1 - person] or _built_in(logged[1 - person], path) or DEFAULT_POLICY
    return _taken_over(sources.recorded(str(path), events, decks, "play --resume"), rival, person)


def _built_in(policy: str | None, path: Path) -> str | None:
    """A file must not choose which code is run."""
    if policy is not None and ":" in policy:
        words = tr("{file} was played against code of your own. To run it again, add --policy {policy}")
        raise FcbError(words.format(file=path, policy=policy))
    return policy


def _saved(path: Path, events: "list[Event]") -> "Begun":
    from fcbtool.watch import saves

    try:
        return sources.saved_game(events[0])
    except saves.CannotResume as why:
        show_game(events)
        words = tr(
            "{file} cannot be resumed: {why}. It was saved by {then}, and this is {now}. The game is shown above."
        )
        raise CheckFailed(
            words.format(file=path, why=why, then=saves.build_of(events[0]), now=saves.this_build())
        ) from None


def _taken_over(source: sources.Source, rival: str | None, person: int) -> "Begun":
    from fcbtool.watch.duel import Terms, moves_of

    terms = Terms(source.record.deal, rival, person, source.events[0].get("practice"))
    return terms, moves_of(source.record, terms.people)


def _until(terms: "Terms", moves: "Sequence[Move]", turn: int) -> "Sequence[Move]":
    from fcbtool.watch.duel import before_turn, last_turn

    if (earlier := before_turn(terms.deal, moves, turn)) is None:
        last = last_turn(terms.deal, moves)
        raise FcbError(
            tr("That game has no turn {turn} to play. Give --turn a number from 1 to {last}.", turn=turn, last=last)
        )
    return earlier


def _practised(terms: "Terms", asked: int | None) -> "tuple[Terms, bytes | None]":
    """The opponent practises as much as is asked, or else as it had when the game began."""
    from fcbtool.policies.registry import needs_practice

    if terms.policy is None:
        return replace(terms, practice=None), None
    lab = OneGame(policy=terms.policy, practice=terms.practice if asked is None else asked)
    policy, deal = lab.policies[0], terms.deal
    (skill,), practice = lab.skills([deal.decks[1 - terms.person]], deal.rules, [needs_practice(policy)])
    return replace(terms, policy=policy, practice=practice), skill
