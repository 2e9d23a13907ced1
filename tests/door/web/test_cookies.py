"""A cookie is a way in like any other."""

import re

from door.model.browsers import browser_key
from door.store.accounts import MAX_KEYS, add_key
from tests.support.door import DUEL_ARMY, DUEL_MAZE

BEHIND_TLS = {"Host": "192.0.2.1", "X_Forwarded_For": "192.0.2.7", "X_Forwarded_Proto": "https"}
IN_THE_CLEAR = {"Host": "192.0.2.1", "X_Forwarded_For": "192.0.2.7"}


async def linked(site, name, **headers):
    browser, code = site.browser(**headers), (await site.run(name, "link")).stdout.strip()
    tab = await (await browser.tab()).expect("What is your name?")
    return browser, await tab.type(f"{code}\r", f"You are {name}")


async def is_known(browser):
    return (await browser.request("/mazes")).words != "This browser is not logged in."


async def test_it_is_hidden_from_scripts_and_other_sites_and_secure_under_https(site):
    plain, secure = (await site.start()).browser(), site.browser(**BEHIND_TLS)
    await plain.tab(), await secure.tab()
    assert {"HttpOnly", "SameSite=Lax"} <= {*plain.attributes.split("; ")}
    assert "Secure" in secure.attributes and "Secure" not in plain.attributes
    assert secure.cookie.startswith("__Host-")


async def test_a_guest_comes_back_registers_and_keeps_an_uploaded_maze(site):
    browser = (await site.start()).browser(User_Agent="Mozilla (Android) Chrome Safari")
    first = await browser.guest()
    await browser.request("/mazes?name=duel.objects", "POST", data=DUEL_ARMY)
    assert "Stored" in (await browser.request("/mazes?name=a.war", "POST", data=DUEL_MAZE)).words
    tab = await (await browser.tab()).expect("You are guest-1")
    await tab.type("account\rrada\r", "Choose a password")
    await tab.type("secret\rsecret\r", "Welcome, ada")
    assert re.search("Chrome on Android .* this one", tab.text)
    assert "registered elsewhere" in await first.ended()
    await (await browser.tab()).expect("You are ada")
    assert DUEL_MAZE in (await browser.request("/mazes")).words


async def test_a_bad_upload_is_refused_with_its_cause(site):
    browser = (await site.start()).browser()
    assert "not logged in" in (await browser.request("/mazes", "POST", data=DUEL_MAZE)).words
    await browser.guest()
    refused = await browser.request("/mazes?name=a.objects", "POST", data="f A1 nine")
    assert refused.status == 403 and "line 1" in refused.words.lower()
    head = "POST /mazes HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
    assert b"1 MB" in await site.raw(f"{head}Content-Length: 9999999\r\n\r\n".encode())


async def test_a_linked_browser_is_listed_and_once_removed_its_cookie_is_dead(site):
    browser, tab = await linked(await site.start(), "ada")
    stolen = site.browser()
    stolen.cookie = browser.cookie
    [_, listed] = await site.json("ada", "keys")
    assert await is_known(stolen)
    await site.run("ada", f"keys remove {listed['fingerprint']}")
    assert "removed" in await tab.ended()
    again = await (await browser.tab()).expect("What is your name?")
    await again.type((await site.run("ada", "link")).stdout.strip() + "\r", "You are ada")
    assert await is_known(browser) and not await is_known(stolen)


async def test_a_changed_or_reset_password_forgets_the_other_browsers(site):
    await site.start()
    (mine, tab), (other, other_tab) = await linked(site, "ada"), await linked(site, "ada")
    await tab.type("account\rpsecret\rsecret\r", "Your password is set")
    assert await is_known(other)
    await tab.type("pchanged\rchanged\r")
    assert "password has been changed" in await other_tab.ended()
    assert await is_known(mine) and not await is_known(other)
    await site.app.credentials.reset_password(await site.app.accounts.named("ada"))
    assert "reset" in await tab.ended() and not await is_known(mine)


async def test_two_new_tabs_share_a_cookie_so_that_either_may_log_in(site):
    browser = (await site.start()).browser()
    first = await (await browser.tab()).expect("What is your name?")
    await browser.tab()
    await first.type("\r", "Whom")
    assert await is_known(browser)


async def test_forgotten_browsers_never_fill_an_account(site):
    account = (await (await site.start()).caller("ada")).account
    for number in range(MAX_KEYS):
        await site.app.store.write(add_key, account.id, browser_key(str(number), "old"), number)
    await linked(site, "ada")
    kinds = [each["algorithm"] for each in await site.json("ada", "keys")]
    assert len(kinds) == MAX_KEYS and {"ssh-ed25519", "a browser"} < {*kinds}


async def test_no_password_is_asked_for_over_plain_http(site):
    await (await site.start()).players("ada")
    tab = await (await site.browser(**IN_THE_CLEAR).tab()).expect("What is your name?")
    await tab.type("ada\r", "no password is asked for over plain HTTP")
    await tab.type("bob\r", "You are bob")
    await tab.type("account\rp", "No password is asked for over plain HTTP")
    assert "password" not in [each["state"]["field"] for each in tab.frames if "state" in each]
    secure = await (await site.browser(**BEHIND_TLS).tab()).expect("What is your name?")
    assert (await secure.type("ada\r", "Password or link code")).state["field"] == "password"


async def test_a_guests_cookie_obeys_the_rules_of_entry(site):
    browser = (await site.start()).browser()
    await browser.guest()
    await site.app.entry.change(admits_guests=False)
    assert not await is_known(browser)
