"""Naming an opponent and coming back to one, from any screen or from the command line."""

from itertools import islice

from door.errors import Refused
from door.news import News, Topic
from door.screens.frame.visit import Visit
from engine.bots import LEVELS


def opponent_names(visit: Visit, start: str = "") -> list[str]:
    """Those who are here, for completing a name."""
    start = start.lower()
    names = (each.account.name for each in visit.hub.lobby.roster if each is not visit.line)
    fitting = islice((name for name in names if name.lower().startswith(start)), 100)
    return list(dict.fromkeys([*fitting, *(bot for bot in LEVELS if bot.startswith(start))]))


async def name_opponent(visit: Visit, answer: str) -> None:
    """`answer` is NAME or NAME TTY."""
    name, *rest = answer.split()
    if len(rest) > 1:
        raise Refused("type a name, or a name and a line such as: ada tty2")
    line, lobby = visit.line, visit.hub.lobby
    await lobby.name_opponent(line, name, rest[0] if rest else None, visit.bench.terms)
    if challenge := line.challenge:
        is_here = any(each is not line for each in lobby.roster.lines_of(challenge.target.id))
        state = "is asked" if is_here else "is away, and will be asked on coming"
        if challenge.target is line.account and not is_here:
            state = "is you: log in once more, and that line will be asked"
        line.tell(News(Topic.NOTICE, f"{challenge.name} {state}. Build while you wait."))


async def resume(visit: Visit, game: int | None = None) -> None:
    """Back to an unfinished match or, failing that, to the editor as it was."""
    if await visit.hub.lobby.resume(visit.line, game):
        return
    draft = await visit.bench.stored_draft()
    if draft is None:
        raise Refused("you have no unfinished game")
    visit.bench.restore(draft)
    visit.bench.chosen = draft.terms
    visit.guide.to_editor()
    if draft.opponent:
        await name_opponent(visit, draft.opponent)
