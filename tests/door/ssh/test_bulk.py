"""A dropped connection can leave large buffers in cycles, so the collector must hear of them."""

import pytest

LARGE = 900_000
BULK = b" " * LARGE


async def send(connection, data, command=None, **request):
    stdin, _, _ = await connection.open_session(command, encoding=None, **request)
    stdin.write(data)


async def write_past_a_hole(connection):
    file = await (await connection.start_sftp_client()).open("big.war", "wb")
    await file.write(b"*", LARGE)


async def send_half_an_sftp_packet(connection):
    await send(connection, (2 * LARGE).to_bytes(4) + BULK, subsystem="sftp")


async def send_half_a_file_by_scp(connection):
    await send(connection, b"C0644 %d big.war\n" % (LARGE + 1) + BULK, "scp -t .")


async def send_half_an_import(connection):
    await send(connection, BULK, "import")


@pytest.fixture
async def connection(host):
    await host.start()
    await host.register("ada")
    return await host.connect("ada")


@pytest.mark.parametrize(
    "deed",
    [write_past_a_hole, send_half_an_sftp_packet, send_half_a_file_by_scp, send_half_an_import],
)
async def test_unfinished_input_counts_as_bulk(host, connection, deed):
    await deed(connection)
    await host.until(lambda: host.hub.bulk_bytes >= LARGE)
    assert host.hub.bulk_bytes < 1.01 * LARGE


async def test_output_and_files_that_are_opened_count_as_bulk(host, connection):
    await connection.run("import", input='"a"\n*\n' * 100, check=True)
    before = host.hub.bulk_bytes
    exported = (await connection.run("export")).stdout
    assert host.hub.bulk_bytes - before == len(exported) > 500
    await (await connection.start_sftp_client()).open(".warsetups", "rb")
    assert host.hub.bulk_bytes - before >= 2 * len(exported)
