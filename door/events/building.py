"""Two entrants between being paired and their first turn, with the clock that they build to."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from door.base.errors import Full
from door.events.context import EventContext
from door.events.entrant import Entrant
from door.lobby.client import Arrangement, Client, Pairing
from door.matches.seat import EVENT_CLAIM_AFTER
from door.model.events import EventSummary
from door.model.news import Topic
from door.model.terms import Terms
from engine.errors import NotAllowed
from engine.generator import generate, place_missing
from engine.objects import Army
from engine.setups import Setup, read_picture


class Host(Protocol):
    summary: EventSummary
    terms: Terms

    def start_game(self, building: "Building", setups: Sequence[Setup]) -> None: ...

    def building_failed(self, building: "Building", losers: Sequence[Entrant]) -> None: ...


class Building(Arrangement):
    def __init__(self, host: Host, entrants: Sequence[Entrant], context: EventContext) -> None:
        """`entrants` are by side."""
        self.entrants = entrants
        self.event, self.is_open = host.summary.name, bool(host.summary.is_open)
        self._host, self._clock, self._steps = host, context.common.clock, context.steps
        self._matches = context.matches
        self._deadline = self._clock.now() + context.common.limits.build_seconds
        self.clients = [each.client for each in entrants if each.client]
        self.inputs = [
            client.session.inputs for client in self.clients
        ]  # to tell who never turns up
        self._pictures = ["", ""]
        self._setups: list[Setup | None] = [None, None]
        self._gone_since: dict[int, float] = {}  # by side
        self._earlier_absences = [0.0, 0.0]  # or coming and going could hold the other for ever
        self._is_over = self._waits_for_room = False
        self._pair_clients()
        for side in (0, 1):
            self._announce(side)

    @property
    def seconds_left(self) -> float:
        return max(self._deadline - self._clock.now(), 0)

    def keep_picture(self, client: Client, picture: str) -> None:
        self._pictures[self.clients.index(client)] = picture

    def set_ready(self, client: Client, setup: Setup | None) -> None:
        side = self.clients.index(client)
        self._setups[side], client.is_ready = setup, setup is not None
        if setup:
            self._pictures[side] = setup.picture
        self._tell_other(side, Topic.READY, "is ready." if setup else "is editing again.")
        if all(self._setups):
            self._steps.add(self._start_if_ready)

    def step_back(self, client: Client, was_dropped: bool) -> None:
        side = self.clients.index(client)
        if was_dropped:
            self._release(side)
            self._gone_since[side] = self._clock.now() - self._earlier_absences[side]
            self._tell_other(side, Topic.ALERT, "was cut off, and has a minute to come back.")
            self._forfeit_if_overdue()
        else:
            self.forfeit([self.entrants[side]])

    def bring_back(self, entrant: Entrant, client: Client) -> None:
        """On a new line, which takes over from the old one if that is still there."""
        side = self.entrants.index(entrant)
        if self.clients[side] is client:
            return
        self._release(side)
        self.clients[side], self.inputs[side] = client, -1
        if side in self._gone_since:
            self._earlier_absences[side] = self._clock.now() - self._gone_since.pop(side)
            self._tell_other(side, Topic.NOTICE, "is back.")
        self._pair_clients()
        self._announce(side)

    def forfeit(self, losers: Sequence[Entrant]) -> None:
        self._close()
        for side, entrant in enumerate(self.entrants):
            other = self.entrants[1 - side].score.name
            lost = "You forfeit this game, and sit out until you join again."
            entrant.tell(
                Topic.EVENT_GAME_OFF, lost if entrant in losers else f"{other} forfeits.", other
            )
        self._host.building_failed(self, losers)

    def call_off(self, why: str) -> None:
        self._close()
        for entrant in self.entrants:
            entrant.tell(Topic.EVENT_GAME_OFF, why)
        self._host.building_failed(self, [])

    def look_at_clock(self) -> None:
        self._forfeit_if_overdue()
        if not (self.seconds_left or self._gone_since):
            for side in (0, 1):
                if not self._setups[side]:
                    self._steps.add(partial(self._complete, side))

    def _forfeit_if_overdue(self) -> None:
        overdue = self._clock.now() - EVENT_CLAIM_AFTER
        if any(since <= overdue for since in self._gone_since.values()):
            self.forfeit([self.entrants[side] for side in self._gone_since])

    def _complete(self, side: int) -> None:
        if not (self._is_over or self._setups[side] or side in self._gone_since):
            self._setups[side] = completed(self._host.terms.army, self._pictures[side])
            self.clients[side].is_ready = True
            self._steps.add(self._start_if_ready)

    def _start_if_ready(self) -> None:
        if not all(self._setups) or self._waits_for_room:
            return
        headroom, seconds = self._matches.headroom, self._matches.turn_seconds(self._host.terms)
        try:
            headroom.check(seconds)
        except Full:
            self._waits_for_room, why = True, headroom.wait(self, seconds, self._start_soon)
            for entrant in self.entrants:
                entrant.tell(Topic.NOTICE, why)
        else:
            self._start()

    def _start_soon(self) -> None:
        self._steps.add(self._start)

    def _start(self) -> None:
        self._waits_for_room = False
        if all(self._setups):
            setups = [*filter(None, self._setups)]
            self._close()
            self._host.start_game(self, setups)

    def _pair_clients(self) -> None:
        for side, client in enumerate(self.clients):
            if side not in self._gone_since:
                other = self.clients[1 - side]
                client.pairing = Pairing(other.account.name, self._host.terms, other, self)

    def _announce(self, side: int) -> None:
        other = self.clients[1 - side]
        text = f"You fight {other.label} in {self.event}: {self._host.terms}."
        self.entrants[side].tell(Topic.PAIRED, text, other.account.name)

    def _tell_other(self, side: int, topic: Topic, deed: str) -> None:
        name = self.entrants[side].score.name
        self.entrants[1 - side].tell(topic, f"{name} {deed}", name)

    def _release(self, side: int) -> None:
        client, self._setups[side] = self.clients[side], None
        client.pairing, client.is_ready = None, False

    def _close(self) -> None:
        self._is_over = True
        self._matches.headroom.withdraw(self)
        for side in (0, 1):
            self._release(side)


def completed(army: Army, picture: str) -> Setup:
    """The home as it stands with its missing men, or else a generated maze."""
    setup, seed = read_picture(army, picture)[0], secrets.randbits(32)
    if setup.picture.strip():
        with suppress(NotAllowed):
            return place_missing(setup, seed)
    with suppress(NotAllowed):
        return generate(army, seed)
    return proven_maze(army)


def proven_maze(army: Army) -> Setup:
    """Always the same, so an army that had one when its event was made always has."""
    return generate(army, 0)
