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
    "link attacks count as one attack",
    "(?:infinite )?(?:infinite is larger than any number even if a number is added or subtracted|infinite)",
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
    "(?:remains|stays) on": "set", "attack phase": "move", "attacks and destroys": "penetrate",
    "after an attack": "counter ?attack", "soul to prevent": "soul ?guard", "may stand": "(?:ble|ple|doubl) attack",
    "lifelink amount": "life ?link", "lose the game": "life ?link lose", "treated as an item": "transform|ride",
    "all flags": "omni lord", "once per game": "over(?:turn|kill)", "would equip": "equipment change",
    "the following d": "d share", "not cast it from": "soul", "only use this ability from": "from your hand",
    "attack twice": "double attack", "attack three times": "triple attack", "soul instead": "soul ?guard",
    "also gets": "get", "gets power when": "enters",
}  # fmt: skip


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(text).replace("'", "")))


def is_reminder(inside: str, before: str) -> bool:
    words = _bare(inside)
    if not _REMINDER.fullmatch(words):
        return False
    return all(re.search(keyword, _bare(before)) for sign, keyword in _KEYWORDS.items() if re.search(sign, words))
