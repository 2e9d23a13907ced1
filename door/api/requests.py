"""What each of a program's requests does. It can do just what a person at a terminal can."""

import secrets

from door.api.protocol import Message
from door.clock import in_slices
from door.errors import Refused
from door.hub import Hub
from door.lobby.lines import Challenge, Line, Place
from door.matches.terms import PACES
from door.uploads import read_upload
from engine.files.report import describe_flaws
from engine.generator import generate
from engine.objects import Army
from engine.setups import read_picture


class Requests:
    """A method for each type in `protocol.REQUESTS`, which may return more fields for its `ok`."""

    def __init__(self, hub: Hub, line: Line) -> None:
        self._hub, self._line, self._matchmaker = hub, line, hub.lobby.matchmaker

    @property
    def _place(self) -> Place:
        if self._line.place is None:
            raise Refused("you are not in a game")
        return self._line.place

    async def who(self) -> Message:
        self._hub.count_command(self._line.account.id)
        return {"players": [line.as_json() for line in self._hub.lobby.roster]}

    async def challenge(
        self,
        name: str,
        line: str | None = None,
        army: str | None = None,
        pace: str = "classic",
    ) -> None:
        if pace not in PACES:
            raise Refused(f"the pace is one of: {', '.join(PACES)}")
        self._hub.count_command(self._line.account.id)
        terms = await self._hub.shelf(self._line.account).terms(army, pace)
        await self._hub.lobby.name_opponent(self._line, name, line, terms)

    async def withdraw(self) -> None:
        self._matchmaker.step_back(self._line)

    async def accept(self, name: str | None = None) -> None:
        self._matchmaker.accept(self._line, self._challenge_from(name))

    async def decline(self, name: str | None = None) -> None:
        self._matchmaker.decline(self._line, self._challenge_from(name))

    def _challenge_from(self, name: str | None) -> Challenge:
        for challenge in self._matchmaker.incoming(self._line):
            if name is None or challenge.challenger.account.name.lower() == name.lower():
                return challenge
        raise Refused("no such challenge is waiting")

    async def setup(
        self, picture: str | None = None, name: str | None = None, seed: int | None = None
    ) -> Message:
        self._hub.count_command(self._line.account.id)
        if name is not None:
            picture = (await self._hub.shelf(self._line.account).find_setup(name)).picture
        elif picture is not None:
            content = (
                await in_slices(read_upload(picture.encode(), "setup", self._army()))
            ).content
            picture = "" if isinstance(content, Army) else content[0].picture
        else:
            picture = generate(self._army(), secrets.randbits(32) if seed is None else seed).picture
        setup, flaws = read_picture(self._army(), picture)
        self._matchmaker.set_ready(self._line, setup)
        return {"picture": setup.picture, "notes": describe_flaws(flaws)}

    def _army(self) -> Army:
        if self._line.named is None:
            raise Refused("name an opponent first")
        return self._line.named.terms.army

    async def order(self, order: str) -> None:
        self._place.match.order(self._place.side, order.strip(" "))

    async def talk(self, text: str) -> None:
        self._hub.lobby.talk.say(self._line, text)

    async def pause(self) -> None:
        self._place.match.toggle_pause(self._place.side)

    async def draw(self) -> None:
        self._place.match.toggle_draw_offer(self._place.side)

    async def resign(self) -> None:
        self._place.match.resign(self._place.side)

    async def claim(self) -> None:
        self._place.match.claim(self._place.side)

    async def adjourn(self) -> None:
        self._place.match.adjourn(self._place.side)

    async def resume(self, game: int | None = None) -> None:
        self._hub.count_command(self._line.account.id)
        if not await self._hub.lobby.resume(self._line, game):
            raise Refused("you have no unfinished game")
