name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        browser: [chromium, firefox]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v4
        with:
          path: ~/.cache/hotcov
          key: tools-${{ hashFiles('Cargo.lock', 'scripts/setup.sh') }}
      - run: make test
        env:
          HOTCOV_BROWSER: ${{ matrix.browser }}
