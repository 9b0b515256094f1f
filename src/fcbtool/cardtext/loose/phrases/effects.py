"""Loose ways to say what is done, and what a card gets."""

from typing import Final

from fcbtool.cardtext.loose.rewriting import Table

_INTO: Final = (
    "(back? (in|into|to) (Whose / the / (its|their|the)? owner's) (Pile / hands) / back? on the top|bottom of)"
)
_SOUL: Final = "this card's soul"
_HURTING: Final = (
    "(all|any|the)? (incoming damage / damage (that|which)? (you would? take|get"
    " / (would be|is)? (dealt|done|taken)? to you"
    " / taken (by you)?) / your damage taken)"
)
_CAUSE: Final = "((by|from) (attack~ / a attack / card effects) / other than by attacks)?"
_LESSENED: Final = "((is|be|are)? reduce~|reduced $to? by? $NUMBER / (is|become~) $0 / $SIGNED)"


def _top(count: str, whose: str = "your") -> str:
    return f"the top {'card' if count in ('1', 'a', '') else f'{count} cards'} of {whose} deck"


def _number(count: str) -> str:
    return "1" if count in ("a", "") else count.lstrip("+-")


def _charged(who: str, count: str) -> str:
    if who.startswith("your opponent"):
        return f"put {_top(_number(count), 'their')} into their gauge".replace("their", "your opponent's", 1)
    return f"put {_top(_number(count))} into your gauge"


def _uncharged(who: str, count: str) -> str:
    whose = "your opponent's" if who.startswith("your opponent") else "your"
    return f"put {_number(count)} card from {whose} gauge into the drop zone"


def _milled(who: str, count: str) -> str:
    if who.startswith(("your opponent", "they")):
        return f"""put {_top(count, "your opponent's")} into their drop zone"""
    return f"put {_top(count)} into your drop zone"


def _shifted(who: str, what: str, amount: str) -> str:
    """As in "opp -1 gauge" and "your life +2"."""
    if what == "gauge":
        return (_charged if amount[0] == "+" else _uncharged)(who, amount)
    fighter = "your opponent" if who.startswith("your opponent") else "you"
    if what == "life":
        return f"{fighter} {'gain' if amount[0] == '+' else 'lose'} {amount[1:]} life"
    return f"{fighter} {'draw' if amount[0] == '+' else 'discard'} {amount[1:]} card"


def _stats(*amounts: str) -> str | None:
    """Power and defense, or the three as cards print them. "+1/+1" is on another game's scale."""
    stats = ("power", "critical", "defense") if amounts[2] else ("power", "defense")
    given = {stat: amount for stat, amount in zip(stats, amounts, strict=False) if int(amount)}
    if any((abs(int(amount)) < 100) != (stat == "critical") for stat, amount in given.items()):
        return None
    return " and ".join(f"{stat} {_signed(amount, amounts[0][0])}" for stat, amount in given.items()) or None


def _signed(amount: str, way: str) -> str:
    down = way.startswith(("-", "lose", "reduce", "down", "less"))
    return amount if amount[0] in "+-" else f"{'-' if down else '+'}{amount}"


def _bonuses(stats: str, amount: str, way: str = "") -> str:
    return " and ".join(f"{stat} {_signed(amount, way)}" for stat in stats.split() if stat not in ("and", "/", ","))


def _lessened(to: str, number: str, zero: str, signed: str) -> str | None:
    if signed.startswith("+"):
        return None
    return f"is reduced {'to' if to or zero else 'by'} {number or zero or signed[1:]}"


def _always_less(cause: str, *how: str) -> str | None:
    return (less := _lessened(*how)) and f"damage you would take {cause} {less}"


def _once_less(turn: str, cause: str, later: str, *how: str) -> str | None:
    lasting = "for this turn ," if turn or later else ""
    return (less := _lessened(*how)) and f"{lasting} the next time damage would be dealt to you {cause} , it {less}"


def _placed(cards: str, goal: str) -> str:
    """A card goes to its owner's zone, so "the hand" is yours only for your own cards."""
    words = f" {cards} "
    theirs = " your opponent's " in words or " their " in words
    own = not theirs and (" your " in words or " among " in words or cards in ("this card", "the rest"))
    plural = cards.startswith(("all", "them", "up to", "those", "the top")) or cards[0] in "23456789"
    owner = "your" if own else "their owner's" if plural else "its owner's"
    if theirs and "drop" in goal:
        owner = "the"
    return f"{cards} {goal.replace('@', owner)}"


_STATS: Final = "(Stat ((and|, / SLASH) Stat)* !(SIGNED / NUMBER))"
_TURN: Final = "((for)? this turn)?"

TABLE: Final[Table] = {
    # Damage
    "Opening (it / this card) (deal~|do|does) &(NUMBER / damage)": "deal",
    "(do|give|make|cause) $NUMBER damage": "deal {0} damage",
    "Opening (deal|do|give|make)? damage $NUMBER &(to / Pause)": "deal {0} damage",
    "Opening (deal|do|give|make)? damage to your opponent $NUMBER &Pause": "deal {0} damage to your opponent",
    "(deal|give|do) $(your opponent / them) $NUMBER damage": "deal {1} damage to {0}",
    "Opening (damage|burn|ping|hit|hurt) $(your opponent / them) (for|by)? $NUMBER damage?": "deal {1} damage to {0}",
    "Opening (burn|ping) for? $NUMBER damage? (to your opponent)?": "deal {0} damage to your opponent",
    "Opening $NUMBER direct? damage": "deal {0} damage",
    "deal $NUMBER (direct? damage directly?)? (to|on|at|->)? (your opponent / your opponent's life) directly?": (
        "deal {0} damage to your opponent"
    ),
    "deal $NUMBER damage? &(Pause !instead / for each)": "deal {0} damage to your opponent",
    "deal $NUMBER instead": "deal {0} damage instead",
    "$Fighter (take~|get~ / is|are dealt) $NUMBER (damage / &Pause)": "{0} take {1} damage",
    "$(deal NUMBER damage) to them": "{0} to your opponent",
    "$(equal to the) $(destroyed|discarded|chosen|revealed|returned)"
    " $(monster~|monster's|card~|card's) $(Stat / size)": (
        lambda equal, done, kind, stat: f"{equal} {stat} of the {done} {kind.rstrip('s').rstrip(chr(39))}"
    ),
    "equal to that (monster~|monster's|cards|card's) $(Stat / size)": "equal to the {0} of that card",
    "$(deal NUMBER damage to your opponent) (,|and / , and / OPEN) (it / which|that)? (cannot be reduced"
    " / unreducible) CLOSE?": ("{0} . this damage cannot be reduced"),
    "<^ (it|damage)? cannot be reduced": "this damage cannot be reduced",
    "(non -? attack|battle / effect) $(damage (to you / you would? take / taken / dealt to you))": (
        "{0} other than by attacks"
    ),
    "<^|, attack|battle $(damage (to you / you would? take / taken / dealt to you))": "{0} by attacks",
    # Less damage
    "if a source would deal damage to you , prevent $NUMBER of that damage": "damage you would take is reduced by {0}",
    f"(prevent|block|nullify|stop|ignore) the next $NUMBER damage ({_HURTING} / (that would be dealt)? to you"
    f" / you would? take)? $({_TURN})": (lambda count, turn: _once_less(turn, "", "", "", count, "", "")),
    f"(prevent|block|nullify|stop|ignore) the next (instance of)? ({_HURTING} / damage) $({_TURN})": lambda turn: (
        _once_less(turn, "", "", "", "", "0", "")
    ),
    f"$(for this turn ,?)? reduce the? next ({_HURTING} / damage)"
    f" $({_CAUSE}) $({_TURN}) $to? by? $NUMBER": lambda *parts: _once_less(*parts, "", ""),
    f"$(for this turn ,?)? the? next ({_HURTING} / damage) $({_CAUSE}) $({_TURN}) {_LESSENED}": _once_less,
    "$(for this turn ,?)? the? next time (you would? (take|get / be|are dealt) damage / damage"
    f" (would be|is) dealt to you) $({_CAUSE})"
    f" $({_TURN}) ,? (reduce (it / that|the damage) $to? by? $NUMBER / $(prevent|nullify) (it / that|the damage) /"
    " (it / that|the damage)"
    " (is reduce|reduced $to? by?"
    " $NUMBER / become~ $0))": lambda turn, cause, later, to, count, stop, to2, count2, zero: _once_less(
        turn, cause, later, to or to2, count or count2, "0" if stop else zero, ""
    ),
    f"reduce {_HURTING} $({_CAUSE}) $({_TURN}) $to? by? $NUMBER": lambda cause, turn, to, count: (
        f"{'for this turn ,' if turn else ''} {_always_less(cause, to, count, '', '')}"
    ),
    f"!<next {_HURTING} $({_CAUSE}) {_LESSENED}": _always_less,
    f"Opening $SIGNED damage (taken / to you) $({_CAUSE})": lambda amount, cause: _always_less(
        cause, "", "", "", amount
    ),
    "Opening (you)? take $SIGNED damage": lambda amount: _always_less("", "", "", "", amount),
    "Opening take &(NUMBER less damage / no damage)": "you take",
    "you take no battle damage": "damage you would take by attacks is reduced to 0",
    "take damage less $NUMBER": "take {0} less damage",
    # Life, gauge and cards in hand
    "$(add|gain~|get~|lose~|heal|recover) $life|gauge $NUMBER card~?": "{0} {2} {1}",
    "Opening $(your opponent's|opponent / your|you)? (get~|gain~)?"
    " $SIGNED $life|gauge|card~ !(Place / into|to)": lambda who, amount, what: _shifted(who, what, amount),
    "Opening $(your opponent's / your|you)? $life|gauge $SIGNED": _shifted,
    "$increase|reduce $Whose? $life|gauge by? $NUMBER card~?": lambda way, who, what, count: _shifted(
        who, what, _signed(count, way)
    ),
    "Opening $Whose? $life|gauge is?"
    " $(increase~|increased|reduce~|reduced / go|goes? up|down) by? $NUMBER": lambda who, what, way, count: _shifted(
        who, what, _signed(count, way.split()[-1])
    ),
    "(heal~|recover~|regain~|restore~) (you|your life / life)? (for|by)?"
    " $NUMBER (life|damage)? (to you)? !(Kind / gauge)": "gain {0} life",
    "(get~|add|increase) $NUMBER (life / to your life) (to you)?": "gain {0} life",
    "Opening drain $NUMBER life (from your opponent)?": "your opponent lose {0} life , and you gain {0} life",
    "Opening gain &(NUMBER life)": "you gain",
    "<may you gain": "gain",
    "soul -? charge OPEN? $NUMBER CLOSE? / Opening (gain|get|add) $NUMBER soul~ &Pause": lambda *count: (
        f"put {_top(''.join(count))} into {_SOUL}"
    ),
    "(gauge? charge|ramp / Opening gauge) $Count (gauge / card~ into (your|the) gauge)? (from"
    " (the top of)? your deck)? !(Kind / from)": (lambda count: _charged("you", count)),
    "Opening you? (gain|get|add|increase|recover|regain)"
    " $Count more? gauge (from (the top of)? your deck)?": lambda count: _charged("you", count),
    "(add|put) $Count card~ (in|into|to) (your|the) gauge from the? top of your deck": lambda count: _charged(
        "you", count
    ),
    "(charge / Opening gauge &Top) $Cards ((in|into|to) (your|the) gauge)?": "put {0} into your gauge",
    "(destroy|remove|drop|discard|burn|drain|break|send|put) ($Count (card~"
    " (of|from|in) / of)? your opponent's gauge card~?"
    " / $Count gauge card~? (of|from) your opponent / your opponent's gauge $NUMBER card~?) ((into|to|in)"
    " (the|their) drop zone)?": (lambda *count: _uncharged("your opponent", "".join(count))),
    "(your opponent / they) (drop~|discard~|lose~|put~|send~) $Count (gauge / card~ from their gauge)"
    " ((into|to) (the|their) drop zone)? !(into|to)": lambda count: _uncharged("your opponent", count),
    "(pay|use|drop|discard) $Count card~ from your gauge / (use|drop|discard) $Count gauge": lambda one, other: (
        f"pay {_number(one or other)} gauge"
    ),
    "(pay|use) your? $gauge|life $NUMBER (card~|point~)?": "pay {1} {0}",
    "pay a $gauge|life": "pay 1 {0}",
    "(throw away|out / throw)": "discard",
    "(Opening / <you) drop &(Count card~ (Pause / to|for))": "discard",
    "$(each fighter / your opponent) $(WORD Count card~) , then &(draws|discards)": "{0} {1} , and",
    "$(draw~|discard~) $NUMBER more? &(Pause / for|to|at|randomly|when|during)": "{0} {1} card",
    "$(draw~|discard~) card !NUMBER": "{0} 1 card",
    "Opening draw &Pause": "draw 1 card",
    "$(draw~ Count) (more|extra|new|additional)? card~ (from (the top of)? (your|the|their) deck)?": "{0} card",
    "draw $Top": lambda top: f"draw {top.split()[2].replace('card', '1')} card" if top.endswith("your deck") else None,
    "$(discard~) $Count (card? random card~? / card~ randomly) $(from Whose hand)?": "{0} {1} card {2} at random",
    "randomly $(discard~ Count card~) $(from Whose hand)?": "{0} {1} at random",
    "$(discard~ Count card~ from Whose hand) random|randomly": "{0} at random",
    "$(your opponent / they) (discard~|drop~) $(Count card~) from their hand": "{0} discard {1}",
    "discard (all your hand card~? / all of? the? cards (in|from) your hand / (your entire|whole)? hand)": (
        "discard your hand"
    ),
    "$(your opponent / they)? (mill~ / self mill) $Count card~? (from (your|their) deck)? !(from|of)": _milled,
    "mill $(your opponent) for? $Count card~?": _milled,
    "mill $Count card~? (from|of) $(your opponent's) deck": lambda count, who: _milled(who, count),
    "(mill|discard|drop|dump|trash) $Top !(into|to)": lambda top: f"put {top} into the drop zone",
    # Looking and searching
    "(look (at)? / see|check|view|peek|watch at?) &(Top / your opponent's hand)": "look at",
    "(look at? / see|check|view) your opponent's hand": "look at your opponent's hand",
    "(open|flip) &Top": "reveal",
    "(the? (other|others|remaining|rest|leftover) (cards|card|ones|NUMBER cards?)? (of them / of the cards)?"
    " / the remainder|others)"
    " (go|goes|put|send|place|return / are put)? &(back? (into|to|in|on) (the|your) (Pile / top|bottom))": (
        "put the rest"
    ),
    "<put|send|return|place put the rest": "the rest",
    "Opening (bottom the? rest / the? rest bottom)": "put the rest on the bottom of your deck",
    "Opening (drop|discard|mill|trash) the? (rest|others|other) &Pause": "put the rest into your drop zone",
    "$(Count / up to NUMBER) (of them|those|these cards? / card~? (from|among|in) them|those|these cards?) !Head": (
        "{0} card from among them"
    ),
    "$(Count / up to NUMBER) revealed $Kind": "{0} {1} from among them",
    "$(Quantity Kind) (from|among) them|those|these cards?": "{0} from among them",
    "$(look at|reveal / reveal) $(Top (,|.|:|;|and|then)+ (you may)?) (put|add|take|choose|keep|get)? $(Count"
    " / up to NUMBER) $Kind?"
    " ((and|,)? (put|add) it|them)? &((into|to|in) (the|your) Pile)": lambda verb, top, count, kind: (
        f"{verb} {top} put {count} {kind or 'card'} from among them"
    ),
    "Opening (put|add|take|choose|keep)? $NUMBER &((into|to|in) (the|your) Pile / on the top|bottom)": (
        "put {0} card from among them"
    ),
    "Opening keep $NUMBER &Pause": "put {0} card from among them into your hand",
    "Opening (search|tutor) :": "search",
    "Opening $(Known / Thing) (go|goes|return~|come~) back? (into|to) (the|your) hand": "return {0} into the hand",
    "Opening (tutor|fetch) for? $Thing &END": (
        "search your deck for {0} , put it into your hand , and shuffle your deck"
    ),
    "Opening (tutor|fetch|find|search / look for) for? $(Quantity? Kind) ((in|from) your deck)? &(Pause / into|to)": (
        "search your deck for {0}"
    ),
    "search your deck &(Quantity Kind)": "search your deck for",
    "search your deck for $(!Quantity Kind)": "search your deck for a {0}",
    "$(search your deck for Thing) ,? &((into|to) (the|your) Pile)": "{0} , put it",
    "(shuffle (your|the)? deck afterwards? / shuffle &Pause)": "shuffle your deck",
    # Moving cards
    "shuffle your drop zone &into": "shuffle all cards from your drop zone",
    "this card's soul of this card": "this card's soul",
    "Opening (add|put|take|send|bring|place|move|return) &((into|to|in) (the|your) Pile Pause)": "put it",
    "Opening bounce $Cards (back? (into|to) (the / (its|their)? owner's) hand~)?": "return {0} into the hand",
    "(sacrifice|release) this card": "put this card into your drop zone",
    "your opponent (sacrifice~) $(Count Kind) (of their choice)?": (
        "your opponent puts {0} from their field into the drop zone"
    ),
    "sacrifice $(Quantity?) your? $(Adjective* Head Detail*) (on|from your field)?": lambda count, kind: (
        f"put {count or 'a'} {kind} from your field into your drop zone"
    ),
    "Opening (salvage|retrieve|recover|recycle / get|take back)"
    " $(Quantity Kind) (from|in (your|the) drop zone) &Pause": ("put {0} from your drop zone into your hand"),
    "Opening (revive|resurrect|reanimate / bring back) $(Quantity Kind)"
    " (from|in (your|the) drop zone)? &(Pause / by)": "call {0} from your drop zone",
    "(return|put|bring|place|play) $Cards back? (into|to|on) (the|your) field"
    " $(from your Pile)? (under your control)? &(Pause / by|without)": "call {0} {1}",
    "$(call Cards) (into|to|on) (the|your) field": "{0}",
    "Opening play $(Quantity Adjective* ATTRIBUTE? monster~ Detail* Place)": "call {0}",
    ",? (for free / (without|no) (need to)? paying|pay? (its|the|their|any)? (cost~ / KEYWORD) / ignoring its (cost~"
    " / KEYWORD))": ("without paying its cost"),
    "!<without (by paying|pay / paying / and pay / with pay|paying) (its|the|their)?"
    " $([call_cost]|[equip_cost]|[cast_cost]|cost~)": "by paying its {0}",
    "(attach|put|place|add|tuck) $Cards (to this card (as a? soul~)? / (under|beneath|underneath|into|in) this card"
    " (as a? soul~)?"
    f" / (into|to|in) (your|the|its)? soul (of this card)? !of / (to|in) {_SOUL})": f"put {{0}} into {_SOUL}",
    "(soul -? blast OPEN? $NUMBER CLOSE? / (detach|drop|discard|remove|pay|use) $Count (soul~ (from|of this card)?"
    " / card~ from"
    f" {_SOUL})) !(from|of|in)": lambda *count: f"put {''.join(count)} soul from this card into the drop zone",
    "(detach|drop|discard|remove|destroy|strip) $(Count soul~) (from|of|in) $Cards": (
        "put {0} from {1} into the drop zone"
    ),
    "Opening (drop|trash|dump) $(this card / Quantity Kind Place) &(Pause / to Verb)": "put {0} into the drop zone",
    f"(add|send|place|take|bring|move|get) $Cards &({_INTO} / into {_SOUL})": "put {0}",
    "<^|,|:|[counter] $(Count Kind) &(on the top|bottom of)": "put {0}",
    f"!<and|or Opening $(Quantity Kind Place / Top / this card) &({_INTO} / into {_SOUL})": "put {0}",
    f"Opening (choose) $(Quantity Kind Place) &({_INTO})": "put {0}",
    f"$(put|return) $(Quantity Kind) $({_INTO}) $(from Whose Zone)": "{0} {1} {3} {2}",
    "$(put|return Cards) back &(in|into|to|on)": "{0}",
    "$(put Quantity? Kind) (in|on) $(Whose Zone) &(in|into|to|on)": "{0} from {1}",
    "$(put Quantity Adjective* ATTRIBUTE? monster~|item~ Detail*) &(on the top|bottom of (its|their) owner's)": (
        "{0} on the field"
    ),
    "$(put Cards) (in|to) &((Whose / the / (its|their|the)? owner's) (Pile / hands))": "{0} into",
    "<put|return|shuffle $Cards (into|to) (the|their / (its|their|the)? owner's) $(Pile / hands)": lambda cards, zone: (
        _placed(cards, f"into @ {zone.removesuffix('s')}")
    ),
    "<put|return $Cards on the $top|bottom of (the|their / (its|their|the)? owner's) deck": lambda cards, end: _placed(
        cards, f"on the {end} of @ deck"
    ),
    "$(return Cards) into": "{0} to",
    "<^ this card enters (the field)? with $Top (as a soul / in its soul)": (
        "when this card enters the field , put {0} into this card's soul"
    ),
    "put them (back)? &(in any order)": "put them on the top of your deck",
    "$(Quantity Kind) become~ $rest|rested|stand|standing": lambda cards, way: (
        f"{'rest' if way[0] == 'r' else 'stand'} {cards}"
    ),
    "<^ (all)? your opponent's monster~ cannot attack this card / your opponent cannot attack this card": (
        "this card cannot be attacked"
    ),
    # Resting, standing and nullifying
    "(change|switch|turn|put|make) $Cards (to|into|in)?"
    " $rest|stand|rested|standing (position|state|mode)? &Pause": lambda cards, way: (
        f"{way[:4] if way[0] == 'r' else 'stand'} {cards}"
    ),
    "Opening (ready|refresh / stand|wake up) &Cards": "stand",
    "$(stand Cards) (up|again)": "{0}",
    "Opening (this card $can|may? stand~ again? / stand again?) &Pause": lambda may: (
        f"{'you may' * bool(may)} stand this card"
    ),
    "(nullify|block|stop|prevent|guard) (the|that|a|this|1)? (your opponent's)? (incoming|current)? attack"
    " (of your opponent)? !cannot": "nullify the attack",
    "(nullify|counter) (the activation of)? (a|1|the|that)? (your opponent's)? $spell|impact card?"
    " (your opponent cast~)? !(cast|ability|abilities|effect~)": ("nullify the {0}"),
    "(nullify|counter) (a|the|that) (monster spell / call)": "nullify the call",
    "nullify (the|that|its) activation": "nullify it",
    "(nullify / remove) (all of?)? $(its|their) effect~|abilities": "nullify {0} abilities",
    "nullify the effect~ of": "nullify the abilities of",
    "lose~ all? (its|their)? effect~": "loses all abilities",
    "Opening silence $Cards": "nullify the abilities of {0}",
    # Bonuses
    "$SIGNED SLASH $(SIGNED / NUMBER) (SLASH $(SIGNED / NUMBER))? !(SLASH / Stat)": _stats,
    "(a additional / additional|extra|another) &(SIGNED / NUMBER Stat)": "",
    "$(gain~|get~|lose~|has|have|with) $NUMBER"
    f" $(more|less|extra|additional)? ${_STATS} !(or less|more / Head)": lambda way, amount, more, stats: (
        None
        if way in ("has", "have", "with") and not more
        else f"gets {_bonuses(stats, amount, more if more == 'less' else way)}"
    ),
    "$(Stat SIGNED) (and|,) $NUMBER $Stat": lambda first, amount, stat: (
        f"{first} and {stat} {_signed(amount, first.split()[1])}"
    ),
    "$(Stat (and / SLASH) Stat) $SIGNED !Stat": _bonuses,
    f"!<power|critical|defense $SIGNED (to its)? ${_STATS}": lambda amount, stats: _bonuses(stats, amount),
    "!<power|critical|defense $SIGNED $Stat": "{1} {0}",
    "!<power|critical|defense $SIGNED $Stat ": "{1} {0}",
    "$(Stat) (is)? $(up|down|increase~|reduce~|plus|minus) by? $NUMBER": lambda stat, way, amount: _bonuses(
        stat, amount, way.replace("minus", "-")
    ),
    "$increase|reduce $Stat $NUMBER": lambda way, stat, amount: _bonuses(stat, amount, way),
    "$increase|reduce $(Stat) (of $Cards) $NUMBER": "{0} the {1} of {2} by {3}",
    "(has|have) (its|their) $Stat $increased|reduced by $NUMBER": lambda stat, way, amount: (
        f"gets {_bonuses(stat, amount, way)}"
    ),
    "$increase|reduce &(Stat of)": "{0} the",
    "this card's &Bonus": "this card",
    "<its &Bonus": "",
    "Opening its &Bonus": "it",
    "$Bonus of $Cards": "{1} {0}",
    "Opening the? $Stat of $Cards $SIGNED": "{1} {0} {2}",
    "$Gift (SLASH / , and? / PLUS)? &Gift": lambda gift: f"{gift} and" if gift[0] != "[" else None,
    "$(!<^ KEYWORD) (SLASH / ,) &Bonus": "{0} and",
    "$(Bonus and) (gain~|get~|has|have) &Gift": "{0}",
    "(gain~|has|have|take~) the? (ability|keyword)? &(Bonus / !<you|opponent|that Gift)": "gets",
    "Opening (buff|pump|give|add) $(Gift (and Gift)*) $Duration? (to|on) $Cards": "give {2} {0} {1}",
    "Opening (buff|pump|weaken|debuff) $Cards (by|with|for)? &Gift": "give {0}",
    "Opening $(Bonus (and Gift)*) $Duration? (to|on|for|->) $(!each Cards)": "give {2} {0} {1}",
    "Opening !no $(Known / Thing) :? &Bonus": "{0} gets",
    "<^|,|:|;|¶|・|->|[counter]|[act] (get~ / add)? &Bonus": "this card gets",
    "<^|,|:|¶ &(get~ Gift / cannot (attack|be|link|stand|move) / (can|may) only? attack|@attack / does not stand"
    " / is also treated)": "this card",
    "$(Gift / Bonus) (and)? this card gets &Gift": "{0} and",
    "(,|OPEN)? OPEN? (to a|up to a)? (maximum|cap|capped|limit) (of|at)? ($SIGNED / $NUMBER) Stat? CLOSE? &Pause": (
        ", up to a maximum of {0}{1}"
    ),
    "(, / OPEN)? (up to $SIGNED / $SIGNED (maximum / at most)) Stat? CLOSE? &Pause": ", up to a maximum of {0}{1}",
    "<^ $(if|while|during WORDS (,|:|->)) &(Gift (and|, Gift)* END)": "{0} this card gets",
    # What a card cannot do
    "(is indestructible / cannot die)": "cannot be destroyed",
    "Opening indestructible &END": "this card cannot be destroyed",
    "(can|may) (attack~|@attack (2 times / twice) / make (2 attacks / a second attack)) ((during|in)? (per|each|a|1)"
    " (turn / attack phase) / &Pause)": "gets [double_attack]",
    "(can|may) @attack thrice": "gets [triple_attack]",
    "cannot attacks your opponent": "cannot attack your opponent",
    "cannot attacks": "cannot attack",
    "cannot (do|make|perform|join)? a? link attacks": "cannot link attack",
    "(can|may) attacks your opponent &Pause": (
        "can attack your opponent even if there is a monster in your opponent's center"
    ),
    "(can|may) attacks": "can attack",
    "(does not / do not / cannot) stand during (its|their) owner's next start phase": (
        "cannot stand during your opponent's next start phase"
    ),
}
