"""Plain commands that list things, as text or as JSON."""

from door.commands.call import Call
from door.commands.table import JSON, Arguments, arg, optional, plain
from door.errors import Refused
from door.screens.doors.menu import DOORS
from door.screens.doors.sidegame import TABLE_LENGTH
from door.store import history, ladder, scores
from door.store.history import Summary
from door.store.ladder import Standing
from door.tables import games_table, ladder_table, player_page, scores_table, table, timestamp
from engine.bots import LEVELS

_LISTED = 100


@plain("who", "who is on, on which line, doing what", JSON)
async def who(call: Call, arguments: Arguments) -> None:
    lines = list(call.hub.lobby.roster)[::-1]
    if arguments.json:
        await call.write_json([line.as_json() for line in lines])
        return
    people = [(line.label, line.tty, line.doing) for line in lines]
    bots = [(name, "bot", level.blurb) for name, level in LEVELS.items()]
    await call.write_lines(table(("NAME", "LINE", "DOING"), people + bots))


@plain("games", f"my last {_LISTED} games", arg("--before", metavar="GAME", type=int), JSON)
async def games(call: Call, arguments: Arguments) -> None:
    account, before = call.account.id, max(min(arguments.before or 2**62, 2**62), 0)
    found = await call.hub.store.read(history.latest, account, _LISTED, before)
    if arguments.json:
        await call.write_json([game_json(game, account) for game in found])
    else:
        await call.write_lines(games_table(found, account))
    if len(found) == _LISTED:
        call.note(f"For older ones: games --before {found[-1].id}")


def game_json(game: Summary, account: int) -> dict[str, object]:
    side = game.sides_of(account)[0]
    me, other = game.sides[side], game.sides[1 - side]
    return {
        "id": game.id,
        "opponent": other.name,
        "side": side,
        "army": game.army,
        "pace": game.pace,
        "started": timestamp(game.started),
        "finished": timestamp(game.finished) if game.finished else None,
        "turns": game.turns,
        "result": me.outcome,
        "how": game.how,
        "rated": bool(game.is_rated),
        "rating_change": me.rating_change,
        "shared_by_me": bool(me.shares),
        "shared_by_opponent": bool(other.shares),
    }


@plain("ladder", "the best players, or one player's page", optional("NAME"), JSON)
async def show_ladder(call: Call, arguments: Arguments) -> None:
    if arguments.name:
        player = await call.hub.accounts.named(arguments.name)
        standing = await call.hub.store.read(ladder.standing, player.id, player.name)
        as_json, lines = standing_json(standing), player_page(standing)
        await (call.write_json(as_json) if arguments.json else call.write_lines(lines))
        return
    top = await call.hub.store.read(ladder.top, _LISTED)
    if arguments.json:
        await call.write_json([standing_json(each) for each in top])
    else:
        await call.write_lines(ladder_table(top))


def standing_json(standing: Standing) -> dict[str, object]:
    results = {
        against: standing.tallies.get(against, ladder.Tally())._asdict()
        for against in (ladder.RATED, ladder.UNRATED, *LEVELS)
    }
    return {
        "name": standing.name,
        "rank": standing.rank,
        "rating": standing.rating,
        "results": results,
    }


@plain("scores", "the side doors' score tables", optional("GAME"), JSON)
async def show_scores(call: Call, arguments: Arguments) -> None:
    doors = [door for door in DOORS if arguments.game in (None, door.name)]
    if not doors:
        raise Refused(f"the tables are {' and '.join(door.name for door in DOORS)}")
    best = {door: await call.hub.store.read(scores.top, door.name, TABLE_LENGTH) for door in doors}
    if arguments.json:
        await call.write_json(
            [
                {**each._asdict(), "points": each.points, "achieved": timestamp(each.achieved)}
                for found in best.values()
                for each in found
            ]
        )
        return
    for door, found in best.items():
        await call.write_lines([door.title, *scores_table(found, len(door.levels) > 1), ""])
