"""What SyncTERM and a BBS's own ssh need of the transport."""

import time
from types import SimpleNamespace

import asyncssh

from door.base.clock import DAY


async def test_the_server_starts_no_key_exchange_however_long_a_call_lasts(host, monkeypatch):
    await host.start()
    connection = await host.connect("new", rekey_seconds=None)
    exchanges = []
    monkeypatch.setattr(connection, "_send_kexinit", lambda: exchanges.append(connection.abort()))
    later = SimpleNamespace(monotonic=lambda: time.monotonic() + DAY, time=time.time)
    monkeypatch.setattr(asyncssh.connection, "time", later)
    assert (await connection.run("help")).exit_status == 0 and not exchanges


async def test_callers_who_share_a_connection_share_no_account_and_no_ban(host):
    await host.start()
    await host.app.bbses.add("pit", host.key("pit").get_fingerprint())
    connection = await host.connect("pit")
    al, bo = [await host.terminal(connection, f"door {each}") for each in ("1 Al", "2 Bo")]
    await host.expect(al, "You are Al@pit")
    await host.expect(bo, "You are Bo@pit")
    assert "can only bring a caller" in (await connection.run("whoami")).stderr
    await host.app.credentials.set_ban("name", "al@pit", banned=True)
    await host.until(lambda: al.status == 1)
    await host.expect(await host.terminal(connection, "door 3 Cy"), "You are Cy@pit")
    assert bo.status is None
