"""The maze that a visitor is working on, which outlasts screens, armies and dropped links."""

import secrets
from contextlib import suppress
from dataclasses import replace

from door.base.errors import Refused
from door.library.drafts import Draft, Drafts
from door.library.player_files import PlayerFiles
from door.lobby.client import Client
from door.model.files import DEFAULT_FILE
from door.model.spec import MatchKind
from door.model.terms import Terms
from engine.editor import Editor
from engine.generator import generate
from engine.setups import Flaw, read_picture


class EditorState:
    def __init__(self, drafts: Drafts, client: Client) -> None:
        self.chosen: Terms | None = None  # in the lobby, or on the command line
        self.file = DEFAULT_FILE
        self.name = ""
        self.is_unsaved = False
        self.resumed: tuple[int, int] | None = None  # a game and my side, until I take up a maze
        self.flaws: list[Flaw] = []  # of the last reading, until the editor has shown them
        self._picture = ""  # as drawn, so that a change of army and back loses nothing
        self._editor: Editor | None = None
        self._has_draft = False
        self._spares_draft = False  # an earlier visit's work, which only new work may replace
        self._drafts, self._client = drafts, client

    @property
    def terms(self) -> Terms:
        named = self._client.named
        return named.terms if named else self.chosen or Terms.shipped()

    @property
    def is_empty(self) -> bool:
        return not self._picture.strip()

    @property
    def editor(self) -> Editor:
        """For the army in use."""
        army = self.terms.army
        if self._editor is None or self._editor.setup.army != army:
            setup, self.flaws = read_picture(army, self._picture)
            self._editor = Editor(setup)
        return self._editor

    async def open(self, files: PlayerFiles) -> None:
        if (wanted := self._client.account.preferences).army:
            with suppress(Refused):  # its file may have gone
                terms = await files.terms(wanted.army, wanted.pace)
                self.chosen = replace(terms, is_typed=wanted.is_typed)
        draft = await self.stored_draft()
        self._spares_draft = draft is not None and draft.is_unsaved

    def load(self, name: str, picture: str) -> None:
        editor = self.editor
        setup, self.flaws = read_picture(editor.setup.army, picture)
        editor.replace(setup)
        self.name, self._picture, self.is_unsaved = name, picture, False
        self.resumed = None
        self.keep_draft()

    def saved_as(self, name: str) -> None:
        self.name, self.is_unsaved = name, False
        self.keep_draft()

    def provide_maze(self) -> bool:
        """Unless the one in hand can be played. Says whether it did."""
        if is_needed := bool(self.editor.setup.missing() or self.flaws):
            self.load("", generate(self.terms.army, secrets.randbits(32)).picture)
        return is_needed

    def changed(self) -> None:
        self._picture, self.is_unsaved = self.editor.setup.picture, True
        self.resumed = None
        self.keep_draft()

    def put_away(self) -> None:
        """Play has begun. The picture stays for a rematch, without its weighty undo history."""
        self._editor, seat = None, self._client.participant
        is_other_work = seat and seat.match.turn and self.is_unsaved
        if seat and seat.match.kind is not MatchKind.RAID and (seat.match.turn or self.is_empty):
            self.resumed = seat.match.id, seat.side  # its maze was drawn in another visit
        if not is_other_work:
            self.forget_draft()

    def keep_draft(self) -> None:
        named, terms = self._client.named, self.terms
        if pairing := self._client.pairing:
            pairing.keep_picture(self._client, self._picture)
        if self._spares_draft and not self.is_unsaved:
            return
        if not (self.is_unsaved or named):
            self.forget_draft()
            return
        opponent = named.name if named and not (pairing and pairing.event) else None
        army = terms.army.text, terms.army_name, terms.pace
        draft = Draft(
            self._picture, self.name, self.file, opponent, *army, self.is_unsaved, terms.is_typed
        )
        self._drafts.keep(self._client.account, draft)
        self._has_draft, self._spares_draft = True, False

    def forget_draft(self) -> None:
        if self._has_draft:
            self._drafts.keep(self._client.account, None)
            self._has_draft = False

    async def stored_draft(self) -> Draft | None:
        return await self._drafts.find(self._client.account)

    def restore(self, draft: Draft) -> None:
        self._picture, self.name, self.file = draft.picture, draft.name, draft.file
        self._editor, self.is_unsaved = None, draft.is_unsaved
        self._has_draft, self._spares_draft = True, False
