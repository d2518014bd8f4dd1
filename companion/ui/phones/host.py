"""Phones on and off, who has joined, and their seats."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct

from companion.basics.refusal import Refused, within
from companion.games.names import identity
from companion.open_play import OpenPlay
from companion.phones import party
from companion.phones.limits import MOST_PHONES
from companion.phones.messages import Asked, Joined, Listening, Online, Report, Request, Update
from companion.phones.party import Party, Phone
from companion.phones.views import Actions, Own
from companion.ui.device import Device, PhoneLink
from companion.ui.phones import requests
from companion.ui.phones.game import Offers
from companion.ui.phones.look import look
from companion.ui.screens.results import Results
from companion.ui.toolkit import Stack
from language import _, chosen

LONGEST_IDLE = 3 * 60 * 60
IDLE_CHECK = 5 * 60


class Answer(Struct):
    number: int = 0
    refusal: tuple[int, str] = 0, ""


def _raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


@cache
def _look_in(language: str) -> Raw:
    return _raw({"language": language, **look()})


class PhoneHost:
    def __init__(
        self,
        device: Device,
        file: Path,
        stack: Stack,
        open_play: Callable[[], OpenPlay[Any] | None],
    ) -> None:
        self._device, self._file, self._stack, self._open_play = device, file, stack, open_play
        self.party: Party | None = None  # while phones are on
        self.port: int | None = None  # once the server listens
        self.has_failed = False
        self.online: frozenset[str] = frozenset()
        self._link: PhoneLink | None = None
        self._answers: dict[str, Answer] = {}
        self._disk, self._stored = ThreadPoolExecutor(1, "phones"), b""
        self._followed = ""  # the id of the play
        self._published: object = None
        self._active = device.clock()
        self._has_been_used = False  # since the app started

    # On and off

    def resume(self) -> None:
        """After a crash or a restart."""
        self.party = party.read(self._file)
        if self.party and not self._is_idle(self.party):
            self._serve(self.party)
        else:
            self.switch_off()

    def switch_on(self) -> None:
        self.party = Party(self._device.date())
        self.note_use()
        self._serve(self.party)

    def _serve(self, whom: Party) -> None:
        def hear(report: Report) -> None:
            if self.party is whom:
                self._hear(whom, report)

        self._link, self._published = self._device.serve_phones(whom.port, hear), None
        self._watch_idling()

    def switch_off(self) -> None:
        self._hang_up()
        self._stack.timers.cancel("phones")
        self.party, self._stored, self._answers = None, b"", {}
        self._disk.submit(party.forget, self._file)
        if play := self._open_play():
            play.on_phones = frozenset()

    def _hang_up(self) -> None:
        if self._link:
            self._link.close()
        self._link, self.port, self.online, self.has_failed = None, None, frozenset(), False

    def close(self) -> None:
        self._hang_up()
        self._disk.shutdown()

    def note_use(self) -> None:
        self._active, self._has_been_used = self._device.clock(), True

    def _is_idle(self, whom: Party) -> bool:
        """The date may be wrong, so it is asked only about the time before a restart."""
        idle = self._device.clock() - self._active
        before = 0 if self._has_been_used else self._device.date() - whom.active
        return max(idle, before) >= LONGEST_IDLE

    def _watch_idling(self) -> None:
        assert self.party
        if self._is_idle(self.party):
            self.switch_off()
            return
        if (idle := self._device.clock() - self._active) < 2 * IDLE_CHECK and self._has_been_used:
            self.party.active, self._published = self._device.date() - idle, None
        self._stack.timers.set("phones", min(IDLE_CHECK, LONGEST_IDLE - idle), self._watch_idling)

    # Who has joined

    def drop(self, token: str) -> None:
        assert self.party
        del self.party.phones[token]
        self.party.code, self._published = party.new_code(), None

    def _spare(self, whom: Party) -> list[str]:
        """Those that can make way for a new phone: seatless, and gone."""
        return [t for t, it in whom.phones.items() if it.seat is None and t not in self.online]

    def _has_room(self, whom: Party) -> bool:
        return len(whom.phones) < MOST_PHONES or bool(self._spare(whom))

    def _hear(self, whom: Party, report: Report) -> None:
        self._published = None
        match report:
            case Listening(port):
                self.port, self.has_failed, self.online = port, not port, frozenset()
                whom.port = port or whom.port
            case Online(tokens):
                self.online = tokens
            case Joined(code, token) if code == whom.code and self._has_room(whom):
                if len(whom.phones) == MOST_PHONES:
                    del whom.phones[self._spare(whom)[0]]
                whom.phones[token] = Phone()
                self.note_use()
            case Asked(token, request) if token in whom.phones:
                answer = self._answers.setdefault(token, Answer())
                if request.number > answer.number:
                    answer.number = request.number
                    self.note_use()
                    try:
                        self._grant(whom, whom.phones[token], report)
                    except Refused as reason:
                        answer.refusal = request.number, str(reason)

    # The play

    @property
    def play(self) -> OpenPlay[Any] | None:
        """Phones never see a past play that is only being looked at or corrected."""
        play = self._open_play()
        if play and not play.state.finished and not play.is_past:
            self._followed = play.info.id
        return play if play and play.info.id == self._followed else None

    def _seat_everyone(self, whom: Party, play: OpenPlay[Any]) -> None:
        state, taken = play.state, set[int]()
        for phone in sorted(whom.phones.values(), key=lambda it: it.play != play.info.id):
            if phone.play != play.info.id or phone.seat not in state.seats:
                own = identity(phone.name)
                seats = (it for it in state.seats if identity(state.name(it)) == own)
                phone.play, phone.seat = play.info.id, next(seats, None)
            if phone.seat in taken:
                phone.seat, phone.name = None, ""
            if phone.seat is not None:
                phone.name = state.name(phone.seat)
                taken.add(phone.seat)
        play.on_phones = frozenset(taken)

    def _grant(self, whom: Party, phone: Phone, asked: Asked) -> None:
        play, request = self.play, asked.request
        if asked.is_late:
            raise Refused(_("That came late. Check the scores before you try again"))
        if not play or request.play != play.info.id:
            raise Refused(_("That was for a game that is no longer open"))
        self._seat_everyone(whom, play)
        if request.key == "sit":
            self._sit(phone, play, request)
            self._seat_everyone(whom, play)
            return
        if phone.seat is None or request.seat != phone.seat:
            raise Refused(_("Pick your seat"))
        game = requests.game_of(play)
        if (operation := requests.operation_for(game, phone.seat, request)) is not None:
            if any(game.waits_for(screen, operation) for screen in self._stack.screens[1:]):
                raise Refused(_("Not counted: the device was busy. Finish there, then try again"))
            play.enter(operation, by_phone=True)

    def _sit(self, phone: Phone, play: OpenPlay[Any], request: Request) -> None:
        seat = request.seat
        if seat is not None:
            within(seat, 0, len(play.state.seats) - 1, _("The seat"))
            if seat in play.on_phones - {phone.seat}:
                raise Refused(_("Another phone has {name}’s seat", name=play.state.name(seat)))
        phone.seat, phone.name = seat, ""

    def _showing(self) -> tuple[object, bool]:
        bottom = self._stack.bottom
        about = self.play and self.play.info, chosen()
        return about, isinstance(bottom, Results) and bottom.in_finale

    @property
    def is_behind(self) -> bool:
        return self._link is not None and self._published != self._showing()

    def publish(self) -> None:
        """Tell every phone how things stand, and store whatever has changed about them."""
        assert self.party and self._link
        whom, play, game, table = self.party, self.play, None, None
        self._published = _about, in_finale = self._showing()
        if play:
            self._seat_everyone(whom, play)
            game = requests.game_of(play)
            table = requests.table(game, self._stack.accent, in_finale)
        self._answers = {token: self._answers.get(token, Answer()) for token in whom.phones}
        phones = {}
        for token, answer in self._answers.items():
            seat, actions, undo = whom.phones[token].seat if game else None, Actions(), None
            if game and seat is not None:
                actions = requests.actions(game, seat, Offers())
                undo = requests.undo_key(game, seat)
            phones[token] = _raw(Own(answer.number, answer.refusal, seat, actions, undo))
        self._link.send(
            Update(whom.code, self._has_room(whom), _look_in(chosen()), _raw(table), phones)
        )
        if (stored := msgspec.json.encode(whom)) != self._stored:
            self._stored = stored
            self._disk.submit(party.write, self._file, stored)
