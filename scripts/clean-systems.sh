#!/usr/bin/env bash
# Try the last commit on clean Debian systems, from `./setup.sh run` to the booted appliance.
# Everything happens in containers; the checks themselves are in clean-checks.sh.
#
# Usage: sudo scripts/clean-systems.sh [--no-test] [bookworm] [trixie]
set -euo pipefail

checkout=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/lib.sh
. "$checkout/scripts/lib.sh"

CACHE=/var/tmp/table-companion-systems
CHECKS=/usr/local/bin/clean-checks

# build SUITE: a minimal system, kept as an archive so that every run starts from the same one.
build() {
    local mirror
    [[ -e $CACHE/$1.tar ]] && return
    # shellcheck disable=SC2016 # The format is apt's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    debootstrap --variant=minbase --include=ca-certificates,dbus,git,sudo,systemd,systemd-sysv \
        "$1" "$root" ${mirror:+"$mirror"}
    tar -C "$root" -cf "$CACHE/$1.part" .
    mv "$CACHE/$1.part" "$CACHE/$1.tar"
}

# Let the system reach its packages in the way that this machine does.
share_network_settings() {
    local index
    cp --remove-destination /etc/hosts /etc/resolv.conf "$root/etc"
    cp "${PIP_CERT:-${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}}" "$root/etc/ssl/host.pem"
    {
        apt-config dump Acquire::http Acquire::https
        echo 'Acquire::https::CaInfo "/etc/ssl/host.pem";'
    } >"$root/etc/apt/apt.conf.d/90host"
    index=${PIP_INDEX_URL:-$(python3 -m pip config get global.index-url 2>/dev/null || true)}
    printf '%s\n' '[global]' 'cert = /etc/ssl/host.pem' ${index:+"index-url = $index"} >"$root/etc/pip.conf"
}

container() {
    systemd-nspawn --quiet --directory "$root" --hostname localhost --register=no --keep-unit \
        --resolv-conf=off --link-journal=no "$@"
}

# The process that is the booted container's init, known by its root folder.
find_init() {
    local pid
    for pid in $(pgrep --exact systemd); do
        if [[ /proc/$pid/root -ef $root && $(ps -o user= "$pid") == root ]]; then echo "$pid"; fi
    done
}

# boot_and_check STAGE: boot with no network, run a stage, and wait for it to power the system off.
boot_and_check() {
    local init
    container --boot --private-network --console=read-only </dev/null &
    for _ in {1..60}; do
        init=$(find_init)
        [[ $init && -S /proc/$init/root/run/dbus/system_bus_socket ]] && break
        sleep 1
    done
    [[ $init ]] || die "The system did not boot."
    nsenter --target "$init" --all --root --wd env -i container=systemd-nspawn "$CHECKS" "$1"
    timeout 60 tail --pid "$init" -f /dev/null || die "The system did not power off."
    wait
}

# Runs in a subshell of its own, so that one system's failure leaves the other to be tried.
try_system() {
    trap 'find_init | xargs --no-run-if-empty kill -KILL' EXIT
    rm -rf --one-file-system "$root"
    build "$1"
    rm -rf --one-file-system "$root"
    mkdir "$root"
    tar -C "$root" -xf "$CACHE/$1.tar"
    share_network_settings
    git -C "$checkout" -c safe.directory="$checkout" bundle create "$root/srv/project.bundle" HEAD
    install "$checkout/scripts/clean-checks.sh" "$root$CHECKS"

    container --pipe --as-pid2 "$CHECKS" online "$with_test" </dev/null
    boot_and_check first_boot
    echo "ok: the service's user powers the system off"
    boot_and_check second_boot
    rm -rf --one-file-system "$root"
}

with_test=yes
suites=()
for word; do
    case $word in
    --no-test) with_test=no ;;
    bookworm | trixie) suites+=("$word") ;;
    *) die "Usage: sudo scripts/clean-systems.sh [--no-test] [bookworm] [trixie]" ;;
    esac
done
((${#suites[@]})) || suites=(bookworm trixie)
((EUID == 0)) || die "This needs root, to build and boot the containers."
need_packages debootstrap git procps systemd-container
mkdir -p "$CACHE"
[[ -O $CACHE ]] || die "$CACHE belongs to another user; remove it."

failed=0
for suite in "${suites[@]}"; do
    root=$CACHE/$suite-run log=$CACHE/$suite.log SECONDS=0
    echo "== $suite (log: $log)"
    # Bash ignores `set -e` inside a command whose status is tested, hence the detour.
    set +e
    (set -e && try_system "$suite") 2>&1 | tee "$log" | grep --text --line-buffered '^ok: '
    status=${PIPESTATUS[0]}
    set -e
    if ((status == 0)); then
        echo "$suite passed in $SECONDS s"
    else
        failed=1
        tail -n 40 "$log"
        echo "$suite FAILED; the system is kept in $root"
    fi
done
exit "$failed"
