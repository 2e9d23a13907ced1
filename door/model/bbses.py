"""A BBS's callers. Each is known as `bbs:TAG:NUMBER`, which stands for a key and for an address."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from door.base.errors import Refused
from door.model.accounts import PublicKey
from door.model.names import LONGEST_NAME, TAG, is_reserved

MARK = "bbs:"


def read_tag(text: str) -> str:
    if not re.fullmatch(TAG, text):
        raise Refused("a tag is 2 to 10 ASCII letters, digits or -, and a short one is best")
    return text.lower()


def caller_key(tag: str, number: int) -> PublicKey:
    return PublicKey(f"{MARK}{tag}:{number}", "BBS")


def read_caller(text: str) -> PublicKey:
    if not (found := re.fullmatch(f"{MARK}({TAG}):([0-9]{{1,18}})", text)):
        raise Refused(f"{text!r} is no caller of a BBS, such as bbs:TAG:7")
    return caller_key(found[1].lower(), int(found[2]))


def is_from_bbs(fingerprint_or_address: str) -> bool:
    return fingerprint_or_address.startswith(MARK)


def names_for(alias: str, tag: str, number: int) -> Iterator[str]:
    """The best first: `Dark_Lord@tag`, and then `Dark_Lord2@tag`. Nobody else's name has an @."""
    room = LONGEST_NAME - len(f"@{tag}")
    unaccented = unicodedata.normalize("NFKD", alias).encode("ascii", "ignore").decode()
    whole = "_".join(re.findall("[A-Za-z0-9]+", unaccented)).lstrip("0123456789_")
    if len(whole) < 2 or is_reserved(whole):
        whole = f"user{number}"
    for suffix in (str(each) if each > 1 else "" for each in count(1)):
        stem = whole[: room - len(suffix)].rstrip("_")
        yield f"{'user' if is_reserved(stem) else stem}{suffix}@{tag}"
