"""Asking for a name: from the recent ones, or on the on-screen keyboard."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.basics.refusal import Refused
from companion.games.names import LONGEST_NAME, check_name
from companion.ui.toolkit import Form, Page, Screen, theme
from companion.ui.toolkit.layout import BODY, FOOTER, ICON_KEY, KEY, SHORT_KEY, TIGHT, WIDE
from companion.ui.toolkit.theme import LARGE, TITLE
from language import _

LAYERS = {
    "abc": ("qwertyuiop", "asdfghjkl", "zxcvbnm-’."),
    "àéñ": ("àáâãäåæçèéêë", "ìíîïñòóôõöøœ", "ùúûüýÿßðþ"),
    "łšő": ("āăąćčďđēėęěğ", "īįıķĺļľłńņňő", "řśşšșťțūůűźż", "žģōŕų"),
    "абв": ("йцукенгшщзхъ", "фывапролджэё", "ячсмитьбюіїє"),
    "123": ("1234567890", "!?&#+=/:'", "()[]_,*@"),
}


def ask_name(question: str, recent: Sequence[str], accept: Callable[[str], None]) -> Screen:
    return Recent(question, recent, accept) if recent else Keyboard(question, accept)


class Recent(Screen):
    def __init__(self, question: str, names: Sequence[str], accept: Callable[[str], None]) -> None:
        self.question, self.names, self.accept = question, names, accept

    def draw(self, page: Page) -> None:
        page.title = self.question
        for rect, name in zip(BODY.grid(3, 5), self.names, strict=False):
            page.key(rect, f"recent {name}", name, self.finishing(self.accept, name), font=LARGE)
        keyboard = Keyboard(self.question, self.accept)
        page.main_key(FOOTER, "type a name", _("Type a name"), partial(self.give_way, keyboard))


class Keyboard(Form[str]):
    is_shifted = False  # which reverses the case that would come next

    def __init__(
        self,
        question: str,
        accept: Callable[[str], None],
        text: str = "",
        longest: int = LONGEST_NAME,
    ) -> None:
        super().__init__(text)
        self.question, self.accept = question, accept
        self.layer, self.longest = "abc", longest

    def undo(self) -> None:
        if self.draft:
            self._delete()
        else:
            self.back()

    def typed(self, text: str) -> None:
        # Until a letter is typed, space and the digits 1–5 are still buttons.
        if self.text_keys or text not in " 12345":
            self.text_keys, self.ring = " 12345", None
            self._add("".join(filter(str.isprintable, text)))

    def draw(self, page: Page) -> None:
        page.title = self.question
        text, rows = self.draft, LAYERS[self.layer]
        top, letters = BODY.down(KEY, 1)
        field, delete = top.across(1, ICON_KEY)
        page.box(field)
        end = text if len(text) <= LONGEST_NAME else f"…{text[-LONGEST_NAME:]}"
        page.text(field.inset(WIDE), f"{end}|", TITLE, bold=True, align="left", name="name")
        is_capital = (not text or text[-1] in " -") != self.is_shifted
        width = letters.w / max(map(len, rows))
        for rect, row in zip(letters.rows(len(rows), TIGHT), rows, strict=True):
            keys = rect.middle(w=width * len(row)).columns(len(row), TIGHT)
            for key, letter in zip(keys, row, strict=True):
                shown = letter.upper() if is_capital and len(letter.upper()) == 1 else letter
                page.key(key, letter, shown, partial(self._add, shown), font=LARGE)
        page.key(delete, "delete", _("Delete"), self._delete if text else None, theme.QUIET)
        *layers, shift, space, done = FOOTER.across(*[1] * (len(LAYERS) + 2), SHORT_KEY)
        for rect, layer in zip(layers, LAYERS, strict=True):
            style = theme.chosen_if(layer == self.layer, theme.QUIET)
            page.key(rect, layer, layer, partial(setattr, self, "layer", layer), style)
        flip = partial(setattr, self, "is_shifted", not self.is_shifted)
        page.key(shift, "shift", _("Shift"), flip, theme.QUIET)
        page.key(space, "space", _("Space"), partial(self._add, " "))
        page.main_key(done, "done", _("Done"), self._done)

    def _add(self, letters: str) -> None:
        if len(self.draft + letters) > self.longest:
            raise Refused(_("A name has room for {n} characters", n=self.longest))
        self.draft, self.is_shifted = self.draft + letters, False

    def _delete(self) -> None:
        self.draft = self.draft[:-1]

    def _done(self) -> None:
        name = " ".join(self.draft.split())
        check_name(name, self.longest)
        self.accept(name)
        self.close()
