"""Each player's best at each mission."""

from sqlite_utils import Database

from door.model.campaign import MissionScore, missions


def scores(db: Database, account: int | None) -> list[MissionScore]:
    """For every mission, in their order."""
    sql = "SELECT name, stars, best FROM missions WHERE account = ?"
    won = {name: figures for name, *figures in db.execute(sql, [account])}
    return [MissionScore(mission, *won.get(name, ())) for name, mission in missions().items()]


def count_win(db: Database, account: int, score: MissionScore) -> None:
    sql = """INSERT INTO missions (account, name, stars, best) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET stars = max(stars, ?3), best = min(best, ?4)"""
    db.execute(sql, [account, score.mission.name, score.stars, score.turns])
