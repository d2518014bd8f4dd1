#!/usr/bin/env bash
# Check a systemd unit on a machine where the appliance is not installed.
set -euo pipefail

copy=$(mktemp -d)
trap 'rm -r "$copy"' EXIT
# systemd-analyze insists that the program exists.
sed 's|^ExecStart=/opt/[^ ]*|ExecStart=/bin/true|' "$1" >"$copy/${1##*/}"
# Without --recursive-errors a misspelt key is only a warning.
systemd-analyze verify --recursive-errors=no --man=no "$copy/${1##*/}"
