"""Compiles the cards, the engine and the policies with mypyc, or leaves them as Python if that cannot be done.

Everything else about the package is in pyproject.toml. FCB_PURE=1 and editable installs compile nothing.
"""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError, LinkError

PURE = os.environ.get("FCB_PURE", "") not in ("", "0")
PACKAGES = ("abilities", "cards", "engine", "policies")
# Fused multiply-add would make policies' scores, and so games, differ between platforms. Hidden symbols let one
# module call another directly.
GCC_FLAGS = ["-ffp-contract=off", "-g0", "-fvisibility=hidden", "-Wno-error"]
# Inlining across modules plays about 15% more games a second. Not every toolchain can do it.
LINK_TIME_FLAGS = ["-O3", "-flto=auto", "-fno-plt"]

# A build folder that outlived one install would leak its files, compiled or since deleted, into the next.
SCRATCH = Path(tempfile.mkdtemp(prefix="fcb-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)


def modules():
    paths = [path for package in PACKAGES for path in sorted(Path("src/fcbtool", package).rglob("*.py"))]
    return [path for path in paths if path.name != "__init__.py"]


def translate():
    """One group, so that calls between modules are native, in a C file for each module, so that all cores can work."""
    from mypyc.build import mypycify

    options = ["--config-file=", f"--cache-dir={SCRATCH / 'cache'}", "--follow-imports=silent"]
    extensions = mypycify(
        [*options, "--ignore-missing-imports", *map(str, modules())],
        opt_level="1",
        debug_level="0",
        multi_file=True,
        group_name="fcbtool.core",
        target_dir=str(SCRATCH / "c"),
    )
    for extension in extensions:  # mypyc does not look for a dotted group's headers where it writes them
        extension.include_dirs.append(str(SCRATCH / "c" / "fcbtool"))
    return extensions


class ParallelBuild(build_ext):
    flags = ()

    def build_extensions(self):
        if self.compiler.compiler_type != "msvc":  # which does not fuse by default, and is not safe in threads
            for extension in self.extensions:
                extension.extra_compile_args = [*extension.extra_compile_args, *self.flags]
                extension.extra_link_args = [*extension.extra_link_args, *self.flags]
            self.compiler.compile = in_parallel(self.compiler.compile)
            self.parallel = os.cpu_count()
        super().build_extensions()


def in_parallel(compile_files):
    def compile_all(sources, **options):
        largest_first = sorted(sources, key=os.path.getsize, reverse=True)
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            return [
                built
                for objects in pool.map(lambda c: compile_files([c], **options), largest_first)
                for built in objects
            ]

    return compile_all


def build(extensions, target, flags):
    command = ParallelBuild(Distribution({"ext_modules": extensions}))
    command.build_lib, command.build_temp = str(target), str(SCRATCH / "o")
    command.flags, command.force = flags, True
    command.ensure_finalized()
    command.run()


def working_flags():
    """Tries the compiler in a moment, before mypyc's slow work. Raises if there is none."""
    source = SCRATCH / "probe.c"
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    try:
        build([Extension("probe", [str(source)])], SCRATCH / "probe", GCC_FLAGS + LINK_TIME_FLAGS)
    except (CompileError, LinkError):
        build([Extension("probe", [str(source)])], SCRATCH / "probe", GCC_FLAGS)
        return GCC_FLAGS
    return GCC_FLAGS + LINK_TIME_FLAGS


class CompileOrFallBack(build_ext):
    """Compiles beside the package, which gets every extension or none."""

    def run(self):
        if self.editable_mode:
            return
        staged = SCRATCH / "staged"
        try:
            flags = working_flags()
            self.run_command("build_py")
            shutil.copytree(self.build_lib, staged)
            build(translate(), staged, flags)
            names = ", ".join(".".join(path.with_suffix("").parts[1:]) for path in modules())
            subprocess.run(
                [sys.executable, "-B", "-c", f"import sys; sys.path[:0] = ['']; import {names}"], cwd=staged, check=True
            )
        except (Exception, SystemExit) as error:
            print(
                f"warning: fcbtool is installed as pure Python, as it could not be compiled: {error}", file=sys.stderr
            )
        else:
            shutil.copytree(staged, self.build_lib, dirs_exist_ok=True)


class MaybeCompiled(Distribution):
    def has_ext_modules(self):
        return not PURE


setup(
    packages=[*find_packages("src"), "fcbtool.db"],
    distclass=MaybeCompiled,
    cmdclass={"build_ext": CompileOrFallBack},
    options={"build": {"build_base": str(SCRATCH / "build")}},
)
