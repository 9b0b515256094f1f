"""Users' own policies, named as `module:Class`."""

import importlib
import os
import sys
import traceback
from typing import Any

from fcbtool.engine.view import View
from fcbtool.errors import FcbError
from fcbtool.policies.policy import Policy


class Custom(Policy):
    """Makes a new object of the user's class for each game, so that no game depends on those before it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.maker: Any = _find(name)
        self.player: Any = None
        self.seed = 0
        self.number = 0

    def begin(self, view: View, seed: int, number: int) -> None:
        self.seed, self.number = seed, number
        try:
            self.player = self.maker()
        except (Exception, SystemExit) as error:
            raise self._failure(view, f"could not be made with no arguments: {_described(error)}") from error

    def choose(self, view: View) -> int:
        options = view._game.decision.options
        try:
            choice: object = self.player.choose(view)
        except (Exception, SystemExit) as error:
            raise self._failure(view, f"raised {_described(error)}") from error
        for index, option in enumerate(options):
            if option is choice:
                return index
        if isinstance(choice, int) and not isinstance(choice, bool) and 0 <= choice < len(options):
            return choice
        mend = f"choose() must return one of view.options, or its index from 0 to {len(options) - 1}"
        raise self._failure(view, f"picked an illegal option, {repr(choice)[:80]}: {mend}")

    def _failure(self, view: View, what: str) -> FcbError:
        return FcbError(f"In game {self.number} of seed {self.seed}, turn {view.turn}, the policy {self.name} {what}.")


def _find(name: str) -> object:
    module_name, _, class_name = name.rpartition(":")
    if module_name.endswith(".py") or not all(part.isidentifier() for part in [*module_name.split("."), class_name]):
        raise FcbError(f"The policy {name!r} is not module:Class. For the class Mine in ./mine.py, write mine:Mine.")
    folder = os.getcwd()
    if folder not in sys.path:
        sys.path.append(folder)  # last, so that a stray file there cannot stand in for a library
    importlib.invalidate_caches()
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            mend = f"Put {module_name.replace('.', '/')}.py in the working directory or on PYTHONPATH."
            raise FcbError(f"The policy {name} was not found. {mend}") from error
        raise FcbError(f"Importing the policy {name} raised {_described(error)}.") from error
    found: object = getattr(module, class_name, None)
    if found is None:
        source = getattr(module, "__file__", None) or module_name
        raise FcbError(f"The policy {name} was not found: {source} has no class {class_name}.")
    if not isinstance(found, type) or not callable(getattr(found, "choose", None)):
        raise FcbError(f"The policy {name} must be a class with the method choose(self, view).")
    return found


def _described(error: BaseException) -> str:
    """The error, with the user's line that it came from."""
    words = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        folder = os.path.basename(os.path.dirname(os.path.dirname(frame.filename)))
        if folder != "fcbtool" and "importlib" not in frame.filename:
            return f"{words} ({os.path.basename(frame.filename)}, line {frame.lineno})"
    return words
