"""One player's files: finding mazes and armies by name, and storing what they send."""

from contextlib import suppress
from difflib import get_close_matches

from door.base.common import Common
from door.base.errors import Advised, Refused
from door.base.slices import in_slices
from door.library.uploads import Upload, file_name, read_upload
from door.matches.quota import Quota
from door.model import shipped
from door.model.accounts import Account
from door.model.files import DEFAULT_FILE, File, PreviousVersion, SetupRef, VersionKind
from door.model.terms import Terms
from door.store import files, mail, previous
from door.store.database import Store, Transaction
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
        refs = await self.setups(file)
        for ref in called(name, refs):
            if (picture := await self.picture(ref)) is not None:
                return Drawing(ref.name, picture)
        raise _no_setup(name, refs)

    async def find_own(self, name: str, file: str | None) -> SetupRef:
        """The one setup that is meant, in that file or else in any. It is about to be changed."""
        refs = await self._store.read(files.setups, self._account.id)
        refs = [ref for ref in refs if file in (None, ref.file)]
        found = called(name, refs)
        if not found and name in shipped.pictures():
            raise Refused(f'"{name}" is shipped, and only your own setups can be changed')
        if not found:
            raise _no_setup(name, refs, f" in {file}" if file else "")
        if len(found) > 1:
            which = ", ".join(f'"{ref.name}" in {ref.file}' for ref in found[:5])
            raise Refused(f"that could be {which}; give its exact name, and -f FILE")
        return found[0]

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

    async def previous_content(self, version: PreviousVersion) -> Upload:
        return (await self._read_previous(version))[0]

    async def bring_back(self, version: PreviousVersion) -> list[str]:
        """It replaces no setup, and returns notes on those that took another name."""
        upload, data = await self._read_previous(version)
        sent, date = _as_sent(data, upload), self._clock.date()
        renamed = await self._quota.add(self._account, files.bring_back, version, sent, date)
        return _notes_on(renamed)

    async def note_refusal(self, file: str, data: bytes, reason: str) -> None:
        """Some clients report success whatever they are told, so the player gets news of it."""
        date = self._clock.date()
        if data:
            with suppress(Refused):  # the news needs no room, and says whether it was kept
                kind = VersionKind.REFUSED
                await self._quota.add(self._account, previous.keep, kind, file, data, date)
        await self._quota.free(self._account, mail.note_refusal, file, reason, date)

    async def remove_previous(self, version: PreviousVersion) -> None:
        await self._quota.free(self._account, previous.remove, version.number)

    async def text(self, file: str) -> str:
        """As it is exported, which may not be as it was sent."""
        return await self._store.read(files.text, self._account.id, file)

    async def setup_file_text(self, file: str) -> str:
        return write_setup_file(await self._store.read(files.drawings, self._account.id, file))

    async def rename_setup(self, ref: SetupRef, typed: str) -> str:
        """Returns the name as it is stored."""
        if not (name := setup_name(typed)):
            raise Refused("a setup needs a name")
        await self._quota.free(self._account, files.rename_setup, ref, name, self._clock.date())
        return name

    async def remove_setup(self, ref: SetupRef) -> PreviousVersion:
        return await self._quota.free(self._account, files.remove_setup, ref, self._clock.date())

    async def rename_file(self, old: str, new: str, replace: bool) -> None:
        await self._quota.free(self._account, files.rename_file, old, new, replace)

    async def remove_file(self, file: str) -> bool:
        return await self._quota.free(self._account, files.remove_file, file)

    async def save(self, file: str, *drawings: Drawing) -> None:
        """The file is made if there is none, even with no setups."""
        date = self._clock.date()
        await self._quota.add(self._account, files.save_setups, file, [*drawings], date)

    async def save_beside(self, file: str, drawing: Drawing) -> str:
        """Replace no setup, and return the name that this one got."""
        date = self._clock.date()
        renamed = await self._quota.add(self._account, files.add_setups, file, [drawing], date)
        return renamed.get(drawing.name, drawing.name)

    async def has(self, drawing: Drawing) -> bool:
        refs = await self._store.read(files.setups, self._account.id)
        return drawing.picture in [await self.picture(x) for x in refs if x.name == drawing.name]

    async def put(self, file: str, data: bytes) -> Upload:
        """Store a file in place of any of that name."""
        upload = await in_slices(read_upload(data, file), self._account.id)
        sent, date = _as_sent(data, upload), self._clock.date()
        old = await self._quota.add(self._account, _store_upload, file, sent, date)
        # A stopped upload can look like a whole one, so say where the rest is.
        if old and old.setups > (0 if isinstance(sent.content, str) else len(sent.content)):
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
        upload.notes.extend(_notes_on(renamed))
        return upload

    async def _read_previous(self, version: PreviousVersion) -> tuple[Upload, bytes]:
        if (data := await self.previous_data(version)) is None:
            raise Refused("that version is no longer kept")
        return await in_slices(read_upload(data, version.file), self._account.id), data

    def _how_to_upload(self, name: str, kind: str) -> str:
        user = "war" if self._account.is_guest else self._account.name
        return f"you have no {kind} {name} here. Upload it with: {self._address.scp(name, user)}"


def called(name: str, refs: list[SetupRef]) -> list[SetupRef]:
    """Those with exactly that name or, if there are none, with it in another case."""
    name = setup_name(name)
    exact = [ref for ref in refs if ref.name == name]
    return exact or [ref for ref in refs if ref.name.lower() == name.lower()]


def _no_setup(name: str, refs: list[SetupRef], where: str = "") -> Refused:
    name = setup_name(name)
    near = get_close_matches(name, [ref.name for ref in refs[-100:]], 1)
    hint = f' Did you mean "{near[0]}"?' if near else ""
    return Refused(f'there is no setup called "{name}"{where}.{hint}')


def _as_sent(data: bytes, upload: Upload) -> files.Sent:
    content = upload.content.text if isinstance(upload.content, Army) else upload.content
    return files.Sent(data, content, upload.is_bare)


def _store_upload(
    db: Transaction, account: int, file: str, sent: files.Sent, date: float
) -> files.Replaced | None:
    mail.forget_refusal(db, account, file)
    return files.replace_file(db, account, file, sent, date)


def _notes_on(renamed: dict[str, str]) -> list[str]:
    notes = [
        f'"{old}": stored as "{new}", as you have another of that name'
        for old, new in list(renamed.items())[:_RENAMES_TOLD]
    ]
    if len(renamed) > _RENAMES_TOLD:
        notes.append(f"and {len(renamed) - _RENAMES_TOLD} more were renamed likewise")
    return notes
