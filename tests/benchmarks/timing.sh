#!/usr/bin/env bash
# The figures of docs/measuring.md, on this machine's GPU.
# usage: timing.sh PREFIX CLOCK_TRAP SESSION
#   PREFIX is an unpacked archive or build/release; CLOCK_TRAP is the built vkdyno-clock-trap.
set -euo pipefail
cli=$1/bin/vkdyno-cli
examples=$1/share/vkdyno/examples
session=$3

"$cli" run "$examples/copy.toml" "$examples/matmul.toml" buffer --require-gpu --session "$session"

echo "The copy in ten processes:"
for _ in {1..10}; do
    "$cli" run "$examples/copy.toml" --format csv
done | awk -F, '
    $1 == "workload" { for (column = 1; column <= NF; ++column) at[$column] = column; next }
    { print $at["median_us"] " us", $at["gb_per_s"] " GB/s", $at["clock"]; time = $at["median_us"] + 0
      if (!low || time < low) low = time; if (time > high) high = time }
    END { printf "slowest over fastest: +%.3f%%\n", 100 * (high / low - 1) }'

LD_LIBRARY_PATH=$1/lib "$2" "$(dirname "$0")/multiply_add.toml"

"$cli" monitor "$examples/copy.toml" "$examples/matmul.toml" --seconds 3 --session "$session"
time "$cli" tune "$examples/matmul.toml" --session "$session" --table results
