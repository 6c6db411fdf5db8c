#!/usr/bin/env bash
# Proves a way of installing in a copy of a minimal Debian 12: both programs must do their main job there, as an
# ordinary user and with no checkout. Run it as root; it needs debootstrap, xvfb, xdotool, imagemagick and git.
#
# usage: prove.sh root ROOT             makes the minimal system, from this machine's Debian mirror
#        prove.sh deb ROOT FILE.deb
#        prove.sh archive ROOT FILE.tar.xz
#        prove.sh source ROOT REPOSITORY    its last commit: ./dev test, ./dev run and cmake --install
#
# ROOT is never changed. Screenshots of the window go to dist/proof/.
set -euo pipefail
screenshots=$(cd "$(dirname "$0")/.." && pwd)/dist/proof

fail() {
    echo "NOT PROVED: $*" >&2
    exit 1
}

make_root() {
    local mirror proxy=
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p)
    [ -n "$mirror" ] || fail "apt knows no mirror of Debian 12; run apt-get update"
    eval "$(apt-config shell proxy Acquire::http::Proxy)"
    http_proxy=${proxy:-${http_proxy:-}} unshare --mount debootstrap --variant=minbase bookworm "$1" "$mirror"
}

clean_up() {
    # Only a kill ends unshare.
    [ -z "${program:-}" ] || kill -KILL "$program" 2>/dev/null || true
    [ -z "${server:-}" ] || kill "$server" 2>/dev/null || true
    wait 2>/dev/null
    rm -rf --one-file-system "$scratch"
}

# Sets `enter`: a command that takes a user and a script, and runs it in that user's home in the copy. Its mounts
# and its processes are in namespaces of their own, and end with it.
copy_root() {
    scratch=$(mktemp -d)
    trap clean_up EXIT
    root=$scratch/root
    cp -a "$1" "$root"
    cp /etc/resolv.conf /etc/hosts "$root/etc/"
    apt-config dump Acquire::{http::Proxy,Check-Date,Check-Valid-Until} >"$root/etc/apt/apt.conf.d/99host"
    # The shell stays as the first process, since a change of user would free that from --kill-child.
    # shellcheck disable=SC2016
    enter=(unshare --mount --pid --kill-child bash -c '
        mount --bind "$0" "$0" && mount -t proc proc "$0/proc" && mount -t devpts devpts "$0/dev/pts" || exit
        chroot --userspec="$1:$1" "$0" env -i HOME="/home/$1" LANG=C.UTF-8 DISPLAY="$DISPLAY" \
            ${http_proxy:+"http_proxy=$http_proxy"} DEBIAN_FRONTEND=noninteractive \
            PATH=/opt/vkdyno/bin:/usr/local/bin:/usr/sbin:/usr/bin bash -euo pipefail -c "cd; $2"
        exit' "$root")
    mkdir "$root/home/root"
    "${enter[@]}" root 'useradd --create-home --user-group user; apt-get update -qq'
}

# The X server stays outside, so that its libraries cannot stand in for a forgotten dependency.
start_display() {
    local number
    mkfifo "$scratch/display"
    Xvfb -displayfd 3 -screen 0 1400x900x24 -nolisten tcp -noreset 3>"$scratch/display" 2>"$scratch/xvfb.log" &
    server=$!
    read -r number <"$scratch/display"
    DISPLAY=:$number
}

install_packages() {
    "${enter[@]}" root "apt-get install -y -qq --no-install-recommends $*" >"$scratch/apt.log" 2>&1 ||
        fail "$(tail -n 20 "$scratch/apt.log")"
}

# Runs inside.
command_line_job() {
    local data
    data=$(dirname "$(command -v vkdyno-cli)")/../share/vkdyno
    verified() { vkdyno-cli "$@" --format csv | grep ,verified, | cut -c 1-100; }
    vkdyno-cli --version
    cp "$data"/examples/{copy,blur}* .
    vkdyno-cli init copy.comp --output guessed.toml
    vkdyno-cli run guessed.toml
    verified run blur.toml
    verified tune copy.toml --budget 2 --session copy.vkdyno --emit copy.h
    grep '#define' copy.h
    verified export copy.vkdyno
    verified suite plugin fft
    vkdyno-cli export "$data/sessions/sample.vkdyno" | grep NVIDIA
}

# Runs inside.
program_job() {
    local blur=(ffmpeg -nostdin -v error -init_hw_device vulkan=vk:0 -filter_hw_device vk -f lavfi -i testsrc2=s=160x128:d=0.2
        -vf 'format=yuv420p,hwupload,gblur_vulkan,hwdownload,format=yuv420p' -f md5 -)
    vkdyno-cli trace --session ffmpeg.vkdyno -- "${blur[@]}"
    vkdyno-cli capture --from ffmpeg.vkdyno --top 1 --into kernels -- "${blur[@]}"
    local kernel=(kernels/*/workload.toml)
    vkdyno-cli check "${kernel[0]}"
    vkdyno-cli lines "${kernel[0]}" | tail -n 5
    vkdyno-cli tune "${kernel[0]}" --budget 4 --session ffmpeg.vkdyno | tail -n 3
    [ "$(vkdyno-cli try "${kernel[0]}" --tuned ffmpeg.vkdyno --once -- "${blur[@]}")" = "$("${blur[@]}")" ]
}

# usage: window_job NAME USER SCRIPT PROGRAM
# SCRIPT opens the window on a workload. After F5, the vkdyno-cli at PROGRAM must find a result in its session.
window_job() {
    local window deadline=$((SECONDS + 300))
    local read_result="$4 export .local/share/vkdyno/unsaved/*.vkdyno --table results --format csv | grep ,verified,"
    "${enter[@]}" "$2" "rm -rf .local/share/vkdyno; $3" 2>"$scratch/window.log" &
    program=$!
    until window=$(xdotool search --onlyvisible --name ' - vkdyno$'); do
        kill -0 "$program" 2>/dev/null || fail "the window ended before it opened"
        ((SECONDS < deadline)) || fail "the window did not open"
        sleep 1
    done
    sleep 3
    if "${enter[@]}" "$2" "$read_result" &>/dev/null; then
        fail "there was a result before F5"
    fi
    xdotool windowfocus --sync "$window" key F5
    until "${enter[@]}" "$2" "$read_result" 2>/dev/null; do
        ((SECONDS < deadline)) || fail "the window recorded no verified result"
        sleep 1
    done
    sleep 3
    mkdir -p "$screenshots"
    import -window root "$screenshots/$1.png"
    # It would ask about its unsaved run.
    kill -KILL "$program"
    wait "$program" 2>/dev/null || true
    program=
    while xdotool search --name ' - vkdyno$' >/dev/null; do sleep 1; done
    ! grep -i fontconfig "$scratch/window.log" || fail "the window complains of its fonts"
}

main_jobs() {
    "${enter[@]}" user "$(declare -f command_line_job); command_line_job"
    window_job "$1" user 'vkdyno blur.toml' vkdyno-cli
    # FFmpeg comes last, since its libraries could stand in for a forgotten dependency.
    install_packages --fix-broken
    install_packages ffmpeg
    "${enter[@]}" user "$(declare -f program_job); program_job"
}

prove_deb() {
    cp "$1" "$root/tmp/vkdyno.deb"
    install_packages /tmp/vkdyno.deb mesa-vulkan-drivers
    main_jobs deb
    "${enter[@]}" root 'apt-get purge -y -qq vkdyno >/dev/null; ! find /usr /etc -name "*vkdyno*" | grep .'
}

prove_archive() {
    mkdir "$root/opt/vkdyno"
    tar -C "$root/opt/vkdyno" --strip-components=1 -xf "$1"
    install_packages mesa-vulkan-drivers
    # The archive has to bring the loader, which a server's driver does not.
    "${enter[@]}" root 'dpkg --purge --force-depends libvulkan1 &>/dev/null'
    main_jobs archive
}

prove_source() {
    git clone --quiet --bare --no-hardlinks "$1" "$root/srv/vkdyno.git"
    install_packages git
    "${enter[@]}" root 'git clone file:///srv/vkdyno.git; cd vkdyno; unset DISPLAY; ./dev test'
    window_job dev-run root 'cd vkdyno; ./dev run resources/examples/blur.toml' vkdyno/build/release/bin/vkdyno-cli
    "${enter[@]}" root 'cmake --install vkdyno/build/release >/dev/null; rm -r vkdyno /srv/vkdyno.git'
    main_jobs source
}

case ${1:-}:$# in
root:2) make_root "$2" ;;
deb:3 | archive:3 | source:3)
    [ -f "$2/etc/debian_version" ] || fail "'$2' is not a Debian system; make one with: prove.sh root $2"
    export DISPLAY=
    copy_root "$2"
    start_display
    "prove_$1" "$3"
    echo "PROVED: $1"
    ;;
*)
    sed -n '/^# usage: prove/,/^# ROOT/s/^# \?//p' "$0" >&2
    exit 2
    ;;
esac
