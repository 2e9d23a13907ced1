"""Forts, the daily fort, the campaign and news as text, the same on a screen and from a command."""

from door.base.clock import DAY
from door.model.campaign import Mission, missions
from door.model.forts import Achievements, Daily, Fort, FortPage, LoggedRaid, Time
from door.ui.tables import Table, day, table
from engine.text import counted


def forts_table(forts: list[Fort]) -> Table:
    def row(fort: Fort) -> tuple[object, ...]:
        marks = {"yours": fort.is_mine, "cleared": fort.is_cleared, "tried": fort.has_tried}
        names = fort.name, fort.author or "", fort.army.partition(" ")[0]
        figures = fort.raids, fort.clears, fort.best or "", fort.holder or ""
        return fort.id, *names, *figures, next(filter(marks.get, marks), "")

    heads = "ID", "NAME", "AUTHOR", "ARMY", "RAIDS", "CLEARS", "BEST", "HELD BY", "YOU"
    return table(heads, map(row, forts), ("HELD BY", "RAIDS", "ARMY", "AUTHOR"))


def fort_page(page: FortPage) -> list[str]:
    fort = page.fort
    return [
        f'Fort {fort.id}, "{fort.name}", {f"by {fort.author}" if fort.author else "shipped"}.',
        f"The {fort.army} army; {counted(fort.raids, 'raid')}, {counted(fort.clears, 'clear')}.",
        *_times("BEST TIMES", page.best),
        *_times("FIRST ATTEMPTS", page.first_attempts),
    ]


def _times(title: str, times: list[Time]) -> list[str]:
    return ["", *table((title, "TURNS"), times or [("nobody yet", "")])]


def raids_table(raids: list[LoggedRaid]) -> Table:
    rows = (
        (game, day(date), raider, turns, "cleared" if is_cleared else "failed")
        for game, date, raider, turns, is_cleared in raids
    )
    return table(("GAME", "DATE", "RAIDER", "TURNS", "RESULT"), rows, ["DATE"])


def daily_table(daily: Daily) -> Table:
    turns = [each.turns for each in daily.standings]
    rows = ((turns.index(each.turns) + 1, *each) for each in daily.standings)
    return table(("RANK", "NAME", "TURNS", "STREAK"), rows)


def line_to_paste(daily: Daily) -> str:
    """It tells nothing of the maze."""
    start = f"WAR daily {day(daily.day * DAY)}:"
    if daily.turns is None:
        return f"{start} the fort held."
    return f"{start} {daily.turns} turns, #{daily.rank} of {daily.attempts}, streak {daily.streak}"


def campaign_table(progress: list[tuple[Mission, int | None]]) -> Table:
    rows = (
        (each.number, each.title, f"{'*' * each.stars(turns):.<3}", each.par, turns or "")
        for each, turns in progress
    )
    return table(("", "MISSION", "STARS", "PAR", "BEST"), rows)


def achievement_lines(of_player: Achievements) -> list[str]:
    return [
        "",
        f"Campaign: {of_player.stars} of {3 * len(missions())} stars",
        f"Daily fort: a streak of {counted(of_player.streak, 'day')}",
        f"Forts cleared: {of_player.cleared}",
        f"Forts built: {', '.join(of_player.forts) or 'none'}",
    ]
