#!/usr/bin/env bash
# Runs Trunk with the compiler flags of the page's WebAssembly module.
set -euo pipefail

# Panic messages name source files and travel in every shared page, so the builder's folders are renamed.
# The last prefix that matches wins. build.rs sets the same flags where there is no Trunk.
flags=(-Ctarget-feature=+simd128 "--remap-path-prefix=$HOME=~" "--remap-path-prefix=$PWD=."
    "--remap-path-prefix=$(rustc --print sysroot)=/rust")
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    flags+=("--remap-path-prefix=$registry=/crates")
done

# Unlike RUSTFLAGS, this form allows spaces in paths.
IFS=$'\x1f'
# Trunk rejects the usual NO_COLOR=1.
CARGO_ENCODED_RUSTFLAGS="${flags[*]}" NO_COLOR=$([[ -n ${NO_COLOR:-} ]] && echo true || echo false) exec trunk "$@"
