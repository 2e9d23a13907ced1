"""Password hashes, and the random codes that stand in for a password."""

import asyncio
import hashlib
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from asyncssh.saslprep import SASLPrepError, saslprep

from door.base.errors import Refused

MIN_PASSWORD = 6
MAX_PASSWORD = 200
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


class Passwords:
    """Argon2id, one hash at a time and off the event loop."""

    def __init__(self) -> None:
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        self._thread = ThreadPoolExecutor(1, "passwords")

    async def hash(self, password: str) -> str:
        check_new_password(password)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._hasher.hash, _normal(password))

    async def match(self, hashed: str, password: str) -> bool:
        loop, verify = asyncio.get_running_loop(), self._hasher.verify
        try:
            return await loop.run_in_executor(self._thread, verify, hashed, _normal(password))
        except VerificationError:
            return False

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def check_new_password(password: str) -> None:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise Refused(f"a password has {MIN_PASSWORD} to {MAX_PASSWORD} characters")
    with suppress(SASLPrepError):
        if saslprep(password) == _normal(password):
            return
    raise Refused(
        "SSH refuses an emoji, a new or invisible character, or mixed directions of writing, "
        "in a password"
    )


def _normal(password: str) -> str:
    # The part of SASLprep that refuses nothing, as a stored password may hold an emoji.
    return unicodedata.normalize("NFKC", password[: MAX_PASSWORD + 1])


def new_code(groups: int) -> str:
    """Such as `7kqm-x2ab`: it begins with a digit, so it is never a name."""
    chars = secrets.choice("23456789")
    chars += "".join(secrets.choice(_UNMISTAKABLE) for _ in range(4 * groups - 1))
    return "-".join(chars[at : at + 4] for at in range(0, len(chars), 4))


def code_hash(code: str) -> str:
    return hashlib.sha256("".join(code.lower().replace("-", "").split()).encode()).hexdigest()
