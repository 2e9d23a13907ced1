"""`wardoor admin`: from the command line's words to an operation, and what it prints."""

import sys
from collections.abc import Iterable
from pathlib import Path

from door.base.errors import Refused
from door.host import recovery, server_keys
from door.host.admin_client import administer, find_folder, is_served
from door.host.backups import check_destination, deliver
from door.store.backup_keys import keys_in
from door.tools.offline import read_file
from engine.text import counted

_MAY_MAKE_THE_FOLDER = ("restore", "start_afresh")
_KEYFILE_IS_WORD = {"reset_key": 2, "bbs": 3}


def run_admin(name: str, words: list[str], data: Path | None, hostkeys: Path | None) -> None:
    folder = data if data and name in _MAY_MAKE_THE_FOLDER else find_folder(data)
    if not data:
        _note(f"Using {folder}, where {'a' if is_served(folder) else 'no'} server is running.")
    keys = hostkeys or server_keys.key_folder(folder)
    first, second, *_ = *(Path(word) if word else None for word in words), None, None
    match name:
        case "backup" | "nightly_backup":
            if first and words[0].endswith("/") and not first.is_dir():
                raise Refused(f"there is no folder {words[0]}")
            _back_up(folder, keys, name, first)
        case "check":
            _print_findings(recovery.check(folder, keys))
        case "restore":
            done, notes = recovery.restore(folder, keys, Path(words[0]), second)
            print(done, flush=True)
            _note(*notes)
        case "restore_keys":
            print(recovery.restore_keys(folder, keys, first))
        case "accept_keys":
            print(recovery.accept_keys(folder, keys))
        case "start_afresh":
            print(recovery.start_afresh(folder, keys))
        case "reset_key" | "bbs" if len(words) == _KEYFILE_IS_WORD[name]:
            public_key = read_file(words[-1], 20_000).decode(errors="replace")
            print(administer(folder, keys, name, [*words[:-1], public_key]))
        case _:
            print(administer(folder, keys, name, words))


def _back_up(folder: Path, keys: Path, name: str, wanted: Path | None) -> None:
    if wanted:
        check_destination(wanted, folder)
        made = deliver(Path(administer(folder, keys, "copy", [])), wanted)
    else:
        made = Path(administer(folder, keys, name, []))
    print(made, flush=True)
    if not server_keys.are_known(folder, keys_in(made)):
        _note(f"The backup lacks host keys, as {keys} does; name their folder with --hostkeys.")


def _print_findings(findings: Iterable[tuple[Path, str | None]]) -> None:
    faults = 0
    for path, fault in findings:
        print(f"{path}: {fault or 'sound'}", flush=True)
        if fault:
            faults += 1
    if faults:
        raise Refused(f"{counted(faults, 'file')} failed the check")


def _note(*lines: str) -> None:
    """Scripts read what an operation prints, so all else goes to stderr."""
    for line in lines:
        print(line, file=sys.stderr)
