#!/bin/bash
# The checks that clean-systems.sh runs, as root, inside each of its throwaway containers.
set -Eeuo pipefail
export PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8

if [[ ${container:-} != systemd-nspawn || ! -e /srv/project.bundle ]]; then
    echo "This would rearrange the system it runs on. Use scripts/clean-systems.sh." >&2
    exit 1
fi

NAME=table-companion
CLONE=/home/player/$NAME
SETTINGS=/etc/$NAME/settings.toml
OVERRIDE=/etc/systemd/system/$NAME.service.d/container.conf
RESUMED='Resumed reign with 3 entries'

report_failure() {
    [[ ! -d /run/systemd/system ]] || journalctl --boot --no-pager --lines 25 --unit "$NAME"
    echo "FAILED in clean-checks.sh, lines ${BASH_LINENO[*]}: $1"
} >&2
trap 'report_failure "$BASH_COMMAND"' ERR

ok() {
    echo "ok: $*"
}

as_player() {
    setpriv --reuid player --regid player --init-groups --reset-env "$@"
}

# says TEXT COMMAND...: the command succeeds and prints TEXT.
says() {
    local output
    output=$("${@:2}")
    grep -iF -- "$1" <<<"$output"
}

# refuses TEXT COMMAND...: the command fails, and its last line says TEXT.
refuses() {
    if "${@:2}" &>/tmp/refusal; then return 1; fi
    tail /tmp/refusal
    says "$1" tail -n 1 /tmp/refusal
}

eventually() {
    for _ in {1..180}; do
        if "$@"; then return; fi
        sleep 0.5
    done
    return 1
}

# opens COMMAND...: on a virtual screen the app resumes the game, stays up, and quits when asked.
opens() {
    : >/tmp/app.log
    as_player xvfb-run --auto-servernum "$@" &>/tmp/app.log &
    eventually grep -qi "$RESUMED" /tmp/app.log || { cat /tmp/app.log && return 1; }
    sleep 3
    cat /tmp/app.log
    pkill --uid player --exact --newest "${NAME:0:15}"
    wait $!
}

property() {
    systemctl show --value --property "$1" "$NAME"
}

# The service's log since it last started.
service_log() {
    journalctl --output cat "_SYSTEMD_INVOCATION_ID=$(property InvocationID)"
}

# resumed_after PID: another process has taken over, is ready, and has the game open.
resumed_after() {
    [[ $(property MainPID) != "$1" && $(property ActiveState) == active ]] &&
        grep -qi "$RESUMED" <<<"$(service_log)"
}

# Everything that needs the network, before the first boot.
online() {
    useradd --create-home player
    echo 'player ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/player
    as_player git -c advice.detachedHead=false -c init.defaultBranch=main clone --quiet /srv/project.bundle "$CLONE"
    cat >/srv/game.json <<'END'
{"format": 1, "plays": [{"id": "first-night", "game": "reign", "players": ["Ana", "Ben"],
  "entries": [{"type": "end_turn"}, {"type": "end_turn"}, {"type": "lose", "seat": 1}]}]}
END
    cd "$CLONE"
    git -c safe.directory="$CLONE" log --oneline -1

    refuses display as_player timeout 900 ./setup.sh run
    ok "./setup.sh run installs what it needs, and says that there is no display"

    if [[ $1 == yes ]]; then
        as_player ./setup.sh test
        ok "./setup.sh test passes"
    fi

    apt-get install --yes --quiet --no-install-recommends xauth xvfb procps
    as_player .venv/bin/pip wheel --quiet --no-deps --wheel-dir ../wheel .
    as_player python3 -m venv ../from-wheel ../from-git
    as_player ../from-wheel/bin/pip install --quiet ../wheel/*.whl
    as_player ../from-git/bin/pip install --quiet "git+file://$CLONE"

    refuses sudo as_player ./setup.sh install
    sed -i.real 's/^VERSION_CODENAME=.*/VERSION_CODENAME=bullseye/' /usr/lib/os-release
    refuses "this is bullseye" as_player sudo ./setup.sh install
    mv /usr/lib/os-release{.real,}
    [[ ! -e /opt/$NAME && ! -e /etc/$NAME ]]
    ok "install refuses without root, and on an unsupported system"

    as_player sudo ./setup.sh install
    [[ ! $(find . ! -user player) ]]
    compgen -G "/opt/$NAME/venv/lib/*/site-packages/companion/__pycache__/cli.*.pyc"
    ok "install compiles the bytecode, and leaves nothing of root's in the checkout"

    # A container has neither a screen nor /dev/tty1. Reloading stands in for the menu's Shut down.
    systemctl mask console-getty.service
    install -D -m 644 /dev/stdin "$OVERRIDE" <<'END'
[Service]
Environment=SDL_VIDEODRIVER=offscreen
TTYPath=/dev/console
ExecReload=systemctl poweroff --no-ask-password
END
}

check_checkout_and_packages() {
    as_player "$CLONE/setup.sh" run import /srv/game.json
    opens "$CLONE/setup.sh" run
    ok "./setup.sh run opens the app with no network"

    local origin
    mv "$CLONE" "$CLONE.away"
    for origin in wheel git; do
        opens "/home/player/from-$origin/bin/$NAME"
        ok "the package installed from $origin opens the app without the checkout"
    done
    mv "$CLONE.away" "$CLONE"
}

check_service() {
    eventually systemctl --quiet is-active "$NAME"
    [[ $(property NRestarts) == 0 && $(ps -o uid= "$(property MainPID)") -eq $(id -u "$NAME") ]]
    says llvmpipe service_log
    ok "the service is ready at boot, as its own user"

    refuses running "$NAME" import /srv/game.json
    local began=${EPOCHREALTIME/./}
    systemctl stop "$NAME"
    local took=$(((${EPOCHREALTIME/./} - began) / 1000))
    [[ $took -lt 2000 && $(property Result) == success ]]
    ok "it stops cleanly in $took ms"

    as_player sudo "$NAME" import /srv/game.json
    systemctl start "$NAME"
    eventually resumed_after 0
    ok "it resumes an imported game"

    refuses sudo as_player "$NAME" export
    says first-night as_player sudo "$NAME" export
    says Ana as_player "$NAME" score /srv/game.json
    # Doctor fails here, for want of a screen. It starts in a folder that the service cannot read.
    env --chdir /root "$NAME" doctor 2>&1 | tee /tmp/doctor || true
    grep "^ok .*/var/lib/$NAME/games.db" /tmp/doctor
    grep "^ok .*groups .*$NAME" /tmp/doctor
    [[ ! $(find "/var/lib/$NAME" ! -user "$NAME" -o -name .cache) ]]
    ok "export and doctor find its games, or ask for sudo"
}

check_restarts() {
    local pid
    pid=$(property MainPID)
    sleep 35
    [[ $(property MainPID) == "$pid" ]]
    ok "left idle, it keeps the watchdog fed"

    kill -KILL "$pid"
    eventually resumed_after "$pid"
    ok "it is restarted after a kill, in the same game"

    pid=$(property MainPID)
    kill -STOP "$pid"
    eventually resumed_after "$pid"
    says "Watchdog timeout" journalctl --boot --unit "$NAME"
    ok "it is restarted after a freeze, in the same game"
}

check_upgrade() {
    local pid
    pid=$(property MainPID)
    echo '# Mine.' >>"$SETTINGS"
    echo 'UPGRADED = True' >>"$CLONE/companion/__init__.py"
    as_player sudo "$CLONE/setup.sh" install --buttons --dice
    eventually resumed_after "$pid"
    says '# Mine.' cat "$SETTINGS"
    "/opt/$NAME/venv/bin/python" -I - <<END
import tomllib
from companion import UPGRADED

settings = tomllib.load(open("$SETTINGS", "rb"))
assert (settings["buttons"]["enabled"], settings["dice"]["port"]) == (True, "auto")
END
    ok "an upgrade with --buttons --dice runs the new code, and keeps settings and game"

    # Only Raspberry Pi OS has lgpio, so an empty module stands in its place.
    install -D -m 644 /dev/null /usr/lib/python3/dist-packages/lgpio.py
    "/opt/$NAME/venv/bin/python" -I -c 'import lgpio'
    "$CLONE/.venv/bin/python" -I -c 'import lgpio'
    rm /usr/lib/python3/dist-packages/lgpio.py
    ok "both environments would see the system's lgpio"
}

check_desktop() {
    local autostart=/etc/xdg/autostart/$NAME.desktop command
    printf '[Service]\nExecStart=sleep infinity\n' >/etc/systemd/system/display-manager.service
    systemctl set-default graphical.target
    as_player sudo "$CLONE/setup.sh" install
    [[ $(systemctl get-default) == graphical.target && $(property LoadState) == not-found ]]
    read -ra command < <(sed -n 's/^Exec=//p' "$autostart")
    opens "${command[@]}"
    ok "with a desktop, install leaves it on, and the autostart command opens the same game"

    as_player sudo "$CLONE/setup.sh" install --console
    [[ $(systemctl get-default) == multi-user.target && ! -e $autostart ]]
    systemctl start "$NAME"
    eventually resumed_after 0
    ok "install --console turns the desktop off and the service on"
}

check_uninstall() {
    as_player sudo "$CLONE/setup.sh" uninstall
    [[ ! $(pgrep --uid "$NAME") && $(property LoadState) == not-found ]]
    [[ ! -e /opt/$NAME && ! -e /usr/local/bin/$NAME && -e $SETTINGS ]]
    [[ $(systemctl get-default) == graphical.target ]]
    says enabled systemctl is-enabled getty@tty1.service
    cp -r "/var/lib/$NAME" /home/player/kept
    chown -R player: /home/player/kept
    says first-night as_player "$CLONE/setup.sh" run --data /home/player/kept export
    ok "uninstall brings the desktop back, and keeps games and settings"
}

first_boot() {
    check_service
    check_restarts
    check_upgrade
    check_checkout_and_packages
    # Only from Trixie on can udevadm check a file.
    if udevadm verify --help &>/dev/null; then
        udevadm verify "/etc/udev/rules.d/70-$NAME.rules"
        ok "udev accepts the rules"
    fi
    # With somebody logged in, powering off takes a second permission.
    systemd-run --uid player -p PAMName=login -E XDG_SESSION_CLASS=user sleep infinity
    eventually says player loginctl list-sessions
    systemctl --no-block reload "$NAME"
}

second_boot() {
    eventually resumed_after 0
    ok "the next boot opens the same game"
    check_desktop
    check_uninstall
    systemctl --no-block poweroff
}

cd /
"$@"
