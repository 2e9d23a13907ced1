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
