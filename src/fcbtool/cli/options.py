"""The options and arguments that several commands take, and how a group of them becomes one parameter."""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any, get_args, get_origin

import typer

from fcbtool import language


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer needs it: a parameter that is a dataclass, such as `Printer`, stands for its fields.

    `Annotated[Lab, "report"]` is all of them but those named, which keep their defaults.
    """
    flat: list[inspect.Parameter] = []
    groups: dict[str, tuple[Any, list[str]]] = {}
    for name, parameter in inspect.signature(command).parameters.items():
        hint = parameter.annotation
        kind, *left_out = get_args(hint) if get_origin(hint) is Annotated else [hint]
        if isinstance(kind, type) and dataclasses.is_dataclass(kind):
            members = [member for member in inspect.signature(kind).parameters.values() if member.name not in left_out]
            groups[name] = kind, [member.name for member in members]
            flat += members
        else:
            flat.append(parameter)

    @functools.wraps(command)
    def call(**given: Any) -> None:
        made = {name: kind(**{key: given.pop(key) for key in keys}) for name, (kind, keys) in groups.items()}
        command(**given, **made)

    signature = inspect.Signature([parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in flat])
    vars(call)["__signature__"] = signature
    del vars(call)["__wrapped__"]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return call


def keep_minus_terms(args: list[str], params: Sequence[Any]) -> list[str]:
    """In `card search dragon -knight`, a leading space hides the last word from the parser of options."""
    if not any(param.name == "query" for param in params):
        return args
    options = [param for param in params if param.param_type_name == "option"]
    names = {name for option in options for name in option.opts}
    valued = {name for option in options if not option.is_flag for name in option.opts}

    def is_term(before: str, arg: str) -> bool:
        an_option = arg in names or f"-{arg}" in names or arg[:2] in valued
        return arg[:1] == "-" and arg[1:2] not in ("", "-") and not an_option and before not in valued

    return [f" {arg}" if is_term(before, arg) else arg for before, arg in zip(["", *args], args, strict=False)]


def complete_card_name(ctx: typer.Context, incomplete: str) -> list[str]:
    from fcbtool.catalog.completion import complete_name

    names = complete_name(ctx.find_root().params.get("db"), incomplete)
    # Shells drop what does not start with the letters as typed, and case never matters in a name.
    return [incomplete + name[len(incomplete) :] for name in names]


def complete_deck(incomplete: str) -> list[str]:
    """With nothing to offer, the shell falls back on file names."""
    from fcbtool.decks.files import shelf

    return [path.stem for path in shelf.user_files() + shelf.starter_files() if path.stem.startswith(incomplete)]


def _complete_rules(incomplete: str) -> list[str]:
    from fcbtool.cards.rulesets import RULE_SETS

    return [name for name in RULE_SETS if name.startswith(incomplete)]


DECK_HELP = "A file, - for standard input, or the name of your deck or a starter deck."
_RULES_HELP = "basic, official-2014 or official-2018. By default the deck's Rules: line, else FCB_RULES, else basic."


def deck_argument(metavar: str, help: str = DECK_HELP) -> Any:
    return typer.Argument(metavar=metavar, help=help, autocompletion=complete_deck)


def card_argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help, autocompletion=complete_card_name)


def deck_option(name: str, help: str, metavar: str = "DECK") -> Any:
    return typer.Option(name, metavar=metavar, help=help, autocompletion=complete_deck)


def card_option(name: str, help: str, metavar: str = "CARD") -> Any:
    return typer.Option(name, metavar=metavar, help=help, autocompletion=complete_card_name)


def set_language(ctx: typer.Context, asked: str | None) -> str | None:
    """After a command, no `--lang` leaves the choice that was made before it."""
    if not ctx.resilient_parsing and (asked is not None or ctx.parent is None):
        language.use(language.choose(asked))
    return asked


_LANG_HELP = "en or th (Thai), for rules, learn, play, replay and validation. By default FCB_LANG, else your locale."
LangOption = Annotated[str | None, typer.Option("--lang", metavar="CODE", help=_LANG_HELP, callback=set_language)]
DeckArgument = Annotated[str, deck_argument("DECK")]
NameArgument = Annotated[list[str], card_argument("NAME", "A name or a card number.")]
QueryArgument = Annotated[list[str] | None, card_argument("QUERY", "Terms that must all hold; by default all cards.")]
RulesOption = Annotated[str | None, typer.Option(metavar="NAME", help=_RULES_HELP, autocompletion=_complete_rules)]
SeedOption = Annotated[
    int | None, typer.Option(metavar="N", help="Makes the run repeatable. By default a new one, which is printed.")
]
