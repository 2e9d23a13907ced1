"""What an operator has against abuse, and for deciding who comes in."""

import json

import pytest

from door.base.errors import Refused
from door.host.operations import Operations
from door.model.events import EventState
from door.sessions.caller import Caller
from door.store import community
from door.ui.tables import timestamp
from tests.support.door import DUEL_ARMY, control, key_of

TALK = control("T")
FINGERPRINT = "SHA256:" + "a" * 43


async def admin(door, *words):
    text = await Operations(door.app).run(words[0], [*words[1:]])
    await door.settle()
    return text


async def refusal(door, *words):
    with pytest.raises(Refused) as refused:
        await admin(door, *words)
    return str(refused.value)


async def program(door, who=None):
    client = await door.connect(who, "api", term=None)
    client.hello = client.messages()[0]
    return client


def stranger(name):
    return Caller("127.0.0.1", key=key_of(name))


def count(messages, kind):
    return sum(each["type"] == kind for each in messages)


async def test_a_crowd_lands_few_challenges_and_shuts_out_no_friend(door):
    ada, guests = await program(door, "ada"), [await program(door) for _ in range(12)]
    for _ in range(3):
        answers = [(await guest.send(type="challenge", name="ada"))[-1] for guest in guests]
    assert count(ada.messages(), "challenge") == 10
    assert "ada has been asked too often" in answers[0]["message"]
    await door.advance(60)
    answer = await guests[-1].send(type="challenge", name="ada")
    assert "too many challenges waiting" in answer[-1]["message"]

    await (await program(door, "bob")).send(type="challenge", name="ada")
    assert [each["name"] for each in ada.messages()] == ["bob"]
    await ada.send(type="challenge", name=guests[-1].hello["name"])
    assert count(await guests[-1].send(type="challenge", name="ada"), "paired") == 1


async def test_challenges_that_are_accepted_or_ignored_use_up_nothing(door):
    await door.restart(received=1)
    ada, bob, eve = [await program(door, name) for name in ("ada", "bob", "eve")]
    ada.in_lobby.account.preferences.ignored.append("eve")
    for _ in range(3):
        await eve.send(type="challenge", name="ada")
        await bob.send(type="challenge", name="ada")
        assert count(await ada.send(type="challenge", name="bob"), "paired") == 1
        await bob.send(type="challenge", name="recruit")


async def test_challengers_talk_and_offers_to_one_player_are_limited_too(door):
    await door.restart(talk_received=3, received=2)
    ada = await program(door, "ada")
    for name in ("bob", "eve"):
        sender = await program(door, name)
        await sender.send(type="challenge", name="ada")
        for _ in range(3):
            answer = await sender.send(type="talk", text="boo")
    assert count(ada.messages(), "talk") == 3
    assert "ada has been told too much" in answer[-1]["message"]
    assert "asked too often" in (await door.run("kim", "give nice ada")).stderr


async def test_a_mute_stops_talk_but_not_play_and_outlasts_a_restart(door):
    await door.players("bob")
    assert await admin(door, "mute", "Bob", "10") == "Muted bob for 10 minutes."
    await door.restart()
    ada, bob = await door.match()
    await bob.type(TALK, "boo\r")
    assert bob.shows("The operator has muted you, for 10 more minutes")
    assert not ada.shows("boo")
    assert "muted you" in (await door.run("bob", "give nice ada")).stderr
    door.clock.skip_days(1)
    await bob.type(TALK, "sorry\r")
    assert ada.shows("<bob> sorry")


async def test_a_muted_player_can_show_no_name_of_their_choosing(door):
    await door.players("ada", "bob")
    await door.run("bob", "import -o rude", DUEL_ARMY)
    await admin(door, "mute", "bob")
    for command in ("publish nice", "event new rude"):
        assert "muted you" in (await door.run("bob", command)).stderr
    assert (await door.connect("bob", "war -o rude ada")).shows("muted you")
    assert (await door.connect("bob", "war -o rude recruit")).in_lobby.pairing


async def test_a_ban_of_an_ipv4_address_holds_in_its_ipv6_form(door):
    await admin(door, "ban", "::ffff:192.0.2.7")
    await admin(door, "ban", "::ffff:198.51.100.0/120")
    covered = map(door.app.sessions.bans.cover_address, ("192.0.2.7", "198.51.100.9", "192.0.2.8"))
    assert [*covered] == [True, True, False]


async def test_a_mute_with_no_end_lasts_until_it_is_lifted(door):
    await door.players("bob")
    assert "is not muted" in await refusal(door, "unmute", "bob")
    assert "not a whole number" in await refusal(door, "mute", "bob", "soon")
    await admin(door, "mute", "bob")
    await door.restart(days_down=999)
    bob = await program(door, "bob")
    assert (await bob.send(type="talk", text="boo"))[-1]["message"] == "the operator has muted you"
    await admin(door, "unmute", "bob")
    assert count(await bob.send(type="talk", text="hello"), "talk") == 1


async def test_a_report_has_the_talk_between_the_two_and_none_that_was_for_a_third(door, caplog):
    ada, eve, kim = (
        await door.connect("ada"),
        await program(door, "eve"),
        await program(door, "kim"),
    )
    for audience, text in ((None, "all fools"), ("kim", "a secret"), ("ada", "you \x1b[2Jfool")):
        if audience:
            await eve.send(type="challenge", name=audience)
        await eve.send(type="talk", text=text)
        await door.advance(1)
    await kim.send(type="talk", text="a bystander")
    await ada.type(TALK, "stop\r", TALK, "/report eve keeps on\r")
    assert ada.shows("Reported eve to the operator, with 3 lines of talk.")
    assert "reported report=1 by=ada about=eve" in caplog.text
    assert "fool" not in caplog.text

    await door.run("eve", "unregister eve")
    await door.restart()
    assert (await admin(door, "reports")).split()[-4:] == ["ada", "eve", "keeps", "on"]
    assert [row.partition(" ")[2] for row in (await admin(door, "reports", "1")).split("\n")] == [
        "ada reports eve: keeps on",
        "",
        "<eve> to the lobby: all fools",
        "<eve> to ada: you [2Jfool",
        "<ada> to the lobby: stop",
    ]
    [mine] = json.loads((await door.run("ada", "mydata")).stdout)["reports"]
    assert (mine["about"], mine["reason"]) == ("eve", "keeps on")
    await admin(door, "close_report", "1")
    assert await refusal(door, "reports", "1") == "there is no report 1"


async def test_reports_are_limited_and_run_out(door, monkeypatch):
    await door.restart(reports=3)
    await door.players("eve")
    monkeypatch.setattr(community, "MAX_REPORTS_BY_ONE", 2)
    monkeypatch.setattr(community, "MAX_REPORTS", 3)
    for who, words, answer in (
        ("ada", "eve", "no recent talk by eve"),
        ("ada", "ada why", "cannot report yourself"),
        *[("ada", "eve why", "Reported eve")] * 2,
        ("ada", "eve why", "yet to deal with 2 reports"),
        ("ada", "eve why", "too many reports in an hour"),
        ("bob", "eve why", "Reported eve"),
        ("bob", "eve why", "too many reports waiting"),
    ):
        done = await door.run(who, f"report {words}")
        assert answer in done.stdout + done.stderr
    door.clock.skip_days(91)
    await door.advance(60)
    assert await door.app.lobby.moderation.reports() == []


async def test_the_message_of_the_day_greets_people_and_programs(door):
    await admin(door, "motd", "Club night \x1b[2Jis", "on Friday." + " Do come." * 18, "At 8.")
    assert "at most 200" in await refusal(door, "motd", "x" * 201)
    await door.restart()
    ada, bob = await door.connect("ada"), await door.connect("bob", "api", term=None)
    assert ada.shows("Club night [2Jis on Friday.")
    assert ada.shows("At 8.")
    assert [each["type"] for each in bob.messages()] == ["hello", "notice"]
    assert await admin(door, "motd", "off") == "There is no message of the day."
    assert not (await door.connect("ada")).shows("Club night")


async def test_closed_registration_keeps_out_new_names_by_every_way(door):
    await door.players("ada")
    guest = await door.connect(None)
    await guest.type("\r")
    assert "not one of: open, invite, closed" in await refusal(door, "registration", "shut")
    await admin(door, "registration", "closed")
    await guest.type("account\r", "rbob\r")
    assert guest.shows("This server takes no new players.")
    await door.restart()
    assert "takes no new players" in (await door.run(stranger("bob"), "register bob")).stderr
    for caller in (None, stranger("bob")):
        newcomer = await door.connect(caller)
        await newcomer.type("bob\r")
        assert not newcomer.shows("Choose a password")
    assert await door.app.accounts.by_name("bob") is None
    assert (await door.connect("ada")).shows("You are ada")


async def test_an_invitation_registers_one_player_once(door):
    await door.players("ada")
    assert "registration is open" in await refusal(door, "invite")
    await admin(door, "registration", "invite")
    first, second, withdrawn, late = (await admin(door, "invite", "4")).splitlines()[1:]
    await admin(door, "uninvite", withdrawn)

    async def register(name, code=""):
        done = await door.run(stranger(name + "'s"), f"register {name} {code}")
        return done.stdout + done.stderr

    assert "need an invitation" in await register("bob")
    assert "is taken" in await register("ada", first)
    assert "Registered bob" in await register("bob", first.upper())
    for code in (first, withdrawn, "2abc"):
        assert "that invitation is unknown" in await register("cy", code)
    keyless = await door.connect(None)
    await keyless.type("cy\r", "wrong\r")
    assert keyless.shows("That invitation is unknown")
    await keyless.type(second + "\r", "sesame!\r", "sesame!\r")
    assert keyless.shows("You are cy")
    door.clock.skip_days(15)
    assert "has run out" in await register("di", late)


@pytest.mark.parametrize("first", ["", "\t"])
async def test_an_invitation_may_be_typed_before_the_name(door, first):
    await admin(door, "registration", "invite")
    code = (await admin(door, "invite")).split()[-1]
    member = await door.connect(stranger("bob"))
    await member.type(first, "2abc-defg-hjkm-npqr\r")
    assert member.shows("That invitation is unknown")
    await member.type(first, code + "\r")
    assert member.shows("That invitation is good.")
    await member.type("bob\r")
    assert member.shows("You are bob")
    assert "is unknown" in (await door.run(stranger("cy"), f"register cy {code}")).stderr


async def test_unused_invitations_are_listed_and_withdrawn_by_their_ids(door):
    await admin(door, "registration", "invite")
    used, withdrawn, _ = (await admin(door, "invite", "3")).splitlines()[1:]
    await door.run(stranger("bob"), f"register bob {used}")
    _, first, second = (await admin(door, "invites")).splitlines()
    await admin(door, "uninvite", first.split()[0])
    assert "is unknown" in (await door.run(stranger("cy"), f"register cy {withdrawn}")).stderr
    assert (await admin(door, "invites")).splitlines()[1:] == [second]
    door.clock.skip_days(15)
    assert (await admin(door, "invites")).split() == ["ID", "MADE", "UNTIL"]


async def test_mutes_are_listed_while_they_last(door):
    await door.players("ada", "bob", "cy")
    await admin(door, "mute", "ada", "10")
    await admin(door, "mute", "bob")
    until = timestamp(door.clock.date() + 600)
    assert (await admin(door, "mutes")).split()[2:] == ["ada", until, "bob", "unmuted"]
    door.clock.skip_days(1)
    assert (await admin(door, "mutes")).split()[2:] == ["bob", "unmuted"]


async def test_with_guests_off_only_one_with_a_game_to_finish_comes_back(door):
    idle, playing = await program(door), await door.connect(None)
    await playing.type("\r", "recruit\r", "gsy\r")
    await door.advance(3)
    codes = [each.in_lobby.account.return_code for each in (idle, playing)]
    assert await admin(door, "guests", "off") == "Guests are kept out."
    await door.restart()
    assert "takes no guests" in (await program(door)).hello["message"]
    newcomer = await door.connect(None)
    assert not newcomer.shows("plays as a guest")
    for keys in ("\r", codes[0] + "\r"):
        await newcomer.type(keys)
        assert newcomer.shows("This server takes no guests")
    assert (await door.connect(None, f"resume {codes[1]}")).match.id == 1
    await admin(door, "guests", "on")
    assert (await program(door)).hello["type"] == "hello"


async def test_the_list_of_accounts_has_keys_and_storage_with_the_largest_first(door):
    await door.match()
    await door.advance(2)
    await door.run("kim", "import -o big", "f A 1 1 1 1\n" + f"# {'x' * 98}\n" * 200)
    await program(door)
    await admin(door, "mute", "bob")
    rows = [row.split() for row in (await admin(door, "accounts")).splitlines()[1:]]
    assert [(row[0], *row[4:]) for row in rows] == [
        ("kim", "-", "SHA256:kim"),
        ("ada", "-", "SHA256:ada"),
        ("bob", "muted", "SHA256:bob"),
        ("guest-4", "guest"),
    ]
    assert (int(rows[0][2]) >= 20, rows[0][3], int(rows[1][3]) > 0) == (True, "0", True)
    assert (await admin(door, "accounts", "bob")).splitlines()[1].split() == rows[2]


async def test_a_ban_that_would_keep_nobody_out_is_refused(door):
    await door.connect("ada")
    for target, reason in {
        "tty1": "tty1 is a line, with ada on it",
        "tty3": "tty3 is a line, with nobody on it",
        "adda": "there is no player called adda. Did you mean ada?",
        "SHA256:oops": "is no fingerprint",
    }.items():
        assert reason in await refusal(door, "ban", target)
    assert await door.app.credentials.bans() == []
    assert (await admin(door, "ban", FINGERPRINT)).endswith("It belongs to no player.")
    await door.app.credentials.set_ban("key", "SHA256:oops", True)  # as release 1.0.0 would
    assert await admin(door, "unban", "SHA256:oops") == "Unbanned the key SHA256:oops."


async def unfinished_events(door):
    listing = await door.app.events.listing()
    return [event.name for event, state in listing if state is not EventState.FINISHED]


async def test_the_operator_ends_an_event_and_so_does_a_ban_of_its_organiser(door):
    for name, event in (("ada", "Friday"), ("bob", "b1"), ("bob", "b2"), ("cy", "c"), ("di", "d1")):
        assert (await door.run(name, f"event new {event}-cup")).status == 0
    assert await admin(door, "end_event", "friday-cup") == "Ended the event Friday-cup."
    assert "no event called" in await refusal(door, "end_event", "monday")
    await admin(door, "ban", "Bob")
    await admin(door, "ban", "SHA256:cy")
    await door.restart()
    assert await unfinished_events(door) == ["d1-cup"]


async def test_a_kick_takes_no_players_name_for_anothers_line(door):
    await door.players("bob")
    await door.app.store.write(lambda db: db.execute("UPDATE accounts SET name = 'tty1'"))
    await door.restart()
    await door.connect("ada")
    await door.connect("bob")
    assert "one player's name and another's line" in await refusal(door, "kick", "tty1")


async def test_nobody_can_pass_for_the_operator_but_an_earlier_holder_keeps_the_name(door):
    for name in ("sysop", "Operator", "root", "Sys-Op", "the_admin", "root1", "tty3"):
        assert "is reserved" in (await door.run(stranger(name), f"register {name}")).stderr
    await door.players("rooter")
    await door.app.store.write(lambda db: db.execute("UPDATE accounts SET name = 'root'"))
    await door.restart()
    root, _ = await door.connect("rooter"), await door.connect("ada", "root")
    assert root.shows("You are root")
    assert root.shows("ada challenges you")


def test_the_command_line_sets_the_house_rules_with_no_server(server):
    server.admin("start-afresh")
    for words, answer in {
        "motd Be kind": "Be kind",
        "motd": "Be kind",
        "registration": "Registration is open.",
        "registration invite": "Registration is by invitation.",
        "guests off": "Guests are kept out.",
    }.items():
        assert server.admin(*words.split()).stdout == answer + "\n"
    code = server.admin("invite").stdout.split()[-1]
    assert server.start().run("ada", f"register ada {code}").returncode == 0
    server.run("ada", "event new friday")
    assert server.admin("end-event", "friday").stdout == "Ended the event friday.\n"
    assert server.admin("mute", "ada", "5").stdout == "Muted ada for 5 minutes.\n"
    assert "muted  " in server.admin("accounts").stdout
