"""Forts, the daily fort and achievements as text, the same on a screen and from a command."""

from door.base.address import Address
from door.base.clock import DAY
from door.model.campaign import MOST_STARS, missions
from door.model.forts import (
    OWN_ARMY,
    Achievements,
    Daily,
    Forces,
    Fort,
    FortPage,
    LoggedRaid,
    Time,
    medal,
)
from door.ui.tables import Table, day, table
from engine.legend import legend_of
from engine.objects import Army, Kind
from engine.text import counted


def forts_table(forts: list[Fort]) -> Table:
    def row(fort: Fort) -> tuple[object, ...]:
        names = fort.name, fort.author or "", fort.army.partition(" ")[0]
        par = fort.par or ("" if fort.is_proven else "unproven")
        figures = fort.raids, fort.clears, par, fort.best or "", fort.holder or ""
        return fort.id, *names, *figures, _mark(fort)

    heads = "ID", "NAME", "AUTHOR", "ARMY", "RAIDS", "CLEARS", "PAR", "BEST", "HELD BY", "YOU"
    return table(heads, map(row, forts), ("HELD BY", "RAIDS", "ARMY", "AUTHOR", "CLEARS"))


def _mark(fort: Fort) -> str:
    if fort.my_best and fort.par:
        return medal(fort.my_best, fort.par)
    marks = {"yours": fort.is_mine, "cleared": fort.is_cleared, "tried": fort.has_tried}
    return next(filter(marks.get, marks), "")


def about_fort(fort: Fort) -> list[str]:
    par = f"Par {fort.par} turns." if fort.par else "It has no par."
    return [
        *filter(None, [fort.line]),
        par if fort.is_proven else "Unproven: nobody has cleared it, nor has the computer.",
        f"{counted(fort.raids, 'raid')}, {counted(fort.clears, 'clear')}; "
        + ("it has an army of its own." if fort.army == OWN_ARMY else f"the {fort.army} army."),
    ]


def fort_page(page: FortPage, columns: int = 78) -> list[str]:
    fort = page.fort
    has_firsts = fort.author or page.first_attempts  # anybody can read a shipped one
    return [
        f'"{fort.name}", {f"by {fort.author}" if fort.author else "shipped"}; number {fort.id}.',
        *about_fort(fort),
        *_times("BEST TIMES", page.best),
        *(_times("FIRST ATTEMPTS", page.first_attempts) if has_firsts else []),
        "",
        *forces_table(page.forces).within(columns),
    ]


def forces_table(forces: Forces) -> Table:
    """Kinds that differ only in their letters share a row."""
    letters: dict[tuple[object, ...], str] = {}
    for kind in sorted(forces.army.kinds, key=lambda kind: kind.char not in forces.raiders):
        is_mine = kind.char in forces.raiders
        theirs = (kind.shown.strip() or "unseen") if forces.is_shared or not is_mine else ""
        figures = theirs, kind.role, kind.life, kind.view, ", ".join(_gifts(kind, forces.army))
        letters[figures] = letters.get(figures, "") + (kind.char if is_mine else "")
    rows = ((mine, *figures) for figures, mine in letters.items())
    return table(("YOURS", "THEIRS", "ROLE", "LIFE", "SIGHT", "ALSO"), rows, ["ALSO"])


def _gifts(kind: Kind, army: Army) -> list[str]:
    gifts = {
        "fights": kind.fights and kind.is_goal,
        "cannot be dug": kind.role == "wall" and ord(kind.char) not in legend_of(army).my_walls,
        "sees through walls": kind.x_ray,
        "always seen": kind.always_visible,
    }
    return [gift for gift, has in gifts.items() if has]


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


def date_of(daily: Daily) -> str:
    return day(daily.day * DAY)


def line_to_paste(daily: Daily, address: Address) -> str:
    """It tells nothing of the maze."""
    result = ["the fort held"]
    if daily.turns:
        result = [f"{daily.turns} turns", *([medal(daily.turns, daily.par)] if daily.par else [])]
    if daily.rank:
        result += [f"#{daily.rank} of {daily.attempts}", f"streak {daily.streak}"]
    sketch = daily.sketch and f"[{daily.sketch}]"
    parts = f"WAR daily {date_of(daily)}:", ", ".join(result), sketch, address.link("daily")
    return " ".join(filter(None, parts))


def achievement_lines(of_player: Achievements) -> list[str]:
    return [
        "",
        f"Campaign: {of_player.stars} of {MOST_STARS * len(missions())} stars",
        f"Daily fort: a streak of {counted(of_player.streak, 'day')}",
        f"Forts cleared: {of_player.cleared}",
        f"Forts built: {', '.join(of_player.forts) or 'none'}",
    ]
