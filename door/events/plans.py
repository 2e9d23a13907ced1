"""Which events may be made."""

import re

from door.base.clock import DAY
from door.base.errors import Refused
from door.base.limits import Limits
from door.events.pairing import proven_maze
from door.model.events import EventPlan
from door.store import events
from door.store.database import Transaction

MAX_NAME = MAX_CODE = 24
MAX_MINUTES = 6 * 60
MAX_STARTS_IN = 14 * 24 * 60
_SPELLING = "ASCII letters, digits, - or _, and begins with a letter or a digit"
_ACTIONS = "new", "end", "remove"  # of the `event` command, so no event is called that


class OverLimit(Refused):
    def __init__(self, limit: str, message: str) -> None:
        super().__init__(message)
        self.limit = limit


def is_event_name(name: str) -> bool:
    return re.fullmatch(f"[A-Za-z0-9][A-Za-z0-9_-]{{0,{MAX_NAME - 1}}}", name) is not None


def check_name(name: str) -> None:
    if not is_event_name(name):
        raise Refused(f"an event's name is up to {MAX_NAME} {_SPELLING}")
    if name.lower() in _ACTIONS:
        raise Refused(f"an event cannot be called {name}")


def check_plan(plan: EventPlan) -> None:
    check_name(plan.name)
    if plan.code is not None and not is_event_name(plan.code):
        raise Refused(f"a code is up to {MAX_CODE} {_SPELLING}")
    if not 1 <= plan.minutes <= MAX_MINUTES:
        raise Refused(f"an event lasts 1 to {MAX_MINUTES} minutes")
    if not 0 <= plan.starts_in <= MAX_STARTS_IN:
        raise Refused(f"an event starts in 0 to {MAX_STARTS_IN:,} minutes, which is two weeks")
    proven_maze(plan.terms.army)


def add_within_limits(
    db: Transaction, organiser: int, plan: EventPlan, network: str, date: float, limits: Limits
) -> None:
    booked, starts = events.bookings(db, date), date + 60 * plan.starts_in
    if sum(each.organiser == organiser for each in booked) >= limits.events:
        raise OverLimit("events", f"you may have {limits.events} unfinished events; end one first")
    if events.count_made_since(db, organiser, date - DAY) >= limits.events_a_day:
        raise OverLimit("events_a_day", f"you may make {limits.events_a_day} events in 24 hours")
    if sum(each.network == network for each in booked) >= limits.address_events:
        raise OverLimit("address_events", "too many unfinished events were made from your address")
    # Those that are far off count only against each other, and against any at their own time.
    at_once = sum(
        each.starts < starts + 60 * plan.minutes and starts < each.ends for each in booked
    )
    far_off = sum(min(each.starts, starts) > date + DAY for each in booked)
    if max(at_once, far_off) >= limits.all_events:
        raise OverLimit("all_events", "the server has as many events as it may for that time")
    events.add(db, plan, organiser, network, date)
