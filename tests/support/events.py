"""Programs that take part in an event, through the API of a `Door`."""

from tests.support.door import DUEL_ARMY, DUEL_MAZE, WINNING_ORDER


async def new_event(door, flags="", name="club", organiser="org"):
    """Its games are duels, which `WINNING_ORDER` wins in about twenty turns."""
    await door.run(organiser, "import -o duel", DUEL_ARMY)
    made = await door.run(organiser, f"event new {name} -o duel {flags}")
    assert made.status == 0, made.stderr
    return made


async def standings(door, name="club"):
    found = (await door.json(None, f"event {name}"))["standings"]
    return {each.pop("name"): tuple(each.values()) for each in found}


class Program:
    def __init__(self, door, name):
        self.door, self.name, self.heard = door, name, []

    async def join(self, event="club"):
        self.client = await self.door.connect(self.name, "api", term=None)
        answer = await self.ask("join", event=event)
        assert answer["type"] == "ok", answer
        return self

    async def ask(self, type, **fields):
        self.heard += await self.client.send(type=type, **fields)
        return next(each for each in reversed(self.heard) if each["type"] in ("ok", "error"))

    def all(self, type):
        self.heard += self.client.messages()
        return [each for each in self.heard if each["type"] == type]

    @property
    def opponents(self):
        return [each["name"] for each in self.all("paired")]

    @property
    def is_building(self):
        return self.client.in_lobby.pairing is not None and not self.client.in_lobby.is_ready

    async def get_ready(self):
        assert (await self.ask("setup", picture=DUEL_MAZE))["type"] == "ok"

    async def attack(self):
        assert (await self.ask("order", order=WINNING_ORDER.strip()))["type"] == "ok"


async def programs(door, *names):
    return [await Program(door, name).join() for name in names]


async def begin_game(door, *players):
    await door.advance_until(lambda: all(each.is_building for each in players), 40)
    for each in players:
        await each.get_ready()
    await door.advance(0.2)
    assert all(each.client.in_lobby.is_playing for each in players)
