#!/usr/bin/env bash
# Run, test or install Table Companion, fetching whatever is missing first.
set -euo pipefail

checkout=$(dirname "$(readlink -f "$0")")
venv=$checkout/.venv
# shellcheck source=scripts/lib.sh
. "$checkout/scripts/lib.sh"

usage() {
    cat <<'END'
Usage: ./setup.sh run [ARGS]       open the app; ARGS go to table-companion
       ./setup.sh test [ARGS]      lint, type-check and test; ARGS go to pytest
       ./setup.sh test --vm [ARGS] test the last commit in a virtual machine
       sudo ./setup.sh install [--buttons] [--dice] [--console]
                                   start the app at every boot
       sudo ./setup.sh uninstall   undo that, and keep the games
END
}

# prepare run|test: bring .venv up to date. A stamp makes the second time quick and offline.
prepare() {
    local stamp=$venv/ready-to-$1 project=$checkout state
    local packages=("${RUN_PACKAGES[@]}") extras=()
    if [[ $1 == test ]]; then
        project+='[test]'
        # Playwright's own Node.js needs libatomic1.
        packages+=(chromium shellcheck strace systemd xauth xvfb libatomic1 libxtst6)
        extras+=(micropython)
        # Only the long tests drive Safari's engine.
        [[ " ${*:2} " == *" --long "* ]] && packages+=(webkit2gtk-driver)
    fi
    need_packages "${packages[@]}"

    state=$(cd "$checkout" && { pwd; "$(system_python)" -V; cat constraints.txt pyproject.toml; } | cksum)
    [[ -f $stamp && $(<"$stamp") == "$state" ]] && return
    want_packages "${extras[@]}"
    make_venv "$venv" --editable "$project"
    echo "$state" | tee "$venv/ready-to-run" >"$stamp"
}

case ${1:-} in
run)
    prepare run >&2 # Standard output is the app's: `run export >games.json` must stay JSON.
    exec "$venv/bin/table-companion" "${@:2}"
    ;;
test)
    prepare "$@"
    cd "$checkout"
    if [[ ${2:-} == --vm ]]; then
        need_packages debootstrap device-tree-compiler dosfstools e2fsprogs exfatprogs fdisk git nbdkit
        # As root, pytest must leave nothing in the checkout.
        as_root env PYTHONDONTWRITEBYTECODE=1 "$venv/bin/pytest" -p no:cacheprovider -v tests/vm "${@:3}"
        exit
    fi
    PATH=$venv/bin:$PATH
    ruff check
    ruff format --check
    mypy
    lint-imports
    shellcheck --external-sources setup.sh scripts/*.sh systemd/*.sh tests/vm/*.sh tests/vm/guest/*.sh .ci/run
    scripts/verify-unit.sh systemd/table-companion.service
    scripts/verify-unit.sh systemd/table-companion-country@.service
    exec pytest -n 2 "${@:2}"
    ;;
install | uninstall)
    exec "$checkout/scripts/appliance.sh" "$@"
    ;;
-h | --help | help)
    usage
    ;;
*)
    usage >&2
    exit 2
    ;;
esac
