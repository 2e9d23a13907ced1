"""Bringing a friend who has never been here."""

from door.commands.friends import FriendCommands
from door.features.feature import Feature
from door.services import Services
from door.ui.lobby.friend import accept, invite
from door.ui.visitor import Link


def feature(use: Services) -> Feature:
    return Feature(
        screens={
            "friend": lambda me: invite(me, use.friends, use.logins.entry),
            "accept": lambda me, code: accept(me, use.friends, code),
        },
        links=[Link("friend invite", "Invite", "bring a friend in at once", key="6")],
        commands=[FriendCommands(use.friends, use.logins)],
        on_deletion=[use.friends.forget],
    )
