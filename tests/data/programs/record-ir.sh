#!/bin/sh
# Records tests/data/llvm-ir/ with clang 14, whose pointers have types, and rustc.
set -eu
cd "$(dirname "$0")"
out=../llvm-ir
mkdir -p $out
clang -O0 -S -emit-llvm tally.c -o $out/tally-O0.ll
clang -O1 -g -fdebug-compilation-dir=/srv/app -S -emit-llvm tally.c -o $out/tally-O1-g.ll
rustc -O -C debuginfo=1 --edition 2024 --crate-type lib --remap-path-prefix "$PWD=/srv/app" --emit=llvm-ir=$out/pick.ll pick.rs
