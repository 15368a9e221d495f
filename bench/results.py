"""Reads the JSON that levelwire_bench writes."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import median

LEVEL_STORMS = ("levels_40x25", "levels_500x1", "levels_40x1000", "levels_prefabs")
SCRIPTING_PEERS = ("lua", "luajit", "luajit_interpreter")
LEVEL_IMPLEMENTATIONS = ("levelwire", "interpreter", "cpp", "signals2", *SCRIPTING_PEERS)

STORMS = ("doors", "doors100k", "damage", "fanout", "chain", "text")
PEERS = ("signals2", "lua", "luajit", "angelscript")
IMPLEMENTATIONS = ("levelwire", "cpp", *PEERS)


def implementations(storm: str) -> tuple[str, ...]:
    return LEVEL_IMPLEMENTATIONS if storm in LEVEL_STORMS else IMPLEMENTATIONS


def spell(number: float) -> str:
    """With two or three digits that count, and no exponent."""
    if number < 1:
        return f"{number:.2f}"
    return f"{number:.1f}" if number < 100 else f"{number:,.0f}"


class Results:
    """Every repetition's figures. Asking for one that was not measured gives None."""

    def __init__(self, path: Path) -> None:
        self.errors: dict[str, str] = {}
        self._samples: dict[tuple[str, str], list[float]] = defaultdict(list)
        for run in json.loads(path.read_text(encoding="utf-8"))["benchmarks"]:
            name = run["run_name"].removesuffix("/real_time")
            if run.get("error_occurred"):
                self.errors[name] = run["error_message"]
            elif run["run_type"] == "iteration":
                # Processor time leaves other processes out, but would miss a second thread too.
                run["ns"] = run["cpu_time" if name == run["run_name"] else "real_time"]
                for figure, value in run.items():
                    if isinstance(value, int | float):
                        self._samples[name, figure].append(value)

    def median(self, name: str, figure: str = "ns") -> float | None:
        samples = self._samples.get((name, figure))
        return median(samples) if samples else None

    def largest(self, name: str, figure: str) -> float | None:
        return max(self._samples.get((name, figure), []), default=None)

    def storm(self, storm: str) -> dict[str, float]:
        """Nanoseconds an event, for each implementation that ran."""
        times = {name: self.median(f"{storm}/{name}") for name in implementations(storm)}
        return {name: time for name, time in times.items() if time is not None}

    def has_all_storms(self) -> bool:
        return all(
            len(self.storm(storm)) == len(implementations(storm))
            for storm in (*LEVEL_STORMS, *STORMS)
        )
