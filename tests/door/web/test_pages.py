"""Addresses to share, and a browser at a board."""

import gzip
import re

from door.model.community import Registration
from door.web.assets import compressed
from tests.support.door import DUEL_MAZE, WINNING_ORDER


def preview(answer):
    return " ".join(re.findall(r'property="og:(?:title|description)" content="(.*)"', answer.words))


def path_in(text):
    return re.search(r"http://localhost:\d+(/\S+)", text)[1]


async def finished_game(site):
    ada, _ = await site.duel()
    await ada.type(WINNING_ORDER)
    await site.advance_until(lambda: ada.shows("You won"))


async def test_the_page_is_under_50_kb_and_names_nothing_elsewhere(site):
    await (await site.start()).connect("ada")
    page = (await site.browser().request("/")).words
    assert "On now: ada." in page and "ssh -p" in page and "SHA256:" in page
    assert len(gzip.compress(page.encode())) + sum(map(len, compressed().values())) < 50_000
    assert not re.search(r'(src|href)="(?!/[^/]|/")', page)


async def test_commands_print_addresses_and_looking_at_them_changes_nothing(site):
    await finished_game(await site.start())
    await site.run("ada", "import", DUEL_MAZE.replace("duel", "<b>&"))
    await site.run("bob", "share 1")
    printed = {
        "<b>& A fort by ada.": await site.run("ada", "publish '<b>&' -o duel"),
        "cup An event that ends in": await site.run("ada", "event new cup"),
        "ada won after": await site.run("ada", "share 1"),
    }
    paths = {words: path_in(each.stdout) for words, each in printed.items()}
    paths["ada challenges you"] = path_in((await site.connect("ada", "friend")).text)
    paths["one attempt counts"] = "/daily"
    lines = len(site.app.lobby.roster)
    for words, path in [*paths.items()] * 2:
        answer = await site.browser().request(path)
        assert words.replace("&", "&amp;").replace("<b>", "&lt;b&gt;") in preview(answer)
        assert "Set-Cookie" not in answer.headers and "<b>" not in answer.words
    assert len(site.app.lobby.roster) == lines and not await site.app.accounts.by_name("guest-3")


async def test_what_is_not_there_says_why(site):
    browser = (await site.start()).browser()
    for path in ("/fort/999", "/event/none", "/game/1", "/game/x", "/accept/2abc", "/event/%00"):
        answer = await browser.request(path)
        assert (answer.status, preview(answer)[:12]) == (404, "Nothing here")


async def test_a_replay_opens_at_its_turn_only_once_it_is_public_and_makes_no_account(site):
    await finished_game(await site.start())
    browser = site.browser()
    assert "private" in preview(await browser.request("/game/1"))
    refused = await browser.tab("replay 1 5")
    assert "private" in await refused.ended() and not refused.tiles
    await site.run("ada", "share 1"), await site.run("bob", "share 1")
    assert 'data-command="replay 1 5"' in (await browser.request("/game/1?turn=5")).words
    tab = await (await browser.tab("replay 1 5")).expect("turn 5")
    await tab.type("l", "turn 6")
    assert tab.state["replay"] == "/game/1?turn=6"
    assert tab.shows("paused") and len(site.app.lobby.roster) == 2


async def test_a_challenge_reaches_the_title_and_a_stopped_tab_pauses_the_match(site):
    tab = await (await site.start()).browser().guest()
    ada = await site.connect("ada", "war -s nice guest-1")
    await site.until(lambda: site.clock.advance(0.1) or "ada" in tab.state["alert"])
    await tab.type("ada\r", "ada is building")
    await tab.type("gsy"), await ada.type("sy")
    await tab.expect("MEN/LIFE")
    assert tab.state["way_back"] == "resume 1"
    link, tab.is_stopped = next(iter(site.app.lobby.roster)).session.connection, True
    ada.watch_link(None)
    site.link_clock.advance(8)
    await site.until(lambda: link.is_silent and ada.shows("guest-1 is away"))
    assert {"probe": True} in tab.frames
    await tab.socket.send_json(["alive"])
    await site.until(lambda: ada.shows("Play goes on"))


async def test_the_way_back_is_the_link_until_a_login_and_then_the_event(site):
    await (await site.start()).run("ada", "event new cup")
    browser = site.browser()
    tab = await (await browser.tab("join cup")).expect("What is your name?")
    assert tab.state["way_back"] is None
    await tab.type("\r", "You will be paired soon")
    await tab.socket.close()
    await site.until(lambda: not site.app.lobby.roster)
    await (await browser.tab(tab.state["way_back"])).expect("You will be paired soon")


async def test_the_way_back_to_a_game_that_has_since_ended_leads_to_the_lobby(site):
    browser = (await site.start()).browser()
    await browser.guest()
    await (await browser.tab("resume 9")).expect("Whom do you want to fight?")


async def test_screens_print_addresses_too(site):
    await finished_game(await site.start())
    await site.run("bob", "share 1")
    await site.run("ada", "event new cup")
    ways = (
        ("", "games\rs", "/game/1"),
        ("", "events\r\r", "/event/cup"),
        ("edit -o duel duel", "tp\ry", "/fort/"),
    )
    for command, keys, path in ways:
        ada = await site.connect("ada", command)
        await ada.type(keys)
        assert ada.shows(f"http://localhost:{site.port}{path}"), ada.text


async def test_the_dailys_line_ends_with_its_address(site):
    ada = await (await site.start()).connect("ada", "daily")
    await ada.type("\r", "*x\r")
    await site.advance(3)
    await ada.type("\x03ry", "n")
    assert ada.shows("the fort held") and ada.shows(f"http://localhost:{site.port}/daily")


async def test_a_reload_comes_back_to_a_saved_maze_and_leaving_it_leads_to_the_lobby(site):
    browser = (await site.start()).browser()
    tab = await (await browser.tab("edit")).expect("What is your name?")
    await tab.type("\r", "Missing")
    await tab.type("gw-my keep\r", "Saved")
    await tab.socket.close()
    await site.until(lambda: not site.app.lobby.roster)
    tab = await (await browser.tab(tab.state["way_back"])).expect("Complete")
    await tab.type("q", "Whom do you want to fight?")


async def test_a_clubs_invitation_does_not_promise_that_no_account_is_needed(site):
    code = (await (await site.start()).connect("ada", "friend")).in_lobby.state.code
    await site.app.entry.change(admits_guests=False, registration=Registration.INVITE)
    words = preview(await site.browser().request(f"/accept/{code}"))
    assert "a code from the operator" in words and "no account" not in words


async def test_a_side_game_leaves_a_browser_its_arrows(site):
    await site.start()
    tab = await (await site.browser().tab()).expect("What is your name?")
    await tab.type("\r", "Whom do you want to fight?")
    await tab.type("worms\r", "An arrow starts")
    assert tab.state["has_mouse"] is False
