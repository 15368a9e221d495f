"""Prints what levelwire_bench measured as Markdown tables, and holds it against the targets."""

import argparse
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import median

from results import (
    IMPLEMENTATIONS,
    LEVEL_IMPLEMENTATIONS,
    LEVEL_STORMS,
    PEERS,
    SCRIPTING_PEERS,
    STORMS,
    Results,
    spell,
)

WORKLOADS = ("fanout_scaled", "rebind", "joint", "delays", "hub", "mixed", "post", "spawn")
EACH_PEERS = ("signals2", "lua", "luajit")
SAVES = (
    "snapshot",
    "roll_back",
    "snapshot_after_spawn",
    "roll_back_over_spawn",
    "checksum",
    "save",
    "restore",
)
SHAPES = ("doors", "hub", "chain")
SIZES = (1_000, 10_000, 100_000)

Cell = str | float | None
Row = Sequence[Cell]


def print_table(head: Sequence[str], rows: Iterable[Row]) -> None:
    """Leaves out rows that have only their first cell, and a table that has no other rows."""
    filled = [row for row in rows if any(cell is not None for cell in row[1:])]
    if not filled:
        return
    for row in (head, ["---"] + ["--:"] * (len(head) - 1), *filled):
        cells = (spell(cell) if isinstance(cell, int | float) else cell or "" for cell in row)
        print("|", " | ".join(cells), "|")
    print()


def ratio(top: float | None, bottom: float | None) -> float | None:
    return top / bottom if top is not None and bottom else None


def of_all(reduce: Callable[[list[float]], float], figures: Iterable[float | None]) -> float | None:
    """None if a figure is missing, so that a part never passes for the whole."""
    present = []
    for figure in figures:
        if figure is None:
            return None
        present.append(figure)
    return reduce(present)


def lead(results: Results, storm: str, peers: Sequence[str] = PEERS) -> float | None:
    times = results.storm(storm)
    return ratio(of_all(min, map(times.get, peers)), times.get("levelwire"))


def overhead(results: Results, storm: str) -> float | None:
    return ratio(results.median(f"{storm}/levelwire"), results.median(f"{storm}/cpp"))


def median_storm(results: Results, figure: Callable[[Results, str], float | None]) -> float | None:
    return of_all(median, (figure(results, storm) for storm in STORMS))


def load(results: Results, shape: str, pipes: int, figure: str = "ns") -> float | None:
    return results.median(f"load_{shape}/levelwire/{pipes}", figure)


def load_lead(results: Results, pipes: int) -> float | None:
    return ratio(results.median(f"load_doors/lua/{pipes}"), load(results, "doors", pipes))


def time_growth(results: Results, shape: str, small: int, large: int) -> float | None:
    return ratio(load(results, shape, large), load(results, shape, small))


def memory_growth(results: Results, shape: str, small: int, large: int) -> float | None:
    before = load(results, shape, small, "bytes_a_pipe")
    return ratio(load(results, shape, large, "bytes_a_pipe"), ratio(before, large / small))


def level_rows(results: Results) -> Iterator[Row]:
    for storm in LEVEL_STORMS:
        times = map(results.storm(storm).get, LEVEL_IMPLEMENTATIONS)
        yield storm, *times, lead(results, storm, SCRIPTING_PEERS), overhead(results, storm)


def storm_rows(results: Results) -> Iterator[Row]:
    for storm in STORMS:
        times = map(results.storm(storm).get, IMPLEMENTATIONS)
        yield storm, *times, lead(results, storm), overhead(results, storm)
    blanks = [None] * len(IMPLEMENTATIONS)
    yield "median storm", *blanks, median_storm(results, lead), median_storm(results, overhead)


def each_button_rows(results: Results) -> Iterator[Row]:
    for storm in ("doors", "doors100k"):
        ours = results.median(f"{storm}/levelwire")
        theirs = [results.median(f"{storm}_each/{peer}") for peer in EACH_PEERS]
        if None not in theirs:
            yield storm, ours, *theirs, ratio(of_all(min, theirs), ours)


def workload_rows(results: Results) -> Iterator[Row]:
    for name in (*(f"{workload}/levelwire" for workload in WORKLOADS), "fanout_sorted/cpp"):
        yield name, results.median(name), results.median(name, "deliveries")


def frame_row(results: Results) -> Row:
    name = "frame/levelwire"
    times = results.median(name), results.median(name, "p99_ns"), results.largest(name, "worst_ns")
    return "10,000 mixed events", *(ratio(time, 1e3) for time in times)


def first_frame_rows(results: Results) -> Iterator[Row]:
    for way in ("levelwire", "interpreter"):
        times = (results.median(f"first_frames/{way}", figure) for figure in ("ns", "worst_ns"))
        yield way, *(ratio(time, 1e3) for time in times)


def load_rows(results: Results) -> Iterator[Row]:
    for level in (*(f"{shape}/levelwire" for shape in SHAPES), "doors/lua"):
        for pipes in SIZES:
            name = f"load_{level}/{pipes}"
            yield (
                name,
                ratio(results.median(name), 1e6),
                results.median(name, "bytes_a_pipe"),
                results.median(name, "bytes_a_component"),
                load_lead(results, pipes) if level == "doors/levelwire" else None,
            )


def growth_rows(results: Results) -> Iterator[Row]:
    for shape in SHAPES:
        for small, large in pairwise(SIZES):
            yield (
                f"{shape}, {small:,} to {large:,}",
                time_growth(results, shape, small, large),
                memory_growth(results, shape, small, large),
            )


def copies(results: Results, action: str) -> float | None:
    return ratio(results.median(f"{action}/levelwire"), results.median("snapshot/memcpy"))


def save_rows(results: Results) -> Iterator[Row]:
    yield "memcpy", ratio(results.median("snapshot/memcpy"), 1e3), None
    for action in SAVES:
        yield action, ratio(results.median(f"{action}/levelwire"), 1e3), copies(results, action)


def machine_rows(results: Results) -> Iterator[Row]:
    empty = results.median("machines/none")
    for doing in ("none", "idle", "waiting", "tweening"):
        time = results.median(f"machines/{doing}")
        yield doing, ratio(time, 1e3), ratio(time, empty)


def machine_snapshot_rows(results: Results) -> Iterator[Row]:
    doors = results.median("snapshot/levelwire")
    for action in ("snapshot_machines", "roll_back_machines"):
        time = results.median(f"{action}/levelwire")
        yield action, ratio(time, 1e3), ratio(time, doors)


def target_rows(results: Results) -> Iterator[Row]:
    def judged(name: str, figure: float | None, least: float = 0, most: float = math.inf) -> Row:
        if figure is None:
            return (name,)
        bound = f"at least {least}" if least else f"at most {most}"
        return name, bound, f"{figure:,.2f}", "met" if least <= figure <= most else "**missed**"

    for storm in LEVEL_STORMS:
        figure = lead(results, storm, SCRIPTING_PEERS)
        yield judged(f"{storm}: fastest scripting peer / levelwire", figure, least=2.5)
        yield judged(f"{storm}: levelwire / C++", overhead(results, storm), most=1.75)
    each = of_all(min, (results.median(f"doors100k_each/{peer}") for peer in EACH_PEERS))
    figure = ratio(each, results.median("doors100k/levelwire"))
    yield judged("doors100k: fastest peer with one for each button / levelwire", figure, least=4)
    for storm in STORMS:
        yield judged(f"{storm}: fastest peer / levelwire", lead(results, storm), least=2)
    yield judged("median storm: fastest peer / levelwire", median_storm(results, lead), least=4)
    yield judged("median storm: levelwire / cpp", median_storm(results, overhead), most=3)
    yield judged("snapshot / memcpy", copies(results, "snapshot"), most=5)
    for action, most in (
        ("snapshot_after_spawn", 10),
        ("roll_back_over_spawn", 10),
        ("checksum", 30),
    ):
        yield judged(f"{action} / memcpy", copies(results, action), most=most)
    machines = results.median("snapshot_machines/levelwire")
    figure = ratio(machines, results.median("snapshot/levelwire"))
    yield judged("snapshot of machines / of doors", figure, most=10)
    largest = SIZES[-1]
    yield judged(f"{largest:,} pipes: Lua / levelwire", load_lead(results, largest), least=2)
    weight = load(results, "doors", largest, "bytes_a_pipe")
    yield judged(f"{largest:,} pipes: bytes a pipe", weight, most=250)
    for shape in SHAPES:
        for cost, growth, most in (("time", time_growth, 13), ("memory", memory_growth, 11)):
            worst = of_all(max, (growth(results, shape, *step) for step in pairwise(SIZES)))
            yield judged(f"{shape}: {cost} for ten times the pipes", worst, most=most)


def print_report(results: Results) -> None:
    headline = "fastest scripting peer / levelwire", "levelwire / C++"
    print_table(("ns an event", *LEVEL_IMPLEMENTATIONS, *headline), level_rows(results))
    ratios = "fastest peer / levelwire", "levelwire / cpp"
    print_table(("ns an event", *IMPLEMENTATIONS, *ratios), storm_rows(results))
    each = "a signal or closure for each button", "levelwire", *EACH_PEERS, ratios[0]
    print_table(each, each_button_rows(results))
    print_table(("benchmark", "ns an event", "deliveries an event"), workload_rows(results))
    print_table(("µs a frame", "mean", "p99", "worst"), [frame_row(results)])
    print_table(("µs a frame after a load", "mean", "worst"), first_frame_rows(results))
    memory = "bytes a pipe", "bytes a component"
    print_table(("benchmark", "ms", *memory, "Lua / levelwire"), load_rows(results))
    print_table(("ten times the pipes", "× time", "× memory"), growth_rows(results))
    print_table(("10,000 pipes", "µs", "× memcpy"), save_rows(results))
    print_table(("10,000 machines", "µs a tick", "× none"), machine_rows(results))
    tweening = "10,000 tweening machines", "µs", "× the doors' snapshot"
    print_table(tweening, machine_snapshot_rows(results))
    print_table(("target", "bound", "measured", "verdict"), target_rows(results))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path, help="the file that --benchmark_out names")
    parser.add_argument("--chart", type=Path, help="an SVG file to draw, if every storm ran")
    options = parser.parse_args()

    results = Results(options.json)
    print_report(results)
    if options.chart and results.has_all_storms():
        import chart  # The tables do without matplotlib.

        chart.draw(results, options.chart)
    for name, error in results.errors.items():
        print(f"{name} failed: {error}", file=sys.stderr)
    return 1 if results.errors else 0


if __name__ == "__main__":
    sys.exit(main())
