"""The words of the game and the turn in outline, as a rule set has them. They are written in `glossary.toml`."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib import resources
from typing import Final, Literal

from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import RuleSet
from fcbtool.language import LANGUAGES, catalog_of, tr

Kind = Literal["step", "basic", "word", "keyword"]
_KINDS: Final[tuple[Kind, ...]] = ("step", "basic", "word", "keyword")
_OUTLINE: Final = ("turn", "phase", "phases", "outline", "เทิร์น", "เฟส")


@dataclass(frozen=True)
class Term:
    """Its words are in English; `title`, `others` and `meaning` give them in the chosen language."""

    kind: Kind
    name: str
    text: str
    also: str = ""
    keywords: tuple[str, ...] = ()
    when: tuple[tuple[str, object, str], ...] = ()

    @property
    def title(self) -> str:
        """A translated word keeps its English, which is on the cards."""
        return self.name if tr(self.name) == self.name else f"{tr(self.name)} ({self.name})"

    @property
    def others(self) -> list[str]:
        return tr(self.also).split(" / ") if self.also else []

    def meaning(self, rules: RuleSet) -> str:
        holding = [text for field, value, text in self.when if getattr(rules, field) == value]
        return " ".join(map(tr, (self.text, *holding)))

    def messages(self) -> list[str]:
        return list(filter(None, (self.name, self.also, self.text, *(text for _, _, text in self.when))))


@cache
def terms() -> list[Term]:
    written = tomllib.loads(resources.files(__package__).joinpath("glossary.toml").read_text("utf-8"))
    return [
        Term(kind, **entry | {key: tuple(entry.get(key, ())) for key in ("keywords", "when")})
        for kind in _KINDS
        for entry in written[kind]
    ]


def _names(term: Term, foreign: bool) -> Iterator[str]:
    yield from (term.name, *term.keywords, *term.also.split(" / "))
    for language in LANGUAGES if foreign else ():
        for message in filter(None, (term.name, term.also)):
            yield from catalog_of(language).gettext(message).split(" / ")


@cache
def _index(foreign: bool) -> dict[str, Term]:
    """A term's own name comes before another's other name."""
    others = {name_key(name): term for term in terms() for name in _names(term, foreign) if name}
    return others | {name_key(term.name): term for term in terms()}


def exact(words: str) -> Term | None:
    """By any of its names in any language. Brackets, a plural and a keyword's number do not matter."""
    key, index = re.sub(r"(?<=\D)\d+$", "", name_key(words)), _index(not words.isascii())
    return index.get(key) or index.get(key.removesuffix("s"))


def is_outline(words: str) -> bool:
    return name_key(words) in _OUTLINE


def search(words: str) -> list[Term]:
    """The term with that name, else those with the words in a name."""
    key, index = name_key(words), _index(not words.isascii())
    if is_outline(words):
        return [term for term in terms() if term.kind == "step"]
    if term := exact(words):
        return [term]
    return list({term.name: term for name, term in index.items() if len(key) > 2 and key in name}.values())


def near(words: str) -> list[Term]:
    index = _index(not words.isascii())
    close = get_close_matches(name_key(words)[:100], index, cutoff=0.75)
    return list({index[key].name: index[key] for key in close}.values())
