#!/usr/bin/env bash
# Check a systemd unit on a machine where the appliance is not installed.
set -euo pipefail

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
# systemd-analyze insists that the program exists.
sed 's|^ExecStart=/opt/[^ ]*|ExecStart=/bin/true|' "$1" >"$copy/${1##*/}"
# Without --recursive-errors a misspelt key is only a warning. --user reads the same keys, and
# also works without root where systemd is not running.
XDG_RUNTIME_DIR=$copy systemd-analyze --user verify --recursive-errors=no --man=no "$copy/${1##*/}"
