"""All the phrases. Where two tables have a rule, the first one's patterns are tried first."""

from typing import Final

from fcbtool.cardtext.grammar.cards import groups, places, qualities
from fcbtool.cardtext.grammar.doings import effects, fighters, modifiers, prices, protections
from fcbtool.cardtext.grammar.situations import amounts, events, facts, times
from fcbtool.cardtext.grammar.wholes import abilities, clauses, flags, keywords, restrictions

TABLES: Final = [
    module.TABLE
    for module in (
        flags, prices, places, qualities, groups, amounts, facts, times, events, protections, modifiers, effects,
        fighters, keywords, restrictions, clauses, abilities,
    )
]  # fmt: skip
