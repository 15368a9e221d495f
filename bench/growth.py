"""Times the program on inputs of one size and of ten times that, and on inputs past a limit.

Usage: growth.py PROGRAM. It runs with 1 MiB of stack and 2 GB of memory, and prints two tables.
"""

import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

SMALL = 2000
REPETITIONS = 3

Files = dict[str, str]


def each(count: int, text: str, between: str = "\n") -> str:
    """With `#` as 0, 1, 2 and so on, and `^` as the next."""
    return between.join(text.replace("#", str(n)).replace("^", str(n + 1)) for n in range(count))


def level(elements: str, script: str = "") -> Files:
    return {"a.xml": f"<level>{elements}<script>{script}</script></level>"}


def prefab(contents: str, arguments: str = "") -> Files:
    return level(f'<prefab name="P">{contents}</prefab><instance prefab="P" {arguments}/>')


def relays(count: int) -> Files:
    return level(each(count + 1, '<relay name="R#"/>'), each(count, "@R^::in <- @R#.out"))


def beside_pipes(count: int, script: str) -> Files:
    pipes = each(count, "@R^::in <- @R#.out")
    return level(each(count + 1, '<relay name="R#"/>'), f"{pipes}\n{script}")


def listeners(steps: str) -> Files:
    listener = '<relay name="R"/><script>@R::in <- {@Sun.value > 5}</script>'
    elements = f'<prefab name="P">{listener}</prefab><memory name="Sun" value="0"/>'
    return level(elements) | {"a.play": steps}


def prints(count: int) -> Files:
    flow = [{"kind": "Execution"}]
    text = {"kind": "String"}
    nodes = [{"id": 1, "type": "OnStart", "outputs": flow}] + [
        {"id": n + 2, "type": "PrintMessage", "inputs": [*flow, text], "outputs": flow}
        for n in range(count)
    ]
    wires = [{"from": [n + 1, 0], "to": [n + 2, 0]} for n in range(count)]
    head = {"format": "spark.vscript", "version": 1, "className": "A"}
    graph = json.dumps(head | {"nodes": nodes, "connections": wires})
    return level('<visual_script file="a.vscript"/>') | {"a.vscript": graph}


def slices(count: int) -> Files:
    files = {f"{n}.xml": f'<level><relay name="R{n}"/></level>' for n in range(count)}
    steps = each(count, "load #.xml") + "\n" + each(count, "unload #.xml")
    return level("") | files | {"a.play": steps}


def rules(contents: str, elements: str = '<rules name="R" file="a.json"/>') -> Files:
    return level(elements) | {"a.json": f'{{"rules": [{contents}]}}'}


def rules_and_steps(count: int, rule: str, step: str, elements: str = "") -> Files:
    files = rules(each(count, rule, ","), '<rules name="R" file="a.json"/>' + each(count, elements))
    return files | {"a.play": each(count, step)}


def beside_rules(count: int, steps: str) -> Files:
    """Each of many components has a rule about `Hero`."""
    elements = '<relay name="Hero"/>' + each(count, '<rules file="a.json"/><relay name="R#"/>')
    rule = '{"trigger": "OnKilled", "sourceEntityId": "Hero"}'
    return rules(rule, elements) | {"a.play": steps}


def dialogues(count: int) -> Files:
    lines = each(count, '{"id": "#", "next": "^"}', ",")
    tree = f'{{"nodes": [{lines}, {{"id": "{count}", "type": "event", "eventName": "e"}}]}}'
    return level(each(count, '<dialogue file="a.json"/>')) | {"a.json": tree}


def echoing_rule(seconds: float, echoes: int) -> Files:
    actions = [{"type": "Delay", "params": [seconds]}]
    fire = [{"type": "FireCustomEvent", "params": ["x"]}]
    rule = json.dumps({"trigger": "OnCustom", "actions": [*actions, *fire * echoes]})
    return rules(rule) | {"a.play": "send @R::custom\nwait 60"}


def echoing_line() -> Files:
    return level('<dialogue name="D" file="a.json"/>') | {
        "a.json": '{"nodes": [{"id": "a", "displayDuration": 1e-9, "next": "a"}]}',
        "a.play": "send @D::start\nwait 60",
    }


def echoing_script() -> Files:
    flow = {"kind": "Execution"}
    whole = {"kind": "Int"}
    nodes = [
        {"id": 1, "type": "OnDamaged", "outputs": [flow, {"kind": "Float"}]},
        {
            "id": 2,
            "type": "ForLoop",
            "inputs": [flow, whole, {"kind": "Int", "default": 300}],
            "outputs": [flow, whole, flow],
        },
        {
            "id": 3,
            "type": "FireEvent",
            "inputs": [flow],
            "outputs": [flow],
            "properties": {"event": "done"},
        },
    ]
    wires = [{"from": [1, 0], "to": [2, 0]}, {"from": [2, 2], "to": [3, 0]}]
    head = {"format": "spark.vscript", "version": 1, "className": "A"}
    return level('<visual_script name="S" file="a.vscript"/>', "@S::damaged <- @S.done") | {
        "a.vscript": json.dumps(head | {"nodes": nodes, "connections": wires}),
        "a.play": "send @S::damaged 1",
    }


# With `a.play` the level is run, and otherwise checked.
SHAPES: dict[str, Callable[[int], Files]] = {
    "pipes, with the lints": relays,
    "misspelt names": lambda n: level(each(n, '<relay name="Mem#"/>'), each(n, "@Mam#::in <- 1")),
    "misspelt variables": lambda n: level(
        '<door name="D"/>', each(n, "value# = @D.x#") + "\n" + each(n, "@D::y# <- valeu#")
    ),
    "properties of one entity": lambda n: level("<entity " + each(n, 'p#="1"') + "/>"),
    "ports of one prefab": lambda n: prefab(
        each(n, '<input name="i#"/><output name="o#"/>')
        + f"<script>{each(n, '$THIS$::o# <- $THIS$.i#')}</script>"
    ),
    "arguments of one instance": lambda n: prefab(
        each(n, '<param name="P#"/><memory value="$P#$"/>'), each(n, 'P#="1"')
    ),
    "rules about missing entities": lambda n: rules(each(n, '{"sourceEntityId": "E#"}', ",")),
    "destroys beside as many `rules`": lambda n: beside_rules(n, each(n, "destroy @R#")),
    "`rules` that name an entity, unloaded": lambda n: beside_rules(n, "unload a.xml"),
    "returns of an entity that as many `rules` name": lambda n: beside_rules(
        n, each(n, "destroy @Hero\nspawn relay @Hero")
    ),
    "rules, and a custom event for each": lambda n: rules_and_steps(
        n, '{"trigger": "OnCustom", "triggerParam": "e#"}', "send @R::custom e#"
    ),
    "rules, and an entity's event for each": lambda n: rules_and_steps(
        n,
        '{"trigger": "OnKilled", "sourceEntityId": "E#"}',
        "destroy @E#\nsend @R::killed @E#",
        '<relay name="E#"/>',
    ),
    "rules, and a `disable` for each": lambda n: rules_and_steps(
        n, '{"name": "r#"}', "send @R::disable r#"
    ),
    "dialogues that share a file of as many lines": dialogues,
    "statements of a visual script, half as many": lambda n: prints(n // 2),
    "pipes, saved, restored and reloaded": lambda n: (
        relays(n) | {"a.play": "save a.save\nrestore a.save\nreload"}
    ),
    "relays that `why` follows back": lambda n: (
        relays(n) | {"a.play": f"send @R0::in\nwhy @R{n}::in"}
    ),
    "slices, loaded and unloaded": slices,
    "spawns and destroys": lambda n: (
        level("") | {"a.play": each(n, "spawn timer @T#") + "\n" + each(n, "destroy @T#")}
    ),
    "spawns that listen to one state": lambda n: listeners(each(n, "spawn instance @I#, prefab P")),
    "the same, for each of its payloads one spawn and one destroy": lambda n: listeners(
        each(n, "spawn instance @I#, prefab P\nsend @Sun::set #\ndestroy @I#")
    ),
    "returns of a name, beside as many pipes": lambda n: (
        beside_pipes(n, "@Guest::in <- 1")
        | {"a.play": each(n, "spawn relay @Guest\ndestroy @Guest")}
    ),
    "returns of a slice, beside as many pipes and computed links": lambda n: (
        beside_pipes(n, "@Guest::in <- 1\n" + each(n, "@R#.out::in <- 1"))
        | {"b.xml": '<level><relay name="Guest"/></level>'}
        | {"a.play": each(n, "load b.xml\nunload b.xml")}
    ),
    "groups whose pattern starts with `*`, and their members": lambda n: level(
        each(n, '<group members="*_#"/><relay name="R_#"/>')
    ),
    "constants on twenty paths, traced": lambda n: (
        level('<relay name="R"/>', each(20, "@R::in <- 1" + " + 1" * (n // 20 - 1)))
        | {"a.play": "why @R::in"}
    ),
    "`why` steps, and as many pipes": lambda n: relays(n) | {"a.play": each(n, "why @R^::in")},
}

PAST_LIMITS: dict[str, Callable[[], Files]] = {
    "a file of 256 MiB and a byte": lambda: {"a.xml": " " * ((256 << 20) + 1)},
    "a million brackets": lambda: level("", "@A::b <- " + "(" * 1_000_000),
    "a million operators on a path": lambda: level("", "@A::b <- 1" + " + 1" * 1_000_000),
    "5,000,001 components": lambda: level("<a/>" * 5_000_001),
    "20,000 prefabs inside each other": lambda: level(
        '<prefab name="P0"/>' + each(20_000, '<prefab name="P^"><instance prefab="P#"/></prefab>')
    ),
    "a loop that never settles": lambda: level('<relay name="R"/>', "@R::in <- default(@R.out, 1)"),
    "a rule that fires itself twice after 0.1 s": lambda: echoing_rule(0.1, 2),
    "a rule that repeats every nanosecond": lambda: echoing_rule(1e-9, 1),
    "a line of dialogue that repeats every nanosecond": echoing_line,
    "a loop of pipes through a ForLoop of 300": echoing_script,
    "JSON with 20,000,000 values": lambda: rules("0," * 20_000_000 + "0"),
}


def confine() -> None:
    resource.setrlimit(resource.RLIMIT_STACK, (1 << 20, 1 << 20))
    resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000, 2_000_000_000))


def seconds_used() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program: Path, files: Files, must_refuse: bool = False) -> float:
    """The least processor time of a few runs."""
    command = ["run", "a.xml", "--play", "a.play"] if "a.play" in files else ["check", "a.xml"]
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        for _ in range(REPETITIONS):
            before = seconds_used()
            done = subprocess.run(
                [program, *command], cwd=folder, capture_output=True, preexec_fn=confine
            )
            times.append(seconds_used() - before)
            is_refused = b" error: " in done.stderr
            if done.returncode not in (0, 1) or is_refused != must_refuse:
                sys.exit(f"status {done.returncode}: {done.stderr[:500].decode(errors='replace')}")
    return min(times)


def main() -> None:
    program = Path(sys.argv[1]).resolve()
    print(f"\n| ms | {SMALL:,} | {10 * SMALL:,} | ratio |\n|---|--:|--:|--:|")
    for name, shape in SHAPES.items():
        small, large = (1000 * measure(program, shape(size)) for size in (SMALL, 10 * SMALL))
        print(f"| {name} | {small:,.0f} | {large:,.0f} | {large / small:.1f} |")
    print("\n| Refusing | ms |\n|---|--:|")
    for name, make in PAST_LIMITS.items():
        print(f"| {name} | {1000 * measure(program, make(), must_refuse=True):,.0f} |")


if __name__ == "__main__":
    main()
