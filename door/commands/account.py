"""Plain commands about one's own account."""

from dataclasses import asdict

from door.accounts import LINK_MINUTES
from door.commands.call import Call
from door.commands.lists import game_json, standing_json
from door.commands.table import JSON, Arguments, arg, plain, required
from door.errors import Refused
from door.store import accounts, history, ladder, scores
from door.tables import day, table, timestamp

_GAMES_AT_ONCE = 200


@plain("register", "give this key a name", required("NAME"))
async def register(call: Call, arguments: Arguments) -> None:
    if call.caller.key is None and call.caller.account is None:
        lobby = call.hub.address.ssh()
        raise Refused(f"your client offered no key. To register with a password instead: {lobby}")
    account = await call.hub.accounts.register(call.caller, arguments.name)
    await call.write(f"Registered {account.name}. To play: {call.hub.address.ssh()}\n")


@plain("whoami", "my name", JSON)
async def whoami(call: Call, arguments: Arguments) -> None:
    name, key = call.account.name, call.caller.key
    if arguments.json:
        await call.write_json({"name": name, "key": key.fingerprint if key else None})
    else:
        await call.write(f"{name}\n")


@plain(
    "keys",
    "list my keys, or remove one",
    arg("action", nargs="?", choices=["remove"]),
    arg("key", metavar="KEY", nargs="?"),
    JSON,
)
async def keys(call: Call, arguments: Arguments) -> None:
    if arguments.action:
        if not arguments.key:
            raise Refused("which key? Give its fingerprint, as `keys` lists it")
        fingerprint = "SHA256:" + arguments.key.removeprefix("SHA256:")
        await call.hub.remove_key(call.account, fingerprint)
        call.note(f"Removed {fingerprint}.")
    elif arguments.json:
        await call.write_json(await _keys_json(call))
    else:
        mine = await call.hub.store.read(accounts.keys, call.account.id)
        rows = ((*key, day(added), "this one" * (key == call.caller.key)) for key, added in mine)
        await call.write_lines(table(("KEY", "TYPE", "ADDED", ""), rows))


async def _keys_json(call: Call) -> list[dict[str, object]]:
    return [
        {**key._asdict(), "added": timestamp(added), "current": key == call.caller.key}
        for key, added in await call.hub.store.read(accounts.keys, call.account.id)
    ]


@plain("link", "a code that logs me in elsewhere, or adds a key")
async def link(call: Call, arguments: Arguments) -> None:
    await call.write(call.hub.accounts.link_code(call.account) + "\n")
    call.note(f"Type it as your name on the other terminal, within {LINK_MINUTES} minutes.")


@plain("mydata", "all that the server holds about me, as JSON")
async def mydata(call: Call, arguments: Arguments) -> None:
    account, store = call.account, call.hub.store
    shelf = call.hub.shelf(account)
    games = page = await store.read(history.latest, account.id, _GAMES_AT_ONCE)
    while len(page) == _GAMES_AT_ONCE:
        page = await store.read(history.latest, account.id, _GAMES_AT_ONCE, page[-1].id)
        games = games + page
    data = {
        **standing_json(await store.read(ladder.standing, account.id, account.name)),
        "registered": timestamp(account.created),
        "has_password": account.has_password,
        "preferences": asdict(account.preferences),
        "keys": await _keys_json(call),
        "files": {file.name: await shelf.text(file) for file in await shelf.files()},
        "unsaved_work": await shelf.draft(),
        "games": [game_json(game, account.id) for game in games],
        "scores": [each._asdict() for each in await store.read(scores.of_account, account.id)],
    }
    await call.write_json(data)


@plain("unregister", "delete my account for good; NAME confirms", required("NAME"))
async def unregister(call: Call, arguments: Arguments) -> None:
    if arguments.name.lower() != call.account.name.lower():
        raise Refused(f"you are {call.account.name}; nothing was deleted")
    await call.hub.delete_account(call.account)
    call.note(f"Deleted {call.account.name}. The name stays retired.")
