"""A player's list with the changes that `optimize` made."""

from fcbtool.cards.card import Deck
from fcbtool.decks.decklist import DeckList
from fcbtool.decks.files.editing import Draft
from fcbtool.decks.lookup import Lookup
from fcbtool.lab.experiments.versions import changes


def edited(listed: DeckList, before: Deck, after: Deck, lookup: Lookup) -> Draft:
    """With the list's comments, order and sideboard."""
    draft, made = Draft(listed, lookup), changes(before, after)
    if made and before.buddy and not listed.buddy:  # or the new list might set another monster aside
        draft.set_buddy(before.buddy, mark=True)
    for change in made:
        if change.after > change.before:
            draft.add(change.card, change.after - change.before)
    for change in made:
        if change.after < change.before:
            draft.remove(change.card.name, change.before - change.after, card=change.card)
    return draft
