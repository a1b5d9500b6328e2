#!/bin/bash
# Records the files named app-* from the programs in app/. Needs g++, lcov 2.3, perf, samply 0.13, Chromium, Node.js
# with playwright-core, jq, and the right to write /srv/app. That folder keeps the paths neutral.
set -euo pipefail
programs=$(cd "$(dirname "$0")" && pwd)
data=$(dirname "$programs")
enter() { mkdir -p "/srv/app/$1" && cd "/srv/app/$1" && cp "$programs"/app/* .; }

enter lcov2
g++ --coverage -O0 app.cpp -o app && ./app
lcov --capture -d . --branch-coverage --no-external -t unit -o branches.info
genhtml branches.info --branch-coverage -o html
cp branches.info "$data/lcov/app-lcov2.info"
cp html/lcov2/app.cpp.func.html "$data/genhtml/app-lcov2.func.html"

# `samply record` needs kernel.perf_event_paranoid at 1 or below, so this imports from perf.
enter samply
gcc -g -fno-omit-frame-pointer app.c -o app
perf record -o perf.data -e cpu-clock:u -F 999 -g ./app
samply import perf.data --save-only -o profile.json.gz
gunzip <profile.json.gz >"$data/firefox/app-samply.json"

# The trace's metadata describes the machine, so it is left out.
enter chromium
CHROMIUM=$(command -v chromium) node trace.js trace.json '-*,disabled-by-default-v8.cpu_profiler'
jq -c '{traceEvents}' trace.json >"$data/chrome-trace/app-chromium.json"
