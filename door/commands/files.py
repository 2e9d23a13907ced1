"""Plain commands that move mazes, armies and finished games in and out."""

import json
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import islice

from door.base.errors import Refused
from door.base.slices import in_slices
from door.commands.call import Call
from door.commands.table import JSON, Arguments, arg, plain, required
from door.library.library import Library
from door.library.player_files import PlayerFiles, called
from door.library.uploads import file_name
from door.lobby.mailbox import Mailbox
from door.matches.archive import Archive, read_game_number
from door.model import shipped
from door.model.files import DEFAULT_FILE
from door.term.kinds import sequences
from door.term.strokes import STRIDE
from door.ui.boardview.playback_scene import cast
from engine.files.setupfile import MAX_NAME, write_setup_file

_FRAMES_AT_ONCE = 200  # so that a client that stops reading holds up little memory
_FILE = arg("-f", dest="file", metavar="FILE", default=DEFAULT_FILE)
_OBJECTS = arg("-o", dest="objects", metavar="NAME")


@dataclass(frozen=True)
class FileCommands:
    library: Library
    archive: Archive
    mailbox: Mailbox

    @plain(
        "mazes",
        "my setups; or delete SETUP, or rename SETUP NEW",
        arg("change", choices=("delete", "rename"), nargs="?"),
        arg("words", metavar="SETUP", nargs="*"),
        arg("-f", dest="file", metavar="FILE"),
        JSON,
    )
    async def mazes(self, call: Call, arguments: Arguments) -> None:
        own = self.library.files_of(call.account)
        file = arguments.file and file_name(arguments.file)
        if file and (hint := await own.missing_file_hint(file)):
            raise Refused(hint)
        if arguments.change:
            change = _delete if arguments.change == "delete" else _rename
            await call.write(await change(own, arguments.words, file) + "\n")
            return
        for mail in await self.mailbox.listing(call.account):
            if mail.is_new and mail.reason:  # why a maze that was sent is not in the list
                call.note(str(mail))
        refs = [ref for ref in await own.setups() if file in (None, ref.file)]
        mine = [ref for ref in refs if ref.file != shipped.SHIPPED_FOLDER]
        if arguments.json:
            await call.write_json([ref._asdict() for ref in mine])
            return
        await call.write_table(("NAME", "FILE"), ((each.name, each.file) for each in mine))
        if not (mine or file):
            call.note(f"You have none yet. Everybody has: {', '.join(shipped.pictures())}.")

    @plain("import", "add the setups on stdin, or store an object file", _FILE, _OBJECTS)
    async def import_file(self, call: Call, arguments: Arguments) -> None:
        own, file = (
            self.library.files_of(call.account),
            file_name(arguments.objects or arguments.file),
        )
        upload = await own.add(file, await call.read_input(), as_objects=bool(arguments.objects))
        for note in upload.notes:
            call.note(note)
        await call.write(f"Stored {upload.summary} in {file}.\n")

    @plain(
        "export",
        "my setups, one setup, or an object file",
        _FILE,
        _OBJECTS,
        arg("words", metavar="SETUP", nargs="*"),
    )
    async def export(self, call: Call, arguments: Arguments) -> None:
        own, file = self.library.files_of(call.account), file_name(arguments.file)
        if arguments.objects:
            await call.write((await own.find_army(arguments.objects))[1].text)
        elif hint := await own.missing_file_hint(file):
            raise Refused(hint)
        elif arguments.words:
            drawing = await own.find_setup(" ".join(arguments.words), file)
            await call.write(write_setup_file([drawing]))
        else:
            await call.write(await own.setup_file_text(file))

    @plain("record", "a finished game, as JSON", required("GAME"))
    async def record(self, call: Call, arguments: Arguments) -> None:
        game = read_game_number(arguments.game)
        await call.write(await self.archive.record_text(game, call.caller.account))

    @plain("cast", "a finished game, for asciinema", required("GAME"))
    async def cast_game(self, call: Call, arguments: Arguments) -> None:
        playback = await self.archive.playback(
            read_game_number(arguments.game), call.caller.account
        )
        frames = _giving_the_cursor_back(cast(playback))
        while lines := await in_slices(_take(frames, _FRAMES_AT_ONCE), call.asker):
            await call.write_lines(lines)

    @plain("share", "share a finished game; it is public once both do", required("GAME"))
    async def share(self, call: Call, arguments: Arguments) -> None:
        game = read_game_number(arguments.game)
        await call.write(await self.archive.share(game, call.account, True) + "\n")
        if (link := call.address.link("game", game)) and await self.archive.is_public(game):
            await call.write(link + "\n")

    @plain("unshare", "stop sharing it", required("GAME"))
    async def unshare(self, call: Call, arguments: Arguments) -> None:
        game = read_game_number(arguments.game)
        await call.write(await self.archive.share(game, call.account, False) + "\n")


async def _delete(own: PlayerFiles, words: list[str], file: str | None) -> str:
    if not words:
        raise Refused("say which: mazes delete SETUP [-f FILE]")
    ref = await own.find_own(" ".join(words), file)
    kept = await own.remove_setup(ref)
    return f'Deleted "{ref.name}" from {ref.file}. It is kept as {kept.path}.'


async def _rename(own: PlayerFiles, words: list[str], file: str | None) -> str:
    """ssh drops the quotes round a name with spaces, so the old name shows where it ends."""
    if len(words) < 2:
        raise Refused("give both names: mazes rename SETUP NEW [-f FILE]")
    refs = [ref for ref in await own.setups() if file in (None, ref.file)]
    ends = range(1, min(len(words), MAX_NAME // 2 + 1))
    end, *others = [at for at in ends if called(" ".join(words[:at]), refs)] or [1]
    if others:
        raise Refused("more than one setup fits; put each name in quotes that reach the server")
    ref = await own.find_own(" ".join(words[:end]), file)
    name = await own.rename_setup(ref, " ".join(words[end:]))
    return f'Renamed "{ref.name}" to "{name}", in {ref.file}.'


def _giving_the_cursor_back(lines: Iterator[str]) -> Iterator[str]:
    """A cast plays in the viewer's own terminal, which keeps the state of the last frame."""
    header = last = next(lines)
    for line in lines:
        yield last
        last = line
    xterm, bottom = sequences("xterm-256color"), json.loads(header)["height"] - 1
    time, kind, frame = json.loads(last)
    ending = xterm.plain + xterm.move_to(bottom * STRIDE) + xterm.show_cursor
    yield json.dumps([time, kind, frame + ending])


def _take(lines: Iterator[str], count: int) -> Generator[None, None, list[str]]:
    taken = []
    for line in islice(lines, count):
        taken.append(line)
        yield
    return taken
