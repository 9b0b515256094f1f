import importlib
import os
import pkgutil
from importlib.machinery import ExtensionFileLoader


def test_the_core_is_compiled_whole_or_not_at_all():
    """FCB_EXPECT_COMPILED makes sure that a wheel's tests do not quietly run on the source."""
    loaders = [
        importlib.import_module(module.name).__spec__.loader
        for package in ("abilities", "cards", "engine", "policies")
        for module in pkgutil.walk_packages(
            importlib.import_module(f"fcbtool.{package}").__path__, f"fcbtool.{package}."
        )
        if not module.ispkg
    ]
    compiled = {isinstance(loader, ExtensionFileLoader) for loader in loaders}
    assert compiled == {True} if os.environ.get("FCB_EXPECT_COMPILED") else len(compiled) == 1
