"""Compiles the core for a Windows Python from another system: `python compiling/for_windows.py PYTHON_FOLDER`.

Zig's own Windows program does not run under Wine 8, so this is how `make test-windows` tries the code that it makes.
The package must be installed in that Python, which must have the version of this one.
"""

import sys
import tempfile
from pathlib import Path

import core
import toolchains

if __name__ == "__main__":
    home, version = Path(sys.argv[1]), f"3{sys.version_info.minor}"
    library = home / "libs" / f"python{version}.lib"
    python = toolchains.Python("x86_64-windows-gnu", [home / "include"], f".cp{version}-win_amd64.pyd", library)
    with tempfile.TemporaryDirectory(prefix="fcb-") as scratch:
        toolchains.with_zig(core.translate(Path(scratch)), home / "Lib" / "site-packages", Path(scratch), python)
