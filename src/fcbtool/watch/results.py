"""What comes of a move, each with its reason."""

from collections.abc import Callable, Iterator
from typing import Final

from fcbtool.lab.running.log import Event
from fcbtool.language import tr, translatable
from fcbtool.watch.boards import AREAS, placed_units
from fcbtool.watch.voice import Voice
from fcbtool.watch.words import figure, listed, place, stats

# By event and its "why". A reason that is not here is told as the event alone, or not at all.
_PLAIN: Final = {
    ("destroy", None): translatable("{card} is destroyed."),
    ("destroy", "attack"): translatable("{card} is destroyed: power {power} reaches its DEF {defense}."),
    ("destroy", "counterattack"): translatable("{card} is destroyed by the Counterattack of {by}."),
    ("soulguard", None): translatable("Soulguard keeps {card} on the field."),
    ("stays", None): translatable("{card} stays on the field."),
    ("stays", "saved"): translatable("{card} stays on the field: an effect has saved it."),
    ("stays", "indestructible"): translatable("{card} stays on the field: this cannot destroy it."),
    ("stays", "immovable"): translatable("{card} stays on the field: this cannot make it leave."),
    ("falls_short", None): translatable("{card} survives: power {power} falls short of its DEF {defense}."),
    ("falls_short", "guard"): translatable("No damage: power {power} falls short of the DEF {defense} of {card}."),
    ("no_hit", "no_attacker"): translatable("There is no hit: no attacker is left."),
    ("no_hit", "no_target"): translatable("There is no hit: the target has left."),
    ("attack_nullified", None): translatable("The attack is nullified."),
    ("battle_ended", None): translatable("{card} ends the battle, so there is no hit."),
    ("call_nullified", None): translatable("{card} is nullified."),
    ("no_effect", None): translatable("{card} does nothing: there is nothing that it can change."),
    ("no_effect", "declined"): translatable("{card} does nothing: its effect was declined."),
    ("no_effect", "unmet"): translatable("{card} does nothing: a condition, a cost or a target is lacking."),
    ("no_effect", "no_target"): translatable("{card} does nothing: it has no target."),
    ("damage_changed", None): translatable("{card} changes the damage from {was} to {amount}."),
    ("extra_phase", None): translatable("{card} gives this turn another attack phase."),
    ("reversal", None): translatable("Reversal: {card} is turned over."),
    ("face_down", None): translatable("The flag {card} is turned face down, and loses its text."),
}
_DROPPED: Final = {
    "replaced": translatable("a newer card has taken its place"),
    "level": translatable("the total level is over the limit"),
    "unusable": translatable("the flag cannot use it"),
}


def card_of(event: Event) -> str:
    return str(event.get("card") or tr("A card"))


def dropped_for(event: Event) -> str:
    return tr(_DROPPED.get(event.get("why") or "", ""))


def of_event(voice: Voice, event: Event) -> str | None:
    kind = "call_nullified" if event.get("nullified") else event["event"]
    if kind in _WORKED_OUT:
        return _WORKED_OUT[kind](voice, event)
    if kind == "destroy" and event.get("stays"):
        return tr("{card} stays, but counts as destroyed.", card=card_of(event))
    words = _PLAIN.get((kind, event.get("why"))) or _PLAIN.get((kind, None))
    figures = {key: figure(event.get(key)) for key in ("power", "defense", "was", "amount")}
    return words and tr(words, card=card_of(event), by=listed(event.get("by") or ()), **figures)


def target_of(voice: Voice, event: Event, defender: int) -> str:
    targets = event.get("targets")
    if targets is None:
        unit = event["board"][defender].get(event["target"]) if event.get("target") in AREAS else None
        targets = [] if unit is None else [unit | {"area": event["target"]}]
    named = [f"{unit['name']} ({place(unit.get('area'))}, DEF {figure(unit.get('defense'))})" for unit in targets]
    fighter = tr("you") if defender == voice.viewer else tr("the fighter")
    return listed(named + [fighter] * (not named or bool(event.get("at_fighter"))))


def on_the_field(before: Event, after: Event) -> Iterator[str]:
    """How an effect has changed the cards that were there all the while."""
    for old_side, new_side in zip(before["board"], after["board"], strict=True):
        old = placed_units(old_side)
        for key, unit in placed_units(new_side).items():
            if key in old:
                yield from _changes(old[key], unit)


def _changes(old: Event, new: Event) -> Iterator[str]:
    card = new["name"]
    was, now = (stats(*(unit.get(key) for key in ("power", "atk", "defense"))) for unit in (old, new))
    if was != now:
        yield tr("{card} goes from {was} to {now}.", card=card, was=was, now=now)
    if old.get("level") != new.get("level"):
        yield tr("{card} is now level {level}.", card=card, level=new.get("level"))
    had, has = (unit.get("keywords") or [] for unit in (old, new))
    if gained := [f"[{word}]" for word in has if word not in had]:
        yield tr("{card} gets {keywords}.", card=card, keywords=listed(gained))
    if lost := [f"[{word}]" for word in had if word not in has]:
        yield tr("{card} loses {keywords}.", card=card, keywords=listed(lost))
    if old.get("rested") != new.get("rested"):
        yield tr("{card} is rested.", card=card) if new.get("rested") else tr("{card} stands.", card=card)


def of_time(voice: Voice, before: Event, after: Event) -> Iterator[str]:
    for player, (old, new) in enumerate(zip(before["board"], after["board"], strict=True)):
        if new.get("stopped") and not old.get("stopped"):
            mine = tr("Your time is stopped: you can use nothing.")
            yield voice.says(player, mine, tr("{who}'s time is stopped: they can use nothing."))
        elif old.get("stopped") and not new.get("stopped"):
            yield voice.says(player, tr("Your time runs again."), tr("{who}'s time runs again."))


def _damage(voice: Voice, event: Event) -> str:
    player, by = event["player"], listed(event.get("by") or ())
    damage = tr("{n} damage", n=figure(event.get("amount") or 0))
    if event.get("why") == "penetrate":
        damage = tr("{damage} from [Penetrate]", damage=damage)
    elif event.get("why") == "effect" and by:
        damage = tr("{damage} from {cards}", damage=damage, cards=by)
    mine, theirs = tr("You take {damage}: {life} life left."), tr("{who} takes {damage}: {life} life left.")
    return voice.says(player, mine, theirs, damage=damage, life=event["board"][player]["life"])


def _no_damage(voice: Voice, event: Event) -> str:
    mine, theirs = tr("You take no damage: {why}."), tr("{who} takes no damage: {why}.")
    why = tr("an effect prevents it") if event.get("prevented") else tr("it comes to 0")
    return voice.says(event["player"], mine, theirs, why=why)


def _life(voice: Voice, event: Event) -> str | None:
    player, amount, why = event["player"], event.get("amount") or 0, event.get("why")
    if why == "buddy":
        mine = tr("You gain {n} life for the buddy call: {life} now.")
        theirs = tr("{who} gains {n} life for the buddy call: {life} now.")
    elif amount > 0:
        mine, theirs = tr("You gain {n} life: {life} now."), tr("{who} gains {n} life: {life} now.")
    elif why == "cost":
        mine, theirs = tr("You pay {n} life: {life} now."), tr("{who} pays {n} life: {life} now.")
    else:
        mine, theirs = tr("You lose {n} life: {life} now."), tr("{who} loses {n} life: {life} now.")
    life = figure(event["board"][player]["life"])
    return voice.says(player, mine, theirs, n=figure(abs(amount)), life=life) if amount else None


def _buddy_call(voice: Voice, event: Event) -> str | None:
    words = voice.says(event["player"], tr("That was your buddy call."), tr("That was {who}'s buddy call."))
    return words if event.get("buddy") else None


def _rock_paper_scissors(voice: Voice, event: Event) -> str:
    if event.get("result") not in ("win", "lose"):
        return tr("Rock-Paper-Scissors is a tie.")
    winner = event["player"] if event["result"] == "win" else 1 - event["player"]
    return voice.says(winner, tr("You win Rock-Paper-Scissors."), tr("{who} wins Rock-Paper-Scissors."))


def _redirect(voice: Voice, event: Event) -> str:
    return tr("The attack now goes at {target}.", target=target_of(voice, event, event["player"]))


def _reveal(voice: Voice, event: Event) -> str:
    return voice.says(event["player"], tr("You reveal {card}."), tr("{who} reveals {card}."), card=card_of(event))


def _lost_deck(voice: Voice, event: Event) -> str:
    mine = tr("Your deck is removed, and your Lost Deck takes its place.")
    return voice.says(event["player"], mine, tr("{who}'s deck is removed, and their Lost Deck takes its place."))


def _disguise(voice: Voice, event: Event) -> str:
    area = event.get("area") or "set"
    where = voice.zone(event["player"], "field" if area == "set" else area)
    return tr("A card is put face down on {place}, as {card}.", place=where, card=card_of(event))


def _lasting(voice: Voice, event: Event) -> str | None:
    """An ability's text was told as it was used, but not a spell's."""
    text = event.get("text")
    return tr("In force: {text}", text=text.removeprefix("[Counter] ")) if text else None


def _battle_end(voice: Voice, event: Event) -> str | None:
    standing = event.get("standing")
    return tr("Standing again, for another attack: {cards}.", cards=listed(standing)) if standing else None


_WORKED_OUT: Final[dict[str, Callable[[Voice, Event], str | None]]] = {
    "damage": _damage,
    "no_damage": _no_damage,
    "life": _life,
    "call": _buddy_call,
    "equip": _buddy_call,
    "rock_paper_scissors": _rock_paper_scissors,
    "redirect": _redirect,
    "reveal": _reveal,
    "lost_deck": _lost_deck,
    "disguise": _disguise,
    "lasting": _lasting,
    "battle_end": _battle_end,
}
