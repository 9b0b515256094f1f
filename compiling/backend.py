"""Setuptools' build backend, which also asks for a C compiler from PyPI where the machine has none."""

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403
from toolchains import PURE, ZIG, needs_zig


def get_requires_for_build_wheel(config_settings=None):
    return build_meta.get_requires_for_build_wheel(config_settings) + ([ZIG] if not PURE and needs_zig() else [])
