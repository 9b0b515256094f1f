"""Tells the C compiler which functions play uses most, and which way their branches go.

A compiler can learn that from a profile, but only by compiling twice. So the counts are kept in `branches.txt`, which
`make branches` makes. A function that has changed since gets no hints, and is only a little slower.
"""

import math
import re
import zlib
from functools import cache
from pathlib import Path

FILE = Path(__file__).resolve().with_name("branches.txt")
# Those that mypyc has not already marked as likely or unlikely.
_BRANCH = re.compile(r"^( +if \()(!?cpy_r_\w+)(?=\) (?:goto |\{$))", re.MULTILINE)
_NAME = re.compile(r"CPyDef_(\w+)\(")
_OUTLINE = re.compile(r"CPyDef_\w+|->_\w+|if \(!?cpy_r_")
_UNMET = "-"
_CHANCES = {letter: 1 / (1 + 2.0 ** (9 - at)) for at, letter in enumerate("abcdefghijklmnopqrs")}
_HOT = 0.995  # of all the work, is done in the functions that have a line in the file
_BUSY = 0.0015  # of all the calls: a function that gets so many is copied into its callers
_SHORT = 220  # if it has at most so many assignments


def _key(function):
    """Its name, and a checksum of its calls, fields and branches, which are the same for every version of Python."""
    return f"{_NAME.search(function)[1]} {zlib.crc32(''.join(_OUTLINE.findall(function)).encode()):08x}"


@cache
def _hints():
    rows = [line.rsplit(" ", 2) for line in FILE.read_text(encoding="ascii").splitlines()] if FILE.exists() else []
    return {key: (kind, letters[1:]) for key, kind, letters in rows}


def hinted(function):
    kind, letters = _hints().get(_key(function), ("", ""))
    if not kind or len(letters) != len(_BRANCH.findall(function)):
        return function
    chances = (_CHANCES.get(letter) for letter in letters)

    def hint(branch):
        chance = next(chances)
        return branch[0] if chance is None else f"{branch[1]}FCB_CHANCE({branch[2]}, {chance:.4f})"

    return f"{'FCB_BUSY' if kind == 'busy' else 'FCB_HOT'} {_BRANCH.sub(hint, function)}"


class Counting:
    """In place of `hinted`, makes a build that counts in `fcb_counts`: a function's calls, and then its branches."""

    def __init__(self):
        self.size = 0
        self._functions = []

    def __call__(self, function):
        first, self.size = self.size, self.size + 1

        def count(branch):
            self.size += 2
            return f"{branch[1]}fcb_counts[{self.size - 2} + !!({branch[2]})]++, {branch[2]}"

        start = f"{{\n    extern long long fcb_counts[];\n    fcb_counts[{first}]++;\n"
        counted = _BRANCH.sub(count, function).replace("{\n", start, 1)
        self._functions.append((_key(function), function.count(" = ") <= _SHORT, slice(first, self.size)))
        return counted

    def write(self, counts):
        functions = sorted(self._functions, key=lambda function: -sum(counts[function[2]]))
        calls, left, lines = sum(counts[place.start] for *_, place in functions), _HOT * sum(counts), []
        for key, short, place in functions:
            entered, *ways = counts[place]
            if left > 0:
                kind = "busy" if short and entered > _BUSY * calls else "hot"
                lines.append(f"{key} {kind} :{''.join(map(_letter, ways[0::2], ways[1::2]))}\n")
            left -= entered + sum(ways)
        FILE.write_text("".join(sorted(lines)), encoding="ascii")


def _letter(passed, taken):
    odds = math.log2((taken + 0.5) / (passed + 0.5))
    return list(_CHANCES)[min(max(round(odds) + 9, 0), 18)] if passed + taken else _UNMET
