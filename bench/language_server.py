"""Times the language server beside `check`, on a level of 10,000 pipes.

Usage: language_server.py PROGRAM
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

ROOMS = 2500
ROUNDS = 21


def level_lines() -> list[str]:
    """Each room has four components and four pipes."""
    lines = ["<level>"]
    for n in range(ROOMS):
        lines.append(f'<lever name="Lever{n}"/> <door name="Door{n}"/>')
        lines.append(f'<timer name="Hold{n}"/> <memory name="Uses{n}" value="0"/>')
    lines.append("<script>")
    for n in range(ROOMS):
        lines.append(f"held{n} = @Hold{n}.running and @Uses{n}.value < 5")
        lines.append(
            f"@Hold{n}::start <- rise(@Lever{n}.down);  @Uses{n}::add <- on(@Hold{n}.done, 1)"
        )
        lines.append(f"@Door{n}::open <- held{n};  @Door{n}::speed <- 1 + @Uses{n}.value / 2")
    return [*lines, "", "</script>", "</level>"]


class Client:
    def __init__(self, to_server: IO[bytes], from_server: IO[bytes]) -> None:
        self._to, self._from = to_server, from_server

    def send(self, method: str, params: Any, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._to.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._to.flush()

    def wait_for(self, is_wanted: Callable[[Any], bool]) -> Any:
        while True:
            size = int(self._from.readline().split()[1])
            message = json.loads(self._from.read(size + 2))
            if is_wanted(message):
                return message


def measure(program: str, level: Path, client: Client) -> dict[str, list[float]]:
    lines = level_lines()
    level.write_text("\n".join(lines))
    document, line = {"uri": level.as_uri()}, len(lines) - 3
    version, last_typed = 0, ""

    def type_in(text: str) -> None:
        nonlocal version, last_typed
        ends = {
            "start": {"line": line, "character": 0},
            "end": {"line": line, "character": len(last_typed)},
        }
        version, last_typed = version + 1, text
        change = {
            "textDocument": {"uri": document["uri"], "version": version},
            "contentChanges": [{"range": ends, "text": text}],
        }
        client.send("textDocument/didChange", change)

    def diagnostics() -> Any:
        told = client.wait_for(lambda it: bool(it.get("params", {}).get("version") == version))
        return told["params"]["diagnostics"]

    def check() -> None:
        subprocess.run([program, "check", level], check=True)

    def edit() -> None:
        type_in("@Dor7::open <- 1")
        assert [found["code"] for found in diagnostics()] == ["LW0301"]

    def complete(text: str) -> None:
        """The keystroke's own analysis runs meanwhile."""
        type_in(text)
        client.send(
            "textDocument/completion",
            {"textDocument": document, "position": {"line": line, "character": len(text)}},
            id=1,
        )
        assert client.wait_for(lambda it: "id" in it)["result"]["items"]

    client.send("initialize", {}, id=0)
    client.send(
        "textDocument/didOpen",
        {"textDocument": {**document, "version": 0, "text": level.read_text()}},
    )
    assert diagnostics() == []
    jobs: dict[str, Callable[[], None]] = {
        "check": check,
        "an edit, until its diagnostics": edit,
        "completing a component": lambda: complete("@Do"),
        "completing a channel": lambda: complete("@Hold7::"),
        "completing a variable": lambda: complete("@Door7::open <- held249"),
    }
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
            # A hover waits for the analysis, so each job starts with the server at rest.
            client.send(
                "textDocument/hover",
                {"textDocument": document, "position": {"line": 0, "character": 0}},
                id=2,
            )
            client.wait_for(lambda it: "id" in it)
            time.sleep(0.05)
    return times


def main(program: str) -> None:
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([program, "lsp"], stdin=pipe, stdout=pipe) as server,
    ):
        assert server.stdin and server.stdout
        times = measure(program, Path(folder, "big.level.xml"), Client(server.stdin, server.stdout))
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    print("| 10,000 pipes | ms | of `check` |\n|---|--:|--:|")
    for name, seconds in medians.items():
        print(f"| {name} | {seconds * 1000:.1f} | {seconds / medians['check']:.2f} |")


if __name__ == "__main__":
    main(sys.argv[1])
