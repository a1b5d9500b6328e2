#!/usr/bin/env bash
# Installs what is missing of the named groups: toolchain, actionlint, chromium, firefox, axe, peers, fuzzer.
# The Makefile calls this; it sets HOTCOV_CACHE and BINDGEN_VERSION and puts the cache on PATH.
set -euo pipefail

readonly CONDA_RUST=1.96.0 TRUNK=0.21.14 BINARYEN=121 GRCOV=0.10.7 ACTIONLINT=1.7.12
readonly SPEEDSCOPE=1.25.0 PLAYWRIGHT=1.66.1 CPUPRO=0.7.0 INFERNO=0.12.8 CARGO_FUZZ=0.13.2 AXE=4.14.1
readonly WASM=wasm32-unknown-unknown
readonly TOOLCHAIN=${HOTCOV_CACHE:?run this through make}/toolchain

have() { command -v "$1" >/dev/null; }

fail() {
    echo "setup: $*" >&2
    exit 1
}

# bounded SECONDS COMMAND...: timeout(1), which macOS lacks.
bounded() {
    echo "setup: ${*:2}" >&2
    perl -e 'alarm shift; exec @ARGV or die "$ARGV[0]: $!\n"' "$@" ||
        fail "'${*:2}' failed, or took more than $1 seconds"
}

# unpack URL TAR_OPTION...
unpack() {
    local archive=$HOTCOV_CACHE/download.tar.gz
    bounded 300 curl --fail --silent --show-error --location --output "$archive" "$1"
    tar -xzf "$archive" "${@:2}"
    rm "$archive"
}

conda_install() { bounded 600 micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}"; }

as_root() { if ((EUID == 0)); then bounded "$@"; else bounded "$1" sudo "${@:2}"; fi; }

system_install() {
    if have apt-get; then
        as_root 300 apt-get update -qq
        as_root 600 env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
    elif have dnf; then
        as_root 600 dnf install --assumeyes "$@"
    else
        fail "install $*"
    fi
}

have_wasm_target() { have rustc && [[ -d $(rustc --print target-libdir --target $WASM) ]]; }

binaryen_platform() {
    case $(uname -s) in
    Linux) echo "$(uname -m)-linux" ;;
    Darwin) echo "$(uname -m)-macos" ;;
    *) fail "install Binaryen, so that wasm-opt is on PATH" ;;
    esac
}

install_with_rustup() {
    have rustup || fail "install Rust with rustup (https://rustup.rs), or install micromamba"
    have_wasm_target || bounded 300 rustup target add $WASM
    mkdir -p "$TOOLCHAIN/bin"
    local host
    host=$(rustc --print host-tuple)
    have trunk ||
        unpack "https://github.com/trunk-rs/trunk/releases/download/v$TRUNK/trunk-$host.tar.gz" -C "$TOOLCHAIN/bin"
    if ! have wasm-opt; then
        local release=version_$BINARYEN platform
        platform=$(binaryen_platform)
        unpack "https://github.com/WebAssembly/binaryen/releases/download/$release/binaryen-$release-$platform.tar.gz" \
            -C "$TOOLCHAIN" --strip-components 1
    fi
}

setup_toolchain() {
    if ! { have_wasm_target && have trunk && have wasm-opt; }; then
        # micromamba comes first, since it also works behind package mirrors that rustup cannot use.
        if have micromamba; then
            conda_install "$TOOLCHAIN" rust=$CONDA_RUST rust-std-$WASM=$CONDA_RUST trunk=$TRUNK binaryen=$BINARYEN
        else
            install_with_rustup
        fi
        hash -r
    fi
    if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $BINDGEN_VERSION" ]]; then
        # It runs for a second per build, so full optimisation would never repay its compile time.
        CARGO_PROFILE_RELEASE_OPT_LEVEL=1 bounded 900 cargo install --locked --bin wasm-bindgen \
            --root "$HOTCOV_CACHE/wasm-bindgen-$BINDGEN_VERSION" "wasm-bindgen-cli@$BINDGEN_VERSION"
    fi
    cargo fetch --locked --offline 2>/dev/null || bounded 600 cargo fetch --locked
}

setup_actionlint() {
    if have actionlint; then
        return
    elif have micromamba; then
        conda_install "$HOTCOV_CACHE/actionlint" actionlint=$ACTIONLINT
    elif have go; then
        GOBIN=$HOTCOV_CACHE/actionlint/bin bounded 300 go install github.com/rhysd/actionlint/cmd/actionlint@v$ACTIONLINT
    else
        fail "install actionlint, or micromamba or Go to install it with"
    fi
}

setup_chromium() {
    if have chromedriver && { have chromium || have chromium-browser || have google-chrome; }; then
        return
    elif have apt-get; then
        system_install chromium chromium-driver fonts-dejavu-core
    elif have dnf; then
        system_install chromium chromedriver
    else
        fail "install Chromium and ChromeDriver, so that chromium and chromedriver are on PATH"
    fi
}

setup_firefox() {
    if have geckodriver || [[ -x $HOTCOV_CACHE/firefox/bin/geckodriver ]]; then return; fi
    have micromamba || fail "install Firefox and geckodriver, so that both are on PATH"
    conda_install "$HOTCOV_CACHE/firefox" firefox geckodriver
}

setup_axe() {
    [[ -f $HOTCOV_CACHE/axe/node_modules/axe-core/axe.min.js ]] && return
    have npm || system_install npm
    bounded 300 npm install --prefix "$HOTCOV_CACHE/axe" --no-audit --no-fund axe-core@$AXE
}

setup_fuzzer() {
    have c++ || system_install g++
    [[ -x $HOTCOV_CACHE/cargo-fuzz/bin/cargo-fuzz ]] ||
        bounded 600 cargo install --locked --root "$HOTCOV_CACHE/cargo-fuzz" cargo-fuzz@$CARGO_FUZZ
}

setup_peers() {
    local peers=$HOTCOV_CACHE/peers
    if ! { have npm && have python3; }; then fail "the benchmarks need Node.js with npm, and Python 3.10 or later"; fi
    [[ -x $peers/bin/grcov ]] || bounded 1200 cargo install --locked --root "$peers" grcov@$GRCOV
    [[ -x $peers/bin/inferno-collapse-perf ]] || bounded 600 cargo install --locked --root "$peers" inferno@$INFERNO
    [[ -d $peers/node_modules/speedscope && -d $peers/node_modules/playwright-core && -d $peers/node_modules/cpupro &&
        -d $peers/node_modules/@viz-js/viz ]] ||
        bounded 300 npm install --prefix "$peers" --no-audit --no-fund \
            speedscope@$SPEEDSCOPE playwright-core@$PLAYWRIGHT cpupro@$CPUPRO @viz-js/viz@3
    have genhtml || system_install lcov
    if ! { have go || [[ -x $peers/go/bin/go ]]; }; then
        if have micromamba; then conda_install "$peers/go" go-nocgo; else system_install golang; fi
    fi
}

mkdir -p "$HOTCOV_CACHE"
for group in "$@"; do "setup_$group"; done
