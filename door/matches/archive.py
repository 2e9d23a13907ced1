"""Stored games, as each viewer may have them."""

from door.base.errors import Refused
from door.base.ids import read_id
from door.matches.playback import Playback
from door.matches.secrecy import is_open_to
from door.model.accounts import Account
from door.model.games import GameSummary
from door.model.spec import Disclosure
from door.store import forts, history, records
from door.store.database import Store
from engine.raids.trail import HOLDER
from engine.record import read_record


def read_game_number(text: str) -> int:
    number = read_id(text.removeprefix("#").removesuffix(".json"))
    if number is None:
        raise Refused(f"{text[:20]!r} is no game's number; `games` lists yours")
    return number


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def latest(self, player: Account, limit: int, before: int = 0) -> list[GameSummary]:
        """With `before`, only games of a lower number."""
        return await self._store.read(history.latest, player.id, limit, before)

    async def open_records(self, player: Account, limit: int) -> list[tuple[GameSummary, int]]:
        """Those of a player's latest games that `record_text` gives them, each with its size."""
        games = await self._open_among(await self.latest(player, limit), player.id)
        sizes = await self._store.read(records.sizes, [game.id for game in games])
        return [(game, sizes[game.id] + len("\n")) for game in games]

    async def playback(self, id: int, viewer: Account | None) -> Playback:
        account = viewer.id if viewer else None
        game = await self._finished(id, account)
        mine, is_open = game.sides_of(account), bool(await self._open_among([game], account))
        if not (mine or is_open):
            raise Refused(_why_closed(game, is_mine=False))
        record = read_record(await self._store.read(history.record, id))
        outsiders_side = HOLDER if game.disclosure is Disclosure.CLEARED else 0
        return Playback(game, record, mine[0] if mine else outsiders_side, is_open)

    async def record_text(self, id: int, viewer: Account | None) -> str:
        account = viewer.id if viewer else None
        game = await self._finished(id, account)
        if await self._open_among([game], account):
            return await self._store.read(history.record, id) + "\n"
        raise Refused(_why_closed(game, bool(game.sides_of(account))))

    async def own_maze(self, id: int, side: int, player: Account) -> str:
        if side not in (await self._finished(id, player.id)).sides_of(player.id):
            raise Refused(f"you did not play in game {id}")
        return read_record(await self._store.read(history.record, id)).pictures[side]

    async def share(self, id: int, player: Account, shares: bool) -> str:
        """Returns what that has done, in words."""
        if not (mine := (await self._finished(id, player.id)).sides_of(player.id)):
            raise Refused(f"you did not play in game {id}")
        await self._store.write(history.share, id, player.id, shares)
        game = await self._finished(id, player.id)
        other = game.sides[1 - mine[0]]
        if game.disclosure is Disclosure.PUBLIC:
            return f"Game {id} was played in the open, so anybody can see it."
        if not shares:
            return f"You no longer share game {id}."
        if game.disclosure is Disclosure.CLEARED:
            return f"Game {id} is shared, but only with those who have cleared its fort."
        if await self._store.read(history.has_forgotten, id, other.account):
            return f"Game {id} stays private, as {other.name} no longer keeps it."
        if other.shares:
            return f"Game {id} is now public: anybody can replay it, and see both mazes."
        return f"{other.name} can see all of game {id}. It is public once they share it too."

    async def is_public(self, id: int) -> bool:
        return bool(await self._open_among([await self._finished(id, None)], None))

    async def _open_among(self, games: list[GameSummary], account: int | None) -> list[GameSummary]:
        raided = [game.fort for game in games if game.fort]
        known = await self._store.read(forts.known_to, account, raided) if raided else {}
        return [game for game in games if is_open_to(game, account, known)]

    async def _finished(self, id: int, viewer: int | None) -> GameSummary:
        game = await self._store.read(history.summary, id)
        if game is None:
            raise Refused(f"there is no game {id}")
        if game.finished is None:
            raise Refused(f"game {id} is not finished")
        is_public = game.disclosure is Disclosure.PUBLIC
        if not is_public and await self._store.read(history.has_forgotten, id, viewer):
            raise Refused(f"you have forgotten game {id}")
        return game


def _why_closed(game: GameSummary, is_mine: bool) -> str:
    if game.disclosure is Disclosure.CLEARED:
        more = "" if is_mine else ", and its raider shares it"
        return f"game {game.id} is a raid: closed until you have cleared the fort{more}"
    if is_mine:
        return f"you left game {game.id} early, so its record needs your opponent's share"
    return f"game {game.id} is private until both its players share it"
