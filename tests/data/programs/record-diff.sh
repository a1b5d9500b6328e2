#!/bin/sh
# Records tests/data/diff/ with git and GNU diff.
set -eu
out=$(cd "$(dirname "$0")/.." && pwd)/diff
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p "$out" "$work/new/src"
cd "$work/new"
export GIT_AUTHOR_DATE=2020-01-01T00:00:00Z GIT_COMMITTER_DATE=2020-01-01T00:00:00Z
commit() { git add -A && git -c user.name=hotcov -c user.email=hotcov@example.com commit -qm "$1"; }

git init -q
seq 20 > src/count.txt
seq 30 40 > src/moved.txt
echo gone > src/gone.txt
commit Start
cp -r . ../old

sed -i '3d; 15a added' src/count.txt
mv src/moved.txt 'src/new name.txt'
rm src/gone.txt
printf 'TN:\nSF:a.c\nDA:1,1\nend_of_record\n' > src/quoted.info
printf '++ no line break' > src/größe.txt
commit 'Edit, move, delete and add'
sed -i '1i first' src/count.txt
commit 'Edit again'

git format-patch -2 --stdout --signature=git > "$out/series.patch"
git log -2 -p > "$out/log.txt"
cd ..
find . -exec touch -d 2020-01-01T00:00:00Z {} +
TZ=UTC diff -ruN -x .git old new > "$out/folders.diff" || [ $? = 1 ]
