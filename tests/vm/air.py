"""The simulated radios around a machine: a router's networks, a phone, and a network behind."""

import hashlib
import json
import shlex

from companion.phones.party import USUAL_PORT
from tests.wifi import Router

HOME = Router(b"Home", "Ab 1;\\$x")
MODERN = Router(b"Modern", "third", "wpa3")
ATTIC = Router(b"attic", "upstairs", is_hidden=True)
CAFE = Router(b"-c:\\f\xe9", kind="open")
OFFICE = Router(b"Office", kind="enterprise")
ROUTERS = (HOME, MODERN, ATTIC, CAFE, OFFICE)  # guest/air.sh makes these.

VISITOR = "/usr/bin/python3 /srv/guest/visitor.py"
UNIT = f"""
[Unit]
Before=NetworkManager.service
[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=modprobe virtio_net
ExecStart=udevadm settle --timeout 600
ExecStart=/srv/guest/air.sh
ExecStart=systemd-run {VISITOR} listen 22 5353 8000
ExecStart=systemd-run ip netns exec behind {VISITOR} listen 80
ExecStart=systemd-run ip netns exec phone {VISITOR} proxy {USUAL_PORT}
[Install]
WantedBy=multi-user.target
"""
TAKE_LEASE = """#!/bin/sh
[ "$1" = bound ] || exit 0
ip address flush dev wlan2 scope global
ip address add "$ip/24" dev wlan2
ip route replace default via "$router"
"""


class Air:
    def __init__(self, machine):
        """Fits the radios, for every boot. The device's starts blocked, as a new Pi's does."""
        self.machine = machine
        machine.write("/etc/systemd/system/air.service", UNIT)
        machine.write("/srv/take-lease", TAKE_LEASE)
        machine.sh("chmod +x /srv/take-lease; systemctl stop NetworkManager")
        machine.sh("systemctl enable --now air && systemctl start NetworkManager")
        machine.sh("nm-online --wait-for-startup --timeout 120")  # As it starts, it unblocks.
        machine.sh("rfkill block $(cat /sys/class/net/wlan0/phy80211/rfkill*/index); sync")
        machine.until(lambda: machine.sh("nmcli radio wifi") == "disabled")

    def on_phone(self, command, **options):
        return self.machine.sh(f"ip netns exec phone {command}", **options)

    def phone_joins(self, name, password):
        """Returns the phone's address. Only a key made from the password enters the machine."""
        key = hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32).hex()
        self.machine.write("/run/phone.conf", f'network={{\nssid="{name}"\npsk={key}\n}}\n')
        self.machine.sh("kill $(cat /run/phone.pid) && sleep 3", fails=None)
        self.on_phone("wpa_supplicant -B -P /run/phone.pid -i wlan2 -c /run/phone.conf")
        self.on_phone("busybox udhcpc -i wlan2 -n -q -t 30 -s /srv/take-lease")
        return self.on_phone("ip -4 -brief address show wlan2").split()[-1]

    def reached_from(self, namespace, places):
        command = f"ip netns exec {namespace} {VISITOR} reach {shlex.join(places)}"
        return json.loads(self.machine.sh(command))

    def connection(self):
        """Returns the name of the profile by which the device's radio is connected."""
        shown = self.machine.sh("nmcli -g GENERAL.STATE,GENERAL.CONNECTION device show wlan0", None)
        state, _newline, name = shown.partition("\n")
        return name if state.startswith("100") else None

    def profiles(self):
        rows = self.machine.sh("nmcli -g TYPE,NAME connection").splitlines()
        return sorted(row.partition(":")[2] for row in rows if row.startswith("802-11"))
