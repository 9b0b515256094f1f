"""The `fcb` command: which commands there are, the options before them, and how failures are told."""

import glob
import importlib
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from fcbtool import language
from fcbtool.cli import common, terminal
from fcbtool.cli.options import LangOption, keep_minus_terms, with_groups
from fcbtool.errors import CheckFailed, FcbError
from fcbtool.files import noting_inputs

GROUPS = {
    "card": "Find, import and design cards.",
    "deck": "Build, check and tune decks.",
}

# A command's words, and its function as "module:name" in this package. Only the modules that a run needs are imported.
COMMANDS: dict[str, str] = {
    # Cards
    "card search": "card.find:search",
    "card show": "card.find:show",
    "card explain": "card.text:explain",
    "card coverage": "card.text:coverage",
    "card fetch": "card.lists:fetch",
    "card import": "card.lists:import_",
    "card export": "card.lists:export",
    "card sheet": "card.sheet:sheet",
    "card add": "card.edit:add",
    "card edit": "card.edit:edit",
    "card remove": "card.edit:remove",
    "card exercise": "card.exercise:exercise",
    # Decks
    "deck new": "deck.edit:new",
    "deck add": "deck.edit:add",
    "deck remove": "deck.edit:remove",
    "deck list": "deck.inspect:list_decks",
    "deck show": "deck.inspect:show",
    "deck diff": "deck.inspect:diff",
    "deck export": "deck.inspect:export",
    "deck validate": "deck.validate:validate",
    "deck stats": "deck.inspect:stats",
    "deck odds": "deck.odds:odds",
    "deck draw": "deck.odds:draw",
    "deck generate": "deck.edit:generate",
    # Matches
    "simulate": "match.simulate:simulate",
    "tournament": "match.tournament:tournament",
    "deck compare": "deck.compare:compare",
    "deck optimize": "deck.optimize:optimize",
    "card rate": "card.rate:rate",
    "card balance": "card.rate:balance",
    "replay": "match.replay:replay",
    "analyze": "match.analyze:analyze",
    "play": "match.play:play",
    # Learning
    "learn": "learn.lessons:learn",
    "rules": "learn.glossary:rules",
}


def version_line() -> str:
    from importlib import metadata

    from fcbtool.build import is_compiled

    return f"fcb {metadata.version('fcbtool')} ({'compiled' if is_compiled() else 'pure Python'})"


def _show_version(asked: bool) -> None:
    if asked:
        print(version_line())
        raise typer.Exit


def _options(
    db: Annotated[
        Path | None,
        typer.Option(envvar="FCB_DB", metavar="PATH", help="The catalog file; by default in your data folder."),
    ] = None,
    lang: LangOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and build.")
    ] = False,
) -> None:
    """Card database, deck builder and match simulator for Future Card Buddyfight."""
    common.settings.db, common.settings.outputs = db, []


def command_function(words: str) -> Callable[..., None]:
    module, name = COMMANDS[words].split(":")
    return with_groups(getattr(importlib.import_module(f"fcbtool.cli.{module}"), name))


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, keep_minus_terms(args, self.get_params(ctx)))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Typer's own add brackets and dots to names that have them, in ways that change with its version."""
        pieces = ["[OPTIONS]"]
        for argument in (param for param in self.get_params(ctx) if param.param_type_name == "argument"):
            name = argument.metavar or str(argument.name).upper()
            if not re.search(r"\[|\.\.\.", name):
                name = (name if argument.required else f"[{name}]") + "..." * (argument.nargs == -1)
            pieces.append(name)
        return pieces

    def get_help(self, ctx: Any) -> str:
        """Without the Python types that Typer puts after the names of arguments."""
        formatter = ctx.make_formatter()
        write = formatter.write_dl
        formatter.write_dl = lambda rows: write(
            [(re.sub(r"^([^-].*) <.*>$", r"\1", name), said) for name, said in rows]
        )
        self.format_help(ctx, formatter)
        return str(formatter.getvalue()).rstrip("\n")


def build_app(commands: Sequence[str] | None = None) -> typer.Typer:
    """The application with these commands, by default all."""
    # Plain help: Rich's takes longer to import than all the rest, and would read [Counter] as markup.
    app = typer.Typer(
        name="fcb",
        callback=_options,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    groups = {name: typer.Typer(help=text, no_args_is_help=True) for name, text in GROUPS.items()}
    for name, group in groups.items():
        app.add_typer(group, name=name)
    for words in COMMANDS if commands is None else commands:
        parent, _, name = words.rpartition(" ")
        (groups[parent] if parent else app).command(name, cls=_Command)(command_function(words))
    return app


def _needed(args: Sequence[str]) -> list[str] | None:
    """The one command that the arguments name, else those that help or an error would list."""
    if "_FCB_COMPLETE" in os.environ:
        return None
    words = list(args)
    while words and words[0].startswith(("--db", "--lang")):
        del words[: 1 if "=" in words[0] else 2]
    if words[:1] == ["--version"]:
        return []
    named = [command for command in COMMANDS if command.split() == words[: len(command.split())]]
    parent = words[0] if words and words[0] in GROUPS else ""
    if not named and not parent and any(word in GROUPS for word in words):
        return None
    return named or [command for command in COMMANDS if command.rpartition(" ")[0] == parent]


def run(args: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    try:
        try:
            with noting_inputs(), common.settings.opened:
                typer.main.get_command(build_app(_needed(args))).main(list(args), prog_name="fcb")
        finally:
            language.use("en")
            sys.stdout.flush()
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):
            return terminal.reader_left()
        if isinstance(stop.__context__, typer.Abort):  # at a prompt: Ctrl-C, or the end of input
            return 130 if isinstance(stop.__context__.__context__, KeyboardInterrupt) else 2
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BrokenPipeError:
        return terminal.reader_left()
    except KeyboardInterrupt:
        return 130
    except CheckFailed as error:
        common.note(str(error))
        return 1
    except FcbError as error:
        common.note(f"Error: {error}")
        return 2
    except Exception as error:
        if terminal.interrupted:  # some libraries turn Ctrl-C into an error of their own
            return 130
        if os.environ.get("FCB_DEBUG"):
            raise
        common.note(f"Error: {_unforeseen(error)}")
        return 2
    return 0


def _unforeseen(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}."
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Try a smaller input."
    return f"fcb has a bug ({type(error).__name__}: {error}). Set FCB_DEBUG=1 to see where, and please report it."


def expand_wildcards(args: Sequence[str]) -> list[str]:
    """As a shell would have, but for Windows's. In a card command, only what looks like a path: `dra*` is a search."""
    expanded = []
    for arg in args:
        wild = re.search("[*?]", arg) and not arg.startswith("-") and ("card" not in args or re.search(r"[./\\]", arg))
        expanded += (wild and sorted(glob.glob(os.path.expanduser(arg).replace("[", "[[]")))) or [arg]
    return expanded


def main() -> None:
    terminal.prepare()
    if sys.stdout is None:
        common.note("Error: Standard output is closed, so the result would be lost. Send it to a file or /dev/null.")
        sys.exit(2)
    terminal.finish(lambda: run(expand_wildcards(sys.argv[1:]) if terminal.WINDOWS else sys.argv[1:]))
