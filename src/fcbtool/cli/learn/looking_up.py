"""Reading a card or a word of the rules in the middle of a game or a lesson."""

from fcbtool.cards.names import name_key
from fcbtool.cards.traits import keywords
from fcbtool.cli.learn.glossary import entries, unknown_word
from fcbtool.cli.match.screen import Screen
from fcbtool.cli.page_view import print_page
from fcbtool.engine.model.state import State
from fcbtool.language import tr
from fcbtool.learn import glossary
from fcbtool.reports.page import Page
from fcbtool.watch import sight


def look_up(screen: Screen, game: State, viewer: int, words: str, cards: bool = True, quietly: bool = False) -> bool:
    """A card's whole name comes first, then a word of the rules, then a part of either. False if nothing is found."""
    found = sight.find(game, viewer, words) if cards else []
    named = any(name_key(card.name) == name_key(words) for card in found)
    terms = glossary.search(words if words or cards else "turn")
    if terms and not named and (glossary.exact(words) or not found):
        print_page(Page(blocks=[entries(terms, game.rules)]))
        if found:
            screen.say(tr("Cards with that name: {cards}", cards="; ".join(sorted(card.name for card in found))), "dim")
    elif len(found) == 1:
        screen.card(found[0])
        own = [term for term in glossary.terms() if set(term.keywords) & set(keywords(found[0]))]
        print_page(Page(blocks=[entries(own, game.rules, in_full=False)]))
    elif found:
        screen.say(tr("Which one? {cards}", cards="; ".join(sorted(card.name for card in found))))
    elif not quietly:
        advice = tr("Type c and a word of the rules, or part of the name of a card in your deck or in sight.")
        screen.say(unknown_word(words, advice) if words and (not cards or glossary.near(words)) else advice)
    return bool(found or terms)
