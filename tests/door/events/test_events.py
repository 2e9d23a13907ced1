"""An event's rules, as programs and plain commands meet them."""

import json

import pytest

from door.events.events import Events
from door.store.database import Unavailable
from tests.support.events import Program, begin_game, new_event, programs, standings


@pytest.fixture
async def pair(door):
    await new_event(door, "--programs")
    return await programs(door, "ada", "bob")


async def test_points_are_doubled_after_two_wins_and_a_hasty_draw_scores_nothing(door, pair):
    ada, bob = pair
    points = []
    for turns in (None, None, None, 60, None, 2):
        await begin_game(door, ada, bob)
        await door.advance(turns or 1)
        for each, request in [(ada, "draw"), (bob, "draw")] if turns else [(bob, "resign")]:
            await each.ask(request)
        points.append((await standings(door))["ada"][0])
    assert points == [2, 4, 8, 10, 12, 12]
    assert await standings(door) == {"ada": (12, 4, 0, 2), "bob": (1, 0, 4, 2)}


@pytest.mark.parametrize("delay", ["pause", "absence", "slow save"])
async def test_no_delay_past_the_end_costs_the_winner_their_points(door, delay, monkeypatch):
    async def locked(*_):
        raise Unavailable("locked")

    await new_event(door, "--programs --minutes 1")
    ada, bob = await programs(door, "ada", "bob")
    await begin_game(door, ada, bob)
    await ada.attack()
    await bob.ask("talk", text="here")
    await door.advance(5)
    with monkeypatch.context() as patch:
        if delay == "pause":
            await bob.ask("pause")
        elif delay == "absence":
            await bob.client.drop()
        else:
            patch.setattr(door.app.store, "write", locked)
        await door.advance(58, step=1)
        assert not ada.all("event_over")
    await door.advance_until(lambda: ada.all("event_over"), 200)
    assert "number 1, with 2 points" in ada.all("event_over")[0]["text"]


async def test_two_who_agree_to_pause_past_the_end_are_told_that_they_can_still_score(door):
    await new_event(door, "--programs --minutes 1")
    ada, bob = await programs(door, "ada", "bob")
    await begin_game(door, ada, bob)
    await ada.attack()
    await door.advance(2)
    for each in (ada, bob):
        await each.ask("pause")
    await door.advance_until(lambda: ada.all("event_over"), 70)
    assert ada.all("event_over")[0]["text"].endswith("This game can still score.")
    await ada.ask("pause")
    await door.advance_until(lambda: ada.all("end"))
    await door.advance(1)
    assert (await standings(door))["ada"][0] == 2


async def test_a_player_in_a_game_at_another_terminal_is_paired_only_after_it(door):
    await door.run("org", "event new club")
    raiding = await door.connect("ada", "raid nice")
    waiting, bob = [await door.connect(name, "join club") for name in ("ada", "bob")]
    await door.advance(30, step=1)
    assert not bob.in_lobby.pairing
    await raiding.type("\x03", "l")
    await door.advance(2, step=1)
    assert waiting.in_lobby.pairing and raiding.shows("You are paired in club")
    await raiding.type("resume\r")
    assert raiding.in_lobby.pairing is bob.in_lobby.pairing and raiding.shows("bob is building")


@pytest.mark.parametrize("recovers", [True, False])
async def test_a_stop_stores_an_announced_forfeit_or_says_that_it_is_lost(
    door, pair, monkeypatch, recovers
):
    async def locked(*_):
        raise Unavailable("locked")

    await door.advance_until(lambda: pair[1].is_building)
    monkeypatch.setattr(door.app.store, "write", locked)
    await pair[1].ask("withdraw")
    if recovers:
        monkeypatch.undo()
    assert await door.app.halt_and_save() is recovers
    assert door.app.unsaved == ("" if recovers else "1 forfeit")
    assert (await standings(door))["ada"][0] == (2 if recovers else 0)


async def test_a_game_that_was_called_off_is_not_said_to_be_saved(door):
    program = await door.connect("ada", "api", term=None)
    await program.send(type="challenge", name="recruit")
    await program.send(type="setup")
    end = next(each for each in await program.send(type="resign") if each["type"] == "end")
    assert (end["how"], end["saved"]) == ("cancelled", False)


async def test_resuming_another_game_is_refused_rather_than_forfeit_this_one(door):
    await (await door.connect("ada", "raid nice")).drop()
    await new_event(door, "--programs")
    ada, _ = await programs(door, "ada", "bob")
    await door.advance_until(lambda: ada.is_building)
    assert "paired in club" in (await ada.ask("resume"))["message"] and ada.is_building


async def test_a_game_that_outlasts_the_event_counts_for_the_ladder_only(door):
    await door.run("org", "event new club --minutes 1")
    ada, bob = [await door.connect(name, "join club") for name in ("ada", "bob")]
    await door.advance(2)
    await ada.type("gsy\r")
    await bob.type("gsy\r")
    await door.advance(10)
    for player in (ada, bob):
        await player.type("aj\r")
    await door.advance(60, step=10)
    await bob.type("\x03", "r", "y\r")
    assert await standings(door) == {"ada": (0, 0, 0, 0), "bob": (0, 0, 0, 0)}
    assert [each["name"] for each in await door.json(None, "ladder -o skirmish")] == ["ada", "bob"]
    await ada.type("q", "g")
    assert ada.shows("1 too late")


async def test_two_who_have_just_met_wait_a_while_for_somebody_else(door, pair):
    ada, bob = pair
    cat, dan = await programs(door, "cat", "dan")
    await begin_game(door, ada, bob, cat, dan)
    await bob.ask("resign")
    await door.advance(20, step=1)
    await dan.ask("resign")
    await begin_game(door, ada, bob, cat, dan)
    assert (ada.opponents, bob.opponents) == (["bob", "cat"], ["ada", "dan"])
    await cat.ask("resign")
    await door.advance(32, step=1)
    assert ada.opponents == ["bob", "cat", "cat"]


async def test_sitting_out_and_coming_back(door, pair):
    ada, bob = pair
    await bob.ask("sit_out")
    await door.advance(5)
    assert not ada.opponents
    await bob.ask("join", event="CLUB")
    await door.advance(2)
    [paired] = ada.all("paired")
    assert (paired["name"], paired["event"], paired["build_seconds"]) == ("bob", "club", 90)
    assert "paired in club" in (await ada.ask("challenge", name="recruit"))["message"]


async def test_withdrawing_forfeits_at_once_and_the_forfeit_waits_for_the_disk(
    door, pair, monkeypatch
):
    async def fail(*_):
        raise Unavailable("the disk is full")

    ada, bob = pair
    await door.advance(2)
    with monkeypatch.context() as patch:
        patch.setattr(door.app.store, "write", fail)
        await bob.ask("withdraw")
        await door.advance(2, step=1)
    await door.advance(5, step=1)
    assert await standings(door) == {"ada": (2, 1, 0, 0), "bob": (0, 0, 1, 0)}
    assert [each["text"] for each in ada.all("unpaired")] == ["bob forfeits."]
    assert ada.opponents == ["bob"]


@pytest.mark.parametrize("away, points", [(55, 0), (62, 2)])
async def test_a_builder_who_is_cut_off_has_a_minute(door, pair, away, points):
    ada, bob = pair
    await door.advance(2)
    await ada.get_ready()
    await bob.client.drop()
    await door.advance(away, step=5)
    assert (await standings(door))["ada"][0] == points
    if not points:
        await (await bob.join()).get_ready()
        await door.advance(1)
        assert ada.client.match is bob.client.match


async def test_a_builder_cannot_stall_by_coming_and_going(door, pair):
    bob = pair[1]
    await door.advance(2)
    for _ in range(2):
        await bob.client.drop()
        await door.advance(35, step=5)
        await bob.join()
    assert (await standings(door))["ada"] == (2, 1, 0, 0)


async def test_a_game_that_both_have_left_is_void_after_a_minute(door, pair):
    await begin_game(door, *pair)
    await door.advance(2)  # or it would not be kept at all
    assert "cannot be adjourned" in (await pair[0].ask("adjourn"))["message"]
    await door.advance(2)  # a game with no turn is not kept
    await door.restart()
    await door.advance(62, step=2)
    assert (await door.json("ada", "games"))[0]["result"] == "void"
    assert await standings(door) == {"ada": (0, 0, 0, 0), "bob": (0, 0, 0, 0)}


@pytest.mark.parametrize("is_back_first", [False, True])
async def test_an_absence_is_settled_even_after_a_long_restart_and_the_end(
    door, pair, is_back_first, monkeypatch
):
    await begin_game(door, *pair)
    with monkeypatch.context() as patch:
        patch.setattr(Events, "start", lambda _: None)
        await door.restart(days_down=1)
    if not is_back_first:
        door.app.events.start()
        await door.settle()
    ada = await door.connect("ada", "resume")
    if is_back_first:
        door.app.events.start()
        await door.settle()
    await door.advance(62, step=2)
    assert ada.shows("You won")


async def test_only_the_organiser_removes_a_player_or_ends_it(door, pair):
    ada, bob = pair
    await begin_game(door, ada, bob)
    for command in ("event remove club bob", "event end club"):
        assert "only the organiser" in (await door.run("ada", command)).stderr
    assert (await door.run("org", "event remove club BOB")).status == 0
    assert await standings(door) == {"ada": (2, 1, 0, 0)}
    assert "removed you" in (await bob.ask("join", event="club"))["message"]
    await Program(door, "cat").join()
    await door.advance(4, step=1)
    assert "1st  ada, 2 points" in (await door.run("org", "event end club")).stdout
    assert "this game is off" in ada.all("unpaired")[0]["text"]
    await door.restart()
    assert [each["state"] for each in await door.json(None, "events")] == ["finished"]
    assert await standings(door) == {"ada": (2, 1, 0, 0), "cat": (0, 0, 0, 0)}
    assert (await door.connect("dan", "join club")).shows("club is over")


async def test_a_code_is_needed_once_and_shown_only_to_the_organiser(door):
    await door.restart(event_codes=2)
    assert (await new_event(door, "--programs --code Sesame")).stdout.endswith("join club Sesame\n")
    for command in ("event club", "event club --json", "events --json", "mydata"):
        assert "Sesame" not in (await door.run("ada", command)).stdout
    ada, eve = [await door.connect(name, "api", term=None) for name in ("ada", "eve")]

    async def answer(client, **code):
        return (await client.send(type="join", event="club", **code))[-1].get("message", "ok")

    assert "needs a code" in await answer(ada)
    assert [await answer(ada, code="sesame"), await answer(ada)] == ["ok", "ok"]
    tries = [await answer(eve, code=code) for code in ("a", "\xe9", "Sesame")]
    assert "not the code" in tries[1] and "too many tries" in tries[2]


async def test_a_program_cannot_join_or_take_a_seat_unless_admitted(door):
    await new_event(door)
    for name in ("ada", "bob"):
        await door.connect(name, "join club")
    await door.advance(95, step=5)
    program = await door.connect("ada", "api", term=None)
    for request in ({"type": "join", "event": "club"}, {"type": "resume"}):
        assert (await program.send(**request))[-1]["message"] == "club does not admit programs"


@pytest.mark.parametrize(
    "command, cause",
    [
        ("event new 'a b'", "an event's name is"),
        ("event new end", "cannot be called end"),
        ("event new x --minutes 0", "lasts 1 to 360 minutes"),
        ("event new x --starts-in -1", "starts in 0 to"),
        ("event new x --code ''", "a code is"),
        ("event new x -o nosuch", "nosuch"),
        ("event new CLUB", "already an event called"),
        ("event remove club", "usage: event remove NAME PLAYER"),
        ("event remove club zed", "nobody called 'zed'"),
        ("event club --minutes 5", "--minutes goes with"),
        ("event nosuch", "no event called 'nosuch'"),
    ],
)
async def test_bad_input_is_told_its_cause(door, command, cause):
    await new_event(door)
    result = await door.run("org", command)
    assert result.status == 1 and cause in result.stderr


async def test_events_far_off_do_not_keep_out_tonights(door):
    await door.restart(all_events=2)
    for name, starts_in, status in (
        ("ada", 20000, 0),
        ("bob", 9000, 0),
        ("cy", 5000, 1),
        ("di", 60, 0),
    ):
        assert (await door.run(name, f"event new {name} --starts-in {starts_in}")).status == status


async def test_one_address_makes_only_so_many_events(door):
    await door.restart(address_events=2)
    results = [await door.run(name, f"event new {name}") for name in ("ada", "bob", "cy")]
    assert [each.status for each in results] == [0, 0, 1]
    assert "from your address" in results[-1].stderr
    assert (await door.run(await door.caller("di", "192.0.2.1"), "event new di")).status == 0
    await door.run("ada", "event end ada")
    assert (await door.run("cy", "event new cy")).status == 0


async def test_limits(door):
    await door.restart(events=1, events_a_day=2, all_events=2, event_players=1)
    await new_event(door, "--programs")
    await Program(door, "ada").join()
    assert (await door.connect("bob", "join club")).shows("club is full")
    steps = [
        ("org", "new b", "1 unfinished"),
        ("org", "end club", ""),
        ("org", "new b", ""),
        ("org", "end b", ""),
        ("org", "new c", "2 events in 24 hours"),
        ("ada", "new c", ""),
        ("bob", "new d", ""),
        ("cat", "new e", "as many events as it may"),
    ]
    for who, command, refusal in steps:
        result = await door.run(who, f"event {command}")
        assert result.status == bool(refusal) and refusal in result.stderr


async def test_mydata_and_unregister_cover_events(door, pair):
    await begin_game(door, *pair)
    mine = {who: json.loads((await door.run(who, "mydata")).stdout) for who in ("org", "bob")}
    assert [each["name"] for each in mine["org"]["events"]["organised"]] == ["club"]
    assert [each["name"] for each in mine["bob"]["events"]["entered"]] == ["club"]
    await door.run("bob", "unregister bob")
    assert await standings(door) == {"ada": (2, 1, 0, 0)}
    await door.run("org", "unregister org")
    await door.restart()
    [event] = await door.json(None, "events")
    assert (event["organiser"], event["state"], event["players"]) == (None, "finished", 1)


async def test_a_guest_who_is_forgotten_stays_in_the_standings(door):
    await new_event(door, "--programs")
    guest = await Program(door, None).join()
    name = guest.all("hello")[0]["name"]
    await door.restart(days_down=8)
    await door.app.accounts.forget_guests(before=door.clock.date())
    assert (await door.run(None, f"ladder {name}")).status == 1
    assert list(await standings(door)) == [name]


async def test_on_a_full_server_a_ready_pair_waits_for_room(door, pair, monkeypatch):
    def under_load(busy):
        for _ in range(30):
            door.app.common.load.note(busy)

    monkeypatch.setattr("door.matches.gate._ALWAYS", 0)
    await door.advance(2)
    under_load(0.9)
    for each in pair:
        await each.get_ready()
    await door.advance(100, step=10)
    assert not door.app.matches.live
    assert all("The server is full" in each.all("notice")[0]["text"] for each in pair)
    under_load(0.2)
    await door.advance(1)
    assert all(each.all("start") for each in pair)


async def test_a_player_whose_storage_is_full_sits_out(door, pair, monkeypatch):
    ada, bob = pair
    monkeypatch.setattr(door.app.matches.quota, "used_by", lambda who: 2**40 * (who.name == "bob"))
    await door.advance(5, step=1)
    assert not ada.opponents
    assert [each["text"][:31] for each in bob.all("notice")] == ["You sit out, as your games and "]
