"""The shipped mazes (`*.war`) and armies (`*.objects`), in the formats of 1985.

`nice.war` and `standard.objects` are David I. Bell's.
"""

from functools import cache
from importlib.resources import files


@cache
def setup_files() -> dict[str, str]:
    """The text of each shipped setup file, by its name without the ending."""
    return _read_all(".war")


@cache
def object_files() -> dict[str, str]:
    """The text of each shipped object file, by its name without the ending."""
    return _read_all(".objects")


@cache
def mission_files() -> dict[str, str]:
    """The same for the campaign's missions, in their order."""
    return _read_all(".toml", "campaign")


@cache
def fort_files() -> dict[str, str]:
    """The same for the shipped forts, from easy to hard."""
    return _read_all(".toml", "forts")


def _read_all(ending: str, folder: str = "") -> dict[str, str]:
    return {
        entry.name.removesuffix(ending): entry.read_text(encoding="utf-8")
        for entry in sorted(
            files(__name__).joinpath(folder).iterdir(), key=lambda entry: entry.name
        )
        if entry.name.endswith(ending)
    }
