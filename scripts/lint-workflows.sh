#!/usr/bin/env bash
# Checks our workflows, and the recipe in docs/sharing.md, with actionlint.
set -euo pipefail

PATH=$PATH:${HOTCOV_CACHE:?run this through make}/actionlint/bin
if ! scripts/setup.sh actionlint; then
    echo "skipped: the workflows were not checked, because actionlint could not be installed" >&2
    exit 0
fi
actionlint .github/workflows/*.yml
# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```yaml$/,/^```$/{/^```/!p;}' docs/sharing.md | actionlint -stdin-filename "the recipe in docs/sharing.md" -
