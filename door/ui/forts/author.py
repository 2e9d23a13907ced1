"""What an author does with a maze from the editor or the list: try it out, and publish it."""

from door.base.errors import Refused
from door.forts.forts import WARNING, Forts
from door.matches.unrecorded import Unrecorded
from door.term.styles import Style
from door.ui.forts.raid import TrialScreen
from door.ui.playing.watch import WatchScreen
from door.ui.toolkit.prompts import Confirmation
from door.ui.visitor import Visitor
from engine.files.setupfile import Drawing
from engine.raids.line_up import check_fort


def try_maze(me: Visitor, unrecorded: Unrecorded, level: str | None) -> None:
    """Raid the maze in the editor, or watch the bot of that level do so."""
    setup, terms = me.work.editor.setup, me.work.terms
    check_fort(setup)
    if level:
        screen = WatchScreen(me, unrecorded.storm(me.account, level, terms, setup))
        screen.about = (
            "A bot raids your maze, as fast as the clock runs. q leads back to the editor."
        )
        me.window.show(screen)
    else:
        me.window.show(TrialScreen(me, unrecorded.trial(me.account, terms, setup)))


def ask_to_publish(me: Visitor, forts: Forts, drawing: Drawing) -> None:
    async def publish() -> None:
        id = await forts.publish(me.account, drawing, terms)
        saved = "" if await me.files.has(drawing) else await _save(me, drawing)
        said = f"It is fort {id}; Forts, in the lobby, has its log.{saved}"
        me.window.say(f"{said} {me.address.link('fort', id)}".strip(), Style.GOOD)

    terms = me.work.terms
    question = f'Publish "{drawing.name}", with the {terms.army_label} army?'
    me.window.ask(Confirmation(f"{WARNING} {question}", publish))


async def _save(me: Visitor, drawing: Drawing) -> str:
    """The editor's maze, in place of none but the one that it was read from. Says how that went."""
    work = me.work
    try:
        if drawing.name == work.name:
            await me.files.save(work.file, drawing)
            work.saved_as(drawing.name)
        else:
            work.saved_as(await me.files.save_beside(work.file, drawing))
    except Refused as refusal:
        return f" The maze is not saved: {refusal}."
    return f' Saved as "{work.name}".'
