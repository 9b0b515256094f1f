"""An ability in plain words, written from its tree alone."""

from fcbtool.cards.tree import Ability


def explain(ability: Ability) -> str | None:
    return None if ability.problem else repr(ability.rules)
