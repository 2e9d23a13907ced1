"""Events."""

from door.commands.events import EventCommands
from door.events.scoring import score_game
from door.features.feature import Feature
from door.model.news import News, Topic
from door.services import Services
from door.ui.events.event import EventScreen
from door.ui.events.listing import EventsScreen
from door.ui.visitor import Link, Visitor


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

    def remind(me: Visitor) -> None:
        if name := events.waiting_for(me.client):
            me.client.tell(News(Topic.NOTICE, f"You are in {name}: type resume to go on."))

    return Feature(
        screens={"events": lambda me: EventsScreen(me, events), "event": named},
        links=[Link("events", "PLAY", "@", "Events")],
        commands=[EventCommands(events, use.library)],
        on_result=[score_game],
        on_deletion=[events.forget],
        on_resume=[events.rejoin],
        on_arrival=[remind],
        over_lobby=[joined],
    )
