"""Wi-Fi, through NetworkManager."""

from pathlib import Path

FIREWALL = Path("/etc/NetworkManager/dispatcher.d/50-table-companion")
NETWORK_MANAGER = Path("/run/NetworkManager")


def is_ours_to_manage() -> bool:
    """Says whether this is an appliance with NetworkManager. A desktop has its own way."""
    return FIREWALL.exists() and NETWORK_MANAGER.exists()
