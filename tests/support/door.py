"""The whole door but for SSH, on a clock that the test drives."""

import asyncio
import json
import time

from door.app import App
from door.base.address import Address
from door.base.limits import Limits
from door.host.metrics import Metrics
from door.model.accounts import PublicKey
from door.sessions.caller import Caller
from door.sessions.connection import Connection, Session, SessionRequest
from door.settings import Settings
from tests.support.clock import ManualClock
from tests.support.screen import EmulatedScreen

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"

TABLE_OF_1985 = "\x03v"  # in play, it switches to that and back

# One fighter each, a step from no man's land, and a goal that one hit destroys.
DUEL_ARMY = "f A1 9 3 1 1\ngi ## 1 1 1 1\nw ** 5 0 0 1000\n"
DUEL_MAZE = '"duel"\n' + "\n" * 9 + "#   A\n"
WINNING_ORDER = "afa4h4j\r"


def control(letter):
    return chr(ord(letter) - 64)


def drag(*places, button=0):
    """The reports of a mouse that goes down, over and up on these rows and columns."""
    steps = [(button, places[0], "M"), *((button + 32, each, "M") for each in places[1:])]
    steps.append((button, places[-1], "m"))
    return "".join(f"\x1b[<{code};{col + 1};{row + 1}{end}" for code, (row, col), end in steps)


def click(row, col, button=0):
    return drag((row, col), button=button)


class Wire(Connection):
    """A connection that has logged in, and carries one session."""

    def __init__(self, registry, caller):
        super().__init__(registry.link_clock, caller.address)
        registry.admit(self)
        registry.logged_in(self, caller)

    def disconnect(self, reason):
        self.abort()

    def abort(self, after_grace=False):
        pass


class Client(EmulatedScreen, Session):
    """The client's end of a session."""

    is_backed_up = False

    def __init__(self, door, caller, size=(80, 24)):
        EmulatedScreen.__init__(self, size[0] or 80, size[1] or 24)
        Session.__init__(self, Wire(door.app.sessions, caller))
        self.door, self.errors, self.status, self.writes = door, b"", None, 0

    def write(self, data):
        self.output += data
        self.writes += 1

    def write_error(self, data):
        self.errors += data

    def exit(self, status):
        super().exit(status)
        self.status = status
        asyncio.get_running_loop().call_soon(self.closed)

    def closed(self):
        if self in self.connection.sessions:
            super().closed()
            self.door.app.sessions.release(self.connection)

    def report_link(self, is_alive):
        self.connection.report(is_alive)

    async def type(self, *keys):
        for each in keys:
            if self.status is not None:
                return
            self.received(each.encode() if isinstance(each, str) else each)
            await self.door.settle()

    async def escape(self):
        await self.type("\x1b")
        await self.door.advance(0.31)

    async def resize(self, cols, rows):
        self._catch_up().resize(rows, cols)
        self.handler.resized(cols, rows)
        await self.door.advance(0.21)

    async def drop(self):
        self.closed()
        await self.door.settle()

    async def send(self, **message):
        """Send an API request, and return what came since the last."""
        await self.type(json.dumps(message) + "\n")
        return self.messages()

    def messages(self):
        lines, self.output = self.output.splitlines(), b""
        return [json.loads(line) for line in lines]

    @property
    def stdout(self):
        return self.output.decode()

    @property
    def stderr(self):
        return self.errors.decode()

    @property
    def in_lobby(self):
        return next(each for each in self.door.app.lobby.roster if each.session is self)

    @property
    def participant(self):
        return self.in_lobby.participant

    @property
    def match(self):
        return self.participant.match


class Door:
    def __init__(self, folder):
        self.folder, self.clock = folder, ManualClock()
        self.clients = []

    async def start(self, **limits):
        settings = Settings(self.folder, self.folder, limits=Limits(**limits))
        self.app = App(settings, Address(), Metrics(), self.clock, ManualClock())
        await self.app.open()
        await self.app.start_chores()

    async def stop(self):
        for client in self.clients:
            client.closed()
        self.clients.clear()
        await self.settle()
        await self.app.close()

    async def restart(self, days_down=0, **limits):
        await self.stop()
        self.clock.skip_days(days_down)
        await self.start(**limits)

    async def settle(self):
        """Wait until the door has nothing left to do."""
        quiet, deadline = 0, time.monotonic() + 20
        while quiet < 4:
            working = [
                each.handler for each in self.clients if each.handler and each.handler.is_busy
            ]
            is_busy = working or self.app.common.background or self.app.store.queued_writes
            assert time.monotonic() < deadline, f"the door never settled: {working}"
            quiet = 0 if is_busy else quiet + 1
            await asyncio.sleep(0.0003 if is_busy else 0)

    async def advance(self, seconds, step=None):
        """Let time pass; screens are drawn after each `step`, and otherwise only at the end."""
        while seconds > 0:
            self.clock.advance(min(step or seconds, seconds))
            seconds -= step or seconds
            await self.settle()

    async def advance_until(self, condition, seconds=600):
        for _ in range(seconds):
            if condition():
                return
            await self.advance(1)
        raise AssertionError("it never happened")

    async def caller(self, name, address="127.0.0.1"):
        """Somebody whose key is registered under `name`."""
        caller = Caller(address, key=key_of(name))
        if proof := await self.app.logins.prove_key(caller.key):
            caller.become(*proof)
        else:
            client = Client(self, caller)
            await self.app.logins.register(client, name)
            client.closed()
        return caller

    async def connect(self, who, command="", term="xterm-256color", size=(80, 24), **environment):
        """`who` is a name, a `Caller`, or None for somebody with no key."""
        caller = await self.caller(who) if isinstance(who, str) else who or Caller("127.0.0.1")
        client = Client(self, caller, size)
        self.app.dispatcher.start(client, SessionRequest(command, term, size, environment))
        self.clients.append(client)
        await self.settle()
        return client

    async def run(self, who, command, stdin=b""):
        client = await self.connect(who, command, term=None)
        if client.handler:
            client.handler.received(stdin.encode() if isinstance(stdin, str) else stdin)
            client.handler.input_ended()
        await self.settle()
        self.clients.remove(client)
        return client

    async def json(self, who, command):
        return json.loads((await self.run(who, command + " --json")).stdout)

    async def match(self, first="ada", second="bob", flags="-s nice", **terminal):
        """Two players whose match has just begun."""
        await self.players(first, second)
        clients = [
            await self.connect(me, f"war {flags} {other}", **terminal)
            for me, other in ((first, second), (second, first))
        ]
        for client in clients:
            await client.type("sy\r")
        return clients

    async def duel(self, first="ada", second="bob", army=DUEL_ARMY, **terminal):
        """A match that `WINNING_ORDER` wins in about twenty turns."""
        for name in (first, second):
            await self.run(name, "import -o duel", army)
            await self.run(name, "import", DUEL_MAZE)
        return await self.match(first, second, "-o duel -s duel", **terminal)

    async def players(self, *names):
        for name in names:
            await self.caller(name)


def key_of(name):
    return PublicKey(f"SHA256:{name}", "ssh-ed25519")
