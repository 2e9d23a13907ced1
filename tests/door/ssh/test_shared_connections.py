"""Several sessions on one connection, as with OpenSSH's ControlMaster."""

import pytest

from door.host.operations import Operations

LOBBY = "Whom do you want to fight?"


@pytest.fixture
async def connection(host):
    await host.start()
    return await host.connect("shared")


async def two_guests(host, connection):
    sessions = [await host.terminal(connection) for _ in range(2)]
    for session in sessions:
        await host.expect(session, "What is your name?")
    for session in sessions:
        session.channel.write(b"\r")
        await host.expect(session, LOBBY)
    return sessions


async def test_of_two_guests_the_one_who_registers_gets_the_name(host, connection):
    first, _ = await two_guests(host, connection)
    first.channel.write(b"account\rrcarol\r")
    await host.expect(first, "Welcome, carol")
    assert sorted(line.account.name for line in host.app.lobby.roster) == ["carol", "guest-2"]
    assert (await connection.run("whoami")).stdout == "carol\n"


async def test_deleting_one_of_two_guests_leaves_the_other(host, connection):
    first, _ = await two_guests(host, connection)
    await Operations(host.app).delete("guest-1")
    await host.until(lambda: first.status == 1)
    assert (await connection.run("whoami")).stdout == "guest-2\n"
    assert [line.account.name for line in host.app.lobby.roster] == ["guest-2"]


async def test_a_ban_reaches_a_session_that_is_not_its_connections_latest(host):
    await host.start()
    await host.register("ada")
    code, keyless = (await host.run("ada", "link")).stdout.strip(), await host.connect()
    linked, guest = await host.terminal(keyless), await host.terminal(keyless)
    await host.expect(guest, "What is your name?")
    for session, answer in ((linked, code), (guest, "")):
        session.channel.write(answer.encode() + b"\r")
        await host.expect(session, LOBBY)
    await Operations(host.app).ban(host.key("ada").get_fingerprint())
    await host.expect(linked, "banned")
    await host.until(lambda: linked.status == 1)
    assert not host.app.lobby.roster


async def test_commands_without_input_never_add_up_to_a_flood(connection):
    for _ in range(40):
        assert (await connection.run("help", env={"PADDING": "x" * 60_000})).exit_status == 0


async def test_a_flood_that_reaches_no_session_is_cut_off(host, connection):
    for _ in range(40):
        connection.send_debug("x" * 60_000)
    await host.until(connection.is_closed)
    assert not host.app.sessions.connections
