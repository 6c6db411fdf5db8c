#!/usr/bin/env bash
# Records the sample session, which has a run for every page of the window, on this machine's GPU.
# usage: sample_session.sh PREFIX SESSION
#   PREFIX is an unpacked archive or build/release.
# Before it is committed, the suite's raw samples and the folder in its plug-in's path are removed from it.
set -euo pipefail
prefix=$(realpath "$1")
session=$(realpath "$2")
record() { "$prefix/bin/vkdyno-cli" "$@" --require-gpu --session "$session" >/dev/null; }
# From here, the session records no path of this machine.
cd "$prefix/share/vkdyno/examples"

record probe
record run copy.toml matmul.toml prefix_sum.toml nbody.toml --explain
record suite --scale 4
# At a frame's pace the clock sinks, which gives the monitor something to show.
record monitor blur.toml one_field.toml --interval 16ms --seconds 8
record transpose --shape 61,67,71,173 --perm 3,1,0,2
record tune matmul.toml --budget 100
record compare matmul.toml matmul.toml --set N=256,512,1024,2048 --set-b DEPTH=32
