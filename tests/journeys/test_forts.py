import json
import signal

from tests.support.door import DUEL_ARMY
from tests.support.raids import MAZE, WIN
from tests.support.real import wait_for


def test_a_raid_outlasts_a_crash_and_is_in_the_authors_news_and_replay(server):
    server.start("--turn-seconds", 0.01).register("ada", "bob")
    server.run("ada", "import -o duel", DUEL_ARMY.encode())
    server.run("ada", "import", MAZE.encode())
    assert server.run("ada", "publish keep -o duel").returncode == 0
    server.terminal("bob", "raid keep").expect("MEN/LIFE").type("\x10").expect("Paused")
    wait_for(lambda: server.query("SELECT 1 FROM games WHERE state LIKE '%\"wants_pause\": true%'"))
    server.stop(signal.SIGKILL)

    server.start("--turn-seconds", 0.01)
    server.terminal("bob", "resume").expect("Paused").type(WIN + "\x10\t").expect(
        "That is the record"
    )
    server.stop()

    server.start()
    (news,) = json.loads(server.run("ada", "news --json").stdout)
    assert (news["kind"], news["who"], news["subject"]) == ("raid", "bob", "keep")
    ada = server.terminal("ada").expect("Whom do you want").type("news\r").expect("bob raided")
    assert ada.type("\r").expect("No fog").board[0].rstrip() == "    ***   #"
    assert server.admin("unpublish", "keep").returncode == 0
    assert b"keep" not in server.run("bob", "forts").stdout
