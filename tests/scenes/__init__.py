"""An evening that visits every screen and form. Each yield names what is showing."""

from functools import partial
from itertools import chain

from companion.basics.job_reply import Reply
from companion.games.base import Setup
from companion.games.regime.track import FACTIONS
from companion.phones.messages import Listening, Online
from companion.storage.stored import PlayInfo
from companion.ui.screens.device.calibration import TARGETS
from companion.ui.screens.device.checkup import PARTS
from hardware.events import Ignored, PinPress, Status
from hardware.sticks import Stick
from language import _
from tests.phone import Phone
from tests.plays import NAMES, TWELVE
from tests.scenes.device import appliance, corrections, device, lost_journal, phones
from tests.scenes.ragami import ragami
from tests.scenes.regime import regime
from tests.scenes.reign import reign
from tests.scenes.score_pad import categories, counter, editing, no_scores, rounds


def evening(table, names=NAMES, seats=4):
    yield "first-home"
    for part in (
        reign,
        regime,
        ragami,
        counter,
        rounds,
        categories,
        no_scores,
        editing,
        device,
        appliance,
        phones,
        corrections,
        lost_journal,
    ):
        yield from part(table, names, seats)
        table.go_home()
