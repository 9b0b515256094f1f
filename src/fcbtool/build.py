"""Which of the two builds this is."""

from importlib import machinery, util

SLOW_BUILD = (
    "This run will be slow: this fcb is pure Python, and the compiled build plays about 40 times as fast. To get it, "
    "run in fcbtool's folder, without FCB_PURE or -e: pip install -v ."
)


def is_compiled() -> bool:
    spec = util.find_spec("fcbtool.engine.game")
    return spec is not None and isinstance(spec.loader, machinery.ExtensionFileLoader)
