"""Draws the storms as bars, a panel for each."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from results import IMPLEMENTATIONS, STORMS, Results, spell

LABELS = {
    "cpp": "hand-written C++",
    "signals2": "Signals2",
    "lua": "Lua 5.4",
    "luajit": "LuaJIT",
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


def draw(results: Results, path: Path) -> None:
    """The same figures give the same bytes."""
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(9, 4.4))
        figure.subplots_adjust(0.155, 0.02, 0.99, 0.84, wspace=0.08, hspace=0.25)
        figure.suptitle("Nanoseconds an event: shorter is faster. Each storm has its own scale.")
        labels = [LABELS.get(name, name) for name in IMPLEMENTATIONS]
        colours = [ACCENT if name == "levelwire" else BAR for name in IMPLEMENTATIONS]
        panels = figure.subplots(2, 3, sharey=True)
        for storm, panel in zip(STORMS, panels.flat, strict=True):
            times = list(results.storm(storm).values())
            bars = panel.barh(labels, times, height=0.7, color=colours)
            figures = panel.bar_label(bars, [spell(time) for time in times], padding=3)
            figures[0].set(color=ACCENT, weight="bold")
            panel.set_title(storm, loc="left", weight="bold", size=11)
            panel.set(xlim=(0, 1.3 * max(times)), xticks=[], frame_on=False)
            panel.tick_params(length=0)
        panels[0, 0].invert_yaxis()
        figure.savefig(path, format="svg", transparent=True, metadata={"Date": None})
