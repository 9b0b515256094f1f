"""Phrases for flags, and for where a card may stand in a deck."""

from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Group, Spot
from fcbtool.cardtext.grammar.doings.modifiers import THIS, affect, holds, plain
from fcbtool.cardtext.grammar.doings.placing import Goal
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.meaning.drafts import Do, FlagAllows, Given, Unclear, among, any_of, only, some

_FLAGS: Final = t.Zone("flag", "you")
_REVERSED: Final = t.State("reversed")


def _usable(first: Group, others: list[Group]) -> t.Rule:
    return FlagAllows(any_of([n.description(nouns) for nouns in [first, *others]]))


def _setup(first: tuple[str, int], others: list[tuple[str, int]]) -> t.Rule:
    amounts = dict([first, *others])
    if len(amounts) <= len(others):
        raise Unclear("the text gives two amounts for one thing")
    return t.Setup(**amounts)


def _flag_is(whose: t.Who, first: str, negated: str, names: t.Filter) -> t.Condition:
    condition = some(only(t.Zone("first_flag" if first else "flag", whose), names))
    return t.Not(condition) if negated else condition


def _reversals(whose: t.Who, period: Any) -> t.Amount:
    return t.TimesThisTurn(t.Event("reversal", who=whose), period)


def _as_buddy(word: str | None) -> t.Rule:
    if word not in (None, "Buddy"):
        raise Unclear("it is unclear what the card can be")
    return t.DeckRule("buddy")


def _onto_flag(may: str, name: str) -> list[Any]:
    """A flag that says this is a card of the deck, and comes from the hand."""
    held = only(t.THIS, among(t.Zone("hand", "you")))
    return [Given(some(only(_FLAGS, trait("name", name)))), Do(t.Put(held, "flag"), bool(may))]


def _fighting(unflipped: list[Any]) -> list[Any]:
    kept = (
        [holds(t.Forbid("you", "be_flipped")), affect(THIS, plain(*filter(None, unflipped)))] if any(unflipped) else []
    )
    return [t.FlagIs("fighting"), *kept]


TABLE: Final[Table] = {
    "FlagName": {"QUOTE / WORLD / ATTRIBUTE": lambda name: trait("name", name)},
    "FlagNames": {"FlagName ((,? or / ,) FlagName &_Pause)*": lambda first, others: any_of([first, *others])},
    "Names": {"QUOTE ((,? and|AMPERSAND / ,) QUOTE)*": lambda first, others: (first, *others)},
    "Place": {"from? under Whose flag": lambda whose: (Spot("under_flag", whose),)},
    "Goal": {
        "on top of (all of)? your flag~": Goal("flag", "you"),
        "under (their / your opponent's) flag": Goal("under_flag", "opponent"),
    },
    "Counted": {"time~ Whose flag~ reversal Span": _reversals},
    "Fact": {
        "Whose $initial? flag is $not? FlagNames": _flag_is,
        "Whose flag~ reversal Often? Span": lambda whose, bound, period: t.Compare(
            _reversals(whose, period), *(bound or (">=", t.ONE))
        ),
        "Whose flag~ reversal Often &,": lambda whose, bound: t.Compare(_reversals(whose, "game"), *bound),
        "(Number of)? Whose flag~ is|are in reversal": lambda least, whose: t.Compare(
            t.Count(only(t.Zone("flag", whose), _REVERSED)), ">=", t.Fixed(1 if least is None else least)
        ),
    },
    "Happening": {"Whose flag~ reversal": lambda whose: (t.Event("reversal", who=whose),)},
    "Action": {
        "reversal _This": t.Flip(t.THIS, "reverse"),
        "reversal your QUOTE": lambda name: t.Flip(t.Pick(only(_FLAGS, trait("name", name))), "reverse"),
        "flip Whose flag facedown": lambda whose: t.Flip(t.Zone("flag", whose), "face_down"),
        "remove your deck from the game ,? and? shuffle your lost deck ,? and put it in|into"
        " the game": t.TakeLostDeck(),
    },
    "Modifier": {
        "Whose flag is also? regarded|treated as both? Names": lambda whose, names: holds(
            t.Affect(t.Zone("flag", whose), tuple(t.AlsoIs(trait("name", name)) for name in names))
        ),
        "Whose flag~ cannot be flipped facedown &by": lambda whose: holds(t.Forbid(whose, "be_flipped")),
    },
    "Initial": {"your initial|starting $hand|gauge|life becomes|is Number card~?": lambda what, amount: (what, amount)},
    "Stocked": {
        "Number $gauge|life": lambda amount, what: (what, amount),
        "Number (cards in your? hand / hand? cards)": lambda amount: ("hand", amount),
    },
    "_ThisSide": {"start the game with this side of the card": None},
    "_OtherWorlds": {"from all worlds / even from worlds other than FlagName": None},
    "Statement": {
        "you may use _This with (all flags / any flag)": t.UsableWith(),
        "if (it / _This) is your buddy , you may|can use|call Single _OtherWorlds": lambda nouns: t.Usable(
            n.description(nouns)
        ),
        "if your flag is FlagNames and _This is in your buddy zone , you may|can use|call Single _OtherWorlds": (
            lambda flags, nouns: t.Usable(n.description(nouns), flags)
        ),
        "_This can|may be your (buddy / ATTRIBUTE) / you may use _This as your buddy": _as_buddy,
        "you may|can use (originally &(monster cards))? !_This Single (,? and Single !_Verb)* &(.|END|,)": _usable,
        "Initial (,? and? Initial)*": _setup,
        "you start (the game)? with Stocked (,? and? Stocked)*": _setup,
        "you cannot choose (_This / QUOTE) as your (initial flag / flag during|at the start of the game) / _ThisSide": (
            lambda _: t.DeckRule("not_first_flag")
        ),
        "you may put _This into your deck (and use it if your initial flag is Names)?": lambda names: t.DeckRule(
            "in_deck", names or ()
        ),
        "put one Names with _This (,? and _ThisSide)?": lambda names: t.DeckRule("starts_with", names),
        "before the game ,? put (one QUOTE / _This) facedown under Names": lambda _, names: t.DeckRule(
            "starts_under", names
        ),
        "_This is the back of Names": lambda names: t.DeckRule("back_of", names),
        "_This gets the abilities of the flag chosen by QUOTE": lambda _: t.FlagIs("keeping"),
    },
    # All that the rules say of a fighting flag, which its text repeats.
    "_Fighting": {
        "it cannot be destroyed ,? or? leave the flag area / its abilities cannot be nullified !by"
        " / it can attack even if you have a? monster~ on|in your center": None
    },
    "Clause": {
        "all flags may have up to Number of _This in the|your deck": lambda most: [
            t.DeckRule("in_deck"),
            t.Copies(most),
        ],
        "_This is treated as a card on your field"
        " (.|,? and? (_Fighting / it cannot be flipped facedown By))*": _fighting,
        "$_YouMay? put _This on top of your QUOTE &(. if you do)": _onto_flag,
        # A flag goes on top of all that there are.
        "choose one of your flags ,? and Clause": same,
    },
    "Effect": {
        "put this hand card on top of the chosen card &(, remove)": t.Put(
            only(t.THIS, among(t.Zone("hand", "you"))), "flag"
        ),
    },
}
