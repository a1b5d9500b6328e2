#!/bin/bash
# Records the files in ../go. Needs Go. Afterwards, run the tests with UPDATE_DUMPS=1 and review the dumps.
set -euo pipefail
data=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$data/go"
cd "$data/programs/signs"
go test -covermode=count -coverprofile="$data/go/signs-count.out" .
go test -covermode=set -coverpkg=./... -coverprofile="$data/go/signs-set-coverpkg.out" ./...
