"""Telling of stats that the public lists are known to lack or to have wrong."""

from collections.abc import Iterable

from fcbtool.cards.card import Card, Deck
from fcbtool.language import tr


def doubt_of(card: Card) -> str | None:
    """What is in doubt, and the mend."""
    if not card.doubts:
        return None
    if "level" not in card.doubts:
        what = tr("the card list lacks its {stats}", stats=", ".join(card.doubts))
    elif card.level:
        what = tr("its level is doubtful: the card list says {level}, and it is probably higher", level=card.level)
    else:
        what = tr("its level is doubtful: the card list gives none, so it plays as 0")
    options = " ".join([f"--{stat} N" for stat in card.doubts])
    return tr("{doubt}. Set it with: fcb card edit NAME {options}", doubt=what, options=options)


def doubts_in(decks: Iterable[Deck]) -> dict[str, str]:
    """By card name."""
    found: dict[str, str] = {}
    for deck in decks:
        for card in [deck.flag, *deck.extra_flags, *deck.buddies, *deck.cards, *deck.lost_deck]:
            doubt = doubt_of(card)
            if doubt is not None:
                found[card.name] = doubt
    return found


def doubts_json(decks: Iterable[Deck]) -> list[dict[str, str]]:
    return [{"card": name, "doubt": doubt} for name, doubt in doubts_in(decks).items()]
