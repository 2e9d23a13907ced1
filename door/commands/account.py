"""Plain commands about one's own account."""

from dataclasses import dataclass

from door.accounts.credentials import Credentials
from door.accounts.link_codes import LINK_MINUTES
from door.accounts.logins import Logins
from door.base.errors import Refused
from door.commands.call import Call
from door.commands.table import JSON, Arguments, arg, optional, plain, required
from door.model.accounts import PublicKey
from door.sessions.caller import Caller
from door.ui.tables import day, table, timestamp


@dataclass(frozen=True)
class AccountCommands:
    logins: Logins
    credentials: Credentials

    @plain(
        "register",
        "give this key a name; CODE is an invitation",
        required("NAME"),
        optional("CODE"),
    )
    async def register(self, call: Call, arguments: Arguments) -> None:
        account = await self.logins.register(call.session, arguments.name, code=arguments.code)
        await call.write(f"Registered {account.name}. To play: {call.address.ssh()}\n")

    @plain("whoami", "my name", JSON)
    async def whoami(self, call: Call, arguments: Arguments) -> None:
        name, key = call.account.name, call.caller.key
        as_json = {"name": name, "key": key.fingerprint if key else None}
        await call.answer(arguments.json, as_json, [name])

    @plain(
        "keys",
        "list my keys, or remove one",
        arg("action", nargs="?", choices=["remove"]),
        arg("key", metavar="KEY", nargs="?"),
        JSON,
    )
    async def keys(self, call: Call, arguments: Arguments) -> None:
        if arguments.action:
            if not arguments.key:
                raise Refused("which key? Give its fingerprint, as `keys` lists it")
            fingerprint = arguments.key if ":" in arguments.key else "SHA256:" + arguments.key
            await self.credentials.remove_key(call.account, fingerprint, by=call.session)
            call.note(f"Removed {fingerprint}.")
            return
        mine, current = await self.credentials.keys(call.account), call.caller.key
        rows = ((*key, day(added), "this one" if key == current else "") for key, added in mine)
        lines = table(("KEY", "TYPE", "ADDED", ""), rows)
        await call.answer(arguments.json, keys_json(mine, call.caller), lines)

    @plain("link", "a code that logs me in elsewhere, or adds a key")
    async def link(self, call: Call, arguments: Arguments) -> None:
        await call.write(self.credentials.link_code(call.account, by=call.session) + "\n")
        call.note(f"Type it as your name on the other terminal, within {LINK_MINUTES} minutes.")

    @plain(
        "door",
        "for a BBS, with its registered key and -tt: bring a caller",
        required("NUMBER"),
        arg("alias", metavar="ALIAS", nargs="*"),
    )
    async def door(self, call: Call, arguments: Arguments) -> None:
        """Only other keys come here: the dispatcher lets a BBS's reach no command."""
        raise Refused("only a BBS can bring a caller, and the operator has not added this key")

    @plain("unregister", "delete my account for good; NAME confirms", required("NAME"))
    async def unregister(self, call: Call, arguments: Arguments) -> None:
        if arguments.name.lower() != call.account.name.lower():
            raise Refused(f"you are {call.account.name}; nothing was deleted")
        await self.credentials.delete(call.account, by=call.session)
        call.note(f"Deleted {call.account.name}. The name stays retired.")


def keys_json(keys: list[tuple[PublicKey, float]], caller: Caller) -> list[dict[str, object]]:
    return [
        {**key._asdict(), "added": timestamp(added), "current": key == caller.key}
        for key, added in keys
    ]
