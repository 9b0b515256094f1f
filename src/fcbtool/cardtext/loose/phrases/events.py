"""Loose ways to say when something happens, and what must hold."""

from typing import Final

from fcbtool.cardtext.loose.rewriting import Table

_SUBJECT: Final = "(this card / it / Thing)"
_HEADED: Final = "(:|,|->|- / &(OPEN / [ / @limit / Effect / SIGNED))"
_ON: Final = "Opening (on|upon|when|at) (being|its)?"
_SELF: Final = {
    "link attack|attacking|attacks": "link attacks",
    "call|called|entry|enter|enters|entering|play|played|placed|place|arrival|etb|deploy|deployed": "enters the field",
    "attack|attacking|attacks|critical": "attacks",
    "attacked|defend|defending": "is attacked",
    "death|die|dying|destruction|destroyed|dead|destroy": "is destroyed",
    "discard|discarded": "is discarded",
    "leave|leaving|exit|ltb": "leaves the field",
    "hit|hitting": "deals damage to your opponent",
    "move|[move]|moved": "moves",
    "bounce|bounced": "is returned to your hand",
}
_DONE: Final = {
    "destroy": "destroyed", "attack": "attacked", "call": "called", "discard": "discarded", "return": "returned",
    "rest": "rested", "equip": "equipped", "nullify": "nullified", "reduce": "reduced", "send": "put", "sent": "put",
}  # fmt: skip
_UNDONE: Final = "|".join(_DONE)


def _have(who: str) -> str:
    return "you have" if who in ("", "your", "you") else "your opponent has"


def _stock(whose: str, what: str, number: str, way: str) -> str:
    if what == "life":
        return f"{_have(whose)} {number} life {way}"
    if what == "gauge":
        return f"{_have(whose)} {number} {way} gauge"
    return f"{_have(whose)} {number} {way} cards in {'your' if _have(whose) == 'you have' else 'their'} {what}"


def _behind(whose: str, what: str, way: str) -> str:
    ahead = (whose in ("", "your")) == (way in ("more", ">"))
    what = "cards in hand" if what == "hand" else what
    return f"you have more {what} than your opponent" if ahead else f"your opponent has more {what} than you"


TABLE: Final[Table] = {
    # Shorthand, in which the subject is this card
    "Opening (battlecry|fanfare|etb|entry|enter|summon|call|called) (effect)? :": "when this card enters the field ,",
    "Opening (deathrattle|death / last word~|breath / destroyed) :": "when this card is destroyed ,",
    "Opening attack|attacking|strike :": "when this card attacks ,",
    f"{_ON} $WORD (or / SLASH) on? $WORD {_HEADED}": lambda one, other: _either(one, other),
    **{f"{_ON} ({words}) (the field)? {_HEADED}": f"when this card {event} ," for words, event in _SELF.items()},
    f"{_ON} (equip|equipped|equipping) {_HEADED}": "when you equip this card ,",
    f"{_ON} buddy call|called {_HEADED}": "when this card is buddy called ,",
    f"{_ON} (direct hit / dealing? damage dealt? to your opponent / dealing damage / damage dealt) {_HEADED}": (
        "when this card deals damage to your opponent ,"
    ),
    f"{_ON} (taking damage / damage taken) {_HEADED}": "when you are dealt damage ,",
    f"{_ON} destroying a monster {_HEADED}": "when this card destroys a monster ,",
    "Opening on $(Whose Head / your opponent) $WORD &(:|,|->)": lambda who, what: _of_others(who, what),
    "<^ $(Whose Head) $destroyed|called|attacks|dies &(:|->)": lambda who, what: _of_others(
        who, what.replace("dies", "die")
    ),
    "<^ &(Whose? life|hand|gauge Bound :)": "if",
    "<^ if|while $center|left|right &(:|,|->)": "while this card is in your {0}",
    "Opening on destroy|death &(by / from)": "when this card is destroyed",
    "cannot be (the|a)? (target|chosen) (of|for|by) a? attack~": "cannot be attacked",
    "<^ (if|while)? in (the|your) $center|left|right &(:|,|->)": "while this card is in your {0}",
    "<^ $when|if it &(attack~|enter~|die~|hit~|destroy~|deal~|leave~ / is destroyed|attacked|called|placed)": (
        "{0} this card"
    ),
    "<when|if &((call|equip|cast|discard) this card)": "you",
    "$when|if|while this card (stay~|is)? in $((the|your) center|left|right)": "while this card is in {1}",
    "during the battle (that|when|where) this card attack~|attacked": "during the battle in which this card attacks",
    "$(during the battle in which this card attacks ,) it": "{0} this card",
    "destroyed by (battle or (by)? a? card? effect~ / card effects or (by)? battle)": "destroyed",
    "(upon|on|after) (entering the field / being called|played (to the field)?)": "when this card enters the field",
    "$(your opponent cannot call WORDS to) their &center|left|right": "{0} the",
    "even (with|if) (your|the)? center (is)? (filled|occupied|full|taken) / even with a monster in (your|the) center": (
        "even if there is a monster in your center"
    ),
    "<^ (its)? attack~ &cannot": "this card's attack",
    "cannot call &((to|in|on) (the|your)? center|left|right)": "cannot be called",
    "<when|if &((called|placed|played|destroyed|attacked|discarded|returned) (from|by|in|on|to|into))": "this card is",
    "Opening on link attack with $(Quantity? Kind)": lambda kind: f"when this card link attacks with {_counted(kind)}",
    "Opening on (your opponent's spell cast? / your opponent cast~ spell) &(:|,|->)": (
        "when your opponent casts a spell"
    ),
    "Opening on your? spell cast &(:|,|->)": "when you cast a spell",
    "<^ $(no other? Head Place? / NUMBER or more|less Kind Place) &:": "if you have {0}",
    "<^ $(at the end of the battle that) it": "{0} this card",
    "Opening after (its|this)? attack &(:|,|->)": "at the end of the battle in which this card attacked",
    "this card attack hit~ your opponent": "this card attacks and deals damage to your opponent",
    "when this card destroy &,": "when this card is destroyed",
    "cannot be bounced": "cannot be returned to hand",
    "$(you have / your opponent has|have) $life|gauge $NUMBER card~? $(or less|more)?": (
        lambda who, what, number, way: _stock("your" if who == "you have" else who, what, number, way)
    ),
    # Other games' verbs, and tenses
    "(once|after|as) &(this card !(is|has) / you call|cast|equip)": "when",
    "(normal or special / normal|special|superior) $call|called|calls": "{0}",
    f"$(when {_SUBJECT}) (was|were|be|got|get~|are|being|become~"
    " / has|have been?) &(destroyed|attacked|called|discarded"
    f"|returned|put|sent|placed|played|equipped|rested / {_UNDONE} (Pause / by))": "{0} is",
    f"<is|be|are|was $({_UNDONE}) &(Pause / by|to|into|from|on|in)": lambda verb: _DONE[verb],
    "cannot $(destroy|nullify|reduce|return) &(by / Pause / into|to (the|your)? hand)": lambda verb: (
        f"cannot be {_DONE[verb]}"
    ),
    "cannot $rest|attack by": lambda verb: f"cannot be {_DONE[verb]} by",
    f"$(when {_SUBJECT}) $destroyed|discarded|called &(Pause / by|from)": "{0} is {1}",
    "would die": "would be destroyed",
    "die|dies|died / is dead": "is destroyed",
    "is (put|sent|dropped) (from your hand (into|to) (the|your) drop zone /"
    " (into|to) (the|your) drop zone from your hand)"
    " (by being discarded)?": "is discarded",
    "(is (put|sent) / go|goes) (in|into|to) (the|your|a) drop zone": "is put into the drop zone",
    "is sent": "is put",
    "is (returned|bounced) (from the field)? (to|into) $(your|the"
    " / its owner's) hand (from (the|your) field)?": lambda whose: (
        f"is returned to {'your' if whose == 'the' else whose} hand"
    ),
    "is bounced": "is returned to your hand",
    f"$(when|if {_SUBJECT}) (etb~ /"
    " (come~|came|appear~|arrive~|go|goes|enter~|entered) (in|into|to|on)? (the field / in)"
    " / (come~ out|in / appear~|arrive~|enter~) &(Pause / you / Verb)"
    " / is (called|placed|played|put|deployed) (in|into|to|on the field)?"
    " &(Pause / you / Verb / from Whose Pile Pause))": ("{0} enters the field"),
    f"$(when|if {_SUBJECT}) (is called|placed|played|put / come~|enter~)"
    " (in|into|to|on) $(Whose field|center|left|right"
    " / the center|left|right)": "{0} enters {1}",
    "when you call|play this card": "when this card enters the field",
    "(is removed from / exit~ / go|goes out of|from / leave~ from) the field": "leaves the field",
    "(perform~|make~|do|does|declare~|launch|launches|join~ / participate~ in) a? link attack": "link attacks",
    "(perform~|make~|declare~|launch|launches) a? attack": "attacks",
    "declare~ a direct attack / attack~ directly": "attacks your opponent",
    "is (chosen|target) (for|of|as|by) a attack target? / (become~|is) the target of a attack": "is attacked",
    "prevent all battle damage (that would be dealt to you / you would take)": (
        "prevent all damage you would take by attacks"
    ),
    "(deal~|do|does|make~|give~|cause~) battle damage (to (your opponent / a fighter))?": (
        "attacks and deals damage to your opponent"
    ),
    "(do|does|make~|give~|cause~ / <card|monster dealt) damage &(to / Pause) !(to your opponent WORD? this turn)": (
        "deals damage"
    ),
    "<card|monster|it (hit~|damage) (your opponent / a fighter / the? vanguard) directly?": (
        "deals damage to your opponent"
    ),
    "this card's attack hit~ (your opponent / a fighter)": "this card attacks and deals damage to your opponent",
    "deal~ damage to a fighter": "deals damage to your opponent",
    "$(destroy~ Thing) (by|in|with|through a? battle|attack|attacking)": "{0} by an attack",
    "destroyed (by|in|through) a? battle": "destroyed by a attack",
    "by an attack": "by a attack",
    "<when|if $(you / your opponent) (get~|got|took|take~|is|are dealt?) (damage|damaged|hit)": lambda who: (
        "you are dealt damage" if who == "you" else "your opponent is dealt damage"
    ),
    "<when you (heal|recover|regain|restore) life? &Pause": "you gain life",
    "$(when|cannot|if Fighter? cannot?) (play~|use~|activate~) $(Quantity? Adjective* spell~|impact~) card~?": (
        "{0} cast {1}"
    ),
    "$(when|cannot|if Fighter? cannot?) play~ $(Quantity? Adjective* ATTRIBUTE? monster~) card~?": "{0} call {1}",
    "$(when|cannot|if Fighter? cannot?) (play~|use~) $(Quantity? Adjective* item~) card~?": "{0} equip {1}",
    "$(when Fighter (cast~|call~|equip~|draw~|discard~)) $(spell|monster|item|card|impact)": "{0} a {1}",
    "when you discard this card": "when this card is discarded",
    "@play this card when|if your opponent (attack~ / is attacking) &Pause": (
        "@play this card during a attack on your opponent's turn"
    ),
    "when your opponent attack~ you &Pause": "when you are attacked",
    "if &(this card (enters|leaves|attacks|destroys|deals"
    " / is destroyed|discarded|attacked|returned) !(WORDS this turn))": "when",
    # Phases
    "Opening (at|on|in|when)? the? (start|begin) of? (each of)? $(Whose / each) turn~": "at the start of {0} turn",
    "Opening (at|on|in|when)? the? end of? (each of)? $(Whose / each) turn~": "at the end of {0} turn",
    "Opening (at|on|when)? $Whose turn $start~|end~|begin~": lambda whose, edge: (
        f"at the {'end' if edge.startswith('end') else 'start'} of {whose} turn"
    ),
    "Opening each $Whose turn $start|end": "at the {1} of {0} turn",
    "Opening (at|when|in|on) the? $start|end of? turn of $(you / your opponent)": lambda edge, who: (
        f"at the {edge} of {'your' if who == 'you' else who + chr(39) + 's'} turn"
    ),
    "Opening when you $start|end your turn": "at the {0} of your turn",
    "Opening (at the start of / during|in|on|at) (each of)? $(Whose / each) $start|end phase~": (
        "at the {1} of {0} turn"
    ),
    "at the start of the next? end phase / Opening during|at the end phase of this turn": "at the end of this turn",
    "Opening (at|on)? the? start of? battle on $Whose turn": "at the start of {0} attack phase",
    "Opening (at|on)? the? start of? $(Whose main|attack|final phase)": "at the start of {0}",
    "Opening when? $(Whose main|attack|final phase) start~|begin~": "at the start of {0}",
    "at the end of the|a battle (that|when|where / in which) this card attack~|attacked": (
        "at the end of the battle in which this card attacked"
    ),
    "Opening (after|when) this card (finish|finishes|finished) attack|attacking / Opening after attacking": (
        "at the end of the battle in which this card attacked"
    ),
    "!<attack|battle (in|on / while|if|when it is) $(Whose turn)": "during {0}",
    "!<attack in|on $(Whose main|attack|final phase)": "during {0}",
    "<^ $(Whose turn) only? &(:|,)": "during {0}",
    "<^ during the end phase &:": "at the end of each turn",
    # Conditions
    "<if|while|unless|when|and|only|or $Whose? $(life|hand|gauge|deck / drop zone) (size|count)?"
    " (is|are|has|have|left|remain~)? at? $NUMBER"
    " life? $(or less|more)? card~? (in it / left)? &(Pause / Effect / only|by)": _stock,
    "<if|while|unless|when|and $(you / your opponent) (is|are) at"
    " $NUMBER life? $(or less|more)? life?": lambda who, number, way: _stock(who, "life", number, way),
    "<if|while|unless|when|and $Whose? $life|gauge|hand (is|are)? ($less|more than / $LESS / $>)"
    " (your opponent|opponent's / yours|you|your) (life|gauge|hand)?": lambda whose, what, *way: _behind(
        whose, what, "".join(way)
    ),
    "<if|while|unless|when|and $Whose? $(hand|gauge / drop zone)"
    " (is empty / empty / has|have no cards?)": lambda whose, what: (
        f"{_have(whose)} no gauge" if what == "gauge" else _stock(whose, what, "no", "")
    ),
    "<if|while|unless|when|and your opponent has|have no center monster~?": (
        "your opponent does not have a monster in their center"
    ),
    "<if|while|unless|when|and (you have)? no hand card~?": "you have no cards in your hand",
    "<if|while|unless|when|and in|on $(Whose Zone) (have|has / there is|are) $(Quantity? Kind)": "there is {1} in {0}",
    "<if|while|unless|when|and ((there is)? no monster~ in (the|your)? center /"
    " (there is / you have)? no center monster~?)": "you do not have a monster in your center",
    "<if|while|unless|when|and $Whose? the? center is? (empty|open|free|vacant)": lambda whose: (
        f"{whose or 'your'} center is empty"
    ),
    "<if|while|unless|when|and $(Whose Zone) (has|have|contain~) $(Quantity? Kind)": "there is {1} in {0}",
    "<if|while|unless|when|and (have|has|control)": "you have",
    "<if|while|unless|when|and $(you / your opponent) (do|does? not|no have|has|control~ any? / have|has not got?)"
    " $(Count? Kind)": (
        lambda who, kind: f"{'you do' if who == 'you' else 'your opponent does'} not have {_counted(kind)}"
    ),
    "$(you have / your opponent has|have / there is|are) $(!Quantity Kind)": lambda have, kind: (
        f"{have} {_counted(kind)}"
    ),
    "<if|while|unless $(Quantity Kind) (is|are|exist~|remain~)? $Place &(Pause / Effect)": "there is {0} {1}",
    "<if|while|unless $(NUMBER (or less|more)? gauge / NUMBER life (or less|more)?) &Pause": "you have {0}",
    "<if|while|unless $(Quantity? Adjective* (item|ATTRIBUTE)) is? equipped": lambda item: (
        f"you have {_counted(item)} equipped"
    ),
    "<if|while|unless you are? (equip|equipping|holding|wielding) $(Quantity? Kind)": lambda item: (
        f"you have {_counted(item)} equipped"
    ),
    "<if|while (is)? &(in (the|your) center|left|right / rested|standing|attacking Pause)": "this card is",
    "this card is in the $center|left|right": "this card is in your {0}",
    "$(life / gauge / Pile) (left|remaining) &Pause": "{0}",
    "if (you (do|did) (so|this|that|it) / you did &Pause / so &, / (paid|done|pay|do) &(,|:) / you pay|paid (it"
    " / the cost)? &,)": "if you do",
    "(,|;)? and if you do !not ,?": ". if you do ,",
    "(else / if not) &(,|: / Effect) ,?": "otherwise ,",
    "if $(ATTRIBUTE / monster|spell|item) &(,|:|->)": "if it is a {0}",
    "if (it / that card / the card) is $(!Quantity Head)": "if it is a {0}",
}


def _counted(kind: str) -> str:
    return kind if kind.split()[0] in ("a", "another", "no") or kind[0].isdigit() else f"a {kind}"


def _event(word: str) -> str | None:
    return next((event for words, event in _SELF.items() if " " not in words and word in words.split("|")), None)


def _either(one: str, other: str) -> str | None:
    return f"when this card {_event(one)} or {_event(other)} ," if _event(one) and _event(other) else None


def _of_others(who: str, what: str) -> str | None:
    if who == "your opponent":
        deeds = {"cast": "casts a spell", "call": "calls a monster", "draw": "draws a card", "equip": "equips a item"}
        return f"when {who} {deeds[what]}" if what in deeds else None
    return f"when a {who} {_event(what)}" if _event(what) else None
