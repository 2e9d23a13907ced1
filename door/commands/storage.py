"""Plain commands about the room that one's games and files take up."""

from dataclasses import dataclass

from door.base.errors import Refused
from door.commands.call import Call
from door.commands.table import JSON, Arguments, arg, plain, required
from door.matches.archive import read_game_number
from door.matches.quota import MB, Quota
from door.model.accounts import Account
from engine.text import counted

_TO_MAKE_ROOM = (
    "To make room, `forget` games, `unpublish` forts, or delete files and previous versions."
)


@dataclass(frozen=True)
class StorageCommands:
    quota: Quota

    @plain("storage", "how much of my room is used", JSON)
    async def storage(self, call: Call, arguments: Arguments) -> None:
        account, quota = call.account, self.quota
        await quota.measure(account)
        use = {"used": quota.used_by(account), "of": quota.allowed_to(account)}
        await call.answer(arguments.json, use, [self._use_of(account), _TO_MAKE_ROOM])

    @plain(
        "forget",
        "give up a finished game for good; --before, all older ones",
        arg("--before", action="store_true"),
        required("GAME"),
    )
    async def forget(self, call: Call, arguments: Arguments) -> None:
        game = read_game_number(arguments.game)
        first, last = (0, game - 1) if arguments.before else (game, game)
        which = f"before {game}" if arguments.before else game
        if not (count := await self.quota.forget(call.account, first, last)):
            raise Refused(f"you have no finished game {which}")
        await call.write(f"Forgot {counted(count, 'game')}. {self._use_of(call.account)}\n")

    def _use_of(self, account: Account) -> str:
        used, allowed = self.quota.used_by(account), self.quota.allowed_to(account)
        return f"You store {used / MB:.1f} of your {allowed // MB} MB."
