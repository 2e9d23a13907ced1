"""With each client, a file that was put reads back byte for byte."""

import re
import shutil
import subprocess

import paramiko
import pytest

from tests.samples import NICE_FILE
from tests.support.real import PATIENCE, Server

FILES = {
    "tiny": b'"m"\n# A\n',
    "CR LF": NICE_FILE.replace("\n", "\r\n").encode(),
    "two of PuTTY's blocks": NICE_FILE.ljust(8192, "\n").encode(),
    "one of OpenSSH's blocks": NICE_FILE.ljust(261_120, "\n").encode(),
    "45 KB": "".join(NICE_FILE.replace("nice", str(number)) for number in range(103)).encode(),
}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("transfers"))
    server.start().register("ada")
    yield server
    server.close()
    assert " error " not in server.log


def run(server, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    environment = {"HOME": str(server.folder)}
    command = [shutil.which(command[0]), *map(str, command[1:])]
    done = subprocess.run(command, capture_output=True, env=environment, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr


def sftp(server, path):
    assert server.sftp("ada", f"put {path}").returncode == 0


def curl(server, path, scheme="scp"):
    key, address = server.key("ada"), f"{scheme}://war@127.0.0.1:{server.port}/{path.name}"
    run(server, "curl", "-qsSk", "--key", key, "--pubkey", f"{key}.pub", "-T", path, address)


def curl_sftp(server, path):
    curl(server, path, "sftp")


def pscp(server, path):
    run(server, "puttygen", server.key("ada"), "-o", key := server.folder / "ada.ppk")
    host = ["-P", server.port, "-hostkey", re.search(r"SHA256:\S+", server.banner)[0]]
    run(server, "pscp", "-batch", *host, "-i", key, path, "war@127.0.0.1:")


def rclone(server, path):
    remote = f":sftp,host=127.0.0.1,port={server.port},user=war,key_file='{server.key('ada')}':"
    run(server, "rclone", "copy", "--retries=1", "--low-level-retries=1", path, remote)


def with_paramiko(server, path):
    with paramiko.Transport(("127.0.0.1", server.port)) as link:
        link.connect(username="war", pkey=paramiko.PKey.from_path(server.key("ada")))
        link.open_sftp_client().put(path, path.name)


@pytest.mark.parametrize("put", [sftp, curl, curl_sftp, pscp, rclone, with_paramiko])
def test_what_a_client_puts_reads_back(shared, tmp_path, put):
    path = tmp_path / f"{put.__name__}.war"
    with paramiko.Transport(("127.0.0.1", shared.port)) as link:
        link.connect(username="war", pkey=paramiko.PKey.from_path(shared.key("ada")))
        reader = link.open_sftp_client()
        for kind, data in FILES.items():
            path.write_bytes(data)
            put(shared, path)
            assert reader.open(path.name).read() == data, kind


def test_rclone_and_curl_accept_the_host_key_that_openssh_recorded(shared):
    key, known = shared.key("ada"), shared.folder / ".ssh" / "known_hosts"
    known.parent.mkdir()
    run(shared, *shared.ssh("ada", "whoami", flags=["-o", f"UserKnownHostsFile={known}"]))
    address = f"sftp://war@127.0.0.1:{shared.port}/"
    run(shared, "curl", "-qsS", "--key", key, "--pubkey", f"{key}.pub", address)
    remote = f"host=127.0.0.1,port={shared.port},user=war,key_file='{key}'"
    run(shared, "rclone", "ls", "--retries=1", f":sftp,{remote},known_hosts_file='{known}':")
