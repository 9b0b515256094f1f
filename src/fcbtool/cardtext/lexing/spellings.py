"""The ways in which cards and their designers spell the grammar's words."""

from typing import Final

from fcbtool.abilities.keywords import KEYWORD_TABLE

_UNITS: Final = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
NUMBERS: Final = {word: value for value, word in enumerate(_UNITS.split())}
NUMBERS.update(twenty=20, thirty=30, forty=40, fifty=50, fou=4)

# One word for another, or for several.
SYNONYMS: Final = {
    "an": "a", "size": "level", "sizes": "levels", "lv": "level", "critical": "atk", "crit": "atk", "def": "defense",
    "defence": "defense", "centre": "center", "greater": "more", "higher": "more", "fewer": "less", "lower": "less",
    "player": "fighter", "players": "fighters", "player's": "fighter's", "players'": "fighter's",
    "fighters'": "fighter's", "opponent'": "opponent's", "opponents'": "opponent's", "opponents": "opponent's",
    "owners'": "owner's", "owners": "owner's", "cards'": "card's", "it's": "its", "gauges": "gauge",
    "can't": "cannot", "cant": "cannot", "don't": "do not", "dont": "do not", "doesn't": "does not",
    "isn't": "is not", "you're": "you are", "stage": "field", "dropzone": "drop zone", "negate": "nullify",
    "negated": "nullified", "dmg": "damage", "summoned": "called", "summon": "call", "heal": "gain", "recover": "gain",
    "opp's": "opponent's", "didn't": "did not", "hasn't": "has not", "haven't": "have not", "aren't": "are not",
    "restore": "gain", "graveyard": "drop zone", "battlefield": "field", "inflict": "deal",
    "there's": "there is", "receives": "takes", "receive": "take", "sent": "put",
    "below": "less", "criticals": "atk", "beginning": "start", "these": "those", "fight": "game", "onto": "on",
    # The words of the collaborations.
    "character": "monster", "characters": "monsters", "character's": "monster's", "event": "spell", "events": "spells",
    "special": "impact", "specials": "impacts",
    # Misprints too short, or too far off, for the spelling check.
    "te": "the", "teh": "the", "wth": "with", "lfe": "life", "our": "your", "doubl": "double", "guage": "gauge",
    "crozznize": "crossnize", "feild": "field", "atack": "attack", "rom": "from", "youe": "your",
    "conditions": "condition",
    "!": ".", "。": ".", ";": ",", "、": ",", "&": "AMPERSAND", "+": "PLUS", "/": "SLASH", "(": "OPEN", ")": "CLOSE",
    "・": "BULLET", "•": "BULLET", "·": "BULLET", "●": "BULLET", "【": "[", "〔": "[", "『": "[", "】": "]", "〕": "]",
    "』": "]", "∞": "infinite", "infinity": "infinite",
}  # fmt: skip

# Several words for one.
COMPOUNDS: Final[dict[tuple[str, ...], str]] = {
    ("his", "or", "her"): "their", ("he", "or", "she"): "they", ("can", "not"): "cannot",
    ("counter", "attack"): "counterattack", ("counter", "-", "attack"): "counterattack",
    ("life", "link"): "lifelink", ("soul", "guard"): "soulguard", ("d", "-", "share"): "d-share",
    ("face", "-", "down"): "facedown", ("face", "down"): "facedown", ("non", "-"): "non",
    ("rock", "-", "paper", "-", "scissors"): "rock-paper-scissors",
    ("rock", "paper", "scissors"): "rock-paper-scissors", ("face", "up"): "faceup", ("face", "-", "up"): "faceup",
    ("monster", "name"): "character-name", ("monster", "names"): "character-name", ("equals", "to"): "equal to",
    ("your", "the"): "your", ("you", "life"): "your life", ("your", "may"): "you may", ("of", "more"): "or more",
    ("more", "more"): "or more", ("cards", "names"): "card names", ("his", "card"): "this card",
    **{(owner, zone): f"their {zone}" for owner in ("his", "her") for zone in ("drop", "hand", "deck", "gauge")},
}  # fmt: skip

# Printed in brackets, which then say nothing more.
BOXED: Final = frozenset({
    *KEYWORD_TABLE, "act", "counter", "rest", "stand", "lifelink NUMBER", "lifelink one", "lifelink lose",
    "reversal", "d",
    "call cost", "cast cost", "equip cost", "equip", "call", "cast", "release condition .", "shadow dive",
})  # fmt: skip

# Words of keywords that are attributes too.
ALSO_ATTRIBUTES: Final = frozenset({"chaos", "dragod", "galaxy", "spiral", "weaponry"})

# A capital letter on one of these does not make it part of an attribute.
NEVER_IN_ATTRIBUTES: Final = frozenset({
    "monster", "monsters", "item", "items", "spell", "spells", "impact", "impacts", "card", "cards", "level", "power",
    "atk", "defense", "gauge", "a", "the", "this", "that", "you", "your", "if", "when", "and", "or", "all", "act",
    "counter", "token", "tokens", "creature", "creatures",
})  # fmt: skip
# Nor do these begin one: before an attribute, they would say something about the card.
NEVER_FIRST: Final = frozenset({
    "random", "enemy", "friendly", "allied", "ally", "opposing", "tapped", "untapped", "damaged", "weakest",
    "biggest", "smallest", "adjacent", "target", "every", "each", "any", "some", "other", "another", "different", "non",
    "no", "not", "rest", "rested", "stand", "standing", "attacking", "attacked", "equipped", "left", "center", "right",
    "opponent's", "only", "put", "destroy", "discard", "call", "return", "choose", "strongest",
})  # fmt: skip
