"""Repairing the text of one scraped printing. Each step mends one kind of fault and is reported under its name."""

import functools
import html
import re
from collections.abc import Callable

from fcbtool.cards.names import name_key
from fcbtool.catalog import marks
from fcbtool.catalog.importing.cells import CONTROL
from fcbtool.catalog.public.vocabulary import known_world, respell, spellings

_FORMATTING = "b|i|u|p|em|strong|span|div|font|small|sup|sub|ruby|rt|a|td|tr|li|ul|wbr"
_MAY_BE_GARBLED = re.compile("[?ÂÃâãïŌв＞。]")
BROKEN_TAG = re.compile(r'(?:<\w*/?< td="">\s*</\w*<>|&lt;(?:br?/?)?)\s*$')


def repair(text: str, name: str) -> tuple[str, list[str]]:
    """The text with one ability to a line, and the faults that it had."""
    faults: list[str] = []

    def step(fault: str, mend: Callable[[str], str]) -> None:
        nonlocal text
        mended = mend(text)
        if mended != text and mended.split() != text.split():
            faults.append(fault)
        text = mended

    text = re.sub(r"(?i)<br ?/?>", "\n", text)
    step("HTML", lambda text: _without_html(text, name))
    step("garbled characters", _ungarbled)
    step("full-width or curly characters", marks.plain)
    step("doubled text", _once)
    bulleted = "■" in text
    text = "\n".join(line.strip() for line in text.replace("■", "\n■\n").splitlines() if line.strip())
    step("keyword spelling", lambda text: marks.bracket_keywords(marks.spell_keywords(text)))
    text = "\n".join(_spaced(line) for line in _abilities(text, bulleted))
    step("junk ending", _without_junk)
    step("typo", lambda text: "\n".join(map(_without_typos, text.splitlines())))
    return text if any(letter.isalpha() for letter in text) else "", faults


def repair_name(name: str) -> str:
    name = " ".join(marks.plain(html.unescape(name)).split())
    name = re.sub(r"(?<=\w)\ufffd(?=[a-z])", "'", name)
    return re.sub(r" ,", ",", name).rstrip("(") or name


def _without_html(text: str, name: str) -> str:
    if "<" in text:
        text = BROKEN_TAG.sub("", text)
        text = re.sub(r'<(\w+) <(\w+)＞="" and="" cards\.<="" td="" world＞="">', r"<\1 world> and <\2> cards.", text)
        text = re.sub(r"""(?i)<img [^<>]*?alt=["']([^"'<>]+)["'][^<>]*>""", r"\1", text)
        text = re.sub(rf"(?i)</[^<>]*>|<(?:{_FORMATTING}|img)(?: [^<>]*=\"[^\"<>]+\"[^<>]*)?/?>", "", text)
        text = re.sub(r"<([a-z][^<>]*)>", lambda tag: f"<{_world_of_tag(tag[1], name)}>", text)
    return html.unescape(html.unescape(BROKEN_TAG.sub("", text))) if "&" in text else text


def _world_of_tag(tag: str, name: str) -> str:
    """An HTML parser took <Star Dragon World> for a tag: it kept the first word, and sorted the others."""
    words = tag.replace('=""', "").split()
    for world in (*spellings()["worlds"], name):
        if sorted(world.lower().split()) == sorted(words):
            return str(world)
    return " ".join(word.capitalize() for word in words)


def _ungarbled(text: str) -> str:
    if not _MAY_BE_GARBLED.search(text):
        return CONTROL.sub(" ", text)
    for wrong_page in ("cp1252", "latin-1"):
        if re.search("[ÂÃâãï]", text):
            try:
                text = text.encode(wrong_page).decode()
            except UnicodeError:
                continue
    # The bullet, in other code pages or lost to a question mark.
    text = re.sub("^(?:Ō¢Ā|в–\\s|â–\\s|\\? )", "■ ", text, flags=re.M)
    text = CONTROL.sub(" ", text)
    # In Shift JIS a "<" swallows the letter after it.
    text = re.sub("[ァ-ン]([a-z][A-Za-z ]+)＞", _world_of_tail, text)
    text = re.sub(r"(?<=\s)\?([A-Z0-9][\w' -]{1,30})\?(?=[\s.,!]|$)", r"《\1》", text)
    text = re.sub(r"(?<=[a-z])\?(?=[a-z]{2})", " ", text)
    return re.sub(r"(?<=[\]\w.]) ?。", lambda stop: "" if stop.string[stop.start() - 1] in "]." else ".", text)


def _world_of_tail(found: re.Match[str]) -> str:
    return next((f"<{world}>" for world in spellings()["worlds"] if world[1:] == found[1]), found[0])


def _once(text: str) -> str:
    """The second copy may be cut short."""
    text = text.strip()
    start = text.lstrip("■ ")[:12]
    if len(start) <= 5 or start not in text[12:]:
        return text
    for found in re.finditer(r"■ ?|\n|(?<=[.!\])]) ?", text[12:]):
        if not text.startswith(start, found.end() + 12):
            continue
        first, second = name_key(text[: found.start() + 12]), name_key(text[found.end() + 12 :])
        if first == second or (len(second) >= 40 and first.startswith(second)):
            return text[: found.start() + 12]
    return text


_WORD = re.compile(r"\b[a-z]{3,}\b")
_BRACKETED = re.compile(r"\[[^\[\]]*\]")
_ONLY_MARKS = re.compile(r"(?:\[[^\]]*\] ?)+\.?")


def _abilities(text: str, bulleted: bool) -> list[str]:
    """Where abilities have bullets, a line without one goes on from the line before, unless it is a keyword's."""
    lines: list[str] = []
    fresh = True
    for line in text.splitlines():
        if line == "■":
            fresh = True
            continue
        last = lines[-1] if lines else ""
        sentence = line[0].isalpha() and not _ONLY_MARKS.fullmatch(last) and " Cost]" not in last[:12]
        runs_on = line[0].islower() or (last.endswith(",") and line[0] != "・") or last == "・"
        if lines and not fresh and (runs_on or line[0] == "(" or (bulleted and sentence and last[0] != "[")):
            lines[-1] += " " + line
        else:
            lines.append(line)
        fresh = False
    return lines


@functools.lru_cache(maxsize=16384)
def _spaced(line: str) -> str:
    line = re.sub(r"<([^<>]+)>", lambda world: f"<{known_world(world[1].strip()) or world[1].strip()}>", line)
    line = re.sub(r"(?<=[\]》>])(?=[\w\[(《\"<])(?!s\b|ed\b|ing\b)(?!\"(?:\W|$))|(?<=[\w,.])(?=[\[《<])", " ", line)
    line = re.sub(r"(?<=[a-z\d],)(?=[a-z])|(?<=[a-z\]]{2}[.!])(?=[A-Z][a-z]+ |\()", " ", line)
    line = re.sub(r"(?<=[\[《(・]) +| +(?=[\]》),!]|\.(?!\w))", "", line)
    return " ".join(line.split())


def _without_junk(text: str) -> str:
    return re.sub(r"(?<=[\w\]\"][.!])(?:(?<=\.)\. ?[^\s.]{0,3}|(?<=\.)!+|\.| [a-z]{1,3})$", "", text)


@functools.lru_cache(maxsize=16384)
def _without_typos(line: str) -> str:
    if any(respell(word) != word for word in set(_WORD.findall(line))):
        line = re.sub(
            rf"{marks.QUOTED}|({_WORD.pattern})", lambda found: respell(found[1]) if found[1] else found[0], line
        )
    return _without_stray_bracket(re.sub(r"\bopponent' ", "opponent's ", line))


def _without_stray_bracket(line: str) -> str:
    kept, depth = "", 0
    for index, letter in enumerate(line) if "]" in _BRACKETED.sub("", line) else ():
        if letter != "]" or depth:
            depth += (letter == "[") - (letter == "]")
            kept += letter
        elif cost := re.match(r"\[\w+ Cost\] (?!\[)", kept):
            kept = f"{cost[0]}[{kept[cost.end() :]}]"
        elif kept[-1:].isalnum() and re.match(r" ?(\(|$)", line[index + 1 :]):
            kept += "."
    return kept or line
