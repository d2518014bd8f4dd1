"""Asking for a name: from the recent ones, or on the on-screen keyboard."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from companion.basics.refusal import Refused
from companion.games.names import LONGEST_NAME, check_name
from companion.ui.toolkit import Form, Page, Screen, theme
from companion.ui.toolkit.layout import BODY, FOOTER, ICON_KEY, KEY, SHORT_KEY, TIGHT, WIDE, Rect
from companion.ui.toolkit.theme import LARGE, TITLE
from language import _

LAYERS = {
    "abc": ("qwertyuiop", "asdfghjkl", "zxcvbnm-’."),
    "àéñ": ("àáâãäåæçèéêë", "ìíîïñòóôõöøœ", "ùúûüýÿßðþ"),
    "łšő": ("āăąćčďđēėęěğ", "īįıķĺļľłńņňő", "řśşšșťțūůűźż", "žģōŕų"),
    "абв": ("йцукенгшщзхъ", "фывапролджэё", "ячсмитьбюіїє"),
    "123": ("1234567890", "!?&#+=/:'", "()[]_,*@"),
}
BUTTON_KEYS = " 12345"  # On a real keyboard, these stand for GO and the seats' buttons.


def ask_name(question: str, recent: Sequence[str], accept: Callable[[str], None]) -> Screen:
    if recent:
        return RecentNames(question, recent, accept)
    return Keyboard(question, accept)


def _capital(letter: str) -> str:
    """Returns the capital of a letter, unless that would be two letters, as it is for ß."""
    capital = letter.upper()
    return capital if len(capital) == 1 else letter


class RecentNames(Screen):
    def __init__(self, question: str, names: Sequence[str], accept: Callable[[str], None]) -> None:
        self.question = question
        self.names = names
        self.accept = accept

    def draw(self, page: Page) -> None:
        page.title = self.question
        page.names = tuple(self.names)
        for rect, name in zip(BODY.grid(3, 5), self.names, strict=False):
            page.key(rect, f"recent {name}", name, self.finishing(self.accept, name), font=LARGE)
        keyboard = Keyboard(self.question, self.accept)
        page.main_key(FOOTER, "type a name", _("Type a name"), partial(self.give_way, keyboard))


class Keyboard(Form[str]):
    layers: Mapping[str, Sequence[str]] = LAYERS

    def __init__(
        self,
        question: str,
        accept: Callable[[str], None],
        text: str = "",
        longest: int = LONGEST_NAME,
        is_sentence: bool = False,
    ) -> None:
        super().__init__(text)
        self.question = question
        self.accept = accept
        self.longest = longest
        self.is_sentence = is_sentence  # Only its first word starts with a capital.
        self.layer = "abc"
        self.is_shifted = False  # Shift reverses the case that would come next.

    def undo(self) -> None:
        if self.draft:
            self._delete()
        else:
            self.back()

    def typed(self, text: str) -> None:
        # Until a letter is typed, space and the digits 1–5 are still buttons.
        if not self.text_keys and text in BUTTON_KEYS:
            return
        self.text_keys = BUTTON_KEYS
        self.ring = None
        self._add("".join(letter for letter in text if letter.isprintable()))

    def draw(self, page: Page) -> None:
        page.title = self.question
        top, letters = BODY.down(KEY, 1)
        field, delete = top.across(1, ICON_KEY)
        self.draw_field(page, field)
        self._draw_letters(page, letters)
        page.key(delete, "delete", _("Delete"), self._delete if self.draft else None, theme.QUIET)
        self._draw_footer(page)

    def draw_field(self, page: Page, rect: Rect) -> None:
        shown = self.draft
        if len(shown) > LONGEST_NAME:
            shown = f"…{shown[-LONGEST_NAME:]}"
        page.box(rect)
        page.text(rect.inset(WIDE), f"{shown}|", TITLE, bold=True, align="left", name="name")

    def _draw_letters(self, page: Page, area: Rect) -> None:
        rows = self.layers[self.layer]
        key_width = area.w / max(len(row) for row in rows)
        shows_capitals = self.is_capital_next()
        for rect, row in zip(area.rows(len(rows), TIGHT), rows, strict=True):
            keys = rect.middle(w=key_width * len(row)).columns(len(row), TIGHT)
            for key, letter in zip(keys, row, strict=True):
                shown = _capital(letter) if shows_capitals else letter
                page.key(key, letter, shown, partial(self._add, shown), font=LARGE)

    def is_capital_next(self) -> bool:
        starts_name = self.draft.endswith((" ", "-")) and not self.is_sentence
        wants_capital = not self.draft or starts_name
        if self.is_shifted:
            return not wants_capital
        return wants_capital

    def _draw_footer(self, page: Page) -> None:
        layer_shares = [1] * len(self.layers)
        *layer_keys, shift, space, done = FOOTER.across(*layer_shares, 1, 1, SHORT_KEY)
        for rect, layer in zip(layer_keys, self.layers, strict=True):
            style = theme.chosen_if(layer == self.layer, theme.QUIET)
            page.key(rect, layer, layer, partial(self._show_layer, layer), style)
        page.key(shift, "shift", _("Shift"), self._flip_shift, theme.QUIET)
        page.key(space, "space", _("Space"), partial(self._add, " "))
        page.main_key(done, "done", _("Done"), self._done)

    def _show_layer(self, layer: str) -> None:
        self.layer = layer

    def _flip_shift(self) -> None:
        self.is_shifted = not self.is_shifted

    def _add(self, letters: str) -> None:
        self.check_room(self.draft + letters)
        self.draft += letters
        self.is_shifted = False

    def check_room(self, text: str) -> None:
        is_full = len(text) > self.longest
        if is_full and self.is_sentence:
            raise Refused(_("The sentence has room for {n} characters", n=self.longest))
        if is_full:
            raise Refused(_("A name has room for {n} characters", n=self.longest))

    def _delete(self) -> None:
        self.draft = self.draft[:-1]

    def answer(self) -> str:
        """Returns what was typed, tidied up, or refuses it."""
        name = " ".join(self.draft.split())
        if name or not self.is_sentence:  # A sentence may be deleted.
            check_name(name, self.longest)
        return name

    def _done(self) -> None:
        self.accept(self.answer())
        self.finish()
