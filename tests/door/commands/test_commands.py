"""Plain commands that need no more than the door."""

from door.base.limits import Limits


async def test_help_fits_a_screen_and_help_all_lists_every_command(door):
    first, listed = [(await door.run(None, each)).stdout for each in ("help", "help all")]
    assert first.count("\n") < 24 and "help all" in first and "..." not in listed
    assert max(map(len, (first + listed).splitlines())) <= 80
    assert [name for name in door.app.dispatcher.commands if f"\n  {name}" not in listed] == []


async def test_a_bad_argument_gets_the_usage_on_stderr(door):
    result = await door.run("ada", "games --before soon")
    assert (result.status, result.stdout) == (1, "")
    assert "usage: games [--before GAME] [--json]" in result.stderr


async def test_commands_are_limited_by_player_or_else_by_address(door):
    await door.restart(commands=1, address_commands=2)
    statuses = [(await door.run(who, "who")).status for who in ("ada", "ada", "bob", *[None] * 3)]
    assert statuses == [0, 1, 0, 0, 0, 1]
    assert Limits().without_address_limits().address_commands > 10**6


async def test_games_before_any_number_at_all(door):
    await door.match()
    numbers = (-(10**30), 0, 1, 2, 10**30)
    found = [len(await door.json("ada", f"games --before {number}")) for number in numbers]
    assert found == [0, 1, 0, 1, 1]
