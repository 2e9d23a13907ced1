"""One player's files: finding mazes and armies by name, and storing what they send."""

from difflib import get_close_matches

from door import shipped
from door.clock import Clock, in_slices
from door.errors import Refused
from door.matches.terms import Terms
from door.settings import Address
from door.store import files
from door.store.accounts import Account
from door.store.database import Store
from door.store.files import DEFAULT_FILE, Entry, File
from door.uploads import Upload, file_name, read_upload
from engine.files.setupfile import Drawing, setup_name, write_setup_file
from engine.objects import Army, read_army

_RENAMES_TOLD = 10


class Shelf:
    def __init__(self, store: Store, clock: Clock, address: Address, account: Account) -> None:
        self._store, self._clock, self._address, self._account = store, clock, address, account

    async def files(self) -> list[File]:
        return await self._store.read(files.listing, self._account.id)

    async def entries(self, first: str = DEFAULT_FILE) -> list[Entry]:
        """Mine, from the file `first` on, and then the shipped ones: the order of a search."""
        mine = await self._store.read(files.entries, self._account.id, first)
        return mine + [Entry(shipped.SHIPPED_FOLDER, name) for name in shipped.pictures()]

    async def picture(self, entry: Entry) -> str | None:
        if entry.file == shipped.SHIPPED_FOLDER:
            return shipped.pictures()[entry.name]
        return await self._store.read(files.picture, self._account.id, entry)

    async def find_setup(self, name: str, file: str = DEFAULT_FILE) -> Drawing:
        entries, name = await self.entries(file), setup_name(name)
        exact = [entry for entry in entries if entry.name == name]
        for entry in exact or [entry for entry in entries if entry.name.lower() == name.lower()]:
            if (picture := await self.picture(entry)) is not None:
                return Drawing(entry.name, picture)
        near = get_close_matches(name, [entry.name for entry in entries[-100:]], 1)
        hint = f' Did you mean "{near[0]}"?' if near else ""
        raise Refused(f'there is no setup called "{name}".{hint}')

    async def army_names(self) -> list[str]:
        mine = [file.name for file in await self.files() if file.is_objects]
        return list(dict.fromkeys([*shipped.armies(), *mine]))

    async def find_army(self, path: str) -> tuple[str, Army]:
        name = file_name(path)
        mine = await self._store.read(files.object_files, self._account.id)
        if name in mine:
            return name, read_army(mine[name])
        if army := shipped.armies().get(short := name.removesuffix(".objects")):
            return short, army
        raise Refused(self._how_to_upload(name, "object file"))

    async def terms(self, army: str | None, pace: str) -> Terms:
        """With no army named, the standard one, whatever the player's files are called."""
        if army is None:
            return Terms.shipped(pace=pace)
        name, found = await self.find_army(army)
        return Terms(found, name, pace)

    async def missing_file_hint(self, file: str) -> str | None:
        is_there = any(each.name == file and not each.is_objects for each in await self.files())
        return None if is_there or file == DEFAULT_FILE else self._how_to_upload(file, "setup file")

    async def text(self, file: File) -> str:
        if file.is_objects:
            return (await self.find_army(file.name))[1].text
        return await self.setup_file_text(file.name)

    async def setup_file_text(self, file: str) -> str:
        return write_setup_file(await self._store.read(files.drawings, self._account.id, file))

    async def draft(self) -> str | None:
        return await self._store.read(files.draft, self._account.id)

    async def save(self, file: str, drawing: Drawing) -> None:
        date = self._clock.date()
        await self._store.write(files.save_setups, self._account.id, file, [drawing], date)

    async def put(self, file: str, data: bytes) -> Upload:
        """Store a file in place of any of that name."""
        upload = await in_slices(read_upload(data, file))
        content = upload.content.text if isinstance(upload.content, Army) else upload.content
        date = self._clock.date()
        await self._store.write(files.replace_file, self._account.id, file, content, date)
        return upload

    async def add(self, file: str, data: bytes, as_objects: bool) -> Upload:
        """Add setups to a file without replacing any, or store an object file."""
        name = "imported" if file == DEFAULT_FILE else file
        upload = await in_slices(read_upload(data, name, as_objects=as_objects))
        owner, date = self._account.id, self._clock.date()
        if isinstance(upload.content, Army):
            if file == DEFAULT_FILE:
                raise Refused("this is an object file; send it with: import -o NAME")
            await self._store.write(files.save_objects, owner, file, upload.content.text, date)
            return upload
        renamed = await self._store.write(files.add_setups, owner, file, upload.content, date)
        for old, new in list(renamed.items())[:_RENAMES_TOLD]:
            upload.notes.append(f'"{old}": stored as "{new}", as you have another of that name')
        if len(renamed) > _RENAMES_TOLD:
            upload.notes.append(f"and {len(renamed) - _RENAMES_TOLD} more were renamed likewise")
        return upload

    def _how_to_upload(self, name: str, kind: str) -> str:
        user = "war" if self._account.is_guest else self._account.name
        return f"you have no {kind} {name} here. Upload it with: {self._address.scp(name, user)}"
