"""Renews the digests, or those that are named, and lists what changed."""

import sys

from tests.digests.record import RECORDS, renew

for record in sys.argv[1:] or RECORDS:
    found = renew(record)
    print(f"{record}: {len(found)} changed", *found, sep="\n  ")
