"""A player's ways in, and all that is stored about them."""

from collections.abc import AsyncIterator

from door.commands.account import AccountCommands
from door.commands.mydata import MyData
from door.commands.storage import StorageCommands
from door.features.feature import Feature
from door.services import Services
from door.ui.account.account import AccountScreen
from door.ui.visitor import Link, Suggestion, Urgency, Visitor


def feature(use: Services) -> Feature:
    async def register(me: Visitor) -> AsyncIterator[Suggestion]:
        if me.account.is_guest and await use.archive.latest(me.account, 1):
            yield Suggestion(Urgency.NEWS, "Take a name, to keep your games", ("account",))

    return Feature(
        screens={
            "account": lambda me: AccountScreen(me, use.accounts, use.logins, use.credentials)
        },
        links=[Link("account register keys", "Account", "register, keys and looks")],
        suggestions=[register],
        commands=[
            AccountCommands(use.logins, use.credentials),
            StorageCommands(use.quota),
            MyData(
                *(use.credentials, use.library, use.drafts, use.archive, use.ladder, use.scores),
                *(use.events, use.forts, use.progress, use.campaign),
                *(use.lobby.mailbox, use.lobby.moderation),
            ),
        ],
    )
