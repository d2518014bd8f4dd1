"""A browser plays on the installed service, which is otherwise cut off from every network."""

import socket
import time

import zxingcpp

from tests.phones.browser import Browser, chromium
from tests.vm import images
from tests.vm.machine import DATA, PATIENCE, SERVICE, Machine


def test_a_phone_joins_plays_and_comes_back_after_a_power_cut(players_at):
    def listening():
        return machine.sh("awk '$4 == \"0A\" { print $2 }' /proc/net/tcp")

    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with Machine(images.image("trixie"), phones_port=port) as machine, chromium() as browser:
        players = players_at(machine)
        machine.ready()
        machine.booted()
        machine.sh("nm-online --timeout 120")
        players.look()
        players.touch("Ragami", "Start", "Menu", "Phones")
        assert not listening()
        players.touch_unseen("phones on")
        machine.until(lambda: zxingcpp.read_barcodes(players.picture()))
        players.picture().save(images.WORK / "phones.png")
        address, code = zxingcpp.read_barcodes(players.picture())[0].text.split("#")
        assert address == "http://10.0.2.15:8642/"
        players.touch("Back")

        phone = Browser(browser, f"http://127.0.0.1:{port}/#{code}")
        phone.tap("sit 1", "resolve", "die 4")
        phone.scores(0, 4)
        players.expect("Resolve 1", "die 4")
        players.look()
        players.touch("+1 0")
        phone.scores(1, 4)

        time.sleep(2)
        machine.cut_power()
        phone.says("Offline")
        machine.power_on()
        machine.ready()
        machine.booted()
        phone.shows(".warning", "", PATIENCE)
        phone.tap("+1")
        phone.scores(1, 5)
        players.expect("+1 1")
        players.look()
        players.assert_saved_the_same()
        assert code not in machine.sh(f"journalctl --no-pager; {SERVICE} export")
        assert machine.sh(f"stat -c %a {DATA}/phones.json") == "600"

        players.touch("Menu")
        players.touch_unseen("phones", "phones off", "turn off")
        phone.says("Phones were turned off")
        machine.until(lambda: not listening())
        assert "phones.json" not in machine.sh(f"ls {DATA}")
        assert machine.service("NRestarts") == "0"
