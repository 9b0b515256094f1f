"""`fcb analyze`."""

import enum
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Final

import typer

from fcbtool.cli import common, outputs
from fcbtool.cli.common import Printer
from fcbtool.cli.deck.loading import starter_decks
from fcbtool.cli.lab_common import command_line
from fcbtool.cli.match.sources import GameOption, OneGame, Source, recorded, seeded, two_decks
from fcbtool.cli.options import LangOption, deck_argument
from fcbtool.errors import FcbError
from fcbtool.language import tr

if TYPE_CHECKING:
    from fcbtool.lab.analysis.record import Record
    from fcbtool.lab.analysis.review import Review

_PURE_PACE: Final = 0.008  # seconds a trial
_COLUMNS: Final = ("turn", "player", "phase", "played", "better", "cost", "win_chance", "better_chance", "missed_win")


class Judging(enum.StrEnum):
    auto = "auto"
    general = "general"
    practised = "practised"


def analyze(
    sources: Annotated[
        list[str] | None,
        deck_argument(
            "[LOG | DECK_A DECK_B]",
            "A file from `simulate --log`, a saved game, or the two decks. By default two starter decks. A log of the "
            "first release may need its two decks after it.",
        ),
    ] = None,
    game: GameOption = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="How many mistakes: 0 is all. By default 5, or all as data.")
    ] = None,
    judge: Annotated[
        Judging,
        typer.Option(
            case_sensitive=False,
            help="A practised judge first learns both decks; auto, those that their players had.",
        ),
    ] = Judging.auto,
    trials: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=100, max=10**7, help="How often to try an option, in all: by default 8,000. More is surer."
        ),
    ] = None,
    lang: LangOption = None,
    *,
    lab: Annotated[OneGame, "strict", "workers", "scheduler"],
    printer: Printer,
) -> None:
    """See where a game was won and lost: the win chance by turn, and the choices that cost most.

    Each choice is judged by what its fighter could see.
    """
    from fcbtool.cli.match.review_view import SHOWN, Account
    from fcbtool.lab.analysis.review import BOTH
    from fcbtool.lab.practice.courses import check_practice
    from fcbtool.policies.registry import needs_practice
    from fcbtool.watch import saves

    practised = judge is Judging.practised
    source = _source(sources or starter_decks()[:2], game, lab, practised)
    outputs.check_claims()
    deal, viewer = source.record.deal, saves.viewer_of(source.events)
    judged = [viewer] if viewer in BOTH else BOTH
    wanted = [practised and player in judged for player in BOTH]
    if judge is Judging.auto and (games := source.events[0].get("practice")):
        check_practice(games, f'"practice" in {source.file}')
        policies, lab.practice = saves.policies_of(source.events[0]), games
        wanted = [player in judged and needs_practice(name or "") for player, name in zip(BOTH, policies, strict=True)]
    skills, practice = lab.skills(deal.decks, deal.rules, wanted)
    found = reviewed(source.record, judged, skills, trials)
    account = Account(found, source.events[0])
    page = account.page(printer.limit(limit, SHOWN), illustrated=lab.report is not None)
    page.decks = deal.decks
    if not (found.end.over or saves.is_saved(source.events[0])):
        page.caveats.append(tr("The log stops before this game ends."))
    page.commands = _next_steps(source, found)
    options: dict[str, object] = {} if judge is Judging.auto else {"judge": judge.value}
    options |= {"practice": practice} if practised else {}
    command = command_line("analyze", source.arguments, source.options | options | {"trials": trials, "limit": limit})
    rows = account.rows()[: limit or None]
    with lab.reporting(page, False, command):
        data = account.as_json() | {"judge": judge.value, "practised": wanted, "mistakes": rows}
        printer.show(page, data, rows, _COLUMNS)


def reviewed(
    record: "Record", players: Sequence[int], skills: Sequence[bytes | None] = (None, None), trials: int | None = None
) -> "Review":
    """With a progress bar, and a word before a long wait."""
    from fcbtool.build import is_compiled
    from fcbtool.lab.analysis.review import TRIALS, review
    from fcbtool.lab.practice.notices import LONG_SECONDS

    trials = trials or TRIALS
    seconds = min(trials, len(record.choices) * trials // 80) * _PURE_PACE  # a short game does not need them all
    if not is_compiled() and seconds > LONG_SECONDS:
        words = tr("This fcb is pure Python, so this may take {n} seconds.", n=round(seconds / 10) * 10)
        common.note(f"{words}\n{tr('`fcb analyze --trials 1000` is quicker.')}")
    with common.progress() as advance:
        stage = tr("Weighing the choices")
        return review(
            record, players, skills=skills, trials=trials, progress=lambda done, total: advance(stage, done, total)
        )


def _source(arguments: list[str], game: int | None, lab: OneGame, practised: bool) -> Source:
    from fcbtool.watch.replays import read_game

    if len(arguments) == 2:
        return seeded(two_decks(arguments, "analyze"), game, lab)
    if len(arguments) > 3:
        raise FcbError(f"analyze takes a log, a saved game or two decks, not {len(arguments)} files.")
    lab.refuse_with_a_file(*["practice"] * practised)
    return recorded(arguments[0], read_game(arguments[0], game), arguments[1:], "analyze")


def _next_steps(source: Source, found: "Review") -> list[tuple[str, str]]:
    """To watch the game, and to try the turn of the loser's costliest mistake oneself."""
    from fcbtool.watch import saves

    if "-" in source.arguments:
        return []
    told = source.arguments[:1] if source.file else source.arguments
    commands = [(tr("Watch the game"), command_line("replay", told, source.options))]
    start = source.events[0]
    policies = saves.policies_of(start)
    ours = [one for one in found.mistakes if not saves.is_saved(start) or policies[one.choice.player] is None]
    ours.sort(key=lambda one: one.choice.player == found.end.winner)
    if ours:
        turn, player = ours[0].choice.game.turn, ours[0].choice.player
        options = source.options | {"turn": turn, "side": None if saves.is_saved(start) else "ab"[player]}
        arguments = source.arguments[1:] if source.file else source.arguments
        command = command_line("play", arguments, {"resume": source.file} | options)
        commands.append((tr("Play on from turn {turn} yourself", turn=turn), command))
    return commands
