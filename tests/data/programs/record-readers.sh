#!/bin/bash
# Records the files in ../{folded,genhtml,lcov,racket,racket-json}.
# Needs g++, lcov 1.16, racket, py-spy, coverage.py, and the right to write /opt/demo. That folder keeps the paths neutral.
# Afterwards, run the tests with UPDATE_DUMPS=1, review the dumps, and adjust the figures in tests/formats*.rs.
set -euo pipefail
programs=$(cd "$(dirname "$0")" && pwd)
data=$(dirname "$programs")
work=/opt/demo/readers
mkdir -p "$work/src" "$data"/{folded,genhtml,lcov,racket,racket-json}
trap 'rm -r "$work"' EXIT
cp "$programs"/{words.cpp,primes.py,trees.rkt} "$work/src"
cd "$work/src"

g++ --coverage -O0 words.cpp -o words
capture() {
    lcov -q --zerocounters -d .
    ./words "$2" >/dev/null
    lcov -q --rc lcov_branch_coverage=1 --capture --no-external -d . -t "$1" -o "$1.info"
}
capture sentence "one two three"
capture blank ""
cat sentence.info blank.info >"$data/lcov/words-two-tests.info"
lcov -q --rc lcov_branch_coverage=1 -a sentence.info -a blank.info -o words.info
genhtml -q --branch-coverage --prefix "$work" -o html words.info
cp html/src/words.cpp.func.html "$data/genhtml/"

coverage run --branch primes.py >/dev/null
coverage lcov -q -o "$data/lcov/primes-coverage-py.info"

racket trees.rkt
cp trees.txt "$data/racket/"
cp trees.json "$data/racket-json/"

# py-spy can report an error for a program that has simply ended.
py-spy record --format raw --threads --rate 50 -o primes.folded -- python3 primes.py >/dev/null || test -s primes.folded
cp primes.folded "$data/folded/primes-py-spy.folded"
