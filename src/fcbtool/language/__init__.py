"""The language that players are spoken to in. It is English until `use` says otherwise."""

import os
import re
import sys
from functools import cache
from typing import TYPE_CHECKING, Final

from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from gettext import NullTranslations

DOMAIN: Final = "fcb"
LANGUAGES: Final = {"en": ("english", "eng"), "th": ("thai", "tha", "ไทย")}  # with their other names
_LOCALE_VARIABLES: Final = ("LC_ALL", "LC_MESSAGES", "LANG")
_language = "en"


def tr(message: str, /, **values: object) -> str:
    """The message in the chosen language, with its {placeholders} filled."""
    text = message if _language == "en" or not message else catalog_of(_language).gettext(message)
    return text.format(**values) if values else text


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """As `tr`, for a message that goes by the number {n}."""
    text = (one if n == 1 else many) if _language == "en" else catalog_of(_language).ngettext(one, many, n)
    return text.format(n=n, **values)


def translatable(message: str) -> str:
    """Marks a message in a table, which goes through `tr` when it is said."""
    return message


@cache
def catalog_of(language: str) -> "NullTranslations":
    import gettext

    return gettext.translation(DOMAIN, os.path.dirname(__file__), [language], fallback=True)


def use(language: str) -> None:
    global _language
    _language = language


def in_use() -> str:
    return _language


def choose(asked: str | None) -> str:
    """`--lang`, else FCB_LANG, else the locale's language if there is a translation and it can be shown."""
    for place, name in (("--lang", asked), ("FCB_LANG", os.environ.get("FCB_LANG") or None)):
        if name is not None:
            if (language := _known(name)) is None:
                raise FcbError(f"{place} is {name!r}, and there is no such translation. Use {' or '.join(LANGUAGES)}.")
            if not _can_show(language):
                raise FcbError(
                    f"{place} is {name!r}, but standard output is in {sys.stdout.encoding}, which lacks its letters. "
                    "Set PYTHONIOENCODING=utf-8."
                )
            return language
    language = next(filter(None, map(_known, _preferred())), "en")
    return language if _can_show(language) else "en"


def _can_show(language: str) -> bool:
    try:
        LANGUAGES[language][-1].encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except (UnicodeError, LookupError):
        return False
    return True


def _known(name: str) -> str | None:
    """Of `th`, `th_TH.UTF-8`, `th-TH` or Windows's `Thai_Thailand`."""
    stem = re.split("[_.@-]", name.strip().lower())[0]
    return next((code for code, names in LANGUAGES.items() if stem == code or stem in names), None)


def _preferred() -> list[str]:
    """As GNU gettext has it: LANGUAGE is a list, which the C locale ignores."""
    locale = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "") or _system_locale()
    return [] if locale in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), locale]


def _system_locale() -> str:
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""
