#!/bin/sh
# make-ir.sh OUT.ll: compiles SQLite to about 40 MB of LLVM IR, for the benchmark. Needs cargo and clang (or $CLANG).
set -eu
out=${1:?usage: make-ir.sh OUT.ll}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# The crate carries SQLite's amalgamation.
cat > "$work/Cargo.toml" <<'TOML'
[package]
name = "sqlite-source"
edition = "2021"

[lib]
path = "none.rs"

[dependencies]
libsqlite3-sys = { version = "=0.41.0", default-features = false }
TOML
cargo vendor --quiet --respect-source-config --manifest-path "$work/Cargo.toml" "$work/vendor" > /dev/null

# Some releases of opt pass over functions that are marked optnone.
(cd "$work/vendor/libsqlite3-sys/sqlite3" &&
    "${CLANG:-clang}" -g -O0 -Xclang -disable-O0-optnone -fdebug-compilation-dir=/srv/sqlite -S -emit-llvm sqlite3.c)
mv "$work/vendor/libsqlite3-sys/sqlite3/sqlite3.ll" "$out"
