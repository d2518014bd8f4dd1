# Debian packages and Python environments, for setup.sh and the installer.
# The caller sets $checkout.
# shellcheck shell=bash disable=SC2034,SC2154

# SDL opens the graphics libraries at run time, so pip cannot tell that one is missing.
RUN_PACKAGES=(
    python3-venv alsa-utils fonts-noto-core fonts-wqy-microhei
    libdrm2 libegl1 libgbm1 libgl1 libgl1-mesa-dri libgles2 libmtdev1 libudev1
)

die() {
    echo "$*" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# Debian's own, which need not be first on the PATH.
system_python() {
    if have apt-get; then echo /usr/bin/python3; else echo python3; fi
}

as_root() {
    if (($(id -u) == 0)); then
        "$@"
    else
        have sudo || die "This needs root, and there is no sudo. As root, run: $*"
        sudo "$@"
    fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 "$@"
}

# Print those of the named packages that are not installed. A package that provides the name
# counts, because Trixie renamed libraries: libmtdev1 is libmtdev1t64 there.
missing_packages() {
    local installed name
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed//p' | tr ',\n' '  ')
    for name; do
        [[ $installed == *" $name "* ]] || echo "$name"
    done
}

need_packages() {
    have apt-get || return 0
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    echo "Installing Debian packages: ${missing[*]}"
    local install=(install --yes --no-install-recommends "${missing[@]}")
    # The package lists may be absent or stale; refresh them only if that proves so.
    apt_get "${install[@]}" || { apt_get update && apt_get "${install[@]}"; } ||
        die "Could not install ${missing[*]}. Check the network and try again."
}

# Like need_packages, for packages that only some systems offer.
want_packages() {
    have apt-get || return 0
    local name
    for name in $(missing_packages "$@"); do
        if [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]]; then
            need_packages "$name"
        fi
    done
}

# make_venv DIR PIP_ARGS...: a Python environment with the pinned packages.
make_venv() {
    local dir=$1 python
    shift
    python=$(system_python)
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        die "Table Companion needs Python 3.11 or newer, as in Debian 12 (Bookworm)."
    echo "Installing Python packages into $dir"
    # System packages stay visible for the drivers that GPIOZERO_PIN_FACTORY may name.
    # With -I, a module in the working folder or a user site cannot stand in for venv or pip.
    "$python" -I -m venv --system-site-packages "$dir"
    local pip=("$dir/bin/python" -I -m pip install --quiet --disable-pip-version-check
        --no-warn-conflicts --only-binary :all: --constraint "$checkout/constraints.txt")
    # An isolated build would fetch a setuptools that is not pinned.
    { "${pip[@]}" setuptools && "${pip[@]}" --no-build-isolation "$@"; } ||
        die "Could not install the Python packages. They need a network and a 64-bit system."
}
