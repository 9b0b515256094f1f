"""Errors that are the user's to mend. The CLI prints their message and never a traceback."""


class FcbError(Exception):
    """Bad input or usage (exit 2). The message names the place and the mend."""


class CheckFailed(FcbError):
    """A check said no (exit 1): an illegal deck, or unsupported text under `--strict`."""
