"""An ability in plain words, written from its tree alone, so that a reader can check it against the printed text.

The words must not be able to hide a misreading. They name what each "it" is, whose each card is and which zone each
test looks in, and braces show how far a qualifier reaches. There is a module for each family of the tree. The families
nest in one another, so these modules import each other whole, not name by name.
"""

from fcbtool.abilities.tree import Ability, Effect
from fcbtool.cards.card import Card
from fcbtool.cardtext.explain import effects, rules
from fcbtool.cardtext.explain.context import Context


def explain(ability: Ability, card: Card | None = None) -> str | None:
    """None if the ability is not understood. Cards spoken of again later carry a letter, as in "a monster (A)".

    Given its `card`, it also names what a spell's effect takes from its cost, or from the moment at which it is cast.
    """
    if ability.problem is not None:
        return None
    beside = ability.rules if card is None else tuple(card.rules)
    words = " ".join(rules.rule(rule, beside) for rule in ability.rules) or "Nothing of its own."
    return f"(Reworded) {words}" if ability.reworded else words


def explain_effect(effect: Effect) -> str:
    """A part of an ability, for a question to a player."""
    return effects.effect(effect, Context.of(effect))
