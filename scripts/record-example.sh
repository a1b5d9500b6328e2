#!/usr/bin/env bash
# Records the landing page's example: a profile of example/'s benchmark, the coverage of its tests, and its sources.
# example/change.diff is the last change to the program; `patch -R -p1` in example/ gives the state before it.
# Needs Linux, g++, lcov and perf.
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
g++ -std=c++17 -Isrc -O2 -g -fdebug-prefix-map="$work"=/opt/calc \
    -fno-inline-functions -fno-inline-small-functions -fno-inline-functions-called-once \
    -fno-optimize-sibling-calls -fno-ipa-sra -fno-ipa-cp -fno-partial-inlining src/*/*.cpp bench/ledger.cpp -o ledger
perf record --quiet --no-buildid-cache --event cpu-clock:u --freq 499 --call-graph dwarf --output perf.data ./ledger
perf script --input perf.data --no-inline --full-source-path --fields comm,tid,time,period,event,ip,sym,dso,srcline >profile.perf

mkdir -p "$out"
for report in profile.perf coverage.info change.diff; do
    sed "s|$work/|/opt/calc/|" "$report" | gzip -9n >"$out/$report.gz"
done
tar --create --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner bench src | gzip -9n >"$out/sources.tar.gz"
