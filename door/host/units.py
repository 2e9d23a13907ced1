"""Writing the systemd units, and writing them again without undoing what the operator has done."""

import hashlib
import re
import shlex
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from door.base.address import DEFAULT_PORT
from door.base.errors import Refused

_SOCKET = "wardoor.socket"
_UNITS = (_SOCKET, "wardoor.service", "wardoor-backup.service", "wardoor-backup.timer")
_SHIPPED_PROGRAM = "/opt/wardoor/bin/wardoor"
_PROGRAM = re.compile(r"(?m)(?<=^ExecStart=)('[^']*/wardoor'|\S*/wardoor)(?= )")
_PORT = re.compile(r"(?m)^([ \t]*ListenStream[ \t]*=[ \t]*(?:\S*:)?)(\d+)(?=[ \t]*$)")
# How the SHA-256 of each unit of an earlier release begins. These are replaced, as nobody's edits.
_EARLIER = ("75b15f829b621a02", "e491d94dcca90c74", "02b8a712526da085")


def write_units(folder: Path, port: int | None) -> Iterator[tuple[Path, Path | None]]:
    """Each unit, and where this release's form of it was put if the unit has been edited."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in _UNITS:
            yield folder / name, _write_unit(folder / name, port)
    except OSError as error:
        raise Refused(f"cannot write the units in {folder}: {error.strerror}") from None


def _write_unit(path: Path, port: int | None) -> Path | None:
    shipped = files("door").joinpath("units", path.name).read_text(encoding="utf-8")
    present = _read(path) if path.exists() else shipped
    program = shlex.quote(str(Path(sys.executable).with_name("wardoor"))).replace("%", "%%")
    listens = _PORT.search(present)
    present_port = int(listens[2]) if listens else DEFAULT_PORT
    wanted = _with(shipped, program, port or present_port)
    beside = path.with_name(f"{path.name}.new")
    if not _is_edited(present, shipped):
        _write(path, wanted)
        return None
    if port and path.name == _SOCKET:
        if len({number for _, number in _PORT.findall(present)}) != 1:
            raise Refused(f"{path} does not listen on one port; change its ListenStream yourself")
        _write(path, _with(present, program, port))
    _write(beside, wanted)
    return beside


def _is_edited(present: str, shipped: str) -> bool:
    """In anything but the program and the port, which differ between installations."""
    plain = _with(present, _SHIPPED_PROGRAM, DEFAULT_PORT)
    digest = hashlib.sha256(plain.encode(errors="replace")).hexdigest()
    return plain != shipped and not digest.startswith(_EARLIER)


def _with(unit: str, program: str, port: int) -> str:
    return _PORT.sub(rf"\g<1>{port}", _PROGRAM.sub(lambda _: program, unit))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="surrogateescape")


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="surrogateescape")
