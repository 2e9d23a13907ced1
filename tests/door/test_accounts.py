"""What becomes of a connection whose account changes under it."""

import gc

from door.channel import Caller
from tests.support.door import key_of


async def test_removing_a_key_puts_out_whoever_is_in_by_it(door):
    thief = Caller("::1", key=key_of("stolen"))
    visit = await door.connect(thief)
    await visit.type((await door.run("ada", "link")).stdout.strip() + "\r")
    code = (await door.run(thief, "link")).stdout.strip()
    await door.run("ada", "keys remove stolen")
    assert (visit.status, (await door.run(thief, "whoami")).status) == (1, 1)
    again = await door.connect(None)
    await again.type(code + "\r")
    assert again.shows("has run out")


async def test_a_ban_covers_a_connection_that_has_since_become_a_guest(door):
    code = (await door.connect(None, "api", term=None)).messages()[0]["code"]
    caller = await door.caller("ada")
    await (await door.connect(caller, "api", term=None)).send(type="resume", code=code)
    door.hub.accounts.bans.replace([("name", "ada")])
    assert caller.account.is_guest
    assert door.hub.accounts.bans.cover(caller)


async def test_an_upload_that_outlasts_its_account_is_not_stored(door):
    upload = await door.connect("ada", "import", term=None)
    await door.run("ada", "unregister ada")
    upload.handler.received(b'"x"\n*A')
    upload.handler.input_ended()
    await door.settle()
    assert (upload.status, "has been deleted" in upload.stderr) == (1, True)


async def test_an_old_guest_is_forgotten_unless_a_connection_still_holds_them(door):
    held = await door.hub.accounts.admit_guest(Caller("::1"))
    gone = (await door.hub.accounts.admit_guest(Caller("::1"))).name
    gc.collect()
    door.clock.skip_days(8)
    await door.advance(61)
    assert await door.hub.accounts.by_name(held.name) is held
    assert await door.hub.accounts.by_name(gone) is None


async def test_importing_a_clashing_setup_again_adds_nothing_however_long_its_name(door):
    for picture in ("*A", "*B", "*B"):
        await door.run("ada", "import", f'"{"n" * 60}"\n{picture}')
    assert len(await door.json("ada", "mazes")) == 2
