"""Gathers mypyc's C into a few files, in which play is quick and the rest is quick to compile."""

import re
from pathlib import Path

HERE = Path(__file__).resolve().parent
# The first that a module's name starts with is its file. Few files, because each one parses 300 kB of declarations.
UNITS = ("abilities", "cards", "engine.prepare", "engine", "policies")
PLAYING = ("engine.prepare", "engine", "policies", "shortcuts")  # what is worth the optimizer's time

# Over half of the C runs once, at import, or only when interpreted code calls in.
_SELDOM = re.compile(
    r"""^(?=
        (?:char\ CPyDef_\w+___top_level__|PyObject\ \*CPyPy_\w+|int\ CPyExec_\w+|PyObject\ \*CPyInit(?:Only)?_\w+)
        \([^\n;]*\)\s*\{
      | static\ (?:PyObject\ \*|int)\n\w+\(
        (?:\w+\ \*self,\ (?:PyObject\ \*value,\ )?void\ \*closure|Py\w+\ \*type,\ [^\n;]*)\)\n\{
    )""",
    re.MULTILINE | re.VERBOSE,
)
_FUNCTION = re.compile(r"^[\w *]+?CPyDef_\w+\([^\n;]*\) \{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
_SMALL = 60  # assignments, in a function that is worth copying into its callers
# An `int` that becomes an `i64` gets here only if it is huge.
_HUGE = re.compile(r"((\w+) = \(void \*\)\w+;\n +\w+ = CPyLong_AsInt64)(?=\(\2\))")
_LANES = re.compile(r"= CPyDef_arithmetic___(lane_at|add_to_lanes?|upper_half|sum_of_bytes|sum_of_rows|add_to_rows)\(")
_CALLS = {
    "type->tp_alloc(type, 0)": "fcb_allocate(type, sizeof *self)",
    "Py_TYPE(self)->tp_free((PyObject *)self)": "fcb_free((PyObject *)self, sizeof *self)",
}
_HEAD = """\
#include "shortcuts.h"
#ifdef __ELF__
#pragma GCC visibility push(hidden)
#endif
#include "__native_core.h"
#include "__native_internal_core.h"
#ifdef __ELF__
#pragma GCC visibility pop
#endif
#include "lanes.h"
"""


def tune(library, folder, mark):
    """Changes the sources of the extension that holds all of the core's code. `mark` gets each function's text."""
    units, others = {}, []
    for source in map(Path, library.sources):
        module = source.stem.removeprefix("__native_fcbtool___").replace("___", ".")
        unit = next((unit for unit in UNITS if module.startswith(unit + ".")), None)
        if unit is None:
            others.append(str(source))
        else:
            units.setdefault(unit, []).append(_tuned(source.read_text(encoding="utf-8"), mark))
    for unit, texts in units.items():
        (folder / f"{unit}.c").write_text("\n".join([_HEAD, *texts]), encoding="utf-8")
    for name in ("shortcuts.c", "shortcuts.h", "lanes.h"):
        (folder / name).write_bytes((HERE / name).read_bytes())
    library.sources = [*others, *(str(folder / f"{name}.c") for name in (*units, "shortcuts"))]


def plays(source):
    return Path(source).stem in PLAYING


def _tuned(text, mark):
    for call, shortcut in _CALLS.items():
        text = text.replace(call, shortcut)
    text = _LANES.sub(r"= fcb_\1(", _HUGE.sub(r"\1_", text))
    return _FUNCTION.sub(lambda function: _hinted(function, mark), _SELDOM.sub("FCB_UNOPTIMIZED ", text))


def _hinted(function, mark):
    """Its checks for errors make a small function look large to the compiler."""
    whole, body = function[0], function[1]
    if whole.startswith(("FCB_", "static")):
        return whole
    small = body.count(" = ") <= _SMALL and "CPyDef_" not in body
    return f"FCB_SMALL {mark(whole)}" if small else mark(whole)
