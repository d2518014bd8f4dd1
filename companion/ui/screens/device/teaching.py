"""Teaching the device its buttons: each in turn is pressed, or skipped."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.ui.device import Device
from companion.ui.health import Health, button_name
from companion.ui.toolkit import Choice, Form, Page, theme
from companion.ui.toolkit.layout import BODY, FOOTER, KEY, TIGHT, Rect
from companion.ui.toolkit.theme import HEADLINE, NORMAL, SMALL
from hardware.events import CORE_BUTTONS, SEAT_BUTTONS
from language import _, ngettext

BUTTONS = (*CORE_BUTTONS, *SEAT_BUTTONS)
# The buttons do nothing else meanwhile, so teaching ends by itself after this many idle seconds.
PATIENCE = 90


class TeachingDraft(Struct, frozen=True):
    wired_to: str
    pins: tuple[int | None, ...] = ()  # They follow BUTTONS, with None for one that was skipped.

    def pin_of(self, button: str) -> int | None:
        """Returns a button's pin, or None if it was skipped or has not been reached."""
        index = BUTTONS.index(button)
        return self.pins[index] if index < len(self.pins) else None

    def button_on(self, pin: int) -> str | None:
        if pin not in self.pins:
            return None
        return BUTTONS[self.pins.index(pin)]

    @property
    def taught_count(self) -> int:
        return len(self.pins) - self.pins.count(None)

    @property
    def works_without_touch(self) -> bool:
        can_press = self.pin_of("go") is not None
        can_move = self.pin_of("prev") is not None or self.pin_of("next") is not None
        return can_press and can_move


class Teaching(Form[TeachingDraft]):
    def __init__(self, device: Device, health: Health) -> None:
        super().__init__(TeachingDraft(device.config.buttons.wired_to))
        self.device = device
        self.health = health

    def opened(self) -> None:
        self._listen()

    def closed(self) -> None:
        self.device.use_saved_config()

    def _listen(self) -> None:
        config = self.device.config
        buttons = replace(config.buttons, wired_to=self.draft.wired_to)
        self.device.use_on_trial(replace(config, buttons=buttons), hears_every_pin=True)
        self.after(PATIENCE, self.close)

    def hear_pin(self, pin: int) -> None:
        """Gives a new pin to the next button. Once taught, GO skips one and UNDO goes back."""
        button = self.draft.button_on(pin)
        if button is None:
            self._take(pin, by_button=True)
        elif button == "go":
            self._take(None, by_button=True)
        elif button == "undo":
            self.undo()
        else:
            raise Refused(_("That one is {button} already", button=button_name(button)))

    def _take(self, pin: int | None, by_button: bool = False) -> None:
        self.change(pins=(*self.draft.pins, pin))
        self.stack.notices.tick()
        self.after(PATIENCE, self.close)
        if len(self.draft.pins) < len(BUTTONS):
            return
        # Someone who teaches by the buttons alone may have a screen whose touch is out of order.
        if by_button and not self.draft.works_without_touch:
            self.close()
            raise Refused(_("Nothing has changed: buttons alone need GO, and PREV or NEXT"))
        self._done()

    def _flip_wiring(self) -> None:
        wired_to = "3.3v" if self.draft.wired_to == "ground" else "ground"
        self.begin(TeachingDraft(wired_to))
        self._listen()

    def _done(self) -> None:
        draft = self.draft
        count = draft.taught_count
        core_pins = {button: draft.pin_of(button) for button in CORE_BUTTONS}
        seat_pins = tuple(draft.pin_of(button) for button in SEAT_BUTTONS)
        try:
            self.device.change(
                "buttons", enabled=count > 0, seats=seat_pins, wired_to=draft.wired_to, **core_pins
            )
        finally:
            self.close()
        self.stack.notices.say(ngettext("{n} button is taught", "{n} buttons are taught", count))

    def draw(self, page: Page) -> None:
        draft = self.draft
        page.title = _("Teach the buttons")
        page.right_key = Choice("undo", _("Undo"), self.undo) if draft.pins else None
        lamps, question, hint, wiring = BODY.down(KEY, 1, KEY, KEY)
        self._draw_lamps(page, lamps)
        page.text(question, self._question(), HEADLINE, bold=True, wrap=True, name="question")
        if draft.pin_of("go") is not None:
            page.note(hint, _("If you have no such button, press GO to skip it"), NORMAL, "center")
        if draft.taught_count == 0:
            label = _("Mine are wired to 3.3 V, not to ground")
            page.switch(wiring, "3.3v", label, draft.wired_to != "ground", self._flip_wiring)
        skip, done = FOOTER.columns(2)
        page.key(skip, "skip", _("Skip this one"), partial(self._take, None))
        finish = self._done if draft.pins else None
        page.key(done, "done", _("That is all of them"), finish, theme.CHOSEN)

    def _draw_lamps(self, page: Page, area: Rect) -> None:
        asked_for = len(self.draft.pins)
        for index, rect in enumerate(area.columns(len(BUTTONS), TIGHT)):
            button = BUTTONS[index]
            page.tile(rect, theme.TEXT, index == asked_for)
            name, below = rect.inset(TIGHT, TIGHT).rows(2, 0)
            page.text(name, button_name(button), SMALL, bold=True)
            if index < asked_for:
                self._draw_pin(page, below, button)

    def _draw_pin(self, page: Page, rect: Rect, button: str) -> None:
        pin = self.draft.pin_of(button)
        if pin is None:
            page.text(rect, _("none"), SMALL, theme.MUTED, name=button)
        else:
            page.text(rect, _("GPIO{pin}", pin=pin), SMALL, theme.GOOD, name=button)

    def _question(self) -> str:
        status = self.health.parts.get("teaching")
        if status is None:
            return _("One moment…")
        if not status.ok:
            return status.text
        asked_for = BUTTONS[len(self.draft.pins)]
        return _("Press the button for {button}", button=button_name(asked_for))
