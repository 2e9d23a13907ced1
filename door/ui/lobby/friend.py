"""Both ends of an invitation lead to the editor, with a maze that is ready to play."""

from door.lobby.friends import Friends
from door.ui.toolkit.prompts import Confirmation
from door.ui.visitor import Visitor


async def invite(me: Visitor, friends: Friends) -> None:
    friends.invite(me.client, me.work.terms)
    is_kept = me.work.is_unsaved or (me.work.is_empty and await me.work.stored_draft())
    if not is_kept:
        me.work.provide_maze()
    me.go.to_editor()


def accept(me: Visitor, friends: Friends, code: str) -> None:
    def get_ready() -> None:
        me.lobby.matchmaker.set_ready(me.client, me.work.editor.setup)

    friends.accept(me.client, code)
    me.work.provide_maze()
    me.go.to_editor()
    question = "Fight with this maze? If not, change it; then s starts."
    me.window.ask(Confirmation(question, get_ready, is_harmless=True))
