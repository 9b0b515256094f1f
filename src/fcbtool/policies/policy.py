"""What a policy is, and the two that do not think."""

from fcbtool.engine.view import View


class Policy:
    """A player. What it remembers from one game never changes how it plays the next."""

    def __init__(self, name: str) -> None:
        self.name = name

    def begin(self, view: View, seed: int, number: int) -> None:
        """Called before each game."""

    def choose(self, view: View) -> int:
        """The index of one of `view.options`."""
        raise NotImplementedError


class Passive(Policy):
    """Declines all that it can."""

    def choose(self, view: View) -> int:
        return len(view._game.decision.options) - 1


class Random(Policy):
    """Every option is as likely as any other."""

    def choose(self, view: View) -> int:
        return view.rng.below(len(view._game.decision.options))
