"""A game's events in players' words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Final, Literal

from fcbtool.lab.running.log import Event
from fcbtool.language import tr, trn
from fcbtool.watch import results
from fcbtool.watch.boards import AREAS, as_seen
from fcbtool.watch.voice import Voice
from fcbtool.watch.words import capital, figure, listed, place

_FIELD: Final = (*AREAS, "set")
_USES: Final = ("call", "equip", "cast", "act")
_RESOLVED: Final = ("cast", "act", "trigger")
_LOOK_AHEAD: Final = 12


@dataclass(frozen=True)
class Line:
    """An "action" is a fighter's move, and a "result" what comes of one. `event` has the board after it."""

    kind: Literal["note", "turn", "action", "result", "end"]
    text: str
    event: Event


def deck_names(start: Event) -> tuple[str, str]:
    first, second = map(str, start.get("decks") or (tr("Deck A"), tr("Deck B")))
    return (f"{first} (A)", f"{second} (B)") if first == second else (first, second)


def title(start: Event, names: Sequence[str]) -> str:
    policies = zip(names, start.get("policies") or ("", ""), strict=True)
    a, b = (tr("{deck} played by {policy}", deck=name, policy=policy) if policy else name for name, policy in policies)
    game = tr("Game {number}", number=start.get("number", start["game"]))
    if "seed" in start:
        game = tr("{game} of seed {seed}", game=game, seed=start["seed"])
    if "rules" in start:
        game = tr("{game}, under {rules} rules", game=game, rules=start["rules"])
    if start.get("practice") is not None:
        game = tr("{game}, with {n} games of practice", game=game, n=f"{start['practice']:,}")
    return tr("{game}: {a}, against {b}.", game=game, a=a, b=b)


class Teller:
    """With a `viewer`, that fighter is "you", and nothing is told that they could not see."""

    def __init__(self, names: Sequence[str], viewer: int | None = None, midway: bool = False) -> None:
        """`midway` is for events that start in the middle of a game that is being played."""
        self.voice = Voice(names, viewer)
        self.viewer = viewer
        self._declares = midway  # the log tells uses when they begin, so their ends need no telling
        self._drawn = ""  # for the charge that is about to be told
        self._declared: list[Event] = []  # the uses that have yet to resolve
        self._last: Event | None = None
        self._turn_of: int | None = None

    def tell(self, events: Sequence[Event]) -> Iterator[Line]:
        index = 0
        while index < len(events):
            event = events[index]
            run = [event]
            if event["event"] in ("put", "draw"):
                run = list(takewhile(lambda other: _same_move(event, other), events[index : index + 200]))  # noqa: B023
            index += len(run)
            if event.get("player") is not None or event["event"] == "end":
                yield from self._lines(run, events[index : index + _LOOK_AHEAD])
                if self._last is not None:
                    changes = results.of_time(self.voice, self._last, run[-1])
                    yield from (Line("result", text, run[-1]) for text in changes)
                self._last = run[-1]

    def _lines(self, run: list[Event], coming: Sequence[Event]) -> Iterator[Line]:
        event = run[-1]
        kind = event["event"]
        if kind == "start":
            yield from (Line("note", text, event) for text in self._start(event))
        elif kind == "turn":
            yield Line("turn", self._turn(event), event)
        elif kind == "end":
            yield Line("end", self._end(event), event)
        elif self._is_secret(event, coming):
            return
        elif action := self._action(event):
            yield Line("action", _stopped_once(action), event)
        else:
            told = self._moved(run, coming) if kind in ("put", "draw") else self._results(event)
            follows = event.get("by") or event.get("phase") != "start" or kind != "draw"
            yield from (Line("result" if follows else "action", _stopped_once(text), event) for text in told)

    def _is_secret(self, event: Event, coming: Sequence[Event]) -> bool:
        """A hidden card whose ability comes to nothing, as when it is declined, has not been shown."""
        kind = event["event"]
        if kind not in ("declare", "no_effect"):
            return False
        if kind == "declare":
            self._declared.append(event)
            coming = coming[1:] if coming and coming[0]["event"] == "no_effect" else ()
        ended = coming[0] if coming else {}
        return ended.get("event") == "trigger" and not self.voice.sees(ended)

    def _start(self, event: Event) -> Iterator[str]:
        for player, side in enumerate(as_seen(event["board"], self.viewer)):
            flag, buddy, hand = ((event.get(key) or [None, None])[player] for key in ("flags", "buddies", "hands"))
            zone = side.get("buddy_zone") if "buddy_zone" in event["board"][player] else [{"name": buddy}] * bool(buddy)
            buddies = [card["name"] or tr("a face-down card") for card in zone or ()]
            if flag:
                opens = self.voice.says(player, tr("You open {flag}."), tr("{who} opens {flag}."), flag=flag)
                named = trn("Buddy: {names}.", "Buddies: {names}.", len(buddies), names=listed(buddies))
                yield f"{opens} {_stopped_once(named)}" if buddies else opens
            if hand and self.viewer is None:
                yield _stopped_once(tr("Hand: {cards}.", cards=listed(hand)))

    def _turn(self, event: Event) -> str:
        again, self._turn_of = self._turn_of == event["player"], event["player"]
        self._declared.clear()
        words = tr("Turn {turn}: {who}, an extra turn") if again else tr("Turn {turn}: {who}")
        return words.format(turn=event["turn"], who=self.voice.who(event["player"]))

    def _end(self, event: Event) -> str:
        winner, reason, says = event.get("winner"), event.get("reason"), self.voice.says
        if winner is None and reason == "unfinished":
            return tr("The game went round in circles, and was stopped.")
        if winner is None:
            return tr("The game is drawn: both fighters lose at once.")
        if reason == "life":
            why = says(1 - winner, tr("you have no life left"), tr("{who} has no life left"))
        elif reason == "deck_out":
            why = says(1 - winner, tr("your deck has run out"), tr("{who}'s deck has run out"))
        else:
            why = tr("a card's effect ends the game")
        mine, theirs = tr("You win on turn {turn}: {why}."), tr("{who} wins on turn {turn}: {why}.")
        return says(winner, mine, theirs, turn=event["turn"], why=why)

    def _action(self, event: Event) -> str | None:
        kind, player, card, says = event["event"], event["player"], results.card_of(event), self.voice.says
        self._declares = self._declares or kind == "declare"
        if kind == "declare" or (kind in _USES and not self._declares):
            return self._use(event, event.get("use") or kind)
        if kind == "charge":
            card = card if self.viewer in (None, player) else _cards(1)
            if not self._drawn:
                return says(player, tr("You charge {card}."), tr("{who} charges {card}."), card=card)
            mine, theirs = tr("You charge {card}, and draw {drawn}."), tr("{who} charges {card}, and draws {drawn}.")
            return says(player, mine, theirs, card=card, drawn=self._drawn)
        if kind == "move" and event.get("oppressing"):
            words = tr("{card} oppresses the other side's {area}, which is closed to their monsters.")
            return words.format(card=card, area=place(event.get("to")))
        if kind == "move":
            mine, theirs = tr("You move {card} to the {area}."), tr("{who} moves {card} to the {area}.")
            return says(player, mine, theirs, card=card, area=place(event.get("to")))
        return self._attack(event) if kind == "attack" else None

    def _attack(self, event: Event) -> str:
        player, names, power, atk = event["player"], event.get("cards"), event.get("power"), event.get("atk")
        if names is None:
            side = event["board"][player]
            units = [side[area] for area in AREAS if area in (event.get("attackers") or ()) and side.get(area)]
            names = [unit["name"] for unit in units]
            power, atk = (sum(u[key] for u in units if isinstance(u.get(key), int)) for key in ("power", "atk"))
        mine, theirs = (
            (
                tr("You link attack {target} with {cards} ({force})."),
                tr("{who} link attacks {target} with {cards} ({force})."),
            )
            if len(names) > 1
            else (
                tr("You attack {target} with {cards} ({force})."),
                tr("{who} attacks {target} with {cards} ({force})."),
            )
        )
        force = tr("power {power}, ATK {atk}", power=figure(power), atk=figure(atk))
        target = results.target_of(self.voice, event, 1 - player)
        return self.voice.says(player, mine, theirs, target=target, cards=listed(names), force=force)

    def _use(self, event: Event, use: str) -> str:
        player, card, text = event["player"], results.card_of(event), event.get("text")
        if use == "trigger":
            return tr("{card} triggers: {text}", card=card, text=text) if text else tr("{card} triggers.", card=card)
        if origin := event.get("from"):
            card = tr("{card} from the {zone}", card=card, zone=place(origin))
        words = self.voice.says(player, *_ways(use), card=card, area=place(event.get("area")), keyword=use.title())
        if event.get("counter"):
            words = tr("{use} as a [Counter]", use=words)
        return f"{words}: {text}" if text and use == "act" else tr("{sentence}.", sentence=words)

    def _results(self, event: Event) -> Iterator[str]:
        kind = event["event"]
        if kind in (*_RESOLVED, "call", "call_nullified", "equip") and self._declared:
            declared = self._declared.pop()
            if kind in _RESOLVED:
                yield from results.on_the_field(declared, event)
            self._declared[:] = [event] * len(self._declared)  # the uses around it did not do that
        if result := results.of_event(self.voice, event):
            yield result

    def _moved(self, run: list[Event], coming: Sequence[Event]) -> Iterator[str]:
        first, player, says = run[0], run[0]["player"], self.voice.says
        origin, to = first.get("from") or "deck", first.get("to") or "hand"
        names = [results.card_of(event) for event in run]
        if origin in _FIELD:
            names = [n for n in names if not any(e["event"] == "destroy" and e.get("card") == n for e in coming)]
        if not names or (origin == "hand" and to == "gauge" and not first.get("by")):
            return  # the destruction or the charge is told instead
        count = len(names)
        cards = listed(names) if self._is_seen(first, origin, to) else _cards(count)
        if origin == "gauge" and to == "drop":
            yield says(player, tr("You spend {n} gauge."), tr("{who} spends {n} gauge."), n=count)
        elif first["event"] == "draw":
            charging = bool(coming) and coming[0]["event"] == "charge"
            self._drawn = cards if charging else ""
            if not charging:
                yield says(player, tr("You draw {cards}."), tr("{who} draws {cards}."), cards=cards)
        elif origin == "deck" and to == "gauge":
            yield says(player, tr("You gain {n} gauge."), tr("{who} gains {n} gauge."), n=count)
        elif origin == "hand" and to == "drop":
            yield says(player, tr("You discard {cards}."), tr("{who} discards {cards}."), cards=cards)
        elif to == "flag" and not first.get("under"):
            yield says(player, tr("Your flag is now {cards}."), tr("{who}'s flag is now {cards}."), cards=cards)
        elif why := results.dropped_for(first):
            yield capital(tr("{cards} goes to the drop zone: {why}.", cards=cards, why=why))
        else:
            source = "field" if origin in _FIELD else origin
            source = tr("a soul") if origin == "soul" else self.voice.zone(player, source)
            yield capital(
                trn(
                    "{cards} goes from {source} to {target}.",
                    "{cards} go from {source} to {target}.",
                    count,
                    cards=cards,
                    source=source,
                    target=_destination(first, to),
                )
            )

    def _is_seen(self, event: Event, origin: str, to: str) -> bool:
        if self.viewer is None or origin in (*_FIELD, "drop") or to == "drop":
            return True
        if to in ("soul", "buddy", "flag"):
            return self.voice.sees(event)
        return event["player"] == self.viewer and bool({origin, to} & {"hand", "soul", "buddy", "flag"})


def _ways(use: str) -> tuple[str, str]:
    """What "you" and another do, for each way to use a card."""
    if use == "call":
        return tr("You call {card} to the {area}"), tr("{who} calls {card} to the {area}")
    if use == "cast":
        return tr("You cast {card}"), tr("{who} casts {card}")
    if use == "act":
        return tr("You use {card}"), tr("{who} uses {card}")
    if use == "equip":
        return tr("You equip {card}"), tr("{who} equips {card}")
    return tr("You equip {card} by [{keyword}]"), tr("{who} equips {card} by [{keyword}]")


def _destination(event: Event, to: str) -> str:
    if to == "soul":
        words = tr("the soul of {host}", host=event["host"]) if event.get("host") else tr("a soul")
    else:
        words = tr("the {zone}", zone=place("under_flag" if to == "flag" else to))
    return tr("{place}, face down", place=words) if event.get("hidden_from") else words


def _cards(count: int) -> str:
    return trn("a card", "{n} cards", count)


def _stopped_once(text: str) -> str:
    """A name may end in a stop of its own."""
    return re.sub(r'([!?.]"?)\.$', r"\1", text)


def _same_move(event: Event, other: Event) -> bool:
    keys = ("event", "player", "from", "to", "by", "why", "host", "hidden_from", "under")
    return all(event.get(key) == other.get(key) for key in keys)
