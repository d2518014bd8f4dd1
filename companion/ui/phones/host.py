"""The host turns phones on and off, hears the server's reports, and sends it updates."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from companion.open_play import OpenPlay
from companion.phones.messages import Asked, Joined, Listening, Online, Report, Update
from companion.phones.party import Party, PartyWriter, read
from companion.phones.views import Scoreboard
from companion.storage.play_store import PlayStore
from companion.storage.stored import PlayInfo
from companion.ui.device import Device, PhoneLink
from companion.ui.phones import seating, showing
from companion.ui.phones.game import PhoneGame, game_of
from companion.ui.phones.idling import IdleClock
from companion.ui.phones.look import look
from companion.ui.phones.requests import Requests
from companion.ui.screens.board import Board
from companion.ui.toolkit import View
from language import chosen

IDLE_TIMER = "phones"


class Published(NamedTuple):
    """Phones need a new update whenever any of these changes."""

    info: PlayInfo | None
    language: str
    passing_sight: object


def _as_json(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


@cache
def _look_in(language: str) -> Raw:
    return _as_json({"language": language, **look()})


class PhoneHost:
    def __init__(
        self,
        device: Device,
        store: PlayStore,
        view: View,
        open_play: Callable[[], OpenPlay[Any] | None],
    ) -> None:
        self._device = device
        self._store = store
        self._stack = view.stack
        self._open_play = open_play
        self.party: Party | None = None  # It is None while phones are off.
        self.port: int | None = None  # It is None until the server listens.
        self.has_failed = False
        self.online: frozenset[str] = frozenset()  # These phones' tokens have a connection.
        self._link: PhoneLink | None = None
        self._requests = Requests(view, self._publish_soon)
        self._writer = PartyWriter(store.folder.phones)
        self._idle_clock = IdleClock(device.clock)
        self._followed_play_id: str | None = None
        self._published: Published | None = None

    # On and off

    def resume(self) -> None:
        """Turns phones on again after a crash or a restart."""
        self.party = read(self._store.folder.phones)
        if self.party is None:
            self.switch_off()
            return
        if self._store.current:
            info, _play = self._store.current
            self._requests.resume(info.answers)
        self._idle_clock = IdleClock(self._device.clock, self.party.idle)
        self._serve(self.party)

    def switch_on(self) -> None:
        self.party = Party()
        self.note_use()
        self._serve(self.party)

    def _serve(self, party: Party) -> None:
        def hear(report: Report) -> None:
            # A report may still be on its way when its party ends.
            if self.party is party:
                self._hear(party, report)

        self._link = self._device.serve_phones(party.port, hear)
        self._publish_soon()
        self._check_idling()

    def switch_off(self) -> None:
        if self.party and self._link:
            last_update = self._update(self.party, game=None, scoreboard=None)
            self._link.send(replace(last_update, is_last=True))
        self._hang_up()
        self._stack.timers.cancel(IDLE_TIMER)
        self.party = None
        self._requests.forget()
        self._writer.forget()
        play = self._open_play()
        if play:
            play.on_phones = frozenset()

    def close(self) -> None:
        """Stops the server but keeps the party's file, so that the next start can resume."""
        self._hang_up()
        self._writer.close()

    def _hang_up(self) -> None:
        if self._link:
            self._link.close()
        self._link = None
        self.port = None
        self.online = frozenset()
        self.has_failed = False

    def note_use(self) -> None:
        self._idle_clock.note_use()

    def _check_idling(self) -> None:
        if self._idle_clock.has_run_out:
            self.switch_off()
            return
        self._publish_soon()  # Publishing also saves the party, with its idle time.
        wait = self._idle_clock.seconds_to_next_check
        self._stack.timers.set(IDLE_TIMER, wait, self._check_idling)

    def drop(self, token: str) -> None:
        assert self.party
        self.party.drop(token)
        self._publish_soon()

    # Hearing the server

    def _hear(self, party: Party, report: Report) -> None:
        self._publish_soon()
        match report:
            case Listening(port):
                self._hear_listening(party, port)
            case Online(tokens):
                self.online = tokens
            case Joined(code, token):
                self._hear_joined(party, code, token)
            case Asked():
                if self._requests.answer(report, party, self.follow_play()):
                    self.note_use()

    def _hear_listening(self, party: Party, port: int | None) -> None:
        self.port = port
        self.has_failed = not port
        self.online = frozenset()
        if port:
            party.port = port

    def _hear_joined(self, party: Party, code: str, token: str) -> None:
        # The server has checked both, but against an update that may be out of date.
        if code == party.code and party.has_room(self.online):
            party.admit(token, self.online)
            self.note_use()

    # Telling the phones

    def follow_play(self) -> OpenPlay[Any] | None:
        """Returns the play that phones follow, from when it is in progress through to its results.

        They never see a past play that is only being looked at or corrected.
        """
        play = self._open_play()
        if play is None or play.is_past:
            return None
        if not play.state.finished:
            self._followed_play_id = play.info.id
        return play if play.info.id == self._followed_play_id else None

    @property
    def is_behind(self) -> bool:
        """Says whether phones are on, and are owed an update."""
        return self._link is not None and self._published != self._fingerprint()

    def _publish_soon(self) -> None:
        self._published = None

    def _fingerprint(self) -> Published:
        play = self.follow_play()
        board = self._stack.bottom
        return Published(
            info=play.info if play else None,
            language=chosen(),
            passing_sight=board.passing_sight() if isinstance(board, Board) else None,
        )

    def publish(self) -> None:
        """Tells every phone how things stand, and stores whatever has changed about them."""
        assert self.party and self._link
        party = self.party
        play = self.follow_play()
        self._requests.follow(party, play)
        self._published = self._fingerprint()
        game = None
        scoreboard = None
        if play:
            seating.seat_everyone(party, play)
            seating.note_who_is_away(party, play, self.online)
            game = game_of(play)
            board = self._stack.bottom
            assert isinstance(board, Board)
            scoreboard = showing.scoreboard(game, board)
        self._link.send(self._update(party, game, scoreboard))
        party.idle = self._idle_clock.seconds_to_store
        self._writer.save(party)

    def _update(
        self, party: Party, game: PhoneGame[Any] | None, scoreboard: Scoreboard | None
    ) -> Update:
        own_view = self._requests.own_view
        phones = {
            token: _as_json(own_view(token, game, phone.seat))
            for token, phone in party.phones.items()
        }
        removed = {token: _as_json(own_view(token, None, None)) for token in party.removed}
        return Update(
            code=party.code,
            has_room=party.has_room(self.online),
            look=_look_in(chosen()),
            table=_as_json(scoreboard),
            phones=phones,
            removed=removed,
        )
