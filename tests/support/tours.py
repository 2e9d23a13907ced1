"""Ways through every screen, for pictures and for what must hold on each."""

from tests.support.door import DUEL_ARMY, DUEL_MAZE, TABLE_OF_1985, control

# Two players, a maze, an army and an event.
LONG_NAMES = (
    "Bartholomew",
    "Wilhelminasdottr",
    "the great northern labyrinth",
    "grenadierguards",
    "midwinter",
)


async def pages(door, terminal):
    """Each tour gives the name of every screen that it comes to, and the client that shows it."""
    client = await door.connect(None, **terminal)
    yield "welcome", client
    await client.type("\r")
    yield "lobby", client
    await client.type("?")
    yield "help", client
    me, other, maze, army, event = LONG_NAMES
    await door.players(me)
    await door.run(other, f"import -o {army}", DUEL_ARMY)
    await door.run(other, "import", DUEL_MAZE.replace("duel", maze))
    for command in (
        f"publish {maze} -o {army}",
        f"give {maze} {me}",
        f"event new {event} -o {army}",
    ):
        assert (await door.run(other, command)).status == 0
    await door.connect(other, f"war -o {army} {me}")
    words = [link.screen for link in client.handler.guide.links if link.label]
    more = {
        "event": "events\r\r",
        "new-event": "events\rnx\r",
        "fort": "forts\rt",
        "page": "ladder\rm",
    }
    more |= {"challenge": control("G"), "accepted": control("G") + "yr", "tetris": "tetris\r\r"}
    for name, keys in ({"busy-lobby": ""} | {word: f"{word}\r" for word in words} | more).items():
        client = await door.connect(me, **terminal)
        await client.type(keys)
        await door.advance(3)
        yield name, client
        await client.drop()


async def building(door, terminal):
    client = await door.connect("ada", "edit nice", **terminal)
    await client.type("5j9l")
    yield "editor", client
    await client.type("ofriend\r", "g")
    yield "inviting", client
    yield "invited", await door.connect(None, f"accept {client.in_lobby.state.code}", **terminal)
    client = await door.connect("ada", "tutorial", **terminal)
    await client.type(control("N") * 2, "aey\r", "yg7j\r")
    await door.advance(6, step=0.5)
    yield "tutorial", client


async def duel(door, terminal):
    client = await door.connect("ada", "war -s nice sergeant", **terminal)
    await client.type("sy\r", "*g6j8l\r", "g,hd\r")
    await door.advance_until(lambda: client.shows("under fire"))
    await client.type("a,b,c,d,e,fg\t\r", "y,zx\r")
    await door.advance_until(lambda: client.shows("loses a man") or client.shows("has fallen"))
    await client.type("xg", "3j22l")
    yield "play", client
    await client.escape()
    await client.type(TABLE_OF_1985)
    yield "1985", client
    await client.type(TABLE_OF_1985, "?")
    yield "play-help", client
    await client.escape()
    await client.type(control("C"))
    yield "menu", client
    await client.type("r", "y\r")
    yield "lost", client
    await client.type("s")
    yield "summary", client
    await client.type("\r")
    await door.advance(3, step=0.25)
    yield "replay", client


async def storm(door, client):
    """Each turn of an attack that finds the goal, and falls on it."""
    await client.type("*x\r")
    await client.escape()
    is_found = False
    while not client.match.outcome:
        await door.advance(1)
        if not is_found and "#" in "".join(client.participant.view.rows[14:]):
            is_found = True
            await client.type("*g\t\r")
            await client.escape()
        yield


async def mission(door, terminal):
    client = await door.connect("ada", "campaign 1", **terminal)
    await client.type("\r")
    async for _ in storm(door, client):
        pass
    yield "won", client


TOURS = {tour.__name__: tour for tour in (pages, building, duel, mission)}
