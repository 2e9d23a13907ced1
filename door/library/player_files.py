"""One player's files: finding mazes and armies by name, and storing what they send."""

from difflib import get_close_matches

from door.base.common import Common
from door.base.errors import Advised, Refused
from door.base.slices import in_slices
from door.library.uploads import Upload, file_name, read_upload
from door.matches.quota import Quota
from door.model import shipped
from door.model.accounts import Account
from door.model.files import DEFAULT_FILE, File, PreviousVersion, SetupRef
from door.model.terms import Terms
from door.store import files, previous
from door.store.database import Store
from engine.files.setupfile import Drawing, setup_name, write_setup_file
from engine.objects import Army, read_army
from engine.text import counted

_RENAMES_TOLD = 10


class PlayerFiles:
    def __init__(self, store: Store, quota: Quota, common: Common, account: Account) -> None:
        self._store, self._quota, self._account = store, quota, account
        self._clock, self._address = common.clock, common.address

    async def files(self) -> list[File]:
        return await self._store.read(files.listing, self._account.id)

    async def setups(self, first: str = DEFAULT_FILE) -> list[SetupRef]:
        """Mine, from the file `first` on, and then the shipped ones: the order of a search."""
        mine = await self._store.read(files.setups, self._account.id, first)
        return mine + [SetupRef(shipped.SHIPPED_FOLDER, name) for name in shipped.pictures()]

    async def picture(self, ref: SetupRef) -> str | None:
        if ref.file == shipped.SHIPPED_FOLDER:
            return shipped.pictures()[ref.name]
        return await self._store.read(files.picture, self._account.id, ref)

    async def find_setup(self, name: str, file: str = DEFAULT_FILE) -> Drawing:
        refs, name = await self.setups(file), setup_name(name)
        exact = [ref for ref in refs if ref.name == name]
        for ref in exact or [ref for ref in refs if ref.name.lower() == name.lower()]:
            if (picture := await self.picture(ref)) is not None:
                return Drawing(ref.name, picture)
        near = get_close_matches(name, [ref.name for ref in refs[-100:]], 1)
        hint = f' Did you mean "{near[0]}"?' if near else ""
        raise Refused(f'there is no setup called "{name}".{hint}')

    async def army_names(self) -> list[str]:
        mine = [file.name for file in await self.files() if file.is_objects]
        return list(dict.fromkeys([*shipped.armies(), *mine]))

    async def find_army(self, path: str) -> tuple[str, Army]:
        name = file_name(path)
        if (text := await self._store.read(files.objects, self._account.id, name)) is not None:
            return name, read_army(text)
        if army := shipped.armies().get(short := name.removesuffix(".objects")):
            return short, army
        raise Advised(self._how_to_upload(name, "object file"))

    async def terms(self, army: str | None, pace: str) -> Terms:
        """With no army named, the standard one, whatever the player's files are called."""
        if army is None:
            return Terms.shipped(pace=pace)
        name, found = await self.find_army(army)
        return Terms(found, name, pace)

    async def missing_file_hint(self, file: str) -> str | None:
        is_there = any(each.name == file and not each.is_objects for each in await self.files())
        return None if is_there or file == DEFAULT_FILE else self._how_to_upload(file, "setup file")

    async def data(self, file: str) -> bytes | None:
        return await self._store.read(files.data, self._account.id, file)

    async def previous_versions(self) -> list[PreviousVersion]:
        return await self._store.read(previous.listing, self._account.id)

    async def previous_data(self, version: PreviousVersion) -> bytes | None:
        return await self._store.read(previous.data, self._account.id, version.number)

    async def remove_previous(self, version: PreviousVersion) -> None:
        await self._quota.free(self._account, previous.remove, version.number)

    async def text(self, file: str) -> str:
        """As it is exported, which may not be as it was sent."""
        return await self._store.read(files.text, self._account.id, file)

    async def setup_file_text(self, file: str) -> str:
        return write_setup_file(await self._store.read(files.drawings, self._account.id, file))

    async def rename_setup(self, ref: SetupRef, name: str) -> None:
        name, date = setup_name(name) or ref.name, self._clock.date()
        await self._quota.free(self._account, files.rename_setup, ref, name, date)

    async def remove_setup(self, ref: SetupRef) -> None:
        await self._quota.free(self._account, files.remove_setup, ref, self._clock.date())

    async def rename_file(self, old: str, new: str, replace: bool) -> None:
        await self._quota.free(self._account, files.rename_file, old, new, replace)

    async def remove_file(self, file: str) -> bool:
        return await self._quota.free(self._account, files.remove_file, file)

    async def save(self, file: str, *drawings: Drawing) -> None:
        """The file is made if there is none, even with no setups."""
        date = self._clock.date()
        await self._quota.add(self._account, files.save_setups, file, [*drawings], date)

    async def put(self, file: str, data: bytes) -> Upload:
        """Store a file in place of any of that name."""
        upload = await in_slices(read_upload(data, file), self._account.id)
        content = upload.content.text if isinstance(upload.content, Army) else upload.content
        sent, date = files.Sent(data, content, upload.is_bare), self._clock.date()
        old = await self._quota.add(self._account, files.replace_file, file, sent, date)
        # A stopped upload can look like a whole one, so say where the rest is.
        if old and old.setups > (0 if isinstance(content, str) else len(content)):
            upload.notes.append(
                f"{upload.summary} in place of {counted(old.setups, 'setup')}; "
                f"the earlier file is kept as {old.version.path}"
            )
        return upload

    async def add(self, file: str, data: bytes, as_objects: bool) -> Upload:
        """Add setups to a file without replacing any, or store an object file."""
        name = "imported" if file == DEFAULT_FILE else file
        upload = await in_slices(read_upload(data, name, as_objects=as_objects), self._account.id)
        date = self._clock.date()
        if isinstance(upload.content, Army):
            if file == DEFAULT_FILE:
                raise Refused("this is an object file; send it with: import -o NAME")
            await self._quota.add(
                self._account, files.save_objects, file, upload.content.text, date
            )
            return upload
        renamed = await self._quota.add(self._account, files.add_setups, file, upload.content, date)
        for old, new in list(renamed.items())[:_RENAMES_TOLD]:
            upload.notes.append(f'"{old}": stored as "{new}", as you have another of that name')
        if len(renamed) > _RENAMES_TOLD:
            upload.notes.append(f"and {len(renamed) - _RENAMES_TOLD} more were renamed likewise")
        return upload

    def _how_to_upload(self, name: str, kind: str) -> str:
        user = "war" if self._account.is_guest else self._account.name
        return f"you have no {kind} {name} here. Upload it with: {self._address.scp(name, user)}"
