import asyncssh
import pytest


async def test_an_upload_past_the_quota_is_refused_over_sftp(host):
    await host.start(storage=1)
    await host.register("ada")
    sftp = await (await host.connect("ada")).start_sftp_client()
    with pytest.raises(asyncssh.SFTPFailure, match="does not fit in your 1 MB"):
        async with sftp.open("large.war", "wb") as file:
            await file.write(b'"a"\n*\n'.ljust(2**20, b"\n"))
    assert not await sftp.exists("large.war")
    assert not await sftp.exists("previous")
    told = (await host.run("ada", "news")).stdout
    assert "large.war was refused: that does not fit" in told and "What you sent" not in told


async def test_too_many_uploads_are_refused_at_the_opening_which_every_client_heeds(host):
    await host.start(commands=3)
    await host.register("ada")
    sftp = await (await host.connect("ada")).start_sftp_client()
    for number in range(3):
        async with sftp.open(f"{number}.war", "wb") as file:
            await file.write(b'"a"\n*\n')
    with pytest.raises(asyncssh.SFTPFailure, match="too many commands"):
        await sftp.open("late.war", "wb")
