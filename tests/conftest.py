import gc
import logging
import os
from random import Random

import pytest

from tests.support.door import Door
from tests.support.raids import leave_unplayed
from tests.support.real import Server


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """Mazes, sides and games repeat, so a failure does. A test must pass with any DICE."""
    dice = Random(f"{os.environ.get('DICE', '0')} {request.node.nodeid}")
    monkeypatch.setattr("secrets.randbits", dice.getrandbits)
    monkeypatch.setattr("secrets.randbelow", dice.randrange)


@pytest.fixture(autouse=True)
def keys_in_one_slice(monkeypatch):
    """A slice that runs out of real time adds a frame, so a busy machine would see others."""
    monkeypatch.setattr("door.ui.toolkit.inbox.SLICE_SECONDS", 60)


@pytest.fixture
async def door(tmp_path, caplog, monkeypatch):
    """The door without SSH. A fault that the server logs fails the test, unless it is expected."""
    leave_unplayed(monkeypatch)
    door = Door(tmp_path)
    door.expects_errors = False
    await door.start()
    yield door
    await door.stop()
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert door.expects_errors or not errors


@pytest.fixture
def no_collector():
    """So that only what is in no cycle is freed."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def server(tmp_path):
    """A real server process, which the test starts with the flags that it needs."""
    server = Server(tmp_path)
    yield server
    server.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """Show the screens of a test that failed."""
    report = yield
    door = getattr(item, "funcargs", {}).get("door")
    if report.failed and door:
        screens = [client.text for client in door.clients[-3:] if client.output[:1] == b"\x1b"]
        report.sections.append(("screens", "\n\n".join(screens)))
    return report
