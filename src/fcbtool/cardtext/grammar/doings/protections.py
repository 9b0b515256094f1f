"""Phrases for what cannot happen to a card: "it cannot be destroyed, and its souls cannot be dropped, by effects"."""

from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.doings.modifiers import THIS, Changes, affect, flat, holds, plain
from fcbtool.cardtext.grammar.peg import Table
from fcbtool.cardtext.grammar.situations.conditions import ALONE, ATTACKERS
from fcbtool.cardtext.meaning.drafts import Because, Unclear, any_of

_UNNULLIFIED: Final = t.Mark("attack_cannot_be_nullified")
_UNREDUCED: Final = t.Mark("damage_cannot_be_reduced")


def _by(*ways: t.HarmCause) -> Because:
    return Because(tuple((way, None) for way in ways))


def _by_effects_of(whose: t.Who | None, kind: n.Kind) -> Because:
    if whose not in (None, "opponent"):
        raise Unclear("a card cannot be kept from only your own effects")
    source = any_of(kind.filters)
    return Because((("opponent_effects" if whose else "effects", None if source == t.AllOf(()) else source),))


def _guard(harm: t.Change, cause: Because | None = None) -> Changes:
    return plain(harm, *([cause] if cause else []))


def _unweakened(stats: list[t.Stat], cause: Because | None) -> Changes:
    if "level" in stats:
        raise Unclear("only power, ATK and DEF can be kept from being reduced")
    harms: list[Any] = ["weaken"] if len(set(stats)) == 3 else [f"weaken_{stat}" for stat in stats]
    return plain(*map(t.Protect, harms), *([cause] if cause else []))


def _unstrengthened(stats: list[t.Stat], cause: Because | None) -> Changes:
    if set(stats) != {"power", "atk", "defense"}:
        raise Unclear("the engine keeps only all three stats from rising")
    return _guard(t.Protect("strengthen"), cause)


def _unnullified(alone: str, cause: Because | None) -> Changes:
    return [(_UNNULLIFIED, ALONE if alone else None), *(plain(cause) if cause else [])]


def _unnullified_by(noun: n.Noun, details: list[Any]) -> Changes:
    source = n.description(n.Group((n.detailed(noun, details),)))
    return _guard(t.Protect("nullify_attack"), Because((("effects", source),)))


# What a card has, what cannot be done to that, and the changes that the values of both amount to.
_PARTS: Final[tuple[tuple[str, str, Any], ...]] = (
    ("ability|abilities", "nullified By?", lambda cause: _guard(t.Protect("nullify"), cause)),
    (
        "(cards? in its|their|the soul~ / soul~)",
        "_Dropped (or returned to the? deck)? By?",
        lambda cause: _guard(t.Protect("soul_loss"), cause),
    ),
    ("Stats", "reduced By?", _unweakened),
    ("attack~", "nullified by a Described After* !effect~", _unnullified_by),
    ("attack~", "nullified $_Alone? By?", _unnullified),
    ("link attack~", "nullified", lambda: [(_UNNULLIFIED, t.InBattle("link"))]),
    ("damage (dealt to your opponent)?", "reduced _Alone", lambda: [(_UNREDUCED, ALONE)]),
)


def _with_souls(hosts: n.Group) -> n.Group:
    cards = n.pool(hosts)
    return n.Group((n.known(cards), n.known(t.SoulOf(cards))))


def _possessive(changes: Any) -> Any:
    return lambda nouns, *values: (nouns, changes(*values))


def _of(changes: Any, before: int) -> Any:
    return lambda *values: (values[before], changes(*values[:before], *values[before + 1 :]))


TABLE: Final[Table] = {
    "_By": {"by|from / due to": None},
    "By": {
        "by|from (a attack / attacks) / in|by battle / except by card? effects": _by("attacks"),
        "except (by (a attack / attacks) / in|by battle)": _by("effects"),
        "_By (the|a)? effect~ of|from your|a? opponent's card~ !with": _by("opponent_effects"),
        "_By (your|a)? opponent's (card~|card's)? effect~": _by("opponent_effects"),
        "_By (the|a)? effect~ of|from (Whose / a)? Head": _by_effects_of,
        "_By (the|a)? card|card's? effect~ !of|from": _by("effects"),
        "_By (Whose / a)? Head effect~": _by_effects_of,
        "_By your opponent's card~ !with": _by("opponent_effects", "attacks"),
    },
    "Stats": {"Stat ((,? and|or / ,) Stat)*": lambda first, others: [first, *others]},
    "_Dropped": {"dropped|discarded / put _IntoDrop": None},
    "_Alone": {
        "if (it / they / this card?) (is|are attacking alone / attack~ alone / is the only card attacking)": None
    },
    "Harm": {
        "be? destroyed": t.Protect("destroy"),
        "(be? returned / return) (from the field)? to (your|the|its|their)? owner's? hand~"
        " (from the field)?": t.Protect("return"),
        "be? rest|rested": t.Protect("rest"),
        "leave the|your field": t.Protect("leave"),
        "be? put|moved to (other areas / another area)": t.Protect("move"),
        "be? _Dropped": t.Protect("soul_loss"),
        "be nullified &(or|nor)": t.Protect("nullify"),
        "be? link attacked": t.Mark("cannot_be_link_attacked"),
        "be? attacked": t.Mark("cannot_be_attacked"),
    },
    "Guard": {
        "Harm By?": _guard,
        "gain Stats By?": _unstrengthened,
        "be? stand By": lambda cause: _guard(t.Protect("stand"), cause),
        **{f"have? its|their {part} {verb}": changes for part, verb, changes in _PARTS},
    },
    "_Nor": {",? nor|or": None},
    "Inability": {
        "attack (monsters on|in)? the|your left or|and right": plain(t.Mark("cannot_attack_sides")),
        "attack (monsters on|in)? the center": plain(t.Mark("cannot_attack_center")),
        "attack your opponent directly? !even": plain(t.Mark("cannot_attack_fighter")),
        "link attack !you": plain(t.Mark("cannot_link")),
        "attack": plain(t.Mark("cannot_attack")),
        "move": plain(t.Nullify("move")),
        "get KeywordName": lambda name: plain(t.Nullify(name)),
        "stand !by !(during (your|the|their / its owner's) opponent's? next? start|stand phase)": plain(
            t.Mark("cannot_stand")
        ),
        "Guard ((_Nor / ,) Guard)*": flat,
    },
    "Predicate": {
        "its|their damage cannot be reduced $_Alone?": lambda alone: [(_UNREDUCED, ALONE if alone else None)],
        **{
            f"(its|their / all? &(cards in their) / &(abilities cannot)) {part} cannot be? {verb}": changes
            for part, verb, changes in _PARTS
        },
        "the soul~ of those cards cannot be _Dropped By?": lambda cause: _guard(t.Protect("soul_loss"), cause),
    },
    "Guarded": {
        "the? abilities of Single and the? abilities of all souls in that|those ATTRIBUTE cannot be nullified By?": (
            lambda hosts, _, cause: (_with_souls(hosts), _guard(t.Protect("nullify"), cause))
        ),
        "&its Owner damage dealt to your opponent cannot be reduced &(.|END)": lambda nouns: (nouns, plain(_UNREDUCED)),
        "the? abilities of Single and the? abilities of Single cannot be nullified By?": lambda one, other, cause: (
            n.Group((*one.nouns, *other.nouns)),
            _guard(t.Protect("nullify"), cause),
        ),
        **{
            f"Owner {part} (on the|your field)? cannot be? {verb}": _possessive(changes)
            for part, verb, changes in _PARTS
        },
        **{
            f"(all of?)? the? {part} of|in Subject cannot be? {verb}": _of(changes, int(part == "Stats"))
            for part, verb, changes in _PARTS
        },
        "the? damage dealt (to your opponent)? by (!_This Single / Single &(cannot be reduced if)) cannot be reduced"
        " $_Alone?": lambda nouns, alone: (
            nouns,
            [(_UNREDUCED, ALONE if alone else None)],
        ),
    },
    "Modifier": {
        "Guarded MorePredicates?": lambda first, more: affect(first[0], flat(first[1], [more or []])),
        "the|that|this attack cannot be nullified ,? and its|the damage cannot be reduced": holds(
            t.Affect(ATTACKERS, (_UNNULLIFIED, _UNREDUCED))
        ),
        "the|that|this attack cannot be nullified": holds(t.Affect(ATTACKERS, (_UNNULLIFIED,))),
        "the target of Owner attack~ cannot be changed": lambda nouns: affect(
            nouns, plain(t.Mark("attack_cannot_be_redirected"))
        ),
        # After a comma, it is the cause of all that came before.
        "&by|from By": lambda cause: affect(THIS, plain(cause)),
    },
}
