#!/bin/sh
# NetworkManager runs this as a connection comes or goes. It fences in the hotspot's guests, and
# has no rules at any other time.
set -eu

interface=$1
event=$2
table="inet table-companion"
# The app gives the hotspot an address only once this names it, so a failure here lets nobody in.
fenced=/run/table-companion-fenced

fence_in() {
    # The page is known by the service that listens, since its port may change.
    nft --file - <<END
add table $table
delete table $table
table $table {
    chain input {
        type filter hook input priority filter
        iifname "$interface" jump guests
    }
    chain guests {
        meta nfproto ipv6 drop
        ct state established accept
        udp dport 67 accept comment "DHCP"
        ip daddr != { 10.42.86.1, 224.0.0.251 } drop
        meta l4proto { tcp, udp } th dport 53 accept comment "DNS"
        udp dport 5353 accept comment "mDNS"
        meta l4proto tcp socket cgroupv2 level 2 "system.slice/table-companion.service" accept
        drop
    }
    # A drop here stands, whatever NetworkManager's own rules for sharing accept.
    chain forward {
        type filter hook forward priority filter
        iifname "$interface" drop
        oifname "$interface" drop
    }
}
END
    echo "$interface $CONNECTION_UUID" >"$fenced"
    chmod 644 "$fenced"
}

take_fence_down() {
    grep -qs "^$interface " "$fenced" || return 0
    rm "$fenced"
    nft "add table $table; delete table $table"
}

# No stranger's network can pose as the hotspot: this is longer than any network's name.
if [ "$event" = pre-up ] && [ "$CONNECTION_ID" = "Table Companion hotspot for phones" ]; then
    fence_in
elif [ "$event" = pre-up ] || [ "$event" = down ]; then
    take_fence_down
fi
