"""The server's keys."""

import logging
from pathlib import Path

import asyncssh

from door.base.disk import write_private
from door.base.errors import Refused

log = logging.getLogger(__name__)

# By the word in each file's name. BBS terminals know no Ed25519.
_ALGORITHMS = {"ed25519": "ssh-ed25519", "ecdsa": "ecdsa-sha2-nistp256", "rsa": "ssh-rsa"}

HostKeys = dict[str, asyncssh.SSHKey]


def host_keys(folder: Path) -> HostKeys:
    """The keys in `folder`. Those that it lacks are made."""
    keys: HostKeys = {}
    for kind, algorithm in _ALGORITHMS.items():
        path = folder / f"ssh_host_{kind}_key"
        try:
            if not path.exists():
                folder.mkdir(0o700, parents=True, exist_ok=True)
                write_private(path, asyncssh.generate_private_key(algorithm).export_private_key())
            # Checking our own RSA key's primes would take longer than all the rest of a start.
            keys[kind] = asyncssh.read_private_key(path, unsafe_skip_rsa_key_validation=True)
        except OSError as error:
            if not keys:
                reason = f"cannot keep the host key in {folder}: {error.strerror}"
                if isinstance(error, PermissionError):
                    reason += "; it must belong to the server's user"
                raise Refused(reason) from None
            # The folder may be read-only, with the one key that earlier releases needed.
            log.warning("BBS terminals may be refused: cannot keep %s: %s", path, error.strerror)
        except asyncssh.KeyImportError as error:
            raise Refused(f"cannot read the host key {path}: {error}") from None
    return keys


def key_pairs(keys: HostKeys) -> list[asyncssh.SSHKeyPair]:
    pairs = list(asyncssh.load_keypairs(list(keys.values())))
    for pair in pairs:
        names = pair.host_key_algorithms  # those of ssh-rsa are SHA-1, and vendors' own
        pair.host_key_algorithms = [name for name in names if not name.startswith(b"ssh-rsa")]
    return pairs
