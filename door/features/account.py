"""A player's ways in, and all that is stored about them."""

from door.commands.account import AccountCommands
from door.commands.mydata import MyData
from door.commands.storage import StorageCommands
from door.features.feature import Feature
from door.services import Services
from door.ui.account.account import AccountScreen
from door.ui.visitor import Link


def feature(use: Services) -> Feature:
    return Feature(
        screens={
            "account": lambda me: AccountScreen(me, use.accounts, use.logins, use.credentials)
        },
        links=[Link("account register keys", "Account", "register, keys and looks")],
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
