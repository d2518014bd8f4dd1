import json
from urllib.parse import parse_qs, urlsplit

import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from companion.games.base import Setup
from companion.games.regime.entries import EndRound, Totals
from companion.play import Play
from companion.ui.screens.share import CODE, MOST_BYTES, qr_code
from companion.ui.toolkit import shapes
from companion.ui.toolkit.layout import Rect
from companion.ui.toolkit.marks import Box, Shape, Text
from companion.ui.toolkit.motion import FRAMES_A_SECOND
from hardware.config import DisplayConfig
from hardware.events import Touch
from tests.plays import store, with_info
from tests.scenes.common import LONG_NAMES
from tests.table import SILENT, WindowTable


def difference(a, b):
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


def test_an_idle_screen_draws_nothing(real):
    real.start("Reign")
    real.saved()
    frames = real.loop.painter.frames
    for _ in range(100):
        real.wait(1)
    assert real.loop.painter.frames == frames


@pytest.mark.parametrize("age", [1, 3])
def test_patching_gives_the_same_picture_as_painting_afresh(real, monkeypatch, age):
    """Each frame starts from the picture of that many frames before, as it would on a GPU."""
    from kivy.graphics import Color, InstructionGroup, Rectangle
    from kivy.graphics.texture import Texture

    def older_buffer():
        shown.append(real.screenshot())
        if len(shown) <= age:
            return 0
        texture = Texture.create(size=(800, 480))
        texture.blit_buffer(shown[-age].tobytes(), colorfmt="rgb")
        texture.flip_vertical()
        old = InstructionGroup()
        old.add(Color(1, 1, 1))
        old.add(Rectangle(texture=texture, size=(800, 480)))
        real.window.kivy.canvas.add(old)
        real.window.draw()
        real.window.kivy.canvas.remove(old)
        return age

    shown = []
    monkeypatch.setattr(real.window.buffers, "age", older_buffer)
    real.start("Reign", players=4, details=["Count armies"])
    real.touch(*["End turn"] * 12, "lose 1", "Undo", "Menu", "Back")
    real.press("next", "prev", "go")
    real.saved()
    patched = real.screenshot()
    monkeypatch.undo()
    real.restart()
    assert difference(patched, real.screenshot()) == 0
    real.press("go")
    assert difference(patched, real.screenshot()) > 0


def test_marks_that_only_change_places_are_repainted(real, monkeypatch):
    monkeypatch.setattr(real.window.buffers, "age", lambda: 1)
    red = Box(Rect(0, 0, 99, 99), "#FF0000")
    blue = Box(Rect(0, 0, 99, 99), "#0000FF")
    for marks, on_top in (([red, blue], (0, 0, 255)), ([blue, red], (255, 0, 0))):
        real.loop.painter.show(marks, 1)
        assert real.screenshot().getpixel((50, 50)) == on_top


@pytest.mark.parametrize("age", [1, 3])
def test_a_frame_that_follows_at_once_also_paints_what_its_buffer_missed(real, monkeypatch, age):
    from kivy.graphics import opengl as gl

    monkeypatch.setattr(real.window.buffers, "age", lambda: age)
    painter = real.loop.painter
    boxes = [Box(Rect(100 * step, 0, 50, 50), "#FF0000") for step in range(6)]
    for box in boxes[:-1]:
        painter.show([box], 1)
    gl.glClearColor(0, 0, 1, 1)  # Whatever is not painted again stays blue.
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)
    painter.show(boxes[-1:], 1)
    picture = real.screenshot()
    painted = [picture.getpixel(box.rect.centre) != (0, 0, 255) for box in boxes]
    assert painted == [False] * (5 - age) + [True] * (1 + age)


def test_marks_that_only_move_or_change_colour_make_nothing_new(real, monkeypatch):
    def board(x, colour):
        marks = []
        for number in range(40):
            rect = Rect(x + 15 * number, 10 * number, 60 + number, 30)
            marks.append(Box(rect, colour))
            marks.append(Text(rect, f"No. {number}", 17, colour))
            marks.append(Shape(rect.centre, shapes.arc(0, 90, 5, 9 + number), colour))
        return marks

    painter = real.loop.painter
    painter.show(board(0, "#FF0000"), 1)
    for maker in ("brushes.Mesh", "brushes.BorderImage", "brushes.Rectangle", "lettering._render"):
        monkeypatch.setattr(f"companion.ui.display.{maker}", None)
    for frame in range(1, 20):
        assert painter.show(board(1.37 * frame, f"#FF{frame:02}00"), 1)


def test_a_moving_shape_leaves_no_trail(real, monkeypatch):
    monkeypatch.setattr(real.window.buffers, "age", lambda: 1)
    painter = real.loop.painter
    for frame in range(30):
        centre = (3.3 * frame - 20, 5.7 * frame)
        star = Shape(centre, shapes.badge("orange", 40), "#FFFFFF")
        painter.show([star], 1)
    patched = real.screenshot()
    painter.turn(0)  # This makes it start afresh.
    painter.show([star], 1)
    assert difference(patched, real.screenshot()) == 0


def test_without_a_backlight_dimming_darkens_the_picture_but_never_blanks_it(real):
    real.start("Reign")
    real.lock()  # The picture is then the same, dimmed or not.
    bright = sum(ImageStat.Stat(real.screenshot()).mean)
    real.wait(601)
    assert 0.3 * bright < sum(ImageStat.Stat(real.screenshot()).mean) < 0.6 * bright


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_the_picture_and_the_panels_touches_turn_together(tmp_path, window, degrees):
    display = DisplayConfig(rotation=degrees, touch="panel")
    table = WindowTable(tmp_path, window, replace(SILENT, display=display))
    table.app.start(Setup("reign", ("Ana", "Ben")), {})
    table.saved()
    table.wait(1)
    picture = table.screenshot()
    # End turn is at the bottom right when upright, and goes round clockwise.
    x, y = {90: (0.05, 0.9), 180: (0.1, 0.05), 270: (0.95, 0.1)}[degrees]
    assert picture.getpixel((int(x * 800), int(y * 480))) == (0xFF, 0x8A, 0x4C)
    for down in (True, False):
        table.loop.emit(Touch(0, down, x, y, table.now))
    table.wait(1)
    assert table.reads("countdown") == "10"
    table.touch("End turn")  # The same tap comes again as a pointer, and must not count twice.
    assert table.reads("countdown") == "10"
    table.close()


def drawn(text):
    """Returns the text's ink, trimmed."""
    from companion.ui.display.lettering import lettering

    texture = lettering(text, 60, True, 2000, 200, None, 1).texture
    ink = Image.frombytes("RGBA", texture.size, texture.pixels).getchannel("A")
    return ink.crop(ink.getbbox())


@pytest.mark.parametrize(
    "letters", ["ëö", "ŁĘ", "ДЖ", "ΩΣ", "李雷", "さき", "한글", "कम", "กม", "கம", "سم", "של", "কম"]
)
def test_names_are_drawn_in_their_own_letters_and_not_as_boxes(window, letters):
    for sentence in ("{}", "{} beat 李雷 and สมชาย"):
        one, other = (drawn(sentence.format(letter)).tobytes() for letter in letters)
        assert one != other


def test_letters_are_shaped(window):
    assert drawn("للل").width < 0.8 * 3 * drawn("ل").width  # The letters are joined.
    assert drawn("क्ष").width < 1.2 * drawn("क").width  # One sign stands for two letters.
    assert drawn("ที่").height > drawn("ที").height  # A mark sits on a mark.
    plain = drawn("க")
    with_vowel = drawn("கெ")  # The vowel's sign is written after the letter, and drawn before.
    end = with_vowel.crop((with_vowel.width - plain.width, 0, *with_vowel.size))
    assert end.crop(end.getbbox()).size == plain.size


def test_hebrew_and_arabic_run_from_the_right_inside_a_sentence_that_does_not(window):
    from companion.ui.display.scripts import runs

    both = drawn("לם")  # The tall letter is first.
    assert both.crop((0, 0, both.width, 5)).getbbox()[0] > both.width / 2
    order = [run for _typeface, run in runs("דנה כהן, عبد الله +1")]
    assert order == ["כהן", " ", "דנה", ", ", "الله", " ", "عبد", " +1"]


def scanned(real, names):
    """Returns the play that a phone would read from the QR code of a finished game."""
    totals = [Totals(seat, seat, 5, 10 - seat) for seat in range(len(names))]
    rounds = [*totals, EndRound()] * 3
    real.close()
    store(
        real.data,
        with_info(Play(Setup("regime", names), rounds), started=1_800_000_000, seconds=4260),
    )
    real.switch_on()
    real.touch("Results", "Share")
    real.wait(1 / FRAMES_A_SECOND)
    [code] = zxingcpp.read_barcodes(real.screenshot(), zxingcpp.BarcodeFormat.QRCode)
    assert code.text.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    return json.loads(parse_qs(urlsplit(code.text).query)["data"][0])


def test_the_qr_code_on_the_screen_holds_the_play(real):
    play = scanned(real, ("Zoë", "A&B"))
    ids = [player.pop("sourcePlayerId") for player in play["players"]]
    assert len(set(ids)) == 2
    assert play == {
        "sourceName": "Table Companion",
        "sourcePlayId": "p1",
        "playDate": "2027-01-15 09:11:00",
        "durationMin": 71,
        "location": "",
        "board": "",
        "comments": "",
        "game": {
            "name": "Regime",
            "sourceGameId": "regime",
            "bggId": 0,
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {
                "name": "Zoë",
                "score": 40,
                "rank": 1,
                "winner": True,
                "startPlayer": True,
                "role": "",
            },
            {
                "name": "A&B",
                "score": 35,
                "rank": 2,
                "winner": False,
                "startPlayer": False,
                "role": "",
            },
        ],
    }


@pytest.mark.parametrize("names", [LONG_NAMES, tuple(letter * 24 for letter in "李雷王张刘")])
def test_the_qr_code_holds_the_longest_names(real, names):
    assert tuple(player["name"] for player in scanned(real, names)["players"]) == names


def test_the_longest_link_that_share_accepts_is_the_longest_that_a_code_holds():
    assert qr_code("x" * MOST_BYTES, CODE)
    with pytest.raises(ValueError):
        qr_code("x" * (MOST_BYTES + 1), CODE)


def test_the_parts_of_kivy_that_the_loop_leans_on_are_as_they_were(window):
    import kivy
    from kivy.lang import Builder

    assert kivy.__version__.startswith("2.3.")
    styled_widgets = [selector.key for selector, _rule in Builder.rules]
    assert "button" not in styled_widgets  # The stock widgets' styles were skipped.
    window.draw()
    assert not window.exposed
    window.kivy.canvas.ask_update()
    assert window.exposed
    assert not window.closed


def test_a_name_in_another_script_leaves_plain_text_as_it_was(window):
    from companion.ui.display.lettering import _one_line

    def pixels(text):
        return _one_line.__wrapped__(text, 23, False).pixels

    before = pixels("The first conflict")
    pixels("प्रिया wins")
    assert pixels("The first conflict") == before
