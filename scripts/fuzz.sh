#!/usr/bin/env bash
# Fuzzes each of SUBJECTS for FUZZ_SECONDS, starting from the test recordings. Run it through `make fuzz`.
# Findings land in target/fuzz/findings/SUBJECT/. Once one is fixed, move it to tests/data/findings/SUBJECT/.
set -euo pipefail
export PATH=${HOTCOV_CACHE:?run this through make}/cargo-fuzz/bin:$PATH
# Link-time optimisation would double the build and gain the fuzzer little.
export CARGO_PROFILE_RELEASE_LTO=false

formats=$(find tests/data -name '*.dump' | cut -d/ -f3 | sort -u)
for subject in ${SUBJECTS:-$formats any stored link symbol}; do
    corpus=target/fuzz/corpus/$subject findings=target/fuzz/findings/$subject
    mkdir -p "$corpus" "$findings"
    case $subject in
    any) cp static/example/*.gz "$corpus" && find tests/data -type f -size -9 -exec cp {} "$corpus" \; ;;
    stored) cargo run --quiet --package hotcov-fuzz --example seeds "$corpus" tests/data/*/*.* static/example/* ;;
    link) split -l1 .ci/fuzz/links.txt "$corpus/" ;;
    symbol) grep -Eoh '\b_[ZR][A-Za-z0-9_$.]+' tests/data/*/*.dump | sort -u | split -l1 - "$corpus/" ;;
    *) find "tests/data/$subject" -type f ! -name '*.dump' -exec cp {} "$corpus" \; ;;
    esac
    # hotcov has no unsafe code, so checks for overflow find more than a sanitizer, and they need no nightly compiler.
    SUBJECT=$subject cargo fuzz run --fuzz-dir .ci/fuzz --target-dir target/fuzz --sanitizer none --release \
        --debug-assertions --codegen-units 16 --features libfuzzer-sys/link_libfuzzer feed "$corpus" -- \
        -max_total_time="${FUZZ_SECONDS:-600}" -dict=.ci/fuzz/numbers.dict -max_len=32768 -timeout=20 \
        -rss_limit_mb=2048 -artifact_prefix="$findings/"
done
