"""A browser is known by its cookie, which is stored, listed and revoked as a key is."""

import hashlib

from door.model.accounts import PublicKey

_MARK = "browser:"  # so that no cookie can pass for an SSH key


def browser_key(cookie: str, kind: str) -> PublicKey:
    return PublicKey(_MARK + hashlib.sha256(cookie.encode()).hexdigest()[:32], kind)


def is_browser(fingerprint: str) -> bool:
    return fingerprint.startswith(_MARK)
