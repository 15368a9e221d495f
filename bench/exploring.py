"""Times `levelwire explore` on the 8-puzzle beside SPIN's verifier, and on the dungeon.

Usage: exploring.py PROGRAM. It needs spin and gcc, and prints a table.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PUZZLE = Path(__file__).resolve().parent / "explore"
DUNGEON = PUZZLE.parent.parent / "samples" / "dungeon" / "dungeon.level.xml"
POSITIONS = 181_440
REPETITIONS = 11
DUNGEON_REPETITIONS = 3


def timed(command: list[str], folder: str) -> tuple[float, int]:
    """The seconds that it takes, and the states that it finds."""
    start = time.perf_counter()
    printed = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    seconds = time.perf_counter() - start
    stored = re.search(r"(\d+) states, stored", printed)
    return seconds, int(stored[1] if stored else json.loads(printed)["states"])


def verifiers(folder: str) -> dict[str, list[str]]:
    """Each is built for safety alone, and has a hash table that fits the puzzle."""
    subprocess.run(["spin", "-a", str(PUZZLE / "puzzle.pml")], cwd=folder, check=True)
    builds: dict[str, list[str]] = {"depth": [], "breadth": ["-DBFS"]}
    for name, flags in builds.items():
        build = ["gcc", "-O2", "-w", "-DSAFETY", "-DNOREDUCE", *flags, "-o", name, "pan.c"]
        subprocess.run(build, cwd=folder, check=True)
    return {
        "SPIN, depth first": ["./depth", "-m200000", "-w19"],
        "SPIN, breadth first": ["./breadth", "-w19"],
    }


def main(program: str) -> None:
    explore = [str(Path(program).resolve()), "explore", "--format", "json"]
    puzzle = [*explore, str(PUZZLE / "puzzle.level.xml")]
    with tempfile.TemporaryDirectory() as folder:
        peers = verifiers(folder)
        commands = peers | {"levelwire, one core": [*puzzle, "--threads", "1"]}
        commands["levelwire, all cores"] = puzzle
        times: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(REPETITIONS):
            for name, command in commands.items():
                seconds, states = timed(command, folder)
                if states != POSITIONS:
                    sys.exit(f"{name} has found {states} states")
                times[name].append(seconds)
        dungeon = [timed([*explore, str(DUNGEON)], folder) for _ in range(DUNGEON_REPETITIONS)]

    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    fastest = min(medians[name] for name in peers)
    print("\n| The 8-puzzle | ms | / the faster SPIN |\n|---|--:|--:|")
    for name, seconds in medians.items():
        print(f"| {name} | {seconds * 1000:.0f} | {seconds / fastest:.1f} |")
    seconds, states = statistics.median_low(dungeon)
    print(f"\nThe dungeon: {states:,} states in {seconds:.1f} s")


if __name__ == "__main__":
    main(sys.argv[1])
