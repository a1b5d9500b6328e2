#!/bin/bash
# Records the files in ../{cobertura,gcov-json,istanbul,jacoco,llvm-json}, and in ../same-run the LCOV of the same runs.
# Needs g++, lcov 1.16, rustc with LLVM 22 and that LLVM's tools, c8, nyc, coverage.py, a JDK, Debian's libjacoco-java,
# and the right to write /opt/demo. That folder keeps the paths neutral.
# Afterwards, run the tests with UPDATE_DUMPS=1 and review the dumps.
set -euo pipefail
programs=$(cd "$(dirname "$0")" && pwd)
data=$(dirname "$programs")
work=/opt/demo/coverage
mkdir -p "$work" "$data"/{cobertura,gcov-json,istanbul,jacoco,llvm-json,same-run}
trap 'rm -r "$work"' EXIT
cp "$programs"/{words.cpp,grades.rs,shapes.js,primes.py,Signs.java,JacocoReport.java} "$work"
cd "$work"

g++ --coverage -O0 words.cpp -o words
./words >/dev/null
gcov --json-format --branch-probabilities --stdout words.gcda >"$data/gcov-json/words.json"
lcov -q --rc lcov_branch_coverage=1 --capture -d . -o "$data/same-run/words.info"

RUSTC_BOOTSTRAP=1 rustc -C instrument-coverage -Z coverage-options=branch grades.rs
LLVM_PROFILE_FILE=grades.profraw ./grades >/dev/null
llvm-profdata-22 merge grades.profraw -o grades.profdata
llvm-cov-22 export grades -instr-profile grades.profdata >"$data/llvm-json/grades.json"
llvm-cov-22 export grades -instr-profile grades.profdata -format lcov >"$data/same-run/grades.info"

for shape in circle square; do
    c8 -r json node shapes.js "$shape"
    cp coverage/coverage-final.json "$data/istanbul/shapes-c8-$shape.json"
done
nyc -r json -r lcovonly -r cobertura node shapes.js circle
cp coverage/coverage-final.json "$data/istanbul/shapes-nyc.json"
cp coverage/cobertura-coverage.xml "$data/cobertura/shapes-nyc.xml"
sed "s|^SF:|SF:$work/|" coverage/lcov.info >"$data/same-run/shapes.info"

coverage run --branch primes.py >/dev/null
coverage xml -q -o "$data/cobertura/primes-coverage-py.xml"

javac --release 11 -d . Signs.java
jars=$(printf '/usr/share/java/%s.jar:' org.jacoco.core org.jacoco.report asm-all)
java -cp "$jars" JacocoReport.java demo/Signs.class "$data/jacoco/signs.xml" >/dev/null
