"""How asyncssh is set up."""

from collections.abc import Callable
from typing import Any

import asyncssh
from asyncssh.kex import get_kex_algs

from door.base.errors import Refused
from door.ssh.host_keys import HostKeys, key_pairs

_KEY_EXCHANGES = (
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "mlkem768x25519-sha256",  # which only some builds of `cryptography` have
    "ecdh-sha2-nistp256",
)

# The client's order picks the cipher, and ChaCha20 costs asyncssh twice what AES does.
ALGORITHMS: dict[str, Any] = {
    "kex_algs": [name for name in _KEY_EXCHANGES if name.encode() in get_kex_algs()],
    "encryption_algs": [
        "aes128-gcm@openssh.com",
        "aes256-gcm@openssh.com",
        "aes128-ctr",
        "aes256-ctr",
    ],
    "mac_algs": ["hmac-sha2-256-etm@openssh.com", "hmac-sha2-256"],
    "compression_algs": ["none"],
    "signature_algs": [
        "ssh-ed25519",
        "sk-ssh-ed25519@openssh.com",
        "ecdsa-sha2-nistp256",
        "ecdsa-sha2-nistp384",
        "ecdsa-sha2-nistp521",
        "sk-ecdsa-sha2-nistp256@openssh.com",
        "rsa-sha2-256",
        "rsa-sha2-512",
    ],
}


def read_public_key(text: str) -> tuple[str, str]:
    """The fingerprint and algorithm of a line from a `.pub` file."""
    try:
        key = asyncssh.import_public_key(text)
    except (asyncssh.KeyImportError, ValueError):
        raise Refused("that is not an SSH public key") from None
    return key.get_fingerprint(), key.get_algorithm()


def server_options(
    keys: HostKeys, factory: Callable[[], asyncssh.SSHServer]
) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_factory=factory,
        server_host_keys=key_pairs(keys),
        server_version="wardoor",
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        gss_host=None,
        x509_trusted_certs=None,
        login_timeout=0,  # the patrol times logins, and says so
        # The door has limits of its own for these, which an operator can set. A player with many
        # keys in an agent may need more than the six tries that asyncssh allows.
        max_startups=None,
        max_sessions=None,
        max_auth_tries=None,
        rekey_seconds=None,  # SyncTERM up to 1.9 freezes at a new key exchange
        window=256 * 1024,
        max_pktsize=8192,  # so that no one packet is much work
        **ALGORITHMS,
    )
