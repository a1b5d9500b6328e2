#!/usr/bin/env python3
"""Check hotcov against lcov 1.16 on some tracefiles, which both tools merge.

usage: compare-with-lcov.py HOTCOV TRACEFILE...

Compares each file's figures in hotcov's table with lcov's, then every count of hotcov's LCOV export with lcov's own
merge, test by test, and last what `lcov --summary` makes of the two. Prints what differs, and fails if anything does.
"""

import csv
import io
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

LCOV = ["lcov", "--rc", "lcov_branch_coverage=1", "--checksum"]
KINDS = {"DA": "lines", "FNDA": "functions", "BRDA": "branches"}

# By file, kind and the record's own key.
Counts = Counter[tuple[str, str, str]]


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read_counts(tracefile: Path) -> Counts:
    counts: Counts = Counter()
    test = path = ""
    for record in tracefile.read_text().splitlines():
        tag, _, rest = record.partition(":")
        fields = rest.split(",")
        if tag == "TN":
            test = rest
        elif tag == "SF":
            path = rest
        elif tag == "DA":
            counts[path, "lines", fields[0]] += int(fields[1])
            if test and int(fields[1]):
                counts[path, "hits by test", f"{test} {fields[0]}"] += int(fields[1])
            if fields[2:]:
                counts[path, "checksums", f"{fields[0]} {fields[2]}"] = 1
        elif tag == "FN":
            counts[path, "functions", fields[1]] += 0
        elif tag == "FNDA":
            counts[path, "functions", fields[1]] += int(fields[0])
        elif tag == "BRDA":
            counts[path, "branches", ",".join(fields[:3])] += int(fields[3].replace("-", "0"))
    return counts


def file_figures(counts: Counts) -> Counts:
    figures: Counts = Counter()
    for (path, kind, _), count in counts.items():
        if kind in KINDS.values():
            figures[path, kind, "found"] += 1
            figures[path, kind, "hit"] += count > 0
    return figures


def table_figures(table: str) -> Counts:
    figures: Counts = Counter()
    for row in csv.DictReader(io.StringIO(table)):
        for kind in KINDS.values():
            if int(row.get(f"{kind}_found") or 0):
                for figure in ("hit", "found"):
                    figures[row["name"], kind, figure] = int(row[f"{kind}_{figure}"])
    return figures


def differences(what: str, ours: Counts, theirs: Counts) -> list[str]:
    keys = sorted(key for key in ours.keys() | theirs.keys() if ours.get(key) != theirs.get(key))
    return [f"{what}: {key} is {ours.get(key)}, and {theirs.get(key)} in lcov" for key in keys]


def summary(tracefile: Path) -> list[str]:
    return [line for line in run(*LCOV, "--summary", tracefile).splitlines() if line.startswith("  ")]


def main(hotcov: str, *tracefiles: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        merged, exported = Path(folder, "lcov.info"), Path(folder, "hotcov.info")
        run(*LCOV, "-q", *(word for name in tracefiles for word in ("-a", name)), "-o", merged)
        run(hotcov, "export", "--format", "lcov", "-o", exported, *tracefiles)
        expected = read_counts(merged)
        table = run(hotcov, "export", "--format", "csv", "--table", "files", *tracefiles)
        problems = differences("table", table_figures(table), file_figures(expected))
        problems += differences("export", read_counts(exported), expected)
        ours, theirs = summary(exported), summary(merged)
        if ours != theirs or not theirs:
            problems.append(f"lcov --summary gives {ours} for the export, and {theirs} for its own merge")
    compared = {"files": len({path for path, _, _ in expected}), **Counter(kind for _, kind, _ in expected)}
    print(*problems[:50], *theirs, sep="\n")
    print(f"{len(problems)} differences in", ", ".join(f"{count} {kind}" for kind, count in compared.items()))
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
