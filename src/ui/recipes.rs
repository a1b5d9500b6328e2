//! How to record each format, for the landing page. `docs/formats.md` says more.

/// A format's name and a command that writes it.
pub type Recipe = (&'static str, &'static str);

pub const PROFILES: &[Recipe] = &[
    ("Folded stacks", "py-spy record -f raw -o profile.folded -- python app.py"),
    ("Racket", "raco profile app.rkt > profile.txt"),
];

pub const COVERAGE: &[Recipe] = &[
    ("LCOV, gcc", "lcov --capture --directory . -o coverage.info"),
    ("LCOV, Rust", "cargo llvm-cov --lcov --output-path coverage.info"),
    ("genhtml function page", "genhtml coverage.info -o html"),
];
