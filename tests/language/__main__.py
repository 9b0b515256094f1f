"""Brings the translations up to date with the source, compiles them, and lists what is left to translate."""

from tests.language.catalogs import TRANSLATED, po_path, renew

for code in TRANSLATED:
    missing = renew(code)
    print(f"{po_path(code)}: {len(missing)} to translate", *missing, sep="\n  ")
