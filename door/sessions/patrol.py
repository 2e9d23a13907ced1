"""Checks every connection, for silent links, idle sessions and logins that never end."""

from itertools import cycle

from door.base.clock import Clock, every
from door.base.limits import Limits, Monitor
from door.sessions.connection import Connection, Session

_WATCH_SECONDS, _SWEEP_SECONDS = 0.5, 2
_GROUPS = 5  # swept in turn, as sweeping every connection at once would delay the matches
_KEEP_ALIVE_SECONDS = 55  # some NATs forget a link after a few quiet minutes


class Patrol:
    def __init__(self, clock: Clock, limits: Limits, monitor: Monitor) -> None:
        self._clock, self._limits, self._monitor = clock, limits, monitor
        self._groups: list[set[Connection]] = [set() for _ in range(_GROUPS)]
        self._in_turn = cycle(self._groups)
        self._alarms = [
            every(clock, _WATCH_SECONDS, self._find_silent_links),
            every(clock, _SWEEP_SECONDS / _GROUPS, self._sweep_next_group),
        ]

    def add(self, connection: Connection) -> None:
        min(self._groups, key=len).add(connection)

    def remove(self, connection: Connection) -> None:
        connection.probing.cancel()
        for group in self._groups:
            group.discard(connection)

    def stop(self) -> None:
        for alarm in self._alarms:
            alarm.cancel()

    def _find_silent_links(self) -> None:
        probe, now = self._limits.probe_seconds, self._clock.now()
        due_before_next_look = now + _WATCH_SECONDS - probe
        overdue = now - probe - self._limits.answer_seconds
        watched = (each for group in self._groups for each in group if each.watchers)
        for each in [each for each in watched if each.heard_at < due_before_next_look]:
            if not each.owes_answer:
                each.probe_at(each.heard_at + probe)
            elif each.answers_probes and not each.is_silent and each.heard_at < overdue:
                each.report(is_alive=False)

    def _sweep_next_group(self) -> None:
        now, seconds = self._clock.now(), self._limits.login_seconds
        for connection in list(next(self._in_turn)):
            for session in list(connection.sessions):
                session.check()
                self._end_if_idle(session, now)
            quiet = now - max(connection.heard_at, connection.kept_alive_at)
            if connection.sessions and quiet > _KEEP_ALIVE_SECONDS and not connection.is_backed_up:
                connection.kept_alive_at = now
                connection.keep_alive()
            if not connection.sessions and connection.unused_since < now - seconds:
                self._monitor.refused("login_seconds")
                deed = "opening a session" if connection.caller else "logging in"
                connection.disconnect(f"more than {seconds} seconds without {deed}")

    def _end_if_idle(self, session: Session, now: float) -> None:
        minutes, handler = self._limits.idle_minutes, session.handler
        if not session.is_open:
            if now - session.used_at > self._limits.login_seconds:
                session.connection.abort()  # a stalled client never takes the close
        elif handler and handler.may_idle and not session.connection.is_silent:
            session.used_at = now
        elif now - session.used_at > minutes * 60:
            self._monitor.refused("idle_minutes")
            session.dismiss(f"You were idle for {minutes} minutes. Your games are kept.")
