#!/usr/bin/env bash
# How fast the tuner works on this machine's GPU with the driver's shader cache off, and how near five short searches
# of a wide matrix product come to its exhaustive one.
# usage: tuner_speed.sh PREFIX SESSION
#   PREFIX is an unpacked archive or build/release.
set -euo pipefail
prefix=$(realpath "$1")
session=$(realpath "$2")
export __GL_SHADER_DISK_CACHE=0 MESA_SHADER_CACHE_DISABLE=true
cd "$prefix/share/vkdyno/examples"
sizes=$(printf '%s,' {8,16,32,64}x{2,4,8,16,32})
space=(--set "local_size=8x8,${sizes%,}" --set "ROWS=1,2,3,4,6,8" --set "COLUMNS=1,2,3,4,6,8" --set "DEPTH=8,4,16,32")

# Prints the trials a second over the whole process, and the winner's time as it was measured again.
search() {
    local began=$EPOCHREALTIME trials seconds
    trials=$("$prefix/bin/vkdyno-cli" tune matmul.toml --require-gpu --fresh --session "$session" "${space[@]}" "$@" \
        --format csv | grep -c ',verified,')
    seconds=$(awk -v from="$began" -v to="$EPOCHREALTIME" 'BEGIN { print to - from }')
    "$prefix/bin/vkdyno-cli" export "$session" --table results --format csv 2>/dev/null |
        awk -F, -v trials="$trials" -v seconds="$seconds" -v name="$*" '
            NR == 1 { for (column = 1; column <= NF; ++column) at[$column] = column; next }
            { printf "%s: %d verified trials in %.1f s, %.1f a second; %s at %s\n", name, trials, seconds,
                     trials / seconds, $at["configuration"], $at["median_us"] }'
}

{
    search --strategy exhaustive
    for seed in 1 2 3 4 5; do
        search --budget 100 --seed "$seed"
    done
} | awk '{ if (NR == 1) optimum = $NF; printf "%s us, %+.2f%%\n", $0, 100 * ($NF / optimum - 1) }'
