"""What a player may be called."""

import re

from door.base.errors import Refused
from engine.bots import LEVELS

LONGEST_NAME = 16
TAG = "[A-Za-z0-9-]{2,10}"  # of a BBS, whose callers are ALIAS@TAG

# A name doubles as a command, so every command is reserved.
RESERVED = frozenset(
    """
    war play edit resume tutorial watch replay worms tetris register import export help whoami who
    mazes keys games ladder scores record cast go api encode decode serve check maze arena admin
    units wardoor link share unshare mydata unregister quick manual scp sftp mosh-server
    friend accept door build
    guest account ignore invite talk publish unpublish forts fort raid daily campaign give news
    event events join report storage forget terms more
    """.split()  # noqa: SIM905
).union(LEVELS)

# These would pass for the operator or for a line, also with digits, - or _ added.
_OFFICIAL = re.compile(
    "(the|co)?(sysop|operator|root|admin|administrator|sysadmin|moderator|staff|system|server"
    "|wardoor|tty)s?"
)


def is_well_formed(name: str) -> bool:
    return re.fullmatch(f"[A-Za-z][A-Za-z0-9_-]{{1,{LONGEST_NAME - 1}}}(@{TAG})?", name) is not None


def is_reserved(name: str) -> bool:
    is_official = _OFFICIAL.fullmatch(re.sub("[^a-z]", "", name.lower())) is not None
    return is_official or name.lower() in RESERVED or name.lower().startswith("guest-")


def check_new_name(name: str) -> None:
    if not is_well_formed(name) or "@" in name:
        raise Refused("a name is 2 to 16 ASCII letters, digits, - or _, and begins with a letter")
    if is_reserved(name):
        raise Refused(f"the name {name} is reserved")
