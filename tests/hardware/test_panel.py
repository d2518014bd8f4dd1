import os
import struct
from pathlib import Path

import pytest

from hardware import evdev as ev
from hardware.config import TouchConfig
from hardware.evdev import Node
from hardware.events import Activity, Keystroke, Status, Touch
from hardware.faults import Fault
from hardware.panel import Panel

MULTI = Node("multi-touch", x=(0, 800), y=(0, 400), socket="usb-1")
SINGLE = Node("single-touch", x=(100, 900), y=(100, 500), socket="usb-1")
READY = Status("touch", "touch panel ready")
ABSENT = Status("touch", "no touch panel found", Fault.MISSING)
REPORT = (ev.EV_SYN, ev.SYN_REPORT, 0)


def finger(slot, track=None, x=None, y=None):
    codes = (ev.ABS_MT_SLOT, ev.ABS_MT_TRACKING_ID, ev.ABS_MT_POSITION_X, ev.ABS_MT_POSITION_Y)
    values = zip(codes, (slot, track, x, y), strict=True)
    return [(ev.EV_ABS, code, value) for code, value in values if value is not None]


def single(touching, x=None, y=None):
    place = [(ev.EV_ABS, ev.ABS_X, x), (ev.EV_ABS, ev.ABS_Y, y)] if x is not None else []
    return [(ev.EV_KEY, ev.BTN_TOUCH, touching), *place]


class InputFolder:
    """Holds FIFOs that stand in for /dev/input."""

    def __init__(self, folder):
        self.folder = folder
        self.nodes = {}
        self.writers = {}

    def plug(self, name, node):
        self.nodes[name] = node
        os.mkfifo(self.folder / name)

    def probe(self, fd):
        return self.nodes[Path(f"/proc/self/fd/{fd}").readlink().name]

    def send(self, name, *frames):
        if name not in self.writers:
            self.writers[name] = os.open(self.folder / name, os.O_WRONLY | os.O_NONBLOCK)
        data = b""
        for frame in frames:
            for event in (*frame, REPORT):
                data += ev.EVENT.pack(7, 250_000, *event)
        os.write(self.writers[name], data)

    def unplug(self, name):
        (self.folder / name).unlink()
        os.close(self.writers.pop(name))


@pytest.fixture
def inputs(tmp_path):
    inputs = InputFolder(tmp_path)
    yield inputs
    inputs.panel.close()
    for name in list(inputs.writers):
        inputs.unplug(name)


@pytest.fixture
def start(inputs, heard):
    def start(*nodes, **settings):
        inputs.panel = Panel(TouchConfig(**settings), heard.put, inputs.folder, inputs.probe)
        for number, node in enumerate(nodes):
            inputs.plug(f"event{number}", node)
        inputs.panel.start()
        assert heard.take(1) == [READY if inputs.panel.found else ABSENT]

    return start


def places(touches):
    assert all(isinstance(touch, Touch) for touch in touches)
    return [(touch.down, touch.x, touch.y) for touch in touches]


def test_a_finger_is_one_down_and_one_up_however_it_wobbles(start, inputs, heard):
    start(MULTI)
    assert inputs.panel.found
    landing = finger(0, 7, 200, 100) + single(1, 200, 100)
    inputs.send("event0", landing, finger(0, x=300), finger(0, x=400), finger(0, -1) + single(0))
    down, up = heard.take(2)
    assert places([down, up]) == [(True, 0.25, 0.25), (False, 0.5, 0.25)]
    assert (down.finger, down.at, down.raw) == (up.finger, 7.25, (200, 100))
    heard.nothing_more()


def test_two_fingers_are_told_apart(start, inputs, heard):
    start(MULTI)
    inputs.send("event0", finger(0, 1, 0, 0) + finger(1, 2, 800, 400), finger(1, -1), finger(0, -1))
    a, b, b_up, a_up = heard.take(4)
    assert a.finger == a_up.finger != b.finger == b_up.finger
    assert places([b_up, a_up]) == [(False, 1, 1), (False, 0, 0)]


def test_a_tap_on_the_very_same_spot_needs_no_position(start, inputs, heard):
    start(Node("multi-touch", (0, 800), (0, 400), points=((0, 0), (400, 100)), slot=1))
    inputs.send("event0", finger(None, 5))
    assert places(heard.take(1)) == [(True, 0.5, 0.25)]


def test_a_slot_handed_to_a_new_finger_lifts_the_old_one(start, inputs, heard):
    start(MULTI)
    inputs.send("event0", finger(0, 1, 0, 0), finger(0, 2, 800, 400))
    assert places(heard.take(3)) == [(True, 0, 0), (False, 0, 0), (True, 1, 1)]


def test_a_single_touch_panel_is_scaled_and_kept_in_bounds(start, inputs, heard):
    start(SINGLE)
    inputs.send("event0", single(1, 500, 20), single(0))
    assert places(heard.take(2)) == [(True, 0.5, 0), (False, 0.5, 0)]


def test_a_panel_that_poses_as_a_mouse_taps_where_it_is_and_not_where_it_was(start, inputs, heard):
    start(SINGLE)
    for x in (100, 900):
        place = [(ev.EV_ABS, ev.ABS_X, x), (ev.EV_ABS, ev.ABS_Y, 300)]
        inputs.send("event0", [(ev.EV_KEY, ev.BTN_LEFT, 1), *place], [(ev.EV_KEY, ev.BTN_LEFT, 0)])
    assert places(heard.take(4))[::2] == [(True, 0, 0.5), (True, 1, 0.5)]


@pytest.mark.parametrize(
    ("settings", "place"),
    [
        ({"invert_x": True}, (0.75, 0.125)),
        ({"invert_y": True}, (0.25, 0.875)),
        ({"swap_xy": True}, (0.125, 0.25)),
        ({"swap_xy": True, "invert_x": True}, (0.875, 0.25)),
        ({"x_range": (100, 300), "y_range": (200, 0)}, (0.5, 0.75)),
        ({"x_range": (100, 300), "swap_xy": True}, (0.125, 0.5)),
    ],
)
def test_touch_can_be_calibrated_swapped_and_inverted(start, inputs, heard, settings, place):
    start(MULTI, **settings)
    inputs.send("event0", finger(0, 1, 200, 50))
    assert places(heard.take(1)) == [(True, *place)]


def test_catching_up_leaves_no_touch_on_its_way(start, inputs, heard):
    start(MULTI)
    for track in range(50):
        inputs.send("event0", finger(0, track, 0, 0), finger(0, -1))
        inputs.panel.catch_up()
        assert heard.qsize() == 2 * (track + 1)


def test_lost_events_leave_no_finger_down_and_invent_none(start, inputs, heard):
    start(MULTI)
    lost = [(ev.EV_SYN, ev.SYN_DROPPED, 0), *finger(1, 2, 5, 5)]
    inputs.send("event0", finger(0, 1, 0, 0), lost, finger(0, -1), finger(0, 3, 800, 400))
    assert places(heard.take(3)) == [(True, 0, 0), (False, 0, 0), (True, 1, 1)]


def test_a_panel_with_two_nodes_does_not_double(start, inputs, heard):
    start(MULTI, SINGLE)
    inputs.send("event0", finger(0, 1, 400, 200), finger(0, -1))
    inputs.send("event1", single(1, 500, 300), single(0))
    assert places(heard.take(2)) == [(True, 0.5, 0.5), (False, 0.5, 0.5)]
    heard.nothing_more()


def test_a_panel_may_arrive_late_leave_mid_touch_and_come_back(start, inputs, heard):
    start()
    for _ in range(2):
        assert not inputs.panel.found
        inputs.plug("event3", MULTI)
        inputs.panel.rescan()
        assert heard.take(2) == [READY, Activity()]
        inputs.send("event3", finger(0, 1, 0, 0))
        inputs.unplug("event3")
        assert places(heard.take(2)) == [(True, 0, 0), (False, 0, 0)]
        assert heard.take(2) == [ABSENT, Activity()]


def test_keys_and_clicks_give_their_times_and_other_devices_are_not_kept_open(start, inputs, heard):
    start(Node("keys"), Node("other"), Node("mouse"))
    assert (inputs.panel.found, inputs.panel.has_mouse) == (False, True)
    with pytest.raises(OSError, match="No such device"):  # Nobody reads this FIFO.
        inputs.send("event1", [(ev.EV_ABS, ev.ABS_X, 3)])
    inputs.send("event0", [(ev.EV_KEY, 57, 1)])
    assert heard.take(1) == [Keystroke(False, True, 7.25)]
    inputs.send("event2", [(ev.EV_REL, ev.REL_X, 1)])
    assert heard.take(1) == [Activity()]
    inputs.send("event2", [(ev.EV_KEY, ev.BTN_LEFT, 0)])
    assert heard.take(1) == [Keystroke(True, False, 7.25)]
    heard.nothing_more()


def test_plugging_in_a_keyboard_wakes_the_app(start, inputs, heard):
    start()
    inputs.plug("event0", Node("keys"))
    inputs.panel.rescan()
    assert heard.take(1) == [Activity()]


def test_a_device_that_refuses_this_user_is_reported(tmp_path, heard):
    def refuse(fd):
        raise PermissionError

    (tmp_path / "event0").touch()
    panel = Panel(TouchConfig(), heard.put, tmp_path, refuse)
    panel.start()
    panel.close()
    assert heard.take(1) == [
        Status("touch", "touch devices are not open to this user", Fault.DENIED)
    ]


XY = [ev.ABS_X, ev.ABS_Y]
SLOTS = [*XY, ev.ABS_MT_SLOT, ev.ABS_MT_POSITION_X, ev.ABS_MT_POSITION_Y]


def probe(monkeypatch, keys=(), axes=(), traits=(), movements=()):
    def bits(codes):
        return sum(1 << code for code in codes).to_bytes(96, "little")

    def axis(value, high):
        return struct.pack("6i", value, 0, high, 0, 0, 0)

    def ioctl(fd, request, buffer):
        if request == 0x800C450A:  # EVIOCGMTSLOTS
            return buffer[:4] + struct.pack("2i", buffer[0], 0)
        return answers[request].ljust(len(buffer), b"\0")

    # These are the requests as linux/input.h spells them out.
    answers = {
        0x80604521: bits(keys),
        0x400445A0: b"",
        0x80604522: bits(movements),
        0x80604523: bits(axes),
        0x80604509: bits(traits),
        0x81004507: b"usb-1.2/input1",
        0x80184540: axis(5, 4095),
        0x80184541: axis(6, 4095),
        0x8018456F: axis(1, 1),
        0x80184575: axis(0, 799),
        0x80184576: axis(0, 479),
    }
    monkeypatch.setattr("fcntl.ioctl", ioctl)
    return ev.probe(0)


def test_a_multi_touch_panel_is_probed_with_its_ranges_and_state(monkeypatch):
    node = probe(monkeypatch, [ev.BTN_TOUCH], SLOTS, [ev.INPUT_PROP_DIRECT])
    assert node == Node("multi-touch", (0, 799), (0, 479), "usb-1.2", ((0x35, 0x36), (0, 0)), 1)


@pytest.mark.parametrize(("movements", "kind"), [([], "single-touch"), ([ev.REL_X], "mouse")])
def test_a_mouse_that_gives_only_places_is_a_panel(monkeypatch, movements, kind):
    assert probe(monkeypatch, [ev.BTN_LEFT], XY, movements=movements).kind == kind


def test_a_resistive_panel_needs_no_properties(monkeypatch):
    node = probe(monkeypatch, [ev.BTN_TOUCH], XY)
    assert node == Node("single-touch", (0, 4095), (0, 4095), "usb-1.2", ((5, 6),))


@pytest.mark.parametrize(
    ("keys", "axes", "traits", "kind"),
    [
        ([ev.BTN_LEFT, ev.BTN_TOUCH, ev.BTN_TOOL_FINGER], SLOTS, [ev.INPUT_PROP_POINTER], "mouse"),
        ([ev.BTN_LEFT, ev.BTN_TOUCH, ev.BTN_TOOL_FINGER], XY, [], "mouse"),
        ([ev.BTN_LEFT], [], [], "mouse"),
        ([28, 57], [], [], "keys"),
        ([ev.BTN_TOUCH, ev.BTN_TOOL_PEN], XY, [], "other"),
        ([], XY, [], "other"),
    ],
    ids=["touchpad", "old touchpad", "mouse", "keyboard", "drawing tablet", "accelerometer"],
)
def test_other_devices_are_not_taken_for_panels(monkeypatch, keys, axes, traits, kind):
    assert probe(monkeypatch, keys, axes, traits).kind == kind
