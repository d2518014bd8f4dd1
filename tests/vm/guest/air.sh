#!/bin/sh
# Makes the world around the device: three simulated radios, and a wired network behind it.
# The device keeps wlan0. A router and a phone each have a radio, in a namespace of their own.
set -eu

modprobe mac80211_hwsim radios=3
for place in router phone behind; do
    ip netns add $place
    ip -n $place link set lo up
done
iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name router
iw phy "$(cat /sys/class/net/wlan2/phy80211/name)" set netns name phone

# network INTERFACE NUMBER SETTING...
network() {
    echo "bss=$1" | sed 's/^bss=wlan1$/interface=wlan1\nchannel=6\nhw_mode=g/'
    echo "bssid=02:00:00:00:01:0$2"
    shift 2
    printf '%s\n' "$@"
}
wpa2="wpa=2
rsn_pairwise=CCMP"
{
    network wlan1 0 ssid=Home "$wpa2" "wpa_passphrase=Ab 1;\\\$x"
    network modern 1 ssid=Modern "$wpa2" wpa_key_mgmt=SAE ieee80211w=2 sae_password=third
    network attic 2 ssid=attic ignore_broadcast_ssid=1 "$wpa2" wpa_passphrase=upstairs
    network cafe 3 ssid2=2d633a5c66e9 # This is -c:\f and a byte that is not UTF-8.
    network office 4 ssid=Office "$wpa2" wpa_key_mgmt=WPA-EAP ieee8021x=1 eap_server=1
} >/run/hostapd.conf
ip netns exec router hostapd -B /run/hostapd.conf
number=0
for interface in wlan1 modern attic cafe; do
    number=$((number + 1))
    ip -n router address add 192.168.$number.1/24 dev $interface
    ranges="${ranges:-} --dhcp-range=192.168.$number.20,192.168.$number.20"
done
# shellcheck disable=SC2086 # Each range is a word.
ip netns exec router dnsmasq --port=0 --leasefile-ro --no-ping --pid-file= $ranges

ip link add wire type veth peer name wire netns behind
ip address add 192.168.9.20/24 dev wire
ip link set wire up
ip -n behind address add 192.168.9.1/24 dev wire
ip -n behind link set wire up
ip -n behind route add default via 192.168.9.20

# The machine's own network card is the phone's, and carries only what its browser asks for.
for card in /sys/bus/virtio/drivers/virtio_net/virtio*/net/*; do
    [ -e "$card" ] || continue
    ip link set "${card##*/}" netns phone name browser
    ip -n phone address add 10.0.2.15/24 dev browser
    ip -n phone link set browser up
done
