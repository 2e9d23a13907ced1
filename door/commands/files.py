"""Plain commands that move mazes, armies and finished games in and out."""

from collections.abc import Generator, Iterator
from itertools import islice

from door import shipped
from door.clock import in_slices
from door.commands.call import Call
from door.commands.table import JSON, Arguments, arg, plain, required
from door.errors import Refused
from door.matches.archive import read_game_number
from door.screens.field.showing import cast
from door.store.files import DEFAULT_FILE
from door.tables import table
from door.uploads import file_name
from engine.files.setupfile import write_setup_file

_FRAMES_AT_ONCE = 200  # so that a client that stops reading holds up little memory
_FILE = arg("-f", dest="file", metavar="FILE", default=DEFAULT_FILE)
_OBJECTS = arg("-o", dest="objects", metavar="NAME")


@plain("mazes", "my setups", JSON)
async def mazes(call: Call, arguments: Arguments) -> None:
    entries = await call.hub.shelf(call.account).entries()
    mine = [entry for entry in entries if entry.file != shipped.SHIPPED_FOLDER]
    if arguments.json:
        await call.write_json([entry._asdict() for entry in mine])
        return
    await call.write_lines(table(("NAME", "FILE"), ((each.name, each.file) for each in mine)))
    if not mine:
        call.note(f"You have none yet. Everybody has: {', '.join(shipped.pictures())}.")


@plain("import", "add the setups on stdin, or store an object file", _FILE, _OBJECTS)
async def import_file(call: Call, arguments: Arguments) -> None:
    shelf, file = call.hub.shelf(call.account), file_name(arguments.objects or arguments.file)
    upload = await shelf.add(file, await call.read_input(), as_objects=bool(arguments.objects))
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
async def export(call: Call, arguments: Arguments) -> None:
    shelf, file = call.hub.shelf(call.account), file_name(arguments.file)
    if arguments.objects:
        await call.write((await shelf.find_army(arguments.objects))[1].text)
    elif hint := await shelf.missing_file_hint(file):
        raise Refused(hint)
    elif arguments.words:
        drawing = await shelf.find_setup(" ".join(arguments.words), file)
        await call.write(write_setup_file([drawing]))
    else:
        await call.write(await shelf.setup_file_text(file))


@plain("record", "a finished game, as JSON", required("GAME"))
async def record(call: Call, arguments: Arguments) -> None:
    game = read_game_number(arguments.game)
    await call.write(await call.hub.archive.record_text(game, call.caller.account))


@plain("cast", "a finished game, for asciinema", required("GAME"))
async def cast_game(call: Call, arguments: Arguments) -> None:
    showing = await call.hub.archive.showing(read_game_number(arguments.game), call.caller.account)
    frames = cast(showing)
    while lines := await in_slices(_take(frames, _FRAMES_AT_ONCE)):
        await call.write_lines(lines)


def _take(lines: Iterator[str], count: int) -> Generator[None, None, list[str]]:
    taken = []
    for line in islice(lines, count):
        taken.append(line)
        yield
    return taken


@plain("share", "share a finished game; it is public once both do", required("GAME"))
async def share(call: Call, arguments: Arguments) -> None:
    await call.hub.archive.share(read_game_number(arguments.game), call.account, True)


@plain("unshare", "stop sharing it", required("GAME"))
async def unshare(call: Call, arguments: Arguments) -> None:
    await call.hub.archive.share(read_game_number(arguments.game), call.account, False)
