"""Whatever ends a credential ends every other session and link code that rested on it."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest

from door.base.errors import Refused
from door.host.operations import Operations
from door.sessions.caller import Caller
from tests.support.door import key_of

OLD, NEW = "open sesame", "close sesame"


async def choose_password(visit, password):
    await visit.type("account\rp", f"{password}\r", f"{password}\r")
    assert visit.shows("Your password is set")
    await visit.type("q")


async def by_password(door, password=OLD):
    visit = await door.connect(None)
    await visit.type("ada\r", f"{password}\r")
    assert visit.shows("You are ada")
    return visit


async def link_code(door, caller):
    return (await door.run(caller, "link")).stdout.strip()


async def admits(door, code, key="newcomer", address="::2"):
    visit = await door.connect(Caller(address, key=key_of(key)))
    await visit.type(code + "\r")
    return visit.shows("You are ada")


@asynccontextmanager
async def held_writes(door):
    """Writes queue up, as they do behind a slow disk."""
    release = threading.Event()
    holding = asyncio.create_task(door.app.store.write(lambda db: release.wait(20)))
    try:
        yield
    finally:
        release.set()
        await holding


async def until_a_write_waits(door):
    async with asyncio.timeout(20):
        while door.app.store.queued_writes < 2:
            await asyncio.sleep(0)


async def let_tasks_start():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.fixture
async def owner(door):
    """Ada, in by her key, who has a password too."""
    visit = await door.connect("ada")
    await choose_password(visit, OLD)
    return visit


@pytest.fixture
async def thief(door, owner):
    """In as ada by a second key."""
    caller = Caller("::9", key=key_of("stolen"))
    await door.app.logins.log_in(caller, owner.caller.account, OLD)
    second = Caller("::9", key=caller.key)
    second.become(*await door.app.logins.prove_key(caller.key))
    return second


ENDINGS = {
    "key removed": lambda door: door.run("ada", "keys remove stolen"),
    "unregistered": lambda door: door.run("ada", "unregister ada"),
    "key banned": lambda door: Operations(door.app).ban("SHA256:stolen"),
    "name banned": lambda door: Operations(door.app).ban("ada"),
    "address banned": lambda door: Operations(door.app).ban("::9"),
    "keys reset": lambda door: Operations(door.app).reset_key("ada"),
    "password reset": lambda door: Operations(door.app).reset_password("ada"),
    "deleted": lambda door: Operations(door.app).delete("ada"),
}


@pytest.mark.parametrize("ending", ENDINGS)
async def test_every_kind_of_session_ends_and_the_link_code_is_void(door, thief, ending):
    sessions = [
        await door.connect(thief),
        await door.connect(thief, "api", term=None),
        await door.connect(thief, "import", term=None),
    ]
    code = await link_code(door, thief)
    await ENDINGS[ending](door)
    assert [session.status for session in sessions] == [1, 1, 1]
    assert door.app.sessions.why_barred(thief)
    assert not await admits(door, code)


async def test_a_link_code_holds_until_something_ends(door, thief):
    assert await admits(door, await link_code(door, thief))


async def test_lifting_a_ban_does_not_revive_a_link_code(door, thief):
    code = await link_code(door, thief)
    await Operations(door.app).ban("SHA256:stolen")
    await Operations(door.app).unban("SHA256:stolen")
    assert not await admits(door, code)


async def test_a_session_that_came_by_a_link_code_rests_on_its_fetchers_key(door, owner, thief):
    visit = await door.connect(None)
    await visit.type(await link_code(door, thief) + "\r")
    assert visit.shows("You are ada")
    await door.run("ada", "keys remove stolen")
    assert (visit.status, owner.status) == (1, None)


async def test_a_new_password_ends_the_old_ones_other_sessions_and_no_more(door, owner):
    changer, other = await by_password(door), await by_password(door)
    await choose_password(changer, NEW)
    assert (changer.status, other.status, owner.status) == (None, 1, None)
    assert (await door.run(other.caller, "link")).status == 1
    assert (await door.run(changer.caller, "link")).status == 0
    await choose_password(owner, OLD)
    assert changer.status == 1


async def test_removing_ones_own_key_leaves_a_session_that_can_make_no_way_in(door, owner):
    await owner.type("account\rd", "y\r", "l")
    assert (owner.status, owner.shows("no longer holds")) == (None, True)
    await owner.type("p", f"{NEW}\r", f"{NEW}\r")
    await by_password(door, OLD)


async def test_hanging_up_while_a_key_is_removed_still_ends_its_sessions(door, thief):
    visit, asker = await door.connect(thief), await door.connect("ada")
    removal = asyncio.create_task(
        door.app.credentials.remove_key(thief.account, "SHA256:stolen", by=asker)
    )
    await asyncio.sleep(0)
    removal.cancel()
    await door.settle()
    assert visit.status == 1


async def test_registering_puts_out_any_other_holder_of_the_guests_code(door):
    guest, other = await door.connect(None), await door.connect(None)
    await guest.type("\r")
    await other.type(guest.caller.account.return_code + "\r")
    assert other.caller.account is guest.caller.account
    await guest.type("account\rr", "ada\r", f"{OLD}\r", f"{OLD}\r")
    assert (guest.shows("Welcome, ada"), other.status) == (True, 1)
    assert (await door.run(other.caller, "link")).status == 1
    assert (await door.run(guest.caller, "link")).status == 0


async def test_a_keyless_guest_cannot_register_with_no_way_back_in(door):
    guest = await door.connect(None, "api", term=None)
    refused = await door.run(guest.caller, "register ada")
    assert (refused.status, "register with a password" in refused.stderr) == (1, True)
    assert guest.caller.account.is_guest


@pytest.mark.parametrize("ending", ENDINGS)
async def test_a_key_linked_while_its_code_is_being_voided_is_not_stored(door, thief, ending):
    code, newcomer = await link_code(door, thief), Caller("::2", key=key_of("newcomer"))
    async with held_writes(door):
        revoking = asyncio.create_task(ENDINGS[ending](door))
        await until_a_write_waits(door)
        linking = asyncio.create_task(door.app.logins.log_in(newcomer, None, code))
        await let_tasks_start()
    await revoking
    with pytest.raises(Refused):
        await linking
    assert (await door.run(newcomer, "register newcomer")).status == 0


async def test_a_session_changes_nothing_while_its_key_is_being_removed(door, thief):
    visit, credentials = await door.connect(thief), door.app.credentials
    async with held_writes(door):
        revoking = asyncio.create_task(credentials.reset_keys(thief.account, None))
        await until_a_write_waits(door)
        deleting = asyncio.create_task(credentials.delete(thief.account, by=visit))
        setting = asyncio.create_task(credentials.set_password(thief.account, NEW, by=visit))
        await let_tasks_start()
    await revoking
    for change in (deleting, setting):
        with pytest.raises(Refused, match="no longer holds"):
            await change
    await by_password(door, OLD)


async def test_a_deleted_account_takes_no_key(door, owner):
    await door.app.credentials.delete(owner.caller.account)
    with pytest.raises(Refused, match="has been deleted"):
        await door.app.credentials.reset_keys(owner.caller.account, key_of("late"))
    assert (await door.run(Caller("::2", key=key_of("late")), "register late")).status == 0


@pytest.mark.parametrize("ending", ["new password", "key removed", "key banned"])
async def test_a_session_that_removed_its_own_key_goes_at_the_next_ending(
    door, owner, thief, ending
):
    await door.app.logins.log_in(Caller("::3", key=key_of("spare")), thief.account, OLD)
    visit = await door.connect(thief)
    await door.app.credentials.remove_key(thief.account, "SHA256:stolen", by=visit)
    await choose_password(await door.connect("bob"), NEW)
    assert visit.status is None
    if ending == "new password":
        await choose_password(owner, NEW)
    elif ending == "key removed":
        await door.run("ada", "keys remove spare")
    else:
        await Operations(door.app).ban("SHA256:spare")
    assert (visit.status, owner.status) == (1, None)


async def test_a_session_that_linked_a_key_rests_on_that_key(door, owner):
    visit = await door.connect(Caller("::2", key=key_of("new")))
    await visit.type(await link_code(door, "ada") + "\r")
    await door.run(visit.connection.caller, "keys remove ada")
    assert (visit.status, owner.status) == (None, 1)
    await door.run((await by_password(door)).caller, "keys remove new")
    assert visit.status == 1


async def test_a_link_code_outlasts_a_refusal_for_too_many_tries(door):
    await door.restart(address_tries=1)
    code = await link_code(door, "ada")
    assert not await admits(door, "2222-2222")
    assert not await admits(door, code)
    assert await admits(door, code, address="127.0.0.3")


async def test_a_right_link_code_is_no_wrong_try(door):
    await door.restart(address_tries=1)
    for key in ("second", "third"):
        assert await admits(door, await link_code(door, "ada"), key)


async def test_a_link_code_admits_only_one_of_two_who_give_it_at_once(door):
    code = await link_code(door, "ada")
    callers = [Caller("::2", key=key_of(name)) for name in ("second", "third")]
    logins = (door.app.logins.log_in(caller, None, code) for caller in callers)
    await asyncio.gather(*logins, return_exceptions=True)
    assert [caller.account is not None for caller in callers] == [True, False]
    assert len(await door.json("ada", "keys")) == 2
