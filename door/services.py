"""The services, each made from the others. Only `app.py` and the features are given them all."""

from door.accounts.accounts import Accounts
from door.accounts.bbses import Bbses
from door.accounts.credentials import Credentials
from door.accounts.link_codes import LinkCodes
from door.accounts.logins import Logins
from door.accounts.passwords import Passwords
from door.accounts.rules_of_entry import RulesOfEntry
from door.base.clock import Clock
from door.base.common import Common
from door.base.disk import DiskFloor
from door.events.events import Events
from door.forts.campaign import Campaign
from door.forts.dailies import Dailies
from door.forts.forts import Forts
from door.forts.progress import Progress
from door.forts.raids import Raids
from door.library.drafts import Drafts
from door.library.library import Library
from door.lobby.friends import Friends
from door.lobby.lobby import Lobby
from door.lobby.watching import Watching
from door.matches.archive import Archive
from door.matches.quota import Quota
from door.matches.registry import Matches
from door.rankings.ladder import Ladder
from door.rankings.scores import Scores
from door.sessions.registry import Sessions
from door.settings import Settings
from door.store.database import Store


class Services:
    def __init__(self, settings: Settings, common: Common, link_clock: Clock) -> None:
        self.common, clock = common, common.clock
        store = self.store = Store(settings.data)
        sessions = self.sessions = Sessions(common, link_clock)
        accounts = self.accounts = Accounts(store, common.background)
        disk = DiskFloor(settings.data, common)
        quota = self.quota = Quota(store, disk, common)
        matches = self.matches = Matches(store, quota, common, settings.turn_seconds)
        self.passwords, self.entry = Passwords(), RulesOfEntry(store, clock)
        ways_in = sessions, self.passwords, LinkCodes(sessions, clock), common
        self.logins = Logins(store, accounts, self.entry, disk, *ways_in)
        self.bbses = Bbses(store, self.logins, disk, sessions, common)
        self.credentials = Credentials(store, *ways_in)
        lobby = self.lobby = Lobby(accounts, self.entry, matches, store, common)
        self.friends = Friends(lobby, sessions, common)
        self.watching = Watching(accounts, lobby.roster, matches, clock)
        self.events = Events(store, lobby, matches, common)
        self.forts, self.progress = Forts(store, quota, common), Progress(store, accounts, clock)
        self.dailies = Dailies(store, common)
        self.raids = Raids(store, self.forts, self.dailies, lobby, matches, common)
        self.campaign = Campaign(store)
        self.archive, self.drafts = Archive(store), Drafts(store, common.background)
        self.library = Library(store, quota, self.archive, common)
        self.ladder, self.scores = Ladder(store, accounts), Scores(store, clock, common.background)
