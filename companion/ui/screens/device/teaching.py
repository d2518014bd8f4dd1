"""Teaching it the buttons: each in turn is pressed, or skipped."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.ui.device import Device
from companion.ui.health import Health, button_name
from companion.ui.toolkit import Choice, Form, Page, theme
from companion.ui.toolkit.layout import BODY, FOOTER, KEY, TIGHT
from companion.ui.toolkit.theme import HEADLINE, NORMAL, SMALL
from hardware.events import CORE_BUTTONS, SEAT_BUTTONS
from language import _, ngettext

BUTTONS = (*CORE_BUTTONS, *SEAT_BUTTONS)
PATIENCE = 90  # seconds; the buttons do nothing else meanwhile, so this must end by itself


class Taught(Struct, frozen=True):
    wired_to: str
    pins: tuple[int | None, ...] = ()


class Teaching(Form[Taught]):
    def __init__(self, device: Device, health: Health) -> None:
        super().__init__(Taught(device.config.buttons.wired_to))
        self.device, self.health = device, health

    def opened(self) -> None:
        config = self.device.config
        self.device.use(
            replace(config, buttons=replace(config.buttons, wired_to=self.draft.wired_to)), True
        )
        self.after(PATIENCE, self.close)

    def closed(self) -> None:
        self.device.use(self.device.config, False)

    def hear_pin(self, pin: int) -> None:
        """Once GO and UNDO are known, they skip and go back."""
        known = dict(zip(self.draft.pins, BUTTONS, strict=False)).get(pin)
        if known == "undo":
            self.undo()
        elif known and known != "go":
            raise Refused(_("That one is {button} already", button=button_name(known)))
        else:
            self._take(None if known else pin, by_button=True)

    def _take(self, pin: int | None, by_button: bool = False) -> None:
        self.change(pins=(*self.draft.pins, pin))
        self.stack.notices.tick()
        self.after(PATIENCE, self.close)
        if len(self.draft.pins) < len(BUTTONS):
            return
        go, _undo, prev, next_ = self.draft.pins[: len(CORE_BUTTONS)]
        if by_button and (go is None or prev is next_ is None):  # Touch may be out of order.
            self.close()
            raise Refused(_("Nothing has changed: buttons alone need GO, and PREV or NEXT"))
        self._done()

    def _flip_wiring(self) -> None:
        self.begin(Taught("3.3v" if self.draft.wired_to == "ground" else "ground"))
        self.opened()

    def _done(self) -> None:
        pins = (*self.draft.pins, *[None] * (len(BUTTONS) - len(self.draft.pins)))
        core, count = dict(zip(CORE_BUTTONS, pins, strict=False)), len(pins) - pins.count(None)
        try:
            self.device.change(
                "buttons",
                enabled=count > 0,
                seats=pins[len(core) :],
                wired_to=self.draft.wired_to,
                **core,
            )
        finally:
            self.close()
        self.stack.notices.say(ngettext("{n} button is taught", "{n} buttons are taught", count))

    def draw(self, page: Page) -> None:
        page.title = _("Teach the buttons")
        page.right_key = Choice("undo", _("Undo"), self.undo) if self.draft.pins else None
        pins, status = self.draft.pins, self.health.parts.get("teaching")
        lamps, question, hint, wiring = BODY.down(KEY, 1, KEY, KEY)
        for at, rect in enumerate(lamps.columns(len(BUTTONS), TIGHT)):
            page.tile(rect, theme.TEXT, at == len(pins))
            name, pin = rect.inset(TIGHT, TIGHT).rows(2, 0)
            page.text(name, button_name(BUTTONS[at]), SMALL, bold=True)
            if at < len(pins):
                words = _("none") if pins[at] is None else _("GPIO{pin}", pin=pins[at])
                ink = theme.MUTED if pins[at] is None else theme.GOOD
                page.text(pin, words, SMALL, ink, name=BUTTONS[at])
        words = _("Press the button for {button}", button=button_name(BUTTONS[len(pins)]))
        if not (status and status.ok):
            words = status.text if status else _("One moment…")
        page.text(question, words, HEADLINE, bold=True, wrap=True, name="question")
        if pins and pins[0] is not None:
            page.note(hint, _("If you have no such button, press GO to skip it"), NORMAL, "center")
        if not any(pin is not None for pin in pins):
            label = _("Mine are wired to 3.3 V, not to ground")
            page.switch(wiring, "3.3v", label, self.draft.wired_to != "ground", self._flip_wiring)
        skip, done = FOOTER.columns(2)
        page.key(skip, "skip", _("Skip this one"), partial(self._take, None))
        page.key(done, "done", _("That is all of them"), self._done if pins else None, theme.CHOSEN)
