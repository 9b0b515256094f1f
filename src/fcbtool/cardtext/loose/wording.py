"""A loose paragraph as abilities in official wording. Whether they are right to the last word is for the grammar."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final

from fcbtool.cards.card import Card
from fcbtool.cardtext.loose.doubts import Doubt, doubts_about
from fcbtool.cardtext.loose.phrases import cards, effects, events, layout, style, vocabulary
from fcbtool.cardtext.loose.rewriting import OWN_NAME, found, rewritten
from fcbtool.cardtext.loose.typed import Typed

MOST_LETTERS: Final = 600  # in a paragraph; patterns take time that grows faster than its length
UNPLACED: Final = "it is unclear what this limit or restriction is on"
_PRIVATE: Final = re.compile("[\ue000-\uf8ff¶@^]")
_KEYWORD: Final = re.compile(r"(\[(?!act|counter\]|cost|\w+_cost)\w+\])(?: (?:,|/|and|-))*(?: |$)")
_LIMIT: Final = re.compile(rf"@limit \d+ \w+(?: {OWN_NAME})?")
_APART: Final = "<^ ([cost] / KEYWORD END / you may only @play)"
_BEGINS: Final = "<^ ([act]|[counter] / Limit? (when / at the start))"
_CARRIES_ON: Final = "<^ (then|otherwise|it|they|that / if you do / Limit END)"
_HAPPENS: Final = "<^ [counter]? Limit? ([act] / QUOTE? ((during|while|if) WORDS ,)? (Trigger / you may / Price))"
# What must hold, as against an event that "if" brings in.
_LEAD: Final = (
    "<^ [counter]? ((during|while / if (you|there / your opponent|center) have|has|is|are !dealt|attacked"
    " / if this card is in|on) WORDS ,)*"
)


@dataclass
class Wording:
    """One ability: the sentences that it was typed in, and each as a row of official words."""

    paragraph: Typed
    typed: list[str]
    rows: list[str]
    official: str = ""
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.typed)

    @property
    def stands_alone(self) -> bool:
        """A keyword or a cost, which no later sentence can change."""
        return found("<^ ([cost] / KEYWORD END)", self.rows[0]) is not None

    def in_print(self, rows: list[str]) -> str:
        lines = [line.strip(" .") for line in _laid_out(" . ".join(rows), self.text, self.paragraph.card).split("¶")]
        return "\n".join(self.paragraph.printed(rewritten(line, style.TABLE)) for line in lines if line)


def wordings(paragraph: str, card: Card) -> list[Wording]:
    if len(paragraph) > MOST_LETTERS or _PRIVATE.search(paragraph):
        return []
    typed = Typed(paragraph, card)
    abilities: list[Wording] = []
    for sentence, words in typed.sentences():
        for text, row in _pieces(sentence, in_official_words(words)):
            if abilities and _continues(abilities[-1], text, row, card):
                abilities[-1].typed.append(text)
                abilities[-1].rows.append(row)
            else:
                abilities.append(Wording(typed, [text], [row]))
    for ability in abilities:
        ability.doubts = [doubt for row in ability.rows for doubt in doubts_about(row)]
        ability.official = ability.in_print(ability.rows)
        if "@" in ability.official:  # a mark that found no place
            ability.doubts.append(Doubt("", UNPLACED))
        if not _is_cast(card) and re.match(r"\[Counter\] (?!\[Act)", ability.official) and "ounter" not in ability.text:
            ability.doubts.append(Doubt("", "only a spell or an [Act] can be used as a [Counter]"))
    return abilities


@lru_cache(maxsize=4096)
def in_official_words(row: str) -> str:
    row = rewritten(row, vocabulary.TABLE, layout.LIMITS)
    limits = _LIMIT.findall(row)
    if len(limits) == 1:
        row = rewritten(row, {"Limit": "", "<^|]|,|:|[act]|[counter] (:|,|-)+": "", ", END": ""})
    row = rewritten(row, layout.LABELS, cards.TABLE, events.TABLE, effects.TABLE, layout.JOINTS)
    return f"{row} {limits[0]}" if len(limits) == 1 else row


def _pieces(sentence: str, row: str) -> list[tuple[str, str]]:
    """A sentence may hold several abilities, and each then has its share of it if commas show which."""
    rows: list[str] = []
    for part in row.split("¶"):
        part = part.strip(" ,.")
        while keyword := _KEYWORD.match(part):
            rows.append(keyword[1])
            part = part[keyword.end() :]
        rows += [part] if part else []
    shares = re.split(r"(?<=[,;/:\]])\s+", sentence, maxsplit=max(1, len(rows) - 1)) if len(rows) > 1 else []
    return list(zip(shares if len(shares) == len(rows) else [sentence] * len(rows), rows, strict=True))


def _is_cast(card: Card) -> bool:
    return card.type in ("Spell", "Impact")


def _continues(ability: Wording, text: str, row: str, card: Card) -> bool:
    before = " . ".join(ability.rows)
    if found("<^ ([counter]|[act] / Limit)+ END", before) is not None and len(ability.rows) == 1:
        return True
    if before.startswith("[cost]") and found("<^ (and / if you searched)", row) is not None:
        return True
    if found("<^ you may only @play", row) is not None and not _is_cast(card):
        return _about_an_ability(text) and found(_HAPPENS, before) is not None
    if found(_APART, before) is not None or found(_APART, row) is not None or found(_BEGINS, row) is not None:
        return False
    if _is_cast(card) or found(_CARRIES_ON, row) is not None:
        return True
    standing = found("<^ this card cannot", row) is not None and found("Duration", row) is None
    return not standing and found(_HAPPENS, before) is not None


def _about_an_ability(typed: str) -> bool:
    return re.search(r"(?i)call|summon|play|equip|requir|req\b", typed) is None


def _laid_out(row: str, typed: str, card: Card) -> str:
    """Gives an ability its marks, and puts its cost and its limit where official cards have them."""
    verb = "cast" if _is_cast(card) else "equip" if card.type == "Item" else "call"
    row = re.sub(r"(\[counter\]|\[act\]) \. ", r"\1 ", row)
    row = rewritten(row, layout.ACROSS)
    limit = found("@limit $NUMBER $WORD $NAME?", row)
    if limit and row.count("@limit") == 1:
        row = rewritten(row, {"(,|.)? Limit": "", "<^|.|[act]|[counter] (,|.)": "", ", ,": ","})
    stays = not _is_cast(card) or re.search(
        r"(?im)(?:^|[.\]] ?)\W*(?:set\W*(?:$|[.:(\]])|continuous|field spell)", card.text
    )
    triggered = found("(<^|,|. / <^ QUOTE) Trigger", row) is not None
    if row.startswith("[cost]"):
        price = rewritten(row.removeprefix("[cost]"), layout.PRICE)
        return f"[{verb}_cost] [ {price} ]" if " . " in price else f"[{verb}_cost] {price}"
    if stays:
        row = rewritten(row, {"<^ while this card is on (the|your) field , !(Duration / Verb / you may)": ""})
    if stays and not triggered and "[act]" not in row:
        row = _as_an_act(row, limited=limit is not None)
    elif not stays:
        row = _as_a_cast(row, typed)
    if not _is_cast(card) and _about_an_ability(typed):
        row = rewritten(row, {"<. you may only @play this card": "you may only use this ability"})
    else:
        row = row.replace("@play", verb)
    return f"{row} . {_limited(row, bool(stays), triggered, verb, *limit)}" if limit else row


def _as_an_act(row: str, limited: bool) -> str:
    """What a card on the field does at no set time, for a price or once a turn, it does when you choose."""
    row = rewritten(row, {"<^ $([counter]?) during your main phase ,": "{0} [act]"})
    paid = found(f"{_LEAD} (you may)? Price . if you do", row) is not None
    chosen = found(f"{_LEAD} Effect", row) is not None and found(f"{_LEAD} (Cards get~ / if)", row) is None
    if "[act]" not in row and (paid or (chosen and (limited or row.startswith("[counter]")))):
        return rewritten(row, {"<^ $([counter]?) &WORD": "{0} [act]"})
    return row


def _as_a_cast(row: str, typed: str) -> str:
    row = rewritten(row, layout.MOMENTS)
    if re.search(r"[:;→]|->", re.sub(r"(?i)^\W*counter\W*", "", typed)):
        row = rewritten(row, {"<^ $([counter]?) $Price . if you do ,": "[cast_cost] {1} ¶ {0}"})
    return rewritten(row, layout.ANSWERS) if re.match(r"(?i)counter (?:target|a|that) ", typed) else row


def _limited(row: str, stays: bool, triggered: bool, verb: str, times: str, per: str, name: str) -> str:
    rate = f"{ {'1': 'once', '2': 'twice'}.get(times, f'{times} times') } per {per}"
    if "[act]" in row:
        return f"{name or 'this ability'} can only be used {rate}"
    if triggered or (stays and row):
        return f"{name or 'this ability'} only activates {rate}"
    return f"you may only {verb} {OWN_NAME} {rate}" if verb == "cast" else "@limit"
