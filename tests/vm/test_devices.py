"""Panels, buttons, the roller, light and sound, through the kernel's own interfaces."""

import json
import re
import time

import pytest

from companion.ui.contacts import CHATTER
from hardware.buttons import DEBOUNCE
from hardware.events import Status
from hardware.faults import Fault
from hardware.tunes import TUNES
from tests.vm.machine import SERVICE, SETTINGS
from tests.vm.players import BUTTONS, PINS, WIRED

BRIGHTNESS = "/sys/class/backlight/10-0045/brightness"
SOUND_DRIVER = "/sys/bus/pci/drivers/snd_hda_intel"
SOUND_CARD_NAME = "/sys/class/sound/card0/id"
RESISTIVE = """
[touch]
x_range = [200, 3900]
y_range = [300, 3700]
swap_xy = true
invert_x = true
"""


@pytest.mark.parametrize(
    ("kind", "settings", "on_panel"),
    [
        ("absolute mouse", None, lambda x, y: (x * 4095, y * 4095)),
        ("resistive", RESISTIVE, lambda x, y: (200 + y * 3700, 300 + (1 - x) * 3400)),
    ],
    ids=["poses as a mouse", "resistive, swapped and mirrored"],
)
def test_other_panels_tap_where_the_finger_is(machine, players_at, kind, settings, on_panel):
    machine.start_afresh(settings)
    players = players_at(machine)
    players.on_panel = on_panel
    machine.guest("plug_panel", 4096, 4096, kind)
    try:
        machine.sh("udevadm settle; sleep 3")
        players.touch("Reign", "Start", "End turn", "Undo", "End turn", "Menu")
        players.assert_saved_the_same()
    finally:
        machine.guest("plug_panel", *machine.size)


@pytest.mark.parametrize("source", ["button", "finger", "key"])
def test_a_stall_turns_no_tap_into_a_hold_and_no_hold_into_a_tap(machine, mid_game, source):
    def undo(down):
        if source == "button":
            machine.guest("button", PINS["undo"], down)
        elif source == "finger":
            machine.guest("finger", *(players.place("Undo") if down else ()))
        else:
            machine.send("key", down=down, key={"type": "qcode", "data": "backspace"})

    players = mid_game(BUTTONS)
    players.touch("End turn")
    process = machine.service()
    with machine.plugged("usb-kbd"):
        undo(True)
        time.sleep(0.15)
        machine.guest("send_signal", process, "SIGSTOP")
        undo(False)
        machine.sh(f"sleep 2; kill -CONT {process}")
        players.expect_press("undo")
        players.look()

        machine.guest("send_signal", process, "SIGSTOP")
        undo(True)
        time.sleep(1.2)
        undo(False)
        machine.sh(f"sleep 1; kill -CONT {process}")
        players.expect_press("undo", hold=1.2)
        players.look()
    assert players.reads("countdown") == "9"


def test_a_chattering_button_counts_once(machine, mid_game):
    players, tries = mid_game(BUTTONS), 0
    players.touch("Menu", "Home", "Ragami", "Start")
    for _ in range(20):
        slowest_bounce = machine.guest("press", PINS["seat1"], 0.08, 3)
        if slowest_bounce < DEBOUNCE:
            tries += 1
            players.expect_press("seat1")
        else:  # The emulator was held up, so that was not chatter, and may count as it likes.
            plays = json.loads(machine.sh(f"{SERVICE} export | {SERVICE} score --json -"))
            for _ in range(plays[-1]["seats"][0]["vp"] - players.play.state.vp[0]):
                players.expect_press("seat1")
        players.look()
        if tries == 5:
            return
    pytest.fail("the emulator is too slow to make chatter")


def test_a_chattering_panel_counts_once_and_two_quick_taps_twice(machine, players_at):
    machine.start_afresh()
    players = players_at(machine)
    players.look()
    players.touch("Ragami", "Start")
    machine.guest("taps", *players.place("+1 1"), 2, 0.04, 0.08)
    players.expect("+1 1", "+1 1")
    players.look()
    tries = 0
    for _ in range(20):
        longest_break = machine.guest("taps", *players.place("+1 0"), 3, 0.01, 0.02)
        if longest_break < CHATTER:
            tries += 1
            players.expect("+1 0")
        else:  # The emulator was held up, so that was not chatter, and may count as it likes.
            plays = json.loads(machine.sh(f"{SERVICE} export | {SERVICE} score --json -"))
            for _ in range(plays[-1]["seats"][0]["vp"] - players.play.state.vp[0]):
                players.expect("+1 0")
        players.look()
        if tries == 3:
            players.assert_saved_the_same()
            return
    pytest.fail("the emulator is too slow to make chatter")


def test_buttons_show_at_contact(machine, mid_game):
    players = mid_game(BUTTONS)
    resting = players.expected()
    for button in ("seat4", "next"):  # Nobody sits in seat 4, so even a hold changes no score.
        machine.guest("button", PINS[button], True)
        machine.until(lambda: not players.sees(resting), 10)
        machine.guest("button", PINS[button], False)
        players.look()


def test_pins_and_a_backlight_that_come_late_are_picked_up(machine, players_at):
    machine.sh(f"systemctl stop {SERVICE}; modprobe -r gpio-sim panel_light")
    try:
        machine.start_afresh(BUTTONS)
        players = players_at(machine)
        players.hear(Status("buttons", "no buttons", Fault.MISSING))  # so no header speaks of them
        players.look()
        players.touch("Reign", "Start", "End turn")
    finally:
        machine.sh("modprobe -a gpio-sim panel_light; udevadm settle; sleep 5")
    players.hear(Status("buttons", "8 buttons"))
    players.press("go")
    players.touch("Menu", "Settings", "Brightness −", "Brightness −")
    assert machine.sh(f"cat {BRIGHTNESS}") == "204"
    machine.sh(f"echo 10 >{BRIGHTNESS}")  # as systemd may, late in the boot
    machine.until(lambda: machine.sh(f"cat {BRIGHTNESS}") == "204", 30)


def test_a_usb_roller_may_come_and_go(machine, mid_game):
    players = mid_game(WIRED)
    players.touch("Battle", "level 0 1", "level 1 2")
    for text, dice in (("Rolled: 4\r\n", (4,)), ("DIE 1: 2\r\nTOTAL: 2\r\n", (2,))):
        with machine.connect("roller") as roller, machine.plugged("usb-serial", chardev="roller"):
            print(text, end="", file=roller, flush=True)
            players.roll(*dice)
            players.look()
    players.touch("Confirm")
    players.assert_saved_the_same()


def test_with_the_shipped_settings_a_roller_can_give_a_blank_power_die(machine, players_at):
    machine.start_afresh()
    machine.sh(f"""sed -i 's/^port = ""/port = "auto"/' {SETTINGS}; systemctl restart {SERVICE}""")
    players = players_at(machine)
    players.look()
    players.touch("Ragami", "Start", "Resolve 0", "Calculator", "die 3", "power", "twice")
    with machine.connect("roller") as roller, machine.plugged("usb-serial", chardev="roller"):
        for value, power in ((2, "0"), (6, "2")):
            print(f"ROLL {value}", file=roller, flush=True)
            players.roll(value)
            players.look()
            assert players.reads("power") == power


def test_the_light_flashes_the_buzzer_plays_and_an_idle_app_sleeps(machine, mid_game):
    mid_game(WIRED)
    light, buzzer = machine.guest("outputs_after_press", PINS["seat4"], 8)  # a refusal
    assert light == [1, 0, 1, 0]
    waves = sum(note.hertz * note.seconds for note in TUNES["refusal"])
    assert (0.3 * waves < sum(buzzer) < 3 * waves, buzzer[-1]) == (True, 0)
    time.sleep(10)
    assert machine.guest("wakes_a_second", machine.service(), 20) <= 3


def test_another_pin_factory_can_be_chosen(machine, mid_game):
    machine.override("[Service]\nEnvironment=GPIOZERO_PIN_FACTORY=lgpio\n")
    try:
        players = mid_game(WIRED)
        assert "_lgpio" in machine.sh(f"cat /proc/{machine.service()}/maps")
        players.press("go", "undo")
        players.hold("undo")
    finally:
        machine.override("")


def test_the_chosen_card_sounds(machine, mid_game):
    sound = machine.folder / "sound.wav"
    players = mid_game('[feedback]\nsound_card = "intel"\n')
    time.sleep(5)
    start = sound.stat().st_size
    players.touch("seat 1", "Out")
    machine.until(lambda: any(sound.read_bytes()[start:]), 30)


def test_a_card_that_poses_as_hdmi_is_held_open_for_a_game_and_no_longer(machine, mid_game):
    def is_open():
        return machine.sh("cat /proc/asound/card0/pcm0p/sub0/status") != "closed"

    sound = machine.folder / "sound.wav"
    machine.sh(f"until [ -e {SOUND_CARD_NAME} ]; do sleep 1; done")  # Its driver comes late.
    machine.sh(f"systemctl stop {SERVICE}; printf vc4hdmi0 >{SOUND_CARD_NAME}")
    try:
        players = mid_game()
        machine.until(is_open, 30)
        time.sleep(5)
        player = machine.sh("pgrep -x aplay")
        start = sound.stat().st_size
        players.touch("End turn")
        machine.until(lambda: any(sound.read_bytes()[start:]), 30)
        time.sleep(5)
        assert is_open()
        assert machine.sh("pgrep -x aplay") == player
        players.touch("Menu", "Home")
        machine.until(lambda: not is_open(), 30)
    finally:
        machine.sh(f"printf Intel >{SOUND_CARD_NAME}")


def test_doctor_knows_the_running_app_the_sound_cards_and_the_user(machine, mid_game):
    def doctor():
        output = machine.sh(f"{SERVICE} doctor", fails=True)  # for its software renderer
        return output, re.findall(r"(?m)^FAIL (\w+)", output)

    mid_game(WIRED)
    with machine.connect("roller"), machine.plugged("usb-serial", chardev="roller"):
        output, failures = doctor()
    assert failures == ["renderer"]
    assert output.count("held by the running app") == 2
    assert re.search(r"ok +sound .*opens \(cards: Intel\)", output)

    card = machine.sh(f"basename {SOUND_DRIVER}/0000*")
    machine.sh(f"echo {card} >{SOUND_DRIVER}/unbind; gpasswd -d {SERVICE} gpio")
    try:
        output, failures = doctor()
    finally:
        machine.sh(f"echo {card} >{SOUND_DRIVER}/bind; gpasswd -a {SERVICE} gpio")
    assert re.search("note +sound +no sound card", output)
    assert re.search(f"FAIL GPIO.*\n.*usermod -aG gpio {SERVICE},", output)
