"""Wordings to offer for what is not understood. They are only offered, so they need not mean the same."""

from typing import Final

from fcbtool.cardtext.loose.rewriting import Table

# `#` is a small number and `##` one in thousands; both are taken from the designer's clause if it has them.
CLAUSES: Final = (
    "when this card enters the field", "when this card attacks", "when this card is attacked",
    "when this card is destroyed", "when this card leaves the field", "when this card is discarded",
    "when this card link attacks", "when this card destroys a monster", "when this card deals damage to your opponent",
    "when you equip this card", "when you cast a spell", "when your opponent casts a spell",
    "when you are dealt damage", "when you gain life", "when you draw a card", "when your opponent draws a card",
    "when your opponent calls a monster", "when another monster enters your field",
    "when a monster on your field is destroyed", "when a monster on your opponent's field is destroyed",
    "at the start of your turn", "at the end of your turn", "at the start of your attack phase",
    "at the end of this card's battle", "during your turn", "during your opponent's turn", "if you have # life or less",
    "if your opponent has # life or less", "if your opponent has more life than you",
    "if you have # or less cards in your hand", "if you have # or more gauge",
    "if you have # or more cards in your drop zone", "if you have another monster on your field",
    "if you have a item equipped", "if your center is empty", "if this card is in your center", "draw # card",
    "discard # card", "your opponent discards # card", "your opponent discards # card at random", "you gain # life",
    "you lose # life", "your opponent loses # life", "deal # damage to your opponent",
    "put the top card of your deck into your gauge", "put # card from your opponent's gauge into the drop zone",
    "put the top card of your deck into your drop zone", "put the top card of your deck into this card's soul",
    "put a card from your hand into your gauge", "put a monster from your drop zone into your hand",
    "put a spell from your drop zone into your hand", "call a monster from your drop zone",
    "call a monster from your hand", "equip a item from your drop zone",
    "search your deck for a monster , put it into your hand , and shuffle your deck",
    "look at the top # cards of your deck", "look at your opponent's hand", "reveal the top card of your deck",
    "destroy a monster on your opponent's field", "destroy a size # or less monster on your opponent's field",
    "destroy a monster on your opponent's field with ## or less defense", "destroy a item on your opponent's field",
    "destroy all monsters on the field", "rest a monster on your opponent's field", "stand a monster on your field",
    "stand this card", "return this card to your hand", "return a monster on your opponent's field to its owner's hand",
    "move a monster on your field to an open area", "nullify the attack", "nullify the spell",
    "change the target of the attack to a monster on your field",
    "for this turn , nullify the abilities of a monster on your opponent's field", "this card gets power +##",
    "this card gets defense +##", "this card gets critical +#", "all monsters on your field get power +##",
    "all monsters on your opponent's field get defense -##", "this card cannot attack", "this card cannot be attacked",
    "this card cannot be destroyed by card effects", "this card cannot be returned to hand",
    "this card cannot be nullified", "damage you would take is reduced by #", "your opponent cannot cast spells",
    "your opponent cannot gain life", "you may pay # gauge", "you may pay # life", "[cost] pay # gauge",
    "[cost] pay # life", "[cost] discard # card", "you may only @play this card if you have # life or less",
    "you may only @play this card if your opponent has # life or less", "you get another turn after this turn",
    "you win the game",
)  # fmt: skip

# For an ability whose words all fit, but which leaves something unsaid. Each is tried alone, and then in pairs.
HOW_LONG: Final[Table] = {
    "Opening &(Cards get~|cannot / give / Fighter cannot / nullify WORD? abilities) !<turn|battle": "for this turn ,"
}
WHEN_ON_THE_FIELD: Final[tuple[Table, ...]] = (
    {"<^ &(Verb / you|your|each|if|during / for this)": "when this card enters the field ,"},
)
WHEN_CAST: Final[tuple[Table, ...]] = (
    {"<^ &(Trigger / Cards get~)": "[set] ¶"},
    {"<^ !([counter]|[cost] / you may only) &WORD": "[counter]"},
)
OTHERS: Final[tuple[Table, ...]] = (
    {"$(call|equip|put|return Quantity? Kind) !(Place / Head / Detail)": "{0} from your drop zone"},
    {"$(for each Kind) !(Place / Head / Detail)": "{0} on your field"},
    {"$(Verb) (it / that Type)": "{0} this card"},
    {"<,|^ it &get~": "this card"},
    {"instead": ""},
    {"Limit": ""},
    {". !(then|if|・) &WORD": ". then ,"},
    {"<^ (when|if TEXT ,)": ""},
)
