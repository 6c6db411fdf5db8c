#!/usr/bin/env bash
# Sessions and reports on a file system that is really full, and under a lock that outlasts the job.
# usage: unshare -rm full_disk.sh PREFIX
#   PREFIX is an unpacked archive or build/release. It needs the sqlite3 program.
set -euo pipefail
prefix=$(realpath "$1")
cli=$prefix/bin/vkdyno-cli
copy=("$prefix/share/vkdyno/examples/copy.toml" --set N=256 --format csv)
work=$(mktemp -d)
trap 'cd /; umount "$work/disk"; rm -r "$work"' EXIT
mkdir "$work/disk"
mount -t tmpfs -o size=8m tmpfs "$work/disk"
cd "$work/disk"
export TMPDIR=$work

fill() { cat /dev/zero >filler 2>/dev/null || true; }
expect_exit() {
    local status=0
    "${@:2}" || status=$?
    [[ $status == "$1" ]] || { echo "exit code $status, not $1" >&2 && exit 1; }
}
# Starts a monitor of four seconds, and returns once it has printed.
monitor() {
    rm -f ../printed.csv
    "$cli" monitor "${copy[@]}" --interval 5ms --seconds 4 --session s.vkdyno >../printed.csv &
    until [[ -s ../printed.csv ]]; do sleep 0.1; done
}
expect_every_sample() {
    cmp <("$cli" export "$1" --format csv 2>/dev/null | tail -n +3) <(tail -n +3 ../printed.csv)
    echo "$1 has all $(($(wc -l <../printed.csv) - 1)) samples"
}

"$cli" run "${copy[@]}" --session s.vkdyno --output first.csv
cp first.csv ..

echo "A disk that fills, and has room again before the end:"
monitor
fill
sleep 2
rm filler
wait $!
expect_every_sample s.vkdyno

echo "A disk that stays full:"
monitor
fill
expect_exit 2 wait $!
expect_every_sample "$work"/s-*.vkdyno
rm "$work"/s-*.vkdyno
fill
expect_exit 2 "$cli" export s.vkdyno --run 2 --output first.csv
expect_exit 2 "$cli" run "${copy[@]}" --output first.csv | grep -c ,verified,
expect_exit 2 "$cli" run "${copy[@]}" --session new.vkdyno
cmp first.csv ../first.csv
rm filler

echo "A lock that is kept:"
monitor
job=$!
sqlite3 s.vkdyno '.timeout 5000' 'BEGIN IMMEDIATE' ".shell tail --pid=$job -f /dev/null" &
expect_exit 2 wait "$job"
wait
expect_every_sample "$work"/s-*.vkdyno

"$cli" export s.vkdyno --run 1 --format csv 2>/dev/null | cmp - first.csv
echo "The first run is as it was."
