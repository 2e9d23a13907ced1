"""Each player's unsaved work in the editor, written to the store a batch at a time."""

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple

from door.base.background import Background
from door.model.accounts import Account
from door.model.terms import Terms
from door.store import files
from door.store.database import Store, Unavailable
from engine.objects import read_army


class Draft(NamedTuple):
    picture: str
    name: str
    file: str
    opponent: str | None
    objects: str
    army_name: str
    pace: str
    is_unsaved: bool
    is_typed: bool

    @property
    def terms(self) -> Terms:
        return Terms(read_army(self.objects), self.army_name, self.pace, self.is_typed)


class Drafts:
    def __init__(self, store: Store, background: Background) -> None:
        self._store, self._background = store, background
        self._saving: asyncio.Task[None] | None = None
        self._unsaved: dict[int, Draft | None] = {}  # by account; None removes one
        self._writing = asyncio.Lock()

    def keep(self, account: Account, draft: Draft | None) -> None:
        self._unsaved[account.id] = draft

    async def find(self, account: Account) -> Draft | None:
        if account.id in self._unsaved:
            return self._unsaved[account.id]
        text = await self._store.read(files.draft, account.id)
        return Draft(**json.loads(text)) if text else None

    @property
    def backlog(self) -> int:
        return len(self._unsaved)

    def save_soon(self) -> None:
        if self._unsaved and (self._saving is None or self._saving.done()):
            self._saving = self._background.start(self.save())

    async def save(self) -> None:
        """What cannot be written now stays for the next time."""
        async with self._writing:
            if batch := self._unsaved.copy():
                texts = {id: each and json.dumps(each._asdict()) for id, each in batch.items()}
                with suppress(Unavailable):
                    await self._store.write(files.save_drafts, texts)
                    self._unsaved = {
                        id: new for id, new in self._unsaved.items() if batch.get(id, ()) != new
                    }
