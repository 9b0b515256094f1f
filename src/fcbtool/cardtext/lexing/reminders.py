"""Parentheses that only repeat a rule or give advice. Any other parenthesis has to be read."""

import re
from typing import Final

from fcbtool.cards.names import fold

_SELF: Final = "(?:this card|this monster|it)s?"
_ALL_FLAGS: Final = "you may use this card with all flags"

# Matched in full, against the words without punctuation.
_REMINDERS: Final = (
    f"{_SELF} (?:remains|stays) on (?:the|your) field",
    f"(?:move )?at the (?:beginning|start) of each (?:player|fighter)s attack phase (?:if {_SELF} is on the field )?"
    f"you may move {_SELF} to an (?:open|empty) (?:monster )?area",
    f"(?:penetrate )?(?:if|when) {_SELF} attacks and destroys (?:your|an) opponents monster in the center "
    f"{_SELF} deals damage equal to its (?:critical|atk) to your opponent",
    f"(?:counter ?attack )?if {_SELF} is (?:still on the field|not destroyed) after an attack choose a monster that "
    f"attacked with (?:defense|def) less than or equal to {_SELF} power and destroy it",
    f"(?:soulguard )?(?:if|when) {_SELF} would leave the field you may (?:discard|drop) (?:one|a) soul to prevent it",
    f"(?:double attack |triple attack )?(?:once|twice|three times) per turn {_SELF} may stand after it attacks",
    f"{_SELF} (?:can|may) attack (?:twice|three times) (?:per|a|each) turn",
    f"(?:if|when) {_SELF} would (?:be destroyed|leave the field) you may (?:discard|drop) (?:one|a) soul instead",
    f"when {_SELF} leaves the field you (?:take damage equal to the lifelink amount|lose the game)",
    f"if you (?:do|pay the cost) equip {_SELF} from your hand or (?:monster space|field) and {_SELF} is treated as an "
    "item instead of a monster",
    f"once per turn during your final phase equip {_SELF} from your hand when equipped {_SELF} is treated as an item "
    f"that is transform and {_SELF} may also attack during your final phase",
    f"{_SELF} is regarded as both a monster and an impact you may only call one impact monster per turn and only "
    f"during your final phase {_SELF} may also attack during your final phase",
    "this card can be used with all flags if your flag is not .{1,40} you may only have one .{1,80} in your deck",
    f"{_ALL_FLAGS} you may have up to one .{{1,80}} in your deck if you use it with non .{{1,40}} flags",
    "you may only use (?P<word>over\\w+) once per game (?P=word) cannot be nullified and your opponent cannot "
    "counter it",
    f"when you would equip {_SELF} you may return an item from your field (?:in)?to your hand you may only use "
    "equipment change once per turn",
    "all cards (?:on your field )?with d share (?:on your field )?get the following d",
    f"souls are put underneath {_SELF}",
    "the nullified card does not enter the field effects from the card do not resolve and the card goes to the drop "
    "zone",
    f"you can cast {_SELF} even if you do not have any cards in (?:your )?hand",
    "you may not cast it from your hand",
    "you cannot pay life equal (?:to )?or more than your remaining life",
    "you can (?:reduce damage even from penetrate|put impact monsters into your hand too)",
    "damage by penetrate can be reduced too",
    "you can only use this ability from your hand",
    "(?:a )?link attacks? (?:only )?counts? as one attack",
    "flip over|unrevivable|you can choose the same effect|the same card cannot be chosen more than once",
    "you do not change the world youre using|you do not proceed to (?:your )?attack phase",
    "the revealed card returns to its original place|this ability can activate multiple times",
    "two cards cannot be put on the same area|this monster is strong when attacking \\w+",
    "the game continues even if your life becomes 0 or your deck is empty",
    "you will take damage if the monster on your center is gone so take note",
    "if there are no cards with the same name then you do not put any cards into your hand",
    "you can choose (?:\\w+ ){5}and \\w+ \\w+ for card types",
    "an oppressed area becomes your field and no other monsters can be put on it",
    "card abilities cannot be declared and used in stopped time .*|when a flag is face down cards written on .*",
    "note even if this card is your buddy you cannot gain a buddy gift by casting it",
    "put this card together with .{1,160} (?:on|in) your buddy zone",
    "(?:d g evo|g boost ex) is also treated as (?:g evo|g boost base g boost craft and g boost will)",
    # A simulator's notes on itself.
    "this card cannot be used under (?:any flag|the chaos)|this card will automatically search for .*",
    "(?:infinite )?(?:infinit[ey] is larger than any number even if a number is added or subtracted|infinite)",
    "infinity cannot be reduced",
    f"{_SELF} (?:also gets (?:critical|atk|power|defense|def) \\d+|gets power when it enters the field as well)",
    "your monsters can attack after casting the card",
    "your monster goes to your gauge and your opponents monster goes to your opponents gauge",
    "if all conditions are fulfilled you c?an use them all",
    ".{1,40} cannot be nullified so it will not work",
    "deal \\d+ damage even when this card is destroyed by attacks or by effects",
    "(?:advice|tip|hint|in other words|for example|it may seem) .*",
)
_REMINDER: Final = re.compile("|".join(f"(?:{reminder})" for reminder in _REMINDERS))


# A keyword's reminder is one only after that keyword; alone, it would be a rule.
_KEYWORDS: Final = {
    "(?:remains|stays) on": "set", "may move": "move", "attacks and destroys": "penetrate",
    "after an attack": "counter ?attack", "soul to prevent": "soul ?guard", "may stand": "(?:ble|ple|doubl) attack",
    "lifelink amount": "life ?link", "lose the game": "life ?link lose", "treated as an item": "transform|ride",
    "all flags": "omni lord", "once per game": "over(?:turn|kill|throw)", "would equip": "equipment change",
    "the following d": "d share", "not cast it from": "soul", "only use this ability from": "from your hand",
    "attack twice": "double attack", "attack three times": "triple attack", "soul instead": "soul ?guard",
    "also gets": "get", "gets power when": "enters", "together with": "(?:double|triple) buddy",
}  # fmt: skip


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(text).replace("'", "")))


# Reminders are worded in many ways. One that follows its keyword, has this phrase and no word but these, says no more.
_SMALL: Final = "this card cards it its is be the a an of to on in and if when you your may can monster character"
_REWORDED: Final = (
    (
        "move",
        "attack phase .* open",
        "at beginning start each players fighters attack phase put move from field open another area",
    ),
    (
        "penetrate",
        "attacks and destroys .* equal to",
        "attacks destroys opponents opponent center deals deal damage equal critical",
    ),
    (
        "counter ?attack",
        "after being attacked .* less than or equal",
        "still field after being attacked choose destroy that with defense less than or equal power",
    ),
    ("soul ?guard", "would leave .* prevent", "would leave field discard drop one soul souls prevent"),
    ("double attack", "^once per turn .* stand", "once per turn stand stands after attacks attacking"),
    (
        "transform|ride|station|dragonify",
        "equip this .* treated as",
        "do equip from hand or field equipped will treated as item instead",
    ),
    ("ambush", "face down .* call it by paying", "face down put from soul field into drop zone call by paying cost"),
    (
        "purge",
        "weaponry .* gauge .* once per turn",
        "counter put weaponry from soul into gauge only use ability once per turn",
    ),
    (
        "medachange",
        "attack phase call .* by paying",
        "counter act during each players attack phase call from hand by paying cost",
    ),
    ("chaos territory", "center .* two", "center put up two monsters characters including"),
    ("d share", "get the following d", "all with field get following d"),
    (
        "over(?:turn|kill|throw)(?: reb..t)?",
        "once per (?:game|fight)",
        "only use used activate once per game fight cannot nullified opponent counter responded",
    ),
    ("dragod", "with all flags", "use used with all flags"),
)


def _is_reworded(words: str, before: str) -> bool:
    for keyword, sign, others in _REWORDED:
        if (
            re.search(sign, words)
            and re.search(keyword, before)
            and set(re.sub(keyword, " ", words).split()) <= {*_SMALL.split(), *others.split()}
        ):
            return True
    return False


def is_reminder(inside: str, before: str) -> bool:
    words = _bare(inside)
    if not _REMINDER.fullmatch(words):
        return _is_reworded(words, _bare(before))
    return all(re.search(keyword, _bare(before)) for sign, keyword in _KEYWORDS.items() if re.search(sign, words))
