"""Who is being spoken to, and so who is "you"."""

from collections.abc import Sequence
from dataclasses import dataclass

from fcbtool.lab.running.log import Event
from fcbtool.language import tr
from fcbtool.watch.words import place


@dataclass(frozen=True)
class Voice:
    names: Sequence[str]
    viewer: int | None  # None sees everything

    def who(self, player: int) -> str:
        return tr("You") if player == self.viewer else self.names[player]

    def says(self, player: int, of_you: str, of_another: str, /, **values: object) -> str:
        """One of two translated sentences, the second with a {who}."""
        return (of_you if player == self.viewer else of_another).format(who=self.names[player], **values)

    def zone(self, player: int, name: str) -> str:
        return self.says(player, tr("your {zone}"), tr("{who}'s {zone}"), zone=place(name))

    def sees(self, event: Event) -> bool:
        """Its card. An onlooker misses whatever either fighter does."""
        blind = event.get("hidden_from") or ()
        return self.viewer is None or not blind or (self.viewer in (0, 1) and self.viewer not in blind)
