"""Which of the cards spoken of a pronoun means. Where two readings are possible, neither is taken."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from fcbtool.abilities import tree as t
from fcbtool.cardtext.meaning.drafts import Pronoun, Remain, Unclear, nodes, rewritten, some

# Whether the place where the pronoun stands takes only cards on the field, or merely tests or measures them.
# "harm" and "help" take cards on the field too.
Need = Literal["field", "harm", "help", "test", None]


@dataclass
class Seen:
    """Cards that the text has spoken of."""

    cards: t.Cards  # how to refer to them
    source: Literal["effect", "event", "host", "condition", "this"]
    told: t.Cards  # as they were first described
    plural: bool = False
    on_field: bool = True
    hidden: bool = False
    roles: set[str] = field(default_factory=set)
    recalled: bool = False
    in_branch: bool = False  # spoken of under an "if" that has since ended


def antecedent(pronoun: Pronoun, spoken_of: list[Seen], need: Need) -> Seen:
    role = pronoun.role
    plain = role in ("it", "its", "that")
    found = [seen for seen in spoken_of if _agrees(pronoun, seen) and (plain or role in seen.roles)]
    if pronoun.asked:
        found = [seen for seen in found if _is_open(seen.told)] or found
    if role == "chosen" and not found:
        found = [seen for seen in spoken_of if seen.source == "effect" and isinstance(seen.told, t.Pick)]
        found = found if len(found) == 1 else []
    if need in ("field", "harm", "help") and plain:
        found = [seen for seen in found if seen.on_field or (role != "its" and _was_on_field(seen))]
    asked = traits_of(pronoun.like)
    attributes = {one for one in asked if one[0] != "type"}
    found = [seen for seen in found if attributes <= traits_of(seen.told)] or found
    if any(seen.source in ("effect", "event") for seen in found):
        found = [seen for seen in found if seen.source != "condition"]
    if role == "it" and len({seen.cards for seen in found if seen.source == "condition"}) > 1:
        found = [seen for seen in found if seen.source != "condition"]  # they are several, and "it" is one
    found = [seen for seen in found if asked <= traits_of(seen.told)] or found
    outside = [seen for seen in found if not seen.in_branch]
    if outside and found[-1].in_branch:
        if need != "test":
            raise Unclear("it is unclear which of two cards is meant")
        found = outside
    if role == "its" and not found:
        return Seen(t.THIS, "this", t.THIS)
    if not found:
        raise Unclear("it is unclear which card is meant")
    latest = found[-1]
    rivals = [seen for seen in found if seen.cards != latest.cards]
    if pronoun.plural and latest.plural and latest.source == "effect":
        rivals = [seen for seen in rivals if seen.source != "event"]
    if role == "it" and (fighter := _in_a_fight(found, need)):
        return fighter
    if role in ("it", "its") and latest.source in ("event", "condition") and rivals:
        raise Unclear('it is unclear which card "it" is')
    if role == "that" and need != "test":
        for rival in rivals:
            waiting = rival.source != "effect" or (rival.roles == {"chosen"} and not rival.recalled)
            fresh = latest.source == "effect" and (latest.on_field or "chosen" in latest.roles)
            if waiting and not (fresh and rival.source != "effect"):
                raise Unclear("it is unclear which of two cards is meant")
    return latest


def _is_open(cards: t.Cards) -> bool:
    return cards.least != cards.most if isinstance(cards, t.Pick) else isinstance(cards, t.Top) and cards.up_to


def _was_on_field(seen: Seen) -> bool:
    return seen.source == "event" and not isinstance(base_of(seen.told), t.SoulOf)


def _in_a_fight(found: list[Seen], need: Need) -> Seen | None:
    """Between this card and the one that it fights, harm is meant for the other, and help for this one."""
    foes = [seen for seen in found if "foe" in seen.roles]
    if len(foes) != 1 or not all(seen.source == "this" or seen is foes[0] for seen in found) or len(found) < 2:
        return None
    if need == "help" and found[0].source == "this":
        return found[0]
    if need == "harm":
        return foes[0]
    if need == "test":
        return None
    raise Unclear('it is unclear which card "it" is')


def base_of(cards: t.Cards) -> t.Cards:
    while isinstance(cards, (t.Only, t.Pick, t.Named)):
        cards = cards.among if isinstance(cards, t.Pick) else cards.cards
    return cards


def traits_of(described: Any) -> set[tuple[str, str]]:
    """The types and attributes that a description names for the cards themselves."""
    if isinstance(described, t.Is):
        found: set[tuple[str, str]] = {(described.trait, described.key)}
        return found | {("type", "monster")} if described.key == "impact monster" else found
    if isinstance(described, (t.AllOf, t.AnyOf, t.Joined)):
        return traits_of(described.parts)
    if isinstance(described, tuple):
        return {one for part in described for one in traits_of(part)}
    if isinstance(described, t.Only):
        return traits_of(described.cards) | traits_of(described.filter)
    if isinstance(described, (t.Pick, t.Named)):
        return traits_of(described.among if isinstance(described, t.Pick) else described.cards)
    return set()


def _agrees(pronoun: Pronoun, seen: Seen) -> bool:
    if seen.source == "this":
        return pronoun.role in ("it", "its")
    other_number = seen.source == "effect" and seen.plural != pronoun.plural and pronoun.role != "its"
    other_number = other_number or (pronoun.role == "it" and seen.plural and not is_single(seen.told))
    if pronoun.role in ("it", "its", "that") and (seen.hidden or other_number):
        return False
    wanted, told = traits_of(pronoun.like), traits_of(seen.told)
    for kind in ("type", "attribute"):
        asked, known = {key for one, key in wanted if one == kind}, {key for one, key in told if one == kind}
        if asked and known and not asked & known:
            return False
    return True


def need_of(node: t.Node) -> Need:
    """What an effect asks of the cards that it works on."""
    if isinstance(node, t.Affect):
        added = [one.amount for one in node.changes if isinstance(one, t.Alter) and one.how == "add"]
        amounts = [amount.value for amount in added if isinstance(amount, t.Fixed)]
        lost, given = (sum(isinstance(one, kind) for one in node.changes) for kind in (t.Nullify, t.Grant))
        if len(amounts) + lost == len(node.changes) and max(amounts, default=-1) < 0:
            return "harm"
        if len(amounts) + given == len(node.changes) and min(amounts, default=1) > 0:
            return "help"
    if isinstance(node, (t.Destroy, t.Rest)):
        return "harm"
    if isinstance(node, t.Stand):
        return "help"
    return "field" if isinstance(node, (t.MoveTo, t.AttackWith, t.Redirect, t.Affect, Remain)) else None


def counts_alike(counted: t.Count, like: t.Filter) -> bool:
    """In "if you have 《Fire》 in your drop zone, ..., if you have 《Water》", the place is said once for both."""
    cards = counted.cards
    if not isinstance(cards, t.Only) or cards.cards not in (t.Zone("drop", "you"), t.SoulOf(t.THIS)):
        return False
    one, other = ({key if kind == "type" else kind for kind, key in traits_of(each)} for each in (cards.filter, like))
    return bool(one) and one == other


def same_stat(earlier: t.Compare | None, again: t.Compare) -> t.Condition | None:
    """After "if this card has two or more souls", a bare "if four or more" is of its souls too."""
    if (
        earlier is None
        or earlier != some(getattr(earlier.left, "cards", t.THIS))
        or not isinstance(earlier.left, t.Count)
    ):
        return None
    cards = earlier.left.cards
    bounds = [one for one in nodes(cards) if isinstance(one, t.StatIs) and one.comparison == again.comparison]
    held = [one for one in nodes(cards) if isinstance(one, t.Related) and one.least > 1]
    if not bounds and not held:
        return None
    if held or len(bounds) > 1 or not (bounds[0].stat == "soul" or isinstance(base_of(cards), (t.Ref, t.Recall))):
        raise Unclear("it is unclear what is counted")
    return some(rewritten(cards, lambda one: replace(one, amount=again.right) if one == bounds[0] else one))


def is_single(cards: t.Cards) -> bool:
    base = base_of(cards)
    return isinstance(base, t.Zone) and base.zone in ("left", "center", "right", "item") and base.whose != "each"
