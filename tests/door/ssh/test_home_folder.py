"""The home folder as sshfs and editors use it, and the versions that it keeps."""

import json

import asyncssh
import pytest

from door.model.files import SetupRef
from engine.files.setupfile import Drawing
from tests.samples import NICE, STANDARD

TWO = b'My mazes\r\n"a"\r\n# A\r\n"b"\r\n# B\r\n'
ONE = b'"c"\n# C\n'
CREATE = asyncssh.FXF_WRITE | asyncssh.FXF_CREAT


class Home:
    def __init__(self, connection, sftp, files):
        self.connection, self.sftp, self.files = connection, sftp, files

    async def put(self, path, data, mode="wb", offset=None):
        async with self.sftp.open(path, mode, encoding=None) as file:
            await file.write(data, offset)

    async def get(self, path):
        async with self.sftp.open(path, "rb") as file:
            data = await file.read()
        assert (await self.sftp.stat(path)).size == len(data)
        return data

    async def setups(self):
        return [tuple(ref) for ref in await self.files.setups() if ref.file != "shipped"]

    async def previous(self):
        names = await self.sftp.listdir("previous")
        return {name: await self.get(f"previous/{name}") for name in names}


@pytest.fixture
async def home(host):
    await host.start()
    await host.register("ada")
    connection = await host.connect("ada")
    files = host.app.library.files_of(await host.app.accounts.by_name("ada"))
    home = Home(connection, await connection.start_sftp_client(), files)
    await home.put("m.war", TWO)
    return home


async def test_a_file_is_as_it_was_sent_until_it_is_changed_in_the_door(home):
    exported = (await home.connection.run("export -f m.war")).stdout
    assert exported == '"a"\n# A' + "\n" * 10 + '"b"\n# B' + "\n" * 10
    await home.connection.run("import -f m.war", input=exported, check=True)
    await home.files.rename_setup(SetupRef("m.war", "a"), "a")
    await home.sftp.rename("m.war", "n.war")
    assert (await home.get("n.war"), await home.previous()) == (TWO, {})


@pytest.mark.parametrize(
    "change",
    [
        lambda files: files.save("m.war", Drawing("a", NICE.picture)),
        lambda files: files.add("m.war", ONE, as_objects=False),
        lambda files: files.rename_setup(SetupRef("m.war", "a"), "z"),
        lambda files: files.remove_setup(SetupRef("m.war", "a")),
    ],
    ids=["save", "import", "rename", "delete"],
)
async def test_a_change_in_the_door_shows_in_the_file_and_what_was_sent_is_kept(home, change):
    await change(home.files)
    assert await home.get("m.war") == (await home.files.setup_file_text("m.war")).encode()
    assert (await home.previous())["1-m.war"] == TWO


async def test_an_object_file_is_as_it_was_sent_until_another_is_imported(home):
    sent = STANDARD.text.encode("utf-16")
    await home.put("army", sent)
    assert await home.get("army") == sent
    await home.connection.run("import -o army", input="f A1 9 3 1 1\n", check=True)
    assert (await home.get("army"), await home.previous()) == (b"f A1 9 3 1 1\n", {"1-army": sent})


async def test_a_name_with_an_accent_is_found_as_a_mac_spells_it(home):
    await home.put("tre\u0300s.war", ONE)
    assert await home.get("tre\u0300s.war") == await home.get("très.war") == ONE


async def test_part_of_a_file_is_changed_added_to_and_cut(home):
    await home.put("m.war", b"x", "r+b", TWO.index(b'"a') + 1)
    await home.put("m.war", ONE, "ab")
    assert await home.get("m.war") == TWO.replace(b'"a', b'"x') + ONE
    assert [name for _, name in await home.setups()] == ["x", "b", "c"]
    await home.sftp.truncate("m.war", TWO.index(b'"b'))
    assert await home.setups() == [("m.war", "x")]


async def test_opening_to_write_changes_nothing_and_obeys_its_flags(home):
    await (await home.sftp.open("m.war", CREATE)).close()
    with pytest.raises(asyncssh.SFTPFailure, match="you already have a file"):
        await home.sftp.open("m.war", "xb")
    with pytest.raises(asyncssh.SFTPNoSuchFile):
        await home.sftp.open("other.war", "r+b")
    with pytest.raises(asyncssh.SFTPPermissionDenied, match="open for reading"):
        await home.put("m.war", ONE, "rb")
    assert (await home.get("m.war"), await home.previous()) == (TWO, {})


async def test_a_new_file_is_there_for_its_writer_at_once_and_for_others_when_closed(home):
    other = await home.connection.start_sftp_client()
    async with home.sftp.open("new.war", "xb") as file:
        await file.write(ONE)
        assert await home.get("new.war") == ONE and "new.war" in await home.sftp.listdir()
        assert not await other.exists("new.war")
    assert await other.getsize("new.war") == len(ONE)


async def test_a_touched_file_is_empty_until_it_is_filled(home):
    await (await home.sftp.open("army", CREATE)).close()
    assert await home.get("army") == b""
    await home.put("army", STANDARD.text.encode(), "r+b")
    assert (await home.files.find_army("army"))[1] == STANDARD


async def test_a_file_can_be_renamed_or_removed_before_it_is_closed(home):
    async with home.sftp.open("tmp", "xb") as file, home.sftp.open(".swp", "xb") as swap:
        await file.write(ONE)
        await swap.write(b"\0\1")
        with pytest.raises(asyncssh.SFTPFailure, match="you already have a file"):
            await home.sftp.rename("tmp", "m.war")
        await home.sftp.posix_rename("tmp", "m.war")
        await home.sftp.remove(".swp")
    assert (await home.setups(), await home.previous()) == ([("m.war", "c")], {"1-m.war": TWO})


async def test_fsync_stores_a_file_or_says_why_not(home):
    async with home.sftp.open("m.war", "wb") as file:
        with pytest.raises(asyncssh.SFTPFailure, match="the file is empty"):
            await file.fsync()
        await file.write(ONE)
        await file.fsync()
        assert await home.setups() == [("m.war", "c")]


@pytest.mark.parametrize(
    "temporary", ["fort.war.filepart", ".in.fort.war", "fort.war.a1b2.partial"]
)
async def test_a_bare_picture_takes_the_name_that_its_file_ends_up_with(home, temporary):
    await home.put(temporary, NICE.picture.encode())
    await home.sftp.rename(temporary, "fort.war")
    assert ("fort.war", "fort") in await home.setups()


async def test_a_name_that_the_player_gave_outlasts_a_rename_of_the_file(home):
    await home.put("a.war", b'"a"\n# A\n')
    await home.put("b.war", NICE.picture.encode())
    await home.files.rename_setup(SetupRef("b.war", "b"), "best")
    await home.sftp.rename("a.war", "x.war")
    await home.sftp.rename("b.war", "y.war")
    assert (await home.setups())[-2:] == [("x.war", "a"), ("y.war", "best")]


async def test_a_file_outlives_stopped_uploads_and_its_removal(home):
    assert "previous" not in await home.sftp.listdir()
    for stopped in (TWO[:20], TWO[:20], TWO[:25]):
        await home.put("m.war", stopped)
    await home.sftp.remove("m.war")
    assert await home.previous() == {"1-m.war": TWO, "2-m.war": TWO[:20], "3-m.war": TWO[:25]}
    assert "previous" in await home.sftp.listdir()

    await home.sftp.copy("previous/1-m.war", "m.war")
    await home.sftp.remove("previous/2-m.war")
    assert (await home.get("m.war"), [*await home.previous()]) == (TWO, ["1-m.war", "3-m.war"])
    with pytest.raises(asyncssh.SFTPPermissionDenied, match="can only be fetched"):
        await home.put("previous/1-m.war", ONE)


async def test_previous_versions_are_private_and_go_with_the_account(host, home):
    await home.put("m.war", ONE)
    await host.register("bob")
    bob = await (await host.connect("bob")).start_sftp_client()
    assert not await bob.exists("previous/1-m.war")
    assert '"previous_versions": ["previous/1-m.war"]' in (await host.run("ada", "mydata")).stdout
    await home.connection.run("unregister ada", check=True)
    assert await home.files.previous_versions() == []


async def test_the_oldest_versions_make_room(home):
    for number in range(101):
        await home.files.put("m.war", ONE + b"\n" * number)
    assert [each.number for each in await home.files.previous_versions()] == [*range(2, 102)]
    for number in range(6):
        await home.files.put("m.war", ONE.ljust(2**20 - number, b"\n"))
    assert [each.number for each in await home.files.previous_versions()] == [104, 105, 106, 107]


@pytest.mark.parametrize("path", ["no.war", "games/9.json", "shipped/no", "previous/9-no", "no/no"])
async def test_whatever_is_done_to_a_missing_file_says_that_it_is_missing(home, path):
    sftp = home.sftp
    for deed, *more in [
        (sftp.rename, "new.war"),
        (sftp.posix_rename, "m.war"),
        (sftp.chmod, 0o600),
        (sftp.utime, (1, 1)),
        (sftp.truncate, 0),
        (sftp.remove,),
        (sftp.listdir,),
    ]:
        with pytest.raises(asyncssh.SFTPNoSuchFile):
            await deed(path, *more)
    await sftp.chmod("m.war", 0o600)
    assert await home.get("m.war") == TWO


async def refused(home, path, data):
    with pytest.raises(asyncssh.SFTPFailure):
        await home.put(path, data)


async def news(home):
    return [each["text"] for each in json.loads((await home.connection.run("news --json")).stdout)]


async def test_a_refused_upload_is_kept_and_told_until_a_good_one_comes(home):
    await refused(home, "m.war", b"Dear Ada, here it is.")
    assert await home.previous() == {"1-refused-m.war": b"Dear Ada, here it is."}
    [told] = await news(home)
    assert told.startswith("Your upload m.war was refused: this is not a setup file")
    assert told.endswith("What you sent is in previous/1-refused-m.war.")
    await home.sftp.remove("previous/1-refused-m.war")
    assert "What you sent" not in (await news(home))[0]
    assert await home.get("m.war") == TWO
    await home.put("m.war", ONE)
    assert await news(home) == []


async def test_refused_uploads_have_a_limit_and_push_out_nothing_else(home):
    await home.put("m.war", ONE)
    for number in range(22):
        await refused(home, f"{number}.png", b"\x89PNG\0\0")
    kept = [*await home.previous()]
    assert (kept[:2], len(kept), len(await news(home))) == (["1-m.war", "4-refused-2.png"], 21, 20)
