"""The grammar's version, stored beside each card's tree so that a newer grammar re-reads old text."""

from typing import Final

from fcbtool.fingerprint import fingerprint

GRAMMAR_VERSION: Final = fingerprint(
    "abilities", "cardtext", "cards/facts.py", "cards/names.py", "cards/traits.py", "db/rewordings.toml"
)
