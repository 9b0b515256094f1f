"""The house style of official cards, which changes no meaning: word order, agreement and plurals."""

from typing import Final

from fcbtool.cardtext.loose.rewriting import Table

_VERBS: Final = "get|attack|enter|deal|destroy|leave|move|discard|draw|lose|gain|take|cast|call|equip|put|pay|control"


def _on_field(quantity: str, before: str, whose: str, kind: str) -> str:
    plural = kind.split(" with ")[0].split()[-1] in ("monsters", "items", "cards") or before
    single = quantity or ("all" if plural or (not kind.split()[0].isascii() and len(kind.split()) == 1) else "a")
    return f"{'' if before and not quantity else single} {before} {kind} on {whose} field"


def _several(count: str, between: str, kind: str) -> str:
    one = count in ("1", "a", "up to 1", "another", "each")
    return f"{count} {between} {kind.removesuffix('s')}{'' if one else 's'}"


_OWNED: Final = "$Quantity? $other? $(your opponent's / your) $(!buddy Kind) !(Place / effect~|cost~|ability)"

TABLE: Final[Table] = {
    f"<destroy|rest|stand|return|choose|give|for|to {_OWNED}": _on_field,
    f"$(soul~ from) {_OWNED}": lambda soul, *cards: f"{soul} {_on_field(*cards)}",
    f"Opening {_OWNED} &(get~|cannot)": _on_field,
    "<when $(Count / another)? $other? $(your opponent's / your) $(!buddy|card|spell Kind)"
    " &(is|attack~|deal~|destroy~|leave~)": (
        lambda count, other, whose, kind: f"{'another' if other or count == 'another' else 'a'} {kind} on {whose} field"
    ),
    "<when $(Count / another)? $other? $(your opponent's / your) $(!buddy Kind) enters the field !Place": (
        lambda count, other, whose, kind: (
            f"{'another' if other or count == 'another' else 'a'} {kind} enters {whose} field"
        )
    ),
    "<have|has|control|controls|is|when other": "another",
    "a other": "another",
    "$you|opponent control~ $(Quantity Kind) !Place": lambda who, cards: (
        f"you have {cards} on your field" if who == "you" else f"opponent has {cards} on their field"
    ),
    "<destroy|rest|stand|return|choose|discard|call|put &(!(Quantity / Whose) Adjective* monster|item|spell|card"
    " !(from among))": "a",
    "!<size|top|for $(all / NUMBER or more|less / up to NUMBER / Count / another) $(Adjective* ATTRIBUTE?) $(Type"
    " / soul~) !Type": _several,
    "!<to|size|top|power|defense|critical|of 1 !QUOTE &(Adjective* Head / soul)": "a",
    "returned into": "returned to",
    "other your": "your other",
    "a card from among": "one card from among",
    "there is &(NUMBER / no)": "there are",
    "$(this card / it / your opponent / each fighter) have": "{0} has",
    f"Opening $(this card / it / your opponent / each fighter) $({_VERBS})": "{0} {1}s",
    f"<when|if $(this card / it / your opponent / (a|another) Kind Place?) $({_VERBS})": "{0} {1}s",
    "$(Opening (a|another) Kind Place?) get": "{0} gets",
    "$(Opening (all|other|up) Quantity? Kind Place? / they) gets": "{0} get",
    "<you|they $(gets|draws|gains|loses|takes|discards|casts|calls)": lambda verb: verb[:-1],
    "Opening $((Known / Thing) get~ / give Cards) $(Gift (and Gift)* (for each Thing)?) $Duration": "{2} , {0} {1}",
}
