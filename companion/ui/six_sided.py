"""Offering to put right a roller that is set up wrongly."""

from collections.abc import Callable

from companion.basics.refusal import Refused
from companion.ui.device import Device
from companion.ui.toolkit import Choice, Choose
from companion.ui.toolkit.dice import SIX_SIDES
from language import _


def needs_six_sides(value: int, die: range) -> bool:
    return value in SIX_SIDES and value not in die


class SixSidedOffer(Choose):
    def __init__(self, device: Device, value: int, decline: Callable[[], object]) -> None:
        self._device = device
        question = _("Rolled {value}, which is too high. Is the roller six-sided?", value=value)
        hint = _("If so, it can stand in fairly for this die")
        answers = [
            Choice("six-sided", _("Yes: switch to six-sided"), self._switch),
            Choice("no", _("No"), decline),
        ]
        super().__init__(question, answers, hint)

    def _switch(self) -> None:
        """The roll that led here is not used: only a high one could, so it would be unfair."""
        self._device.change("dice", six_sided=True)
        self.stack.notices.say(_("The roller is now six-sided. Roll again"))

    def seat(self, seat: int, held: bool) -> None:
        """The board would take the press, and change the game under a half-filled form."""
        raise Refused(_("That press was not counted: finish this page first"))
