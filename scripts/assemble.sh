#!/usr/bin/env bash
# Trunk's last step: replaces its output, a module and its glue, with the two one-file pages.
set -euo pipefail

# These flags are meant for wasm32, and what follows is a native build.
unset CARGO_ENCODED_RUSTFLAGS
site=$TRUNK_STAGING_DIR
cargo run --locked -- viewer --from "$site" -o "$site/hotcov.html"
cargo run --locked --quiet -- viewer --from "$site" --hosted -o "$site/index.html"
rm "$site/hotcov.js" "$site/hotcov_bg.wasm"
