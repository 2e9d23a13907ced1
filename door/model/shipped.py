"""The mazes, armies and forts that everybody has."""

import tomllib
from functools import cache

import mazes
from door.base.slices import at_once
from door.model.forts import OWN_ARMY, FortPlan, MadeFort
from engine.files.setupfile import read_setup_file
from engine.objects import Army, read_army
from engine.raids.line_up import side_by_side

STANDARD = "standard"
SHORT = "skirmish"
FOLDERS = SHIPPED_FOLDER, GAMES_FOLDER = ("shipped", "games")


@cache
def armies() -> dict[str, Army]:
    texts = mazes.object_files()
    return {name: read_army(texts[name]) for name in (STANDARD, SHORT, *texts)}


@cache
def pictures() -> dict[str, str]:
    texts = mazes.setup_files().items()
    files = [at_once(read_setup_file(text, name, known="")) for name, text in texts]
    return dict(each.drawing for found in files for each in found)


@cache
def forts() -> dict[str, MadeFort]:
    """From easy to hard. One that is not drawn in its file is the shipped maze of that name."""
    found = {}
    for data in map(tomllib.loads, mazes.fort_files().values()):
        name = data["name"]
        picture = data["fort"].removesuffix("\n") if "fort" in data else pictures()[name]
        if "objects" in data:
            plan = FortPlan(OWN_ARMY, data["objects"], picture, side_by_side(data["raiders"]))
        else:
            plan = FortPlan(data.get("army", STANDARD), None, picture)
        found[name] = MadeFort(name, data["line"], data["par"], plan)
    return found


@cache
def files() -> dict[str, bytes]:
    return {
        **{f"{name}.war": text.encode() for name, text in mazes.setup_files().items()},
        **{f"{name}.objects": text.encode() for name, text in mazes.object_files().items()},
    }
