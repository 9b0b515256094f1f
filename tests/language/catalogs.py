"""Keeping each translation's .po in step with the source, and its .mo in step with the .po."""

import ast
import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from fcbtool import language
from fcbtool.learn.glossary import terms
from fcbtool.learn.lessons import lessons

SOURCE = Path(__file__).parents[2] / "src" / "fcbtool"
TRANSLATED = [code for code in language.LANGUAGES if code != "en"]
RENEW = "Run `make translations`, and translate what it lists."
_CALLS = {"tr": 1, "trn": 2, "translatable": 1}  # how many of its first arguments are the message


def po_path(code):
    return SOURCE / "language" / code / "LC_MESSAGES" / f"{language.DOMAIN}.po"


def _messages(path):
    """Babel's own extractor goes by tokens, and misses calls inside f-strings."""
    calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        words = call.args[: _CALLS.get(getattr(call.func, "id", None), 0)]
        assert not any(isinstance(word, (ast.JoinedStr, ast.BinOp)) for word in words), f"{path}:{call.lineno}"
        if words and all(isinstance(word, ast.Constant) for word in words):
            yield words[0].value if len(words) == 1 else tuple(word.value for word in words)


def template():
    """Every message, with the files that say it."""
    found = Catalog()
    for path in sorted(SOURCE.rglob("*.py")):
        if "from fcbtool.language import" in path.read_text("utf-8"):
            for message in _messages(path):
                found.add(message, locations=[(path.relative_to(SOURCE).as_posix(), None)])
    for name, written in (("glossary", terms()), ("lessons", lessons())):
        for message in (message for one in written for message in one.messages()):
            found.add(message, locations=[(f"learn/{name}.toml", None)])
    return found


def read(code):
    with open(po_path(code), "rb") as file:
        return read_po(file)


def compiled(catalog):
    file = io.BytesIO()
    write_mo(file, catalog)
    return file.getvalue()


def forms(text):
    return list(text) if isinstance(text, (tuple, list)) else [text]


def untranslated(catalog):
    return [message.id for message in catalog if message.id and (message.fuzzy or not all(forms(message.string)))]


def write(code, catalog):
    with open(po_path(code), "wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True)
    po_path(code).with_suffix(".mo").write_bytes(compiled(read(code)))


def renew(code):
    catalog = read(code)
    catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    write(code, catalog)
    return untranslated(catalog)
