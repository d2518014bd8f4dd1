"""A newcomer's first commands, on systems that have no Python yet. These need no boot."""

import json
import shlex

import pytest

from tests.vm import images
from tests.vm.images import CLONE, GAME

# Under a virtual screen, the app resumes the game and stays up until it is told to stop.
OPENS = (
    "! xvfb-run --auto-servernum timeout 8 {} >log 2>&1; grep 'Resumed reign' log; grep Drawing log"
)
IS_WHOLE = """
import asyncio, language
from companion.phones.door import Door
from companion.sheets.sheet_files import shipped
async def page(): return Door(None, None)._page
assert {"index.html", "page.js", "page.css"} <= asyncio.run(page()).keys()
assert "wingspan" in shipped()
assert language.in_every_language("Back") == ["Back", "Zurück", "Atrás", "Voltar"]
"""


@pytest.mark.parametrize("suite", ["bookworm", "trixie"])
def test_the_two_commands_and_the_packages(suite):
    root = images.system_with_clone(f"clean-{suite}")

    def as_player(code):
        code = shlex.quote(f"cd {CLONE}; {code}")
        return images.inside(root, f"runuser -u player -- bash -ec {code}")

    assert "no display" in as_player("./setup.sh run || true").splitlines()[-1]
    assert " passed" in as_player("./setup.sh test")
    (root / "srv/game.json").write_text(json.dumps({"format": 1, "plays": [GAME]}))
    as_player("./setup.sh run import /srv/game.json")
    as_player("cd; " + OPENS.format(f"{CLONE}/setup.sh run"))
    as_player(
        ".venv/bin/pip wheel --quiet --no-deps --wheel-dir ../wheel .; rm -r build; cd;"
        "python3 -m venv from-wheel from-git; from-wheel/bin/pip install --quiet wheel/*.whl;"
        f"from-git/bin/pip install --quiet git+file://{CLONE}; mv {CLONE} away;"
        + ";".join(OPENS.format(f"from-{it}/bin/table-companion") for it in ("wheel", "git"))
        + "".join(f"; from-{it}/bin/python -c '{IS_WHOLE}'" for it in ("wheel", "git"))
        + f"; mv away {CLONE}"
    )

    assert "sudo" in as_player("./setup.sh install 2>&1 || true").splitlines()[-1]
    as_player("sudo ./setup.sh install")
    assert as_player("find . ! -user player") == ""
    [installed] = root.glob("opt/*/venv/lib/*/site-packages/companion")
    assert list(installed.glob("commands/__pycache__/cli.*.pyc"))
    as_player(
        "sudo chown -R player: /var/lib/table-companion; table-companion import /srv/game.json"
    )
    desktop = as_player("sed -n 's/^Exec=//p' systemd/table-companion.desktop").strip()
    as_player("cd; " + OPENS.format(desktop))
