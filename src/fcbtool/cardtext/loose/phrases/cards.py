"""Loose ways to say which cards, where they are, and for how long."""

from typing import Final

from fcbtool.cardtext.loose.rewriting import Table

_MEASURE: Final = "(size|power|critical|defense Bound / Bound power|critical|defense (or less|more)?)"


def _bare_zone(before: str, zone: str) -> str:
    """Whose zone it is where the text does not say: theirs in a clause about the opponent, else yours."""
    words = f" {before} "
    theirs = " your opponent's " in words or words.startswith((" your opponent ", " they "))
    return f"{before} {'their' if theirs else 'your'} {zone}"


def _each(quantity: str, kind: str) -> str:
    return f"{quantity or 'all'} {kind}"


TABLE: Final[Table] = {
    "retire": "destroy",  # but as a price it has become a sacrifice by now
    # Targets
    "(change|switch|redirect|move) the? (attack target / attack's target / target of the|that|a? attack / attack) to": (
        "change the target of the attack to"
    ),
    "that|the target !of": "it",
    "those|the targets": "them",
    "Opening target &(Count / up to)": "choose",
    "$(NUMBER / a|another|other|each) target &(Adjective* Head)": "{0}",
    "!<the target &(Adjective* Head / fighter)": "a",
    "any &(NUMBER Kind)": "",
    "$(Count Whose? size Bound) !(and|or a? size) &(Pause / Place / from|in Pile)": "{0} monster",
    # What they are like
    "$ATTRIBUTE -? (type|attribute|tribe|archetype|clan) &Type": "{0}",
    "$Type (with|of|has|have / that|which|who has|have|is) the? (attribute $ATTRIBUTE / $ATTRIBUTE attribute|type)": (
        "{1}{2} {0}"
    ),
    "(that|which|who has|have|is|are / having / whose) a? &" + _MEASURE: "with",
    f"$Head of? &({_MEASURE} !Head)": "{0} with",
    f"$Head OPEN with? $({_MEASURE}) CLOSE": "{0} with {1}",
    f"$Head that &({_MEASURE})": "{0} with",
    "with a &" + _MEASURE: "with",
    "!<with $(power|defense Bound / Bound power|defense) $Head": "{1} with {0}",
    "$Head with $(size Bound)": "{1} {0}",
    "(with / that|which has|have|contain~) $QUOTE in (its|their|the)? card? name~": "with {0} in its card name",
    "(whose|which|that|with) card? name~ (contain~|include~|has|have|containing|including) $QUOTE": (
        "with {0} in its card name"
    ),
    "(that|which|who is|are)? (battling / in (a|the)? battle / currently battling) !(Known / with / Quantity)": (
        "in battle"
    ),
    "$(Quantity? Whose?) in battle $(Adjective* Head)": "{0} {1} in battle",
    "(except|besides|excluding for? / but not?) this card": "other than this card",
    "of your|their choice|choosing": "",
    "non - $WORD": "non {0}",
    # "Your monster 1 card" counts as Thai does.
    "!<top|draw|discard $(Adjective* (ATTRIBUTE Type?"
    " / monster~|item~|spell~|impact~) Detail* Place?) $((up to)? NUMBER) "
    "card~|piece~|copy|monster~": "{1} {0}",
    "<choose|destroy|rest|stand|return|discard|draw|call|take|put $(Adjective* Head Detail* Place?) $NUMBER card~": (
        "{1} {0}"
    ),
    "<call|destroy|rest|stand|return|put $(Head size Bound Place?) $NUMBER card~": "{1} {0}",
    "$NUMBER card~ of $(ATTRIBUTE / monster~|item~|spell~)": "{0} {1}",
    "Opening $(Whose Head) all": "all {0}",
    "<destroy|rest|stand|bounce|return $Whose $center|left|right &(Pause / into|to)": "a monster in {0} {1}",
    "in (the)? soul of $(!Quantity Kind)": "in the soul of a {0}",
    "in soul of": "in the soul of",
    # Whose they are
    "(enter~ the field / is called (to the field)?) under your control": "enters your field",
    "(enter~ the field / is called (to the field)?) under your opponent's control": "enters your opponent's field",
    "$Kind (that|which? you control|own / under your control / on your side / of yours)": "{0} on your field",
    "$Kind (that|which? (your opponent / they) control~|own~ / you do not control / on your opponent's side"
    " / of your opponent !gauge)": "{0} on your opponent's field",
    "$Zone of your opponent": "your opponent's {0}",
    "(the / your) your opponent's &Zone": "your opponent's",
    "(in|at / on) $(Whose / the)? field": lambda whose: f"on {whose or 'the'} field",
    "<from|to|into|enter|enters|leave|leaves field": "the field",
    "(at|on|in) $(Whose / the)? $center|left|right !(or|and left|right|center)": lambda whose, area: (
        f"in {whose or 'the'} {area}"
    ),
    "Opening the? $(effect~|ability|abilities) of your opponent": "your opponent's card effects",
    "<by|from (the|a)? card? (effect~|ability|abilities) of|from (your opponent / your opponent's card~)": (
        "your opponent's card effects"
    ),
    "<by|from your opponent's (card~|card's)? effect~|ability|abilities": "your opponent's card effects",
    "<by|from (a|any)? card~? effect~|abilities|ability !(of|from)": "card effects",
    "<by (spells or|and abilities) your opponent control~": "your opponent's card effects",
    "Opening $(spells|monsters|items) $(you / your opponent) cast|call|equip &cost~": lambda kind, who: (
        f"{'your' if who == 'you' else who + chr(39) + 's'} {kind}"
    ),
    "$(ATTRIBUTE / monster) (spells|cards|monsters)? you cast|call &(cost~)": lambda kind: (
        f"your {kind.replace('monster', '')} monsters"
    ),
    # The top of a deck
    "your opponent put~|send~|drop~ $(Count card~ from the? top / the? top NUMBER? card~) of their? deck"
    " (to|into|in) (their|the)? drop zone": (
        lambda cards: f"your opponent mills {next((word for word in cards.split() if word.isdigit()), 1)}"
    ),
    "(the? top / the? first) $NUMBER (card~ / !card~)"
    " (of|from|in|on the? top? of? $Whose? the? deck)? !(Head / of)": lambda count, whose: (
        f"the top {count} cards of {whose or 'your'} deck"
    ),
    "$Whose the top $NUMBER cards of your deck": "the top {1} cards of {0} deck",
    "$Count card~? (on|from|at|of|off the? top of? $Whose? the? deck / from $Whose? deck top)": lambda count, a, b: (
        f"the top {1 if count == 'a' else count} cards of {a or b or 'your'} deck"
    ),
    "(the|a|1)? top card (of|from|on|in $Whose? the? deck)? !of": lambda whose: (
        f"the top 1 cards of {whose or 'your'} deck"
    ),
    "!<on|to|at|from|->|the the? top of? $Whose? deck (1 card)? / (the|your)? topdeck": lambda whose: (
        f"the top 1 cards of {whose or 'your'} deck"
    ),
    "$Whose the top 1 cards of your deck": "the top 1 cards of {0} deck",
    "the top 1 cards": "the top card",
    "(on|to|at|in|into|->) the? $bottom|top (of? $(Whose /"
    " (its|their|the)? owner's)? the? deck~)? !(card~ / NUMBER / of|or)": (
        lambda end, whose: f"on the {end} of {whose or 'the'} deck"
    ),
    "(under|beneath|underneath|below $Whose? the? deck / (on|to|->) $Whose? deck bottom)": lambda one, other: (
        f"on the bottom of {one or other or 'the'} deck"
    ),
    # Zones with no owner
    "$(put|go|goes|send|place|add|it|them) in $Pile": "{0} into the {1}",
    "(->|to|into) soul": "into this card's soul",
    "Opening $(WORDS in|from) $Pile": _bare_zone,
    "<search|shuffle (in|from)? the? deck": "your deck",
    "(->|to|into) $Pile !SIGNED": "into the {0}",
    "-> &(Whose Pile / (its|their|the)? owner's)": "into",
    "Opening your opponent $(WORDS) from their hand": "your opponent {0} from their hand",
    "$(your opponent's Kind in|from) their $Pile": "{0} the {1}",
    "$(Quantity? Adjective*) your opponent's $(Kind in|from) the $Pile": "{0} {1} your opponent's {2}",
    "$Quantity hand card~": "{0} card from your hand",
    "<discard|discards|drop|drops $(Count random?) card from your hand": "{0} card",
    # How many
    "$(Kind Place?) each &get~|gain~": "{0}",
    "all of? the? &Whose": "all",
    "$(NUMBER / another) of &(Whose Adjective* Head)": "{0}",
    "!<for|per each of? &(Adjective* Head)": "all",
    "for each of &Whose": "for each",
    "your other": "other your",
    "(per / for every|each|all / x each) 1? &(Adjective* Head / NUMBER / soul~)": "for each",
    # For how long
    "(until|to|before) the? (end of? (the|this|that|your)? turn /"
    " (the|this)? turn end~|finish / end phase (of this turn)?"
    " / eot) / for the (rest|remainder) of the|this turn / for (1|a|the|that) turn / !<destroyed|attacked|called"
    " (only|just)? (in|on|during|within) this turn only?"
    " / this turn only": "for this turn",
    "(until|to) the? (end of? (the|this|that)? battle / (the|this|that)? battle end~ / end of the damage step)"
    " / (in|during|for) this|that battle only? / (during|for) the battle &(Pause)": "for this battle",
    "until the? (end of (your opponent's / their) next? turn / start of your next turn / your next turn)": (
        "until the end of your opponent's next turn"
    ),
    "$(Gift / Stat / SIGNED) this $turn|battle": "{0} for this {1}",
    "Opening this $turn|battle &(,|: / your|you|all|a|it)": "for this {0}",
    "$Duration :": "{0} ,",
}
