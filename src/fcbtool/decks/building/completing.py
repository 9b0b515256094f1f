"""Completing a deck list, which may be empty, with generated cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from fcbtool.cards.card import Card
from fcbtool.cards.flags import may_start
from fcbtool.cards.rulesets import COPY_LIMIT, DECK_SIZE, RuleSet
from fcbtool.cards.traits import flag_admits
from fcbtool.decks.building.generate import generate
from fcbtool.decks.building.pool import Pool
from fcbtool.decks.decklist import DeckList, Section, cards_of
from fcbtool.decks.files.editing import Draft
from fcbtool.decks.leaders import Leaders, backs_of, is_own_world, of_lost_world
from fcbtool.decks.validation.causes import fitting_flag
from fcbtool.decks.validation.legality import Restriction, copy_limits, every_card, restricted_limits, tally
from fcbtool.decks.validation.report import validate
from fcbtool.errors import CheckFailed, FcbError

_MOST_KINDS: Final = 30  # in a box that is one deck; a set with more is one to choose from


def complete(
    draft: Draft,
    pool: Pool,
    rules: RuleSet,
    seed: int,
    around: Card | None = None,
    restricted: Sequence[Restriction] = (),
    partial: bool = False,
) -> None:
    """Every card in the draft stays. Raises `CheckFailed` for a fault that adding cards cannot mend."""
    if draft.deck.flag is None:
        flag, sure = fitting_flag(draft.deck, draft.lookup)
        if flag is None or not sure:
            raise FcbError('Name the flag to build for, as in --flag "Ember World".')
        draft.set_flag(flag)
    draft.add_companions()
    deck = draft.deck
    report = validate(deck, rules, draft.lookup, restricted=restricted)
    faults = tuple(error for error in report.errors if error.code not in _mendable(deck))
    if faults or not deck.flag or not (flag := deck.flag.card):
        raise CheckFailed(replace(report, problems=faults).refusal())
    buddies, keep = [entry.card for entry in deck.buddies if entry.card], cards_of(deck.played)
    for buddy in buddies:
        keep.remove(buddy)
    lost, extras = cards_of(deck.section("lost")), cards_of(deck.section("extra flag"))
    built = generate(
        flag, pool.cards, seed, buddy=next(iter(buddies), None), more_buddies=buddies[1:], around=around, keep=keep,
        sideboard=cards_of(deck.section("sideboard")), lost_deck=lost, partial=partial,
        limits=[*pool.limits(), *restricted_limits(restricted, flag)],
    )  # fmt: skip
    if around and around not in every_card(built):
        raise FcbError(f"The deck has no room for {around.name}. Remove some cards first, or use `fcb deck add`.")
    if built.buddy and not buddies:
        draft.set_buddy(built.buddy)
    _add(draft, "extra flag", built.extra_flags, extras + backs_of(flag, built.extra_flags))
    _add(draft, "main", built.cards, keep)
    _add(draft, "lost", built.lost_deck, lost)


def _mendable(deck: DeckList) -> set[str]:
    short = deck.spare < 0
    open_buddy = not deck.buddy or (deck.buddy.card is not None and of_lost_world(deck.buddy.card))
    return {"lost-deck"} | ({"deck-size"} if short else set()) | ({"buddy"} if short and open_buddy else set())


def _add(draft: Draft, section: Section, built: Sequence[Card], listed: Sequence[Card]) -> None:
    held = Counter(listed)
    for card, copies in tally(built):
        if copies > held[card]:
            draft.add(card, copies - held[card], section)


def flag_for_pool(pool: Pool, flags: Sequence[Card]) -> Card | None:
    """The flag that takes the most of the pool, and of those one that is in it."""
    cards = [(card, min(COPY_LIMIT, pool.copies[card.name])) for card in pool.cards if card.type != "Flag"]

    def fit(flag: Card) -> tuple[bool, int, int]:
        taken = sum(copies for card, copies in cards if flag_admits(flag, card))
        own = sum(copies for card, copies in cards if is_own_world(flag, card))
        return taken >= DECK_SIZE and pool.copies[flag.name] > 0, taken, own

    best = max(sorted(filter(may_start, flags), key=lambda flag: flag.name), key=fit, default=None)
    return best if best and fit(best)[1] else None


def fill_from_box(draft: Draft, box: Pool, rules: RuleSet) -> None:
    """A deck of a box's cards, supported or not. The card lists give no counts, so they are chosen as in `complete`."""
    if draft.deck.flag is None:
        if (best := flag_for_pool(box, draft.lookup.flags())) is None:
            raise FcbError("No flag can use those cards. Name one with --flag.")
        draft.set_flag(best)
    flag = draft.deck.flag.card if draft.deck.flag else None
    buddies = [entry.card for entry in draft.deck.buddies if entry.card]
    fitting = [card for card in box.cards if box.copies[card.name] and flag and Leaders(flag, buddies).can_use(card)]
    kinds = list({card.name: card for card in reversed(fitting)}.values())[::-1]
    most = {card.name: min([COPY_LIMIT, *(limit.most for limit in copy_limits(card, flag))]) for card in kinds}
    enough = sum(most.values()) >= DECK_SIZE
    for card in kinds if len(kinds) <= _MOST_KINDS else ():
        if (copies := min(1 if enough else COPY_LIMIT, most[card.name] - (card in buddies))) > 0:
            draft.add(card, copies)
    if enough:
        complete(draft, box, rules, seed=0, partial=True)
