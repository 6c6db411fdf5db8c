#!/usr/bin/env bash
# How good a configuration each strategy finds in fully measured spaces: the optimum's time over the best time
# found after 50, 100 and 200 trials, as a mean over 20 seeds.
# usage: [FIRST_SEED=N] tuner_quality.sh CLI SPACE.csv...
#   A space has a column for each parameter and then time_ms, which is empty for a failure.
set -euo pipefail
export LC_ALL=C
if [ $# -lt 2 ]; then
    echo "usage: $0 CLI SPACE.csv..." >&2
    exit 2
fi
cli=$1
shift
seeds=20
first_seed=${FIRST_SEED:-1}

optimum_us() {
    awk -F, 'NR > 1 && $NF + 0 > 0 && (!best || $NF + 0 < best) { best = $NF + 0 }
             END { printf "%.9g\n", 1000 * best }' "$1"
}

# Reads a replay's trials. A search that has found nothing yet scores 0.
scores() {
    awk -F, -v optimum="$1" '
        NR == 1 { for (column = 1; column <= NF; ++column) at[$column] = column; next }
        $at["best_us"] + 0 > 0 {
            for (budget = 50; budget <= 200; budget *= 2)
                if ($at["trial"] <= budget) score[budget] = optimum / $at["best_us"] }
        END { print score[50] + 0, score[100] + 0, score[200] + 0 }'
}

# A line for each replay: its three scores, when it began and ended, and its space.
replays() {
    local strategy=$1 file optimum seed began trials ended
    shift
    for file in "$@"; do
        optimum=$(optimum_us "$file")
        for ((seed = first_seed; seed < first_seed + seeds; ++seed)); do
            began=$EPOCHREALTIME
            trials=$("$cli" tune --replay "$file" --strategy "$strategy" --budget 200 --seed "$seed" --format csv \
                2>/dev/null)
            ended=$EPOCHREALTIME
            echo "$(scores "$optimum" <<<"$trials") $began $ended $(basename "$file" .csv)"
        done
    done
}

for strategy in random bayes; do
    replays "$strategy" "$@" | awk -v strategy="$strategy" '
        function add(space) {
            ++count[space]
            for (column = 1; column <= 3; ++column) sum[space, column] += $column
            if ($5 - $4 > slowest[space]) slowest[space] = $5 - $4
        }
        function show(space) {
            printf "%-24s", space
            for (column = 1; column <= 3; ++column) printf " %6.3f", sum[space, column] / count[space]
            printf " %8.2f s\n", slowest[space]
        }
        { name = $6; for (word = 7; word <= NF; ++word) name = name " " $word
          if (!(name in count)) names[++spaces] = name
          add(name); add("all spaces") }
        END { if (!NR) exit 1
              printf "%-24s %6d %6d %6d %10s\n", strategy, 50, 100, 200, "slowest"
              for (row = 1; row <= spaces; ++row) show(names[row])
              show("all spaces"); print "" }'
done
