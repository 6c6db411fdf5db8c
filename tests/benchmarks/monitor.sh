#!/usr/bin/env bash
# The monitor's figures in docs/figures.md that need a GPU.
# usage: monitor.sh PREFIX DETECTOR_SPEED
#   PREFIX is an unpacked archive or build/release; DETECTOR_SPEED is the built vkdyno-detector-speed.
set -euo pipefail
prefix=$(realpath "$1")
cli=$prefix/bin/vkdyno-cli
detector_speed=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$prefix/share/vkdyno/examples"

# Prints the named columns of the CSV on its input.
columns() {
    awk -F, -v names="$*" '
        NR == 1 { for (column = 1; column <= NF; ++column) at[$column] = column; count = split(names, name, " "); next }
        { for (column = 1; column <= count; ++column) printf "%s%s", $at[name[column]], column < count ? " " : "\n" }'
}

echo "Healthy workloads: samples, and those with the degradation flag"
"$cli" monitor blur.toml matmul.toml prefix_sum.toml --require-gpu --seconds 60 --format csv | columns workload anomalies |
    awk '{ ++samples[$1]; degraded[$1] += $2 % 2 } END { for (name in samples) print name, samples[name], degraded[name] }'

echo "Medians in microseconds: run, then monitor"
for workload in blur.toml matmul.toml prefix_sum.toml one_field.toml; do
    {
        "$cli" run "$workload" --format csv
        "$cli" monitor "$workload" --seconds 2 --table results --format csv >"$scratch/monitored"
    } 2>/dev/null | columns median_us >"$scratch/run"
    columns median_us <"$scratch/monitored" | paste "$scratch/run" - |
        awk -v name="$workload" '{ printf "%s %s %s %+.2f%%\n", name, $1, $2, 100 * ($2 / $1 - 1) }'
done

echo "Flags that examples raise"
"$cli" monitor one_field.toml --seconds 2 --table events 2>/dev/null
"$cli" monitor blur.toml --interval 16ms --seconds 8 --table events 2>/dev/null

echo "A second process"
# It is started early and held, so that the moment at which its load begins is known.
"$cli" monitor matmul.toml --set N=1024 --seconds 9 >/dev/null 2>&1 &
loader=$!
sleep 3
kill -STOP "$loader"
"$cli" monitor blur.toml --seconds 5 2>&1 >/dev/null | {
    grep -m 1 'degradation: ' && echo "$EPOCHREALTIME" >"$scratch/flagged"
    cat >/dev/null
} &
sleep 4
began=$EPOCHREALTIME
kill -CONT "$loader"
wait
awk -v began="$began" '{ printf "flagged after %.2f s\n", $1 - began }' "$scratch/flagged"

LD_LIBRARY_PATH=$prefix/lib:$prefix/lib/vkdyno:${LD_LIBRARY_PATH:-} "$detector_speed"
