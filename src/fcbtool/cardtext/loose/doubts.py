"""Words that have two meanings here, or none: why each is refused, and what is nearest to it in this game."""

from typing import Final, NamedTuple

from fcbtool.cardtext.loose.rewriting import Replacement, found, words_in


class Doubt(NamedTuple):
    pattern: str
    reason: str
    nearest: Replacement | None = None
    words: str = ""


_NO: Final = "this game has no "
_ANOTHERS: Final = "that belongs to another game"
_FOREIGN: Final = (
    Doubt("token~", _NO + "tokens"),
    Doubt(
        "land~|planeswalker~|enchantment~|permanent~|trap~|tuner~|xyz|synchro|fusion|pendulum",
        _NO + "such type of card",
    ),
    Doubt("mana|energy", _NO + "mana; costs are paid in gauge or life", "gauge"),
    Doubt(
        "scry|surveil $NUMBER",
        _NO + "scrying",
        "look at the top {0} cards of your deck , and put up to {0} card from among them on the bottom of your deck",
    ),
    Doubt("exile~|exiled|banish|banishes|banished|bind", _NO + "exile", "destroy"),
    Doubt("trample|piercing|pierce|overwhelm", _ANOTHERS, "[penetrate]"),
    Doubt("windfury", _ANOTHERS, "[double_attack]"),
    Doubt("lifesteal", _ANOTHERS, "when this card deals damage to your opponent , you gain 1 life"),
    Doubt(
        "hexproof|shroud|untargetable|immune|unaffected",
        _ANOTHERS,
        "this card cannot be destroyed by your opponent's card effects",
    ),
    Doubt(
        "flying|unblockable",
        _ANOTHERS,
        "this card can attack your opponent even if there is a monster in your opponent's center",
    ),
    Doubt("haste", "monsters can attack on the turn that they are called anyway"),
    Doubt("taunt|blocker|vigilance|deathtouch|menace|stealth", _ANOTHERS),
    Doubt("flip a coin / coin~|dice|roll", _NO + 'coins or dice; its one game of chance is "Rock-Paper-Scissors"'),
    Doubt("chain", _NO + "chains; a card gets one answer at most"),
    Doubt("stun|freeze|paralyze", _ANOTHERS, "rest"),
    Doubt("poison|poisoned|poisonous", _NO + "poison"),
)
FOREIGN: Final = frozenset(words_in(*[doubt.pattern for doubt in _FOREIGN]) - {"a"})


def _scaled(power: str, defense: str) -> str:
    return f"power {power}000 and defense {defense}000".replace("0000", "0")


DOUBTS: Final = (
    *_FOREIGN,
    Doubt(
        "counter blast OPEN? $NUMBER CLOSE?", _NO + "Counter Blast; costs are paid in gauge or life", "pay {0} gauge"
    ),
    Doubt(
        "for this turn , WORDS for this battle / for this battle , WORDS for this turn",
        "it gives two times for one effect",
    ),
    Doubt(
        "Verb WORDS (or you? Verb WORDS and / and you? Verb WORDS or) (you? Verb / your opponent !Zone)",
        'it is unclear how far "or" reaches',
    ),
    Doubt("double strike", _ANOTHERS, "[double_attack]"),
    Doubt("$SIGNED SLASH $SIGNED", "power and defense come in thousands here", _scaled),
    Doubt("critical $LARGE", "ATK is the damage dealt to a fighter, and is 1 to 4 on most cards", "power {0}"),
    Doubt("$SIGNED attack !(phase)", '"attack" could be power or ATK', "power {0}"),
    Doubt(
        "<get|gets|gain|gains $(SIGNED / NUMBER) Pause",
        "it does not say which stat",
        lambda amount: f"power {amount if amount[0] in '+-' else '+' + amount}",
    ),
    Doubt("deal NUMBER damage to $(Thing)", "monsters take no damage in this game", "destroy {0}"),
    Doubt(
        "deal $NUMBER damage to any target", "monsters take no damage in this game", "deal {0} damage to your opponent"
    ),
    Doubt(
        "<^ (eot / $start|end of turn / each turn) ,",
        "it does not say whose turn",
        lambda edge: f"at the {edge or 'end'} of your turn ,",
    ),
    Doubt("some|several|few|many|x &(gauge|life|damage / Head)", "it does not say how many", "2"),
    Doubt("the $(your opponent's monster) !(in|on|with|that)", "it does not say which monster", "a {0}"),
)


def doubts_about(row: str) -> list[Doubt]:
    """Those that the row raises, each with the words that raise it."""
    raised = [(doubt, found(f"$({doubt.pattern})", row)) for doubt in DOUBTS]
    return [doubt._replace(words=words[0]) for doubt, words in raised if words]
