"""Labels, costs, restrictions and limits, which official cards give in a fixed form and place.

`¶` ends an ability, `[cost]` stands for the card's own kind of cost, and `@limit 1 turn` for a limit that is yet to be
put at its ability's end.
"""

from typing import Final

from fcbtool.cardtext.loose.rewriting import OWN_NAME, Table, rewritten

_RATE: Final = (
    "($once|twice / $NUMBER time~|use~? / $1 x?) only? (per|a|each|in / SLASH) (a|1|each)?"
    " $turn|game|battle|duel|fight|match only?"
)
_USE: Final = (
    "(use|activate|play|cast|do|trigger|used|activated|played|triggered|call|called|usable|activates|triggers|work~)"
)
_COST: Final = "([call_cost]|[cast_cost]|[equip_cost])"
_WHEN: Final = "if|when|while|during"


def _limit(word: str, number: str, one: str, per: str) -> str:
    times = {"once": "1", "twice": "2"}.get(word, number or one)
    return f"@limit {times} {per if per in ('turn', 'battle') else 'game'}"


_PAYING: Final[Table] = {
    "<^|,|and $NUMBER $gauge|life": "pay {0} {1}",
    "<^|,|and $gauge|life $NUMBER": "pay {1} {0}",
    "(SLASH / PLUS) &NUMBER": "and pay",
    "pay pay": "pay",
    "$(NUMBER gauge|life) $SIGNED $gauge|life": lambda first, amount, what: f"{first} and pay {amount[1:]} {what}",
    "$(NUMBER gauge|life) &(NUMBER gauge|life)": "{0} and pay",
    "paying": "pay",
    "discarding": "discard",
    "sending": "send",
    "resting": "rest",
    "putting": "put",
    "tributing|sacrificing": "sacrifice",
    "retire &(this card / (Count / another) (of your)? Kind !Place)": "sacrifice",
    "<^|,|and $NUMBER (discard~ / card~ from your? hand) &Pause": "discard {0} card",
}


def _price(words: str) -> str:
    return rewritten(words, _PAYING)


LIMITS: Final[Table] = {
    "[ $(WORD SLASH turn / once per turn / opt) ]": "( {0} )",
    "attack~ (twice / 2 time~) (per|each|a / in a|1|each) turn": "@attack twice",
    "attack~ 3 time~ (per|each|a / in a|1|each) turn": "@attack thrice",
    "(you may|can only (use|activate|cast|play|call|equip) (this|each|the ability|effect of)? NAME / NAME"
    f" (can|may) only? be Played only?) {_RATE}": (lambda *rate: f"{_limit(*rate)} {OWN_NAME}"),
    "(you may|can only (use|activate|cast|play) / limit|only|maximum :?) 1 (copy of)? NAME (per|each|a) turn": (
        f"@limit 1 turn {OWN_NAME}"
    ),
    "(you may|can only? (use|activate) $QUOTE only? / $QUOTE (can|may only? be used|activated only?"
    f" / only activates)) {_RATE}": (
        lambda one, other, *rate: f"{one or other} @named {_limit(*rate).split()[1]} {_limit(*rate).split()[2]}"
    ),
    "(OPEN / ,|and)? (limit|limited (:|to)? / maximum / hard)? (you may|can? / (this ability|card / it)"
    f" (can|may|is)? / can)? only? be? {_USE}?"
    f" (this ability|card / it)? only? {_RATE} CLOSE? !(Stat / SIGNED)": _limit,
    "(OPEN opt CLOSE / ,? opt / (limit|maximum) 1 (per|each) turn)": "@limit 1 turn",
    "@named 1 $WORD": "can only be used once per {0}",
}

# These come before the other tables, which then find a price's verbs where a clause begins.
LABELS: Final[Table] = {
    "<^ ([ auto|cont|continuous|passive|static|trigger|effect ] /"
    " auto|cont|continuous|passive|static|trigger|triggered|effect|ability|aura|ongoing"
    " (effect|ability)? &(:|- / OPEN / @limit)) (:|-)?": "",
    "<^ (act|active|activate|activated|ignition|action) (ability|effect)? &(:|- / OPEN / END)": "[act]",
    "<^|[act] OPEN (on the)? field CLOSE :?": "",
    "<^|[act] OPEN $(center|left|right / left (or / SLASH) right) CLOSE :?": lambda areas: (
        f"while this card is in your {areas.replace('/', 'or')} ,"
    ),
    "<^|[act] OPEN (from|in)? ($hand / drop zone?) CLOSE :?": lambda hand: (
        f"if this card is in your {hand or 'drop zone'} ,"
    ),
    "<^ [? (counter / instant speed? / flash / quick (-? play)? / reaction|fast / blitz) (spell|effect)? (:|-|,|]"
    " / END / &OPEN)": "[counter]",
    "<^ $(TEXT?) OPEN (quick effect? / counter / [counter] / instant speed?) CLOSE": "[counter] {0}",
    "<^ [counter] act :?": "[counter] [act]",
    "<^ [act] (:|SLASH)? ([counter] / counter :)": "[counter] [act]",
    "<^ (continuous|permanent|field) spell? END": "[set]",
    "$([act]|[counter]) (:|-|,)": "{0}",
    "<^ $QUOTE (:|-)? $([counter]? [act] / [counter])": "{1} {0}",
    "<^|[act]|[counter] $QUOTE (:|- / &(Trigger / on|if|during|you / Verb))": "{0} :",
    "(choose|use|activate|apply|do) (and use)? 1 (of (the following / these|this) card? $NUMBER?)?"
    " (effect~|option~|abilities|ability|mode)? (below)? (:|-|;|.|,)* &・": (
        "choose and use one of the following {0} ."
    ),
    "(choose|use) 1 (:|-) $WORDS (SLASH / ;? or / ;) $WORDS END": (
        "choose and use one of the following . ・ {0} . ・ {1}"
    ),
    "{ t }": "rest this card",
    "<^|[act] rest &(:|,|->)": "rest this card",
    # The card's own cost
    f"<^ (cost~ / {_COST} / [ cost ] / price) :? (none|free|0 / 0 gauge / -) END": "",
    "<^ (Play this card with)? (cost / [ cost ]) :? [ $TEXT ] END": lambda price: f"[cost] {_price(price)}",
    f"<^ {_COST} :? [ $TEXT ] $(.? TEXT END)?": lambda price, more: (
        f"[cost] {_price(price)} {'¶ ' + more.lstrip('. ') if more else ''}"
    ),
    f"<^ ((additional|extra)? cost / {_COST} / [ cost ] / price)"
    " (:|-|is)? !(WORDS (:|->)) !: $TEXT END": lambda price: f"[cost] {_price(price)}",
    "<^ (this card / it)? (cost~|require~|need~) !(WORDS (:|->)) $(NUMBER !(sacrifice~ / Kind Place?) TEXT) (to Play"
    " (it / this card)?)? END": lambda price: f"[cost] {_price(price)}",
    "<^ (as a additional? cost)? (to|for|before / when you / in order to) (Play / casting|calling|using) (this card"
    " / it) ,? you? (must / have|need to?)? $(!may TEXT) END": (
        lambda price: (
            f"[cost] {_price(price)}" if price.split()[0] in ("pay", "discard", "sacrifice", "send", "put") else None
        )
    ),
    "<^ you? (must / have|need to?)? $(pay|discard|sacrifice|send|put|use TEXT) (to|for|before / in order to / when)"
    " (Play / casting|calling|using) (this card / it)? END": (lambda price: f"[cost] {_price(price)}"),
    "<^ (Play (this card / it)? / (this card)? (must / can|may only?) be Played) by"
    " $(paying|discarding|tributing|sacrificing|sending TEXT) END": (lambda price: f"[cost] {_price(price)}"),
    "<^ $(Play (this card)? only TEXT) ,? by $(paying|discarding|tributing|sacrificing|sending TEXT) END": (
        lambda needs, price: f"{needs} ¶ [cost] {_price(price)}"
    ),
    "<^ (require~|need~) $(Count Kind) $((on|in) Whose? the? Zone) (to Play (it / this card)?)? END": (
        "you may only @play this card if you have {0} {1}"
    ),
    "you can|may only control $NUMBER NAME END": f"you may only have {{0}} {OWN_NAME} on your field",
    "<^ (call|cast|equip|summon) (:|-) &(pay|discard|sacrifice / NUMBER gauge|life) !(WORDS (:|->)) $TEXT END": (
        lambda price: f"[cost] {_price(price)}"
    ),
    "<^ requires $NUMBER sacrifice~ END": "[cost] sacrifice {0} monster",
    "<^ (OPEN / [) $(pay? NUMBER gauge|life TEXT?) (CLOSE / ]) END": lambda price: f"[cost] {_price(price)}",
    # The price of one ability
    "you may (pay the)? cost [ $TEXT ] END": lambda price: f"you may {_price(price)}",
    "(you may (pay the)?)? cost [ $TEXT ] (,|:)? (and|then|to)?": lambda price: (
        f"you may {_price(price)} . if you do ,"
    ),
    "<[act]|turn|^ cost :? $WORDS (:|->|,|;)": lambda price: f"{_price(price)} :",
    "<^|[act]|turn|[counter] [? $(NUMBER gauge|life ((,|and"
    " / PLUS) WORDS / SIGNED life|gauge)?) ]? &(:|->)": lambda price: _price(price),
    "<, $(NUMBER gauge|life) &(:|->)": "pay {0}",
    "<^|,|:|-> (may / can &Verb)": "you may",
    "<^ (normal)? spell END": "",
    # When the card can be used
    "<^|[counter] (you may|can / this card (can|may) / can|may)? only? be? (Play / Played"
    f" / usable|playable|castable) (this card / it)? only $({_WHEN})": ("you may only @play this card {0}"),
    "<^|[counter] (you may|can / this card (can|may) / can|may)? only be? (Play / Played / usable|playable|castable)"
    f" (this card / it)? $({_WHEN})": ("you may only @play this card {0}"),
    "<^|[counter] (you may|can / this card (can|may) / can)? be? (Play"
    f" / Played) (this card)? $(({_WHEN}) TEXT) only END": "you may only @play this card {0}",
    f"<^|[counter] (can? (use|cast|play|activate) (this card)? / usable) $({_WHEN})": (
        "you may only @play this card {0}"
    ),
    "<^ $(Whose? life|hand|gauge Bound) only END": "you may only @play this card if {0}",
    "<^ (requirement|condition|req|requires|restriction) : if?": "you may only @play this card if",
    f"<^|[counter] only $({_WHEN}) $WORDS END": "you may only @play this card {0} {1}",
    "<^ (this card? cannot be Played / this? card? cannot be Played / you? cannot Play this card) unless": (
        "you may only @play this card if"
    ),
}

# These come last, when the clauses are in official words.
JOINTS: Final[Table] = {
    "<^|,|:|. $(choose Thing) (;|:|,|->) &(Verb / it|they|that)": "{0} , and",
    "$(you may? / Opening) $Price (and|,) $(choose Thing) (;|, and)": "{0} {1} . if you do , {2} , and",
    "$(you may? / Opening) $Price (:|;|-> / ,? (to|for / in order to) &Verb)": "{0} {1} . if you do ,",
    "$(may Price) ,? if you do ,?": "{0} . if you do ,",
    "$QUOTE? (:|->|-) !・": lambda title: f"{title} @title" if title else ",",
    "<^|[act]|[counter] $QUOTE @title": "{0}",
    "@title": ",",
    ";": ", and",
    "(PLUS / AMPERSAND) &Effect": "and",
    "<^ $(Trigger|if|while|during WORDS) &(you may / you? (draw|put|destroy|deal|gain|discard) (Count / the|up|all)"
    " / this card gets)": lambda lead: (
        None
        if lead.split()[-1] in ("you", "opponent", "and", "or", "when", "if", "may") or len(lead.split()) < 3
        else f"{lead} ,"
    ),
    "@play this card when &(you have|control / your opponent has|have / there / your center)": "@play this card if",
    ", ,": ",",
    "$(, and) and|then": "{0}",
    "<^ for each $Kind $Place? , $WORDS END": "{2} for each {0} {1}",
    "if you do , then": "if you do ,",
}

# These see a whole ability.
ACROSS: Final[Table] = {
    "<^ $([counter]?) nullify a? non link attack": (
        "you may only @play this card if it is not a link attack ¶ {0} nullify the attack"
    ),
    "<^ [counter] $(you may only @play this card WORDS (, and WORDS)?) . &WORD": "{0} ¶ [counter]",
    "$(destroy WORDS .) if you destroyed (a monster|card / it) (this way)? ,": "{0} if you do ,",
    "$(discard WORDS .) if you discarded (a card / it) (this way)? ,": "{0} if you do ,",
    "$(if you do , WORDS of) the destroyed|discarded $monster|card": "{0} that {1}",
    "$(look at|reveal / reveal) $(Top .) (put|choose) $(Count / up to NUMBER)"
    " $Kind &(into (the|your|its) owner's? Pile)": ("{0} {1} put {2} {3} from among them"),
    "$((search your deck for / at|reveal the top NUMBER? card~ of your deck)"
    " TEXT put it|them into) (its|their) owner's": "{0} your",
}

PRICE: Final[Table] = {
    "$(if WORDS ,)": "{0} @then",
    "(,|. and? / and) &put|pay|discard|rest|return|destroy": "&",
    "and &(NUMBER gauge|life)": "& pay",
    "@then": "",
}

# A spell that names its moment is cast then.
MOMENTS: Final[Table] = {
    "<^ $([counter]?) [act]": "{0}",
    "<^ [counter]? $(when WORDS) , &nullify": "you may only cast this card {0} ¶ [counter]",
    "<^ [counter] $(when WORDS) ,": "you may only cast this card {0} ¶ [counter]",
}
# "Counter target spell" says both what it does and that it is a [Counter].
ANSWERS: Final[Table] = {
    "<^ nullify the $spell|impact": (
        "you may only cast this card when your opponent casts a {0} ¶ [counter] nullify that {0}"
    ),
    "<^ nullify the call": (
        "you may only cast this card when your opponent calls a monster ¶ [counter] nullify the call"
    ),
}
