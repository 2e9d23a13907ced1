"""What the site refuses, and whom it takes a request to be from."""

import asyncio
from ipaddress import ip_network

import aiohttp
import pytest

from door.base.address import Address
from door.settings import Settings
from door.web.location import locate
from tests.support.real import wardoor


def addresses(site):
    return [each.address for each in site.app.sessions.connections if each.sessions]


@pytest.mark.parametrize("origin", ["http://other.example", "http://localhost:1", "null", ""])
async def test_another_sites_page_can_neither_play_nor_upload(site, origin):
    browser = (await site.start()).browser(Origin=origin)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await browser.tab()
    assert "this site's own page" in (await browser.request("/mazes", "POST")).words


async def test_only_its_own_names_and_plain_addresses_are_served(site):
    await site.start(web_url="https://war.example")
    hosts = {"war.example": 200, "192.0.2.1:80": 200, "[::1]": 200, "other.example": 421, "[": 421}
    assert {h: (await site.browser(Host=h).request("/")).status for h in hosts} == hosts


@pytest.mark.parametrize("path", ["/", "/nowhere", "/static/main.js", "/static/..%2Fsite.py"])
async def test_every_answer_has_the_policy(site, path):
    answer = await (await site.start()).browser().request(path)
    assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert answer.status == (200 if path in ("/", "/static/main.js") else 404)


async def test_a_listed_proxy_is_believed_for_its_own_entry_only(site):
    await site.start()
    await site.browser(X_Forwarded_For="198.51.100.1, ::ffff:192.0.2.7").guest()
    assert addresses(site) == ["192.0.2.7"]
    assert (await site.browser(X_Forwarded_For="unknown").request("/")).status == 400


async def test_an_unlisted_one_is_not(site):
    await site.start(web_proxies=(ip_network("192.0.2.1"),))
    await site.browser(X_Forwarded_For="192.0.2.7").guest()
    assert addresses(site) == ["127.0.0.1"]


async def test_bans_and_limits_go_by_the_real_address(site):
    await site.start({"address_connections": 1})
    first, second = (site.browser(X_Forwarded_For=f"192.0.2.{each}") for each in (1, 2))
    tabs = [await first.guest(), await second.guest()]
    assert "Too many connections from your address" in (await first.request("/")).words
    await site.app.credentials.set_ban("address", "192.0.2.2/32", True)
    assert "banned" in await tabs[1].ended() and "banned" in (await second.request("/")).words
    assert tabs[0].last_words is None


@pytest.mark.parametrize(
    "message",
    [bytes(100_000), "{", "[" * 50_000, '["size", 0, -1]', '["size", 1e9, "a"]', '{"keys": 1}'],
    ids=range(6),
)
async def test_an_oversized_or_malformed_message_ends_the_session(site, message):
    tab = await (await site.start()).browser().guest()
    await (tab.socket.send_str if isinstance(message, str) else tab.socket.send_bytes)(message)
    await site.until(lambda: tab.reading.done() and not site.app.lobby.roster)


async def test_endless_messages_and_unread_frames_are_cut_off(site):
    await site.start({"keys": 5})
    talker = await site.browser().guest()
    for _ in range(101):
        await talker.socket.send_json(["probe"])
    await site.until(lambda: not site.app.lobby.roster)
    await site.browser().guest()
    [client] = site.app.lobby.roster
    client.session.write(bytes(2**20))
    assert client.session.is_backed_up
    client.session.write(bytes(4 * 2**20))
    await site.until(lambda: not site.app.lobby.roster)


async def test_a_bad_or_unfinished_request_logs_nothing_and_is_dropped(site):
    await site.start()
    assert b" 400 " in await site.raw(b"\x16\x03\x01 no HTTP\r\n\r\n")
    assert b" 200 " not in await site.raw(b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 40_000)
    stalled = asyncio.create_task(site.raw(b"GET / HTTP/1.1\r\n"))
    await site.until(lambda: any(each.undelivered == 16 for each in site.app.sessions.connections))
    site.link_clock.advance(63)
    assert await stalled == b""


async def test_the_socket_runs_only_what_a_page_offers(site):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="400"):
        await (await site.start()).browser().tab("api")


@pytest.mark.parametrize(
    ("ssh_host", "web_host", "url"),
    [
        ("127.0.0.1", "127.0.0.1", "http://localhost:80"),
        ("0.0.0.0", "0.0.0.0", "http://war.example:80"),
        ("0.0.0.0", "2001:db8::1", "http://[2001:db8::1]:80"),
        ("0.0.0.0", "127.0.0.1", None),
    ],
)
def test_players_get_only_links_that_they_can_follow(tmp_path, ssh_host, web_host, url):
    settings = Settings(tmp_path, tmp_path)
    assert locate(settings, Address("war.example"), ssh_host, web_host, 80)[0] == url


@pytest.mark.parametrize(
    "flag", ["--web-url=war.example", "--web-url=http://a/b", "--web-proxies=x"]
)
def test_a_bad_setting_is_named(flag):
    assert flag.partition("=")[2] in wardoor("serve", flag).stderr.splitlines()[-1]
