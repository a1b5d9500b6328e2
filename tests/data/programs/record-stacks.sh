#!/bin/bash
# Records the files in ../{pprof,cpuprofile,chrome-trace,speedscope,firefox}.
# Needs go, node, py-spy, pyinstrument, firefox, jq, and the right to write /opt/demo, which keeps
# the paths neutral. Afterwards, run the tests with UPDATE_DUMPS=1 and review the dumps.
set -euo pipefail
programs=$(cd "$(dirname "$0")" && pwd)
data=$(dirname "$programs")
work=/opt/demo/stacks
mkdir -p "$work" "$data"/{pprof,cpuprofile,chrome-trace,speedscope,firefox}
trap 'rm -r "$work"' EXIT
cp "$programs"/{sums.go,primes.js,primes.py} "$work"
cd "$work"

record_pprof() {
    go build -trimpath sums.go
    ./sums
    # Unpacked, because the tests sniff and damage the bytes of each recording.
    for kind in cpu allocs; do gunzip <"sums-$kind.pb.gz" >"$data/pprof/sums-$kind.pb"; done
}

record_v8() {
    node --cpu-prof --cpu-prof-interval 5000 --cpu-prof-name primes.cpuprofile primes.js
    # Node starts the profiler only if the category is switched on while it runs.
    node -e 'trace_events.createTracing({categories: ["disabled-by-default-v8.cpu_profiler"]}).enable();
        setTimeout(() => require("./primes.js"), 50)'
    cp primes.cpuprofile "$data/cpuprofile/"
    cp node_trace.1.log "$data/chrome-trace/primes-node.json"
}

record_speedscope() {
    # py-spy can report an error for a program that has simply ended.
    py-spy record --format speedscope --rate 50 -o py-spy.json -- python3 primes.py >/dev/null || test -s py-spy.json
    pyinstrument --interval 0.05 -r speedscope -o pyinstrument.json primes.py >/dev/null
    cp py-spy.json "$data/speedscope/primes-py-spy.json"
    sed -E 's|"[^"]*/(site-packages\|lib/python[0-9.]*)/|"/usr/lib/python3/|g' pyinstrument.json \
        >"$data/speedscope/primes-pyinstrument.json"
}

record_gecko() {
    mkdir settings
    echo '<script src="primes.js"></script>' >primes.html
    MOZ_PROFILER_STARTUP=1 MOZ_PROFILER_STARTUP_INTERVAL=10 MOZ_PROFILER_STARTUP_FEATURES=js \
        MOZ_PROFILER_STARTUP_FILTERS=GeckoMain MOZ_PROFILER_SHUTDOWN=gecko.json \
        firefox --headless --profile settings --screenshot "$work/page.png" "file://$work/primes.html"
    # Megabytes of it are Firefox's own start. This keeps the samples in the script, and the rows that they need.
    jq -c 'def lean: {meta: (.meta | {version, interval, startTime, sampleUnits}),
            libs: [.libs[] | select(.name | test("^lib(xul|c)[.]so")) | {name, start, "end": .["end"], offset}], threads: []};
        def script: .stringTable as $texts | .frameTable.data as $frames | .stackTable.data as $stacks
            | def ancestry: recurse($stacks[.][0] | values);
              def text: $frames[$stacks[.][1]][0];
              .samples.data |= map(select(any(.[0] | values | ancestry; $texts[text] | test("^(fib|isPrime) "))))
            | [.samples.data[][0] | ancestry] as $used
            | .stackTable.data |= .[:($used | max // -1) + 1]
            | .frameTable.data |= .[:([$used[] | $stacks[.][1]] | max // -1) + 1]
            | .stringTable = (reduce ($used[] | text) as $at ([]; .[$at] = $texts[$at]) | map(. // ""))
            | {name, processName, tid, samples, stackTable, frameTable, stringTable};
        lean + {processes: [.processes[] | lean + {threads: [.threads[] | script | select(.samples.data != [])]}
            | select(.threads != [])]}' gecko.json >"$data/firefox/primes-gecko.json"
}

for recorder in ${*:-pprof v8 speedscope gecko}; do "record_$recorder"; done
