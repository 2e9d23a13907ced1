"""Commands that make, show, run and join events."""

from dataclasses import dataclass, replace

from door.base.errors import Refused
from door.commands.call import Call
from door.commands.table import JSON, Arguments, arg, on_screen, optional, plain, required
from door.events.events import Events
from door.events.viewer import EventViewer
from door.library.library import Library
from door.model import shipped
from door.model.accounts import Account
from door.model.events import EventPlan, EventResult, EventState, EventSummary
from door.model.terms import PACES
from door.ui import event_tables
from door.ui.tables import timestamp
from door.ui.visitor import Visitor

_FORMS = {"new": "event new NAME", "end": "event end NAME", "remove": "event remove NAME PLAYER"}
_NEW_FLAGS = (
    arg("-o", dest="objects", metavar="OBJECTS"),
    arg("-p", dest="pace", metavar="PACE", choices=list(PACES)),
    arg("--typed", dest="typed", action="store_true", default=None),
    arg("--minutes", dest="minutes", metavar="N", type=int),
    arg("--starts-in", dest="starts_in", metavar="N", type=int),
    arg("--open", dest="is_open", action="store_true", default=None),
    arg("--programs", dest="admits_programs", action="store_true", default=None),
    arg("--code", dest="code", metavar="CODE"),
)
_RESULTS_AS_TEXT = 50
_SCORE_FIELDS = "points", "won", "lost", "drawn"


@dataclass(frozen=True)
class EventCommands:
    events: Events
    library: Library

    @on_screen("join", "take part in an event", required("NAME"), optional("CODE"))
    async def join(self, me: Visitor, arguments: Arguments) -> None:
        await self.events.join(me.client, arguments.name, arguments.code)
        me.go.to_lobby()

    @plain("events", "the events that are on, to come and past", JSON)
    async def list_events(self, call: Call, arguments: Arguments) -> None:
        found = await self.events.listing()
        as_json = [{**event_json(each), "state": state} for each, state in found]
        await call.answer(arguments.json, as_json, event_tables.events_table(found))

    @plain(
        "event",
        "NAME's standings; or new NAME, end NAME, remove NAME PLAYER",
        arg("first", metavar="new|end|remove|NAME"),
        optional("NAME"),
        optional("PLAYER"),
        *_NEW_FLAGS,
        JSON,
    )
    async def event(self, call: Call, arguments: Arguments) -> None:
        action, name, player = arguments.first.lower(), arguments.name, arguments.player
        form = _FORMS.get(action, "event NAME")
        if len(form.split()) != 2 + (name is not None) + (player is not None):
            forms = [form] if action in _FORMS else [form, *_FORMS.values()]
            raise Refused(f"usage: {' | '.join(forms)}")
        for flag, options in _NEW_FLAGS:
            if action != "new" and getattr(arguments, options["dest"]) is not None:
                raise Refused(f"{flag} goes with `event new`; an event's terms are fixed")
        if action == "new":
            await self._create(call, arguments)
        elif action == "remove":
            call.note(f"Removed {await self.events.remove(name, player, by=call.account)}.")
        else:
            if action == "end":
                await self.events.end(name, by=call.account)
            event = await self.events.view(name or arguments.first, call.caller.account)
            await self._show(call, event, arguments.json)

    async def _create(self, call: Call, arguments: Arguments) -> None:
        own = self.library.files_of(call.account)
        terms = await own.terms(arguments.objects, arguments.pace or "classic")
        if arguments.objects is None:
            terms = terms.shipped(shipped.SHORT, terms.pace)
        fields = "minutes", "starts_in", "is_open", "admits_programs", "code"
        given = {each: value for each in fields if (value := getattr(arguments, each)) is not None}
        plan = EventPlan(arguments.name, replace(terms, is_typed=bool(arguments.typed)), **given)
        event = await self.events.create(plan, call.caller)
        if arguments.json:
            await self._show(call, event, as_json=True)
            return
        call.note(f"{_heading(event)} Send this to your friends:")
        await call.write_lines(event_tables.invitations(event, call.address))

    async def _show(self, call: Call, event: EventViewer, as_json: bool) -> None:
        results = await self.events.results(event.summary.name)
        is_live, ranking = event.state is not EventState.FINISHED, event.ranking
        invitation = event_tables.invitation(event, call.address)
        fields = "name", *_SCORE_FIELDS
        value = event_json(event.summary) | {
            "state": event.state,
            "standings": [{key: getattr(each, key) for key in fields} for each in ranking],
            "games": [*map(_result_json, reversed(results))],
            "join": invitation,
        }
        lines = [_heading(event)]
        lines += [f"To join: {invitation}"] if is_live else event_tables.podium(ranking)
        lines += ["", *event_tables.standings_table(ranking, is_live)]
        latest = event_tables.results_table(results[:_RESULTS_AS_TEXT])
        await call.answer(as_json, value, [*lines, "", *latest] if results else lines)


def _heading(event: EventViewer) -> str:
    terms, clock = event_tables.terms_text(event), event_tables.clock_text(event)
    return f"{event.summary.name}: {terms}. {clock}."


def event_json(event: EventSummary) -> dict[str, object]:
    return {
        "name": event.name,
        "organiser": event.organiser,
        "army": event.army,
        "pace": event.pace,
        "orders": "typed" if event.is_typed else "any",
        "starts": timestamp(event.starts),
        "ends": timestamp(event.ends),
        "open": bool(event.is_open),
        "programs": bool(event.admits_programs),
        "needs_code": bool(event.needs_code),
        "players": event.players,
    }


def _result_json(result: EventResult) -> dict[str, object]:
    return {
        "game": result.game,
        "players": result.names,
        "result": result.outcome,
        "points": result.points,
        "counts": result.counts,
    }


async def my_events_json(events: Events, account: Account) -> dict[str, object]:
    return {
        "organised": [
            {**event_json(event), "code": code}
            for event, code in await events.organised_by(account)
        ],
        "entered": [
            {"name": event.name, "removed": bool(score.is_removed)}
            | {key: getattr(score, key) for key in _SCORE_FIELDS}
            for event, score in await events.entered_by(account)
        ],
    }
