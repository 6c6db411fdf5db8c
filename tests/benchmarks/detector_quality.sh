#!/usr/bin/env bash
# Scores the change detectors on recorded timings. The live ones run on any device.
# usage: detector_quality.sh VKDYNO-CLI FOLDER
# The folder holds steps.csv, steady.csv, h100-steady.csv, h100-clock-ramp.csv and the scorer, score.py.
set -euo pipefail

if [ $# -ne 2 ]; then
    echo "usage: $0 VKDYNO-CLI FOLDER" >&2
    exit 2
fi
cli=$1
folder=$2
found=$(mktemp)
trap 'rm -f "$found"' EXIT

detect() {
    local file=$1
    shift
    "$cli" detect "$folder/$file" --format csv "$@" >"$found"
}

rows() {
    echo $(($(wc -l <"$1") - 1))
}

# From a change to the sample that confirmed it. Offline there is none.
median_delay() {
    awk -F, 'NR > 1 && $3 != "" { print $3 - $2 }' "$found" | sort -n |
        awk '{ delays[NR] = $1 } END { print NR ? delays[int(NR / 2) + 1] : "-" }'
}

report() {
    echo "$1"
    shift
    detect steps.csv "$@"
    echo "  steps:           $(python3 "$folder/score.py" "$folder/steps.csv" "$found"), median delay $(median_delay)"
    detect steady.csv "$@"
    awk -v alarms="$(rows "$found")" -v samples="$(rows "$folder/steady.csv")" \
        'BEGIN { printf "  steady:          %.2f alarms in 1,000\n", 1000 * alarms / samples }'
    detect h100-steady.csv "$@"
    echo "  h100-steady:     $(rows "$found") found"
    detect h100-clock-ramp.csv "$@"
    echo "  h100-clock-ramp: $(rows "$found") found, median delay $(median_delay)"
}

report "live (wanted: f1 0.80 with a delay of 32 at most; 1.2 alarms; 0; 1 with a delay of 8 at most)"
report "offline (wanted: f1 0.84; 1.2 alarms; 0; 1)" --offline
report "two sigma, for comparison" --rule sigma
