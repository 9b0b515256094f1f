"""Card database, deck builder and match simulator for Future Card Buddyfight.

The public API is `__all__`. Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fcbtool.cards.card import Card, Deck
    from fcbtool.cards.rulesets import RULE_SETS
    from fcbtool.cardtext.explain import explain
    from fcbtool.cardtext.reading import read_card
    from fcbtool.catalog.importing.merging import import_list
    from fcbtool.catalog.store import Catalog
    from fcbtool.engine.view import View
    from fcbtool.errors import CheckFailed, FcbError
    from fcbtool.lab.experiments.comparison import compare
    from fcbtool.lab.experiments.rating import rate
    from fcbtool.lab.experiments.simulation import simulate
    from fcbtool.lab.experiments.tournament import tournament
    from fcbtool.lab.optimizing.optimizer import optimize
    from fcbtool.lab.optimizing.swaps import Limits
    from fcbtool.lab.running.runner import Runner
    from fcbtool.loading import load_decks, validate_decks

__all__ = [
    "RULE_SETS",
    "Card",
    "Catalog",
    "CheckFailed",
    "Deck",
    "FcbError",
    "Limits",
    "Runner",
    "View",
    "compare",
    "explain",
    "import_list",
    "load_decks",
    "optimize",
    "rate",
    "read_card",
    "simulate",
    "tournament",
    "validate_decks",
]

_HOMES = {
    "cards.card": ("Card", "Deck"),
    "cards.rulesets": ("RULE_SETS",),
    "cardtext.explain": ("explain",),
    "cardtext.reading": ("read_card",),
    "catalog.importing.merging": ("import_list",),
    "catalog.store": ("Catalog",),
    "engine.view": ("View",),
    "errors": ("CheckFailed", "FcbError"),
    "lab.experiments.comparison": ("compare",),
    "lab.optimizing.optimizer": ("optimize",),
    "lab.experiments.rating": ("rate",),
    "lab.running.runner": ("Runner",),
    "lab.experiments.simulation": ("simulate",),
    "lab.optimizing.swaps": ("Limits",),
    "lab.experiments.tournament": ("tournament",),
    "loading": ("load_decks", "validate_decks"),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"fcbtool.{module}"), name)
    raise AttributeError(f"module 'fcbtool' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
