#!/bin/bash
# Records the files in ../{callgrind,gprof,perf,pstats}.
# Needs gcc, gprof, perf, valgrind, python3, and the right to write /opt/demo. That folder keeps the paths neutral.
# Afterwards, run the tests with UPDATE_DUMPS=1 and review the dumps.
set -euo pipefail
programs=$(cd "$(dirname "$0")" && pwd)
data=$(dirname "$programs")
work=/opt/demo/native
mkdir -p "$work" "$data"/{callgrind,gprof,perf,pstats}
trap 'rm -r "$work"' EXIT
cp "$programs"/{spin.c,primes.py} "$work"
cd "$work"

gcc -g -O0 spin.c -o spin
perf record -q -o perf.data -e cpu-clock:u -F 200 --call-graph dwarf ./spin
perf script -i perf.data -F +srcline --full-source-path >"$data/perf/spin-srcline.txt"
perf record -q -o perf.data -e cpu-clock:u,page-faults:u -F 200 ./spin
perf script -i perf.data >"$data/perf/spin-two-events.txt"

valgrind -q --tool=callgrind --toggle-collect=main --callgrind-out-file="$data/callgrind/spin.out" ./spin

gcc -g -O0 -pg spin.c -o spin
./spin
gprof -b spin gmon.out >"$data/gprof/spin.txt"

python3 -m cProfile -o "$data/pstats/primes.prof" primes.py >/dev/null
