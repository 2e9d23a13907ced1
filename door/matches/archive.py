"""Finished games, and who may see what of them. A maze is its owner's secret."""

from dataclasses import dataclass

from door.errors import Refused
from door.store import history
from door.store.accounts import Account
from door.store.database import Store
from door.store.history import Summary
from engine.record import Record, read_record


@dataclass(frozen=True)
class Showing:
    """A finished game as one person may see it."""

    summary: Summary
    record: Record
    side: int  # theirs, or 0 for an outsider
    is_open: bool  # if not, only that side's own view may be shown


def is_open_to(game: Summary, account: int | None) -> bool:
    if game.finished is None:
        return False
    if mine := game.sides_of(account):
        return any(not game.sides[at].walked_out or game.sides[1 - at].shares for at in mine)
    return all(side.shares for side in game.sides)


def read_game_number(text: str) -> int:
    digits = text.removeprefix("#").removesuffix(".json")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 18):
        raise Refused(f"{text[:20]!r} is no game's number; `games` lists yours")
    return int(digits)


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def showing(self, id: int, viewer: Account | None) -> Showing:
        account = viewer.id if viewer else None
        game = await self._finished(id)
        mine, is_open = game.sides_of(account), is_open_to(game, account)
        if not (mine or is_open):
            raise Refused(f"game {id} is private until both its players share it")
        record = read_record(await self._store.read(history.record, id))
        return Showing(game, record, mine[0] if mine else 0, is_open)

    async def record_text(self, id: int, viewer: Account | None) -> str:
        account = viewer.id if viewer else None
        game = await self._finished(id)
        if is_open_to(game, account):
            return await self._store.read(history.record, id) + "\n"
        if game.sides_of(account):
            raise Refused(f"you left game {id} early, so its record needs your opponent's share")
        raise Refused(f"game {id} is private until both its players share it")

    async def share(self, id: int, player: Account, shares: bool) -> None:
        if not (await self._finished(id)).sides_of(player.id):
            raise Refused(f"you did not play in game {id}")
        await self._store.write(history.share, id, player.id, shares)

    async def _finished(self, id: int) -> Summary:
        game = await self._store.read(history.summary, id)
        if game is None:
            raise Refused(f"there is no game {id}")
        if game.finished is None:
            raise Refused(f"game {id} is not finished")
        return game
