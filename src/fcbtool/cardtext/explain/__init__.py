"""An ability in plain words, written from its tree alone, so that a reader can check it against the printed text."""

from fcbtool.abilities.tree import Ability
from fcbtool.cardtext.explain.rules import rules


def explain(ability: Ability) -> str | None:
    """None if the ability is not understood. Cards spoken of again later carry a letter, as in "a monster (A)"."""
    if ability.problem is not None:
        return None
    words = rules(ability.rules) or "Nothing of its own."
    return f"(Reworded) {words}" if ability.reworded else words
