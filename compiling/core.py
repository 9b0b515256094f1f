"""The modules that are compiled, and mypyc's translation of them to C."""

import gc
from pathlib import Path

import branches
import tuning

PACKAGES = ("abilities", "cards", "engine", "policies")


def modules():
    paths = [path for package in PACKAGES for path in sorted(Path("src/fcbtool", package).rglob("*.py"))]
    return [path for path in paths if path.name != "__init__.py"]


def translate(scratch, mark=branches.hinted):
    """One group, so that calls between modules are native, in several C files, so that all cores can work."""
    from mypyc.build import mypycify

    gc.disable()  # nearly all that mypyc makes is kept to the end
    options = ["--config-file=", f"--cache-dir={scratch / 'cache'}", "--follow-imports=silent", "--no-site-packages"]
    (scratch / "empty.py").touch()  # in place of the public API, which would have all the rest read as well
    options += ["--shadow-file", str(Path("src/fcbtool/__init__.py")), str(scratch / "empty.py")]
    extensions = mypycify(
        [*options, "--ignore-missing-imports", *map(str, modules())],
        opt_level="1",
        debug_level="0",
        multi_file=True,
        group_name="fcbtool.core",
        target_dir=str(scratch / "c"),
    )
    for extension in extensions:  # mypyc does not look for a dotted group's headers where it writes them
        extension.include_dirs.append(str(scratch / "c" / "fcbtool"))
    tuning.tune(extensions[0], scratch / "c", mark)
    return extensions
