"""Both ends of an invitation lead to the editor, with a maze that is ready to play."""

from door.accounts.rules_of_entry import RulesOfEntry
from door.lobby.friends import Friends
from door.model.news import News, Topic
from door.ui.toolkit.prompts import Confirmation
from door.ui.visitor import Visitor


async def invite(me: Visitor, friends: Friends, entry: RulesOfEntry) -> None:
    friends.invite(me.client, me.work.terms)
    is_kept = me.work.is_unsaved or (me.work.is_empty and await me.work.stored_draft())
    if not is_kept:
        me.work.provide_maze()
    me.go.to_editor()
    if not entry.rules.admits_guests:
        me.client.tell(News(Topic.NOTICE, f"Your friend needs {entry.what_friends_need}."))


def accept(me: Visitor, friends: Friends, code: str) -> None:
    def get_ready() -> None:
        me.lobby.matchmaker.set_ready(me.client, me.work.editor.setup)

    friends.accept(me.client, code)
    me.work.provide_maze()
    me.go.to_editor()
    question = "Fight with this maze? If not, change it, and then start."
    me.window.ask(Confirmation(question, get_ready, is_harmless=True))
