"""Events."""

from functools import partial

from door.commands.events import EventCommands
from door.events.scoring import score_game
from door.events.viewer import EventViewer
from door.features.feature import Feature
from door.model.news import News, Topic
from door.services import Services
from door.ui.events.event import EventScreen
from door.ui.events.listing import EventsScreen
from door.ui.visitor import Link, Visitor


def feature(use: Services) -> Feature:
    events = use.events

    def screen_of(me: Visitor, event: EventViewer) -> EventScreen:
        return EventScreen(me, event, events, use.watching, use.common.address)

    def listing(me: Visitor) -> EventsScreen:
        return EventsScreen(me, events, use.library.files_of(me.account), partial(screen_of, me))

    async def follow(me: Visitor, name: str) -> None:
        screen = screen_of(me, await events.view(name, me.account))
        me.window.show(screen)
        me.window.post(screen.follow)

    def joined(me: Visitor) -> EventScreen | None:
        event = events.joined_by(me.client)
        return screen_of(me, event) if event else None

    def remind(me: Visitor) -> None:
        if name := events.waiting_for(me.client):
            me.client.tell(News(Topic.NOTICE, f"You are in {name}: type resume to go on."))

    return Feature(
        screens={"events": listing, "follow event": follow},
        links=[Link("events", "PLAY", "@", "Events")],
        commands=[EventCommands(events, use.library)],
        on_result=[score_game],
        on_deletion=[events.forget],
        on_resume=[events.rejoin],
        on_arrival=[remind],
        over_lobby=[joined],
    )
