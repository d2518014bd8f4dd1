#!/usr/bin/env bash
# What `sudo ./setup.sh install` and `uninstall` do. Both are safe to run again.
set -euo pipefail

checkout=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/lib.sh
. "$checkout/scripts/lib.sh"

NAME=table-companion
APP=/opt/$NAME
DATA=/var/lib/$NAME
SETTINGS=/etc/$NAME/settings.toml
DESKTOP_WAS_ON=$APP/desktop-was-on
COMMAND=/usr/local/bin/$NAME
UNIT=/etc/systemd/system/$NAME.service
UDEV=/etc/udev/rules.d/70-$NAME.rules
POLKIT=/etc/polkit-1/rules.d/50-$NAME.rules
LOGIN=/etc/systemd/system/getty@.service.d/zz-$NAME.conf
LOGIN_HINT=/etc/issue.d/$NAME.issue
AUTOSTART=/etc/xdg/autostart/$NAME.desktop
FIREWALL=/etc/NetworkManager/dispatcher.d/50-$NAME
FIREWALL_FIRST=/etc/NetworkManager/dispatcher.d/pre-up.d/50-$NAME
FENCED=/run/$NAME-fenced
WIFI_AWAKE=/etc/NetworkManager/conf.d/50-$NAME.conf
COUNTRY_UNIT=/etc/systemd/system/$NAME-country@.service
COUNTRY=/etc/modprobe.d/$NAME.conf
WIFI_PACKAGES=(dnsmasq-base iw nftables wireless-regdb wpasupplicant)
DEVICE_GROUPS=(audio dialout gpio input render video)

# check_system CODENAME ARCHITECTURE INIT
check_system() {
    local needs="The appliance needs 64-bit Raspberry Pi OS or Debian, Bookworm or Trixie"
    [[ $1 == bookworm || $1 == trixie ]] || die "$needs; this is ${1:-another system}. Nothing was changed."
    [[ $2 == arm64 || $2 == amd64 ]] || die "$needs; this is $2. Nothing was changed."
    [[ $3 == */systemd ]] || die "$needs, started by systemd. Nothing was changed."
}

# check_not_in_memory FOLDER
check_not_in_memory() {
    local where
    where=$("$(system_python)" -I "$checkout/hardware/mounts.py" "$1")
    [[ $where == disk ]] || die "$1 is kept in memory, so every game would be lost at switch-off." \
        "Switch the overlay file system off in raspi-config, or put the folder on a disk. Nothing was changed."
}

check_root() {
    ((EUID == 0)) || die "This needs root. Try: sudo ./setup.sh $*"
}

# False in a chroot, where an image is being prepared and nothing can be started.
booted() {
    [[ -d /run/systemd/system ]]
}

boots_to_desktop() {
    [[ $(systemctl get-default) == graphical.target && -e /etc/systemd/system/display-manager.service ]]
}

# switch_on FILE SECTION KEY OFF ON: a value other than OFF is the owner's choice, and stays.
switch_on() {
    local file=$1 header="^\s*\[$2\]" key="^\s*$3\s*=\s*"
    local section="/$header/,/^\s*\[/"
    grep -Eq "$header" "$file" || printf '\n[%s]\n' "$2" >>"$file"
    if [[ $(sed -En "$section { /$key/p }" "$file") ]]; then
        sed -Ei "$section s/($key)($4)/\1$5/" "$file"
    else
        sed -Ei "/$header/a $3 = $5" "$file"
    fi
}

switch_on_buttons() {
    switch_on "$1" buttons enabled false true
}

switch_on_dice() {
    switch_on "$1" dice port "\"\"|''" '"auto"'
}

install_app() (
    # Building in the checkout would leave root's files there.
    copy=$(mktemp -d)
    trap 'rm -r "$copy"' EXIT
    cp -r "$checkout"/{pyproject.toml,README.md,companion,hardware,language} "$copy"
    # pip compiles the bytecode, which the service could not write for itself.
    make_venv "$APP/venv" --compile "$copy"
    # The service's home is the data folder, where Python would otherwise look for a user site.
    sed -i "1c #!$APP/venv/bin/python -I" "$APP/venv/bin/$NAME"
    install -D -m 755 "$checkout/scripts/wrapper.sh" "$COMMAND"
)

# as_user USER FUNCTION ARGS...: run one of the functions that write the settings file.
# It gets neither root's terminal nor root's environment, and reads nothing from the user's home.
as_user() {
    local code
    code="$(declare -f switch_on switch_on_buttons switch_on_dice create_if_missing); \"\$@\""
    setsid --wait setpriv --reuid "$1" --regid "$(id -g "$1")" --init-groups --no-new-privs \
        env -i PATH=/usr/bin:/bin bash --norc -ec "$code" bash "${@:2}" </dev/null
}

# create_if_missing FILE TEXT: a link that leads nowhere gives way to the file.
create_if_missing() {
    [[ -e $1 ]] && return
    rm -f "$1"
    printf '%s\n' "$2" >"$1"
}

# hand_over USER FOLDER...: change the owner of the folders' contents, and of nothing that they link to.
hand_over() {
    # The app would follow the last owner's links with the new owner's rights.
    find "${@:2}" -mindepth 1 -type l ! -user root ! -user "$1" \
        -printf 'Removed a link that the last owner left in %H.\n' -delete
    chown --recursive -P --no-dereference "$1:" "${@:2}"
}

# give_games_to USER: whoever runs the app owns its games and settings, and may open its devices.
give_games_to() {
    local group edit
    for group in "${DEVICE_GROUPS[@]}"; do
        groupadd --force --system "$group"
        usermod --append --groups "$group" "$1"
    done
    install -d -m 750 "$DATA"
    mkdir -p "${SETTINGS%/*}"
    hand_over "$1" "$DATA" "${SETTINGS%/*}"
    # Root must not write where the app could have left a link.
    as_user "$1" create_if_missing "$SETTINGS" "$(<"$checkout/config/settings.toml")"
    for edit in "${edits[@]}"; do
        as_user "$1" "$edit" "$SETTINGS"
    done
}

# Release 1.0.0 kept it beside the settings. It counts only while their folder is still root's.
move_old_marker() {
    local folder=${SETTINGS%/*}
    if [[ -O $folder && -f $folder/desktop-was-on ]]; then
        mv "$folder/desktop-was-on" "$DESKTOP_WAS_ON"
    fi
}

# NetworkManager is never installed from here: it could take over the network that is in use.
add_wifi() {
    [[ -x /usr/sbin/NetworkManager ]] || return 0
    need_packages "${WIFI_PACKAGES[@]}"
    install -D -m 755 "$checkout/systemd/hotspot-firewall.sh" "$FIREWALL"
    # NetworkManager waits only for what is in this folder.
    mkdir -p "${FIREWALL_FIRST%/*}"
    ln -sf "$FIREWALL" "$FIREWALL_FIRST"
    install -D -m 644 "$checkout/systemd/wifi-awake.conf" "$WIFI_AWAKE"
    install -m 755 "$checkout/systemd/set-country.sh" "$APP/set-country"
    install -D -m 644 "$checkout/systemd/$NAME-country@.service" "$COUNTRY_UNIT"
    reload_network_manager
}

# The networks that the owner joined stay, since one of them may be the only way in.
remove_wifi() {
    rm -f "$FIREWALL" "$FIREWALL_FIRST" "$FENCED" "$WIFI_AWAKE" "$COUNTRY_UNIT" "$APP/set-country"
    if booted && have nft; then nft delete table inet "$NAME" 2>/dev/null || true; fi
    reload_network_manager
}

# It reads its settings again, and keeps its connections.
reload_network_manager() {
    if booted && systemctl --quiet is-active NetworkManager; then nmcli general reload conf; fi
}

start_at_boot() {
    id "$NAME" &>/dev/null ||
        useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin "$NAME"
    give_games_to "$NAME"
    rm -f "$AUTOSTART"
    add_wifi
    install -D -m 644 "$checkout/systemd/polkit.rules" "$POLKIT"
    install -D -m 644 "$checkout/systemd/$NAME.service" "$UNIT"
    install -D -m 644 "$checkout/systemd/login.conf" "$LOGIN"
    install -D -m 644 <(printf 'Ctrl+Alt+F1 goes back to Table Companion, if it is running.\n\n') "$LOGIN_HINT"
    systemctl --quiet enable "$NAME"
    if boots_to_desktop; then
        touch "$DESKTOP_WAS_ON"
        systemctl --quiet set-default multi-user.target
    fi
    # A first start waits for the reboot: it would take the console that this script may be on.
    if booted && systemctl --quiet is-active "$NAME"; then
        systemctl daemon-reload
        systemctl restart "$NAME" || die "The new version did not start. See: journalctl -u $NAME"
        echo "Upgraded and restarted. The settings and games were kept."
    else
        echo "Installed. The app starts at the next boot: sudo reboot"
    fi
}

start_with_desktop() {
    remove_service
    give_games_to "$1"
    install -D -m 644 "$checkout/systemd/$NAME.desktop" "$AUTOSTART"
    echo "Installed. The app starts with $1's desktop, from the next boot: sudo reboot"
    echo "To boot into the app with no desktop: sudo ./setup.sh install --console"
}

remove_service() {
    [[ -e $UNIT ]] || return 0
    systemctl --quiet disable "$NAME"
    if booted; then systemctl stop "$NAME"; fi
    rm -f "$UNIT" "$POLKIT" "$LOGIN" "$LOGIN_HINT"
    remove_wifi
    if booted; then
        systemctl daemon-reload
        systemctl start getty@tty1.service
    fi
}

install_appliance() {
    local option edits=() console='' desktop_user=''
    for option; do
        case $option in
        --buttons) edits+=(switch_on_buttons) ;;
        --dice) edits+=(switch_on_dice) ;;
        --console) console=yes ;;
        *) die "install takes --buttons, --dice and --console, not $option." ;;
        esac
    done
    check_system "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null)" \
        "$(dpkg --print-architecture 2>/dev/null)" "$(readlink -f /sbin/init)"
    check_root install "$@"
    if [[ ! $console ]] && boots_to_desktop; then
        desktop_user=${SUDO_USER:-root}
        [[ $desktop_user != root ]] ||
            die "Run this with sudo as the desktop's user, or add --console. Nothing was changed."
    fi

    umask 022
    need_packages python3
    check_not_in_memory "$DATA"
    need_packages "${RUN_PACKAGES[@]}" dbus polkitd tzdata udev udisks2
    install_app
    move_old_marker

    install -D -m 644 "$checkout/systemd/udev.rules" "$UDEV"
    if [[ $desktop_user ]]; then start_with_desktop "$desktop_user"; else start_at_boot; fi
    sync # People pull the plug on a Pi.
}

uninstall_appliance() {
    (($# == 0)) || die "uninstall takes no options."
    check_root uninstall
    remove_service
    move_old_marker
    if [[ -e $DESKTOP_WAS_ON ]]; then systemctl --quiet set-default graphical.target; fi
    rm -rf --one-file-system "$APP" "/var/cache/$NAME" "$COMMAND" "$UDEV" "$AUTOSTART" "$COUNTRY"
    rm -f "$DATA/hotspot.json"
    # The user stays too, so that the games keep their owner.
    echo "Uninstalled. The games stay in $DATA and the settings in $SETTINGS."
}

# The tests source this file for its functions.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
    cd / # The working folder may be one that the service can write.
    "$1_appliance" "${@:2}"
fi
