#!/usr/bin/env python3
"""Rewrite a file of generate.py in another format and print its true totals as JSON.

Coverage formats take an LCOV file, and profile formats take folded stacks. The output has about the
input's size: a wordy format covers less of the input, and a terse one repeats it under new names.
"total" counts samples, which last 1 ms each where a format records time (10 ms for gprof).
"""

import argparse
import json
import marshal
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO
from xml.sax.saxutils import escape

Json = Any
Stacks = Iterator[tuple[list[str], int]]


def compact(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))


@dataclass
class Source:
    path: str
    starts: dict[str, int] = field(default_factory=dict)
    calls: dict[str, int] = field(default_factory=dict)
    lines: dict[int, int] = field(default_factory=dict)
    branches: dict[int, list[int]] = field(default_factory=dict)

    def functions(self) -> Iterator[tuple[str, int, int, int]]:
        """Yield each name, first line, last line and calls. A function's lines have no gaps."""
        for name, start in self.starts.items():
            end = next(line for line in count(start) if line + 1 not in self.lines)
            yield name, start, end, self.calls[name]


def sources(path: Path) -> Iterator[Source]:
    """Yield the files of a tracefile without end, in a new folder each time round."""
    for turn in count():
        with path.open() as records:
            source = Source("")
            for record in records:
                tag, _, rest = record.rstrip().partition(":")
                fields = rest.split(",")
                if tag == "DA":
                    source.lines[int(fields[0])] = int(fields[1])
                elif tag == "BRDA":
                    taken = int(fields[3].replace("-", "0"))
                    source.branches.setdefault(int(fields[0]), []).append(taken)
                elif tag == "FN":
                    source.starts[fields[1]] = int(fields[0])
                elif tag == "FNDA":
                    source.calls[fields[1]] = int(fields[0])
                elif tag == "SF":
                    source = Source(f"copy{turn}/{rest}" if turn else rest)
                elif tag == "end_of_record":
                    yield source
        if not source.path:
            raise SystemExit(f"{path} is not an LCOV file")


def gcov(source: Source) -> str:
    functions = [
        {"name": name, "start_line": start, "end_line": end, "execution_count": calls}
        for name, start, end, calls in source.functions()
    ]
    lines = [
        {
            "line_number": line,
            "count": hits,
            "unexecuted_block": not hits,
            "branches": [{"count": n, "throw": False} for n in source.branches.get(line, [])],
        }
        for line, hits in source.lines.items()
    ]
    return compact({"file": source.path, "functions": functions, "lines": lines})


def llvm(source: Source) -> str:
    """One export for each file, so that nothing has to be held back."""
    segments: list[Json] = []
    for line, hits in source.lines.items():
        segments += [[line, 3, hits, True, True, False], [line, 30, 0, False, False, False]]
    branches = [[line, 7, line, 20, *arms, 0, 0, 4] for line, arms in source.branches.items()]
    file = {"branches": branches, "expansions": [], "filename": source.path, "segments": segments}
    functions = [
        {"count": n, "filenames": [source.path], "name": name, "regions": [[a, 1, z, 2, n, 0, 0, 0]]}
        for name, a, z, n in source.functions()
    ]
    return compact({"files": [file], "functions": functions})


def istanbul(source: Source) -> str:
    def span(start: int, end: int) -> Json:
        return {"start": {"line": start, "column": 2}, "end": {"line": end, "column": 30}}

    functions = [{"name": f, "decl": span(a, a), "loc": span(a, z)} for f, a, z, _ in source.functions()]
    decisions = [{"loc": span(n, n), "type": "if", "locations": [span(n, n)] * 2} for n in source.branches]
    tables: dict[str, Json] = {
        "statementMap": [span(line, line) for line in source.lines],
        "fnMap": functions,
        "branchMap": decisions,
        "s": source.lines.values(),
        "f": source.calls.values(),
        "b": source.branches.values(),
    }
    file = {"path": source.path} | {key: dict(enumerate(rows)) for key, rows in tables.items()}
    return f"{compact(source.path)}:{compact(file)}"


def cobertura(source: Source) -> str:
    def element(line: int) -> str:
        branch = '"false"'
        if arms := source.branches.get(line):
            taken = sum(n > 0 for n in arms)
            branch = f'"true" condition-coverage="{100 * taken // len(arms)}% ({taken}/{len(arms)})"'
        return f'<line number="{line}" hits="{source.lines[line]}" branch={branch}/>\n'

    methods = "".join(
        f'<method name="{name}" signature=""><lines>\n'
        f'{"".join(map(element, range(start, end + 1)))}</lines></method>\n'
        for name, start, end, _ in source.functions()
    )
    path = escape(source.path)
    return (
        f'<class name="{Path(path).name}" filename="{path}"><methods>\n{methods}</methods>'
        f'<lines>\n{"".join(map(element, source.lines))}</lines></class>\n'
    )


def jacoco(source: Source) -> str:
    folder, _, name = escape(source.path).rpartition("/")
    text = f'<package name="{folder}"><class name="{folder}/{Path(name).stem}" sourcefilename="{name}">'
    for method, start, _, calls in source.functions():
        text += f'<method name="{method}" desc="()V" line="{start}">'
        text += f'<counter type="METHOD" missed="{int(not calls)}" covered="{int(calls > 0)}"/></method>'
    text += f'</class><sourcefile name="{name}">'
    for line, hits in source.lines.items():
        arms = source.branches.get(line, [])
        text += f'<line nr="{line}" mi="{3 * (not hits)}" ci="{3 * (hits > 0)}" '
        text += f'mb="{arms.count(0)}" cb="{len(arms) - arms.count(0)}"/>'
    return text + "</sourcefile></package>"


def go(source: Source) -> str:
    path = f"example.com/app/{source.path.removesuffix('.cpp')}.go"
    return "".join(f"{path}:{line}.3,{line}.30 1 {hits}\n" for line, hits in source.lines.items())


# The text in front, the writer of a file, the text between two files, and the text at the end.
COVERAGE: dict[str, tuple[str, Callable[[Source], str], str, str]] = {
    "gcov-json": ('{"format_version":"1","gcc_version":"12.2.0","files":[', gcov, ",", "]}"),
    "llvm-json": ('{"data":[', llvm, ",", '],"type":"llvm.coverage.json.export","version":"2.0.1"}'),
    "istanbul": ("{", istanbul, "\n,", "}"),
    "cobertura": (
        '<?xml version="1.0"?>\n<coverage><packages><package name="app"><classes>\n',
        cobertura,
        "",
        "</classes></package></packages></coverage>\n",
    ),
    "jacoco": ('<?xml version="1.0"?><report name="app">', jacoco, "", "</report>"),
    "go": ("mode: count\n", go, "", ""),
}


def write_coverage(out: BinaryIO, size: int, kind: str, files: Iterator[Source]) -> dict[str, int]:
    before, write, between, end = COVERAGE[kind]
    totals = {"hit": 0, "found": 0}
    while out.tell() < size:
        source = next(files)
        out.write((before + write(source)).encode())
        before = between
        totals["hit"] += sum(hits > 0 for hits in source.lines.values())
        totals["found"] += len(source.lines)
    out.write(end.encode())
    return totals


def stacks(path: Path) -> Stacks:
    """Yield folded stacks without end. Each time round, the functions have new names."""
    for turn in count():
        with path.open() as lines:
            for line in lines:
                frames, _, weight = line.rpartition(" ")
                yield (frames.replace("::", f"{turn}::") if turn else frames).split(";"), int(weight)


def write_speedscope(out: BinaryIO, size: int, samples: Stacks) -> int:
    ids: dict[str, int] = defaultdict(count().__next__)
    weights: list[int] = []
    out.write(b'{"$schema":"https://www.speedscope.app/file-format-schema.json","profiles":[')
    out.write(b'{"type":"sampled","name":"app","unit":"milliseconds","startValue":0,"samples":[')
    while out.tell() + 2 * len(weights) + 32 * len(ids) < size:
        stack, weight = next(samples)
        out.write(("," * bool(weights) + compact([ids[name] for name in stack])).encode())
        weights.append(weight)
    shared = compact({"frames": [{"name": name} for name in ids]})
    out.write(f'],"weights":{compact(weights)},"endValue":{sum(weights)}}}],"shared":{shared}}}'.encode())
    return sum(weights)


def call_tree(
    size: int, node_bytes: int, sample_bytes: int, samples: Stacks
) -> tuple[list[tuple[int, str]], list[int]]:
    """Return each node's parent (-1 for none) and name, and the node of each sample."""
    nodes: dict[tuple[int, str], int] = defaultdict(count().__next__)
    leaves: list[int] = []
    while len(nodes) * node_bytes + len(leaves) * sample_bytes < size:
        (stack, weight), node = next(samples), -1
        for name in stack:
            node = nodes[node, name]
        leaves += [node] * weight
    return list(nodes), leaves


def write_chrome_trace(out: BinaryIO, size: int, samples: Stacks) -> int:
    def event(name: str, data: Json) -> bytes:
        head = {"cat": "disabled-by-default-v8.cpu_profiler", "name": name, "ph": "P", "id": "0x1"}
        return compact(head | {"pid": 1, "tid": 1, "ts": 0, "args": {"data": data}}).encode()

    tree, leaves = call_tree(size, 100, 12, samples)
    nodes: list[Json] = [{"callFrame": {"functionName": "(root)", "scriptId": 0}, "id": 1}]
    nodes += [
        {"callFrame": {"functionName": name, "scriptId": 1, "url": ""}, "id": id, "parent": parent + 2}
        for id, (parent, name) in enumerate(tree, 2)
    ]
    out.write(b'{"traceEvents":[' + event("Profile", {"startTime": 0}))
    for at in range(0, len(nodes), 1000):
        out.write(b",\n" + event("ProfileChunk", {"cpuProfile": {"nodes": nodes[at : at + 1000]}}))
    for at in range(0, len(leaves), 1000):
        ids = [leaf + 2 for leaf in leaves[at : at + 1000]]
        data = {"cpuProfile": {"samples": ids}, "timeDeltas": [1000] * len(ids)}
        out.write(b",\n" + event("ProfileChunk", data))
    out.write(b",\n" + event("ProfileChunk", {"endTime": 1000 * (len(leaves) + 1)}) + b"]}")
    return len(leaves)


def write_firefox(out: BinaryIO, size: int, samples: Stacks) -> int:
    """The layout that Firefox itself saves."""

    def table(columns: list[str], rows: list[Json]) -> Json:
        return {"schema": {name: at for at, name in enumerate(columns)}, "data": rows}

    tree, leaves = call_tree(size, 15, 17, samples)
    ids: dict[str, int] = defaultdict(count().__next__)
    rows = [(parent if parent >= 0 else None, ids[name]) for parent, name in tree]
    thread = {
        "name": "app",
        "pid": 1,
        "tid": 1,
        "samples": table(["stack", "time"], list(zip(leaves, count()))),
        "stackTable": table(["prefix", "frame"], rows),
        "frameTable": table(["location"], [[at] for at in ids.values()]),
        "stringTable": list(ids),
    }
    meta = {"version": 27, "interval": 1, "startTime": 0, "stackwalk": 1}
    out.write(compact({"meta": meta, "libs": [], "threads": [thread], "processes": []}).encode())
    return len(leaves)


@dataclass
class Graph:
    own: Counter[str] = field(default_factory=Counter)
    total: Counter[str] = field(default_factory=Counter)
    calls: Counter[tuple[str, str]] = field(default_factory=Counter)


def call_graph(size: int, function_bytes: int, call_bytes: int, samples: Stacks) -> Graph:
    """Each batch of stacks gets functions of its own, or else the graph would stop growing."""
    graph = Graph()
    for turn, (stack, weight) in enumerate(samples):
        if len(graph.total) * function_bytes + len(graph.calls) * call_bytes >= size:
            break
        stack = [f"{name}{turn // 200}" for name in stack]
        graph.own[stack[-1]] += weight
        graph.total.update(dict.fromkeys(stack, weight))
        graph.calls.update(dict.fromkeys(zip(stack, stack[1:]), weight))
    return graph


def write_gprof(out: BinaryIO, size: int, samples: Stacks) -> int:
    graph = call_graph(size, 125, 150, samples)
    whole, labels = graph.own.total(), {name: f"{name} [{n}]" for n, name in enumerate(graph.total, 1)}
    callers: dict[str, list[str]] = defaultdict(list)
    callees: dict[str, list[str]] = defaultdict(list)
    entries: Counter[str] = Counter()
    for (_, callee), cost in graph.calls.items():
        entries[callee] += cost
    for (caller, callee), cost in graph.calls.items():
        figures = f"{0:20.2f} {cost / 100:7.2f} {cost:7}/{entries[callee]:<11} "
        callers[callee].append(f"{figures}{labels[caller]}\n")
        callees[caller].append(f"{figures}{labels[callee]}\n")
    out.write(b"\t\t\tCall graph\n\n\ngranularity: each sample hit covers 2 byte(s) ")
    out.write(f"for 0.01% of {whole / 100:.2f} seconds\n\n".encode())
    out.write(b"index % time    self  children    called     name\n")
    for n, (name, total) in enumerate(graph.total.items(), 1):
        own = graph.own[name]
        row = f"{f'[{n}]':6} {100 * total / whole:5.1f} {own / 100:7.2f} {(total - own) / 100:7.2f} "
        row += f"{entries[name] or '':7}         {labels[name]}\n"
        out.write("".join([*callers[name], row, *callees[name], "-" * 47 + "\n"]).encode())
    return whole


def write_pstats(out: BinaryIO, size: int, samples: Stacks) -> int:
    graph = call_graph(size, 75, 35, samples)
    keys = {name: ("app.py", line, name) for line, name in enumerate(graph.total, 1)}
    stats: dict[Json, Json] = {
        keys[name]: (total, total, graph.own[name] / 1000, total / 1000, {})
        for name, total in graph.total.items()
    }
    for (caller, callee), cost in graph.calls.items():
        stats[keys[callee]][4][keys[caller]] = (cost, cost, 0.0, cost / 1000)
    marshal.dump(stats, out)
    return graph.own.total()


def main() -> None:
    writers = {"speedscope": write_speedscope, "chrome-trace": write_chrome_trace}
    writers |= {"firefox": write_firefox, "gprof": write_gprof, "pstats": write_pstats}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=[*COVERAGE, *writers])
    parser.add_argument("input", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    args = parser.parse_args()
    size = args.input.stat().st_size
    with args.output.open("wb") as out:
        if args.kind in writers:
            print(json.dumps({"total": writers[args.kind](out, size, stacks(args.input))}))
        else:
            totals = write_coverage(out, size, args.kind, sources(args.input))
            print(json.dumps({"statements" if args.kind == "go" else "lines": totals}))


if __name__ == "__main__":
    main()
