"""A match beside a stalled reader, a flood of input and 300 junk connections."""

import asyncio
import random
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import asyncssh
import pytest

from tests.support.door import WINNING_ORDER
from tests.support.real import DUEL, SELF_CONTAINED, free_port, scrape, wait_for

MEGABYTE = 2**20


async def stall(server, stack):
    """Watch the match through a tiny window, and never read it."""
    connection = await asyncssh.connect(
        "127.0.0.1", server.port, username="war", client_keys=[server.key("cy")], **SELF_CONTAINED
    )
    stack.callback(connection.abort)
    channel, _ = await connection.create_session(
        asyncssh.SSHClientSession, "watch ada", term_type="xterm", encoding=None, window=256
    )
    channel.pause_reading()
    for _ in range(200):
        channel.write(b"\x0c")
        await connection.run("whoami")


def flood(server, stack):
    keys = server.folder / "keys"
    keys.write_bytes(bytes(random.Random(0).choices(b"hjkl*.gz\x0c", k=MEGABYTE)) * 16)
    command = server.ssh("di", "edit", flags=["-tt"])
    stdin = stack.enter_context(keys.open())
    client = stack.enter_context(subprocess.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL))
    stack.callback(client.kill)


def junk(server, stack):
    dice = random.Random(0)
    sayings = [b"", b"SSH-2.0-mute\r\n", b"GET / HTTP/1.1\r\n\r\n", dice.randbytes(2000)]
    for number in range(300):
        source = (f"127.0.0.{2 + number % 3}", 0)
        sock = socket.create_connection(("127.0.0.1", server.port), source_address=source)
        with suppress(ConnectionError):
            stack.enter_context(sock).sendall(dice.choice(sayings))


@pytest.mark.skipif(sys.platform != "linux", reason="memory and descriptors come from /proc")
async def test_a_match_runs_on_time_and_the_server_recovers(server):
    port = free_port()
    server.start("--turn-seconds", 0.1, "--metrics-port", port).register_duellists()
    server.register("cy", "di")
    ada, bob = server.match(flags=DUEL)
    before = scrape(port)

    with ExitStack() as stack:
        await stall(server, stack)
        flood(server, stack)
        wait_for(lambda: 'wardoor_refusals_total{limit="keys"}' in scrape(port))
        ada.type(WINNING_ORDER)
        junk(server, stack)
        ada.expect("You won")
        bob.expect("You lost")
        during = scrape(port)

    assert during["process_open_fds"] > before["process_open_fds"] + 100
    # Loose enough for a busy machine; a stalled loop would be late by far more.
    turns = during["wardoor_turn_lateness_seconds_count"]
    assert during['wardoor_turn_lateness_seconds_bucket{le="0.1"}'] >= 0.8 * turns
    assert during['wardoor_turn_lateness_seconds_bucket{le="1.0"}'] == turns

    # In a thread, as the stalled reader needs the loop to close its socket.
    descriptors = before["process_open_fds"]
    await asyncio.to_thread(wait_for, lambda: scrape(port)["process_open_fds"] <= descriptors)
    after = scrape(port)
    assert (after["wardoor_connections"], after["wardoor_players"]) == (2, 2)
    grown = after["process_resident_memory_bytes"] - before["process_resident_memory_bytes"]
    assert grown < 12 * MEGABYTE
    assert len(server.log.splitlines()) < 15
