from tests.support.door import DOWN, RIGHT, control

ACCEPT, DECLINE = control("G") + "y", control("G") + "n"


async def doings(door):
    return {each["line"]: each["doing"] for each in await door.json(None, "who")}


async def test_the_one_named_is_told_with_a_bell_and_can_accept(door):
    ada, bob = await door.connect("ada"), await door.connect("bob")
    await ada.type("b\t\r")
    assert bob.shows("ada challenges you: standard army, classic pace.")
    assert bob.bells == 1
    await bob.type(ACCEPT)
    assert ada.shows("bob is building")
    assert await doings(door) == {"tty1": "setting up v bob", "tty2": "setting up v ada"}


async def test_a_notice_takes_no_key(door):
    ada, bob = await door.connect("ada"), await door.connect("bob")
    await bob.type("a")
    await ada.type("bob\r")
    await bob.type("da\r")
    assert bob.shows("ada is building")


async def test_a_declined_or_withdrawn_challenge_is_gone_for_both(door):
    ada, bob = await door.connect("ada"), await door.connect("bob")
    await ada.type("bob\r")
    await bob.type(DECLINE)
    assert ada.shows("bob declines.")
    assert ada.shows("No opponent")
    await ada.type("obob\r")
    await bob.type(control("G"))
    await ada.type("qy\r")
    await bob.type("y")
    assert bob.shows("ada's challenge no longer stands")
    assert set((await doings(door)).values()) == {"in the lobby"}


async def test_every_line_is_asked_and_the_first_to_accept_plays(door):
    first, second, ada = [await door.connect(name) for name in ("bob", "bob", "ada")]
    await ada.type("bob\r")
    assert first.shows("ada challenges you")
    await second.type(ACCEPT)
    assert not first.shows("ada challenges you")
    assert first.shows("accepted on tty2")


async def test_a_line_can_be_named_and_so_can_my_own(door):
    first, second, third = [await door.connect("bob") for _ in range(3)]
    await first.type("bob tty9\r")
    assert first.shows("bob is not on tty9; try tty2, tty3")
    await first.type("bob tty3\r")
    assert not second.shows("challenges you")
    await third.type("bob\r", "gsy\r")
    await first.type("gsy\r")
    assert first.match is third.match


async def test_somebody_away_is_waited_for_even_when_ready(door):
    await door.players("bob")
    ada = await door.connect("ada", "war -s nice bob")
    assert ada.shows("bob is away")
    await ada.type("sy\r")
    bob = await door.connect("bob")
    assert ada.shows("bob is here")
    await bob.type(ACCEPT)
    assert bob.shows("ada is ready")
    await bob.type("gsy\r")
    assert ada.shows("MEN/LIFE")


async def test_an_unknown_name_gets_the_nearest(door):
    await door.players("margaret")
    ada = await door.connect("ada", "margret")
    assert ada.shows("no player called margret. Did you mean margaret")
    await ada.type("recrut\r")
    assert ada.shows("Did you mean recruit?")


async def test_a_disagreement_is_settled_before_play(door):
    ada, bob = await door.connect("ada"), await door.connect("bob")
    await ada.type("terms\r", DOWN, RIGHT, RIGHT, "\r", "bob\r")
    await bob.type("ada\r")
    assert bob.shows("ada prefers: skirmish army, blitz pace.")
    assert ada.shows("bob prefers: standard army, classic pace.")
    await bob.type(ACCEPT, "gsy\r")
    await ada.type("gsy\r")
    await door.advance(2)
    assert (ada.match.terms.army_label, ada.match.turn) == ("skirmish", 8)


async def test_an_upload_cannot_pass_for_a_shipped_army(door):
    await door.run("ada", "import -o standard", "f A1 99 9 1 1\n")
    bob = await door.connect("bob")
    await door.connect("ada", "war -o standard bob")
    assert bob.shows("custom (standard) army")


async def test_accepting_one_of_two_challenges_leaves_the_other_standing(door):
    ada, bob, eve = [await door.connect(name) for name in ("ada", "bob", "eve")]
    await ada.type("eve\r")
    await bob.type("eve\r")
    await eve.type(ACCEPT)
    assert bob.shows("Waiting for eve")
    await eve.type(ACCEPT)
    assert ada.shows("eve has left; the match is off.")
    assert bob.shows("eve is building")


async def test_a_drop_during_setup_keeps_the_work_and_the_opponent(door):
    await door.players("bob")
    ada, bob = await door.connect("ada", "bob"), await door.connect("bob", "ada")
    await ada.type("2j5L")
    await ada.drop()
    assert bob.shows("Waiting for ada")
    await door.advance(1)
    ada = await door.connect("ada")
    assert ada.shows("Resume the maze that you left")
    await ada.type("\r")
    assert ada.board[2].rstrip() == "*****"
    assert bob.shows("ada is building")


async def test_quick_match_pairs_those_who_wait_and_only_the_first_is_short(door):
    ada, bob = await door.connect("ada"), await door.connect("bob")
    for army in ("patrol", "standard"):
        await ada.type("1")
        await bob.type("1")
        assert ada.shows(f"You fight bob: {army} army")
        assert bob.shows("Complete")
        await ada.type("qy\r")
        await bob.type("qy\r")


async def test_quick_match_keeps_the_terms_that_a_player_chose(door):
    ada = await door.connect("ada", "war -p blitz --typed")
    cy, bob = await door.connect("cy", "war -p fast"), await door.connect("bob")
    for player in (ada, cy, bob):
        await player.type("1")
    assert ada.shows("You fight bob: standard army, blitz pace, typed orders only.")
    assert cy.shows("Looking for another player")


async def test_bots_refuse_a_player_with_too_many_unfinished_games(door):
    await door.restart(unfinished=1)
    await (await door.connect("ada", "war -s nice recruit")).type("sy\r")
    assert (await door.connect("ada", "general")).shows("too many unfinished games")


async def test_challenges_are_limited(door):
    await door.restart(challenges=2)
    await door.players("ada")
    bob = await door.connect("bob", "general")
    await bob.type("oada\r", "oada\r")
    assert bob.shows("Too many challenges")


async def test_the_limit_of_unfinished_games_holds_when_many_lines_ready_at_once(door):
    await door.restart(unfinished=2)
    lines = [await door.connect("ada", "war -s nice recruit") for _ in range(4)]
    for line in lines:
        await line.type("sy\r")
    assert len(door.app.matches.live) == 2
    assert lines[-1].shows("too many unfinished games")


async def test_who_is_in_the_same_order_for_a_command_and_a_program(door):
    await door.connect("ada")
    program = await door.connect("bob", "api", term=None)
    listed = (await program.send(type="who"))[-1]["players"]
    assert [each["name"] for each in listed] == ["ada", "bob"]
    assert listed == await door.json("ada", "who")


async def test_a_first_quick_match_does_not_show_their_goal(door):
    ada = await door.connect("ada")
    await ada.type("1", "\r", "sy\r")
    await door.advance(1)
    assert ada.match.turn == 1 and "#" not in "".join(ada.board[10:])
