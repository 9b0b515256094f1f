"""`fcb simulate`."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import lab_common as lab
from fcbtool.cli.common import FormatOption, JsonOption, pick_format
from fcbtool.cli.deck.loading import DECK_HELP, RulesOption, complete_deck, load_decks, starter_decks
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.lab.experiments.simulation import Match


def simulate(
    decks: Annotated[
        list[str] | None, typer.Argument(metavar="[DECK_A [DECK_B]]", help=DECK_HELP, autocompletion=complete_deck)
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="DECK",
            help="With one deck: an opponent, or a folder of them; repeat it for more. By default the starter decks.",
            autocompletion=complete_deck,
        ),
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Games against each opponent, by default 1,000.")
    ] = None,
    precision: Annotated[
        float | None,
        typer.Option(
            metavar="WIDTH", help="Play until the 95% interval is this narrow: 0.01 is one point from end to end."
        ),
    ] = None,
    seed: lab.SeedOption = None,
    rules: RulesOption = None,
    policy: lab.PolicyOption = "balanced",
    policy_a: lab.PolicyAOption = None,
    policy_b: lab.PolicyBOption = None,
    strict: lab.StrictOption = False,
    cards: Annotated[
        bool, typer.Option("--cards", help="Also show what each card did, game length and life by turn.")
    ] = False,
    log: Annotated[Path | None, typer.Option(metavar="FILE", help="Write every event as JSON Lines.")] = None,
    report: lab.ReportOption = None,
    workers: lab.WorkersOption = None,
    scheduler: lab.SchedulerOption = None,
    format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play two decks against each other, or one against several.

    With no decks, it plays two starter decks. The decks take turns to go first. Ctrl-C prints the result so far.
    """
    from fcbtool.files import replacing
    from fcbtool.lab.experiments.simulation import simulate_against
    from fcbtool.lab.experiments.support import insist_on_full
    from fcbtool.reports import simulation as pages

    format = pick_format(format, as_json)
    policies = lab.sides(policy, policy_a, policy_b)
    paths, several = _paths(decks or [], against or [])
    lab.check_outputs({"--log": log, "--report": report}, paths)
    playing, _, rule_set = load_decks(paths, rules=rules)
    if strict:
        insist_on_full(playing)
    with replacing(log) if log else contextlib.nullcontext() as file, lab.running(workers, scheduler) as runner:
        matches = simulate_against(
            playing[0], playing[1:], games, seed=seed, rules=rule_set, policies=policies, precision=precision,
            cards=cards, log=file.write if file else None, runner=runner,
        )  # fmt: skip
    names = [lab.short_name(path) for path in paths]
    shared = {"seed": matches[0].seed, "rules": rule_set.name} | lab.policy_options(policies)
    page = pages.matches_page(matches) if several else pages.match_page(matches[0])
    page.commands = _replays(matches, names, shared)
    options = {"against": names[1:] if several else None, "games": games, "precision": precision, "cards": cards}
    lab.finish(
        format,
        page,
        [match.as_json() for match in matches] if several else matches[0].as_json(),
        pages.match_rows(matches),
        report=report,
        command=lab.command_line("simulate", names[:1] if several else names, options | shared),
        partial=any(match.partial for match in matches),
    )


def _paths(decks: Sequence[str], against: Sequence[str]) -> tuple[list[str], bool]:
    """The files of deck A and its opponents, and whether the result is a list."""
    from fcbtool.decks.files.shelf import expand

    own = expand(decks[:1] if against else decks)  # the others came after --against, as from decks/*.txt
    if len(own) > 2:
        raise FcbError(
            f"simulate takes one or two decks, not {len(own)}. Put --against before each opponent, or use "
            "`fcb tournament`."
        )
    if against and len(own) != 1:
        raise FcbError("--against needs exactly one deck of your own: fcb simulate DECK --against A --against B")
    if len(own) == 1:
        return own + expand([*against, *decks[1:]] or starter_decks()), True
    return own or starter_decks()[:2], False


def _replays(matches: "Sequence[Match]", names: list[str], options: dict[str, object]) -> list[tuple[str, str]]:
    def command(index: int, number: int) -> str:
        return lab.command_line("replay", [names[0], names[index + 1]], {"game": number} | options)

    commands = [("Watch a game", command(0, 0))] if matches[0].games else []
    for index, match in enumerate(matches):
        commands += [
            ("Watch an unfinished game", command(index, number)) for number in match.tally.unfinished_games[:3]
        ]
    return commands
