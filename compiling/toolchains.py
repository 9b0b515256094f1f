"""The C compilers that can build the core: the machine's own, or Zig's Clang, which pip can fetch."""

import importlib.util
import os
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import tuning
from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext

PURE = os.environ.get("FCB_PURE", "") not in ("", "0")
ZIG = "ziglang>=0.15.1,<0.18"
# Fused multiply-add would make policies' scores, and so games, differ between platforms. Hidden symbols let one
# module call another directly.
FLAGS = ["-ffp-contract=off", "-g0", "-fvisibility=hidden", "-Wno-error"]
# The code that plays gets these as well. The rest is compiled at -O1.
PLAY_FLAGS = ["-O2"]
# Inlining across files. Not every toolchain can do it.
LINK_TIME_FLAGS = ["-flto=auto", "-fno-plt", "--param=max-inline-insns-single=120"]
# What Python's own settings would give the machine's compiler.
ZIG_FLAGS = ["-O1", "-DNDEBUG", "-fwrapv", "-fno-strict-aliasing", "-w"]
_ZIG_PROCESSORS = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64"}


class NoCompiler(Exception):
    pass


def find(scratch):
    """The first that works, as a function of the extensions, the folder to put them in and one to work in."""
    reasons = []
    for build in (*_OWN, with_zig):
        if (reason := _fault(build, scratch)) is None:
            return build
        reasons.append(reason)
    raise NoCompiler(f"the machine's C compiler failed ({reasons[-2]}), and so did Zig's ({reasons[-1]})")


def needs_zig():
    """Not where it could not help, since it is a large download."""
    if this_python().target is None or not Path(sysconfig.get_path("include"), "Python.h").exists():
        return False
    with tempfile.TemporaryDirectory(prefix="fcb-", ignore_cleanup_errors=True) as scratch:
        return _fault(_OWN[-1], Path(scratch)) is not None


def _fault(build, scratch):
    """Tries a compiler in a moment, before mypyc's slow work."""
    source = scratch / "probe" / f"{tuning.PLAYING[0]}.c"  # a name that gets every flag
    source.parent.mkdir(exist_ok=True)
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return PyErr_NoMemory(); }\n")
    try:
        build([Extension("probe", [str(source)])], scratch / "probe", scratch)
    except Exception as error:
        return str(error) or type(error).__name__
    return None


def _on_all_cores(work, items):
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        return list(pool.map(work, items))


def _largest_first(sources):
    return sorted(sources, key=os.path.getsize, reverse=True)


class _ParallelBuild(build_ext):
    flags = ()

    def build_extensions(self):
        if self.compiler.compiler_type != "msvc":  # which does not fuse by default, and is not safe in threads
            for extension in self.extensions:
                extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS]
                if any(map(tuning.plays, extension.sources)):
                    extension.extra_link_args = [*extension.extra_link_args, *FLAGS, *self.flags]
            self.compiler.compile = partial(self._compile_each, self.compiler.compile)
            self.parallel = os.cpu_count()
        super().build_extensions()

    def _compile_each(self, compile_files, sources, extra_postargs, **options):
        def compile_file(source):
            flags = [*extra_postargs, *(self.flags if tuning.plays(source) else ())]
            return compile_files([source], extra_postargs=flags, **options)[0]

        return _on_all_cores(compile_file, _largest_first(sources))


def with_own(flags, extensions, target, scratch):
    command = _ParallelBuild(Distribution({"ext_modules": extensions}))
    command.build_lib, command.build_temp = str(target), str(scratch / "o")
    command.flags, command.force = flags, True
    command.ensure_finalized()
    command.run()


_OWN = (partial(with_own, PLAY_FLAGS + LINK_TIME_FLAGS), partial(with_own, PLAY_FLAGS))


class Python(NamedTuple):
    """The one that the extensions are for."""

    target: str | None  # as Zig names it; None where PyPI has no Zig
    headers: list[str]
    suffix: str
    library: Path  # which Windows links against


def this_python():
    system, _, rest = sysconfig.get_platform().partition("-")
    machine = os.uname().machine if system == "macosx" else rest  # a universal Python runs as one of its two
    processor = _ZIG_PROCESSORS.get(machine.lower()) if sys.maxsize > 2**32 else None
    libc = "musl" if "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "") else "gnu.2.17"
    system = {"linux": f"linux-{libc}", "win": "windows-gnu", "macosx": "macos"}.get(system)
    return Python(
        f"{processor}-{system}" if processor and system else None,
        sorted({sysconfig.get_path("include"), sysconfig.get_path("platinclude")}),
        sysconfig.get_config_var("EXT_SUFFIX"),
        Path(sys.base_prefix, "libs", f"python{sysconfig.get_config_var('py_version_nodot')}.lib"),
    )


def with_zig(extensions, target, scratch, python=None):
    """Setuptools cannot drive it on Windows, so it is called directly. The extensions' own flags may be MSVC's."""
    package, python = importlib.util.find_spec("ziglang"), python or this_python()
    if package is None or python.target is None:
        raise NoCompiler("the package ziglang is not installed" if python.target else "there is none for this platform")
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(scratch / "zig"))
    # Without a target, Zig would tune for this very processor, and the wheel might not run on another.
    flags = ["-target", python.target, *FLAGS, *ZIG_FLAGS, *(f"-I{folder}" for folder in python.headers)]
    linking = ["-shared", "-s"]
    if "windows" in python.target:
        flags.append("-DMS_WIN64")  # which older headers set only for MSVC
        linking.append(python.library)
    elif "macos" in python.target:
        linking += ["-undefined", "dynamic_lookup"]
    else:
        flags += ["-fPIC", "-idirafter", "/usr/include"]  # Debian's pyconfig.h points there

    def zig(*arguments):
        command = [Path(package.origin).with_name("zig"), "cc", *flags, *arguments]
        done = subprocess.run(list(map(str, command)), env=os.environ | caches, capture_output=True)
        if done.returncode:
            raise NoCompiler(done.stderr.decode(errors="replace").strip()[-2000:] or f"exit code {done.returncode}")

    objects = Path(tempfile.mkdtemp(dir=scratch))
    owners = {source: extension for extension in extensions for source in extension.sources}
    built = {source: objects / f"{number}.o" for number, source in enumerate(owners)}

    def compile_file(source):
        headers = [f"-I{folder}" for folder in owners[source].include_dirs]
        zig(*headers, *(PLAY_FLAGS if tuning.plays(source) else ()), "-c", source, "-o", built[source])

    def link(extension):
        name = extension.name.replace(".", "/") + python.suffix
        linked = Path(tempfile.mkdtemp(dir=objects), Path(name).name)  # on Windows it leaves a .lib beside it
        zig(*(built[source] for source in extension.sources), *linking, "-o", linked)
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        linked.replace(target / name)

    _on_all_cores(compile_file, _largest_first(owners))
    _on_all_cores(link, extensions)
