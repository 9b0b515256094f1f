"""Compiles the cards, the engine and the policies with mypyc, or leaves them as Python if that cannot be done.

Everything else about the package is in pyproject.toml, and the compilers are in the folder `compiling`. FCB_PURE=1 and
editable installs compile nothing.
"""

import atexit
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import core
import toolchains
from setuptools import Distribution, find_packages, setup
from setuptools.command.build_ext import build_ext

# A build folder that outlived one install would leak its files, compiled or since deleted, into the next.
SCRATCH = Path(tempfile.mkdtemp(prefix="fcb-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)


class CompileOrFallBack(build_ext):
    """Compiles beside the package, which gets every extension or none."""

    def run(self):
        if self.editable_mode:
            return
        staged = SCRATCH / "staged"
        try:
            build = toolchains.find(SCRATCH)
            self.run_command("build_py")
            shutil.copytree(self.build_lib, staged)
            build(core.translate(SCRATCH), staged, SCRATCH)
            names = ", ".join(".".join(path.with_suffix("").parts[1:]) for path in core.modules())
            subprocess.run(
                [sys.executable, "-B", "-c", f"import sys; sys.path[:0] = ['']; import {names}"], cwd=staged, check=True
            )
        except (Exception, SystemExit) as error:
            reason = "mypyc refused the source, as told above" if isinstance(error, SystemExit) else error
            print(
                f"warning: fcbtool is installed as pure Python, as it could not be compiled: {reason}", file=sys.stderr
            )
        else:
            shutil.copytree(staged, self.build_lib, dirs_exist_ok=True)


class MaybeCompiled(Distribution):
    def has_ext_modules(self):
        return not toolchains.PURE


setup(
    packages=[*find_packages("src"), "fcbtool.db"],
    distclass=MaybeCompiled,
    cmdclass={"build_ext": CompileOrFallBack},
    options={"build": {"build_base": str(SCRATCH / "build")}},
)
