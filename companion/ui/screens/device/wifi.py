"""Settings → Wi-Fi lists the networks, joins one, and forgets one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.basics.refusal import Refused
from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.hotspot import Hotspot
from companion.ui.screens.device.wifi_country import ask_country
from companion.ui.screens.device.wifi_tiles import NETWORKS, draw_network
from companion.ui.screens.exact_keyboard import (
    NetworkNameKeyboard,
    PasswordKeyboard,
    check_wpa_password,
)
from companion.ui.toolkit import Choice, Choose, Cue, Page, Screen, short, theme
from companion.ui.toolkit.layout import BESIDE_PAGER, BODY, FOOTER, PAGER, WIDE
from companion.ui.toolkit.theme import LARGE, NORMAL
from hardware.wifi.networks import Network, Security, Survey
from hardware.wifi.trouble import Trouble, WifiFailed
from language import N_, _

LOOK_AGAIN = 3.0  # The screen asks how things stand this often, in seconds.
LEFT_OPEN = 120.0  # After so long, nobody is likely to be watching it.
LOOK_SELDOM = 60.0
NAME_IN_HEADER = 20
UNSUPPORTED = {
    Security.WEP: N_("This network uses WEP, which is too old to be supported"),
    Security.ENTERPRISE: N_("Networks that ask for a user name are not supported"),
}
ADVICE = {
    Trouble.NO_RADIO: N_("Plug in a USB Wi-Fi adapter, or a cable from your router."),
    Trouble.BLOCKED: N_("Look for a switch on the device, or on its Wi-Fi adapter."),
    Trouble.NO_MANAGER: N_("If this lasts, switch the device off and on again."),
    Trouble.NOT_READY: N_("If this lasts, switch the device off and on again."),
}


def _short_name(network: Network) -> str:
    return short(network.name, NAME_IN_HEADER)


def _check_password(network: Network, password: str) -> None:
    if network.security is Security.WPA3:  # It allows a password of any length.
        if not password:
            raise Refused(_("Type the password"))
    elif password or not _may_be_open(network):
        check_wpa_password(password)


def _may_be_open(network: Network) -> bool:
    """Nothing is known of a hidden network until it has been joined."""
    return network.is_hidden and network.strength is None


class WifiScreen(Screen):
    def __init__(self, device: Device, health: Health, hotspot: Hotspot) -> None:
        self.device = device
        self.health = health
        self.hotspot = hotspot
        self.survey: Survey | None = None
        self.networks: list[Network] = []
        self.doing = ""  # It says what the radio is busy with.
        self.is_scanning = False
        self._is_surveying = False

    # Looking

    def opened(self) -> None:
        self._survey()

    def on_top(self) -> None:
        self._look_soon()

    def _look_soon(self) -> None:
        is_watched = self is self.stack.top and self.stack.age < LEFT_OPEN
        self.after(LOOK_AGAIN if is_watched else LOOK_SELDOM, self._look)

    def _look(self) -> None:
        self._look_soon()
        is_busy = self.doing or self.is_scanning or self._is_surveying
        if self is self.stack.top and not is_busy:
            self._survey()

    def _survey(self) -> None:
        self._is_surveying = True
        self.device.ask_radio(lambda radio: radio.survey(), self._hear_survey)

    def _hear_survey(self, survey: Survey | WifiFailed) -> None:
        self._is_surveying = False
        before = self.survey
        survey = self._take(survey)
        if self is not self.stack.top or self.hotspot.is_wanted:
            return
        has_just_come_up = not survey.trouble and (before is None or before.trouble)
        if before is None and survey.needs_country:
            self._ask_country()
        if has_just_come_up:
            self._scan()

    def _take(self, survey: Survey | WifiFailed) -> Survey:
        """Each network keeps its place, so that none moves from under a finger."""
        if isinstance(survey, WifiFailed):
            raise Refused(str(survey))
        self.survey = survey
        places = {network.ssid: place for place, network in enumerate(self.networks)}
        self.networks = sorted(survey.networks, key=lambda new: places.get(new.ssid, len(places)))
        return survey

    def _scan(self) -> None:
        self.is_scanning = True
        self.device.ask_radio(lambda radio: radio.scan(), self._hear_scan)

    def _search(self) -> None:
        assert self.survey
        self._sort_afresh(self.survey)
        self._scan()

    def _sort_afresh(self, survey: Survey | WifiFailed) -> None:
        self.networks = []
        self.page_number = 0
        self.ring = None
        self._take(survey)

    def _hear_scan(self, survey: Survey | WifiFailed) -> None:
        self.is_scanning = False
        self._take(survey)

    # Drawing

    def draw(self, page: Page) -> None:
        page.title = _("Wi-Fi")
        if self.hotspot.is_wanted:
            self._draw_hotspot(page)
        elif self.doing or self.survey is None:
            words = self.doing or _("Looking for networks…")
            page.text(BODY.inset(WIDE), words, LARGE, wrap=True, name="wifi")
        elif self.survey.trouble:
            self._draw_trouble(page, self.survey.trouble)
        else:
            self._draw_networks(page, self.survey)

    def _explain(self, page: Page, heading: str, advice: str) -> None:
        _above, top, below, _below = BODY.inset(WIDE).down(2, 2, 2, 1)
        page.text(top, heading, LARGE, bold=True, wrap=True, name="wifi")
        page.note(below, advice, NORMAL, "center")

    def _draw_hotspot(self, page: Page) -> None:
        advice = _("It cannot join a network meanwhile. Stopping it cuts its phones off.")
        self._explain(page, _("This device is a hotspot for phones"), advice)
        stop = Choice("stop hotspot", _("Stop the hotspot"), self._stop_hotspot, is_drastic=True)
        page.offer(FOOTER, stop, font=LARGE)

    def _stop_hotspot(self) -> None:
        self.hotspot.stop()
        self.survey = None
        self._survey()

    def _draw_trouble(self, page: Page, trouble: Trouble) -> None:
        advice = _(ADVICE[trouble]) if trouble in ADVICE else ""
        self._explain(page, _(trouble.value), advice)
        if trouble is Trouble.SWITCHED_OFF:
            page.main_key(FOOTER, "switch on", _("Switch Wi-Fi on"), self._switch_on)

    def _draw_networks(self, page: Page, survey: Survey) -> None:
        if self.is_scanning:
            page.subtitle = _("Looking for networks…")
        elif survey.joined:
            page.subtitle = _("On {network}", network=_short_name(survey.joined))
        else:
            page.subtitle = _("Not on any Wi-Fi")
        page.right_key = Choice("scan", _("Search"), None if self.is_scanning else self._search)
        if not self.networks and not self.is_scanning:
            page.note(BODY, _("No network is in reach"), NORMAL, "center", name="wifi")
        for rect, network in self.tiles(page, BODY, self.networks, NETWORKS, PAGER):
            draw_network(page, rect, network, partial(self._pick, network))

        hidden, country = BESIDE_PAGER.across(4, 3)
        page.key(hidden, "hidden", _("Hidden network"), self._ask_name, theme.QUIET)
        label = _("Country: {code}", code=survey.country or "–")
        page.key(country, "country", label, self._ask_country, theme.QUIET)

    # Asking the radio

    def _do(self, doing: str, errand: Callable[[Any], object], then: Callable[[Any], None]) -> None:
        """Shows what is being done until the list is up to date again."""

        def hear_survey(outcome: WifiFailed | None, survey: Survey | WifiFailed) -> None:
            self.doing = ""
            self._sort_afresh(survey)
            then(outcome)

        def hear(outcome: WifiFailed | None) -> None:
            self.device.ask_radio(lambda radio: radio.survey(), partial(hear_survey, outcome))

        self.doing = doing
        self.device.ask_radio(errand, hear)

    def _ask_country(self) -> None:
        self.open(ask_country(self._set_country))

    def _set_country(self, code: str) -> None:
        self._do(_("Switching Wi-Fi on…"), lambda radio: radio.set_country(code), self._hear_on)

    def _switch_on(self) -> None:
        if self.survey and self.survey.needs_country:
            self._ask_country()
        else:
            self._do(_("Switching Wi-Fi on…"), lambda radio: radio.switch_on(), self._hear_on)

    def _hear_on(self, failure: WifiFailed | None) -> None:
        _refuse_if(failure)
        self._scan()

    # Joining

    def _pick(self, network: Network) -> None:
        if network.is_stored:
            join = None if network.is_joined else partial(self._rejoin, network)
            choices = [
                Choice("join", _("Join it"), join),
                Choice("forget", _("Forget it"), partial(self._forget, network), is_drastic=True),
            ]
            self.open(Choose(network.name, choices))
        elif network.security in UNSUPPORTED:
            raise Refused(_(UNSUPPORTED[network.security]))
        elif network.security.has_password:
            self._ask_password(network)
        else:
            self._join(network, "")

    def _ask_name(self) -> None:
        names: list[str] = []
        self.open(NetworkNameKeyboard(names.append), lambda: self._pick_by_name(names[0]))

    def _pick_by_name(self, name: str) -> None:
        ssid = name.encode()
        known = {network.ssid: network for network in self.networks}
        self._pick(known.get(ssid, Network(ssid, is_hidden=True)))

    def _ask_password(self, network: Network, wrong: str | None = None) -> None:
        """`wrong` is the password that has just been refused, which may need only a letter."""
        name = _short_name(network)
        if wrong is None:
            question = _("The password for {network}", network=name)
        else:
            question = _("Wrong password for {network}. Try again", network=name)
        hint = _("If it has none, leave this empty") if _may_be_open(network) else ""
        join = partial(self._join, network)
        check = partial(_check_password, network)
        self.open(PasswordKeyboard(question, join, check, wrong or "", hint))

    def _join(self, network: Network, password: str) -> None:
        self._connect(network, password, lambda radio: radio.join(network, password))

    def _rejoin(self, network: Network) -> None:
        self._connect(network, "", lambda radio: radio.rejoin(network))

    def _connect(self, network: Network, password: str, errand: Callable[[Any], object]) -> None:
        doing = _("Joining {network}…", network=network.name)
        self._do(doing, errand, partial(self._hear_joining, network, password))

    def _hear_joining(self, network: Network, password: str, failure: WifiFailed | None) -> None:
        is_wrong = failure is not None and failure.trouble is Trouble.WRONG_PASSWORD
        self.health.wifi_refused_by = network.name if is_wrong else ""
        if is_wrong and network.security.has_password and self is self.stack.top:
            self._ask_password(network, wrong=password)
            self.stack.notices.cue(Cue.REFUSAL)
            return
        _refuse_if(failure)
        self.stack.notices.say(_("Joined {network}", network=_short_name(network)))

    def _forget(self, network: Network) -> None:
        if self.health.wifi_refused_by == network.name:
            self.health.wifi_refused_by = ""
        doing = _("Forgetting {network}…", network=network.name)
        self._do(doing, lambda radio: radio.forget(network), _refuse_if)


def _refuse_if(failure: WifiFailed | None) -> None:
    if failure:
        raise Refused(str(failure))
