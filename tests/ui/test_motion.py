"""Moments and Table view, as the toolkit gives them to any board."""

import pytest

from companion.ui.toolkit import Cue, Moment, Screen, motion
from companion.ui.toolkit.layout import BODY, FOOTER, TABLE_AREA

SLIDE = Moment("slide", Cue.FALL, seconds=1)


class Stage:
    """A board whose one key counts its presses."""

    is_board = True
    has_table_view = True
    presses = 0
    takes_go = False

    def press(self):
        self.presses += 1

    def draw(self, page):
        page.text(BODY, self.progress_of(SLIDE), name="progress")
        page.main_key(FOOTER, "count", "Count", self.press)

    def draw_table_view(self, page):
        page.title = "The last entry"
        page.text(TABLE_AREA, self.presses, name="presses")
        if self.takes_go:
            page.go = self.press


class StageScreen(Stage, Screen):
    pass


@pytest.fixture
def stage(table):
    screen = StageScreen()
    table.app.view.act(lambda: table.app.stack.show(screen))
    table.wait(1)
    return screen


def slide(table, stage):
    table.app.view.act(lambda: stage.play_moment(SLIDE))


def test_a_moment_has_sixty_frames_a_second_and_then_nothing_is_due(table, stage):
    at_rest = table.app.timers.deadline()
    slide(table, stage)
    frames = []
    while table.app.stack.motion.is_moving:
        frames.append(float(table.reads("progress")))
        table.wait(table.app.timers.deadline() - table.now)
    assert frames == pytest.approx([frame / 60 for frame in range(60)], abs=1e-6)
    assert (table.reads("progress"), table.app.timers.deadline()) == ("None", at_rest)
    assert table.cues == ["fall"]


@pytest.mark.parametrize(
    ("interrupt", "presses"),
    [
        (lambda table: table.touch("count", after=0.1), 1),
        (lambda table: table.press("go", after=0.1), 1),
        (lambda table: table.finger(True, *BODY.centre), 0),
        (lambda table: table.roll(3), 0),
    ],
    ids=["a key", "a button", "a touch elsewhere", "a roll"],
)
def test_play_never_waits_for_a_moment(table, stage, interrupt, presses):
    slide(table, stage)
    interrupt(table)
    assert (table.reads("progress"), stage.presses) == ("None", presses)


def test_a_moment_waits_for_its_screen_and_ends_when_that_is_covered(table, stage):
    cover = StageScreen()
    stage.open(cover)
    slide(table, stage)
    assert (table.app.stack.motion.is_moving, table.cues) == (False, [])
    cover.close()
    assert (table.app.stack.motion.is_moving, table.cues) == (True, ["fall"])
    stage.open(cover)
    cover.close()
    assert not table.app.stack.motion.is_moving


def test_with_motion_off_a_moment_is_only_its_sound(table):
    table.touch("Settings", "Motion")
    table.restart()
    stage = StageScreen()
    table.app.stack.show(stage)
    slide(table, stage)
    assert (table.reads("progress"), table.cues) == ("None", ["fall"])


def test_the_shapes_of_progress_run_from_start_to_end():
    for shape in (motion.slowing, motion.quickening, motion.gently):
        assert (shape(0), shape(1)) == (0, 1)
    assert [motion.during(progress, 0.5, 0.75) for progress in (0, 0.625, 1)] == [0, 0.5, 1]
    assert motion.colour_between("#000000", "#FF8040", 0.25) == "#402010"


@pytest.fixture
def locked(table, stage):
    table.app.stack.is_locked = True
    return stage


def test_table_view_has_no_key_but_the_corner_that_is_held(table, locked):
    assert (list(table.page.controls), table.reads("header")) == (["unlock"], "The last entry")
    table.finger(True, *FOOTER.centre)
    table.wait(1)
    table.finger(False, *FOOTER.centre)
    table.touch("unlock")
    assert (table.reads("presses"), table.reads("header")) == (
        "0",
        "To use the screen, hold Unlock",
    )
    table.touch("unlock", hold=0.8)
    assert table.find("count")


@pytest.mark.parametrize("button", ["go", "next", "prev"])
def test_the_ring_shows_the_keys_first_until_it_goes_back_to_rest(table, locked, button):
    table.press(button)
    assert (table.ring, locked.presses) == ("count", 0)
    table.wait(11)
    assert not table.find("count")
    table.press(button, "go")
    assert table.reads("presses") == "1"


def test_a_board_may_take_go_at_once(table, locked):
    locked.takes_go = True
    table.press("go")
    assert table.reads("presses") == "1"


def test_a_warning_stays_in_sight_in_table_view(table, locked):
    table.app.notices.dangers["saving"] = "Keep the power on"
    assert table.reads("header") == "Keep the power on"


def test_a_board_that_dims_shows_its_table_view_without_locking(table, stage):
    table.wait(11 * 60)
    assert (table.reads("presses"), table.page.controls) == ("0", {})
    table.press("go")
    assert (table.ring, stage.presses) == ("count", 0)
    stage.takes_go = True
    table.press("go", after=11 * 60)
    assert stage.presses == 1
    table.wait(11 * 60)
    table.finger(True, *FOOTER.centre)
    table.finger(False, *FOOTER.centre)
    table.touch("count")
    assert stage.presses == 2
