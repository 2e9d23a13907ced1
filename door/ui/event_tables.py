"""Events as text, the same on a screen and from a plain command."""

from collections.abc import Sequence
from datetime import UTC, datetime

from door.base.address import Address
from door.events.standings import Ranked
from door.events.viewer import EventViewer
from door.model.events import EventResult, EventState, EventSummary
from door.ui.tables import Table, minutes, table
from engine.text import counted

_PODIUM = {1: "1st", 2: "2nd", 3: "3rd"}
_OUTCOMES = {"won": "beat", "lost": "lost to", "draw": "drew with", "void": "had no game with"}


def _when(date: float) -> str:
    return datetime.fromtimestamp(date, UTC).strftime("%Y-%m-%d %H:%M")


def events_table(events: Sequence[tuple[EventSummary, EventState]]) -> Table:
    def row(each: EventSummary, state: EventState) -> tuple[object, ...]:
        length = round((each.ends - each.starts) / 60)
        army = each.army.partition(" ")[0]
        return each.name, state, each.players, _when(each.starts), length, army

    heads = "EVENT", "STATE", "PLAYERS", "STARTS (UTC)", "MIN", "ARMY"
    return table(heads, (row(*each) for each in events), heads[:2:-1])


def clock_text(event: EventViewer) -> str:
    if event.state is EventState.FINISHED:
        return "Finished"
    seconds = int(event.seconds_left + 0.5)
    left = minutes(seconds) if seconds < 6000 else f"{seconds // 3600} h {seconds // 60 % 60} min"
    return f"Starts in {left}" if event.state is EventState.UPCOMING else f"{left} left"


def terms_text(event: EventViewer) -> str:
    summary = event.summary
    notes = {"open to watch": summary.is_open, "programs too": summary.admits_programs}
    notes["by code"] = summary.needs_code
    return ", ".join([str(event.terms), *filter(notes.get, notes)])


def invitation(event: EventViewer, address: Address) -> str:
    """The line to send to friends."""
    code = event.code or ("CODE" if event.summary.needs_code else "")
    return address.ssh(f"join {event.summary.name} {code}".strip(), terminal=True)


def invitations(event: EventViewer, address: Address) -> list[str]:
    """That line and, where the web is on, a link."""
    link = address.link("event", event.summary.name, code=event.code)
    return [invitation(event, address), *filter(None, [link])]


def standings_table(ranking: Sequence[Ranked], is_live: bool) -> Table:
    """A star marks those whose points are doubled."""
    rows = (
        (
            each.rank,
            each.name,
            f"{each.points}*" if each.is_doubled and is_live else each.points,
            f"{each.won}-{each.lost}-{each.drawn}",
            each.status if is_live else "",
        )
        for each in ranking
    )
    return table(("#", "NAME", "PTS", "W-L-D", "NOW" if is_live else ""), rows, ["W-L-D"])


def podium(ranking: Sequence[Ranked]) -> list[str]:
    """Those who are level share a step. Nobody stands on it without a point."""
    steps = {rank: [each for each in ranking if each.rank == rank] for rank in _PODIUM}
    return [
        f"{_PODIUM[rank]}  {_some_names(step)}, {counted(step[0].points, 'point')}"
        for rank, step in steps.items()
        if step and step[0].points
    ]


def _some_names(ranking: Sequence[Ranked]) -> str:
    if len(ranking) > 2:
        return f"{ranking[0].name} and {len(ranking) - 1} more"
    return " and ".join(each.name for each in ranking)


def results_table(results: Sequence[EventResult]) -> Table:
    def row(each: EventResult) -> tuple[object, ...]:
        text = f"{each.names[0]} {_OUTCOMES[each.outcome]} {each.names[1]}"
        points = "{}-{}".format(*each.points) if each.counts else "too late"
        return each.game or "forfeit", points, text

    return table(("GAME", "POINTS", "RESULT"), map(row, results), ["GAME"])
