#!/bin/bash
# Saves a bundle of the current format version as ../bundle/v$1.html, with a stand-in for the viewer.
# Run it once for each version: the files show that old bundles still open, so they are never written again.
set -euo pipefail
cd "$(dirname "$0")/.."
test ! -e "bundle/v$1.html"
HOTCOV_VIEWER=programs/viewer.html cargo run -q -- bundle -o "bundle/v$1.html" \
    folded/primes-py-spy.folded racket-json/trees.json lcov/words-two-tests.info \
    --source-root programs --title 'Primes & words' --view 'table=files&nodes=40'
