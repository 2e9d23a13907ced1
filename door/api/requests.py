"""What each of a program's requests does. It can do just what a person at a terminal can."""

import secrets
from dataclasses import dataclass, replace

from door.api.protocol import Message, with_place
from door.base.errors import Refused
from door.base.slices import in_slices
from door.events.events import Events
from door.forts.raids import Raids
from door.library.player_files import PlayerFiles
from door.library.uploads import read_upload
from door.lobby.challenge import Challenge
from door.lobby.client import Client
from door.lobby.lobby import Lobby
from door.matches.viewers import Participant
from door.model.terms import PACES
from engine.files.report import describe_flaws
from engine.generator import generate
from engine.objects import Army
from engine.setups import read_picture


@dataclass(frozen=True)
class Requests:
    """A method for each type in `protocol.REQUESTS`, which may return more fields for its `ok`."""

    _lobby: Lobby
    _events: Events
    _raids: Raids
    _client: Client
    _files: PlayerFiles

    @property
    def _participant(self) -> Participant:
        if self._client.participant is None:
            raise Refused("you are not in a game")
        return self._client.participant

    async def who(self) -> Message:
        return {"players": [each._asdict() for each in self._lobby.roster.listing()]}

    async def challenge(
        self,
        name: str,
        line: str | None = None,
        army: str | None = None,
        pace: str = "classic",
        orders: str = "any",
    ) -> None:
        _check_pace(pace)
        if orders not in ("any", "typed"):
            raise Refused('"orders" is one of: any, typed')
        terms = replace(await self._files.terms(army, pace), is_typed=orders == "typed")
        await self._lobby.name_opponent(self._client, name, line, terms)

    async def raid(self, fort: int, pace: str = "classic") -> None:
        _check_pace(pace)
        await self._raids.on_fort(self._client, fort, pace)

    async def withdraw(self) -> None:
        self._lobby.matchmaker.step_back(self._client)

    async def accept(self, name: str | None = None) -> None:
        self._lobby.matchmaker.accept(self._client, self._challenge_from(name))

    async def decline(self, name: str | None = None) -> None:
        self._lobby.matchmaker.decline(self._client, self._challenge_from(name))

    def _challenge_from(self, name: str | None) -> Challenge:
        for challenge in self._lobby.matchmaker.incoming(self._client):
            if name is None or challenge.challenger.account.name.lower() == name.lower():
                return challenge
        raise Refused("no such challenge is waiting")

    async def setup(
        self, picture: str | None = None, name: str | None = None, seed: int | None = None
    ) -> Message:
        if name is not None:
            picture = (await self._files.find_setup(name)).picture
        elif picture is not None:
            reading = read_upload(picture.encode(), "setup", self._army())
            content = (await in_slices(reading, self._client.account.id)).content
            picture = "" if isinstance(content, Army) else content[0].picture
        else:
            picture = generate(self._army(), secrets.randbits(32) if seed is None else seed).picture
        setup, flaws = read_picture(self._army(), picture)
        self._lobby.matchmaker.set_ready(self._client, setup)
        return {"picture": setup.picture, "notes": describe_flaws(flaws)}

    def _army(self) -> Army:
        if self._client.named is None:
            raise Refused("name an opponent first")
        return self._client.named.terms.army

    async def order(self, order: str, **place: int) -> None:
        self._participant.order(with_place(self._participant.read(order.strip(" ")), **place))

    async def done(self, turn: int) -> None:
        """Only the arena waits for a program."""

    async def talk(self, text: str) -> None:
        self._lobby.talk.say(self._client, text)

    async def pause(self) -> None:
        self._participant.toggle_pause()

    async def draw(self) -> None:
        self._participant.toggle_draw_offer()

    async def resign(self) -> None:
        self._participant.resign()

    async def claim(self) -> None:
        self._participant.claim()

    async def adjourn(self) -> None:
        self._participant.adjourn()

    async def resume(self, game: int | None = None) -> None:
        if not await self._lobby.resume(self._client, game):
            raise Refused("you have no unfinished game")

    async def join(self, event: str, code: str | None = None) -> Message:
        joined = await self._events.join(self._client, event, code)
        seconds = round(joined.seconds_left)
        return {"event": joined.summary.name, "state": joined.state, "seconds_left": seconds}

    async def sit_out(self) -> None:
        self._events.sit_out(self._client)


def _check_pace(pace: str) -> None:
    if pace not in PACES:
        raise Refused(f"the pace is one of: {', '.join(PACES)}")
