"""An evening that visits every screen and form. Each yield names what is showing."""

from companion.basics.job_reply import Reply as Reply
from companion.games.base import Setup as Setup
from companion.games.regime.track import FACTIONS as FACTIONS
from companion.phones.messages import Listening as Listening
from companion.phones.messages import Online as Online
from companion.storage.stored import PlayInfo as PlayInfo
from companion.ui.screens.device.calibration import TARGETS as TARGETS
from companion.ui.screens.device.checkup import PARTS as PARTS
from hardware.events import Ignored as Ignored
from hardware.events import PinPress as PinPress
from hardware.events import Status as Status
from hardware.sticks import Stick as Stick
from language import _ as _
from tests.phone import Phone as Phone
from tests.plays import NAMES
from tests.plays import TWELVE as TWELVE
from tests.scenes.device import appliance, corrections, device, lost_journal, phones
from tests.scenes.endings import endings
from tests.scenes.ragami import ragami
from tests.scenes.regime import regime
from tests.scenes.reign import reign
from tests.scenes.score_pad import categories, counter, editing, from_afar, no_scores, rounds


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
        from_afar,
        endings,
    ):
        for scene in part(table, names, seats):
            if not scene.startswith("flood"):
                table.watch_flood()
            yield scene
        table.go_home()
