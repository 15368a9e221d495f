"""Draws the storms as bars, a panel for each, with the levels storms on top."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure, SubFigure

from results import LEVEL_STORMS, SCRIPTING_PEERS, STORMS, Results, spell

LABELS = {
    "interpreter": "levelwire, no native code",
    "cpp": "C++",
    "signals2": "Signals2",
    "lua": "Lua 5.4",
    "luajit": "LuaJIT",
    "luajit_interpreter": "LuaJIT, compiler off",
    "angelscript": "AngelScript",
}

# The page shows through, so each of these must stand out from both white and black.
INK = "#767d86"
BAR = "#8c959f"
ACCENT = "#2f81f7"

STYLE = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "font.size": 10,
    "text.color": INK,
    "ytick.color": INK,
    "svg.fonttype": "none",
    "svg.hashsalt": "levelwire",  # Else the IDs in the file are random.
}


def draw_storms(area: SubFigure, results: Results, storms: Sequence[str], columns: int) -> None:
    panels = area.subplots(len(storms) // columns, columns, sharey=True)
    for storm, panel in zip(storms, panels.flat, strict=True):
        times = results.storm(storm)
        labels = [LABELS.get(name, name) for name in times]
        colours = [ACCENT if name in ("levelwire", "interpreter") else BAR for name in times]
        bars = panel.barh(labels, list(times.values()), height=0.7, color=colours)
        figures = panel.bar_label(bars, [spell(time) for time in times.values()], padding=3)
        figures[0].set(color=ACCENT, weight="bold")
        panel.set_title(storm, loc="left", weight="bold", size=11)
        panel.set(xlim=(0, 1.3 * max(times.values())), xticks=[], frame_on=False)
        panel.tick_params(length=0)
        if storm in LEVEL_STORMS:
            panel.set_xlabel(level_ratios(times), loc="left", color=INK, size=9)
    panels[0, 0].invert_yaxis()


def level_ratios(times: dict[str, float]) -> str:
    ours = times["levelwire"]
    lead = spell(min(times[peer] for peer in SCRIPTING_PEERS) / ours)
    overhead = spell(ours / times["cpp"])
    return f"fastest scripting peer / levelwire: {lead}; levelwire / C++: {overhead}"


def draw(results: Results, path: Path) -> None:
    """The same figures give the same bytes."""
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(10, 9.4), layout="constrained")
        figure.suptitle("Nanoseconds an event: shorter is faster. Each storm has its own scale.")
        levels, shapes = figure.subfigures(2, 1, height_ratios=(5, 4), facecolor="none")
        levels.suptitle("Levels", weight="bold", size=13)
        draw_storms(levels, results, LEVEL_STORMS, columns=2)
        shapes.suptitle("One shape of pipe", weight="bold", size=13)
        draw_storms(shapes, results, STORMS, columns=3)
        figure.savefig(path, format="svg", transparent=True, metadata={"Date": None})
