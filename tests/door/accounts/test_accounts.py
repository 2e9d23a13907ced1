"""What becomes of a connection whose account changes under it."""

from door.sessions.caller import Caller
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
    assert caller.account.is_guest
    await door.app.credentials.set_ban("name", "ada", True)
    assert "banned" in (await door.run(caller, "whoami")).stderr


async def test_an_upload_that_outlasts_its_account_is_not_stored(door):
    upload = await door.connect("ada", "import", term=None)
    await door.run("ada", "unregister ada")
    assert (upload.status, "has been deleted" in upload.stderr) == (1, True)


async def test_an_old_guest_is_forgotten_unless_a_connection_still_holds_them(door):
    staying, leaving = Caller("::1"), Caller("::1")
    for caller in (staying, leaving):
        await door.app.logins.admit_guest(caller)
    held, gone = staying.account, leaving.account.name
    del caller, leaving
    door.clock.skip_days(8)
    await door.advance(61)
    assert await door.app.accounts.by_name(held.name) is held
    assert await door.app.accounts.by_name(gone) is None


async def test_a_guest_is_kept_for_a_week_after_their_last_save(door):
    guest = Caller("::1")
    await door.app.logins.admit_guest(guest)
    name = guest.account.name
    door.clock.skip_days(5)
    await door.run(guest, "import", '"mine"\n*A')
    await door.restart()
    for days, is_kept in ((5, True), (3, False)):
        door.clock.skip_days(days)
        await door.advance(61)
        assert bool(await door.app.accounts.by_name(name)) == is_kept


async def test_importing_a_clashing_setup_again_adds_nothing_however_long_its_name(door):
    for picture in ("*A", "*B", "*B"):
        await door.run("ada", "import", f'"{"n" * 60}"\n{picture}')
    assert len(await door.json("ada", "mazes")) == 2


async def test_ignoring_oneself_is_refused_for_what_it_is(door):
    visit = await door.connect("ada")
    await visit.type("account\ri", "ADA\r")
    assert visit.shows("You cannot ignore yourself.")
    assert not visit.caller.account.ignores("ada")
