"""Holding a server to the host keys that its players know, as any others give them a warning.

The data folder has a note of where the keys were last, with their digests. It holds no secret.
"""

import hashlib
import json
import os
import shlex
from contextlib import suppress
from pathlib import Path

from door.base.disk import write_private
from door.base.errors import Refused
from door.ssh.host_keys import HostKeys, host_keys
from door.store.backup_keys import KeyFiles
from door.store.checking import has_had_players
from door.store.database import FILE_NAME

KEY_FOLDER = "hostkeys"
KEY_NOTE = "hostkeys.json"
KEY_FILES = tuple(f"ssh_host_{kind}_key" for kind in ("ed25519", "ecdsa", "rsa"))
FIRST_KEY = KEY_FILES[0]  # the only one of release 1.0.0


def key_folder(data: Path) -> Path:
    """Where the keys are if the operator does not say: in the data folder, or as last time."""
    usual, noted = data / KEY_FOLDER, _read_note(data)[0]
    # Root must not be led out of the data folder by a note that the service can write.
    if os.path.exists(usual / FIRST_KEY) or not noted or data.stat().st_uid != os.geteuid():
        return usual
    return Path(os.path.realpath(data / noted))


def open_keys(data: Path, folder: Path) -> HostKeys:
    """For a server that starts. Keys are made only where players cannot know others."""
    refuse_if_keys_differ(data, folder)
    return accept_keys(data, folder)


def accept_keys(data: Path, folder: Path) -> HostKeys:
    keys = host_keys(folder)
    with suppress(OSError):  # a full disk must not stop the server; the next start tries again
        _write_note(data, folder, _digests(read_keys(folder)))
    return keys


def read_keys(folder: Path) -> KeyFiles:
    paths = [folder / name for name in KEY_FILES]
    try:
        return {path.name: path.read_bytes() for path in paths if path.exists()}
    except OSError as error:
        reason = f"{error.strerror}; it must be a file of the server's user"
        raise Refused(f"cannot read the host key {error.filename}: {reason}") from None


def known_keys(data: Path, folder: Path) -> KeyFiles:
    """Those of the keys in `folder` that players know."""
    faults = key_faults(data, folder)
    return {name: key for name, key in read_keys(folder).items() if name not in faults}


def are_known(data: Path, keys: KeyFiles) -> bool:
    """Whether these are all the keys that the server last had."""
    return bool(keys) and _read_note(data)[1].items() <= _digests(keys).items()


def key_faults(data: Path, folder: Path) -> dict[str, str]:
    """By file name, what has become of each key that is not as players know it."""
    present, noted = _digests(read_keys(folder)), _read_note(data)[1]
    if not noted and has_had_players(data / FILE_NAME):  # an earlier release made one key, or all
        names = KEY_FILES if present.keys() - {FIRST_KEY} else [FIRST_KEY]
        return {name: "is missing" for name in names if name not in present}
    return {
        name: "has changed" if name in present else "is missing"
        for name, digest in noted.items()
        if present.get(name) != digest
    }


def refuse_if_keys_differ(data: Path, folder: Path) -> None:
    if faults := key_faults(data, folder):
        what = ", ".join(f"{name} {fault}" for name, fault in faults.items())
        admin = shlex.join(["wardoor", "admin", "--data", str(data), "--hostkeys", str(folder)])
        raise Refused(
            f"{folder} does not have the host keys that players know: {what}.\n"
            "If they are in another folder, give it with --hostkeys.\n"
            f"To take them from a backup:     {admin} restore-keys\n"
            f"To give every player a warning: {admin} accept-keys"
        )


def install_keys(keys: KeyFiles, data: Path, folder: Path, aside: Path) -> None:
    """Any that they replace are kept in `aside`."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    present = read_keys(folder)
    for name in KEY_FILES:
        if name in keys and keys[name] != present.get(name):
            if name in present:
                aside.mkdir(0o700, exist_ok=True)
                write_private(aside / name, present[name])
            write_private(folder / name, keys[name])
    _write_note(data, folder, _read_note(data)[1] | _digests(keys))


def _digests(keys: KeyFiles) -> dict[str, str]:
    return {name: hashlib.sha256(key).hexdigest() for name, key in keys.items()}


def _read_note(data: Path) -> tuple[str, dict[str, str]]:
    try:
        note = json.loads((data / KEY_NOTE).read_bytes())
        return str(note["folder"]), dict(note["digests"])
    except (OSError, ValueError, LookupError, TypeError):
        return "", {}


def _write_note(data: Path, folder: Path, digests: dict[str, str]) -> None:
    """The folder is relative, so that the two can be moved together."""
    where = os.path.relpath(folder.resolve(), data.resolve())
    write_private(data / KEY_NOTE, json.dumps({"folder": where, "digests": digests}).encode())
