"""`wardoor admin bbs`. Each operation returns the text to print."""

from door.accounts.bbses import Bbses
from door.base.errors import Refused
from door.model.bbses import read_tag
from door.ssh.options import read_public_key
from door.ui.tables import table
from engine.text import counted


async def run_bbs(bbses: Bbses, words: tuple[str, ...]) -> str:
    match words:
        case ():
            return "\n".join(table(("TAG", "ACCOUNTS", "KEY"), await bbses.listing()))
        case "add", tag, public_key:
            return await _add(bbses, read_tag(tag), public_key)
        case "remove", tag:
            await bbses.remove(tag := read_tag(tag))
            kept = counted(await bbses.count_accounts(tag), "account")
            return f"Removed the BBS {tag}, and kept {kept}."
    raise Refused("give one of: bbs, bbs add TAG KEYFILE, bbs remove TAG")


async def _add(bbses: Bbses, tag: str, public_key: str) -> str:
    fingerprint, _ = read_public_key(public_key)
    await bbses.add(tag, fingerprint)
    done = f"Added the BBS {tag}, with the key {fingerprint}. Its callers are ALIAS@{tag}."
    if earlier := await bbses.count_accounts(tag):
        done += f" It has the {counted(earlier, 'account')} that this tag had before."
    return done
