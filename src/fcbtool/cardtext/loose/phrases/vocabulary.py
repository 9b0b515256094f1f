"""Other games' words, shorthand and misspellings, as this game's words."""

from typing import Final

from fcbtool.cardtext.loose.rewriting import Table

_SAME: Final = {
    "a": "an", "and": "&", "cannot": "can't cant cann't unable", "do not": "don't dont", "does not": "doesn't doesnt",
    "is not": "isn't isnt", "are not": "aren't", "did not": "didn't", "has not": "hasn't", "have not": "haven't",
    "will not": "won't", "you are": "you're youre", "you have": "you've", "you would": "you'd", "you": "u we us you'll",
    "there is": "there's theres", "that is": "that's", "your": "ur our my yr", "up to": "upto",
    "until": "till til untill", "into": "onto",
    "at least": "atleast", "among": "amongst", "when": "whenever everytime", "while": "whilst", "the": "teh",
    "with": "wth", "without": "w/o", "opponent": "opp oppo oponent opponant rival foe adversary",
    "opponent's": "opp's opps opponents opponents' opponent' foe's rival's enemy's enemies' enemys",
    "fighter": "player", "fighters": "players", "fighter's": "player's players'",
    "owner's": "owners owners' controller's", "monster": "creature unit minion follower mon mob rearguard character",
    "monsters": "creatures units minions followers mons mobs rearguards characters",
    "monster's": "creature's unit's minion's monsters'", "item": "artifact", "items": "artifacts equipments",
    "spell": "sorcery magic", "spells": "sorceries", "deck": "library", "decks": "libraries",
    "drop zone": "graveyard graveyards gy gys grave dropzone cemetery dz", "field": "battlefield board stage feild",
    "center": "centre middle", "gauge": "gauges guage gage", "power": "pow pwr strength pw",
    "defense": "def defence toughness", "critical": "crit crits atk criticals", "size": "level lv lvl sz grade",
    "life": "lp hp lifepoints lifepoint health lives lifes", "damage": "dmg damages", "soul": "material",
    "souls": "materials", "start": "beginning begining", "less": "fewer lower smaller lesser",
    "more": "greater higher bigger larger", "maximum": "max", "destroy": "ko pop defeat",
    "destroys": "kills slays retires kos defeats", "destroyed": "killed slain retired ko'd defeated",
    "nullify": "negate cancel null", "nullifies": "negates cancels",
    "nullified": "negated cancelled canceled countered", "call": "summon", "calls": "summons", "called": "summoned",
    "cast": "casted", "rest": "tap exhaust", "rested": "tapped exhausted", "stand": "untap restand unrest",
    "stands": "untaps restands", "standing": "untapped", "deal": "inflict", "deals": "inflicts",
    "dealt": "inflicted dealed", "take": "receive suffer", "takes": "receives suffers", "taken": "received",
    "choose": "select pick", "chooses": "selects picks", "chosen": "selected picked targeted choosen",
    "discard": "pitch ditch toss disc", "reveal": "excavate show", "revealed": "excavated", "double": "dbl",
    "sacrifice": "tribute sac", "sacrifices": "tributes sacs", "pay": "spend", "paying": "spending",
    "reduce": "decrease lessen", "reduced": "decreased lowered", "increase": "raise boost", "increased": "raised",
    "equipped": "equiped", "lose": "loose", "loses": "looses", "get": "obtain", "gets": "obtains", "give": "grant",
    "gives": "grants", "each": "every", "attack": "atks atack", "battle": "combat",
    "[penetrate]": "penetrate pen penetration", "[soulguard]": "soulguard", "[counterattack]": "counterattack",
}  # fmt: skip
WORDS: Final = {loose: official for official, looser in _SAME.items() for loose in looser.split()}

_NOT_A_CARD: Final = (
    "card|card's|cards|turn|turn's|battle|ability|effect~|damage|way|game|fight|attack|phase|skill|cost"
)
_THEIRS: Final = "(Zone / hands|life|turn~|next|top|effect~|ability|abilities / attack|main|final|end|start phase)"


def _beyond(sign: str, number: str) -> str:
    """Small numbers are counts, for which "less than 3" is "2 or less"."""
    way, value = "less" if sign in ("<", "less", "under", "below") else "more", int(number)
    if not 0 < value < 100:
        return f"{way} than {value}"
    return f"{value - 1} or less" if way == "less" else f"{value + 1} or more"


TABLE: Final[Table] = {
    # Small words
    "<on|upon kill|slay": "destroying a monster",
    "kill|slay|eliminate|annihilate|obliterate|vanquish / blow up / wipe out?": "destroy",
    "you are &(Zone / life|turn|opponent|opponent's)": "your",
    "owner &(hand|deck|gauge|drop)": "owner's",
    "face -? up": "",
    "<a|this|play|plays|cast|casts order": "spell",
    "$NUMBER card's": "{0} cards",
    "<card|it|cannot|can|monster $attack~ to &(your|the|a|opponent|opponent's|enemy|fighter|monster~)": "{0}",
    "<cannot|can attack fighter": "attack your opponent",
    "can not / (is|are cannot to)": "cannot",
    "(is|are able / is|are allowed) to": "can",
    "(each|any time / anytime) !(per / END)": "when",
    "as|so long as": "while",
    "in case|event that? / provided that?": "if",
    "his (or / SLASH) her / his|her &(Zone / hands|owner's|turn|life)": "their",
    "(he (or / SLASH) she / that fighter) &(discard~|draw~|lose~|take~|mill~|put~|may|must|cannot)": "they",
    "there &(hand|deck|gauge|drop|field|owner's)": "their",
    "it's|its &(a|not|the !card / your|in|on|attacking|rested|attacked|destroyed|called / size NUMBER)": "it is",
    "it's": "its",
    "your &(being|attacked)": "you are",
    "<in|on|from|to|into|of|shuffle|search|if|during you &(hand|deck|gauge|field|center|life|turn / drop zone)": "your",
    "<less|more|other then": "than",
    "and then": ", then",
    "(,|; and? / and / <^) (also / after that / afterwards|afterward / in addition / additionally) ,?": (", and"),
    "<^ , and": "then ,",
    "you|they will|shall &take|get": "you would",
    "will|shall|immediately|please|successfully": "",
    "you must &!pay": "you",
    "you (can|may choose to / can !only)": "you may",
    # Keywords
    "[? soul -? guard ]?": "[soulguard]",
    "[? counter attack ]? !with": "[counterattack]",
    "[? $double|triple|quadruple|hextuple attack|critical ]? !(SIGNED / NUMBER)": "[{0}_attack]",
    "[? (lifelink / life link) ]? :? $NUMBER ]?": "[lifelink_{0}]",
    "[ $KEYWORD ] / [ $power|critical|defense|size ]": "{0}{1}",
    "[ $act|counter|set|move|rest|stand ]": "[{0}]",
    "$([rest]|[stand])": lambda word: word[1:-1],
    "[ $call|cast|equip cost ] / !<you|opponent's|opponent"
    " $call|cast|equip|calling|casting|play cost": lambda one, other: "[{}_cost]".format(
        {"calling": "call", "casting": "cast", "play": "cast"}.get(other, one or other)
    ),
    "<^|, $move|set &(END / ,|:|and / SLASH / KEYWORD / OPEN)": "[{0}]",
    "$(KEYWORD / get~|gain~|has|have|with|and|it|them / SLASH) move !(it|this|that|a|your|to / NUMBER)": "{0} [move]",
    # The card itself
    "this unit|monster|spell|item|weapon|permanent|equipment|impact|guy|one / cardname|itself": "this card",
    "this monster's|item's|spell's|weapon's / this cards &(Stat / size|soul~|attack~|damage|battle|effect~)": (
        "this card's"
    ),
    "<rest|stand|destroy|sacrifice|bounce|return|discard|drop|call|give self": "this card",
    "self &(Stat / SIGNED / get~)": "this card",
    f"this !({_NOT_A_CARD})": "this card",
    "this &(attack (Pause / alone / your|a|opponent)) !(attack cannot|is)": "this card",
    "<nullify this card attack": "the attack",
    "this card &(Stat !SIGNED / soul)": "this card's",
    "this effect|skill": "this ability",
    # Zones
    "discard|drop|trash|junk pile|area /"
    " (<your|the|their|opponent's|from|in|into|own trash|discard) !(Count / it|them|zone)": ("drop zone"),
    "<your|the|their|opponent's|opponent|owner's|from|in|into|own drop !zone": "drop zone",
    "<to|-> drop &(Pause / from)": "drop zone",
    "$gauge|deck|center|left|right zone|area|circle|slot|position|spot|side !of": "{0}",
    "side of the? field": "field",
    "<in|into|from|to|enter|enters|leave|leaves play !(this|it|a|that / NUMBER)": "the field",
    "<your|their|its own": "",
    "own &(Zone / Type / ATTRIBUTE / life|turn|size)": "your",
    "life point~|total / point~ of life": "life",
    "point~ of? &damage": "",
    "attack power|point~ / power point~": "power",
    "critical value|hit~ / critical point~": "critical",
    "defense power|point~": "defense",
    "$NUMBER g": "{0} gauge",
    "$SIGNED g": "{0} gauge",
    "battle phase|step": "attack phase",
    "standby|draw|stand phase|step / upkeep": "start phase",
    "end step": "end phase",
    # Fighters
    "(enemy|opposing|opponent|opponent's|other|opposite) fighter|hero|leader / <to face": "opponent",
    "(enemy|opposing|opponent|other) fighter's": "opponent's",
    "<a|target|another|random|each|1 enemy &(Pause / for|until|get~|is|die~|attack~|with|to)": "enemy monster",
    "enemies": "enemy monsters",
    "ally &(Pause / for|until|get~|is|die~|attack~|with|to"
    " / destroyed|call|called|enter~|death / SIGNED / Stat)": "your monster",
    "allies": "your monsters",
    "your? allied|friendly|ally": "your",
    f"(your|the|a|each|target|that)? opponent|opponent's|enemy|opposing &{_THEIRS}": "your opponent's",
    "(your / the &opponent|opponent's)? (opponent's|enemy|opposing / opponent !(NUMBER / SIGNED)) &(Adjective* Head)": (
        "your opponent's"
    ),
    "(all? your / the|a|each|target|that)? (opponent|enemy / opponent's"
    " &(control~|cannot|discard|lose|take|draw|cast|call|have))": ("your opponent"),
    "your your": "your",
    "$(Count / all) your opponent &size": "{0} your opponent's",
    "<of your opponent's &Pause": "your opponent",
    "both fighter~ / all fighters / everyone / each fighters": "each fighter",
    "yourself": "you",
    "$(neither you) or": "{0} nor",
    "$(<when your opponent WORDS , WORDS to) that fighter": "{0} your opponent",
    "<you was|were": "are",
    "<you|opponent lost &NUMBER": "lose",
    "<^|, your opponent :": "your opponent",
    "this card attack &cannot": "this card's attack",
    "the? defending fighter": "your opponent",
    "$Whose all": "all {0}",
    "$NUMBER point~ &Pause": "{0}",
    "your opponent (must / has to / have to / need~ to?)": "your opponent",
    "(make|force|have|let) your opponent to? &(discard|draw|lose|mill|drop|sacrifice|take)": "your opponent",
    # Amounts
    "$NUMBER x / x $NUMBER &Head": "{0}{1}",
    "<or|and below|under|down": "less",
    "<or|and above|over|up !to": "more",
    "$NUMBER and $less|more": "{0} or {1}",
    "(AT_MOST / (no|not more than / (do|does|is)? not over|above|exceed / at most / less than or equal to?)) $NUMBER": (
        "{0} or less"
    ),
    "(>= / (no|not less than / at least / more than or equal to?)) $NUMBER": "{0} or more",
    "($LESS / $>|under|below|over|above / $less|more than) $NUMBER": lambda a, b, c, number: _beyond(
        a or b or c, number
    ),
    "(= / equal~ to?) &NUMBER": "",
    "<have|has $(Adjective* Head) $NUMBER card~ $(or less|more)?": "{1} {2} {0}",
    "$NUMBER $(Type / ATTRIBUTE Type?) or $less|more": "{0} or {2} {1}",
    "$NUMBER $gauge or $less|more": "{0} or {2} {1}",
    "$NUMBER or $less|more life": "{0} life or {1}",
    "!<card's|monster's|its $size|power|critical|defense (of / is) &NUMBER !(NUMBER of)": "{0}",
    "!<size $NUMBER $(or less|more)? size !NUMBER": "size {0} {1}",
}
