"""Cards, amounts, conditions and events in plain words."""

from collections.abc import Sequence
from typing import Final, assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE

STATS: Final = {"level": "level", "power": "power", "atk": "ATK", "defense": "DEF", "soul": "number of souls"}
WHOSE: Final = {"you": "your", "opponent": "your opponent's", "each": "either fighter's"}
WHO: Final = {"you": "you", "opponent": "your opponent", "each": "a fighter"}
_ON: Final = ("field", "left", "center", "right")
_REFS: Final = {
    "this": "this card", "host": "this card's host", "event": "the triggering card",
    "other": "the other card involved", "attackers": "the attacking cards", "target": "the attacked monster",
    "answered": "the card being answered",
}  # fmt: skip
_RELATIONS: Final = {
    "holding": "with {} in its soul", "battling": "in battle with {}", "in_front": "in front of {}",
    "same_name": "with the same name as {}", "same_level": "with the same level as {}",
}  # fmt: skip
_TRAITS: Final = {
    "name": 'named "{value}"', "name_part": 'with "{value}" in its name', "title": 'with the ability "{value}"',
    "attribute_part": 'with "{value}" in an attribute', "keyword": "with {keyword}", "type": "", "attribute": "",
    "world": "",
}  # fmt: skip
_BOUNDS: Final = {"<": "less than {}", "<=": "{} or less", "==": "exactly {}", ">=": "{} or more", ">": "more than {}"}
_BATTLE: Final = {
    "battle": "a battle is going on", "attack": "an attack is under way", "link": "it is a link attack",
    "alone": "only one card is attacking", "you_attacked": "you are being attacked",
    "opponent_attacked": "your opponent is being attacked", "nullified": "the attack has been nullified",
}  # fmt: skip
_RECALLED: Final = {"event": "that amount", "paid": "the amount paid", "dealt": "the damage dealt"}
_YOUR_OWN: Final[dict[t.Cards, str]] = {t.Zone("flag", "you"): "your flag", t.Zone("buddy", "you"): "your buddy card"}
_ANOTHER: Final = t.Unlike(t.Related("among", t.THIS))


def listed(parts: Sequence[str], word: str = "and") -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} {word} {parts[-1]}"


def keyword(name: str) -> str:
    return f"[{KEYWORD_TABLE[name].printed if name in KEYWORD_TABLE else name.title()}]"


def label(slot: int) -> str:
    return chr(ord("A") + slot) if slot < 26 else f"A{slot}"


def zone(name: t.ZoneName) -> str:
    match name:
        case "field" | "left" | "center" | "right" | "hand" | "deck" | "gauge":
            return name
        case "drop" | "buddy" | "item" | "flag" | "soul":
            return name + {"item": " slot", "flag": " area", "soul": "s", "drop": " zone", "buddy": " zone"}[name]
    assert_never(name)


def _state(state: t.StateName) -> str:
    match state:
        case "standing" | "rested" | "attacking" | "in_battle":
            return state.replace("_", " ")
        case "attacked" | "buddy":
            return "being attacked" if state == "attacked" else "a buddy by name"
        case "transformed" | "ridden":
            return f"equipped by {'Ride' if state == 'ridden' else 'Transform'}"
    assert_never(state)


def _article(words: str) -> str:
    if words.startswith("other "):
        return f"an{words}"
    return f"an {words}" if words.lstrip("《<")[0].lower() in "aeiou" else f"a {words}"


def bound(comparison: str, value: t.Amount) -> str:
    if isinstance(value, t.Fixed) or comparison not in ("<=", ">="):
        return _BOUNDS[comparison].format(amount(value))
    return f"{'at most' if comparison == '<=' else 'at least'} {amount(value)}"


def _is_type(wanted: t.Filter) -> bool:
    parts = wanted.parts if isinstance(wanted, t.AnyOf) else (wanted,)
    return all(isinstance(part, t.Is) and part.trait == "type" for part in parts)


def _adjective(wanted: t.Filter) -> str | None:
    if isinstance(wanted, t.Is) and wanted.trait in ("attribute", "world"):
        return f"《{wanted.value}》" if wanted.trait == "attribute" else f"<{wanted.value}>"
    if isinstance(wanted, t.AnyOf):
        words = [_adjective(part) or "" for part in wanted.parts]
        return " or ".join(words) if all(words) else None
    return None


def kind(wanted: t.Filter | None, plural: bool = False, where: str = "") -> str:
    """As in "《Drake》 monster on your field with level 2 or less", without an article."""
    parts = list(wanted.parts) if isinstance(wanted, t.AllOf) else [wanted] if wanted else []
    head = next((part for part in parts if _is_type(part)), None)
    types = [] if head is None else head.parts if isinstance(head, t.AnyOf) else [head]
    noun = " or ".join(one.value + "s" * plural for one in types if isinstance(one, t.Is)) or "card" + "s" * plural
    before = ["other"] * (_ANOTHER in parts) + [word for part in parts if (word := _adjective(part))]
    after = [trait(part) for part in parts if part not in (head, _ANOTHER) and not _adjective(part)]
    clauses = sorted(after, key=lambda words: words.startswith("that "))
    opens_with_that = bool(clauses) and clauses[0].startswith("that ")
    tail = " and ".join(clauses).replace(" and that is ", " that is ", int(not opens_with_that))
    if plural:
        tail = tail.replace("that is ", "that are ").replace(" in its ", " in their ")
    nested = where.startswith("in the soul of")  # the host has words of its own after it
    return " ".join(filter(None, [*before, noun, *((tail, where) if nested else (where, tail))]))


def trait(node: t.Filter) -> str:
    """What follows a noun, as in "with [Move]"."""
    wanted = t.closed(node)
    if isinstance(wanted, t.Is):
        words = _TRAITS[wanted.trait].format(value=wanted.value, keyword=keyword(wanted.value))
        return words or f"that is {_article(kind(wanted))}"
    if isinstance(wanted, t.State):
        return f"that is {_state(wanted.state)}"
    if isinstance(wanted, t.StatIs):
        if wanted == t.StatIs("soul", "==", t.Fixed(0)):
            return "with no souls"
        if wanted.stat == "soul":
            return f"with {bound(wanted.comparison, wanted.amount)} souls"
        limit = bound(wanted.comparison, wanted.amount).removeprefix("exactly ")
        return f"with {'printed ' * wanted.original}{STATS[wanted.stat]} {limit}"
    if isinstance(wanted, t.Related):
        if wanted.relation == "among":
            return f"that is {place(wanted.cards) or any_one(wanted.cards)}"
        return _RELATIONS[wanted.relation].format(any_one(wanted.cards))
    if isinstance(wanted, t.Unlike):
        inner = trait(wanted.filter).replace("with 1 or more souls", "with souls")
        has = inner.startswith("with ")
        return f"without {inner[5:]}" if has else f"that is not {inner.removeprefix('that is ')}"
    if isinstance(wanted, t.AnyOf):
        if all(trait(part).startswith(("with ", "named ")) for part in wanted.parts):
            return f"either {' or '.join(map(trait, wanted.parts))}"
        return f"that is either {' or '.join(_article(kind(part)) for part in wanted.parts)}"
    return f"that is {_article(kind(wanted))}" if isinstance(wanted, t.AllOf) else assert_never(wanted)


def place(cards: t.Cards) -> str | None:
    if isinstance(cards, t.Zone):
        name = "the field" if cards == t.Zone("field", "each") else f"{WHOSE[cards.whose]} {zone(cards.zone)}"
        return f"{'on' if cards.zone in _ON else 'in'} {name}"
    if isinstance(cards, t.SoulOf):
        return "in this card's soul" if cards.cards == t.THIS else f"in the soul of {any_one(cards.cards)}"
    if isinstance(cards, t.Joined):
        places = [place(part) or "" for part in cards.parts]
        return " or ".join(places) if all(places) else None
    return None


def described(cards: t.Cards, plural: bool) -> str:
    """Cards to count or pick from, without an article."""
    wanted = cards.filter if isinstance(cards, t.Only) else None
    source = cards.cards if isinstance(cards, t.Only) else cards
    if isinstance(source, t.Joined) and not place(source) and wanted is None:
        return ", or ".join(described(part, plural) for part in source.parts)
    return kind(wanted, plural, place(source) or f"among {every(source)}")


def is_definite(cards: t.Cards) -> bool:
    source = cards.cards if isinstance(cards, t.Only) else cards
    return isinstance(source, t.Recall) or (isinstance(source, t.Ref) and source.which != "attackers")


def any_one(cards: t.Cards) -> str:
    if isinstance(cards, t.Only) and cards.cards in (t.Ref("event"), t.Ref("other")):
        return _article(kind(cards.filter))
    known = is_definite(cards) or isinstance(cards, (t.Pick, t.Named))
    return every(cards) if known else _article(described(cards, False))


def every(node: t.Cards) -> str:
    """The cards that an effect works on."""
    cards = t.closed(node)
    if isinstance(cards, t.Ref):
        return _REFS[cards.which]
    if isinstance(cards, t.Recall):
        name = label(cards.slot)
        return {"all": name, "affected": f"{name} (those really affected)", "rest": f"the rest of {name}"}[cards.part]
    if isinstance(cards, t.Named):
        return f"{every(cards.cards)} ({label(cards.slot)})"
    if isinstance(cards, t.Top):
        whose = "each fighter's" if cards.whose == "each" else WHOSE[cards.whose]
        end = "bottom" if cards.bottom else "top"
        if not isinstance(cards.count, t.Fixed):
            return f"as many cards from the {end} of {whose} deck as {amount(cards.count)}"
        return f"the {end} {'card' if cards.count == t.ONE else f'{cards.count.value} cards'} of {whose} deck"
    if isinstance(cards, t.Pick):
        return _picked(cards)
    if isinstance(cards, t.Joined) and not place(cards):
        return " and ".join(every(part) for part in cards.parts)
    if isinstance(cards, t.Only) and is_definite(cards):
        where = isinstance(cards.filter, t.Related) and cards.filter.relation == "among" and place(cards.filter.cards)
        return f"{every(cards.cards)} ({where or f'if it {_fits(cards.filter)}'})"
    if isinstance(cards, (t.Zone, t.SoulOf, t.Only, t.Joined)):
        return f"all {described(cards, True)}"
    assert_never(cards)


def _picked(pick: t.Pick) -> str:
    several = pick.most != t.ONE
    words = described(pick.among, several)
    if pick.least == pick.most:
        words = f"{amount(pick.most)} {words}" if several else _article(words)
        if not isinstance(pick.most, t.Fixed):
            words = f"as many {described(pick.among, True)} as {amount(pick.most)}"
    elif pick.most == t.Fixed(t.ANY_NUMBER):
        words = f"any number of {words}" if pick.least == t.Fixed(0) else f"{amount(pick.least)} or more {words}"
    else:
        least = "up" if pick.least == t.Fixed(0) else amount(pick.least)
        words = f"{least} to {amount(pick.most)} {words}"
    notes = ["with different names"] * pick.different_names
    notes += [f"of total level {pick.total_level} or less"] * (pick.total_level is not None)
    notes += {"you": [], "opponent": ["chosen by your opponent"], "random": ["chosen at random"]}[pick.chooser]
    return f"{words} ({', '.join(notes)})" if notes else words


def _fits(wanted: t.Filter) -> str:
    parts = wanted.parts if isinstance(wanted, t.AllOf) else (wanted,)
    words = [trait(part) for part in parts]
    if len(words) == 1 or not any(_is_type(part) or _adjective(part) for part in parts):
        return " and ".join(_as_verb(word) for word in words)
    return f"is {_article(kind(wanted))}"


def _as_verb(words: str) -> str:
    for opening, verb in (("that ", ""), ("with ", "has "), ("without ", "does not have ")):
        if words.startswith(opening):
            return verb + words.removeprefix(opening)
    return f"is {_article('card')} {words}" if words.startswith("either") else f"is {words}"


def amount(node: t.Amount) -> str:
    value = t.closed(node)
    if isinstance(value, t.Fixed):
        return "∞" if value.value >= t.INFINITE else str(value.value)
    if isinstance(value, t.Count):
        return f"the number of {_counted(value)}"
    if isinstance(value, t.StatOf):
        total = "" if is_definite(value.cards) else "total "
        return f"the {total}{'printed ' * value.original}{STATS[value.stat]} of {every(value.cards)}"
    if isinstance(value, t.LifeOf):
        return "both fighters' life together" if value.who == "each" else f"{WHOSE[value.who]} life"
    if isinstance(value, t.Sum):
        return " plus ".join(map(amount, value.parts)).replace("plus -1 times", "minus").replace("plus -", "minus ")
    if isinstance(value, t.Scaled):
        return f"{value.times} {'times' if value.per == 1 else f'for every {value.per} in'} {amount(value.amount)}"
    if isinstance(value, t.Recalled):
        return _RECALLED[value.what]
    if isinstance(value, t.TimesThisTurn):
        return f"the number of times this turn that {event(value.event)}"
    assert_never(value)


def _counted(count: t.Count) -> str:
    words = described(count.cards, True)
    return f"different {count.different}s among {words}" if count.different else words


def condition(node: t.Condition, nested: bool = False) -> str:
    holds = t.closed(node)
    if isinstance(holds, (t.And, t.Or)):
        parts = [condition(part, isinstance(holds, t.Or) or not isinstance(part, t.Not)) for part in holds.parts]
        words = (" and " if isinstance(holds, t.And) else " or ").join(dict.fromkeys(parts))
        return f"({words})" if nested else words
    if isinstance(holds, t.Not):
        inner = holds.condition
        if isinstance(inner, t.Or):
            return condition(t.And(tuple(t.Not(part) for part in inner.parts)), nested)
        counted = _some(inner) if isinstance(inner, t.Compare) else None
        if counted and not is_definite(counted) and not (isinstance(counted, t.Only) and counted.cards in _YOUR_OWN):
            return f"there is no {described(counted, False)}"
        return "it is not a link attack" if inner == t.InBattle("link") else f"it is not so that ({condition(inner)})"
    if isinstance(holds, t.InBattle):
        return _BATTLE[holds.state]
    if isinstance(holds, t.During):
        return f"it is {WHOSE[holds.whose]} {listed(holds.phases, 'or') + ' phase' if holds.phases else 'turn'}"
    if not isinstance(holds, t.Compare):
        assert_never(holds)
    if cards := _some(holds):
        if isinstance(cards, t.Only) and is_definite(cards):
            many = isinstance(cards.cards, t.Recall)
            return f"{'a card of ' * many}{every(cards.cards)} {_fits(cards.filter)}"
        if isinstance(cards, t.Only) and cards.cards in _YOUR_OWN:
            return f"{_YOUR_OWN[cards.cards]} {_fits(cards.filter)}"
        return "this card is in a soul" if cards == t.Ref("host") else f"there is {_article(described(cards, False))}"
    if isinstance(holds.left, t.TimesThisTurn):
        return f"it has happened {bound(holds.comparison, holds.right)} times this turn that {event(holds.left.event)}"
    if isinstance(holds.left, t.Count) and isinstance(holds.right, t.Fixed):
        none = (holds.comparison, holds.right.value) in (("==", 0), ("<", 1), ("<=", 0))
        return f"there are {'no' if none else bound(holds.comparison, holds.right)} {_counted(holds.left)}"
    return f"{amount(holds.left)} is {bound(holds.comparison, holds.right)}"


def _some(holds: t.Compare) -> t.Cards | None:
    count = holds.left
    if isinstance(count, t.Count) and not count.different and (holds.comparison, holds.right) == (">=", t.ONE):
        return count.cards
    return None


# What happens, by its card and its fighter; then the words that lead to the other card, and to the fighter.
_EVENTS: Final[dict[str, tuple[str, str, str]]] = {
    "call": ("{who} call{s} {card}", "", ""),
    "cast": ("{who} cast{s} {card}", "", ""),
    "act": ("{who} use{s} an [Act] of {card}", "", ""),
    "enter": ("{card} enters the field", "through", "for"),
    "equip": ("{who} equip{s} {card}", "through", ""),
    "transform": ("{who} transform{s} into {card}", "through", ""),
    "ride": ("{who} ride{s} {card}", "through", ""),
    "set": ("{who} set{s} {card}", "through", ""),
    "buddy_call": ("{who} buddy call{s} {card}", "through", ""),
    "attack": ("{card} attacks", "", ""),
    "attacked": ("{card} is attacked", "by", ""),
    "attack_nullified": ("an attack by {card} is nullified", "against", "against"),
    "battle_end": ("a battle of {card} ends", "", "in the turn of"),
    "destroy": ("{card} destroys", "", "owned by"),
    "destroyed": ("{card} is destroyed", "by", "owned by"),
    "put": ("{card} is put", "by", "owned by"),
    "soul_added": ("{card} is put into the soul", "of", "owned by"),
    "soul_changed": ("the soul of {card} changes", "through", "for"),
    "move": ("{card} moves", "through", "for"),
    "rest": ("{card} is rested", "by", "for"),
    "stand": ("{card} stands", "through", "for"),
    "soulguard": ("{card} uses [Soulguard]", "against", "for"),
    "deal_damage": ("{card} deals damage", "", "to"),
    "damaged": ("{who} take{s} damage", "from", ""),
    "gain_life": ("{who} gain{s} life", "through", ""),
    "pay_life": ("{who} pay{s} life", "for", ""),
    "draw": ("{who} draw{s}", "through", ""),
    "charge": ("{who} charge{s}", "through", ""),
    "would_be_damaged": ("{who} would take damage", "from", ""),
    "would_be_destroyed": ("{card} would be destroyed", "by", "owned by"),
    "would_leave": ("{card} would leave the field", "through", "owned by"),
    "would_lose": ("the life of {who} would become 0", "through", ""),
    "would_equip": ("{who} would equip {card}", "through", ""),
}


def event(what: t.Event) -> str:
    words = [_happening(what)]
    if what.origin:
        words.append(f"from the {listed([zone(name) for name in what.origin], 'or')}")
    if what.to:
        words.append(f"into the {listed([zone(name) for name in what.to], 'or')}")
    if what.how or what.by != "each" or what.title:
        cause = f'the ability "{what.title}"' if what.title else what.how or "attack or effect"
        owner = "" if what.by == "each" else f"{WHOSE[what.by]} "
        words.append(f"through {owner + cause if owner or what.title else _article(cause)}")
    if what.during:
        words.append(f"while {condition(what.during)}")
    return " ".join(words)


def _happening(what: t.Event) -> str:
    if what.kind.endswith("_phase"):
        return f"{WHOSE[what.who]} {what.kind.replace('_', ' ')} begins"
    pattern, to_other, to_who = _EVENTS[what.kind]
    if what.card is None and what.kind in ("attack", "attacked", "attack_nullified"):
        pattern = "an attack is nullified" if what.kind == "attack_nullified" else "an attack is made"
        to_who, to_other = "against", "by" if what.kind == "attacked" else "against"
    card = "a card" if what.card is None or what.card == t.Ref("event") else any_one(what.card)
    opening = pattern.format(who=WHO[what.who], s="" if what.who == "you" else "s", card=card)
    words = [opening.replace("the life of you ", "your life ")]
    if what.other or what.kind in ("destroy", "soul_added"):
        words += [to_other, any_one(what.other) if what.other else "a card"]
    if what.who != "each" and "{who}" not in pattern:
        words += [f"in {WHOSE[what.who]} turn"] if what.kind == "battle_end" else [to_who, WHO[what.who]]
    return " ".join(filter(None, words))
