"""The app without its window: the one place that knows all the parts, and joins them."""

import logging
import os
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from companion.basics.refusal import Refused
from companion.games.base import Alert, Entry, Setup, State
from companion.games.setups import title_of
from companion.open_play import OpenPlay
from companion.play import Operation, Play, Undo
from companion.storage import chosen_language
from companion.storage.play_store import PlayStore
from companion.storage.stored import PlayInfo
from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.inputs import Inputs
from companion.ui.screens.board import Board
from companion.ui.screens.device.calibration import Calibration
from companion.ui.screens.device.clock import ClockForm, is_clock_wrong
from companion.ui.screens.device.stick import StickScreen
from companion.ui.screens.game_view import GameView
from companion.ui.screens.home import Home
from companion.ui.screens.power import SwitchingOff
from companion.ui.screens.results import Results
from companion.ui.screens.setup import SetupForm
from companion.ui.stick_keeper import StickKeeper
from companion.ui.toolkit import (
    Action,
    Choice,
    Choose,
    Cue,
    Dimmer,
    Notices,
    Stack,
    Timers,
    View,
    short,
)
from hardware.events import SEAT_BUTTONS
from hardware.sticks import Stick
from language import LANGUAGES, _, choose, chosen

if TYPE_CHECKING:
    from companion.ui.phones.host import PhoneHost

log = logging.getLogger(__name__)

CUES = {None: Cue.TICK, Alert.NUDGE: Cue.NUDGE, Alert.WARNING: Cue.WARNING, Alert.ALARM: Cue.ALARM}


class App:
    """Screens reach it only through the methods of `Routes`."""

    def __init__(self, store: PlayStore, device: Device, problems: list[str]) -> None:
        self.store, self.device = store, device
        self.timers = Timers(device.clock)
        self.notices = Notices(self.timers, lambda cue: device.cue(cue, store.preferences.sound))
        self.stack = Stack(self.timers, self.notices)
        self.view = View(self.stack, self._start_afresh, self._has_seat_buttons)
        self.dimmer = Dimmer(self.timers, lambda: store.preferences.dim_after)
        self.health = Health(self.timers, self.notices, store, problems)
        self.inputs = Inputs(self.view, self.dimmer, self.health, device)
        self.inputs.before_long_hold = self._way_to_calibration
        self.keeper = StickKeeper(device, store, self.timers, self.notices, self.health)
        self._has_played = False
        self.open_play: OpenPlay[Any] | None = None
        self.phones: PhoneHost | None = None  # until they are wanted
        self._phones_were_on = os.path.lexists(store.folder.phones)
        self._way_back: Action | None = None  # It leads from a past play to the list.
        store.on_correction = self._hear_correction
        store.on_sheet_change = self.keeper.back_up_soon
        self.go_home()
        if store.last and store.has_game_in_progress:
            info, play = store.last
            self.view.act(partial(self._open, info, play))
            log.info("Resumed %s with %d entries", info.setup.game, len(play.steps))
        if problems:
            self.notices.warn(problems[0], 30)
        self.health.hear_storage()

    @property
    def light(self) -> float:
        return self.store.preferences.brightness / 10 * self.dimmer.share_of_light

    def advance_to(self, moment: float) -> None:
        if self.store.messages:
            self.view.act(self.health.hear_storage)
        self.view.advance_to(moment)

    def _phone_host(self) -> "PhoneHost":
        from companion.ui.phones.host import PhoneHost

        file = self.store.folder.phones
        self.phones = self.phones or PhoneHost(
            self.device, file, self.stack, lambda: self.open_play
        )
        return self.phones

    def tell_phones(self) -> bool:
        """Once the frame is out. True if there was anything to tell."""
        if self._phones_were_on:
            self._phones_were_on = False
            self.view.act(lambda: self._phone_host().resume())
        if not (self.phones and self.phones.is_behind):
            return False
        self.view.act(self.phones.publish)
        return True

    def _switch_phones_off(self) -> None:
        if self.phones:
            self.phones.switch_off()

    def close(self) -> None:
        if self.phones:
            self.phones.close()

    def _has_seat_buttons(self) -> bool:
        status, pins = self.health.parts.get("buttons"), self.device.config.buttons.pins
        return not pins.keys().isdisjoint(SEAT_BUTTONS) and (status is None or status.ok)

    def _clock_question(self) -> Action | None:
        """Only until the evening's first game has begun."""
        if self._has_played or not is_clock_wrong(self.device, self.store, self.keeper):
            return None
        return lambda: self.stack.open(ClockForm(self.device, self.keeper))

    def hear_sticks(self, sticks: list[Stick]) -> None:
        """A new one is offered, but never over a game or a half-filled sheet."""
        if self.keeper.hear(sticks):
            self.dimmer.wake()
            if isinstance(self.stack.top, Home):
                self.stack.open(StickScreen(self, self.store, self.keeper))
            elif not isinstance(self.stack.top, StickScreen):
                self.notices.say(_("A USB stick is in. To use it, go to Settings"), seconds=8)

    def _way_to_calibration(self) -> Action:
        """Touches act as they land, so the long hold first takes back whatever its landing did."""
        play, screens = self.open_play, self.stack.screens
        length, details = (len(play.journal), play.info.details) if play else (0, {})
        draft = play.info.draft if play else ""
        filed = self.store.latest_filing
        last, preferences, config = self.store.last, self.store.preferences, self.device.config

        def calibrate() -> None:
            if self.stack.bottom.skip() or isinstance(self.stack.top, Calibration):
                return
            if play and play is self.open_play:
                for operation in reversed(play.journal[length:]):
                    (play.redo if isinstance(operation, Undo) else play.undo)()
                if play.info.details != details or play.info.draft != draft:
                    play.save(details=details, draft=draft)
            elif (started := self.open_play) and started.info.filed > filed:
                started.discard()
                if last:
                    self.store.save(*last)
                self.go_home()
            if self.store.preferences != preferences:
                self.store.remember(preferences)
            self.device.go_back_to(config)
            kept = [screen for screen in self.stack.screens if screen in screens]
            self.stack.is_locked = False
            self.stack.show(*(kept or self.stack.screens[:1]), Calibration(self.device))

        return calibrate

    def _start_afresh(self) -> None:
        if isinstance(self.stack.top, Home):  # It is the last play that Home cannot show.
            self.store.current = None
        self.go_home()

    def _clock(self) -> float:
        return self.timers.moment

    def _show(self, play: OpenPlay[Any], way_back: Action | None = None) -> None:
        self.open_play = play
        self._way_back = way_back
        if self.store.last and self.store.last[0].id == play.info.id:  # It was never put aside.
            play.catch_up()
        play.listeners.append(partial(self._hear_entry, play))
        self.stack.show(board := self._board(play))
        board.resumed()

    def _board(self, play: OpenPlay[Any], with_finale: bool = False) -> Board[Any]:
        if play.state.finished:
            return Results(play, self, with_finale, self._way_back)
        return cast(Board[Any], self.view_of(play.info.setup.game).board(play, self))

    def _hear_entry(self, play: OpenPlay[Any], operation: Operation, before: State) -> None:
        after: State = play.state
        alert = after.alert(before) if isinstance(operation, Entry) else None
        self.notices.cue(Cue.WIN if after.finished > before.finished else CUES[alert])
        if after.finished:
            self.keeper.back_up_soon()
        if self.phones:
            self.phones.note_use()
        if play.was_by_phone:
            self._hear_phone(play, before)
            return
        self.stack.bottom.ring = None
        self.notices.clear()
        if after.finished != before.finished:
            self.stack.show(board := self._board(play, with_finale=True))
            if not after.finished:
                board.reopened()
        elif self.stack.top is not self.stack.bottom:
            self.notices.say(play.last_entry_in_words())

    def _hear_correction(self, info: PlayInfo) -> None:
        play = self.open_play
        if play and play.info.id == info.id and play.info != info:
            play.relabel(info)
        self.keeper.back_up_soon()

    def _hear_phone(self, play: OpenPlay[Any], before: State) -> None:
        """Whatever is open stays open, and is told."""
        self.dimmer.wake()
        self.timers.cancel("long hold")  # which would take this entry back
        over = self.stack.screens[1:]
        if not over:
            self.notices.clear()
        if play.state.finished != before.finished:
            self.stack.show(self._board(play, with_finale=not over), *over)
        for screen in self.stack.screens:
            screen.hear_phone(before)

    # Routes

    def view_of(self, game: str) -> GameView:
        return cast(GameView, import_module(f"companion.ui.games.{game}").VIEW)

    def go_home(self) -> None:
        self.open_play, self.stack.is_locked = None, False
        self.stack.show(Home(self, self.store, self.health, self._clock_question))

    def set_up(self, game: str, like: PlayInfo | None = None) -> None:
        remembered, view = self.store.preferences, self.view_of(game)
        if view.first_screen and not like:
            self.stack.open(view.first_screen(self, self.store))
            return
        setup = like.final_setup if like else remembered.next_setup(game)
        details = like.details if like else remembered.details.get(game, {})
        self.stack.open((view.setup_form or SetupForm)(self, self.store, setup, details))

    def date(self) -> float:
        return self.device.date()

    def start(self, setup: Setup, details: dict[str, bool]) -> None:
        put_aside = self.store.last
        play = OpenPlay.start(setup, details, self.device.date(), self.store, self._clock)
        self._show(play)
        self._has_played = True
        for detail, ask in self.view_of(setup.game).questions.items():
            if play.shows(detail) and (question := ask(play)):
                self.stack.open(question)
        if put_aside and not put_aside[0].finished and put_aside[1].steps:
            game = short(title_of(put_aside[0].setup), 24)
            self.notices.say(_("The unfinished {game} is kept in Past games", game=game))

    def look_at(self, info: PlayInfo, play: Play, way_back: Action) -> OpenPlay[Any]:
        opened: OpenPlay[Any] = OpenPlay(
            info, play, self.store, self._clock, self.date(), is_past=True
        )
        self._show(opened, way_back)
        return opened

    def resume(self, info: PlayInfo, play: Play) -> None:
        """An unfinished play is then the one to start in."""
        opened = self._open(info, play)
        if not play.state.finished:
            opened.save()

    def _open(self, info: PlayInfo, play: Play) -> OpenPlay[Any]:
        opened: OpenPlay[Any] = OpenPlay(info, play, self.store, self._clock, self.date())
        self._show(opened)
        return opened

    def open_settings(self) -> None:
        from companion.ui.screens.device.settings import SettingsScreen  # to spare start-up

        self.stack.open(
            SettingsScreen(self, self.store, self.device, self.health, self.dimmer, self.keeper)
        )

    def ask_language(self) -> None:
        choices = [
            Choice(code, name, partial(self._speak, code)) for code, name in LANGUAGES.items()
        ]
        self.stack.open(Choose(_("Language"), choices, in_force=chosen()))

    def _speak(self, code: str) -> None:
        choose(code)
        self.device.use(self.device.config, False)  # so that the hardware reports afresh
        try:
            chosen_language.write(self.store.folder, code)
        except OSError as error:
            raise Refused(
                _("The language cannot be saved: {cause}", cause=error.strerror)
            ) from None

    def phones_key(self) -> Choice:
        def open_() -> None:
            from companion.ui.phones.screen import PhonesScreen

            self.stack.open(PhonesScreen(self._phone_host(), self.device))

        is_on = self.phones and self.phones.party
        return Choice("phones", _("Phones: on") if is_on else _("Phones"), open_)

    def turning(self) -> Action | None:
        return self.device.turn_round if self.device.is_appliance else None

    def ask_power(self) -> None:
        choices = [
            Choice("switch off", _("Switch off"), self._switch_off, is_drastic=True, on_lift=True)
        ]
        if self.device.quit:
            choices.append(Choice("quit", _("Close the app"), self._quit))
        hint = "" if self.device.quit else _("With a keyboard, Ctrl+Alt+F2 gives a login")
        self.stack.open(Choose(_("Shut down? Play carries on from here next time"), choices, hint))

    def _quit(self) -> None:
        assert self.device.quit
        self._switch_phones_off()
        self.device.quit()

    def _switch_off(self) -> None:
        if self.keeper.is_busy:
            raise Refused(_("The USB stick is in use. Try again in a moment"))
        self._switch_phones_off()
        is_saved = partial(self.store.writer.flush, 0)
        self.stack.show(SwitchingOff(self.stack.screens, is_saved, self.device.power_off))
