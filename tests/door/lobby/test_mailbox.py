from door.store.mail import MAX_OFFERS, MAX_OFFERS_FROM_ONE
from tests.support.door import DUEL_MAZE, control


async def test_who_named_me_while_i_was_away_is_told_once_and_with_the_time(door):
    await door.players("ada")
    for _ in range(2):
        await (await door.connect("bob", "ada")).drop()
    ada = await door.connect("ada")
    assert ada.shows("News: bob wanted to fight you")
    await ada.type("news\r")
    assert ada.shows("UTC")
    await ada.type("q")
    assert not ada.shows("News:")
    assert [(each["who"], each["is_new"]) for each in await door.json("ada", "news")] == [
        ("bob", False)
    ]


async def test_an_offer_is_taken_or_refused_and_never_replaces_a_maze(door):
    for name in ("ada", "bob"):
        await door.run(name, "import", DUEL_MAZE if name == "ada" else '"duel"\n***\n')
    for _ in range(MAX_OFFERS_FROM_ONE):
        assert "Offered ada" in (await door.run("bob", "give duel ada")).stdout
    assert "yet to answer" in (await door.run("bob", "give duel ada")).stderr
    assert len(await door.json("ada", "mazes")) == 1
    assert "you have no offer" in (await door.run("bob", "news take 1")).stderr
    await door.run("ada", "news refuse 1")
    ada = await door.connect("ada")
    await ada.type("news\r", "t")
    mine = await door.json("ada", "mazes")
    assert (len(mine), len(await door.json("ada", "news"))) == (2, 1)
    assert "***" in (await door.run("ada", f"export {mine[1]['name']}")).stdout


async def test_ignoring_a_player_silences_their_news_too(door):
    await door.players("ada")
    await door.run("bob", "give nice ada")
    ada = await door.connect("ada")
    await ada.type(control("T"), "/ignore bob\r")
    assert "Offered ada" in (await door.run("bob", "give nice ada")).stdout
    assert await door.json("ada", "news") == []
    await ada.type(control("T"), "/unignore bob\r")
    assert len(await door.json("ada", "news")) == 1


async def test_offers_from_players_who_are_then_ignored_leave_room_for_a_friends(door):
    await door.restart(received=100)
    ada = (await door.caller("ada")).account
    pests = [f"pest{number // 2}" for number in range(MAX_OFFERS)]
    for pest in pests:
        await door.run(pest, "give nice ada")
    assert f"yet to answer {MAX_OFFERS}" in (await door.run("bob", "give nice ada")).stderr
    for pest in set(pests):
        await door.app.accounts.set_ignored(ada, pest, True)
    assert (await door.run("bob", "give nice ada")).status == 0
    assert [each["who"] for each in await door.json("ada", "news")] == ["bob"]
