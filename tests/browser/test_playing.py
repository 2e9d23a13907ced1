"""A friend at a desk, and a newcomer with only a phone."""

import json
import re
import signal

from engine.board import COLS
from tests.support.door import DUEL_MAZE
from tests.support.real import free_port, wait_for


def test_a_friend_follows_a_link_and_beats_ssh_despite_a_reload_and_a_crash(server, open_tab):
    flags = "--web-port", free_port(), "--turn-seconds", 0.03
    server.start(*flags).register_duellists()
    ada = server.terminal("ada", "friend -o duel").expect("/accept/")
    link = re.search(r"http://\S+", ada.text)[0]
    ada.type(f"\x1b[200~{DUEL_MAZE}\x1b[201~").expect("Loaded")
    friend = open_tab(link).expect("ada challenges you")

    friend.press("Accept").press("yes")
    ada.expect("guest-3 is ready").type("sy").expect("MEN/LIFE")
    friend.expect("MEN/LIFE").page.reload()
    friend.expect("MEN/LIFE")
    wait_for(lambda: server.query("SELECT 1 FROM games WHERE finished IS NULL"))
    server.stop(signal.SIGKILL)
    friend.expect("Reconnecting")
    server.start(*flags)
    friend.expect("ada is away")
    ada = server.terminal("ada", "resume").expect("MEN/LIFE").type("a30l\r")

    friend.page.keyboard.press("Control+k")
    friend.page.keyboard.type("<b>hi\n")
    ada.expect("<b>hi")
    friend.expect("<b>hi").tap(thing="man", isTheirs=False).press("explore")
    friend.tap(thing="goal", isTheirs=True).expect("You won")
    ada.expect("You lost")
    assert " error " not in server.log


def test_the_tutorial_is_won_by_touch_both_ways_up(server, open_tab):
    port = free_port()
    server.start("--web-port", port, "--turn-seconds", 0.1)
    phone = open_tab(f"http://localhost:{port}/", phone=(390, 700))
    phone.press("Play").press("plays as a guest")
    assert phone.page.get_by_role("button", name="Campaign").first.bounding_box()["height"] >= 36
    phone.press("tutorial").expect("Go there")

    def goes_on_to(title):
        phone.expect("Well done").press("Enter").expect(title)

    phone.tap(char="A", off=9).tap(mark="target")
    goes_on_to("Attack together")
    phone.drag(7 * COLS + 16, 9 * COLS + 24).tap(thing="man", isTheirs=True)
    goes_on_to("Dig, with an escort")
    phone.tap(char="A").press("escort").tap(char="Y").expect("escort Y")
    phone.tap(char="Y").tap(mark="target")
    goes_on_to("Explore")
    phone.page.set_viewport_size({"width": 780, "height": 360})
    phone.page.wait_for_selector("[data-shape=low]")
    phone.tap(char="A").press("explore").press("Zoom").expect("Well done")
    assert 0 < phone.point(char="A")[1] < 300, "the view has followed him"
    phone.press("Zoom")
    goes_on_to("Defend")
    phone.press("all").press("defend")
    goes_on_to("Build")
    phone.drag(6 * COLS + 10, 6 * COLS + 20).expect("Now your goal")
    phone.page.locator("#side span").get_by_text("#", exact=True).last.tap()
    phone.tap(cell=2 * COLS + 15).point(thing="goal")
    phone.press("place missing men")
    goes_on_to("Take a post")
    phone.press("fighters").press("post").tap(mark="target")
    goes_on_to("Win")
    phone.press("all").press("explore")
    x, y = before = phone.point(thing="goal", isTheirs=True)
    phone.touch([(x - 30, y - 40), (x + 30, y - 40)], [(x - 45, y - 40), (x + 45, y - 40)])
    assert phone.point(thing="goal", isTheirs=True) != before
    phone.press("all").tap(thing="goal", isTheirs=True).expect("Their goal has fallen")
    assert phone.page.evaluate("document.activeElement.id") != "field"


def test_a_linked_browser_moves_files_is_told_of_a_challenge_and_is_revoked(server, open_tab):
    port = free_port()
    server.start("--web-port", port).register_duellists()
    tab = open_tab(f"http://localhost:{port}/").press("Play").expect("What is your name?")
    page = tab.page
    page.keyboard.type(server.run("ada", "link").stdout.decode())
    tab.expect("You are ada").press("Build").expect("Upload")
    maze = {"name": "a.war", "mimeType": "", "buffer": DUEL_MAZE.replace("duel", "mine").encode()}
    page.set_input_files("#upload", maze)
    page.get_by_role("button", name="mine").wait_for()
    with page.expect_download() as download:
        tab.press("Download")
    assert '"mine"' in download.value.path().read_text()

    server.terminal("bob", "ada")
    page.wait_for_function("() => document.title.startsWith('(!) bob challenges you')")
    _, listed = json.loads(server.run("ada", "keys --json").stdout)
    assert listed["algorithm"] == "Chrome on Linux"
    server.run("ada", f"keys remove {listed['fingerprint']}")
    tab.expect("removed").press("Play").expect("What is your name?")
