"""BBSes and their callers, as the operator and other players meet them."""

import json
import re
from itertools import islice

import asyncssh
import pytest

from door.base.errors import Refused
from door.model.accounts import PublicKey
from door.model.bbses import names_for
from door.model.browsers import browser_key
from door.model.names import LONGEST_NAME, is_well_formed
from door.sessions.bans import BANNED
from door.sessions.caller import Caller
from tests.door.host.test_carrying import go_back  # noqa: F401
from tests.door.host.test_community import admin
from tests.support.door import DUEL_ARMY, key_of

ADDRESS = "192.0.2.1"
LOBBY = "Whom do you want to fight?"


def bbs(tag="pit"):
    return Caller(ADDRESS, key=key_of(tag))


async def call(door, words, tag="pit"):
    return await door.connect(bbs(tag), f"door {words}", term="ansi-bbs")


@pytest.fixture(autouse=True)
async def pit(door):
    await door.app.bbses.add("pit", key_of("pit").fingerprint)


async def link_code(caller):
    await caller.type("account\r", "l")
    return re.search(r"Link code: (\S+)", caller.text)[1]


@pytest.mark.parametrize("tag", ["ab", "tenletters"])
@pytest.mark.parametrize("alias", ["", "_", "9", "x", "a b", "Ωμέγα", "ada@pit", "rootbeer" * 9])
def test_every_name_fits_and_ends_in_its_tag(alias, tag):
    names = [*islice(names_for(alias, tag, 10**17), 120)]
    assert len(set(names)) == 120
    for name in names:
        assert is_well_formed(name) and len(name) <= LONGEST_NAME and name.endswith(f"@{tag}")


async def test_an_account_goes_by_the_bbs_and_the_number(door):
    await door.app.bbses.add("den", key_of("den").fingerprint)
    for words, tag, name in [
        ("1 Al", "pit", "Al@pit"),
        ("1 Renamed", "pit", "Al@pit"),
        ("2 al", "pit", "al2@pit"),
        ("1 Al", "den", "Al@den"),
        ("3 --help 'Zoë", "pit", "help_Zoe@pit"),
        ("4 Al@den", "pit", "Al_den@pit"),
    ]:
        assert (await call(door, words, tag)).shows(f"You are {name}:")
    assert (await door.run(Caller(ADDRESS, key=key_of("eve")), "register Bo@pit")).status == 1


@pytest.mark.parametrize(
    "command", ["", "api", "register pit", "who", "help", "resume", "Al@pit", "door", "door x Al"]
)
@pytest.mark.parametrize("term", ["xterm", None])
async def test_the_key_of_a_bbs_only_vouches(door, command, term):
    refused = await door.connect(bbs(), command, term=term)
    assert (refused.status, refused.output) == (1, b"")
    assert "can only bring a caller" in refused.stderr


async def test_no_other_key_vouches(door):
    for who in ("ada", None, bbs("den")):
        refused = await door.connect(who, "door 1 Al")
        assert refused.status == 1 and "only a BBS can bring a caller" in refused.stderr


async def test_a_key_is_a_players_or_a_bbss_and_never_both(door):
    key = asyncssh.generate_private_key("ssh-ed25519")
    text, public = key.export_public_key().decode(), PublicKey(key.get_fingerprint(), "ssh-ed25519")
    await door.run(Caller(ADDRESS, key=public), "register ada")
    with pytest.raises(Refused, match="belongs to the player ada"):
        await admin(door, "bbs", "add", "den", text)
    await admin(door, "reset_key", "ada")
    at_welcome = await door.connect(Caller(ADDRESS, key=public))
    assert "ALIAS@den" in await admin(door, "bbs", "add", "Den", text)
    assert at_welcome.status == 1
    for words, why in [
        (("reset_key", "ada", text), "belongs to a BBS"),
        (("bbs", "add", "other", text), "belongs to the BBS den"),
        (("bbs", "add", "pit", text), "there is a BBS pit already"),
        (("bbs", "add", "a:b", text), "a tag is"),
        (("bbs", "add", "other", "junk"), "not an SSH public key"),
        (("bbs", "remove", "other"), "there is no BBS other"),
        (("bbs", "add", "other"), "give one of"),
    ]:
        with pytest.raises(Refused, match=why):
            await admin(door, *words)


async def test_removing_a_bbs_ends_what_came_by_it_and_keeps_the_accounts(door):
    al, ada = await call(door, "1 Al"), await door.connect("ada")
    with_key, keyless = await door.connect(bbs("own")), await door.connect(None)
    for other in (with_key, keyless):
        await other.type(await link_code(await call(door, "1 Al")) + "\r")
        assert other.shows("You are Al@pit")
    code = await link_code(al)

    assert await admin(door, "bbs", "remove", "pit") == "Removed the BBS pit, and kept 1 account."
    assert [each.status for each in (al, keyless, with_key, ada)] == [1, 1, None, None]
    late = await door.connect(None)
    await late.type(code + "\r")
    assert late.shows("link code is unknown") and (await call(door, "1 Al")).status == 1

    await door.app.bbses.add("pit", key_of("new").fingerprint)
    await door.restart()
    assert (await call(door, "1 Whoever", "new")).shows("You are Al@pit")
    assert (await admin(door, "bbs")).split()[3:] == ["pit", "1", "SHA256:new"]


@pytest.mark.parametrize("target", ["al@PIT", "bbs:pit:1"])
async def test_a_ban_falls_on_one_caller(door, target):
    await admin(door, "ban", "198.51.100.0/24")
    al, bo = await call(door, "1 Al"), await call(door, "2 Bo")
    assert re.search("Al@pit +tty1 +bbs:pit:1", await admin(door, "who"))
    await admin(door, "ban", target)
    assert (al.status, bo.status) == (1, None)
    assert BANNED in (await call(door, "1 Renamed")).text.lower()
    assert (await call(door, "3 Cy")).shows(LOBBY)


@pytest.mark.parametrize("target", ["SHA256:pit", ADDRESS])
async def test_a_ban_of_the_bbs_falls_on_all(door, target):
    al = await call(door, "1 Al")
    await door.app.credentials.set_ban(
        "address" if target == ADDRESS else "key", target, banned=True
    )
    assert al.status == 1


async def test_limits_by_address_fall_on_the_caller(door):
    await door.restart(address_connections=2, address_events=1, registrations=1, bbs_accounts=4)
    callers = [await call(door, f"{number} Al") for number in range(4)]
    assert all(each.shows(LOBBY) for each in callers)
    assert (await call(door, "9 Al")).shows("Too many new players from your BBS")
    for number, each in enumerate(callers):
        assert (await door.run(each.caller, f"event new cup{number}")).status == 0
    assert (await door.run(callers[0].caller, "event new another")).status == 1
    assert (await call(door, "0 Al")).shows(LOBBY)
    assert (await call(door, "0 Al")).shows("You have too many connections")
    assert (await door.run(Caller(ADDRESS, key=key_of("sy")), "register sy")).status == 0


async def test_one_caller_cannot_use_up_the_new_accounts_of_a_bbs(door):
    for name in ("Al@pit", "Al2@pit", "Al3@pit"):
        await (await call(door, "1 Al")).type("account\r", "D", name + "\r")
    assert (await call(door, "1 Al")).shows("Too many new players")
    assert (await call(door, "2 Bo")).shows(LOBBY)


async def test_callers_need_no_invitation_but_a_closed_server_takes_no_new_ones(door):
    await admin(door, "registration", "invite")
    assert (await call(door, "1 Al")).shows(LOBBY)
    await admin(door, "registration", "closed")
    assert (await call(door, "1 Al")).shows(LOBBY)
    assert (await call(door, "2 Bo")).shows("takes no new players")


async def test_callers_of_every_bbs_and_players_by_ssh_and_the_web_are_in_one_lobby(door):
    await door.app.bbses.add("den", key_of("den").fingerprint)
    web = await door.connect(Caller("192.0.2.9", key=browser_key("cookie", "Firefox")))
    await web.type("wendy\r", "sesame\r", "sesame\r")
    others = await call(door, "1 Al"), await call(door, "1 Al", "den"), await door.connect("ada")
    await door.advance(1)
    for each in (web, *others):
        listed = re.findall(r"(\S+) +in the lobby", each.text)
        assert set(listed) == {"wendy", "Al@pit", "Al@den", "ada"}


async def test_others_see_the_bbs_and_can_name_ignore_and_report_a_caller(door):
    name = "Wilhelminasd@pit"
    caller = await call(door, "1 Wilhelminasdottir")
    ada = await door.connect("Adalbertus_Magna")
    await caller.type("\x14hello\r")
    await door.advance(1)
    assert ada.text.count(name) == 2
    assert (await door.run("Adalbertus_Magna", f"report {name}")).status == 0
    await ada.type(f"\x14/ignore {name}\r")
    await caller.type("\x14again\r")
    assert not ada.shows("again")
    await ada.type(f"\x14/unignore {name}\r")
    ada = await door.connect("Adalbertus_Magna", f"war -s nice {name}")
    await caller.type("Adalbertus_Magna\r", "rnice\r", "sy\r")
    await ada.type("sy\r")
    await door.advance(2)
    assert "@pit" in ada.lines[0], ada.text


async def test_no_hint_tells_a_caller_to_use_a_shell(door):
    """An invitation shows an ssh line, but that is for the friend to whom it is sent."""
    caller = await call(door, "1 Al")
    await caller.type("edit\r", "g", "wmine\r")
    assert caller.shows('Saved "mine"') and not caller.shows("password")  # they have no key to lose
    screens = [link.screen for link in caller.handler.guide.links if link.label]
    walks = [[f"{word}\r"] for word in screens if word not in ("friend", "manual", "scores")]
    walks += [[], ["account\r", "l"], ["events\r", "ncup\r", "anone\r"]]
    walks += [["edit\r", f"\x1b[200~{DUEL_ARMY}\x1b[201~"]]
    for keys in walks:
        await caller.drop()
        caller = await call(door, "1 Al")
        for each in (*keys, "\x1bOP"):  # and then its help
            await caller.type(each)
            assert not re.search(r"\b(ssh|scp|import|plain command)", caller.text)
        assert caller.shows("Help"), keys


async def test_the_tie_to_the_bbs_is_in_mydata_and_goes_only_with_the_account(door):
    al, own = await call(door, "1 Al"), await door.connect(bbs("own"))
    await own.type(await link_code(al) + "\r")
    keys = json.loads((await door.run("own", "mydata")).stdout)["keys"]
    assert {each["fingerprint"] for each in keys} == {"bbs:pit:1", "SHA256:own"}
    await al.type("d", "y")
    assert al.shows("how your BBS brings you here")
    await admin(door, "reset_key", "Al@pit")
    al = await call(door, "1 Al")
    assert al.shows("You are Al@pit")
    await admin(door, "delete", "Al@pit")
    assert al.status == 1 and await door.app.bbses.count_accounts("pit") == 0


async def test_a_restore_keeps_callers_and_revives_no_bbs_or_account(door, go_back):  # noqa: F811
    await door.app.bbses.add("old", key_of("old").fingerprint)
    for words in ("1 Al", "2 Bo", "3 Cy"):
        await call(door, words)
    backup = await admin(door, "backup")
    for words in ("bbs remove old", "delete Bo@pit", "ban bbs:pit:3"):
        await admin(door, *words.split())
    await door.app.bbses.add("new", key_of("new").fingerprint)
    await go_back(backup)
    assert [tag for tag, *_ in await door.app.bbses.listing()] == ["new", "pit"]
    assert (await call(door, "1 Renamed")).shows("You are Al@pit")
    assert (await call(door, "2 Bo")).shows("You are Bo2@pit")
    assert BANNED in (await call(door, "3 Cy")).text.lower()
