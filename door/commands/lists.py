"""Plain commands that list things, as text or as JSON."""

from dataclasses import dataclass

from door.base.errors import Refused
from door.commands.call import Call
from door.commands.table import JSON, Arguments, arg, optional, plain
from door.forts.progress import Progress
from door.lobby.roster import Roster
from door.matches.archive import Archive
from door.model.games import GameSummary
from door.model.rankings import UNRATED, Results, Score, Standing
from door.model.spec import LADDERS, STANDARD_LADDER
from door.rankings.ladder import Ladder
from door.rankings.scores import Scores
from door.ui.fort_tables import achievement_lines
from door.ui.sidegames.menu import SIDE_GAMES
from door.ui.tables import games_table, ladder_table, player_page, scores_table, timestamp
from engine.bots import LEVELS

_LISTED = 100


@dataclass(frozen=True)
class ListCommands:
    roster: Roster
    archive: Archive
    ladder: Ladder
    scores: Scores
    progress: Progress

    @plain("who", "who is on, on which line, doing what", JSON)
    async def who(self, call: Call, arguments: Arguments) -> None:
        lines = list(self.roster.listing())
        if arguments.json:
            await call.write_json([each._asdict() for each in lines])
            return
        people = [
            (f"{name} [program]" if program else name, *rest) for name, *rest, program in lines
        ]
        bots = [(name, "bot", level.blurb) for name, level in LEVELS.items()]
        await call.write_table(("NAME", "LINE", "DOING"), people + bots)

    @plain(
        "games",
        f"my last {_LISTED} games",
        arg("--before", metavar="GAME", type=int, default=0),
        JSON,
    )
    async def games(self, call: Call, arguments: Arguments) -> None:
        account = call.account.id
        found = await self.archive.latest(call.account, _LISTED, arguments.before)
        as_json = [game_json(game, account) for game in found]
        await call.answer(arguments.json, as_json, games_table(found, account))
        if len(found) == _LISTED:
            call.note(f"For older ones: games --before {found[-1].id}")

    @plain(
        "ladder",
        "the best players, or a page; -o skirmish",
        optional("NAME"),
        arg("-o", dest="army", metavar="ARMY", choices=LADDERS, default=STANDARD_LADDER),
        JSON,
    )
    async def show_ladder(self, call: Call, arguments: Arguments) -> None:
        as_json: object
        if arguments.name:
            standings = await self.ladder.standings(arguments.name)
            as_json, lines = standing_json(standings[arguments.army]), player_page(standings)
            lines += achievement_lines(await self.progress.achievements(arguments.name))
        else:
            top = await self.ladder.top(_LISTED, arguments.army)
            as_json, lines = [*map(standing_json, top)], ladder_table(top)
        await call.answer(arguments.json, as_json, lines)

    @plain("scores", "the side games' score tables", optional("GAME"), JSON)
    async def show_scores(self, call: Call, arguments: Arguments) -> None:
        asked = [game for game in SIDE_GAMES if arguments.game in (None, game.name)]
        if not asked:
            raise Refused(f"the tables are {' and '.join(game.name for game in SIDE_GAMES)}")
        best = {game: await self.scores.top(game.name) for game in asked}
        if arguments.json:
            await call.write_json([score_json(each) for found in best.values() for each in found])
            return
        for game, found in best.items():
            await call.write_lines([game.title, *scores_table(found, len(game.levels) > 1), ""])


def game_json(game: GameSummary, account: int) -> dict[str, object]:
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


def score_json(score: Score) -> dict[str, object]:
    return {**score._asdict(), "points": score.points, "achieved": timestamp(score.achieved)}


def standing_json(standing: Standing) -> dict[str, object]:
    kinds = {"rated": standing.ladder} | {each: each for each in (UNRATED, *LEVELS)}
    results = {key: standing.tallies.get(each, Results())._asdict() for key, each in kinds.items()}
    return {
        "name": standing.name,
        "rank": standing.rank,
        "rating": standing.rating,
        "results": results,
    }
