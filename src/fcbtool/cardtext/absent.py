"""Names, attributes and abilities that a text asks for and no card has: it reads in full, and finds nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, Literal, assert_never, get_args

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.traits import trait

Kind = Literal["name", "attribute", "title"]
_KINDS: Final[dict[str, Kind]] = {
    "name": "name", "name_part": "name", "attribute": "attribute", "attribute_part": "attribute", "title": "title",
}  # fmt: skip
_NEAR: Final = 82  # of 100: a slip of a letter or two


@dataclass(frozen=True)
class Absent:
    card: str
    text: str  # the ability that asks
    kind: Kind
    value: str
    part: bool  # it asks for the words within a name or an attribute
    hint: str | None

    @property
    def message(self) -> str:
        within = f'"{self.value}" in {"its name" if self.kind == "name" else "an attribute"}'
        wanted = within if self.part else _spelt(self.kind, self.value)
        return f"No card in the catalog has {wanted}. {self.hint or ''}".rstrip()


def _spelt(kind: Kind, value: str) -> str:
    match kind:
        case "name":
            return f'the name "{value}"'
        case "attribute":
            return f"the attribute 《{value}》"
        case "title":
            return f'the ability "{value}"'
    assert_never(kind)


def asked(ability: t.Ability) -> list[t.Is]:
    """A name or attribute that the ability gives to a card is not asked for."""
    nodes = walk(ability.rules)
    given = [node.trait for node in nodes if isinstance(node, t.AlsoIs)]
    found = [node for node in nodes if isinstance(node, t.Is) and node.trait in _KINDS and node not in given]
    found += [trait("name", name) for node in nodes if isinstance(node, t.Copies) for name in node.together_with]
    return list(dict.fromkeys(found))


def absent(cards: Sequence[Card], catalog: Iterable[Card]) -> list[Absent]:
    """What `cards` ask for that no card of the `catalog` has, printed or given by some text."""
    wanted = [(card, ability, one) for card in cards for ability in card.abilities for one in asked(ability)]
    had = _had(catalog if wanted else ())
    lacking = {one: _hint(one, had) for one in {one for _, _, one in wanted} if not _is_had(one, had)}
    return [
        Absent(card.name, ability.text, _KINDS[one.trait], one.value, one.trait.endswith("_part"), lacking[one])
        for card, ability, one in wanted
        if one in lacking and all(other in lacking for other in _readings(one, ability))
    ]


def _readings(wanted: t.Is, ability: t.Ability) -> list[t.Is]:
    """Some words are read as "a name or an attribute", and then one of the two is enough."""
    choices = [node.parts for node in walk(ability.rules) if isinstance(node, t.AnyOf) and wanted in node.parts]
    return [part for parts in choices for part in parts if isinstance(part, t.Is) and part.value == wanted.value]


def _had(catalog: Iterable[Card]) -> dict[Kind, dict[str, str]]:
    """Each by its key, with one spelling."""
    spellings: dict[Kind, set[str]] = {kind: set() for kind in get_args(Kind)}
    for card in catalog:
        spellings["name"].update((card.name, *card.aliases))
        spellings["attribute"].update(card.attributes)
        spellings["title"].update(ability.title for ability in card.abilities if ability.title)
        for node in walk(card.rules):
            if isinstance(node, t.AlsoIs) and node.trait.trait in _KINDS:
                spellings[_KINDS[node.trait.trait]].add(node.trait.value)
    return {kind: {trait(kind, one).key: one for one in sorted(spelt)} for kind, spelt in spellings.items()}


def _is_had(wanted: t.Is, had: dict[Kind, dict[str, str]]) -> bool:
    keys = had[_KINDS[wanted.trait]]
    return any(wanted.key in key for key in keys) if wanted.trait.endswith("_part") else wanted.key in keys


def _hint(wanted: t.Is, had: dict[Kind, dict[str, str]]) -> str | None:
    from rapidfuzz import fuzz, process

    kind = _KINDS[wanted.trait]
    for other, spellings in had.items():
        if other != kind and (same := spellings.get(trait(other, wanted.value).key)):
            return f"Is {_spelt(other, same)} meant?"
    if kind == "title" and _is_had(trait("name_part", wanted.value), had):
        return 'If a part of a name is meant, add "in its card name".'
    near = process.extractOne(wanted.key, list(had[kind]), scorer=fuzz.ratio, score_cutoff=_NEAR)
    return None if near is None else f"Is {_spelt(kind, had[kind][near[0]])} meant?"
