"""What has been played, as a playthrough."""

from .level import Reference
from .runtime import LiveComponent
from .spelling import as_token, spell_channel


def tick_step(count: int) -> str:
    """Any way of cutting a run of such ticks gives the same scene."""
    return f"tick {1 / 60} {count}"


class Recording:
    def __init__(self) -> None:
        self._steps: list[str | int] = []  # A number is a run of ticks.
        self._was_edited = False

    def add(self, step: str) -> None:
        self._steps.append(step)

    def add_ticks(self, count: int) -> None:
        before = self._steps.pop() if self._steps and isinstance(self._steps[-1], int) else 0
        self._steps.append(int(before) + count)

    def note_edit(self) -> None:
        self._was_edited = True
        self.add("# The level was edited here, so a replay may go otherwise up to this line.")

    def text(self, components: dict[str, LiveComponent]) -> str:
        """It ends by expecting what these have last received, which makes it a test."""
        lines = [tick_step(step) if isinstance(step, int) else step for step in self._steps]
        for name, component in sorted(components.items()) if not self._was_edited else []:
            for channel, payload in component.received.items():
                lines.append(
                    f"expect {as_token(Reference(name))}::{spell_channel(channel)} {payload}"
                )
        return "".join(f"{line}\n" for line in lines)
