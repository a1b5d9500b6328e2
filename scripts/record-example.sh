#!/usr/bin/env bash
# Records the landing page's example: a profile of example/'s benchmark and the coverage of its tests.
# example/change.diff is the last change to the program; `patch -R -p1` in example/ gives the state before it.
# Needs Linux, g++, lcov, perf and inferno (`cargo install inferno`).
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
out=$root/static/example
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$root/example/." "$work"
cd "$work"

g++ -std=c++17 -Isrc -O0 --coverage src/*/*.cpp tests/tests.cpp -o tests/run
tests/run
branches=(--quiet --rc lcov_branch_coverage=1 --rc geninfo_no_exception_branch=1)
lcov "${branches[@]}" --capture --directory . --test-name unit_tests --output-file all.info
lcov "${branches[@]}" --extract all.info "$work/src/*" --output-file coverage.info

# The program's own functions keep their frames and their names, while the standard library's are inlined as usual.
g++ -std=c++17 -Isrc -O2 -g -fno-inline-functions -fno-inline-small-functions -fno-inline-functions-called-once \
    -fno-optimize-sibling-calls -fno-ipa-sra -fno-ipa-cp -fno-partial-inlining src/*/*.cpp bench/ledger.cpp -o ledger
perf record --quiet --no-buildid-cache --event cpu-clock:u --freq 3989 --call-graph dwarf --output perf.data ./ledger
# Without the period field, the weights are numbers of samples.
perf script --input perf.data --no-inline --fields comm,tid,time,event,ip,sym,dso | inferno-collapse-perf >profile.folded

mkdir -p "$out"
sed "s|^SF:$work/|SF:/opt/calc/|" coverage.info | gzip -9n >"$out/coverage.info.gz"
gzip -9n <profile.folded >"$out/profile.folded.gz"
