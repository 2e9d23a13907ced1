"""The figures that an operator can scrape, and the count of refusals that keeps the log quiet."""

import logging
from collections import Counter as Tally
from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from door.app import App
from door.base.load import Load, Shed

log = logging.getLogger(__name__)

_QUIET_SAMPLES = 40
_LATENESS_BUCKETS = (0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.25, 0.5, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._lateness = Histogram(
            "wardoor_turn_lateness_seconds",
            "How long after its time a turn was played",
            buckets=_LATENESS_BUCKETS,
            registry=self.registry,
        )
        self._refusals = Counter(
            "wardoor_refusals", "Requests refused, by limit", ["limit"], registry=self.registry
        )
        self._unlogged: Tally[str] = Tally()
        self._pressure, self._samples_unlogged = ("nothing", False), _QUIET_SAMPLES

    def measure(self, app: App) -> None:
        load, queue = app.common.load, app.matches.gate.queue

        def gauge(name: str, meaning: str, read: Callable[[], float]) -> None:
            Gauge(f"wardoor_{name}", meaning, registry=self.registry).set_function(read)

        gauge("connections", "Open connections", lambda: len(app.sessions.connections))
        gauge("players", "Lines logged in", lambda: len(app.lobby.roster))
        gauge("matches", "Matches in memory", lambda: len(app.matches))
        gauge("write_queue", "Writes that wait for the database", lambda: app.store.queued_writes)
        gauge("unsaved_matches", "Matches with unsaved turns", lambda: app.matches.autosave.backlog)
        gauge("busy_share", "The share of the time that the loop is busy", lambda: load.busy)
        gauge("shed_level", "How many kinds of work are shed", lambda: len(load.shed))
        gauge("waiting_matches", "Matches that wait for room", lambda: len(queue))
        load.readers.append(lambda: self._log_pressure(load, len(queue)))

    def _log_pressure(self, load: Load, waiting: int) -> None:
        """When it changes, but not so often as to fill the log."""
        shed = ",".join(each.name.lower() for each in Shed if each in load.shed) or "nothing"
        self._samples_unlogged += 1
        if (shed, bool(waiting)) != self._pressure and self._samples_unlogged > _QUIET_SAMPLES:
            self._pressure, self._samples_unlogged = (shed, bool(waiting)), 0
            log.warning("load busy=%.2f shedding=%s waiting=%d", load.busy, shed, waiting)

    def turn_played(self, lateness: float) -> None:
        self._lateness.observe(lateness)

    def refused(self, limit: str) -> None:
        self._refusals.labels(limit).inc()
        self._unlogged[limit] += 1

    def log_refusals(self) -> None:
        """One line for all since the last, so that a flood cannot fill the log."""
        if self._unlogged:
            log.warning("refused %s", " ".join(f"{k}={n}" for k, n in self._unlogged.items()))
            self._unlogged.clear()
