"""The operator's operations on the community. Each returns the text to print."""

import math
from collections.abc import Generator

from door.accounts.rules_of_entry import INVITATION_DAYS
from door.app import App
from door.base.clock import DAY
from door.base.errors import Refused
from door.base.slices import in_slices
from door.lobby.talk import MAX_TALK
from door.model.community import AccountSummary, Registration
from door.store import community, storage
from door.ui.tables import day, table, timestamp
from engine.errors import KeepsCase
from engine.text import clean, counted

_MOST_INVITATIONS = 1000
_ID_LENGTH = 10
_MOST_MINUTES = 10**7
_LARGEST_NUMBER = 10**15
_ACCOUNT_ROW = "{:16}  {:10}  {:>9}  {:>9}  {:18}  {}"


class CommunityOperations:
    def __init__(self, app: App) -> None:
        self._accounts, self._entry, self._store = app.accounts, app.entry, app.store
        self._moderation, self._clock = app.lobby.moderation, app.common.clock
        self._bans = app.sessions.bans

    async def motd(self, *words: str) -> str:
        if words:
            text = clean(" ".join(words), MAX_TALK + 1)
            if len(text) > MAX_TALK:
                raise Refused(f"a message of the day has at most {MAX_TALK} characters")
            await self._entry.change(motd="" if text == "off" else text)
        return self._entry.rules.motd or "There is no message of the day."

    async def registration(self, mode: str | None = None) -> str:
        if mode is not None:
            await self._entry.change(registration=Registration(_one_of(mode, *Registration)))
        words = "by invitation" if self._entry.needs_invitation else ""
        return f"Registration is {words or self._entry.rules.registration}."

    async def guests(self, switch: str | None = None) -> str:
        if switch is not None:
            await self._entry.change(admits_guests=_one_of(switch, "on", "off") == "on")
        return f"Guests are {'admitted' if self._entry.rules.admits_guests else 'kept out'}."

    async def invite(self, count: str = "1") -> str:
        if not self._entry.needs_invitation:
            now = self._entry.rules.registration
            raise Refused(f"registration is {now}; first run: wardoor admin registration invite")
        codes = await self._entry.invite(_number(count, _MOST_INVITATIONS))
        return "\n".join([f"Each registers one player, within {INVITATION_DAYS} days:", *codes])

    async def uninvite(self, code: str) -> str:
        """By its code, or by the ID that `invites` gives it."""
        date = self._clock.date()
        unused = await self._store.read(community.invitations, date)
        if listed := [digest for digest, _ in unused if digest[:_ID_LENGTH] == code.lower()]:
            await self._store.write(community.use_invitation, listed[0], date)
        else:
            await self._entry.withdraw(code)
        return "Withdrew the invitation."

    async def invites(self) -> str:
        """A code is stored only as its hash, so the start of that stands for it."""
        unused = await self._store.read(community.invitations, self._clock.date())
        rows = (
            (digest[:_ID_LENGTH], timestamp(ends - INVITATION_DAYS * DAY), timestamp(ends))
            for digest, ends in unused
        )
        return "\n".join(table(("ID", "MADE", "UNTIL"), rows))

    async def mutes(self) -> str:
        muted = await self._store.read(community.mutes, self._clock.date())
        rows = ((name, "unmuted" if end == math.inf else timestamp(end)) for name, end in muted)
        return "\n".join(table(("NAME", "UNTIL"), rows))

    async def mute(self, name: str, minutes: str | None = None) -> str:
        account = await self._accounts.named(name)
        length = None if minutes is None else _number(minutes, _MOST_MINUTES)
        await self._moderation.mute(account, 60 * length if length else math.inf)
        how_long = f"for {counted(length, 'minute')}" if length else "until you unmute them"
        return f"Muted {account.name} {how_long}."

    async def unmute(self, name: str) -> str:
        account = await self._accounts.named(name)
        if account.muted_until <= self._clock.date():
            raise Refused(KeepsCase(f"{account.name} is not muted"))
        await self._moderation.mute(account, 0)
        return f"Unmuted {account.name}."

    async def reports(self, number: str | None = None) -> str:
        if number is None:
            found = await self._moderation.reports()
            rows = ((id, timestamp(date), *rest) for id, date, *rest in found)
            return "\n".join(table(("REPORT", "DATE", "BY", "ABOUT", "WHY"), rows))
        report, talk = await self._moderation.read_report(_number(number, _LARGEST_NUMBER))
        heading = f"{timestamp(report.date)} {report.reporter} reports {report.subject}"
        lines = [f"{timestamp(date)} <{who}> to {whom}: {text}" for date, who, whom, text in talk]
        return "\n".join([f"{heading}: {report.reason or 'no reason given'}", "", *lines]).rstrip()

    async def close_report(self, number: str) -> str:
        await self._moderation.close_report(_number(number, _LARGEST_NUMBER))
        return f"Closed report {number}, and deleted its talk."

    async def accounts(self, name: str | None = None) -> str:
        only = None if name is None else (await self._accounts.named(name)).id
        found = await self._store.read_at_length(community.account_summaries, only)
        games = await self._store.read_at_length(storage.game_bytes, [only] if only else None)
        found.sort(key=lambda each: (-each.file_bytes - games.get(each.id, 0), each.id))
        return await in_slices(self._account_table(found, games), asker="the operator")

    def _account_table(
        self, found: list[AccountSummary], games: dict[int, int]
    ) -> Generator[None, None, str]:
        rows = [_ACCOUNT_ROW.format("NAME", "SINCE", "FILES KB", "GAMES KB", "NOTES", "KEYS")]
        for each in found:
            notes = {
                "guest": each.is_guest,
                "password": each.has_password,
                "muted": each.muted_until > self._clock.date(),
                "banned": self._bans.cover_name(each.name),
            }
            sizes = (math.ceil(size / 1024) for size in (each.file_bytes, games.get(each.id, 0)))
            noted, keys = ",".join(filter(notes.get, notes)), " ".join(each.keys)
            rows.append(
                _ACCOUNT_ROW.format(each.name, day(each.created), *sizes, noted or "-", keys)
            )
            yield
        return "\n".join(map(str.rstrip, rows))


def _one_of(word: str, *choices: str) -> str:
    if word not in choices:
        raise Refused(f"{word!r} is not one of: {', '.join(choices)}")
    return word


def _number(text: str, most: int) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text[:20]) <= most):
        raise Refused(f"{text!r} is not a whole number from 1 to {most:,}")
    return int(text)
