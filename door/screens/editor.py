"""The editor: reading and saving setups, naming an opponent, and getting ready."""

from collections.abc import Callable

from door.clock import in_slices
from door.errors import Refused
from door.news import News, Topic
from door.screens.doors.menu import ask_for_door
from door.screens.drawing import Drawing
from door.screens.frame.keytable import Reaction, key
from door.screens.frame.newsfeed import latest_rows
from door.screens.frame.panel import Row, line, paragraph
from door.screens.frame.prompts import Question, confirmation
from door.screens.opponents import name_opponent, opponent_names
from door.store.files import Entry
from door.term.styles import Style
from door.uploads import read_upload
from engine.board import COLS
from engine.editor import Editor
from engine.files import setupfile
from engine.files.report import describe_flaws
from engine.files.setupfile import MAX_NAME, setup_name
from engine.objects import Army
from engine.text import counted


class EditorScreen(Drawing):
    title = "The editor"
    about = (
        "Build your home: ten rows, which the enemy enters from below. Hide your goal # deep in "
        "a maze, and place each of your men. Every cell must stay within reach, so a wall that "
        "would seal anything off is refused. In a hurry? g makes a whole maze, and s starts."
    )

    @property
    def editor(self) -> Editor:
        return self.visit.bench.editor

    async def shown(self) -> None:
        visit, bench = self.visit, self.visit.bench
        self.hub.lobby.roster.bulletin.readers.add(visit.touch)
        named = visit.line.named
        is_against_self = named is not None and named.name == visit.line.account.name
        is_fresh = bench.is_empty and not (bench.is_unsaved or is_against_self)
        draft = await bench.stored_draft() if is_fresh else None
        if draft and draft.picture.strip():
            bench.restore(draft)
            visit.say("Your maze is as you left it; c clears it.")
        bench.keep_draft()
        self._tell_flaws()

    def hidden(self) -> None:
        self.hub.lobby.roster.bulletin.readers.discard(self.visit.touch)

    def hear(self, news: News) -> None:
        if news.topic in (Topic.PAIRED, Topic.UNPAIRED, Topic.DECLINED):
            self.visit.bench.keep_draft()
            self._tell_flaws()

    def changed(self) -> None:
        self.visit.bench.changed()

    def check_unlocked(self) -> None:
        if self.visit.line.ready:
            raise Refused("you are ready; s takes that back")

    def heading(self, columns: int) -> list[Row]:
        me, terms = self.visit.line, self.visit.bench.terms
        if me.pairing:
            is_ready = not me.pairing.line or me.pairing.line.ready
            state = "is ready" if is_ready else "is building"
            opponent = line(f"{me.pairing.name} {state}", Style.GOOD if is_ready else Style.BOLD)
        elif me.challenge:
            opponent = line(f"Waiting for {me.challenge.name}", Style.WARNING)
        else:
            opponent = line("No opponent; o names one", Style.DIM)
        return [opponent, line(f"{terms.army_label[: columns - 9]}, {terms.pace}")]

    def messages(self, columns: int, height: int) -> list[Row]:
        me = self.visit.line
        rows = latest_rows(self.visit, columns, height, with_chat=not me.named)
        if me.account.return_code and (me.named or self.visit.bench.is_unsaved):
            text = f"Your code, if cut off: resume {me.account.return_code}"
            rows += paragraph(text, columns, Style.BOLD)
        if me.ready and me.named:
            rows += paragraph(
                f"Ready: waiting for {me.named.name}. s undoes it.", columns, Style.GOOD
            )
        return rows[-height:]

    def _tell_flaws(self) -> None:
        bench, _ = self.visit.bench, self.editor  # which reads the picture again for a new army
        flaws, bench.flaws = bench.flaws, []
        if flaws:
            self.marked = [flaw.row * COLS + min(flaw.col, COLS - 1) for flaw in flaws]
            text = f"{counted(len(flaws), 'cell')} left out, and marked. "
            self.visit.say(text + ". ".join(describe_flaws(flaws)[:2]) + ".", Style.WARNING)

    @key("r", help="read a setup, yours or shipped", crib="read")
    async def ask_to_read(self) -> None:
        self.check_unlocked()
        entries = await self.hub.shelf(self.visit.line.account).entries(self.visit.bench.file)
        names = list(dict.fromkeys(entry.name for entry in entries))
        self.visit.ask(Question("Read which setup?", self._read, limit=MAX_NAME, offers=names))

    async def _read(self, name: str) -> None:
        bench = self.visit.bench
        drawing = await self.hub.shelf(self.visit.line.account).find_setup(name, bench.file)
        bench.load(*drawing)
        self.visit.say(f'Read "{drawing.name}".')
        self._tell_flaws()

    def pasted(self, text: str) -> Reaction:
        is_picture = "\n" in text or "\r" in text
        return self._load_pasted(text) if is_picture else super().pasted(text)

    async def _load_pasted(self, text: str) -> None:
        self.check_unlocked()
        bench = self.visit.bench
        upload = await in_slices(read_upload(text.encode(), "pasted", bench.terms.army))
        if isinstance(upload.content, Army):
            raise Refused("that is an object file; upload it with scp or import -o")
        bench.load(*upload.content[0])
        bench.changed()
        first = f" (the first of {len(upload.content)})" if len(upload.content) > 1 else ""
        self.visit.say(" ".join([f"Loaded the pasted picture{first}.", *upload.notes[:1]]))
        self._tell_flaws()

    @key("w", help="save under a name", crib="save")
    def ask_to_save(self) -> None:
        self.check_unlocked()
        offers = [self.visit.bench.name] if self.visit.bench.name else []
        self.visit.ask(Question("Save as:", self._check_name, limit=MAX_NAME, offers=offers))

    async def _check_name(self, typed: str) -> None:
        entry = Entry(self.visit.bench.file, setup_name(typed))
        if not entry.name:
            raise Refused("a setup needs a name")
        if await self.hub.shelf(self.visit.line.account).picture(entry) is None:
            await self._save(entry)
        else:
            self.visit.ask(confirmation(f'Replace "{entry.name}"?', lambda: self._save(entry)))

    async def _save(self, entry: Entry) -> None:
        account, bench = self.visit.line.account, self.visit.bench
        drawing = setupfile.Drawing(entry.name, self.editor.setup.picture)
        await self.hub.shelf(account).save(entry.file, drawing)
        bench.name, bench.is_unsaved = entry.name, False
        bench.keep_draft()
        for_now = " Register to keep it for good." if account.is_guest else ""
        self.visit.say(f'Saved "{entry.name}".{for_now}', Style.GOOD)

    @key("o", help="name an opponent", crib="opponent")
    def ask_for_opponent(self) -> None:
        self.check_unlocked()
        offers = opponent_names(self.visit)
        self.visit.ask(Question("Fight whom?", self._name_opponent, limit=30, offers=offers))

    async def _name_opponent(self, answer: str) -> None:
        await name_opponent(self.visit, answer)
        self.visit.bench.keep_draft()

    @key("s", help="start: say that you are ready, or take that back", crib="start")
    def ask_if_ready(self) -> None:
        me, matchmaker, setup = self.visit.line, self.hub.lobby.matchmaker, self.editor.setup
        if me.ready:
            matchmaker.set_ready(me, None)
            return
        if not me.named:
            raise Refused("no opponent is named yet; o names one")
        if setup.missing():
            missing = " ".join(kind.char for kind in setup.missing())
            raise Refused(f"the setup still lacks {missing}; m places them")
        question = confirmation(
            "Ready to fight?", lambda: matchmaker.set_ready(me, self.editor.setup)
        )
        self.visit.ask(question)

    @key("^O", help="play a side game while you wait", crib="side games")
    def side_doors(self) -> None:
        if self.visit.line.ready:  # or play could begin while the player is elsewhere
            self.hub.lobby.matchmaker.set_ready(self.visit.line, None)
        ask_for_door(self.visit)

    @key("^T", help="talk", crib="talk")
    def talk(self) -> Reaction:
        return super().talk()

    @key("q", help="leave the editor, and call off any match", crib="leave")
    def ask_to_leave(self) -> None:
        self._confirm_leaving("Leave?", self._leave)

    def interrupt(self) -> None:
        self._confirm_leaving("Leave the server?", self.visit.quit)

    def _confirm_leaving(self, question: str, leave: Callable[[], None]) -> None:
        unsaved = "It is not saved. " if self.visit.bench.is_unsaved else ""
        self.visit.ask(confirmation(unsaved + question, leave))

    def _leave(self) -> None:
        self.hub.lobby.matchmaker.step_back(self.visit.line)
        self.visit.bench.forget_draft()
        self.visit.log.clear()
        self.visit.back()
