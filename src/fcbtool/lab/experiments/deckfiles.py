"""The files around `optimize`: the cards that a player owns, and their list with the changes made."""

from collections import Counter
from dataclasses import dataclass

from fcbtool.cards.card import Card, Deck
from fcbtool.decks.decklist import DeckList, place
from fcbtool.decks.files.editing import Draft
from fcbtool.decks.lookup import Lookup, quoted
from fcbtool.lab.experiments.versions import changes, key_of


@dataclass(frozen=True)
class Owned:
    cards: list[Card]
    copies: Counter[str]
    warnings: list[str]


def owned_in(listed: DeckList, lookup: Lookup) -> Owned:
    """A collection is written like a deck, and all its sections count."""
    cards, copies = {}, Counter[str]()
    warnings = [f"{place(listed.source, remark.line)}: {remark.message}" for remark in listed.remarks]
    for entry in listed.entries:
        if entry.card and entry.count:
            cards[key_of(entry.card)] = entry.card
            copies[entry.card.name] += entry.count
        elif entry.count:
            hint = lookup.suggest(entry.typed).question() if len(warnings) < 20 else ""
            unknown = f"No card is named {quoted(entry.typed)}, so it is not in the pool. {hint}"
            warnings.append(f"{place(listed.source, entry.line)}: {unknown.rstrip()}")
    return Owned(list(cards.values()), copies, warnings)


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
