"""Checks that need no reader: what must hold of every card, whatever its text means. See docs/checks.md."""

from dataclasses import dataclass, field


@dataclass
class Findings:
    """`compared` counts the cases in which the check could have failed, so that an empty run is not a clean one."""

    compared: int = 0
    faults: list[str] = field(default_factory=list)

    def add(self, other):
        self.compared += other.compared
        self.faults += other.faults
