"""What has been played, as a playthrough."""

from collections.abc import Collection

from .level import Reference
from .runtime import Reply, spell_payload
from .spelling import as_token, spell_channel

# Payloads as a script would spell them, by component and input.
Received = dict[tuple[str, str], str]


def tick_step(count: int) -> str:
    """Any way of cutting a run of such ticks gives the same scene."""
    return f"tick {1 / 60} {count}"


def _expectations(received: Received, components: Collection[str]) -> list[str]:
    return [
        f"expect {as_token(Reference(name))}::{spell_channel(channel)} {payload}"
        for (name, channel), payload in sorted(received.items())
        if name in components
    ]


class Recording:
    def __init__(self) -> None:
        self._steps: list[str | int | Received] = []  # A number is a run of ticks.
        self._was_edited = False
        self._received_in_last_tick: Received = {}

    def add(self, step: str, reply: Reply) -> None:
        self._steps.append(step)
        self._expect(self._deliveries(reply))
        self._received_in_last_tick = {}

    def add_ticks(self, count: int, reply: Reply) -> None:
        before = self._steps[-1] if self._steps else None
        if isinstance(before, int):
            self._steps[-1] = before + count
        else:
            self._steps.append(count)
        received = self._deliveries(reply)
        # An input that follows a moving object would need a line for each tick.
        self._expect({k: v for k, v in received.items() if k not in self._received_in_last_tick})
        self._received_in_last_tick = received

    def note_edit(self) -> None:
        self._was_edited = True
        self._steps.append(
            "# The level was edited here, so a replay may go otherwise up to this line."
        )

    def text(self, at_end: Received, components: Collection[str]) -> str:
        """It expects what these components received on the way, which makes it a test."""
        ends_with_deliveries = bool(self._steps) and isinstance(self._steps[-1], dict)
        lines = []
        for step in [*(self._steps[:-1] if ends_with_deliveries else self._steps), at_end]:
            if not isinstance(step, dict):
                lines.append(tick_step(step) if isinstance(step, int) else step)
            elif not self._was_edited:
                lines += _expectations(step, components)
        return "".join(f"{line}\n" for line in lines)

    def _expect(self, received: Received) -> None:
        if received:
            self._steps.append(received)

    @staticmethod
    def _deliveries(reply: Reply) -> Received:
        """A reply that is cut short may lack an input's last payload, so it gives none."""
        return {
            (told["component"], told["channel"]): spell_payload(told["payload"])
            for told in ([] if reply["left_out"] else reply["events"])
            if told["kind"] == "delivery" and told["component"] not in reply["removed"]
        }
