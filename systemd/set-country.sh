#!/bin/sh
# Sets the country whose rules the Wi-Fi radio follows. The app chooses the code, and root runs this.
set -eu

code=$1
case $code in
[A-Z][A-Z]) grep -q "^${code}[[:space:]]" /usr/share/zoneinfo/iso3166.tab ;;
*) false ;;
esac || {
    echo "That is not a country's code." >&2
    exit 1
}

if command -v raspi-config >/dev/null; then
    raspi-config nonint do_wifi_country "$code"
else
    echo "options cfg80211 ieee80211_regdom=$code" >/etc/modprobe.d/table-companion.conf
fi
# raspi-config may skip this: to ischroot, a unit with its own mounts looks like a chroot.
iw reg set "$code"
sync # People pull the plug on a Pi.
