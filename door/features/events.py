"""Events."""

from collections.abc import AsyncIterator

from door.commands.events import EventCommands
from door.events.scoring import score_game
from door.features.feature import Feature
from door.services import Services
from door.ui.events.event import EventScreen
from door.ui.events.listing import EventsScreen
from door.ui.visitor import Link, Suggestion, Urgency, Visitor


def feature(use: Services) -> Feature:
    events = use.events

    async def named(me: Visitor, name: str, follows: bool = False) -> None:
        screen = EventScreen(me, await events.view(name, me.account), events, use.watching)
        me.window.show(screen)
        if follows:
            me.window.post(screen.follow)

    def joined(me: Visitor) -> EventScreen | None:
        event = events.joined_by(me.client)
        return EventScreen(me, event, events, use.watching) if event else None

    async def whats_on(me: Visitor) -> AsyncIterator[Suggestion]:
        if name := events.waiting_for(me.client):
            yield Suggestion(Urgency.UNFINISHED, f"You are in {name}: go on", ("resume",))
        elif name := events.open_to_all():
            yield Suggestion(Urgency.NEWS, f"The event {name} is on now", ("event", name))

    return Feature(
        screens={"events": lambda me: EventsScreen(me, events), "event": named},
        links=[Link("events", "Events", "join or hold a tournament")],
        commands=[EventCommands(events, use.library)],
        on_result=[score_game],
        on_deletion=[events.forget],
        on_resume=[events.rejoin],
        suggestions=[whats_on],
        over_lobby=[joined],
    )
