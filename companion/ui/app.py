"""The app without its window. It joins the parts, and routes from one screen to another."""

import logging
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from companion.games.base import Alert, Entry, Setup, State
from companion.games.setups import title_of
from companion.open_play import OpenPlay
from companion.play import Operation, Play
from companion.storage.play_store import PlayStore
from companion.storage.stored import PlayInfo
from companion.ui.calibration_hold import CalibrationHold
from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.inputs import Inputs
from companion.ui.language_menu import LanguageMenu
from companion.ui.phones_on_demand import PhonesOnDemand
from companion.ui.power_menu import PowerMenu
from companion.ui.screens.board import Board
from companion.ui.screens.device.clock import ClockForm, is_clock_wrong
from companion.ui.screens.device.stick import StickScreen
from companion.ui.screens.game_view import GameView
from companion.ui.screens.home import Home
from companion.ui.screens.results import Results
from companion.ui.screens.setup import SetupForm
from companion.ui.stick_keeper import StickKeeper
from companion.ui.toolkit import Action, Choice, Cue, Dimmer, Notices, Stack, Timers, View, short
from hardware.events import SEAT_BUTTONS
from hardware.sticks import Stick
from language import _

if TYPE_CHECKING:
    from companion.ui.phones.host import PhoneHost

log = logging.getLogger(__name__)

ALERT_CUES = {
    None: Cue.TICK,
    Alert.NUDGE: Cue.NUDGE,
    Alert.WARNING: Cue.WARNING,
    Alert.ALARM: Cue.ALARM,
}


def _cue_for(operation: Operation, before: State, after: State) -> Cue:
    # The end of a game has its sound in the finale.
    if isinstance(operation, Entry) and not after.finished:
        return ALERT_CUES[after.alert(before)]
    return Cue.TICK


class App:
    """Knows all the parts. Screens reach it only through the methods of `Routes`."""

    def __init__(self, store: PlayStore, device: Device, problems: list[str]) -> None:
        self.store = store
        self.device = device
        self.open_play: OpenPlay[Any] | None = None
        self._way_back: Action | None = None  # It leads from a past play to the list.
        self._has_played = False

        self.timers = Timers(device.clock)
        self.notices = Notices(self.timers, lambda cue: device.cue(cue, store.preferences.sound))
        self.stack = Stack(self.timers, self.notices)
        self.stack.motion.is_on = lambda: store.preferences.motion
        self.dimmer = Dimmer(self.timers, lambda: store.preferences.dim_after)
        self.view = View(self.stack, self.dimmer, self._start_afresh, self._has_seat_buttons)
        self.health = Health(self.timers, self.notices, store, problems)
        self.inputs = Inputs(self.view, self.dimmer, self.health, device)
        self.keeper = StickKeeper(device, store, self.timers, self.notices, self.health)

        self._phones = PhonesOnDemand(device, store, self.view, self.health, lambda: self.open_play)
        self._power_menu = PowerMenu(
            device, store, self.stack, self.keeper, self._phones.switch_off
        )
        self._language_menu = LanguageMenu(device, store, self.stack)
        self._calibration_hold = CalibrationHold(
            device, store, self.stack, lambda: self.open_play, self.go_home
        )

        self.inputs.before_long_hold = self._calibration_hold.prepare
        store.on_correction = self._hear_correction
        store.on_sheet_change = self.keeper.back_up_soon
        self._show_first_screen(problems)

    def _show_first_screen(self, problems: list[str]) -> None:
        self.go_home()
        if self.store.last and self.store.has_game_in_progress:
            info, play = self.store.last
            self.view.act(partial(self._open, info, play))
            log.info("Resumed %s with %d entries", info.setup.game, len(play.steps))
        if problems:
            self.notices.warn(problems[0], 30)
        self.health.hear_storage()

    # What the loop asks of the app

    @property
    def light(self) -> float:
        """Returns how bright the screen should be, from 0 to 1."""
        return self.store.preferences.brightness / 10 * self.dimmer.share_of_light

    @property
    def phones(self) -> "PhoneHost | None":
        """Returns the phone host, or None until phones have been wanted."""
        return self._phones.host

    def advance_to(self, time: float) -> None:
        if self.store.messages:
            self.view.act(self.health.hear_storage)
        self.view.advance_to(time)

    def tell_phones(self) -> bool:
        """Updates the phones once the frame is out, and says whether there was anything to tell."""
        return self._phones.tell()

    def hear_sticks(self, sticks: list[Stick]) -> None:
        """Offers a new stick, but never over a game or a half-filled form."""
        new_stick = self.keeper.hear(sticks)
        if new_stick is None:
            return
        self.dimmer.wake()
        if isinstance(self.stack.top, Home):
            self.stack.open(StickScreen(self, self.store, self.keeper))
        elif not isinstance(self.stack.top, StickScreen):
            self.notices.say(_("A USB stick is in. To use it, go to Settings"), seconds=8)

    def close(self) -> None:
        self._phones.close()

    # What the parts ask of the app

    def _has_seat_buttons(self) -> bool:
        pins = self.device.config.buttons.pins
        if pins.keys().isdisjoint(SEAT_BUTTONS):
            return False
        status = self.health.parts.get("buttons")
        return status is None or status.ok

    def _way_to_set_clock(self) -> Action | None:
        """Returns what opens the clock's form, if the clock is wrong and no game has begun yet."""
        if self._has_played or not is_clock_wrong(self.device, self.store):
            return None
        return lambda: self.stack.open(ClockForm(self.device, self.store))

    def _start_afresh(self) -> None:
        """Goes Home after a screen has failed."""
        if isinstance(self.stack.top, Home):
            # Home itself has failed, so it must be the last play that it cannot show.
            self.store.current = None
        self.go_home()

    def _now(self) -> float:
        return self.timers.now

    # Showing the open play

    def _open(self, info: PlayInfo, play: Play) -> OpenPlay[Any]:
        opened: OpenPlay[Any] = OpenPlay(info, play, self.store, self._now, self.date())
        self._show(opened)
        return opened

    def _show(self, play: OpenPlay[Any], way_back: Action | None = None) -> None:
        self.open_play = play
        self._way_back = way_back
        if self._was_never_put_aside(play):
            play.catch_up()
        # The game hears of each entry first, since it may add a remark for the header.
        self.view_of(play.info.setup.game).on_open(play, self.store)
        play.listeners.append(partial(self._hear_operation, play))
        board = self._board_for(play)
        self.stack.show(board)
        board.resumed()

    def _was_never_put_aside(self, play: OpenPlay[Any]) -> bool:
        if not self.store.last:
            return False
        last_info, _last_play = self.store.last
        return last_info.id == play.info.id

    def _board_for(self, play: OpenPlay[Any]) -> Board[Any]:
        if play.state.finished:
            return Results(play, self, self._way_back)
        game_view = self.view_of(play.info.setup.game)
        return cast(Board[Any], game_view.board(play, self))

    def _hear_operation(self, play: OpenPlay[Any], operation: Operation, before: State) -> None:
        self.notices.cue(_cue_for(operation, before, play.state))
        if play.state.finished:
            self.keeper.back_up_soon()
        self._phones.note_use()
        self.stack.motion.forget()
        if play.was_by_phone:
            self._follow_phone(play, before)
        else:
            self._follow_table(play, before)
        board = self.stack.bottom
        # An undo or a redo is never a moment.
        if isinstance(operation, Entry) and isinstance(board, Board):
            board.hear_entry(operation, before)

    def _follow_table(self, play: OpenPlay[Any], before: State) -> None:
        """Brings the screens up to date with a change that was made on the device."""
        self.stack.bottom.ring = None
        self.notices.clear()
        if play.state.finished != before.finished:
            board = self._board_for(play)
            self.stack.show(board)
            if before.finished:
                board.reopened()
        elif self.stack.top is not self.stack.bottom:
            self.notices.say(play.last_entry_in_words())

    def _follow_phone(self, play: OpenPlay[Any], before: State) -> None:
        """Tells every screen of a change that a phone made. Whatever is open stays open."""
        self.dimmer.wake()
        self._calibration_hold.cancel()  # It would take the phone's entry back.
        _board, *over_board = self.stack.screens
        if not over_board:
            self.notices.clear()
        if play.state.finished != before.finished:
            board = self._board_for(play)
            self.stack.show(board, *over_board)
        for screen in self.stack.screens:
            screen.hear_phone(before)

    def _hear_correction(self, info: PlayInfo) -> None:
        play = self.open_play
        if play and play.info.id == info.id and play.info != info:
            play.relabel(info)
        self.keeper.back_up_soon()

    # Routes

    def view_of(self, game: str) -> GameView:
        return cast(GameView, import_module(f"companion.ui.games.{game}").VIEW)

    def date(self) -> float:
        return self.device.date()

    def go_home(self) -> None:
        self.open_play = None
        self.stack.is_locked = False
        self.stack.show(Home(self, self.store, self.health, self._way_to_set_clock))

    def set_up(self, game: str, like: PlayInfo | None = None) -> None:
        """Opens the set-up, filled in like the given play, or else as the last table left it."""
        game_view = self.view_of(game)
        if game_view.first_screen and not like:
            self.stack.open(game_view.first_screen(self, self.store))
            return
        if like:
            setup = like.final_setup
            details = like.details
        else:
            setup = self.store.preferences.next_setup(game)
            details = self.store.preferences.details.get(game, {})
        make_form = game_view.setup_form or SetupForm
        self.stack.open(make_form(self, self.store, setup, details))

    def start(self, setup: Setup, details: dict[str, bool]) -> None:
        put_aside = self.store.last
        play = OpenPlay.start(setup, details, self.date(), self.store, self._now)
        self._show(play)
        self._has_played = True
        self._ask_opening_questions(play)
        if put_aside:
            self._say_where_kept(*put_aside)

    def _ask_opening_questions(self, play: OpenPlay[Any]) -> None:
        for detail, ask in self.view_of(play.info.setup.game).questions.items():
            question = ask(play) if play.shows(detail) else None
            if question:
                self.stack.open(question)

    def _say_where_kept(self, info: PlayInfo, play: Play) -> None:
        if play.steps and not info.finished:
            game = short(title_of(info.setup), 24)
            self.notices.say(_("The unfinished {game} is kept in Past games", game=game))

    def look_at(self, info: PlayInfo, play: Play, way_back: Action) -> OpenPlay[Any]:
        opened: OpenPlay[Any] = OpenPlay(
            info, play, self.store, self._now, self.date(), is_past=True
        )
        self._show(opened, way_back)
        return opened

    def resume(self, info: PlayInfo, play: Play) -> None:
        """Opens a play. An unfinished one becomes the play that the app next starts in."""
        opened = self._open(info, play)
        if not play.state.finished:
            opened.save()

    def open_settings(self) -> None:
        # Importing this here spares start-up.
        from companion.ui.screens.device.settings import SettingsScreen

        self.stack.open(
            SettingsScreen(self, self.store, self.device, self.health, self.dimmer, self.keeper)
        )

    def ask_language(self) -> None:
        self._language_menu.open()

    def phones_key(self) -> Choice:
        return self._phones.key()

    def open_wifi(self) -> None:
        self._phones.open_wifi()

    def way_to_turn_screen(self) -> Action | None:
        return self.device.turn_round if self.device.is_appliance else None

    def ask_power(self) -> None:
        self._power_menu.open()
