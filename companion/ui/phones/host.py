"""The host turns phones on and off, hears the server's reports, and sends it updates."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct

from companion.basics.refusal import Refused
from companion.open_play import OpenPlay
from companion.phones.messages import Asked, Joined, Listening, Online, Report, Update
from companion.phones.party import Party, PartyWriter, read
from companion.phones.views import Actions, OwnView
from companion.storage.stored import PlayInfo
from companion.ui.device import Device, PhoneLink
from companion.ui.phones import requests, seating, showing
from companion.ui.phones.game import Offers, PhoneGame, game_of
from companion.ui.phones.idling import IdleClock
from companion.ui.phones.look import look
from companion.ui.screens.board import Board
from companion.ui.toolkit import Stack
from language import chosen

IDLE_TIMER = "phones"


class Answer(Struct):
    """Records how a phone's requests have fared."""

    number: int = 0  # This is the number of its latest request.
    refusal: tuple[int, str] = (0, "")  # This is the number of the latest refused one, and why.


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


def _own_view(answer: Answer, game: PhoneGame[Any] | None, seat: int | None) -> OwnView:
    if game is None or seat is None:
        return OwnView(answer.number, answer.refusal, seat=None, actions=Actions(), undo=None)
    actions = showing.actions(game, seat, Offers())
    undo = showing.undo_key(game, seat)
    return OwnView(answer.number, answer.refusal, seat, actions, undo)


class PhoneHost:
    def __init__(
        self,
        device: Device,
        file: Path,
        stack: Stack,
        open_play: Callable[[], OpenPlay[Any] | None],
    ) -> None:
        self._device = device
        self._file = file
        self._stack = stack
        self._open_play = open_play
        self.party: Party | None = None  # It is None while phones are off.
        self.port: int | None = None  # It is None until the server listens.
        self.has_failed = False
        self.online: frozenset[str] = frozenset()  # These phones' tokens have a connection.
        self._link: PhoneLink | None = None
        self._answers: dict[str, Answer] = {}  # The keys are tokens.
        self._writer = PartyWriter(file)
        self._idle_clock = IdleClock(device)
        self._followed_play_id: str | None = None
        self._published: Published | None = None

    # On and off

    def resume(self) -> None:
        """Turns phones on again after a crash or a restart, unless they have been idle too long."""
        self.party = read(self._file)
        if self.party and not self._idle_clock.has_run_out(self.party):
            self._serve(self.party)
        else:
            self.switch_off()

    def switch_on(self) -> None:
        self.party = Party(last_used=self._device.date())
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
        self._hang_up()
        self._stack.timers.cancel(IDLE_TIMER)
        self.party = None
        self._answers = {}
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
        assert self.party
        if self._idle_clock.has_run_out(self.party):
            self.switch_off()
            return
        last_used = self._idle_clock.date_of_recent_use()
        if last_used is not None:
            self.party.last_used = last_used
            self._publish_soon()  # Publishing also saves the party.
        wait = self._idle_clock.seconds_to_next_check()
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
                self._hear_asked(party, report)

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

    def _hear_asked(self, party: Party, asked: Asked) -> None:
        if asked.token not in party.phones:
            return
        answer = self._answers.setdefault(asked.token, Answer())
        number = asked.request.number
        if number <= answer.number:
            return  # This is a repeat.
        answer.number = number
        self.note_use()
        _board, *open_screens = self._stack.screens
        try:
            requests.grant(asked, party, self.follow_play(), open_screens)
        except Refused as reason:
            answer.refusal = (number, str(reason))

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
        self._published = self._fingerprint()
        game = None
        scoreboard = None
        if play:
            seating.seat_everyone(party, play)
            game = game_of(play)
            board = self._stack.bottom
            assert isinstance(board, Board)
            scoreboard = showing.scoreboard(game, board)
        # The answers to phones that have left the party are forgotten here.
        self._answers = {token: self._answers.get(token, Answer()) for token in party.phones}
        update = Update(
            code=party.code,
            has_room=party.has_room(self.online),
            look=_look_in(chosen()),
            table=_as_json(scoreboard),
            phones=self._own_views(party, game),
        )
        self._link.send(update)
        self._writer.save(party)

    def _own_views(self, party: Party, game: PhoneGame[Any] | None) -> dict[str, Raw]:
        views = {}
        for token, phone in party.phones.items():
            view = _own_view(self._answers[token], game, phone.seat)
            views[token] = _as_json(view)
        return views
