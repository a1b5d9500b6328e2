# Each target first installs the tools it lacks, into a cache outside the checkout.
SHELL := bash
export HOTCOV_CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/hotcov
# The wasm-bindgen program must have exactly the version of the library.
export BINDGEN_VERSION := $(shell sed -n '/^name = "wasm-bindgen"$$/{n;s/[^0-9.]//gp;}' Cargo.lock)
export PATH := $(HOTCOV_CACHE)/toolchain/bin:$(HOTCOV_CACHE)/wasm-bindgen-$(BINDGEN_VERSION)/bin:$(PATH)

PORT ?= 8080
PAGE_SOURCES := Cargo.toml Cargo.lock Trunk.toml index.html scripts/trunk.sh scripts/assemble.sh $(shell find src static)

.PHONY: help serve dist install package packaged-viewer.html test lint bench fuzz toolchain
.NOTPARALLEL:

help:
	@echo "make serve     serve the page on http://127.0.0.1:$(PORT) (PORT=n)"
	@echo "make dist      build the site in dist/, the one-file dist/hotcov.html and target/release/hotcov"
	@echo "make install   install the command line, with the viewer inside it (CARGO_INSTALL_ROOT=folder)"
	@echo "make package   write an archive that installs without the wasm32 target into target/package/"
	@echo "make test      run the linters, the tests and the browser tests (HOTCOV_BROWSER=firefox)"
	@echo "make bench     time hotcov beside its peers (JOBS=regex SEED=n RUNS=n)"
	@echo "make fuzz      fuzz each reader for ten minutes (SUBJECTS='lcov perf' FUZZ_SECONDS=n)"

serve: toolchain
	scripts/trunk.sh serve --port $(PORT)

dist: packaged-viewer.html
	HOTCOV_VIEWER=dist/hotcov.html cargo build --locked --release

install: dist/hotcov.html
	HOTCOV_VIEWER=dist/hotcov.html cargo install --locked --path .

package: packaged-viewer.html
	cargo package --locked

test: lint dist/hotcov.html
	cargo test --locked
	scripts/setup.sh chromium firefox axe
	PATH="$$PATH:$$HOTCOV_CACHE/firefox/bin" cargo test --locked --features browser-tests --test browser

lint: toolchain
	scripts/lint-workflows.sh
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --features browser-tests -- -D warnings
	cargo clippy --locked --all-features --target wasm32-unknown-unknown -- -D warnings
	cargo check --locked

bench: dist
	scripts/setup.sh chromium peers
	python3 benches/run.py

fuzz: toolchain
	scripts/setup.sh fuzzer
	scripts/fuzz.sh

dist/hotcov.html: $(PAGE_SOURCES) | toolchain
	scripts/trunk.sh build

# A link into the cache: `cargo package` follows it, but would refuse a built file in the checkout as uncommitted.
packaged-viewer.html: dist/hotcov.html
	copy="$$HOTCOV_CACHE/viewer-$$(pwd | cksum | cut -d' ' -f1).html" && cp $< "$$copy" && ln -sf "$$copy" $@

toolchain:
	@scripts/setup.sh toolchain
