"""`fcb rules`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli.common import Printer
from fcbtool.cli.options import LangOption, RulesOption
from fcbtool.errors import FcbError
from fcbtool.language import tr

if TYPE_CHECKING:
    from fcbtool.cards.rulesets import RuleSet
    from fcbtool.learn.glossary import Term
    from fcbtool.reports.page import Block, Listing, Page

_COLUMNS = ("name", "kind", "also", "text")


def _complete(incomplete: str) -> list[str]:
    from fcbtool.learn.glossary import terms

    return [name for term in terms() if (name := term.name.lower()).startswith(incomplete.lower())]


def rules(
    term: Annotated[
        list[str] | None,
        typer.Argument(metavar="TERM", help="A word or keyword, such as gauge or penetrate.", autocompletion=_complete),
    ] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Only the turn and the first words to know.")] = False,
    rules: RulesOption = None,
    lang: LangOption = None,
    *,
    printer: Printer,
) -> None:
    """Look up a word of the game. With none, show the turn in outline and the whole glossary."""
    from fcbtool.decks.files.shelf import choose_rules
    from fcbtool.learn import glossary

    rule_set, words = choose_rules(rules), " ".join(term or ()).strip()
    found = glossary.search(words) if words else glossary.terms()
    if not found:
        raise FcbError(unknown_word(words, tr("`fcb rules` lists them all.")))
    if brief and not words:
        found = [one for one in found if one.kind in ("step", "basic")]
    show_terms(found, rule_set, printer, whole=not words)


def show_terms(found: "Sequence[Term]", rules: "RuleSet", printer: Printer, whole: bool = False) -> None:
    from fcbtool.reports.page import Page

    rows = [{"name": one.name, "kind": one.kind, "also": one.others, "text": one.meaning(rules)} for one in found]
    page = _whole_page(found, rules) if whole else Page(blocks=[entries(found, rules)])
    printer.show(page, {"rules": rules.name, "terms": rows}, rows, _COLUMNS)


def unknown_word(words: str, otherwise: str) -> str:
    from fcbtool.learn import glossary

    near = " / ".join(term.title for term in glossary.near(words))
    advice = tr("Did you mean {names}?", names=near) if near else otherwise
    return f"{tr('The rules have no word {word}.', word=repr(words[:100]))} {advice}"


def entries(found: "Sequence[Term]", rules: "RuleSet", in_full: bool = True) -> "Listing":
    """In full, each has all its other names, and says so if it depends on the rule set."""
    from fcbtool.reports.page import Listing, Phrase, Words

    lines: list[tuple[Phrase, Phrase]] = []
    for term in found:
        others = term.others if in_full else term.others[:1] * (term.name in ("level", "ATK", "DEF"))
        also = tr("Also: {names}.", names=", ".join(others)) if others else ""
        under = tr("(Under {rules} rules.)", rules=rules.name) if in_full and term.when else ""
        notes = Words("".join(f" {note}" for note in (under, also) if note), "faint")
        lines.append(("", (Words(f"{term.title}: ", "heading"), term.meaning(rules), notes)))
    return Listing(lines)


def _whole_page(found: "Sequence[Term]", rules: "RuleSet") -> "Page":
    from fcbtool.reports.page import Listing, Page, Words

    headings = {"step": tr("A turn"), "basic": tr("First words"), "word": tr("More words"), "keyword": tr("Keywords")}
    blocks: list[Block] = []
    for kind, heading in headings.items():
        if some := [term for term in found if term.kind == kind]:
            listing = entries(some, rules, in_full=False)
            blocks.append(Listing([("", Words(heading, "strong")), *listing.lines]))
    page = Page(tr("Buddyfight under {rules} rules", rules=rules.name), tr("A card's text beats any rule."), blocks)
    page.commands = [(tr("Look up one word"), "fcb rules penetrate"), (tr("Learn by playing"), "fcb learn")]
    return page
