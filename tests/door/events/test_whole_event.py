"""An event of nine programs, from its start to its podium."""

from collections import Counter

from tests.support.events import Program, new_event, programs, standings

NAMES = ["ada", "bob", "cat", "dan", "eve", "fay", "gus"]  # the earlier one wins each game


async def play_for(door, players, seconds):
    for _ in range(seconds // 2):
        for each in players:
            if each.is_building:
                await each.get_ready()
            place = each.client.participant
            if each.client.in_lobby.is_playing and each.name < place.opponent.player.name:
                man = place.view.men[0]
                if not man.program and place.match.turn < 6:
                    await each.attack()
        await door.advance(1)
        await door.advance(1)


def points_by_the_rules(games):
    points, streaks = Counter(), Counter()
    for game in (each for each in games if each["counts"]):
        assert game["result"] in ("won", "lost")
        winner, loser = game["players"][:: 1 if game["result"] == "won" else -1]
        points[winner] += 4 if streaks[winner] >= 2 else 2
        streaks[winner], streaks[loser] = streaks[winner] + 1, 0
    return points


async def test_nine_programs_with_a_late_joiner_a_no_show_a_dropped_link_and_a_restart(door):
    await door.restart(build_seconds=10)
    await new_event(door, "--programs --minutes 5 --starts-in 1")
    players = await programs(door, *NAMES)
    no_show = await Program(door, "nod").join()
    await door.advance(59)
    assert not any(each.opponents for each in players)

    await play_for(door, players, 40)
    assert (await standings(door))["nod"] == (0, 0, 1, 0)
    assert [(each["result"], each["how"]) for each in no_show.all("end")] == [("lost", "claimed")]

    players.append(late := await Program(door, "hal").join())
    dropped = next(each for each in players if each.client.in_lobby.is_playing)
    lost_game = dropped.client.match.id
    players.remove(dropped)
    await dropped.client.drop()
    await play_for(door, players, 64)
    latest = (await door.json(dropped.name, "games"))[0]
    assert (latest["id"], latest["result"], latest["how"]) == (lost_game, "lost", "claimed")
    players.append(await dropped.join())
    await play_for(door, players, 30)
    assert len(no_show.opponents) == 1

    before = await standings(door)
    in_play = {
        each.name: each.client.match.id for each in players if each.client.in_lobby.is_playing
    }
    assert in_play
    await door.restart(build_seconds=10)
    assert await standings(door) == before
    for each in players:
        await each.join()
    assert {
        each.name: each.client.match.id for each in players if each.client.participant
    } == in_play

    await play_for(door, players, 200)
    event, final = await door.json(None, "event club"), await standings(door)
    assert event["state"] == "finished" and len(final) == 9
    points = points_by_the_rules(event["games"])
    assert {name: row[0] for name, row in final.items()} == {name: points[name] for name in final}
    assert [row[0] for row in final.values()] == sorted(points[name] for name in final)[::-1]
    assert set(in_play.values()) <= {each["game"] for each in event["games"] if each["counts"]}
    for each in players:
        stored = [game["id"] for game in await door.json(each.name, "games") if game["result"]]
        listed = [game["game"] for game in event["games"] if each.name in game["players"]]
        assert sorted(stored) == sorted(listed) and len(stored) >= 3
        assert len(each.all("event_over")) == 1
    assert sum(final[late.name][1:]) >= 3

    screen = await door.connect("org")
    await screen.type("events\r", "\r")
    assert screen.shows(f"1st {next(iter(final))}")
    scores = [row[:2] for row in final.values()]  # those level on points and wins share a step
    taken = {scores.index(score) for score in scores if score[0]}
    for step, label in enumerate(("1st", "2nd", "3rd")):
        assert screen.shows(label) == (step in taken)
