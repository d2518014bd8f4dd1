"""The on-screen keyboard, for names."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.games.base import Refused, State
from companion.games.setups import LONGEST_NAME, check_name
from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import BODY, FOOTER
from companion.ui.screen import Sheet

if TYPE_CHECKING:
    from companion.ui.shell import Shell

LAYERS = {
    "abc": ("qwertyuiop", "asdfghjkl", "zxcvbnm-’."),
    "àéñ": ("àáâãäåæçèéêë", "ìíîïñòóôõöøœ", "ùúûüýÿßðþ"),
    "łšő": ("āăąćčďđēėęěğ", "īįıķĺļľłńņňő", "řśşšșťțūůűźż", "žģōŕų"),
    "абв": ("йцукенгшщзхъ", "фывапролджэё", "ячсмитьбюіїє"),
    "123": ("1234567890", "!?&#+=/:'", "()[]_,*@"),
}
KEY_WIDTH = 76


class Typing(Struct, frozen=True):
    text: str
    flipped: bool = False  # Shift turns over whichever case comes next by itself


class Keyboard(Sheet[State, Typing]):
    def __init__(
        self, shell: Shell, question: str, accept: Callable[[str], None], text: str = ""
    ) -> None:
        super().__init__(shell, Typing(text))
        self.question, self.accept = question, accept
        self.layer = "abc"
        self.by_real_keys = False

    def title(self) -> str:
        return self.question

    def undo(self) -> None:
        self._delete() if self.draft.text else self.back()

    def typed(self, text: str) -> None:
        # Until a letter is typed, space and the digits 1–5 are still buttons.
        if self.by_real_keys or text not in " 12345":
            self.by_real_keys, self.ring = True, None
            self._add("".join(filter(str.isprintable, text)))

    def draw(self, page: Page) -> None:
        text = self.draft.text
        top, letters = BODY.cut_top(68)
        delete, field = top.cut_right(128)
        page.box(field)
        page.text(field.inset(18), f"{text}|", 34, bold=True, align="left", name="name")
        capital = (not text or text[-1] in " -") != self.draft.flipped
        rows = LAYERS[self.layer]
        width = min(KEY_WIDTH + 2, letters.w / max(map(len, rows)))
        for rect, row in zip(letters.rows(len(rows), 6), rows, strict=True):
            keys = rect.inset((rect.w - width * len(row)) / 2).columns(len(row), 5)
            for key, letter in zip(keys, row, strict=True):
                shown = letter.upper() if capital and len(letter.upper()) == 1 else letter
                page.key(key, shown, partial(self._add, shown), size=28, id_=letter)
        page.key(delete, "Delete", self._delete if text else None, theme.QUIET)
        done, rest = FOOTER.cut_right(140)
        *layers, shift, space = rest.columns(len(LAYERS) + 2, 6)
        for rect, layer in zip(layers, LAYERS, strict=True):
            style = theme.CHOSEN if layer == self.layer else theme.QUIET
            page.key(rect, layer, partial(setattr, self, "layer", layer), style, 20)
        flip = partial(self.change, flipped=not self.draft.flipped)
        page.key(shift, "Shift", flip, theme.QUIET, 20)
        page.key(space, "Space", partial(self._add, " "), size=20)
        page.main_key(done, "Done", self._done)

    def _add(self, letters: str) -> None:
        if len(self.draft.text + letters) > LONGEST_NAME:
            raise Refused(f"A name has room for {LONGEST_NAME} characters")
        self.change(text=self.draft.text + letters, flipped=False)

    def _delete(self) -> None:
        self.change(text=self.draft.text[:-1])

    def _done(self) -> None:
        name = " ".join(self.draft.text.split())
        check_name(name)
        self.accept(name)
        self.close()
