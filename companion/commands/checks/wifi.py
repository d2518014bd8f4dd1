"""Checks the Wi-Fi of an appliance. A cable will do instead, so it only ever gives advice."""

from companion.commands.checks.finding import Finding, Findings
from hardware.wifi import is_ours_to_manage
from hardware.wifi.networks import Survey
from hardware.wifi.trouble import Trouble
from language import _

ON_THE_SCREEN = "On the device, open Settings → Wi-Fi."
NETWORK_MANAGER = "See: journalctl -u NetworkManager"
# Each trouble has its part, by which Health knows it, and its fix.
PARTS = {
    Trouble.NO_RADIO: ("radio", "For Wi-Fi, plug in a USB adapter, or enable it in config.txt."),
    Trouble.SWITCHED_OFF: ("rfkill", ON_THE_SCREEN),
    Trouble.BLOCKED: ("rfkill", "Look for a switch on the device, or on its Wi-Fi adapter."),
}


def check_wifi() -> Findings:
    if is_ours_to_manage():
        from hardware.wifi.radio import Radio  # Importing this here spares every other job.

        yield from findings_in(Radio().survey())


def findings_in(survey: Survey) -> Findings:
    if survey.needs_country:
        yield Finding("note", "country", _("No country is set"), ON_THE_SCREEN)
    in_reach = [
        network for network in survey.networks if network.is_stored and network.strength is not None
    ]
    if survey.trouble:
        part, fix = PARTS.get(survey.trouble, ("Wi-Fi", NETWORK_MANAGER))
        yield Finding("note", part, _(survey.trouble.value), fix)
    elif survey.joined:
        yield Finding("ok", "Wi-Fi", f"on {survey.joined.name}")
    elif survey.is_busy:
        yield Finding("ok", "Wi-Fi", "a hotspot, or joining a network")
    elif in_reach and in_reach[0].security.has_password:
        # NetworkManager does not keep the reason, but this is the usual one.
        text = _("{network} is in reach, but is not joined", network=in_reach[0].name)
        yield Finding("note", "password", text, ON_THE_SCREEN)
    else:
        yield Finding("ok", "Wi-Fi", "on no network")
