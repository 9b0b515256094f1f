"""Writes the command reference: `python -m fcbtool.cli.reference > docs/commands.md`."""

import enum
import inspect
from typing import Any, get_args, get_origin, get_type_hints

import typer

from fcbtool.cli.main import COMMANDS, build_app, command_function

_OPENING = """# Commands

Made by `python -m fcbtool.cli.reference`. `fcb COMMAND --help` says the same.

Results go to standard output; progress, warnings and errors to standard error.

| Exit code | Means |
|---|---|
| 0 | Done |
| 1 | A check failed: an illegal deck, or `--strict` |
| 2 | Bad input or usage |
| 130 | Stopped by Ctrl-C |
"""


def reference() -> str:
    functions = {"": build_app([]).info.callback} | {words: command_function(words) for words in COMMANDS}
    return "\n".join([_OPENING, *(_section(f"fcb {words}".strip(), function) for words, function in functions.items())])


def _section(title: str, function: Any) -> str:
    hints = get_type_hints(function, include_extras=True)
    rows = [
        _row(parameter, *get_args(hints[name])[:2])
        for name, parameter in inspect.signature(function).parameters.items()
        if get_args(hints[name]) and not get_args(hints[name])[1].hidden
    ]
    table = ["", "| Takes | Is |", "|---|---|", *rows] if rows else []
    return "\n".join([f"## `{title}`", "", " ".join(function.__doc__.split("\n\n")[0].split()), *table, ""])


def _row(parameter: inspect.Parameter, kind: Any, info: Any) -> str:
    kind = next(part for part in get_args(kind) if part is not type(None)) if type(None) in get_args(kind) else kind
    if isinstance(info, typer.models.ArgumentInfo):
        name = info.metavar or parameter.name.upper() + ("..." if get_origin(kind) is list else "")
    else:
        # Inside Annotated, an option's first name arrives in place of its default.
        names = [word for word in (info.default, *(info.param_decls or ())) if isinstance(word, str)]
        choices = "|".join(kind.__members__) if type(kind) is enum.EnumType else ""
        value = "" if kind is bool else f" {info.metavar or choices or 'VALUE'}"
        name = ", ".join(names or ["--" + parameter.name.replace("_", "-")]) + value
    said = " ".join((info.help or "").split())
    if info.show_default and type(parameter.default) in (int, float, str) and parameter.default != "":
        said += f" Default: {parameter.default}."
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in (f"`{name}`", said.strip())) + " |"


if __name__ == "__main__":
    print(reference(), end="")
