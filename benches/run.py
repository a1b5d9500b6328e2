"""Time hotcov beside its peers and print a Markdown table. Run it as `make bench`; Linux only.

JOBS is a regular expression that selects jobs by name, SEED picks the generated program,
and RUNS is the number of runs of which the median is reported.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

BENCHES = Path(__file__).resolve().parent
PAGE = BENCHES.parent / "dist/hotcov.html"
CLI = BENCHES.parent / "target/release/hotcov"
CACHE = Path(os.environ["HOTCOV_CACHE"])
PEERS = CACHE / "peers"


class Input(NamedTuple):
    path: Path
    # As generate.py prints them: {"total": n} or {"lines": {"hit": n, "found": n}}.
    totals: dict


class Run(NamedTuple):
    ms: float
    peak_mb: float | None
    longest_task_ms: float | None = None
    # The part of speedscope's time that does not depend on a GPU.
    parse_ms: float | None = None
    bundle_mb: float | None = None


Side = Callable[[Input | None], Run]


class Job(NamedTuple):
    name: str
    # The kind and megabytes that generate.py is asked for.
    input: tuple[str, int] | None
    ours: Side
    peer: Side


def generate(kind: str, megabytes: int) -> Input:
    generator, seed = BENCHES / "generate.py", os.environ.get("SEED", "1")
    version = hashlib.sha256(generator.read_bytes()).hexdigest()[:8]
    # grcov goes by the extension.
    path = CACHE / "inputs" / f"{version}-seed{seed}-{megabytes}mb.{'info' if kind == 'lcov' else kind}"
    totals = path.with_name(path.name + ".json")
    if not (path.exists() and totals.exists()):
        path.parent.mkdir(parents=True, exist_ok=True)
        options = [kind, "--megabytes", str(megabytes), "--seed", seed, "-o", path]
        totals.write_bytes(subprocess.check_output([sys.executable, generator, *options]))
    return Input(path, json.loads(totals.read_text()))


def time_command(*command: str | Path) -> tuple[Run, bytes]:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=output).pid, 0)
        ms = (time.perf_counter() - start) * 1000
        if status:
            sys.exit(f"failed: {' '.join(map(str, command))}")
        output.seek(0)
        # The peak includes this interpreter before the exec, so it is never below about 20 MB.
        return Run(ms, usage.ru_maxrss / 1024), output.read()


def time_page(target: str | Path, data: Input | None, *options: str) -> tuple[Run, str]:
    command = ["node", BENCHES / "time_page.mjs", target, *([data.path] if data else []), *options]
    environment = os.environ | {"NODE_PATH": str(PEERS / "node_modules")}
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{target} failed: {done.stdout}")
    result = json.loads(done.stdout)
    run = Run(result["ms"], result.get("peakMb"), result.get("longestTaskMs"), result.get("importMs"))
    return run, result.get("text", "")


def check_totals(text: str, data: Input) -> None:
    shown = {int(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*", text)}
    if not shown.issuperset(data.totals.get("lines", data.totals).values()):
        sys.exit(f"the page does not show the totals {data.totals} of {data.path}:\n{text[:500]}")


def page(data: Input | None) -> Run:
    run, text = time_page(PAGE, data)
    if data:
        check_totals(text, data)
    return run


def bundle(data: Input) -> Run:
    """Time a bundle from the start of navigation. Writing it is not timed."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.html"
        subprocess.run([CLI, "bundle", data.path, "--no-source", "-o", report], check=True)
        run, text = time_page(report, None, "--bundle")
        check_totals(text, data)
        return run._replace(bundle_mb=report.stat().st_size / 1e6)


def raw_file(data: Input) -> Run:
    """What a bundle replaces: starting the page, then dropping the file on it."""
    return Run(page(None).ms + page(data).ms, None)


def summary(data: Input) -> Run:
    run, output = time_command(CLI, "summary", "--json", data.path)
    answer = json.loads(output)
    if "lines" in data.totals:
        totals = {"lines": {key: answer["coverage"]["lines"][key] for key in ("hit", "found")}}
    else:
        totals = {"total": answer["profile"]["total"]}
    if totals != data.totals:
        sys.exit(f"hotcov summary gives {totals} for {data.path}, not {data.totals}")
    return run


def speedscope(data: Input | None) -> Run:
    return time_page("speedscope", data)[0]


def grcov(data: Input) -> Run:
    return time_command(PEERS / "bin/grcov", data.path, "--branch", "-t", "markdown")[0]


JOBS = [
    Job("page start-up", None, page, speedscope),
    *(Job(f"page folded {mb} MB", ("folded", mb), page, speedscope) for mb in (10, 100)),
    *(
        Job(f"page {kind} {mb} MB", (kind, mb), page, speedscope)
        for kind, mb in [*product(("perf", "callgrind", "cpuprofile"), (10, 100)), ("pprof", 5)]
    ),
    *(Job(f"page lcov {mb} MB", ("lcov", mb), page, grcov) for mb in (10, 100)),
    Job("bundle lcov 100 MB", ("lcov", 100), bundle, raw_file),
    *(Job(f"summary lcov {mb} MB", ("lcov", mb), summary, grcov) for mb in (10, 100)),
]

COLUMNS = ["Job", "hotcov, ms", "Peer", "Peer, ms", "Times faster", "hotcov, MB", "Peer, MB", "Longest task, ms"]


def medians(runs: tuple[Run, ...]) -> Run:
    return Run(*(None if None in figures else median(figures) for figures in zip(*runs)))


def whole(figure: float | None) -> str:
    return "" if figure is None else f"{figure:,.0f}"


def measure(job: Job) -> list[str]:
    data = generate(*job.input) if job.input else None
    # The sides take turns, so that a change in the machine's load falls on both.
    pairs = [(job.ours(data), job.peer(data)) for _ in range(int(os.environ.get("RUNS", "3")))]
    our_runs, peer_runs = zip(*pairs)
    ours, peer = medians(our_runs), medians(peer_runs)
    tasks = [run.longest_task_ms for run in our_runs if run.longest_task_ms is not None]
    longest = max(tasks, default=None)
    return [
        job.name + (f" (a file of {ours.bundle_mb:.1f} MB)" if ours.bundle_mb else ""),
        whole(ours.ms),
        job.peer.__name__,
        whole(peer.ms) + (f" (parsing {whole(peer.parse_ms)})" if peer.parse_ms else ""),
        f"{peer.ms / ours.ms:.1f}",
        whole(ours.peak_mb),
        whole(peer.peak_mb),
        # Browsers report no shorter task.
        "< 50" if longest == 0 else whole(longest),
    ]


def print_row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    jobs = [job for job in JOBS if re.search(os.environ.get("JOBS", ""), job.name)]
    if not jobs:
        sys.exit(f"JOBS matches none of: {', '.join(job.name for job in JOBS)}")
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}.", end=" ")
    print("Times and peak memory are medians, a page's memory is on top of its idle state,")
    print("and the longest task is the worst of all runs.\n")
    print_row(COLUMNS)
    print_row(["---"] * len(COLUMNS))
    for job in jobs:
        print_row(measure(job))


if __name__ == "__main__":
    main()
