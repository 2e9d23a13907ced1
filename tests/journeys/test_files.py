"""The home folder, with the real scp and sftp."""

import json

import pytest

from tests.samples import DATA, NICE, NICE_FILE, STANDARD
from tests.support.real import wardoor

NICE_EXPORT = f'"nice"\n{NICE.picture}\n'
both_protocols = pytest.mark.parametrize("protocol", ["-s", "-O"], ids=["scp", "scp -O"])


@pytest.fixture
def home(server, tmp_path):
    (tmp_path / "boards.war").write_text(NICE_FILE)
    (tmp_path / "letter.txt").write_text("Dear Ada, the maze is in the post.\n")
    server.start("--turn-seconds", 0.05).register("ada")
    return server


def listing(server, folder="/"):
    lines = server.sftp("ada", f"cd {folder}", "ls -1a").stdout.splitlines()
    return [line for line in lines if not line.startswith("sftp>")]


@both_protocols
def test_scp_puts_replaces_and_gets(home, tmp_path, protocol):
    (tmp_path / "army").write_text(STANDARD.text, "utf-16")
    put = home.scp("ada", protocol, "-p", "boards.war", "army", ":")
    assert (put.returncode, put.stderr) == (0, "")
    (tmp_path / "copy").mkdir()
    got = home.scp("ada", protocol, "-r", ":*.war", ":army", ":shipped", "copy")
    assert (got.returncode, got.stderr) == (0, "")
    assert (tmp_path / "copy/boards.war").read_text() == NICE_FILE
    assert (tmp_path / "copy/army").read_text("utf-16") == STANDARD.text
    assert (tmp_path / "copy/shipped/nice.war").read_text() == NICE_FILE

    put = home.scp("ada", protocol, str(DATA / "boards-squeezed.war"), ":~/boards.war")
    assert put.returncode == 0
    assert 'wardoor: boards.war: "teeth": row 5, column 0' in put.stderr
    names = [maze["name"] for maze in json.loads(home.run("ada", "mazes --json").stdout)]
    assert "teeth" in names and "nice" not in names
    assert home.scp("ada", protocol, "boards.war", ":").stderr == (
        "wardoor: boards.war: 1 setup in place of 8 setups; "
        "the earlier file is kept as previous/2-boards.war\n"
    )
    assert home.scp("ada", protocol, ":boards.war", "short.war").returncode == 0
    assert (tmp_path / "short.war").read_text() == NICE_FILE
    assert home.scp("ada", protocol, ":previous/2-boards.war", "back.war").returncode == 0
    assert home.scp("ada", protocol, "back.war", ":boards.war").returncode == 0
    home.terminal("ada", "war -e -o army -s teeth").expect("2 cells left out")


@both_protocols
def test_scp_shows_why_it_was_refused_and_nothing_changes(home, tmp_path, protocol):
    (tmp_path / "large.war").write_text(NICE_FILE + "\n" * 1_500_000)
    (tmp_path / "army").write_text("f A1 9 3 1 1\nq ## 1 1 1 1\n")
    (tmp_path / "empty.war").touch()
    mixed = home.scp("ada", protocol, "letter.txt", "boards.war", ":")
    assert mixed.returncode == 1
    assert "wardoor: letter.txt: this is not a setup file" in mixed.stderr
    for source, target, reason in [
        ("letter.txt", ":boards.war", "this is not a setup file"),
        ("large.war", ":boards.war", "larger than 1 MB"),
        ("empty.war", ":boards.war", "the file is empty"),
        ("empty.war", ":", "the file is empty"),
        ("army", ":", "line 2: unknown flag 'q'"),
        ("boards.war", ":shipped/", "shipped and games are read-only"),
    ]:
        refused = home.scp("ada", protocol, source, target)
        assert refused.returncode == 1
        assert reason in refused.stderr
    assert listing(home) == [".warsetups", "boards.war", "games", "previous", "shipped"]
    assert home.run("ada", "export -f boards.war").stdout.decode() == NICE_EXPORT

    stranger = home.scp("stranger", protocol, "boards.war", ":")
    assert stranger.returncode and "this key has no name" in stranger.stderr


def test_sftp_puts_renames_copies_gets_and_removes(home, tmp_path):
    done = home.sftp(
        "ada",
        "put boards.war a.war",
        'rename a.war "my mazes.war"',
        "put boards.war b.war",
        "rename b.war .warsetups",
        "put boards.war c.war",
        "rm c.war",
        'get "my mazes.war" got.war',
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert listing(home) == [".warsetups", "games", "my mazes.war", "previous", "shipped"]
    assert (tmp_path / "got.war").read_text() == NICE_FILE

    exported = home.run("ada", "export").stdout
    home.register("bob")
    assert home.run("bob", "import", exported).returncode == 0
    assert home.run("bob", "export").stdout == exported == NICE_EXPORT.encode()

    for command, reason in [
        ('rename -l "my mazes.war" .warsetups', "you already have a file .warsetups"),
        ("rm shipped/nice.war", "read-only"),
        ("rename shipped/nice.war mine.war", "read-only"),
        ("rename .warsetups games/1.json", "read-only"),
        ("rm c.war", "No such file"),
        ("mkdir more", "holds only setup files and object files"),
    ]:
        refused = home.sftp("ada", command)
        assert refused.returncode == 1
        assert reason in refused.stderr


def test_no_path_reaches_a_real_file_or_another_players(home, tmp_path):
    home.register("bob")
    assert home.scp("bob", "boards.war", ":secret.war").returncode == 0
    letter, planted = tmp_path / "letter.txt", tmp_path / "planted"
    paths = [letter, f"../../..{letter}", "../bob/secret.war", "secret.war"]
    commands = [f"-get {path} stolen" for path in paths]
    commands += [f"-put boards.war {planted}", f"-mkdir {planted}", f"-rm {letter}"]
    commands += [f"-ln -s {letter} link", f"-ln {letter} link", f"-rename {letter} {planted}"]
    assert home.sftp("ada", *commands).returncode == 0
    assert home.scp("ada", "-O", f":{letter}", "stolen").returncode == 1
    assert home.scp("ada", "-O", "boards.war", f":{planted}").returncode == 1
    assert letter.exists() and not planted.exists() and not (tmp_path / "stolen").exists()
    assert listing(home, "../..") == [".warsetups", "games", "shipped"]


def test_a_finished_game_is_a_file_that_replays_unless_one_resigned(home, tmp_path):
    home.register("bob")
    ada, bob = home.match()
    assert listing(home, "games") == []
    bob.until(lambda: bob.turn > 0).type("\x03ry\r").expect("You lost")
    ada.expect("You won")
    assert listing(home, "games") == ["1.json"]
    assert home.scp("bob", ":games/1.json", ".").returncode == 1
    assert home.scp("ada", ":games/1.json", ".").returncode == 0
    assert (tmp_path / "1.json").read_bytes() == home.run("ada", "record 1").stdout
    assert json.loads(wardoor("replay", tmp_path / "1.json", "--json").stdout)["turn"] == ada.turn
