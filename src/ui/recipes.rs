//! How to record each format, for the landing page. `docs/formats.md` says more.

/// A format's name and a command that writes it.
pub type Recipe = (&'static str, &'static str);

pub const PROFILES: &[Recipe] = &[
    ("perf", "perf record --call-graph dwarf ./app && perf script > profile.txt"),
    ("pprof", "go test -cpuprofile cpu.pb.gz -bench ."),
    ("callgrind", "valgrind --tool=callgrind ./app"),
    ("Node, Chrome", "node --cpu-prof app.js"),
    ("Python pstats", "python -m cProfile -o app.prof app.py"),
    ("speedscope", "py-spy record -f speedscope -o app.json -- python app.py"),
    ("Folded stacks", "py-spy record -f raw -o app.folded -- python app.py"),
    ("Firefox, samply", "samply record ./app  # then download it from the profiler"),
    ("gprof", "gprof ./app gmon.out > profile.txt"),
    ("LLVM IR", "clang -O2 -g -S -emit-llvm app.c"),
    ("Racket", "raco profile app.rkt > profile.txt"),
];

pub const COVERAGE: &[Recipe] = &[
    ("LCOV, gcc", "lcov --capture --directory . -o coverage.info"),
    ("LCOV, Rust", "cargo llvm-cov --lcov --output-path coverage.info"),
    ("gcov JSON", "gcov --json-format --branch-probabilities *.gcda"),
    ("llvm-cov JSON", "llvm-cov export ./tests -instr-profile t.profdata > cov.json"),
    ("Cobertura", "coverage run --branch -m pytest && coverage xml"),
    ("JaCoCo", "mvn jacoco:prepare-agent test jacoco:report"),
    ("Istanbul", "npx c8 --reporter=json npm test"),
    ("Go", "go test -covermode=count -coverprofile=cover.out ./..."),
    ("genhtml function page", "genhtml coverage.info -o html"),
];
