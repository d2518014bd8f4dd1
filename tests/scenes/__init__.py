"""An evening that visits every screen and form. Each yield names what is showing."""

from tests.plays import NAMES
from tests.scenes.device import appliance, corrections, device, lost_journal, phones
from tests.scenes.endings import endings
from tests.scenes.imported import from_a_log
from tests.scenes.ragami import ragami
from tests.scenes.regime import regime
from tests.scenes.reign import reign
from tests.scenes.score_pad import categories, counter, editing, from_afar, no_scores, rounds
from tests.scenes.seats import moving_seats
from tests.scenes.ties import deleting_a_round, editing_ties, lower_ties, ties
from tests.scenes.wifi import hotspot, wifi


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
        wifi,
        hotspot,
        corrections,
        lost_journal,
        from_afar,
        endings,
        ties,
        lower_ties,
        editing_ties,
        deleting_a_round,
        moving_seats,
        from_a_log,
    ):
        for scene in part(table, names, seats):
            if not scene.startswith("flood"):
                table.watch_flood()
            yield scene
        table.go_home()
