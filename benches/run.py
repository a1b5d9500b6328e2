"""Time hotcov beside its peers and print a Markdown table. Run it as `make bench`; Linux only.

JOBS is a regular expression that selects jobs by name, SEED picks the generated program,
and RUNS is the number of runs of which the median is reported. IR names a file of LLVM IR to take in place of
hotcov's own, and OPT the program `opt`, which must be as new as the IR.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

BENCHES = Path(__file__).resolve().parent
PAGE = BENCHES.parent / "dist/hotcov.html"
CLI = BENCHES.parent / "target/release/hotcov"
CACHE = Path(os.environ["HOTCOV_CACHE"])
PEERS = CACHE / "peers"
OPT = shutil.which(os.environ.get("OPT", "opt-22"))
# The kinds that convert.py writes, and the kind of generate.py that each is made from.
CONVERTED = {
    **dict.fromkeys(("cobertura", "jacoco", "gcov-json", "llvm-json", "istanbul", "go"), "lcov"),
    **dict.fromkeys(("speedscope", "chrome-trace", "firefox", "gprof", "pstats"), "folded"),
}


class Input(NamedTuple):
    path: Path
    # As generate.py prints them: {"total": n} or {"lines": {"hit": n, "found": n}}; Go has "statements".
    # IR has {"functions": n}.
    totals: dict[str, Any]

    @property
    def kind(self) -> str:
        return self.path.suffix[1:]


class Run(NamedTuple):
    ms: float
    peak_mb: float | None
    longest_task_ms: float | None = None
    # The part of speedscope's time that does not depend on a GPU.
    parse_ms: float | None = None
    output_mb: float | None = None
    # From the drop until profile and coverage are matched.
    joined_ms: float | None = None


Side = Callable[[Input | None], Run]


class Job(NamedTuple):
    name: str
    # The kind and megabytes that generate.py or convert.py is asked for. IR is real, so it has the size it has.
    input: tuple[str, int] | None
    ours: Side
    peer: Side | None = None
    # A slow peer runs once.
    slow_peer: bool = False


def real_ir() -> Input:
    path = Path(os.environ.get("IR") or CACHE / "inputs/hotcov.ll").resolve()
    if not os.environ.get("IR") and not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        command = ["cargo", "rustc", "--locked", "--lib", "--", f"--emit=llvm-ir={path}", "-Ccodegen-units=1"]
        subprocess.run(command, cwd=BENCHES.parent, env=os.environ | {"HOTCOV_VIEWER": "none"}, check=True)
    with path.open("rb") as lines:
        return Input(path, {"functions": sum(line.startswith(b"define ") for line in lines)})


def generate(kind: str, megabytes: int) -> Input:
    if kind == "ll":
        return real_ir()
    seed = os.environ.get("SEED", "1")
    scripts = [BENCHES / "generate.py", *([BENCHES / "convert.py"] if kind in CONVERTED else [])]
    version = hashlib.sha256(b"".join(script.read_bytes() for script in scripts)).hexdigest()[:8]
    # grcov goes by the extension.
    path = CACHE / "inputs" / f"{version}-seed{seed}-{megabytes}mb.{'info' if kind == 'lcov' else kind}"
    totals = path.with_name(path.name + ".json")
    sources = [sources_of(path)] if kind == "lcov" and megabytes <= 100 else []
    if not all(made.exists() for made in (path, totals, *sources)):
        path.parent.mkdir(parents=True, exist_ok=True)
        if kind in CONVERTED:
            options = [generate(CONVERTED[kind], megabytes).path]
        else:
            options = ["--megabytes", str(megabytes), "--seed", seed, *(f"--sources={at}" for at in sources)]
        totals.write_bytes(subprocess.check_output([sys.executable, scripts[-1], kind, *options, "-o", path]))
    return Input(path, json.loads(totals.read_text()))


def sources_of(report: Path) -> Path:
    return report.with_suffix(".sources")


def time_command(*command: str | Path, folder: Path | None = None, errors: int | None = None) -> tuple[Run, bytes]:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=output, stderr=errors, cwd=folder).pid, 0)
        ms = (time.perf_counter() - start) * 1000
        if status:
            sys.exit(f"failed: {' '.join(map(str, command))}")
        output.seek(0)
        # The peak includes this interpreter before the exec, so it is never below about 20 MB.
        return Run(ms, usage.ru_maxrss / 1024), output.read()


def time_page(target: str | Path, data: Input | None, *options: str | Path) -> tuple[Run, str]:
    command = ["node", BENCHES / "time_page.mjs", target, *([data.path] if data else []), *options]
    environment = os.environ | {"NODE_PATH": str(PEERS / "node_modules")}
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{target} failed: {done.stdout}")
    result = json.loads(done.stdout)
    run = Run(result["ms"], result.get("peakMb"), result.get("longestTaskMs"), result.get("importMs"))
    return run._replace(joined_ms=result.get("joinedMs")), result.get("text", "")


def numbers_in(text: str) -> set[int]:
    return {int(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*", text)}


def check_totals(text: str, data: Input) -> None:
    if data.kind == "ll" or CONVERTED.get(data.kind) == "folded":
        # Some of these count no samples, so the page shows only a rounded time. `summary` checks the exact one.
        expected = numbers_in(subprocess.check_output([CLI, "summary", data.path], text=True))
    else:
        expected = set((data.totals.get("lines") or data.totals.get("statements") or data.totals).values())
    if not numbers_in(text) >= expected:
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
        return run._replace(output_mb=report.stat().st_size / 1e6)


def raw_file(data: Input) -> Run:
    """What a bundle replaces: starting the page, then dropping the file on it."""
    return Run(page(None).ms + page(data).ms, None)


def joined(profile: Input) -> Run:
    """One drop of the profile and of the coverage of the same program."""
    run, text = time_page(PAGE, profile, generate("lcov", 100).path)
    if "Every profiled function was found" not in text:
        sys.exit(f"the join leaves functions of {profile.path} unmatched:\n{text[:500]}")
    return run


def each_alone(profile: Input) -> Run:
    """What the first paint of both would take if there were no join."""
    return Run(page(profile).ms + page(generate("lcov", 100)).ms, None)


def summary(data: Input) -> Run:
    run, output = time_command(CLI, "summary", "--json", data.path)
    answer = json.loads(output)
    if profile := answer["profile"]:
        sample_ns = 1e7 if data.kind == "gprof" else 1e6
        totals = {"total": round(profile["total"] / (sample_ns if profile["unit"] == "nanoseconds" else 1))}
    else:
        totals = {kind: answer["coverage"][kind] for kind in data.totals}
    if totals != data.totals:
        sys.exit(f"hotcov summary gives {totals} for {data.path}, not {data.totals}")
    return run


def time_report(data: Input, *command: str | Path) -> Run:
    """Time a command that writes HTML into the folder after -o, from among the sources."""
    with tempfile.TemporaryDirectory() as folder:
        run = time_command(*command, "-o", folder, folder=sources_of(data.path))[0]
        size = sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file())
        return run._replace(output_mb=size / 1e6)


def write_bundle(data: Input) -> Run:
    return time_report(data, CLI, "bundle", data.path, "--source-root", ".")


def export_folded(data: Input) -> Run:
    run, output = time_command(CLI, "export", "--format", "folded", data.path)
    if not output:
        sys.exit(f"hotcov export gives nothing for {data.path}")
    return run


def functions(data: Input) -> Run:
    """Every function, as `pprof -top` is asked for."""
    return time_command(CLI, "functions", "--limit", str(2**31), data.path)[0]


def blocks(data: Input) -> Run:
    run, output = time_command(CLI, "blocks", "--json", data.path)
    # Counted without parsing, as this interpreter's memory would show in the peaks of later runs.
    if (found := output.count(b'"symbol":')) != data.totals["functions"]:
        sys.exit(f"hotcov blocks gives {found} functions, not {data.totals} for {data.path}")
    return run


def opt(data: Input) -> Run:
    """It prints to standard error, which is discarded."""
    return time_command(OPT, "-passes=print<block-freq>", "-disable-output", data.path, errors=subprocess.DEVNULL)[0]


def genhtml(data: Input) -> Run:
    return time_report(data, "genhtml", "--quiet", "--branch-coverage", data.path)


def grcov_html(data: Input) -> Run:
    return time_report(data, PEERS / "bin/grcov", data.path, "--branch", "-s", ".", "-t", "html")


def inferno(data: Input) -> Run:
    return time_command(PEERS / "bin/inferno-collapse-perf", data.path)[0]


def pprof(data: Input) -> Run:
    go = shutil.which("go") or PEERS / "go/bin/go"
    # Go builds the tool on first use, which is not to be timed.
    subprocess.run([go, "tool", "-n", "pprof"], check=True, stdout=subprocess.DEVNULL)
    return time_command(go, "tool", "pprof", "-top", "-nodefraction=0", "-symbolize=none", data.path)[0]


def cpupro(data: Input) -> Run:
    return time_page("cpupro", data)[0]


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
    *(Job(f"page {kind} 1000 MB", (kind, 1000), page) for kind in ("folded", "perf", "lcov")),
    Job("page folded and lcov 100 MB", ("folded", 100), joined, each_alone),
    Job("bundle lcov 100 MB", ("lcov", 100), bundle, raw_file),
    *(Job(f"summary lcov {mb} MB", ("lcov", mb), summary, grcov) for mb in (10, 100)),
    Job("write bundle lcov 100 MB", ("lcov", 100), write_bundle, genhtml, slow_peer=True),
    Job("write bundle lcov 100 MB", ("lcov", 100), write_bundle, grcov_html, slow_peer=True),
    Job("export folded of perf 100 MB", ("perf", 100), export_folded, inferno),
    Job("functions pprof 30 MB", ("pprof", 30), functions, pprof, slow_peer=True),
    Job("blocks of LLVM IR", ("ll", 0), blocks, opt if OPT else None),
    Job("page LLVM IR", ("ll", 0), page, opt if OPT else None),
    Job("page pprof 30 MB", ("pprof", 30), page, pprof, slow_peer=True),
    *(Job(f"page cpuprofile {mb} MB", ("cpuprofile", mb), page, cpupro) for mb in (10, 100)),
    *(
        Job(f"summary {kind} {mb} MB", (kind, mb), summary)
        for kind, mb in [*product(("folded", "perf", "callgrind", "cpuprofile"), (100,)), ("pprof", 30)]
    ),
    *(Job(f"{ours.__name__} {kind} 100 MB", (kind, 100), ours) for kind in CONVERTED for ours in (page, summary)),
]

COLUMNS = ["Job", "hotcov, ms", "MB/s", "Peer", "Peer, ms", "Times faster"]
COLUMNS += ["hotcov, MB", "Peer, MB", "Longest task, ms"]


def medians(runs: list[Run]) -> Run:
    return Run(*(None if None in figures else median(figures) for figures in zip(*runs)))


def whole(figure: float | None) -> str:
    return "" if figure is None else f"{figure:,.0f}"


def output_size(run: Run) -> str:
    return f" (writes {run.output_mb:,.1f} MB)" if run.output_mb else ""


def measure(job: Job) -> list[str]:
    data = generate(*job.input) if job.input else None
    # The sides take turns, so that a change in the machine's load falls on both.
    our_runs: list[Run] = []
    peer_runs: list[Run] = []
    for _ in range(int(os.environ.get("RUNS", "3"))):
        our_runs.append(job.ours(data))
        if job.peer and not (job.slow_peer and peer_runs):
            peer_runs.append(job.peer(data))
    ours = medians(our_runs)
    versus, peer_mb = ["", "", ""], None
    if job.peer:
        peer = medians(peer_runs)
        parsing = f" (parsing {whole(peer.parse_ms)})" if peer.parse_ms else ""
        versus = [job.peer.__name__ + output_size(peer), whole(peer.ms) + parsing, f"{peer.ms / ours.ms:.1f}"]
        peer_mb = peer.peak_mb
    tasks = [run.longest_task_ms for run in our_runs if run.longest_task_ms is not None]
    longest = max(tasks, default=None)
    return [
        job.name + output_size(ours),
        whole(ours.ms) + (f" (joined {whole(ours.joined_ms)})" if ours.joined_ms else ""),
        whole(data.path.stat().st_size / 1e3 / ours.ms if data else None),
        *versus,
        whole(ours.peak_mb),
        whole(peer_mb),
        # Browsers report no shorter task.
        "< 50" if longest == 0 else whole(longest),
    ]


def print_row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    jobs = [job for job in JOBS if re.search(os.environ.get("JOBS", ""), job.name)]
    interacts = re.search(os.environ.get("JOBS", ""), "interaction")
    if not jobs and not interacts:
        sys.exit(f"JOBS matches none of: {', '.join(job.name for job in JOBS)}, interaction")
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}.", end=" ")
    print("Times and peak memory are medians, a page's memory is on top of its idle state,")
    print("and the longest task is the worst of all runs.\n")
    print_row(COLUMNS)
    print_row(["---"] * len(COLUMNS))
    for job in jobs:
        print_row(measure(job))
    if interacts:
        print(flush=True)
        coverage = generate("lcov", 100).path
        large = [generate("folded", 100).path, coverage, sources_of(coverage)]
        command = ["node", BENCHES / "interact.mjs", PAGE, *large, CLI, generate("folded", 1).path]
        subprocess.run(command, env=os.environ | {"NODE_PATH": str(PEERS / "node_modules")}, check=True)


if __name__ == "__main__":
    main()
