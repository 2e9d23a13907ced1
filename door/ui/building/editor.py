"""The editor: reading and saving setups, naming an opponent, and getting ready."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from door.base.clock import Alarm
from door.base.errors import Refused
from door.base.slices import in_slices
from door.library.uploads import read_upload
from door.lobby.challenge import FRIEND, FriendCode
from door.matches.archive import Archive
from door.model.files import SetupRef
from door.model.news import News, Topic
from door.model.spec import Disclosure
from door.term.styles import Style
from door.term.widths import whole_words
from door.ui.building.drawing import DrawingScreen
from door.ui.building.pasting import PasteWatch
from door.ui.completion import opponent_names
from door.ui.preferences import preference_option
from door.ui.sidegames.menu import ask_for_side_game
from door.ui.tables import minutes
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.panel import Row, line, paragraph
from door.ui.toolkit.prompts import Confirmation, Menu, Option, PasteBox, Question, as_text
from door.ui.visitor import Visitor
from engine.board import COLS
from engine.bots import LEVELS
from engine.editor import Editor
from engine.files.report import describe_flaws
from engine.files.setupfile import MAX_NAME, Drawing, setup_name
from engine.objects import Army
from engine.raids.line_up import check_fort
from engine.text import counted


class EditorScreen(DrawingScreen):
    title = "The editor"
    about = (
        "Build your home: ten rows, which the enemy enters from below. Hide your goal # deep in "
        "a maze, and place each of your men. Every cell must stay within reach, so a wall that "
        "would seal anything off is refused. In a hurry? g makes a whole maze, and s starts. "
        "With the mouse, a drag lays what you hold, the right button erases, and a click in the "
        "table holds that object."
    )

    def __init__(
        self, me: Visitor, archive: Archive, offer_password: Callable[[Visitor], Awaitable[bool]]
    ) -> None:
        super().__init__(me.window)
        self.me, self._lobby, self._files = me, me.lobby, me.files
        self._archive, self._offer_password = archive, offer_password
        self._next_second, self._pastes = Alarm(me.window.clock), PasteWatch()

    @property
    def editor(self) -> Editor:
        return self.me.work.editor

    async def shown(self) -> None:
        work = self.me.work
        self._lobby.roster.changes.readers.add(self.window.touch)
        named = self.me.client.named
        is_against_self = named is not None and named.name == self.me.client.account.name
        if named and work.resumed and not work.is_unsaved:
            with suppress(Refused):  # the game may be unfinished, or forgotten
                work.load("", await self._archive.own_maze(*work.resumed, self.me.account))
        is_fresh = work.is_empty and not (work.is_unsaved or is_against_self)
        draft = await work.stored_draft() if is_fresh else None
        if draft and draft.picture.strip():
            work.restore(draft)
            self.window.say("Your maze is as you left it; c clears it.")
        work.keep_draft()
        self._tell_flaws()

    def hidden(self) -> None:
        self._lobby.roster.changes.readers.discard(self.window.touch)
        self._next_second.cancel()

    def hear(self, news: News) -> None:
        if news.topic in (Topic.PAIRED, Topic.UNPAIRED, Topic.DECLINED):
            self.me.work.keep_draft()
            self._tell_flaws()

    def changed(self) -> None:
        self.me.work.changed()

    @property
    def is_ready(self) -> bool:
        return self.me.client.is_ready

    def cribs(self) -> list[tuple[str, str]]:
        if not self.is_ready:
            return super().cribs()
        still_work = [each for each in super().cribs() if each[0] in ("^O", "^T", "q", "?")]
        return [("s", "not ready"), *still_work]

    def heading(self, columns: int) -> list[Row]:
        me, terms = self.me.client, self.me.work.terms
        if me.pairing:
            is_ready = me.pairing.is_opponent_ready(me)
            state = "is ready" if is_ready else "is building"
            opponent = line(
                f"{me.pairing.opponent_name(me)} {state}", Style.GOOD if is_ready else Style.BOLD
            )
        elif me.named:
            opponent = line(f"Waiting for {me.named.name}", Style.WARNING)
        elif me.is_playing:  # the board is about to replace this screen
            opponent = line("Play begins", Style.GOOD)
        else:
            opponent = line("No opponent; o names one", Style.DIM)
        pace = f"{terms.pace}, typed" if terms.is_typed else terms.pace
        army = whole_words(terms.army_label, columns - len(pace) - 2)
        rows = [opponent, line(f"{army}, {pace}")]
        if me.pairing and me.pairing.deadline:
            left = max(me.pairing.deadline - self.window.clock.now(), 0)
            rows.append(line(f"Play begins in {minutes(left + 0.5)}", Style.WARNING))
            if not self._next_second.is_set:
                self._next_second.set(1, self.window.touch)
        return rows

    def to_copy(self) -> tuple[str, ...]:
        if not isinstance(offer := self.me.client.state, FriendCode):
            return ()
        ssh = self.me.address.ssh(f"accept {offer.code}", terminal=True)
        link = self.me.address.link("accept", offer.code)
        return (
            f"Send your friend {'either of these' if link else 'this'}:",
            *filter(None, [link]),
            ssh,
        )

    def messages(self, columns: int, height: int) -> list[Row]:
        me = self.me.client
        rows = self.me.feed.rows(columns, height, with_chat=not me.named)
        needs_code = me.account.return_code and self.window.display.is_terminal
        if needs_code and (me.named or not self.me.work.is_empty):
            text = f"Your code, if cut off: resume {me.account.return_code}"
            rows += paragraph(text, columns, Style.BOLD)
        if me.pairing and me.pairing.disclosure is Disclosure.WATCHED:
            rows.append(line("Open game: anybody may see this maze.", Style.WARNING))
        if me.is_ready and me.named:
            rows += paragraph(f"Ready: waiting for {me.named.name}.", columns, Style.GOOD)
        return rows[-height:]

    def _tell_flaws(self) -> None:
        work, _ = self.me.work, self.editor  # which reads the picture again for a new army
        flaws, work.flaws = work.flaws, []
        if flaws:
            self.marked = [flaw.row * COLS + min(flaw.col, COLS - 1) for flaw in flaws]
            text = f"{counted(len(flaws), 'cell')} left out, and marked. "
            self.window.say(text + ". ".join(describe_flaws(flaws)[:2]) + ".", Style.WARNING)

    @key("r", help="read a setup, yours or shipped", crib="read")
    async def ask_to_read(self) -> None:
        self.check_unlocked()
        refs = await self._files.setups(self.me.work.file)
        names = list(dict.fromkeys(ref.name for ref in refs))
        self.window.ask(Question("Read which setup?", self._read, limit=MAX_NAME, offers=names))

    async def _read(self, name: str) -> None:
        work = self.me.work
        drawing = await self._files.find_setup(name, work.file)
        work.load(*drawing)
        self.window.say(f'Read "{drawing.name}".')
        self._tell_flaws()

    def pasted(self, text: str) -> Reaction:
        is_picture = "\n" in text or "\r" in text
        return self._load_pasted(text) if is_picture else super().pasted(text)

    @key("v", help="take a picture that you paste next; pasting alone will do", crib="paste")
    def ask_for_picture(self) -> None:
        self.check_unlocked()
        self.window.ask(PasteBox("Paste the picture, then press ^D.", self._load_pasted))

    async def _load_pasted(self, text: str) -> None:
        self.check_unlocked()
        work = self.me.work
        upload = await in_slices(
            read_upload(text.encode(), "pasted", work.terms.army), self.me.account.id
        )
        if isinstance(upload.content, Army):
            remedy = "; upload it with scp or import -o" if self.me.has_shell else ", and no maze"
            raise Refused(f"that is an object file{remedy}")
        work.load(*upload.content[0])
        work.changed()
        first = f" (the first of {len(upload.content)})" if len(upload.content) > 1 else ""
        self.window.say(" ".join([f"Loaded the pasted picture{first}.", *upload.notes[:1]]))
        self._tell_flaws()

    @key("w", help="save under a name", crib="save")
    def ask_to_save(self) -> None:
        self.check_unlocked()
        offers = [self.me.work.name] if self.me.work.name else []
        self.window.ask(Question("Save as:", self._check_name, limit=MAX_NAME, offers=offers))

    async def _check_name(self, typed: str) -> None:
        ref = SetupRef(self.me.work.file, setup_name(typed))
        if not ref.name:
            raise Refused("a setup needs a name")
        if await self._files.picture(ref) is None:
            await self._save(ref)
        else:
            question = f'Replace "{ref.name}"? The old one is kept.'
            self.window.ask(Confirmation(question, lambda: self._save(ref)))

    async def _save(self, ref: SetupRef) -> None:
        account, work = self.me.account, self.me.work
        drawing = Drawing(ref.name, self.editor.setup.picture)
        await self._files.save(ref.file, drawing)
        work.saved_as(ref.name)
        advice = " Register to keep it for good." if account.is_guest else ""
        if await self._offer_password(self.me):
            advice = " Lose your key, and you lose it too: ^P sets a password."
        self.window.say(f'Saved "{ref.name}".{advice}', Style.GOOD)

    @key("^P")
    def set_password(self) -> None:
        self.me.go.open("password")

    @key("t", help="test the maze: its ways in, a raid on it; or publish it", crib="test")
    def ask_how_to_test(self) -> None:
        self.check_unlocked()  # or play could begin while the player is elsewhere
        go = self.me.go
        options = [
            Option(
                "w",
                f"{'hide' if self.shows_ways else 'draw'} the walk : and the blaster's way o",
                self._toggle_ways,
            ),
            *(
                Option(str(number), f"watch {level} storm it", partial(go.open, "trial", level))
                for number, level in enumerate(LEVELS, 1)
            ),
            Option("r", "raid it yourself", partial(go.open, "trial", None)),
            Option("p", "publish it, as a fort", self._ask_for_forts_name),
        ]
        self.window.ask(Menu("", options))

    def _toggle_ways(self) -> None:
        if not any(kind.is_goal for _, kind in self.editor.setup.objects()):
            raise Refused("there is no goal to find a way to")
        self.shows_ways = not self.shows_ways

    def _ask_for_forts_name(self) -> None:
        def publish(name: str) -> None:
            self.me.go.open(
                "publish", Drawing(setup_name(name) or "fort", self.editor.setup.picture)
            )

        check_fort(self.editor.setup)
        self.window.ask(Question("The fort's name:", publish, self.me.work.name, MAX_NAME))

    @key("o", help="name an opponent", crib="opponent")
    def ask_for_opponent(self) -> None:
        self.check_unlocked()
        offers = [*opponent_names(self._lobby.roster, self.me.client), "friend"]
        self.window.ask(Question("Fight whom?", self._name_opponent, limit=30, offers=offers))

    async def _name_opponent(self, answer: str) -> None:
        await self.me.go.name_opponent(FRIEND if answer.lower() == "friend" else answer)
        self.me.work.keep_draft()

    @key("s", help="start: say that you are ready, or take that back", crib="start")
    def ask_if_ready(self) -> None:
        me, matchmaker, setup = self.me.client, self._lobby.matchmaker, self.editor.setup
        if me.is_ready:
            matchmaker.set_ready(me, None)
            return
        if not me.named:
            raise Refused("no opponent is named yet; o names one")
        if setup.missing():
            missing = " ".join(kind.char for kind in setup.missing())
            raise Refused(f"the setup still lacks {missing}; m places them")
        question = Confirmation(
            "Ready to fight?", lambda: matchmaker.set_ready(me, self.editor.setup), is_harmless=True
        )
        self.window.ask(question)

    @key("^O", help="play a side game while you wait", crib="side games", menu="o side games")
    def side_games(self) -> None:
        if self.me.client.is_ready:  # or play could begin while the player is elsewhere
            self._lobby.matchmaker.set_ready(self.me.client, None)
        ask_for_side_game(self.me)

    @key("^T", help="talk", crib="talk", menu="t talk")
    def talk(self) -> Reaction:
        return super().talk()

    @key("q", help="leave the editor, and call off any match", crib="leave")
    def ask_to_leave(self) -> None:
        pairing = self.me.client.pairing
        question = "Forfeit this game, and sit out?" if pairing and pairing.event else "Leave?"
        if self.me.client.named or self.me.work.is_unsaved:
            self._confirm_leaving(question, self._leave)
        else:
            self._leave()

    def press(self, key: str) -> Reaction:
        window = self.window
        if self._pastes.sees_picture(
            as_text(key), window.text_ahead(), self.editor, window.clock.now()
        ):
            self._take_unmarked_picture()
            return None
        return super().press("q" if key == "esc" and not self.editor.typed else key)

    def _take_unmarked_picture(self) -> None:
        text = "That looks like a pasted picture. ^D loads it."
        self.window.ask(PasteBox(text, self._load_pasted, self._pastes.text))
        self.editor.typed = ""
        if (before := self._pastes.before) and before.cells != self.editor.setup.cells:
            with self.editing() as editor:
                editor.replace(before)

    def interrupt(self) -> None:
        mouse = preference_option(self.me, "mouse")
        self._confirm_leaving("Leave the server?", self.window.quit, *self.control_options(), mouse)

    def _confirm_leaving(self, question: str, leave: Callable[[], None], *others: Option) -> None:
        unsaved = "It is not saved. " if self.me.work.is_unsaved else ""
        self.window.ask(Confirmation(unsaved + question, leave, others))

    def _leave(self) -> None:
        self._lobby.matchmaker.step_back(self.me.client)
        self.me.work.forget_draft()
        self.me.feed.items.clear()
        self.window.back()
